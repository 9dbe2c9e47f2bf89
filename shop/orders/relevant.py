"""Choosing which of a customer's many orders go in the prompt. The rest need a tool call."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from regulars.text.words import terms

NEWEST_ORDERS = 30
"""How many of the newest orders are always chosen."""
MAX_PER_GROUP = 10
"""How many older orders are chosen for each open status, and for each item word."""
MAX_ITEM_WORDS = 6
_OPEN = ("unpaid", "paid", "shipped")


class OrderSummary(NamedTuple):
    """The fields by which an order is chosen."""

    id: str
    number: str
    """The id after `normalize_order_id`."""
    status: str
    items: str
    """Text that contains the items' names."""


@dataclass(frozen=True)
class Mentioned:
    """What the conversation has mentioned."""

    numbers: Collection[str]
    """The order numbers in question, after `normalize_order_id`."""
    said: str
    """The text of the customer's last few messages."""


def relevant_order_ids(newest_first: Sequence[OrderSummary], mentioned: Mentioned) -> set[str]:
    """Return the ids of the newest orders, and of older ones that are open or mentioned.

    An order is mentioned by its number, or by a word of an item's name. The rarest words are used.
    """
    ids, older = {order.id for order in newest_first[:NEWEST_ORDERS]}, newest_first[NEWEST_ORDERS:]
    if not older:
        return ids
    ids |= {order.id for order in older if order.number in mentioned.numbers}
    still_open = [order for order in older if order.status in _OPEN]
    groups = [[order for order in still_open if order.status == status] for status in _OPEN]
    names = "\n".join(order.items for order in older).lower()
    # Stems are matched as substrings, so drop the "i" that the stemmer makes of a final "y".
    words = {term.removesuffix("i") for term in terms(mentioned.said) if len(term.encode()) > 2}
    counts = sorted((names.count(word), word) for word in words)
    for word in [word for count, word in counts if count][:MAX_ITEM_WORDS]:
        groups.append([order for order in older if word in order.items.lower()])
    return ids | {order.id for group in groups for order in group[:MAX_PER_GROUP]}
