import json
from datetime import UTC, datetime

import pytest

from regulars.storage import InputError
from tests.support.shelves import contents_of, workbook

NOW = datetime(2027, 3, 3, tzinfo=UTC)


def shelf(content, name="goods.csv"):
    """What customers may be told: each variant's options, its price today, and its stock."""
    return {
        product.name: [
            (*v.options.values(), str(v.price_at(NOW)), "out" if v.sold_out else v.stock)
            for v in product.offered
        ]
        for product in contents_of(name, content).products
    }


@pytest.mark.parametrize(
    "header",
    [
        "Handle,Title,Body (HTML),Option1 Name,Option1 Value,Variant Price,"
        "Variant Inventory Tracker,Variant Inventory Qty,Status,Gift Card",
        "URL handle,Title,Description,Option1 name,Option1 value,Price,"
        "Inventory tracker,Inventory quantity,Status,Gift card",
    ],
)
def test_shopify_s_variants_each_have_their_own_price_and_stock(header):
    export = (
        f"{header}\nrug,Jute rug,<p>Flat &amp; tough</p>,Size,Small,30.00,shopify,4,active,false\n"
        "rug,,,,Large,120.00,shopify,0,,\nrug,,,,,,,,,\n"
        "mat,Door mat,,Title,Default Title,8.00,,0,active,false\n"
        "new,Next rug,,Title,Default Title,0.00,,0,draft,false\n"
    )
    assert shelf(export) == {
        "Jute rug": [("Small", "30.00", 4), ("Large", "120.00", "out")],
        "Door mat": [("8.00", None)],
        "Next rug": [],
    }
    assert contents_of("goods.csv", export).products[0].description == "Flat & tough"


def test_woocommerce_s_variations_join_their_parent_and_a_sale_has_its_dates():
    export = (
        "ID,Type,SKU,Name,Published,Visibility in catalog,Regular price,Sale price,"
        "Date sale price ends,In stock?,Parent,Attribute 1 name,Attribute 1 value(s)\n"
        '1,variable,cap,Cap,1,visible,,,,1,,Colour,"Red, Blue"\n'
        "2,variation,cap-r,Cap - Red,1,visible,20,15,,1,cap,Colour,Red\n"
        "3,variation,cap-b,Cap - Blue,1,visible,20,15,2027-01-31,0,id:1,Colour,Blue\n"
        "4,simple,pin,Pin,1,hidden,2,,,1,,,\n5,simple,tag,Tag,-1,visible,2,,,1,,,\n"
    )
    assert shelf(export) == {
        "Cap": [("Red", "15.00", None), ("Blue", "20.00", "out")],
        "Pin": [],
        "Tag": [],
    }


@pytest.mark.parametrize(
    "sheet",
    [
        "商品名称,尺码,价格\n围裙,S/M,39\n",
        "商品名称,尺码,价格\n围裙,S,39\n围裙,M,39.00\n",
        "价目表\n\n品名;尺码;售价（元）\n围裙;S;¥39\n;M;\n合计;;78\n",
        'Name,Size,RRP,Sale price\n围裙,"S, M",59,39\n',
    ],
)
def test_a_home_made_sheet_has_a_row_for_each_product_or_each_variant(sheet):
    assert shelf(sheet) == {"围裙": [("S", "39.00", None), ("M", "39.00", None)]}


def test_merged_ingredients_hold_for_every_product_beside_them():
    rows = [["商品名称", "价格", "配料"], ["桃酥", 12, "面粉、芝麻"], ["麻花", 9]]
    found = contents_of("a.xlsx", workbook({"a": rows}, merged=["C2:C3"])).products
    assert [product.ingredients for product in found] == ["配料: 面粉、芝麻"] * 2


def test_costs_and_suppliers_are_not_kept():
    found = contents_of("a.csv", "Name,Price,Cost,Supplier\nMug,4.00,0.91,Acme\n")
    assert [word for word in ("0.91", "Acme") if word in str(found.products)] == []


def test_tau2_s_products_are_read():
    variants = {
        "11": {"item_id": "11", "options": {"color": "red"}, "available": True, "price": 5.5},
        "12": {"item_id": "12", "options": {"color": "tan"}, "available": False, "price": 6.25},
    }
    data = {"products": {"1": {"name": "Cap", "product_id": "1", "variants": variants}}}
    found = shelf(json.dumps(data | {"users": {}, "orders": {}}), "db.json")
    assert found == {"Cap": [("red", "5.50", None), ("tan", "6.25", "out")]}


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ("Name,Price\nMug,1.234\n", "row 2.*--decimal"),
        ("Name,Price,Stock\n,4,2\n", "no product name"),
    ],
)
def test_what_cannot_be_told_is_refused_with_its_row(sheet, cause):
    with pytest.raises(InputError, match=cause):
        shelf(sheet)


def test_only_a_web_address_is_kept_as_a_link():
    assert contents_of("a.csv", "Name,Price,URL\nMug,4,javascript:x()\n").products[0].url is None
