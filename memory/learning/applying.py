"""Putting findings into an edit. No storage, and no model."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import timedelta

from regulars.memory.learning.episodes import apply_episode
from regulars.memory.learning.findings import Claim, Findings
from regulars.memory.learning.reconcile import Reconciliation, reconcile, same_value
from regulars.memory.learning.timeline import advance, ended
from regulars.memory.records import ALLERGY, Fact, SavedTurn, Thought, fingerprint, new_id
from regulars.memory.settings import MemorySettings
from regulars.memory.store.snapshot import Edit, Snapshot

MayEnd = Callable[[Fact], bool]
"""Whether an allergy may end."""


def apply_findings(
    edit: Edit, findings: Findings, settings: MemorySettings, may_end: MayEnd | None = None
) -> list[Fact]:
    """Put `findings` into the edit. Returns the facts that now carry the claims."""
    may_end = may_end or findings.may_end
    replaced = {claim.replaces for claim in findings.claims}
    endings = {key: turn for key, turn in findings.endings.items() if key not in replaced}
    for key, turn in endings.items():
        _end(edit, key, turn, may_end)

    carriers: dict[str, str] = {}  # a claim's fact id -> the id under which it was stored
    for claim in findings.claims:
        advance(edit, claim.fact.at)
        named = carriers.get(claim.replaces or "", claim.replaces)
        lasting = replace(claim, fact=_with_expiry(claim.fact, settings), replaces=named)
        if carrier := _apply_claim(edit, lasting, may_end):
            carriers[claim.fact.id] = carrier.id
        advance(edit, claim.fact.at)
        if turn_that_ends_it := endings.get(claim.fact.id):
            _end(edit, carriers.get(claim.fact.id, ""), turn_that_ends_it, may_end)

    snapshot = edit.result()
    for conclusion in findings.conclusions:
        keys = [carriers.get(key, key) for key in conclusion.rests_on]
        edit.put(*_new_thought(conclusion.text, keys, snapshot))
    apply_episode(edit, findings)
    return [fact for fact in snapshot.facts if fact.id in carriers.values()]


def _end(edit: Edit, key: str, turn: SavedTurn, may_end: MayEnd) -> None:
    fact = edit.result().records.get(key)
    if not isinstance(fact, Fact) or fact.ended or fact.at > turn.at:
        return
    if not fact.is_allergy or may_end(fact):
        edit.put(ended(fact, turn.at, turn.sources))


def _with_expiry(fact: Fact, settings: MemorySettings) -> Fact:
    """An exception or a possibility with no last day lapses a while after its first."""
    # In a shop a scope is one order or occasion. Elsewhere it may be a project of years.
    is_passing = (fact.scope and not settings.purpose) or fact.certainty == "tentative"
    if not is_passing or fact.valid_until:
        return fact
    wait = max((fact.valid_from or fact.at.date()) - fact.at.date(), timedelta())
    expires_at = fact.at + wait + timedelta(days=settings.exception_days)
    return fact.model_copy(update={"expires_at": expires_at})


def _apply_claim(edit: Edit, claim: Claim, may_end: MayEnd) -> Fact | None:
    """The fact that carries the claim, unless it only denies an allergy that stands."""
    known, new = edit.result().facts, claim.fact
    outcome = reconcile(claim, known)
    standing = [old for old in known if _is_lost(old, outcome) and not may_end(old)]
    if standing:
        if new.attribute == ALLERGY and new.negated:
            return None
        outcome = reconcile(claim, [old for old in known if old not in standing])
    edit.put(*outcome.put)
    edit.delete(*outcome.delete)
    edit.put(*(ended(old, new.at, new.sources) for old in outcome.end))
    return outcome.put[0]


def _is_lost(old: Fact, outcome: Reconciliation) -> bool:
    """Whether it is an allergy that the outcome would take away, or put in doubt."""
    if not old.is_allergy:
        return False
    after = next((fact for fact in outcome.put if fact.id == old.id), None)
    if after is None:
        return old in (*outcome.delete, *outcome.end)
    is_the_same = after.subject == old.subject and same_value(after.value, old.value)
    is_newly_disputed = after.disputed and not old.disputed
    return not (is_the_same and after.is_allergy) or is_newly_disputed


def _new_thought(text: str, keys: Sequence[str], snapshot: Snapshot) -> list[Thought]:
    """The thought that rests on the facts `keys`; none if one is missing, or it is known."""
    found = [snapshot.records.get(key) for key in keys]
    under = [fact for fact in found if isinstance(fact, Fact) and not fact.ended]
    rests_on = {fact.id: fingerprint(fact) for fact in under}
    known = any((t.text, t.rests_on) == (text, rests_on) for t in snapshot.thoughts)
    if known or len(under) < len(keys):
        return []
    at = max(fact.at for fact in under)
    sources = tuple(dict.fromkeys(source for fact in under for source in fact.sources))
    return [Thought(id=new_id("h"), text=text, rests_on=rests_on, sources=sources, at=at)]
