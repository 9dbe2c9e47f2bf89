"""Sending an order that has not shipped to another address."""

from regulars.memory.language.words import plain, storable, terms
from regulars.tools.actions.action import Refusal, RejectedError
from regulars.tools.actions.order_action import (
    OrderAction,
    OrderArguments,
    OrderCase,
    unless_unshipped,
)
from regulars.tools.caller import Caller, result
from regulars.tools.orders.shop import Order

ADDRESS_LENGTHS = range(6, 301)


class NewAddress(OrderArguments):
    """Propose a new address, in full, for an order that has not shipped."""

    address: str


class ChangeAddress(OrderAction[NewAddress]):
    kind = "address"
    tool = "change_address"
    arguments = NewAddress

    def admit(self, caller: Caller, arguments: NewAddress) -> tuple[NewAddress, Order]:
        address = " ".join(storable(arguments.address).split())
        if len(address) not in ADDRESS_LENGTHS:
            raise RejectedError(result(error="bad_address", detail="Ask for the whole address."))
        return super().admit(caller, arguments.model_copy(update={"address": address}))

    def refusal(self, case: OrderCase[NewAddress]) -> Refusal | None:
        same = plain(case.arguments.address) == plain(case.order.address or "")
        return unless_unshipped(case.order) or (Refusal("same_address") if same else None)

    def took_effect(self, case: OrderCase[NewAddress]) -> bool:
        """Whether the order has moved to the new address, which a shop lays out in its own way."""
        moved = case.order.address != case.proposal.before.get("address")
        return moved and set(terms(case.arguments.address)) <= set(terms(case.order.address or ""))
