"""One record, read for its figures."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date
from decimal import Decimal
from functools import cached_property

from dateutil.relativedelta import relativedelta

from regulars.agent.checking.arithmetic import Operands
from regulars.agent.checking.records import Source
from regulars.text.dates import relative_days_in
from regulars.text.quantities import (
    Day,
    Quantity,
    Unit,
    plain_figures,
    quantities_in,
    quantities_in_words,
)

LARGEST_COUNT = 20
"""A whole number with no unit, up to this, may count items or steps."""
SMALLEST_ID = 10_000

_HOURS_IN: dict[Unit, tuple[Decimal, ...]] = {
    "minute": (Decimal(1) / 60,),
    "hour": (Decimal(1),),
    "day": (Decimal(24),),
    "week": (Decimal(7 * 24),),
    "month": (Decimal(30 * 24),),
    "year": (Decimal(360 * 24), Decimal(365 * 24)),
}
"""The length of each period. A year is twelve months, and also 365 days."""
_ESCAPE = re.compile(r'\\(?:u[0-9a-fA-F]{4}|[nrt/"\\])')
_DELIVERED = re.compile(r'"delivered": ?"(\d{4}-\d\d-\d\d)')
_LABEL = re.compile(
    r'(?:address\d?|"items?|"name|"id|_id|"product|"url|"method)": ?'
    r'(?:"[^"]*+"|\[(?:"[^"]*+"(?:, ?)?)*+)'
)
"""A field whose numbers are neither prices nor periods, such as "7 Linden Street"."""
_LONGEST_PERIOD = 4000


class Evidence:
    """A record of the shop's, or something that was said. It is parsed when first asked."""

    def __init__(self, source: Source, today: date) -> None:
        self._source = source
        self._today = today
        self.is_shop = source.whose == "shop"
        self.is_customer = source.whose == "customer"
        self.is_recent = source.is_recent

    @cached_property
    def text(self) -> str:
        unescaped = _ESCAPE.sub(lambda escape: json.loads(f'"{escape[0]}"'), self._source.text)
        return plain_figures(unescaped)

    @cached_property
    def lower_text(self) -> str:
        return self.text.lower()

    def units_of(self, wanted: Quantity) -> set[Unit]:
        """Return the units with which this record has the figure: none if it does not have it.

        A number whose unit is unknown may be an amount or a period, on either side.
        """
        if wanted.otherwise and (units := self.units_of(wanted.otherwise)):
            return units
        if wanted.unit == "date":
            is_here = any(_is_same_day(day, own) for day in wanted.days for own in self._days)
            return {"date"} if is_here else set()
        units = {unit for value in wanted.values for unit in self._units_by_value.get(value, ())}
        if wanted.unit in ("unknown", "count"):
            return units
        if wanted.unit == "measure":  # 1.5 l is also 1500 ml
            scaled = (value * by for value in wanted.values for by in (1000, Decimal("0.001")))
            if any("measure" in self._units_by_value.get(value, ()) for value in scaled):
                units.add("measure")
            return units & {"measure", "unknown", "count"}
        if wanted.unit in _HOURS_IN and not self._hours.isdisjoint(_in_hours(wanted)):
            return {wanted.unit}
        return units & ({"percent"} if wanted.unit == "percent" else {wanted.unit, "unknown"})

    @cached_property
    def operands(self) -> Operands:
        return operands_of(self._quantities, self._today)

    @cached_property
    def deliveries(self) -> set[date]:
        """The days on which its orders were delivered, from which a shop's periods run."""
        days = quantities_in(" ".join(_DELIVERED.findall(self.text)))
        return {day for quantity in days for day in dates_meant(quantity, self._today)}

    @cached_property
    def _quantities(self) -> list[Quantity]:
        in_words = (q for q in quantities_in_words(self.text) if q.unit not in ("unknown", "count"))
        found = [*quantities_in(self.text), *in_words]
        in_labels = {at for label in _LABEL.finditer(self.text) for at in range(*label.span())}
        found = [
            replace(q, unit="count", otherwise=None)
            if q.unit == "unknown" and q.start in in_labels
            else q
            for q in found
        ]
        return [*found, *(quantity.otherwise for quantity in found if quantity.otherwise)]

    @cached_property
    def _units_by_value(self) -> dict[Decimal, set[Unit]]:
        units: dict[Decimal, set[Unit]] = defaultdict(set)
        for quantity in self._quantities:
            for value in quantity.values:
                units[value].add(quantity.unit)
            written = self.text[quantity.start : quantity.end]
            if quantity.unit in ("date", "unknown") and not written.isdigit():  # or "110,120,130"
                for part in re.findall(r"\d+", written):
                    units[Decimal(part)].add("count")
        return units

    @cached_property
    def _hours(self) -> set[Decimal]:
        return {hours for quantity in self._quantities for hours in _in_hours(quantity)}

    @cached_property
    def _days(self) -> list[Day]:
        written = [day for quantity in self._quantities for day in quantity.days if day.month]
        relative = relative_days_in(self.text, self._today) if self.is_customer else []
        return [*written, *(Day(day.year, day.month, day.day) for day in relative)]


def operands_of(quantities: Iterable[Quantity], today: date) -> Operands:
    """Sort figures by the part that they can play in a working."""
    amounts, periods = [], set()
    percents: set[Decimal] = set()
    dates: set[date] = set()
    for quantity in quantities:
        if quantity.unit == "date":
            dates.update(dates_meant(quantity, today))
        elif quantity.unit == "percent":
            percents.update(quantity.values)
        elif period := _as_period(quantity):
            periods.add(period)
        elif _is_money(quantity):
            amounts.append(int(quantity.values[0] * 100))
    return Operands([*dict.fromkeys(amounts)], percents, (), dates, periods)


def dates_meant(quantity: Quantity, today: date) -> Iterator[date]:
    """Yield each date that it may be. One with no year is taken to be the nearest to today."""
    for year, month, day in quantity.days:
        years = [year] if year else [today.year - 1, today.year, today.year + 1]
        with suppress(ValueError):  # there is no such day
            nearest = min((date(y, month, day) for y in years), key=lambda d: abs(d - today))
            if abs(nearest.year - today.year) < 100:
                yield nearest


def period_in_days(quantity: Quantity) -> int | None:
    """Return a period's length, or None if it is no period or no whole number of days."""
    hours = next(iter(_in_hours(quantity)), None)
    return int(hours // 24) if hours and hours % 24 == 0 else None


def _as_period(quantity: Quantity) -> relativedelta | None:
    days = period_in_days(quantity)
    if days is None or days > _LONGEST_PERIOD:
        return None
    is_in_months = quantity.unit in ("month", "year")
    return relativedelta(months=days // 30) if is_in_months else relativedelta(days=days)


def _in_hours(quantity: Quantity) -> list[Decimal]:
    lengths = _HOURS_IN.get(quantity.unit, ())
    return [round(value * length, 3) for length in lengths for value in quantity.values]


def _is_money(quantity: Quantity) -> bool:
    """Whether it is an amount, or may be: it has cents, or is too large for a count."""
    if quantity.unit != "unknown":
        return quantity.unit == "amount"
    value = quantity.values[0]
    return value.as_tuple().exponent == -2 or LARGEST_COUNT < value < SMALLEST_ID


def _is_same_day(wanted: Day, own: Day) -> bool:
    """Whether they agree in all that both give."""
    same_year = not (wanted.year and own.year) or wanted.year == own.year
    return same_year and wanted.month in (0, own.month) and wanted.day == own.day
