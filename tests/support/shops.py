"""A host's own shop, and ways to stock the home's."""

from datetime import UTC, datetime, timedelta

from regulars.shop.catalog.sql_catalog import save_products
from regulars.shop.demo import retire_demo
from regulars.shop.orders.sql_shop import save_customers, save_orders
from regulars.tools import Customer, Item, Order, Payment, PaymentMethod, Product, Variant


def ago(**time):
    return datetime.now(UTC) - timedelta(**time)


def order(number="70001", status="paid", **fields):
    usual = {
        "customer_id": "c",
        "placed_at": ago(days=2),
        "total": "12.50",
        "currency": "EUR",
        "items": [Item(name="Teapot")],
        "address": "1 Old Lane",
    }
    return Order(id=number, status=status, **usual | fields)


def stock(desk, *orders):
    with desk._container.home.database.begin() as connection:
        retire_demo(connection)
        save_orders(connection, orders, "test")


def coat(size="M", quantity=1, **fields):
    usual = {"product_id": "coat", "variant_id": f"coat-{size.lower()}", "price": "100.00"}
    return Item(
        name="Coat", quantity=quantity, options={"Size": size, "Colour": "Navy"}, **usual | fields
    )


HAT = Item(name="Hat", price="20.00", sku="H1")
COATS = Product(
    id="coat",
    name="Coat",
    currency="EUR",
    variants=[
        Variant(
            id=f"coat-{name}", options={"Size": size, "Colour": colour}, price=price, stock=left
        )
        for name, size, colour, price, left in [
            ("s", "S", "Navy", "90.00", 5),
            ("m", "M", "Navy", "100.00", 5),
            ("l", "L", "Navy", "130.00", 2),
            ("xl", "XL", "Navy", "100.00", 0),
            ("m-red", "M", "Red", "100.00", 5),
            ("l-red", "L", "Red", "130.00", 5),
        ]
    ],
)
ACCOUNT = Customer(
    id="c",
    address="1 Old Lane",
    payment_methods=[
        PaymentMethod(id="visa", name="Visa ending 1111", kind="card"),
        PaymentMethod(id="pp", name="PayPal", kind="wallet"),
        PaymentMethod(id="gift", name="Gift card", kind="gift_card", balance="40.00"),
    ],
)


def coats(status="delivered", number="70001", **fields):
    """Three coats and a hat, paid by Visa."""
    usual = {
        "items": [coat(quantity=3), HAT],
        "total": "320.00",
        "payments": [] if status == "unpaid" else [Payment(amount="320.00", method="visa")],
        "delivered_at": ago(days=1) if status == "delivered" else None,
    }
    return order(number, status, **usual | fields)


def outfit(desk, *orders, account=ACCOUNT, products=(COATS,)):
    """Stock the home's shop with orders, their buyer's account and a catalogue."""
    stock(desk, *orders)
    home = desk._container.home
    with home.database.begin() as connection:
        save_customers(connection, [account], "test")
        save_products(connection, "test", products, home.clock())


def set_rules(desk, text):
    shop = desk._container
    shop.rulebook.replace("rules.yaml", text, shop.changes.actions.of_the_shop())


def order_in(desk, number="70001"):
    return desk._container.orders.find_any(number)


def account_in(desk):
    return desk._container.orders.account("c")


def status_of(desk, number):
    return desk._container.orders.find_any(number).status


def tickets_of(desk):
    return desk._container.tickets.all()


def audit(desk):
    return [proposal.state for proposal in desk._container.changes.proposals.on()]


class HostShop:
    """`before` and `after` are raised around a change's taking effect."""

    change_kinds = ("cancel", "address", "return")

    def __init__(self, *orders):
        self.orders = {one.id: one for one in orders}
        self.applied = []
        self.before = self.after = None
        self.down = False

    def list_orders(self, customer_id):
        return [self.get_order(number) for number in self.orders]

    def get_order(self, order_id):
        if self.down:
            raise TimeoutError
        return self.orders.get(order_id)

    def accepts(self, change):
        return True

    def apply(self, change):
        if self.before:
            raise self.before
        self.applied.append(change)
        self.set(change.order_id, status="cancelled")
        if self.after:
            raise self.after

    def set(self, number, **fields):
        self.orders[number] = self.orders[number].model_copy(update=fields)
