"""Counting the messages that the agent did not answer, so that staff can see how many and why.

Nothing of a message or its sender is kept.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import delete, func, select

from regulars.app.channels.channel import PassedOver, PassReason
from regulars.storage.database.engine import insert_for
from regulars.storage.database.tables import passed_over
from regulars.storage.home import Home
from regulars.storage.ids import digest

COUNTED_FOR = timedelta(days=30)


@dataclass(frozen=True)
class PassedOverTotal:
    """How many of a channel's messages were passed over for one reason, and when the last was."""

    channel: str
    reason: PassReason
    messages: int
    last_at: datetime


class PassedOverCounts:
    """Records passed-over messages, and totals those of the last `COUNTED_FOR`."""

    def __init__(self, home: Home) -> None:
        self._home = home

    def add(self, channel: str, message: PassedOver) -> None:
        """Count the message, unless it has been counted already."""
        now = self._home.clock()
        row = {"id": digest(channel, message.id), "channel": channel, "at": now}
        row |= {"reason": message.reason, "messages": message.messages}
        with self._home.database.begin() as connection:
            connection.execute(delete(passed_over).where(passed_over.c.at < now - COUNTED_FOR))
            insert = insert_for(connection.dialect.name, passed_over).values(row)
            connection.execute(insert.on_conflict_do_nothing())

    def totals(self) -> list[PassedOverTotal]:
        """Return a total for each channel and reason, the most recent first."""
        columns = passed_over.c
        last_at = func.max(columns.at)
        query = (
            select(columns.channel, columns.reason, func.sum(columns.messages), last_at)
            .where(columns.at >= self._home.clock() - COUNTED_FOR)
            .group_by(columns.channel, columns.reason)
            .order_by(last_at.desc())
        )
        with self._home.database.connect() as connection:
            return [PassedOverTotal(*row) for row in connection.execute(query)]
