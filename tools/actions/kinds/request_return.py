"""Returning an order that has arrived, or some of its units."""

from decimal import Decimal
from typing import Any

from regulars.tools.actions.action import Case, RejectedError
from regulars.tools.actions.lines import (
    Counts,
    Names,
    chosen,
    going_back_already,
    has_an_unknown_return,
    is_listed_as_going_back,
    lines_of,
    not_going_back,
    unless_it_can_go_back,
    without,
)
from regulars.tools.actions.money import held, method_meant, transfer, value_of
from regulars.tools.actions.proposals import Transfer
from regulars.tools.actions.shop_action import OnAnOrder, ShopAction, Words, plain_change
from regulars.tools.actions.wording import Refusal
from regulars.tools.caller import Omitted
from regulars.tools.orders.shop import Change, Line


class Return(OnAnOrder):
    """Propose returning an order that has arrived. For a part, give items (ids or names) and \
quantities. faulty is true if they say that it is \
faulty or wrong. refund_to is a payment method's id, if not the original."""

    items: Names | Omitted = None
    quantities: Counts | Omitted = None
    reason: Words = ""
    faulty: bool | Omitted = None
    refund_to: Words | Omitted = None


class RequestReturn(ShopAction[Return]):
    kind = "return"
    tool = "request_return"
    arguments = Return

    def admit(self, case: Case[Return]) -> Case[Return]:
        given, order, free = case.arguments, case.order, not_going_back(case)
        names = given.items or []
        if given.quantities and not names:
            if len(order.items) != 1:
                raise RejectedError.of("bad_quantities", "Say in items what each quantity is of.")
            names = [order.items[0].label]
        if names and free:
            free = [item for some in chosen(names, given.quantities, order, free) for item in some]
        is_all = not without(order.items, free)
        return case.cleaned(
            [Line(item=item) for item in without(free, ())],
            items=[] if is_all else list(dict.fromkeys(item.name for item in free)),
            quantities=None,
            refund_to=method_meant(given.refund_to, order, self._account(case)),
        )

    def refusal(self, case: Case[Return]) -> Refusal | None:
        return unless_it_can_go_back(case, self._shop.clock())

    def money(self, case: Case[Return]) -> list[Transfer]:
        """What was paid for the units. Whether postage goes back too is the shop's to say."""
        order, lines = case.order, lines_of(case.proposal, case.order)
        amount, paid = value_of(lines), sum(held(order).values(), Decimal())
        is_all = not without(order.items, [line.item for line in lines])
        at_most = bool(paid) and (is_all if amount is None else amount > paid)
        refund = transfer(
            "refund",
            paid if at_most else amount,
            case.arguments.refund_to,
            order,
            self._account(case),
        )
        return [refund.model_copy(update={"at_most": at_most})]

    def plainly(self, case: Case[Return]) -> Change | None:
        """A plain change names items, so it means all their units, refunded as they were paid."""
        units = [line.item for line in lines_of(case.proposal, case.order)]
        kept = {item.name for item in without(case.order.items, units)}
        as_paid = all(refund.is_original for refund in case.proposal.money or ())
        is_split = case.arguments.refund_to is not None and len(held(case.order)) > 1
        is_readable = as_paid and not is_split and all(item.name not in kept for item in units)
        return plain_change(case) if is_readable else None

    def is_direct(self, case: Case[Return]) -> bool:
        is_clear = case.order.status == "delivered" and not has_an_unknown_return(case)
        return is_clear and super().is_direct(case)

    def before(self, case: Case[Return]) -> dict[str, Any]:
        return super().before(case) | going_back_already(case)

    def took_effect(self, case: Case[Return]) -> bool:
        """A shop that lists no returns has one flag, which can show only the first."""
        if case.order.returns and case.lines:
            return is_listed_as_going_back(case)
        before = case.proposal.before
        is_the_first = not (before.get("return_requested") or before.get("going_back"))
        return case.order.return_requested and is_the_first
