"""Dropping the branch of a conversation that a fork has left, with all that was learnt from it."""

from collections.abc import Sequence

from langchain_core.messages import AnyMessage, HumanMessage

from regulars.llm.messages import STAFF, text_of
from regulars.memory.learning.by_rules import is_pinned
from regulars.memory.records import Fact, SavedTurn, Summary, summary_key, turn_id
from regulars.memory.short_term.summary import excerpts_of
from regulars.memory.store.snapshot import Edit
from regulars.text.masking import is_masked_from


def abandoned(
    transcript: Sequence[SavedTurn], thread_id: str, messages: Sequence[AnyMessage]
) -> list[SavedTurn]:
    """The saved turns that `messages` has gone on without, or holds with other words.

    Turns from before its first message have only left the window. What staff wrote was really sent.
    """
    in_hand = {turn_id(thread_id, message.id): message for message in messages}
    start = next((at for at, turn in enumerate(transcript) if turn.sources[0] in in_hand), 0)
    left = []
    for turn in transcript[start:]:
        message = in_hand.get(turn.sources[0])
        edited = isinstance(message, HumanMessage) and not is_masked_from(
            turn.text, text_of(message)
        )
        if (message is None and turn.name != STAFF) or (edited and not turn.redacted):
            left.append(turn)
    return left


def drop_branch(edit: Edit, turns: Sequence[SavedTurn]) -> None:
    """Delete `turns`, and put back what they had changed."""
    snapshot, thread_id = edit.snapshot, turns[0].thread_id
    gone = {turn.sources[0] for turn in turns}
    edit.delete(*turns)
    for fact in snapshot.facts:
        before = _without(fact, gone)
        if before is None:
            edit.delete(fact)
        elif before != fact:
            edit.put(before)
    for episode in snapshot.episodes:
        if gone & set(episode.sources) and episode.thread_id == thread_id:
            edit.put(episode.emptied(""))
        elif gone & set(episode.sources):  # the branch had said that it was settled
            edit.put(episode.model_copy(update={"open": True, "outcome": "", "settled_at": None}))

    summary = snapshot.records.get(summary_key(thread_id))
    if isinstance(summary, Summary) and turn_id(thread_id, summary.through) in gone:
        kept = excerpts_of(edit.result().transcript(thread_id))
        edit.put(summary.model_copy(update={"text": kept, "through": "", "references": ()}))


def _without(fact: Fact, gone: set[str]) -> Fact | None:
    """The fact as it would be if the turns `gone` had never been said."""

    def stands(sources: Sequence[str]) -> bool:
        return not sources or not gone.issuperset(sources)

    history = [old for old in fact.history if stands(old.sources)]
    retracted = [old for old in fact.retracted if stands(old.sources)]
    changes: dict[str, object] = {"sources": tuple(s for s in fact.sources if s not in gone)}
    if not stands(fact.sources):
        if not (history or retracted):
            return None
        last = max([*history, *retracted], key=lambda old: old.valid_until)
        if last in history:
            history.remove(last)
        else:
            retracted.remove(last)
        changes = {"pinned": is_pinned(fact.attribute, last.negated) and not fact.scope}
        changes |= last.model_dump(exclude={"common", "days"}, exclude_none=True)
        changes |= {"at": last.valid_from, "common": last.common, "succeeds": ()}
        changes |= dict(zip(("valid_from", "valid_until"), last.days, strict=True))
        if fact.ended:
            changes |= {"ended": False, "expires_at": None}
    return fact.model_copy(
        update=changes | {"history": tuple(history), "retracted": tuple(retracted)}
    )
