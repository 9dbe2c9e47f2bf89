"""What each change does to an order and an account in the home's own shop. Pure functions."""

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
    units,
)


def _returned(order: Order, change: Change) -> dict[str, Any]:
    if not change.lines:
        return {"unlisted_return": True}
    return {"returns": (*order.returns, *change.lines)}


def _swapped(order: Order, change: Change) -> dict[str, Any]:
    items, more = list(order.items), Decimal()
    for line in change.lines:
        # A newer export may show the swap already, with its new total.
        count = min(line.item.quantity, units(items, line.item))
        more += (((line.new or line.item).price or 0) - (line.item.price or 0)) * count
        items = _with_swap(items, line)
    return {"items": tuple(items), "total": None if order.total is None else order.total + more}


NEW_VALUES: dict[str, Callable[[Order, Change], dict[str, Any]]] = {
    "cancel": lambda order, change: {"status": "cancelled"},
    "address": lambda order, change: {"address": change.address, "postcode": None},
    "return": _returned,
    "exchange": lambda order, change: {"returns": (*order.returns, *change.lines)},
    "items": _swapped,
    "payment": lambda order, change: {},
}


def order_after(order: Order, change: Change, now: datetime) -> Order:
    values = NEW_VALUES[change.kind](order, change)
    if change.payments or change.refunds:
        unrecorded = () if order.payments or not order.total else (Payment(amount=order.total),)
        values["payments"] = (*unrecorded, *order.payments, *_dated(change.payments, now))
        values["refunds"] = (*order.refunds, *_dated(change.refunds, now))
    return order.model_copy(update=values)


def account_after(account: Customer, change: Change) -> Customer:
    methods = []
    for method in account.payment_methods:
        if method.balance is not None:
            balance = method.balance + _moved(change.refunds, method.id)
            balance -= _moved(change.payments, method.id)
            if balance < 0:
                raise ChangeRefusedError(f"{method.name} has too little on it.")
            method = method.model_copy(update={"balance": balance})
        methods.append(method)
    address = change.address if change.kind == "default_address" else account.address
    return account.model_copy(update={"payment_methods": tuple(methods), "address": address})


def _with_swap(items: Sequence[Item], line: Line) -> list[Item]:
    swapped, left = [], line.item.quantity
    for item in items:
        taken = min(left, item.quantity) if item.is_like(line.item) else 0
        left -= taken
        swapped += [item.times(item.quantity - taken), (line.new or item).times(taken)]
    return [item for item in swapped if item.quantity]


def _dated(payments: Sequence[Payment], now: datetime) -> list[Payment]:
    return [one if one.pending else one.model_copy(update={"at": now}) for one in payments]


def _moved(payments: Sequence[Payment], method: str) -> Decimal:
    return sum((p.amount for p in payments if p.method == method and not p.pending), Decimal())
