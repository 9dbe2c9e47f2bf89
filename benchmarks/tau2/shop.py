"""tau2's database as a writable shop, and that shop read back in tau2's terms."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from pathlib import Path
from typing import Any

from benchmarks.tau2.policy import Json, State, address_of, order_state, user_state
from regulars.graphs import Desk
from regulars.shop.catalog.sql_catalog import save_products
from regulars.shop.demo import retire_demo
from regulars.shop.orders.sql_shop import SqlShop, read_customers, save_customers, save_orders
from regulars.tools import Customer, Item, Order, Payment, PaymentMethod, Product, Shipment, Variant

STATUSES = {"pending": "paid", "processed": "shipped"}
KINDS = {"credit_card": "card", "paypal": "wallet", "gift_card": "gift_card"}
RULES = Path(__file__).parent / "rules.yaml"


@contextmanager
def opened(db: Json, **settings: Any) -> Iterator[Desk]:
    """A desk on a new home that holds the whole database and the rules."""
    with tempfile.TemporaryDirectory() as folder, Desk.open(folder, **settings) as desk:
        home, shop = desk._container.home, desk._container
        with home.database.begin() as connection:
            retire_demo(connection)
            save_orders(connection, map(_order, db["orders"].values()), "tau2")
            save_customers(connection, map(_customer, db["users"].values()), "tau2")
            save_products(
                connection, "tau2", [*map(_product, db["products"].values())], home.clock()
            )
        shop.rulebook.replace(
            RULES.name, RULES.read_text("utf-8"), shop.changes.actions.of_the_shop()
        )
        yield desk


def state_of(desk: Desk, db: Json) -> State:
    """Every order and account. What an order does not keep is read from the audit record."""
    home, changes = desk._container.home, desk._container.changes
    done = {(p.order_id, p.kind): p for p in changes.audit() if p.state == "done"}
    state = {order.id: _order_state(order, done) for order in SqlShop(home).where()}
    with home.database.connect() as connection:
        for account in read_customers(connection, db["users"]):
            balances = {m.id: m.balance for m in account.payment_methods if m.balance is not None}
            state[account.id] = user_state(account.address, balances)
    return state


def _order_state(order: Order, done: Json) -> Json:
    request = None
    if order.returns:
        kind = "exchange" if order.returns[0].new else "return"
        charges, refunds = (
            [p for p in some if p.pending] for some in (order.payments, order.refunds)
        )
        request = {
            "kind": kind,
            "items": sorted(
                (line.item.variant_id, line.new.variant_id if line.new else "")
                for line in order.returns
                for _ in range(line.item.quantity)
            ),
            "money": [
                *((p.method, p.amount) for p in charges),
                *((p.method, -p.amount) for p in refunds),
            ],
        }
    cancelled = done.get((order.id, "cancel"))
    return order_state(
        status={ours: theirs for theirs, ours in STATUSES.items()}.get(order.status, order.status),
        address=order.address,
        items=[(item.variant_id, item.price) for item in order.items for _ in range(item.quantity)],
        money=[
            *((p.method, p.amount) for p in order.payments if not p.pending),
            *((p.method, -p.amount) for p in order.refunds if not p.pending),
        ],
        request=request,
        reason=cancelled.arguments["reason"].lower() if cancelled else None,
    )


def _order(row: Json) -> Order:
    def moved(direction: str) -> list[Payment]:
        rows = (p for p in row["payment_history"] if p["transaction_type"] == direction)
        return [Payment(amount=p["amount"], method=p["payment_method_id"]) for p in rows]

    return Order(
        id=row["order_id"],
        customer_id=row["user_id"],
        status=STATUSES.get(row["status"], row["status"]),
        total=sum((item["price"] for item in row["items"]), Decimal()),
        currency="USD",
        items=[
            Item(
                name=i["name"],
                product_id=i["product_id"],
                variant_id=i["item_id"],
                options=i["options"],
                price=i["price"],
            )
            for i in row["items"]
        ],
        shipments=[
            Shipment(number=n) for parcel in row["fulfillments"] for n in parcel["tracking_id"]
        ],
        address=address_of(row["address"]),
        payments=moved("payment"),
        refunds=moved("refund"),
    )


def _customer(row: Json) -> Customer:
    methods = [
        PaymentMethod(
            id=method["id"],
            name=f"{method['brand'].title()} ending {method['last_four']}"
            if "brand" in method
            else method["source"].replace("_", " ").capitalize(),
            kind=KINDS[method["source"]],
            balance=method.get("balance"),
        )
        for method in row["payment_methods"].values()
    ]
    return Customer(id=row["user_id"], address=address_of(row["address"]), payment_methods=methods)


def _product(row: Json) -> Product:
    variants = [
        Variant(id=v["item_id"], options=v["options"], price=v["price"], available=v["available"])
        for v in row["variants"].values()
    ]
    return Product(id=row["product_id"], name=row["name"], currency="USD", variants=variants)
