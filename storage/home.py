"""The home folder, opened: every store that the other layers share."""

import concurrent.futures.thread  # noqa: F401
import sqlite3
import threading
from collections.abc import Callable
from contextlib import ExitStack, closing
from typing import Any

from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.store.base import BaseStore
from sqlalchemy.exc import DatabaseError

from regulars.storage.chroma import ChromaFolders
from regulars.storage.clock import Clock, now
from regulars.storage.counters import Counters
from regulars.storage.database import open_database
from regulars.storage.errors import RegularsError, StorageError, one_line
from regulars.storage.jobs import Jobs
from regulars.storage.locks import Locks
from regulars.storage.master_key import master_key
from regulars.storage.revisions import Revisions
from regulars.storage.settings import HomeSettings
from regulars.storage.sqlite import FILES, Checkpointer, Store, connect, scrub
from regulars.storage.threads import Threads
from regulars.storage.vault import Vault
from regulars.storage.worker import Worker

FORMAT = 1


class Home:
    def __init__(
        self,
        settings: HomeSettings,
        *,
        checkpointer: BaseCheckpointSaver[Any] | None = None,
        store: BaseStore | None = None,
        clock: Clock = now,
    ) -> None:
        self.path = settings.home.expanduser().resolve()
        self.clock = clock
        self.locks = Locks(self.path / "locks")
        self._open = ExitStack()
        self._closed = False
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            with self.locks.hold("home"):
                self._check_format()
                self.database = open_database(self.path / "regulars.db")
                self._open.callback(self.database.dispose)
                key = master_key(settings, self.path, self.database)
                self.vault = Vault(self.database, key, encrypt=settings.encrypt)
                self.checkpointer = checkpointer or self._own_checkpointer()
                self.store = store or self._own_store()
        except RegularsError:
            self._open.close()
            raise
        except (OSError, sqlite3.Error, DatabaseError) as error:
            self._open.close()
            raise StorageError(
                f"The home {self.path} cannot be opened ({one_line(error)}). Check REGULARS_HOME."
            ) from error
        self.threads = Threads(self.database, clock)
        self.revisions = Revisions(self.database)
        self.counters = Counters(self.database, clock)
        self.jobs = Jobs(self.database, self.vault, clock)
        self.worker = Worker(self.jobs, self.locks)
        self.indexes = ChromaFolders(self.path / "index", self.locks)
        _OPEN.add(self)

    def on_close(self, callback: Callable[[], object]) -> None:
        """It runs once the background work has finished."""
        self._open.callback(callback)

    def close(self) -> None:
        _OPEN.discard(self)
        if not self._closed:
            self._closed = True
            with self._open:
                self.worker.stop()

    def scrub(self) -> None:
        """Leave no byte of what has been deleted in the database files."""
        with self.locks.hold("scrub"):
            for file in (self.path / name for name in FILES):
                if file.exists():
                    scrub(file)

    def _check_format(self) -> None:
        marker = self.path / "FORMAT"
        found = marker.read_text(errors="replace").strip() if marker.exists() else ""
        if not found:
            marker.write_text(f"{FORMAT}\n")
        else:
            check_format(found, f"The home {self.path}")

    def _own_checkpointer(self) -> Checkpointer:
        connection = self._open.enter_context(closing(connect(self.path / "threads.db")))
        checkpointer = Checkpointer(connection, serde=self.vault.serializer())
        checkpointer.setup()
        return checkpointer

    def _own_store(self) -> Store:
        connection = connect(self.path / "memory.db", isolation_level=None)
        store = Store(self._open.enter_context(closing(connection)))
        store.setup()
        return store


def _close_all() -> None:
    for home in list(_OPEN):
        home.close()


# Not `atexit`: by then thread pools take no work, and LangGraph and Chroma need them. These hooks
# run in reverse, so the import of concurrent.futures.thread puts ours before its own.
_OPEN: set[Home] = set()
threading._register_atexit(_close_all)  # type: ignore[attr-defined]


def check_format(found: str, what: str) -> None:
    if found != str(FORMAT):
        raise StorageError(
            f"{what} has format {found[:20]}, and this version of Regulars reads format {FORMAT}."
            " Upgrade Regulars."
        )
