"""Customers' accounts, as an export describes them."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from regulars.shop.importing.amounts import Amounts
from regulars.shop.importing.cells import CellError, customer
from regulars.shop.importing.orders.contents import named_values, tags_in, text_of
from regulars.shop.importing.orders.json_orders import parsed_cell
from regulars.shop.importing.orders.layouts import DETAILS
from regulars.shop.importing.orders.tables import joined_address
from regulars.shop.orders.shop import Customer, PaymentMethod

_BALANCES = Amounts((), "point", point_is_usual=True)


def account_in(cells: Mapping[str, str]) -> Customer | None:
    """What an order's cells say of its customer. The id is left for the order to supply."""
    tags = tags_in(cells.get("customer_tags", ""))
    listed = parsed_cell(cells["default_address"]) if "default_address" in cells else None
    address = _address(listed[0]) if isinstance(listed, list) and listed else None
    return Customer(id="", address=address, tags=tags) if tags or address else None


def accounts_of(users: Mapping[str, Any]) -> list[Customer]:
    """The accounts of tau-bench's `users`, less any whose key cannot be a customer id."""
    found = []
    for name, user in users.items():
        with suppress(CellError):
            if isinstance(user, dict) and (customer_id := customer(text_of(name))):
                address = _address(user.get("address"))
                methods = _methods(user.get("payment_methods"))
                found.append(Customer(id=customer_id, address=address, payment_methods=methods))
    return found


def merged_account(old: Customer | None, new: Customer) -> Customer:
    """The new account, with what was known wherever it is blank."""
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
    return tuple(_method(name, one) for name, one in by_id.items() if isinstance(one, dict))


def _method(method_id: str, method: Mapping[str, Any]) -> PaymentMethod:
    said = {name: text_of(value) for name, value in method.items() if value is not None}
    source = said.get("source", "")
    name = said.get("brand", "").title() or DETAILS["method_names"].get(source, source or "Other")
    if said.get("last_four"):
        name = f"{name} ending {said['last_four']}"
    balance = None
    with suppress(CellError):
        balance, _ = _BALANCES.read(said.get("balance", ""))
    kind = DETAILS["method_kinds"].get(source, "other")
    return PaymentMethod(id=text_of(method_id), name=name, kind=kind, balance=balance)
