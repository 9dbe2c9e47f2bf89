"""Working out what was paid for one unit of each order line, where the amounts leave no doubt."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import NamedTuple

from regulars.shop.orders.shop import Item

UNKNOWN_DISCOUNT = Decimal("Infinity")
"""A discount of unknown size. Being infinite, it puts every price that it affects in doubt."""


class LineAmounts(NamedTuple):
    """The amounts of one order line, each for its whole quantity."""

    listed: Decimal | None = None
    """The amount before discounts."""
    discount: Decimal = Decimal()
    """The line's own discount."""
    paid: Decimal | None = None
    """What the file says was paid for the line."""
    row_total: Decimal | None = None
    """The total on the line's row, which may be the order's, and may include shipping."""

    @property
    def net(self) -> Decimal | None:
        """The listed amount less the line's discount, or None if that is unknown."""
        if self.listed is None or self.discount > self.listed:
            return None
        return self.listed - self.discount


class Bill(NamedTuple):
    """An order's amounts. `discount` includes those of its lines."""

    total: Decimal | None
    subtotal: Decimal | None
    discount: Decimal
    shipping: Decimal
    tax: Decimal


def max_cost_of_goods(bill: Bill, lines: Sequence[LineAmounts]) -> Decimal | None:
    """Return the most that can have been paid for all the lines, or None if nothing limits it."""
    limits = [] if bill.subtotal is None else [bill.subtotal]
    if bill.total is not None:
        goods = bill.total - bill.shipping
        includes_tax = goods in (bill.subtotal, _sum(line.net for line in lines))
        limits.append(goods if includes_tax else goods - bill.tax)
    if bill.discount:
        before = _sum(line.paid if line.listed is None else line.listed for line in lines)
        limits.append(before - bill.discount)
    return min(limits, default=None)


def listed_cost(lines: Sequence[LineAmounts]) -> Decimal | None:
    """Return what the lines cost before any discount, or None if one's price is unknown."""
    listed = [line.listed for line in lines]
    return None if not listed or None in listed else _sum(listed)


def are_paid_amounts_reliable(lines: Sequence[LineAmounts], limit: Decimal | None) -> bool:
    """Return whether the `paid` amounts are for the goods alone, with every discount taken off."""
    for line in lines:
        if line.listed is not None and (line.paid is None or line.paid > line.listed):
            return False
    return not sum_exceeds((line.paid for line in lines), limit)


def has_hidden_discount(lines: Sequence[LineAmounts]) -> bool:
    """Return whether some line cost less than its `net` amount."""
    return any(
        sum_exceeds([line.net], cost) for line in lines for cost in (line.paid, line.row_total)
    )


def unit_price(amount: Decimal | None, quantity: int) -> Decimal | None:
    """Return the price of one unit, or None if the amount does not divide into whole cents."""
    if amount is None or not quantity:
        return None
    price = amount / quantity
    return price if price.same_quantum(amount) else None


def sum_exceeds(amounts: Iterable[Decimal | None], limit: Decimal | None) -> bool:
    """Return whether the known amounts add up to more than `limit`. None means no limit."""
    return limit is not None and _sum(amounts) > limit


def order_amount(amounts: Sequence[Decimal], in_parts: bool) -> Decimal | None:
    """Return the order's amount from those of its rows: their sum, unless they only repeat it."""
    if not amounts:
        return None
    return sum(amounts, Decimal()) if in_parts or len(set(amounts)) > 1 else amounts[0]


def line_totals(items: Iterable[Item]) -> list[Decimal]:
    return [item.price * item.quantity for item in items if item.price is not None]


def without_prices(items: Iterable[Item]) -> tuple[Item, ...]:
    return tuple(
        item if item.price is None else item.model_copy(update={"price": None}) for item in items
    )


def _sum(amounts: Iterable[Decimal | None]) -> Decimal:
    return sum(filter(None, amounts), Decimal())
