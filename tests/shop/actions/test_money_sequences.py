"""Seeded sequences of changes, staff's decisions, imports and erasures, against a model shop.

The model keeps its own books, and shares no code with the product. REGULARS_SEQUENCES sets how
many sequences the slow test tries.
"""

import json
import os
import random
from collections import Counter
from dataclasses import dataclass, field
from datetime import timedelta
from decimal import Decimal
from pathlib import Path

import pytest

from regulars.shop.caller import Caller
from regulars.shop.catalog.sql_catalog import save_products
from regulars.shop.demo import retire_demo
from regulars.shop.importing.orders.importer import import_orders
from regulars.shop.orders.sql_shop import save_customers, save_orders
from regulars.shop.tickets.ticket import ticket_id
from regulars.tools import Customer, Item, Order, Payment, PaymentMethod, Product, Variant

SEQUENCES = int(os.environ.get("REGULARS_SEQUENCES", "200"))
PRICES = {"S": Decimal(20), "M": Decimal(30), "L": Decimal(45)}
GOODS = ("Anorak", "Beret", "Cardigan")
METHODS = {"Gift card": "gift_card", "Visa": "card", "PayPal": "wallet"}


def catalogue():
    return [
        Product(
            id=name,
            name=name,
            currency="EUR",
            variants=[
                Variant(id=f"{name}-{size}", options={"Size": size}, price=price)
                for size, price in PRICES.items()
            ],
        )
        for name in GOODS
    ]


@dataclass(eq=False)
class Row:
    """A line of the real order. `left` are its units that no promise has taken."""

    good: str
    size: str
    name: str
    price: Decimal
    quantity: int
    left: int
    refunded: int = 0
    is_repriced: bool = False


@dataclass(eq=False)
class Promised:
    proposal: object
    row: Row | None
    count: int
    size: str | None
    refunds: list
    charges: list
    state: str = "requested"
    is_paid_out: bool = False


@dataclass
class Books:
    """What really happened to one order."""

    status: str
    rows: list
    payments: list
    pending: list
    total: Decimal
    refunds: list = field(default_factory=list)
    promises: list = field(default_factory=list)

    def held(self, method=None):
        unpaid = [p for p in self.promises if p.state != "declined" and not p.is_paid_out]
        back = [*self.refunds, *(refund for p in unpaid for refund in p.refunds)]
        paid, gone = (
            sum(amount for by, amount in some if method in (None, by))
            for some in (self.payments, back)
        )
        return paid - gone


class Story:
    """One order's life, in the home's own shop or in one that exports it in some `layout`."""

    def __init__(self, desk, clock, seed):
        self.desk, self.clock, self.random = desk, clock, random.Random(seed)
        self.home, self.shop = desk._container.home, desk._container
        self.number, self.customer = f"N{seed}", f"buyer{seed}@example.com"
        self.layout = self.random.choice(["own", "shopify", "sheet", "sheet", "bare"])
        self.books = self.new_order()
        self.files, self.steps = [], [self.layout]
        self.is_plain = not self.books.pending
        self.figures = 0

    def new_order(self):
        rows = []
        for good in self.random.sample(GOODS, self.random.randint(1, 3)):
            size, count = self.random.choice([*PRICES]), self.random.randint(1, 3)
            rows.append(Row(good, size, good, PRICES[size], count, count))
        total = sum(row.price * row.quantity for row in rows) + self.random.choice([0, 0, 4])
        ways = [[("Visa", total)]] * 3 + [[]]
        if self.layout in ("own", "sheet"):
            ways += [[("Gift card", total - 12), ("Visa", Decimal(12))]] * 2
        payments = list(self.random.choice(ways))
        pending = [] if payments else [("Visa", total)]
        status = self.random.choice(["paid", "delivered"])
        return Books(status, rows, payments, pending, total)

    def run(self):
        self.open()
        asking = [self.ask] * 6
        elsewhere = [self.decide, self.pay_out, self.export] * 2
        elsewhere += [self.goodwill, self.rename, self.reprice, self.import_an_old_file]
        for _ in range(12):
            self.clock.skip(minutes=5)
            step = self.random.choice([*asking, self.deliver, *elsewhere * (self.layout != "own")])
            step = self.erase if self.random.random() < 0.02 else step
            self.steps.append(step.__name__)
            step()

    def open(self):
        methods = [PaymentMethod(id=name, name=name, kind=kind) for name, kind in METHODS.items()]
        books = self.books
        if self.layout != "own":
            return self.export()
        order = Order(
            id=self.number,
            customer_id=self.customer,
            status=books.status,
            delivered_at=self.clock(),
            total=books.total,
            currency="EUR",
            items=[
                Item(
                    name=row.name,
                    quantity=row.quantity,
                    price=row.price,
                    product_id=row.good,
                    variant_id=f"{row.good}-{row.size}",
                    options={"Size": row.size},
                )
                for row in books.rows
            ],
            payments=[
                Payment(amount=amount, method=by, pending=not books.payments)
                for by, amount in books.payments or books.pending
            ],
        )
        with self.home.database.begin() as connection:
            save_orders(connection, [order], "test")
            save_customers(connection, [Customer(id=self.customer, payment_methods=methods)], "t")
        return None

    def ask(self):
        books, choice = self.books, self.random.choice
        row = choice([row for row in books.rows if row.quantity])
        count = self.random.randint(1, row.quantity)
        size = choice(sorted(PRICES.keys() - {row.size}))
        name = f"{row.good}-{row.size}" if self.layout != "bare" else f"{row.name} {row.size}"
        units, to = {"items": [name], "quantities": [count]}, choice([None, None, *METHODS])
        swap = units | {"new_items": [size], "payment_method": to}
        if books.status == "delivered":
            kind, given = choice([("return", units | {"refund_to": to})] * 3 + [("exchange", swap)])
        else:
            payment = ("payment", {"payment_method": to or "PayPal"})
            kind, given = choice([("items", swap)] * 3 + [("cancel", {}), payment])
        self.steps.append((kind, given))
        is_certain = self.is_plain and kind == "return" and row.left >= count and to is None
        expected = min(row.price * count, books.held()) if is_certain else None
        expected = None if row.is_repriced else expected

        caller = Caller(self.customer, f"t{self.number}")
        result = self.shop.action_tools.propose(caller, kind, {"order_id": self.number} | given)
        refunds = []
        for proposal_id in result.proposed:
            self.shop.changes.mark_asked(caller, [proposal_id], "turn")
            proposal = self.shop.changes.confirm(self.shop.changes.proposals.get(proposal_id))
            assert proposal.state in ("done", "requested"), self.steps
            refunds = self.note(proposal, row if "items" in given else None, count, size)
        if expected:
            assert sum(amount for _, amount in refunds) == expected, self.steps

    def note(self, proposal, row, count, size):
        books, money = self.books, proposal.money
        refunds, charges = (
            [(t.name, t.amount) for t in money if t.direction == direction and t.amount]
            for direction in ("refund", "charge")
        )
        self.steps.append((proposal.state, refunds, charges))
        if any(t.amount is None for t in money):
            assert not proposal.direct, self.steps
            self.is_plain = False
            row = None  # staff will look, and promise nothing that is not there
        if proposal.kind == "payment":
            for other in books.promises:
                if (other.proposal.kind, other.state) == ("payment", "requested"):
                    other.state = "declined"
        assert sum(amount for _, amount in refunds) <= max(books.held(), 0), self.steps
        payers = {by for by, _ in books.payments}
        earlier = {by for promised in books.promises for by, _ in promised.refunds}
        for method, amount in refunds:
            if method in payers and earlier <= payers and len(payers) > 1:
                assert amount <= books.held(method) or books.held(method) <= 0, self.steps
        if row:
            assert count <= row.left, self.steps
            row.left -= count
        self.figures += bool(refunds)
        self.is_plain &= proposal.direct or proposal.kind in ("return", "exchange")
        self.is_plain &= all(by is None or books.held(by) > 0 for by, _ in refunds)
        promised = Promised(proposal, row, count, size, refunds, charges, proposal.state)
        books.promises.append(promised)
        if proposal.direct:
            self.carry_out(promised)
        return refunds

    def carry_out(self, promised):
        books, kind, row = self.books, promised.proposal.kind, promised.row
        promised.is_paid_out = True
        books.refunds += promised.refunds
        books.payments += promised.charges if kind != "exchange" else []
        if kind == "cancel":
            books.status = "cancelled"
        elif row and kind == "return":
            row.refunded += promised.count
        elif row and kind == "items":
            price, size, count = PRICES[promised.size], promised.size, promised.count
            row.quantity -= count
            books.total += (price - row.price) * count
            new = next((r for r in books.rows if (r.good, r.size) == (row.good, size)), None)
            if new is None:
                books.rows.append(new := Row(row.good, size, row.name, price, 0, 0))
            new.quantity, new.left = new.quantity + count, new.left + count

    def decide(self):
        waiting = [p for p in self.books.promises if p.state == "requested"]
        if not waiting:
            return
        promised = self.random.choice(waiting)
        is_possible = (
            promised.proposal.kind in ("return", "exchange") or self.books.status == "paid"
        )
        done = promised.is_paid_out or (is_possible and self.random.random() < 0.7)
        self.steps.append((promised.proposal.kind, promised.refunds, done))
        ticket = self.shop.tickets.get(ticket_id(promised.proposal.ticket))
        self.shop.staff_requests.decide(ticket, promised.proposal, done=done)
        promised.state = "done" if done else "declined"
        if not done and promised.row:
            promised.row.left += promised.count
        if (
            done
            and not promised.is_paid_out
            and promised.proposal.kind not in ("return", "exchange")
        ):
            self.carry_out(promised)

    def pay_out(self):
        """The shop refunds a return, whether or not staff have marked it yet."""
        due = [
            p
            for p in self.books.promises
            if p.proposal.kind in ("return", "exchange") and p.state != "declined"
            if not p.is_paid_out
        ]
        if due:
            self.carry_out(self.random.choice(due))
            if self.random.random() < 0.7:
                self.export()

    def goodwill(self):
        """A refund that nobody promised. Its cents tell it from those that were."""
        if self.books.held("Visa") > 8 < self.books.held():
            amount = self.random.randint(
                1, int(min(self.books.held("Visa"), self.books.held())) - 1
            )
            self.books.refunds.append(("Visa", amount + Decimal("0.01")))
            self.is_plain &= not self.books.promises
            self.export()

    def rename(self):
        for row in self.random.sample(
            self.books.rows, self.random.randint(1, len(self.books.rows))
        ):
            row.name = f"{self.random.choice(['Winter', 'Classic', 'New'])} {row.good.lower()}"
        self.is_plain &= self.layout != "bare"
        self.export()

    def reprice(self):
        row = self.random.choice(self.books.rows)
        row.price -= 1
        row.is_repriced = True
        self.export()

    def deliver(self):
        if self.books.status == "paid" and self.layout != "own":
            self.books.status = "delivered"
            self.export()

    def erase(self):
        self.desk.erase(self.customer)

    def export(self):
        self.files.append(json.dumps([self.as_exported()], default=str))
        self.load(self.files[-1])

    def import_an_old_file(self):
        """As a copy, so that its modified time is new. It may look just like a newer one."""
        old = self.random.choice(self.files)
        self.load(old)
        if old != self.files[-1]:
            self.is_plain = False
            self.steps.append(self.files.index(old))

    def load(self, text):
        path = Path(f"{self.number}.json")
        path.write_text(text)
        os.utime(path, (self.clock().timestamp(),) * 2)
        import_orders(self.home, [path])

    def as_exported(self):
        books = self.books
        rows = [row for row in books.rows if row.quantity]
        is_delivered = books.status == "delivered"
        if self.layout == "shopify":
            lines = [
                {"id": books.rows.index(r) + 1, "name": r.name, "quantity": r.quantity}
                | {"price": r.price, "product_id": r.good, "variant_id": f"{r.good}-{r.size}"}
                for r in rows
            ]
            units = [
                {"line_item_id": books.rows.index(row) + 1, "quantity": row.refunded}
                for row in rows
                if row.refunded
            ]
            made = [{"amount": amount, "gateway": by} for by, amount in books.refunds]
            return {
                "name": self.number,
                "email": self.customer,
                "currency": "EUR",
                "total_price": books.total,
                "financial_status": "paid" if books.payments else "authorized",
                "payment_gateway_names": sorted({by or "Visa" for by, _ in books.payments}),
                "fulfillment_status": "fulfilled" if is_delivered else None,
                "cancelled_at": self.clock() if books.status == "cancelled" else None,
                "line_items": lines,
                "refunds": [{"transactions": made, "refund_line_items": units}],
            }
        order = {"id": self.number, "customer_id": self.customer, "status": books.status}
        order |= {"total": books.total, "currency": "EUR"}
        order |= {"delivered_at": self.clock() - timedelta(hours=1)} if is_delivered else {}
        order["items"] = [
            {"name": row.name, "quantity": row.quantity, "unit_price": row.price, "size": row.size}
            | ({"sku": f"{row.good}-{row.size}"} if self.layout == "sheet" else {})
            for row in rows
        ]
        if self.layout == "bare":
            order["payment_status"] = "paid" if books.payments else "authorized"
            return order | {"refund_amount": str(sum(amount for _, amount in books.refunds))}
        order["payments"] = [
            {"amount": amount, "method": by, "pending": not books.payments}
            for by, amount in books.payments or books.pending
        ]
        return order | {"refunds": [{"amount": a, "method": by} for by, a in books.refunds]}


def figures_given(desk, clock, seeds):
    with desk._container.home.database.begin() as connection:
        retire_demo(connection)
        save_products(connection, "test", catalogue(), clock())
    figures = Counter()
    for seed in seeds:
        story = Story(desk, clock, seed)
        story.steps.append(seed)
        story.run()
        figures[story.layout] += story.figures
    return figures


def test_no_sequence_promises_more_than_is_held_or_a_unit_twice(open_timed, clock):
    assert sum(figures_given(open_timed(), clock, range(20)).values()) > 15


@pytest.mark.slow
def test_nor_does_any_of_many_more(open_timed, clock):
    figures = figures_given(open_timed(), clock, range(20, 20 + SEQUENCES))
    assert min(figures.values()) > SEQUENCES / 10
