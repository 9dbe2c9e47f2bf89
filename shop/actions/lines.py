"""Pure functions that find which units a request means, and which can still be returned."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Annotated, Any

from pydantic import BeforeValidator

from regulars.shop.actions.action import Case, RejectedError
from regulars.shop.actions.ids import unknown_ids
from regulars.shop.actions.money.commitments import commitments_before, unrecorded_units
from regulars.shop.actions.money.promises import RETURN_KINDS, UnitsByLine, lines_of, units_by_line
from regulars.shop.actions.shop_action import CustomerText, refusal_unless_open
from regulars.shop.actions.wording import Refusal
from regulars.shop.orders.line_matching import LineKey
from regulars.shop.orders.shop import Item, Line, Order, count_units
from regulars.shop.orders.views import line_in_full
from regulars.text.words import mentions, normalize_text

COPY_FRESH_FOR = timedelta(days=1)
"""How long an imported order's status is trusted. After that, a shipped order may have arrived."""

_OneOrMore = BeforeValidator(lambda given: [given] if isinstance(given, str | int) else given)
Names = Annotated[list[CustomerText], _OneOrMore]
Counts = Annotated[list[int], _OneOrMore]


def choose_units(
    names: Sequence[str], counts: Sequence[int] | None, order: Order, unclaimed: Sequence[Item]
) -> list[list[Item]]:
    """Return, for each item name, the units that it means among the order's `unclaimed` units.

    With no `counts`, a name means all of its units. A name that is repeated means one unit each
    time. Raises `RejectedError` if a name or a count does not fit the order.
    """
    if counts and (len(counts) != len(names) or min(counts) < 1):
        raise RejectedError.of("bad_quantities", "Give one quantity, from 1, for each of items.")
    named_items = [_find_item(name, order) for name in names]
    remaining, choices = list(unclaimed), []
    for index, item in enumerate(named_items):
        matching = [candidate for candidate in remaining if _is_same_variant(candidate, item)]
        available = sum(candidate.quantity for candidate in matching)
        if counts:
            wanted = counts[index]
        elif named_items.count(item) > 1:
            wanted = 1
        else:
            wanted = available
        if not 0 < wanted <= available:
            detail = f"The order has {available} of {item.label} that no other request has taken."
            raise RejectedError.of("too_many", detail, order_id=order.id, left=available)
        choices.append(_take_units(wanted, matching))
        remaining = subtract_units(remaining, choices[-1])
    return choices


def returnable_units(case: Case[Any]) -> list[Item]:
    """Return the units that are in no return or exchange, whether the shop lists it or we do."""
    order = case.order
    taken = units_by_line((line.item for line in order.returns), map(LineKey.of, order.items))
    returns = [
        commitment
        for commitment in commitments_before(case)
        if commitment.change.kind in RETURN_KINDS
    ]
    promised, _ = unrecorded_units(order, returns, lambda count: count.returned)
    for promised_units in promised:
        sure_quantity = promised_units.quantity if promised_units.commitment.is_sure else 0
        taken[promised_units.line][promised_units.price] += sure_quantity
    return _subtract_by_line(order.items, taken)


def may_overlap_earlier_change(case: Case[Any]) -> bool:
    """Whether an earlier change with an uncertain outcome may cover some of the case's units."""
    order, earlier = case.order, commitments_before(case)
    returns = [commitment for commitment in earlier if commitment.change.kind in RETURN_KINDS]
    swaps = [commitment for commitment in earlier if commitment.change.kind == "items"]
    swaps = [
        commitment
        for commitment in swaps
        if not (commitment.change.direct and commitment.change.state == "done")
    ]
    promised, moved = unrecorded_units(order, returns, lambda count: count.returned)
    swapped, also_moved = unrecorded_units(order, swaps, lambda count: 0)
    # Set aside the units that those changes may have claimed, and the lines to which such units
    # may have moved. There is an overlap unless the rest are enough for this case.
    perhaps_claimed = UnitsByLine(Counter)
    for taken in (*swapped, *(taken for taken in promised if not taken.commitment.is_sure)):
        perhaps_claimed[taken.line][taken.price] += taken.quantity
    unclaimed = _subtract_by_line(returnable_units(case), perhaps_claimed)
    moved |= also_moved
    unclaimed = [item for item in unclaimed if LineKey.of(item) not in moved]
    return has_an_unknown_return(case) or bool(
        subtract_units([line.item for line in case.lines], unclaimed)
    )


def has_an_unknown_return(case: Case[Any]) -> bool:
    """Whether the shop reports a return whose units neither it nor any proposal lists."""
    has_proposal = any(p.kind == "return" for p in case.earlier_changes)
    return case.order.unlisted_return and not (case.order.returns or has_proposal)


def refusal_unless_returnable(case: Case[Any], now: datetime) -> Refusal | None:
    """Return a refusal if the order has surely not arrived, or the units are in another return."""
    order = case.order
    if refusal := refusal_unless_open(order):
        return refusal
    stale = order.as_of is not None and now - order.as_of > COPY_FRESH_FOR
    may_have_arrived = order.status == "shipped" and (stale or not order.reports_delivery)
    if order.status != "delivered" and not may_have_arrived:
        return Refusal("not_delivered")
    wanted = [line.item for line in lines_of(case.proposal, order.items)]
    unclaimed = returnable_units(case)
    if subtract_units(wanted, order.items):
        return Refusal("changed")
    is_whole_order = not subtract_units(order.items, wanted)
    if wanted:
        is_already_claimed = bool(subtract_units(wanted, unclaimed))
    else:
        is_already_claimed = any(change.kind == "return" for change in case.earlier_changes)
    exchanges = [p for p in case.earlier_changes if (p.kind, p.state) == ("exchange", "done")]
    exchanged = [line.item for exchange in exchanges for line in exchange.lines]
    if is_already_claimed and any(
        count_units(exchanged, item) for item in subtract_units(wanted, unclaimed)
    ):
        return Refusal("was_exchanged")
    if is_already_claimed or (is_whole_order and has_an_unknown_return(case)):
        return Refusal("already_requested")
    return None


def shop_lists_return(case: Case[Any]) -> bool:
    """Whether the shop's returns now include the case's units, on top of those it had before."""
    lines = [*map(LineKey.of, case.order.items)]
    earlier = [Item.model_validate(item) for item in case.proposal.before.get("going_back", ())]
    listed = units_by_line((line.item for line in case.order.returns), lines)
    wanted = units_by_line((line.item for line in case.lines), lines)
    before = units_by_line(earlier, lines)
    enough = (listed[key].total() >= (before[key] + wanted[key]).total() for key in wanted)
    return bool(wanted) and all(enough)


def snapshot_of_returns(case: Case[Any]) -> dict[str, Any]:
    """Return what is already being returned or exchanged, to store in `Proposal.before`."""
    taken = subtract_units(case.order.items, returnable_units(case))
    unconfirmed = [
        line.item for p in case.earlier_changes if p.state == "proposed" for line in p.lines
    ]
    return {
        "going_back": [item.model_dump(mode="json") for item in taken],
        "already_going_back": [
            item.model_dump(mode="json") for item in subtract_units(taken, unconfirmed)
        ],
        "return_requested": case.order.has_return,
    }


def subtract_units(items: Sequence[Item], taken: Sequence[Item]) -> list[Item]:
    """Return `items` minus the units in `taken`, with identical units merged into one line."""
    distinct = [item for index, item in enumerate(items) if not count_units(items[:index], item)]
    left = [item.times(count_units(items, item) - count_units(taken, item)) for item in distinct]
    return [item for item in left if item.quantity > 0]


def merge_identical(items: Sequence[Item]) -> list[Item]:
    """Return `items` with identical units merged: two of "Coat ×1" become "Coat ×2"."""
    return subtract_units(items, taken=())


def _subtract_by_line(items: Sequence[Item], taken: UnitsByLine) -> list[Item]:
    """Return `items` minus `taken`, removing units of the same price first, then the dearest."""
    lines = defaultdict[LineKey, list[Item]](list)
    for item in merge_identical(items):
        lines[LineKey.of(item)].append(item)
    for key, alike in lines.items():
        for price, count in taken[key].items():
            preferred = sorted(alike, key=lambda item: (item.price != price, -(item.price or 0)))
            alike[:] = subtract_units(alike, _take_units(count, preferred))
    return [item for alike in lines.values() for item in alike]


def _take_units(count: int, items: Sequence[Item]) -> list[Item]:
    """Return the first `count` units of `items`."""
    taken = []
    for item in items:
        taken.append(item.times(min(count, item.quantity)))
        count -= taken[-1].quantity
    return [item for item in taken if item.quantity]


def _find_item(name: str, order: Order) -> Item:
    """Return the item with this id or label, or else the only one that the description fits."""
    wanted = normalize_text(name)
    # A wrong id is not matched as a description, even if it contains an item's name or colour.
    described = [
        item
        for item in order.items
        if not unknown_ids(name, [item.label], [item.variant_id, item.sku, item.product_id])
    ]
    matches_best_first = (
        [
            item
            for item in order.items
            if wanted in (normalize_text(code) for code in (item.variant_id, item.sku) if code)
        ],
        [
            item
            for item in order.items
            if wanted in (normalize_text(item.label), normalize_text(Line(item=item).label))
        ],
        [
            item
            for item in order.items
            if wanted in (normalize_text(item.name), normalize_text(item.product_id or item.name))
        ],
        [
            item
            for item in described
            if all(mentions(name, word) for word in (item.name, *item.options.values()))
        ],
        [item for item in described if all(mentions(item.label, word) for word in name.split())],
        [item for item in described if mentions(name, item.name)],
    )
    matches = next(filter(None, matches_best_first), []) if wanted else []
    if not matches or not all(_is_same_variant(item, matches[0]) for item in matches):
        detail = "Name each item by its id or label, asking the customer if it is unclear which."
        raise RejectedError.of("no_such_item", detail, items=[*map(line_in_full, order.items)])
    return matches[0]


def _is_same_variant(item: Item, other: Item) -> bool:
    """Whether two items look the same to a customer, even if their prices differ."""
    return (item.label, item.variant_id, item.sku) == (other.label, other.variant_id, other.sku)
