"""What a change promised in money, units and stock, and the state of the order at that time.

A promise holds only numbers, the shop's ids and digests, and no text from the customer. So it is
stored unencrypted, and still counts after the customer is erased.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import TYPE_CHECKING

from regulars.shop.orders.line_matching import LineKey, same_lines
from regulars.shop.orders.shop import FrozenModel, Item, Line, Order
from regulars.storage.ids import digest

if TYPE_CHECKING:
    from regulars.shop.actions.proposals import Proposal, Transfer

RETURN_KINDS = ("return", "exchange")
"""The kinds of change in which the customer sends goods back."""
SWAP_KINDS = ("exchange", "items")
"""The kinds of change that replace units with others."""
_KINDS_WITH_MONEY = ("cancel", "payment", *RETURN_KINDS, *SWAP_KINDS)

UnitsByLine = defaultdict[LineKey, Counter[Decimal | None]]
"""For each order line, the number of units at each price."""


class Refund(FrozenModel):
    """Money that goes back to the customer."""

    amount: Decimal | None
    """None if it could be any amount."""
    method: str | None = None
    """A digest of the payment method. None if it is unknown, or did not pay for the order."""
    is_sure: bool = True
    """If False, `amount` is only an upper limit."""


class LineCount(FrozenModel):
    """The counts of one order line's units."""

    key: LineKey
    quantity: int
    returned: int = 0
    """How many the shop lists as returned."""
    refunded: int = 0
    """How many the shop lists as refunded."""
    taken: tuple[tuple[Decimal | None, int], ...] = ()
    """The units that the change takes, as (price, number of units) pairs."""


class Reservation(FrozenModel):
    """Units of a variant that are promised to a customer."""

    product_id: str
    variant_id: str
    quantity: int
    stock: int | None = None
    """The catalogue's stock count when they were promised."""


class Promise(FrozenModel):
    """The refunds, charge and stock that one change promised.

    `paid`, `refunded` and `lines` are a snapshot of the order at that time, each None if unknown.
    Comparing them with later records shows whether the shop has kept the promise.
    """

    currency: str | None = None
    refunds: tuple[Refund, ...] = ()
    charge: Decimal = Decimal()
    fee: Decimal = Decimal()
    """The return fee that was taken off `refunds`, which the shop keeps."""
    reserved: tuple[Reservation, ...] = ()
    paid: Decimal | None = None
    refunded: tuple[Refund, ...] | None = None
    lines: tuple[LineCount, ...] | None = ()
    new_lines: tuple[LineKey, ...] = ()
    """The order lines that a swap adds."""


def new_promise(proposal: "Proposal", order: Order, reserved: Sequence[Reservation]) -> Promise:
    """Return what the proposal promises, with a snapshot of the order as it is now."""
    counts = line_counts(order.items, [line.item for line in order.returns], order.refunded_items)
    snapshot = {"paid": amount_paid(order), "refunded": listed_refunds(order)}
    promise = _build_promise(proposal, proposal.lines, counts, order.currency)
    return promise.model_copy(update=snapshot | {"reserved": tuple(reserved)})


def promise_of(proposal: "Proposal", order: Order | None = None) -> Promise:
    """Return the proposal's promise.

    A row from an earlier version has none stored, so it is rebuilt from the proposal's arguments.
    """
    if proposal.promise is not None:
        return proposal.promise
    if proposal.kind not in _KINDS_WITH_MONEY:
        return Promise()
    before = proposal.before
    items = [*map(Item.model_validate, before.get("items", ()))] or (order.items if order else ())
    if not proposal.owner or not items:  # the customer was erased, and the details with them
        return Promise(refunds=(Refund(amount=None, is_sure=False),), lines=None)
    lines = lines_of(proposal, items) if proposal.kind == "return" else proposal.lines
    counts = line_counts(items, [*map(Item.model_validate, before.get("going_back", ()))], ())
    reserved = [
        Reservation(product_id=new.product_id, variant_id=new.variant_id, quantity=new.quantity)
        for new in filter(None, (line.new for line in lines))
        if new.product_id and new.variant_id
    ]
    paid = Decimal(before["total"]) if before.get("total") else None
    promise = _build_promise(proposal, lines, counts, before.get("currency"))
    return promise.model_copy(update={"paid": paid, "reserved": tuple(reserved)})


def lines_of(proposal: "Proposal", items: Sequence[Item]) -> Sequence[Line]:
    """Return the proposal's lines.

    Storage format 1 kept only item names, and none for a whole order, so its lines are rebuilt from
    `items`.
    """
    names = proposal.arguments.get("items")
    return proposal.lines or [Line(item=i) for i in items if not names or i.name in names]


def amount_paid(order: Order) -> Decimal | None:
    """Return what was paid. With no payments listed, that is the total, unless it is unpaid."""
    if order.payments or "unpaid" in (order.status, order.payment_status):
        return sum((payment.amount for payment in order.payments if not payment.pending), Decimal())
    return order.total


def listed_refunds(order: Order) -> tuple[Refund, ...]:
    """Return the refunds in the shop's own record, made or pending."""
    return tuple(
        Refund(amount=refund.amount, method=method_key(refund.method)) for refund in order.refunds
    )


def method_key(method: str | None) -> str | None:
    """Return a short digest of a payment method, which is safe to store unencrypted."""
    return digest(method)[:12] if method else None


def value_of(lines: Sequence[Line]) -> Decimal | None:
    """Return what was paid for these units, or None if any price is unknown."""
    amounts = [
        line.item.price * line.item.quantity for line in lines if line.item.price is not None
    ]
    return sum(amounts, Decimal()) if lines and len(amounts) == len(lines) else None


def price_difference(lines: Sequence[Line]) -> Decimal | None:
    """Return how much more the new units cost than was paid for the old, or None if unknown."""
    extra_cost = Decimal()
    for line in lines:
        if line.new and not line.is_like_for_like:
            if line.new.price is None or line.item.price is None:
                return None
            extra_cost += (line.new.price - line.item.price) * line.item.quantity
    return extra_cost


def line_counts(
    items: Sequence[Item], returned: Sequence[Item], refunded: Sequence[Item]
) -> list[LineCount]:
    """Count the ordered, returned and refunded units of each order line."""
    quantities = Counter[LineKey]()
    for item in items:
        quantities[LineKey.of(item)] += item.quantity
    returned_units = units_by_line(returned, quantities)
    refunded_units = units_by_line(refunded, quantities)
    return [
        LineCount(
            key=key,
            quantity=count,
            returned=returned_units[key].total(),
            refunded=refunded_units[key].total(),
        )
        for key, count in quantities.items()
    ]


def units_by_line(items: Iterable[Item], lines: Iterable[LineKey]) -> UnitsByLine:
    """Group the units of `items` by the order line that they belong to, and by price."""
    grouped, keys = UnitsByLine(Counter), set(lines)
    for item in items:
        for key in same_lines([LineKey.of(item)], keys).values():
            grouped[key][item.price] += item.quantity
    return grouped


def _build_promise(
    proposal: "Proposal", lines: Sequence[Line], counts: Sequence[LineCount], currency: str | None
) -> Promise:
    """Build the parts of a promise that follow from the proposal's transfers and lines."""
    money, worth = proposal.money or (), value_of(lines)
    refunds = [
        _refund(transfer, worth)
        for transfer in money
        if transfer.direction in ("refund", "difference")
    ]
    if proposal.money is None:  # format 1 kept no amounts
        refunds = [Refund(amount=worth, is_sure=worth is not None)]
    charges = (
        transfer.amount for transfer in money if transfer.direction == "charge" and transfer.amount
    )
    fees = (transfer.fee for transfer in money if transfer.fee and transfer.amount is not None)
    taken = units_by_line((line.item for line in lines), (count.key for count in counts))
    counted = [
        count.model_copy(update={"taken": tuple(taken[count.key].items())}) for count in counts
    ]
    return Promise(
        currency=currency,
        refunds=tuple(refunds),
        charge=sum(charges, Decimal()),
        fee=sum(fees, Decimal()),
        lines=tuple(counted) if lines else (),
        new_lines=tuple(LineKey.of(line.new) for line in lines if line.new and line.new.variant_id),
    )


def _refund(transfer: "Transfer", worth: Decimal | None) -> Refund:
    """Convert a transfer to a `Refund`. With no amount, it may be up to the units' `worth`."""
    if transfer.amount is None:
        return Refund(amount=worth, is_sure=False)
    method = method_key(transfer.method or transfer.name) if transfer.is_original else None
    return Refund(amount=transfer.amount, method=method)
