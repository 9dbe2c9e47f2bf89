"""Sparing customers the wait for a provider that keeps failing."""

import time

FAILURES = 3
REST_SECONDS = 20


class CircuitBreaker:
    """Counts a provider's failures.

    After a few failures in a row, only one turn in each spell tries the provider.
    """

    def __init__(self) -> None:
        self._failures = 0
        self._until = 0.0

    def is_open(self) -> bool:
        """Whether to leave the provider alone. A False after failures is this spell's one try."""
        if self._failures < FAILURES:
            return False
        if time.monotonic() < self._until:
            return True
        self._until = time.monotonic() + REST_SECONDS
        return False

    def failed(self, *, surely: bool = False) -> None:
        """Count a failure. One that will `surely` recur needs no others."""
        self._failures += FAILURES if surely else 1
        self._until = time.monotonic() + REST_SECONDS

    def passed(self) -> None:
        self._failures = 0
