"""The shop whose orders are in the home's database: the demo's, and imported copies."""

from collections.abc import Iterable
from typing import Any, cast

from sqlalchemy import ColumnElement, Connection, RowMapping, exists, select, update

from regulars.storage.database.engine import rows_by, upsert
from regulars.storage.database.tables import customers, orders
from regulars.storage.home import Home
from regulars.tools.orders.applying import NEW_VALUES, account_after, order_after
from regulars.tools.orders.shop import Change, Customer, FullChange, Order, loose

_COLUMNS = [name for name in Order.model_fields if name in orders.c]
_DETAILS = Order.model_fields.keys() - _COLUMNS
_HAS_ACCOUNTS = select(exists().select_from(customers), exists().where(customers.c.has_methods))


class SqlShop:
    def __init__(self, home: Home) -> None:
        self._home = home
        self._database = home.database

    @property
    def full_changes(self) -> set[str]:
        return {*NEW_VALUES, "default_address"}

    def list_orders(self, customer_id: str) -> list[Order]:
        with self._database.connect() as connection:
            rows = connection.execute(rows_by(orders.c.customer_id), {"value": customer_id})
            return [_order(row) for row in rows.mappings()]

    def get_order(self, order_id: str) -> Order | None:
        alike = self.where(orders.c.number == loose(order_id))
        return min(alike, key=lambda order: order.id != order_id, default=None)

    def customer_account(self, customer_id: str) -> Customer | None:
        with self._database.connect() as connection:
            row = connection.execute(rows_by(customers.c.id), {"value": customer_id}).first()
        return Customer.model_validate(row.account) if row else None

    def accounts(self) -> tuple[bool, bool]:
        """Whether it has any customer's account, and whether any has a payment method."""
        with self._database.connect() as connection:
            some, with_methods = connection.execute(_HAS_ACCOUNTS).one()
        return bool(some), bool(with_methods)

    def accepts(self, change: Change) -> bool:
        return change.kind in self.full_changes

    def apply(self, change: Change) -> None:
        """Change the order and its buyer's account together."""
        full = cast(FullChange, change)
        with self._home.locks.hold("account", full.customer_id), self._database.begin() as sql:
            for account in read_customers(sql, [full.customer_id]):
                row = _account_row(account_after(account, full))
                sql.execute(update(customers).where(customers.c.id == account.id).values(row))
            for order in read_orders(sql, orders.c.id == full.order_id):
                row = _row(order_after(order, full, self._home.clock()))
                sql.execute(update(orders).where(orders.c.id == order.id).values(row))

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
