"""Which of a customer's many orders a turn knows without a tool. No storage."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from regulars.text.words import terms

NEWEST = 30
OF_A_KIND = 10
WORDS_LOOKED_FOR = 6
_OPEN = ("unpaid", "paid", "shipped")


class OrderSummary(NamedTuple):
    """Enough of an order to pick it by. `number` is loose, and `items` holds their names."""

    id: str
    number: str
    status: str
    items: str


@dataclass(frozen=True)
class Mentioned:
    """The loose numbers of the orders in question, and the customer's last few messages."""

    numbers: Collection[str]
    said: str


def picked(newest_first: Sequence[OrderSummary], mentioned: Mentioned) -> set[str]:
    """The ids of the newest; and of older ones that are open, or are named by number or by item."""
    ids, older = {one.id for one in newest_first[:NEWEST]}, newest_first[NEWEST:]
    if not older:
        return ids
    ids |= {one.id for one in older if one.number in mentioned.numbers}
    still_open = [one for one in older if one.status in _OPEN]
    kinds = [[one for one in still_open if one.status == status] for status in _OPEN]
    names = "\n".join(one.items for one in older).lower()
    words = {term.removesuffix("i") for term in terms(mentioned.said) if len(term.encode()) > 2}
    counts = sorted((names.count(word), word) for word in words)
    for word in [word for count, word in counts if count][:WORDS_LOOKED_FOR]:
        kinds.append([one for one in older if word in one.items.lower()])
    return ids | {one.id for kind in kinds for one in kind[:OF_A_KIND]}
