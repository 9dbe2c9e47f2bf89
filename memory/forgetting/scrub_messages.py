"""Carrying a forgetting over into a thread's messages."""

from collections.abc import Sequence
from typing import Any

from langchain_core.messages import AnyMessage, BaseMessage, HumanMessage, RemoveMessage

from regulars.llm.messages import REASONING, is_answer, rounds, text_of
from regulars.memory.forgetting.redaction import forgotten_mark
from regulars.memory.records import (
    SavedTurn,
    turn_id,
    turn_key,
)
from regulars.memory.store.snapshot import Snapshot


def corrections(
    messages: Sequence[AnyMessage],
    thread_id: str,
    snapshot: Snapshot,
    *,
    drop_unsaved: bool = False,
) -> list[BaseMessage]:
    """The updates that bring a thread's messages in line with its redacted transcript.

    Tool calls, results and reasoning are not in the transcript, so all from before a forgetting go.
    """
    marker = snapshot.forgetting
    if marker is None and not drop_unsaved:
        return []
    forgot_at = marker.position if marker else 0
    updates: list[BaseMessage] = []
    for round_ in rounds(messages):
        saved = {m.id: snapshot.records.get(turn_key(turn_id(thread_id, m.id))) for m in round_}
        asked = saved[round_[0].id]
        if not isinstance(asked, SavedTurn):
            updates += [RemoveMessage(m.id or "") for m in round_ if drop_unsaved]
            continue
        is_stale = asked.redacted or asked.position <= forgot_at
        for message in round_:
            turn = saved[message.id]
            if not (isinstance(message, HumanMessage) or is_answer(message)):
                updates += [RemoveMessage(message.id or "")] if is_stale else []
                continue
            changes: dict[str, object] = {}
            if isinstance(turn, SavedTurn) and turn.redacted and turn.text != text_of(message):
                changes["content"] = turn.text
                changes["response_metadata"] = _without_copies(
                    message.response_metadata, text_of(message), turn.text
                )
            if is_stale and message.additional_kwargs.get(REASONING):
                changes["additional_kwargs"] = {REASONING: ""}
            updates += [message.model_copy(update=changes)] if changes else []
    return updates


def _without_copies(metadata: Any, before: str, after: str) -> Any:
    """A message's metadata without its copies of lines that were cut, such as of a question."""
    if isinstance(metadata, dict):
        return {name: _without_copies(value, before, after) for name, value in metadata.items()}
    if isinstance(metadata, list):
        return [_without_copies(value, before, after) for value in metadata]
    is_a_copy = isinstance(metadata, str) and "\n" in metadata and metadata in before
    return forgotten_mark(before) if is_a_copy and metadata not in after else metadata


def cleared_rounds(
    messages: Sequence[AnyMessage], thread_id: str, snapshot: Snapshot
) -> list[BaseMessage]:
    """The removals of the earlier rounds that were answered, but are not in the transcript.

    An unanswered round after the last of those was only stopped, and is yet to be saved.
    """
    unsaved = [
        round_
        for round_ in rounds(messages)[:-1]
        if turn_key(turn_id(thread_id, round_[0].id)) not in snapshot.records
    ]
    while unsaved and not any(map(is_answer, unsaved[-1])):
        unsaved.pop()
    return [RemoveMessage(message.id or "") for round_ in unsaved for message in round_]
