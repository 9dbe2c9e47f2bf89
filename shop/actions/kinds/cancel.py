"""Cancelling an order that has not shipped."""

from collections.abc import Sequence
from typing import Any

from regulars.llm.tools import Omitted
from regulars.shop.actions.action import Case
from regulars.shop.actions.money.promises import amount_paid
from regulars.shop.actions.money.refunds import plan_full_refund
from regulars.shop.actions.proposals import Proposal, Transfer
from regulars.shop.actions.shop_action import (
    CustomerText,
    OrderArguments,
    ShopAction,
    refusal_unless_unshipped,
)
from regulars.shop.actions.wording import Refusal, Wording
from regulars.shop.actions.wording.sentences import item_names, ordered_items
from regulars.text.locales import Language, Message


class Cancellation(OrderArguments):
    """Propose cancelling a whole order that has not shipped."""

    reason: CustomerText | Omitted = None


class CancelWording(Wording):
    def opening(self, proposal: Proposal, language: Language) -> str:
        order = proposal.order_id
        if items := item_names(proposal).overview(ordered_items(proposal)):
            order = Message("action.order_with_items", order=order, items=items)
        key = "action.cancel.question" if proposal.direct else "action.cancel.request"
        return Message(key, order=order)

    def details(self, proposal: Proposal) -> Sequence[Message | None]:
        return [
            Message("action.cancel.not_charged") if proposal.before.get("not_taken") else None,
            Message("action.cancel.final") if proposal.direct else None,
        ]


class Cancel(ShopAction[Cancellation]):
    """Cancels a whole order, and refunds the net amount paid for it."""

    kind = "cancel"
    tool = "cancel_order"
    arguments = Cancellation
    only_before_shipping = True
    wording_class = CancelWording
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
