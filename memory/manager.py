"""`MemoryManager`, the public API of long-term memory."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Iterable, Sequence
from dataclasses import replace
from datetime import datetime
from functools import wraps
from os import PathLike
from typing import Any, Concatenate, ParamSpec, Self, TypeVar, get_args
from uuid import uuid4

from langchain_core.embeddings import Embeddings
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AnyMessage, BaseMessage
from langchain_core.tools import BaseTool
from langgraph.store.base import BaseStore

from regulars.llm.clients import ChatModel, create_model, wrap_agent_model, wrap_client
from regulars.llm.json_model import JsonModel
from regulars.llm.judge import Judge
from regulars.memory.embeddings.embedder import choose_embeddings
from regulars.memory.erasure import MemoryErasure
from regulars.memory.forgetting.targets import surely_named_by
from regulars.memory.hosting.turns import HostTurns
from regulars.memory.records import Recalled, Turn, recalled
from regulars.memory.retrieval.search import Mode, top_distinct_records
from regulars.memory.service import MemoryService
from regulars.memory.settings import MemorySettings
from regulars.memory.tools.confirmed_forgetting import TwoStepForgetting
from regulars.memory.tools.forgetting import forget_tool
from regulars.memory.tools.remembering import memory_tools
from regulars.memory.tools.speaker import GetSpeaker
from regulars.storage.errors import InputError, SettingsError
from regulars.storage.home import Home
from regulars.storage.ids import validate_id
from regulars.storage.vectors.index import VectorIndex
from regulars.text.words import storable

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")


def _async_version(method: Callable[P, T]) -> Callable[P, Coroutine[Any, Any, T]]:
    """Return an async version of `method`, which runs it in a worker thread."""

    @wraps(method)
    async def awaited(*args: P.args, **kwargs: P.kwargs) -> T:
        return await asyncio.to_thread(method, *args, **kwargs)

    return awaited


def _served(
    method: Callable[Concatenate["MemoryManager", P], T],
) -> Callable[Concatenate["MemoryManager", P], T]:
    """Decorate a method to run inside `Home.serving`, which raises if the home cannot serve."""

    @wraps(method)
    def served(self: "MemoryManager", /, *args: P.args, **kwargs: P.kwargs) -> T:
        with self._home.serving():
            return method(self, *args, **kwargs)

    return served


class MemoryManager:
    """Long-term memory of each customer, across threads and restarts.

    One instance can be shared between OS threads. Each public method but `open` has an async
    version with the prefix `a`, such as `asearch`.
    """

    def __init__(
        self,
        memory: MemoryService,
        home: Home,
        erase: Callable[[str], int],
        borrowing: MemorySettings | None = None,
    ) -> None:
        """Wrap an open home's memory. Programs call `open` instead.

        If `borrowing` is given, a host's model may be lent to memory, and is used with those
        settings.
        """
        self._home = home
        self._memory = memory
        self._hosting = HostTurns(memory)
        self._erase = erase
        self._borrowing = borrowing

    @classmethod
    def open(
        cls,
        home: str | PathLike[str] | None = None,
        *,
        model: BaseChatModel | str | None = None,
        embeddings: Embeddings | str | None = None,
        store: BaseStore | None = None,
        index: VectorIndex | str | None = None,
        **settings: Any,
    ) -> Self:
        """Open a home for its memory alone.

        `model` extracts facts and writes summaries. If it is omitted, the model of an agent that
        uses the middleware does that, or else rules do. "built-in" means always rules. Other
        keywords override settings, such as `purpose`, which says what the memory is for if not a
        shop.
        """
        if not isinstance(model, BaseChatModel | str | None):
            raise SettingsError(f"model must be a name or a LangChain chat model, not {model!r}.")
        embeddings_name = embeddings if isinstance(embeddings, str) else None
        if isinstance(index, str):
            settings["index"], index = index, None
        loaded_settings = MemorySettings.load(home=home, embeddings=embeddings_name, **settings)
        if isinstance(model, str):
            loaded_settings = loaded_settings.model_copy(update={"model": model})
        if embeddings is None or isinstance(embeddings, str):
            embeddings = choose_embeddings(loaded_settings)
        chat = _chat_model(model, loaded_settings)
        opened_home = Home(loaded_settings, store=store, index=index)
        json_model = _json_model(chat, opened_home, loaded_settings) if chat else None
        memory = MemoryService(opened_home, loaded_settings, embeddings, json_model)
        erase = MemoryErasure(opened_home, memory).erase
        manager = cls(memory, opened_home, erase, loaded_settings if model is None else None)
        memory.upkeep.get_ready()
        opened_home.worker.start()
        return manager

    @_served
    def prompt(self, customer_id: str, thread_id: str, messages: Sequence[Any]) -> list[AnyMessage]:
        """Return a model's input: a system message with the memories, and the recent rounds."""
        owner, thread = user_id(customer_id), validate_id(thread_id, "thread_id")
        return self._hosting.prompt(owner, thread, messages)

    @_served
    def save_turn(
        self, customer_id: str, thread_id: str, messages: Sequence[Any]
    ) -> list[BaseMessage]:
        """Save the last turn of `messages`, and return message updates that cut forgotten text."""
        owner, thread = user_id(customer_id), validate_id(thread_id, "thread_id")
        return self._hosting.save(owner, thread, messages)

    @_served
    def get_context(self, customer_id: str, query: str, *, thread_id: str | None = None) -> str:
        """Return the memories relevant to `query` as lines for a prompt. It may be empty."""
        owner = user_id(customer_id)
        shown = self._memory.recaller.relevant_to(
            owner, _checked_text(query, "query"), _optional_thread_id(thread_id)
        )
        return "\n".join(self._memory.reader.lines(shown))

    @_served
    def search(
        self,
        customer_id: str,
        query: str,
        k: int = 10,
        *,
        mode: Mode = "hybrid",
        thread_id: str | None = None,
    ) -> list[Recalled]:
        """Return at most `k` memories, best first.

        With a `thread_id`, a follow-up is read in context.
        """
        if not isinstance(k, int) or k < 0:
            raise InputError(f"k must be a whole number from 0, not {k!r}.")
        if mode not in get_args(Mode):
            raise InputError(f"mode must be one of {', '.join(get_args(Mode))}, not {mode!r}.")
        owner = user_id(customer_id)
        hits = self._memory.reader.search(
            owner, _checked_text(query, "query"), 2 * k, mode, _optional_thread_id(thread_id)
        )
        return [recalled(record) for record in top_distinct_records(hits, k)]

    @_served
    def facts(self, customer_id: str) -> list[Recalled]:
        """Return the facts and procedures that hold now, oldest first."""
        live = self._memory.reader.live(user_id(customer_id))
        return [recalled(record) for record in live if record.kind in ("fact", "procedure")]

    @_served
    def update(self, customer_id: str, thread_id: str, said: str, replied: str) -> None:
        """Save one round of a conversation. It is searchable as soon as this returns."""
        turns = [Turn(uuid4().hex, "user", said), Turn(uuid4().hex, "assistant", replied)]
        owner, thread = user_id(customer_id), validate_id(thread_id, "thread_id")
        self._memory.conversations.save_turns(owner, thread, [*map(_checked_turn, turns)])

    @_served
    def ingest(
        self, customer_id: str, thread_id: str, turns: Iterable[Turn], *, restore: bool = False
    ) -> dict[str, int]:
        """Save and index an earlier conversation, skipping turns whose ids are already saved.

        Turns from before the customer's erasure or request to forget are left out, unless
        `restore`. With memory off, all are. Returns how many were left out, by reason.
        """
        owner, thread = user_id(customer_id), validate_id(thread_id, "thread_id")
        tally = self._memory.transfer.ingest(
            owner, thread, [*map(_checked_turn, turns)], restore=restore
        )
        for reason, count in tally.left_out.items():
            log.warning("ingest left out %d turns %s.", count, reason)
        return dict(tally.left_out)

    @_served
    def add(self, customer_id: str, text: str) -> list[Recalled]:
        """Remember a statement immediately, and return the facts that it became."""
        facts = self._memory.facts.add(user_id(customer_id), _checked_text(text, "text"))
        return [recalled(fact) for fact in facts]

    @_served
    def forget(self, customer_id: str, what: str) -> list[Recalled]:
        """Forget the memory with the id or description `what`, and return what was removed.

        If the description could mean several memories, nothing is forgotten.
        """
        owner = user_id(customer_id)
        targets = surely_named_by(
            storable(_checked_text(what, "what")), self._memory.reader.snapshot(owner)
        )
        if targets:
            self._memory.forgetter.forget(owner, targets)
        return [recalled(target) for target in targets]

    @_served
    def switch(self, customer_id: str, *, on: bool) -> None:
        """Turn the customer's memory on or off.

        With memory off, nothing new is remembered and nothing old is put in a prompt.
        """
        self._memory.forgetter.switch(user_id(customer_id), on=on)

    @_served
    def export(self, customer_id: str) -> dict[str, Any]:
        """Return everything remembered about the customer, ready for `json.dumps`."""
        return self._memory.transfer.export(user_id(customer_id))

    @_served
    def end(self, customer_id: str, thread_id: str) -> None:
        """End a conversation.

        Reflection on it runs, and its episode is written, in the background.
        """
        self._memory.conversations.end(user_id(customer_id), validate_id(thread_id, "thread_id"))

    def erase(self, customer_id: str) -> int:
        """Delete all of the customer's data, destroy their key, and return the record count."""
        with self._home.lifetime.call():  # while Redis is away, an erasure is still queued
            return self._erase(user_id(customer_id))

    def flush(self) -> None:
        """Wait for background work to finish."""
        self._home.lifetime.check()
        self._home.worker.flush()

    def close(self) -> None:
        self._home.close()

    def __enter__(self) -> Self:
        self._home.lifetime.check()
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    async def __aenter__(self) -> Self:
        return self.__enter__()

    async def __aexit__(self, *error: object) -> None:
        await self.aclose()

    aprompt = _async_version(prompt)
    asave_turn = _async_version(save_turn)
    aget_context = _async_version(get_context)
    asearch = _async_version(search)
    afacts = _async_version(facts)
    aupdate = _async_version(update)
    aingest = _async_version(ingest)
    aadd = _async_version(add)
    aforget = _async_version(forget)
    aswitch = _async_version(switch)
    aexport = _async_version(export)
    aend = _async_version(end)
    aerase = _async_version(erase)
    aflush = _async_version(flush)
    aclose = _async_version(close)

    def _lend(self, model: object, owner: str, thread_id: str = "") -> None:
        """Offer memory a model, in case it has none.

        The middleware and the MCP server call this.
        """
        if self._borrowing is None:
            return
        chat = model if isinstance(model, ChatModel) else wrap_agent_model(model, self._borrowing)
        if chat:
            lent = _json_model(chat, self._home, self._borrowing)
            self._memory.upkeep.lend_model(owner, thread_id, lent)

    def _tools(self, who: GetSpeaker) -> list[BaseTool]:
        """Build the memory tools that the middleware gives an agent."""
        ask = TwoStepForgetting(self._memory, who, self._home.clock).ask
        forget = forget_tool(self._memory, who, ask, is_noted=False)
        tools = [*memory_tools(self._memory, who), forget]
        for tool in tools:
            if self._memory.purpose:
                tool.description = tool.description.replace("customer", "user")
        return tools


def _chat_model(model: BaseChatModel | str | None, settings: MemorySettings) -> ChatModel | None:
    if isinstance(model, str):
        return (
            None if model == "built-in" else create_model(model, "model", settings, "the program")
        )
    return wrap_client(model, settings) if model else None


def _json_model(chat: ChatModel, home: Home, settings: MemorySettings) -> JsonModel:
    judge = Judge(chat, home, settings.timeout)
    return JsonModel(chat.client, chat.room, higher_cap=chat.higher_cap, judge=judge)


def user_id(value: object) -> str:
    """Validate a host's user id and return it as text, so that 42 and "42" are the same user."""
    return validate_id(str(value) if type(value) is int else value, "customer_id")


def _optional_thread_id(thread_id: str | None) -> str | None:
    return validate_id(thread_id, "thread_id") if thread_id else None


def _checked_text(value: object, name: str) -> str:
    if not isinstance(value, str):
        raise InputError(f"{name} must be text, not {type(value).__name__}.")
    return value


def _checked_turn(turn: Turn) -> Turn:
    """Validate a host's turn, and raise an `InputError` that names what is wrong with it."""
    if not isinstance(turn, Turn):
        raise InputError(f"A turn must be a Turn, not {type(turn).__name__}.")
    validate_id(turn.id, "A turn's id")
    _checked_text(turn.text, f"The text of turn {turn.id!r}")
    _checked_text(turn.name or "", f"The name of turn {turn.id!r}")
    if turn.role not in ("user", "assistant"):
        raise InputError(f"Turn {turn.id!r} has the role {turn.role!r}; use user or assistant.")
    if not isinstance(turn.at, datetime | None):
        raise InputError(f"The time of turn {turn.id!r} must be a datetime, not {turn.at!r}.")
    return replace(turn, id=str(turn.id))
