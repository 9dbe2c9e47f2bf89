"""The geometry of the console's pictures. The templates draw them as SVG."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from typing import get_args
from unicodedata import east_asian_width

from regulars.memory.records import SELF, Fact
from regulars.shop.reply_stats import ConversationOutcome, DayStats

ROW_HEIGHT = 34
"""The height of one fact's row in the entity graph, in SVG units."""
FACTS_DRAWN = 40
LABEL_WIDTH = 22
"""The longest label, in columns. A wide character, such as a Chinese one, takes two."""


@dataclass(frozen=True)
class Branch:
    """A person or thing in the entity graph, drawn at height `y`, with the facts about it."""

    subject: str
    y: float
    leaves: list[tuple[Fact, str, float]]
    """`(fact, label, y)` for each fact."""


@dataclass(frozen=True)
class Chart:
    """A bar chart of one figure by day."""

    name: str
    total: str
    bars: list[tuple[DayStats, str | None, float]]
    """`(day, label, height from 0 to 1)` for each day. The label is None on a day with no data."""


def entity_graph(facts: Sequence[Fact]) -> list[Branch]:
    """Lay out the most important facts by subject, with the customer first."""
    drawn = sorted(facts, key=lambda fact: -fact.importance)[:FACTS_DRAWN]
    drawn.sort(key=lambda fact: (fact.subject != SELF, fact.subject))
    placed = [
        (fact, _truncate(fact.value), ROW_HEIGHT * (row + 0.5)) for row, fact in enumerate(drawn)
    ]
    groups = [(subject, [*leaves]) for subject, leaves in groupby(placed, lambda p: p[0].subject)]
    return [
        Branch(subject, (leaves[0][2] + leaves[-1][2]) / 2, leaves) for subject, leaves in groups
    ]


def endings(days: Sequence[DayStats]) -> list[tuple[Chart, int]]:
    """Return a chart of daily shares, and a total count, for each outcome of a conversation."""

    def share(ending: ConversationOutcome, day: DayStats) -> tuple[int, int]:
        return day.endings[ending], day.conversations

    return [
        (
            _share_chart(ending, days, partial(share, ending)),
            sum(day.endings[ending] for day in days),
        )
        for ending in get_args(ConversationOutcome)
    ]


def charts(days: Sequence[DayStats]) -> list[Chart]:
    """Return the charts of conversations, satisfaction, use of memory and tokens."""
    return [
        _count_chart("conversations", days, lambda d: d.conversations),
        _share_chart("satisfaction", days, lambda d: (d.helpful, d.rated)),
        _share_chart("memory_use", days, lambda d: (d.with_memory, d.replies)),
        _count_chart("tokens", days, lambda d: d.tokens),
    ]


def _count_chart(name: str, days: Sequence[DayStats], count: Callable[[DayStats], int]) -> Chart:
    """Chart a daily count, scaled to the highest day."""
    top = max(map(count, days)) or 1
    bars = [(day, f"{count(day):,}" if count(day) else None, count(day) / top) for day in days]
    return Chart(name, f"{sum(map(count, days)):,}", bars)


def _share_chart(
    name: str, days: Sequence[DayStats], share: Callable[[DayStats], tuple[int, int]]
) -> Chart:
    """Chart a daily percentage. `share` returns a day's `(part, whole)`."""
    parts, wholes = zip(*map(share, days), strict=True)
    bars = [
        (day, f"{part / whole:.0%}" if whole else None, part / (whole or 1))
        for day, part, whole in zip(days, parts, wholes, strict=True)
    ]
    return Chart(name, f"{sum(parts) / sum(wholes):.0%}" if any(wholes) else "–", bars)


def _truncate(text: str) -> str:
    """Cut the text to `LABEL_WIDTH` columns."""
    width = 0
    for index, character in enumerate(text):
        width += 2 if east_asian_width(character) in "WF" else 1
        if width > LABEL_WIDTH:
            return f"{text[:index]}…"
    return text
