"""The home's SQLite files, and LangGraph's checkpointer and Store on them.

Each of those two reads through a second connection, so that a writer who waits holds up no reader.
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

from regulars.storage.database.async_forms import AsyncStore
from regulars.storage.database.checkpoints import SERIAL, OurSaver, Recode
from regulars.storage.errors import BusyError, require
from regulars.storage.forks import abandon, in_child, is_unsafe_child, no_fork
from regulars.storage.keys.vault import Vault
from regulars.storage.lifetime import Lifetime

FILES = ("regulars.db", "memory.db", "threads.db")
PATIENCE = 300
_ENTRIES = f"""SELECT coalesce(json_extract(CAST(metadata AS TEXT), '$.{SERIAL}'), 0),
        checkpoint_id, checkpoint_ns, json_extract(CAST(metadata AS TEXT), '$.source')
    FROM checkpoints WHERE thread_id = ?"""
_VALUES = {"writes": "value", "checkpoints": "checkpoint"}


class _Connection(sqlite3.Connection):
    """Unlike its base, it can be referred to weakly."""


_CONNECTIONS = WeakSet[sqlite3.Connection]()


def _drop_inherited() -> None:
    """Close the parent's connections, in a child.

    While one is open SQLite believes that this process holds the file's locks, which a fork does
    not pass on. New connections would then take none, and the parent would delete their log.
    """
    for connection in [*_CONNECTIONS]:
        if is_unsafe_child():
            abandon(connection)
        else:
            connection.close()


in_child(_drop_inherited)


def connect(path: Path, **options: Any) -> sqlite3.Connection:
    connection: sqlite3.Connection = sqlite3.connect(
        path, timeout=PATIENCE, check_same_thread=False, factory=_Connection, **options
    )
    _CONNECTIONS.add(connection)
    connection.execute("PRAGMA journal_mode=WAL")
    connection.execute("PRAGMA secure_delete=ON")
    return connection


@contextmanager
def connected(path: Path) -> Iterator[sqlite3.Connection]:
    """A connection for one piece of work. It begins no transaction by itself."""
    with no_fork(), closing(connect(path, isolation_level=None)) as connection:
        yield connection


def scrub(path: Path) -> None:
    """Rewrite a database, so that no byte of its deleted rows is left. Writers wait meanwhile.

    Deleted rows are zeroed, but copies outlive them in the log and in pages that have split.
    """
    with connected(path) as connection:
        connection.execute("VACUUM")
    empty_log(path)


def empty_log(path: Path, patience: float = 60) -> None:
    """Empty the write-ahead log, which holds pages as they were before."""
    deadline = time.monotonic() + patience
    with connected(path) as connection:
        connection.execute("PRAGMA busy_timeout=20")  # while it waits for a reader, writers wait
        connection.execute("PRAGMA wal_checkpoint(PASSIVE)")  # most of the work, beside them
        while connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
            if time.monotonic() > deadline:
                raise BusyError(
                    f"{path.name} is still being read, so deleted text may remain. Try again."
                )
            time.sleep(0.02)


def try_a_write(path: Path) -> None:
    """Raise what a write would. It waits for no other writer."""
    with connected(path) as connection:
        connection.executescript("PRAGMA busy_timeout=0; PRAGMA synchronous=OFF")
        try:
            connection.execute("PRAGMA user_version=0")
        except sqlite3.OperationalError as error:
            if not error.sqlite_errorname.startswith("SQLITE_BUSY"):
                raise


class Checkpointer(OurSaver, SqliteSaver):
    def __init__(
        self,
        writer: sqlite3.Connection,
        reader: sqlite3.Connection,
        vault: Vault,
        lifetime: Lifetime,
    ):
        super().__init__(writer, serde=vault.serializer())
        self._lifetime = lifetime
        self.vault = vault
        self._reader, self._reading = reader, threading.Lock()
        self.setup()
        for table, value in _VALUES.items():
            found = {row[1] for row in writer.execute(f"PRAGMA table_info({table})")}
            known = found >= {"thread_id", "checkpoint_ns", "checkpoint_id", "type", value}
            require(known, "langgraph-checkpoint-sqlite", f"the columns of its table {table}")

    @contextmanager
    def cursor(self, transaction: bool = True) -> Iterator[sqlite3.Cursor]:
        self._lifetime.check()
        if transaction:
            with no_fork(), super().cursor() as cursor:
                yield cursor
        else:
            with no_fork(), self._reading, closing(self._reader.cursor()) as cursor:
                yield cursor

    def thread_ids(self) -> Sequence[str]:
        with self.cursor(transaction=False) as cursor:
            found = cursor.execute(" UNION ".join(f"SELECT thread_id FROM {t}" for t in _VALUES))
            return [thread_id for (thread_id,) in found]

    def recode(self, thread_id: str, recode: Recode) -> None:
        with self.cursor() as cursor:
            for table, value in _VALUES.items():
                theirs = f"SELECT rowid, type, {value} FROM {table} WHERE thread_id = ?"
                rows = cursor.execute(theirs, (thread_id,)).fetchall()
                cursor.executemany(
                    f"UPDATE {table} SET type = ?, {value} = ? WHERE rowid = ?",
                    [(*recode(kind, data), row) for row, kind, data in rows],
                )

    def _entries(self, thread_id: str) -> Sequence[tuple[Any, ...]]:
        with self.cursor(transaction=False) as cursor:
            return cursor.execute(_ENTRIES, (thread_id,)).fetchall()

    def _drop(self, thread_id: str, ids: Sequence[str]) -> None:
        with self.cursor() as cursor:
            for table in _VALUES:
                cursor.executemany(
                    f"DELETE FROM {table} WHERE thread_id = ? AND checkpoint_id = ?",
                    [(thread_id, one) for one in ids],
                )


class Store(AsyncStore, SqliteStore):
    def __init__(self, writer: sqlite3.Connection, reader: sqlite3.Connection, lifetime: Lifetime):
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
