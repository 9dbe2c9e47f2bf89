"""The promises on an order that still count, and which of their units the shop's record shows."""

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
    """An earlier change with its promise. Unless it `is_sure`, it may never be carried out."""

    change: Proposal
    promise: Promise
    is_sure: bool


class Taken(NamedTuple):
    """Units that a commitment takes of one line, at the price that they had then."""

    commitment: Commitment
    line: LineKey
    price: Decimal | None
    quantity: int


def commitments_before(case: Case[Any]) -> list[Commitment]:
    """The commitments on the case's order, in the order in which they were confirmed."""
    order, found = case.order, []
    for change in sorted(_that_count(case), key=_when_confirmed):
        is_too_late = change.kind == "cancel" and order.status not in ("unpaid", "paid")
        is_sure = change not in case.closed and not is_too_late
        found.append(Commitment(change, _with_refunds_then(change, order), is_sure))
    return found


def units_not_shown(
    order: Order, commitments: Sequence[Commitment], listed: Callable[[LineCount], int]
) -> tuple[list[Taken], dict[LineKey, Commitment]]:
    """The units taken that the order does not show as gone, under its present lines.

    A unit shows as gone when its line's `listed` count rises or its quantity falls. The second
    result has the new lines to which such a unit may have been moved.
    """
    counts = line_counts(order.items, [line.item for line in order.returns], order.refunded_items)
    now = {count.key: count for count in counts}
    history = defaultdict[LineKey, list[tuple[Commitment, LineCount]]](list)
    moved: dict[LineKey, Commitment] = {}
    for one in commitments:
        then = {count.key: count for count in one.promise.lines or ()}
        pairs, added = _lines_now(one.promise, then, now)
        for key, count in then.items():
            if key in pairs:
                history[pairs[key]].append((one, count))
            if count.taken and (key not in pairs or now[pairs[key]].quantity < count.quantity):
                moved |= dict.fromkeys(added, one)
        if one.promise.lines is None:
            moved |= dict.fromkeys(now, one)
    left = [_not_shown(past, now[key], listed) for key, past in history.items()]
    return [units for some in left for units in some], moved


def _that_count(case: Case[Any]) -> list[Proposal]:
    # Had staff made a cancellation that they closed, the order would be cancelled. And one that
    # is only proposed shares no question with another change.
    changes = [p for p in case.earlier if (p.kind, p.state) != ("cancel", "proposed")]
    changes += [p for p in case.closed if p.kind != "cancel"]
    # A request for another payment method takes the place of the one that staff have.
    payments = [p for p in (*case.earlier, case.proposal) if p.kind == "payment"]
    replaced = [p for p in payments[:-1] if p.state == "requested"]
    return [p for p in changes if p not in replaced]


def _lines_now(
    promise: Promise, then: dict[LineKey, LineCount], now: dict[LineKey, LineCount]
) -> tuple[dict[LineKey, LineKey], set[LineKey]]:
    """What each line has become, and the lines that have appeared for no known reason."""
    known = same_lines(then, now).values()
    swapped_in = same_lines(promise.new_lines, now.keys() - known).values()
    pairs = renamed_lines(then, now.keys() - swapped_in)
    return pairs, now.keys() - swapped_in - set(pairs.values())


def _not_shown(
    past: Sequence[tuple[Commitment, LineCount]], now: LineCount, listed: Callable[[LineCount], int]
) -> list[Taken]:
    """What the shop showed before a unit was taken cannot be that unit."""
    taken: list[Taken] = []
    shown = 0
    later = [*(count for _, count in past[1:]), now]
    for (commitment, count), after in zip(past, later, strict=True):
        taken += [Taken(commitment, now.key, *at_a_price) for at_a_price in count.taken]
        shown += listed(after) - listed(count) + max(0, count.quantity - after.quantity)
        shown = min(max(shown, 0), sum(units.quantity for units in taken))
    taken.sort(key=lambda one: (one.commitment.change.state != "done", not one.commitment.is_sure))
    left = []
    for units in taken:
        if units.quantity > shown:
            left.append(units._replace(quantity=units.quantity - shown))
        shown = max(0, shown - units.quantity)
    return left


def _with_refunds_then(change: Proposal, order: Order) -> Promise:
    """An earlier version did not note the order's refunds, so their dates must tell."""
    promise, when = promise_of(change, order), change.answered_at or change.proposed_at
    if promise.refunded is not None:
        return promise
    is_unchanged = order.as_of is not None and order.as_of <= when
    pairs = zip(order.refunds, listed_refunds(order), strict=True)
    older = [refund for one, refund in pairs if is_unchanged or (one.at and one.at < when)]
    return promise.model_copy(update={"refunded": tuple(older)})


def _when_confirmed(change: Proposal) -> tuple[bool, float]:
    return change.answered_at is None, (change.answered_at or change.proposed_at).timestamp()
