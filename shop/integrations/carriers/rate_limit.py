"""A limit on requests per second, shared by every process that uses a home."""

import json
from collections.abc import Callable

from regulars.storage.database.marks import get_mark, set_mark
from regulars.storage.home import Home

_WINDOW_SECONDS = (
    1.05  # a little over a second, since requests vary in how long they take to arrive
)


class RateLimit:
    """Allows `limit` requests in any second. `patience` is the seconds to wait for its lock.

    It uses a sliding window, because a fixed one lets twice the limit through at its edge.
    """

    def __init__(
        self, home: Home, name: str, limit: int, patience: float, sleep: Callable[[float], None]
    ) -> None:
        self._home = home
        self._name = f"pace:{name}"
        self._limit = limit
        self._patience = patience
        self._sleep = sleep

    def wait(self) -> None:
        """Block until another request may be sent, and count that request."""
        home = self._home
        with home.locks.hold("tracking service", self._name, patience=self._patience):
            with home.database.connect() as connection:
                stored = get_mark(connection, self._name)
            sent = json.loads(stored or "[]")
            if len(sent) >= self._limit:
                age = max(home.clock().timestamp() - sent[-self._limit], 0)
                if age < _WINDOW_SECONDS:
                    self._sleep(_WINDOW_SECONDS - age)
            sent = [*sent, home.clock().timestamp()][-self._limit :]
            with home.database.begin() as connection:
                set_mark(connection, self._name, json.dumps(sent))
