"""The day's allowance of model tokens, shared by every process on a home."""

import logging

from sqlalchemy import Connection

from regulars.storage.home import Home

log = logging.getLogger(__name__)


class Budget:
    def __init__(self, home: Home, most: int) -> None:
        self._home = home
        self._most = most
        self._warned = ""

    def is_spent(self) -> bool:
        """If so, the built-in responder answers and rules reflect until the shop's midnight."""
        spent = self._home.counters.get(self._today()) >= self._most
        if spent and self._warned != self._today():
            self._warned = self._today()
            log.warning("Today's %d model tokens (REGULARS_DAILY_TOKENS) are spent.", self._most)
        return spent

    def spend(self, tokens: int, within: Connection | None = None) -> None:
        if tokens:
            self._home.counters.add(self._today(), 26 * 3600, tokens, within)

    def _today(self) -> str:
        return f"tokens:{self._home.clock().date()}"
