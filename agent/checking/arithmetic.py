"""Whether a figure follows from others, by a sum, a difference, a multiple or a count of days.

Among many amounts, nearly any figure is the sum or the difference of a few. So each kind of working
counts only if it is selective: it must not also give most of the figures around the one in doubt.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal
from functools import cached_property
from itertools import chain, combinations, pairwise, permutations
from math import gcd

from dateutil.relativedelta import relativedelta
from dateutil.rrule import DAILY, FR, MO, TH, TU, WE, rrule

NEIGHBOURS = 100
MOST_COINCIDENCES = 12
"""A working may give this many of the `NEIGHBOURS` figures that are nearest to the one in doubt."""
MOST_FOR_PAIRS = 60
MOST_FOR_LONG_SUMS = 8
"""How many operands are tried, for workings of two terms and of more."""
LONGEST_IN_WORKING_DAYS = 30


@dataclass(frozen=True)
class Operands:
    """Figures that a reply may have worked from. Amounts are in hundredths."""

    amounts: Sequence[int] = ()
    percents: Collection[Decimal] = ()
    counts: Collection[int] = ()
    dates: Collection[date] = ()
    periods: Collection[relativedelta] = ()

    def __or__(self, other: "Operands") -> "Operands":
        return Operands(
            [*dict.fromkeys([*self.amounts, *other.amounts])],
            {*self.percents, *other.percents},
            {*self.counts, *other.counts},
            {*self.dates, *other.dates},
            {*self.periods, *other.periods},
        )

    def give_amount(self, hundredths: int, *, in_several_steps: bool) -> bool:
        workings = chain(self._short_workings(), self._long_workings() if in_several_steps else ())
        return any(_singles_out(hundredths, results) for results in workings)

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

    def _short_workings(self) -> Iterator[set[int]]:
        """Yield the results of sums, differences, multiples, unit prices and percentages."""
        amounts = self.amounts[:MOST_FOR_PAIRS]
        yield {a + b for a, b in combinations(amounts, 2)}
        yield {abs(a - b) for a, b in combinations(amounts, 2)}
        yield {a * n for a in amounts for n in self.counts}
        yield {a // n for a in amounts for n in self.counts if a % n == 0}
        yield {share for a in amounts for percent in self.percents for share in _shares(a, percent)}
        yield {abs(a - b) * n for a, b in pairwise(amounts) for n in self.counts}  # a saving
        total = sum(self.amounts)
        yield {total, 2 * max(amounts, default=0) - total} - {*amounts}  # all, or what is left
        if len(amounts) <= MOST_FOR_LONG_SUMS:
            yield {sum(some) for n in range(3, len(amounts)) for some in combinations(amounts, n)}

    def _long_workings(self) -> Iterator[set[int]]:
        """Yield the results of a sum less a fee, of two swaps, and of units with postage."""
        amounts = self.amounts
        if len(amounts) > MOST_FOR_LONG_SUMS:
            return
        sums, pairs = [a + b for a, b in combinations(amounts, 2)], [*permutations(amounts, 2)]
        yield {abs(two - a) for two in sums for a in amounts}
        yield {abs(two - others) for two, others in combinations(sums, 2)}
        yield {abs(a * n + sign * b) for a, b in pairs for n in self.counts for sign in (1, -1)}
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


def _singles_out(figure: int, results: Collection[int]) -> bool:
    """Whether `figure` is one of the `results`, and few of its neighbours are."""
    if figure not in results:
        return False
    step = gcd(*results) or 1
    reach = step * NEIGHBOURS // 2
    return sum(abs(result - figure) <= reach for result in results) <= MOST_COINCIDENCES


def _shares(amount: int, percent: Decimal) -> Iterable[int]:
    """Return a percentage of the amount, and the amount less it and plus it, rounded either way."""
    exact = amount * percent / 100
    shares = {int(exact), int(exact.to_integral_value("ROUND_CEILING"))}
    return [result for share in shares for result in (share, amount - share, amount + share)]


def _ends(start: date, period: relativedelta) -> Iterator[date]:
    """Yield the day on which the period ends, counted in calendar days and in working days."""
    yield from (start + period, start - period)
    if 0 < period.days <= LONGEST_IN_WORKING_DAYS:
        working_days = rrule(DAILY, start + timedelta(1), byweekday=(MO, TU, WE, TH, FR))
        yield working_days[period.days - 1].date()
