"""Asking the shop to hurry an order. It changes nothing, so it needs no yes."""

from regulars.llm.tools import Omitted, Traits
from regulars.shop.actions.action import Case
from regulars.shop.actions.shop_action import (
    CustomerText,
    OrderArguments,
    ShopAction,
    refusal_unless_paid,
)
from regulars.shop.actions.wording import Refusal


class Urge(OrderArguments):
    """Ask the shop to hurry an order that has not arrived (催单)."""

    reason: CustomerText | Omitted = None


class UrgeShipment(ShopAction[Urge]):
    """Asks the shop to hurry a paid order that has not been delivered."""

    kind = "urge"
    tool = "urge_shipment"
    tool_traits = Traits(drop_order=60)
    arguments = Urge
    needs_yes = False

    def refusal(self, case: Case[Urge]) -> Refusal | None:
        has_arrived = case.order.status == "delivered"
        return Refusal("already_delivered") if has_arrived else refusal_unless_paid(case.order)
