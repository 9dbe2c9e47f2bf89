"""The geometry of the console's pictures. The templates draw them as SVG."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from typing import get_args
from unicodedata import east_asian_width

from regulars.memory.records import SELF, Fact
from regulars.shop.reply_stats import ConversationOutcome, Day

ROW = 34
FACTS_DRAWN = 40
LABEL_WIDTH = 22


@dataclass(frozen=True)
class Branch:
    """A person or thing at height `y`, and the facts that hang from it, each with its height."""

    subject: str
    y: float
    leaves: list[tuple[Fact, str, float]]


@dataclass(frozen=True)
class Chart:
    """A figure by day, as bars. A bar's value is None on a day with nothing to divide by."""

    name: str
    total: str
    bars: list[tuple[Day, str | None, float]]


def entity_graph(facts: Sequence[Fact]) -> list[Branch]:
    drawn = sorted(facts, key=lambda fact: -fact.importance)[:FACTS_DRAWN]
    drawn.sort(key=lambda fact: (fact.subject != SELF, fact.subject))
    placed = [(fact, _short(fact.value), ROW * (at + 0.5)) for at, fact in enumerate(drawn)]
    groups = [(subject, [*leaves]) for subject, leaves in groupby(placed, lambda p: p[0].subject)]
    return [
        Branch(subject, (leaves[0][2] + leaves[-1][2]) / 2, leaves) for subject, leaves in groups
    ]


def endings(days: Sequence[Day]) -> list[tuple[Chart, int]]:
    """For each way in which a conversation can end, its share by day and its count."""

    def share(ending: ConversationOutcome, day: Day) -> tuple[int, int]:
        return day.endings[ending], day.conversations

    return [
        (_shares(ending, days, partial(share, ending)), sum(day.endings[ending] for day in days))
        for ending in get_args(ConversationOutcome)
    ]


def charts(days: Sequence[Day]) -> list[Chart]:
    return [
        _counts("conversations", days, lambda d: d.conversations),
        _shares("satisfaction", days, lambda d: (d.helpful, d.rated)),
        _shares("memory_use", days, lambda d: (d.with_memory, d.replies)),
        _counts("tokens", days, lambda d: d.tokens),
    ]


def _counts(name: str, days: Sequence[Day], count: Callable[[Day], int]) -> Chart:
    top = max(map(count, days)) or 1
    bars = [(day, f"{count(day):,}" if count(day) else None, count(day) / top) for day in days]
    return Chart(name, f"{sum(map(count, days)):,}", bars)


def _shares(name: str, days: Sequence[Day], share: Callable[[Day], tuple[int, int]]) -> Chart:
    parts, wholes = zip(*map(share, days), strict=True)
    bars = [
        (day, f"{part / whole:.0%}" if whole else None, part / (whole or 1))
        for day, part, whole in zip(days, parts, wholes, strict=True)
    ]
    return Chart(name, f"{sum(parts) / sum(wholes):.0%}" if any(wholes) else "–", bars)


def _short(text: str) -> str:
    width = 0
    for at, character in enumerate(text):
        width += 2 if east_asian_width(character) in "WF" else 1
        if width > LABEL_WIDTH:
            return f"{text[:at]}…"
    return text
