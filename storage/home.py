"""The home folder, opened: every store that the other layers share."""

import atexit
import sqlite3
from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.store.base import BaseStore
from sqlalchemy.exc import DatabaseError

from regulars.storage.chroma import ChromaFolders
from regulars.storage.clock import Clock, now
from regulars.storage.counters import Counters
from regulars.storage.database import open_database
from regulars.storage.errors import StorageError, one_line
from regulars.storage.jobs import Jobs
from regulars.storage.locks import Locks
from regulars.storage.revisions import Revisions
from regulars.storage.sqlite import Checkpointer, Store, connect
from regulars.storage.threads import Threads
from regulars.storage.vault import Vault
from regulars.storage.worker import Worker

FORMAT = 1


class Home:
    def __init__(
        self,
        path: Path,
        *,
        checkpointer: BaseCheckpointSaver[Any] | None = None,
        store: BaseStore | None = None,
        clock: Clock = now,
    ) -> None:
        self.path = path.expanduser().resolve()
        self.clock = clock
        self.vault = Vault()
        self.locks = Locks(self.path / "locks")
        self._open = ExitStack()
        self._closed = False
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            with self.locks.hold("home"):
                self._check_format()
                self.database = open_database(self.path / "regulars.db")
                self._open.callback(self.database.dispose)
                self.checkpointer = checkpointer or self._own_checkpointer()
                self.store = store or self._own_store()
        except (OSError, sqlite3.Error, DatabaseError) as error:
            self._open.close()
            raise StorageError(
                f"The home {self.path} cannot be opened ({one_line(error)}). Check REGULARS_HOME."
            ) from error
        self.threads = Threads(self.database, clock)
        self.revisions = Revisions(self.database)
        self.counters = Counters(self.database, clock)
        self.jobs = Jobs(self.database, clock)
        self.worker = Worker(self.jobs, self.locks)
        self.indexes = ChromaFolders(self.path / "index", self.locks)
        atexit.register(self.close)

    def on_close(self, callback: Callable[[], object]) -> None:
        """It runs once the background work has finished."""
        self._open.callback(callback)

    def close(self) -> None:
        atexit.unregister(self.close)
        if not self._closed:
            self._closed = True
            with self._open:
                self.worker.stop()

    def _check_format(self) -> None:
        marker = self.path / "FORMAT"
        found = marker.read_text().strip() if marker.exists() else ""
        if not found:
            marker.write_text(f"{FORMAT}\n")
        elif found != str(FORMAT):
            raise StorageError(
                f"The home {self.path} has format {found[:20]}, and this version of Regulars"
                f" reads format {FORMAT}. Upgrade Regulars."
            )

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
