"""The SQLite back end: the home's files, and LangGraph's checkpointer and Store on them.

The checkpointer and the Store read through a second connection, so a waiting write blocks no read.
"""

import sqlite3
import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any
from weakref import WeakSet

from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.store.base import Op, PutOp, Result
from langgraph.store.sqlite import SqliteStore

from regulars.storage.database.async_mixins import AsyncStore
from regulars.storage.database.checkpoints import SERIAL, CheckpointerMixin, Recode
from regulars.storage.errors import BusyError, require_internal
from regulars.storage.forks import after_fork_in_child, is_unsafe_child, leak_on_purpose, no_fork
from regulars.storage.keys.vault import Vault
from regulars.storage.lifetime import UsageGuard

FILES = ("regulars.db", "memory.db", "threads.db")
"""The main database, the Store's, and the checkpointer's."""
BUSY_TIMEOUT_SECONDS = 300
_ENTRIES = f"""SELECT coalesce(json_extract(CAST(metadata AS TEXT), '$.{SERIAL}'), 0),
        checkpoint_id, checkpoint_ns, json_extract(CAST(metadata AS TEXT), '$.source')
    FROM checkpoints WHERE thread_id = ?"""
_VALUE_COLUMNS = {"writes": "value", "checkpoints": "checkpoint"}
"""The checkpointer's tables, each with the column that holds its serialised value."""


class _Connection(sqlite3.Connection):
    """A connection that supports weak references, which `sqlite3.Connection` does not."""


_CONNECTIONS = WeakSet[sqlite3.Connection]()


def _drop_inherited() -> None:
    """In a forked child, close the parent's connections.

    While one is open, SQLite believes that this process holds the file's locks, which a fork does
    not pass on. New connections would then take no locks, and the parent would delete their log.
    """
    for connection in [*_CONNECTIONS]:
        if is_unsafe_child():
            leak_on_purpose(connection)
        else:
            connection.close()


after_fork_in_child(_drop_inherited)


def connect(path: Path, **options: Any) -> sqlite3.Connection:
    """Open a connection in write-ahead-log mode, with deleted rows overwritten by zeros."""
    connection: sqlite3.Connection = sqlite3.connect(
        path, timeout=BUSY_TIMEOUT_SECONDS, check_same_thread=False, factory=_Connection, **options
    )
    _CONNECTIONS.add(connection)
    connection.execute("PRAGMA journal_mode=WAL")
    connection.execute("PRAGMA secure_delete=ON")
    return connection


@contextmanager
def connected(path: Path) -> Iterator[sqlite3.Connection]:
    """Open a short-lived connection in autocommit mode, and close it after the block."""
    with no_fork(), closing(connect(path, isolation_level=None)) as connection:
        yield connection


def scrub(path: Path) -> None:
    """Vacuum a database, so that no byte of its deleted rows is left. Writers wait meanwhile.

    Deleted rows are zeroed, but copies survive in the write-ahead log and in pages that have split.
    """
    with connected(path) as connection:
        connection.execute("VACUUM")
    truncate_log(path)


def truncate_log(path: Path, patience: float = 60) -> None:
    """Truncate the write-ahead log, which keeps old copies of pages.

    Raises `BusyError` if readers prevent that for `patience` seconds.
    """
    deadline = time.monotonic() + patience
    with connected(path) as connection:
        connection.execute("PRAGMA busy_timeout=20")  # short, as our waiting blocks writers
        # does most of it, and blocks no writer
        connection.execute("PRAGMA wal_checkpoint(PASSIVE)")
        while connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
            if time.monotonic() > deadline:
                raise BusyError(
                    f"{path.name} is still being read, so deleted text may remain. Try again."
                )
            time.sleep(0.02)


def check_writable(path: Path) -> None:
    """Raise if the database cannot be written. Another writer's lock counts as success."""
    with connected(path) as connection:
        connection.executescript("PRAGMA busy_timeout=0; PRAGMA synchronous=OFF")
        try:
            connection.execute("PRAGMA user_version=0")
        except sqlite3.OperationalError as error:
            if not error.sqlite_errorname.startswith("SQLITE_BUSY"):
                raise


class Checkpointer(CheckpointerMixin, SqliteSaver):
    """LangGraph's SQLite checkpointer, with our ordering, pruning and encryption."""

    def __init__(
        self,
        writer: sqlite3.Connection,
        reader: sqlite3.Connection,
        vault: Vault,
        lifetime: UsageGuard,
    ):
        super().__init__(writer, serde=vault.serializer())
        self._lifetime = lifetime
        self.vault = vault
        self._reader, self._reader_lock = reader, threading.Lock()
        self.setup()
        for table, column in _VALUE_COLUMNS.items():
            columns = {row[1] for row in writer.execute(f"PRAGMA table_info({table})")}
            has_columns = columns >= {"thread_id", "checkpoint_ns", "checkpoint_id", "type", column}
            require_internal(
                has_columns, "langgraph-checkpoint-sqlite", f"the columns of its table {table}"
            )

    @contextmanager
    def cursor(self, transaction: bool = True) -> Iterator[sqlite3.Cursor]:
        self._lifetime.check()
        if transaction:
            with no_fork(), super().cursor() as cursor:
                yield cursor
        else:
            with no_fork(), self._reader_lock, closing(self._reader.cursor()) as cursor:
                yield cursor

    def thread_ids(self) -> Sequence[str]:
        with self.cursor(transaction=False) as cursor:
            rows = cursor.execute(
                " UNION ".join(f"SELECT thread_id FROM {t}" for t in _VALUE_COLUMNS)
            )
            return [thread_id for (thread_id,) in rows]

    def recode(self, thread_id: str, recode: Recode) -> None:
        with self.cursor() as cursor:
            for table, column in _VALUE_COLUMNS.items():
                query = f"SELECT rowid, type, {column} FROM {table} WHERE thread_id = ?"
                rows = cursor.execute(query, (thread_id,)).fetchall()
                cursor.executemany(
                    f"UPDATE {table} SET type = ?, {column} = ? WHERE rowid = ?",
                    [(*recode(kind, data), row_id) for row_id, kind, data in rows],
                )

    def _entries(self, thread_id: str) -> Sequence[tuple[Any, ...]]:
        with self.cursor(transaction=False) as cursor:
            return cursor.execute(_ENTRIES, (thread_id,)).fetchall()

    def _drop(self, thread_id: str, ids: Sequence[str]) -> None:
        with self.cursor() as cursor:
            for table in _VALUE_COLUMNS:
                cursor.executemany(
                    f"DELETE FROM {table} WHERE thread_id = ? AND checkpoint_id = ?",
                    [(thread_id, checkpoint_id) for checkpoint_id in ids],
                )


class Store(AsyncStore, SqliteStore):
    """LangGraph's SQLite Store, with a separate connection for batches that only read."""

    def __init__(
        self, writer: sqlite3.Connection, reader: sqlite3.Connection, lifetime: UsageGuard
    ):
        super().__init__(writer)
        self._lifetime = lifetime
        self.setup()
        self._reader = SqliteStore(reader)
        self._reader.setup()

    def batch(self, ops: Iterable[Op]) -> list[Result]:
        ops = list(ops)
        self._lifetime.check()
        with no_fork():
            if any(isinstance(op, PutOp) for op in ops):
                return super().batch(ops)
            return self._reader.batch(ops)
