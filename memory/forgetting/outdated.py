"""Showing old records without the values that have been replaced since. Nothing stored changes."""

from collections.abc import Iterator
from typing import cast

from regulars.memory.forgetting.echoes import echoes
from regulars.memory.forgetting.redaction import R, cut_record, words_of
from regulars.memory.records import Fact, Record, Summary, Thought, Version
from regulars.memory.store.snapshot import Outdated, Snapshot
from regulars.text.cut_marks import OUTDATED
from regulars.text.sentences import strip_punctuation
from regulars.text.words import mentions, normalize_text


def as_of_now(record: R, snapshot: Snapshot) -> R:
    """`record` without the clauses that give a value which has since been replaced."""
    return cast(R, _outdated(record, snapshot).shown)


def successors(record: Record, snapshot: Snapshot) -> list[Fact]:
    """The facts that now hold in place of what `as_of_now` cuts from `record`."""
    return _outdated(record, snapshot).successors


def _outdated(record: Record, snapshot: Snapshot) -> Outdated:
    views = snapshot.fact_views
    if not views.changed or isinstance(record, Fact | Thought):
        return Outdated(record, record, [])
    known = views.outdated.get(record.id)
    if known is None or known.record is not record:
        known = views.outdated[record.id] = _cut(record, snapshot)
    return known


def _cut(record: Record, snapshot: Snapshot) -> Outdated:
    current = {
        normalize_text(strip_punctuation(fact.quote)) for fact in snapshot.facts if not fact.ended
    }
    tests = [(fact, echoes(fact, old, record)) for fact, old in _old_values_in(record, snapshot)]
    replacing: dict[str, Fact] = {}

    def unwanted(clause: str, sentence: str) -> bool:
        if normalize_text(strip_punctuation(clause)) in current:
            return False
        fact = next((fact for fact, is_echo in tests if is_echo(clause, sentence)), None)
        if fact and not fact.ended:
            replacing[fact.id] = fact
        return fact is not None

    shown = cut_record(record, unwanted, OUTDATED) if tests else record
    return Outdated(record, shown, list(replacing.values()))


def _old_values_in(record: Record, snapshot: Snapshot) -> Iterator[tuple[Fact, Version]]:
    """Each replaced value that `record` may give, with its fact."""
    words, sources = words_of(record), set(record.sources)
    for fact in snapshot.fact_views.changed:
        for old in (*fact.history, *fact.retracted):
            in_its_time = record.at <= old.valid_until or isinstance(record, Summary)
            stated_it = not sources.isdisjoint(old.sources)
            may_repeat_it = sources.isdisjoint(fact.sources) and mentions(words, old.value)
            if in_its_time and (stated_it or may_repeat_it):
                yield fact, old
