"""Keeping the home's files free of what has been deleted, without stopping the shop for it."""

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
from regulars.storage.vectors.batched import REMAKE, WRITE, BatchedChroma
from regulars.storage.work.jobs import HOME, Job, Jobs
from regulars.storage.work.locks import Locks, clear_files
from regulars.storage.work.worker import Worker

SWEEP, VACUUM, EMPTY_LOGS = "sweep", "vacuum", "empty_logs"
LOGS_EMPTIED_WITHIN = 10
ROOM_FOR_A_TURN = 256 * 1024


class Upkeep:
    """`folder` is None for a home on servers, whose files are their operator's."""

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
        self._chroma = chroma
        worker.handle(SWEEP, lambda *_: self._sweep(), "upkeep")
        worker.handle(EMPTY_LOGS, lambda *_: self.empty_logs(), "upkeep")
        worker.handle(VACUUM, lambda *_: self.scrub(), "upkeep")
        worker.handle(WRITE, lambda _, name: chroma().write(name), "upkeep")
        worker.handle(REMAKE, lambda _, name: chroma().remake(name), "upkeep")

    def after_erasure(self) -> None:
        """Leave no copy of the keys that were destroyed. What they sealed goes at night.

        Words that were never encrypted cannot wait, so a home that has held any is scrubbed now.
        """
        self._at_night(SWEEP)
        with self._database.connect() as connection:
            is_readable = get_mark(connection, UNENCRYPTED)
        if is_readable:
            for job in self._jobs.of_kind(REMAKE):
                self._chroma().remake(job.key)
                self._jobs.finish(job)
            self.scrub()
        else:
            self._at_night(VACUUM)
            self.empty_logs()

    def after_dropping_keys(self) -> None:
        """The same for keys that nobody waits to see gone, so that many share the work."""
        with self._database.begin() as connection:
            self._jobs.add(connection, self._jobs.at_night(SWEEP))
            self._jobs.add_unless_queued(
                connection, Job(EMPTY_LOGS, HOME, delay=LOGS_EMPTIED_WITHIN)
            )

    def empty_logs(self) -> None:
        """The first file has the keys. The others' logs hold only ids and ciphertext."""
        with self._locks.hold("scrub"):
            for file in self._files():
                if file.name == sqlite.FILES[0]:
                    sqlite.empty_log(file)
                else:
                    with suppress(BusyError):
                        sqlite.empty_log(file, patience=0.2)

    def scrub(self, names: Sequence[str] = sqlite.FILES) -> None:
        """Leave no byte of what has been deleted in the files."""
        with self._locks.hold("scrub"):
            for file in self._files(names):
                sqlite.scrub(file)

    def check_writable(self) -> None:
        """Raise why a turn could not be saved, if it could not. It does not wait for a vacuum."""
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
                while probe.tell() < ROOM_FOR_A_TURN:
                    probe.write(bytes(ROOM_FOR_A_TURN))
            for file in self._files():
                sqlite.try_a_write(file)

    def _at_night(self, kind: str) -> None:
        with self._database.begin() as connection:
            self._jobs.add(connection, self._jobs.at_night(kind))

    def _sweep(self) -> None:
        self._keyring.pack()
        self.empty_logs()
        if self._folder:
            clear_files(self._folder / "locks")

    def _files(self, names: Sequence[str] = sqlite.FILES) -> list[Path]:
        files = [self._folder / name for name in names] if self._folder else []
        return [file for file in files if file.exists()]
