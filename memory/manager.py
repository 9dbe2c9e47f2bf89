"""The public face of long-term memory."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime
from os import PathLike
from typing import Any, Self, get_args
from uuid import uuid4

from langchain_core.embeddings import Embeddings
from langchain_core.language_models import BaseChatModel
from langgraph.store.base import BaseStore

from regulars.memory.embeddings.embedder import choose_embeddings
from regulars.memory.embeddings.providers import Preset
from regulars.memory.learning.json_model import JsonModel
from regulars.memory.records import Recalled, Turn, recalled
from regulars.memory.retrieval.context import line
from regulars.memory.retrieval.search import Mode, without_echoes
from regulars.memory.service import MemoryService
from regulars.memory.settings import MemorySettings
from regulars.storage.errors import InputError, SettingsError
from regulars.storage.home import Home
from regulars.storage.ids import checked_id


class MemoryManager:
    """What is remembered of each customer, across threads and restarts. Safe to share."""

    def __init__(self, memory: MemoryService, home: Home) -> None:
        self._home = home
        self._memory = memory

    @classmethod
    def open(
        cls,
        home: str | PathLike[str] | None = None,
        *,
        model: BaseChatModel | None = None,
        embeddings: Embeddings | str | None = None,
        store: BaseStore | None = None,
        **settings: Any,
    ) -> Self:
        """Open a home for its memory alone.

        `model` extracts facts; without one, rules do. Other keywords override settings.
        """
        if model is not None and not isinstance(model, BaseChatModel):
            raise SettingsError(f"model must be a LangChain chat model, not {model!r}.")
        named = embeddings if isinstance(embeddings, str) else None
        chosen = MemorySettings.load(home=home, embeddings=named, **settings)
        if embeddings is None or isinstance(embeddings, str):
            embeddings = choose_embeddings(chosen)
        json_model = JsonModel(model, Preset().window // 2) if model else None
        opened = Home(chosen, store=store)
        memory = MemoryService(opened, chosen, embeddings, json_model)
        opened.worker.start()
        return cls(memory, opened)

    def get_context(self, customer_id: str, query: str, *, thread_id: str | None = None) -> str:
        """What bears on `query`, as lines for a prompt. Empty if nothing does."""
        owner = checked_id(customer_id, "customer_id")
        shown = self._memory.bearing_on(owner, _text(query, "query"), _thread(thread_id))
        return "\n".join(map(line, shown))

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
        owner = checked_id(customer_id, "customer_id")
        hits = self._memory.search(owner, _text(query, "query"), 2 * k, mode, _thread(thread_id))
        return [recalled(record) for record in without_echoes(hits, k)]

    def facts(self, customer_id: str) -> list[Recalled]:
        """The facts and procedures that hold now, oldest first."""
        live = self._memory.live(checked_id(customer_id, "customer_id"))
        return [recalled(record) for record in live if record.kind in ("fact", "procedure")]

    def update(self, customer_id: str, thread_id: str, said: str, replied: str) -> None:
        """Save one round of a conversation. It can be found as soon as this returns."""
        turns = [Turn(uuid4().hex, "user", said), Turn(uuid4().hex, "assistant", replied)]
        self._save(customer_id, thread_id, turns)

    def ingest(self, customer_id: str, thread_id: str, turns: Iterable[Turn]) -> None:
        """Save and index an earlier conversation. A turn whose id is known is skipped."""
        self._save(customer_id, thread_id, list(turns))
        self._memory.embed(checked_id(customer_id, "customer_id"))

    def add(self, customer_id: str, text: str) -> list[Recalled]:
        """Remember a statement at once. Returns the facts that it became."""
        facts = self._memory.add(checked_id(customer_id, "customer_id"), _text(text, "text"))
        return [recalled(fact) for fact in facts]

    def forget(self, customer_id: str, what: str) -> list[Recalled]:
        """Forget the memory with this id, or that these words name. Returns what went.

        If the words might mean several memories, none goes.
        """
        owner = checked_id(customer_id, "customer_id")
        targets = self._memory.meant_by(owner, _text(what, "what")).sure
        if targets:
            self._memory.forget(owner, targets)
        return [recalled(target) for target in targets]

    def switch(self, customer_id: str, *, on: bool) -> None:
        """Turn the customer's memory on or off.

        With memory off, nothing new is kept and nothing old is put in a context.
        """
        self._memory.switch(checked_id(customer_id, "customer_id"), on=on)

    def export(self, customer_id: str) -> dict[str, Any]:
        """All that is remembered of them, ready for `json.dumps`."""
        return self._memory.export(checked_id(customer_id, "customer_id"))

    def flush(self) -> None:
        """Wait for background work."""
        self._home.worker.flush()

    def close(self) -> None:
        self._home.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def _save(self, customer_id: str, thread_id: str, turns: list[Turn]) -> None:
        for turn in turns:
            _check(turn)
        turns = [replace(turn, id=str(turn.id)) for turn in turns]
        owner, thread = checked_id(customer_id, "customer_id"), checked_id(thread_id, "thread_id")
        self._memory.save_turns(owner, thread, turns)


def _thread(thread_id: str | None) -> str | None:
    return checked_id(thread_id, "thread_id") if thread_id else None


def _text(value: object, name: str) -> str:
    if not isinstance(value, str):
        raise InputError(f"{name} must be text, not {type(value).__name__}.")
    return value


def _check(turn: Turn) -> None:
    if not isinstance(turn, Turn):
        raise InputError(f"A turn must be a Turn, not {type(turn).__name__}.")
    checked_id(turn.id, "A turn's id")
    _text(turn.text, f"The text of turn {turn.id!r}")
    _text(turn.name or "", f"The name of turn {turn.id!r}")
    if turn.role not in ("user", "assistant"):
        raise InputError(f"Turn {turn.id!r} has the role {turn.role!r}; use user or assistant.")
    if not isinstance(turn.at, datetime | None):
        raise InputError(f"The time of turn {turn.id!r} must be a datetime, not {turn.at!r}.")
