"""The time, behind one name so that it can be passed in."""

from collections.abc import Callable
from datetime import datetime, tzinfo

Clock = Callable[[], datetime]


def now(zone: tzinfo | None = None) -> datetime:
    """The time in the shop's zone or the local one, since "yesterday" is the speaker's."""
    return datetime.now().astimezone(zone)
