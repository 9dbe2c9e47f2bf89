"""What the agent needs of a shop."""

import unicodedata
from collections.abc import Sequence
from decimal import Decimal
from typing import Literal, Protocol, get_args, runtime_checkable

from pydantic import BaseModel, ConfigDict

from regulars.memory.records import Moment
from regulars.storage.errors import RegularsError

Status = Literal["unpaid", "paid", "shipped", "delivered", "cancelled", "refunded"]
ChangeKind = Literal["cancel", "address", "return"]
CHANGE_KINDS = get_args(ChangeKind)


class Value(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Item(Value):
    name: str
    quantity: int = 1


class TrackingEvent(Value):
    at: Moment
    text: str


class Shipment(Value):
    number: str
    carrier: str | None = None
    events: tuple[TrackingEvent, ...] = ()


class Order(Value):
    """One order.

    `as_of` marks a copy, and says when it was true. `email` and `phone` let a guest prove that the
    order is theirs. Without `reports_delivery`, a shipped order may have arrived.
    """

    id: str
    customer_id: str | None
    status: Status
    placed_at: Moment | None = None
    total: Decimal | None = None
    currency: str | None = None
    items: tuple[Item, ...] = ()
    shipments: tuple[Shipment, ...] = ()
    address: str | None = None
    email: str | None = None
    phone: str | None = None
    delivered_at: Moment | None = None
    reports_delivery: bool = True
    return_requested: bool = False
    as_of: Moment | None = None


class Change(Value):
    """A change that the customer has asked for.

    `id` can serve as an idempotency key. A return with no `items` is of the whole order.
    """

    id: str
    kind: ChangeKind
    order_id: str
    address: str | None = None
    reason: str | None = None
    items: tuple[str, ...] = ()


class ChangeRefusedError(RegularsError):
    """The shop did not make the change, and is sure of that."""


class Shop(Protocol):
    """A source of orders.

    Called from several threads at once. Who may see an order is checked by the caller.
    """

    def list_orders(self, customer_id: str) -> Sequence[Order]:
        """The customer's orders, in any order."""

    def get_order(self, order_id: str) -> Order | None:
        """Anybody's order, by its number as it was typed. None if there is none."""


@runtime_checkable
class WritableShop(Shop, Protocol):
    def accepts(self, change: Change) -> bool:
        """Whether `apply` would make this change. If not, it goes to staff as a request."""

    def apply(self, change: Change) -> None:
        """Make the change.

        Called at most once per change. After any error but `ChangeRefusedError`, the outcome is
        unknown until `get_order` shows it.
        """


def loose(number: str) -> str:
    """An order or parcel number, less the ways in which people type it differently."""
    return unicodedata.normalize("NFKC", number).strip().lstrip("#").casefold()
