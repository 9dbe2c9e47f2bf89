"""Cancelling an order that has not shipped."""

from typing import Any

from regulars.llm.tools import Omitted
from regulars.shop.actions.action import Case
from regulars.shop.actions.money.promises import amount_paid
from regulars.shop.actions.money.refunds import plan_full_refund
from regulars.shop.actions.proposals import Transfer
from regulars.shop.actions.shop_action import (
    CustomerText,
    OrderArguments,
    ShopAction,
    refusal_unless_unshipped,
)
from regulars.shop.actions.wording import Refusal


class Cancellation(OrderArguments):
    """Propose cancelling a whole order that has not shipped."""

    reason: CustomerText | Omitted = None


class Cancel(ShopAction[Cancellation]):
    """Cancels a whole order, and refunds the net amount paid for it."""

    kind = "cancel"
    tool = "cancel_order"
    arguments = Cancellation
    ends_the_order = True

    def refusal(self, case: Case[Cancellation]) -> Refusal | None:
        return refusal_unless_unshipped(case.order)

    def transfers(self, case: Case[Cancellation]) -> list[Transfer]:
        return plan_full_refund(case, self._account(case))

    def snapshot_before(self, case: Case[Cancellation]) -> dict[str, Any]:
        was_never_charged = bool(case.order.payments) and not amount_paid(case.order)
        return super().snapshot_before(case) | ({"not_taken": True} if was_never_charged else {})

    def took_effect(self, case: Case[Cancellation]) -> bool:
        return case.order.status == "cancelled"
