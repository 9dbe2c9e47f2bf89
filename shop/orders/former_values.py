"""Digests of the statuses and addresses that an imported order used to have.

They let the importer recognise an export that is older than the stored copy.
"""

from regulars.shop.orders.shop import Order
from regulars.storage.ids import digest
from regulars.text.words import normalize_text

_FIELDS = ("status", "address")


def with_former_values(old: Order, new: Order) -> Order:
    """Return `new` with `old`'s status and address added to its former values.

    A value that the order has now is never a former one.
    """
    if all(getattr(old, name) == getattr(new, name) for name in _FIELDS):
        return new
    then, now = ({_digest(name, getattr(one, name)) for name in _FIELDS} for one in (old, new))
    return new.model_copy(
        update={"former_values": tuple(sorted({*old.former_values, *then} - now))}
    )


def had_former_value(order: Order, name: str, value: str | None) -> bool:
    """Whether the order's field `name` once had this value, and has since changed."""
    return bool(order.former_values and value) and _digest(name, value) in order.former_values


def _digest(name: str, value: str | None) -> str:
    return digest(name, normalize_text(value or ""))[:12]
