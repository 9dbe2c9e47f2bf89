"""The staff's working hours."""

import re
from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from itertools import groupby
from typing import Annotated, Any

from babel.dates import format_datetime, get_day_names
from pydantic import model_validator

from regulars.shop.orders.shop import FrozenModel
from regulars.shop.rules.conditions import OneOrMore
from regulars.text.locales import Language, Message
from regulars.text.words import normalize_text

DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_SPAN = re.compile(r"([01]?\d|2[0-3]):([0-5]\d) ?[-–—~] ?([01]?\d|2[0-4]):([0-5]\d)")
CLOSED_DATES_TOLD = 10

Span = tuple[timedelta, timedelta]
"""A start and an end, as offsets from midnight. A night shift's end is beyond 24 hours."""


class Hours(FrozenModel):
    """Working hours, in the shop's time zone."""

    week: dict[int, list[Span]]
    """The spans worked on each weekday, where Monday is 0."""
    closed: Annotated[tuple[date, ...], OneOrMore] = ()
    """Dates on which nobody works, such as holidays."""

    @model_validator(mode="before")
    @classmethod
    def _parse(cls, raw: Any) -> Any:
        if not isinstance(raw, dict):
            raise ValueError(Message("error.rules.hours_form"))
        week = {
            day: parse_spans(times)
            for days, times in raw.items()
            if days != "closed"
            for day in _parse_days(days)
        }
        if not any(week.values()):
            raise ValueError(Message("error.rules.no_hours"))
        return {"week": week, "closed": raw.get("closed", ())}

    def back_at(self, now: datetime) -> datetime | None:
        """Return when staff are next at work, or None if they are at work now."""
        # Every shift recurs within a week, and each closed date can put it off by another week.
        days_ahead = len(DAYS) * (1 + len(self.closed))
        # Start from yesterday, whose night shift may still be running.
        for days in range(-1, days_ahead + 1):
            day = now.date() + timedelta(days=days)
            if day in self.closed:
                continue
            midnight = datetime.combine(day, time(), now.tzinfo)
            for start, end in self.week.get(day.weekday(), ()):
                if now < midnight + end:
                    return None if midnight + start <= now else midnight + start
        return None

    def in_words(self, now: datetime, language: Language) -> str:
        """Tell a customer the week's hours, and the next dates on which nobody works."""
        names, lines = get_day_names("wide", "stand-alone", language.locale), []
        for spans, group in groupby(range(len(DAYS)), lambda day: self.week.get(day, [])):
            first, *rest = (names[day] for day in group)
            days = Message("hours.days", first=first, last=rest[-1]) if rest else first
            key = "hours.open" if spans else "hours.closed"
            lines.append(language.text(key, days=days, times=written_spans(spans)))
        if dates := sorted({day for day in self.closed if day >= now.date()}):
            lines.append(language.text("hours.closed_on", dates=dates[:CLOSED_DATES_TOLD]))
        zone = format_datetime(now, "zzzz", locale=language.locale)
        return "\n".join([*lines, language.text("hours.zone", zone=zone)])


def written_spans(spans: Sequence[Span]) -> str:
    """Write spans as `parse_spans` reads them: "09:00-12:00, 13:00-18:00"."""
    return ", ".join(f"{_clock(start)}-{_clock(end)}" for start, end in spans)


def _clock(offset: timedelta) -> str:
    hours, minutes = divmod(offset // timedelta(minutes=1), 60)
    return f"{hours if hours == 24 and not minutes else hours % 24:02}:{minutes:02}"


def parse_dates(text: str) -> list[date]:
    """Parse "2027-01-01, 2027/12/25". The year comes first, so no date can be read in two ways."""
    return [_parse_date(part) for part in re.split("[,;、 ]", text) if part]


def _parse_date(text: str) -> date:
    try:
        year, month, day = re.split("[-/.]", text)
        return date.fromisoformat(f"{year}-{month:0>2}-{day:0>2}")
    except ValueError:
        raise ValueError(Message("error.rules.not_a_date", given=repr(text))) from None


def _parse_days(text: str) -> list[int]:
    """Parse "mon-fri", "sat, sun" or "daily" into weekday numbers."""
    weekdays = []
    for part in normalize_text(text).replace("daily", "mon-sun").split(","):
        ends = [_parse_day(name.strip()) for name in re.split("[-–]", part)]
        weekdays += [(ends[0] + step) % 7 for step in range((ends[-1] - ends[0]) % 7 + 1)]
    return weekdays


def _parse_day(name: str) -> int:
    for number, day in enumerate(DAYS):
        if len(name) >= 3 and day.startswith(name):
            return number
    raise ValueError(Message("error.rules.no_such_day", given=repr(name)))


def parse_spans(times: object) -> list[Span]:
    """Parse "09:00-12:00, 13:00-18:00", a list of such spans, or "closed"."""
    text = normalize_text(", ".join(map(str, times)) if isinstance(times, list) else str(times))
    if text == "closed":
        return []
    spans = []
    for part in text.split(","):
        match = _SPAN.fullmatch(part.strip())
        if not match:
            raise ValueError(Message("error.rules.not_a_span", given=repr(part.strip())))
        start = timedelta(hours=int(match[1]), minutes=int(match[2]))
        end = timedelta(hours=int(match[3]), minutes=int(match[4]))
        end_hour_has_one_digit = len(match[3]) == 1
        if end <= start and end_hour_has_one_digit:  # "9:00-5:00" may not mean a night shift
            raise ValueError(Message("error.rules.ambiguous_span", given=repr(match[0])))
        spans.append((start, end if end > start else end + timedelta(days=1)))
    return sorted(spans)
