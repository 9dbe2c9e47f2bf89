"""Starting planned facts and ending dated ones as time passes. No storage."""

from collections.abc import Sequence
from datetime import date, datetime, time, timedelta

from regulars.memory.learning.reconcile import as_version, start_plan
from regulars.memory.records import Fact
from regulars.memory.store.snapshot import Edit

ENDED_FACT_LIFETIME = timedelta(days=366)
"""How long an ended fact is kept, so that the turns and episodes that state it can be cut."""


def is_due(fact: Fact, now: datetime) -> bool:
    """Whether the fact's first day has come or its last has passed, so that `advance` has work."""
    return _has_begun(fact, now) or _is_over(fact, now)


def advance(edit: Edit, now: datetime) -> None:
    """Start each plan whose first day has come, and end each fact whose last day has passed."""
    plans = [fact for fact in edit.result().facts if _has_begun(fact, now)]
    for plan_id in [
        plan.id for plan in sorted(plans, key=lambda plan: plan.valid_from or date.min)
    ]:
        facts_by_id = {fact.id: fact for fact in edit.result().facts}
        plan = facts_by_id.get(plan_id)
        if plan is None or plan.valid_from is None:
            continue
        predecessors = [facts_by_id[old] for old in plan.succeeds if old in facts_by_id]
        begun = plan.model_copy(update={"at": _midnight(plan.valid_from, plan), "succeeds": ()})
        outcome = start_plan(begun, [old for old in predecessors if _is_replaced_by(old, begun)])
        edit.put(*outcome.put)
        edit.delete(*outcome.delete)
    for fact in edit.result().facts:
        if fact.valid_until and _is_over(fact, now):
            last_moment = _midnight(fact.valid_until + timedelta(days=1), fact)
            edit.put(ended(fact, max(fact.at, last_moment), fact.sources))


def ended(fact: Fact, at: datetime, sources: Sequence[str]) -> Fact:
    """Return the fact as it is stored once it is over. `sources` are the turns that ended it."""
    return fact.model_copy(
        update={
            "ended": True,
            "pinned": False,
            "disputed": False,
            "at": at,
            "sources": tuple(sources),
            "valid_until": min(fact.valid_until or date.max, at.date()),
            "expires_at": at + ENDED_FACT_LIFETIME,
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


def _is_replaced_by(old: Fact, plan: Fact) -> bool:
    """Whether a plan replaces `old` when it starts. It never replaces an allergy."""
    return old.is_in_force and old.at <= plan.at and not old.is_allergy


def _midnight(day: date, fact: Fact) -> datetime:
    """Return the start of `day` in the fact's time zone."""
    return datetime.combine(day, time(), fact.at.tzinfo)
