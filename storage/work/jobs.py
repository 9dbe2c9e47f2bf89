"""Queued work, on disk. A job says what to look at and holds none of the customer's words."""

from collections.abc import Collection
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from uuid import uuid4

from sqlalchemy import ColumnElement, Connection, and_, delete, select, update

from regulars.storage.clock import Clock
from regulars.storage.database.engine import Database, upsert
from regulars.storage.database.tables import jobs
from regulars.storage.keys.vault import Vault

MOST_FAILURES = 8


@dataclass(frozen=True)
class Job:
    kind: str
    owner: str
    thread_id: str = ""
    delay: float = 0
    can_hurry: bool = True
    """Whether a flush runs it before it is due."""


@dataclass(frozen=True)
class Queued:
    kind: str
    owner: str
    thread_id: str
    stamp: str
    due_at: datetime
    can_hurry: bool
    failures: int
    error: str | None

    @property
    def set_aside(self) -> bool:
        return self.failures >= MOST_FAILURES


class Jobs:
    """The queue.

    At most one job waits per kind, owner and thread: adding it again reschedules it.
    """

    def __init__(self, database: Database, vault: Vault, clock: Clock) -> None:
        self._vault = vault
        self._database = database
        self._clock = clock

    def add(self, connection: Connection, *work: Job) -> None:
        now = self._clock()
        rows = [
            Queued(
                job.kind,
                job.owner,
                job.thread_id,
                stamp=uuid4().hex,
                due_at=now + timedelta(seconds=job.delay),
                can_hurry=job.can_hurry,
                failures=0,
                error=None,
            )
            for job in work
        ]
        upsert(connection, jobs, *map(vars, rows))

    def begin(self) -> AbstractContextManager[Connection]:
        return self._database.begin()

    def ready(
        self, kinds: Collection[str], *, hurry: bool = False, most: int | None = None
    ) -> list[Queued]:
        due = jobs.c.due_at <= self._clock()
        return self._select(
            jobs.c.kind.in_(kinds),
            jobs.c.failures < MOST_FAILURES,
            due | jobs.c.can_hurry if hurry else due,
            most=most,
        )

    def waiting(self) -> list[Queued]:
        return self._select()

    def failing(self) -> list[Queued]:
        return self._select(jobs.c.failures > 0)

    def still_waits(self, job: Queued) -> bool:
        return bool(self._select(_this(job), jobs.c.failures == job.failures))

    def finish(self, job: Queued) -> None:
        """Take a job off the queue.

        A job that was added again while it ran has a new stamp, and so stays.
        """
        with self._database.begin() as connection:
            connection.execute(delete(jobs).where(_this(job)))

    def retry(self) -> None:
        """Make whatever has failed due again, set aside or not."""
        again = {"failures": 0, "error": None, "due_at": self._clock()}
        with self._database.begin() as connection:
            connection.execute(update(jobs).where(jobs.c.failures > 0).values(again))

    def drop(self, owner: str, *, but: str) -> int:
        with self._database.begin() as connection:
            theirs = delete(jobs).where(jobs.c.owner == owner, jobs.c.kind != but)
            return connection.execute(theirs).rowcount

    def fail(self, job: Queued, error: str) -> None:
        due_at = self._clock() + timedelta(seconds=10 * 3**job.failures)
        changes = {
            "failures": job.failures + 1,
            "error": self._vault.conceal(error),
            "due_at": due_at,
        }
        with self._database.begin() as connection:
            connection.execute(update(jobs).where(_this(job)).values(changes))

    def _select(self, *conditions: ColumnElement[bool], most: int | None = None) -> list[Queued]:
        query = select(jobs).where(*conditions).order_by(jobs.c.due_at).limit(most)
        with self._database.connect() as connection:
            found = [Queued(*row) for row in connection.execute(query)]
        return [replace(j, error=self._vault.disclose(j.error)) if j.error else j for j in found]


def _this(job: Queued) -> ColumnElement[bool]:
    return and_(
        jobs.c.kind == job.kind,
        jobs.c.owner == job.owner,
        jobs.c.thread_id == job.thread_id,
        jobs.c.stamp == job.stamp,
    )
