"""Which units of an order a request means, and which are still free to go back. Pure functions."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Annotated, Any

from pydantic import BeforeValidator

from regulars.shop.actions.action import Case, RejectedError
from regulars.shop.actions.ids import unknown_ids
from regulars.shop.actions.money.commitments import commitments_before, units_not_shown
from regulars.shop.actions.money.promises import GOING_BACK, UnitsByLine, lines_of, units_by_line
from regulars.shop.actions.shop_action import CustomerText, unless_open
from regulars.shop.actions.wording import Refusal
from regulars.shop.orders.line_matching import LineKey
from regulars.shop.orders.shop import Item, Line, Order, units
from regulars.shop.orders.views import line_in_full
from regulars.text.words import mentions, normalize_text

COPY_IS_CURRENT = timedelta(days=1)

_OneOrMore = BeforeValidator(lambda given: [given] if isinstance(given, str | int) else given)
Names = Annotated[list[CustomerText], _OneOrMore]
Counts = Annotated[list[int], _OneOrMore]


def chosen(
    names: Sequence[str], counts: Sequence[int] | None, order: Order, free: Sequence[Item]
) -> list[list[Item]]:
    """For each name, its units among those of the order that are `free`.

    With no `counts` a name means all of its units, unless it is repeated: then it is one each time.
    """
    if counts and (len(counts) != len(names) or min(counts) < 1):
        raise RejectedError.of("bad_quantities", "Give one quantity, from 1, for each of items.")
    meant = [_meant(name, order) for name in names]
    left, found = list(free), []
    for at, item in enumerate(meant):
        alike = [one for one in left if _is_the_same_thing(one, item)]
        there = sum(one.quantity for one in alike)
        wanted = counts[at] if counts else 1 if meant.count(item) > 1 else there
        if not 0 < wanted <= there:
            detail = f"The order has {there} of {item.label} that no other request has taken."
            raise RejectedError.of("too_many", detail, order_id=order.id, left=there)
        found.append(_first(wanted, alike))
        left = without(left, found[-1])
    return found


def not_going_back(case: Case[Any]) -> list[Item]:
    """The units that neither the shop nor an earlier request has down for return or exchange."""
    order = case.order
    taken = units_by_line((line.item for line in order.returns), map(LineKey.of, order.items))
    ours = [one for one in commitments_before(case) if one.change.kind in GOING_BACK]
    promised, _ = units_not_shown(order, ours, lambda count: count.returned)
    for some in promised:
        taken[some.line][some.price] += some.quantity if some.commitment.is_sure else 0
    return _less(order.items, taken)


def may_be_taken(case: Case[Any]) -> bool:
    """Whether an earlier change may have had some of the case's units, for all that is known."""
    order, earlier = case.order, commitments_before(case)
    ours = [one for one in earlier if one.change.kind in GOING_BACK]
    swaps = [one for one in earlier if one.change.kind == "items"]
    swaps = [one for one in swaps if not (one.change.direct and one.change.state == "done")]
    promised, moved = units_not_shown(order, ours, lambda count: count.returned)
    swapped, also_moved = units_not_shown(order, swaps, lambda count: 0)
    doubtful = UnitsByLine(Counter)
    for some in (*swapped, *(some for some in promised if not some.commitment.is_sure)):
        doubtful[some.line][some.price] += some.quantity
    free = _less(not_going_back(case), doubtful)
    moved |= also_moved
    free = [item for item in free if LineKey.of(item) not in moved]
    return has_an_unknown_return(case) or bool(without([line.item for line in case.lines], free))


def has_an_unknown_return(case: Case[Any]) -> bool:
    """Whether the shop says that something is going back, and nobody says what."""
    ours = any(p.kind == "return" for p in case.earlier)
    return case.order.unlisted_return and not (case.order.returns or ours)


def unless_it_can_go_back(case: Case[Any], now: datetime) -> Refusal | None:
    """The refusal for an order that has surely not arrived, or for units that are spoken for."""
    order = case.order
    if refusal := unless_open(order):
        return refusal
    stale = order.as_of is not None and now - order.as_of > COPY_IS_CURRENT
    may_have_arrived = order.status == "shipped" and (stale or not order.reports_delivery)
    if order.status != "delivered" and not may_have_arrived:
        return Refusal("not_delivered")
    wanted = [line.item for line in lines_of(case.proposal, order.items)]
    free = not_going_back(case)
    if without(wanted, order.items):
        return Refusal("changed")
    is_all = not without(order.items, wanted)
    is_taken = without(wanted, free) if wanted else any(p.kind == "return" for p in case.earlier)
    exchanges = [p for p in case.earlier if (p.kind, p.state) == ("exchange", "done")]
    exchanged = [line.item for exchange in exchanges for line in exchange.lines]
    if is_taken and any(units(exchanged, item) for item in without(wanted, free)):
        return Refusal("was_exchanged")
    if is_taken or (is_all and has_an_unknown_return(case)):
        return Refusal("already_requested")
    return None


def is_listed_as_going_back(case: Case[Any]) -> bool:
    """Whether the shop has the case's units among its returns, beyond those that it had before."""
    lines = [*map(LineKey.of, case.order.items)]
    earlier = [Item.model_validate(item) for item in case.proposal.before.get("going_back", ())]
    listed = units_by_line((line.item for line in case.order.returns), lines)
    wanted = units_by_line((line.item for line in case.lines), lines)
    before = units_by_line(earlier, lines)
    enough = (listed[key].total() >= (before[key] + wanted[key]).total() for key in wanted)
    return bool(wanted) and all(enough)


def going_back_already(case: Case[Any]) -> dict[str, Any]:
    """For an action's `before`."""
    taken = without(case.order.items, not_going_back(case))
    unconfirmed = [line.item for p in case.earlier if p.state == "proposed" for line in p.lines]
    return {
        "going_back": [item.model_dump(mode="json") for item in taken],
        "besides": [Line(item=item).label for item in without(taken, unconfirmed)],
        "return_requested": case.order.has_return,
    }


def without(items: Sequence[Item], taken: Sequence[Item]) -> list[Item]:
    """`items` less the units in `taken`, with like units on one line."""
    kinds = [item for at, item in enumerate(items) if not units(items[:at], item)]
    left = [item.times(units(items, item) - units(taken, item)) for item in kinds]
    return [item for item in left if item.quantity > 0]


def _less(items: Sequence[Item], taken: UnitsByLine) -> list[Item]:
    """`items` less the units `taken`: those at the same price, or else the dearest."""
    lines = defaultdict[LineKey, list[Item]](list)
    for item in without(items, ()):
        lines[LineKey.of(item)].append(item)
    for key, alike in lines.items():
        for price, count in taken[key].items():
            first = sorted(alike, key=lambda item: (item.price != price, -(item.price or 0)))
            alike[:] = without(alike, _first(count, first))
    return [item for alike in lines.values() for item in alike]


def _first(count: int, items: Sequence[Item]) -> list[Item]:
    taken = []
    for item in items:
        taken.append(item.times(min(count, item.quantity)))
        count -= taken[-1].quantity
    return [item for item in taken if item.quantity]


def _meant(name: str, order: Order) -> Item:
    """The item with this id or label, or else the only one that the words fit."""
    said = normalize_text(name)
    # A wrong id is not read as words, though it may hold an item's name or colour.
    described = [
        i
        for i in order.items
        if not unknown_ids(name, [i.label], [i.variant_id, i.sku, i.product_id])
    ]
    tries = (
        [i for i in order.items if said in (normalize_text(c) for c in (i.variant_id, i.sku) if c)],
        [
            i
            for i in order.items
            if said in (normalize_text(i.label), normalize_text(Line(item=i).label))
        ],
        [
            i
            for i in order.items
            if said in (normalize_text(i.name), normalize_text(i.product_id or i.name))
        ],
        [i for i in described if all(mentions(name, w) for w in (i.name, *i.options.values()))],
        [i for i in described if all(mentions(i.label, word) for word in name.split())],
        [i for i in described if mentions(name, i.name)],
    )
    found = next(filter(None, tries), []) if said else []
    if not found or not all(_is_the_same_thing(item, found[0]) for item in found):
        detail = "Name each item by its id or label, asking the customer if it is unclear which."
        raise RejectedError.of("no_such_item", detail, items=[*map(line_in_full, order.items)])
    return found[0]


def _is_the_same_thing(one: Item, other: Item) -> bool:
    """Whether a customer could not tell them apart, though one may have cost more."""
    return (one.label, one.variant_id, one.sku) == (other.label, other.variant_id, other.sku)
