import json
from contextlib import closing
from datetime import UTC, datetime
from decimal import Decimal

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from regulars.app.cli import app
from regulars.shop.catalog.sql_catalog import DEMO
from regulars.shop.orders.shop import Customer, Item, Payment, PaymentMethod
from regulars.shop.orders.sql_shop import read_customers, save_customers
from regulars.storage.errors import InputError
from regulars.storage.home import Home
from regulars.storage.settings import HomeSettings
from regulars.tools.importing import read_exports
from tests.shop.importing.test_orders import Merchant, saved

SHOPIFY = """\
Name,Email,Financial Status,Paid at,Fulfillment Status,Subtotal,Shipping,Taxes,Total,\
Discount Amount,Created at,Lineitem quantity,Lineitem name,Lineitem price,Lineitem sku,\
Lineitem discount,Shipping Address1,Shipping Company,Shipping Zip,Shipping Country,\
Payment Method,Refunded Amount,Tags
#11,ada@example.com,partially_refunded,2026-03-01 09:01:00 -0500,fulfilled,38.00,5.00,3.00,46.00,\
2.00,2026-03-01 09:00:00 -0500,2,Mug,12.00,MUG-1,2.00,1 Elm St,Acme,'02138,US,\
PayPal,11.00,"gift, rush"
#11,ada@example.com,,,,,,,,,2026-03-01 09:00:00 -0500,1,Tote,16.00,100.200.300,0.00,,,,,,,
"""
SHOPIFY_JSON = {
    "name": "#11",
    "email": "ada@example.com",
    "financial_status": "partially_refunded",
    "currency": "USD",
    "subtotal_price": "36.00",
    "total_price": "46.00",
    "total_discounts": "4.00",
    "payment_gateway_names": ["shopify_payments"],
    "tags": "gift",
    "shipping_address": {"address1": "1 Elm St", "zip": "02138", "country_code": "US"},
    "customer": {
        "tags": "VIP, wholesale",
        "default_address": {"address1": "9 Oak Rd", "city": "Salem", "country_code": "US"},
    },
    "line_items": [
        {
            "name": "Mug",
            "quantity": 2,
            "price": "12.00",
            "product_id": 71,
            "variant_id": 72,
            "variant_title": "Blue / L",
            "total_discount": "0.00",
            "discount_allocations": [{"amount": "2.00"}, {"amount": "0.40"}],
        },
        {
            "name": "Tote",
            "quantity": 1,
            "price": "16.00",
            "variant_title": "Default Title",
            "discount_allocations": [{"amount": "1.60"}],
        },
    ],
    "refunds": [
        {
            "transactions": [
                {"kind": "refund", "status": "failure", "amount": "11.00"},
                {
                    "kind": "refund",
                    "status": "success",
                    "amount": "11.00",
                    "gateway": "paypal",
                    "processed_at": "2026-03-04T10:00:00Z",
                },
            ]
        }
    ],
}
TAOBAO = """\
订单编号,买家会员名,买家应付货款,买家应付邮费,买家实际支付金额,订单状态,收货地址,订单付款时间,\
宝贝标题,宝贝种类,宝贝总数量
901,tb_a,50.00,8.00,58.00,交易成功,杭州市 示例路1号(310000),2026-03-01 08:00:00,茶杯，茶壶,2,3
"""
TAOBAO_ITEMS = """\
主订单编号,子订单编号,商品标题,购买数量,商品属性,商家编码,买家应付货款,买家实付金额,订单状态,退款状态,退款金额
901,902,茶杯,2,颜色:黑色;尺码：M,CUP,20.00,20.00,交易成功,没有申请退款,无退款申请
901,903,茶壶,1,大号,POT,30.00,30.00,交易成功,买家已经申请退款,30.00
"""
OLD_TAOBAO_ITEMS = (
    "订单编号,标题,价格,购买数量,订单状态\n901,茶杯,10,2,交易成功\n901,茶壶,30,1,交易成功\n"
)
ADDRESS = {"address1": "1 Elm St", "city": "Salem", "country": "USA", "state": "OR", "zip": "97301"}
TAU = {
    "users": {
        "u1": {
            "address": ADDRESS,
            "payment_methods": {
                "cc_1": {"source": "credit_card", "brand": "mastercard", "last_four": "9212"},
                "pp_1": {"source": "paypal"},
                "gc_1": {"source": "gift_card", "balance": 17.0},
            },
        },
        "u2": {"address": ADDRESS},
    },
    "orders": {
        "#W1": {
            "order_id": "#W1",
            "user_id": "u1",
            "status": "cancelled",
            "address": ADDRESS,
            "items": [
                {
                    "name": "Lamp",
                    "product_id": "1",
                    "item_id": "2",
                    "price": 10.1,
                    "options": {"power source": "USB"},
                }
            ],
            "payment_history": [
                {"transaction_type": "payment", "amount": 10.1, "payment_method_id": "cc_1"},
                {"transaction_type": "refund", "amount": 10.1, "payment_method_id": "gc_1"},
            ],
        }
    },
}
WEBTOFFEE = "order_id,status,order_total,shipping_total,discount_total,billing_email,"
DOUYIN = "主订单编号,选购商品,商品数量,商品金额,订单应付金额,运费,订单状态\n"


@pytest.fixture
def merchant(home, clock):
    with closing(Home(HomeSettings(home=home), clock=clock)) as opened:
        yield Merchant(opened)


def prices(order):
    return [None if item.price is None else str(item.price) for item in order.items]


def account(merchant, customer_id):
    with merchant.home.database.connect() as connection:
        return next(iter(read_customers(connection, [customer_id])), None)


def test_shopifys_csv_gives_lines_payments_tags_and_the_address(merchant):
    [order] = merchant.imports(SHOPIFY)
    assert order.items == (
        Item(name="Mug", quantity=2, sku="MUG-1", price=11),
        Item(name="Tote", sku="100.200.300", price=16),
    )
    paid = datetime(2026, 3, 1, 14, 1, tzinfo=UTC)
    assert order.payments == (Payment(amount=46, method="PayPal", at=paid),)
    assert (order.refunds, order.tags) == ((Payment(amount=11),), ("gift", "rush"))
    assert (order.company, order.postcode, order.country) == ("Acme", "02138", "US")
    assert (merchant.summary.notes, merchant.summary.customers) == ([], 0)


def test_shopifys_json_shares_out_discounts_and_describes_the_customer(merchant):
    exported = datetime(2026, 3, 5, tzinfo=UTC)
    [order] = merchant.imports(saved(SHOPIFY_JSON, "shop.json", exported))
    mug, tote = order.items
    assert (mug.product_id, mug.variant_id, mug.options) == ("71", "72", {"Option": "Blue / L"})
    assert (prices(order), tote.options) == (["10.80", "14.40"], {})
    assert order.payments == (Payment(amount=46, method="Shopify Payments"),)
    refunded = datetime(2026, 3, 4, 10, tzinfo=UTC)
    assert order.refunds == (Payment(amount=11, method="PayPal", at=refunded),)
    assert account(merchant, "ada@example.com") == Customer(
        id="ada@example.com",
        address="9 Oak Rd, Salem, US",
        tags=("VIP", "wholesale"),
        as_of=exported,
    )


def test_a_poorer_export_keeps_what_a_richer_one_said(merchant):
    [before] = merchant.imports(SHOPIFY_JSON)
    unshared = SHOPIFY.replace("38.00", "36.00").replace("46.00,2.00", "46.00,4.00")
    [after] = merchant.imports(unshared)
    assert (prices(after), after.refunds) == (["10.80", "14.40"], before.refunds)
    assert (after.items[0].variant_id, after.items[0].sku) == ("72", "MUG-1")
    assert merchant.imports("Order,Item,Status\n11,Mug; Tote,shipped\n")[0].items == after.items


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (SHOPIFY.replace("46.00,2.00", "46.00,3.00"), [None, None]),
        (SHOPIFY.replace("38.00,5.00,3.00,46.00", "38.00,5.00,3.00,43.00"), ["11.00", "16.00"]),
        (
            WEBTOFFEE + "line_item_1,line_item_2\n1,processing,33,5,12,a@example.com,"
            "name:Mug|quantity:2|total:18.00|sub_total:24.00,name:Pin|quantity:3|total:10.00\n",
            ["9.00", None],
        ),
        (
            WEBTOFFEE + "line_item_1\n1,processing,20,5,0,a@example.com,name:Mug|total:18.00\n",
            [None],
        ),
        (
            WEBTOFFEE + "Product Item 1 Name,Product Item 1 Quantity,Product Item 1 Total,"
            "Product Item 2 Name,Product Item 2 Total\n"
            "1,processing,27,5,6,a@example.com,Mug,2,18,Pin,4\n",
            ["9.00", "4.00"],
        ),
        (
            WEBTOFFEE
            + "item_name,item_quantity,item_total\n1,processing,23,5,6,a@x.com,Mug,2,18\n",
            ["9.00"],
        ),
        (
            "Order Number,Order Status,Order Total Amount,Item Name,Quantity,Item Cost\n"
            "1,Processing,23,Mug,2,9\n",
            ["9.00"],
        ),
        (
            "订单号,商品名称,订购数量,京东价,应付金额,运费金额,订单状态\n1,线,4,25,102,6,完成\n",
            [None],
        ),
        (
            "订单号,商品,商品数量(件),邮费(元),用户实付金额(元),订单状态\n1,纸,2,4,55.80,已收货\n",
            ["25.90"],
        ),
        ("订单号,商品,商品数量(件),用户实付金额(元),订单状态\n1,纸,2,55.80,已收货\n", [None]),
        (DOUYIN + "1,茶,2,5,8,0,已发货\n1,糖,1,10,9,0,已发货\n", ["4.00", "9.00"]),
        (DOUYIN + "1,茶,2,5,20,0,已发货\n1,糖,1,10,20,0,已发货\n", ["5.00", "10.00"]),
        (DOUYIN + "1,茶,2,5,14,6,已发货\n1,糖,1,10,9,6,已发货\n", [None, None]),
        (DOUYIN + "1,茶;糖,2;1,5;10,20,0,已发货\n", [None, None]),
        (TAOBAO.replace("茶杯，茶壶,2,3", "茶杯,1,2"), ["25.00"]),
        (TAOBAO.replace("茶杯，茶壶,2,3", "茶杯,1,2").replace("58.00", "53.00"), [None]),
        (TAOBAO, [None]),
        (OLD_TAOBAO_ITEMS, [None, None]),
    ],
)
def test_a_platforms_price_is_what_was_paid_or_nothing(merchant, text, expected):
    [order] = merchant.imports(text)
    assert (prices(order), merchant.summary.notes) == (expected, [])


@pytest.mark.parametrize(
    ("header", "rows", "expected"),
    [
        ("Unit price,Total", ["2,10,25"], ["10.00"]),
        ("Unit price,Total", ["2,10,19"], [None]),
        ("Unit price,Shipping,Total", ["2,10,5,23"], [None]),
        ("Unit price,Shipping,Total", ["2,10,Free,20"], ["10.00"]),
        ("Unit price,VAT,Total", ["2,12,4,24"], ["12.00"]),
        ("Unit price,Discount,Total", ["2,10,-2,23"], [None]),
        ("Unit price,Discount,Total", ["2,10,10%,23"], [None]),
        ("Unit price,Coupon,Total", ["2,10,SPRING,23"], [None]),
        ("Unit price,Total", ["2,10,23", "1,-2,23"], [None, None]),
        ("Unit price,Amount", ["2,10,18", "1,5,11"], [None, None]),
        ("Unit price,Line total", ["2,10,18", "3,4,10"], ["9.00", None]),
        ("Unit price,Discount,Line total", ["2,10,2,18"], ["9.00"]),
        ("Line total,Discount,Total", ["2,20,2,23"], [None]),
        ("Unit price,Line total", ["0,10,0"], [None]),
        ("Price,Total", ["2,10,20"], ["10.00"]),
        ("Price,Total", ["2,10,25"], [None]),
        ("Price", ["2,10"], [None]),
        ("Price", ["1,10"], ["10.00"]),
        ("Total", ["1,10"], [None]),
        ("Line total,Shipping", ["2,20,5"], ["10.00"]),
        ("Unit price,Sale price,Total", ["1,12,10,15"], [None]),
        ("Unit price,Promo discount,Total", ["1,12,1,15"], [None]),
        ("Unit price,Cost price,Total", ["2,12,7,24"], ["12.00"]),
        ("Unit price (cents)", ["1,1000"], [None]),
        ("Unit price (EUR),Total (USD)", ["1,9,10"], [None]),
        ("单价(元),合计", ["2,10,25"], ["10.00"]),
    ],
)
def test_a_sheets_price_is_what_was_paid_or_nothing(merchant, header, rows, expected):
    lines = "".join(f"1,paid,Item {n},{row}\n" for n, row in enumerate(rows))
    [order] = merchant.imports(f"Order,Status,Item,Qty,{header}\n{lines}")
    assert prices(order) == expected


def test_map_says_which_column_is_the_price_of_one_or_that_none_is(merchant):
    text = "Order,Status,Item,Qty,Price,Art\n1,paid,Mug,2,10,M-1\n"
    assert prices(merchant.imports(SHOPIFY, columns={"price": ""})[0]) == [None, None]
    order = merchant.imports(text, columns={"price": "Price", "sku": "Art"})[1]
    assert order.items == (Item(name="Mug", quantity=2, sku="M-1", price=10),)


def test_what_cannot_be_read_is_noted_and_refuses_nothing(merchant):
    first, second = merchant.imports(
        "Order,Status,Date,Item,Unit price,Product ID,Paid on\n"
        "1,paid,2026-03-01,Mug,ask Bo,1.2E+17,soon\n2,paid,2026-03-01,Pin,3,7,\n"
    )
    assert (first.items, first.payments, prices(second)) == ((Item(name="Mug"),), (), ["3.00"])
    assert len(merchant.summary.notes) == 3
    assert any("price" in note and "row 2: 'ask Bo'" in note for note in merchant.summary.notes)


@pytest.mark.parametrize(
    "later", ["Order,Total\n1,24\n", "Order,Item,Qty,Unit price,Discount\n1,Mug,2,10,1\n"]
)
def test_a_later_sign_of_a_discount_drops_the_price(merchant, later):
    merchant.imports("Order,Status,Item,Qty,Unit price,Total\n1,paid,Mug,2,10,25\n")
    assert prices(merchant.imports(later)[0]) == [None]


def test_lines_of_one_name_do_not_take_each_others_details(merchant):
    header = "Order,Status,Item,Qty,Size"
    merchant.imports(f"{header},Unit price\n1,paid,Tee,1,M,10\n1,paid,Tee,1,L,12\n")
    [order] = merchant.imports(f"{header}\n1,paid,Tee,1,L\n1,paid,Tee,1,S\n")
    assert prices(order) == ["12.00", None]


@pytest.mark.parametrize(
    ("written", "options"),
    [
        ("颜色:黑色;尺码:M;", {"颜色": "黑色", "尺码": "M"}),
        ("颜色分类：黑色 尺码：M", {"颜色分类": "黑色", "尺码": "M"}),
        ("Frame colour: dark red, Size: M", {"Frame colour": "dark red", "Size": "M"}),
        ("颜色:黑,白", {"颜色": "黑,白"}),
        ("香辣,250g", {"规格": "香辣,250g"}),
        ("宽屏 16:9", {"规格": "宽屏 16:9"}),
        ("默认", {}),
    ],
)
def test_a_spec_becomes_options(merchant, written, options):
    [order] = merchant.imports(f'订单号,状态,商品,规格,口味\n1,已付款,茶,"{written}",原味\n')
    assert order.items[0].options == options | {"口味": "原味"}


def test_woocommerce_gives_line_meta_refunds_and_prices_with_their_tax(merchant):
    meta = [{"key": "pa_size", "display_key": "Size", "value": "m", "display_value": "M"}]
    meta += [{"key": "_reduced_stock", "value": "2"}]
    line = {"name": "Tee", "quantity": 2, "product_id": 5, "variation_id": 0, "meta_data": meta}
    order = {"number": "1", "status": "processing", "total": "24.00", "total_tax": "4.00"}
    order |= {"prices_include_tax": True, "discount_total": "5.00", "refunds": [{"total": "-3.00"}]}
    order |= {"date_paid_gmt": "2026-03-01T09:00:00", "payment_method_title": "Card"}
    order |= {"billing": {"email": "a@example.com", "address_1": "1 Elm St", "company": "Acme"}}
    order |= {"line_items": [line | {"subtotal": "25.00", "total": "20.00", "total_tax": "4.00"}]}
    first, second = merchant.imports(
        order,
        WEBTOFFEE + "refund_items,line_item_1\n2,processing,9,0,0,a@example.com,"
        "amount:2.50|reason:late,name:Tee|sku:T-m|variation_id:6|meta:pa_size:M|total:9\n",
    )
    assert first.items == (
        Item(name="Tee", quantity=2, product_id="5", options={"Size": "M"}, price=12),
    )
    paid = datetime(2026, 3, 1, 9, tzinfo=UTC)
    assert first.payments == (Payment(amount=24, method="Card", at=paid),)
    assert (first.refunds, first.company) == ((Payment(amount=3),), "Acme")
    assert second.items == (
        Item(name="Tee", sku="T-m", variant_id="6", options={"size": "M"}, price=9),
    )
    assert second.refunds == (Payment(amount=Decimal("2.50")),)


@pytest.mark.parametrize(
    "runs",
    [
        [[TAOBAO, TAOBAO_ITEMS]],
        [[TAOBAO_ITEMS, TAOBAO]],
        [[TAOBAO], [TAOBAO_ITEMS], [TAOBAO]],
        [[TAOBAO_ITEMS], [TAOBAO], [OLD_TAOBAO_ITEMS]],
    ],
)
def test_taobaos_reports_pool_their_details_in_any_order(merchant, runs):
    for files in runs:
        [order] = merchant.imports(*files)
    assert order.items == (
        Item(name="茶杯", quantity=2, sku="CUP", options={"颜色": "黑色", "尺码": "M"}, price=10),
        Item(name="茶壶", sku="POT", options={"规格": "大号"}, price=30),
    )
    assert order.payments == (Payment(amount=58, at=datetime(2026, 3, 1, tzinfo=UTC)),)
    assert (order.refunds, order.postcode, merchant.summary.notes) == ((), "310000", [])


@pytest.mark.parametrize(
    ("runs", "expected"),
    [
        ([[OLD_TAOBAO_ITEMS, TAOBAO]], ["10.00", "30.00"]),
        ([[TAOBAO.replace("50.00,8.00,58.00", "45.00,8.00,53.00"), OLD_TAOBAO_ITEMS]], [None] * 2),
        (
            [[TAOBAO.replace("50.00,8.00,58.00", "45.00,8.00,53.00")], [OLD_TAOBAO_ITEMS]],
            [None] * 2,
        ),
        ([[TAOBAO_ITEMS], [TAOBAO.replace("58.00", "53.00")]], [None] * 2),
        (
            [[TAOBAO_ITEMS.replace("茶杯,2", "茶杯,3"), TAOBAO.replace("58.00", "53.00")]],
            [None] * 2,
        ),
    ],
)
def test_taobaos_item_prices_must_agree_with_its_order_report(merchant, runs, expected):
    for files in runs:
        [order] = merchant.imports(*files)
    assert prices(order) == expected


def test_taobaos_refund_counts_once_it_is_made(merchant):
    [order] = merchant.imports(TAOBAO, TAOBAO_ITEMS.replace("买家已经申请退款", "退款成功"))
    assert (order.refunds, prices(order)) == ((Payment(amount=30),), ["10.00", "30.00"])


@pytest.mark.parametrize(
    ("row", "pending"),
    [
        ("paid,,支付宝,", [False]),
        ("unpaid,,支付宝,", []),
        ("paid,,,", []),
        ("cancelled,,PayPal,", []),
        ("cancelled,,PayPal,2026-03-01", [False]),
        ("shipped,unpaid,PayPal,", []),
        ("shipped,authorized,Visa,", [True]),
        ("shipped,,货到付款,", [True]),
        ("delivered,,货到付款,", [False]),
    ],
)
def test_only_a_paid_order_has_a_payment(merchant, row, pending):
    header = "Order,Total,Status,Payment status,Payment method,Paid on"
    [order] = merchant.imports(f"{header}\n1,9,{row}\n")
    assert [payment.pending for payment in order.payments] == pending


@pytest.mark.parametrize(
    ("paid", "expected"),
    [(["30", "30"], [30]), (["50", "50"], [100]), (["60", "10"], [70]), (["0", ""], [])],
)
def test_a_payment_is_of_the_amount_paid(merchant, paid, expected):
    rows = "".join(f"1,shipped,Item {n},100,{cell},Bank\n" for n, cell in enumerate(paid))
    [order] = merchant.imports(f"Order,Status,Item,Total,Amount paid,Paid by\n{rows}")
    assert [payment.amount for payment in order.payments] == expected


@pytest.mark.parametrize(
    ("first", "later", "expected"),
    [
        (30, "Total,Amount paid\n1,shipped,100,100", 100),
        (30, "Total\n1,shipped,100", 30),
        (100, "Total,Refund amount\n1,shipped,80,20", 100),
        (100, "Total\n1,shipped,110", 110),
    ],
)
def test_a_later_file_restates_the_payment_and_adds_none(merchant, first, later, expected):
    merchant.imports(f"Order,Status,Total,Amount paid,Paid by\n1,paid,100,{first},Bank\n")
    for _ in range(2):
        [order] = merchant.imports(f"Order,Status,{later}\n")
        assert order.payments == (Payment(amount=expected, method="Bank"),)


def test_a_refund_listed_among_payments_is_a_refund(merchant):
    listed = [{"amount": 20, "type": "card"}, {"amount": 5, "type": "Refund"}, {"amount": -2}]
    [order] = merchant.imports([{"id": "1", "status": "paid", "total": 20, "payments": listed}])
    assert order.payments == (Payment(amount=20),)
    assert order.refunds == (Payment(amount=5), Payment(amount=2))


def test_an_authorization_and_its_capture_are_not_two_payments(merchant):
    listed = [{"amount": 20, "kind": "authorization"}, {"amount": 20, "kind": "capture"}]
    [order] = merchant.imports([{"id": "1", "status": "paid", "total": 20, "payments": listed}])
    assert (order.payments, len(merchant.summary.notes)) == ((), 1)


@pytest.mark.parametrize(
    ("header", "cells", "expected", "notes"),
    [
        ("Refund amount", ["-5", "(3.00)", ""], [8], 0),
        ("Refund amount", ["5", "5", ""], [10], 0),
        ("Refund amount", ["20", "20"], [20], 0),
        ("Refund amount", ["5", "5"], [5], 1),
        ("Refund amount", ["500"], [], 1),
        ("Refund amount (requested)", ["5"], [], 0),
    ],
)
def test_a_sheets_refunds_add_up_unless_they_repeat(merchant, header, cells, expected, notes):
    rows = "".join(f"1,shipped,Item {n},30,{cell}\n" for n, cell in enumerate(cells))
    [order] = merchant.imports(f"Order,Status,Item,Total,{header}\n{rows}")
    assert [refund.amount for refund in order.refunds] == expected
    assert len(merchant.summary.notes) == notes


def test_exports_can_be_read_without_a_home(merchant):
    file = saved(TAU, "db.json", datetime(2026, 3, 5, tzinfo=UTC))
    orders, customers = read_exports([file])
    assert orders == merchant.imports(file)
    assert customers == [account(merchant, "u1"), account(merchant, "u2")]


def test_tau_benchs_users_become_customers_even_without_orders(merchant):
    [order] = merchant.imports(TAU)
    amount, options = Decimal("10.10"), {"power source": "USB"}
    assert order.items == (
        Item(name="Lamp", product_id="1", variant_id="2", options=options, price=amount),
    )
    assert order.payments == (Payment(amount=amount, method="cc_1"),)
    assert order.refunds == (Payment(amount=amount, method="gc_1"),)
    assert account(merchant, "u1").payment_methods == (
        PaymentMethod(id="cc_1", name="Mastercard ending 9212", kind="card"),
        PaymentMethod(id="pp_1", name="PayPal", kind="wallet"),
        PaymentMethod(id="gc_1", name="Gift card", kind="gift_card", balance=17),
    )
    assert account(merchant, "u2").address == order.address == "1 Elm St, Salem, OR, 97301, USA"
    assert merchant.summary.customers == 2


def test_an_account_takes_its_newest_orders_tags_and_keeps_the_rest(merchant):
    merchant.imports(TAU)
    header = "Order,Status,Customer ID,Date,Tier,Customer tags\n"
    merchant.imports(header + "2,paid,u1,2026-03-02,Gold,trade\n1,paid,u1,2026-03-01,Silver,\n")
    merchant.imports(header + "3,paid,u1,2026-03-03,,\n")
    found = account(merchant, "u1")
    assert (found.tags, len(found.payment_methods)) == (("trade", "Gold"), 3)


def test_accounts_are_saved_only_with_their_orders(merchant):
    merchant.imports(TAU, dry_run=True)
    with pytest.raises(InputError):
        merchant.imports(TAU, "id,tracking\n404,YT12345678\n")
    assert account(merchant, "u1") is None


def test_an_account_inherits_nothing_from_the_demo(merchant):
    with merchant.home.database.begin() as connection:
        save_customers(connection, [Customer(id="alice", address="1 Demo St")], DEMO)
    merchant.imports("订单号,状态,会员号,会员等级\n1,已付款,alice,金卡\n")
    found = account(merchant, "alice")
    assert (found.address, found.tags) == (None, ("金卡",))


@pytest.mark.parametrize(
    ("later", "method"), [("1,paid,bob,", None), ("1,paid,ann,2 Oak Rd", "Visa 4242")]
)
def test_company_postcode_and_country_go_with_the_address(merchant, later, method):
    [order] = merchant.imports(
        "id,status,user,address,company,zip,country,total,paid with\n"
        "1,paid,ann,1 Elm St,Acme,02138,u.s.,9,Visa 4242\n"
    )
    assert (order.company, order.postcode, order.country) == ("Acme", "02138", "US")
    [order] = merchant.imports(f"id,status,user,address\n{later}\n")
    assert (order.company, order.postcode, order.country) == (None, None, None)
    assert order.payments == (Payment(amount=9, method=method),)


def test_a_sheets_shipping_company_is_its_carrier(merchant):
    [order] = merchant.imports("id,status,address,shipping company\n1,shipped,1 Elm St,UPS\n")
    assert order.company is None


@pytest.mark.parametrize("source", [SHOPIFY, SHOPIFY_JSON, TAU, TAOBAO_ITEMS])
def test_the_list_carries_the_details_to_another_home(merchant, source):
    def details(order):
        names = {"items", "payments", "refunds", "tags", "company", "postcode", "country"}
        return order.model_dump(include=names)

    def run(*args, home):
        return CliRunner().invoke(app, ["orders", *args], env={"REGULARS_HOME": home}).stdout

    run("import", str(saved(source, "source.txt")), home="first")
    listed = json.loads(run("list", "--json", home="first"))
    [copy] = merchant.imports(listed)
    [order] = merchant.imports(source)
    assert merchant.summary.notes == []
    assert details(copy) == details(order) == details(merchant.imports(listed)[0])
    merchant.imports(source)
    assert merchant.summary.unchanged == 1


def test_the_summary_counts_accounts():
    result = CliRunner().invoke(app, ["orders", "import", str(saved(TAU, "db.json"))])
    assert "Customers' accounts: 2." in result.stdout


_KEYS = ["amount", "price", "total", "options", "sku", "tags", "transactions", "address1", "status"]
_KEYS += ["discount_allocations", "default_address", "key", "value", "at", "source", "balance"]
_JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.floats()
    | st.integers()
    | st.text("019.,-:;[]() E$", max_size=8),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(_KEYS), inner),
    max_leaves=5,
)
_OF_ORDER = ["payments", "refunds", "tags", "customer", "total_discounts", "postage", "paid_on"]


@settings(max_examples=100, deadline=None, suppress_health_check=list(HealthCheck), database=None)
@given(
    st.dictionaries(st.sampled_from(_OF_ORDER), _JSON, max_size=3),
    st.dictionaries(st.sampled_from(_KEYS), _JSON, max_size=3),
    _JSON,
)
def test_no_detail_refuses_a_file(merchant, of_order, of_item, user):
    order = SHOPIFY_JSON | of_order | {"line_items": [{"name": "Mug", "quantity": 2} | of_item]}
    users = {"u1": {"address": user, "payment_methods": {"m": user}}, "u2": user}
    merchant.imports({"orders": [order], "users": users}, dry_run=True)
    assert merchant.summary.orders == 1
