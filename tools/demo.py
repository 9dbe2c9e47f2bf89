"""The demo shop, which a home serves while it has no shop data of its own."""

from datetime import datetime, time, timedelta
from pathlib import Path
from typing import Any

from sqlalchemy import func, select

from regulars.memory.resources import load_yaml
from regulars.storage.home import Home
from regulars.storage.tables import orders, passages
from regulars.tools.knowledge import DEMO, Knowledge, Passage
from regulars.tools.shop import Order
from regulars.tools.sql_shop import SqlShop

CUSTOMERS = {"zh": "xiaowang", "en": "alice"}

_FILES = Path(__file__).parent / "data" / "demo"


def has_own_data(home: Home) -> bool:
    with home.database.connect() as connection:
        return any(
            connection.scalar(select(table.c.id).where(table.c.origin != DEMO).limit(1))
            for table in (orders, passages)
        )


def stock_demo(home: Home, shop: SqlShop, knowledge: Knowledge) -> None:
    """Once a day, so that the demo's dates stay relative to today."""
    now = home.clock()
    with home.locks.hold("demo"):
        with home.database.connect() as connection:
            stocked = connection.scalar(
                select(func.max(orders.c.saved_at)).where(orders.c.origin == DEMO)
            )
        if stocked is None or stocked.astimezone(now.tzinfo).date() != now.date():
            knowledge.replace(DEMO, _policies() + _products())
            shop.save([_order(row, now) for row in load_yaml(_FILES / "orders.yaml")], DEMO, now)


def _order(row: dict[str, Any], now: datetime) -> Order:
    def moment(days_ago: int, clock: str) -> datetime:
        day = now.date() - timedelta(days=days_ago)
        return datetime.combine(day, time.fromisoformat(clock), now.tzinfo)

    for shipment in row.get("shipments", ()):
        shipment["events"] = [{"at": moment(*at), "text": text} for *at, text in shipment["events"]]
    times = {name: moment(*row[name]) for name in ("placed_at", "delivered_at") if name in row}
    return Order.model_validate(row | times)


def _policies() -> list[Passage]:
    return [Passage("policy", **row) for row in load_yaml(_FILES / "policies.yaml")]


def _products() -> list[Passage]:
    found = []
    for row in load_yaml(_FILES / "products.yaml"):
        versions = [row.pop(language) for language in CUSTOMERS]
        shared = row | {"names": [name for name, _, _ in versions]}
        found += [
            Passage("product", "catalogue", name, about, shared | {"price": price})
            for name, price, about in versions
        ]
    return found
