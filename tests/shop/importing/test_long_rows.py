"""Nothing in a product sheet is cut without a word."""

import pytest

from regulars.shop.importing.products import table
from regulars.storage.errors import InputError
from regulars.text.locales import message_of, shipped
from tests.support.knowledge import contents_of, workbook


def listing(word, count):
    return ", ".join(f"{word} {chr(97 + n // 26)}{chr(97 + n % 26)}" for n in range(count))


def yarn(colours, styles):
    lists = f'"{listing("Shade", colours)}","{listing("Twist", styles)}"'
    return f"Name,Colour,Style,Price\nYarn,{lists},4\n"


def test_a_row_keeps_every_variant_that_it_lists():
    [product] = contents_of("yarn.csv", yarn(40, 26)).products
    assert len({tuple(variant.options.values()) for variant in product.variants}) == 1040


def test_woocommerce_s_variation_for_any_value_stands_for_them_all():
    header = "ID,Type,Name,Parent,Regular price," + ",".join(
        f"Attribute {n} name,Attribute {n} value(s)" for n in (1, 2)
    )
    parent = f'1,variable,Yarn,,,Shade,"{listing("S", 21)}",Twist,"{listing("T", 11)}"'
    [product] = contents_of(
        "woo.csv", f"{header}\n{parent}\n2,variation,Yarn,id:1,4,Shade,,Twist,\n"
    ).products
    assert len(product.variants) == 231


def test_a_row_of_too_many_is_refused_by_name():
    with pytest.raises(InputError, match=r"row 2 \(Yarn\) lists 5,100 variants") as refusal:
        contents_of("yarn.csv", yarn(100, 51))
    assert "variants" not in shipped("zh").show(message_of(refusal.value))


def test_a_file_whose_lists_make_too_many_is_refused(monkeypatch):
    monkeypatch.setattr(table, "MOST_IN_A_TABLE", 150)
    sheet = yarn(10, 10)
    with pytest.raises(InputError, match="row 3: the lists so far make over 150"):
        contents_of("yarn.csv", sheet + sheet.splitlines()[1].replace("Yarn", "Twine"))


def test_a_product_on_two_sheets_has_the_tags_of_both():
    header = ["Name", "Size", "Price", "Tags"]
    sheets = {"A": [header, ["Cap", "S", 5, "hats"]], "B": [header, ["Cap", "L", 2, "clearance"]]}
    [cap] = contents_of("caps.xlsx", workbook(sheets)).products
    assert cap.tags == ("hats", "clearance")


def test_notes_that_are_left_out_are_mentioned():
    rows = "".join(f"Cap {n},5,odd{chr(97 + n)}\n" for n in range(20))
    notes = contents_of("caps.csv", f"Name,Price,Stock\n{rows}").report.notes
    assert (len(notes), "more notes" in notes[-1]) == (13, True)


def test_the_stock_column_that_counts_is_named():
    report = contents_of("caps.csv", "Name,Price,Stock,Inventory\nCap,5,3,9\n").report
    assert report.notes == ["Stock is taken to be the stock."]
