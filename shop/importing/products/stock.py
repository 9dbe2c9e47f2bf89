"""Reading the stock and availability of the rows of a product sheet."""

import re
from collections.abc import Sequence
from typing import Any

from regulars.shop.importing.cells import strip_number_format
from regulars.shop.importing.files.columns import (
    TICKS,
    Columns,
    MappedHeader,
    is_withdrawn,
    yes_or_no,
)
from regulars.shop.importing.files.report import Report
from regulars.shop.importing.files.sheets import MergedNumber, Row
from regulars.shop.importing.products.discounts import is_nothing
from regulars.text.glossary import simplified
from regulars.text.locales import Message

_COUNT = re.compile(
    r"(?![1-9]\d{0,2}\.000(?!\d))(-?\d{1,9})(?:\.0+)?(?![\d.,]| ?[+~万千多余-]|k\b)\D*(?:\(.*)?"
)
"""An exact count, such as "12" or "12 pcs", but not "10+", "5k" or the ambiguous "1.000"."""
_IN_STOCK = re.compile(
    r"in ?stock|available|plenty|low(?: stock)?|(?:almost|nearly) .*|unlimited|limited.*"
    r"|[有现]货|充足|有|紧张|(?:不缺|即将|快).*|>? ?[1-9].*"
)
_TO_ORDER = re.compile(
    r"(?:on ?)?back[ -]?order|pre[ -]?order|available for order"
    r"|(?:buil[dt]|made|on display) to order|预[售订]"
)
"""Goods that can be ordered although there are none yet."""
_SOLD_OUT = re.compile(
    r"(?>.*(?:sold ?out|out ?of ?stock|not? (?:in )?stock|unavailable|not available)).*|oos|nil"
    r"|none(?: left)?|(?:mark as )?sold"
    r"|(?>.*(?:[缺无没断]货|售罄|[卖售]完|无库存|补货中)).*|暂?无|没有"
)


class StockReader:
    """Reads the stock of one product table, having worked out which columns hold it."""

    def __init__(self, columns: Columns, rows: Sequence[Row], report: Report) -> None:
        self._columns = columns
        self._report = report
        # "Available" is a count in one sheet, and a yes or no in the next.
        counted = [
            index
            for index in columns["available"]
            if any((_count(r.cells[index]) or 0) > 1 for r in rows)
        ]
        self._count_columns = columns["sellable"] or counted or columns["stock"]
        headers = [columns.header[index] for index in self._count_columns]
        # Columns are added up only if each is mapped, or names a warehouse: "Stock (Leeds)".
        if headers[1:] and not all(
            isinstance(header, MappedHeader) or re.search("[(（]", header) for header in headers
        ):
            self._count_columns = self._count_columns[:1]
            report.note(
                Message("error.note.stock_column", column=columns.header[self._count_columns[0]])
            )
        if not self._count_columns and not columns["available"] and columns["quantity"]:
            self._count_columns = columns["quantity"][:1]
            report.note(
                Message("error.note.stock_column", column=columns.header[self._count_columns[0]])
            )
        self.may_include = set() if columns["sellable"] or counted else {"reserved"}
        """The hints of the columns whose goods the count may include."""
        if self._count_columns == columns["quantity"][:1]:
            self.may_include = {"reserved", "sold"} if self._count_columns else set()
        self.is_known = bool(self._count_columns or columns["available"])
        """Whether any column gives the stock."""
        self._flag_columns = [index for index in columns["available"] if index not in counted]
        """The columns that say whether there is any, and not how many."""
        self.unread = [index for index in columns["quantity"] if index not in self._count_columns]
        """The quantity columns that were not read as stock, since they may be a pack's size."""

    def of(self, row: Row) -> dict[str, Any]:
        """Return a row's `Variant` fields `stock` and `available`. Warehouses are added up."""
        tracker = self._columns.cell(row, "tracker")
        is_counted = tracker.lower() != "none" and yes_or_no(tracker) is not False
        cells = [row.cells[i] for i in self._count_columns if row.cells[i] and is_counted]
        flags = [row.cells[index] for index in self._flag_columns if row.cells[index]]
        counts = [count for count in map(_count, cells) if count is not None]
        stock = sum(counts) if counts and len(counts) == len(cells) else None
        for cell in self._columns.cells(row, "reserved"):
            reserved = 0 if is_nothing(cell) else _count(cell)
            if reserved is None:
                self._report.note(Message("error.note.unknown_stock", cell=repr(cell[:40])))
            if stock:
                stock = None if reserved is None else max(stock - reserved, 0)
        text_cells = [cell for cell in cells if _count(cell) is None]
        for cell in (*text_cells, *flags):
            if availability(cell) is None and cell != "parent":
                self._report.note(Message("error.note.unknown_stock", cell=repr(cell[:40])))
        if stock and any(isinstance(cell, MergedNumber) for cell in cells):
            stock = None  # a count merged over several rows says nothing about each
        back_orders = simplified(self._columns.cell(row, "back_orders"))
        is_to_order = any(map(is_sold_to_order, flags))
        if is_to_order or back_orders in ("continue", "notify") or yes_or_no(back_orders):
            return {"stock": stock, "available": True}
        if stock == 0 or self._is_marked_sold_out(row):
            return {"stock": stock, "available": False}
        answers = [*map(availability, [*text_cells, *flags])]
        if text_cells and any(counts):  # one warehouse has some, whatever another says
            answers = [True]
        return {
            "stock": stock,
            "available": next((answer for answer in answers if answer is not None), None),
        }

    def _is_marked_sold_out(self, row: Row) -> bool:
        flags = self._columns.cells(row, "sold_out")
        cells = [
            *flags,
            *self._columns.cells(row, "status"),
            *self._columns.cells(row, "withdrawn"),
        ]
        words = [cell for cell in cells if yes_or_no(cell) is None]
        is_flagged = any(yes_or_no(flag) or flag in TICKS for flag in flags)
        return is_flagged or False in map(availability, words)


def availability(cell: str) -> bool | None:
    """Return True for text such as "in stock", False for "sold out", or None if it is unclear."""
    text = _words(cell)
    if _IN_STOCK.fullmatch(text) or _TO_ORDER.fullmatch(text):
        return True
    return False if _SOLD_OUT.fullmatch(text) or is_withdrawn(text) else yes_or_no(cell)


def is_sold_to_order(cell: str) -> bool:
    """Return whether the cell says "preorder", "backorder" or the like."""
    return bool(_TO_ORDER.fullmatch(_words(cell)))


def _words(cell: str) -> str:
    """Normalize a feed's "in_stock" and "https://schema.org/InStock" too."""
    return simplified(cell.rpartition("schema.org/")[2].replace("_", " "))


def _count(cell: str) -> int | None:
    """Return the cell as a count of zero or more, or None if it is not an exact number."""
    match = _COUNT.fullmatch(simplified(strip_number_format(cell)))
    return max(int(match[1]), 0) if match else None
