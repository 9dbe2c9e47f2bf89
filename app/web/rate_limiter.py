"""Limits on how often a visitor may do something, counted across every server on the home."""

from fastapi import HTTPException, Request

from regulars.storage.counters import Counters
from regulars.text.locales import Message


class RateLimiter:
    """Counts uses under a key, and refuses those that are over a limit."""

    def __init__(self, counters: Counters) -> None:
        self._counters = counters

    def count(self, key: str, most: int, seconds: int = 60, *, waits: bool = True) -> None:
        """Count one use, and raise a 429 if there have been more than `most` within `seconds`.

        Unless it `waits`, the use goes uncounted while the database is busy.
        """
        add = self._counters.add if waits else self._counters.add_unless_busy
        if add(key, seconds) > most:
            wait = {"Retry-After": str(seconds)}
            raise HTTPException(429, Message("error.request.too_many"), wait)


def address_of(request: Request) -> str:
    return request.client.host if request.client else ""
