"""Dates and times as people write them."""

import re
import warnings
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta, tzinfo

from dateutil import parser

from regulars.shop.importing.cells import CellError, shown
from regulars.text.words import normalize_unicode

_YEAR_FIRST = re.compile(r"(\d{4}) ?[-/.年] ?(\d\d?) ?[-/.月] ?(\d\d?)(?!\d) ?[日号]?(.*)")
_YEAR_LAST = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)(?!\d)(.*)")
_ISO = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:|$)")
_EXCEL_EPOCH = date(1899, 12, 30)
_ZONES = {"UTC": 0, "GMT": 0, "EST": -5, "EDT": -4, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8}
_ZONES |= {"PDT": -7, "CET": 1, "CEST": 2, "HKT": 8, "SGT": 8, "JST": 9, "KST": 9}
_OFFSETS = {name: hours * 3600 for name, hours in _ZONES.items()}


class DateReader:
    """Reads the dates of one file. Those that are clear settle those like 01/02/2026, or else
    `usual` does, and `assumed` then has an example."""

    def __init__(
        self, cells: Iterable[str], dates: str | None, usual: str | None, chinese: bool
    ) -> None:
        self._possible: tuple[str, ...]
        if dates:
            self._possible = (dates,)
        elif chinese:
            self._possible = ("dmy", "mdy", "ymd")
        else:
            self._possible = ("dmy", "mdy")
        readings = (_readings(cell, self._possible) for cell in set(cells))
        self._shown = {order for found in readings if len(found) == 1 for order in found}
        self._usual = usual
        self.assumed: str | None = None

    def read(self, cell: str, zone: tzinfo | None) -> datetime:
        try:
            moment = self._parse(cell)
            if not 1971 <= moment.year <= 2200:
                raise ValueError(moment)
            moment = moment if moment.tzinfo or not zone else moment.replace(tzinfo=zone)
            return moment.astimezone(UTC)
        except CellError:
            raise
        except (ValueError, ArithmeticError, OSError):
            raise CellError(
                f"{shown(cell)} is not a date. Write it as 2026-10-31 14:05, or leave it blank."
            ) from None

    def _parse(self, cell: str) -> datetime:
        if _ISO.match(cell):
            with suppress(ValueError):
                return datetime.fromisoformat(cell)
        text = _plain(cell)
        if re.fullmatch(r"\d+(?:[.,]\d+)?", text):
            return _numeric(text.replace(",", "."))
        if found := _YEAR_FIRST.fullmatch(text):
            return _at(date(int(found[1]), int(found[2]), int(found[3])), found[4])
        if found := _YEAR_LAST.fullmatch(text):
            return _at(self._day(cell, dotted=found[2] == "."), found[5])
        return _in_words(text)

    def _day(self, cell: str, dotted: bool) -> date:
        readings = _readings(cell, self._possible)
        if not readings:
            raise ValueError(cell)
        days = {readings[order] for order in readings.keys() & self._shown or readings}
        if len(days) == 1:
            return days.pop()
        if not self._shown and dotted and "ymd" not in readings:
            return readings["dmy"]
        if not self._shown and self._usual in readings:
            self.assumed = f"{shown(cell)} was read as {readings[self._usual]}"
            return readings[self._usual]
        choices = " or ".join(f"--dates {order} ({day})" for order, day in readings.items())
        raise CellError(f"the date {shown(cell)} is ambiguous. Say which with {choices}.")


def _plain(cell: str) -> str:
    text = " ".join(normalize_unicode(cell[:100]).split())
    return re.sub(r"^[A-Za-z]{3,9},? (?=\d+[-/.]\d)|\(?(?:星期|周)[一二三四五六日天]\)?", "", text)


def _readings(cell: str, orders: Iterable[str]) -> dict[str, date]:
    found = None if _ISO.match(cell) else _YEAR_LAST.fullmatch(_plain(cell))
    if not found:
        return {}
    readings = {}
    for order in orders:
        part = dict(zip(order, map(int, found.group(1, 3, 4)), strict=True))
        year = part["y"] + 2000 if part["y"] < 100 else part["y"]
        with suppress(ValueError):
            readings[order] = date(year, part["m"], part["d"])
    return readings


def _numeric(text: str) -> datetime:
    """A date given as Excel's count of days, as digits run together, or as Unix time."""
    digits = len(text.partition(".")[0])
    if digits == 5:
        return _at(_EXCEL_EPOCH, "") + timedelta(seconds=round(float(text) * 86400))
    if digits in (8, 12, 14):
        return datetime.fromisoformat(f"{text[:8]}T{text[8:] or '00'}")
    if digits in (10, 13):
        return datetime.fromtimestamp(float(text) / 10 ** (digits - 10), UTC)
    raise ValueError(text)


def _at(day: date, clock: str) -> datetime:
    half = ""
    if re.search("下午|晚上", clock):
        half = " PM"
    elif re.search("上午|凌晨", clock):
        half = " AM"
    clock = re.sub(r"[上下中]午|晚上|凌晨|秒|分$", "", clock)
    clock = re.sub("[时点]$", ":00", clock)
    clock = re.sub(r"(?<=\d)[时点分](?=\d)", ":", clock)
    clock = clock.lstrip(" ,T").rstrip(" ,")
    clock = re.sub(r"^(\d\d?)\.(\d\d)(?:\.(\d\d))?$", lambda m: ":".join(m.groups("00")), clock)
    with suppress(ValueError):
        has_one_digit_hour = clock.find(":") == 1
        padded = clock.zfill(len(clock) + 1) if has_one_digit_hour else clock
        return datetime.fromisoformat(f"{day} {padded}{half}".strip())
    return _in_words(f"{day} {clock}{half}")


def _in_words(text: str) -> datetime:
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
