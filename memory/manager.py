"""The public face of long-term memory."""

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

from regulars.llm.clients import ChatModel, borrowed_model, given_model, named_model
from regulars.llm.json_model import JsonModel
from regulars.llm.judge import Judge
from regulars.memory.embeddings.embedder import choose_embeddings
from regulars.memory.erasure import MemoryErasure
from regulars.memory.forgetting.targets import surely_named_by
from regulars.memory.hosting.turns import Hosting
from regulars.memory.records import Recalled, Turn, recalled
from regulars.memory.retrieval.search import Mode, without_echoes
from regulars.memory.service import MemoryService
from regulars.memory.settings import MemorySettings
from regulars.memory.tools.confirmed_forgetting import TwoSteps
from regulars.memory.tools.forgetting import forget_tool
from regulars.memory.tools.remembering import memory_tools
from regulars.memory.tools.speaker import Who
from regulars.storage.errors import InputError, SettingsError
from regulars.storage.home import Home
from regulars.storage.ids import checked_id
from regulars.storage.vectors.index import VectorIndex
from regulars.text.words import storable

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")


def _in_a_thread(method: Callable[P, T]) -> Callable[P, Coroutine[Any, Any, T]]:
    """The method's async form."""

    @wraps(method)
    async def awaited(*given: P.args, **named: P.kwargs) -> T:
        return await asyncio.to_thread(method, *given, **named)

    return awaited


def _served(
    method: Callable[Concatenate["MemoryManager", P], T],
) -> Callable[Concatenate["MemoryManager", P], T]:
    """The method, refused unless the home can serve it."""

    @wraps(method)
    def served(self: "MemoryManager", /, *given: P.args, **named: P.kwargs) -> T:
        with self._home.serving():
            return method(self, *given, **named)

    return served


class MemoryManager:
    """What is remembered of each customer, across threads and restarts. Safe to share."""

    def __init__(
        self,
        memory: MemoryService,
        home: Home,
        erase: Callable[[str], int],
        borrowing: MemorySettings | None = None,
    ) -> None:
        """With settings for `borrowing`, it uses the models that are lent to it."""
        self._home = home
        self._memory = memory
        self._hosting = Hosting(memory)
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

        `model` extracts facts and writes summaries. Without one, the model of an agent with the
        middleware does, or else rules; with "built-in", always rules. Other keywords override
        settings, such as `purpose`: what the memory is for, if not a shop.
        """
        if not isinstance(model, BaseChatModel | str | None):
            raise SettingsError(f"model must be a name or a LangChain chat model, not {model!r}.")
        named = embeddings if isinstance(embeddings, str) else None
        if isinstance(index, str):
            settings["index"], index = index, None
        chosen = MemorySettings.load(home=home, embeddings=named, **settings)
        if isinstance(model, str):
            chosen = chosen.model_copy(update={"model": model})
        if embeddings is None or isinstance(embeddings, str):
            embeddings = choose_embeddings(chosen)
        chat = _chat_model(model, chosen)
        opened = Home(chosen, store=store, index=index)
        json_model = _json_model(chat, opened, chosen) if chat else None
        memory = MemoryService(opened, chosen, embeddings, json_model)
        erase = MemoryErasure(opened, memory).erase
        manager = cls(memory, opened, erase, chosen if model is None else None)
        opened.worker.start()
        return manager

    @_served
    def prompt(self, customer_id: str, thread_id: str, messages: Sequence[Any]) -> list[AnyMessage]:
        """What to send a model: a system message with what is remembered, and the recent rounds."""
        owner, thread = user_id(customer_id), checked_id(thread_id, "thread_id")
        return self._hosting.prompt(owner, thread, messages)

    @_served
    def save_turn(
        self, customer_id: str, thread_id: str, messages: Sequence[Any]
    ) -> list[BaseMessage]:
        """Save the turn that `messages` end with. Returns updates for what is forgotten."""
        owner, thread = user_id(customer_id), checked_id(thread_id, "thread_id")
        return self._hosting.save(owner, thread, messages)

    @_served
    def get_context(self, customer_id: str, query: str, *, thread_id: str | None = None) -> str:
        """What bears on `query`, as lines for a prompt. Empty if nothing does."""
        owner = user_id(customer_id)
        shown = self._memory.recaller.bearing_on(owner, _text(query, "query"), _thread(thread_id))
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
        """At most `k` memories, best first. In a thread, a follow-up is read in its context."""
        if not isinstance(k, int) or k < 0:
            raise InputError(f"k must be a whole number from 0, not {k!r}.")
        if mode not in get_args(Mode):
            raise InputError(f"mode must be one of {', '.join(get_args(Mode))}, not {mode!r}.")
        owner = user_id(customer_id)
        hits = self._memory.reader.search(
            owner, _text(query, "query"), 2 * k, mode, _thread(thread_id)
        )
        return [recalled(record) for record in without_echoes(hits, k)]

    @_served
    def facts(self, customer_id: str) -> list[Recalled]:
        """The facts and procedures that hold now, oldest first."""
        live = self._memory.reader.live(user_id(customer_id))
        return [recalled(record) for record in live if record.kind in ("fact", "procedure")]

    @_served
    def update(self, customer_id: str, thread_id: str, said: str, replied: str) -> None:
        """Save one round of a conversation. It can be found as soon as this returns."""
        turns = [Turn(uuid4().hex, "user", said), Turn(uuid4().hex, "assistant", replied)]
        owner, thread = user_id(customer_id), checked_id(thread_id, "thread_id")
        self._memory.conversations.save_turns(owner, thread, [*map(_checked, turns)])

    @_served
    def ingest(
        self, customer_id: str, thread_id: str, turns: Iterable[Turn], *, restore: bool = False
    ) -> dict[str, int]:
        """Save and index an earlier conversation. A turn whose id is known is skipped.

        Turns from before the customer's erasure or request to forget are left out, unless
        `restore`; with memory off, all are. Returns how many were left out, by reason.
        """
        owner, thread = user_id(customer_id), checked_id(thread_id, "thread_id")
        tally = self._memory.transfer.ingest(
            owner, thread, [*map(_checked, turns)], restore=restore
        )
        for reason, count in tally.left_out.items():
            log.warning("ingest left out %d turns %s.", count, reason)
        return dict(tally.left_out)

    @_served
    def add(self, customer_id: str, text: str) -> list[Recalled]:
        """Remember a statement at once. Returns the facts that it became."""
        facts = self._memory.facts.add(user_id(customer_id), _text(text, "text"))
        return [recalled(fact) for fact in facts]

    @_served
    def forget(self, customer_id: str, what: str) -> list[Recalled]:
        """Forget the memory with this id, or that these words name. Returns what went.

        If the words might mean several memories, none goes.
        """
        owner = user_id(customer_id)
        targets = surely_named_by(
            storable(_text(what, "what")), self._memory.reader.snapshot(owner)
        )
        if targets:
            self._memory.forgetter.forget(owner, targets)
        return [recalled(target) for target in targets]

    @_served
    def switch(self, customer_id: str, *, on: bool) -> None:
        """Turn the customer's memory on or off.

        With memory off, nothing new is kept and nothing old is put in a context.
        """
        self._memory.forgetter.switch(user_id(customer_id), on=on)

    @_served
    def export(self, customer_id: str) -> dict[str, Any]:
        """All that is remembered of them, ready for `json.dumps`."""
        return self._memory.transfer.export(user_id(customer_id))

    @_served
    def end(self, customer_id: str, thread_id: str) -> None:
        """The conversation is over: reflect on it, and write its episode, in the background."""
        self._memory.conversations.end(user_id(customer_id), checked_id(thread_id, "thread_id"))

    def erase(self, customer_id: str) -> int:
        """Remove all that is kept of them, and destroy their key. Returns how many records went."""
        with self._home.lifetime.call():  # while Redis is away, an erasure is still queued
            return self._erase(user_id(customer_id))

    def flush(self) -> None:
        """Wait for background work."""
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

    aprompt = _in_a_thread(prompt)
    asave_turn = _in_a_thread(save_turn)
    aget_context = _in_a_thread(get_context)
    asearch = _in_a_thread(search)
    afacts = _in_a_thread(facts)
    aupdate = _in_a_thread(update)
    aingest = _in_a_thread(ingest)
    aadd = _in_a_thread(add)
    aforget = _in_a_thread(forget)
    aswitch = _in_a_thread(switch)
    aexport = _in_a_thread(export)
    aend = _in_a_thread(end)
    aerase = _in_a_thread(erase)
    aflush = _in_a_thread(flush)
    aclose = _in_a_thread(close)

    def _lend(self, model: object, owner: str, thread_id: str = "") -> None:
        """For the middleware and the MCP server: offer a model, in case none was chosen."""
        if self._borrowing is None:
            return
        chat = model if isinstance(model, ChatModel) else borrowed_model(model, self._borrowing)
        if chat:
            lent = _json_model(chat, self._home, self._borrowing)
            self._memory.upkeep.lend_model(owner, thread_id, lent)

    def _tools(self, who: Who) -> list[BaseTool]:
        """For the middleware."""
        ask = TwoSteps(self._memory, who, self._home.clock).ask
        forget = forget_tool(self._memory, who, ask, is_noted=False)
        tools = [*memory_tools(self._memory, who), forget]
        for tool in tools:
            if self._memory.purpose:
                tool.description = tool.description.replace("customer", "user")
        return tools


def _chat_model(model: BaseChatModel | str | None, settings: MemorySettings) -> ChatModel | None:
    if isinstance(model, str):
        return None if model == "built-in" else named_model(model, "model", settings, "the program")
    return given_model(model, settings) if model else None


def _json_model(chat: ChatModel, home: Home, settings: MemorySettings) -> JsonModel:
    judge = Judge(chat, home, settings.timeout)
    return JsonModel(chat.client, chat.room, higher_cap=chat.higher_cap, judge=judge)


def user_id(given: object) -> str:
    """A host's users may be numbered. 42 and "42" are the same user."""
    return checked_id(str(given) if type(given) is int else given, "customer_id")


def _thread(thread_id: str | None) -> str | None:
    return checked_id(thread_id, "thread_id") if thread_id else None


def _text(value: object, name: str) -> str:
    if not isinstance(value, str):
        raise InputError(f"{name} must be text, not {type(value).__name__}.")
    return value


def _checked(turn: Turn) -> Turn:
    if not isinstance(turn, Turn):
        raise InputError(f"A turn must be a Turn, not {type(turn).__name__}.")
    checked_id(turn.id, "A turn's id")
    _text(turn.text, f"The text of turn {turn.id!r}")
    _text(turn.name or "", f"The name of turn {turn.id!r}")
    if turn.role not in ("user", "assistant"):
        raise InputError(f"Turn {turn.id!r} has the role {turn.role!r}; use user or assistant.")
    if not isinstance(turn.at, datetime | None):
        raise InputError(f"The time of turn {turn.id!r} must be a datetime, not {turn.at!r}.")
    return replace(turn, id=str(turn.id))
