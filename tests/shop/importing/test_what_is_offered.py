"""What a product sheet says outside its usual columns is obeyed or asked about, not passed over."""

import pytest

from regulars.storage import InputError
from tests.support.knowledge import contents_of, shelf, workbook

HEADER = ["Name", "SKU", "Price", "Stock"]


def refusal(sheet, *name, **options):
    with pytest.raises(InputError) as caught:
        shelf(sheet, *name, **options)
    return str(caught.value)


@pytest.mark.parametrize(
    "again", [["Jug", "J", 7, 3], ["Jug", "J", 5, 9], ["jug", None, 7], ["Milk jug", "J", 7, 3]]
)
def test_sheets_that_disagree_about_an_item_are_refused(again):
    book = workbook({"May": [HEADER, ["Jug", "J", 5, 3]], "June": [HEADER, again]})
    assert "twice, with different prices or stock (in May, June)" in refusal(book, "a.xlsx")


def test_one_table_s_two_prices_need_something_that_tells_them_apart():
    sheet = "Name,Qty,Price\nFlyers,100,10\nFlyers,250,20\n"
    assert "--map option=COLUMN" in refusal(sheet)
    assert shelf(sheet, columns=["option=Qty"]) == {
        "Flyers": [("100", "10.00", None), ("250", "20.00", None)]
    }


@pytest.mark.parametrize(
    "sheet",
    [
        "Name,SKU,Price\nJug,A,5\nJug,B,7\n",
        "Name,SKU,Size,Price\nJug,A,S,5\nJug,A,L,7\n",
        "Name,Description,Price\nJug,Small,5\nJug,Large,7\n",
        "Name,Status,Price\nJug,active,5\nJug,archived,7\n",
    ],
)
def test_rows_that_can_be_told_apart_are_no_repeats(sheet):
    assert shelf(sheet)["Jug"][0][-2] == "5.00"


@pytest.mark.parametrize(
    "title", ["Drafts", "Previous price list 2024", "Jugs (archive)", "旧价格"]
)
def test_a_sheet_that_is_named_as_unused_is_left_out(title):
    book = workbook({"Old World": [HEADER, ["Jug", "J", 5]], title: [HEADER, ["Pot", "P", 7]]})
    assert [*shelf(book, "a.xlsx")] == ["Jug"]


@pytest.mark.parametrize(
    ("heading", "pot"),
    [
        ("Discontinued lines", []),
        ("Pots - coming soon", []),
        ("Retired\nPots", []),
        ("已下架商品", []),
        ("SOLD OUT", [("7.00", "out")]),
        ("Draft excluders", [("7.00", None)]),
        ("隐藏款", [("7.00", None)]),
    ],
)
def test_a_heading_speaks_for_the_goods_down_to_the_next(heading, pot):
    jug = [("5.00", None)]
    sheet = f"Name,Price\nJug,5\n{heading}\nPot,7\nCups\nCup,5\n"
    assert shelf(sheet) == {"Jug": jug, "Pot": pot, "Cup": jug}
    assert shelf(f"{heading}\nName,Price\nPot,7\n") == {"Pot": pot}


@pytest.mark.parametrize(
    ("note", "pot"),
    [
        ("Draft: needs photos", []),
        ("no longer sold", []),
        ("已停产，勿拍", []),
        ("Out of stock until May", [("7.00", "out")]),
        ("Has a hidden drain", [("7.00", None)]),
        ("售完即止", [("7.00", None)]),
    ],
)
def test_a_plain_note_is_obeyed_unless_the_notes_are_mapped(note, pot):
    sheet = f"Name,Price,Comments\nJug,5,Hand wash\nCup,5,A pair\nPot,7,{note}\n"
    assert shelf(sheet)["Pot"] == pot
    assert shelf(sheet, columns=["text=Comments"])["Pot"] == [("7.00", None)]


@pytest.mark.parametrize("note", ["Blue is sold out", "offer ends Friday", "活动已结束"])
def test_a_note_that_may_matter_is_asked_about(note):
    sheet = f"Name,Price,Notes\nJug,5,Hand wash\nPot,7,{note}\n"
    assert f"row 3: the note '{note}'" in refusal(sheet, columns=["ignore=*"])
    assert shelf(sheet, columns=["ignore=Notes"])["Pot"] == [("7.00", None)]


def test_an_unknown_status_puts_nothing_on_sale():
    sheet = "Name,Price,Status\nJug,5,New\nCup,5,-\nPot,7,With legal\n"
    assert "not known: 'With legal'. Say" in refusal(sheet)
    assert shelf(sheet, statuses={"with legal": "not_for_sale"})["Pot"] == []


def test_beside_an_unknown_code_every_code_is_asked_about():
    sheet = "Name,Price,Hidden\nJug,5,1\nPot,7,2\n"
    assert "'1', '2'. Say" in refusal(sheet)
    assert "known: '1'. Say" in refusal(sheet, statuses={"2": "not_for_sale"})
    statuses = {"1": "for_sale", "2": "not_for_sale"}
    assert shelf(sheet, statuses=statuses) == {"Jug": [("5.00", None)], "Pot": []}


@pytest.mark.parametrize("field", ["sold_out", "stock", "available", "status", "withdrawn"])
def test_a_word_in_a_mapped_column_is_understood_or_asked_about(field):
    sheet, columns = "Name,Price,Flag\nJug,5,{}\n", [f"{field}=Flag"]
    assert shelf(sheet.format("SOLD"), columns=columns) == {"Jug": [("5.00", "out")]}
    sheet = sheet.format("gone")
    assert "'gone'" in refusal(sheet, columns=columns)
    assert shelf(sheet, columns=columns, statuses={"gone": "sold_out"}) == {
        "Jug": [("5.00", "out")]
    }
    assert shelf(sheet, columns=columns, statuses={"gone": "not_for_sale"}) == {"Jug": []}


def test_a_cross_is_a_yes_under_discontinued_and_sold_out():
    sheet = "Name,Price,Discontinued,Sold out\nJug,5,x,\nPot,7,,x\n"
    assert shelf(sheet) == {"Jug": [], "Pot": [("7.00", "out")]}


def test_a_sale_is_on_or_off_only_by_a_word_that_is_understood():
    sheet = "Name,Price,Sale price,On sale\nJug,5,4,{}\n"
    assert shelf(sheet.format("ended")) == {"Jug": [("5.00", None)]}
    assert "neither yes nor no" in refusal(sheet.format("next week"))


def test_a_field_that_is_mapped_twice_is_added_up_or_refused():
    sheet = "Name,Price,North,South\nJug,5,0,3\n"
    assert shelf(sheet, columns=["stock=North", "stock=South"]) == {"Jug": [("5.00", 3)]}
    assert "names North, South" in refusal(sheet, columns=["price=North", "price=South"])


@pytest.mark.parametrize("right", ["Name,Price", ",Item,Web price", ",Extras,Price"])
def test_tables_side_by_side_are_refused(right):
    gap = "," if right.startswith(",") else ""
    assert "side by side" in refusal(f"Name,Price,{right}\nJug,5,{gap}Pot,7\n")


@pytest.mark.parametrize("header", ["Postage,Charge", "Method,Cost", "方式,运费"])
def test_a_table_of_fees_below_the_goods_is_a_page(header):
    found = contents_of("a.csv", f"Name,Price,Stock\nJug,5,3\n\n{header}\nTracked,4.50\n")
    assert ([product.name for product in found.products], len(found.passages)) == (["Jug"], 1)


@pytest.mark.parametrize("column", ["Copies", "Qty.", "Qty left", "Units remaining"])
def test_other_words_for_stock(column):
    assert shelf(f"Name,Price,{column}\nJug,5,0\n") == {"Jug": [("5.00", "out")]}


@pytest.mark.parametrize(("stock", "taken"), [("Stock", "Allocated"), ("Qty", "Sold")])
def test_goods_that_the_stock_may_include_are_asked_about(stock, taken):
    sheet = f"Name,Price,{stock},{taken}\nJug,5,4,4\nPot,7,4,1\n"
    assert f'--map "reserved={taken}"' in refusal(sheet)
    assert shelf(sheet, columns=[f"reserved={taken}"]) == {
        "Jug": [("5.00", "out")],
        "Pot": [("7.00", 3)],
    }


@pytest.mark.parametrize(
    ("columns", "cells"),
    [("Stock,Sold", "4,2"), ("Qty,Sold", "4,90"), ("Available,Reserved", "4,2")],
)
def test_a_count_of_what_is_left_is_not_asked_about(columns, cells):
    assert shelf(f"Name,Price,{columns}\nJug,5,{cells}\n") == {"Jug": [("5.00", 4)]}


@pytest.mark.parametrize(
    ("column", "first", "second"),
    [("Prix soldé", "4", ""), ("Visibilité", "oui", "oui"), ("Prêt", "1", "0")],
)
def test_a_star_covers_no_column_that_may_matter(column, first, second):
    sheet = f"Nom,Prix,Rayon,{column}\nBol,5,A,{first}\nPot,7,B,{second}\n"
    columns = ["name=Nom", "price=Prix", "ignore=*"]
    assert f"COLUMN: '{column}'." in refusal(sheet, columns=columns)
    assert [*shelf(sheet, columns=[*columns, f"ignore={column}"])] == ["Bol", "Pot"]


def test_a_parent_that_is_named_by_its_id_is_no_variant():
    sheet = "id,parent_id,name,size,price,stock\na,,Vest,,9,0\nb,a,,S,,2\nc,a,,L,11,0\n"
    assert shelf(sheet) == {"Vest": [("S", "9.00", 2), ("L", "11.00", "out")]}


def test_ecwid_s_options_are_the_variants_and_untracked_goods_are_not_sold_out():
    export = (
        "type,product_sku,product_name,product_price,product_is_inventory_tracked,"
        "product_quantity,product_option_name,product_option_value,product_option_markup\n"
        "product,J,Jug,5,false,0,,,\nproduct_option,J,,,,,Size,S,0\nproduct_option,J,,,,,Size,L,2\n"
    )
    assert shelf(export, columns=["surcharge=product_option_markup"]) == {
        "Jug": [("S", "5.00", None), ("L", "7.00", None)]
    }


def test_prestashop_s_badge_does_not_turn_a_discount_off():
    export = (
        "Name;Price;On sale (0/1);Discount percent;Show price (0 = No, 1 = Yes)\nJug;5;0;20;1\n"
    )
    assert shelf(export) == {"Jug": [("4.00", None)]}


def test_a_feed_s_items_with_one_title_are_one_product_only_if_their_options_differ():
    feed = (
        "id,title,price,availability,size\n1,Jug,5 GBP,in_stock,\n2,Jug,7 GBP,in_stock,\n"
        "3,Vest,9 GBP,in_stock,S\n4,Vest,9 GBP,in_stock,L\n"
    )
    products = contents_of("a.csv", feed).products
    assert [(one.id, len(one.variants)) for one in products] == [("1", 1), ("2", 1), ("Vest", 2)]


@pytest.mark.parametrize(("cell", "price"), [("5p", "0.05"), ("¥3.5万", "35000.00")])
def test_a_price_may_be_in_pence_or_ten_thousands(cell, price):
    assert shelf(f"Name,Price\nJug,{cell}\n") == {"Jug": [(price, None)]}


@pytest.mark.parametrize(
    ("sheet", "said"),
    [
        ("Name,Colour\nJug,red\n", "--map price=COLUMN"),
        ("Item,Price,Repair time\nNew zip,12,2 days\n", '--map "page=Item"'),
        ("Cheese,Wedge,Wheel\nBrie,£4,£30\n", "--map name=COLUMN"),
        ("For the May fair only\nName,Price\nJug,5\n", "(For the May fair only)"),
        ("Name,Price\nJug,5\nWe add tax to each of these at the till\n", "at the till"),
    ],
)
def test_the_report_says_what_the_merchant_should_check(sheet, said):
    report = contents_of("a.csv", sheet).report
    assert said in " ".join([*report.notes, *report.skipped])
