"""Finding the tables of orders in a file, and reducing each row to the fields that we know."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from regulars.shop.importing import cells
from regulars.shop.importing.files.places import row_of
from regulars.shop.importing.files.reading import read_text
from regulars.shop.importing.files.sheets import Row, Sheet, is_workbook, read_sheets, text_sheet
from regulars.shop.importing.orders.json_orders import is_json, json_sheet
from regulars.shop.importing.orders.layouts import HEADERS, HOME_MADE, OrderColumns, normalize_key
from regulars.storage.errors import InputError
from regulars.text.decoding import Decoder
from regulars.text.locales import Message
from regulars.text.words import HAN

_HEADER_SEARCH_ROWS = 50
_BLANKS = frozenset(HEADERS["blanks"]) | {""}
_FOOTERS = frozenset(map(normalize_key, HEADERS["footers"]))
_ZERO = re.compile(r"0+(?:[.,]0*)?")
_POSTCODE_LAST = re.compile(r"[(（](?!0{6})(\d{6})[)）]$")
"""A Chinese postcode in brackets at the end of an address: "(310000)"."""
_HAN = re.compile(f"[{HAN}]")


class OrderRow(NamedTuple):
    """One row of an order table, as text by field name."""

    number: int
    values: dict[str, str]
    """The fields that have a value."""
    items: tuple[tuple[str, str], ...]
    """The row's (item, quantity) cells."""
    fingerprint: int
    """A hash of all the row's cells, for detecting repeats."""
    details: dict[str, str]
    """The detail cells by name, and the option cells by header."""
    numbered: tuple[dict[str, str], ...]
    """The detail cells of each item, where items are side by side in the row."""


@dataclass
class OrderTable:
    """One table of orders: its header and its rows."""

    name: str
    unit: str
    """What messages call a row: "row", or "order" in JSON."""
    columns: OrderColumns
    delimiter: str | None
    users: dict[str, Any]
    """The `users` of a tau-bench file, by id."""
    lines: list[OrderRow] = field(default_factory=list)
    skipped: list[int] = field(default_factory=list)
    """The numbers of the rows that are not orders."""

    @property
    def chinese(self) -> bool:
        return bool(_HAN.search(self.columns.name("id") or ""))

    def location(self, number: int) -> Message:
        """Return a row's location for messages, such as "orders.csv, row 12"."""
        if self.unit == "order":
            return Message("error.place.order", file=self.name, number=number)
        return row_of(self.name, number)

    def row_name(self, number: int) -> Message:
        """Return what messages call a row once the file has been named, such as "row 12"."""
        if self.unit == "order":
            return Message("error.place.order_alone", number=number)
        return Message("error.place.row_alone", number=number)

    def values(self, *names: str) -> Iterator[str]:
        """Yield every row's cells for the named fields."""
        return (line.values[name] for line in self.lines for name in names if name in line.values)


def read_tables(
    path: Path, mapped: Mapping[str, str], decoder: Decoder, progress: Callable[[int, int], None]
) -> tuple[list[OrderTable], list[str]]:
    """Return the file's tables of orders, and the names of the sheets that have no order header."""
    sheets, unit, users = _sheets(path, decoder)
    tables = []
    skipped_sheets = []
    likely_header: list[str] = []
    for sheet in sheets:
        first_rows = list(islice(sheet.rows, _HEADER_SEARCH_ROWS if unit == "row" else 1))
        if header := _find_header(first_rows, mapped):
            index, columns = header
            table = OrderTable(sheet.name, unit, columns, sheet.delimiter, users)
            _read_rows(table, chain(first_rows[index + 1 :], sheet.rows), sheet.length, progress)
            tables.append(table)
        else:
            skipped_sheets.append(sheet.name)
            likely_header = likely_header or max(
                (row.cells for row in first_rows[:5]), key=_count_filled, default=[]
            )
    if not tables:
        headers = ", ".join(map(cells.quoted, islice(filter(None, likely_header), 12)))
        found = headers or Message("error.orders.no_columns")
        raise InputError(Message("error.orders.no_header", file=path.name, found=found))
    if not any(table.lines for table in tables):
        raise InputError(Message("error.orders.only_header", file=path.name))
    return [table for table in tables if table.lines], skipped_sheets


def _sheets(path: Path, decoder: Decoder) -> tuple[list[Sheet], str, dict[str, Any]]:
    """Return the file's sheets, with the values for `OrderTable.unit` and `OrderTable.users`."""
    if is_workbook(path):
        return read_sheets(path), "row", {}
    text = read_text(path, decoder)
    if is_json(path.name, text):
        sheet, users = json_sheet(path.name, text)
        return [sheet], "order", users
    return [text_sheet(path.name, text)], "row", {}


def _count_filled(row: Sequence[str]) -> int:
    return len(row) - row.count("")


def _find_header(
    first_rows: Sequence[Row], mapped: Mapping[str, str]
) -> tuple[int, OrderColumns] | None:
    """Return the index and columns of the row that is the best order header, or None."""
    candidates = ((index, OrderColumns(row.cells, mapped)) for index, row in enumerate(first_rows))
    fitting = (candidate for candidate in candidates if candidate[1].holds_orders())
    return max(fitting, key=lambda candidate: len(candidate[1].fields), default=None)


def _read_rows(
    table: OrderTable, rows: Iterator[Row], length: int, progress: Callable[[int, int], None]
) -> None:
    """Add the rows to the table. Raises `InputError` if one is too wide or the file is cut off."""
    width = len(table.columns.header)
    short: list[Row] = []
    for row in rows:
        if not row.number % 1000:
            progress(row.number, length)
        line = _order_row(row, table.columns)
        if _is_not_an_order(row, line, table.columns):
            table.skipped.append(row.number)
            continue
        if table.delimiter and any(row.cells[width:]):
            raise InputError(
                Message(
                    "error.orders.too_many_cells",
                    place=table.location(row.number),
                    found=len(row.cells),
                    expected=width,
                    delimiter=repr(table.delimiter),
                )
            )
        if len(row.cells) < width and len(short) < 2:
            short.append(row)
        table.lines.append(line)
    # A platform writes every cell, so if only the last row is short, the file was cut off.
    exported = table.columns.layout is not HOME_MADE and any(table.columns.header[-1:])
    if exported and len(short) == 1 and short[0].number == table.lines[-1].number:
        raise InputError(
            Message(
                "error.file.cut_off",
                place=table.location(short[0].number),
                found=len(short[0].cells),
                expected=width,
            )
        )


def _is_not_an_order(row: Row, line: OrderRow, columns: OrderColumns) -> bool:
    """Return whether the row is a total, a note or a repeat of the header."""
    number = line.values.get("id", "")
    if number and number == columns.name("id"):
        return True
    if "status" in line.values:
        return False
    first = next(filter(None, row.cells), "")
    if normalize_key(first) in _FOOTERS:
        return True
    if _count_filled(row.cells) > 1 or (line.items and not number):
        return not line.values and not line.items
    return not re.fullmatch(r"(?>[!-~]*\d)[!-~]*", number)


def _order_row(row: Row, columns: OrderColumns) -> OrderRow:
    def cell(index: int | None) -> str:
        text = row.cells[index] if index is not None and index < len(row.cells) else ""
        return "" if len(text) < 20 and text.lower() in _BLANKS else text

    values = _best_cells(columns.fields, cell)
    for parts in columns.addresses:
        if "address" not in values and cell(parts["street"]):
            values["address"] = joined_address({part: cell(index) for part, index in parts.items()})
    items = [(cell(name), cell(quantity)) for name, quantity in columns.numbered_items]
    numbered = tuple(
        _cells_at(indexes, cell)
        for indexes, (name, _) in zip(columns.numbered_details, items, strict=True)
        if name
    )
    items = [pair for pair in items if pair[0]] or [
        (values.get("item", ""), values.get("quantity", ""))
    ]
    named = tuple(pair for pair in items if pair[0])
    details = _best_cells(columns.details, cell) | _cells_at(columns.options, cell)
    details |= _cells_at(columns.discounts, cell)
    details |= _address_details(columns, cell, values.get("address"))
    return OrderRow(row.number, values, named, hash(tuple(row.cells)), details, numbered)


def _cells_at(indexes: Mapping[str, int], cell: Callable[[int], str]) -> dict[str, str]:
    texts = {name: cell(index) for name, index in indexes.items()}
    return {name: text for name, text in texts.items() if text}


def _best_cells(fields: Mapping[str, list[int]], cell: Callable[[int], str]) -> dict[str, str]:
    """Return each field's best filled cell among its columns."""
    values = {}
    for name, indexes in fields.items():
        texts = [text for text in map(cell, indexes) if text]
        if len(texts) > 1:
            texts = _preferred(name, texts)
        if texts:
            values[name] = texts[0]
    return values


def _address_details(
    columns: OrderColumns, cell: Callable[[int], str], address: str | None
) -> dict[str, str]:
    """Return the company, postcode and country of the row's address."""
    shipping, billing = columns.address_details
    place = _cells_at(shipping, cell)
    if "street" not in place and "street" in billing and address:
        street = cell(billing["street"])
        place = _cells_at(billing, cell) if street and street in address else place
    place.pop("street", None)
    if "postcode" in place:
        place["postcode"] = cells.strip_number_format(place["postcode"])
    elif address and (written := _POSTCODE_LAST.search(address)):
        place["postcode"] = written[1]
    country = normalize_key(place.get("country", ""))
    if len(country) == 2 and country.isascii():
        place["country"] = country.upper()
    return place


def _preferred(name: str, texts: list[str]) -> list[str]:
    """Narrow or combine the texts of a field that is filled in several columns."""
    if name == "phone":
        return [text for text in texts if cells.parse_phone(text)]
    if name == "customer_tags":
        return [",".join(texts)]
    if name in ("total", "row_total", "discount"):  # what was paid is zero until the buyer pays
        return [text for text in texts if not _ZERO.fullmatch(text)] or texts
    return texts


def joined_address(parts: Mapping[str, str]) -> str:
    """Join the parts of an address into one line, from the region down if it is Chinese."""
    street = parts["street"]
    if _HAN.search(street):
        wider = (parts.get(name, "") for name in ("region", "city", "district"))
        named = [*(part for part in wider if part not in street), street, parts.get("unit")]
        return " ".join(filter(None, named))
    return ", ".join(filter(None, parts.values()))
