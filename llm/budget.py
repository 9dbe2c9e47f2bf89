"""The daily budget of model tokens, shared by all processes that use a home."""

import logging
import threading

from cachetools import TTLCache
from sqlalchemy import Connection

from regulars.storage.home import Home

log = logging.getLogger(__name__)


CACHE_SECONDS = 1


class Budget:
    """Counts the tokens used today against a limit of `most`."""

    def __init__(self, home: Home, most: int) -> None:
        self._home = home
        self._daily_limit = most
        self._warned_on = ""
        self._totals: TTLCache[str, int] = TTLCache(1, CACHE_SECONDS)
        self._cache_lock = threading.Lock()

    def is_spent(self) -> bool:
        """Whether today's tokens are used up.

        If so, the built-in responder answers and rules do the reflection until midnight.
        """
        with self._cache_lock:
            total = self._totals.get(self._todays_key())
        if total is None:
            total = self._home.counters.get(self._todays_key())
            self._cache_total(total)
        spent = total >= self._daily_limit
        if spent and self._warned_on != self._todays_key():
            self._warned_on = self._todays_key()
            log.warning(
                "Today's %d model tokens (REGULARS_DAILY_TOKENS) are spent.", self._daily_limit
            )
        return spent

    def spend(self, tokens: int, within: Connection | None = None) -> None:
        """Add `tokens` to today's total, in the transaction `within` if one is given."""
        if tokens:
            # The key has the date, so its window need only outlast the longest day.
            self._cache_total(
                self._home.counters.add(self._todays_key(), 26 * 3600, tokens, within)
            )

    def _cache_total(self, total: int) -> None:
        with self._cache_lock:
            self._totals[self._todays_key()] = total

    def _todays_key(self) -> str:
        return f"tokens:{self._home.clock().date()}"
