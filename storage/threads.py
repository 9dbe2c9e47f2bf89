"""The record of who owns each thread. It is kept out of graph state, which a caller can write."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import delete, exists, select, update

from regulars.storage.clock import Clock
from regulars.storage.database.engine import Database, upsert
from regulars.storage.database.tables import changes, grants, replies, threads, tickets
from regulars.storage.errors import NotYourThreadError
from regulars.storage.ids import owner_of

ACTIVITY_UPDATE_INTERVAL = timedelta(seconds=10)


@dataclass(frozen=True)
class Thread:
    """A conversation's customer and times."""

    id: str
    customer_id: str | None
    """None for a guest."""
    started_at: datetime
    active_at: datetime
    unread: bool = False
    """Whether staff have written in it since the customer last looked."""

    @property
    def owner(self) -> str:
        return owner_of(self.customer_id, self.id)


class Threads:
    """The table of threads."""

    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock

    def enter(self, thread_id: str, customer_id: str | None) -> None:
        """Register a new thread to this customer, or mark their existing one as active and read.

        The caller must hold the thread's lock.
        """
        existing, now = self.check(thread_id, customer_id), self._clock()
        if existing and now - existing.active_at < ACTIVITY_UPDATE_INTERVAL and not existing.unread:
            return
        row = Thread(thread_id, customer_id, existing.started_at if existing else now, now)
        with self._database.begin(synced=existing is None) as connection:
            upsert(connection, threads, vars(row))

    def check(self, thread_id: str, customer_id: str | None) -> Thread | None:
        """Return the thread, or None if it is new. Raises if it belongs to someone else."""
        thread = self.get(thread_id)
        if thread and thread.customer_id != customer_id:
            raise NotYourThreadError(
                f"Thread {thread_id!r} belongs to someone else."
                " Pass its owner's customer_id, or start a new thread."
            )
        return thread

    def get(self, thread_id: str) -> Thread | None:
        return next((Thread(*row) for row in self._database.rows_by(threads.c.id, thread_id)), None)

    def newest_first(self, customer_id: str | None = None, most: int | None = None) -> list[Thread]:
        """Return up to `most` threads, last active first. With no `customer_id`, everyone's."""
        query = select(threads).order_by(threads.c.active_at.desc()).limit(most)
        if customer_id is not None:
            query = query.where(threads.c.customer_id == customer_id)
        with self._database.connect() as connection:
            return [Thread(*row) for row in connection.execute(query)]

    def mark(self, thread_id: str, *, unread: bool) -> None:
        with self._database.begin() as connection:
            connection.execute(
                update(threads).where(threads.c.id == thread_id).values(unread=unread)
            )

    def has_records_of(self, customer_id: str) -> bool:
        """Whether the customer has any thread, ticket, proposal or reply on record."""
        columns = (threads.c.customer_id, tickets.c.owner, changes.c.owner, replies.c.owner)
        with self._database.connect() as connection:
            return any(connection.scalar(select(exists().where(c == customer_id))) for c in columns)

    def remove(self, thread_id: str) -> None:
        """Delete the thread's row, and its access to the orders that it had verified."""
        with self._database.begin() as connection:
            connection.execute(delete(grants).where(grants.c.thread_id == thread_id))
            connection.execute(delete(threads).where(threads.c.id == thread_id))
