"""What the shop holds of an order: what was paid, minus what is refunded, pending or promised.

The shop's record and our promises overlap, because a promised refund shows up in a later export.
Where it is unclear whether a recorded refund is the promised one, the result is a range.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import combinations, pairwise
from typing import NamedTuple

from regulars.shop.actions.money.commitments import Commitment, unrecorded_units
from regulars.shop.actions.money.promises import (
    RETURN_KINDS,
    Refund,
    amount_paid,
    listed_refunds,
    method_key,
)
from regulars.shop.orders.shop import Order

NOTHING = Decimal()
NO_LIMIT = Decimal("Infinity")
MOST_COMBINED = 10
"""How many promised refunds are tried in combination to match one recorded refund."""


@dataclass(frozen=True)
class Holdings:
    """The money that the shop holds for an order, as a range in the order's currency."""

    currency: str | None
    paid: Decimal | None
    """What the customer paid, or None if the source does not say."""
    least: Decimal
    """The shop holds at least this much."""
    most: Decimal
    """The shop holds at most this much."""
    by_method: dict[str | None, Decimal]
    """The least that is held from each payment method. Has every method that holds anything."""
    owed: Decimal = NOTHING
    """What the customer has yet to pay."""
    given_back: Decimal = NO_LIMIT
    """The most that has been refunded or promised."""

    @property
    def is_exact(self) -> bool:
        return self.least == self.most

    @property
    def is_all_given_back(self) -> bool:
        return bool(self.paid) and not self.most and not self.owed


@dataclass(eq=False)
class _DueRefund:
    """A promised refund that the shop's record does not show."""

    commitment: Commitment
    amount: Decimal
    method: str | None
    is_sure: bool
    perhaps_recorded: Decimal = NOTHING
    """How much of it may be among the recorded refunds that match no promise."""


class _MoneySnapshot(NamedTuple):
    """What the shop's record showed as paid and refunded at one time."""

    paid: Decimal
    refunds: Sequence[Refund]


def holdings(order: Order, commitments: Sequence[Commitment] = ()) -> Holdings:
    """Return what the shop holds of the order after its promises. This caps every refund."""
    paid = amount_paid(order)
    if not _can_be_summed(order, commitments):
        return Holdings(order.currency, paid, NOTHING, NO_LIMIT, {})
    commitments = [one for one in commitments if _moves_money(one, order)]
    refunded = _total(listed_refunds(order))
    received = _received(order, commitments)
    snapshots = _snapshots(order, commitments, received)
    due = _unrecorded_refunds(order, commitments, snapshots)

    promised = sum((one.amount for one in due), NOTHING)
    surely_promised = sum(
        (one.amount - one.perhaps_recorded for one in due if one.is_sure), NOTHING
    )
    least = max(NOTHING, received - refunded - promised)
    most = max(
        NOTHING, received - refunded - surely_promised + _unrecorded_charges(commitments, snapshots)
    )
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


def _moves_money(commitment: Commitment, order: Order) -> bool:
    """Whether a commitment still moves money.

    A change of payment method no longer does once the order stops listing the old methods.
    """
    promise, change = commitment.promise, commitment.change
    if (change.kind, change.state) == ("payment", "done") and order.payments:
        methods = {method_key(payment.method) for payment in order.payments}
        return None in methods or any(one.method in (None, *methods) for one in promise.refunds)
    return bool(promise.refunds or promise.charge)


def _received(order: Order, commitments: Sequence[Commitment]) -> Decimal:
    """Return the least that the customer can have paid."""
    paid = amount_paid(order)
    if paid is None:
        return sum((item.price * item.quantity for item in order.items if item.price), NOTHING)
    if commitments and not order.payments:
        # An export may both list a refund and subtract it from the total.
        first = commitments[0].promise
        refunded_since = _total(listed_refunds(order)) - _total(first.refunded or ())
        if refunded_since > 0 and first.paid == paid + refunded_since:
            return paid + refunded_since
    return paid


def _snapshots(
    order: Order, commitments: Sequence[Commitment], received: Decimal
) -> list[_MoneySnapshot]:
    """Return the shop's record at each commitment, oldest first, and then as it is now.

    Refunds and payments that the shop has since removed from its record are left out.
    """
    snapshots = [_MoneySnapshot(received, listed_refunds(order))]
    for commitment in reversed(commitments):
        promise, later = commitment.promise, snapshots[-1]
        refunds = min(promise.refunded or (), later.refunds, key=_total)
        paid = later.paid if promise.paid is None else promise.paid
        snapshots.append(_MoneySnapshot(max(paid, later.paid - promise.charge), refunds))
    return snapshots[::-1]


def _unrecorded_refunds(
    order: Order, commitments: Sequence[Commitment], snapshots: Sequence[_MoneySnapshot]
) -> list[_DueRefund]:
    """Return the promised refunds, minus those that the shop has recorded since the promise."""
    due: list[_DueRefund] = []
    unmatched = NOTHING
    for commitment, (then, later) in zip(commitments, pairwise(snapshots), strict=True):
        older = list(due)
        for refund in commitment.promise.refunds:
            amount = NO_LIMIT if refund.amount is None else refund.amount
            due.append(
                _DueRefund(commitment, amount, refund.method, commitment.is_sure and refund.is_sure)
            )
        # A recorded refund that matches promises removes them from `due`. The rest are `new`.
        new = [one for one in _refunds_between(then, later) if not _remove_matching(due, one, due)]
        if _remove_matching(due, Refund(amount=_total(new)), due):  # one refund in several parts
            new = []
        unmatched += _total(new)
        if new and _remove_matching(
            [one for one in older if one in due], Refund(amount=unmatched), due
        ):
            unmatched = NOTHING
        _mark_perhaps_recorded(_total(new) if unmatched else NOTHING, due)
    return _adjust_for_refunded_units(order, commitments, due)


def _refunds_between(then: _MoneySnapshot, later: _MoneySnapshot) -> list[Refund]:
    """Return the refunds made between two snapshots.

    A fall in the amount paid counts as a refund, since some exports show one only that way.
    """
    old_amounts, new = Counter(refund.amount for refund in then.refunds), []
    for refund in later.refunds:
        old_amounts[refund.amount] -= 1
        if old_amounts[refund.amount] < 0:
            new.append(refund)
    growth = _total(later.refunds) - _total(then.refunds)
    if _total(new) != growth:  # the export gives all refunds as one sum
        new = [Refund(amount=growth)]
    return [
        one for one in (*new, Refund(amount=max(NOTHING, then.paid - later.paid))) if one.amount
    ]


def _remove_matching(candidates: Sequence[_DueRefund], made: Refund, due: list[_DueRefund]) -> bool:
    """Remove from `due` the fewest candidates that add up to exactly the refund `made`.

    Return whether any did.
    """
    likeliest = sorted(
        (one for one in candidates if made.amount and one.amount <= made.amount),
        key=lambda one: (
            made.method is not None and one.method != made.method,
            one.commitment.change.state != "done",
            not one.is_sure,
        ),
    )[:MOST_COMBINED]
    for size in range(1, len(likeliest) + 1):
        for group in combinations(likeliest, size):
            if sum(one.amount for one in group) == made.amount:
                due[:] = [one for one in due if one not in group]
                return True
    return False


def _mark_perhaps_recorded(unmatched: Decimal, due: Sequence[_DueRefund]) -> None:
    """Spread a recorded amount that matches no promise over the refunds that it may be for."""
    for refund in sorted(due, key=lambda refund: not refund.is_sure):
        part = min(unmatched, refund.amount - refund.perhaps_recorded)
        refund.perhaps_recorded += part
        unmatched -= part


def _adjust_for_refunded_units(
    order: Order, commitments: Sequence[Commitment], due: list[_DueRefund]
) -> list[_DueRefund]:
    """Adjust what is due for returns whose units the shop lists as refunded.

    The shop's amount may differ from the promised one: it may have added tax or postage, or kept a
    fee.
    """
    returns = [one for one in commitments if one.change.kind == "return" and one.promise.lines]
    units, moved = unrecorded_units(order, returns, lambda count: count.refunded)
    waiting = {some.commitment for some in units} | {*moved.values()}
    for one in due:
        if one.commitment in returns and one.commitment not in waiting and one.perhaps_recorded:
            one.amount = one.amount - one.perhaps_recorded if one.is_sure else NOTHING
            one.perhaps_recorded = NOTHING
    return due


def _unrecorded_charges(
    commitments: Sequence[Commitment], snapshots: Sequence[_MoneySnapshot]
) -> Decimal:
    """Return the extra money that the shop may hold from charges that are not in its record."""
    risen = sum(
        (max(NOTHING, later.paid - then.paid) for then, later in pairwise(snapshots)), NOTHING
    )
    charges = NOTHING
    for commitment in commitments:
        if commitment.change.state == "done" and commitment.change.kind not in RETURN_KINDS:
            charges += commitment.promise.charge
        else:  # a refund that is made only together with its charge
            charges += min(commitment.promise.charge, _total(commitment.promise.refunds))
    return max(NOTHING, charges - risen)


def _by_method(
    order: Order, received: Decimal, due: Sequence[_DueRefund], least: Decimal
) -> dict[str | None, Decimal]:
    """Return the least that the shop holds from each payment method.

    A refund that names none of the methods that paid could have come from any of them, so it is
    subtracted from each.
    """
    amounts: dict[str | None, Decimal] = {} if order.payments else {None: received}
    for payment in order.payments:
        if not payment.pending:
            amounts[payment.method] = amounts.get(payment.method, NOTHING) + payment.amount
    methods = {method_key(method): method for method in amounts if method}
    refunds: list[Refund | _DueRefund] = [*listed_refunds(order), *due]
    for refund in refunds:
        if refund.method in methods:
            amounts[methods[refund.method]] -= refund.amount or NOTHING
    left = {method: amount for method, amount in amounts.items() if amount > 0}
    from_any = sum(left.values(), NOTHING) - least
    return {method: max(NOTHING, amount - from_any) for method, amount in left.items()}


def _owed(order: Order, paid: Decimal | None) -> Decimal:
    """Return what the customer has yet to pay. `NO_LIMIT` if it is unpaid and has no total."""
    if order.total is not None:
        return max(NOTHING, order.total - (paid or NOTHING))
    if "unpaid" in (order.status, order.payment_status):
        return NO_LIMIT
    return sum((payment.amount for payment in order.payments if payment.pending), NOTHING)


def _total(refunds: Iterable[Refund]) -> Decimal:
    return sum((refund.amount for refund in refunds if refund.amount), NOTHING)
