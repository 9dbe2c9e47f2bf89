"""The product table that the readers of every format share."""

import math
import re
from collections.abc import Iterable, Sequence
from itertools import product
from typing import Any

from regulars.shop.catalog.catalog import Variant
from regulars.shop.importing.cells import strip_number_format
from regulars.shop.importing.documents.web_page import text_of_html
from regulars.shop.importing.files.columns import TICKS, Columns, is_live
from regulars.shop.importing.files.places import row_of
from regulars.shop.importing.files.report import Report
from regulars.shop.importing.files.sheets import Row
from regulars.shop.importing.options import PRODUCT_STATUSES, SheetOptions
from regulars.shop.importing.products.discounts import is_nothing
from regulars.shop.importing.products.prices import PriceReader
from regulars.shop.importing.products.stock import StockReader, availability
from regulars.storage.errors import InputError
from regulars.text.locales import Message, Number
from regulars.text.words import normalize_text

MOST_IN_A_ROW = 5000
MOST_IN_A_TABLE = 500_000
STOCK_WORDS = ("stock", "available", "sold_out")
"""The columns that may have a status in place of a count, a yes or a no."""

_NEVER_ZERO = re.compile(r"price|weight|length|width|height|depth", re.IGNORECASE)
"""A header under which an export writes 0 for a blank."""


class ProductTable:
    """A table of products, whose cells are looked up by what their columns mean."""

    def __init__(
        self,
        name: str,
        header: Sequence[str],
        rows: Sequence[Row],
        report: Report,
        options: SheetOptions,
    ) -> None:
        self.name = name
        self.header = header
        self.rows = rows
        self.report = report
        self.columns = Columns(header)
        self.prices = PriceReader(name, self.columns, rows, options, report)
        self.stock = StockReader(self.columns, rows, report)
        self._extra_variants = 0
        self._index_by_header = {normalize_text(cell): index for index, cell in enumerate(header)}
        # Where some rows are ticked and none is crossed, a blank is a no.
        marks = {
            index: {row.cells[index] for row in rows} - {""} for index in self.columns["status"]
        }
        self._tick_columns = [
            index for index, values in marks.items() if values and values <= TICKS
        ]

    def has_header(self, header: str) -> bool:
        return header in self._index_by_header

    def cell_by_header(self, row: Row, header: str) -> str:
        """Return the cell under exactly this lower-case header, or an empty string."""
        return row.cells[self._index_by_header[header]] if header in self._index_by_header else ""

    def cells(self, row: Row, meaning: str) -> list[str]:
        """Return the filled cells of every column with this meaning, such as "price"."""
        return self.columns.cells(row, meaning)

    def cell(self, row: Row, meaning: str) -> str:
        """Return the first of `cells`, or an empty string."""
        return self.columns.cell(row, meaning)

    def labelled_lines(self, row: Row, columns: Iterable[int]) -> list[str]:
        """Return each filled cell of these columns as "Header: text"."""
        filled = [(self.header[index], row.cells[index]) for index in columns if row.cells[index]]
        return [
            f"{_header_label(header)}: {text_of_html(cell)}"
            for header, cell in filled
            if not (_NEVER_ZERO.search(header) and is_nothing(cell))
        ]

    def description(self, row: Row) -> str:
        return "\n".join(dict.fromkeys(map(text_of_html, self.cells(row, "description"))))

    def ingredients(self, row: Row) -> str | None:
        return "\n".join(self.labelled_lines(row, self.columns["ingredients"])) or None

    def tags(self, cells: Iterable[str]) -> tuple[str, ...]:
        tags = (tag.strip() for cell in cells for tag in re.split(r"[,，、;；|>]", cell))
        return tuple(dict.fromkeys(filter(None, tags)))

    def named_options(self, row: Row) -> list[tuple[str, int]]:
        """Return each option that has its name in one column, with the column of its value."""
        pairs = zip(self.columns["option_name"], self.columns["option_value"], strict=False)
        return [(row.cells[name], value) for name, value in pairs]

    def sku(self, row: Row) -> str | None:
        return strip_number_format(self.cell(row, "sku")) or None

    def link(self, row: Row, meaning: str) -> str | None:
        """Return the first URL in the last column with this meaning that has one.

        The last is preferred because Shopify's variant image follows the main one.
        """
        match = re.search(r"https?://[^\s,;|]*[^\s,;|)]", " ".join(self.cells(row, meaning)[::-1]))
        return match[0] if match else None

    def is_for_sale(self, row: Row) -> bool:
        """Return whether nothing in the row withdraws it."""
        if any(not row.cells[index] for index in self._tick_columns):
            return False
        if TICKS.intersection(self.cells(row, "withdrawn")):
            return False
        if any(PRODUCT_STATUSES["not_for_sale"] in self.cells(row, m) for m in STOCK_WORDS):
            return False
        statuses = [(m, cell) for m in ("status", "withdrawn") for cell in self.cells(row, m)]
        return all(is_live(meaning, cell) is not False for meaning, cell in statuses)

    def price_and_stock(self, row: Row) -> dict[str, Any]:
        """Return a row's `Variant` fields for price and stock."""
        return {**self.prices.of(row), **self.stock.of(row)}

    def combinations(self, row: Row, values: dict[str, list[str]]) -> list[dict[str, str]]:
        """Return every choice of one value for each option.

        Raises `InputError` if there are too many.
        """
        values = {name: listed for name, listed in values.items() if listed}
        count = math.prod(map(len, values.values()))
        self._extra_variants += count - 1
        if count > MOST_IN_A_ROW:
            raise InputError(
                Message(
                    "error.products.too_many_in_row",
                    place=row_of(self.name, row.number),
                    product=self.cell(row, "name")[:60],
                    variants=Number(count),
                    most=Number(MOST_IN_A_ROW),
                )
            )
        if self._extra_variants > MOST_IN_A_TABLE:
            raise InputError(
                Message(
                    "error.products.too_many_in_table",
                    place=row_of(self.name, row.number),
                    most=Number(MOST_IN_A_TABLE),
                )
            )
        return [
            dict(zip(values, combination, strict=True)) for combination in product(*values.values())
        ]


def is_a_status(cell: str) -> bool:
    """Return whether the cell is understood to say that goods are, or are not, to be had."""
    is_about_stock = availability(cell) is not None and not cell[:1].isdigit()
    return is_live("status", cell) is not None or is_about_stock or cell in TICKS


def build_variants(variants: Iterable[dict[str, Any]], product_id: str) -> tuple[Variant, ...]:
    """Build variants from their fields. Each id is the SKU, or else "<product id>/<position>"."""
    by_id: dict[str, Variant] = {}
    for position, fields in enumerate(variants, 1):
        sku = fields.get("sku")
        variant_id = sku if sku and sku not in by_id else f"{product_id}/{position}"
        by_id[variant_id] = Variant(id=variant_id, **fields)
    return tuple(by_id.values())


def _header_label(header: str) -> str:
    return re.sub(r" ?\((?:product\.metafields.{0,200}|HTML)\)$|[:：*]{1,8}$", "", header)
