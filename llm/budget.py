"""The day's allowance of model tokens, shared by every process on a home."""

import logging
import threading

from cachetools import TTLCache
from sqlalchemy import Connection

from regulars.storage.home import Home

log = logging.getLogger(__name__)


FRESH_SECONDS = 1


class Budget:
    def __init__(self, home: Home, most: int) -> None:
        self._home = home
        self._most = most
        self._warned = ""
        self._totals: TTLCache[str, int] = TTLCache(1, FRESH_SECONDS)
        self._caching = threading.Lock()

    def is_spent(self) -> bool:
        """Whether it is gone. Then the responder answers and rules reflect until midnight."""
        with self._caching:
            total = self._totals.get(self._today())
        if total is None:
            total = self._home.counters.get(self._today())
            self._see(total)
        spent = total >= self._most
        if spent and self._warned != self._today():
            self._warned = self._today()
            log.warning("Today's %d model tokens (REGULARS_DAILY_TOKENS) are spent.", self._most)
        return spent

    def spend(self, tokens: int, within: Connection | None = None) -> None:
        if tokens:
            self._see(self._home.counters.add(self._today(), 26 * 3600, tokens, within))

    def _see(self, total: int) -> None:
        with self._caching:
            self._totals[self._today()] = total

    def _today(self) -> str:
        return f"tokens:{self._home.clock().date()}"
