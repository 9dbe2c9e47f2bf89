"""Reading a row's options, such as its size and colour, from the cells that name or list them."""

import re
from collections.abc import Sequence

from regulars.shop.catalog.sizes import SIZE_OPTION
from regulars.shop.importing.files.columns import meaning_of
from regulars.shop.importing.files.sheets import Row
from regulars.shop.importing.products.table import ProductTable

_BETWEEN_VALUES = re.compile(r"\s{0,20}(?:[，、|;；\n]|(?<!\d),|,(?!5\b|\d{3}(?!\d)))\s*")
_MEASURE = re.compile(
    r"\d ?(?:[kmcgt]?[gblm]|mah|oz|lb|pack|[克斤升袋包盒片支])(?![a-z])", re.IGNORECASE
)
_SIZE = r"(?:[2-5]?X{0,3}[SML]|\d\d?(?:\.5)?)[码号]?"
_SIZES_IN_A_ROW = re.compile(rf"{_SIZE}(?:[ /]+{_SIZE})+", re.IGNORECASE)
"""A list of sizes such as "S M L" or "38/39/40"."""
_NAME_AND_VALUE = re.compile(r"\bName=([^|]{1,100})\|Value=(.{1,200}?)(?=\|? ?Type=|$)")
"""An option as BigCommerce writes it: "Type=Rectangle|Name=Size|Value=Small"."""
_SWATCH = re.compile(r"#[0-9a-f]{3,8}:|[:\[]#[0-9a-f]{3,8}\]?", re.IGNORECASE)
"""The colour code beside a colour's name: "#ff0000:Red"."""


class OneValue(str):
    """An option's text that is known to be a single value, whatever commas it has."""

    __slots__ = ()


class ValueList(str):
    """An option's text that is known to list its values, with semicolons between them."""

    __slots__ = ()


def option_cells(table: ProductTable, row: Row, columns: Sequence[int]) -> list[tuple[str, str]]:
    """Return the name and text of each option: from `columns`, and from pairs of columns."""
    cells = [pair for index in columns for pair in _named(table.header[index], row.cells[index])]
    for position, (name, index) in enumerate(table.named_options(row), 1):
        cell = _SWATCH.sub("", row.cells[index])
        if "values" in table.header[index].lower():
            cell = cell.replace(",", ";")
        cells.append((name or f"Option {position}", ValueList(cell)))
    return [(name, cell) for name, cell in cells if cell]


def option_values(name: str, cell: str) -> list[str]:
    """Split an option's text into the values that it lists."""
    if isinstance(cell, OneValue):
        return [str(cell)]
    if isinstance(cell, ValueList):
        return list(dict.fromkeys(filter(None, map(str.strip, cell.split(";")))))
    is_waist_and_leg = re.fullmatch(r"\d+/\d+", cell)
    if SIZE_OPTION.search(name) and _SIZES_IN_A_ROW.fullmatch(cell) and not is_waist_and_leg:
        return re.split(r"[ /]+", cell)
    if _MEASURE.search(cell):  # at one price, "8GB, 256GB" is one thing
        return [cell]
    return list(dict.fromkeys(filter(None, _BETWEEN_VALUES.split(cell))))


def _named(header: str, cell: str) -> list[tuple[str, str]]:
    """Return a cell's (option, text) pairs. It may name several options itself: 颜色:白;尺码:XL."""
    if pairs := _NAME_AND_VALUE.findall(_SWATCH.sub("", cell)):
        return [(name, OneValue(value)) for name, value in pairs]
    parts = [re.fullmatch(r"([^\d:：]+)[:：]\s*+(.+)", p) for p in re.split("[;；]", cell) if p]
    named = [(part[1].strip(), part[2].strip()) for part in parts if part]
    return named if named and len(named) == len(parts) else [(str(header), cell)]


def with_a_row_for_each_size(
    header: Sequence[str], rows: Sequence[Row]
) -> tuple[Sequence[str], Sequence[Row]]:
    """Convert a table with a stock column for each size into one with Size and Stock columns."""
    sizes = [index for index, cell in enumerate(header) if re.fullmatch(_SIZE, cell, re.IGNORECASE)]
    meanings = set(map(meaning_of, header))
    are_counts = all(re.fullmatch(r"\d*", row.cells[index]) for row in rows for index in sizes)
    if len(sizes) < 2 or not are_counts or "price" not in meanings:
        return header, rows
    totals = ("stock", "sellable", "quantity")
    rest = [
        index
        for index, c in enumerate(header)
        if index not in sizes and meaning_of(c) not in totals
    ]
    size_rows = []
    for row in rows:
        counts = [[header[index], row.cells[index]] for index in sizes if row.cells[index]] or [
            ["", ""]
        ]
        size_rows += [Row(row.number, [*(row.cells[index] for index in rest), *c]) for c in counts]
    return [*(header[index] for index in rest), "Size", "Stock"], size_rows
