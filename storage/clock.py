"""The clock. It is passed in as a function, so that tests can replace it."""

from collections.abc import Callable
from datetime import datetime, tzinfo

Clock = Callable[[], datetime]


def now(zone: tzinfo | None = None) -> datetime:
    """Return the time in the shop's zone, or else the local one.

    It is not UTC, because the date that "yesterday" means depends on the speaker's zone.
    """
    return datetime.now().astimezone(zone)
