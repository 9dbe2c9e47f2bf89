"""A file's tables of orders: the header found, and each row reduced to the fields we know."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from regulars.shop.importing import cells
from regulars.shop.importing.files.reading import read_text
from regulars.shop.importing.files.sheets import Row, Sheet, is_workbook, read_sheets, text_sheet
from regulars.shop.importing.orders.json_orders import is_json, json_sheet
from regulars.shop.importing.orders.layouts import HEADERS, HOME_MADE, Columns, key
from regulars.storage.errors import InputError
from regulars.text.decoding import Decoder
from regulars.text.words import HAN

_HEADER_WITHIN = 50
_BLANKS = frozenset(HEADERS["blanks"]) | {""}
_FOOTERS = frozenset(map(key, HEADERS["footers"]))
_ZERO = re.compile(r"0+(?:[.,]0*)?")
_POSTCODE_LAST = re.compile(r"[(（](?!0{6})(\d{6})[)）]$")
_HAN = re.compile(f"[{HAN}]")


class OrderRow(NamedTuple):
    """A row's fields that have a value, and its (item, quantity) cells.

    `details` are its cells of details, and of options under their headers. `numbered` has those of
    each item, where items are side by side.
    """

    number: int
    values: dict[str, str]
    items: tuple[tuple[str, str], ...]
    fingerprint: int
    details: dict[str, str]
    numbered: tuple[dict[str, str], ...]


@dataclass
class Table:
    name: str
    unit: str
    columns: Columns
    delimiter: str | None
    users: dict[str, Any]
    lines: list[OrderRow] = field(default_factory=list)
    skipped: list[int] = field(default_factory=list)

    @property
    def chinese(self) -> bool:
        return bool(_HAN.search(self.columns.name("id") or ""))

    def place(self, number: int) -> str:
        return f"{self.name}, {self.unit} {number}"

    def values(self, *names: str) -> Iterator[str]:
        return (line.values[name] for line in self.lines for name in names if name in line.values)


def read_tables(
    path: Path, mapped: Mapping[str, str], decoder: Decoder, progress: Callable[[int, int], None]
) -> tuple[list[Table], list[str]]:
    """The tables, and the names of the sheets that hold none."""
    sheets, unit, users = _sheets(path, decoder)
    tables = []
    others = []
    seen: list[str] = []
    for sheet in sheets:
        top = list(islice(sheet.rows, _HEADER_WITHIN if unit == "row" else 1))
        if header := _header(top, mapped):
            at, columns = header
            table = Table(sheet.name, unit, columns, sheet.delimiter, users)
            _fill(table, chain(top[at + 1 :], sheet.rows), sheet.length, progress)
            tables.append(table)
        else:
            others.append(sheet.name)
            seen = seen or max((row.cells for row in top[:5]), key=_filled, default=[])
    if not tables:
        found = ", ".join(map(cells.shown, islice(filter(None, seen), 12))) or "nothing"
        raise InputError(
            f"{path.name}: no header has an order number and something about the order (found"
            f" {found}). Name the columns, as in --map id=COLUMN --map status=COLUMN."
        )
    if not any(table.lines for table in tables):
        raise InputError(f"{path.name} has a header but no orders.")
    return [table for table in tables if table.lines], others


def _sheets(path: Path, decoder: Decoder) -> tuple[list[Sheet], str, dict[str, Any]]:
    if is_workbook(path):
        return read_sheets(path), "row", {}
    text = read_text(path, decoder)
    if is_json(path.name, text):
        sheet, users = json_sheet(path.name, text)
        return [sheet], "order", users
    return [text_sheet(path.name, text)], "row", {}


def _filled(row: Sequence[str]) -> int:
    return len(row) - row.count("")


def _header(top: Sequence[Row], mapped: Mapping[str, str]) -> tuple[int, Columns] | None:
    candidates = ((at, Columns(row.cells, mapped)) for at, row in enumerate(top))
    fitting = (found for found in candidates if found[1].holds_orders())
    return max(fitting, key=lambda found: len(found[1].fields), default=None)


def _fill(
    table: Table, rows: Iterator[Row], length: int, progress: Callable[[int, int], None]
) -> None:
    width = len(table.columns.header)
    short: list[Row] = []
    for row in rows:
        if not row.number % 1000:
            progress(row.number, length)
        line = _line(row, table.columns)
        if _is_remark(row, line, table.columns):
            table.skipped.append(row.number)
            continue
        if table.delimiter and any(row.cells[width:]):
            raise InputError(
                f"{table.place(row.number)}: it has {len(row.cells)} cells and the header has"
                f" {width}. Put quotes around a value that contains {table.delimiter!r}."
            )
        if len(row.cells) < width and len(short) < 2:
            short.append(row)
        table.lines.append(line)
    # A platform writes every cell, so one short row is not a habit of the program that saved it.
    exported = table.columns.layout is not HOME_MADE and any(table.columns.header[-1:])
    if exported and len(short) == 1 and short[0].number == table.lines[-1].number:
        raise InputError(
            f"{table.place(short[0].number)}: the file is cut off, after"
            f" {len(short[0].cells)} of {width} cells. Export it again."
        )


def _is_remark(row: Row, line: OrderRow, columns: Columns) -> bool:
    """Whether the row is a sum, a note, or the header again."""
    number = line.values.get("id", "")
    if number and number == columns.name("id"):
        return True
    if "status" in line.values:
        return False
    first = next(filter(None, row.cells), "")
    if key(first) in _FOOTERS:
        return True
    if _filled(row.cells) > 1 or (line.items and not number):
        return not line.values and not line.items
    return not re.fullmatch(r"(?>[!-~]*\d)[!-~]*", number)


def _line(row: Row, columns: Columns) -> OrderRow:
    def cell(at: int | None) -> str:
        found = row.cells[at] if at is not None and at < len(row.cells) else ""
        return "" if len(found) < 20 and found.lower() in _BLANKS else found

    values = _best_cells(columns.fields, cell)
    for parts in columns.addresses:
        if "address" not in values and cell(parts["street"]):
            values["address"] = joined_address({part: cell(at) for part, at in parts.items()})
    items = [(cell(name), cell(quantity)) for name, quantity in columns.numbered_items]
    numbered = tuple(
        _cells_at(places, cell)
        for places, (name, _) in zip(columns.numbered_details, items, strict=True)
        if name
    )
    items = [pair for pair in items if pair[0]] or [
        (values.get("item", ""), values.get("quantity", ""))
    ]
    named = tuple(pair for pair in items if pair[0])
    details = _best_cells(columns.details, cell) | _cells_at(columns.options, cell)
    details |= _place(columns, cell, values.get("address"))
    return OrderRow(row.number, values, named, hash(tuple(row.cells)), details, numbered)


def _cells_at(places: Mapping[str, int], cell: Callable[[int], str]) -> dict[str, str]:
    texts = {name: cell(at) for name, at in places.items()}
    return {name: text for name, text in texts.items() if text}


def _best_cells(fields: Mapping[str, list[int]], cell: Callable[[int], str]) -> dict[str, str]:
    values = {}
    for name, places in fields.items():
        found = [text for text in map(cell, places) if text]
        if len(found) > 1:
            found = _preferred(name, found)
        if found:
            values[name] = found[0]
    return values


def _place(columns: Columns, cell: Callable[[int], str], address: str | None) -> dict[str, str]:
    """The company, postcode and country of the row's address."""
    shipping, billing = columns.places
    place = _cells_at(shipping, cell)
    if "street" not in place and "street" in billing and address:
        street = cell(billing["street"])
        place = _cells_at(billing, cell) if street and street in address else place
    place.pop("street", None)
    if "postcode" in place:
        place["postcode"] = cells.unformatted(place["postcode"])
    elif address and (written := _POSTCODE_LAST.search(address)):
        place["postcode"] = written[1]
    country = key(place.get("country", ""))
    if len(country) == 2 and country.isascii():
        place["country"] = country.upper()
    return place


def _preferred(name: str, found: list[str]) -> list[str]:
    if name == "phone":
        return [text for text in found if cells.phone(text)]
    if name == "customer_tags":
        return [",".join(found)]
    if name in ("total", "row_total", "discount"):  # what was paid is zero until the buyer pays
        return [text for text in found if not _ZERO.fullmatch(text)] or found
    return found


def joined_address(parts: Mapping[str, str]) -> str:
    street = parts["street"]
    if _HAN.search(street):
        wider = (parts.get(name, "") for name in ("region", "city", "district"))
        named = [*(part for part in wider if part not in street), street, parts.get("unit")]
        return " ".join(filter(None, named))
    return ", ".join(filter(None, parts.values()))
