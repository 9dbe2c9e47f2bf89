"""Matching an order's items between two exports, and merging each matched pair."""

from collections.abc import Sequence

from regulars.shop.orders.line_matching import LineKey, renamed_lines, same_lines
from regulars.shop.orders.shop import Item


def match_items(items: Sequence[Item], others: Sequence[Item]) -> list[Item]:
    """Return for each item the one of `others` that is the same line, or else the item itself."""
    if len(items) == len(others) and all(
        item.quantity == other.quantity and _could_be_same(item, other)
        for item, other in zip(items, others, strict=True)
    ):
        return list(others)
    result = []
    for item in items:
        alike = [other for other in others if _could_be_same(item, other)]
        is_only_one = (
            len(alike) == 1 and sum(_could_be_same(rival, alike[0]) for rival in items) == 1
        )
        result.append(alike[0] if is_only_one else item)
    return result


def _could_be_same(item: Item, other: Item) -> bool:
    """Return whether two lines have the same name, and no code or options that differ."""
    if item.name != other.name:
        return False
    codes = ((item.variant_id, other.variant_id), (item.sku, other.sku))
    if codes_agree := [code == other_code for code, other_code in codes if code and other_code]:
        return all(codes_agree)
    return not item.options or not other.options or item.options == other.options


def follow_renames(units: Sequence[Item], old: Sequence[Item], new: Sequence[Item]) -> list[Item]:
    """Return units of an order's `old` lines with the names and prices of its `new` lines."""
    new_by_key = {LineKey.of(item): item for item in new}
    old_keys = {LineKey.of(item) for item in old}
    renamed = renamed_lines(old_keys, new_by_key)
    result = []
    for unit in units:
        old_key = next(iter(same_lines([LineKey.of(unit)], old_keys).values()), None)
        is_unchanged = any(unit.is_same_unit(item) for item in new) or old_key not in renamed
        result.append(
            unit
            if is_unchanged or not old_key
            else new_by_key[renamed[old_key]].times(unit.quantity)
        )
    return result


def merge_item(old: Item, new: Item) -> Item:
    """Return the new item, with its blank details filled in from the old one."""
    details = ("product_id", "variant_id", "sku", "options", "tags")
    kept = {name: getattr(old, name) for name in details if not getattr(new, name)}
    if new.price is None and new.quantity == old.quantity:
        kept["price"] = old.price
    return new.model_copy(update=kept)
