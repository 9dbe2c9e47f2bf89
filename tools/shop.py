"""What the agent needs of a shop."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Literal, Protocol

from pydantic import BaseModel, ConfigDict

from regulars.memory.records import Moment

Status = Literal["unpaid", "paid", "shipped", "delivered", "cancelled", "refunded"]


class _Value(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Item(_Value):
    name: str
    quantity: int = 1


class TrackingEvent(_Value):
    at: Moment
    text: str


class Shipment(_Value):
    number: str
    carrier: str | None = None
    events: tuple[TrackingEvent, ...] = ()


class Order(_Value):
    id: str
    customer_id: str | None
    status: Status
    placed_at: Moment
    total: Decimal
    currency: str
    items: tuple[Item, ...] = ()
    shipments: tuple[Shipment, ...] = ()
    address: str | None = None
    delivered_at: Moment | None = None


class Shop(Protocol):
    """Called from several threads at once. Whatever it returns, the owner is checked again."""

    def list_orders(self, customer_id: str) -> Sequence[Order]:
        """The customer's orders, in any order."""

    def get_order(self, customer_id: str, order_id: str) -> Order | None:
        """None if the customer has no such order."""
