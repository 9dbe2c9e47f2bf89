"""Hiding, in old records, the values that have since been replaced. Nothing stored changes.

Once a customer's size changes from M to L, the old turn "I wear M" is shown with that clause cut.
"""

from collections.abc import Iterator
from typing import cast

from regulars.memory.forgetting.redaction import R, cut_record, full_text
from regulars.memory.forgetting.repetitions import reveals_fact
from regulars.memory.records import Fact, Record, Summary, Thought, Version
from regulars.memory.store.snapshot import Outdated, Snapshot
from regulars.text.cut_marks import OUTDATED
from regulars.text.sentences import strip_punctuation
from regulars.text.words import mentions, normalize_text


def without_outdated(record: R, snapshot: Snapshot) -> R:
    """Return `record` without the clauses that give a value that has since been replaced."""
    return cast(R, _outdated(record, snapshot).shown)


def replacing_facts(record: Record, snapshot: Snapshot) -> list[Fact]:
    """Return the current facts whose old values `without_outdated` cuts from `record`."""
    return _outdated(record, snapshot).successors


def _outdated(record: Record, snapshot: Snapshot) -> Outdated:
    """Return the record's `Outdated` view, which is cached until the record or a fact changes."""
    views = snapshot.fact_views
    if not views.changed or isinstance(record, Fact | Thought):
        return Outdated(record, record, [])
    cached = views.outdated.get(record.id)
    if cached is None or cached.record is not record:
        cached = views.outdated[record.id] = _cut_outdated(record, snapshot)
    return cached


def _cut_outdated(record: Record, snapshot: Snapshot) -> Outdated:
    """Cut the clauses that give old values, except any that a current fact quotes."""
    current_quotes = {
        normalize_text(strip_punctuation(fact.quote)) for fact in snapshot.facts if not fact.ended
    }
    tests = [
        (fact, reveals_fact(fact, old, record)) for fact, old in _old_values_in(record, snapshot)
    ]
    replacing: dict[str, Fact] = {}

    def unwanted(clause: str, sentence: str) -> bool:
        if normalize_text(strip_punctuation(clause)) in current_quotes:
            return False
        fact = next((fact for fact, test in tests if test(clause, sentence)), None)
        if fact and not fact.ended:
            replacing[fact.id] = fact
        return fact is not None

    shown = cut_record(record, unwanted, OUTDATED) if tests else record
    return Outdated(record, shown, list(replacing.values()))


def _old_values_in(record: Record, snapshot: Snapshot) -> Iterator[tuple[Fact, Version]]:
    """Yield each replaced value that `record` may mention, as its fact and that old version."""
    text, sources = full_text(record), set(record.sources)
    for fact in snapshot.fact_views.changed:
        for old in (*fact.history, *fact.retracted):
            predates_change = record.at <= old.valid_until or isinstance(record, Summary)
            stated_it = not sources.isdisjoint(old.sources)
            may_repeat_it = sources.isdisjoint(fact.sources) and mentions(text, old.value)
            if predates_change and (stated_it or may_repeat_it):
                yield fact, old
