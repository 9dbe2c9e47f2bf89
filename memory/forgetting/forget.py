"""Forgetting on request: a memory, and every copy and echo of it."""

from collections.abc import Sequence
from datetime import datetime
from itertools import pairwise

from langchain_core.messages import HumanMessage

from regulars.memory.forgetting.redaction import FORGOTTEN, Redaction, traces
from regulars.memory.language.lexicon import attribute_label, has
from regulars.memory.language.words import bare, language_of, mentions
from regulars.memory.messages import Round
from regulars.memory.records import (
    Episode,
    Fact,
    Forgetting,
    Record,
    SavedTurn,
    Searchable,
    Summary,
    Thought,
)
from regulars.memory.short_term.summary import Fold
from regulars.memory.store.snapshot import Edit, Snapshot


def forget(edit: Edit, targets: Sequence[Searchable], now: datetime) -> list[str]:
    """Delete `targets`, and cut their words from every other record.

    Returns the phrases that were cut, for a caller who still holds text that may have them.
    """
    snapshot = edit.snapshot
    words = [target.text for target in targets if isinstance(target, SavedTurn)]
    quoting = [f for f in snapshot.facts if f.quote and any(mentions(w, f.quote) for w in words)]
    targets = [*targets, *quoting]
    gone = {target.id for target in targets if not isinstance(target, SavedTurn)}
    quotes = {target.quote for target in targets if isinstance(target, Fact)}
    spared = [fact for fact in snapshot.facts if fact.id not in gone and fact.quote not in quotes]
    for record in snapshot.records.values():
        redaction = Redaction(_phrases(targets, snapshot, record), spared=spared)
        after = None if record.id in gone else _without(record, redaction)
        if after is None:
            edit.delete(record)
        elif after != record:
            edit.put(after)
    _follow_sources(edit, {source for target in targets for source in _sources(target)})
    marker = Forgetting(at=now, position=snapshot.turns[-1].position if snapshot.turns else 0)
    edit.put(marker)
    return _phrases(targets, snapshot, marker)


def _phrases(targets: Sequence[Searchable], snapshot: Snapshot, record: Record) -> list[str]:
    found: list[str] = []
    for target in targets:
        if isinstance(target, Fact):
            versions = [traces(target, old, record) for old in (*target.history, *target.retracted)]
            found += [*traces(target, target, record), *(p for old in versions for p in old)]
        elif isinstance(target, Episode):
            told = [turn.text for turn in snapshot.turns if turn.sources[0] in target.sources]
            found += [target.event, *(text for text in told if not has("small_talk", text))]
        else:
            found.append(target.text)
    return [phrase for phrase in dict.fromkeys(found) if bare(phrase)]


def _sources(target: Searchable) -> list[str]:
    earlier = (*target.history, *target.retracted) if isinstance(target, Fact) else ()
    own = () if isinstance(target, Thought) else target.sources
    return [*own, *(source for old in earlier for source in old.sources)]


def _without(record: Record, redaction: Redaction) -> Record | None:
    if isinstance(record, Fact) and record.attribute != "solution":
        if record in redaction.spared and record.attribute != "note":
            return record
        # It shares a clause with the forgotten fact: "allergic to nuts and shrimp".
        if record not in redaction.spared and redaction.text(record.value) == record.value:
            label = attribute_label(record.attribute, language_of(record.text) or "en")
            words = f"{'not ' if record.negated else ''}{label}: {record.value}"
            return record.model_copy(update={"text": words, "quote": record.value})
        redaction = Redaction(redaction.phrases)
    after = redaction.record(record)
    return None if after != record and isinstance(record, Fact | Thought) else after


def _follow_sources(edit: Edit, sources: set[str]) -> None:
    """Remove the replies, episodes and summaries that were written from these turns.

    What a model wrote from those turns may say the same in other words, so it goes whole.
    """
    snapshot = edit.result()
    for thread_id in {turn.thread_id for turn in snapshot.turns if turn.sources[0] in sources}:
        transcript = snapshot.transcript(thread_id)
        for said, reply in pairwise(transcript):
            if said.sources[0] in sources and reply.role != "user":
                edit.put(
                    reply.model_copy(update={"text": FORGOTTEN, "redacted": True, "offered": ()})
                )
        for record in snapshot.records.values():
            if isinstance(record, Episode) and sources & set(record.sources):
                edit.delete(record)
            elif isinstance(record, Summary) and record.thread_id == thread_id:
                left: list[Round] = [
                    [HumanMessage(turn.text)] for turn in transcript if turn.role == "user"
                ]
                excerpts = Fold(thread_id, None, left).summary().text
                edit.put(record.model_copy(update={"text": excerpts}))
