"""Parsing dates and times in the many formats that exports and spreadsheets use."""

import re
import warnings
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta, tzinfo

from dateutil import parser

from regulars.shop.importing.cells import CellError, quoted
from regulars.text.locales import Either, Message
from regulars.text.words import normalize_unicode

_YEAR_FIRST = re.compile(r"(\d{4}) ?[-/.年] ?(\d\d?) ?[-/.月] ?(\d\d?)(?!\d) ?[日号]?(.*)")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?!\d)(.*)")
_ISO = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:|$)")
_EXCEL_EPOCH = date(1899, 12, 30)
_ZONES = {"UTC": 0, "GMT": 0, "EST": -5, "EDT": -4, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8}
"""Hours ahead of UTC, by time zone abbreviation."""
_ZONES |= {"PDT": -7, "CET": 1, "CEST": 2, "HKT": 8, "SGT": 8, "JST": 9, "KST": 9}
_OFFSETS = {name: hours * 3600 for name, hours in _ZONES.items()}


class DateReader:
    """Parses the dates of one file.

    A date such as 01/02/2026 is ambiguous. Its order ("dmy", "mdy" or "ymd") is `dates` if that is
    given, or else is inferred from the file's other `cells`. Failing that, the `usual` order is
    used, and `assumed` then holds a note for the merchant.
    """

    def __init__(
        self, cells: Iterable[str], dates: str | None, usual: str | None, chinese: bool
    ) -> None:
        self._possible_orders: tuple[str, ...]
        if dates:
            self._possible_orders = (dates,)
        elif chinese:
            self._possible_orders = ("dmy", "mdy", "ymd")
        else:
            self._possible_orders = ("dmy", "mdy")
        readings = (_possible_dates(cell, self._possible_orders) for cell in set(cells))
        self._proven_orders = {order for days in readings if len(days) == 1 for order in days}
        self._usual = usual
        self.assumed: Message | None = None

    def read(self, cell: str, zone: tzinfo | None) -> datetime:
        """Return the cell's time in UTC. `zone` is used if it has none; None is the machine's."""
        try:
            moment = self._parse(cell)
            if not 1971 <= moment.year <= 2200:
                raise ValueError(moment)
            moment = moment if moment.tzinfo or not zone else moment.replace(tzinfo=zone)
            return moment.astimezone(UTC)
        except CellError:
            raise
        except (ValueError, ArithmeticError, OSError):
            raise CellError(Message("error.cell.not_a_date", cell=quoted(cell))) from None

    def _parse(self, cell: str) -> datetime:
        if _ISO.match(cell):
            with suppress(ValueError):
                return datetime.fromisoformat(cell)
        text = _normalize(cell)
        if re.fullmatch(r"\d+(?:[.,]\d+)?", text):
            return _parse_number(text.replace(",", "."))
        if match := _YEAR_FIRST.fullmatch(text):
            return _with_time(date(int(match[1]), int(match[2]), int(match[3])), match[4])
        if match := _YEAR_LAST.fullmatch(text):
            return _with_time(self._resolve_day(cell, dotted=match[2] == "."), match[5])
        return _parse_free_form(text)

    def _resolve_day(self, cell: str, dotted: bool) -> date:
        """Return the date of a cell such as 01/02/2026. With dots, the day is first by default."""
        readings = _possible_dates(cell, self._possible_orders)
        if not readings:
            raise ValueError(cell)
        days = {readings[order] for order in readings.keys() & self._proven_orders or readings}
        if len(days) == 1:
            return days.pop()
        if not self._proven_orders and dotted and "ymd" not in readings:
            return readings["dmy"]
        if not self._proven_orders and self._usual in readings:
            day = readings[self._usual]
            self.assumed = Message(
                "error.note.date_assumed", cell=quoted(cell), day=day.isoformat()
            )
            return day
        choices = Either([f"--dates {order} ({day})" for order, day in readings.items()])
        raise CellError(
            Message(
                "error.cell.ambiguous_date",
                cell=quoted(cell),
                choices=choices,
                days=Either(sorted(days)),
            )
        )


def _normalize(cell: str) -> str:
    """Normalize a cell's spaces and characters, and drop the name of the weekday."""
    text = " ".join(normalize_unicode(cell[:100]).split())
    return re.sub(r"^[A-Za-z]{3,9},? (?=\d+[-/.]\d)|\(?(?:星期|周)[一二三四五六日天]\)?", "", text)


def _possible_dates(cell: str, orders: Iterable[str]) -> dict[str, date]:
    """Return the date that a cell such as 01/02/26 means under each order that is valid for it."""
    match = None if _ISO.match(cell) else _YEAR_LAST.fullmatch(_normalize(cell))
    if not match:
        return {}
    readings = {}
    for order in orders:
        part = dict(zip(order, map(int, match.group(1, 3, 4)), strict=True))
        year = part["y"] + 2000 if part["y"] < 100 else part["y"]
        with suppress(ValueError):
            readings[order] = date(year, part["m"], part["d"])
    return readings


def _parse_number(text: str) -> datetime:
    """Parse Excel's count of days, digits run together (20261031), or Unix time."""
    digits = len(text.partition(".")[0])
    if digits == 5:
        return _with_time(_EXCEL_EPOCH, "") + timedelta(seconds=round(float(text) * 86400))
    if digits in (8, 12, 14):
        return datetime.fromisoformat(f"{text[:8]}T{text[8:] or '00'}")
    if digits in (10, 13):
        return datetime.fromtimestamp(float(text) / 10 ** (digits - 10), UTC)
    raise ValueError(text)


def _with_time(day: date, clock: str) -> datetime:
    """Combine a date with a time of day such as "14:05", "9.30" or "下午2点"."""
    am_pm = ""
    if re.search("下午|晚上", clock):
        am_pm = " PM"
    elif re.search("上午|凌晨", clock):
        am_pm = " AM"
    clock = re.sub(r"[上下中]午|晚上|凌晨|秒|分$", "", clock)
    clock = re.sub("[时点]$", ":00", clock)
    clock = re.sub(r"(?<=\d)[时点分](?=\d)", ":", clock)
    clock = clock.lstrip(" ,T").rstrip(" ,")
    clock = re.sub(r"^(\d\d?)\.(\d\d)(?:\.(\d\d))?$", lambda m: ":".join(m.groups("00")), clock)
    with suppress(ValueError):
        has_one_digit_hour = clock.find(":") == 1
        padded = clock.zfill(len(clock) + 1) if has_one_digit_hour else clock
        return datetime.fromisoformat(f"{day} {padded}{am_pm}".strip())
    return _parse_free_form(f"{day} {clock}{am_pm}")


def _parse_free_form(text: str) -> datetime:
    """Parse a date such as "31 October 2026" with dateutil. It must have a year, month and day."""
    # dateutil reads GMT+8 as POSIX does, as eight hours behind.
    text = re.sub(r"(?:GMT|UTC) ?(?=[+-]\d)", "", re.sub(r" \([^()]*\)$", "", text))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", parser.UnknownTimezoneWarning)
        first, second = (
            parser.parse(text, default=datetime.fromisoformat(default), tzinfos=_OFFSETS)
            for default in ("2000-01-01", "2004-03-03")
        )
    if first != second:  # the year, the month or the day is missing
        raise ValueError(text)
    return first
