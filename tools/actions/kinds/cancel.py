"""Cancelling an order that has not shipped."""

from regulars.tools.actions.action import Case
from regulars.tools.actions.money import all_of_it_back
from regulars.tools.actions.proposals import Transfer
from regulars.tools.actions.shop_action import (
    OnAnOrder,
    ShopAction,
    Words,
    plain_change,
    unless_unshipped,
)
from regulars.tools.actions.wording import Refusal
from regulars.tools.caller import Omitted
from regulars.tools.orders.shop import Change


class Cancellation(OnAnOrder):
    """Propose cancelling a whole order that has not shipped."""

    reason: Words | Omitted = None


class Cancel(ShopAction[Cancellation]):
    kind = "cancel"
    tool = "cancel_order"
    arguments = Cancellation
    ends_the_order = True

    def refusal(self, case: Case[Cancellation]) -> Refusal | None:
        return unless_unshipped(case.order)

    def money(self, case: Case[Cancellation]) -> list[Transfer]:
        return all_of_it_back(case.order, self._account(case))

    def plainly(self, case: Case[Cancellation]) -> Change:
        return plain_change(case)

    def took_effect(self, case: Case[Cancellation]) -> bool:
        return case.order.status == "cancelled"
