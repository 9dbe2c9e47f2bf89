"""Checks of whether a change may be made, and by whom.

They run when the change is proposed, and again when it is confirmed.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from regulars.shop.actions.action import Action, Case
from regulars.shop.actions.money.refunds import holdings_for, saved_method
from regulars.shop.actions.proposals import UNSETTLED, Transfer
from regulars.shop.actions.registry import Actions
from regulars.shop.actions.shop_action import Resources
from regulars.shop.actions.wording import Refusal
from regulars.shop.catalog.order_items import tags_of
from regulars.shop.orders.shop import Line, Order
from regulars.shop.rules.conditions import Facts, FactValue
from regulars.shop.rules.judging import (
    customer_facts,
    days_since,
    order_facts,
    return_window_for,
    verdict,
)
from regulars.shop.rules.schema import KINDS_WITH_WINDOW, Rule, Rules, in_both_languages
from regulars.shop.tickets.ticket import ticket_id


@dataclass(frozen=True)
class Allowed:
    """The result of checks that passed."""

    money: tuple[Transfer, ...]
    """The charges and refunds that the change makes."""
    for_staff: bool
    """Whether only staff may make the change."""


class Checks:
    """Decides whether a change is refused, made directly, or left to staff."""

    def __init__(self, resources: Resources, actions: Actions) -> None:
        self._resources = resources
        self._actions = actions

    def judge(self, action: Action[Any], case: Case[Any]) -> Allowed | Refusal:
        """Check a change against its action, earlier changes, the shop's rules and the balance."""
        own, earlier = _action_refusal(action, case), _check_earlier_changes(action, case)
        if own and own.reason == "sold_out":  # an earlier copy of this request may hold the stock
            return earlier or own
        if refusal := own or earlier:
            return refusal

        rules = self._resources.rulebook.current()
        money = tuple(map(self._with_refund_time, action.money(case)))
        for_staff = self._conflicts_with_staff_request(action, case) or any(
            t.needs_staff for t in money
        )
        for facts in self._fact_sets(rules, case, money):
            for finding in (
                self._check_return_window(rules, case, facts),
                verdict(rules, action.kind, facts),
            ):
                if isinstance(finding, Rule):
                    return Refusal("rule", _refusal_facts(finding, facts), finding.say)
                if isinstance(finding, Refusal):
                    return finding
                for_staff |= finding
        return self._check_balance(case, money) or Allowed(money, for_staff)

    def _conflicts_with_staff_request(self, action: Action[Any], case: Case[Any]) -> bool:
        """Whether staff have a request that would undo this change, or be undone by it."""
        with_staff = [self._actions[p.kind] for p in case.earlier if p.state == "requested"]
        is_additive = action.kind in KINDS_WITH_WINDOW
        return any(
            other.ends_the_order or (other.concerns == action.concerns and not is_additive)
            for other in with_staff
        )

    def _check_return_window(self, rules: Rules, case: Case[Any], facts: Facts) -> Refusal | bool:
        """Return a refusal if the return window has closed, or else whether staff must check it."""
        if case.proposal.kind not in KINDS_WITH_WINDOW or case.subject is None:
            return False
        return_window = return_window_for(
            rules, case.proposal.kind, facts, self._resources.settings.return_days
        )
        if return_window.days is None or not return_window.is_sure:
            return not return_window.is_sure
        now = self._resources.clock()
        since_delivery = days_since(case.order.delivered_at, now)
        if since_delivery is None:
            at_most = days_since(case.order.placed_at, now)
            return at_most is None or at_most > return_window.days
        if since_delivery > return_window.days:
            return Refusal("window_closed", {"return_days": return_window.days}, return_window.say)
        return False

    def _check_balance(self, case: Case[Any], money: Sequence[Transfer]) -> Refusal | None:
        """Return a refusal if a charge is more than the balance of its payment method."""
        for charge in (one for one in money if one.direction == "charge" and one.method):
            method = saved_method(charge.method, self._resources.account_of(case))
            if method and method.balance is not None and method.balance < (charge.amount or 0):
                facts = {"method": method.name, "balance": method.balance, "needed": charge.amount}
                return Refusal("low_balance", dict(facts))
        return None

    def _with_refund_time(self, transfer: Transfer) -> Transfer:
        """Return the transfer with, if it is a refund, the shop's text on how soon it arrives."""
        if transfer.direction != "refund":
            return transfer
        times = self._resources.rulebook.current().refund_times
        return transfer.model_copy(update={"within": times.get(transfer.kind or "other")})

    def _fact_sets(self, rules: Rules, case: Case[Any], money: Sequence[Transfer]) -> list[Facts]:
        """Return the facts that rules are tested against: one set for each item concerned."""
        kind, order = case.proposal.kind, case.subject
        tested_facts = {
            name for rule in rules.rules if kind in rule.kinds for name in rule.conditions
        }
        account = self._resources.account_of(case) if "customer.tags" in tested_facts else None
        facts = customer_facts(case.customer_id, account) | _request_facts(case, money)
        if order is None:
            return [facts]
        facts |= order_facts(order, self._resources.clock())
        lines = case.lines or [Line(item=item) for item in order.items]
        needs_tags = "item.tags" in tested_facts
        return [facts | self._item_facts(line, order, needs_tags) for line in lines] or [facts]

    def _item_facts(self, line: Line, order: Order, with_tags: bool) -> dict[str, FactValue]:
        item = line.item
        tags = None
        if with_tags:
            on_lines = self._resources.orders.lines_have_tags(order)
            tags = tags_of(item, self._resources.catalog(), lines_have_tags=on_lines)
        return {
            "item.name": [item.name],
            "item.id": [code for code in (item.product_id, item.variant_id, item.sku) if code]
            or None,
            "item.options": list(item.options.values()),
            "item.tags": tags,
            "item.price": item.price,
            "item.replacement": _yes_or_no(line.is_replacement),
        }


def _action_refusal(action: Action[Any], case: Case[Any]) -> Refusal | None:
    """Return the action's own refusal, if any. A host's action gives text, which is wrapped."""
    own = action.refusal(case)
    if isinstance(own, Refusal):
        return own
    if not own:
        return None
    return Refusal("rule", say=in_both_languages(own if isinstance(own, str) else dict(own)))


def _check_earlier_changes(action: Action[Any], case: Case[Any]) -> Refusal | None:
    """Return a refusal if an earlier change is unsettled, or staff already have this request."""
    if action.repeatable:
        return None
    if any(earlier.state in UNSETTLED for earlier in case.earlier):
        return Refusal("outcome_unknown")
    # A second return of a coat may be of a second coat, so returns are checked by units instead.
    requests = [p for p in case.earlier if (p.kind, p.state) == (action.kind, "requested")]
    if action.supersedes:
        requests = requests[-1:]
    for earlier in requests:
        if (
            earlier.request_summary == case.proposal.request_summary
            and action.kind not in KINDS_WITH_WINDOW
        ):
            return Refusal("already_requested", {"ticket_id": ticket_id(earlier.ticket or 0)})
    return None


def _request_facts(case: Case[Any], money: Sequence[Transfer]) -> dict[str, FactValue]:
    """Return the `request.*` and `earlier.*` facts that a rule can test."""
    arguments, order = case.proposal.arguments, case.subject
    units = [line.item for line in case.lines] or (order.items if order else ())
    method = ["original"]
    if money:
        kind = money[0].kind or "other"
        method = ["original", kind] if money[0].is_original else [kind]
    return {
        "request.reason": [str(arguments.get("reason", ""))],
        "request.faulty": _yes_or_no(arguments.get("faulty")),
        "request.quantity": Decimal(sum(item.quantity for item in units)),
        "request.refund": _total(money, "refund"),
        "request.refunds_in_all": _refunds_in_all(case, money),
        "request.charge": _total(money, "charge"),
        "request.method": method,
        "earlier.changes": [earlier.kind for earlier in case.earlier],
        "earlier.count": Decimal(len(case.earlier)),
    }


def _total(money: Sequence[Transfer], direction: str) -> Decimal | None:
    """Sum the transfers in one direction. None if any amount is unknown."""
    amounts = [one.amount for one in money if one.direction in (direction, "difference")]
    return None if None in amounts else sum(filter(None, amounts), Decimal())


def _refusal_facts(rule: Rule, facts: Facts) -> dict[str, object]:
    """Return the item and the `faulty` flag that the rule tested, to explain its refusal."""
    tested: dict[str, object] = {}
    names = facts.get("item.name")
    if isinstance(names, list) and any(name.startswith("item.") for name in rule.conditions):
        tested["item"] = names[0]
    if "request.faulty" in rule.conditions:
        tested["faulty"] = facts["request.faulty"] == ["true"]
    return tested


def _refunds_in_all(case: Case[Any], money: Sequence[Transfer]) -> Decimal | None:
    """Return this refund plus those already made or promised on the order. None if unknown."""
    earlier = holdings_for(case).given_back if case.subject else Decimal()
    new = _total(money, "refund")
    return earlier + new if earlier.is_finite() and new is not None else None


def _yes_or_no(value: object) -> list[str]:
    return ["true" if value else "false"]
