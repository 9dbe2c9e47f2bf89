"""Queued work, on disk. A job says what to look at and holds none of the customer's words."""

from collections.abc import Collection
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import cache
from uuid import uuid4

from sqlalchemy import (
    ColumnElement,
    Connection,
    Executable,
    and_,
    bindparam,
    delete,
    func,
    select,
    update,
)

from regulars.storage.clock import Clock
from regulars.storage.database.engine import Database, insert_for, upsert
from regulars.storage.database.tables import jobs
from regulars.storage.keys.vault import Vault

MOST_FAILURES = 8
HOME = ""
"""The owner of work that is the whole home's."""
NIGHT_HOUR = 4
SET_BACK = timedelta(seconds=10)

_IDENTITY = ("kind", "owner", "thread_id", "stamp")
_THIS = and_(*(jobs.c[name] == bindparam(f"its_{name}") for name in _IDENTITY))
_FAILURES = select(jobs.c.failures).where(_THIS)
_BOUNDS = select(
    select(func.min(jobs.c.due_at)).where(jobs.c.failures < MOST_FAILURES).label("due_at"),
    select(func.max(jobs.c.queued_at)).label("queued_at"),
)
_FINISHING = delete(jobs).where(_THIS)


@dataclass(frozen=True)
class Job:
    kind: str
    owner: str
    key: str = ""
    """What it is about, such as a thread, a ticket or a contact. Its column is `thread_id`."""
    delay: float = 0
    can_hurry: bool = True
    """Whether a flush runs it before it is due."""


@dataclass(frozen=True)
class Queued:
    kind: str
    owner: str
    key: str
    stamp: str
    due_at: datetime
    can_hurry: bool
    failures: int
    error: str | None
    queued_at: datetime | None = None

    @property
    def set_aside(self) -> bool:
        return self.failures >= MOST_FAILURES


class Jobs:
    """The queue.

    At most one job waits per kind, owner and key: adding it again reschedules it.
    """

    def __init__(self, database: Database, vault: Vault, clock: Clock) -> None:
        self._vault = vault
        self._database = database
        self._clock = clock

    def add(self, connection: Connection, *work: Job) -> None:
        now = self._clock()
        upsert(connection, jobs, *(_row(job, now) for job in work))

    def add_unless_queued(self, connection: Connection, job: Job) -> None:
        connection.execute(_adding_once(connection.dialect.name), _row(job, self._clock()))

    def at_night(self, kind: str, what: str = "") -> Job:
        """Work for the next quiet hour by the shop's clock, so at most once a day."""
        now = self._clock()
        wait = now.replace(hour=NIGHT_HOUR, minute=0, second=0, microsecond=0) - now
        return Job(kind, HOME, what, (wait % timedelta(days=1)).total_seconds(), can_hurry=False)

    def begin(self) -> AbstractContextManager[Connection]:
        return self._database.begin()

    def ready(
        self, kinds: Collection[str], *, hurry: bool = False, most: int | None = None, skip: int = 0
    ) -> list[Queued]:
        due = jobs.c.due_at <= self._clock()
        return self._select(
            jobs.c.kind.in_(kinds),
            jobs.c.failures < MOST_FAILURES,
            due | jobs.c.can_hurry if hurry else due,
            most=most,
            skip=skip,
        )

    def is_any_due(self) -> bool:
        """What an idle worker asks every second."""
        now, ((due_at, queued_at),) = self._clock(), self._database.read(_BOUNDS)
        if queued_at and queued_at > now + SET_BACK:
            self._follow_the_clock(now)
            return True
        return bool(due_at and due_at <= now)

    def waiting(self) -> list[Queued]:
        return self._select()

    def of_kind(self, kind: str) -> list[Queued]:
        return self._select(jobs.c.kind == kind)

    def named(self, job: Job) -> list[Queued]:
        same = (jobs.c.kind == job.kind, jobs.c.thread_id == job.key)
        return self._select(*same, jobs.c.owner == job.owner)

    def failing(self) -> list[Queued]:
        return self._select(jobs.c.failures > 0)

    def still_waits(self, job: Queued) -> bool:
        with self._database.connect() as connection:
            return bool(connection.scalar(_FAILURES, _identity(job)) == job.failures)

    def finish(self, job: Queued) -> None:
        """Take a job off the queue.

        A job that was added again while it ran has a new stamp, and so stays.
        """
        with self._database.begin(synced=False) as connection:
            connection.execute(_FINISHING, _identity(job))

    def retry(self) -> None:
        """Make whatever has failed due again, set aside or not."""
        again = {"failures": 0, "error": None, "due_at": self._clock()}
        with self._database.begin() as connection:
            connection.execute(update(jobs).where(jobs.c.failures > 0).values(again))

    def drop(self, owner: str, *, but: Collection[str]) -> int:
        with self._database.begin() as connection:
            theirs = delete(jobs).where(jobs.c.owner == owner, jobs.c.kind.not_in(but))
            return connection.execute(theirs).rowcount

    def fail(self, job: Queued, error: str) -> None:
        due_at = self._clock() + timedelta(seconds=10 * 3**job.failures)
        changes = {
            "failures": job.failures + 1,
            "error": self._vault.conceal(error, job.owner),
            "due_at": due_at,
            "queued_at": self._clock(),
        }
        with self._database.begin() as connection:
            connection.execute(update(jobs).where(_THIS).values(changes), _identity(job))

    def _follow_the_clock(self, now: datetime) -> None:
        """After it is set back, what seems to have been queued in the future waits from now."""
        for job in self._select(jobs.c.queued_at > now + SET_BACK):
            times = {"due_at": now + (job.due_at - (job.queued_at or now)), "queued_at": now}
            with self._database.begin() as connection:
                connection.execute(update(jobs).where(_THIS).values(times), _identity(job))

    def _select(
        self, *conditions: ColumnElement[bool], most: int | None = None, skip: int = 0
    ) -> list[Queued]:
        query = select(jobs).where(*conditions).order_by(jobs.c.due_at).limit(most).offset(skip)
        with self._database.connect() as connection:
            found = [Queued(*row) for row in connection.execute(query)]
        return [replace(j, error=self._vault.disclose(j.error)) if j.error else j for j in found]


def _row(job: Job, now: datetime) -> dict[str, object]:
    due_at = now + timedelta(seconds=job.delay)
    queued = Queued(job.kind, job.owner, job.key, uuid4().hex, due_at, job.can_hurry, 0, None, now)
    return dict(zip(jobs.c.keys(), vars(queued).values(), strict=True))


def _identity(job: Queued) -> dict[str, str]:
    values = (job.kind, job.owner, job.key, job.stamp)
    return {f"its_{name}": value for name, value in zip(_IDENTITY, values, strict=True)}


@cache
def _adding_once(dialect: str) -> Executable:
    return insert_for(dialect, jobs).on_conflict_do_nothing()
