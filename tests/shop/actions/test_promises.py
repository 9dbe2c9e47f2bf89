"""No refund is more than the shop holds, and no unit or last piece of stock is promised twice."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from decimal import Decimal
from threading import Barrier

import pytest
from sqlalchemy import select, update

from regulars.shop.caller import Caller
from regulars.shop.demo import refresh_demo
from regulars.storage.database.tables import changes
from regulars.text.locales import shipped
from regulars.tools import Item, Line, Payment, Product, Variant
from tests.support import wording
from tests.support.shops import COATS, HostShop, coat, order, order_in, outfit, stock

VISA = Payment(amount="120.00", method="visa")
SPLIT = [Payment(amount="105.00", method="gift"), Payment(amount="15.00", method="visa")]
ONE = {"items": ["lamp"], "quantities": [1]}
SMALLER = {"items": ["coat"], "new_items": ["S"]}


class Till:
    """A customer's requests and staff's decisions, without a model between."""

    def __init__(self, desk, clock):
        self.desk, self.clock, self.shop = desk, clock, desk._container

    def lamps(self, status="delivered", **fields):
        """Two lamps at 60.00, as a fresh export has them."""
        usual = {
            "items": [Item(name="Lamp", quantity=2, price="60.00")],
            "total": "120.00",
            "payments": [VISA],
            "delivered_at": self.clock() if status == "delivered" else None,
            "as_of": self.clock(),
        }
        return order(status=status, **usual | fields)

    def one_coat(self, status="paid", **fields):
        paid = [Payment(amount="100.00", method="visa")]
        return self.lamps(
            status, **{"items": [coat()], "total": "100.00", "payments": paid} | fields
        )

    def ask(self, kind, number="70001", customer="c", **given):
        """The proposal, once asked, or else the tool's result."""
        caller = Caller(customer, f"thread of {customer}")
        result = self.shop.action_tools.propose(caller, kind, {"order_id": number} | given)
        if not result.proposed:
            return result.text
        self.shop.changes.mark_asked(caller, result.proposed, "turn")
        return self.shop.changes.proposals.get(result.proposed[0])

    def confirm(self, kind, **given):
        return self.shop.changes.confirm(self.ask(kind, **given))

    def decide(self, request, done=True):
        ticket = next(t for t in self.shop.tickets.all() if t.number == request.ticket)
        self.shop.staff_requests.decide(ticket, request, done=done)

    def question(self, proposal, language="en"):
        return self.shop.changes.question(proposal, shipped(language))


@pytest.fixture
def till(open_timed, clock):
    return Till(open_timed(), clock)


def refunds(proposal):
    return [(t.method or t.name, t.amount) for t in proposal.money if t.direction == "refund"]


def has_no_figure(proposal):
    return not proposal.direct and [t.amount for t in proposal.money] == [None]


@pytest.mark.parametrize("pending", [False, True])
def test_an_order_that_is_refunded_in_full_is_promised_nothing(till, pending):
    outfit(till.desk, till.lamps(refunds=[Payment(amount=120, pending=pending)]))
    assert "already_refunded" in till.ask("return")
    assert "already_refunded" in till.ask("exchange", items=["lamp"], new_items=["same"])


@pytest.mark.parametrize("fields", [{}, {"as_of": None}])
def test_returns_one_at_a_time_share_what_is_left(till, fields):
    outfit(till.desk, till.lamps(refunds=[Payment(amount=25)], **fields))
    both = [refunds(till.confirm("return", **ONE)) for _ in range(2)]
    assert both == [[("visa", 60)], [("visa", 35)]]


def test_an_amount_with_one_decimal_is_shown_with_two(till):
    outfit(till.desk, till.lamps(items=[Item(name="Lamp", quantity=2, price="59.5")]))
    assert "€59.50" in till.question(till.ask("return", **ONE))


def test_what_staff_decline_is_released(till):
    outfit(till.desk, till.lamps())
    till.decide(till.confirm("return"), done=False)
    assert refunds(till.ask("return")) == [("visa", 120)]


def test_a_request_that_was_closed_undecided_gets_no_figure_again(till):
    outfit(till.desk, till.lamps())
    till.confirm("return")
    till.shop.tickets.close(till.shop.tickets.all()[0])
    assert has_no_figure(till.ask("return", **ONE))


@pytest.mark.parametrize("is_granted", [False, True])
@pytest.mark.parametrize("line", [{"name": "Desk lamp"}, {"price": "55.00"}, {"sku": "L-2"}])
def test_a_promised_unit_survives_its_line_being_restated(till, line, is_granted):
    outfit(till.desk, till.lamps())
    request = till.confirm("return", **ONE)
    if is_granted:
        till.decide(request)
    restated = Item(**{"name": "Lamp", "quantity": 2, "price": "60.00"} | line)
    stock(till.desk, till.lamps(items=[restated]))
    assert "too_many" in till.ask("return", items=["lamp"], quantities=[2])
    assert refunds(till.ask("return")) == [("visa", restated.price)]


def test_lines_that_cannot_be_told_apart_after_renaming_go_to_staff(till):
    def named(*names):
        return till.lamps(items=[Item(name=name, price=60) for name in names])

    outfit(till.desk, named("Lamp", "Rug"))
    till.confirm("return", items=["lamp"])
    stock(till.desk, named("Lampe", "Tapis"))
    assert has_no_figure(till.ask("return", items=["Lampe"]))


@pytest.mark.parametrize(
    ("shown", "left"),
    [
        ({"refunds": [Payment(amount=60)]}, 60),
        ({"refunds": [Payment(amount=60, pending=True)]}, 60),
        ({"refunds": [Payment(amount=45), Payment(amount=15)]}, 60),
        ({"refunds": [Payment(amount=60), Payment(amount=7)]}, 53),
        ({"returns": [Line(item=Item(name="Lamp"))]}, 60),
        ({"items": [Item(name="Lamp", price=60)], "payments": [], "total": 60}, 60),
        ({"refunds": [Payment(amount=64)], "refunded_items": [Item(name="Lamp")]}, 56),
        ({"refunds": [Payment(amount=7)]}, None),
    ],
)
def test_a_promise_that_the_shop_s_record_shows_counts_once(till, shown, left):
    outfit(till.desk, till.lamps())
    till.confirm("return", **ONE)
    stock(till.desk, till.lamps(**shown))
    assert [t.amount for t in till.ask("return", **ONE).money] == [left]


def test_an_earlier_refund_of_the_same_amount_is_not_taken_for_the_promised_one(till):
    outfit(till.desk, till.lamps(refunds=[Payment(amount=60)]))
    till.confirm("return", **ONE)
    assert "already_refunded" in till.ask("return", **ONE)


@pytest.mark.parametrize("is_from_an_earlier_version", [False, True])
def test_a_promise_outlives_its_customer_and_holds_none_of_their_words(
    till, is_from_an_earlier_version
):
    database = till.desk._container.home.database
    outfit(till.desk, till.lamps(refunds=[Payment(amount=25)]))
    till.confirm("return", **ONE, reason="It hums like a wasp")
    if is_from_an_earlier_version:
        with database.begin() as connection:
            connection.execute(update(changes).values(promise=None))
        assert refunds(till.ask("return")) == [("visa", 35)]
    till.desk.erase("c")
    with database.connect() as connection:
        kept = repr(connection.execute(select(changes)).all()).lower()
    assert [word for word in ("wasp", "lamp", "visa") if word in kept] == []
    assert refunds(till.ask("return")) == [("visa", 35)]


@pytest.mark.parametrize("is_erased", [False, True])
def test_a_return_that_format_1_stored_counts(till, is_erased):
    home = till.desk._container.home
    outfit(till.desk, till.lamps())
    till.confirm("return")
    words = {"items": [], "before": {"items": [{"name": "Lamp", "quantity": 2}], "total": "120"}}
    row = {"owner": "", "sealed": {}} if is_erased else {"sealed": home.vault.seal("c", words)}
    with home.database.begin() as connection:
        connection.execute(update(changes).values(promise=None, **row))
    again = till.ask("return", **ONE)
    assert has_no_figure(again) if is_erased else "already_requested" in again


@pytest.mark.parametrize("payments", [{}, {"payments": []}])
@pytest.mark.parametrize("stage", ["made", "requested", "granted", "exported"])
def test_a_cancellation_allows_for_what_a_swap_gave_back(till, stage, payments):
    outfit(till.desk, till.one_coat(**payments | ({"as_of": None} if stage == "made" else {})))
    swap = till.confirm("items", **SMALLER)
    if stage in ("granted", "exported"):
        till.decide(swap)
    if stage == "exported":
        changed = {"items": [coat("S", price=90)], "total": 90, "refunds": [Payment(amount=10)]}
        stock(till.desk, till.one_coat(**changed | payments))
    assert [amount for _, amount in refunds(till.ask("cancel"))] == [90]


def test_a_unit_that_staff_are_swapping_gets_no_second_difference(till):
    outfit(till.desk, till.one_coat())
    till.confirm("items", **SMALLER)
    assert has_no_figure(till.ask("items", items=["coat"], new_items=["L"]))


def test_money_that_was_never_taken_is_never_refunded(till):
    unpaid = {"payments": [Payment(amount=100, method="Cash on delivery", pending=True)]}
    outfit(till.desk, till.one_coat(**unpaid))
    assert "will then come to €90." in till.question(till.ask("items", **SMALLER))
    cancelling = till.ask("cancel")
    assert (cancelling.money, "haven't been charged" in till.question(cancelling)) == (
        (),
        True,
    )
    assert "尚未扣款" in till.question(cancelling, "zh")
    assert has_no_figure(till.ask("payment", payment_method="pp"))

    stock(till.desk, till.one_coat("delivered", **unpaid))
    assert has_no_figure(till.ask("exchange", **SMALLER))
    assert wording.said("money.refund_in_doubt") in till.question(till.ask("return"))


@pytest.mark.parametrize(
    "fields",
    [
        {"refunds": [Payment(amount=5, currency="USD")]},
        {"payment_status": "partly_refunded"},
        {"payment_status": "unpaid", "payments": []},
        {"unlisted_return": True},
    ],
)
def test_what_the_records_leave_in_doubt_goes_to_staff_without_a_figure(till, fields):
    outfit(till.desk, till.lamps(as_of=None, **fields))
    assert has_no_figure(till.ask("return", **ONE))


def test_a_promise_in_one_currency_is_not_taken_from_another(till):
    outfit(till.desk, till.lamps())
    till.confirm("return", **ONE)
    asked = till.ask("return", **ONE)
    stock(till.desk, till.lamps(currency="CHF"))
    assert till.shop.changes.confirm(asked).refusal == "changed"
    assert has_no_figure(till.ask("return", **ONE))


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({}, [("gift", 105), ("visa", 15)]),
        ({"refund_to": "visa"}, [("visa", 15), ("gift", 105)]),
        ({"refund_to": "pp"}, [("pp", 15), ("gift", 105)]),
        (ONE | {"refund_to": "visa"}, [("visa", 15), ("gift", 45)]),
    ],
)
def test_no_method_gets_more_than_it_holds(till, given, expected):
    outfit(till.desk, till.lamps(payments=SPLIT))
    assert refunds(till.ask("return", **given)) == expected


def test_a_method_s_share_is_used_up_and_a_gift_card_is_not_cashed_in(till):
    outfit(till.desk, till.lamps(payments=SPLIT))
    till.confirm("return", **ONE, refund_to="visa")
    assert "gift_card_only" in till.ask("return", refund_to="visa")
    assert refunds(till.ask("return")) == [("gift", 60)]


def test_a_gift_card_s_unknown_share_is_neither_cashed_in_nor_taken_for_all(till):
    both = "Gift Card + Shopify Payments"
    outfit(till.desk, till.lamps(payments=[Payment(amount="120.00", method=both)]))
    assert has_no_figure(till.ask("return", refund_to="visa"))
    assert refunds(till.ask("return")) == [(both, 120)]


def test_a_partly_paid_order_is_cancelled_by_staff_who_work_out_the_refund(till):
    outfit(till.desk, till.lamps("unpaid", payments=[], payment_status="partly_paid"))
    assert has_no_figure(till.ask("cancel"))


def test_what_was_sent_in_exchange_goes_back_through_staff(till):
    outfit(till.desk, till.one_coat("delivered"))
    request = till.confirm("exchange", **SMALLER)
    assert "already_requested" in till.ask("return")
    till.decide(request)
    assert "was_exchanged" in till.ask("return")


def test_a_sign_is_not_the_order_s_currency_if_the_prices_differ(till):
    dollars = [COATS.model_copy(update={"currency": "$"})]
    bought = coat().model_copy(update={"price": Decimal(74)})
    outfit(till.desk, till.one_coat(currency="USD", items=[bought]), products=dollars)
    assert has_no_figure(till.ask("items", **SMALLER))


def test_a_refund_that_names_no_method_leaves_the_split_unsaid(till):
    outfit(till.desk, till.lamps("paid", payments=SPLIT, refunds=[Payment(amount=10)]))
    assert refunds(till.ask("cancel")) == [(None, 110)]


def test_a_second_change_of_payment_replaces_the_first(till):
    outfit(till.desk, till.lamps("paid"))
    till.confirm("payment", payment_method="pp")
    assert has_no_figure(till.ask("cancel"))
    rich = till.lamps("paid", total=30, payments=[Payment(amount=30, method="visa")])
    stock(till.desk, rich)
    assert refunds(till.ask("payment", payment_method="gift")) == [("visa", 30)]


def test_a_live_shop_that_records_no_refund_is_still_held_to_it(open_timed, clock):
    shop = HostShop()
    shop.apply = shop.applied.append
    till = Till(open_timed(shop=shop), clock)
    shop.orders["70001"] = till.lamps(as_of=None, refunds=[Payment(amount=25)])
    for _ in range(2):
        till.confirm("return", **ONE)
    assert [change.refunds[0].amount for change in shop.applied] == [60, 35]


def test_the_demo_s_orders_start_afresh_each_day(till, clock):
    till.confirm("cancel", number="B2005", customer="alice")
    clock.skip(days=1)
    refresh_demo(till.desk._container.home)
    assert refunds(till.ask("cancel", "B2005", "alice")) == [("visa-4242", 18)]


def with_last_small(as_of=None, **fields):
    last = COATS.variants[0].model_copy(update={"stock": 1} | fields)
    return [COATS.model_copy(update={"variants": (last, *COATS.variants[1:]), "as_of": as_of})]


def two_buyers(till, products, **fields):
    second = till.one_coat(**fields).model_copy(update={"id": "70002", "customer_id": "d"})
    outfit(till.desk, till.one_coat(**fields), second, products=products)


SECOND = {"number": "70002", "customer": "d"} | SMALLER


@pytest.mark.parametrize("available", [None, True])
def test_the_last_unit_is_promised_once_until_staff_decline(till, available):
    two_buyers(till, with_last_small(available=available))
    request = till.confirm("items", **SMALLER)
    till.desk.erase("c")
    assert "sold_out" in till.ask("items", **SECOND)
    till.shop.staff_requests.decide(till.shop.tickets.get("T1001"), request, done=False)
    assert till.confirm("items", **SECOND).state == "requested"


def test_only_a_count_from_after_the_swap_shows_it(till, clock):
    two_buyers(till, with_last_small(clock()))
    request = till.confirm("items", **SMALLER)
    outfit(till.desk, products=with_last_small(clock()))
    assert "sold_out" in till.ask("items", **SECOND)
    till.decide(request)
    assert "sold_out" in till.ask("items", **SECOND)
    outfit(till.desk, products=with_last_small(clock()))
    assert till.ask("items", **SECOND).state == "asked"


def test_a_count_with_no_date_shows_a_swap_by_changing_or_after_a_month(till, clock):
    two_buyers(till, with_last_small(stock=2), as_of=None)
    till.confirm("items", **SMALLER)
    outfit(till.desk, products=with_last_small())
    assert till.confirm("items", **SECOND).state == "done"
    stock(till.desk, till.one_coat(as_of=None))
    assert "sold_out" in till.ask("items", **SMALLER)
    clock.now += timedelta(days=31)
    assert till.ask("items", **SMALLER).state == "asked"


def test_cancelling_the_order_frees_the_unit_that_its_swap_held(till):
    two_buyers(till, with_last_small())
    till.confirm("items", **SMALLER)
    cancellation = till.confirm("cancel")
    assert "sold_out" in till.ask("items", **SECOND)
    till.decide(cancellation)
    assert till.ask("items", **SECOND).state == "asked"


def test_a_back_order_is_not_limited(till):
    two_buyers(till, with_last_small(stock=0, available=True))
    till.confirm("items", **SMALLER)
    assert till.confirm("items", **SECOND).state == "requested"


def test_of_those_who_confirm_at_once_one_gets_the_last_unit(till):
    numbers = [f"8000{n}" for n in range(6)]
    orders = [till.one_coat().model_copy(update={"id": n, "customer_id": n}) for n in numbers]
    outfit(till.desk, *orders, products=with_last_small())
    asked, together = [till.ask("items", n, n, **SMALLER) for n in numbers], Barrier(6)

    def confirm(proposal):
        together.wait()
        return till.shop.changes.confirm(proposal).state

    with ThreadPoolExecutor(6) as pool:
        assert sorted(pool.map(confirm, asked)) == ["refused"] * 5 + ["requested"]


SCARVES = Product(
    id="scarf",
    name="Silk scarf",
    currency="EUR",
    variants=[
        Variant(id=f"SS-{n}", options={"Colour": colour, "Size": size}, price=Decimal(60))
        for n, (colour, size) in enumerate(
            [("Teal", "M"), ("Teal", "XL"), ("Off-white", "M"), ("Rust", "M"), ("Rust", "2XL")]
        )
    ],
)
SCARF = Item(name="Silk scarf", variant_id="SS-0", product_id="scarf", price=60)


def test_an_id_of_no_variant_of_the_product_is_not_read_as_options(till):
    bought = SCARF.model_copy(update={"options": {"Colour": "Teal", "Size": "M"}})
    outfit(till.desk, till.lamps(items=[bought]), products=[SCARVES])

    def ask(wish):
        return till.ask("exchange", items=["scarf"], new_items=[wish])

    ids = ["CS-31-Teal", "CS-31-M", "SS-9-XL", "CS/31/XL", "cotton_scarf_xl", "scarf-rust"]
    for wish in (*ids, "TEAL07M", "Rust (CS-31-M)"):
        assert "which_variant" in ask(wish), wish
    meant = {"ss-3": "SS-3", "off-white": "SS-2", "X-Large": "SS-1", "rust 2XL": "SS-4"}
    meant |= {"rust M": "SS-3"}
    assert {wish: ask(wish).lines[0].new.variant_id for wish in meant} == meant


def test_no_other_id_is_guessed_at(till):
    outfit(till.desk, till.lamps())
    for item in ("lamp-77", "Lamp (SKU 884213)"):
        assert "no_such_item" in till.ask("return", items=[item]), item
    for method in ("paypal_31", "credit_card_1111", "gift-card-2"):
        assert "no_such_method" in till.ask("return", refund_to=method), method
    assert "not_found" in till.ask("return", number="7000")


def test_a_great_many_units_are_counted_and_not_listed(till):
    pins = Item(name="Pin", quantity=900_000_000, price="0.01")
    outfit(till.desk, till.lamps(items=[pins], total=9_000_000, payments=[]))
    till.confirm("return", items=["pin"], quantities=[899_999_999])
    assert refunds(till.ask("return")) == [(None, Decimal("0.01"))]


def test_lines_that_differ_only_in_their_sku_are_told_apart(till):
    outfit(till.desk, till.lamps(items=[Item(name="Lamp", sku=s, price=60) for s in "AB"]))
    till.decide(till.confirm("return", items=["B"]))
    assert [line.item.sku for line in order_in(till.desk).returns] == ["B"]
    assert [line.item.sku for line in till.ask("return").lines] == ["A"]
