"""When staff are at work."""

import re
from datetime import date, datetime, time, timedelta
from typing import Annotated, Any

from pydantic import model_validator

from regulars.shop.orders.shop import Value
from regulars.shop.rules.conditions import OneOrMore
from regulars.text.words import normalize_text

DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_SPAN = re.compile(r"([01]?\d|2[0-3]):([0-5]\d) ?[-–—~] ?([01]?\d|2[0-4]):([0-5]\d)")

Span = tuple[timedelta, timedelta]
"""From and until, counted from the day's midnight. A night shift ends after 24 hours."""


class Hours(Value):
    """The spans of each weekday, in the shop's zone, and the dates on which there are none."""

    week: dict[int, list[Span]]
    closed: Annotated[tuple[date, ...], OneOrMore] = ()

    @model_validator(mode="before")
    @classmethod
    def _read(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            raise ValueError("give days and their times, as in mon-fri: 09:00-18:00")
        week = {
            day: _spans(times)
            for days, times in given.items()
            if days != "closed"
            for day in _days(days)
        }
        if not any(week.values()):
            raise ValueError("no day has any hours")
        return {"week": week, "closed": given.get("closed", ())}

    def back_at(self, now: datetime) -> datetime | None:
        """When staff are next at work, or None if they are now."""
        for days in range(-1, 8 + 7 * len(self.closed)):
            day = now.date() + timedelta(days=days)
            midnight = datetime.combine(day, time(), now.tzinfo)
            for start, end in () if day in self.closed else self.week.get(day.weekday(), ()):
                if now < midnight + end:
                    return None if midnight + start <= now else midnight + start
        return None


def _days(text: str) -> list[int]:
    """The weekdays in "mon-fri", "sat, sun" or "daily"."""
    found = []
    for part in normalize_text(text).replace("daily", "mon-sun").split(","):
        ends = [_day(name.strip()) for name in re.split("[-–]", part)]
        found += [(ends[0] + step) % 7 for step in range((ends[-1] - ends[0]) % 7 + 1)]
    return found


def _day(name: str) -> int:
    for number, day in enumerate(DAYS):
        if len(name) >= 3 and day.startswith(name):
            return number
    raise ValueError(f"{name!r} is no day. Write mon, sat-sun or daily")


def _spans(times: object) -> list[Span]:
    text = normalize_text(", ".join(map(str, times)) if isinstance(times, list) else str(times))
    spans = []
    for part in () if text == "closed" else text.split(","):
        found = _SPAN.fullmatch(part.strip())
        if not found:
            raise ValueError(f"{part.strip()!r} is no span of time. Write it as 09:00-18:00")
        start = timedelta(hours=int(found[1]), minutes=int(found[2]))
        end = timedelta(hours=int(found[3]), minutes=int(found[4]))
        if end <= start and len(found[3]) == 1:
            raise ValueError(f"{found[0]!r} is ambiguous. Use the 24-hour clock, with two digits")
        spans.append((start, end if end > start else end + timedelta(days=1)))
    return sorted(spans)
