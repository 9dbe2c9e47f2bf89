"""Parsing the times of imported messages and memories."""

from datetime import datetime, timedelta, tzinfo

from regulars.shop.importing.cells import CellError, quoted
from regulars.shop.importing.dates import DateReader


def parse_past_time(
    date_reader: DateReader, cell: str, zone: tzinfo | None, now: datetime
) -> datetime:
    """Parse a time, capped at `now`. One that is missing or over a day ahead is refused.

    A future time would outrank whatever the customer says next.
    """
    if not cell:
        raise CellError("it has no time.")
    at = parse_time(date_reader, cell, zone)
    if at > now + timedelta(days=1):
        raise CellError(f"{quoted(cell)} was read as {at:%Y-%m-%d}, which is in the future.")
    return min(at, now)


def parse_time(date_reader: DateReader, cell: str, zone: tzinfo | None) -> datetime:
    """Parse a required time. Unlike `DateReader`, its error does not suggest a blank cell."""
    try:
        return date_reader.read(cell, zone)
    except CellError as error:
        raise CellError(str(error).replace(", or leave it blank", "")) from None
