"""Counts within a window of time, shared by every process: what rate limits are made of."""

from contextlib import nullcontext
from datetime import timedelta
from functools import cache

from sqlalchemy import Connection, Executable, bindparam, case, delete

from regulars.storage.clock import Clock
from regulars.storage.database.engine import Database, insert_for, rows_by
from regulars.storage.database.tables import Moment, counters
from regulars.storage.ids import digest


class Counters:
    """Counts by key. A window opens with its first count. Keys are stored as digests."""

    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock

    def add(
        self, key: str, seconds: float, amount: int = 1, within: Connection | None = None
    ) -> int:
        """Count `amount`, and return the window's total."""
        now = self._clock()
        row = {"key": digest(key), "count": amount, "ends_at": now + timedelta(seconds=seconds)}
        with nullcontext(within) if within else self._database.begin(synced=False) as connection:
            total = int(
                connection.scalar(_adding(connection.dialect.name), row | {"now": now}) or 0
            )
        if total == amount and within is None:  # a new window, so clear away those that have ended
            with self._database.begin(synced=False) as connection:
                connection.execute(delete(counters).where(counters.c.ends_at <= now))
        return total

    def get(self, key: str) -> int:
        with self._database.connect() as connection:
            row = (
                connection.execute(rows_by(counters.c.key), {"value": digest(key)})
                .mappings()
                .first()
            )
        return int(row["count"]) if row and row["ends_at"] > self._clock() else 0


@cache
def _adding(dialect: str) -> Executable:
    statement = insert_for(dialect, counters)
    new, ended = statement.excluded, counters.c.ends_at <= bindparam("now", type_=Moment)
    changes = {
        "count": case((ended, 0), else_=counters.c.count) + new["count"],
        "ends_at": case((ended, new["ends_at"]), else_=counters.c.ends_at),
    }
    statement = statement.on_conflict_do_update(counters.primary_key, set_=changes)
    return statement.returning(counters.c.count)
