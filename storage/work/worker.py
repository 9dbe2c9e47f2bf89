"""Running queued work in the background. Any number of processes may share one queue."""

import logging
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, nullcontext, suppress

from sqlalchemy import Connection

from regulars.storage.errors import BusyError, one_line, storage_errors
from regulars.storage.ids import digest
from regulars.storage.work.jobs import Job, Jobs, Queued
from regulars.storage.work.locks import PATIENCE, Locks

log = logging.getLogger(__name__)

POLL_SECONDS = 1.0
THREADS = 4
JOBS_TAKEN = 64

Handler = Callable[[str, str], object]
"""Takes the job's owner and thread id. It must be safe to repeat."""


class Worker:
    def __init__(self, jobs: Jobs, locks: Locks) -> None:
        self._jobs = jobs
        self._locks = locks
        self._handlers: dict[str, Handler] = {}
        self._owners: set[str] = set()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._poll, name="regulars-worker", daemon=True)

    def handle(self, kind: str, handler: Handler) -> None:
        self._handlers[kind] = handler

    def queue(self, *work: Job, within: Connection | None = None) -> None:
        with nullcontext(within) if within else self._jobs.begin() as connection:
            self._jobs.add(connection, *work)
        self._owners.update(job.owner for job in work)

    def start(self) -> None:
        self._thread.start()

    def flush(self, *, only_ours: bool = False) -> None:
        """Run what waits, and what that queues in turn. A job that fails stays queued."""
        failed: set[str] = set()
        ran: set[str] = set()
        while work := [
            job
            for job in self._jobs.ready(list(self._handlers), hurry=True)
            if job.stamp not in ran
            and _name(job) not in failed
            and (job.owner in self._owners or not only_ours)
        ]:
            for job in work:
                ran.add(job.stamp)
                if not self._run(job, PATIENCE):
                    failed.add(_name(job))

    @contextmanager
    def doing(self, job: Job) -> Iterator[None]:
        """Queue a job that the caller does in this block. If it does not finish, the job runs."""
        with self._locks.hold("job", _name(job)):
            self.queue(job)
            yield
            for queued in self._jobs.ready([job.kind], hurry=True):
                if _name(queued) == _name(job):
                    self._jobs.finish(queued)

    def run_now(self, kind: str) -> None:
        """Run the waiting jobs of one kind before anything else is done, as after a kill."""
        for job in self._jobs.ready([kind], hurry=True):
            self._run(job, PATIENCE)

    def stop(self) -> None:
        """Finish the work that this process caused, and leave other processes theirs."""
        self._stopping.set()
        if self._thread.is_alive():
            self._thread.join()
        with storage_errors():
            self.flush(only_ours=True)

    def _poll(self) -> None:
        """Hand due jobs to the pool, until stopped.

        A job that waits for a model holds up only its own thread.
        """
        running: dict[str, Future[None]] = {}
        with ThreadPoolExecutor(THREADS, "regulars-job") as pool:
            while not self._stopping.wait(POLL_SECONDS):
                running = {name: work for name, work in running.items() if not work.done()}
                try:
                    for job in self._jobs.ready(list(self._handlers), most=JOBS_TAKEN):
                        if _name(job) not in running:
                            running[_name(job)] = pool.submit(self._try, job)
                except Exception as error:
                    log.warning("The queue of background work cannot be read: %s", one_line(error))

    def _try(self, job: Queued) -> None:
        try:
            with suppress(BusyError):  # somebody else is running it
                if not self._stopping.is_set():
                    self._run(job, patience=0)
        except Exception as error:
            log.warning("Background work (%s) could not be begun: %s", job.kind, one_line(error))

    def _run(self, job: Queued, patience: float) -> bool:
        with self._locks.hold("job", _name(job), patience=patience):
            if not self._jobs.still_waits(job):
                return True
            try:
                self._handlers[job.kind](job.owner, job.thread_id)
            except Exception as error:
                log.warning(
                    "Background work (%s) failed and is kept: %s", job.kind, one_line(error)
                )
                self._jobs.fail(job, one_line(error))
                return False
            self._jobs.finish(job)
            return True


def _name(job: Job | Queued) -> str:
    return digest(job.kind, job.owner, job.thread_id)
