"""What the actions on one order share: only its buyer may ask, and its shop or staff do it."""

from abc import ABC, abstractmethod
from typing import Any, Generic, TypeVar

from regulars.memory.language.words import storable
from regulars.storage.clock import Clock
from regulars.tools.actions.action import Arguments, Case, Refusal, RejectedError
from regulars.tools.actions.wording import Wording
from regulars.tools.caller import Caller, Number, result
from regulars.tools.orders.access import Orders
from regulars.tools.orders.shop import Order
from regulars.tools.orders.views import not_found
from regulars.tools.settings import ShopSettings

_SHOWN = {"status", "items", "total", "currency", "address"}


class OrderArguments(Arguments):
    order_id: Number


A = TypeVar("A", bound=OrderArguments)
OrderCase = Case[A, Order]


class OrderAction(ABC, Generic[A]):
    """An `Action` on an order. A subclass names itself, and says when it is allowed and done."""

    kind: str
    tool: str
    arguments: type[A]
    repeatable = False
    ends_the_order = False

    def __init__(self, orders: Orders, settings: ShopSettings, clock: Clock) -> None:
        self.wording = Wording.of(self.kind)
        self._orders = orders
        self._settings = settings
        self._clock = clock

    @abstractmethod
    def refusal(self, case: OrderCase[A]) -> Refusal | None: ...

    @abstractmethod
    def took_effect(self, case: OrderCase[A]) -> bool: ...

    def admit(self, caller: Caller, arguments: A) -> tuple[A, Order]:
        number = storable(arguments.order_id)
        order = self._orders.own(caller.customer_id, number) if caller.customer_id else None
        if order:
            return arguments, order
        if caller.customer_id and not self._orders.find(caller, number):
            raise RejectedError(not_found(caller, self._orders))
        detail = "Only its buyer, signed in, can change an order. Offer a ticket."
        raise RejectedError(result(error="sign_in", detail=detail))

    def is_direct(self, case: OrderCase[A]) -> bool:
        return self._orders.can_make(case.proposal.change, case.order)

    def before(self, case: OrderCase[A]) -> dict[str, Any]:
        paid_back = case.proposal.direct and self._orders.refunds_on_cancel
        refunded = paid_back and case.order.status == "paid"
        return case.order.model_dump(mode="json", include=_SHOWN) | {"refunded": refunded}

    def apply(self, case: OrderCase[A]) -> None:
        self._orders.make(case.proposal.change)


def unless_open(order: Order) -> Refusal | None:
    """The refusal for an order that is cancelled or refunded."""
    return Refusal("already_closed") if order.status in ("cancelled", "refunded") else None


def unless_unshipped(order: Order) -> Refusal | None:
    """The refusal for an order that is not waiting to be shipped."""
    if order.status in ("unpaid", "paid"):
        return None
    return unless_open(order) or Refusal("already_shipped")
