"""Deleting the abandoned branch of a forked conversation, and undoing what was learnt from it.

A host forks a thread when it resumes from an earlier checkpoint, or edits an earlier message.
"""

from collections.abc import Sequence

from langchain_core.messages import AnyMessage, HumanMessage

from regulars.llm.messages import STAFF, text_of
from regulars.memory.learning.by_rules import is_pinned
from regulars.memory.records import Fact, SavedTurn, Summary, summary_key, turn_id
from regulars.memory.short_term.summary import excerpts_of
from regulars.memory.store.snapshot import Edit
from regulars.text.masking import is_masked_from


def abandoned_turns(
    transcript: Sequence[SavedTurn], thread_id: str, messages: Sequence[AnyMessage]
) -> list[SavedTurn]:
    """Return the saved turns that `messages` no longer has, or has with edited text.

    Turns older than the first of `messages` are kept, since they have only left the window. Staff's
    messages are kept too, since they were really sent.
    """
    messages_by_turn = {turn_id(thread_id, message.id): message for message in messages}
    start = next(
        (index for index, turn in enumerate(transcript) if turn.turn_id in messages_by_turn), 0
    )
    dropped = []
    for turn in transcript[start:]:
        message = messages_by_turn.get(turn.turn_id)
        edited = isinstance(message, HumanMessage) and not is_masked_from(
            turn.text, text_of(message)
        )
        if (message is None and turn.name != STAFF) or (edited and not turn.redacted):
            dropped.append(turn)
    return dropped


def drop_branch(edit: Edit, turns: Sequence[SavedTurn]) -> None:
    """Delete `turns`, and undo their effect on facts, episodes and the thread's summary."""
    snapshot, thread_id = edit.snapshot, turns[0].thread_id
    dropped_ids = {turn.turn_id for turn in turns}
    edit.delete(*turns)
    for fact in snapshot.facts:
        reverted = _reverted_fact(fact, dropped_ids)
        if reverted is None:
            edit.delete(fact)
        elif reverted != fact:
            edit.put(reverted)
    for episode in snapshot.episodes:
        if dropped_ids & set(episode.sources) and episode.thread_id == thread_id:
            edit.put(episode.emptied(""))
        elif dropped_ids & set(episode.sources):  # the branch had said that it was settled
            edit.put(episode.model_copy(update={"open": True, "outcome": "", "settled_at": None}))

    summary = snapshot.records.get(summary_key(thread_id))
    if isinstance(summary, Summary) and turn_id(thread_id, summary.through) in dropped_ids:
        summary_text = excerpts_of(edit.result().transcript(thread_id))
        edit.put(summary.model_copy(update={"text": summary_text, "through": "", "references": ()}))


def _reverted_fact(fact: Fact, dropped_ids: set[str]) -> Fact | None:
    """Return the fact as it would be without the dropped turns, or None if it would not exist.

    If its current value came only from those turns, its latest earlier version is restored.
    """

    def stands(sources: Sequence[str]) -> bool:
        return not sources or not dropped_ids.issuperset(sources)

    history = [old for old in fact.history if stands(old.sources)]
    retracted = [old for old in fact.retracted if stands(old.sources)]
    changes: dict[str, object] = {"sources": tuple(s for s in fact.sources if s not in dropped_ids)}
    if not stands(fact.sources):
        if not (history or retracted):
            return None
        previous = max([*history, *retracted], key=lambda old: old.valid_until)
        if previous in history:
            history.remove(previous)
        else:
            retracted.remove(previous)
        changes = {"pinned": is_pinned(fact.attribute, previous.negated) and not fact.scope}
        changes |= previous.model_dump(exclude={"common", "days"}, exclude_none=True)
        changes |= {"at": previous.valid_from, "common": previous.common, "succeeds": ()}
        changes |= dict(zip(("valid_from", "valid_until"), previous.days, strict=True))
        if fact.ended:
            changes |= {"ended": False, "expires_at": None}
    return fact.model_copy(
        update=changes | {"history": tuple(history), "retracted": tuple(retracted)}
    )
