"""What was paid for one unit of each line, where the amounts leave no doubt of it."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import NamedTuple

from regulars.shop.orders.shop import Item

UNKNOWN_DISCOUNT = Decimal("Infinity")


class LineAmounts(NamedTuple):
    """A whole line's amounts: as `listed`, less its own `discount`, and as really `paid`.

    `row_total` is the total on its row, which may be the order's, and may include shipping.
    """

    listed: Decimal | None = None
    discount: Decimal = Decimal()
    paid: Decimal | None = None
    row_total: Decimal | None = None

    @property
    def net(self) -> Decimal | None:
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


def most_for_goods(bill: Bill, lines: Sequence[LineAmounts]) -> Decimal | None:
    """The most that can have been paid for the lines together. None if nothing limits it."""
    limits = [] if bill.subtotal is None else [bill.subtotal]
    if bill.total is not None:
        goods = bill.total - bill.shipping
        includes_tax = goods in (bill.subtotal, _sum(line.net for line in lines))
        limits.append(goods if includes_tax else goods - bill.tax)
    if bill.discount:
        before = _sum(line.paid if line.listed is None else line.listed for line in lines)
        limits.append(before - bill.discount)
    return min(limits, default=None)


def were_paid(lines: Sequence[LineAmounts], limit: Decimal | None) -> bool:
    """Whether the `paid` amounts are for the goods alone, with every discount taken off."""
    for line in lines:
        if line.listed is not None and (line.paid is None or line.paid > line.listed):
            return False
    return not exceed((line.paid for line in lines), limit)


def hide_a_discount(lines: Sequence[LineAmounts]) -> bool:
    """Whether some line cost less than its `net`."""
    return any(exceed([line.net], cost) for line in lines for cost in (line.paid, line.row_total))


def unit_price(amount: Decimal | None, quantity: int) -> Decimal | None:
    """The amount for one, if it divides with no part of a cent left over."""
    if amount is None or not quantity:
        return None
    price = amount / quantity
    return price if price.same_quantum(amount) else None


def exceed(amounts: Iterable[Decimal | None], limit: Decimal | None) -> bool:
    return limit is not None and _sum(amounts) > limit


def amounts_of(items: Iterable[Item]) -> list[Decimal]:
    return [item.price * item.quantity for item in items if item.price is not None]


def unpriced(items: Iterable[Item]) -> tuple[Item, ...]:
    return tuple(
        item if item.price is None else item.model_copy(update={"price": None}) for item in items
    )


def _sum(amounts: Iterable[Decimal | None]) -> Decimal:
    return sum(filter(None, amounts), Decimal())
