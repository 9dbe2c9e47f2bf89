"""CSV, TSV and workbooks as people save them, read into numbered rows of clean text."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, time
from decimal import Decimal
from itertools import count, islice
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from python_calamine import CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from regulars.shop.importing.files.reading import ZIP, checked_file, first_bytes, read_text
from regulars.storage.errors import InputError, one_line
from regulars.text.decoding import GUESSING, Decoder
from regulars.text.words import normalize_unicode

if TYPE_CHECKING:
    from regulars.shop.importing.files.packing import Packed

_XLS = b"\xd0\xcf\x11\xe0"
_DELIMITERS = ",\t;|，"
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_SEP_LINE = re.compile(r'"?sep=(.)"?[,;\t]*(?:\r\n?|\n)', re.IGNORECASE)
_MARKUP = re.compile(r"\s*<(?:\?xml|!doctype|html|table|meta)", re.IGNORECASE)
_KEPT_AS_TEXT = re.compile(r"""="(.*)"|=(\d+)|['`](.*\d.*?)'?""", re.DOTALL)
_INVISIBLE = re.compile("[\0\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")
_MAX_CELL = 10_000_000


class NumericCell(str):
    """A cell that was stored as a number, so that its point is surely a decimal point."""

    __slots__ = ()


class Merged(NumericCell):
    """A number in a cell that is merged over several rows."""

    __slots__ = ()


class Row(NamedTuple):
    """One row's cells. `number` is the one that a spreadsheet program shows beside the row."""

    number: int
    cells: list[str]


@dataclass(frozen=True)
class Sheet:
    """One table of a file.

    `name` is for messages. `rows` skips blank rows, can be read once, and raises `InputError` on
    reaching a broken one. `length` is about how many there are.
    """

    name: str
    rows: Iterator[Row]
    length: int
    delimiter: str | None = None


def read_sheets(path: Path, decoder: Decoder = GUESSING) -> list[Sheet]:
    """The file's visible sheets. Its content says what kind it is, whatever its suffix."""
    if is_workbook(checked_file(path)):
        return _workbook(path)
    return [text_sheet(path.name, read_text(path, decoder))]


def is_workbook(path: Path) -> bool:
    return first_bytes(path, 4) in (ZIP, _XLS)


def text_sheet(name: str, text: str) -> Sheet:
    if _MARKUP.match(text):
        raise InputError(f"{name} is a web page or XML. Open it in Excel and save it as xlsx.")
    csv.field_size_limit(max(csv.field_size_limit(), _MAX_CELL))
    if declared := _SEP_LINE.match(text):
        delimiter, text = declared[1], text[declared.end() :]
    else:
        delimiter = max(_DELIMITERS, key=lambda mark: _fit(text[:200_000], mark))
    if delimiter in '"\r':
        raise InputError(f"{name}: its sep= line names no usable delimiter.")
    length = max(text.count("\n"), text.count("\r")) + 1
    return Sheet(name, _text_rows(name, text, delimiter), length, delimiter)


def cleaned(cell: str) -> str:
    """A cell without padding, or the marks by which exports keep Excel from reading a number."""
    if not cell.isprintable():
        cell = _INVISIBLE.sub("", cell).replace("\r\n", "\n").replace("\xa0", " ")
    cell = cell.strip() if cell.isascii() else normalize_unicode(cell.strip(), "NFC")
    if cell and cell[0] in "='`" and (kept := _KEPT_AS_TEXT.fullmatch(cell)):
        return (kept[1] or kept[2] or kept[3] or "").strip()
    return cell


def number_cell(value: float) -> NumericCell:
    """A workbook's number as text.

    A float holds 15 digits. A longer one is spelt as Excel shows it, which marks the loss.
    """
    if abs(value) < 1e15:
        return NumericCell(format(Decimal(f"{value:.15g}"), "f"))
    return NumericCell(f"{value:.5E}")


def _lines(text: str) -> Iterator[str]:
    return (line[0] for line in _LINE.finditer(text))


def _fit(sample: str, delimiter: str) -> tuple[bool, int]:
    """Whether the delimiter gives a header with even rows below it, then how much it splits."""
    records = csv.reader(_lines(sample), delimiter=delimiter, skipinitialspace=True)
    rows = list(islice(filter(any, records), 50))
    widths = [len(row) for row in rows]
    usual = Counter(width for width in reversed(widths) if width > 1).most_common(1)
    if not usual:
        return False, 0
    width, times = usual[0]
    top = widths.index(width)
    headed = not re.search(r"\d{3}", " ".join(rows[top]))
    even = times > 1 and times >= 0.8 * (len(rows) - top)
    return headed and even, sum(widths) - len(widths)


def _text_rows(name: str, text: str, delimiter: str) -> Iterator[Row]:
    widths: Counter[int] = Counter()
    last = Row(0, [])
    for number, record in _records(name, text, delimiter):
        last = Row(number, [cell and cleaned(cell) for cell in record])
        if any(last.cells):
            widths[len(record)] += 1
            yield last
    # Some programs leave out a row's empty last cells, and a footer is short too.
    shorter = sum(times for width, times in widths.items() if width > 1 and width < max(widths))
    lone = sum(map(bool, last.cells)) > 1 and len(last.cells) < max(widths) and shorter == 1
    if lone and not text.endswith(("\n", "\r")):
        raise InputError(
            f"{name}, row {last.number}: the file is cut off, after {len(last.cells)} of"
            f" {max(widths)} cells. Export it again."
        )


def _records(name: str, text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    taken: list[str] = []

    def lines() -> Iterator[str]:
        for line in _lines(text):
            taken.append(line)
            yield line

    reader = csv.reader(lines(), delimiter=delimiter, skipinitialspace=True, strict=True)
    for number in count(1):
        taken.clear()
        try:
            record = next(reader, None)
        except csv.Error as error:
            # Text after a closing quote is harmless, unless the quote has swallowed other rows.
            padded = re.search(rf'" ++(?:{re.escape(delimiter)}|\s*$)', taken[-1])
            if "expected after" not in str(error) or (len(taken) > 1 and not padded):
                raise InputError(
                    f"{name}, row {number}: a quote is never closed, so the file is cut off or"
                    " damaged. Export it again."
                ) from None
            record = next(csv.reader(taken, delimiter=delimiter, skipinitialspace=True))
        if record is None:
            return
        yield number, record


def open_workbook(path: Path) -> tuple["Packed", list[CalamineSheet], list[str]]:
    """The workbook, its visible sheets that hold something, and the names of the hidden ones."""
    from regulars.shop.importing.files.packing import packed  # openpyxl is slow to import

    try:
        workbook = packed(path)
        with workbook.open() as file, CalamineWorkbook.from_filelike(file) as book:
            listed = [one for one in book.sheets_metadata if one.typ == SheetTypeEnum.WorkSheet]
            hidden = [one.name for one in listed if one.visible != SheetVisibleEnum.Visible]
            sheets = [book.get_sheet_by_name(one.name) for one in listed if one.name not in hidden]
    except (KeyboardInterrupt, SystemExit, InputError):
        raise
    except BaseException as error:  # the reader's panics are not Exceptions
        raise InputError(
            f"{path.name} cannot be read as a workbook ({one_line(error)}). Unpack it if it is a"
            " zip, or save it again as xlsx with no password."
        ) from None
    return workbook, [sheet for sheet in sheets if sheet.height], hidden


def _workbook(path: Path) -> list[Sheet]:
    workbook, sheets, _ = open_workbook(path)
    return [
        Sheet(
            f"{path.name}, sheet {sheet.name}" if len(sheets) > 1 else path.name,
            _workbook_rows(workbook.rows, sheet.iter_rows()),
            sheet.total_height + 1,
        )
        for sheet in sheets
    ]


def _workbook_rows(numbers: Sequence[int], rows: Iterator[Sequence[object]]) -> Iterator[Row]:
    for number, values in zip(numbers, rows, strict=False):
        cells = [cell_text(value) for value in values]
        if any(cells):
            yield Row(number, cells)


def cell_text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        return number_cell(value)
    return value.isoformat() if isinstance(value, date | time) else cleaned(str(value))
