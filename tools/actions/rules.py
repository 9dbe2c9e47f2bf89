"""When an order may be changed, and whether it has been. Pure functions."""

from datetime import datetime, timedelta
from typing import Literal

from regulars.memory.language.words import plain, terms
from regulars.tools.orders.shop import Change, Order

Refusal = Literal[
    "not_found",
    "already_shipped",
    "already_closed",
    "not_delivered",
    "window_closed",
    "already_requested",
    "same_address",
    "outcome_unknown",
    "unreachable",
    "by_shop",
]

COPY_IS_CURRENT = timedelta(days=1)


def refusal(change: Change, order: Order, now: datetime, return_days: int) -> Refusal | None:
    if order.status in ("cancelled", "refunded"):
        return "already_closed"
    if change.kind == "return":
        return _return_refusal(order, now, return_days)
    if order.status not in ("unpaid", "paid"):
        return "already_shipped"
    same = change.kind == "address" and plain(change.address or "") == plain(order.address or "")
    return "same_address" if same else None


def needs_staff(change: Change, order: Order, now: datetime, return_days: int) -> bool:
    """A return is theirs to judge when nobody knows whether, or when, the order arrived."""
    if change.kind != "return":
        return False
    earliest = order.delivered_at or order.placed_at
    return order.status != "delivered" or not earliest or _is_late(earliest, now, return_days)


def took_effect(change: Change, order: Order, old_address: str | None) -> bool:
    if change.kind == "cancel":
        return order.status == "cancelled"
    if change.kind == "return":
        return order.return_requested
    written = set(terms(order.address or ""))  # a shop lays an address out in its own way
    return order.address != old_address and set(terms(change.address or "")) <= written


def _return_refusal(order: Order, now: datetime, return_days: int) -> Refusal | None:
    if order.return_requested:
        return "already_requested"
    if order.status == "delivered":
        late = order.delivered_at and _is_late(order.delivered_at, now, return_days)
        return "window_closed" if late else None
    stale = order.as_of is not None and now - order.as_of > COPY_IS_CURRENT
    may_have_arrived = order.status == "shipped" and (stale or not order.reports_delivery)
    return None if may_have_arrived else "not_delivered"


def _is_late(delivered: datetime, now: datetime, return_days: int) -> bool:
    """The window opens the day after delivery, and closes at the shop's midnight."""
    return (now.date() - delivered.astimezone(now.tzinfo).date()).days > return_days
