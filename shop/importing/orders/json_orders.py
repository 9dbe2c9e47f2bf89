"""Orders in JSON, laid out as a sheet: a nested value's header is its dotted path."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from itertools import accumulate
from typing import Any

from regulars.shop.importing.files.sheets import NumericCell, Row, Sheet, cleaned, number_cell
from regulars.shop.importing.orders.layouts import HEADERS, key
from regulars.shop.importing.orders.shopify_json import in_currency_paid, objects, refunded_lines
from regulars.storage.errors import InputError
from regulars.text.words import storable

MAX_DEPTH = 64

_MAX_COLUMNS = 1000
_START = re.compile(r'\s*(?:\{\s*(?:["}]|$)|\[\s*(?:[\[{\]]|$))')
_NOT_BRACKETS = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[^"\[\]{}]++', re.DOTALL)
_SPACE = re.compile(r"\s*")
_WRAPPERS = ("orders", "order", "订单", "data", "results", "result", "records", "rows", "list")
_IDS = frozenset(map(key, HEADERS["columns"]["id"]))
_DECODER = json.JSONDecoder(
    parse_int=NumericCell, parse_float=lambda text: number_cell(float(text)), strict=False
)


def is_json(name: str, text: str) -> bool:
    named = name.lower().endswith((".json", ".jsonl", ".ndjson"))
    return named or bool(_START.match(text))


def json_sheet(name: str, text: str) -> tuple[Sheet, dict[str, Any]]:
    """A JSON file as a sheet, and its `users` by id. Its rows are numbered by order, from 1."""
    if _too_deep(text):
        raise InputError(f"{name} is nested more than {MAX_DEPTH} levels deep.")
    orders: list[dict[str, str]] = []
    users: dict[str, Any] = {}
    for document in _documents(name, text):
        users |= _users(document)
        for order in _orders(document):
            if not isinstance(order, dict):
                raise InputError(f"{name}, order {len(orders) + 1}: it is not a JSON object.")
            as_paid = in_currency_paid(order)
            orders.append(dict(_flat(as_paid | _derived(as_paid, document), "")))
    if not orders:
        raise InputError(f"{name} has no orders.")
    seen = Counter(path for order in orders for path in order)
    header = [path for path, _ in seen.most_common(_MAX_COLUMNS)]

    def rows() -> Iterator[Row]:
        yield Row(0, header)
        for number, order in enumerate(orders, 1):
            yield Row(number, [order.get(path, "") for path in header])

    return Sheet(name, rows(), len(orders)), users


def parsed_cell(cell: str) -> Any:
    """A cell's JSON. None for text that only starts as JSON does, such as "[Sale] Mug"."""
    if cell.count("[") + cell.count("{") <= MAX_DEPTH or not _too_deep(cell):
        with suppress(ValueError):
            return _DECODER.decode(cell)
    return None


def _too_deep(text: str) -> bool:
    steps = (1 if bracket in "[{" else -1 for bracket in _NOT_BRACKETS.sub("", text))
    return any(depth > MAX_DEPTH for depth in accumulate(steps))


def _documents(name: str, text: str) -> Iterator[Any]:
    at = 0
    while (space := _SPACE.match(text, at)) and space.end() < len(text):
        try:
            document, at = _DECODER.raw_decode(text, space.end())
        except json.JSONDecodeError as error:
            ended = error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated")
            cause = "cut off" if ended else f"broken or cut off ({error.msg})"
            raise InputError(f"{name}, line {error.lineno}: the JSON is {cause}.") from None
        yield document


def _orders(document: Any) -> list[Any]:
    if not isinstance(document, dict):
        return document if isinstance(document, list) else [document]
    nested = {
        key(name): value for name, value in document.items() if isinstance(value, list | dict)
    }
    is_order = bool(_IDS & ({key(name) for name in document} - nested.keys()))
    for wrapper in _WRAPPERS[:1] if is_order else _WRAPPERS:
        if wrapper in nested:
            return _orders(nested[wrapper])
    if all(isinstance(value, dict) for value in document.values()):
        return [
            order if (_IDS - {"id"}) & set(map(key, order)) else {"id": number} | order
            for number, order in document.items()
        ]
    lists = [value for value in nested.values() if isinstance(value, list)]
    return lists[0] if len(lists) == 1 and not is_order else [document]


def _users(document: Any) -> dict[str, Any]:
    users = document.get("users") if isinstance(document, dict) else None
    return users if isinstance(users, dict) else {}


def _derived(order: dict[str, Any], document: Any) -> dict[str, Any]:
    """What the JSON says in a form that no single column can name."""
    found = _derived_details(order)
    if isinstance(user := _users(document).get(str(order.get("user_id"))), dict):
        found["user"] = {"email": user.get("email")}
    payments = found.get("payment_history.payment")
    if payments and all(isinstance(payment.get("amount"), NumericCell) for payment in payments):
        with suppress(ArithmeticError):
            found["payment_history.paid"] = NumericCell(sum(Decimal(p["amount"]) for p in payments))
    parcels = [p for p in objects(order, "fulfillments") if p.get("status") != "cancelled"]
    arrived = parcels and all(parcel.get("shipment_status") == "delivered" for parcel in parcels)
    if arrived and order.get("fulfillment_status") == "fulfilled":
        found["fulfillments.shipment_status"] = "delivered"
    if meta := objects(order, "meta_data"):
        found["meta_data"] = {str(entry.get("key")): entry.get("value") for entry in meta}
    return found


def _derived_details(order: dict[str, Any]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for entry in objects(order, "payment_history"):
        if (kind := entry.get("transaction_type")) in ("payment", "refund"):
            found.setdefault(f"payment_history.{kind}", []).append(entry)
    refunds = [
        entry
        for refund in objects(order, "refunds")
        for entry in objects(refund, "transactions")
        if entry.get("kind", "refund") == "refund"
    ]
    if refunds:
        found["refunds.transactions"] = refunds
    if lines := refunded_lines(order):
        found["refunds.lines"] = lines
    customer = order.get("customer")
    if isinstance(customer, dict) and isinstance(customer.get("default_address"), dict):
        found["customer.default_address.whole"] = [customer["default_address"]]
    return found


def _flat(values: dict[str, Any], prefix: str) -> Iterator[tuple[str, str]]:
    for name, value in values.items():
        path = prefix + (name if name.isascii() else storable(name))
        if isinstance(value, dict):
            yield from _flat(value, f"{path}.")
        elif isinstance(value, NumericCell):
            yield path, value
        elif isinstance(value, str):
            yield path, cleaned(value if value.isascii() else storable(value))
        else:
            yield path, json.dumps(value) if value else ""
