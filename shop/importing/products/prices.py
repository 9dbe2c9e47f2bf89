"""What a row of a product sheet costs."""

import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, timedelta, tzinfo
from decimal import ROUND_HALF_UP, Decimal
from itertools import chain
from typing import Any

from regulars.shop.catalog.currencies import SHARED_SIGNS, common_currency, currency_codes
from regulars.shop.importing.amounts import Amounts, currency_in_header, currency_named, shared_sign
from regulars.shop.importing.cells import CellError
from regulars.shop.importing.dates import DateReader
from regulars.shop.importing.files.columns import Columns, yes_or_no
from regulars.shop.importing.files.sheets import NumericCell, Row
from regulars.storage.errors import InputError
from regulars.text.words import HAN, normalize_unicode

_KINDS = ("sale_price", "price", "list_price")
_ONE_AMOUNT = re.compile(r"\D{0,4}\d(?:[\d.,'’]|(?<=\d)\s(?=\d{3}))*(?:[Ee][+-]?\d+)?\D{0,4}")
_ROUGH = re.compile(r"起|以[上下]|左右|约|from|ca\b|~|\+$", re.IGNORECASE)
_PER_UNIT = re.compile(r"\s{0,20}(?:/(?![\W\d]{1,40}元?(?:$|/))|每|per\b|each\b).*")
_BETWEEN_PRICES = re.compile(r"\s{0,20}(?:[/、，|;；\n]|, )\s*")
_SCALES = {
    re.compile(r"\((?:in )?(?:pence|p|cents|分|单位:分)\)"): Decimal("0.01"),
    re.compile(r"万元?\)"): Decimal(10_000),
}
_BEFORE_TAX = re.compile(r"\b(?:exc?l?|excluding|before|net)\b|不含税|未税|税前", re.IGNORECASE)
# Taobao's 一口价 is the whole listing's, beside each variant's own.
_SECOND_BEST = re.compile(f"{_BEFORE_TAX.pattern}|一口价", re.IGNORECASE)
_BY_MEASURE = re.compile(r"\bper\b|每|[元$£€]/", re.IGNORECASE)
_BETWEEN_DAYS = re.compile(
    r"\s{0,20}(?:[~～至到–—]|\bto\b)\s*|\s{1,20}-\s+|(?<=\d)-(?=\d{4}[./年])"
)
_LONGEST_CURRENCY = 20
_CENT = Decimal("0.01")


class Prices:
    """Reads one column for each kind of price, since a second is in another currency or the like.

    What cannot be read as one amount stays as words.
    """

    def __init__(
        self,
        name: str,
        columns: Columns,
        rows: Sequence[Row],
        decimal: str | None,
        zone: tzinfo | None,
    ) -> None:
        self._name = name
        self._columns = columns
        self._zone = zone
        self._read = {
            kind: min(columns[kind], key=lambda at: bool(_SECOND_BEST.search(columns.header[at])))
            for kind in _KINDS
            if columns[kind]
        }
        cells = (_bare(row.cells[at]) for row in rows for at in self._read.values())
        chinese = bool(re.search(f"[{HAN}]", "".join(columns.header)))
        self._amounts = Amounts(cells, decimal, point_is_usual=chinese)

    def of(self, row: Row) -> dict[str, Any]:
        """`price`, and `sale_price` with its days."""
        sale, price, listed = (self._amount(row, kind)[0] for kind in _KINDS)
        is_off = yes_or_no(self._columns.cell(row, "on_sale")) is False
        if is_off or (sale and price and sale > price):
            sale = None
        days = self._sale_days(row) if sale else {}
        paid = sale or (listed if price is None else price)
        was = price if days and price else max(filter(None, (price, listed)), default=None)
        if paid is not None and was is not None and was > paid:
            return {"price": was, "sale_price": paid, **days}
        return {"price": paid}

    def split(self, row: Row) -> list[Row]:
        """The row once for each price, where a cell lists several, as 68/158 does."""
        listed = {at: _BETWEEN_PRICES.split(row.cells[at]) for at in self._read.values()}
        listed = {at: parts for at, parts in listed.items() if row.cells[at]}
        counts = {len(parts) for parts in listed.values()}
        if len(counts) != 1 or counts == {1} or not all(map(_is_amount, chain(*listed.values()))):
            return [row]
        return [
            Row(
                row.number, [listed[at][n] if at in listed else c for at, c in enumerate(row.cells)]
            )
            for n in range(counts.pop())
        ]

    def in_words(self, row: Row) -> list[int]:
        """The columns that say more than was read, as 128元/斤, "on request" or "ex VAT" do."""

        def says_more(at: int) -> bool:
            header, cell = self._columns.header[at], row.cells[at]
            is_qualified = _BEFORE_TAX.search(header) or _BY_MEASURE.search(header)
            is_wordy = (_PER_UNIT.search(cell) or not _is_amount(cell)) and re.search(
                r"\w.?\w", cell
            )
            return bool(is_qualified or is_wordy or at not in self._read.values())

        return [at for kind in _KINDS for at in self._columns[kind] if says_more(at)]

    def currency(self, rows: Iterable[Row]) -> str | None:
        """As the rows write it. In each, a code comes before a sign such as $."""
        return common_currency(
            min(filter(None, self._currencies(row)), key=SHARED_SIGNS.__contains__, default=None)
            for row in rows
        )

    def _currencies(self, row: Row) -> Iterator[str | None]:
        cell = self._columns.cell(row, "currency")
        yield shared_sign(cell) or currency_named(cell) or cell[:_LONGEST_CURRENCY]
        for kind, at in self._read.items():
            header = self._columns.header[at]
            in_header = currency_in_header(header)
            yield shared_sign(header) or (in_header if in_header in currency_codes() else None)
            amount, in_cell = self._amount(row, kind)
            if amount is not None:
                yield shared_sign(_bare(row.cells[at])) or in_cell

    def _amount(self, row: Row, kind: str) -> tuple[Decimal | None, str | None]:
        at = self._read.get(kind)
        if at is None or not _is_amount(cell := _bare(row.cells[at])):
            return None, None
        try:
            amount, currency = self._amounts.read(cell)
        except CellError as error:
            cause = str(error).replace("an amount that an order can have", "a price")
            raise InputError(f"{self._name}, row {row.number}: {cause}") from None
        header = normalize_unicode(self._columns.header[at]).lower()
        scale = next((n for unit, n in _SCALES.items() if unit.search(header)), 1)
        # A number may come from a formula, which leaves fractions of a cent.
        if scale != 1 or (isinstance(cell, NumericCell) and amount >= 1):
            amount = (amount * scale).quantize(_CENT, ROUND_HALF_UP)
        return amount, currency

    def _sale_days(self, row: Row) -> dict[str, datetime]:
        names = ("sale_starts", "sale_ends")
        given = [self._columns.cell(row, name) for name in names]
        if both := self._columns.cell(row, "sale_days"):
            given = ["", *_BETWEEN_DAYS.split(both, 1)][-2:]
        cells = {name: cell for name, cell in zip(names, given, strict=True) if cell}
        moments = DateReader(cells.values(), None, None, chinese=False)
        try:
            days = {name: moments.read(cell, self._zone) for name, cell in cells.items()}
        except CellError:
            raise InputError(
                f"{self._name}, row {row.number}: write each date of the sale as 2026-10-31."
            ) from None
        if "sale_ends" in days and not re.search(r"(?<![\d:])(?!00:00)\d\d?:", cells["sale_ends"]):
            days["sale_ends"] += timedelta(days=1)
        return days


def _bare(cell: str) -> str:
    """The cell without its unit. One with no unit is left as it is: it may be a `NumericCell`."""
    return _PER_UNIT.sub("", cell) if _PER_UNIT.search(cell) else cell


def _is_amount(cell: str) -> bool:
    cell = normalize_unicode(cell)
    return bool(_ONE_AMOUNT.fullmatch(cell)) and not _ROUGH.search(cell)
