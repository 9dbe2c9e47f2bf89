"""Pure functions that apply a change to an order or account stored in the home."""

from collections.abc import Callable, Sequence
from datetime import datetime
from decimal import Decimal
from typing import Any

from regulars.shop.orders.shop import (
    Change,
    ChangeRefusedError,
    Customer,
    Item,
    Line,
    Order,
    Payment,
    count_units,
)


def _returned(order: Order, change: Change) -> dict[str, Any]:
    if not change.lines:
        return {"unlisted_return": True}
    return {"returns": (*order.returns, *change.lines)}


def _swapped(order: Order, change: Change) -> dict[str, Any]:
    items, extra_cost = list(order.items), Decimal()
    for line in change.lines:
        # Count only the units still there: a newer export may already show the swap and its total.
        count = min(line.item.quantity, count_units(items, line.item))
        extra_cost += (((line.new or line.item).price or 0) - (line.item.price or 0)) * count
        items = _swap_units(items, line)
    return {
        "items": tuple(items),
        "total": None if order.total is None else order.total + extra_cost,
    }


FIELD_UPDATES: dict[str, Callable[[Order, Change], dict[str, Any]]] = {
    "cancel": lambda order, change: {"status": "cancelled"},
    "address": lambda order, change: {"address": change.address, "postcode": None},
    "return": _returned,
    "exchange": lambda order, change: {"returns": (*order.returns, *change.lines)},
    "items": _swapped,
    "payment": lambda order, change: {},
}
"""For each kind of change, a function that returns the order's fields to update."""


def order_after(order: Order, change: Change, now: datetime) -> Order:
    """Return the order with the change applied, and its payments and refunds added."""
    values = FIELD_UPDATES[change.kind](order, change)
    if change.payments or change.refunds:
        unrecorded = () if order.payments or not order.total else (Payment(amount=order.total),)
        values["payments"] = (*unrecorded, *order.payments, *_dated(change.payments, now))
        values["refunds"] = (*order.refunds, *_dated(change.refunds, now))
    return order.model_copy(update=values)


def account_after(account: Customer, change: Change) -> Customer:
    """Return the account with the change applied. Refuses if a balance would go below zero."""
    methods = []
    for method in account.payment_methods:
        if method.balance is not None:
            balance = method.balance + _settled_total(change.refunds, method.id)
            balance -= _settled_total(change.payments, method.id)
            if balance < 0:
                raise ChangeRefusedError(f"{method.name} has too little on it.")
            method = method.model_copy(update={"balance": balance})
        methods.append(method)
    address = change.address if change.kind == "default_address" else account.address
    return account.model_copy(update={"payment_methods": tuple(methods), "address": address})


def _swap_units(items: Sequence[Item], line: Line) -> list[Item]:
    swapped, left = [], line.item.quantity
    for item in items:
        taken = min(left, item.quantity) if item.is_same_unit(line.item) else 0
        left -= taken
        swapped += [item.times(item.quantity - taken), (line.new or item).times(taken)]
    return [item for item in swapped if item.quantity]


def _dated(payments: Sequence[Payment], now: datetime) -> list[Payment]:
    """Set the time of each payment that is not pending."""
    return [one if one.pending else one.model_copy(update={"at": now}) for one in payments]


def _settled_total(payments: Sequence[Payment], method: str) -> Decimal:
    return sum((p.amount for p in payments if p.method == method and not p.pending), Decimal())
