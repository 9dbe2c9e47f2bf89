from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest
from openpyxl import Workbook
from openpyxl.styles import Font

from regulars.shop.importing.files.sheets import read_sheets
from regulars.storage.errors import InputError
from regulars.text.locales import message_of, shipped
from tests.support.knowledge import contents_of, workbook

GOODS = [["Name", "Price", "Stock"], ["Kettle", 24.5, 3], ["Teapot", 18, 0]]
FAQ = [["Question", "Answer"], ["Do you wrap gifts?", "Yes, for free."]]
END = b"</sheetData>"
STRAY = b'<c r="%b" t="inlineStr"><is><t>x</t></is></c>'
EDITS = {
    "far down": (END, b'<row r="1048576">' + STRAY % b"Z1048576" + b"</row>" + END),
    "far corner": (END, b'<row r="1048576">' + STRAY % b"XFD1048576" + b"</row>" + END),
    "far right": (b"</row>", STRAY % b"XFD1" + b"</row>"),
    "unnumbered": (END, b'<row r="999999">' + b"<c/>" * 16000 + b"<c><v>7</v></c></row>" + END),
    "false size": (b'<dimension ref="A1:', b'<dimension ref="A1:XFD1048576" was="'),
    "styled": (END, b'<row r="1048576"><c r="XFD1048576" s="0"/></row>' + END),
    "merged": (END, END + b'<mergeCells><mergeCell ref="F1:XFD1048576"/></mergeCells>'),
    "linked": (
        END,
        END + b'<hyperlinks><hyperlink ref="A1:XFD1048576" location="A1"/></hyperlinks>',
    ),
}


def edited(data, old, new):
    with ZipFile(BytesIO(data)) as source, ZipFile(out := BytesIO(), "w") as target:
        for name in source.namelist():
            part = source.read(name)
            assert old in part or "sheet1" not in name
            target.writestr(name, part.replace(old, new, 1) if "sheet1" in name else part)
    return out.getvalue()


def rows_of(data, name="book.xlsx"):
    Path(name).write_bytes(data)
    return [*read_sheets(Path(name))[0].rows]


@pytest.mark.parametrize("edit", EDITS)
def test_what_lies_far_from_a_table_changes_nothing_in_it(edit):
    goods = edited(workbook({"Goods": GOODS}), *EDITS[edit])
    contents = contents_of("goods.xlsx", goods)
    found = [(p.name, str(v.price), v.stock) for p in contents.products for v in p.variants]
    assert found == [("Kettle", "24.50", 3), ("Teapot", "18.00", 0)]
    assert "formats" not in str(contents.report.skipped)

    [passage] = contents_of("faq.xlsx", edited(workbook({"FAQ": FAQ}), *EDITS[edit])).passages
    assert (passage.questions, passage.text) == (("Do you wrap gifts?",), "Yes, for free.")

    rows = rows_of(goods)
    assert (rows[1].number, rows[1].cells[:3]) == (2, ["Kettle", "24.5", "3"])
    assert max(len(row.cells) for row in rows) <= 4


def test_a_sheet_is_known_however_late_its_first_element_comes():
    goods = edited(workbook({"Goods": GOODS}), *EDITS["far down"])
    padded = edited(goods, b"<worksheet", b"<!--" + b" " * 9000 + b"--><worksheet")
    assert max(len(row.cells) for row in rows_of(padded)) <= 4


def test_a_long_text_that_is_merged_over_a_whole_table_is_refused():
    rows = [*GOODS, ["Fine. " * 5000], *([None, None, None, n] for n in range(200))]
    merge = END + b'<mergeCells><mergeCell ref="A4:C204"/></mergeCells>'
    with pytest.raises(InputError, match="merged over 201 rows"):
        contents_of("goods.xlsx", edited(workbook({"Goods": rows}), END, merge))


def test_a_comment_on_a_vast_range_is_refused():
    with ZipFile(data := BytesIO(workbook({"Goods": GOODS})), "a") as archive:
        archive.writestr("xl/comments1.xml", '<comments><comment ref="A1:Z90000"/></comments>')
    with pytest.raises(InputError, match="a comment on a vast range"):
        rows_of(data.getvalue())


def test_a_packed_workbook_keeps_its_formats_and_its_own_numbers_in_messages():
    book = Workbook()
    sheet = book.active
    rows = {
        5: ["Name", "Size", "Price", "Margin"],
        7: ["Apron", "S", 9, 1],
        8: [None, "M", 11, 1],
        20: ["Hidden", "S", 1, 1],
        30: ["Struck", "S", 2, 1],
    }
    for number, values in rows.items():
        for column, value in zip("CEGK", values, strict=True):
            sheet[f"{column}{number}"] = value
    sheet.merge_cells("C7:D9")
    sheet["G7"].number_format = sheet["G8"].number_format = "[$€-x]0.00"
    sheet.row_dimensions[20].hidden = sheet.column_dimensions["K"].hidden = True
    for column in "CEG":
        sheet[f"{column}30"].font = Font(strike=True)
    sheet["AB900000"] = "oops"
    book.create_sheet("Lids").append(["Name", "Price"])
    book["Lids"].append(["Lid", 2])
    book.save(out := BytesIO())

    contents = contents_of("goods.xlsx", out.getvalue())
    found = [(p.name, p.currency, [v.price for v in p.variants]) for p in contents.products]
    assert found == [("Apron", "EUR", [9, 11]), ("Lid", None, [2])]
    assert {
        "struck-out text in sheet Sheet, C30, E30, G30",
        "hidden rows of sheet Sheet: 20",
        "hidden columns of sheet Sheet: K",
        "row 900000 (oops), which is no product",
    } <= {*contents.report.skipped}


def test_a_workbook_with_a_character_that_xml_forbids_is_read_whole_or_refused():
    data = edited(workbook({"Goods": [*GOODS, ["Cup & lid"]]}), b"Kettle", b"Ket\x0btle")
    assert [row.cells[0] for row in rows_of(data)[1:]] == ["Ket\x0btle", "Teapot", "Cup & lid"]
    with pytest.raises(InputError, match="as far as cell XFD1048576"):
        rows_of(edited(data, *EDITS["far corner"]))


def test_cells_that_are_scattered_everywhere_are_refused_by_the_furthest():
    book = Workbook()
    for n in range(1, 2001):
        book.active.cell(n, n, "x")
    book.save(out := BytesIO())
    with pytest.raises(InputError, match="as far as cell BXX2000") as refusal:
        rows_of(out.getvalue())
    assert "cell" not in shipped("zh").show(message_of(refusal.value))


def spreadsheet(blank_rows, blank_columns):
    """LibreOffice's format, with one cell at the top and one after these blanks."""
    cell = '<table:table-cell office:value-type="float" office:value="1"/>'
    rows = (
        f"<table:table-row>{cell}</table:table-row>"
        f'<table:table-row table:number-rows-repeated="{blank_rows}"><table:table-cell/>'
        f'</table:table-row><table:table-row><table:table-cell table:number-columns-repeated="'
        f'{blank_columns}"/>{cell}</table:table-row>'
    )
    with ZipFile(out := BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="One">{rows}</table:table>')
    return out.getvalue()


def test_another_format_is_read_unless_a_cell_lies_far_away():
    assert [row.number for row in rows_of(spreadsheet(3, 2), "book.ods")] == [1, 5]
    with pytest.raises(InputError, match=r"sheet One .* as far as cell Z100002"):
        rows_of(spreadsheet(100_000, 25), "book.ods")


@pytest.mark.slow
def test_another_format_that_would_take_gigabytes_is_refused():
    with pytest.raises(InputError, match="has a cell far from the rest"):
        rows_of(spreadsheet(1_000_000, 90), "book.ods")


def test_a_csv_with_a_far_heading_is_read_without_the_blanks_before_it():
    sheet = "Name,Price" + "," * 9000 + "Origin\nJug,4" + "," * 9000 + "Peru"
    [jug] = contents_of("goods.csv", sheet).products
    assert (jug.variants[0].price, jug.description) == (4, "Origin: Peru")
