"""So many requests in any second, counted across every process on a home."""

import json
from collections.abc import Callable

from regulars.storage.database.marks import get_mark, set_mark
from regulars.storage.home import Home

_SECOND = 1.05  # requests do not all take equally long to arrive


class RateLimit:
    """Keeps the last times of sending: a fixed window lets twice the limit through at its edge."""

    def __init__(
        self, home: Home, name: str, limit: int, patience: float, sleep: Callable[[float], None]
    ) -> None:
        self._home = home
        self._name = f"pace:{name}"
        self._limit = limit
        self._patience = patience
        self._sleep = sleep

    def wait(self) -> None:
        home = self._home
        with home.locks.hold("tracking service", self._name, patience=self._patience):
            with home.database.connect() as connection:
                stored = get_mark(connection, self._name)
            sent = json.loads(stored or "[]")
            if len(sent) >= self._limit:
                age = max(home.clock().timestamp() - sent[-self._limit], 0)
                if age < _SECOND:
                    self._sleep(_SECOND - age)
            sent = [*sent, home.clock().timestamp()][-self._limit :]
            with home.database.begin() as connection:
                set_mark(connection, self._name, json.dumps(sent))
