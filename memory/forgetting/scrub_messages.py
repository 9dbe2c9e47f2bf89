"""Removing forgotten text from a thread's checkpointed messages."""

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
    """Return the updates that make a thread's messages match its redacted transcript.

    The transcript has no tool calls, tool results or reasoning to compare with, so all of those
    from before the last forgetting are removed. With `drop_unsaved`, rounds that are not in the
    transcript are removed whole.
    """
    marker = snapshot.forgetting
    if marker is None and not drop_unsaved:
        return []
    forgot_position = marker.position if marker else 0
    updates: list[BaseMessage] = []
    for round_ in rounds(messages):
        saved = {m.id: snapshot.records.get(turn_key(turn_id(thread_id, m.id))) for m in round_}
        first_turn = saved[round_[0].id]
        if not isinstance(first_turn, SavedTurn):
            if drop_unsaved:
                updates += [RemoveMessage(message.id or "") for message in round_]
            continue
        is_stale = first_turn.redacted or first_turn.position <= forgot_position
        for message in round_:
            turn = saved[message.id]
            if not (isinstance(message, HumanMessage) or is_answer(message)):
                if is_stale:
                    updates.append(RemoveMessage(message.id or ""))
                continue
            if changes := _changed_fields(message, turn, is_stale=is_stale):
                updates.append(message.model_copy(update=changes))
    return updates


def _changed_fields(message: AnyMessage, turn: object, *, is_stale: bool) -> dict[str, object]:
    """Return the fields to replace so that a message matches its saved turn, if it has one.

    A stale message, which is one from before the forgetting, also loses its reasoning.
    """
    changes: dict[str, object] = {}
    if isinstance(turn, SavedTurn) and turn.redacted and turn.text != text_of(message):
        changes["content"] = turn.text
        changes["response_metadata"] = _without_copies(
            message.response_metadata, text_of(message), turn.text
        )
    if is_stale and message.additional_kwargs.get(REASONING):
        changes["additional_kwargs"] = {REASONING: ""}
    return changes


def _without_copies(metadata: Any, old_text: str, new_text: str) -> Any:
    """Return a message's metadata without its copies of text that was cut from the message.

    A copy is a multi-line string, such as a confirmation question, that is in `old_text` but not in
    `new_text`. It is replaced by the mark for forgotten text.
    """
    if isinstance(metadata, dict):
        return {
            name: _without_copies(value, old_text, new_text) for name, value in metadata.items()
        }
    if isinstance(metadata, list):
        return [_without_copies(value, old_text, new_text) for value in metadata]
    is_a_copy = isinstance(metadata, str) and "\n" in metadata and metadata in old_text
    return forgotten_mark(old_text) if is_a_copy and metadata not in new_text else metadata


def cleared_rounds(
    messages: Sequence[AnyMessage], thread_id: str, snapshot: Snapshot
) -> list[BaseMessage]:
    """Return removals for the earlier rounds that were erased from the transcript.

    Those are the rounds missing from it, up to the last one that was answered. An unanswered round
    after that was only interrupted, and is still to be saved.
    """
    unsaved = [
        round_
        for round_ in rounds(messages)[:-1]
        if turn_key(turn_id(thread_id, round_[0].id)) not in snapshot.records
    ]
    while unsaved and not any(map(is_answer, unsaved[-1])):
        unsaved.pop()
    return [RemoveMessage(message.id or "") for round_ in unsaved for message in round_]
