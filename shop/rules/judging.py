"""Pure functions that apply the shop's rules to a change, such as a cancellation or a return.

`kind` names the change's action, as in "return". A rule's conditions are met (True), not met
(False), or unknown (None) because an input that they test is unknown.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from typing import Any

from regulars.shop.orders.shop import Customer, Order
from regulars.shop.rules.conditions import InputValue, RuleInputs, conditions_met
from regulars.shop.rules.schema import KINDS_WITH_WINDOW, Rule, Rules
from regulars.text.locales import Translations


@dataclass(frozen=True)
class ReturnWindow:
    """How long after delivery an item can be returned or exchanged."""

    days: int | None
    """None for no limit."""
    say: Translations | None = None
    """The shop's explanation, by language."""
    is_sure: bool = True
    """False if an earlier rule might have applied, but depends on an unknown input."""


def refusing_rule_or_needs_staff(rules: Rules, kind: str, inputs: RuleInputs) -> Rule | bool:
    """Return the rule that refuses the change, True if staff must decide, or False if allowed.

    Rules are read from the top until one allows the change. If an unknown input makes it unclear
    whether the change is refused, it goes to staff.
    """
    needs_staff = may_be_allowed = False
    for rule in rules.rules:
        if not rule.then or kind not in rule.kinds:
            continue
        is_met = conditions_met(rule.conditions, inputs)
        if is_met is False:
            continue
        if rule.then == "allow" and is_met:
            break
        if rule.then == "allow":
            may_be_allowed = True
        elif rule.then == "refuse" and is_met and not may_be_allowed:
            return rule
        else:
            needs_staff = True
    return needs_staff


def return_window_for(rules: Rules, kind: str, inputs: RuleInputs, usual_days: int) -> ReturnWindow:
    """Return the window of the first matching rule that has `days`, or else the usual one."""
    is_sure = True
    for rule in rules.rules:
        if rule.days is None or kind not in rule.kinds:
            continue
        is_met = conditions_met(rule.conditions, inputs)
        if is_met:
            days = None if rule.days == "unlimited" else rule.days
            return ReturnWindow(days, rule.say, is_sure)
        if is_met is None:
            is_sure = False
    return ReturnWindow(usual_days, is_sure=is_sure)


def return_fee_for(rules: Rules, inputs: RuleInputs, shops_currency: str | None) -> Decimal | None:
    """Return the fee of the first matching rule that has one, or else 0. None if it is unknown.

    A fee is in the shop's currency, unless its rule tests the order's. It is never converted.
    """
    for rule in rules.rules:
        is_met = rule.fee is not None and conditions_met(rule.conditions, inputs)
        if is_met is None:
            return None
        if is_met:
            currency = inputs.get("order.currency")
            is_foreign = shops_currency and currency and currency != [shops_currency]
            is_unknown = rule.fee and is_foreign and "order.currency" not in rule.conditions
            return None if is_unknown else rule.fee
    return Decimal()


def rules_for_prompt(rules: Rules, customer: RuleInputs, usual_days: int) -> list[dict[str, Any]]:
    """Return the rules that can apply to this customer, for the model to explain to them.

    Rules that only send a change to staff are left out, and so are the conditions that the customer
    already meets, so that the model cannot reveal the shop's review limits or a customer's tags.
    """
    described: list[dict[str, Any]] = []
    kinds_without_window = list(KINDS_WITH_WINDOW)
    is_fee_settled = False
    for rule in rules.rules:
        sets_window = rule.days is not None
        if conditions_met(rule.conditions, customer) is False:
            continue
        open_conditions = {
            name: test for name, test in rule.conditions.items() if customer.get(name) is None
        }
        kinds = list(rule.kinds)
        # The first fee that surely applies hides all later ones.
        fee = None if is_fee_settled else rule.fee
        is_fee_settled |= fee is not None and not open_conditions
        if fee is None and not sets_window and rule.then in (None, "staff"):
            continue
        if sets_window:
            # The first window that surely applies to a kind hides all later ones for that kind.
            kinds = [kind for kind in kinds if kind in kinds_without_window]
            if not open_conditions:
                kinds_without_window = [kind for kind in kinds_without_window if kind not in kinds]
        tests = {
            name: test.model_dump(by_alias=True, exclude_defaults=True)
            for name, test in open_conditions.items()
        }
        fields = {
            "for": kinds,
            "if": tests or None,
            "then": None if rule.then == "staff" else rule.then,
            "days_from_delivery": rule.days,
            "fee_off_the_refund": fee,
            "say": rule.say and " / ".join(dict.fromkeys(rule.say.values())),
        }
        if kinds:
            described.append({name: value for name, value in fields.items() if value is not None})
    usual = {"for": kinds_without_window, "days_from_delivery": usual_days}
    return [*described, usual] if kinds_without_window else described


def customer_inputs(customer_id: str | None, account: Customer | None) -> dict[str, InputValue]:
    """Return the `customer.*` inputs that a rule can test."""
    return {
        "customer.id": [customer_id] if customer_id else [],
        "customer.tags": account.tags if account else [],
    }


def order_inputs(order: Order, now: datetime) -> dict[str, InputValue]:
    """Return the `order.*` inputs that a rule can test."""
    return {
        "order.status": [order.status],
        "order.total": order.total,
        "order.currency": _list_or_none(order.currency),
        "order.country": _list_or_none(order.country),
        "order.tags": order.tags,
        "order.days_since_placed": days_since(order.placed_at, now),
        "order.days_since_delivery": days_since(order.delivered_at, now),
    }


def days_since(then: datetime | None, now: datetime) -> Decimal | None:
    """Return the calendar days since `then`, in the time zone of `now`."""
    return Decimal((now.date() - then.astimezone(now.tzinfo).date()).days) if then else None


def _list_or_none(word: str | None) -> Sequence[str] | None:
    return [word] if word else None
