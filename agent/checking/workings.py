"""Choosing the figures from which a reply may have worked out one that is in no record."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from functools import cached_property
from itertools import chain

from regulars.agent.checking.arithmetic import Operands, amount_follows
from regulars.agent.checking.evidence import Evidence, dates_meant, operands_of, period_in_days
from regulars.text.identifiers import identifiers_in
from regulars.text.quantities import Quantity, quantities_in, quantities_in_words
from regulars.text.sentences import sentence_ends

MOST_WORKED_OUT = 40
"""How many figures of one reply are tried. Any more must stand in the records."""
MOST_RECORDS = 40
"""How many records are worked from, of those at hand and of the others."""
ROUND_AMOUNT = 5
USUAL_PERIODS = {7, 10, 14, 15, 30, 60, 90}
"""The numbers of days that a made-up policy tends to have."""
SHORTEST_WINDOW = 7
"""The days of the shortest period that is taken to run from a delivery, as one for returns does."""
MOST_COUNTS = 4
LARGEST_MULTIPLE = 1000


class Workings:
    """Finds how the figures of one reply follow from the records.

    The figures that the reply states are tried first. Next come the records at hand: the recent
    ones, and those with an id that the reply or the customer's message names. The other records
    are not tried for a round amount or a usual period, which is what a made-up one tends to be.
    """

    def __init__(self, evidence: Sequence[Evidence], today: date, reply: str) -> None:
        self._evidence = evidence
        self._today = today
        self._reply = reply
        self._ends = sentence_ends(reply)
        self._message = " ".join(e.text for e in evidence if e.is_customer and e.is_recent)

    def unexplained(self, doubted: Sequence[Quantity], every: Sequence[Quantity]) -> list[Quantity]:
        """Return the `doubted` figures that follow from no others. One may build on another."""
        left, too_many = [*doubted[:MOST_WORKED_OUT]], doubted[MOST_WORKED_OUT:]
        counts = {2, *_counts_in(self._reply), *_counts_in(self._message)}
        given = Operands(counts=counts, dates=[self._today])
        while True:
            unproved = {*left, *too_many}
            proved = [quantity for quantity in every if quantity not in unproved]
            stated = operands_of(proved, self._today) | given
            still_left = [q for q in left if not self._follows(q, stated, proved)]
            if len(still_left) in (0, len(left)):
                return [*still_left, *too_many]
            left = still_left

    def _follows(self, quantity: Quantity, stated: Operands, proved: Sequence[Quantity]) -> bool:
        if quantity.unit == "date":
            days = [*dates_meant(quantity, self._today)]
            calendars = self._calendars(stated, [*self._at_hand, *self._others])
            return any(calendar.give_date(day) for calendar in calendars for day in days)
        if quantity.unit == "percent":
            sales = [stated, *(evidence.operands for evidence in self._at_hand)]
            return any(pool.give_percent(quantity.values[0]) for pool in sales)
        if quantity.unit in ("amount", "unknown"):
            return self._gives_amount(quantity, stated, self._beside(quantity, stated, proved))
        count = period_in_days(quantity)
        return count is not None and self._gives_days(count, stated)

    # Amounts

    def _gives_amount(self, quantity: Quantity, stated: Operands, beside: Operands) -> bool:
        """Try three kinds of working, so that the coincidences of one do not spoil another.

        They are those within its own sentence, by which a true sum can be shown; totals; the rest.
        """
        near = _pools(stated, self._at_hand)
        may_be_far = quantity.unit == "amount" and quantity.values[0] % ROUND_AMOUNT != 0
        for amount in (int(value * 100) for value in quantity.values if value * 100 % 1 == 0):
            spelt_out = chain(beside.short_workings(), beside.long_workings())
            totals = (pool.totals() for pool in near)
            rest = self._other_workings(amount, near, may_be_far=may_be_far)
            if any(amount_follows(amount, workings) for workings in (spelt_out, totals, rest)):
                return True
        return False

    def _other_workings(
        self, amount: int, near: Sequence[Operands], *, may_be_far: bool
    ) -> Iterator[set[int]]:
        """Yield their results, the likeliest first. A whole amount is more easily hit by chance."""
        stated = near[0]
        yield from (results for pool in near for results in pool.short_workings())
        for pool in near if amount % 100 else [stated]:
            yield from pool.long_workings()
        if may_be_far:
            far = _pools(stated, [*self._others, *self._at_hand])
            yield from (results for pool in far for results in pool.short_workings())

    def _beside(self, quantity: Quantity, stated: Operands, proved: Sequence[Quantity]) -> Operands:
        """Return the `stated` operands with the amounts and counts of the figure's own sentence."""
        index = bisect_right(self._ends, quantity.start)
        start, end = [0, *self._ends, len(self._reply)][index : index + 2]
        amounts = operands_of([q for q in proved if start <= q.start < end], self._today).amounts
        counts = {*stated.counts, *_counts_in(self._reply[start:end])}
        return replace(stated, amounts=amounts, counts=counts)

    # Dates and periods

    def _gives_days(self, count: int, stated: Operands) -> bool:
        if stated.add_up_to_days(count) or stated.are_days_apart(count):
            return True
        records = self._at_hand if count in USUAL_PERIODS else [*self._at_hand, *self._others]
        return any(c.give_days(count, self._today) for c in self._calendars(stated, records))

    def _calendars(self, stated: Operands, records: Sequence[Evidence]) -> Iterator[Operands]:
        """Yield dates with the periods that may run from them.

        Any day of the coming week is some date plus some period. So a period must be stated in the
        reply, unless it runs from a delivery.
        """
        yield stated
        for evidence in records:
            yield Operands(dates=evidence.operands.dates, periods=stated.periods)
        every = (evidence.operands.periods for evidence in (*self._at_hand, *self._others))
        windows = {p for periods in every for p in periods if not 0 < p.days < SHORTEST_WINDOW}
        for evidence in records:
            yield Operands(dates=evidence.deliveries, periods=windows)

    # Records

    @cached_property
    def _at_hand(self) -> list[Evidence]:
        named = identifiers_in(f"{self._reply} {self._message}")
        ids = [identifier.text for identifier in named if identifier.kind == "code"][:MOST_RECORDS]
        return [
            evidence
            for evidence in self._evidence
            if evidence.is_recent
            or (evidence.is_shop and any(id_ in evidence.lower_text for id_ in ids))
        ][:MOST_RECORDS]

    @cached_property
    def _others(self) -> list[Evidence]:
        others = (e for e in self._evidence if not e.is_customer and e not in self._at_hand)
        return [evidence for evidence in others if not evidence.operands.is_empty][:MOST_RECORDS]


def _pools(stated: Operands, records: Sequence[Evidence]) -> list[Operands]:
    """Return ever more operands: the stated ones, those with each record, and all together."""
    each = [stated | evidence.operands for evidence in records]
    return [stated, *each, stated.together_with(evidence.operands for evidence in records)]


def _counts_in(text: str) -> list[int]:
    """Return the first numbers in `text` that may be a number of units."""
    numbers = [*quantities_in(text), *quantities_in_words(text)]
    values = [q.values[0] for q in numbers if q.unit in ("unknown", "count")]
    whole = [int(value) for value in values if 1 < value <= LARGEST_MULTIPLE and value % 1 == 0]
    return [*dict.fromkeys(whole)][:MOST_COUNTS]
