"""Whether a figure follows from others, by a sum, a difference, a multiple or a count of days.

Among many amounts, nearly any figure is the sum or the difference of a few. So workings count only
while they are selective: they must not also give many of the figures around the one in doubt.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import cached_property
from itertools import combinations, pairwise, permutations

import numpy
from dateutil.relativedelta import relativedelta

REACH = 25
MOST_COINCIDENCES = 10
"""Workings may give this many of the figures within `REACH` steps of the one in doubt."""
ENOUGH_COINCIDENCES = 5
"""Once they have given more than this, no less likely working is tried."""
REACH_IN_CENTS = 150
"""An amount with cents is seldom hit by chance, so more can be asked of it."""
MOST_FOR_PAIRS = 60
MOST_FOR_BASKETS = 20
MOST_FOR_LONG_SUMS = 8
"""How many operands are tried, for ever longer workings."""
LONGEST_IN_WORKING_DAYS = 30
_STEPS = ((10_000, 100_000), (1000, 100_000), (500, 0), (100, 0), (1, 0))
"""The steps in which prices go, each with the least amount that has it. Both are in hundredths."""


@dataclass(frozen=True)
class Operands:
    """Figures that a reply may have worked from. Amounts are in hundredths."""

    amounts: Sequence[int] = ()
    percents: Collection[Decimal] = ()
    counts: Collection[int] = ()
    dates: Collection[date] = ()
    periods: Collection[relativedelta] = ()

    def __or__(self, other: "Operands") -> "Operands":
        return self.together_with([other])

    def together_with(self, others: Iterable["Operands"]) -> "Operands":
        every = [self, *others]
        return Operands(
            [*dict.fromkeys(amount for operands in every for amount in operands.amounts)],
            {percent for operands in every for percent in operands.percents},
            {count for operands in every for count in operands.counts},
            {day for operands in every for day in operands.dates},
            {period for operands in every for period in operands.periods},
        )

    @property
    def is_empty(self) -> bool:
        return not (self.amounts or self.percents or self.dates or self.periods)

    def give_percent(self, percent: Decimal) -> bool:
        """Whether an amount is about this much less than the one beside it, as in a sale."""
        pairs = map(sorted, pairwise(filter(None, self.amounts)))
        savings = {round(100 - 100 * low / high) for low, high in pairs}
        return _singles_out(round(percent), savings)

    def give_date(self, wanted: date) -> bool:
        """Whether it is a period before or after one of the dates."""
        return _singles_out(wanted.toordinal(), {day.toordinal() for day in self._deadlines})

    def give_days(self, count: int, today: date) -> bool:
        """Whether it is the days from today to a date, or to the end of a period after one."""
        from_today = {abs((day - today).days) for day in self.dates}
        begun = [(day, period) for day, period in self._dates_and_periods if day <= today]
        left = {abs((day + period - today).days) for day, period in begun}
        return any(_singles_out(count, results) for results in (from_today, left))

    def are_days_apart(self, count: int) -> bool:
        spans = {abs((one - other).days) for one, other in combinations(self._some_dates, 2)}
        return _singles_out(count, spans)

    def add_up_to_days(self, count: int) -> bool:
        """Whether it is the sum of two periods, such as packing and delivery."""
        days = sorted(period.days for period in self.periods if period.days)
        return _singles_out(count, {*map(sum, combinations(days[:MOST_FOR_LONG_SUMS], 2))})

    def totals(self) -> set[int]:
        """Return the price of several units of each, and of everything together."""
        multiples = {a * n for a in self.amounts[:MOST_FOR_PAIRS] for n in self.counts}
        return multiples | ({sum(self.amounts)} - {*self.amounts})

    def short_workings(self) -> Iterator[set[int]]:
        """Yield the results of differences, sums, percentages, multiples and unit prices."""
        amounts, percents = self.amounts[:MOST_FOR_PAIRS], sorted(self.percents)[:MOST_FOR_BASKETS]
        yield {abs(a - b) for a, b in combinations(amounts, 2)}
        yield {a + b for a, b in combinations(amounts, 2)}
        yield {share for a in amounts for percent in percents for share in _shares(a, percent)}
        yield self.totals()
        yield {round(a / n) for a in amounts for n in self.counts}

    def long_workings(self) -> Iterator[set[int]]:
        """Yield the results of a basket, of a sum less a fee, of a saving, and of two swaps."""
        amounts, total = self.amounts, sum(self.amounts)
        if len(amounts) <= MOST_FOR_LONG_SUMS:
            sums = [a + b for a, b in combinations(amounts, 2)]
            yield {sum(some) for n in range(3, len(amounts)) for some in combinations(amounts, n)}
            yield {total + a * (n - 1) for a in amounts for n in self.counts}
            yield {abs(two - a) for two in sums for a in amounts} - {*amounts}
            yield {abs(two - others) for two, others in combinations(sums, 2)}
        if len(amounts) <= MOST_FOR_BASKETS:
            pairs = [*permutations(amounts, 2)]
            yield {a * n + b for a, b in pairs for n in self.counts}
            yield {abs(a * n - b) for a, b in pairs for n in self.counts}
            yield {abs(a - b) * n for a, b in pairs for n in self.counts}

    @cached_property
    def _some_dates(self) -> list[date]:
        return sorted(self.dates, reverse=True)[:MOST_FOR_PAIRS]

    @cached_property
    def _dates_and_periods(self) -> list[tuple[date, relativedelta]]:
        periods = sorted(self.periods, key=repr)[:MOST_FOR_LONG_SUMS]
        return [(day, period) for day in self._some_dates for period in periods]

    @cached_property
    def _deadlines(self) -> set[date]:
        return {end for day, period in self._dates_and_periods for end in _ends(day, period)}


def amount_follows(hundredths: int, workings: Iterable[set[int]]) -> bool:
    """Whether a working gives the amount, before too many of the figures like it have been given.

    The likeliest workings must come first. Figures like 35 are 30 and 40, and like 12.07, 12.08.
    """
    step = next(step for step, least in _STEPS if hundredths % step == 0 and hundredths >= least)
    reach = REACH * step if step > 1 else REACH_IN_CENTS
    coincidences: set[int] = set()
    for results in workings:
        coincidences |= {r for r in results if abs(r - hundredths) <= reach and r % step == 0}
        if hundredths in results or len(coincidences) > ENOUGH_COINCIDENCES:
            return hundredths in results and len(coincidences) <= MOST_COINCIDENCES
    return False


def _singles_out(figure: int, results: Collection[int]) -> bool:
    """Whether `figure` is one of the `results`, and few of its neighbours are."""
    if figure not in results:
        return False
    return sum(abs(result - figure) <= REACH for result in results) <= MOST_COINCIDENCES


def _shares(amount: int, percent: Decimal) -> Iterable[int]:
    """Return a percentage of the amount, and the amount less it and plus it, rounded either way."""
    exact = amount * percent / 100
    shares = {int(exact), int(exact.to_integral_value("ROUND_CEILING"))}
    return [result for share in shares for result in (share, amount - share, amount + share)]


def _ends(start: date, period: relativedelta) -> Iterator[date]:
    """Yield the day on which the period ends, counted in calendar days and in working days."""
    yield from (start + period, start - period)
    if 0 < period.days <= LONGEST_IN_WORKING_DAYS:
        yield date.fromisoformat(str(numpy.busday_offset(start, period.days, roll="backward")))
