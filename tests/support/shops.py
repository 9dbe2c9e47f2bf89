"""A host's own shop, and ways to stock the home's."""

from datetime import UTC, datetime, timedelta

from regulars.tools import Item, Order
from regulars.tools.demo import retire_demo
from regulars.tools.orders.sql_shop import save_orders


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


def status_of(desk, number):
    return desk._container.shop.orders.anybodys(number).status


def tickets_of(desk):
    return desk._container.shop.tickets.all()


def audit(desk):
    return [proposal.state for proposal in desk._container.shop.changes.proposals.on()]


class HostShop:
    """`before` and `after` are raised around a change's taking effect."""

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
