"""Flattening JSON orders into a sheet, in which a nested value's header is its dotted path."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from itertools import accumulate
from typing import Any

from regulars.shop.importing.files.places import error_at
from regulars.shop.importing.files.sheets import NumericCell, Row, Sheet, clean_cell, number_cell
from regulars.shop.importing.orders.layouts import HEADERS, normalize_key
from regulars.shop.importing.orders.shopify_json import (
    in_currency_paid,
    objects_under,
    refunded_lines,
)
from regulars.storage.errors import InputError
from regulars.text.locales import Message
from regulars.text.words import storable

MAX_DEPTH = 64

_MAX_COLUMNS = 1000
_START = re.compile(r'\s*(?:\{\s*(?:["}]|$)|\[\s*(?:[\[{\]]|$))')
_NOT_BRACKETS = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[^"\[\]{}]++', re.DOTALL)
_SPACE = re.compile(r"\s*")
_WRAPPERS = ("orders", "order", "订单", "data", "results", "result", "records", "rows", "list")
"""The keys under which a document may hold its orders, best first."""
_IDS = frozenset(map(normalize_key, HEADERS["columns"]["id"]))
_DECODER = json.JSONDecoder(
    parse_int=NumericCell, parse_float=lambda text: number_cell(float(text)), strict=False
)


def is_json(name: str, text: str) -> bool:
    named = name.lower().endswith((".json", ".jsonl", ".ndjson"))
    return named or bool(_START.match(text))


def json_sheet(name: str, text: str) -> tuple[Sheet, dict[str, Any]]:
    """Return a JSON file as a sheet with a row for each order, and the file's `users` by id."""
    if _too_deep(text):
        raise InputError(Message("error.orders.json_too_deep", file=name, most=MAX_DEPTH))
    orders: list[dict[str, str]] = []
    users: dict[str, Any] = {}
    for document in _documents(name, text):
        users |= _users(document)
        for order in _orders(document):
            if not isinstance(order, dict):
                place = Message("error.place.order", file=name, number=len(orders) + 1)
                raise error_at(place, Message("error.orders.not_an_object"))
            as_paid = in_currency_paid(order)
            orders.append(dict(_flatten(as_paid | _derived_fields(as_paid, document), "")))
    if not orders:
        raise InputError(Message("error.orders.none", file=name))
    seen = Counter(path for order in orders for path in order)
    header = [path for path, _ in seen.most_common(_MAX_COLUMNS)]

    def rows() -> Iterator[Row]:
        yield Row(0, header)
        for number, order in enumerate(orders, 1):
            yield Row(number, [order.get(path, "") for path in header])

    return Sheet(name, rows(), len(orders)), users


def parse_json_cell(cell: str) -> Any:
    """Parse a cell as JSON.

    Returns None for text that only starts like JSON, as "[Sale] Mug" does.
    """
    if cell.count("[") + cell.count("{") <= MAX_DEPTH or not _too_deep(cell):
        with suppress(ValueError):
            return _DECODER.decode(cell)
    return None


def _too_deep(text: str) -> bool:
    steps = (1 if bracket in "[{" else -1 for bracket in _NOT_BRACKETS.sub("", text))
    return any(depth > MAX_DEPTH for depth in accumulate(steps))


def _documents(name: str, text: str) -> Iterator[Any]:
    """Yield each top-level value of a JSON or JSON Lines file."""
    position = 0
    while (space := _SPACE.match(text, position)) and space.end() < len(text):
        try:
            document, position = _DECODER.raw_decode(text, space.end())
        except json.JSONDecodeError as error:
            ended = error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated")
            place = Message("error.place.line", file=name, number=error.lineno)
            if ended:
                raise error_at(place, Message("error.orders.json_cut_off")) from None
            raise error_at(place, Message("error.orders.json_broken", cause=error.msg)) from None
        yield document


def _orders(document: Any) -> list[Any]:
    """Return the orders in a document: a list, a wrapped list, a map by id, or a single order."""
    if not isinstance(document, dict):
        return document if isinstance(document, list) else [document]
    nested = {
        normalize_key(name): value
        for name, value in document.items()
        if isinstance(value, list | dict)
    }
    is_order = bool(_IDS & ({normalize_key(name) for name in document} - nested.keys()))
    # An order may have a "data" or "list" field of its own, so only "orders" counts in one.
    wrappers = _WRAPPERS[:1] if is_order else _WRAPPERS
    for wrapper in wrappers:
        if wrapper in nested:
            return _orders(nested[wrapper])
    if all(isinstance(value, dict) for value in document.values()):
        return [
            order if (_IDS - {"id"}) & set(map(normalize_key, order)) else {"id": number} | order
            for number, order in document.items()
        ]
    lists = [value for value in nested.values() if isinstance(value, list)]
    return lists[0] if len(lists) == 1 and not is_order else [document]


def _users(document: Any) -> dict[str, Any]:
    users = document.get("users") if isinstance(document, dict) else None
    return users if isinstance(users, dict) else {}


def _derived_fields(order: dict[str, Any], document: Any) -> dict[str, Any]:
    """Return extra fields, computed from nested values that no single column could name."""
    fields = _derived_details(order)
    if isinstance(user := _users(document).get(str(order.get("user_id"))), dict):
        fields["user"] = {"email": user.get("email")}
    payments = fields.get("payment_history.payment")
    if payments and all(isinstance(payment.get("amount"), NumericCell) for payment in payments):
        with suppress(ArithmeticError):
            fields["payment_history.paid"] = NumericCell(
                sum(Decimal(p["amount"]) for p in payments)
            )
    parcels = [p for p in objects_under(order, "fulfillments") if p.get("status") != "cancelled"]
    arrived = parcels and all(parcel.get("shipment_status") == "delivered" for parcel in parcels)
    if arrived and order.get("fulfillment_status") == "fulfilled":
        fields["fulfillments.shipment_status"] = "delivered"
    if meta := objects_under(order, "meta_data"):
        fields["meta_data"] = {str(entry.get("key")): entry.get("value") for entry in meta}
    return fields


def _derived_details(order: dict[str, Any]) -> dict[str, Any]:
    """Return the derived fields for payments, refunds and the customer's default address."""
    fields: dict[str, Any] = {}
    for entry in objects_under(order, "payment_history"):
        if (kind := entry.get("transaction_type")) in ("payment", "refund"):
            fields.setdefault(f"payment_history.{kind}", []).append(entry)
    refunds = [
        entry
        for refund in objects_under(order, "refunds")
        for entry in objects_under(refund, "transactions")
        if entry.get("kind", "refund") == "refund"
    ]
    if refunds:
        fields["refunds.transactions"] = refunds
    if lines := refunded_lines(order):
        fields["refunds.lines"] = lines
    customer = order.get("customer")
    if isinstance(customer, dict) and isinstance(customer.get("default_address"), dict):
        fields["customer.default_address.whole"] = [customer["default_address"]]
    return fields


def _flatten(values: dict[str, Any], prefix: str) -> Iterator[tuple[str, str]]:
    """Yield each value as (dotted path, text). A list stays JSON, in one cell."""
    for name, value in values.items():
        path = prefix + (name if name.isascii() else storable(name))
        if isinstance(value, dict):
            yield from _flatten(value, f"{path}.")
        elif isinstance(value, NumericCell):
            yield path, value
        elif isinstance(value, str):
            yield path, clean_cell(value if value.isascii() else storable(value))
        else:
            yield path, json.dumps(value) if value else ""
