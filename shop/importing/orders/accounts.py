"""Reading customers' accounts (address, tags and payment methods) from an order export."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from regulars.shop.importing.amounts import AmountReader
from regulars.shop.importing.cells import CellError, parse_customer_id
from regulars.shop.importing.orders.json_orders import parse_json_cell
from regulars.shop.importing.orders.layouts import DETAILS
from regulars.shop.importing.orders.list_cells import named_values, tags_in, text_of
from regulars.shop.importing.orders.tables import joined_address
from regulars.shop.orders.shop import Customer, PaymentMethod

_BALANCES = AmountReader((), "point", point_is_usual=True)


def account_in(cells: Mapping[str, str]) -> Customer | None:
    """Return the account that an order's cells describe, or None. The caller fills in its id."""
    tags = tags_in(cells.get("customer_tags", ""))
    listed = parse_json_cell(cells["default_address"]) if "default_address" in cells else None
    address = _address(listed[0]) if isinstance(listed, list) and listed else None
    return Customer(id="", address=address, tags=tags) if tags or address else None


def accounts_of(users: Mapping[str, Any]) -> list[Customer]:
    """Return the accounts in tau-bench's `users`, except any whose key cannot be a customer id."""
    accounts = []
    for name, user in users.items():
        with suppress(CellError):
            if isinstance(user, dict) and (customer_id := parse_customer_id(text_of(name))):
                address = _address(user.get("address"))
                methods = _methods(user.get("payment_methods"))
                accounts.append(Customer(id=customer_id, address=address, payment_methods=methods))
    return accounts


def merged_account(old: Customer | None, new: Customer) -> Customer:
    """Return the newer account, with its blank fields filled in from the older one."""
    if old is None:
        return new
    if old.as_of and new.as_of and new.as_of < old.as_of:  # an older file only fills in blanks
        old, new = new, old
    return old.model_copy(update={name: value for name, value in new if value})


def _address(parts: Any) -> str | None:
    named = named_values(parts, DETAILS["address"]) if isinstance(parts, dict) else {}
    texts = {part: text_of(value) for part, value in named.items()}
    return joined_address(texts) if texts.get("street") else None


def _methods(listed: Any) -> tuple[PaymentMethod, ...]:
    by_id = listed if isinstance(listed, dict) else {}
    return tuple(
        _method(name, method) for name, method in by_id.items() if isinstance(method, dict)
    )


def _method(method_id: str, method: Mapping[str, Any]) -> PaymentMethod:
    fields = {name: text_of(value) for name, value in method.items() if value is not None}
    source = fields.get("source", "")
    name = fields.get("brand", "").title() or DETAILS["method_names"].get(source, source or "Other")
    if fields.get("last_four"):
        name = f"{name} ending {fields['last_four']}"
    balance = None
    with suppress(CellError):
        balance, _ = _BALANCES.read(fields.get("balance", ""))
    kind = DETAILS["method_kinds"].get(source, "other")
    return PaymentMethod(id=text_of(method_id), name=name, kind=kind, balance=balance)
