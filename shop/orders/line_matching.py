"""Recognising an order's lines after the shop has renamed or repriced them. Pure functions."""

from collections.abc import Callable, Collection
from typing import NamedTuple, Self

from regulars.shop.orders.shop import Item
from regulars.storage.ids import digest
from regulars.text.words import normalize_text


class LineKey(NamedTuple):
    """What a line is known by, whatever it costs. Each part is a digest, or empty if not given."""

    variant: str
    sku: str
    product: str
    name: str
    options: str

    @classmethod
    def of(cls, item: Item) -> Self:
        options = "\n".join(sorted(item.options.values()))
        parts = (item.variant_id, item.sku, item.product_id, item.name, options)
        return cls(*(digest(normalize_text(part))[:12] if part else "" for part in parts))


def same_lines(old: Collection[LineKey], new: Collection[LineKey]) -> dict[LineKey, LineKey]:
    """For each old line, the new line that its ids or its name single out, if there is one."""
    found = {key: key for key in old if key in new}
    for is_match in _BEST_FIRST:
        if len(found) == len(old):
            break
        found |= _only_matches(set(old) - found.keys(), set(new) - {*found.values()}, is_match)
    return found


def renamed_lines(old: Collection[LineKey], new: Collection[LineKey]) -> dict[LineKey, LineKey]:
    """As `same_lines`. If one line is left over on each side, it is taken to have been renamed."""
    found = same_lines(old, new)
    gone, added = set(old) - found.keys(), set(new) - {*found.values()}
    if len(gone) == len(added) == 1:
        found |= _only_matches(gone, added, lambda a, b: _agree(a, b, "variant", "sku", "options"))
    return found


def _only_matches(
    old: Collection[LineKey], new: Collection[LineKey], is_match: Callable[[LineKey, LineKey], bool]
) -> dict[LineKey, LineKey]:
    """The pairs in which neither line matches any other."""
    pairs = [(one, other) for one in old for other in new if is_match(one, other)]
    olds, news = [one for one, _ in pairs], [other for _, other in pairs]
    return {one: other for one, other in pairs if olds.count(one) == news.count(other) == 1}


def _agree(one: LineKey, other: LineKey, *parts: str) -> bool:
    """Whether none of these parts differs, of those that both lines have."""
    values = ((getattr(one, part), getattr(other, part)) for part in parts)
    return all(ours == theirs for ours, theirs in values if ours and theirs)


_BEST_FIRST: tuple[Callable[[LineKey, LineKey], bool], ...] = (
    lambda a, b: a.variant == b.variant != "",
    lambda a, b: a.sku == b.sku != "",
    lambda a, b: a.name == b.name and _agree(a, b, "variant", "sku", "options"),
    lambda a, b: a.product == b.product != "" and _agree(a, b, "variant", "sku", "options"),
)
