"""Returning an order that has arrived, or some of its units."""

from collections.abc import Sequence
from typing import Any

from regulars.llm.tools import Omitted
from regulars.shop.actions.action import Case, RejectedError
from regulars.shop.actions.lines import (
    Counts,
    Names,
    choose_units,
    may_overlap_earlier_change,
    merge_identical,
    refusal_unless_returnable,
    returnable_units,
    shop_lists_return,
    snapshot_of_returns,
    subtract_units,
)
from regulars.shop.actions.money.promises import lines_of, value_of
from regulars.shop.actions.money.refunds import (
    build_transfer,
    net_paid_for,
    paying_methods,
    plan_refunds,
    refusal_unless_refundable,
    resolve_payment_method,
    transfer_for_staff,
)
from regulars.shop.actions.proposals import Proposal, Transfer
from regulars.shop.actions.shop_action import CustomerText, OrderArguments, ShopAction
from regulars.shop.actions.wording import Refusal, Wording
from regulars.shop.actions.wording.sentences import item_names
from regulars.shop.orders.shop import Line
from regulars.text.locales import Message


# The docstring is the tool's description, which the model reads.
class Return(OrderArguments):
    """Propose returning an order that has arrived. For a part, give items (ids or names) and \
quantities. faulty: they call it faulty or wrong. \
refund_to: a payment method's id, if not the original."""

    items: Names | Omitted = None
    quantities: Counts | Omitted = None
    reason: CustomerText = ""
    faulty: bool | Omitted = None
    refund_to: CustomerText | Omitted = None


class ReturnWording(Wording):
    def values(self, proposal: Proposal) -> dict[str, object]:
        units = [item_names(proposal).units(line.item) for line in proposal.lines]
        items = units or proposal.arguments.get("items") or Message("item.everything")
        return super().values(proposal) | {"items": items}

    def details_for_staff(self, proposal: Proposal) -> Sequence[object]:
        names = () if proposal.lines else proposal.arguments.get("items", ())
        return [*super().details_for_staff(proposal), *names]


class RequestReturn(ShopAction[Return]):
    """Takes delivered units back, and refunds them."""

    kind = "return"
    tool = "request_return"
    arguments = Return
    wording_class = ReturnWording

    def resolve_arguments(self, case: Case[Return]) -> Case[Return]:
        """Work out which units go back: those named, or else all that still can."""
        arguments, order = case.arguments, case.order
        units = returnable_units(case)
        names = arguments.items or []
        if arguments.quantities and not names:
            if len(order.items) != 1:
                raise RejectedError.of("bad_quantities", "Say in items what each quantity is of.")
            names = [order.items[0].label]
        if names and units:
            groups = choose_units(names, arguments.quantities, order, units)
            units = [item for group in groups for item in group]
        is_whole_order = not subtract_units(order.items, units)
        return case.with_arguments(
            [Line(item=item) for item in merge_identical(units)],
            items=[] if is_whole_order else list(dict.fromkeys(item.name for item in units)),
            quantities=None,
            refund_to=resolve_payment_method(arguments.refund_to, order, self._account(case)),
        )

    def refusal(self, case: Case[Return]) -> Refusal | None:
        refusal = refusal_unless_returnable(case, self._shop.clock())
        return refusal or refusal_unless_refundable(
            case, case.arguments.refund_to, self._account(case)
        )

    def transfers(self, case: Case[Return]) -> list[Transfer]:
        """Refund what was paid for the units. The shop decides whether postage is refunded too.

        If their prices are unknown, a whole order gets an upper limit, and part of one no figure.
        """
        order = case.order
        # Not `case.lines`, which is empty in a proposal that an old version stored.
        lines = lines_of(case.proposal, order.items)
        net_paid = net_paid_for(case)
        refund_to = case.arguments.refund_to
        account = self._account(case)
        if net_paid.customer_owes or may_overlap_earlier_change(case):
            return [transfer_for_staff("refund", refund_to, order, account)]
        if (price_paid := value_of(lines)) is not None:
            return plan_refunds(price_paid, refund_to, case, account)
        is_whole_order = not subtract_units(order.items, [line.item for line in lines])
        if net_paid.is_exact and is_whole_order:
            all_that_was_paid = net_paid.most
            refunds = plan_refunds(all_that_was_paid, refund_to, case, account)
            return [refund.model_copy(update={"at_most": True}) for refund in refunds]
        # With a split payment, the unknown amount may be more than the chosen method paid.
        if refund_to is not None and len(paying_methods(order)) > 1:
            return [transfer_for_staff("refund", refund_to, order, account)]
        return [build_transfer("refund", None, refund_to, order, account)]

    def can_apply_directly(self, case: Case[Return]) -> bool:
        """Whether the shop can open the return. Staff decide if delivery is not on record."""
        return case.order.status == "delivered" and super().can_apply_directly(case)

    def snapshot_before(self, case: Case[Return]) -> dict[str, Any]:
        """Also record the returns already under way, so that `took_effect` can spot a new one."""
        return super().snapshot_before(case) | snapshot_of_returns(case)

    def took_effect(self, case: Case[Return]) -> bool:
        """Whether the shop's record shows this return.

        A shop that does not list returns has only one flag for the order, which can confirm only
        the first return.
        """
        if case.order.returns and case.lines:
            return shop_lists_return(case)
        before = case.proposal.before
        had_return_flag = before.get("return_requested")
        units_in_earlier_returns = before.get("going_back")
        is_first_return = not (had_return_flag or units_in_earlier_returns)
        return case.order.has_return and is_first_return
