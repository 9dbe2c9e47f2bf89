"""Checking that the amount which we take for an order's total has its discounts taken off."""

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from regulars.shop.importing.files.columns import yes_or_no
from regulars.shop.importing.orders.detail_cells import DetailReader, RawDetails
from regulars.shop.importing.orders.layouts import DETAILS, HOME_MADE, OrderColumns, normalize_key
from regulars.shop.importing.orders.prices import Bill, order_amount
from regulars.shop.importing.orders.tables import OrderRow
from regulars.text.locales import Message

_CODE_HEADER = re.compile(DETAILS["discount_headers"]["code"])
_SHIPPING_HEADER = re.compile(DETAILS["discount_headers"]["shipping"])
_RATE = re.compile(DETAILS["discount_headers"]["rate"])
_LEAST_DISCOUNT = Decimal("0.01")
"""What a discount of unknown size, such as a coupon's code, is known to take off."""


class _Discounts(NamedTuple):
    """The least that an order's discounts come to."""

    on_goods: Decimal
    on_shipping: Decimal


class DiscountChecker:
    """Checks the totals of one table's orders against all its columns about discounts."""

    def __init__(self, columns: OrderColumns, cells: DetailReader) -> None:
        self._columns = columns
        self._details = cells
        self._is_final = "total" in columns.mapped or columns.has_header_in("total", "paid_totals")
        self._is_vague = columns.has_header_in("total", "vague_totals")

    def doubts(
        self, lines: Sequence[OrderRow], total: Decimal, bill: Bill, listed: Decimal | None
    ) -> bool:
        """Return whether `total` may be from before a discount. If so, that is noted.

        `listed` is what the lines cost at their listed prices. A sum of lines, or a column such as
        Amount, must be shown to have the discount taken off. A sheet's Total is believed, unless it
        is just what the goods cost without one.
        """
        is_sum_of_lines = bill.total is None
        if self._is_final and not is_sum_of_lines:
            return False
        on_goods, on_shipping = self._discounts(lines)
        charges = bill.shipping + bill.tax
        if is_sum_of_lines:
            charges = on_shipping = Decimal()
        if not (on_goods or on_shipping):
            return False
        before = listed or (None if is_sum_of_lines else bill.subtotal)
        if before and total <= before + charges - on_goods - min(on_shipping, bill.shipping):
            return False
        is_undiscounted = listed is not None and total in (listed, listed + charges)
        if (
            is_sum_of_lines
            or self._is_vague
            or (is_undiscounted and self._columns.layout is HOME_MADE)
        ):
            header = self._columns.name("line_total" if is_sum_of_lines else "total")
            cause = Message("error.note.before_discount", column=repr(header), amount=str(total))
            self._details.note(Message("error.note.total_left_out"), lines[0].number, cause)
            return True
        return False

    def _discounts(self, lines: Sequence[OrderRow]) -> _Discounts:
        """Add up the columns. Two with the same amount are taken to repeat each other."""
        on_goods: set[Decimal] = set()
        on_shipping: set[Decimal] = set()
        has_code = has_rate = False
        for name, index in self._columns.discounts.items():
            header = self._columns.header[index]
            header_key = normalize_key(header)
            amounts = []
            for line in lines:
                cell = line.details.get(name)
                if cell is None:
                    continue
                amount = self._details.unsigned_amount(
                    RawDetails(line.number, line.details), name, noted=False
                )
                if amount is None and (yes_or_no(cell) is False or not cell.strip("0.,% ")):
                    continue
                if amount != 0 and _RATE.search(f"{header} {cell}".lower()):
                    has_rate = True
                elif amount is None or (amount and _CODE_HEADER.search(header_key)):
                    has_code = True
                else:
                    amounts.append(amount)
            whole = order_amount(amounts, in_parts=False)
            if whole is not None:
                (on_shipping if _SHIPPING_HEADER.search(header_key) else on_goods).add(whole)
        # A code beside a discount of zero took nothing off the goods.
        is_unknown = has_rate or (has_code and not on_goods)
        least = _LEAST_DISCOUNT if is_unknown else Decimal()
        return _Discounts(sum(on_goods) or least, sum(on_shipping, Decimal()))
