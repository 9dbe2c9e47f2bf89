"""The shop whose orders are in the home's database: the demo's, and imported copies."""

from collections.abc import Callable, Iterable
from typing import Any

from sqlalchemy import ColumnElement, Connection, select, update

from regulars.storage.database.engine import Database, rows_by, upsert
from regulars.storage.database.tables import orders
from regulars.tools.orders.shop import Change, Order, loose

_COLUMNS = [orders.c[name] for name in Order.model_fields]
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
            return [Order(**{n: row[n] for n in Order.model_fields}) for row in rows.mappings()]

    def get_order(self, order_id: str) -> Order | None:
        alike = self.where(orders.c.number == loose(order_id))
        return min(alike, key=lambda order: order.id != order_id, default=None)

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
    rows = connection.execute(select(*_COLUMNS).where(*conditions)).mappings()
    return [Order(**row) for row in rows]


def save_orders(connection: Connection, saved: Iterable[Order], origin: str) -> None:
    rows = (
        order.model_dump()
        | order.model_dump(mode="json", include={"total", "items", "shipments"})
        | {"origin": origin, "number": loose(order.id)}
        for order in saved
    )
    upsert(connection, orders, *rows)
