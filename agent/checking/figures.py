"""Code's check of a reply: each of its figures must stand in the records, or follow from them.

A figure is an amount, a percentage, a period, a date, a link, an email, a phone, a code, or any
other number that is too large to be a count.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import cached_property
from itertools import chain
from string import ascii_lowercase

from regulars.agent.checking.evidence import LARGEST_COUNT, Evidence
from regulars.agent.checking.records import Source, TurnRecords
from regulars.agent.checking.review import Fault
from regulars.agent.checking.workings import Workings
from regulars.text.identifiers import Identifier, has_digits_ending_in, identifiers_in
from regulars.text.quantities import Quantity, plain_figures, quantities_in, quantities_in_words
from regulars.text.sentences import sentence_ends

EMERGENCY_NUMBERS = {110, 111, 112, 119, 120, 911, 999}
YEARS_AHEAD = 10
MOST_FIGURES = 300
"""How many numbers of one reply are looked for, and how many identifiers. Any more fail."""

_MEASURE = re.compile(r"\b([a-z])\d|\d[ -]?([a-zµ°]{1,6}|[^\x00-\x7f])")
_LIST_NUMBER = re.compile(r"^[ #>-]{0,12}+\d\d?°?[.)、](?!\d)", re.MULTILINE)


@dataclass(frozen=True)
class UnsupportedFigure:
    """A figure of a reply that the shop's records do not hold."""

    start: int
    end: int
    fault: Fault = "figure"


class FigureCheck:
    """Checks replies against one turn's records, which are read only as far as is needed."""

    def __init__(self, records: TurnRecords) -> None:
        self._records = records
        self._today = records.now.date()

    def unsupported(self, reply: str) -> list[UnsupportedFigure]:
        """Return the figures of `reply` that fail, in its order."""
        text = plain_figures(reply)
        identifiers, quantities = figures_in(text)
        too_many: list[Quantity | Identifier] = [
            *identifiers[MOST_FIGURES:],
            *quantities[MOST_FIGURES:],
        ]
        identifiers, quantities = identifiers[:MOST_FIGURES], quantities[:MOST_FIGURES]
        failed = [self._judge_identifier(identifier, text) for identifier in identifiers]
        failed += map(_fail, too_many)
        doubted = [
            q for q in quantities if not (_is_harmless(q, self._today) or self._stands(q, text))
        ]
        # The customer's own price is not worked out, since it could follow by mere chance.
        claimed = {quantity for quantity in doubted if self._whose_quantity(quantity)}
        new = [quantity for quantity in doubted if quantity not in claimed]
        if new:
            others = [quantity for quantity in quantities if quantity not in claimed]
            new = Workings(self._evidence, self._today, text).unexplained(new, others)
        for quantity in new:
            is_a_measure = quantity.unit == "measure"
            failed.append(self._judge_measure(quantity, text) if is_a_measure else _fail(quantity))
        if claimed:
            failed += self._judge_claimed(claimed, {*quantities} - claimed - {*new}, text)
        return sorted(filter(None, failed), key=lambda figure: figure.start)

    def _judge_identifier(self, identifier: Identifier, text: str) -> UnsupportedFigure | None:
        whose = self._whose(e for e in self._evidence if identifier.stands_in(e.lower_text))
        needs_the_shop = identifier.may_be_a_voucher or identifier.kind == "link"
        if whose == "shop" or (whose == "customer" and not needs_the_shop):
            return None
        if identifier.is_short:
            return self._judge_measure(identifier, text)
        digits = identifier.text.lstrip(ascii_lowercase)  # they may have left out an id's letters
        said = (evidence.text for evidence in self._evidence if evidence.is_customer)
        if (
            len(digits) > 4
            and digits.isdigit()
            and any(has_digits_ending_in(t, digits) for t in said)
        ):
            return None
        return _fail(identifier, "customers_figure" if whose else "figure")

    def _stands(self, quantity: Quantity, text: str) -> bool:
        """Whether the shop's records have it, or it is the customer's own and is no price."""
        if self._whose_quantity(quantity) == "shop":
            return True
        said = [unit for e in self._evidence if e.is_customer for unit in e.units_of(quantity)]
        if said:
            return {quantity.unit, *said}.isdisjoint({"amount", "percent"})
        digits = text[quantity.start : quantity.end]
        may_end_an_id = quantity.unit == "unknown" and len(digits) >= 4 and digits.isdigit()
        texts = (evidence.text for evidence in self._evidence)
        return may_end_an_id and any(has_digits_ending_in(text, digits) for text in texts)

    def _whose_quantity(self, quantity: Quantity) -> str | None:
        # Reading a record takes time, so those of the shop's that have its digits are read first.
        digits = str(int(quantity.values[0]) % 1000) if quantity.values else "-"
        likely = (e for e in self._evidence if e.is_shop and digits in e.text)
        return self._whose(e for e in chain(likely, self._evidence) if e.units_of(quantity))

    @staticmethod
    def _whose(holders: Iterable[Evidence]) -> str | None:
        """Return on whose word a figure rests, given the records that have it: the shop's first.

        What the agent said first was checked then. What it only repeated is still the customer's.
        """
        first = next(iter(holders), None)
        if first is None:
            return None
        return "customer" if first.is_customer else "shop"

    def _judge_claimed(
        self, claimed: Iterable[Quantity], proved: Iterable[Quantity], text: str
    ) -> Iterator[UnsupportedFigure]:
        """Fail the customer's own amounts, except those that are plainly not given as the shop's.

        That is so if a tool was given it as a limit, or if its sentence has the shop's own amount.
        """
        ends = sentence_ends(text)
        compared_in = {bisect_right(ends, q.start) for q in proved if q.unit == "amount"}
        for quantity in claimed:
            is_compared = bisect_right(ends, quantity.start) in compared_in
            is_a_limit = not self._limits.isdisjoint(quantity.values)
            if quantity.unit == "percent" or not (is_compared or is_a_limit):
                yield _fail(quantity, "customers_figure")

    def _judge_measure(self, figure: Quantity | Identifier, text: str) -> UnsupportedFigure | None:
        """Fail a size or a short name only if the records have one like it, to be miscopied."""
        if self._shapes.isdisjoint(_shapes_in(text[figure.start : figure.end].lower())):
            return None
        return _fail(figure, "measure")

    @cached_property
    def _shapes(self) -> set[str]:
        return {shape for e in self._evidence if e.is_shop for shape in _shapes_in(e.lower_text)}

    @cached_property
    def _evidence(self) -> list[Evidence]:
        """The shop's records, the newest first, and then what was said, in its order."""
        today = Evidence(Source(str(self._today), "shop"), self._today)
        every = [Evidence(source, self._today) for source in self._records.sources() if source.text]
        shop = [evidence for evidence in reversed(every) if evidence.is_shop]
        return [today, *shop, *(evidence for evidence in every if not evidence.is_shop)]

    @cached_property
    def _limits(self) -> set[Decimal]:
        """The limits that the model gave its tools, such as `max_price`."""
        arguments = (item for call in self._records.calls for item in call["args"].items())
        return {
            Decimal(str(value))
            for name, value in arguments
            if name.startswith(("min", "max")) and type(value) in (int, float)
        }


def figures_in(text: str) -> tuple[list[Identifier], list[Quantity]]:
    """Return the figures of a reply, leaving out the numbers of a list's items."""
    identifiers = [*identifiers_in(text)]
    rest = [*_LIST_NUMBER.sub(lambda number: " " * len(number[0]), text)]
    for identifier in identifiers:
        rest[identifier.start : identifier.end] = " " * (identifier.end - identifier.start)
    in_words = [q for q in quantities_in_words(text) if not _is_a_turn_of_phrase(q, text)]
    return identifiers, [*quantities_in("".join(rest)), *in_words]


def _is_a_turn_of_phrase(quantity: Quantity, text: str) -> bool:
    """Whether a number in words may mean no figure, as in "a week or so", "one day" or "一块"."""
    if quantity.values[0] > 1:
        return quantity.unit in ("unknown", "count", "measure")
    says_one = text[quantity.start : quantity.end].lower().startswith(("one", "一", "半"))
    return not (says_one and quantity.unit in ("week", "month", "year"))


def _is_harmless(quantity: Quantity, today: date) -> bool:
    """Whether it is a small count, a time of day, a year, nothing at all, or "100%"."""
    if "time" in (quantity.unit, quantity.otherwise and quantity.otherwise.unit):
        return True
    if not quantity.values:
        return False
    value = quantity.values[0]
    if quantity.unit in ("unknown", "count"):
        is_a_count = value == int(value) and value <= LARGEST_COUNT
        is_a_year = 0 <= value - today.year <= YEARS_AHEAD
        return is_a_count or is_a_year or value in EMERGENCY_NUMBERS
    return value == 0 or (quantity.unit == "percent" and value == 100)


def _shapes_in(text: str) -> set[str]:
    """Return the text's measures and short names with 0 for their numbers: "0kg", "a0"."""
    return {f"{name}0" if name else f"0{unit}" for name, unit in _MEASURE.findall(text)}


def _fail(figure: Quantity | Identifier, fault: Fault = "figure") -> UnsupportedFigure:
    return UnsupportedFigure(figure.start, figure.end, fault)
