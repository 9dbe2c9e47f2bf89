"""PostgreSQL in place of the home's files: its connections, locks, checkpointer and Store.

All that Regulars uses of the inside of LangGraph's Postgres package is here: its tables, and the
`lock` of its saver and Store. Each is checked as the home opens.
"""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from typing import Any

import psycopg
from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.postgres import PostgresSaver
from langgraph.store.postgres import PostgresStore
from psycopg.rows import dict_row, scalar_row
from psycopg_pool import ConnectionPool

from regulars.storage.database.async_forms import AsyncSaver, AsyncStore, checkpoints_to_keep
from regulars.storage.database.engine import is_dead
from regulars.storage.errors import require
from regulars.storage.ids import digest
from regulars.storage.work.locks import Release

log = logging.getLogger(__name__)

CONNECT_SECONDS = 5
POOL = 8

PACKAGE = "langgraph-checkpoint-postgres"
EMPTY_LANGGRAPH_TABLES = "TRUNCATE store, checkpoints, checkpoint_blobs, checkpoint_writes CASCADE"
_OLDEST_KEPT = """(SELECT checkpoint_id FROM checkpoints WHERE thread_id = %(thread)s
    AND checkpoint_ns = '' ORDER BY checkpoint_id DESC LIMIT 1 OFFSET %(newer)s)"""
_SOURCES = """SELECT metadata ->> 'source' FROM checkpoints
    WHERE thread_id = %s AND checkpoint_ns = '' ORDER BY checkpoint_id DESC"""
_PRUNE = f"""
    WITH gone AS (
        DELETE FROM checkpoints WHERE thread_id = %(thread)s AND checkpoint_id < {_OLDEST_KEPT}
        RETURNING checkpoint_ns, checkpoint -> 'channel_versions' AS versions
    ), writes AS (
        DELETE FROM checkpoint_writes
        WHERE thread_id = %(thread)s AND checkpoint_id < {_OLDEST_KEPT}
    )
    DELETE FROM checkpoint_blobs AS blob USING gone
    WHERE blob.thread_id = %(thread)s AND blob.checkpoint_ns = gone.checkpoint_ns
        AND gone.versions ->> blob.channel = blob.version
        AND NOT EXISTS (
            SELECT FROM checkpoints AS kept
            WHERE kept.thread_id = %(thread)s AND kept.checkpoint_id >= {_OLDEST_KEPT}
                AND kept.checkpoint -> 'channel_versions' ->> blob.channel = blob.version
        )
"""


def connect(url: str, **options: Any) -> psycopg.Connection[Any]:
    return psycopg.connect(url, connect_timeout=CONNECT_SECONDS, **options)


class _Pool(ConnectionPool[Any]):
    @contextmanager
    def connection(self, timeout: float | None = None) -> Iterator[Any]:
        """A live connection.

        After a restart every connection is dead, and the stock check sleeps between them.
        """
        with super().connection(timeout) as connection:
            if not is_dead(connection):
                yield connection
                return
            connection.close()
        self.check()
        with super().connection(timeout) as connection:
            yield connection


def open_pool(url: str) -> ConnectionPool[Any]:
    options = {"autocommit": True, "row_factory": dict_row, "connect_timeout": CONNECT_SECONDS}
    return _Pool(url, kwargs=options, min_size=1, max_size=POOL, timeout=15, open=True)


class AdvisoryLocks:
    """Locks that every machine on the database shares.

    All of a process's locks share one connection, so a turn that waits for its model holds none of
    its own. PostgreSQL would grant a session the same lock twice, so `_held` decides here.
    """

    def __init__(self, url: str) -> None:
        self._url = url
        self._connection = connect(url, autocommit=True)
        self._held: set[int] = set()
        self._using = threading.Lock()

    def take(self, name: str) -> Release | None:
        key = int(digest(name)[:15], 16)
        with self._using:
            if key in self._held:
                return None
            try:
                won = self._try(key)
            except psycopg.OperationalError:
                self._reconnect()
                won = self._try(key)
            self._held |= {key} if won else set()
        return partial(self._release, key) if won else None

    def close(self) -> None:
        self._connection.close()

    def _try(self, key: int) -> bool:
        row = self._connection.execute("SELECT pg_try_advisory_lock(%s)", [key]).fetchone()
        return row == (True,)

    def _release(self, key: int) -> None:
        with self._using:
            self._held.discard(key)
            try:
                self._connection.execute("SELECT pg_advisory_unlock(%s)", [key])
            except psycopg.OperationalError:
                self._connection.close()  # the lock went with it

    def _reconnect(self) -> None:
        self._connection.close()
        self._connection = connect(self._url, autocommit=True)
        if lost := [key for key in self._held if not self._try(key)]:
            log.warning("%d locks passed to others while the database was away.", len(lost))


class Checkpointer(AsyncSaver, PostgresSaver):
    """Keeps only a thread's recent checkpoints, since each holds the whole state."""

    def __init__(self, pool: ConnectionPool[Any], **options: Any) -> None:
        super().__init__(pool, **options)
        self._pool = pool
        _drop_lock(self)

    def setup(self) -> None:
        super().setup()
        try:
            self._prune("")  # no thread has that id
        except psycopg.ProgrammingError:
            require(False, PACKAGE, "the columns of its checkpoint tables")

    def put(self, *args: Any, **options: Any) -> RunnableConfig:
        saved = super().put(*args, **options)
        if not saved["configurable"]["checkpoint_ns"]:
            self._prune(str(saved["configurable"]["thread_id"]))
        return saved

    def _prune(self, thread_id: str) -> None:
        with self._pool.connection() as connection:
            rows = connection.cursor(row_factory=scalar_row).execute(_SOURCES, [thread_id])
            newer = checkpoints_to_keep(rows.fetchall()) - 1
            connection.execute(_PRUNE, {"thread": thread_id, "newer": newer})


class Store(AsyncStore, PostgresStore):
    def __init__(self, pool: ConnectionPool[Any]) -> None:
        super().__init__(pool)
        _drop_lock(self)


def _drop_lock(user_of_a_pool: Any) -> None:
    """Let its calls run side by side. Each has a connection of its own, so none needs the lock."""
    require(hasattr(user_of_a_pool, "lock"), PACKAGE, "the attribute lock")
    user_of_a_pool.lock = nullcontext()
