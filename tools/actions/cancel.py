"""Cancelling an order that has not shipped."""

from regulars.tools.actions.action import Refusal
from regulars.tools.actions.order_action import (
    OrderAction,
    OrderArguments,
    OrderCase,
    unless_unshipped,
)


class Cancellation(OrderArguments):
    """Propose cancelling an order that has not shipped."""


class Cancel(OrderAction[Cancellation]):
    kind = "cancel"
    tool = "cancel_order"
    arguments = Cancellation
    ends_the_order = True

    def refusal(self, case: OrderCase[Cancellation]) -> Refusal | None:
        return unless_unshipped(case.order)

    def took_effect(self, case: OrderCase[Cancellation]) -> bool:
        return case.order.status == "cancelled"
