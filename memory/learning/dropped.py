"""Counting the model's proposals that memory rejected, by reason. No count names a customer."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, get_args

from regulars.storage.home import Home

DropReason = Literal[
    "quote_not_said",
    "figure_not_said",
    "sentence_replaced",
    "no_value",
    "secret",
    "claim_to_a_right",
    "unknown_id",
    "unreadable_date",
    "allergy_stands",
    "unusable_answer",
]

_COUNTER_LIFETIME_SECONDS = 50 * 365 * 24 * 3600


def count_dropped(home: Home, reasons: Iterable[DropReason]) -> None:
    for reason, count in Counter(reasons).items():
        home.counters.add(f"dropped:{reason}", _COUNTER_LIFETIME_SECONDS, count)


def dropped_counts(home: Home) -> dict[str, int]:
    """Return the count for each reason, over all processes and the life of the home."""
    return {reason: home.counters.get(f"dropped:{reason}") for reason in get_args(DropReason)}
