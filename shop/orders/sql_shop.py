"""The shop whose orders are in the home's database: the demo's orders, and imported copies."""

import json
from collections.abc import Iterable, Mapping
from typing import Any, cast

from sqlalchemy import ColumnElement, Connection, Text, bindparam, exists, select, update

from regulars.shop.orders import amendments
from regulars.shop.orders.applying import FIELD_UPDATES, account_after, order_after
from regulars.shop.orders.former_values import with_former_values
from regulars.shop.orders.relevant import NEWEST_ORDERS, Mentioned, OrderSummary, relevant_order_ids
from regulars.shop.orders.shop import Change, Customer, Order, normalize_order_id
from regulars.storage.database.compiled_query import Row
from regulars.storage.database.engine import upsert
from regulars.storage.database.tables import customers, orders
from regulars.storage.home import Home

_COLUMNS = {name: name for name in Order.model_fields if name in orders.c}
"""The column of each field that has one."""
_COLUMNS["unlisted_return"] = "return_requested"
_DETAILS = Order.model_fields.keys() - _COLUMNS
"""The fields with no column of their own, which are stored as JSON in `details`."""
_HAS_ACCOUNTS = select(
    exists().select_from(customers).label("some"),
    exists().where(customers.c.has_methods).label("with_methods"),
)
_OF_CUSTOMER = orders.c.customer_id == bindparam("customer", "")
_NEWEST_FIRST = orders.c.placed_at.desc().nulls_last()
_NEWEST = select(orders).where(_OF_CUSTOMER).order_by(_NEWEST_FIRST).limit(NEWEST_ORDERS + 1)
_SUMMARIES = (
    select(
        orders.c.id, orders.c.number, orders.c.status, orders.c["items"].cast(Text).label("items")
    )
    .where(_OF_CUSTOMER)
    .order_by(_NEWEST_FIRST)
)


class SqlShop:
    """A `WritableShop` over the home's `orders` and `customers` tables."""

    change_kinds = frozenset({*FIELD_UPDATES, "default_address"})

    def __init__(self, home: Home) -> None:
        self._home = home
        self._database = home.database

    def list_orders(self, customer_id: str) -> list[Order]:
        rows = self._database.rows_by(orders.c.customer_id, customer_id)
        return [_order(row._asdict()) for row in rows]

    def relevant_to(self, customer_id: str, mentioned: Mentioned) -> list[Order]:
        """Return the customer's newest and relevant orders, without loading the rest."""
        rows = self._database.read(_NEWEST, customer=customer_id)
        if len(rows) > NEWEST_ORDERS:
            summaries = self._database.read(_SUMMARIES, customer=customer_id)
            wanted = relevant_order_ids([*map(_summary, summaries)], mentioned)
            for order_id in wanted - {row.id for row in rows}:
                rows += self._database.rows_by(orders.c.id, order_id)
        return [_order(row._asdict()) for row in sorted(rows, key=lambda row: row.id)]

    def get_order(self, order_id: str) -> Order | None:
        """Return the order with this number, preferring an exact match of its id."""
        alike = self.where(orders.c.number == normalize_order_id(order_id))
        return min(alike, key=lambda order: order.id != order_id, default=None)

    def customer_account(self, customer_id: str) -> Customer | None:
        rows = self._database.rows_by(customers.c.id, customer_id)
        return Customer.model_validate(rows[0].account) if rows else None

    def accounts(self) -> tuple[bool, bool]:
        """Return whether any account is stored, and whether any has a payment method."""
        ((some, with_methods),) = self._database.read(_HAS_ACCOUNTS)
        return bool(some), bool(with_methods)

    def accepts(self, change: Change) -> bool:
        return True

    def apply(self, change: Change) -> None:
        """Change the order and its buyer's account in one transaction."""
        with (
            self._home.locks.hold("account", change.customer_id),
            self._database.begin() as connection,
        ):
            for account in read_customers(connection, [change.customer_id]):
                row = _account_row(account_after(account, change))
                connection.execute(
                    update(customers).where(customers.c.id == account.id).values(row)
                )
            for order in read_orders(connection, orders.c.id == change.order_id):
                row = _row(order_after(order, change, self._home.clock()))
                connection.execute(update(orders).where(orders.c.id == order.id).values(row))

    def amend(self, change: Change) -> None:
        """Record a change that staff made in the real shop. This is idempotent."""
        now = self._home.clock()
        with self._home.locks.hold("order-import"), self._database.begin() as connection:
            if amendments.is_recorded(connection, change.id):
                return
            if change.kind == "default_address":
                for account in read_customers(connection, [change.customer_id]):
                    new_account = account_after(account, change)
                    amendments.record(connection, change.id, now, account, new_account)
                    update_account = update(customers).where(customers.c.id == account.id)
                    connection.execute(update_account.values(_account_row(new_account)))
            elif change.kind in FIELD_UPDATES:
                for order in read_orders(connection, orders.c.id == change.order_id):
                    # A copy gets its payments and refunds from the shop's next export instead.
                    without_money = change.model_copy(update={"payments": (), "refunds": ()})
                    omits_money = order.as_of and change.kind != "payment"
                    new = order_after(order, without_money if omits_money else change, now)
                    new = with_former_values(order, new) if order.as_of else new
                    amendments.record(connection, change.id, now, order, new)
                    connection.execute(
                        update(orders).where(orders.c.id == order.id).values(_row(new))
                    )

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


def _order(row: Mapping[Any, Any]) -> Order:
    fields = {name: row[column] for name, column in _COLUMNS.items()}
    return Order(**fields, **row["details"] or {})


def _summary(row: Row) -> OrderSummary:
    """Convert a row to an `OrderSummary`, unescaping its item names if need be.

    PostgreSQL returns the JSON with non-ASCII characters escaped, so Chinese would not match.
    """
    if "\\u" not in row.items:
        return cast(OrderSummary, row)
    return OrderSummary(*row)._replace(items=json.dumps(json.loads(row.items), ensure_ascii=False))


def _row(order: Order) -> dict[str, Any]:
    as_json = order.model_dump(mode="json", exclude_defaults=True)
    return {column: getattr(order, name) for name, column in _COLUMNS.items()} | {
        "number": normalize_order_id(order.id),
        "total": as_json.get("total"),
        "items": as_json.get("items", []),
        "shipments": as_json.get("shipments", []),
        "details": {name: as_json[name] for name in _DETAILS & as_json.keys()},
    }


def _account_row(customer: Customer) -> dict[str, Any]:
    return {
        "id": customer.id,
        "has_methods": bool(customer.payment_methods),
        "account": customer.model_dump(mode="json", exclude_defaults=True),
    }
