import json
import os
import shutil
from contextlib import closing
from datetime import UTC, date, datetime
from decimal import Decimal
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from openpyxl import Workbook
from typer.testing import CliRunner

from regulars.app.cli import app
from regulars.shop.demo import refresh_demo, serves_demo
from regulars.shop.importing.options import Options
from regulars.shop.importing.orders.importer import import_orders
from regulars.shop.orders.sql_shop import SqlShop
from regulars.storage.errors import InputError
from regulars.storage.home import Home
from regulars.storage.settings import HomeSettings

SHOPIFY = """\
Name,Email,Financial Status,Fulfillment Status,Currency,Total,Created at,Lineitem quantity,\
Lineitem name,Shipping Address1,Shipping Zip,Shipping Phone,Cancelled at
#11,Ada@Example.com,paid,fulfilled,USD,30.5,2026-03-01 09:00:00 -0500,2,Mug,1 Elm St,'02138,,
#11,Ada@Example.com,,,,,2026-03-01 09:00:00 -0500,1,Tote,,,,
#12,,pending,unfulfilled,USD,9,2026-03-02 09:00:00 -0500,1,Pin,,,,
#13,bo@example.com,refunded,unfulfilled,USD,9,2026-03-02 09:00:00 -0500,1,Pin,,,,2026-03-03
"""
TAOBAO = """\
订单编号,买家会员名,买家应付货款,买家实际支付金额,订单状态,联系手机,订单创建时间,\
宝贝标题 ,宝贝种类 ,物流单号 ,宝贝总数量
="900000000000000011",tb_a,50,58.00,卖家已发货，等待买家确认,'13800000001,2026/3/1 8:00,\
茶杯，茶壶,2,No:YT12345678,3
"""
TAOBAO_ITEMS = """\
主订单编号,子订单编号,商品标题,购买数量,买家应付货款,订单状态
900000000000000011,900000000000000012,茶杯,2,20,卖家已发货，等待买家确认
900000000000000011,900000000000000013,茶壶,1,30,卖家已发货，等待买家确认
"""
DOUYIN = (
    "主订单编号,子订单编号,选购商品,商品数量,商品金额,订单应付金额,订单状态,售后状态,快递信息\n"
)
WEBTOFFEE = "order_id,order_number,status,order_total,billing_email,"


class Merchant:
    def __init__(self, home):
        self.home = home

    def imports(self, *contents, **options):
        files = [c if isinstance(c, Path) else saved(c, f"{n}.csv") for n, c in enumerate(contents)]
        self.summary = import_orders(self.home, files, Options(**{"zone": UTC} | options))
        return self.orders()

    def orders(self):
        return sorted(SqlShop(self.home).where(), key=lambda order: order.id)


@pytest.fixture(scope="module")
def empty_home(tmp_path_factory):
    """Copying a home is quicker than migrating one."""
    with closing(Home(HomeSettings(home=tmp_path_factory.mktemp("empty")))) as made:
        return made.path


@pytest.fixture
def merchant(empty_home, home, clock):
    shutil.copytree(empty_home, home)
    with closing(Home(HomeSettings(home=home), clock=clock)) as opened:
        yield Merchant(opened)


def saved(content, name, at=None):
    path = Path(name)
    path.write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
    if at:
        os.utime(path, (at.timestamp(), at.timestamp()))
    return path


def items(order):
    return {item.name: item.quantity for item in order.items}


def tracking(order):
    return [parcel.number for parcel in order.shipments]


def test_shopify_rows_become_orders(merchant):
    first, second, third = merchant.imports(SHOPIFY)
    assert (first.customer_id, first.status, str(first.total)) == (
        "ada@example.com",
        "shipped",
        "30.50",
    )
    assert (items(first), first.address) == ({"Mug": 2, "Tote": 1}, "1 Elm St, 02138")
    assert first.placed_at == datetime(2026, 3, 1, 14, tzinfo=UTC)
    assert not first.reports_delivery
    assert (second.status, third.status) == ("unpaid", "cancelled")
    assert merchant.summary.no_customer == merchant.summary.unidentifiable == ["#12"]


@pytest.mark.parametrize(
    "runs",
    [
        [[TAOBAO, TAOBAO_ITEMS]],
        [[TAOBAO_ITEMS, TAOBAO]],
        [[TAOBAO], [TAOBAO_ITEMS], [TAOBAO]],
        [[TAOBAO_ITEMS], [TAOBAO]],
    ],
)
def test_taobaos_reports_join_in_any_order(merchant, runs):
    for files in runs:
        [order] = merchant.imports(*files)
    assert (order.customer_id, order.total, order.currency) == ("tb_a", Decimal(58), "CNY")
    assert (items(order), tracking(order)) == ({"茶杯": 2, "茶壶": 1}, ["YT12345678"])
    assert order.placed_at == datetime(2026, 3, 1, tzinfo=UTC)


@pytest.mark.parametrize(
    "text",
    [
        WEBTOFFEE + "line_item_1,line_item_2\n"
        "1,7,wc-on-hold,5,a@example.com,name:Art: Sky|sku:|quantity:2,name:Pin|quantity:1\n",
        WEBTOFFEE + "Product Item 1 Name,Product Item 1 Quantity,Product Item 2 Name,"
        "Product Item 2 Quantity\n1,7,pending,5,a@example.com,Art: Sky,2,Pin,1\n",
        WEBTOFFEE + "item_name,item_quantity\n"
        "1,7,pending,5,a@example.com,Art: Sky,2\n1,7,pending,5,a@example.com,Pin,1\n",
        "Order Number,Order Status,Email (Billing),Order Total Amount,Item #,Item Name,"
        "Quantity (- Refund)\n7,Pending payment,a@example.com,5,1,Art: Sky,2\n"
        "7,Pending payment,a@example.com,5,2,Pin,1\n",
        {
            "id": 1,
            "number": "7",
            "status": "pending",
            "total": "5.00",
            "billing": {"email": "a@example.com"},
            "line_items": [{"name": "Art: Sky", "quantity": 2}, {"name": "Pin", "quantity": 1}],
        },
    ],
)
def test_every_woocommerce_layout_gives_the_same_order(merchant, text):
    [order] = merchant.imports(text)
    assert (order.id, order.customer_id, order.status) == ("7", "a@example.com", "unpaid")
    assert (order.total, items(order)) == (5, {"Art: Sky": 2, "Pin": 1})


def test_jd_prefixes_and_starred_accounts(merchant):
    found = merchant.imports(
        "订单号,京东价,应付金额,订单状态,下单帐号,联系电话\n"
        "1,5,5,(删除)等待出库,jd_a,\n2,5,5,（暂停）等待出库,jd***b,138****0002\n3,5,5,锁定,,138*******3\n"
    )
    assert [(order.status, order.customer_id, order.phone) for order in found] == [
        ("cancelled", "jd_a", None),
        ("paid", None, "138****0002"),
        ("paid", None, None),
    ]
    assert (merchant.summary.no_customer, merchant.summary.unidentifiable) == (["2", "3"], ["3"])


def test_pinduoduos_after_sale_status_counts_only_when_refunded(merchant):
    found = merchant.imports(
        "订单号,订单状态,用户实付金额(元),售后状态,快递单号\n1,已收货,5,无售后或售后取消,-\n2,已收货,5,退款成功,-\n"
    )
    assert [(o.status, tracking(o)) for o in found] == [("delivered", []), ("refunded", [])]


@pytest.mark.parametrize(
    "rows",
    [
        "1,2,茶,2,5,10,已发货,-,YT12345678-圆通\n1,3,糖,1,10,10,已完成,退款成功,-\n",
        "1,2,茶,2,5,20,已发货,-,YT12345678-圆通\n1,3,糖,1,10,20,已发货,-,YT12345678-圆通\n",
        '1,2;3,茶;糖,2;1,5;10,20,已发货,-,"YT12345678-圆通,茶-77,2;糖-78,1;"\n',
    ],
)
def test_douyins_sub_orders_make_one_order(merchant, rows):
    [order] = merchant.imports(DOUYIN + rows)
    assert (order.status, order.total, items(order)) == ("shipped", 20, {"茶": 2, "糖": 1})
    assert [(p.number, p.carrier) for p in order.shipments] == [("YT12345678", "圆通")]


@pytest.mark.parametrize(
    "text",
    [
        'Order #,Customer ID,Status,Items,Total\n007,c1,Dispatched,"Mug x2, Pin x1","$1,234.50"\n',
        "Spring, 2026\n\nORDER NO;customer_id;STATUS;Product;Qty;Amount\n\n"
        "007;c1;SENT;Mug;2;1.200,00\n007;c1;SENT;Pin;1;34,50\nTotal;;;;3;1.234,50\n",
        "订单号,会员号,状态,商品,数量,实付金额（元）\n007,c1,已发货,Mug,2件,1234.5元\n,,,Pin,1,\n",
        "id,user,status,item,qty,total\n"
        + "007,c1,shipped,Mug,2,1234.5\n007,c1,shipped,Pin,1,1234.5\n" * 2,
        '{"id": "007", "customer": {"id": "c1"}, "status": "shipped", "total": 1234.5,'
        ' "items": ["2 x Mug", {"title": "Pin"}]}\n',
    ],
)
def test_home_made_files_need_no_options(merchant, text):
    [order] = merchant.imports(text)
    assert (order.id, order.customer_id, order.status) == ("007", "c1", "shipped")
    assert (str(order.total), items(order)) == ("1234.50", {"Mug": 2, "Pin": 1})
    assert not order.reports_delivery


@pytest.mark.parametrize(
    "written",
    [
        "2026/3/14 15:05",
        "2026年3月14日 下午3:05",
        "14.03.2026 15:05",
        "3/14/26 3:05 PM",
        "Mar 14, 2026 3:05pm",
        "2026-03-14T07:05:00Z",
        "2026-03-14 15:05 GMT+8",
        "20260314150500",
        "46095.628472",
        "1773471900",
    ],
)
def test_dates_are_read_in_the_shops_zone(merchant, written):
    [order] = merchant.imports(
        f"id\tstatus\tdate\n1\tpaid\t{written}\n", zone=ZoneInfo("Asia/Shanghai")
    )
    assert order.placed_at == datetime(2026, 3, 14, 7, 5, tzinfo=UTC)


def test_the_column_or_an_option_settles_what_is_ambiguous(merchant):
    text = "id;status;date;total\n1;paid;01/02/2026;1.234\n"
    order = merchant.imports(text + "2;paid;13/02/2026;5,50\n")[0]
    assert (order.placed_at.date(), order.total) == (date(2026, 2, 1), 1234)
    order = merchant.imports(text, dates="mdy", decimal="point")[0]
    assert (order.placed_at.date(), order.total) == (date(2026, 1, 2), Decimal("1.234"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("id,status\n1,paid\n\n1.2E+17,paid\n", "row 4: .*1.2E.17.*digits are lost"),
        ("id,status\n900000000000001000,paid\n900000000000002000,paid\n", "row 2: .*last digits"),
        ("id,tracking\n#11,7.555E+13\n", "row 2: the tracking number"),
        ("id,status\n1,limbo\n", "row 2: .*'limbo' is unknown.*--status"),
        ("id,status,date\n1,paid,01/02/2026\n", "row 2: .*'01/02/2026'.*--dates"),
        ("id,status,date\n1,paid,March 4\n", "row 2: .*not a date"),
        ("id,status,total\n1,paid,1.234\n", "row 2: .*'1.234'.*--decimal"),
        ("id,status,total\n1,paid,ten\n", "row 2: .*not an amount"),
        ("id,status,total\n1,paid,1,50\n", "row 2: it has 4 cells"),
        ("id,status,item,qty\n1,paid,Mug,1.5\n", "row 2: .*not a whole number"),
        ("id,status\n1,paid\n,paid\n", "row 3: the order number is missing"),
        ("id,status,user\n1,paid,a\n1,paid,b\n", "row 3: .*another customer in row 2"),
        ("id,status\n1,paid\n1,cancelled\n", "row 3: .*another status"),
        ("id,tracking\n404,YT12345678\n", "row 2: .*no such order"),
        ("id,status,user\n#11,paid,eve\n", "row 2: .*another customer"),
        (SHOPIFY[:-40] + "\n", "row 5: .*cut off"),
        ("colour,size\nred,4\n", "--map id="),
        ("id,status\n", "no orders"),
        ('[{"id": 1, "status": "pa', "line 1: .*cut off"),
        ("[" * 65 + "]" * 65, "64 levels"),
    ],
)
def test_a_refusal_names_its_cause_and_imports_nothing(merchant, text, cause):
    with pytest.raises(InputError, match=rf"^1\.csv.*{cause}"):
        merchant.imports(SHOPIFY, text)
    assert merchant.orders() == []
    assert serves_demo(merchant.home)


@pytest.mark.parametrize("written", ["3305501", "3,305,501", "3 305 501", "3.305.501", "3305501.0"])
def test_numbers_formatted_as_quantities_keep_their_digits(merchant, written):
    [order] = merchant.imports(f"id;status;tracking;total\n{written};paid;{written};1.23450E+03\n")
    assert (order.id, tracking(order), str(order.total)) == ("3305501", ["3305501"], "1234.50")


def test_options_name_columns_and_statuses(merchant):
    text = "Beleg,Kunde,Stand\n1,k1,Unterwegs\n2,k2,\n"
    options = {"statuses": {"unterwegs": "shipped"}, "default_status": "paid"}
    columns = {"id": "beleg", "customer_id": "Kunde", "status": "Stand"}
    found = merchant.imports(text, columns=columns, **options)
    assert [(o.customer_id, o.status) for o in found] == [("k1", "shipped"), ("k2", "paid")]
    with pytest.raises(InputError, match="no column 'Summe'"):
        merchant.imports(text, columns=columns | {"total": "Summe"}, **options)


def test_a_second_file_adds_tracking_but_no_freshness(merchant):
    exported = datetime(2026, 3, 5, tzinfo=UTC)
    parcels = "Order,Tracking number,Carrier\n11,1Z12345678,UPS\n"
    order = merchant.imports(parcels, saved(SHOPIFY, "shop.csv", exported))[0]
    assert (order.id, tracking(order), order.as_of) == ("#11", ["1Z12345678"], exported)
    order = merchant.imports(SHOPIFY.replace("1 Elm St", "").replace("paid,", "refunded,"))[0]
    assert (order.status, order.address) == ("refunded", "1 Elm St, 02138")
    assert (tracking(order), items(order)) == (["1Z12345678"], {"Mug": 2, "Tote": 1})
    assert (merchant.summary.added, merchant.summary.updated, merchant.summary.unchanged) == (
        0,
        1,
        2,
    )


def test_a_corrected_customer_does_not_inherit_the_last_ones_phone(merchant):
    merchant.imports("id,status,user,phone\n1,paid,ann,555-0101\n")
    [order] = merchant.imports("id,status,user\n1,paid,bob\n")
    assert (order.customer_id, order.phone) == ("bob", None)


def test_a_file_from_the_future_is_as_of_now(merchant, clock):
    order = merchant.imports(saved(SHOPIFY, "shop.csv", datetime(2035, 1, 1, tzinfo=UTC)))[0]
    assert order.as_of <= clock()


def test_only_a_real_run_retires_the_demo(merchant):
    refresh_demo(merchant.home)
    demo, text = merchant.orders(), "id,status,user\nA1004,paid,zoe\n"
    assert merchant.imports(text, dry_run=True) == demo
    assert serves_demo(merchant.home)
    [order] = merchant.imports(text)
    assert (order.customer_id, order.items, merchant.summary.added) == ("zoe", (), 1)
    assert not serves_demo(merchant.home)


def test_a_workbooks_sheets_are_joined(merchant):
    book = Workbook()
    book.active.append(["Read me first"])
    for name, rows in {
        "Items": [["Order ID", "Product", "Qty"], [1001, "Mug", 2]],
        "Orders": [
            ["Order ID", "Status", "Date", "Total"],
            [1001, "Paid", date(2026, 1, 2), 1.234],
        ],
    }.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save("book.xlsx")
    [order] = merchant.imports(Path("book.xlsx"))
    assert (order.id, order.total, items(order)) == ("1001", Decimal("1.234"), {"Mug": 2})
    assert order.placed_at.date() == date(2026, 1, 2)
    book["Orders"].append([900000000000000011, "Paid"])
    book.save("book.xlsx")
    with pytest.raises(InputError, match=r"sheet Orders, row 3: .*digits are lost"):
        merchant.imports(Path("book.xlsx"))


def test_shopifys_json_can_say_delivered(merchant):
    parcel = {"tracking_numbers": ["1Z12345678"], "shipment_status": "delivered"}
    order = {"id": 5, "name": "#11", "financial_status": "paid", "fulfillment_status": "fulfilled"}
    order |= {"line_items": [{"name": "Mug", "quantity": 2}], "fulfillments": [parcel]}
    [found] = merchant.imports({"orders": [order]})
    assert (found.id, found.status, tracking(found)) == ("#11", "delivered", ["1Z12345678"])
    assert merchant.imports(SHOPIFY)[0].status == "delivered"


def test_orders_keyed_by_id_find_their_users(merchant):
    paid = [{"transaction_type": "payment", "amount": 10.1}]
    order = {"order_id": "#W1", "user_id": "u1", "status": "pending", "payment_history": paid}
    users = {"u1": {"email": "u1@example.com"}}
    [found] = merchant.imports({"users": users, "orders": {"#W1": order}})
    assert (found.status, str(found.total), found.email) == ("paid", "10.10", "u1@example.com")


_TEXT = st.text("0123456789.,;:-/ x*@[]{}\"'|E+年\n", max_size=14)
_JSON = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | _TEXT,
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(
            st.sampled_from(["name", "quantity", "number", "orders"]), inner, max_size=2
        )
    ),
    max_leaves=4,
)
_FIELDS = ["id", "total", "date", "items", "qty", "tracking", "phone", "user", "orders", "currency"]


@settings(max_examples=50, deadline=None, suppress_health_check=list(HealthCheck), database=None)
@given(st.dictionaries(st.sampled_from(_FIELDS), _JSON, max_size=2))
def test_any_value_is_read_or_refused_in_one_line(merchant, fields):
    refusal = ""
    try:
        merchant.imports({"id": "1", "status": "paid", "items": "Mug"} | fields, dry_run=True)
    except InputError as error:
        refusal = str(error)
    assert "\n" not in refusal


def test_the_command_lists_what_it_imported_and_reads_its_own_list():
    def run(*args, home="first"):
        result = CliRunner().invoke(app, ["orders", *args], env={"REGULARS_HOME": home})
        assert result.exit_code == 0, result.exception
        return result.stdout

    assert "No way to identify the buyer of 1 order (#12)" in run(
        "import", str(saved(SHOPIFY, "s.csv"))
    )
    assert json.loads(run("list", "--customer", "bo@example.com", "--json")) == [
        {
            "id": "#13",
            "customer_id": "bo@example.com",
            "status": "cancelled",
            "total": "9.00",
            "currency": "USD",
            "items": [{"name": "Pin", "quantity": 1}],
            "tracking": [],
        }
    ]
    listed = run("list", "--json")
    summary = run("import", str(saved(listed, "list.json")), "--json", home="second")
    assert json.loads(summary)["added"] == 3
    assert run("list", "--json", home="second") == listed
    assert "#11" in run("list")
