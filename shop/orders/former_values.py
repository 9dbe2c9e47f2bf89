"""The statuses and addresses that an order's copy has had and left, as digests."""

from regulars.shop.orders.shop import Order
from regulars.storage.ids import digest
from regulars.text.words import normalize_text

_FIELDS = ("status", "address")


def with_former_values(old: Order, new: Order) -> Order:
    """The new order, noting what it has left behind and no longer what it has gone back to."""
    if all(getattr(old, name) == getattr(new, name) for name in _FIELDS):
        return new
    then, now = ({_digest(name, getattr(one, name)) for name in _FIELDS} for one in (old, new))
    return new.model_copy(
        update={"former_values": tuple(sorted({*old.former_values, *then} - now))}
    )


def has_left(order: Order, name: str, value: str | None) -> bool:
    return bool(order.former_values and value) and _digest(name, value) in order.former_values


def _digest(name: str, value: str | None) -> str:
    return digest(name, normalize_text(value or ""))[:12]
