"""Counts within a window of time, shared by every process: what rate limits are made of."""

from contextlib import nullcontext
from datetime import UTC, datetime, timedelta
from functools import cache

from sqlalchemy import Connection, Executable, bindparam, case, delete, func, select

from regulars.storage.clock import Clock
from regulars.storage.database.engine import Database, insert_for
from regulars.storage.database.tables import Moment, counters
from regulars.storage.ids import digest

_UNLOCKED = select(counters.c.key).with_for_update(skip_locked=True).correlate(None)
_ENDED = delete(counters).where(
    counters.c.key.in_(_UNLOCKED.where(counters.c.ends_at <= bindparam("now")))
)
_SERVER_TIME = select(func.clock_timestamp())


class Counters:
    """Counts by key. A window opens with its first count. Keys are stored as digests.

    No clock stretches a window. Machines go by their database's clock, and a window that seems to
    begin in the future, as after a clock is set back, is moved to begin now.
    """

    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock

    def add(
        self, key: str, seconds: float, amount: int = 1, within: Connection | None = None
    ) -> int:
        """Count `amount`, and return the window's total."""
        with nullcontext(within) if within else self._database.begin(synced=False) as connection:
            now = self._now(connection)
            ends_at = now + timedelta(seconds=seconds)
            row = {"key": digest(key), "count": amount, "ends_at": ends_at, "seconds": seconds}
            total = connection.scalar(_adding(connection.dialect.name), row | {"now": now}) or 0
            if total == amount:  # a new window, so clear away those that have ended
                connection.execute(_ENDED, {"now": now})
        return int(total)

    def add_unless_busy(self, key: str, seconds: float) -> int:
        """Count one, for a limit that must not make a read wait."""
        with self._database.unless_busy() as connection:
            return self.add(key, seconds, within=connection)
        return self.get(key)

    def get(self, key: str) -> int:
        if not (found := self._database.rows_by(counters.c.key, digest(key))):
            return 0
        _, count, ends_at, seconds = found[0]
        with self._database.connect() as connection:
            left = (ends_at - self._now(connection)).total_seconds()
        if seconds and left > seconds + 1:
            return self.add(key, seconds, 0)
        return int(count) if left > 0 else 0

    def _now(self, connection: Connection) -> datetime:
        if connection.dialect.name == "sqlite":
            return self._clock()
        theirs: datetime = connection.execute(_SERVER_TIME).scalar_one()
        return self._clock() + (theirs - datetime.now(UTC))


@cache
def _adding(dialect: str) -> Executable:
    statement = insert_for(dialect, counters)
    new, ended = statement.excluded, counters.c.ends_at <= bindparam("now", type_=Moment)
    is_ahead = counters.c.ends_at > new["ends_at"]
    changes = {
        "count": case((ended, 0), else_=counters.c.count) + new["count"],
        "ends_at": case((ended | is_ahead, new["ends_at"]), else_=counters.c.ends_at),
        "seconds": new["seconds"],
    }
    statement = statement.on_conflict_do_update(counters.primary_key, set_=changes)
    return statement.returning(counters.c.count)
