"""The shop whose orders are in the home's database: the demo's, and imported copies."""

from collections.abc import Callable, Iterable
from typing import Any

from sqlalchemy import ColumnElement, Connection, RowMapping, select, update

from regulars.storage.database.engine import Database, rows_by, upsert
from regulars.storage.database.tables import customers, orders
from regulars.tools.orders.shop import Change, Customer, Order, loose

_COLUMNS = [name for name in Order.model_fields if name in orders.c]
_DETAILS = Order.model_fields.keys() - _COLUMNS
_NEW_VALUES: dict[str, Callable[[Change], dict[str, Any]]] = {
    "cancel": lambda change: {"status": "cancelled"},
    "address": lambda change: {"address": change.address},
    "return": lambda change: {"return_requested": True},
}


class SqlShop:
    def __init__(self, database: Database) -> None:
        self._database = database

    def list_orders(self, customer_id: str) -> list[Order]:
        with self._database.connect() as connection:
            rows = connection.execute(rows_by(orders.c.customer_id), {"value": customer_id})
            return [_order(row) for row in rows.mappings()]

    def get_order(self, order_id: str) -> Order | None:
        alike = self.where(orders.c.number == loose(order_id))
        return min(alike, key=lambda order: order.id != order_id, default=None)

    def get_customer(self, customer_id: str) -> Customer | None:
        with self._database.connect() as connection:
            row = connection.execute(rows_by(customers.c.id), {"value": customer_id}).first()
        return Customer.model_validate(row.account) if row else None

    def accepts(self, change: Change) -> bool:
        """Whether it can make the change. A copy is not changed: the merchant would never know."""
        original = (orders.c.id == change.order_id, orders.c.as_of.is_(None))
        return change.kind in _NEW_VALUES and bool(self.where(*original))

    def apply(self, change: Change) -> None:
        values = _NEW_VALUES[change.kind](change)
        with self._database.begin() as connection:
            connection.execute(update(orders).where(orders.c.id == change.order_id).values(values))

    def where(self, *conditions: ColumnElement[bool]) -> list[Order]:
        with self._database.connect() as connection:
            return read_orders(connection, *conditions)


def read_orders(connection: Connection, *conditions: ColumnElement[bool]) -> list[Order]:
    return [_order(row) for row in connection.execute(select(orders).where(*conditions)).mappings()]


def save_orders(connection: Connection, saved: Iterable[Order], origin: str) -> None:
    upsert(connection, orders, *(_row(order) | {"origin": origin} for order in saved))


def read_customers(connection: Connection, ids: Iterable[str]) -> list[Customer]:
    accounts = connection.scalars(select(customers.c.account).where(customers.c.id.in_(ids)))
    return [Customer.model_validate(account) for account in accounts]


def save_customers(connection: Connection, saved: Iterable[Customer], origin: str) -> None:
    upsert(connection, customers, *(_account_row(one) | {"origin": origin} for one in saved))


def _order(row: RowMapping) -> Order:
    return Order(**{name: row[name] for name in _COLUMNS}, **row["details"] or {})


def _row(order: Order) -> dict[str, Any]:
    said = order.model_dump(mode="json", exclude_defaults=True)
    return {name: getattr(order, name) for name in _COLUMNS} | {
        "number": loose(order.id),
        "total": said.get("total"),
        "items": said.get("items", []),
        "shipments": said.get("shipments", []),
        "details": {name: said[name] for name in _DETAILS & said.keys()},
    }


def _account_row(customer: Customer) -> dict[str, Any]:
    return {
        "id": customer.id,
        "has_methods": bool(customer.payment_methods),
        "account": customer.model_dump(mode="json", exclude_defaults=True),
    }
