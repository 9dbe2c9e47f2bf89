"""After a turn: folding the rounds that have left the window into the stored summary."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from typing import Any

from langchain_core.messages import AnyMessage, BaseMessage, RemoveMessage

from regulars.memory.forgetting.outdated import as_of_now
from regulars.memory.records import Summary, summary_key
from regulars.memory.short_term.history import History
from regulars.memory.short_term.summary import Fold
from regulars.memory.short_term.window import unfolded
from regulars.memory.store.repository import Repository
from regulars.memory.store.snapshot import Snapshot
from regulars.storage.clock import Clock

Folding = Generator[Any, Any, list[RemoveMessage]]


@dataclass(frozen=True)
class Summariser:
    """The caller's way to a model, whose prompts may have `room` tokens.

    `ask` returns the model's text, or None if it failed. It is a generator, and whatever it yields
    is passed up to the caller, so that one fold serves both sync and async runs.
    """

    room: int
    ask: Callable[[list[BaseMessage]], Generator[Any, Any, str | None]]
    purpose: str = ""


def summary_of(snapshot: Snapshot, thread_id: str) -> Summary | None:
    """The thread's summary, without the values that have been replaced since it was written."""
    found = snapshot.records.get(summary_key(thread_id))
    return as_of_now(found, snapshot) if isinstance(found, Summary) else None


def fold(
    repository: Repository,
    clock: Clock,
    owner: str,
    thread_id: str,
    messages: Sequence[AnyMessage],
    history: History,
    summariser: Summariser | None,
) -> Folding:
    """Fold what is due, and return the removals of the messages that the thread no longer needs."""
    past = unfolded(messages, history.summary)
    old = history.window.to_fold(past)
    if old and history.window.summarize:
        # The summary is read again, since this very turn may have outdated some of it.
        step = Fold(thread_id, summary_of(repository.read(owner), thread_id), old)
        written = None
        if summariser:
            written = yield from summariser.ask(step.request(summariser.room, summariser.purpose))
        with repository.edit(owner) as edit:
            is_erased = not edit.snapshot.transcript(thread_id)
            if is_erased or edit.snapshot.forgetting != history.forgetting:
                return []  # what was forgotten meanwhile may be in those rounds
            edit.put(step.summary(written).model_copy(update={"at": clock()}))

    kept = past[len(old) :] or past[-1:]  # the reply must stay, even if it is summarised
    start = messages.index(kept[0][0])
    return [RemoveMessage(message.id or "") for message in messages[:start]]
