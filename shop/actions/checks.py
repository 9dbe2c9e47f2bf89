"""Whether a change may be made, and by whom. It is asked at the proposal, and again at the yes."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from regulars.shop.actions.action import Action, Case
from regulars.shop.actions.money.refunds import held, on_file
from regulars.shop.actions.proposals import UNSETTLED, Transfer
from regulars.shop.actions.registry import Actions
from regulars.shop.actions.shop_action import Resources
from regulars.shop.actions.wording import Refusal
from regulars.shop.catalog.bought import tags_of
from regulars.shop.orders.shop import Line, Order
from regulars.shop.rules.conditions import Facts, FactValue
from regulars.shop.rules.document import WITH_A_WINDOW, Rule, Rules, in_both
from regulars.shop.rules.judging import customer_facts, days_since, order_facts, verdict, window
from regulars.shop.tickets.ticket import ticket_id


@dataclass(frozen=True)
class Allowed:
    """A change that may be made, with the money that it moves, and whether only by staff."""

    money: tuple[Transfer, ...]
    for_staff: bool


class Checks:
    def __init__(self, resources: Resources, actions: Actions) -> None:
        self._shop = resources
        self._actions = actions

    def judge(self, action: Action[Any], case: Case[Any]) -> Allowed | Refusal:
        """By the action itself, earlier changes, the shop's rules, and the customer's balance."""
        own, earlier = _its_own(action, case), _because_of_earlier(action, case)
        if own and own.reason == "sold_out":  # perhaps to this very request, made before
            return earlier or own
        if refusal := own or earlier:
            return refusal

        rules, money = self._shop.rulebook.current(), tuple(map(self._timed, action.money(case)))
        for_staff = self._follows_a_request(action, case) or any(t.needs_staff for t in money)
        for facts in self._situations(rules, case, money):
            for found in (self._by_window(rules, case, facts), verdict(rules, action.kind, facts)):
                if isinstance(found, Rule):
                    return Refusal("rule", _what_it_turned_on(found, facts), found.say)
                if isinstance(found, Refusal):
                    return found
                for_staff |= found
        return self._unless_covered(case, money) or Allowed(money, for_staff)

    def _follows_a_request(self, action: Action[Any], case: Case[Any]) -> bool:
        """Whether staff have a request that would undo this change, or be undone by it."""
        with_staff = [self._actions[p.kind] for p in case.earlier if p.state == "requested"]
        is_additive = action.kind in WITH_A_WINDOW
        return any(
            other.ends_the_order or (other.concerns == action.concerns and not is_additive)
            for other in with_staff
        )

    def _by_window(self, rules: Rules, case: Case[Any], facts: Facts) -> Refusal | bool:
        """The refusal for a closed window, or else whether it may be closed."""
        if case.proposal.kind not in WITH_A_WINDOW or case.subject is None:
            return False
        allowed = window(rules, case.proposal.kind, facts, self._shop.settings.return_days)
        if allowed.days is None or not allowed.is_sure:
            return not allowed.is_sure
        now = self._shop.clock()
        since_delivery = days_since(case.order.delivered_at, now)
        if since_delivery is None:
            at_most = days_since(case.order.placed_at, now)
            return at_most is None or at_most > allowed.days
        if since_delivery > allowed.days:
            return Refusal("window_closed", {"return_days": allowed.days}, allowed.say)
        return False

    def _unless_covered(self, case: Case[Any], money: Sequence[Transfer]) -> Refusal | None:
        for charge in (one for one in money if one.direction == "charge" and one.method):
            method = on_file(charge.method, self._shop.account_of(case))
            if method and method.balance is not None and method.balance < (charge.amount or 0):
                facts = {"method": method.name, "balance": method.balance, "needed": charge.amount}
                return Refusal("low_balance", dict(facts))
        return None

    def _timed(self, transfer: Transfer) -> Transfer:
        if transfer.direction != "refund":
            return transfer
        times = self._shop.rulebook.current().refund_times
        return transfer.model_copy(update={"within": times.get(transfer.kind or "other")})

    def _situations(self, rules: Rules, case: Case[Any], money: Sequence[Transfer]) -> list[Facts]:
        """The facts that the rules ask about: one set for each item concerned."""
        kind, order = case.proposal.kind, case.subject
        asked = {name for rule in rules.rules if kind in rule.kinds for name in rule.conditions}
        account = self._shop.account_of(case) if "customer.tags" in asked else None
        facts = customer_facts(case.customer_id, account) | _request_facts(case, money)
        if order is None:
            return [facts]
        facts |= order_facts(order, self._shop.clock())
        lines = case.lines or [Line(item=item) for item in order.items]
        by_tags = "item.tags" in asked
        return [facts | self._item_facts(line, order, by_tags) for line in lines] or [facts]

    def _item_facts(self, line: Line, order: Order, with_tags: bool) -> dict[str, FactValue]:
        item = line.item
        tags = None
        if with_tags:
            on_lines = self._shop.orders.lines_have_tags(order)
            tags = tags_of(item, self._shop.catalog(), lines_have_tags=on_lines)
        return {
            "item.name": [item.name],
            "item.id": [code for code in (item.product_id, item.variant_id, item.sku) if code]
            or None,
            "item.options": list(item.options.values()),
            "item.tags": tags,
            "item.price": item.price,
            "item.replacement": _yes_or_no(line.is_replacement),
        }


def _its_own(action: Action[Any], case: Case[Any]) -> Refusal | None:
    """The action's refusal. A host gives only its words."""
    own = action.refusal(case)
    if isinstance(own, Refusal) or not own:
        return own if isinstance(own, Refusal) else None
    return Refusal("rule", say=in_both(own if isinstance(own, str) else dict(own)))


def _because_of_earlier(action: Action[Any], case: Case[Any]) -> Refusal | None:
    if action.repeatable:
        return None
    if any(earlier.state in UNSETTLED for earlier in case.earlier):
        return Refusal("outcome_unknown")
    # A second return of a coat is of a second coat: its units are counted instead.
    alike = [p for p in case.earlier if (p.kind, p.state) == (action.kind, "requested")]
    for earlier in alike[-1:] if action.supersedes else alike:
        if earlier.substance == case.proposal.substance and action.kind not in WITH_A_WINDOW:
            return Refusal("already_requested", {"ticket_id": ticket_id(earlier.ticket or 0)})
    return None


def _request_facts(case: Case[Any], money: Sequence[Transfer]) -> dict[str, FactValue]:
    given, order = case.proposal.arguments, case.subject
    units = [line.item for line in case.lines] or (order.items if order else ())
    first = money[0] if money else None
    method = [*(["original"] * first.is_original), first.kind or "other"] if first else ["original"]
    return {
        "request.reason": [str(given.get("reason", ""))],
        "request.faulty": _yes_or_no(given.get("faulty")),
        "request.quantity": Decimal(sum(item.quantity for item in units)),
        "request.refund": _total(money, "refund"),
        "request.refunds_in_all": _refunds_in_all(case, money),
        "request.charge": _total(money, "charge"),
        "request.method": method,
        "earlier.changes": [earlier.kind for earlier in case.earlier],
        "earlier.count": Decimal(len(case.earlier)),
    }


def _total(money: Sequence[Transfer], direction: str) -> Decimal | None:
    amounts = [one.amount for one in money if one.direction in (direction, "difference")]
    return None if None in amounts else sum(filter(None, amounts), Decimal())


def _what_it_turned_on(rule: Rule, facts: Facts) -> dict[str, object]:
    found: dict[str, object] = {}
    names = facts.get("item.name")
    if isinstance(names, list) and any(name.startswith("item.") for name in rule.conditions):
        found["item"] = names[0]
    if "request.faulty" in rule.conditions:
        found["faulty"] = facts["request.faulty"] == ["true"]
    return found


def _refunds_in_all(case: Case[Any], money: Sequence[Transfer]) -> Decimal | None:
    """This refund, with those that the order has had or been promised."""
    earlier, new = held(case).given_back if case.subject else Decimal(), _total(money, "refund")
    return earlier + new if earlier.is_finite() and new is not None else None


def _yes_or_no(value: object) -> list[str]:
    return ["true" if value else "false"]
