"""The time of something that has already happened."""

from datetime import datetime, timedelta, tzinfo

from regulars.shop.importing.cells import CellError, shown
from regulars.shop.importing.dates import DateReader


def past_time(moments: DateReader, cell: str, zone: tzinfo | None, now: datetime) -> datetime:
    """A missing or future time is refused, since it would outrank what the customer says next."""
    if not cell:
        raise CellError("it has no time.")
    at = any_time(moments, cell, zone)
    if at > now + timedelta(days=1):
        raise CellError(f"{shown(cell)} was read as {at:%Y-%m-%d}, which is in the future.")
    return min(at, now)


def any_time(moments: DateReader, cell: str, zone: tzinfo | None) -> datetime:
    try:
        return moments.read(cell, zone)
    except CellError as error:
        raise CellError(str(error).replace(", or leave it blank", "")) from None
