"""Fixed-window counters for rate limits, shared by all processes through the database."""

from contextlib import nullcontext
from datetime import UTC, datetime, timedelta
from functools import cache

from sqlalchemy import Connection, Executable, bindparam, case, delete, func, select

from regulars.storage.clock import Clock
from regulars.storage.database.engine import Database, insert_for
from regulars.storage.database.tables import UtcDateTime, counters
from regulars.storage.ids import digest

_UNLOCKED_KEYS = select(counters.c.key).with_for_update(skip_locked=True).correlate(None)
_DELETE_EXPIRED = delete(counters).where(
    counters.c.key.in_(_UNLOCKED_KEYS.where(counters.c.ends_at <= bindparam("now")))
)
_SERVER_TIME = select(func.clock_timestamp())


class Counters:
    """Counters by key, each of which resets when its time window ends.

    A window starts with its first count. Keys are stored as digests.

    A wrong clock cannot lengthen a window: on PostgreSQL all machines use the server's clock, and a
    window that seems to start in the future (the clock was set back) is moved to start now.
    """

    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock

    def add(
        self, key: str, window_seconds: float, amount: int = 1, within: Connection | None = None
    ) -> int:
        """Add `amount` to the key's count, and return the total in its current window.

        `within` is a transaction to join. Without it, the call makes its own.
        """
        with nullcontext(within) if within else self._database.begin(synced=False) as connection:
            now = self._now(connection)
            row = {
                "key": digest(key),
                "count": amount,
                "ends_at": now + timedelta(seconds=window_seconds),
                "seconds": window_seconds,
            }
            total = (
                connection.scalar(_add_statement(connection.dialect.name), row | {"now": now}) or 0
            )
            if total == amount:  # a new window, so delete the expired ones
                connection.execute(_DELETE_EXPIRED, {"now": now})
        return int(total)

    def add_unless_busy(self, key: str, seconds: float) -> int:
        """Add one and return the total, without making a read-only request wait.

        If the database is busy, nothing is added and the current total is returned.
        """
        with self._database.unless_busy() as connection:
            return self.add(key, seconds, within=connection)
        return self.get(key)

    def get(self, key: str) -> int:
        """Return the total of the key's current window, or 0 if it has none."""
        if not (rows := self._database.rows_by(counters.c.key, digest(key))):
            return 0
        _, count, ends_at, seconds = rows[0]
        with self._database.connect() as connection:
            seconds_left = (ends_at - self._now(connection)).total_seconds()
        if seconds and seconds_left > seconds + 1:  # the clock was set back, so restart the window
            return self.add(key, seconds, 0)
        return int(count) if seconds_left > 0 else 0

    def _now(self, connection: Connection) -> datetime:
        """Return our clock's time, corrected on PostgreSQL by the server's offset from it."""
        if connection.dialect.name == "sqlite":
            return self._clock()
        server_time: datetime = connection.execute(_SERVER_TIME).scalar_one()
        return self._clock() + (server_time - datetime.now(UTC))


@cache
def _add_statement(dialect: str) -> Executable:
    """Build the upsert that adds to a counter, or restarts it if its window has ended."""
    statement = insert_for(dialect, counters)
    new = statement.excluded
    ended = counters.c.ends_at <= bindparam("now", type_=UtcDateTime)
    is_ahead = counters.c.ends_at > new["ends_at"]
    changes = {
        "count": case((ended, 0), else_=counters.c.count) + new["count"],
        "ends_at": case((ended | is_ahead, new["ends_at"]), else_=counters.c.ends_at),
        "seconds": new["seconds"],
    }
    statement = statement.on_conflict_do_update(counters.primary_key, set_=changes)
    return statement.returning(counters.c.count)
