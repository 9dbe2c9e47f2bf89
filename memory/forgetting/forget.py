"""Forgetting on request: a memory, and every echo of it. What only shares a word with it stays."""

import re
from collections.abc import Sequence
from datetime import datetime
from itertools import pairwise

from regulars.memory.forgetting.echoes import echoes, is_order_record, may_echo, repeats
from regulars.memory.forgetting.redaction import Unwanted, cut_record, cut_text, forgotten_mark
from regulars.memory.language.lexicon import attribute_label, has
from regulars.memory.language.words import (
    bare,
    clauses,
    language_of,
    mentions,
    plain,
    terms,
    unmarked,
)
from regulars.memory.records import (
    Episode,
    Fact,
    Forgetting,
    Record,
    SavedTurn,
    Searchable,
    Summary,
    Thought,
    Version,
)
from regulars.memory.short_term.summary import excerpts_of
from regulars.memory.store.snapshot import Edit, Snapshot

_ONLY_AN_OPENING = re.compile(
    r"\b(?:please|remember|note|that)\b|请?(?:帮我)?记[住得一下]+", re.IGNORECASE
)


def forget(edit: Edit, targets: Sequence[Searchable], now: datetime) -> list[str]:
    """Delete `targets`, and cut their echoes from every other record.

    Returns their phrases, for a caller who still holds text that may have them.
    """
    snapshot = edit.snapshot
    words = [target.text for target in targets if isinstance(target, SavedTurn)]
    quoting = [f for f in snapshot.facts if f.quote and any(mentions(w, f.quote) for w in words)]
    targets = [*targets, *quoting]
    gone = {target.id for target in targets if not isinstance(target, SavedTurn)}
    facts = [target for target in targets if isinstance(target, Fact)]
    told = [
        p for target in targets if not isinstance(target, Fact) for p in _told(target, snapshot)
    ]
    others = [fact for fact in snapshot.facts if fact.id not in gone]
    cut = [
        note for note in others if _is_a_note(note) and without(note, facts, told, set()) != note
    ]
    # What a note loses goes from the turns too, in which it may be worded as no fact is.
    told += [c for note in cut for c in clauses(note.text) if _is_lost(note, c, facts, told)]
    spared = {plain(bare(fact.quote)) for fact in others if fact not in cut}
    spared -= {plain(bare(fact.quote)) for fact in facts}

    versions = [version for fact in facts for version in _versions(fact)]
    for record in snapshot.records.values():
        if not (
            told or record.id in gone or any(may_echo(version, record) for version in versions)
        ):
            continue
        after = None if record.id in gone else without(record, facts, told, spared)
        if after is None:
            edit.delete(record)
        elif after != record:
            edit.put(after)
    _follow_sources(edit, {source for target in targets for source in _sources(target)})
    edit.put(Forgetting(at=now, position=snapshot.turns[-1].position if snapshot.turns else 0))

    return [phrase for phrase in dict.fromkeys([*phrases_of(facts), *told]) if bare(phrase)]


def phrases_of(facts: Sequence[Fact]) -> list[str]:
    """Each wording and value that these facts have had."""
    return [p for fact in facts for v in _versions(fact) for p in (v.quote, v.text, v.value)]


def _is_a_note(fact: Fact) -> bool:
    return fact.attribute in ("note", "solution")


def _is_lost(note: Fact, clause: str, facts: Sequence[Fact], told: Sequence[str]) -> bool:
    rest = without(note, facts, told, set())
    return (
        bool(terms(clause))
        and bare(clause) not in (rest.text if rest else "")
        and any(mentions(clause, v.value) for fact in facts for v in _versions(fact))
    )


def _versions(fact: Fact) -> list[Fact | Version]:
    return [fact, *fact.history, *fact.retracted]


def _told(target: Searchable, snapshot: Snapshot) -> list[str]:
    """The phrases of a target that is no fact. An episode's are all the turns that it tells of."""
    if not isinstance(target, Episode):
        return [target.text]
    said = [turn.text for turn in snapshot.turns if turn.sources[0] in target.sources]
    return [target.event, *(text for text in said if not has("small_talk", text))]


def _sources(target: Searchable) -> list[str]:
    if isinstance(target, Fact):
        return [source for version in _versions(target) for source in version.sources]
    return [] if isinstance(target, Thought) else list(target.sources)


def without(
    record: Record, facts: Sequence[Fact], told: Sequence[str], spared: set[str]
) -> Record | None:
    """`record` without what is forgotten, or None if nothing is left of it.

    `spared` are the clauses that other facts rest on.
    """
    if isinstance(record, Fact) and not _is_a_note(record):
        return _on_its_own(record, facts)

    tests = [echoes(fact, version, record) for fact in facts for version in _versions(fact)]
    tests.append(repeats(told))

    def unwanted(clause: str, sentence: str) -> bool:
        is_spared = plain(bare(clause)) in spared and not isinstance(record, Fact)
        return not is_spared and any(test(clause, sentence) for test in tests)

    mark = forgotten_mark(record.text)
    after = cut_record(record, unwanted, mark)
    if after is record or not isinstance(after, Fact | Thought):
        return after
    return _rest_of(after, unwanted, mark) if isinstance(after, Fact) else None


def _rest_of(note: Fact, unwanted: Unwanted, mark: str) -> Fact | None:
    """A note whose text has been cut, if it still says something."""
    if not terms(_ONLY_AN_OPENING.sub("", unmarked(note.text))):
        return None
    cut = {name: cut_text(getattr(note, name), unwanted, mark) for name in ("value", "quote")}
    return note.model_copy(update=cut)


def _on_its_own(fact: Fact, forgotten: Sequence[Fact]) -> Fact:
    """The fact without the forgotten values that were said in its clause: "nuts and shrimp"."""
    values = [other.value for other in forgotten if other.quote == fact.quote]
    values = [value for value in values if not mentions(fact.value, value)]
    if not any(mentions(fact.quote, value) for value in values):
        return fact
    text = fact.text
    if any(mentions(text, value) for value in values):
        label = attribute_label(fact.attribute, language_of(text) or "en")
        text = f"{'not ' if fact.negated else ''}{label}: {fact.value}"
    return fact.model_copy(update={"text": text, "quote": fact.value})


def _follow_sources(edit: Edit, sources: set[str]) -> None:
    """Remove what was written from these turns, since it may say the same in other words."""
    snapshot = edit.result()
    for thread_id in {turn.thread_id for turn in snapshot.turns if turn.sources[0] in sources}:
        transcript = snapshot.transcript(thread_id)
        for said, reply in pairwise(transcript):
            if said.sources[0] in sources and reply.role != "user":
                edit.put(orders_only(reply, forgotten_mark(said.text)))
        for record in snapshot.records.values():
            if isinstance(record, Summary) and record.thread_id == thread_id:
                edit.put(record.model_copy(update={"text": excerpts_of(transcript)}))
    for episode in snapshot.episodes:
        if sources & set(episode.sources):
            edit.put(episode.emptied(forgotten_mark(episode.text)))


def orders_only(reply: SavedTurn, mark: str) -> SavedTurn:
    """A reply with nothing left but what it said of orders."""
    cut = cut_record(reply, lambda _, sentence: not is_order_record(sentence, reply), mark)
    text = cut.text if unmarked(cut.text) else mark
    return cut.model_copy(update={"text": text, "redacted": True, "offered": ()})
