"""The persistent job queue. A job holds only ids, and never a customer's text."""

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

MAX_FAILURES = 8
HOME = ""
"""The owner of jobs that concern the whole home."""
NIGHT_HOUR = 4
CLOCK_SKEW_TOLERANCE = timedelta(seconds=10)
"""A job that seems to have been queued further in the future shows that the clock was set back."""

_IDENTITY = ("kind", "owner", "thread_id", "stamp")
_IS_THIS_JOB = and_(*(jobs.c[name] == bindparam(f"its_{name}") for name in _IDENTITY))
_FAILURES = select(jobs.c.failures).where(_IS_THIS_JOB)
_FIRST_DUE_AND_LAST_QUEUED = select(
    select(func.min(jobs.c.due_at)).where(jobs.c.failures < MAX_FAILURES).label("due_at"),
    select(func.max(jobs.c.queued_at)).label("queued_at"),
)
_DELETE_JOB = delete(jobs).where(_IS_THIS_JOB)


@dataclass(frozen=True)
class Job:
    """A request for background work."""

    kind: str
    """Selects the handler that runs it."""
    owner: str
    key: str = ""
    """What the job is about, such as a thread, a ticket or a contact. Its column is `thread_id`."""
    delay: float = 0
    """Seconds until it is due."""
    can_hurry: bool = True
    """Whether it may run before it is due, when a caller asks for waiting work to be done now."""


@dataclass(frozen=True)
class QueuedJob:
    """A job as it is stored in the queue."""

    kind: str
    owner: str
    key: str
    stamp: str
    """A random value that changes each time the job is added."""
    due_at: datetime
    can_hurry: bool
    failures: int
    error: str | None
    queued_at: datetime | None = None

    @property
    def set_aside(self) -> bool:
        """Whether the job has failed too often to be retried automatically."""
        return self.failures >= MAX_FAILURES


class Jobs:
    """The job queue.

    It holds at most one job per kind, owner and key: adding that job again reschedules it.
    """

    def __init__(self, database: Database, vault: Vault, clock: Clock) -> None:
        self._vault = vault
        self._database = database
        self._clock = clock

    def add(self, connection: Connection, *work: Job) -> None:
        now = self._clock()
        upsert(connection, jobs, *(_row(job, now) for job in work))

    def add_unless_queued(self, connection: Connection, job: Job) -> None:
        connection.execute(_insert_if_absent(connection.dialect.name), _row(job, self._clock()))

    def nightly_job(self, kind: str, key: str = "") -> Job:
        """Make a home-wide job due at the next `NIGHT_HOUR`, so that it runs at most once a day."""
        now = self._clock()
        wait = now.replace(hour=NIGHT_HOUR, minute=0, second=0, microsecond=0) - now
        return Job(kind, HOME, key, (wait % timedelta(days=1)).total_seconds(), can_hurry=False)

    def begin(self) -> AbstractContextManager[Connection]:
        return self._database.begin()

    def ready(
        self, kinds: Collection[str], *, hurry: bool = False, most: int | None = None, skip: int = 0
    ) -> list[QueuedJob]:
        """Return a page of the due jobs of these kinds, earliest first.

        With `hurry`, jobs that may run early (`Job.can_hurry`) count as due.
        """
        due = jobs.c.due_at <= self._clock()
        return self._select(
            jobs.c.kind.in_(kinds),
            jobs.c.failures < MAX_FAILURES,
            due | jobs.c.can_hurry if hurry else due,
            most=most,
            skip=skip,
        )

    def is_any_due(self) -> bool:
        """Whether any job is due. It is cheap, since an idle worker asks every second."""
        now = self._clock()
        due_at, queued_at = self._database.read(_FIRST_DUE_AND_LAST_QUEUED)[0]
        if queued_at and queued_at > now + CLOCK_SKEW_TOLERANCE:
            self._reschedule_after_clock_change(now)
            return True
        return bool(due_at and due_at <= now)

    def waiting(self) -> list[QueuedJob]:
        """Return every job in the queue, due or not."""
        return self._select()

    def of_kind(self, kind: str) -> list[QueuedJob]:
        return self._select(jobs.c.kind == kind)

    def named(self, job: Job) -> list[QueuedJob]:
        """Return the queued job with the same kind, owner and key, as a list of at most one."""
        same = (jobs.c.kind == job.kind, jobs.c.thread_id == job.key)
        return self._select(*same, jobs.c.owner == job.owner)

    def failing(self) -> list[QueuedJob]:
        return self._select(jobs.c.failures > 0)

    def is_unchanged(self, job: QueuedJob) -> bool:
        """Whether the job is unchanged since it was read: not finished, failed or added again."""
        with self._database.connect() as connection:
            return bool(connection.scalar(_FAILURES, _identity(job)) == job.failures)

    def finish(self, job: QueuedJob) -> None:
        """Take a job off the queue.

        A job that was added again while it ran has a new stamp, and so stays.
        """
        with self._database.begin(synced=False) as connection:
            connection.execute(_DELETE_JOB, _identity(job))

    def retry(self) -> None:
        """Make every failed job due now, including those that were set aside."""
        again = {"failures": 0, "error": None, "due_at": self._clock()}
        with self._database.begin() as connection:
            connection.execute(update(jobs).where(jobs.c.failures > 0).values(again))

    def drop(self, owner: str, *, but: Collection[str]) -> int:
        """Delete the owner's jobs except those of the kinds in `but`, and return how many."""
        with self._database.begin() as connection:
            statement = delete(jobs).where(jobs.c.owner == owner, jobs.c.kind.not_in(but))
            return connection.execute(statement).rowcount

    def fail(self, job: QueuedJob, error: str) -> None:
        """Record a failure, and schedule a retry with exponential backoff."""
        due_at = self._clock() + timedelta(seconds=10 * 3**job.failures)
        changes = {
            "failures": job.failures + 1,
            "error": self._vault.encrypt_note(error, job.owner),
            "due_at": due_at,
            "queued_at": self._clock(),
        }
        with self._database.begin() as connection:
            connection.execute(update(jobs).where(_IS_THIS_JOB).values(changes), _identity(job))

    def _reschedule_after_clock_change(self, now: datetime) -> None:
        """After the clock was set back, restart the delay of jobs "queued in the future"."""
        for job in self._select(jobs.c.queued_at > now + CLOCK_SKEW_TOLERANCE):
            times = {"due_at": now + (job.due_at - (job.queued_at or now)), "queued_at": now}
            with self._database.begin() as connection:
                connection.execute(update(jobs).where(_IS_THIS_JOB).values(times), _identity(job))

    def _select(
        self, *conditions: ColumnElement[bool], most: int | None = None, skip: int = 0
    ) -> list[QueuedJob]:
        query = select(jobs).where(*conditions).order_by(jobs.c.due_at).limit(most).offset(skip)
        with self._database.connect() as connection:
            queued = [QueuedJob(*row) for row in connection.execute(query)]
        return [
            replace(j, error=self._vault.decrypt_note(j.error)) if j.error else j for j in queued
        ]


def _row(job: Job, now: datetime) -> dict[str, object]:
    due_at = now + timedelta(seconds=job.delay)
    queued = QueuedJob(
        job.kind, job.owner, job.key, uuid4().hex, due_at, job.can_hurry, 0, None, now
    )
    return dict(zip(jobs.c.keys(), vars(queued).values(), strict=True))


def _identity(job: QueuedJob) -> dict[str, str]:
    """Return the parameters of `_IS_THIS_JOB`."""
    values = (job.kind, job.owner, job.key, job.stamp)
    return {f"its_{name}": value for name, value in zip(_IDENTITY, values, strict=True)}


@cache
def _insert_if_absent(dialect: str) -> Executable:
    return insert_for(dialect, jobs).on_conflict_do_nothing()
