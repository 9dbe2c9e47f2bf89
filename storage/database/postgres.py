"""The PostgreSQL back end: connections, locks, checkpointer and Store.

This file holds all our uses of the internals of LangGraph's Postgres package: its tables, and the
`lock` of its saver and Store. Each is checked when the home opens.
"""

import logging
import os
import re
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import partial
from typing import Any
from weakref import WeakSet

import psycopg
from langgraph.checkpoint.postgres import PostgresSaver
from langgraph.store.postgres import PostgresStore
from psycopg.rows import dict_row, scalar_row, tuple_row
from psycopg_pool import ConnectionPool

from regulars.storage.database.async_mixins import AsyncStore
from regulars.storage.database.checkpoints import SERIAL, CheckpointerMixin, Recode
from regulars.storage.database.engine import is_dead
from regulars.storage.errors import SettingsError, require_internal
from regulars.storage.forks import after_fork_in_child, no_fork
from regulars.storage.ids import digest
from regulars.storage.keys.vault import Vault
from regulars.storage.lifetime import UsageGuard
from regulars.storage.work.locks import Release

log = logging.getLogger(__name__)

CONNECT_SECONDS = 5
POOL_SIZE = 8

PACKAGE = "langgraph-checkpoint-postgres"
EMPTY_LANGGRAPH_TABLES = "TRUNCATE store, checkpoints, checkpoint_blobs, checkpoint_writes CASCADE"
_ENTRIES = f"""SELECT coalesce((metadata ->> '{SERIAL}')::int, 0), checkpoint_id, checkpoint_ns,
    metadata ->> 'source' FROM checkpoints WHERE thread_id = %s"""
_DROP = """
    WITH gone AS (
        DELETE FROM checkpoints WHERE thread_id = %(thread)s AND checkpoint_id = ANY(%(ids)s)
        RETURNING checkpoint_ns, checkpoint -> 'channel_versions' AS versions
    ), writes AS (
        DELETE FROM checkpoint_writes WHERE thread_id = %(thread)s AND checkpoint_id = ANY(%(ids)s)
    )
    DELETE FROM checkpoint_blobs AS blob USING gone
    WHERE blob.thread_id = %(thread)s AND blob.checkpoint_ns = gone.checkpoint_ns
        AND gone.versions ->> blob.channel = blob.version
        AND NOT EXISTS (
            SELECT FROM checkpoints AS kept
            WHERE kept.thread_id = %(thread)s AND kept.checkpoint_id <> ALL(%(ids)s)
                AND kept.checkpoint -> 'channel_versions' ->> blob.channel = blob.version
        )
"""
"""Deletes checkpoints, their writes, and the blobs that no remaining checkpoint refers to."""
_VALUE_TABLES = ("checkpoint_blobs", "checkpoint_writes")


def validate_url(url: str) -> str:
    """Validate the database URL, and return it with the scheme that psycopg expects."""
    if not (scheme := re.match(r"postgres(?:ql)?(?:\+\w+)?://", url)):
        raise SettingsError("REGULARS_DATABASE_URL must begin with postgresql://.")
    rest = url[scheme.end() :]
    if re.match(r"[^?/@]*[/@][^?]*@", rest):
        raise SettingsError(
            "The password in REGULARS_DATABASE_URL has a / or an @. Write those as %2F and %40, or"
            " leave the password out of the URL and set PGPASSWORD."
        )
    return f"postgresql://{rest}"


_CONNECTIONS = WeakSet[psycopg.Connection[Any]]()


def _drop_inherited() -> None:
    """In a forked child, release the parent's sockets without sending anything to the server.

    Closing a connection would end the parent's session. Keeping it would keep that session's locks
    after the parent has died.
    """
    nowhere = os.open(os.devnull, os.O_RDWR)
    for connection in [*_CONNECTIONS]:
        if not connection.closed:
            os.dup2(nowhere, connection.fileno(), inheritable=False)
    os.close(nowhere)
    _CONNECTIONS.clear()


after_fork_in_child(_drop_inherited)


def connect(url: str, **options: Any) -> psycopg.Connection[Any]:
    connection = psycopg.connect(url, connect_timeout=CONNECT_SECONDS, **options)
    _CONNECTIONS.add(connection)
    return connection


class Pool(ConnectionPool[Any]):
    """The connection pool of the checkpointer and the Store."""

    def __init__(self, url: str, lifetime: UsageGuard) -> None:
        self._lifetime = lifetime
        super().__init__(
            url,
            kwargs={
                "autocommit": True,
                "row_factory": dict_row,
                "connect_timeout": CONNECT_SECONDS,
            },
            configure=_CONNECTIONS.add,
            min_size=1,
            max_size=POOL_SIZE,
            timeout=15,
            open=True,
        )

    @contextmanager
    def connection(self, timeout: float | None = None) -> Iterator[Any]:
        """Lend a live connection.

        After a server restart every pooled connection is dead, and the pool's built-in check sleeps
        between them. So on finding a dead one, this checks them all at once.
        """
        self._lifetime.check()
        with super().connection(timeout) as connection:
            if not is_dead(connection):
                yield connection
                return
            connection.close()
        self.check()
        with super().connection(timeout) as connection:
            yield connection


class AdvisoryLocks:
    """Named locks that all machines share, built on PostgreSQL's advisory locks.

    All of a process's locks share one connection, so a turn that waits for its model does not tie
    one up. PostgreSQL grants a session the same lock twice, so `_held` excludes our own threads.
    """

    def __init__(self, url: str) -> None:
        self._url = url
        self._connection = connect(url, autocommit=True)
        self._held: set[int] = set()
        self._mutex = threading.Lock()

    def take(self, name: str) -> Release | None:
        """Try once for the lock. Returns a function that releases it, or None if it is held."""
        key = int(digest(name)[:15], 16)
        with no_fork(), self._mutex:
            if key in self._held:
                return None
            try:
                acquired = self._try_lock(key)
            except psycopg.OperationalError:
                self._reconnect()
                acquired = self._try_lock(key)
            if acquired:
                self._held.add(key)
        return partial(self._release, key) if acquired else None

    def close(self) -> None:
        self._connection.close()

    def _try_lock(self, key: int) -> bool:
        row = self._connection.execute("SELECT pg_try_advisory_lock(%s)", [key]).fetchone()
        return row == (True,)

    def _release(self, key: int) -> None:
        with no_fork(), self._mutex:
            self._held.discard(key)
            try:
                self._connection.execute("SELECT pg_advisory_unlock(%s)", [key])
            except psycopg.OperationalError:
                self._connection.close()  # ending the session releases the lock

    def _reconnect(self) -> None:
        """Open a new connection, and retake the locks that the lost one held."""
        self._connection.close()
        self._connection = connect(self._url, autocommit=True)
        if lost := [key for key in self._held if not self._try_lock(key)]:
            log.warning("%d locks passed to others while the database was away.", len(lost))


class Checkpointer(CheckpointerMixin, PostgresSaver):
    """LangGraph's PostgreSQL checkpointer, with our ordering, pruning and encryption."""

    def __init__(self, pool: ConnectionPool[Any], vault: Vault) -> None:
        super().__init__(pool, serde=vault.serializer())
        self.vault = vault
        self._pool = pool
        _disable_lock(self)
        self.setup()
        try:
            self._drop("", [""])  # deletes nothing, but fails if a column that we use is gone
        except psycopg.ProgrammingError:
            require_internal(False, PACKAGE, "the columns of its checkpoint tables")

    def thread_ids(self) -> Sequence[str]:
        query = " UNION ".join(f"SELECT thread_id FROM {table}" for table in _VALUE_TABLES)
        with self._pool.connection() as connection:
            return connection.cursor(row_factory=scalar_row).execute(query).fetchall()  # type: ignore[no-any-return]

    def recode(self, thread_id: str, recode: Recode) -> None:
        with self._pool.connection() as connection, connection.transaction():
            cursor = connection.cursor(row_factory=tuple_row)
            for table in _VALUE_TABLES:
                query = f"SELECT ctid, type, blob FROM {table} WHERE thread_id = %s FOR UPDATE"
                rows = cursor.execute(query, [thread_id]).fetchall()
                cursor.executemany(
                    f"UPDATE {table} SET type = %s, blob = %s WHERE ctid = %s",
                    [(*recode(kind, data), row_id) for row_id, kind, data in rows],
                )

    def _entries(self, thread_id: str) -> Sequence[tuple[Any, ...]]:
        with self._pool.connection() as connection:
            cursor = connection.cursor(row_factory=tuple_row)
            return cursor.execute(_ENTRIES, [thread_id]).fetchall()  # type: ignore[no-any-return]

    def _drop(self, thread_id: str, ids: Sequence[str]) -> None:
        with self._pool.connection() as connection:
            connection.execute(_DROP, {"thread": thread_id, "ids": list(ids)})


class Store(AsyncStore, PostgresStore):
    """LangGraph's PostgreSQL Store, for both sync and async callers."""

    def __init__(self, pool: ConnectionPool[Any]) -> None:
        super().__init__(pool)
        _disable_lock(self)
        self.setup()


def _disable_lock(saver_or_store: Any) -> None:
    """Let a saver's or Store's calls run concurrently, since each has a pooled connection."""
    require_internal(hasattr(saver_or_store, "lock"), PACKAGE, "the attribute lock")
    saver_or_store.lock = nullcontext()
