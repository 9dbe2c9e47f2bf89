"""Reading the prices, sale dates and currency of the rows of a product sheet."""

import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Decimal
from itertools import chain
from typing import Any

from regulars.shop.catalog.currencies import SHARED_SIGNS, common_currency, currency_codes
from regulars.shop.importing.amounts import (
    AmountReader,
    NotAnAmountError,
    currency_in_header,
    currency_named,
    shared_sign,
)
from regulars.shop.importing.cells import CellError, quoted
from regulars.shop.importing.dates import DateReader
from regulars.shop.importing.files.columns import Columns
from regulars.shop.importing.files.places import error_at, row_of
from regulars.shop.importing.files.report import Report
from regulars.shop.importing.files.sheets import NumericCell, Row
from regulars.shop.importing.options import SheetOptions
from regulars.shop.importing.products.discounts import Adjustments, is_nothing
from regulars.text.locales import Message, message_of
from regulars.text.words import HAN, normalize_unicode

_PRICE_KINDS = ("sale_price", "price", "list_price")
_ONE_AMOUNT = re.compile(r"\D{0,4}\d(?:[\d.,'’]|(?<=\d)\s(?=\d{3}))*(?:[Ee][+-]?\d+)?\D{0,4}")
_APPROXIMATE = re.compile(r"起|以[上下]|左右|约|from|ca\b|~|\+$", re.IGNORECASE)
_PER_UNIT = re.compile(r"\s{0,20}(?:/(?![\W\d]{1,40}元?(?:$|/))|每|per\b|each\b).*")
"""The unit after a price: "/kg", " per box" or " each"."""
_BETWEEN_PRICES = re.compile(r"\s{0,20}(?:[/、，|;；\n]|, )\s*")
_SCALES = {
    re.compile(r"\((?:in )?(?:pence|p|cents|分|单位:分)\)"): Decimal("0.01"),
    re.compile(r"万元?\)"): Decimal(10_000),
}
"""The multiplier for a header whose prices are in pence or cents, or in 万 (ten thousands)."""
_BEFORE_TAX = re.compile(
    r"\b(?:exc?l?|exclud(?:ing|ed)|before|net)\b|不含税|未税|税前", re.IGNORECASE
)
_SECOND_BEST = re.compile(f"{_BEFORE_TAX.pattern}|一口价", re.IGNORECASE)
"""A price column to use only if there is no other.

It is before tax, or is Taobao's 一口价, which is the whole listing's and not the variant's.
"""
_BY_MEASURE = re.compile(r"\bper\b|每|[元$£€]/", re.IGNORECASE)
_BETWEEN_DAYS = re.compile(
    r"\s{0,20}(?:[~～至到–—]|\bto\b)\s*|\s{1,20}-\s+|(?<=\d)-(?=\d{4}[./]\d\d?\b|\d{4}年)"
    r"|\s?/\s?(?=\d{4}-|$)"
)
_TIME_OF_DAY = re.compile(r"(?<![\d:])(?!00:00)\d\d?:|:\d\d ?(?:Z|[+-]\d)")
"""A time, unless it is the bare midnight that a spreadsheet gives to a date."""
_LONGEST_CURRENCY = 20
_CENT = Decimal("0.01")


class PriceReader:
    """Reads the prices of one product table.

    Only one column is read for each kind of price, since a second is in another currency or the
    like. What cannot be read as a single amount is kept as text; see `columns_to_show`.
    """

    def __init__(
        self,
        name: str,
        columns: Columns,
        rows: Sequence[Row],
        options: SheetOptions,
        report: Report,
    ) -> None:
        self._name = name
        self._columns = columns
        self._zone = options.zone
        self._report = report
        self._column_by_kind = {
            kind: min(
                columns[kind], key=lambda index: bool(_SECOND_BEST.search(columns.header[index]))
            )
            for kind in _PRICE_KINDS
            if columns[kind]
        }
        cells = (
            _without_unit(row.cells[index])
            for row in rows
            for index in self._column_by_kind.values()
        )
        chinese = bool(re.search(f"[{HAN}]", "".join(columns.header)))
        self._amounts = AmountReader(cells, options.decimal, point_is_usual=chinese)
        self._adjustments = Adjustments(columns, self._amounts, report)
        days = (cell for row in rows for cell in self._date_cells(row).values())
        self._dates = DateReader(days, options.dates, None, chinese=False)

    def of(self, row: Row) -> dict[str, Any]:
        """Return a row's `Variant` fields: `price`, and for a sale `sale_price` and its dates."""
        try:
            return self._fields(row)
        except CellError as error:
            raise error_at(row_of(self._name, row.number), message_of(error)) from None

    def _fields(self, row: Row) -> dict[str, Any]:
        sale, price, listed = (self._amount(row, kind)[0] for kind in _PRICE_KINDS)
        if surcharge := self._adjustments.surcharge(row):
            sale, price, listed = (
                amount + surcharge if amount else amount for amount in (sale, price, listed)
            )
        if sale is not None and (self._adjustments.is_sale_off(row) or (price and sale > price)):
            sale = None
        is_in_words = price is None and not is_nothing(self._cell(row, "price"))
        regular = listed if price is None and not is_in_words else price
        if regular and not sale:
            sale = self._adjustments.discounted(row, regular, listed)
        paid = sale or regular
        was = max(filter(None, (price, listed)), default=None)
        if paid is None or was is None or was <= paid:
            return {"price": paid}
        days = self._sale_days(row)
        return {"price": regular if days and sale else was, "sale_price": paid, **days}

    def split(self, row: Row) -> list[Row]:
        """Return a copy of the row for each price, where a cell lists several, as "68/158" does."""
        listed = {
            index: _BETWEEN_PRICES.split(row.cells[index])
            for index in self._column_by_kind.values()
        }
        listed = {index: parts for index, parts in listed.items() if row.cells[index]}
        counts = {len(parts) for parts in listed.values()}
        if len(counts) != 1 or counts == {1} or not all(map(_is_amount, chain(*listed.values()))):
            return [row]
        return [
            Row(
                row.number,
                [listed[index][n] if index in listed else c for index, c in enumerate(row.cells)],
            )
            for n in range(counts.pop())
        ]

    def columns_to_show(self, row: Row) -> list[int]:
        """Return the price columns that say more than was read, as 128元/斤 or "on request" do."""

        def says_more(index: int) -> bool:
            header, cell = self._columns.header[index], row.cells[index]
            is_qualified = _BEFORE_TAX.search(header) or _BY_MEASURE.search(header)
            is_wordy = (_PER_UNIT.search(cell) or not _is_amount(cell)) and re.search(
                r"\w.?\w", cell
            )
            return bool(is_qualified or is_wordy or index not in self._column_by_kind.values())

        return [index for kind in _PRICE_KINDS for index in self._columns[kind] if says_more(index)]

    def currency(self, rows: Iterable[Row]) -> str | None:
        """Return the currency as the rows write it. Within a row, a code beats a sign such as $."""
        return common_currency(
            min(filter(None, self._currencies(row)), key=SHARED_SIGNS.__contains__, default=None)
            for row in rows
        )

    def _currencies(self, row: Row) -> Iterator[str | None]:
        """Yield each currency that the row's currency cell, price headers and price cells name."""
        cell = self._columns.cell(row, "currency")
        yield shared_sign(cell) or currency_named(cell) or cell[:_LONGEST_CURRENCY]
        for kind, index in self._column_by_kind.items():
            header = self._columns.header[index]
            in_header = currency_in_header(header)
            yield shared_sign(header) or (in_header if in_header in currency_codes() else None)
            amount, in_cell = self._amount(row, kind)
            if amount is not None:
                yield shared_sign(_without_unit(row.cells[index])) or in_cell

    def _cell(self, row: Row, kind: str) -> str:
        return row.cells[self._column_by_kind[kind]] if kind in self._column_by_kind else ""

    def _amount(self, row: Row, kind: str) -> tuple[Decimal | None, str | None]:
        """Return the row's price of this kind and its currency, or (None, None) if it has none."""
        cell = _in_full(_without_unit(self._cell(row, kind)))
        if not _is_amount(cell):
            if not is_nothing(cell):
                self._report.note(Message("error.note.unknown_price", cell=quoted(cell)))
            return None, None
        try:
            amount, currency = self._amounts.read(cell)
        except NotAnAmountError:
            cause = Message("error.cell.not_a_price", cell=quoted(cell))
            raise error_at(row_of(self._name, row.number), cause) from None
        except CellError as error:
            raise error_at(row_of(self._name, row.number), message_of(error)) from None
        header = normalize_unicode(self._columns.header[self._column_by_kind[kind]]).lower()
        scale = next((n for unit, n in _SCALES.items() if unit.search(header)), 1)
        # A number may come from a formula, which leaves fractions of a cent.
        if scale != 1 or (isinstance(cell, NumericCell) and amount >= 1):
            amount = (amount * scale).quantize(_CENT, ROUND_HALF_UP)
        return amount, currency

    def _date_cells(self, row: Row) -> dict[str, str]:
        """Return the text of `sale_starts` and `sale_ends`, where given."""
        names = ("sale_starts", "sale_ends")
        cells = [self._columns.cell(row, name) for name in names]
        if both := self._columns.cell(row, "sale_dates"):
            cells = ["", *_BETWEEN_DAYS.split(both, 1)][-2:]
        return {name: cell for name, cell in zip(names, cells, strict=True) if cell.strip("0-: ")}

    def _sale_days(self, row: Row) -> dict[str, datetime]:
        """Return `sale_starts` and `sale_ends`, where given.

        An end with no time includes its day.
        """
        cells = self._date_cells(row)
        days = {name: self._dates.read(cell, self._zone) for name, cell in cells.items()}
        if "sale_ends" in days and not _TIME_OF_DAY.search(cells["sale_ends"]):
            days["sale_ends"] += timedelta(days=1)
        return days


def _without_unit(cell: str) -> str:
    """Return the cell without its unit.

    One with no unit is untouched, as it may be a `NumericCell`.
    """
    return _PER_UNIT.sub("", cell) if _PER_UNIT.search(cell) else cell


def _in_full(cell: str) -> str:
    """Return "99p" as "£0.99" and "1.2万" as "12000", and any other cell as it is."""
    if pence := re.fullmatch(r"(\d\d?)p", cell):
        return f"£0.{pence[1]:0>2}"
    if large := re.fullmatch(r"([¥￥]?)(\d{1,9}(?:\.\d{1,4})?) ?万(元?)", cell):
        return f"{large[1]}{Decimal(large[2]) * 10_000:.0f}{large[3]}"
    return cell


def _is_amount(cell: str) -> bool:
    cell = normalize_unicode(cell)
    return bool(_ONE_AMOUNT.fullmatch(cell)) and not _APPROXIMATE.search(cell)
