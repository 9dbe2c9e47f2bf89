"""The net amount paid for an order: payments, minus refunds that are made, pending or promised.

A return fee that the shop has kept is not the customer's any more, so it is subtracted too.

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

ZERO = Decimal()
NO_LIMIT = Decimal("Infinity")
MAX_REFUNDS_COMBINED = 10
"""How many promised refunds are tried in combination to match one recorded refund."""


@dataclass(frozen=True)
class NetPaid:
    """The net amount paid for an order, as a range in the order's currency."""

    currency: str | None
    paid: Decimal | None
    """What the customer paid, or None if the source does not say."""
    least: Decimal
    """The lower bound: this much can surely be refunded."""
    most: Decimal
    """The upper bound: no more than this can be refunded."""
    by_method: dict[str | None, Decimal]
    """The lower bound for each payment method that is not fully refunded, before any fees."""
    customer_owes: Decimal = ZERO
    """What the customer has yet to pay."""
    refunded_or_promised: Decimal = NO_LIMIT
    """The most that has been refunded or promised."""

    @property
    def is_exact(self) -> bool:
        """Whether the records leave no doubt about the amount."""
        return self.least == self.most

    @property
    def is_fully_refunded(self) -> bool:
        return bool(self.paid) and not self.most and not self.customer_owes


@dataclass(eq=False)
class _DueRefund:
    """A promised refund that the shop's record does not show."""

    commitment: Commitment
    amount: Decimal
    method: str | None
    is_sure: bool
    perhaps_recorded: Decimal = ZERO
    """How much of it may be among the recorded refunds that match no promise."""
    may_differ: bool = False
    """Whether the shop may have refunded another amount in its place."""


class _MoneySnapshot(NamedTuple):
    """What the shop's record showed as paid and refunded at one time."""

    paid: Decimal
    refunds: Sequence[Refund]


def order_net_paid(order: Order, commitments: Sequence[Commitment] = ()) -> NetPaid:
    """Return the net amount paid for the order, after its commitments. This caps every refund."""
    paid = amount_paid(order)
    if not _can_be_summed(order, commitments):
        return NetPaid(order.currency, paid, ZERO, NO_LIMIT, {})
    commitments = [commitment for commitment in commitments if _moves_money(commitment, order)]
    refunded = _total(listed_refunds(order))
    received = _received(order, commitments)
    snapshots = _snapshots(order, commitments, received)
    due = _unrecorded_refunds(order, commitments, snapshots)

    promised = sum((refund.amount for refund in due), ZERO)
    surely_promised = sum(
        (refund.amount - refund.perhaps_recorded for refund in due if refund.is_sure), ZERO
    )
    held = max(ZERO, received - refunded - promised)
    least = max(ZERO, held - _fees(commitments))
    charged = received + _unrecorded_charges(commitments, snapshots)
    most = max(ZERO, charged - refunded - surely_promised - _fees_surely_kept(commitments, due))
    return NetPaid(
        currency=order.currency,
        paid=paid,
        least=least,
        most=NO_LIMIT if paid is None else most,
        by_method=_by_method(order, received, due, held),
        customer_owes=_owed(order, paid),
        refunded_or_promised=refunded + promised,
    )


def _can_be_summed(order: Order, commitments: Sequence[Commitment]) -> bool:
    """Whether every amount is known, and in the order's currency."""
    currencies = {entry.currency for entry in (*order.payments, *order.refunds)}
    currencies |= {entry.promise.currency for entry in commitments if entry.promise.refunds}
    hides_an_amount = order.payment_status in ("partly_paid", "partly_refunded")
    return len((currencies | {order.currency}) - {None}) <= 1 and not hides_an_amount


def _moves_money(commitment: Commitment, order: Order) -> bool:
    """Whether a commitment still moves money.

    A change of payment method no longer does once the order stops listing the old methods.
    """
    promise, change = commitment.promise, commitment.change
    if (change.kind, change.state) == ("payment", "done") and order.payments:
        methods = {method_key(payment.method) for payment in order.payments}
        return None in methods or any(
            refund.method in (None, *methods) for refund in promise.refunds
        )
    return bool(promise.refunds or promise.charge)


def _received(order: Order, commitments: Sequence[Commitment]) -> Decimal:
    """Return the least that the customer can have paid."""
    paid = amount_paid(order)
    if paid is None:
        return sum((item.price * item.quantity for item in order.items if item.price), ZERO)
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
    unmatched = ZERO
    for commitment, (then, later) in zip(commitments, pairwise(snapshots), strict=True):
        older = list(due)
        for refund in commitment.promise.refunds:
            amount = NO_LIMIT if refund.amount is None else refund.amount
            due.append(
                _DueRefund(commitment, amount, refund.method, commitment.is_sure and refund.is_sure)
            )
        # A recorded refund that matches promises removes them from `due`. The rest are `new`.
        new = [
            refund
            for refund in _refunds_between(then, later)
            if not _remove_matching(due, refund, due)
        ]
        if _remove_matching(due, Refund(amount=_total(new)), due):  # one refund in several parts
            new = []
        unmatched += _total(new)
        if new and _remove_matching(
            [refund for refund in older if refund in due], Refund(amount=unmatched), due
        ):
            unmatched = ZERO
        _mark_perhaps_recorded(_total(new) if unmatched else ZERO, due)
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
        refund
        for refund in (*new, Refund(amount=max(ZERO, then.paid - later.paid)))
        if refund.amount
    ]


def _remove_matching(candidates: Sequence[_DueRefund], made: Refund, due: list[_DueRefund]) -> bool:
    """Remove from `due` the fewest candidates that add up to exactly the refund `made`.

    Return whether any did.
    """
    likeliest = sorted(
        (refund for refund in candidates if made.amount and refund.amount <= made.amount),
        key=lambda refund: (
            made.method is not None and refund.method != made.method,
            refund.commitment.change.state != "done",
            not refund.is_sure,
        ),
    )[:MAX_REFUNDS_COMBINED]
    for size in range(1, len(likeliest) + 1):
        for group in combinations(likeliest, size):
            if sum(refund.amount for refund in group) == made.amount:
                due[:] = [refund for refund in due if refund not in group]
                return True
    return False


def _mark_perhaps_recorded(unmatched: Decimal, due: Sequence[_DueRefund]) -> None:
    """Spread a recorded amount that matches no promise over the refunds that it may be for."""
    for refund in sorted(due, key=lambda refund: not refund.is_sure):
        part = min(unmatched, refund.amount - refund.perhaps_recorded)
        refund.perhaps_recorded += part
        refund.may_differ |= part > 0
        unmatched -= part


def _adjust_for_refunded_units(
    order: Order, commitments: Sequence[Commitment], due: list[_DueRefund]
) -> list[_DueRefund]:
    """Adjust what is due for returns whose units the shop lists as refunded.

    The shop's amount may differ from the promised one: it may have added tax or postage, or kept a
    fee.
    """
    returns = [
        commitment
        for commitment in commitments
        if commitment.change.kind == "return" and commitment.promise.lines
    ]
    units, moved = unrecorded_units(order, returns, lambda count: count.refunded)
    waiting = {taken.commitment for taken in units} | {*moved.values()}
    for refund in due:
        if (
            refund.commitment in returns
            and refund.commitment not in waiting
            and refund.perhaps_recorded
        ):
            refund.amount = refund.amount - refund.perhaps_recorded if refund.is_sure else ZERO
            refund.perhaps_recorded = ZERO
    return due


def _unrecorded_charges(
    commitments: Sequence[Commitment], snapshots: Sequence[_MoneySnapshot]
) -> Decimal:
    """Return the extra money that the shop may have from charges that are not in its record."""
    risen = sum((max(ZERO, later.paid - then.paid) for then, later in pairwise(snapshots)), ZERO)
    charges = ZERO
    for commitment in commitments:
        if commitment.change.state == "done" and commitment.change.kind not in RETURN_KINDS:
            charges += commitment.promise.charge
        else:  # a refund that is made only together with its charge
            charges += min(commitment.promise.charge, _total(commitment.promise.refunds))
    return max(ZERO, charges - risen)


def _fees(commitments: Iterable[Commitment]) -> Decimal:
    return sum((commitment.promise.fee for commitment in commitments), ZERO)


def _fees_surely_kept(commitments: Sequence[Commitment], due: Sequence[_DueRefund]) -> Decimal:
    """Return the return fees, without any that the shop may have waived by refunding more."""
    in_doubt = {refund.commitment for refund in due if refund.may_differ}
    return _fees(one for one in commitments if one.is_sure and one not in in_doubt)


def _by_method(
    order: Order, received: Decimal, due: Sequence[_DueRefund], held: Decimal
) -> dict[str | None, Decimal]:
    """Return the lower bound of the net amount paid by each payment method.

    A refund that names none of the methods that paid could have come from any of them, so it is
    subtracted from each.
    """
    amounts: dict[str | None, Decimal] = {} if order.payments else {None: received}
    for payment in order.payments:
        if not payment.pending:
            amounts[payment.method] = amounts.get(payment.method, ZERO) + payment.amount
    methods = {method_key(method): method for method in amounts if method}
    refunds: list[Refund | _DueRefund] = [*listed_refunds(order), *due]
    for refund in refunds:
        if refund.method in methods:
            amounts[methods[refund.method]] -= refund.amount or ZERO
    left = {method: amount for method, amount in amounts.items() if amount > 0}
    from_any = sum(left.values(), ZERO) - held
    return {method: max(ZERO, amount - from_any) for method, amount in left.items()}


def _owed(order: Order, paid: Decimal | None) -> Decimal:
    """Return what the customer has yet to pay. `NO_LIMIT` if it is unpaid and has no total."""
    if order.total is not None:
        return max(ZERO, order.total - (paid or ZERO))
    if "unpaid" in (order.status, order.payment_status):
        return NO_LIMIT
    return sum((payment.amount for payment in order.payments if payment.pending), ZERO)


def _total(refunds: Iterable[Refund]) -> Decimal:
    return sum((refund.amount for refund in refunds if refund.amount), ZERO)
