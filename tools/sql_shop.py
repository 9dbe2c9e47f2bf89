"""The shop whose orders are in the home's database."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import ColumnElement, Engine, select

from regulars.storage.database import upsert
from regulars.storage.tables import orders
from regulars.tools.shop import Order


class SqlShop:
    def __init__(self, database: Engine) -> None:
        self._database = database

    def list_orders(self, customer_id: str) -> list[Order]:
        return self.where(orders.c.customer_id == customer_id)

    def get_order(self, customer_id: str, order_id: str) -> Order | None:
        return next(
            iter(self.where(orders.c.customer_id == customer_id, orders.c.id == order_id)), None
        )

    def where(self, *conditions: ColumnElement[bool]) -> list[Order]:
        query = select(*(orders.c[name] for name in Order.model_fields)).where(*conditions)
        with self._database.connect() as connection:
            return [Order(**row) for row in connection.execute(query).mappings()]

    def save(self, saved: Sequence[Order], origin: str, at: datetime) -> None:
        rows = (
            order.model_dump()
            | order.model_dump(mode="json", include={"total", "items", "shipments"})
            | {"origin": origin, "saved_at": at}
            for order in saved
        )
        with self._database.begin() as connection:
            upsert(connection, orders, *rows)
