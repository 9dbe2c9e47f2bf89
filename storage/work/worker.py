"""Run queued jobs in the background. Any number of processes may share one queue."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext

from sqlalchemy import Connection

from regulars.storage.errors import one_line, storage_errors
from regulars.storage.ids import digest
from regulars.storage.work.jobs import HOME, Job, Jobs, QueuedJob
from regulars.storage.work.lanes import THREADS, Lane, LaneName
from regulars.storage.work.locks import Locks, Release

log = logging.getLogger(__name__)

POLL_SECONDS = 1.0

Handler = Callable[[str, str], object]
"""A function that runs a job, given its owner and key. It must be idempotent."""


class Worker:
    """Queues jobs, and runs each with the handler that is registered for its kind."""

    def __init__(self, jobs: Jobs, locks: Locks) -> None:
        self._jobs = jobs
        self._locks = locks
        self._handlers: dict[str, Handler] = {}
        self._owners: set[str] = set()
        """The owners for whom this process has queued jobs."""
        self._lanes = {lane: Lane(lane, jobs, self._claim, self._run_claimed) for lane in THREADS}

    def handle(self, kind: str, handler: Handler, lane: LaneName = "prompt") -> None:
        """Register the handler for a kind of job, and the lane that runs it."""
        self._handlers[kind] = handler
        self._lanes[lane].kinds |= {kind}

    def queue(self, *work: Job, within: Connection | None = None) -> None:
        """Add jobs to the queue, in the transaction `within` if one is given."""
        with nullcontext(within) if within else self._jobs.begin() as connection:
            self._jobs.add(connection, *work)
        self._owners.update(job.owner for job in work)

    def start(self) -> None:
        for lane in self._lanes.values():
            lane.start(POLL_SECONDS)

    def flush(self, *, only_own_jobs: bool = False) -> None:
        """Run the due and `can_hurry` jobs now, and any that they queue. Failed jobs stay queued.

        With `only_own_jobs`, it runs only the jobs of owners for whom this process has queued any.
        """
        failed: set[str] = set()
        ran: set[str] = set()
        while True:
            work = [
                job
                for job in self._jobs.ready(list(self._handlers), hurry=True)
                if job.stamp not in ran
                and _lock_name(job) not in failed
                and (job.owner in self._owners or not only_own_jobs)
            ]
            if not work:
                return
            for job in work:
                ran.add(job.stamp)
                if not self._run(job):
                    failed.add(_lock_name(job))

    @contextmanager
    def queued_until_done(self, job: Job) -> Iterator[None]:
        """Keep `job` queued while the caller does its work in this block.

        If the block raises or the process dies, the job stays queued and a worker runs it.
        """
        with self._locks.hold("job", _lock_name(job)):
            self.queue(job)
            yield
            for queued in self._jobs.named(job):
                self._jobs.finish(queued)

    def run_now(self, kind: str) -> None:
        """Run the waiting jobs of one kind in this thread, such as those left by a crash."""
        for job in self._jobs.ready([kind], hurry=True):
            self._run(job)

    def stop(self, *, leave_batches: bool = False) -> None:
        """Stop the lanes, then finish the jobs that this process queued and leave the others.

        If it queued any, the home's pending batch writes are run too, unless `leave_batches` is
        set.
        """
        for lane in self._lanes.values():
            lane.stop()
        for lane in self._lanes.values():
            lane.join()
        if self._owners and not leave_batches:
            self._owners.add(HOME)
        with storage_errors():
            self.flush(only_own_jobs=True)

    def _claim(self, job: QueuedJob) -> Release | None:
        return self._locks.claim("job", _lock_name(job))

    def _run(self, job: QueuedJob) -> bool:
        with self._locks.hold("job", _lock_name(job)):
            return self._run_claimed(job)

    def _run_claimed(self, job: QueuedJob) -> bool:
        """Run a job whose lock is held, unless it was handled already.

        Returns False if it fails.
        """
        if not self._jobs.is_unchanged(job):
            return True
        try:
            self._handlers[job.kind](job.owner, job.key)
        except Exception as error:
            log.warning("Background work (%s) failed and is kept: %s", job.kind, one_line(error))
            self._jobs.fail(job, one_line(error))
            return False
        self._jobs.finish(job)
        return True


def _lock_name(job: Job | QueuedJob) -> str:
    return digest(job.kind, job.owner, job.key)
