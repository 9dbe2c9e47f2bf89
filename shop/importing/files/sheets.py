"""Reading CSV, TSV and workbooks into numbered rows of clean text."""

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

from regulars.shop.importing.files.places import row_of, sheet_of
from regulars.shop.importing.files.reading import ZIP, checked_file, first_bytes, read_text
from regulars.storage.errors import InputError, one_line
from regulars.text.decoding import DEFAULT_DECODER, Decoder
from regulars.text.locales import Message
from regulars.text.words import normalize_unicode

if TYPE_CHECKING:
    from regulars.shop.importing.files.packing import Packed

_XLS = b"\xd0\xcf\x11\xe0"
_DELIMITERS = ",\t;|，"
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
_SEP_LINE = re.compile(r'"?sep=(.)"?[,;\t]*(?:\r\n?|\n)', re.IGNORECASE)
"""Excel's optional first line that names the delimiter: "sep=;"."""
_MARKUP = re.compile(r"\s*<(?:\?xml|!doctype|html|table|meta)", re.IGNORECASE)
_KEPT_AS_TEXT = re.compile(r"""="(.*)"|=(\d+)|['`](.*\d.*?)'?""", re.DOTALL)
"""The ways an export keeps Excel from reading a number: ="007", =007 and '007."""
_INVISIBLE = re.compile("[\0\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")
_MAX_CELL = 10_000_000


class NumericCell(str):
    """A cell that was stored as a number, so that its point is surely a decimal point."""

    __slots__ = ()


class MergedNumber(NumericCell):
    """A number in a cell that is merged over several rows."""

    __slots__ = ()


class Row(NamedTuple):
    """One row's cells. `number` is the one that a spreadsheet program shows beside the row."""

    number: int
    cells: list[str]


@dataclass(frozen=True)
class Sheet:
    """One table of a file: a CSV, or one sheet of a workbook."""

    name: str
    """What error messages call it."""
    rows: Iterator[Row]
    """The rows that are not blank. It can be read once, and raises `InputError` at a broken row."""
    length: int
    """The approximate number of rows."""
    delimiter: str | None = None
    """The delimiter of a text file, or None for any other."""


def read_sheets(path: Path, decoder: Decoder = DEFAULT_DECODER) -> list[Sheet]:
    """Return the file's visible sheets. The format is detected from its content, not its suffix."""
    if is_workbook(checked_file(path)):
        return _workbook_sheets(path)
    return [text_sheet(path.name, read_text(path, decoder))]


def is_workbook(path: Path) -> bool:
    return first_bytes(path, 4) in (ZIP, _XLS)


def text_sheet(name: str, text: str) -> Sheet:
    """Parse CSV or TSV text into a sheet, detecting its delimiter."""
    if _MARKUP.match(text):
        raise InputError(Message("error.file.markup", file=name))
    csv.field_size_limit(max(csv.field_size_limit(), _MAX_CELL))
    if declared := _SEP_LINE.match(text):
        delimiter, text = declared[1], text[declared.end() :]
    else:
        delimiter = max(_DELIMITERS, key=lambda mark: _delimiter_score(text[:200_000], mark))
    if delimiter in '"\r':
        raise InputError(Message("error.file.no_delimiter", file=name))
    length = max(text.count("\n"), text.count("\r")) + 1
    return Sheet(name, _text_rows(name, text, delimiter), length, delimiter)


def clean_cell(cell: str) -> str:
    """Strip a cell of padding, invisible characters and the marks of `_KEPT_AS_TEXT`."""
    if not cell.isprintable():
        cell = _INVISIBLE.sub("", cell).replace("\r\n", "\n").replace("\xa0", " ")
    cell = cell.strip() if cell.isascii() else normalize_unicode(cell.strip(), "NFC")
    if cell and cell[0] in "='`" and (kept := _KEPT_AS_TEXT.fullmatch(cell)):
        return (kept[1] or kept[2] or kept[3] or "").strip()
    return cell


def number_cell(value: float) -> NumericCell:
    """Return a workbook's number as text.

    A float holds 15 digits. A longer number is written in scientific notation, as Excel shows it,
    so that the loss of digits can be detected.
    """
    if abs(value) < 1e15:
        return NumericCell(format(Decimal(f"{value:.15g}"), "f"))
    return NumericCell(f"{value:.5E}")


def _lines(text: str) -> Iterator[str]:
    return (line[0] for line in _LINE.finditer(text))


def _delimiter_score(sample: str, delimiter: str) -> tuple[bool, int]:
    """Score a candidate delimiter. A greater tuple is better.

    The score is whether it gives a header with equally wide rows below, then how many splits it
    makes.
    """
    records = csv.reader(_lines(sample), delimiter=delimiter, skipinitialspace=True)
    rows = list(islice(filter(any, records), 50))
    widths = [len(row) for row in rows]
    usual = Counter(width for width in reversed(widths) if width > 1).most_common(1)
    if not usual:
        return False, 0
    width, times = usual[0]
    header_index = widths.index(width)
    has_header = not re.search(r"\d{3}", " ".join(rows[header_index]))
    is_even = times > 1 and times >= 0.8 * (len(rows) - header_index)
    return has_header and is_even, sum(widths) - len(widths)


def _text_rows(name: str, text: str, delimiter: str) -> Iterator[Row]:
    """Yield the rows that are not blank. Raises `InputError` if the last seems to be cut off."""
    widths: Counter[int] = Counter()
    last = Row(0, [])
    for number, record in _records(name, text, delimiter):
        last = Row(number, [cell and clean_cell(cell) for cell in record])
        if any(last.cells):
            widths[len(record)] += 1
            yield last
    # Some programs leave out a row's empty last cells, and a footer is short too.
    short_rows = sum(times for width, times in widths.items() if width > 1 and width < max(widths))
    only_last_is_short = (
        sum(map(bool, last.cells)) > 1 and len(last.cells) < max(widths) and short_rows == 1
    )
    if only_last_is_short and not text.endswith(("\n", "\r")):
        raise InputError(
            Message(
                "error.file.cut_off",
                place=row_of(name, last.number),
                found=len(last.cells),
                expected=max(widths),
            )
        )


def _records(name: str, text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Yield each CSV record with its number. Raises `InputError` if a quote is never closed."""
    record_lines: list[str] = []

    def lines() -> Iterator[str]:
        for line in _lines(text):
            record_lines.append(line)
            yield line

    reader = csv.reader(lines(), delimiter=delimiter, skipinitialspace=True, strict=True)
    for number in count(1):
        record_lines.clear()
        try:
            record = next(reader, None)
        except csv.Error as error:
            # Text after a closing quote is harmless, unless the quote has swallowed other rows.
            padded = re.search(rf'" ++(?:{re.escape(delimiter)}|\s*$)', record_lines[-1])
            if "expected after" not in str(error) or (len(record_lines) > 1 and not padded):
                raise InputError(
                    Message("error.file.open_quote", place=row_of(name, number))
                ) from None
            record = next(csv.reader(record_lines, delimiter=delimiter, skipinitialspace=True))
        if record is None:
            return
        yield number, record


def open_workbook(path: Path) -> tuple["Packed", list[CalamineSheet], list[str]]:
    """Return the workbook, its visible sheets that are not empty, and its hidden sheets' names."""
    from regulars.shop.importing.files.packing import pack_workbook  # openpyxl is slow to import

    try:
        workbook = pack_workbook(path)
        with workbook.open() as file, CalamineWorkbook.from_filelike(file) as book:
            worksheets = [
                info for info in book.sheets_metadata if info.typ == SheetTypeEnum.WorkSheet
            ]
            hidden = [info.name for info in worksheets if info.visible != SheetVisibleEnum.Visible]
            sheets = [
                book.get_sheet_by_name(info.name) for info in worksheets if info.name not in hidden
            ]
    except (KeyboardInterrupt, SystemExit, InputError):
        raise
    except BaseException as error:  # the reader's panics are not Exceptions
        raise InputError(
            Message("error.workbook.unreadable", file=path.name, cause=one_line(error))
        ) from None
    return workbook, [sheet for sheet in sheets if sheet.height], hidden


def _workbook_sheets(path: Path) -> list[Sheet]:
    workbook, sheets, _ = open_workbook(path)
    return [
        Sheet(
            sheet_of(path.name, sheet.name) if len(sheets) > 1 else path.name,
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
    """Return a workbook cell's value as text: a date in ISO format, a number as a `NumericCell`."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        return number_cell(value)
    return value.isoformat() if isinstance(value, date | time) else clean_cell(str(value))
