"""Which item of an order is which in two exports, and what they say of it together."""

from collections.abc import Sequence

from regulars.shop.orders.line_matching import LineKey, renamed_lines, same_lines
from regulars.shop.orders.shop import Item


def matches(items: Sequence[Item], others: Sequence[Item]) -> list[Item]:
    """For each item, the one among the others that is the same line. Failing that, itself."""
    if len(items) == len(others) and all(
        item.quantity == other.quantity and _may_be(item, other)
        for item, other in zip(items, others, strict=True)
    ):
        return list(others)
    found = []
    for item in items:
        alike = [other for other in others if _may_be(item, other)]
        is_only_one = len(alike) == 1 and sum(_may_be(rival, alike[0]) for rival in items) == 1
        found.append(alike[0] if is_only_one else item)
    return found


def _may_be(one: Item, other: Item) -> bool:
    """Whether two lines have one name, and nothing that both give tells them apart."""
    if one.name != other.name:
        return False
    codes = ((one.variant_id, other.variant_id), (one.sku, other.sku))
    if given := [ours == theirs for ours, theirs in codes if ours and theirs]:
        return all(given)
    return not one.options or not other.options or one.options == other.options


def as_in(units: Sequence[Item], old: Sequence[Item], new: Sequence[Item]) -> list[Item]:
    """Units of an order's `old` lines, as its `new` lines now name and price them."""
    lines = {LineKey.of(item): item for item in new}
    then = {LineKey.of(item) for item in old}
    renamed = renamed_lines(then, lines)
    found = []
    for unit in units:
        was = next(iter(same_lines([LineKey.of(unit)], then).values()), None)
        is_as_it_is = any(unit.is_like(item) for item in new) or was not in renamed
        found.append(unit if is_as_it_is or not was else lines[renamed[was]].times(unit.quantity))
    return found


def restated(old: Item, new: Item) -> Item:
    """The new line, with what was known wherever it is blank."""
    details = ("product_id", "variant_id", "sku", "options", "tags")
    kept = {name: getattr(old, name) for name in details if not getattr(new, name)}
    if new.price is None and new.quantity == old.quantity:
        kept["price"] = old.price
    return new.model_copy(update=kept)
