"""How many of a product sheet's row can be bought."""

import re
from collections.abc import Sequence
from typing import Any

from regulars.shop.importing.cells import unformatted
from regulars.shop.importing.files.columns import Columns, is_withdrawn, yes_or_no
from regulars.shop.importing.files.report import Report
from regulars.shop.importing.files.sheets import Merged, Row
from regulars.text.glossary import simplified

_COUNT = re.compile(r"(-?\d{1,9})(?:\.0+)?(?![\d.,]| ?[+~万千多余-]|k\b)\D*(?:\(.*)?")
_IN_STOCK = re.compile(
    r"in ?stock|available|plenty|low(?: stock)?|(?:on ?)?back ?order|(?:almost|nearly) .*"
    r"|[有现]货|充足|有|紧张|(?:不缺|即将|快).*|>? ?[1-9].*"
)
_SOLD_OUT = re.compile(
    r"(?>.*(?:sold ?out|out ?of ?stock|not? (?:in )?stock|unavailable|not available)).*|oos|nil"
    r"|none(?: left)?|sold|(?>.*(?:[缺无没断]货|售罄|[卖售]完|无库存|补货中)).*|暂?无|没有"
)


class Stock:
    def __init__(self, columns: Columns, rows: Sequence[Row], report: Report) -> None:
        self._columns = columns
        self._report = report
        # "Available" is a count in one sheet, and a yes or no in the next.
        counted = [
            at for at in columns["available"] if any((_count(r.cells[at]) or 0) > 1 for r in rows)
        ]
        self._counts = columns["sellable"] or counted or columns["stock"]
        if self._counts[1:] and not all(
            re.search("[(（]", columns.header[at]) for at in self._counts
        ):
            self._counts = self._counts[:1]  # they are no warehouses, as "Stock (Leeds)" is
            report.note(f"{columns.header[self._counts[0]]} is taken to be the stock")
        if not self._counts and not columns["available"] and columns["quantity"]:
            self._counts = columns["quantity"][:1]
            report.note(f"{columns.header[self._counts[0]]} is taken to be the stock")
        self._flags = [at for at in columns["available"] if at not in counted]
        self.unread = [at for at in columns["quantity"] if at not in self._counts]
        """The columns that may be a pack's size."""

    def of(self, row: Row) -> dict[str, Any]:
        """`stock` and `available`, as far as the row says. Several warehouses are added up."""
        cells = [row.cells[at] for at in self._counts if row.cells[at]]
        counts = [count for count in map(_count, cells) if count is not None]
        stock = sum(counts) if counts and len(counts) == len(cells) else None
        words = [cell for cell in cells if _count(cell) is None]
        for cell in words:
            if availability(cell) is None and cell != "parent":
                self._report.note(f"The stock {cell[:40]!r} is taken as unknown")
        if stock and any(isinstance(cell, Merged) for cell in cells):
            stock = None  # one count for several rows says nothing of any
        back_orders = simplified(self._columns.cell(row, "back_orders"))
        if back_orders in ("continue", "true", "1", "notify"):
            return {"stock": stock, "available": True}
        if stock == 0 or self._is_marked_sold_out(row):
            return {"stock": stock, "available": False}
        said = [*map(availability, [*words, *(row.cells[at] for at in self._flags)])]
        if words and any(counts):  # one warehouse has some, whatever another says
            said = [True]
        return {"stock": stock, "available": next((one for one in said if one is not None), None)}

    def _is_marked_sold_out(self, row: Row) -> bool:
        statuses = [cell for cell in self._columns.cells(row, "status") if yes_or_no(cell) is None]
        flag = self._columns.cell(row, "sold_out")
        return bool(yes_or_no(flag)) or False in map(availability, statuses)


def availability(cell: str) -> bool | None:
    text = simplified(cell)
    if _IN_STOCK.fullmatch(text):
        return True
    return False if _SOLD_OUT.fullmatch(text) or is_withdrawn(text) else yes_or_no(cell)


def _count(cell: str) -> int | None:
    found = _COUNT.fullmatch(simplified(unformatted(cell)))
    return max(int(found[1]), 0) if found else None
