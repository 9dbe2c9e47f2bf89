"""Convert "yesterday" or "in March" into dates, relative to when they were said."""

import re
from datetime import date, datetime, timedelta

from dateutil.relativedelta import relativedelta

from regulars.text.numbers import COUNT, parse_number

_DAY_OFFSETS = {
    "the day before yesterday": -2, "the day after tomorrow": 2,
    "yesterday": -1, "last night": -1, "today": 0, "tomorrow": 1,
    "大前天": -3, "前天": -2, "昨天": -1, "昨晚": -1, "今天": 0, "明天": 1, "后天": 2,
}  # fmt: skip
_MONTH_NAMES = (
    "january february march april may june july august september october november december"
)
MONTHS = _MONTH_NAMES.split()
_RELATIVE = re.compile(
    rf"(?<![a-z])(?:(?a:{'|'.join(_DAY_OFFSETS)})"
    rf"|(?P<count>{COUNT})(?: days? ago|天前))(?![a-z]| \(\d)",
    re.IGNORECASE,
)


def annotate_dates(text: str, said_at: datetime) -> str:
    """Add the date after each relative day: "yesterday" becomes "yesterday (2025-03-01)"."""
    return _RELATIVE.sub(lambda match: f"{match[0]} ({_day(match, said_at.date())})", text)


def relative_days_in(text: str, today: date) -> list[date]:
    """Return the date of each relative day in `text`, such as "3 days ago"."""
    return [_day(match, today) for match in _RELATIVE.finditer(text)]


def absolute_date(value: str, said_at: datetime) -> str:
    """Return the ISO date if `value` is just a relative day, and otherwise `value` itself."""
    match = _RELATIVE.fullmatch(value)
    return str(_day(match, said_at.date())) if match else value


def past_month(value: str, said_at: datetime) -> date | None:
    """Return the first day of the month that `value` names, such as "2025-03", "March" or "3月".

    A month without a year is the latest one that had begun by `said_at`.
    """
    if iso := re.match(r"(\d{4})-(0[1-9]|1[0-2])", value):
        return date(int(iso[1]), int(iso[2]), 1)
    chinese = re.search(rf"({COUNT})\s*月", value)
    english = (n for n, name in enumerate(MONTHS, 1) if name in value.lower())
    month = parse_number(chinese[1]) if chinese else next(english, 0)
    if not 1 <= month <= 12:
        return None
    year = said_at.year - 1 if month > said_at.month else said_at.year
    return date(year, month, 1)


def parse_duration(value: str) -> relativedelta | None:
    """Parse a period of months or years, such as "two years", "6-month" or "半年"."""
    if "半年" in value:
        return relativedelta(months=6)
    match = re.search(rf"({COUNT})?[ -]?(?:(year|年)|month|个月)", value.lower())
    if match is None:
        return None
    return relativedelta(months=parse_number(match[1] or "1") * (12 if match[2] else 1))


def _day(match: re.Match[str], today: date) -> date:
    days = -parse_number(match["count"]) if match["count"] else _DAY_OFFSETS[match[0].lower()]
    return today + timedelta(days=days)
