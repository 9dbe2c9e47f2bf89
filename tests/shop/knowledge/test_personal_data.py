import pytest

from regulars.storage import InputError
from tests.support.knowledge import contents_of

ORDERS = [
    "Name,Email,Financial Status,Total,Lineitem name\n#1,ann@example.com,paid,9.00,Mug\n",
    "订单号,商品名称,价格,收货人,手机号\n9001,杯子,9,王芳,13800000000\n",
    "Product,Price,Customer name,Order date,Address\nMug,9,Ann Roe,2026-01-02,1 Elm St\n",
]


@pytest.mark.parametrize("export", ORDERS)
@pytest.mark.parametrize("suffix", [".csv", ".txt", ".md"])
def test_an_order_export_is_refused_for_what_it_is(export, suffix):
    header, row = (f"| {line.replace(',', ' | ')} |" for line in export.splitlines())
    table = f"{header}\n|{'---|' * 5}\n{row}"
    with pytest.raises(InputError, match="looks like an order export"):
        contents_of(f"a{suffix}", table if suffix == ".md" else export)


def test_a_column_of_personal_data_is_left_out_and_named():
    found = contents_of("a.csv", "Question,Answer,Asked by,Email\nWhy?,So.,Ann Roe,a@example.com\n")
    assert [passage.text for passage in found.passages] == ["So."]
    assert "Asked by, Email" in found.report.skipped[0]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "会员,联络,门店\n周敏,13900000001,东门店\n"),
        ("a.csv", "Nom,Portable,Article\nIda Lund,07700 900001,Jug\n"),
        ("a.csv", "7,Ida Lund,ida@example.com,Jug\n8,Tom Ek,tom@example.com,Mug\n"),
        ("a.csv", "Name,Email,Item,Price\nIda Lund,ida@example.com,Jug,9\n"),
        ("a.csv", "Order no,7,8\nBuyer,Ida Lund,Tom Ek\nTotal,9,4\n"),
        ("a.csv", "Question,Answer\nWhy?,So.\n\nName,Email\nIda Lund,ida@example.com\n"),
        ("a.csv", "Name,Email,Question,Answer\nIda Lund,ida@example.com,Sent?,Dear Ida: yes\n"),
        ("a.csv", "Town,For,Mobile\nLeeds,Ida Lund,07700 900001\n"),
        ("a.txt", "团购接龙\n1. 周敏 13900000001 两盒\n2. 吴刚 13900000002 一盒\n"),
        ("a.md", "# 门店会员\n|名字|手机|\n|-|-|\n|周敏|13900000001|\n"),
        ("a.md", "# Order #7\nida@example.com\n# Order #8\ntom@example.com\n"),
    ],
)
def test_a_list_of_people_is_told_by_its_cells(name, content):
    with pytest.raises(InputError, match="any visitor could be told"):
        contents_of(name, content)


@pytest.mark.parametrize(
    "sheet",
    [
        "Name,Address,Phone\nHarbour shop,1 Quay Road,01632 960001\n",
        "店名,联系人,手机\n东门店,李店长,13900000001\n",
        "Subject,Email\nFaults,support@shop.example\n",
        "Ship to,Postcode,Fee\nIslands,ZE,9 pounds\n",
        "收货地址,运费,时效\n海南,15元,5天\n",
        "Reason,Customer pays,Customer receives\nFaulty,Nothing,Refund\n",
    ],
)
def test_the_shop_s_own_contacts_and_destinations_are_kept_whole(sheet):
    (passage,) = contents_of("a.csv", sheet).passages
    assert [cell for cell in sheet.split("\n")[1].split(",") if cell not in passage.text] == []


@pytest.mark.parametrize(
    "page",
    [
        "# Our shops\n|Name|Phone|\n|-|-|\n|Harbour|01632 960001|\n",
        "# Delivery\n|Courier|Phone|Tracking|\n|-|-|-|\n|Swift|01632 960001|By text|\n",
        "# 寄回地址\n收件人：周敏 13900000002\n\n收件人：吴刚 13900960001\n",
    ],
)
def test_a_page_may_give_the_shop_s_own_numbers(page):
    assert "960001" in contents_of("a.md", page).passages[0].text


def test_an_answer_that_begins_with_its_product_is_no_letter():
    sheet = "Product,Question,Answer,Asked by\nOak stool,Is it heavy?,Oak is.,Ida Lund\n"
    assert [passage.text for passage in contents_of("a.csv", sheet).passages] == ["Oak is."]
