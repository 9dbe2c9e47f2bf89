"""What the passing of time does to facts: a plan comes to hold, and a fact ends. No storage."""

from collections.abc import Sequence
from datetime import date, datetime, time, timedelta

from regulars.memory.learning.reconcile import as_version, succeeding
from regulars.memory.records import Fact
from regulars.memory.store.snapshot import Edit

ENDED_FACTS_LAST = timedelta(days=366)
"""How long an ended fact is kept, so that the turns and episodes which told it can be cut."""


def is_due(fact: Fact, now: datetime) -> bool:
    return _has_begun(fact, now) or _is_over(fact, now)


def advance(edit: Edit, now: datetime) -> None:
    """Bring the facts up to `now`."""
    plans = [fact for fact in edit.result().facts if _has_begun(fact, now)]
    for key in [plan.id for plan in sorted(plans, key=lambda plan: plan.valid_from or date.min)]:
        known = {fact.id: fact for fact in edit.result().facts}
        plan = known.get(key)
        if plan is None or plan.valid_from is None:
            continue
        before = [known[old] for old in plan.succeeds if old in known]
        begun = plan.model_copy(update={"at": _midnight(plan.valid_from, plan), "succeeds": ()})
        outcome = succeeding(begun, [old for old in before if _gives_way(old, begun)])
        edit.put(*outcome.put)
        edit.delete(*outcome.delete)
    for fact in edit.result().facts:
        if fact.valid_until and _is_over(fact, now):
            last_moment = _midnight(fact.valid_until + timedelta(days=1), fact)
            edit.put(ended(fact, max(fact.at, last_moment), fact.sources))


def ended(fact: Fact, at: datetime, sources: Sequence[str]) -> Fact:
    """The fact as it is kept once it is over. `sources` are the turns that tell of its end."""
    return fact.model_copy(
        update={
            "ended": True,
            "pinned": False,
            "disputed": False,
            "at": at,
            "sources": tuple(sources),
            "valid_until": min(fact.valid_until or date.max, at.date()),
            "expires_at": at + ENDED_FACTS_LAST,
            "history": (*fact.history, as_version(fact, at)),
        }
    )


def _has_begun(fact: Fact, now: datetime) -> bool:
    if not (fact.valid_from and fact.is_planned) or fact.ended:
        return False
    return fact.valid_from <= now.astimezone(fact.at.tzinfo).date()


def _is_over(fact: Fact, now: datetime) -> bool:
    if fact.valid_until is None or fact.ended:
        return False
    return fact.valid_until < now.astimezone(fact.at.tzinfo).date()


def _gives_way(old: Fact, plan: Fact) -> bool:
    return old.holds and old.at <= plan.at and not old.is_allergy


def _midnight(day: date, fact: Fact) -> datetime:
    return datetime.combine(day, time(), fact.at.tzinfo)
