"""Applying a reflection's findings to an edit. No storage, and no model."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import timedelta

from regulars.memory.learning.episodes import apply_episode
from regulars.memory.learning.findings import Candidate, Findings
from regulars.memory.learning.reconcile import Reconciliation, reconcile, same_value
from regulars.memory.learning.timeline import advance, ended
from regulars.memory.records import ALLERGY, Fact, SavedTurn, Thought, fingerprint, new_id
from regulars.memory.settings import MemorySettings
from regulars.memory.store.snapshot import Edit, Snapshot

MayEnd = Callable[[Fact], bool]
"""A test of whether an allergy is allowed to end."""


def apply_findings(
    edit: Edit, findings: Findings, settings: MemorySettings, may_end: MayEnd | None = None
) -> list[Fact]:
    """Add the new facts, ended facts, thoughts and episode in `findings` to the edit.

    Returns the stored fact for each candidate, which may be an existing fact that it repeated.
    """
    may_end = may_end or findings.may_end
    replaced = {candidate.replaces for candidate in findings.candidates}
    ended_by = {
        fact_id: turn for fact_id, turn in findings.ended_by.items() if fact_id not in replaced
    }
    for fact_id, turn in ended_by.items():
        _end_fact(edit, fact_id, turn, may_end)

    stored_ids: dict[str, str] = {}  # a candidate's fact id -> the id under which it was stored
    for candidate in findings.candidates:
        advance(edit, candidate.fact.at)
        replaced_id = stored_ids.get(candidate.replaces or "", candidate.replaces)
        prepared = replace(
            candidate, fact=_with_expiry(candidate.fact, settings), replaces=replaced_id
        )
        if stored := _apply_candidate(edit, prepared, may_end):
            stored_ids[candidate.fact.id] = stored.id
        advance(edit, candidate.fact.at)
        if turn_that_ends_it := ended_by.get(candidate.fact.id):
            _end_fact(edit, stored_ids.get(candidate.fact.id, ""), turn_that_ends_it, may_end)

    snapshot = edit.result()
    for conclusion in findings.conclusions:
        fact_ids = [stored_ids.get(fact_id, fact_id) for fact_id in conclusion.rests_on]
        edit.put(*_new_thought(conclusion.text, fact_ids, snapshot))
    apply_episode(edit, findings)
    return [fact for fact in snapshot.facts if fact.id in stored_ids.values()]


def _end_fact(edit: Edit, fact_id: str, turn: SavedTurn, may_end: MayEnd) -> None:
    """End a fact as of `turn`, unless it is newer than that, or is an allergy that may not end."""
    fact = edit.result().records.get(fact_id)
    if not isinstance(fact, Fact) or fact.ended or fact.at > turn.at:
        return
    if not fact.is_allergy or may_end(fact):
        edit.put(ended(fact, turn.at, turn.sources))


def _with_expiry(fact: Fact, settings: MemorySettings) -> Fact:
    """Give an exception or a tentative fact an expiry, unless it has a last day of its own."""
    # In a shop a scope is one order or occasion. Elsewhere it may be a project of years.
    is_temporary = (fact.scope and not settings.purpose) or fact.certainty == "tentative"
    if not is_temporary or fact.valid_until:
        return fact
    wait = max((fact.valid_from or fact.at.date()) - fact.at.date(), timedelta())
    expires_at = fact.at + wait + timedelta(days=settings.exception_days)
    return fact.model_copy(update={"expires_at": expires_at})


def _apply_candidate(edit: Edit, candidate: Candidate, may_end: MayEnd) -> Fact | None:
    """Reconcile one candidate into the edit, and return the fact that now holds it.

    Allergies that may not end are left untouched. A candidate that only denies one gives None.
    """
    existing, new = edit.result().facts, candidate.fact
    outcome = reconcile(candidate, existing)
    protected = [old for old in existing if _weakens_allergy(old, outcome) and not may_end(old)]
    if protected:
        if new.attribute == ALLERGY and new.negated:
            return None
        outcome = reconcile(candidate, [old for old in existing if old not in protected])
    edit.put(*outcome.put)
    edit.delete(*outcome.delete)
    edit.put(*(ended(old, new.at, new.sources) for old in outcome.end))
    return outcome.put[0]


def _weakens_allergy(old: Fact, outcome: Reconciliation) -> bool:
    """Whether `old` is an allergy that the outcome would remove, change or dispute."""
    if not old.is_allergy:
        return False
    after = next((fact for fact in outcome.put if fact.id == old.id), None)
    if after is None:
        return old in (*outcome.delete, *outcome.end)
    is_the_same = after.subject == old.subject and same_value(after.value, old.value)
    is_newly_disputed = after.disputed and not old.disputed
    return not (is_the_same and after.is_allergy) or is_newly_disputed


def _new_thought(text: str, fact_ids: Sequence[str], snapshot: Snapshot) -> list[Thought]:
    """Return a list of one new thought, or of none if it exists or a supporting fact is gone."""
    records = [snapshot.records.get(key) for key in fact_ids]
    supporting = [fact for fact in records if isinstance(fact, Fact) and not fact.ended]
    rests_on = {fact.id: fingerprint(fact) for fact in supporting}
    exists = any((t.text, t.rests_on) == (text, rests_on) for t in snapshot.thoughts)
    if exists or len(supporting) < len(fact_ids):
        return []
    at = max(fact.at for fact in supporting)
    sources = tuple(dict.fromkeys(source for fact in supporting for source in fact.sources))
    return [Thought(id=new_id("h"), text=text, rests_on=rests_on, sources=sources, at=at)]
