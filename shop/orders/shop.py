"""What the agent needs of a shop."""

from collections.abc import Collection, Iterable, Sequence
from decimal import Decimal
from typing import Any, Literal, Protocol, cast, runtime_checkable

from pydantic import BaseModel, ConfigDict, Field

from regulars.memory.records import Moment
from regulars.storage.errors import InputError, RegularsError
from regulars.text.words import mentions, normalize_unicode

Status = Literal["unpaid", "paid", "shipped", "delivered", "cancelled", "refunded"]
PaymentKind = Literal["card", "gift_card", "wallet", "other"]


class Value(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Item(Value):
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
        """Its name, with those of its options that the name does not give."""
        more = [value for value in self.options.values() if not mentions(self.name, value)]
        return f"{self.name} [{' / '.join(more)}]" if more else self.name

    def is_like(self, other: "Item") -> bool:
        """Whether a unit of one could stand for a unit of the other."""
        ours = (self.name, self.variant_id, self.sku, self.options, self.price)
        return ours == (other.name, other.variant_id, other.sku, other.options, other.price)

    def times(self, quantity: int) -> "Item":
        return self.model_copy(update={"quantity": quantity})


class Line(Value):
    """Some units of an order's item, and what they are to be replaced with, if anything."""

    item: Item
    new: Item | None = None

    @property
    def is_replacement(self) -> bool:
        return self.new is not None and self.new.is_like(self.item)

    @property
    def label(self) -> str:
        swap = f" → {self.new.label}" if self.new else ""
        return f"{self.item.label} ×{self.item.quantity}{swap}"


class Payment(Value):
    """Money that was paid, or paid back. One that is `pending` has yet to move.

    `method` is a `PaymentMethod`'s id, or else a name for people, such as "PayPal". `currency`
    is given only if it is not the order's.
    """

    amount: Decimal
    method: str | None = None
    at: Moment | None = None
    pending: bool = False
    currency: str | None = None


class PaymentMethod(Value):
    """A way to pay that the shop has on file. A `balance` is the most that it can pay."""

    id: str
    name: str
    kind: PaymentKind = "other"
    balance: Decimal | None = None


class Customer(Value):
    """A customer's account. `address` is their default one, and `as_of` marks a copy."""

    id: str
    address: str | None = None
    payment_methods: tuple[PaymentMethod, ...] = ()
    tags: tuple[str, ...] = ()
    as_of: Moment | None = None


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
    order is theirs. Without `reports_delivery`, a shipped order may have arrived. `returns` are
    the units that are being sent back, or have been; a shop that knows of a return but cannot list
    its units sets `unlisted_return`. One that is `at_warehouse` is being packed, so only staff can
    change it. `company`, `postcode` and `country` are those of its address.
    `buyer_name` is for staff to find the customer by, and is never shown to a model.

    `payment_status` says what `payments` and `refunds` do not: that a shipped order is unpaid, or
    that more was paid or refunded. `refunded_items` are the units that its refunds were for. A copy
    has `updated_at`, the shop's time of its last change, and the digests of `former_values`, by
    which an old export is recognised.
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
    unlisted_return: bool = False
    as_of: Moment | None = None
    payments: tuple[Payment, ...] = ()
    refunds: tuple[Payment, ...] = ()
    returns: tuple[Line, ...] = ()
    tags: tuple[str, ...] = ()
    at_warehouse: bool = False
    company: str | None = None
    postcode: str | None = None
    country: str | None = None
    buyer_name: str | None = None
    payment_status: Literal["unpaid", "partly_paid", "partly_refunded"] | None = None
    refunded_items: tuple[Item, ...] = ()
    updated_at: Moment | None = None
    former_values: tuple[str, ...] = ()

    @property
    def has_return(self) -> bool:
        """Whether a return has been requested. Exchanged and refunded units do not count."""
        returned = sum(line.item.quantity for line in self.returns if line.new is None)
        refunded = sum(item.quantity for item in self.refunded_items)
        return self.unlisted_return or returned > refunded


class Change(Value):
    """A change that the customer has asked for, with its action's arguments as attributes.

    `id` can serve as an idempotency key. `lines` are exactly the units concerned, while `items`
    only names them. `payments` are to be taken, and `refunds` made.
    """

    model_config = ConfigDict(extra="allow")

    id: str
    kind: str
    order_id: str
    # A host's action may have arguments of these three names, of any type.
    address: Any = None
    reason: Any = None
    items: Any = ()
    customer_id: str = ""
    lines: tuple[Line, ...] = ()
    payments: tuple[Payment, ...] = ()
    refunds: tuple[Payment, ...] = ()


class ChangeRefusedError(RegularsError):
    """The shop did not make the change, and is sure of that."""


class Shop(Protocol):
    """A source of orders.

    Called from several threads at once. Who may see an order is checked by the caller. A shop that
    keeps accounts also has `customer_account(customer_id)`, which gives a `Customer` or None.
    """

    def list_orders(self, customer_id: str) -> Sequence[Order]:
        """The customer's orders, in any order."""

    def get_order(self, order_id: str) -> Order | None:
        """Anybody's order, by its number as it was typed. None if there is none."""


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
    """The shop if it makes changes, or None if it only reads. Raises if it is half of each."""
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


def units(items: Iterable[Item], like: Item) -> int:
    return sum(item.quantity for item in items if item.is_like(like))


def normalize_order_id(number: str) -> str:
    """An order or parcel number, less the ways in which people type it differently."""
    return normalize_unicode(number).strip().lstrip("#").casefold()
