"""Adding the rounds that have left the window to a thread's stored summary, after a turn."""

from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from typing import Any

from langchain_core.messages import AnyMessage, BaseMessage, RemoveMessage

from regulars.memory.forgetting.outdated import without_outdated
from regulars.memory.records import Summary, summary_key
from regulars.memory.short_term.history import History
from regulars.memory.short_term.summary import SummaryUpdate
from regulars.memory.short_term.window import unsummarised_rounds
from regulars.memory.store.repository import Repository
from regulars.memory.store.snapshot import Snapshot
from regulars.storage.clock import Clock

SummarySteps = Generator[Any, Any, list[RemoveMessage]]
"""A generator that yields what `Summariser.ask` yields, and returns message removals."""


@dataclass(frozen=True)
class Summariser:
    """How to call the model that writes summaries."""

    room: int
    """The most tokens that its prompt may have."""
    ask: Callable[[list[BaseMessage]], Generator[Any, Any, str | None]]
    """A generator that returns the model's text, or None if it failed.

    Whatever it yields is passed up to the caller, so the same code serves sync and async runs.
    """
    purpose: str = ""
    """What the memory is for, if not a shop."""


def summary_of(snapshot: Snapshot, thread_id: str) -> Summary | None:
    """Return the thread's summary, without the values that have been replaced since."""
    record = snapshot.records.get(summary_key(thread_id))
    return without_outdated(record, snapshot) if isinstance(record, Summary) else None


def summarise_old_rounds(
    repository: Repository,
    clock: Clock,
    owner: str,
    thread_id: str,
    messages: Sequence[AnyMessage],
    history: History,
    summariser: Summariser | None,
) -> SummarySteps:
    """Summarise the rounds that are due, and return removals for the messages no longer needed."""
    past = unsummarised_rounds(messages, history.summary)
    due = history.window.to_summarise(past)
    if due and history.window.summarize:
        # The summary is read again, since this very turn may have outdated some of it.
        step = SummaryUpdate(thread_id, summary_of(repository.read(owner), thread_id), due)
        written = None
        if summariser:
            written = yield from summariser.ask(step.request(summariser.room, summariser.purpose))
        with repository.edit(owner) as edit:
            is_erased = not edit.snapshot.transcript(thread_id)
            if is_erased or edit.snapshot.forgetting != history.forgetting:
                return []  # what was forgotten meanwhile may be in those rounds
            edit.put(step.summary(written).model_copy(update={"at": clock()}))

    kept = past[len(due) :] or past[-1:]  # the reply must stay, even if it is summarised
    start = messages.index(kept[0][0])
    return [RemoveMessage(message.id or "") for message in messages[:start]]
