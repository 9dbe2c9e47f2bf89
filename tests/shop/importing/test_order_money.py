"""What an import makes of currencies, of money that has not moved, and of files that are old."""

import json
from datetime import UTC, datetime, timedelta

import pytest
from typer.testing import CliRunner

from regulars.app.cli import app
from regulars.shop.actions.money.net_paid import order_net_paid
from regulars.shop.orders.sql_shop import SqlShop
from regulars.storage.database.tables import amendments
from regulars.tools import Change, Item, Line, Payment
from tests.shop.importing import test_orders as test_import_orders
from tests.shop.importing.test_orders import saved

empty_home, merchant = test_import_orders.empty_home, test_import_orders.merchant

MAY = datetime(2026, 5, 1, tzinfo=UTC)
HEADER = "Order,Status,Address,Total,Refund amount\n"
CSV = "Name,Financial Status,Fulfillment Status,Currency,Total,Lineitem name,Refunded Amount\n"


def both(ours, theirs):
    return {"shop_money": {"amount": ours}, "presentment_money": {"amount": theirs}}


def shopify(**fields):
    line = {"id": 9, "name": "Jug", "quantity": 2, "price": "20.00", "variant_id": 4}
    usual = {
        "id": 55,
        "name": "#5",
        "financial_status": "paid",
        "currency": "USD",
        "total_price": "40.00",
    }
    return usual | {"line_items": [line]} | fields


def in_francs(**fields):
    line = shopify()["line_items"][0] | {"price_set": both("20.00", "18.00")}
    sets = {"total_price_set": both("40.00", "36.00"), "line_items": [line]}
    return shopify(presentment_currency="CHF", **sets | fields)


def refund(amount, units=0, **fields):
    lines = [{"line_item_id": 9, "quantity": units}] if units else []
    return [{"transactions": [{"amount": amount} | fields], "refund_line_items": lines}]


def on_day(day, text):
    return saved(text, f"day-{day}.csv", MAY + timedelta(days=day))


@pytest.mark.parametrize(
    ("total", "setting", "currency", "is_noted"),
    [
        ("9.50", "EUR", "EUR", True),
        ("9.50", None, None, False),
        ("$9.50", "CAD", "CAD", True),
        ("$9.50", "EUR", "USD", True),
        ("¥950", "JPY", "JPY", True),
        ("¥950", None, "CNY", True),
        ("US$9.50", "CAD", "USD", False),
        ("€9.50", "CAD", "EUR", False),
    ],
)
def test_an_unnamed_currency_is_the_shop_s_and_that_is_said(
    merchant, total, setting, currency, is_noted
):
    [order] = merchant.imports(f"Order,Status,Total\n1,paid,{total}\n", shop_currency=setting)
    assert order.currency == currency
    assert [f"taken to be {currency}" in note for note in merchant.summary.notes] == [
        True
    ] * is_noted


def test_an_assumed_currency_never_replaces_one_that_is_known(merchant):
    merchant.imports("Order,Status,Total,Currency\n1,paid,9.50,NZD\n")
    for later in ("Order,Tracking\n1,NZ12345678\n", "Order,Status,Total\n1,shipped,$9.50\n"):
        assert merchant.imports(later, shop_currency="AUD")[0].currency == "NZD"
    assert (
        merchant.imports("订单号,京东价,应付金额,订单状态\n2,¥5,¥5,完成\n", shop_currency="JPY")[
            1
        ].currency
        == "CNY"
    )


def test_the_command_takes_the_shop_s_currency_and_can_overwrite():
    def run(status, *options):
        file = saved(f"Order,Status,Total\n1,{status},9.50\n", "orders.csv")
        arguments = ["orders", "import", str(file), "--json", *options]
        return json.loads(
            CliRunner().invoke(app, arguments, env={"REGULARS_CURRENCY": "sek"}).stdout
        )

    assert "taken to be SEK" in run("shipped")["notes"][0]
    assert run("paid")["statuses"] == {"shipped": 1}
    assert run("paid", "--overwrite")["statuses"] == {"paid": 1}


def test_shopify_s_order_is_in_the_currency_that_was_paid(merchant):
    [order] = merchant.imports(in_francs(refunds=refund("6.00", currency="CHF")))
    assert (order.currency, order.total, order.items[0].price) == ("CHF", 36, 18)
    assert (order.refunds, order_net_paid(order).least) == ((Payment(amount=6),), 30)


def test_the_shop_s_amounts_are_never_passed_off_as_the_buyer_s(merchant):
    merchant.imports(CSV + "#5,paid,unfulfilled,USD,40.00,Jug,0\n")
    [order] = merchant.imports(shopify(presentment_currency="CHF"))
    assert (order.currency, order.total, order.items[0].price) == ("CHF", None, None)
    merchant.imports(in_francs())
    [order] = merchant.imports(CSV + "#5,partially_refunded,fulfilled,USD,40.00,Jug,7.00\n")
    assert (order.status, order.currency, order.total) == ("shipped", "CHF", 36)
    assert (order_net_paid(order).least, order_net_paid(order).is_exact) == (0, False)


def test_a_pending_refund_counts_until_it_is_made(merchant):
    merchant.imports(shopify(refunds=refund("15.00", status="pending")))
    for amount, pending in (("0.00", True), ("15.00", False)):
        [order] = merchant.imports(CSV + f"#5,paid,unfulfilled,USD,40.00,Jug,{amount}\n")
        assert (order.refunds, merchant.summary.notes) == (
            (Payment(amount=15, pending=pending),),
            [],
        )


@pytest.mark.parametrize(
    "text",
    [
        shopify(financial_status="authorized"),
        shopify(financial_status="pending", fulfillment_status="fulfilled"),
        CSV + "#5,authorized,unfulfilled,USD,40.00,Jug,0\n",
        CSV + "#5,pending,fulfilled,USD,40.00,Jug,0\n",
        "Order,Status,Total,Amount paid\n#5,shipped,40.00,0\n",
        *(
            f"Order,Status,Total,Payment method\n#5,processing,40.00,{method}\n"
            for method in ("COD", "C.O.D.", "Pay on delivery (+2)", "到付（现金）", "Nachnahme")
        ),
        "order_number,order_total,billing_email,status,payment_method_title,paid_date\n"
        "#5,40.00,kim@example.com,processing,Pay the driver,\n",
    ],
)
def test_an_order_whose_money_is_not_taken_holds_none(merchant, text):
    [order] = merchant.imports(text)
    assert (order_net_paid(order).most, order_net_paid(order).customer_owes) == (0, 40)
    [order] = merchant.imports("Order,Status,Payment status\n#5,shipped,paid\n")
    assert order_net_paid(order).least == 40


def test_a_partly_paid_order_holds_what_was_paid_if_that_is_known(merchant):
    [order] = merchant.imports(CSV + "#5,partially_paid,unfulfilled,USD,40.00,Jug,0\n")
    assert not order_net_paid(order).is_exact
    [order] = merchant.imports("Order,Payment status,Total,Amount paid\n#5,partially paid,40,15\n")
    assert (
        order_net_paid(order).least,
        order_net_paid(order).most,
        order_net_paid(order).customer_owes,
    ) == (15, 15, 25)


def test_a_partial_refund_of_no_stated_amount_leaves_the_rest_unknown(merchant):
    [order] = merchant.imports(shopify(financial_status="partially_refunded"))
    assert (order_net_paid(order).least, order_net_paid(order).is_exact) == (0, False)


def test_refunds_that_are_left_out_leave_the_rest_unknown(merchant):
    merchant.imports(HEADER + "7,shipped,,30,5\n")
    [order] = merchant.imports(HEADER + "7,shipped,,30,31\n")
    assert (order_net_paid(order).least, order_net_paid(order).is_exact) == (0, False)
    assert order_net_paid(merchant.imports(HEADER + "7,shipped,,30,13\n")[0]).least == 17


@pytest.mark.parametrize("was_granted", [False, True])
def test_refunded_lines_are_going_back_once_under_whatever_name(merchant, was_granted):
    [order] = merchant.imports(shopify())
    if was_granted:
        one = Line(item=order.items[0].times(1))
        SqlShop(merchant.home).amend(Change(id="r", kind="return", order_id="#5", lines=[one]))
    renamed = [shopify()["line_items"][0] | {"name": "Milk jug"}]
    for _ in range(2):
        [order] = merchant.imports(shopify(line_items=renamed, refunds=refund("21.60", 1)))
        assert [line.label for line in order.returns] == ["Milk jug ×1"]
    assert order.refunded_items == (Item(name="Milk jug", variant_id="4", price=20),)
    assert not order.has_return


@pytest.mark.parametrize("day", [1, 9], ids=["by its time", "copied"])
@pytest.mark.parametrize(
    ("old", "new", "kept"),
    [
        ("paid,1 Ash Way,30,0", "shipped,1 Ash Way,30,0", "status"),
        ("shipped,1 Ash Way,30,0", "delivered,1 Ash Way,30,0", "status"),
        ("paid,1 Ash Way,30,0", "cancelled,1 Ash Way,30,0", "status"),
        ("shipped,1 Ash Way,30,0", "cancelled,1 Ash Way,30,0", "status"),
        ("unpaid,1 Ash Way,30,0", "paid,1 Ash Way,30,0", "status"),
        ("shipped,1 Ash Way,30,0", "shipped,1 Ash Way,30,12", "refunds"),
        ("paid,1 Ash Way,30,0", "paid,2 Yew Row,30,0", "address"),
        ("paid,1 Ash Way,35,0", "refunded,2 Yew Row,30,30", "status, refunds, address, total"),
    ],
)
def test_an_old_file_undoes_nothing(merchant, day, old, new, kept):
    merchant.imports(on_day(1, f"{HEADER}7,{old}\n"))
    known = merchant.imports(on_day(5, f"{HEADER}7,{new}\n"))
    assert merchant.imports(on_day(day, f"{HEADER}7,{old}\n")) == known
    assert f"which was kept (1 in all): 7 ({kept})" in merchant.summary.notes[0]


@pytest.mark.parametrize("status", ["shipped", "cancelled"])
def test_a_status_that_was_corrected_can_come_true_later(merchant, status):
    merchant.imports(f"{HEADER}7,{status},,30,\n")
    merchant.imports(f"{HEADER}7,paid,,30,\n", overwrite=True)
    assert merchant.imports(f"{HEADER}7,{status},,30,\n")[0].status == status


def test_one_order_going_back_shows_that_a_whole_file_is_old(merchant):
    known = merchant.imports(on_day(5, HEADER + "7,shipped,1 Ash Way,30,\n8,paid,2 Yew Row,30,\n"))
    assert merchant.imports(HEADER + "7,paid,1 Ash Way,30,\n8,paid,3 Fir Close,30,\n") == known


def test_a_file_with_news_changes_its_other_orders(merchant):
    merchant.imports(on_day(5, HEADER + "7,shipped,1 Ash Way,30,\n8,paid,2 Yew Row,30,\n"))
    found = merchant.imports(HEADER + "7,paid,1 Ash Way,30,\n8,paid,3 Fir Close,30,\n9,paid,,5,\n")
    assert (found[0].status, found[1].address) == ("shipped", "3 Fir Close")


def test_an_older_file_still_brings_progress_and_fills_in_blanks(merchant):
    merchant.imports(on_day(5, HEADER + "7,paid,,30,\n8,paid,,30,\n"))
    found = merchant.imports(on_day(1, HEADER + "7,shipped,,30,\n8,paid,2 Yew Row,30,\n"))
    assert (found[0].status, found[1].address) == ("shipped", "2 Yew Row")


def test_an_address_that_staff_changed_survives_a_copy_of_the_old_file(merchant, clock):
    text = HEADER + "7,paid,1 Ash Way,30,\n"
    merchant.imports(on_day(1, text))
    moved = Change(id="a", kind="address", order_id="7", address="2 Yew Row")
    SqlShop(merchant.home).amend(moved)
    clock.skip(hours=1)
    assert merchant.imports(saved(text, "copy.csv", clock()))[0].address == "2 Yew Row"


def test_a_return_that_an_earlier_version_recorded_survives_an_import(merchant, clock):
    text = HEADER + "7,shipped,1 Ash Way,30,\n"
    merchant.imports(on_day(1, text))
    row = {"id": "r", "subject": "order 7", "at": clock(), "fields": {"return_requested": True}}
    with merchant.home.database.begin() as connection:
        connection.execute(amendments.insert().values(row))
    assert merchant.imports(on_day(1, text))[0].has_return


def test_a_file_that_only_lags_staff_s_change_still_updates_its_other_orders(merchant, clock):
    merchant.imports(on_day(1, HEADER + "7,paid,1 Ash Way,30,\n8,paid,2 Yew Row,30,\n"))
    SqlShop(merchant.home).amend(Change(id="a", kind="cancel", order_id="7"))
    clock.skip(hours=1)
    text = HEADER + "7,paid,1 Ash Way,30,\n8,paid,3 Fir Close,30,\n"
    found = merchant.imports(saved(text, "later.csv", clock()))
    assert (found[0].status, found[1].address) == ("cancelled", "3 Fir Close")


def test_the_shop_s_own_time_of_a_change_settles_which_is_newer(merchant):
    def woo(day, status, street, changed):
        order = {"number": "7", "status": status, "order_key": "k", "line_items": [{"name": "Jug"}]}
        order |= {"date_modified_gmt": f"2026-05-{changed:02}T12:00:00"}
        [found] = merchant.imports(on_day(day, order | {"shipping": {"address_1": street}}))
        return found.status, found.address

    woo(2, "failed", "1 Ash Way", 2)
    assert woo(4, "processing", "2 Yew Row", 4) == ("paid", "2 Yew Row")
    assert woo(6, "processing", "3 Fir Close", 3) == ("paid", "2 Yew Row")
    assert woo(8, "failed", "1 Ash Way", 2) == ("paid", "2 Yew Row")
