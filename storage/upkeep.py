"""Maintenance that removes deleted data from the home's files while the shop keeps running."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile

from regulars.storage.database import sqlite
from regulars.storage.database.engine import Database
from regulars.storage.database.marks import get_mark, set_mark
from regulars.storage.errors import BusyError, StorageError, storage_errors
from regulars.storage.files import missing_files
from regulars.storage.keys.keyring import Keyring
from regulars.storage.keys.vault import UNENCRYPTED
from regulars.storage.vectors.batched import REBUILD, WRITE, BatchedChroma
from regulars.storage.work.jobs import HOME, Job, Jobs
from regulars.storage.work.locks import Locks, remove_stale_lock_files
from regulars.storage.work.worker import Worker

SWEEP, VACUUM, EMPTY_LOGS = "sweep", "vacuum", "empty_logs"
EMPTY_LOGS_DELAY_SECONDS = 10
BYTES_FOR_A_TURN = 256 * 1024


class Upkeep:
    """The home's maintenance jobs, and its check that it can be written to.

    `folder` is None for a home on servers, whose files the operator maintains.
    """

    _chroma: Callable[[], BatchedChroma]

    def __init__(
        self, folder: Path | None, database: Database, keyring: Keyring, locks: Locks, jobs: Jobs
    ) -> None:
        self._folder = folder
        self._database = database
        self._keyring = keyring
        self._locks = locks
        self._jobs = jobs

    def register(self, worker: Worker, chroma: Callable[[], BatchedChroma]) -> None:
        """Register the handlers of the maintenance jobs with the worker."""
        self._chroma = chroma
        worker.handle(SWEEP, lambda *_: self._sweep(), "upkeep")
        worker.handle(EMPTY_LOGS, lambda *_: self.truncate_logs(), "upkeep")
        worker.handle(VACUUM, lambda *_: self.scrub(), "upkeep")
        worker.handle(WRITE, lambda _, name: chroma().write(name), "upkeep")
        worker.handle(REBUILD, lambda _, name: chroma().rebuild(name), "upkeep")

    def after_erasure(self) -> None:
        """Remove all copies of the destroyed keys now, and queue their ciphertext's removal.

        That runs at night. Unencrypted text cannot wait, so a home that ever held any is scrubbed
        now.
        """
        self._queue_for_night(SWEEP)
        with self._database.connect() as connection:
            had_plaintext = get_mark(connection, UNENCRYPTED)
        if had_plaintext:
            for job in self._jobs.of_kind(REBUILD):
                self._chroma().rebuild(job.key)
                self._jobs.finish(job)
            self.scrub()
        else:
            self._queue_for_night(VACUUM)
            self.truncate_logs()

    def after_dropping_keys(self) -> None:
        """Queue the removal of copies of destroyed keys, when no customer is waiting for it.

        The short delay lets many deletions share one run.
        """
        with self._database.begin() as connection:
            self._jobs.add(connection, self._jobs.nightly_job(SWEEP))
            self._jobs.add_unless_queued(
                connection, Job(EMPTY_LOGS, HOME, delay=EMPTY_LOGS_DELAY_SECONDS)
            )

    def truncate_logs(self) -> None:
        """Truncate SQLite's write-ahead logs, which keep old copies of pages.

        Only the main database's log must be emptied, since it has the keys. The others hold only
        ids and ciphertext, and are skipped if busy.
        """
        with self._locks.hold("scrub"):
            for file in self._files():
                if file.name == sqlite.FILES[0]:
                    sqlite.truncate_log(file)
                else:
                    with suppress(BusyError):
                        sqlite.truncate_log(file, patience=0.2)

    def scrub(self, names: Sequence[str] = sqlite.FILES) -> None:
        """Vacuum the named databases, so that no byte of deleted data is left in their files."""
        with self._locks.hold("scrub"):
            for file in self._files(names):
                sqlite.scrub(file)

    def check_writable(self) -> None:
        """Raise if a turn could not be saved now. Does not wait for a running vacuum."""
        with storage_errors():
            with self._database.connect() as connection:
                self._keyring.check_master(connection)
            if self._folder is None:
                with self._database.begin() as connection:
                    set_mark(connection, "health", "ok")
                return
            if missing := missing_files(self._folder):
                raise StorageError(f"The home has lost {missing[0]}. Run `regulars doctor`.")
            with TemporaryFile(dir=self._folder, buffering=0) as probe:
                while probe.tell() < BYTES_FOR_A_TURN:
                    probe.write(bytes(BYTES_FOR_A_TURN))
            for file in self._files():
                sqlite.check_writable(file)

    def _queue_for_night(self, kind: str) -> None:
        with self._database.begin() as connection:
            self._jobs.add(connection, self._jobs.nightly_job(kind))

    def _sweep(self) -> None:
        """Drop the blanked key rows, empty the logs, and remove stale lock files."""
        self._keyring.pack()
        self.truncate_logs()
        if self._folder:
            remove_stale_lock_files(self._folder / "locks")

    def _files(self, names: Sequence[str] = sqlite.FILES) -> list[Path]:
        files = [self._folder / name for name in names] if self._folder else []
        return [file for file in files if file.exists()]
