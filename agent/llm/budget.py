"""The day's allowance of model tokens, shared by every process on a home."""

import logging
import math
import time

from sqlalchemy import Connection

from regulars.storage.home import Home

log = logging.getLogger(__name__)


FRESH_SECONDS = 1


class Budget:
    def __init__(self, home: Home, most: int) -> None:
        self._home = home
        self._most = most
        self._warned = ""
        self._total, self._seen_at = 0, -math.inf

    def is_spent(self) -> bool:
        """If so, the built-in responder answers and rules reflect until the shop's midnight."""
        if time.monotonic() - self._seen_at > FRESH_SECONDS:
            self._see(self._home.counters.get(self._today()))
        spent = self._total >= self._most
        if spent and self._warned != self._today():
            self._warned = self._today()
            log.warning("Today's %d model tokens (REGULARS_DAILY_TOKENS) are spent.", self._most)
        return spent

    def spend(self, tokens: int, within: Connection | None = None) -> None:
        if tokens:
            self._see(self._home.counters.add(self._today(), 26 * 3600, tokens, within))

    def _see(self, total: int) -> None:
        self._total, self._seen_at = total, time.monotonic()

    def _today(self) -> str:
        return f"tokens:{self._home.clock().date()}"
