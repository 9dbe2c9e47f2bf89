"""A circuit breaker, which spares customers the wait for a provider that keeps failing."""

import time

FAILURES = 3
REST_SECONDS = 20


class CircuitBreaker:
    """Counts a provider's consecutive failures.

    After a few, the breaker opens: only one turn every `REST_SECONDS` tries the provider.
    """

    def __init__(self) -> None:
        self._failures = 0
        self._retry_at = 0.0

    def is_open(self) -> bool:
        """Whether to skip the provider. After failures, a False uses up this period's one try."""
        if self._failures < FAILURES:
            return False
        if time.monotonic() < self._retry_at:
            return True
        self._retry_at = time.monotonic() + REST_SECONDS
        return False

    def failed(self, *, surely: bool = False) -> None:
        """Count a failure. If it will `surely` recur, the breaker opens at once."""
        self._failures += FAILURES if surely else 1
        self._retry_at = time.monotonic() + REST_SECONDS

    def passed(self) -> None:
        """Record a success, which closes the breaker."""
        self._failures = 0
