import zipfile
from datetime import date

import pytest
from openpyxl import Workbook

from regulars.shop.importing.files.reading import MAX_BYTES, checked_file
from regulars.shop.importing.files.sheets import NumericCell, read_sheets
from regulars.storage.errors import InputError


@pytest.fixture
def read(tmp_path):
    def read_(content):
        path = tmp_path / "sheet.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return [tuple(row) for row in read_sheets(path)[0].rows]

    return read_


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gb18030"]
)
def test_chinese_survives_any_encoding(read, encoding):
    assert read("姓名,数量\r\n王𠮷安,1\r\n".encode(encoding))[1] == (2, ["王𠮷安", "1"])


def test_western_text_is_not_taken_for_chinese(read):
    assert read("name,n\nMüller,1\n".encode("cp1252"))[1] == (2, ["Müller", "1"])


@pytest.mark.parametrize(
    "text",
    [
        "a;b\n1,50;x, y, z\n",
        "a\tb\r1,50\tx, y, z\r",
        "sep=|\na|b\n1,50|x, y, z",
        'a, b\n"1,50" , "x, y, z"\n',
    ],
)
def test_the_delimiter_is_found(read, text):
    assert read(text) == [(1, ["a", "b"]), (2, ["1,50", "x, y, z"])]


def test_cells_lose_their_guards_and_rows_keep_their_numbers(read):
    assert read('a,b,c\n"x\ny",,\n,,\n="007",\'02138,"\t42"\n')[2] == (4, ["007", "02138", "42"])


@pytest.mark.parametrize(
    "content", ['a,b,c\n1,2,"th', "a,b,c\n1,2", "a,b\n名,名字名字".encode()[:-1]]
)
def test_a_cut_off_file_is_refused(read, content):
    with pytest.raises(InputError, match=r"sheet.csv, (row|line) 2: .*cut off"):
        read(content)


@pytest.mark.parametrize(
    "content", [b"", b"PK\x03\x04 half", b"\xd0\xcf\x11\xe0 half", b"<html>", b"\x89PNG\0\0\1"]
)
def test_what_is_no_sheet_is_refused(read, content):
    with pytest.raises(InputError, match=r"sheet\.csv"):
        read(content)


def test_a_workbooks_cells_become_text(tmp_path):
    book = Workbook()
    for column, value in zip("BCDE", [1001, 0.1 + 0.2, date(2026, 1, 2), 10**17], strict=True):
        book.active[f"{column}3"] = value
    book.save(tmp_path / "book.xlsx")
    [(number, cells)] = read_sheets(tmp_path / "book.xlsx")[0].rows
    assert (number, cells) == (3, ["1001", "0.3", "2026-01-02", "1.00000E+17"])
    assert isinstance(cells[1], NumericCell)


def test_sizes_are_checked_before_reading(tmp_path):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    with pytest.raises(InputError, match="larger than 200 MB"):
        read_sheets(tmp_path / "big.csv")
    with zipfile.ZipFile(tmp_path / "big.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sheet", bytes(2**21))
    with pytest.raises(InputError, match="unpacks to more than 1 MB"):
        checked_file(tmp_path / "big.xlsx", max_unpacked=2**20)
