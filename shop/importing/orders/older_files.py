"""Keeping an old export from undoing what a newer one, or staff, have said.

A file's modified time proves little: copying or uploading makes it new. So an order's own progress
counts too, and it goes backwards only on a time inside the file that is later than what is known.
"""

from collections.abc import Iterable, Sequence
from datetime import datetime
from decimal import Decimal
from typing import Any, NamedTuple

from regulars.shop.importing.orders.matching_items import matches, restated
from regulars.shop.importing.orders.merging import TableInfo
from regulars.shop.importing.orders.partial_orders import PartialOrder
from regulars.shop.importing.orders.prices import unpriced
from regulars.shop.orders.amendments import Amendments
from regulars.shop.orders.former_values import has_left
from regulars.shop.orders.shop import Item, Order, Payment

_STAGES = {"unpaid": 0, "paid": 1, "shipped": 2, "delivered": 3, "cancelled": 4, "refunded": 4}
_KEPT_TOGETHER = {
    "address": ("address", "company", "postcode", "country"),
    "total": ("total", "currency", "payment_status"),
    "payments": ("payments", "payment_status"),
    "shipments": ("shipments",),
    "email": ("email",),
    "phone": ("phone",),
    "tags": ("tags",),
}
_NAMED = ("status", "refunds", *_KEPT_TOGETHER, "items", "customer_id")
_ORDERS_NAMED = 10


class Restated(NamedTuple):
    """What a file says of an order, what was known of it, and the two merged."""

    draft: PartialOrder
    old: Order | None
    new: Order


class Checked:
    """One file's `orders`, with nothing undone. `kept` has the fields in which it was overruled."""

    def __init__(
        self, restated: Sequence[Restated], report: TableInfo, amended: Amendments, overwrite: bool
    ) -> None:
        self._report = report
        self._amended = amended
        placed = [draft.placed_at for draft, old, _ in restated if old is None]
        self._newest = max((t for t in placed if t and t <= report.as_of), default=None)
        known = [(old, new) for _, old, new in restated if old]
        # A file that takes an order back, and has no news at all, is old as a whole.
        has_news = len(known) < len(restated) or any(_has_moved_on(*pair) for pair in known)
        # It may only lag what staff have marked here, which says nothing of its other orders.
        imported = [(old, new) for old, new in known if not amended.are_ahead_of(old)]
        self._is_old = not has_news and any(self._goes_back(*pair) for pair in imported)
        self.kept: dict[str, list[str]] = {}
        self.orders = [one.new if overwrite else self._checked(one) for one in restated]

    def notes(self) -> list[str]:
        if not self.kept:
            return []
        named = [f"{number} ({', '.join(names)})" for number, names in self.kept.items()]
        more = ", …" if named[_ORDERS_NAMED:] else ""
        return [
            f"it looks older than what is known, which was kept ({len(named):,} in all):"
            f" {', '.join(named[:_ORDERS_NAMED])}{more}. If the file is right, import it with"
            " `regulars orders import --overwrite`."
        ]

    def _checked(self, restated: Restated) -> Order:
        draft, old, new = restated
        if old is None or self._is_after_all_known(old, _last_change(old, draft)):
            return new
        is_older = self._is_old or self._goes_back(old, new) or self._is_dated_earlier(old, draft)
        is_older = is_older and not self._is_after_all_known(old, self._newest)
        order = self._without_undoing(old, new, is_older)
        if kept := [name for name in _NAMED if getattr(order, name) != getattr(new, name)]:
            self.kept[order.id] = kept
        return order

    def _without_undoing(self, old: Order, new: Order, is_older: bool) -> Order:
        """The new order, but for what it would undo. An older one only fills in what is unknown."""
        kept: list[str] = []
        ends_a_sent_order = new.status == "cancelled" and old.status in ("shipped", "delivered")
        if self._undoes_status(old, new) or (is_older and ends_a_sent_order):
            kept += ["status", "delivered_at"]
        if _undoes_refund(old, new):
            kept += ["refunds", "payment_status"]
        values: dict[str, Any] = {}
        if is_older and (kept or not _has_moved_on(old, new)):
            if old.customer_id not in (None, new.customer_id):
                return old
            kept.append("as_of")
            for known, names in _KEPT_TOGETHER.items():
                if getattr(old, known):
                    kept += names
            if old.items and not self._report.layout.supplement:
                values["items"] = _filled_in(old, new)
        for name in ("as_of", "updated_at"):
            values[name] = max(filter(None, (getattr(old, name), getattr(new, name))), default=None)
        values |= {name: getattr(old, name) for name in kept}
        changes = {name: value for name, value in values.items() if value != getattr(new, name)}
        return new.model_copy(update=changes) if changes else new

    def _goes_back(self, old: Order, new: Order) -> bool:
        """Whether the new order undoes a status, a refund, a payment or an address."""
        is_unpaid = not _is_paid(new) and (bool(new.payments) or new.payment_status == "unpaid")
        return (
            self._undoes_status(old, new)
            or _undoes_refund(old, new)
            or (is_unpaid and _is_paid(old))
            or has_left(old, "address", new.address)
        )

    def _undoes_status(self, old: Order, new: Order) -> bool:
        """An order that staff marked as cancelled can still turn out to have been sent."""
        if old.status == new.status:
            return False
        if _was_reopened(old, new):
            return True
        if old.status == "cancelled" and new.status in ("shipped", "delivered"):
            return "status" not in self._amended.fields_of(old)
        return _STAGES[new.status] < _STAGES[old.status]

    def _is_after_all_known(self, order: Order, time: datetime | None) -> bool:
        """Whether a time inside the file is later than the order's last import or amendment."""
        if time is None or time > self._report.as_of:
            return False
        return all(known < time for known in (order.as_of, self._amended.last_made(order)) if known)

    def _is_dated_earlier(self, old: Order, draft: PartialOrder) -> bool:
        """By the shop's own times of the order's last change if there are any, or the files'."""
        if draft.updated_at and old.updated_at and draft.updated_at != old.updated_at:
            return draft.updated_at < old.updated_at
        return old.as_of is not None and self._report.as_of < old.as_of


def _last_change(old: Order, draft: PartialOrder) -> datetime | None:
    """When the file says that the order last changed, or that a failed one was paid after all."""
    if draft.updated_at:
        return draft.updated_at if draft.updated_at != old.updated_at else None
    return draft.paid.at if old.status == "cancelled" and not old.payments else None


def _has_moved_on(old: Order, new: Order) -> bool:
    """Whether the new order is further along, or has more refunded."""
    is_later = _STAGES[new.status] > _STAGES[old.status] and not _was_reopened(old, new)
    return is_later or _sum(new.refunds) > _sum(old.refunds)


def _was_reopened(old: Order, new: Order) -> bool:
    """Whether the new order has a cancellation that the known one has since got past."""
    return new.status == "cancelled" and has_left(old, "status", new.status)


def _undoes_refund(old: Order, new: Order) -> bool:
    made_then, made_now = (_sum(r for r in o.refunds if not r.pending) for o in (old, new))
    return old.currency == new.currency and (
        _sum(new.refunds) < _sum(old.refunds) or made_now < made_then
    )


def _filled_in(old: Order, new: Order) -> tuple[Item, ...]:
    said = new.items if old.total == new.total else unpriced(new.items)
    return tuple(map(restated, matches(old.items, said), old.items))


def _is_paid(order: Order) -> bool:
    return any(not payment.pending for payment in order.payments)


def _sum(payments: Iterable[Payment]) -> Decimal:
    return sum((payment.amount for payment in payments), Decimal())
