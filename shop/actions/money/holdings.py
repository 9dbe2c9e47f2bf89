"""What the shop holds of an order: what was paid, less what is refunded, pending or promised.

The shop's record and our promises overlap, since a promised refund turns up in a later export.
Where it cannot be told whether a refund is the promised one, the result is a range.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import combinations, pairwise
from typing import NamedTuple

from regulars.shop.actions.money.commitments import Commitment, units_not_shown
from regulars.shop.actions.money.promises import (
    GOING_BACK,
    Refund,
    amount_paid,
    listed_refunds,
    method_key,
)
from regulars.shop.orders.shop import Order

NOTHING = Decimal()
NO_LIMIT = Decimal("Infinity")
MOST_COMBINED = 10
"""How many promised refunds are tried in combination against one of the shop's."""


@dataclass(frozen=True)
class Holdings:
    """The shop holds between `least` and `most`, in the order's `currency`.

    `by_method` is the least that each method holds, and has every method that holds anything.
    `paid` is None if the source does not say. `owed` is what the customer has yet to pay.
    `given_back` is the most that is refunded or promised.
    """

    currency: str | None
    paid: Decimal | None
    least: Decimal
    most: Decimal
    by_method: dict[str | None, Decimal]
    owed: Decimal = NOTHING
    given_back: Decimal = NO_LIMIT

    @property
    def is_exact(self) -> bool:
        return self.least == self.most

    @property
    def is_all_given_back(self) -> bool:
        return bool(self.paid) and not self.most and not self.owed


@dataclass(eq=False)
class _Due:
    """A promised refund that the shop's record does not show.

    `perhaps_shown` of it may be among the refunds that match no promise.
    """

    commitment: Commitment
    amount: Decimal
    method: str | None
    is_sure: bool
    perhaps_shown: Decimal = NOTHING


class _Record(NamedTuple):
    """The shop's record at one time."""

    paid: Decimal
    refunds: Sequence[Refund]


def holdings(order: Order, commitments: Sequence[Commitment] = ()) -> Holdings:
    """What the shop holds of the order, given what is promised. Every refund is capped by it."""
    paid = amount_paid(order)
    if not _can_be_summed(order, commitments):
        return Holdings(order.currency, paid, NOTHING, NO_LIMIT, {})
    commitments = [one for one in commitments if _is_open(one, order)]
    refunded = _total(listed_refunds(order))
    received = _received(order, commitments)
    records = _records(order, commitments, received)
    due = _not_shown(order, commitments, records)

    promised = sum((one.amount for one in due), NOTHING)
    surely = sum((one.amount - one.perhaps_shown for one in due if one.is_sure), NOTHING)
    least = max(NOTHING, received - refunded - promised)
    most = max(NOTHING, received - refunded - surely + _charges_not_shown(commitments, records))
    return Holdings(
        currency=order.currency,
        paid=paid,
        least=least,
        most=NO_LIMIT if paid is None else most,
        by_method=_by_method(order, received, due, least),
        owed=_owed(order, paid),
        given_back=refunded + promised,
    )


def _can_be_summed(order: Order, commitments: Sequence[Commitment]) -> bool:
    """Whether every amount is known, and in the order's currency."""
    currencies = {one.currency for one in (*order.payments, *order.refunds)}
    currencies |= {one.promise.currency for one in commitments if one.promise.refunds}
    hides_an_amount = order.payment_status in ("partly_paid", "partly_refunded")
    return len((currencies | {order.currency}) - {None}) <= 1 and not hides_an_amount


def _is_open(commitment: Commitment, order: Order) -> bool:
    """Whether it moves money. A change of payment is over once the old methods are not listed."""
    promise, change = commitment.promise, commitment.change
    if (change.kind, change.state) == ("payment", "done") and order.payments:
        methods = {method_key(payment.method) for payment in order.payments}
        return None in methods or any(one.method in (None, *methods) for one in promise.refunds)
    return bool(promise.refunds or promise.charge)


def _received(order: Order, commitments: Sequence[Commitment]) -> Decimal:
    """The least that was paid."""
    paid = amount_paid(order)
    if paid is None:
        return sum((item.price * item.quantity for item in order.items if item.price), NOTHING)
    if commitments and not order.payments:
        # An export may list a refund, and take it off the total too.
        first = commitments[0].promise
        refunded_since = _total(listed_refunds(order)) - _total(first.refunded or ())
        if refunded_since > 0 and first.paid == paid + refunded_since:
            return paid + refunded_since
    return paid


def _records(order: Order, commitments: Sequence[Commitment], received: Decimal) -> list[_Record]:
    """The shop's record at each commitment, and now, without what it has since taken back."""
    records = [_Record(received, listed_refunds(order))]
    for one in reversed(commitments):
        promise, later = one.promise, records[-1]
        refunds = min(promise.refunded or (), later.refunds, key=_total)
        paid = later.paid if promise.paid is None else promise.paid
        records.append(_Record(max(paid, later.paid - promise.charge), refunds))
    return records[::-1]


def _not_shown(
    order: Order, commitments: Sequence[Commitment], records: Sequence[_Record]
) -> list[_Due]:
    """The promised refunds, less those that the shop has made since they were promised."""
    due: list[_Due] = []
    unmatched = NOTHING
    for commitment, (then, later) in zip(commitments, pairwise(records), strict=True):
        older = list(due)
        for refund in commitment.promise.refunds:
            amount = NO_LIMIT if refund.amount is None else refund.amount
            due.append(
                _Due(commitment, amount, refund.method, commitment.is_sure and refund.is_sure)
            )
        new = [one for one in _made_between(then, later) if not _strike_off(due, one, due)]
        if _strike_off(due, Refund(amount=_total(new)), due):  # one refund in several parts
            new = []
        unmatched += _total(new)
        if new and _strike_off([one for one in older if one in due], Refund(amount=unmatched), due):
            unmatched = NOTHING
        _share_out(_total(new) if unmatched else NOTHING, due)
    return _less_refunded_units(order, commitments, due)


def _made_between(then: _Record, later: _Record) -> list[Refund]:
    """The money that went back between two records. Some exports only lower what was paid."""
    known, new = Counter(refund.amount for refund in then.refunds), []
    for refund in later.refunds:
        known[refund.amount] -= 1
        if known[refund.amount] < 0:
            new.append(refund)
    growth = _total(later.refunds) - _total(then.refunds)
    if _total(new) != growth:  # the export gives one sum
        new = [Refund(amount=growth)]
    return [
        one for one in (*new, Refund(amount=max(NOTHING, then.paid - later.paid))) if one.amount
    ]


def _strike_off(candidates: Sequence[_Due], made: Refund, due: list[_Due]) -> bool:
    """Remove from `due` the fewest candidates that add up to just what was `made`, if any do."""
    likeliest = sorted(
        (one for one in candidates if made.amount and one.amount <= made.amount),
        key=lambda one: (
            made.method is not None and one.method != made.method,
            one.commitment.change.state != "done",
            not one.is_sure,
        ),
    )[:MOST_COMBINED]
    for size in range(1, len(likeliest) + 1):
        for some in combinations(likeliest, size):
            if sum(one.amount for one in some) == made.amount:
                due[:] = [one for one in due if one not in some]
                return True
    return False


def _share_out(unmatched: Decimal, due: Sequence[_Due]) -> None:
    """Note that a refund which matches no promise may yet be for these."""
    for one in sorted(due, key=lambda one: not one.is_sure):
        part = min(unmatched, one.amount - one.perhaps_shown)
        one.perhaps_shown += part
        unmatched -= part


def _less_refunded_units(
    order: Order, commitments: Sequence[Commitment], due: list[_Due]
) -> list[_Due]:
    """Where the shop says that it refunded a return's units, its amount may differ from ours.

    It may have added tax or postage, or kept a fee.
    """
    returns = [one for one in commitments if one.change.kind == "return" and one.promise.lines]
    units, moved = units_not_shown(order, returns, lambda count: count.refunded)
    waiting = {some.commitment for some in units} | {*moved.values()}
    for one in due:
        if one.commitment in returns and one.commitment not in waiting and one.perhaps_shown:
            one.amount = one.amount - one.perhaps_shown if one.is_sure else NOTHING
            one.perhaps_shown = NOTHING
    return due


def _charges_not_shown(commitments: Sequence[Commitment], records: Sequence[_Record]) -> Decimal:
    """What the shop may hold besides, from charges that its record does not show."""
    risen = sum(
        (max(NOTHING, later.paid - then.paid) for then, later in pairwise(records)), NOTHING
    )
    charges = NOTHING
    for one in commitments:
        if one.change.state == "done" and one.change.kind not in GOING_BACK:
            charges += one.promise.charge
        else:  # a refund that is made only together with its charge
            charges += min(one.promise.charge, _total(one.promise.refunds))
    return max(NOTHING, charges - risen)


def _by_method(
    order: Order, received: Decimal, due: Sequence[_Due], least: Decimal
) -> dict[str | None, Decimal]:
    """Money that went back by no method that paid could have come from any of them."""
    amounts: dict[str | None, Decimal] = {} if order.payments else {None: received}
    for payment in order.payments:
        if not payment.pending:
            amounts[payment.method] = amounts.get(payment.method, NOTHING) + payment.amount
    methods = {method_key(method): method for method in amounts if method}
    back: list[Refund | _Due] = [*listed_refunds(order), *due]
    for one in back:
        if one.method in methods:
            amounts[methods[one.method]] -= one.amount or NOTHING
    left = {method: amount for method, amount in amounts.items() if amount > 0}
    from_any = sum(left.values(), NOTHING) - least
    return {method: max(NOTHING, amount - from_any) for method, amount in left.items()}


def _owed(order: Order, paid: Decimal | None) -> Decimal:
    if order.total is not None:
        return max(NOTHING, order.total - (paid or NOTHING))
    if "unpaid" in (order.status, order.payment_status):
        return NO_LIMIT
    return sum((payment.amount for payment in order.payments if payment.pending), NOTHING)


def _total(refunds: Iterable[Refund]) -> Decimal:
    return sum((refund.amount for refund in refunds if refund.amount), NOTHING)
