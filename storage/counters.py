"""Counts within a window of time, shared by every process: what rate limits are made of."""

from datetime import timedelta

from sqlalchemy import Engine, delete, select

from regulars.storage.clock import Clock
from regulars.storage.database import insert_into
from regulars.storage.ids import digest
from regulars.storage.tables import counters


class Counters:
    """A window opens with its first count. Keys are stored as digests."""

    def __init__(self, database: Engine, clock: Clock) -> None:
        self._database = database
        self._clock = clock

    def add(self, key: str, seconds: float, amount: int = 1) -> int:
        """Returns the window's total, this amount included."""
        now = self._clock()
        row = {"key": digest(key), "count": amount, "ends_at": now + timedelta(seconds=seconds)}
        with self._database.begin() as connection:
            connection.execute(delete(counters).where(counters.c.ends_at <= now))
            statement = insert_into(connection, counters).values(row)
            statement = statement.on_conflict_do_update(
                counters.primary_key, set_={"count": counters.c.count + amount}
            )
            return int(connection.scalar(statement.returning(counters.c.count)) or 0)

    def get(self, key: str) -> int:
        live = (counters.c.key == digest(key)) & (counters.c.ends_at > self._clock())
        with self._database.connect() as connection:
            return int(connection.scalar(select(counters.c.count).where(live)) or 0)
