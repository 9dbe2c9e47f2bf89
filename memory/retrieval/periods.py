"""Parsing the periods of time that a query names: "in May", "上个月", "3 March 2026"."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta

from regulars.text.dates import MONTHS, relative_days_in
from regulars.text.numbers import COUNT, parse_number

Period = tuple[date, date]
"""A period's first day, and the day after its last."""

YEARS_BACK = 10
MENTIONED_WITHIN = timedelta(days=4)
"""A day's period lasts this long, since an event is often mentioned in the next few days."""

_DAY = r"\d\d?(?!\d)"
_MONTH = "|".join(f"{name[:3]}(?:{name[3:]})?" for name in MONTHS)
_DATES = [
    re.compile(source, re.IGNORECASE | re.ASCII)
    for source in (
        rf"\b(?P<year>\d{{4}})[-/](?P<month>{_DAY})(?:[-/](?P<day>{_DAY}))?",
        rf"(?:(?P<year>\d{{4}}|[今去前])年的?)?(?P<month>{COUNT})月份?(?:(?P<day>{_DAY})[日号])?",
        rf"\b(?:(?P<day>{_DAY})(?:st|nd|rd|th)?,? (?:of )?)?(?P<month>{_MONTH})\b"
        rf"(?! (?:i|we|you|be|have|not)\b)(?: (?P<later>{_DAY})(?:st|nd|rd|th)?)?"
        r"(?:,? ?(?P<year>\d{4}))?",
    )
]
"""Dates such as "2026-03-03", "去年3月3日", and "3 March 2026" or "March 3rd"."""
_YEAR = re.compile(r"\b(?:in|of|during) (20\d\d)\b|(20\d\d)年", re.IGNORECASE | re.ASCII)
"""A year alone: "in 2026" or "2026年"."""
_RELATIVE = re.compile(
    rf"(?P<back>上上|上|去|前(?=年)|这|本|今)个?(?P<unit>周|星期|礼拜|月|年)"
    rf"|(?P<count>{COUNT})个?(?P<ago>周|星期|月|年)[以之]?前"
    rf"|\b(?P<which>last|this) (?P<span>week|month|year)"
    rf"|\b(?P<many>{COUNT}) (?P<spans>week|month|year)s? ago",
    re.IGNORECASE | re.ASCII,
)
"""Periods such as "上个月", "三周前", "last week" and "two years ago"."""
_BACK = {"上上": 2, "前": 2, "上": 1, "去": 1, "last": 1}
"""How many weeks, months or years back each word points."""


def periods(text: str, today: date) -> list[Period]:
    """Return the periods that `text` names.

    A date gives both its day and its month, so that a turn from that very day scores twice.
    """
    named = [(day, day + MENTIONED_WITHIN) for day in relative_days_in(text, today)]
    for match in (match for pattern in _DATES for match in pattern.finditer(text)):
        with suppress(ValueError, OverflowError):  # there is no such date
            named += list(_dated(match.groupdict(), today))
    if named:
        return named
    years = (int(english or chinese) for english, chinese in _YEAR.findall(text))
    named = [(date(year, 1, 1), date(year + 1, 1, 1)) for year in years]
    return named + [_relative(match, today) for match in _RELATIVE.finditer(text)]


def _dated(parts: dict[str, str | None], today: date) -> Iterator[Period]:
    """Yield the month of a matched date, and its day. With no year, do so for each recent year."""
    name, year = (parts["month"] or "").lower(), parts["year"]
    day = parts["day"] or parts.get("later")
    month = next(
        (n for n, full in enumerate(MONTHS, 1) if full[:3] == name[:3]), 0
    ) or parse_number(name)
    years = list(range(today.year - YEARS_BACK, today.year + 1))
    if year:
        years = [int(year) if year.isdigit() else today.year - _BACK.get(year, 0)]
    for candidate_year in years:
        first = date(candidate_year, month, 1)
        yield first, first + relativedelta(months=1)
        if day:
            exact = first + timedelta(days=int(day) - 1)
            if exact.month == month:
                yield exact, exact + MENTIONED_WITHIN


def _relative(match: re.Match[str], today: date) -> Period:
    """Return the calendar week, month or year that a match of `_RELATIVE` names."""
    count = match["count"] or match["many"]
    back = parse_number(count) if count else _BACK.get((match["back"] or match["which"]).lower(), 0)
    unit = (match["unit"] or match["ago"] or match["span"] or match["spans"]).lower()
    if unit in ("年", "year"):
        start, step = date(today.year, 1, 1), relativedelta(years=1)
    elif unit in ("月", "month"):
        start, step = today.replace(day=1), relativedelta(months=1)
    else:
        start, step = today - timedelta(days=today.weekday()), relativedelta(weeks=1)
    return start - step * back, start - step * (back - 1)
