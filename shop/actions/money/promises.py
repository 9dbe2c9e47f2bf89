"""What a change promised of money, units and stock, and how the order stood at that time.

A promise holds numbers, the shop's ids and digests, and none of the customer's words. So it is
stored unsealed, and still counts after its customer is erased.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import TYPE_CHECKING

from regulars.shop.orders.line_matching import LineKey, same_lines
from regulars.shop.orders.shop import Item, Line, Order, Value
from regulars.storage.ids import digest

if TYPE_CHECKING:
    from regulars.shop.actions.proposals import Proposal, Transfer

GOING_BACK = ("return", "exchange")
SWAPS = ("exchange", "items")
_WITH_MONEY = ("cancel", "payment", *GOING_BACK, *SWAPS)

UnitsByLine = defaultdict[LineKey, Counter[Decimal | None]]
"""For each line, a number of units at each price."""


class Refund(Value):
    """Money that goes back. `method` is a digest, and None if unknown or not one that paid.

    Unless it `is_sure`, the amount is only the most that it can be. None is any amount.
    """

    amount: Decimal | None
    method: str | None = None
    is_sure: bool = True


class LineCount(Value):
    """A line's units: all of them, and those that the shop lists as `returned` and `refunded`.

    `taken` has each price at which the change takes units, with their number.
    """

    key: LineKey
    quantity: int
    returned: int = 0
    refunded: int = 0
    taken: tuple[tuple[Decimal | None, int], ...] = ()


class Reservation(Value):
    """Units of a variant that are to be sent. `stock` is the catalogue's count at that time."""

    product_id: str
    variant_id: str
    quantity: int
    stock: int | None = None


class Promise(Value):
    """The `refunds`, `charge` and `reserved` stock of one change, in `currency`.

    `paid`, `refunded` and `lines` are the order as it stood, against which later records show
    whether the shop has kept the promise. None is unknown. `new_lines` are what a swap adds.
    """

    currency: str | None = None
    refunds: tuple[Refund, ...] = ()
    charge: Decimal = Decimal()
    reserved: tuple[Reservation, ...] = ()
    paid: Decimal | None = None
    refunded: tuple[Refund, ...] | None = None
    lines: tuple[LineCount, ...] | None = ()
    new_lines: tuple[LineKey, ...] = ()


def new_promise(proposal: "Proposal", order: Order, reserved: Sequence[Reservation]) -> Promise:
    counts = line_counts(order.items, [line.item for line in order.returns], order.refunded_items)
    stood = {"paid": amount_paid(order), "refunded": listed_refunds(order)}
    promise = _promised(proposal, proposal.lines, counts, order.currency)
    return promise.model_copy(update=stood | {"reserved": tuple(reserved)})


def promise_of(proposal: "Proposal", order: Order | None = None) -> Promise:
    """Its promise. For a row of an earlier version, this is worked out from its sealed words."""
    if proposal.promise is not None:
        return proposal.promise
    if proposal.kind not in _WITH_MONEY:
        return Promise()
    before = proposal.before
    items = [*map(Item.model_validate, before.get("items", ()))] or (order.items if order else ())
    if not proposal.owner or not items:  # erased, so nobody knows what it was for
        return Promise(refunds=(Refund(amount=None, is_sure=False),), lines=None)
    lines = lines_of(proposal, items) if proposal.kind == "return" else proposal.lines
    counts = line_counts(items, [*map(Item.model_validate, before.get("going_back", ()))], ())
    reserved = [
        Reservation(product_id=new.product_id, variant_id=new.variant_id, quantity=new.quantity)
        for new in filter(None, (line.new for line in lines))
        if new.product_id and new.variant_id
    ]
    paid = Decimal(before["total"]) if before.get("total") else None
    promise = _promised(proposal, lines, counts, before.get("currency"))
    return promise.model_copy(update={"paid": paid, "reserved": tuple(reserved)})


def lines_of(proposal: "Proposal", items: Sequence[Item]) -> Sequence[Line]:
    """The proposal's lines. One in storage format 1 has names alone, and none for a whole order."""
    names = proposal.arguments.get("items")
    return proposal.lines or [Line(item=i) for i in items if not names or i.name in names]


def amount_paid(order: Order) -> Decimal | None:
    """What has been paid. With no payments listed, that is the total unless the order is unpaid."""
    if order.payments or "unpaid" in (order.status, order.payment_status):
        return sum((payment.amount for payment in order.payments if not payment.pending), Decimal())
    return order.total


def listed_refunds(order: Order) -> tuple[Refund, ...]:
    """The shop's own record of refunds, made or pending."""
    return tuple(Refund(amount=one.amount, method=method_key(one.method)) for one in order.refunds)


def method_key(method: str | None) -> str | None:
    return digest(method)[:12] if method else None


def value_of(lines: Sequence[Line]) -> Decimal | None:
    """What was paid for these units, if that is known of them all."""
    known = [line.item.price * line.item.quantity for line in lines if line.item.price is not None]
    return sum(known, Decimal()) if lines and len(known) == len(lines) else None


def line_counts(
    items: Sequence[Item], returned: Sequence[Item], refunded: Sequence[Item]
) -> list[LineCount]:
    quantities = Counter[LineKey]()
    for item in items:
        quantities[LineKey.of(item)] += item.quantity
    back, paid_back = units_by_line(returned, quantities), units_by_line(refunded, quantities)
    return [
        LineCount(
            key=key, quantity=count, returned=back[key].total(), refunded=paid_back[key].total()
        )
        for key, count in quantities.items()
    ]


def units_by_line(items: Iterable[Item], lines: Iterable[LineKey]) -> UnitsByLine:
    """The units of `items`, under those of the order's `lines` that they are from."""
    found, keys = UnitsByLine(Counter), set(lines)
    for item in items:
        for key in same_lines([LineKey.of(item)], keys).values():
            found[key][item.price] += item.quantity
    return found


def _promised(
    proposal: "Proposal", lines: Sequence[Line], counts: Sequence[LineCount], currency: str | None
) -> Promise:
    money, worth = proposal.money or (), value_of(lines)
    refunds = [_refund(one, worth) for one in money if one.direction in ("refund", "difference")]
    if proposal.money is None:  # format 1 kept no amounts
        refunds = [Refund(amount=worth, is_sure=worth is not None)]
    charges = (one.amount for one in money if one.direction == "charge" and one.amount)
    taken = units_by_line((line.item for line in lines), (count.key for count in counts))
    counted = [
        count.model_copy(update={"taken": tuple(taken[count.key].items())}) for count in counts
    ]
    return Promise(
        currency=currency,
        refunds=tuple(refunds),
        charge=sum(charges, Decimal()),
        lines=tuple(counted) if lines else (),
        new_lines=tuple(LineKey.of(line.new) for line in lines if line.new and line.new.variant_id),
    )


def _refund(transfer: "Transfer", worth: Decimal | None) -> Refund:
    """Where no figure was given, the shop may still refund up to what the units are `worth`."""
    if transfer.amount is None:
        return Refund(amount=worth, is_sure=False)
    method = method_key(transfer.method or transfer.name) if transfer.is_original else None
    return Refund(amount=transfer.amount, method=method)
