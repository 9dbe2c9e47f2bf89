"""Lanes: pools of worker threads that run due jobs, so slow kinds of job delay no others.

A worker claims a job by taking its lock. Other processes skip a claimed job, and the claim is
released if its process dies.
"""

import logging
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from typing import Literal

from regulars.storage.errors import one_line
from regulars.storage.work.jobs import Jobs, QueuedJob
from regulars.storage.work.locks import Release

log = logging.getLogger(__name__)

LaneName = Literal["prompt", "answers", "learning", "upkeep"]
THREADS: dict[LaneName, int] = {"prompt": 8, "answers": 16, "learning": 8, "upkeep": 2}
"""The number of worker threads in each lane.

"prompt" (as in "without delay") erases, forgets and sends. "answers" runs turns that a customer is
waiting for, "learning" runs reflection, and "upkeep" maintains the index and the files.
"""

PAGE_SIZE = 128


class Lane:
    """Polls the queue for jobs of its `kinds`, and runs them in its own thread pool."""

    def __init__(
        self,
        name: LaneName,
        jobs: Jobs,
        claim: Callable[[QueuedJob], Release | None],
        run: Callable[[QueuedJob], object],
    ) -> None:
        self.kinds: frozenset[str] = frozenset()
        self._name = name
        self._jobs = jobs
        self._claim = claim
        self._run = run
        self._free_threads = threading.Semaphore(THREADS[name])
        self._stopping = threading.Event()
        self._thread: threading.Thread | None = None

    def start(self, poll_seconds: float) -> None:
        name = f"regulars-{self._name}"
        self._thread = threading.Thread(None, self._poll, name, [poll_seconds], daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()

    def join(self) -> None:
        if self._thread:
            self._thread.join()

    def _poll(self, seconds: float) -> None:
        with ThreadPoolExecutor(THREADS[self._name], f"regulars-{self._name}") as pool:
            while not self._stopping.wait(seconds):
                try:
                    if self._jobs.is_any_due():
                        self._drain(pool)
                except Exception as error:
                    log.warning("The queue of background work cannot be read: %s", one_line(error))

    def _drain(self, pool: ThreadPoolExecutor) -> None:
        """Claim due jobs only as worker threads come free, so other processes get their share."""
        for job in self._due_jobs():
            self._free_threads.acquire()
            release = None
            try:
                if self._stopping.is_set():
                    return
                if release := self._claim(job):
                    pool.submit(self._run_and_release, job, release)
            finally:
                if not release:
                    self._free_threads.release()

    def _due_jobs(self) -> Iterator[QueuedJob]:
        """Yield each due job once, oldest first, until there are no new ones or very many."""
        seen: set[str] = set()
        while self.kinds and len(seen) < 100 * PAGE_SIZE:
            for skip in count(step=PAGE_SIZE):
                page = self._jobs.ready(self.kinds, most=PAGE_SIZE, skip=skip)
                new = [job for job in page if job.stamp not in seen]
                if new or len(page) < PAGE_SIZE:
                    break
            seen.update(job.stamp for job in new)
            yield from new
            if len(page) < PAGE_SIZE:
                return

    def _run_and_release(self, job: QueuedJob, release: Release) -> None:
        try:
            try:
                self._run(job)
            finally:
                release()
        except Exception as error:
            log.warning("Background work (%s) could not be begun: %s", job.kind, one_line(error))
        finally:
            self._free_threads.release()
