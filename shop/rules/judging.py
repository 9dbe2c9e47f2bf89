"""Pure functions that apply the shop's rules to a change."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from typing import Any

from regulars.shop.orders.shop import Customer, Order
from regulars.shop.rules.conditions import Facts, FactValue, conditions_hold
from regulars.shop.rules.schema import KINDS_WITH_WINDOW, Rule, Rules
from regulars.text.words import Language


@dataclass(frozen=True)
class ReturnWindow:
    """How long after delivery an item can be returned or exchanged."""

    days: int | None
    """None for no limit."""
    say: dict[Language, str] | None = None
    """The shop's explanation, by language."""
    is_sure: bool = True
    """False if an earlier rule might have applied, but depends on an unknown fact."""


def verdict(rules: Rules, kind: str, facts: Facts) -> Rule | bool:
    """Return the rule that refuses the change, or else whether staff must decide it.

    Rules are read from the top until one allows the change. If an unknown fact makes it unclear
    whether the change is refused, it goes to staff.
    """
    for_staff = may_be_allowed = False
    for rule in rules.rules:
        holds = (
            conditions_hold(rule.conditions, facts) if rule.then and kind in rule.kinds else False
        )
        if holds is False:
            continue
        if rule.then == "allow" and holds:
            break
        if rule.then == "allow":
            may_be_allowed = True
        elif rule.then == "refuse" and holds and not may_be_allowed:
            return rule
        else:
            for_staff = True
    return for_staff


def return_window_for(rules: Rules, kind: str, facts: Facts, usual_days: int) -> ReturnWindow:
    """Return the window of the first matching rule that has `days`, or else the usual one."""
    is_sure = True
    for rule in rules.rules:
        applies = rule.days is not None and kind in rule.kinds
        holds = conditions_hold(rule.conditions, facts) if applies else False
        if holds:
            return ReturnWindow(
                rule.days if isinstance(rule.days, int) else None, rule.say, is_sure
            )
        is_sure &= holds is False
    return ReturnWindow(usual_days, is_sure=is_sure)


def rules_for_prompt(rules: Rules, customer: Facts, usual_days: int) -> list[dict[str, Any]]:
    """Return the rules that can apply to this customer, for the model to explain to them.

    Rules that only send a change to staff are left out, and so are the conditions that the customer
    already meets. Those are the shop's private business.
    """
    stated: list[dict[str, Any]] = []
    no_window_yet = list(KINDS_WITH_WINDOW)
    for rule in rules.rules:
        if conditions_hold(rule.conditions, customer) is False or (
            rule.then == "staff" and rule.days is None
        ):
            continue
        undecided = {n: test for n, test in rule.conditions.items() if customer.get(n) is None}
        kinds = [kind for kind in rule.kinds if rule.days is None or kind in no_window_yet]
        if rule.days is not None and not undecided:
            no_window_yet = [kind for kind in no_window_yet if kind not in kinds]
        tests = {
            n: t.model_dump(by_alias=True, exclude_defaults=True) for n, t in undecided.items()
        }
        fields = {
            "for": kinds,
            "if": tests or None,
            "then": None if rule.then == "staff" else rule.then,
            "days_from_delivery": rule.days,
            "say": rule.say and " / ".join(dict.fromkeys(rule.say.values())),
        }
        if kinds:
            stated.append({name: value for name, value in fields.items() if value is not None})
    usual = {"for": no_window_yet, "days_from_delivery": usual_days}
    return [*stated, usual] if no_window_yet else stated


def customer_facts(customer_id: str | None, account: Customer | None) -> dict[str, FactValue]:
    """Return the `customer.*` facts that a rule can test."""
    return {
        "customer.id": [customer_id] if customer_id else [],
        "customer.tags": account.tags if account else [],
    }


def order_facts(order: Order, now: datetime) -> dict[str, FactValue]:
    """Return the `order.*` facts that a rule can test."""
    return {
        "order.status": [order.status],
        "order.total": order.total,
        "order.currency": _known(order.currency),
        "order.country": _known(order.country),
        "order.tags": order.tags,
        "order.days_since_placed": days_since(order.placed_at, now),
        "order.days_since_delivery": days_since(order.delivered_at, now),
    }


def days_since(then: datetime | None, now: datetime) -> Decimal | None:
    """Return the calendar days since `then`, in the time zone of `now`."""
    return Decimal((now.date() - then.astimezone(now.tzinfo).date()).days) if then else None


def _known(word: str | None) -> Sequence[str] | None:
    return [word] if word else None
