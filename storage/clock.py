"""The time, behind one name so that it can be passed in."""

from collections.abc import Callable
from datetime import datetime

Clock = Callable[[], datetime]


def now() -> datetime:
    """In the local zone, since "yesterday" means the speaker's yesterday."""
    return datetime.now().astimezone()
