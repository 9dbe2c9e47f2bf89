"""Reading the columns that change a row's price: a surcharge and a discount."""

import re
from decimal import ROUND_HALF_UP, Decimal

from regulars.shop.importing.amounts import AmountReader, NotAnAmountError, currency_in_header
from regulars.shop.importing.cells import CellError, quoted
from regulars.shop.importing.files.columns import TICKS, Columns, is_live, meaning_of
from regulars.shop.importing.files.report import Report
from regulars.shop.importing.files.sheets import Row
from regulars.text.locales import Message
from regulars.text.words import normalize_text

DISCOUNTS = ("discount", "discount_percent", "discount_amount")

_NOTHING = re.compile(r"[-–—/]?|\W?0+(?:[.,]0+)? ?\W?|no|none|n/a|无")
_PERCENT = re.compile(r"-?(\d{1,3}(?:[.,]\d{1,9})?) ?(%?)(?: off)?")
_TENTHS_PAID = re.compile(r"(\d)\.?(\d?) ?折")
"""A Chinese discount, which says how much is paid: 8折 is 20% off, and 85折 is 15% off."""
_CENT = Decimal("0.01")


def is_nothing(cell: str) -> bool:
    """Return whether the cell says that there is no such amount, as "0.00" and "-" do."""
    return bool(_NOTHING.fullmatch(normalize_text(cell)))


class Adjustments:
    """Reads the surcharges and discounts of one table. Raises `CellError` where one is unclear."""

    def __init__(self, columns: Columns, amounts: AmountReader, report: Report) -> None:
        self._columns = columns
        self._amounts = amounts
        self._report = report

    def surcharge(self, row: Row) -> Decimal:
        """Return what is added to the row's price, which may be negative."""
        total = Decimal(0)
        for header, cell in self._filled(row, "surcharge"):
            amount, _ = self._amount(header, cell)
            total += -amount if cell.startswith(("-", "−")) else amount
            self._report.note(Message("error.note.surcharge_added", column=header))
        return total

    def is_sale_off(self, row: Row) -> bool:
        """Return whether the row says that its reduced price does not hold."""
        cell = self._columns.cell(row, "on_sale")
        if not cell or cell in TICKS:
            return False
        header = self._header("on_sale")
        is_on = is_live("status", cell)
        if is_on is None and not is_nothing(cell):
            raise CellError(Message("error.products.yes_or_no", column=header, cell=quoted(cell)))
        return not is_on

    def discounted(self, row: Row, price: Decimal, list_price: Decimal | None) -> Decimal | None:
        """Return `price` less the row's discount, or None if there is none to take off.

        There is none if it only says how far `price` is below `list_price`.
        """
        discounts = self._filled(row, *DISCOUNTS)
        if not discounts:
            return None
        header, cell = discounts[0]
        if discounts[1:] or self.is_sale_off(row):
            other = discounts[1][0] if discounts[1:] else self._header("on_sale")
            raise CellError(Message("error.products.columns_disagree", first=header, second=other))
        share, amount = self._discount(row, header, cell)
        was = max(list_price or price, price)
        if was > price and abs(was * (1 - share) - amount - price) <= was / 100:
            return None
        paid = (price * (1 - share) - amount).quantize(_CENT, ROUND_HALF_UP)
        if paid <= 0:
            raise _unusable(header, cell)
        self._report.note(Message("error.note.discount_taken", column=header))
        return paid

    def _discount(self, row: Row, header: str, cell: str) -> tuple[Decimal, Decimal]:
        """Return the share of the price and the amount that are taken off. One of them is zero."""
        text = normalize_text(cell)
        if tenths := _TENTHS_PAID.fullmatch(text):
            return 1 - Decimal(f"0.{tenths[1]}{tenths[2]}"), Decimal(0)
        kind = f"{meaning_of(header)} {self._columns.cell(row, 'discount_kind')}".lower()
        number = _PERCENT.fullmatch(text)
        # Under 折扣, 80% may be what is paid.
        if header.startswith("折扣") and kind.strip() == "discount":
            raise _unclear(header, cell)
        if number and (number[2] or re.search("percent|%", f"{kind} {header}")):
            percent = Decimal(number[1].replace(",", "."))
            if percent < 1 and not (number[2] or self._columns.cell(row, "discount_kind")):
                raise _unusable(header, cell)  # 0.25 may be a quarter
            return percent / 100, Decimal(0)
        amount, currency = self._amount(header, cell)
        if not (currency or currency_in_header(header) or re.search("amount|fixed", kind)):
            raise _unclear(header, cell)
        return Decimal(0), amount

    def _amount(self, header: str, cell: str) -> tuple[Decimal, str | None]:
        try:
            return self._amounts.read(cell[1:] if cell.startswith(("-", "−")) else cell)
        except NotAnAmountError:
            raise _unusable(header, cell) from None

    def _filled(self, row: Row, *meanings: str) -> list[tuple[str, str]]:
        """Return the header and text of the row's cells with these meanings, unless zero."""
        indexes = (index for meaning in meanings for index in self._columns[meaning])
        cells = ((self._columns.header[index], row.cells[index]) for index in indexes)
        return [(header, cell) for header, cell in cells if not is_nothing(cell)]

    def _header(self, meaning: str) -> str:
        return self._columns.header[self._columns[meaning][0]]


def _unclear(header: str, cell: str) -> CellError:
    return CellError(Message("error.products.unclear_discount", column=header, cell=quoted(cell)))


def _unusable(header: str, cell: str) -> CellError:
    return CellError(Message("error.products.unusable_amount", column=header, cell=quoted(cell)))
