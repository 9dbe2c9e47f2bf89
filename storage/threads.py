"""Who owns each thread. It is kept apart from graph state, which a caller can write to."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import delete, exists, select, update

from regulars.storage.clock import Clock
from regulars.storage.database.engine import Database, upsert
from regulars.storage.database.tables import changes, grants, replies, threads, tickets
from regulars.storage.errors import NotYourThreadError
from regulars.storage.ids import owner_of

STILL_ACTIVE = timedelta(seconds=10)


@dataclass(frozen=True)
class Thread:
    """`unread` says that staff have written in it since its customer last looked."""

    id: str
    customer_id: str | None
    started_at: datetime
    active_at: datetime
    unread: bool = False

    @property
    def owner(self) -> str:
        return owner_of(self.customer_id, self.id)


class Threads:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock

    def enter(self, thread_id: str, customer_id: str | None) -> None:
        """Claim a new thread, or mark one's own as active. The caller holds the thread's lock."""
        known, now = self.check(thread_id, customer_id), self._clock()
        if known and now - known.active_at < STILL_ACTIVE and not known.unread:
            return
        row = Thread(thread_id, customer_id, known.started_at if known else now, now)
        with self._database.begin(synced=known is None) as connection:
            upsert(connection, threads, vars(row))

    def check(self, thread_id: str, customer_id: str | None) -> Thread | None:
        known = self.get(thread_id)
        if known and known.customer_id != customer_id:
            raise NotYourThreadError(
                f"Thread {thread_id!r} belongs to someone else."
                " Pass its owner's customer_id, or start a new thread."
            )
        return known

    def get(self, thread_id: str) -> Thread | None:
        return next((Thread(*row) for row in self._database.rows_by(threads.c.id, thread_id)), None)

    def newest_first(self, customer_id: str | None = None, most: int | None = None) -> list[Thread]:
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

    def has_served(self, customer_id: str) -> bool:
        """Whether the shop's agent holds anything of theirs beside memory."""
        owners = (threads.c.customer_id, tickets.c.owner, changes.c.owner, replies.c.owner)
        with self._database.connect() as connection:
            return any(connection.scalar(select(exists().where(c == customer_id))) for c in owners)

    def remove(self, thread_id: str) -> None:
        with self._database.begin() as connection:
            connection.execute(delete(grants).where(grants.c.thread_id == thread_id))
            connection.execute(delete(threads).where(threads.c.id == thread_id))
