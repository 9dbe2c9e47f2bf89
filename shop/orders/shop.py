"""The `Shop` interface, and the types that it exchanges: orders, customers and changes."""

from collections.abc import Collection, Iterable, Sequence
from decimal import Decimal
from typing import Any, Literal, Protocol, cast, runtime_checkable

from pydantic import BaseModel, ConfigDict, Field

from regulars.memory.records import Moment
from regulars.storage.errors import InputError, RegularsError
from regulars.text.words import mentions, normalize_unicode

Status = Literal["unpaid", "paid", "shipped", "delivered", "cancelled", "refunded"]
PaymentKind = Literal["card", "gift_card", "wallet", "other"]


class FrozenModel(BaseModel):
    """The base of immutable models that reject unknown fields."""

    model_config = ConfigDict(frozen=True, extra="forbid")


class Item(FrozenModel):
    """A line of an order. `price` is what was paid for one, after any discount."""

    name: str
    quantity: int = 1
    product_id: str | None = None
    variant_id: str | None = None
    sku: str | None = None
    options: dict[str, str] = Field(default_factory=dict)
    price: Decimal | None = None
    tags: tuple[str, ...] = ()

    def __hash__(self) -> int:
        return hash((self.name, self.quantity, self.variant_id))

    @property
    def label(self) -> str:
        """The name, plus any options that it does not mention: "Hoodie [navy / L]"."""
        more = [value for value in self.options.values() if not mentions(self.name, value)]
        return f"{self.name} [{' / '.join(more)}]" if more else self.name

    def is_same_unit(self, other: "Item") -> bool:
        """Whether a unit of this item is interchangeable with one of `other`, price included."""
        fields = (self.name, self.variant_id, self.sku, self.options, self.price)
        return fields == (other.name, other.variant_id, other.sku, other.options, other.price)

    def times(self, quantity: int) -> "Item":
        """Return a copy of the item with this quantity."""
        return self.model_copy(update={"quantity": quantity})


class Line(FrozenModel):
    """Units of an ordered item that a change concerns, and the `new` item, if it swaps them."""

    item: Item
    new: Item | None = None

    @property
    def is_like_for_like(self) -> bool:
        """Whether the item is swapped for an identical one."""
        return self.new is not None and self.new.is_same_unit(self.item)

    @property
    def label(self) -> str:
        swap = f" → {self.new.label}" if self.new else ""
        return f"{self.item.label} ×{self.item.quantity}{swap}"


class Payment(FrozenModel):
    """Money that was paid or refunded."""

    amount: Decimal
    method: str | None = None
    """The id of a `PaymentMethod`, or else a display name such as "PayPal"."""
    at: Moment | None = None
    pending: bool = False
    """Whether the money has yet to move."""
    currency: str | None = None
    """Set only if it differs from the order's."""


class PaymentMethod(FrozenModel):
    """A payment method that the shop has on file. A `balance` is the most that it can pay."""

    id: str
    name: str
    kind: PaymentKind = "other"
    balance: Decimal | None = None


class Customer(FrozenModel):
    """A customer's account in the shop."""

    id: str
    address: str | None = None
    """Their default shipping address."""
    payment_methods: tuple[PaymentMethod, ...] = ()
    tags: tuple[str, ...] = ()
    as_of: Moment | None = None
    """For an imported copy, when it was accurate. None for live data."""


class TrackingEvent(FrozenModel):
    at: Moment
    text: str


class Shipment(FrozenModel):
    number: str
    carrier: str | None = None
    events: tuple[TrackingEvent, ...] = ()


class Order(FrozenModel):
    """An order. `company`, `postcode` and `country` are parts of its shipping address."""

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
    """A guest can prove that the order is theirs with this, or with `phone`."""
    phone: str | None = None
    delivered_at: Moment | None = None
    reports_delivery: bool = True
    """False if the shop does not learn of deliveries, so a shipped order may have arrived."""
    unlisted_return: bool = False
    """Set by a shop that knows of a return but cannot list its units."""
    as_of: Moment | None = None
    """For an imported copy, when it was accurate. None for live data."""
    payments: tuple[Payment, ...] = ()
    refunds: tuple[Payment, ...] = ()
    returns: tuple[Line, ...] = ()
    """The units that are being sent back, or have been."""
    tags: tuple[str, ...] = ()
    at_warehouse: bool = False
    """Whether it is being packed, in which case only staff can change it."""
    company: str | None = None
    postcode: str | None = None
    country: str | None = None
    buyer_name: str | None = None
    """For staff to find the customer by. It is never shown to a model."""
    payment_status: Literal["unpaid", "partly_paid", "partly_refunded"] | None = None
    """What `payments` and `refunds` leave out.

    That is, a shipped order is unpaid, or more was paid or refunded than they list.
    """
    refunded_items: tuple[Item, ...] = ()
    """The units that the refunds were for."""
    updated_at: Moment | None = None
    """For a copy, when the shop last changed the order."""
    former_values: tuple[str, ...] = ()
    """For a copy, digests of earlier statuses and addresses, by which an old export is recognised.
    """

    @property
    def has_return(self) -> bool:
        """Whether a return has been requested. Exchanged and refunded units do not count."""
        returned = sum(line.item.quantity for line in self.returns if line.new is None)
        refunded = sum(item.quantity for item in self.refunded_items)
        return self.unlisted_return or returned > refunded


class Change(FrozenModel):
    """A change that the customer asked for. Its action's arguments are extra attributes."""

    model_config = ConfigDict(extra="allow")

    id: str
    """Unique to this change, so it can serve as an idempotency key."""
    kind: str
    order_id: str
    # A host's action may have arguments of these three names, of any type.
    address: Any = None
    reason: Any = None
    items: Any = ()
    """The names of the items concerned. `lines` has the exact units."""
    customer_id: str = ""
    lines: tuple[Line, ...] = ()
    payments: tuple[Payment, ...] = ()
    """The charges to make."""
    refunds: tuple[Payment, ...] = ()
    """The refunds to make."""


class ChangeRefusedError(RegularsError):
    """The shop did not make the change, and is sure of that."""


class Shop(Protocol):
    """A source of orders.

    Methods are called from several OS threads at once. They need not check who may see an order:
    the caller does. A shop that keeps accounts also has `customer_account(customer_id)`, which
    returns a `Customer` or None.
    """

    def list_orders(self, customer_id: str) -> Sequence[Order]:
        """Return the customer's orders, in any sequence."""

    def get_order(self, order_id: str) -> Order | None:
        """Return any customer's order by its number as it was typed, or None."""


@runtime_checkable
class WritableShop(Shop, Protocol):
    """A shop that makes changes itself."""

    @property
    def change_kinds(self) -> Collection[str]:
        """The kinds of change that it makes. It is sent no other."""

    def accepts(self, change: Change) -> bool:
        """Whether `apply` would make this change. If not, it goes to staff as a request."""

    def apply(self, change: Change) -> None:
        """Make the change.

        Called at most once per change. After any error but `ChangeRefusedError`, the outcome is
        unknown until `get_order` shows it.
        """


def as_writable(shop: Shop) -> WritableShop | None:
    """Return the shop if it makes changes, or None if it is read-only.

    Raises `InputError` if it implements only part of `WritableShop`.
    """
    name = type(shop).__name__
    has_methods = hasattr(shop, "accepts") and hasattr(shop, "apply")
    kinds = getattr(shop, "change_kinds", None)
    if kinds is None and not has_methods:
        return None
    if not has_methods:
        raise InputError(f"{name} has `change_kinds`, so it needs `accepts` and `apply` too.")
    if isinstance(kinds, str) or not isinstance(kinds, Collection):
        raise InputError(
            f"{name} has `apply`, so it must list the kinds of change that it makes, as in"
            ' `change_kinds = {"cancel", "address"}`. List "return" only if it follows'
            " `change.lines` and `change.refunds`: a return may be of some of an item's units,"
            " and be refunded to other methods. See docs/api.md."
        )
    return cast(WritableShop, shop)


def count_units(items: Iterable[Item], like: Item) -> int:
    """Count the units in `items` that are interchangeable with `like`."""
    return sum(item.quantity for item in items if item.is_same_unit(like))


def normalize_order_id(number: str) -> str:
    """Normalize an order or parcel number for comparison: " #AB12" becomes "ab12"."""
    return normalize_unicode(number).strip().lstrip("#").casefold()
