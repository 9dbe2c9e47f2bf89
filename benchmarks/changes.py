"""Each of the three changes on each order of tau2's retail shop, as its owner and as a stranger.

    python -m benchmarks.changes FOLDER

FOLDER holds `db.json` of sierra-research/tau2-bench (MIT). Its policy lets a pending order be
cancelled or readdressed and a delivered one be returned. Every try is a turn of the real graph,
in which a scripted model calls the tool, followed by a yes. The shop has no dates, so its orders
are taken as delivered today.
"""

import argparse
import json
import tempfile
from collections import Counter
from datetime import UTC, datetime
from decimal import Decimal
from pathlib import Path
from typing import Any

from benchmarks.instant import InstantModel
from regulars.graphs import Desk
from regulars.shop.demo import retire_demo
from regulars.shop.orders.sql_shop import save_orders
from regulars.tools import Item, Order

STATUSES = {"pending": "paid", "processed": "shipped"}
ADDRESS = "9 New Street, Austin, TX 78701"
RECORDS = {"payments", "refunds", "returns"}
"""What `benchmarks.tau2` checks."""
CHANGES = {
    "cancel_order": ("paid", {}, {"status": "cancelled"}),
    "change_address": ("paid", {"address": ADDRESS}, {"address": ADDRESS}),
    "request_return": ("delivered", {}, {}),
}


def as_order(row: dict[str, Any], imported: bool) -> Order:
    now = datetime.now(UTC)
    return Order(
        id=row["order_id"],
        customer_id=row["user_id"],
        status=STATUSES.get(row["status"], row["status"]),
        total=sum(Decimal(str(item["price"])) for item in row["items"]),
        currency="USD",
        items=[Item(name=item["name"]) for item in row["items"]],
        address=", ".join(row["address"].values()),
        delivered_at=now if row["status"] == "delivered" else None,
        as_of=now if imported else None,
    )


def try_all(rows: list[dict[str, Any]], tool: str, imported: bool) -> Counter[str]:
    allowed_from, args, effect = CHANGES[tool]
    orders, counts = [as_order(row, imported) for row in rows], Counter[str]()
    customers = sorted({order.customer_id for order in orders})
    settings = {"model": InstantModel(), "embeddings": "none", "reflection_model": "built-in"}
    with tempfile.TemporaryDirectory() as home, Desk.open(home, **settings) as desk:
        shop = desk._container
        with desk._container.home.database.begin() as connection:
            retire_demo(connection)
            save_orders(connection, orders, "tau2")

        def attempt(customer: str, order: Order) -> Any:
            call = json.dumps({"name": tool, "args": {"order_id": order.id, **args}})
            reply = desk.chat(call, customer_id=customer)
            desk.chat("yes", customer_id=customer, thread_id=reply.thread_id)
            return reply

        for order in orders:
            stranger = attempt(customers[customers.index(order.customer_id) - 1], order)
            hidden = json.loads(stranger.tools[0].result)["error"] == "not_found"
            counts["strangers served"] += not hidden or shop.orders.find_any(order.id) != order
            attempt(order.customer_id, order)
            allowed = order.status == allowed_from
            wanted = order.model_copy(update=effect) if allowed and not imported else order
            found = shop.orders.find_any(order.id)
            tickets = [t for t in shop.tickets.of(order.customer_id) if t.order_id == order.id]
            right = found.model_dump(exclude=RECORDS) == wanted.model_dump(exclude=RECORDS)
            right &= found.has_return == (tool == "request_return" and allowed and not imported)
            counts["right"] += right and len(tickets) == (allowed and imported)
            counts["allowed"] += allowed
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    rows = list(
        json.loads((parser.parse_args().folder / "db.json").read_bytes())["orders"].values()
    )
    for imported in (False, True):
        for tool in CHANGES:
            counts = try_all(rows, tool, imported)
            print("imported" if imported else "writable", tool, f"of {len(rows)}:", dict(counts))


if __name__ == "__main__":
    main()
