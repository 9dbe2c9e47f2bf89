"""A table of products, whose cells are read by what their columns mean."""

import math
import re
from collections.abc import Callable, Iterable, Sequence
from datetime import tzinfo
from itertools import product
from typing import Any

from regulars.shop.catalog.catalog import Variant
from regulars.shop.importing.cells import unformatted
from regulars.shop.importing.files.columns import Columns, is_live
from regulars.shop.importing.files.report import Report
from regulars.shop.importing.files.sheets import Row
from regulars.shop.importing.products.prices import Prices
from regulars.shop.importing.products.stock import Stock, availability
from regulars.storage.errors import InputError
from regulars.text.words import normalize_text

MOST_IN_A_ROW = 5000
MOST_IN_A_TABLE = 500_000

_TICKS = {"x", "X", "√", "✓", "✔"}


class ProductTable:
    """`as_text` turns a cell of HTML into text."""

    def __init__(
        self,
        name: str,
        header: Sequence[str],
        rows: Sequence[Row],
        as_text: Callable[[str], str],
        report: Report,
        decimal: str | None = None,
        zone: tzinfo | None = None,
    ) -> None:
        self.name = name
        self.header = header
        self.rows = rows
        self.as_text = as_text
        self.report = report
        self.columns = Columns(header)
        self.prices = Prices(name, self.columns, rows, decimal, zone)
        self.stock = Stock(self.columns, rows, report)
        self._combined = 0
        self._places = {normalize_text(cell): at for at, cell in enumerate(header)}
        # Where some rows are ticked and none is crossed, a blank is a no.
        marks = {at: {row.cells[at] for row in rows} - {""} for at in self.columns["status"]}
        self._ticked = [at for at, found in marks.items() if found and found <= _TICKS]

    def has(self, header: str) -> bool:
        return header in self._places

    def under(self, row: Row, header: str) -> str:
        """The cell under a header of this very name, in lower case."""
        return row.cells[self._places[header]] if header in self._places else ""

    def cells(self, row: Row, meaning: str) -> list[str]:
        return self.columns.cells(row, meaning)

    def cell(self, row: Row, meaning: str) -> str:
        return self.columns.cell(row, meaning)

    def labelled(self, row: Row, columns: Iterable[int]) -> list[str]:
        """Each filled cell as "Header: text"."""
        filled = [(self.header[at], row.cells[at]) for at in columns if row.cells[at]]
        return [f"{_label(header)}: {self.as_text(cell)}" for header, cell in filled]

    def description(self, row: Row) -> str:
        return "\n".join(dict.fromkeys(map(self.as_text, self.cells(row, "description"))))

    def ingredients(self, row: Row) -> str | None:
        return "\n".join(self.labelled(row, self.columns["ingredients"])) or None

    def tags(self, cells: Iterable[str]) -> tuple[str, ...]:
        tags = (tag.strip() for cell in cells for tag in re.split(r"[,，、;；|>]", cell))
        return tuple(dict.fromkeys(filter(None, tags)))

    def sku(self, row: Row) -> str | None:
        return unformatted(self.cell(row, "sku")) or None

    def link(self, row: Row, meaning: str) -> str | None:
        """The first address in the last such column: Shopify's variant image follows the main."""
        found = re.search(r"https?://[^\s,|]*[^\s,|)]", " ".join(self.cells(row, meaning)[::-1]))
        return found[0] if found else None

    def is_for_sale(self, row: Row) -> bool:
        if any(not row.cells[at] for at in self._ticked):
            return False
        said = [(m, cell) for m in ("status", "withdrawn") for cell in self.cells(row, m)]
        for meaning, cell in said:
            is_unknown = is_live(meaning, cell) is None and availability(cell) is None
            if is_unknown and cell not in _TICKS:
                self.report.note(f"The status {cell[:40]!r} is taken to mean for sale")
        return all(is_live(meaning, cell) is not False for meaning, cell in said)

    def sold_as(self, row: Row) -> dict[str, Any]:
        """The fields of a variant that say what it costs, and whether there is any."""
        return {**self.prices.of(row), **self.stock.of(row)}

    def combinations(self, row: Row, values: dict[str, list[str]]) -> list[dict[str, str]]:
        """Each choice of one value for every option of the row that has any."""
        values = {name: listed for name, listed in values.items() if listed}
        count = math.prod(map(len, values.values()))
        self._combined += count - 1
        where = f"{self.name}, row {row.number}"
        if count > MOST_IN_A_ROW:
            raise InputError(
                f"{where} ({self.cell(row, 'name')[:60]}) lists {count:,} variants, and a row may"
                f" have {MOST_IN_A_ROW:,}. List fewer options, or split the row."
            )
        if self._combined > MOST_IN_A_TABLE:
            raise InputError(
                f"{where}: the lists so far make over {MOST_IN_A_TABLE:,} variants. Split the file."
            )
        return [dict(zip(values, one, strict=True)) for one in product(*values.values())]


def numbered(variants: Iterable[dict[str, Any]], product_id: str) -> tuple[Variant, ...]:
    """The variants, each under its SKU, or else under its product's id and its place."""
    found: dict[str, Variant] = {}
    for place, fields in enumerate(variants, 1):
        own = fields.get("sku")
        name = own if own and own not in found else f"{product_id}/{place}"
        found[name] = Variant(id=name, **fields)
    return tuple(found.values())


def _label(header: str) -> str:
    return re.sub(r" ?\((?:product\.metafields.{0,200}|HTML)\)$|[:：*]{1,8}$", "", header)
