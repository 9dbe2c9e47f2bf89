"""Checks of whether a change may be made, and by whom.

They run when the change is proposed, and again when it is confirmed.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from regulars.shop.actions.action import Action, Case
from regulars.shop.actions.money.fees import after_fee, leaves_fee_to_staff
from regulars.shop.actions.money.refunds import net_paid_for, saved_method
from regulars.shop.actions.proposals import UNSETTLED, Transfer
from regulars.shop.actions.registry import Actions
from regulars.shop.actions.ruled_out import earlier_inputs, has_limits, ruled_out_by
from regulars.shop.actions.shop_action import Resources
from regulars.shop.actions.wording import Refusal
from regulars.shop.actions.wording.money import method_name
from regulars.shop.catalog.order_items import tags_of
from regulars.shop.orders.shop import Line, Order
from regulars.shop.rules.conditions import InputValue, RuleInputs
from regulars.shop.rules.judging import (
    customer_inputs,
    days_since,
    order_inputs,
    refusing_rule_or_needs_staff,
    return_fee_for,
    return_window_for,
)
from regulars.shop.rules.schema import KINDS_WITH_WINDOW, Rule, Rules, as_translations
from regulars.shop.tickets.ticket import ticket_id
from regulars.text.locales import Message, Money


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
        action_refusal, earlier = (
            _action_refusal(action, case),
            _check_earlier_changes(action, case),
        )
        if (
            action_refusal and action_refusal.reason == "sold_out"
        ):  # an earlier copy of this request may have the stock
            return earlier or action_refusal
        if refusal := action_refusal or earlier:
            return refusal

        rules = self._resources.rulebook.current()
        money = tuple(map(self._with_refund_time, action.transfers(case)))
        input_sets = self._input_sets(rules, case, money)
        if action.kind == "return":
            money = after_fee(money, self._return_fee(rules, input_sets))
        for_staff = self._conflicts_with_staff_request(action, case) or any(
            transfer.needs_staff or leaves_fee_to_staff(transfer) for transfer in money
        )
        for inputs in input_sets:
            for finding in (
                self._check_return_window(rules, case, inputs),
                refusing_rule_or_needs_staff(rules, action.kind, inputs),
            ):
                if isinstance(finding, Rule):
                    return Refusal("rule", _refusal_details(finding, inputs), finding.say)
                if isinstance(finding, Refusal):
                    return finding
                for_staff |= finding
        return self._check_balance(case, money) or Allowed(money, for_staff)

    def ruled_out(self, action: Action[Any], case: Case[Any]) -> list[dict[str, Any]]:
        """Return the rules that would refuse further changes to the order, after this one."""
        rules = self._resources.rulebook.current()
        if case.order_if_any is None or action.ends_the_order or not has_limits(rules):
            return []
        customer = customer_inputs(case.customer_id, self._resources.account_of(case))
        known = customer | order_inputs(case.order, self._resources.clock())
        has_shipped = case.order.status in ("shipped", "delivered")
        possible = [
            kind
            for kind, other in self._actions.current().items()
            if not (has_shipped and other.only_before_shipping)
        ]
        earlier = [change.kind for change in case.earlier_changes]
        return ruled_out_by(action.kind, earlier, possible, rules, known)

    def _conflicts_with_staff_request(self, action: Action[Any], case: Case[Any]) -> bool:
        """Whether staff have a request that would undo this change, or be undone by it."""
        with_staff = [self._actions[p.kind] for p in case.earlier_changes if p.state == "requested"]
        is_additive = action.kind in KINDS_WITH_WINDOW
        return any(
            other.ends_the_order or (other.concerns == action.concerns and not is_additive)
            for other in with_staff
        )

    def _check_return_window(
        self, rules: Rules, case: Case[Any], inputs: RuleInputs
    ) -> Refusal | bool:
        """Return a refusal if the return window has closed, or else whether staff must check it."""
        if case.proposal.kind not in KINDS_WITH_WINDOW or case.order_if_any is None:
            return False
        return_window = return_window_for(
            rules, case.proposal.kind, inputs, self._resources.settings.return_days
        )
        if return_window.days is None or not return_window.is_sure:
            return not return_window.is_sure
        now = self._resources.clock()
        since_delivery = days_since(case.order.delivered_at, now)
        if since_delivery is None:
            since_placed = days_since(case.order.placed_at, now)
            return since_placed is None or since_placed > return_window.days
        if since_delivery > return_window.days:
            days = return_window.days
            message = Message("action.refusal.window_of_days_closed", count=days) if days else None
            return Refusal("window_closed", {"return_days": days}, return_window.say, message)
        return False

    def _return_fee(self, rules: Rules, input_sets: Sequence[RuleInputs]) -> Decimal | None:
        """Return the highest fee of any item, as a return has only one. None if it is unknown."""
        currency = self._resources.settings.currency
        fees = [return_fee_for(rules, inputs, currency) for inputs in input_sets]
        return None if None in fees else max(fee or Decimal() for fee in fees)

    def _check_balance(self, case: Case[Any], money: Sequence[Transfer]) -> Refusal | None:
        """Return a refusal if a charge is more than the balance of its payment method."""
        for charge in (
            transfer for transfer in money if transfer.direction == "charge" and transfer.method
        ):
            method = saved_method(charge.method, self._resources.account_of(case))
            if method and method.balance is not None and method.balance < (charge.amount or 0):
                details = {
                    "method": method.name,
                    "balance": method.balance,
                    "needed": charge.amount,
                }
                message = Message(
                    "action.refusal.balance_short",
                    method=method_name(method.name, method.kind),
                    balance=Money(method.balance, charge.currency),
                    needed=Money(charge.amount or Decimal(), charge.currency),
                )
                return Refusal("low_balance", dict(details), message=message)
        return None

    def _with_refund_time(self, transfer: Transfer) -> Transfer:
        """Return the transfer with, if it is a refund, the shop's text on how soon it arrives."""
        if transfer.direction != "refund":
            return transfer
        times = self._resources.rulebook.current().refund_times
        return transfer.model_copy(update={"within": times.get(transfer.kind or "other")})

    def _input_sets(
        self, rules: Rules, case: Case[Any], money: Sequence[Transfer]
    ) -> list[RuleInputs]:
        """Return the inputs that rules are tested against: one set for each item concerned."""
        kind, order = case.proposal.kind, case.order_if_any
        tested_inputs = {
            name for rule in rules.rules if kind in rule.kinds for name in rule.conditions
        }
        account = self._resources.account_of(case) if "customer.tags" in tested_inputs else None
        inputs = customer_inputs(case.customer_id, account) | _request_inputs(case, money)
        if order is None:
            return [inputs]
        inputs |= order_inputs(order, self._resources.clock())
        lines = case.lines or [Line(item=item) for item in order.items]
        needs_tags = "item.tags" in tested_inputs
        return [inputs | self._item_inputs(line, order, needs_tags) for line in lines] or [inputs]

    def _item_inputs(self, line: Line, order: Order, with_tags: bool) -> dict[str, InputValue]:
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
            "item.replacement": _yes_or_no(line.is_like_for_like),
        }


def _action_refusal(action: Action[Any], case: Case[Any]) -> Refusal | None:
    """Return the action's own refusal, if any. A host's action gives text, which is wrapped."""
    action_refusal = action.refusal(case)
    if isinstance(action_refusal, Refusal):
        return action_refusal
    if not action_refusal:
        return None
    return Refusal("rule", say=dict(as_translations(action_refusal)))


def _check_earlier_changes(action: Action[Any], case: Case[Any]) -> Refusal | None:
    """Return a refusal if an earlier change is unsettled, or staff already have this request."""
    if action.repeatable:
        return None
    if any(earlier.state in UNSETTLED for earlier in case.earlier_changes):
        return Refusal("outcome_unknown")
    # A second return of a coat may be of a second coat, so returns are checked by units instead.
    requests = [p for p in case.earlier_changes if (p.kind, p.state) == (action.kind, "requested")]
    if action.supersedes:
        requests = requests[-1:]
    for earlier in requests:
        if (
            earlier.request_summary == case.proposal.request_summary
            and action.kind not in KINDS_WITH_WINDOW
        ):
            ticket = ticket_id(earlier.ticket or 0)
            message = Message("action.refusal.already_on_ticket", ticket=ticket)
            return Refusal("already_requested", {"ticket_id": ticket}, message=message)
    return None


def _request_inputs(case: Case[Any], money: Sequence[Transfer]) -> dict[str, InputValue]:
    """Return the `request.*` and `earlier.*` inputs that a rule can test."""
    arguments, order = case.proposal.arguments, case.order_if_any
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
        **earlier_inputs([earlier.kind for earlier in case.earlier_changes]),
    }


def _total(money: Sequence[Transfer], direction: str) -> Decimal | None:
    """Sum the transfers in one direction. None if any amount is unknown."""
    amounts = [
        transfer.amount for transfer in money if transfer.direction in (direction, "difference")
    ]
    return None if None in amounts else sum(filter(None, amounts), Decimal())


def _refusal_details(rule: Rule, inputs: RuleInputs) -> dict[str, object]:
    """Return the item and the `faulty` flag that the rule tested, to explain its refusal."""
    tested: dict[str, object] = {}
    names = inputs.get("item.name")
    if isinstance(names, list) and any(name.startswith("item.") for name in rule.conditions):
        tested["item"] = names[0]
    if "request.faulty" in rule.conditions:
        tested["faulty"] = inputs["request.faulty"] == ["true"]
    return tested


def _refunds_in_all(case: Case[Any], money: Sequence[Transfer]) -> Decimal | None:
    """Return this refund plus those already made or promised on the order. None if unknown."""
    earlier = net_paid_for(case).refunded_or_promised if case.order_if_any else Decimal()
    new = _total(money, "refund")
    return earlier + new if earlier.is_finite() and new is not None else None


def _yes_or_no(value: object) -> list[str]:
    return ["true" if value else "false"]
