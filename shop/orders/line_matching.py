"""Pure functions that recognise an order's lines after the shop renames or reprices them."""

from collections.abc import Callable, Collection
from typing import NamedTuple, Self

from regulars.shop.orders.shop import Item
from regulars.storage.ids import digest
from regulars.text.words import normalize_text


class LineKey(NamedTuple):
    """The identity of an order line, ignoring its price. Each part is a digest, or empty."""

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
    """Map each old line to the new line that its ids or name uniquely match, if there is one."""
    matches = {key: key for key in old if key in new}
    for is_match in _MATCHERS_BEST_FIRST:
        if len(matches) == len(old):
            break
        matches |= _unique_matches(
            set(old) - matches.keys(), set(new) - {*matches.values()}, is_match
        )
    return matches


def renamed_lines(old: Collection[LineKey], new: Collection[LineKey]) -> dict[LineKey, LineKey]:
    """Match lines as `same_lines` does, and treat one leftover on each side as a rename."""
    matches = same_lines(old, new)
    gone, added = set(old) - matches.keys(), set(new) - {*matches.values()}
    if len(gone) == len(added) == 1:
        matches |= _unique_matches(
            gone, added, lambda a, b: _agree(a, b, "variant", "sku", "options")
        )
    return matches


def _unique_matches(
    old: Collection[LineKey], new: Collection[LineKey], is_match: Callable[[LineKey, LineKey], bool]
) -> dict[LineKey, LineKey]:
    """Return the matching pairs in which neither line matches any other."""
    pairs = [(one, other) for one in old for other in new if is_match(one, other)]
    olds, news = [one for one, _ in pairs], [other for _, other in pairs]
    return {one: other for one, other in pairs if olds.count(one) == news.count(other) == 1}


def _agree(one: LineKey, other: LineKey, *parts: str) -> bool:
    """Whether the lines are equal in these parts, ignoring any part that either one lacks."""
    values = ((getattr(one, part), getattr(other, part)) for part in parts)
    return all(left == right for left, right in values if left and right)


_MATCHERS_BEST_FIRST: tuple[Callable[[LineKey, LineKey], bool], ...] = (
    lambda a, b: a.variant == b.variant != "",
    lambda a, b: a.sku == b.sku != "",
    lambda a, b: a.name == b.name and _agree(a, b, "variant", "sku", "options"),
    lambda a, b: a.product == b.product != "" and _agree(a, b, "variant", "sku", "options"),
)
