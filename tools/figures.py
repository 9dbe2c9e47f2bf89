"""How the agent is doing: a row for each reply, and the sums by day."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from sqlalchemy import ColumnElement, Connection, case, delete, func, select, update

from regulars.storage.database.engine import upsert
from regulars.storage.database.tables import replies
from regulars.storage.home import Home

UNANSWERED_SHOWN = 30


@dataclass(frozen=True)
class Day:
    day: date
    conversations: int = 0
    with_staff: int = 0
    replies: int = 0
    with_memory: int = 0
    rated: int = 0
    helpful: int = 0
    tokens: int = 0


class Figures:
    def __init__(self, home: Home) -> None:
        self._home = home

    @contextmanager
    def recording(self, **row: object) -> Iterator[Connection]:
        """Add a reply's row, in a transaction that other counts of that reply may share."""
        with self._home.database.begin(synced=False) as connection:
            upsert(connection, replies, row | {"day": str(self._home.clock().date())})
            yield connection

    def rate(self, owner: str, reply_id: str, helpful: bool) -> bool:
        """Record a thumbs up or down. False if they have had no such reply."""
        theirs = update(replies).where(replies.c.id == reply_id, replies.c.owner == owner)
        with self._home.database.begin() as connection:
            return bool(connection.execute(theirs.values(helpful=helpful)).rowcount)

    def ratings(self, owner: str) -> dict[str, bool]:
        rated = (replies.c.owner == owner) & replies.c.helpful.is_not(None)
        with self._home.database.connect() as connection:
            rows = connection.execute(select(replies.c.id, replies.c.helpful).where(rated))
            return {row.id: row.helpful for row in rows}

    def days(self, count: int) -> list[Day]:
        today, c = self._home.clock().date(), replies.c
        wanted = [today - timedelta(days=back) for back in reversed(range(count))]
        query = select(
            c.day,
            func.count(c.thread_id.distinct()),
            func.count(_when(c.needed_staff, c.thread_id).distinct()),
            func.count(),
            func.count(_when(c.recalled, 1)),
            func.count(c.helpful),
            func.count(_when(c.helpful, 1)),
            func.sum(c.tokens),
        )
        with self._home.database.connect() as connection:
            rows = connection.execute(query.where(c.day >= str(wanted[0])).group_by(c.day))
            found: dict[str, Any] = {row[0]: row[1:] for row in rows}
        return [Day(day, *found.get(str(day), ())) for day in wanted]

    def unanswered(self) -> list[tuple[str, str, str]]:
        """The owner, thread and id of the latest replies that had no answer to give."""
        query = select(replies.c.owner, replies.c.thread_id, replies.c.id).where(
            replies.c.unanswered
        )
        with self._home.database.connect() as connection:
            rows = connection.execute(query.order_by(replies.c.day.desc()).limit(UNANSWERED_SHOWN))
            return [(row.owner, row.thread_id, row.id) for row in rows]

    def erase(self, owner: str) -> None:
        with self._home.database.begin() as connection:
            connection.execute(delete(replies).where(replies.c.owner == owner))


def _when(condition: ColumnElement[bool], value: object) -> ColumnElement[Any]:
    return case((condition, value))
