"""The time, behind one name so that it can be passed in."""

from collections.abc import Callable
from datetime import datetime, tzinfo

Clock = Callable[[], datetime]


def now(zone: tzinfo | None = None) -> datetime:
    """In the shop's zone or the local one, since "yesterday" means the speaker's yesterday."""
    return datetime.now().astimezone(zone)
