"""Keeping an out-of-date export from undoing what a newer one, or staff, have recorded.

A file's modified time proves little, since copying or uploading resets it. So an order's own
progress counts too: it may go backwards only if a time inside the file is later than what is known.
"""

from collections.abc import Iterable, Sequence
from datetime import datetime
from decimal import Decimal
from typing import Any, NamedTuple

from regulars.shop.importing.orders.matching_items import match_items, merge_item
from regulars.shop.importing.orders.merging import TableInfo
from regulars.shop.importing.orders.partial_orders import PartialOrder
from regulars.shop.importing.orders.prices import without_prices
from regulars.shop.orders.amendments import Amendments
from regulars.shop.orders.former_values import had_former_value
from regulars.shop.orders.shop import Item, Order, Payment
from regulars.text.locales import Message, Number

_STAGES = {"unpaid": 0, "paid": 1, "shipped": 2, "delivered": 3, "cancelled": 4, "refunded": 4}
"""How far along an order with each status is."""
_KEPT_TOGETHER = {
    "address": ("address", "company", "postcode", "country"),
    "total": ("total", "currency", "payment_status"),
    "payments": ("payments", "payment_status"),
    "shipments": ("shipments",),
    "email": ("email",),
    "phone": ("phone",),
    "tags": ("tags",),
}
"""For each field, the fields that keep their old values along with it."""
_REPORTED_FIELDS = ("status", "refunds", *_KEPT_TOGETHER, "items", "customer_id")
_MAX_ORDERS_IN_NOTE = 10


class OrderUpdate(NamedTuple):
    """One order in three forms: as the file gives it, as it was known, and the two merged."""

    incoming: PartialOrder
    old: Order | None
    new: Order


class StalenessCheck:
    """Checks one table's updates, and reverts whatever in them is out of date.

    `orders` has the resulting order for each update. `kept` has, by order id, the fields in which
    the old value was kept. With `overwrite`, nothing is reverted.
    """

    def __init__(
        self,
        updates: Sequence[OrderUpdate],
        table_info: TableInfo,
        amendments: Amendments,
        overwrite: bool,
    ) -> None:
        self._table_info = table_info
        self._amendments = amendments
        placed = [incoming.placed_at for incoming, old, _ in updates if old is None]
        self._newest_order_time = max(
            (time for time in placed if time and time <= table_info.as_of), default=None
        )
        known = [(old, new) for _, old, new in updates if old]
        # The whole file is out of date if it moves an order backwards and has nothing new.
        has_news = len(known) < len(updates) or any(_has_progressed(*pair) for pair in known)
        # Lagging behind a change that staff made here says nothing about the file's other orders.
        imported = [(old, new) for old, new in known if not amendments.are_newer_than(old)]
        self._is_stale_file = not has_news and any(self._goes_back(*pair) for pair in imported)
        self.kept: dict[str, list[str]] = {}
        self.orders = [update.new if overwrite else self._check_order(update) for update in updates]

    def notes(self) -> list[Message]:
        """Return a note for the merchant on the orders whose old values were kept, if any were."""
        if not self.kept:
            return []
        named = [f"{number} ({', '.join(names)})" for number, names in self.kept.items()]
        more = ", …" if named[_MAX_ORDERS_IN_NOTE:] else ""
        listed = ", ".join(named[:_MAX_ORDERS_IN_NOTE]) + more
        return [Message("error.note.older_file", total=Number(len(named)), orders=listed)]

    def _check_order(self, update: OrderUpdate) -> Order:
        incoming, old, new = update
        if old is None or self._is_after_all_known(old, _last_change(old, incoming)):
            return new
        is_older = (
            self._is_stale_file
            or self._goes_back(old, new)
            or self._is_dated_earlier(old, incoming)
        )
        is_older = is_older and not self._is_after_all_known(old, self._newest_order_time)
        order = self._without_undoing(old, new, is_older)
        if kept := [
            name for name in _REPORTED_FIELDS if getattr(order, name) != getattr(new, name)
        ]:
            self.kept[order.id] = kept
        return order

    def _without_undoing(self, old: Order, new: Order, is_older: bool) -> Order:
        """Return the new order, with the old values wherever it would undo them.

        If it `is_older`, it only fills in what was unknown.
        """
        kept: list[str] = []
        ends_a_sent_order = new.status == "cancelled" and old.status in ("shipped", "delivered")
        if self._undoes_status(old, new) or (is_older and ends_a_sent_order):
            kept += ["status", "delivered_at"]
        if _undoes_refund(old, new):
            kept += ["refunds", "payment_status"]
        values: dict[str, Any] = {}
        if is_older and (kept or not _has_progressed(old, new)):
            if old.customer_id not in (None, new.customer_id):
                return old
            kept.append("as_of")
            for leading_field, names in _KEPT_TOGETHER.items():
                if getattr(old, leading_field):
                    kept += names
            if old.items and not self._table_info.layout.supplement:
                values["items"] = _filled_in(old, new)
        for name in ("as_of", "updated_at"):
            values[name] = max(filter(None, (getattr(old, name), getattr(new, name))), default=None)
        values |= {name: getattr(old, name) for name in kept}
        changes = {name: value for name, value in values.items() if value != getattr(new, name)}
        return new.model_copy(update=changes) if changes else new

    def _goes_back(self, old: Order, new: Order) -> bool:
        """Return whether the new order undoes a status, a refund, a payment or an address."""
        is_unpaid = not _is_paid(new) and (bool(new.payments) or new.payment_status == "unpaid")
        return (
            self._undoes_status(old, new)
            or _undoes_refund(old, new)
            or (is_unpaid and _is_paid(old))
            or had_former_value(old, "address", new.address)
        )

    def _undoes_status(self, old: Order, new: Order) -> bool:
        """Return whether the new status is a step backwards.

        It is not if an order that staff marked as cancelled turns out to have been sent.
        """
        if old.status == new.status:
            return False
        if _was_reopened(old, new):
            return True
        if old.status == "cancelled" and new.status in ("shipped", "delivered"):
            return "status" not in self._amendments.fields_of(old)
        return _STAGES[new.status] < _STAGES[old.status]

    def _is_after_all_known(self, order: Order, time: datetime | None) -> bool:
        """Return whether a time in the file is after the order's last import and amendment."""
        if time is None or time > self._table_info.as_of:
            return False
        return all(
            known < time
            for known in (order.as_of, self._amendments.last_amended_at(order))
            if known
        )

    def _is_dated_earlier(self, old: Order, incoming: PartialOrder) -> bool:
        """Return whether the file's version is older, by update time or else by file time."""
        if incoming.updated_at and old.updated_at and incoming.updated_at != old.updated_at:
            return incoming.updated_at < old.updated_at
        return old.as_of is not None and self._table_info.as_of < old.as_of


def _last_change(old: Order, incoming: PartialOrder) -> datetime | None:
    """Return when the file says that the order changed anew, or that a failed one was paid."""
    if incoming.updated_at:
        return incoming.updated_at if incoming.updated_at != old.updated_at else None
    return incoming.paid.at if old.status == "cancelled" and not old.payments else None


def _has_progressed(old: Order, new: Order) -> bool:
    """Return whether the new order is further along, or has more refunded."""
    is_later = _STAGES[new.status] > _STAGES[old.status] and not _was_reopened(old, new)
    return is_later or _sum(new.refunds) > _sum(old.refunds)


def _was_reopened(old: Order, new: Order) -> bool:
    """Return whether the new order shows a cancellation that has since been reversed."""
    return new.status == "cancelled" and had_former_value(old, "status", new.status)


def _undoes_refund(old: Order, new: Order) -> bool:
    made_then, made_now = (_sum(r for r in o.refunds if not r.pending) for o in (old, new))
    return old.currency == new.currency and (
        _sum(new.refunds) < _sum(old.refunds) or made_now < made_then
    )


def _filled_in(old: Order, new: Order) -> tuple[Item, ...]:
    """Return the old items, with their blank details filled in from the new ones."""
    new_items = new.items if old.total == new.total else without_prices(new.items)
    return tuple(map(merge_item, match_items(old.items, new_items), old.items))


def _is_paid(order: Order) -> bool:
    return any(not payment.pending for payment in order.payments)


def _sum(payments: Iterable[Payment]) -> Decimal:
    return sum((payment.amount for payment in payments), Decimal())
