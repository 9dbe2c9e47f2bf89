"""The promises on an order that still count, and which of their units the shop has recorded."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, NamedTuple

from regulars.shop.actions.action import Case
from regulars.shop.actions.money.promises import (
    LineCount,
    Promise,
    line_counts,
    listed_refunds,
    promise_of,
)
from regulars.shop.actions.proposals import Proposal
from regulars.shop.orders.line_matching import LineKey, renamed_lines, same_lines
from regulars.shop.orders.shop import Order


@dataclass(frozen=True, eq=False)
class Commitment:
    """An earlier change to an order, with what it promised."""

    change: Proposal
    promise: Promise
    is_sure: bool
    """False if the change may never be carried out."""


class TakenUnits(NamedTuple):
    """Units that a commitment takes from one order line, at the price that they had then."""

    commitment: Commitment
    line: LineKey
    price: Decimal | None
    quantity: int


def commitments_before(case: Case[Any]) -> list[Commitment]:
    """Return the commitments on the case's order, in the sequence in which they were confirmed."""
    order, commitments = case.order, []
    for change in sorted(_changes_in_force(case), key=_confirmation_order):
        is_too_late = change.kind == "cancel" and order.status not in ("unpaid", "paid")
        is_sure = change not in case.closed_requests and not is_too_late
        commitments.append(Commitment(change, _promise_with_prior_refunds(change, order), is_sure))
    return commitments


def unrecorded_units(
    order: Order, commitments: Sequence[Commitment], get_count: Callable[[LineCount], int]
) -> tuple[list[TakenUnits], dict[LineKey, Commitment]]:
    """Return the units that commitments took and that the order does not yet show as gone.

    A unit shows as gone when its line's quantity falls, or when the count that `get_count` picks
    (returned or refunded) rises. Units are given under the order's current lines. The second result
    maps each new line to which such a unit may have moved to the commitment that took it.
    """
    counts = line_counts(order.items, [line.item for line in order.returns], order.refunded_items)
    current_counts = {count.key: count for count in counts}
    history = defaultdict[LineKey, list[tuple[Commitment, LineCount]]](list)
    moved: dict[LineKey, Commitment] = {}
    for commitment in commitments:
        old_counts = {count.key: count for count in commitment.promise.lines or ()}
        pairs, added = _match_lines(commitment.promise, old_counts, current_counts)
        for key, count in old_counts.items():
            if key in pairs:
                history[pairs[key]].append((commitment, count))
            if count.taken and (
                key not in pairs or current_counts[pairs[key]].quantity < count.quantity
            ):
                moved |= dict.fromkeys(added, commitment)
        if commitment.promise.lines is None:
            moved |= dict.fromkeys(current_counts, commitment)
    unrecorded_by_line = [
        _unrecorded_on_line(line_history, current_counts[key], get_count)
        for key, line_history in history.items()
    ]
    return [units for on_line in unrecorded_by_line for units in on_line], moved


def _changes_in_force(case: Case[Any]) -> list[Proposal]:
    """Return the earlier changes whose promises count against this case."""
    # A closed cancellation is skipped: had staff made it, the order would be cancelled. So is a
    # proposed one, since it is never confirmed together with another change.
    changes = [p for p in case.earlier_changes if (p.kind, p.state) != ("cancel", "proposed")]
    changes += [p for p in case.closed_requests if p.kind != "cancel"]
    # A request for another payment method takes the place of the one that staff have.
    payments = [p for p in (*case.earlier_changes, case.proposal) if p.kind == "payment"]
    replaced = [p for p in payments[:-1] if p.state == "requested"]
    return [p for p in changes if p not in replaced]


def _match_lines(
    promise: Promise, then: dict[LineKey, LineCount], now: dict[LineKey, LineCount]
) -> tuple[dict[LineKey, LineKey], set[LineKey]]:
    """Return a map from old lines to current ones, and the new lines that nothing explains."""
    unchanged = same_lines(then, now).values()
    swapped_in = same_lines(promise.new_lines, now.keys() - unchanged).values()
    pairs = renamed_lines(then, now.keys() - swapped_in)
    return pairs, now.keys() - swapped_in - set(pairs.values())


def _unrecorded_on_line(
    line_history: Sequence[tuple[Commitment, LineCount]],
    current: LineCount,
    get_count: Callable[[LineCount], int],
) -> list[TakenUnits]:
    """Return the units taken from one line that the shop's counts do not account for yet.

    `line_history` has each commitment with the line's counts at that time, oldest first. A change
    in the counts can only account for units that were taken before it.
    """
    taken: list[TakenUnits] = []
    recorded = 0
    later = [*(count for _, count in line_history[1:]), current]
    for (commitment, count), after in zip(line_history, later, strict=True):
        taken += [
            TakenUnits(commitment, current.key, *price_and_quantity)
            for price_and_quantity in count.taken
        ]
        recorded += get_count(after) - get_count(count) + max(0, count.quantity - after.quantity)
        recorded = min(max(recorded, 0), sum(units.quantity for units in taken))
    # Credit the recorded units first to changes that are done, and then to those that are sure.
    taken.sort(
        key=lambda units: (units.commitment.change.state != "done", not units.commitment.is_sure)
    )
    unrecorded = []
    for units in taken:
        if units.quantity > recorded:
            unrecorded.append(units._replace(quantity=units.quantity - recorded))
        recorded = max(0, recorded - units.quantity)
    return unrecorded


def _promise_with_prior_refunds(change: Proposal, order: Order) -> Promise:
    """Return the change's promise, with the refunds that the order had at that time.

    An earlier version did not store those, so they are inferred from their dates.
    """
    promise, when = promise_of(change, order), change.answered_at or change.proposed_at
    if promise.refunded is not None:
        return promise
    is_unchanged = order.as_of is not None and order.as_of <= when
    pairs = zip(order.refunds, listed_refunds(order), strict=True)
    older = [
        refund for payment, refund in pairs if is_unchanged or (payment.at and payment.at < when)
    ]
    return promise.model_copy(update={"refunded": tuple(older)})


def _confirmation_order(change: Proposal) -> tuple[bool, float]:
    """Sort key: by time of confirmation, with unconfirmed proposals last."""
    return change.answered_at is None, (change.answered_at or change.proposed_at).timestamp()
