"""Choosing the figures from which a reply may have worked out one that is in no record."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from functools import cached_property, reduce
from itertools import chain, islice
from operator import or_

from regulars.agent.checking.arithmetic import Operands, amount_follows
from regulars.agent.checking.evidence import Evidence, dates_meant, operands_of, period_in_days
from regulars.text.identifiers import identifiers_in
from regulars.text.quantities import Quantity, quantities_in, quantities_in_words
from regulars.text.sentences import sentence_ends

MOST_WORKED_OUT = 40
"""How many figures of one reply are tried. Any more must stand in the records."""
ROUND_AMOUNT = 5
USUAL_PERIODS = {7, 10, 14, 15, 30, 60, 90}
"""The numbers of days that a made-up policy tends to have."""
SHORTEST_WINDOW = 7
"""The days of the shortest period that is taken to run from a delivery, as one for returns does."""
MOST_COUNTS = 4
LARGEST_MULTIPLE = 1000


class Workings:
    """Finds how the figures of one reply follow from the records.

    The reply's own figures are tried first, and then the records at hand: the recent ones, and
    those with an id that the reply or the customer's message names. All others are tried only for
    a figure that is not round, as a made-up one usually is.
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
            return any(o.give_date(day) for o in self._calendars(stated, wide=True) for day in days)
        if quantity.unit == "percent":
            sales = [stated, *(evidence.operands for evidence in self._at_hand)]
            return any(pool.give_percent(quantity.values[0]) for pool in sales)
        if quantity.unit in ("amount", "unknown"):
            hundredths = [int(value * 100) for value in quantity.values if value * 100 % 1 == 0]
            beside = self._beside(quantity, stated, proved)
            wide = quantity.unit == "amount" and quantity.values[0] % ROUND_AMOUNT != 0
            return any(self._gives_amount(n, stated, beside, wide=wide) for n in hundredths)
        count = period_in_days(quantity)
        return count is not None and self._gives_days(count, stated)

    def _gives_amount(self, amount: int, stated: Operands, beside: Operands, *, wide: bool) -> bool:
        """Try three kinds of working, so that the coincidences of one do not spoil another.

        They are those within its own sentence, by which a true sum can always be shown; totals;
        and all the rest.
        """
        spelt_out = chain(beside.short_workings(), beside.long_workings())
        totals = (pool.totals() for pool in self._pools(stated, wide=False))
        kinds = (spelt_out, totals, self._other_workings(amount, stated, wide=wide))
        return any(amount_follows(amount, workings) for workings in kinds)

    def _other_workings(self, amount: int, stated: Operands, *, wide: bool) -> Iterator[set[int]]:
        """Yield their results, the likeliest first. A whole amount is more easily hit by chance."""
        at_hand = [*self._pools(stated, wide=False)]
        yield from (results for pool in at_hand for results in pool.short_workings())
        for pool in at_hand if amount % 100 else [stated]:
            yield from pool.long_workings()
        if wide:
            wider = islice(self._pools(stated, wide=True), len(at_hand), None)
            yield from (results for pool in wider for results in pool.short_workings())

    def _beside(self, quantity: Quantity, stated: Operands, proved: Sequence[Quantity]) -> Operands:
        """Return the `stated` operands with the amounts and counts of the figure's own sentence."""
        sentence = bisect_right(self._ends, quantity.start)
        near = [other for other in proved if bisect_right(self._ends, other.start) == sentence]
        bounds = [0, *self._ends, len(self._reply)]
        counts = {*stated.counts, *_counts_in(self._reply[bounds[sentence] : bounds[sentence + 1]])}
        return replace(stated, amounts=operands_of(near, self._today).amounts, counts=counts)

    def _gives_days(self, count: int, stated: Operands) -> bool:
        if stated.add_up_to_days(count) or stated.are_days_apart(count):
            return True
        calendars = self._calendars(stated, wide=count not in USUAL_PERIODS)
        return any(calendar.give_days(count, self._today) for calendar in calendars)

    def _pools(self, stated: Operands, *, wide: bool) -> Iterator[Operands]:
        """Yield ever more operands: each record alone before all of them together."""
        yield stated
        for records in (self._at_hand, self._not_the_customers)[: 2 if wide else 1]:
            yield from (stated | evidence.operands for evidence in records)
            yield reduce(or_, (evidence.operands for evidence in records), stated)

    def _calendars(self, stated: Operands, *, wide: bool) -> Iterator[Operands]:
        """Yield dates with the periods that may run from them.

        Any day of the coming week is some date plus some period. So a period must be stated in the
        reply, unless it runs from a delivery.
        """
        for pool in self._pools(stated, wide=wide):
            yield replace(pool, periods=stated.periods)
        records = self._not_the_customers
        periods = {period for evidence in records for period in evidence.operands.periods}
        windows = {p for p in periods if not 0 < p.days < SHORTEST_WINDOW}
        for evidence in records if wide else self._at_hand:
            yield Operands(dates=evidence.deliveries, periods=windows)

    @cached_property
    def _at_hand(self) -> list[Evidence]:
        named = identifiers_in(f"{self._reply} {self._message}")
        ids = [identifier.text for identifier in named if identifier.kind == "code"]
        return [
            evidence
            for evidence in self._evidence
            if evidence.is_recent
            or (
                evidence.is_shop
                and any(id_ in evidence.lower_text for id_ in ids[:MOST_WORKED_OUT])
            )
        ]

    @cached_property
    def _not_the_customers(self) -> list[Evidence]:
        return [evidence for evidence in self._evidence if not evidence.is_customer]


def _counts_in(text: str) -> list[int]:
    """Return the first numbers in `text` that may be a number of units."""
    numbers = [*quantities_in(text), *quantities_in_words(text)]
    values = [q.values[0] for q in numbers if q.unit in ("unknown", "count")]
    whole = [int(value) for value in values if 1 < value <= LARGEST_MULTIPLE and value % 1 == 0]
    return [*dict.fromkeys(whole)][:MOST_COUNTS]
