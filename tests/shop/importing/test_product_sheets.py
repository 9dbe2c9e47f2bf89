import json

import pytest

from regulars.storage import InputError
from tests.support.knowledge import contents_of, shelf, workbook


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


@pytest.mark.parametrize(
    ("columns", "cells", "price"),
    [
        ("价格（批发）,价格（零售）", "3,9", "9.00"),
        ("Price (cents)", "950", "9.50"),
        ("售价(万)", "1.5", "15000.00"),
        ("Price (excl. tax),Price (incl. tax)", "10,12", "12.00"),
        ("Price (GBP),Price (USD)", ",30", "None"),
        ("MSRP,Web price", "30,21", "21.00"),
        ("Price,Sale price,Offer ends", "30,21,2027-03-01", "30.00"),
        ("Price,Sale price,Offer ends", "30,21,2027-03-03", "21.00"),
        ("售价,特价,促销时间", "30,21,2027.4.1-2027.4.5", "30.00"),
        ("Price,Sale price,On sale", "30,21,no", "30.00"),
        ("Was,Price,Offer ends", "30,21,2027-03-01", "30.00"),
        ("RRP,Price", "30,on request", "None"),
        ("Price,Discount", "30,10%", "27.00"),
        ("Price,Discount (%)", "30,10", "27.00"),
        ("Price,Discount", "30,£4", "26.00"),
        ("Price,Discount,Discount type", "30,4,fixed", "26.00"),
        ("Price,Discount", "30,0", "30.00"),
        ("售价,折扣", "30,85折", "25.50"),
        ("RRP,Price,Discount", "40,30,25%", "30.00"),
        ("Price,Sale price,Discount", "40,30,25%", "30.00"),
        ("Price,Discount,Discount until", "30,10%,2027-03-01", "30.00"),
        ("Price,Surcharge,Discount", "30,-10,10%", "18.00"),
        ("Price", "30 zł", "30.00"),
        ("Price", "３０．５", "30.50"),
        ("Price", '"4, 75"', "None"),
        ("Price", "40/75", "None"),
        ("价格", "128元/500g", "128.00"),
    ],
)
def test_the_price_is_the_one_that_a_customer_pays_or_none(columns, cells, price):
    assert shelf(f"Name,{columns}\nJug,{cells}\n") == {"Jug": [(price, None)]}


def test_listed_prices_go_with_listed_values():
    assert shelf("品名,规格,价格\n白茶,散装、礼盒,45/120\n") == {
        "白茶": [("散装", "45.00", None), ("礼盒", "120.00", None)]
    }


def test_a_price_by_measure_keeps_its_measure():
    (ham,) = contents_of("a.csv", "Name,Price (per 100g)\nHam,3\n").products
    assert ham.variants[0].description == "Price (per 100g): 3"


@pytest.mark.parametrize(
    ("columns", "cells", "stock"),
    [
        ("Qty,Stock", "12,0", "out"),
        ("库存(北仓),库存(南仓)", "0,6", 6),
        ("Stock,Total stock", "4,9", 4),
        ("On hand,Available", "9,3", 3),
        ("库存,可售库存", "9,0", "out"),
        ("庫存", "0盒", "out"),
        ("Stock", "Currently not in stock", "out"),
        ("Stock", "none left", "out"),
        ("Stock", "1.000", None),
        ("Stock,Availability", "0,pre-order", 0),
        ("Stock,Track inventory", "0,no", None),
        ("Stock", "0 (due Friday)", "out"),
        ("库存", "快卖完", None),
        ("Out of stock", "yes", "out"),
    ],
)
def test_the_stock_is_what_can_be_bought(columns, cells, stock):
    assert shelf(f"Name,Price,{columns}\nJug,5,{cells}\n") == {"Jug": [("5.00", stock)]}


def test_what_was_assumed_of_a_sheet_is_said():
    sheet = "Name,Price,Qty,Club price\nJug,5,ask,4\n"
    notes = " ".join(contents_of("a.csv", sheet).report.notes)
    assert [w for w in ("Qty is taken", "'ask'", "Club price") if w not in notes] == []


def test_a_column_for_each_size_is_its_stock():
    assert shelf("Name,Price,S,M,L\nVest,9,2,0,\n") == {
        "Vest": [("S", "9.00", 2), ("M", "9.00", "out")]
    }


def test_a_merged_count_is_no_variant_s_own_and_a_retired_sheet_is_left_out():
    rows = [["Name", "Size", "Price", "Stock"], ["Vest", "S", 9, 7], ["Vest", "M", 9]]
    book = workbook({"Now": rows, "Discontinued": [rows[0], ["Cape", "S", 9, 1]]}, ["D2:D3"])
    assert shelf(book, "a.xlsx") == {"Vest": [("S", "9.00", None), ("M", "9.00", None)]}


@pytest.mark.parametrize(
    "sheet", ["品名,售價,狀態\n甲,5,上架\n乙,5,已停售\n", "Name,Price,Active\n甲,5,✓\n乙,5,\n"]
)
def test_withdrawn_goods_are_known_in_traditional_chinese_and_by_a_missing_tick(sheet):
    assert shelf(sheet) == {"甲": [("5.00", None)], "乙": []}


def test_a_measure_is_one_value():
    assert shelf('Name,Capacity,Price\nDrum,"5,000 ml",9\n') == {
        "Drum": [("5,000 ml", "9.00", None)]
    }


def test_woocommerce_s_headers_are_read_in_chinese_and_mapped_in_another_language():
    rows = "\nvariable,cap,帽子,1,,,颜色,红\nvariation,r,帽子 - 红,1,20,cap,颜色,红\n"
    chinese = "类型,SKU,名称,已发布,常规售价,父级,属性 1 名称,属性 1 值,税状态"
    assert shelf(chinese + rows.replace("红\n", "红,taxable\n")) == {
        "帽子": [("红", "20.00", None)]
    }
    german = "Typ,SKU,Name,Aktiv,Preis,Eltern,Attribut,Wert" + rows
    with pytest.raises(InputError, match=r"--map.*'Aktiv', 'Preis', 'Eltern', 'Attribut', 'Wert'"):
        shelf(german)
    columns = ["status=Aktiv", "price=Preis", "option_name=Attribut", "option_value=Wert"]
    with pytest.raises(InputError, match="--map parent=COLUMN"):
        shelf(german, columns=[*columns, "ignore=*"])
    assert shelf(german, columns=[*columns, "parent=Eltern"]) == {"帽子": [("红", "20.00", None)]}


def test_shopify_s_inventory_export_does_not_replace_the_products():
    with pytest.raises(InputError, match="inventory export"):
        shelf("Handle,Title,Option1 Name,Option1 Value,Location,Available\nrug,Rug,Size,S,Shop,3\n")


def test_one_flavour_s_facts_are_not_another_s_but_one_size_s_are():
    def facts(option):
        sheet = f"Name,{option},Price,Tags,Ingredients\nPie,A,3,vegan,leeks\nPie,B,3,,\n"
        (pie,) = contents_of("a.csv", sheet).products
        return pie.tags, pie.ingredients, [variant.description for variant in pie.variants]

    assert facts("Flavour") == ((), None, ["Ingredients: leeks\nvegan", ""])
    assert facts("Size") == (("vegan",), "Ingredients: leeks", ["", ""])


def test_a_marketplace_s_export_has_its_names_its_own_prices_and_its_options():
    export = (
        "宝贝ID,宝贝标题,一口价,销售属性,价格,库存\n901,雨衣,40,颜色:黄;尺码:L,55,3\n制表：王\n"
    )
    assert shelf(export) == {"雨衣": [("黄", "L", "55.00", 3)]}


def test_a_header_may_have_two_rows_and_a_lone_name_is_a_category():
    rows = [["Name", "Price", "Sizes"], [None, None, "S", "M"], ["Rainwear"], ["Cape", 9, 0, 2]]
    book = workbook({"a": rows}, merged=["A1:A2", "B1:B2", "C1:D1"])
    assert shelf(book, "a.xlsx") == {"Cape": [("S", "9.00", "out"), ("M", "9.00", 2)]}
    assert contents_of("a.xlsx", book).products[0].tags == ("Rainwear",)


def test_a_lone_name_labels_no_other_product_for_a_diet():
    (pie,) = contents_of("a.csv", "Name,Price\nVegan pie,\nSteak pie,4\n").products
    assert pie.tags == ()


def test_an_accent_is_the_same_however_it_is_encoded():
    sheet = "Name,Size,Price\nCaf\u00e9 cup,S,4\nCafe\u0301 cup,M,5\n"
    [cup] = contents_of("cups.csv", sheet).products
    assert len(cup.variants) == 2


WOO = [
    "ID,Type,SKU,Name,Published,Visibility in catalog,In stock?,Stock,Regular price,Parent,"
    "Attribute 1 name,Attribute 1 value(s)",
    '1,variable,bib,Bib,1,visible,1,,,,Size,"S, M"',
    "2,variation,bib-s,Bib - S,1,visible,1,6,4,bib,Size,S",
    "3,simple,peg,Peg,1,visible,1,30,2,,,",
    "4,simple,cot,Cot,2,visible,1,1,90,,,",
    "5,simple,rug,Rug,−1,visible,1,1,20,,,",
]
OWN = ["Name,Size,Price,Stock", "Bib,S,4,6", ",M,4,0", "Peg,,2,30", "Cot,,90,1"]
HANDLES = [
    "handleId,fieldType,name,price,inventory,productOptionName1,productOptionDescription1",
    "a,Product,Bib,4,InStock,Size,S;M",
    "a,Variant,,,InStock,,S",
    "a,Variant,,,OutOfStock,,M",
    "b,Product,Peg,2,30,,",
]


@pytest.mark.parametrize("lines", [WOO, OWN, HANDLES], ids=["woocommerce", "own", "handles"])
@pytest.mark.parametrize(
    "stray",
    [
        "",
        ",,,",
        "Total,,96,37",
        "Summe:,,,37",
        "Exported on,2027-01-05",
        "-,-,$,-",
        "Shop:,Acme",
        "{header}",
    ],
)
def test_a_stray_row_anywhere_changes_no_product(lines, stray):
    def products(rows):
        found = contents_of("a.csv", "\n".join(rows) + "\n")
        assert found.passages == []
        return [product.model_dump(exclude={"as_of"}) for product in found.products]

    stray = stray.format(header=lines[0].upper())
    for position in range(1, len(lines) + 1):
        assert products([*lines[:position], stray, *lines[position:]]) == products(lines)


def test_woocommerce_s_drafts_and_pending_products_are_not_offered():
    assert shelf("\n".join(WOO)) == {
        "Bib": [("S", "4.00", 6)],
        "Peg": [("2.00", 30)],
        "Cot": [],
        "Rug": [],
    }


def test_a_subtotal_is_told_from_a_product_by_its_sum():
    sheet = "Name,Price\nMug,4\nJug,6\nPots total,10\nSmile Total,3\nFloss,2\n,15\n"
    assert [*shelf(sheet)] == ["Mug", "Jug", "Smile Total", "Floss"]


def test_a_product_may_be_called_total():
    assert [*shelf("Name,SKU,Price\nTotal,TP-1,3\nTotal,,3\n")["Total"]] == [("3.00", None)]


def test_a_title_is_neither_the_header_nor_a_category_where_it_is_repeated():
    page = "Product,Spring list\nCorner shop\nName,Price\n{}\n"
    found = contents_of("a.csv", page.format("Mug,4") + "\n" + page.format("Jug,6")).products
    assert [(product.name, product.tags) for product in found] == [("Mug", ()), ("Jug", ())]


def test_a_size_chart_below_the_products_is_a_page():
    found = contents_of("a.csv", "Name,Price\nVest,9\n\nSize,Chest (cm)\nS,90\n")
    assert [product.name for product in found.products] == ["Vest"]
    assert [passage.text for passage in found.passages] == ["Size: S; Chest (cm): 90"]
