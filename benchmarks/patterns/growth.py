"""Measures how a pattern's CPU time grows with its text, as ratios within one run. Unix only."""

import math
import re
import signal
import time
from functools import cache

from benchmarks.patterns.finding import Use
from benchmarks.patterns.texts import Text, hard_texts

TINY, SHORT, LONG = 1_000, 4_000, 32_000
MOST_GROWTH = 3
"""Of the cost of a character, from SHORT to LONG: 1 if the time is linear, and 8 if quadratic."""
MOST_COST = 2000
"""Bounded repeats can multiply too, so a character may cost only so many plain ones."""
SUSPECT_COST = 8
"""A text that costs less than this when it is SHORT is not tried further."""
GIVE_UP_SECONDS = 2

_PLAIN = Use(re.compile(r"\b\w\w\d"), "findall")


def fault_of(use: Use, seed: int, tries: int) -> str | None:
    """The first text on which the pattern is too slow, and how slow it is."""
    for text in hard_texts(use.pattern, seed, tries):
        if not _is_suspect(use, text):
            continue
        short, long = (_least_cost(use, text, length) for length in (SHORT, LONG))
        if long > min(MOST_COST, MOST_GROWTH * short):
            return f"a character costs {short:.0f} and then {long:.0f} plain ones, in {text}"
    return None


def _is_suspect(use: Use, text: Text) -> bool:
    cost = _cost(use, text, SHORT)
    return cost > MOST_COST or (cost > SUSPECT_COST and cost > 2 * _cost(use, text, TINY))


def _least_cost(use: Use, text: Text, length: int) -> float:
    first = _cost(use, text, length)
    return first if first == math.inf else min(first, *(_cost(use, text, length) for _ in "ab"))


def _cost(use: Use, text: Text, length: int) -> float:
    """The time for one character, against that of a plain pattern in plain words."""
    return _seconds(use, text.of_length(length)) / length / _plain_seconds()


@cache
def _plain_seconds() -> float:
    return min(_seconds(_PLAIN, "word " * (LONG // 5)) for _ in range(5)) / LONG


def _seconds(use: Use, text: str) -> float:
    def give_up(*_: object) -> None:
        raise TimeoutError

    given = text.encode() if isinstance(use.pattern.pattern, bytes) else text
    signal.signal(signal.SIGVTALRM, give_up)
    start = time.thread_time()
    try:
        signal.setitimer(signal.ITIMER_VIRTUAL, GIVE_UP_SECONDS)
        getattr(use.pattern, use.method)(given)
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    except TimeoutError:
        return math.inf
    return time.thread_time() - start
