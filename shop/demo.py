"""The demo shop, which a home serves while it has no shop data of its own."""

from datetime import UTC, datetime, time, timedelta
from decimal import Decimal
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, delete, update

from regulars.shop.catalog.catalog import Product, Variant
from regulars.shop.catalog.sql_catalog import DEMO, save_products
from regulars.shop.knowledge.passages import Passage, save_passages
from regulars.shop.orders.shop import Customer, Item, Order, Payment
from regulars.shop.orders.sql_shop import save_customers, save_orders
from regulars.storage.database.engine import insert_for
from regulars.storage.database.marks import get_mark, read_mark, set_mark
from regulars.storage.database.tables import (
    amendments,
    changes,
    customers,
    grants,
    marks,
    orders,
    tickets,
)
from regulars.storage.home import Home
from regulars.text.locales import SOURCE
from regulars.text.locales.codes import best_match
from regulars.text.resources import load_yaml

RETIRED = "retired"
"""The value of the `DEMO` mark once the demo is removed. Until then, the date it was written."""

_FILES = Path(__file__).parent / "data" / "demo"
_SHOP = load_yaml(_FILES / "shop.yaml")
_LANGUAGES = _SHOP["languages"]
_CONTACT_DETAILS = {row["customer"]: row["contact"] for row in _LANGUAGES.values()}

CUSTOMERS: dict[str, str] = {code: row["customer"] for code, row in _LANGUAGES.items()}
"""The demo's customers, by the codes of their languages."""
DEFAULT_CUSTOMER: str = _SHOP["default_customer"]


def demo_customer(code: str | None) -> str:
    """Return the demo customer who best suits somebody who writes in this language."""
    return CUSTOMERS[best_match(code, CUSTOMERS) or SOURCE] if code else DEFAULT_CUSTOMER


def serves_demo(home: Home) -> bool:
    return read_mark(home.database, DEMO) != RETIRED


def retire_demo(connection: Connection) -> None:
    """Remove the demo shop permanently.

    Call this in the transaction that imports real data, before the data is written.
    """
    if get_mark(connection, DEMO) == RETIRED:
        return
    set_mark(connection, DEMO, RETIRED)
    is_demo_ticket = tickets.c.owner.in_(CUSTOMERS.values())
    connection.execute(update(tickets).where(is_demo_ticket).values(status="closed", hand_off=None))
    for table in (changes, grants, amendments):
        connection.execute(delete(table))
    for table in (orders, customers):
        connection.execute(delete(table).where(table.c.origin == DEMO))
    save_passages(connection, DEMO, [])
    save_products(connection, DEMO, [], datetime.now(UTC))


def refresh_demo(home: Home) -> None:
    """Write the demo's orders, pages and products, once a day so that their dates stay recent."""
    now = home.clock()
    today = str(now.date())
    with home.database.begin() as connection:
        if get_mark(connection, DEMO) in (today, RETIRED):
            return
        claim = insert_for(connection.dialect.name, marks).values(name=DEMO, value=today)
        claim = claim.on_conflict_do_update(
            marks.primary_key, set_={"value": today}, where=marks.c.value.not_in((today, RETIRED))
        )
        if connection.scalar(claim.returning(marks.c.name)):  # None if another process was first
            _write_demo(connection, now)


def _write_demo(connection: Connection, now: datetime) -> None:
    save_passages(connection, DEMO, _policies())
    products, accounts = _products(), _accounts()
    save_products(connection, DEMO, products, now)
    save_customers(connection, accounts.values(), DEMO)
    demo_orders = [_order(row, products, now) for row in load_yaml(_FILES / "orders.yaml")]
    save_orders(connection, (_with_payments(one, accounts) for one in demo_orders), DEMO)
    # The orders were reset, so the promises of finished changes no longer count against them.
    connection.execute(update(changes).where(changes.c.state == "done").values(promise={}))


def _order(row: dict[str, Any], products: list[Product], now: datetime) -> Order:
    """Build an order from a row of `orders.yaml`, whose times are [days ago, time of day]."""

    def moment(days_ago: int, clock: str) -> datetime:
        day = now.date() - timedelta(days=days_ago)
        return datetime.combine(day, time.fromisoformat(clock), now.tzinfo)

    for shipment in row.get("shipments", ()):
        shipment["events"] = [{"at": moment(*at), "text": text} for *at, text in shipment["events"]]
    times = {name: moment(*row[name]) for name in ("placed_at", "delivered_at") if name in row}
    items = {"items": [_item(item, products) for item in row["items"]]}
    return Order.model_validate(row | times | items | _CONTACT_DETAILS[row["customer_id"]])


def _item(row: dict[str, Any], products: list[Product]) -> Item:
    product, variant = next(
        (p, v) for p in products for v in p.variants if v.id == row["variant_id"]
    )
    return Item(**row, product_id=product.id, options=variant.options, price=variant.price)


def _with_payments(order: Order, accounts: dict[str | None, Customer]) -> Order:
    """Return the order as paid by its buyer's first method, and refunded if it has ended."""
    if order.status == "unpaid" or order.total is None:
        return order
    paid = (Payment(amount=order.total, method=accounts[order.customer_id].payment_methods[0].id),)
    ended = order.status in ("cancelled", "refunded")
    return order.model_copy(update={"payments": paid, "refunds": paid if ended else ()})


def _accounts() -> dict[str | None, Customer]:
    return {row["id"]: Customer(**row) for row in load_yaml(_FILES / "customers.yaml")}


def _policies() -> list[Passage]:
    return [Passage(**row) for row in load_yaml(_FILES / "policies.yaml")]


def _products() -> list[Product]:
    rows = load_yaml(_FILES / "products.yaml")
    return [_product(name, row, language) for name, row in rows.items() for language in CUSTOMERS]


def _product(handle: str, row: dict[str, Any], language: str) -> Product:
    """Build one language's version of a product from a row of `products.yaml`."""
    name, price, description, ingredients = row[language]
    option_names = _LANGUAGES[language]["options"]
    variants = [
        Variant(
            id=f"{handle}-{language}-{number}",
            options={
                option_names[option]: value if isinstance(value, str) else value[language]
                for option, value in chosen.items()
            },
            price=(price * Decimal(str(price_factor))).quantize(Decimal("0.01")),
            stock=stock,
        )
        for number, (chosen, stock, price_factor) in enumerate(row["variants"], 1)
    ]
    return Product(
        id=f"{handle}-{language}",
        name=name,
        description=description,
        ingredients=ingredients,
        variants=tuple(variants),
        currency=_LANGUAGES[language]["currency"],
        url=f"https://shop.example.com/{language}/products/{handle}",
    )
