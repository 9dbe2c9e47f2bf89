"""Opening a home: all the storage that the other layers share, in local files or on servers."""

import concurrent.futures.thread  # noqa: F401
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any

from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.store.base import BaseStore
from sqlalchemy.exc import DatabaseError

from regulars.storage.clock import Clock, now
from regulars.storage.counters import Counters
from regulars.storage.database import sqlite
from regulars.storage.database.checkpoints import CheckpointerMixin
from regulars.storage.database.engine import open_database
from regulars.storage.database.marks import Marks, get_mark, read_mark, set_mark
from regulars.storage.errors import (
    SettingsError,
    StorageError,
    needing_extra,
    one_line,
    storage_errors,
)
from regulars.storage.files import (
    MAIN,
    MEMORY,
    THREADS,
    check_file,
    check_main_file,
    make_missing_files,
)
from regulars.storage.forks import after_fork_in_child, check_safe_child, leak_on_purpose, no_fork
from regulars.storage.ids import digest
from regulars.storage.keys.master_key import master_key
from regulars.storage.keys.vault import Vault
from regulars.storage.lifetime import UsageGuard
from regulars.storage.opt_outs import OptOuts
from regulars.storage.revisions import Revisions
from regulars.storage.settings import HomeSettings
from regulars.storage.stores.placement import ROOT_NAMESPACE, check_placement, open_redis
from regulars.storage.threads import Threads
from regulars.storage.upgrade import upgrade
from regulars.storage.upkeep import Upkeep
from regulars.storage.vectors.choose import IndexName, IndexOpener, check_index_settings
from regulars.storage.vectors.index import VectorIndex
from regulars.storage.vectors.switching import Indexes
from regulars.storage.work.jobs import Jobs
from regulars.storage.work.locks import Locks, file_locks
from regulars.storage.work.worker import Worker

if TYPE_CHECKING:
    from regulars.storage.stores.redis import RedisStore

FORMAT = 2
"""The current version of the home's storage format."""
MOVING = "moving"
"""The mark that is set while a home is being moved into this database."""

_Factories = tuple[Callable[[], CheckpointerMixin], Callable[[], BaseStore]]
"""Functions that create the home's own checkpointer and its own Store."""


class Home:
    """The databases, keys, vector index, locks and background worker of one shop.

    With PostgreSQL (`on_servers`), the folder holds at most the master key. A checkpointer, Store
    or index that is passed in replaces the configured one, and the caller must close it.

    `as_found=True` opens the home for maintenance, such as a move or a sandbox copy. It uses the
    database's own Store even if Redis is set, does not switch index, and allows an unfinished move.
    """

    def __init__(
        self,
        settings: HomeSettings,
        *,
        checkpointer: BaseCheckpointSaver[Any] | None = None,
        store: BaseStore | None = None,
        index: VectorIndex | None = None,
        clock: Clock = now,
        as_found: bool = False,
    ) -> None:
        check_safe_child()
        if index is None:
            check_index_settings(settings)
        elif not isinstance(index, VectorIndex):
            raise SettingsError(f"index must be a name or a VectorIndex, not {index!r}.")
        self.path = settings.home.expanduser().resolve()
        self.clock = clock
        self.on_servers = bool(settings.database_url)
        self.redis: RedisStore | None = None
        self.lifetime = UsageGuard()
        passed_in = {MEMORY: store, THREADS: checkpointer}
        self._own_files = [name for name, part in passed_in.items() if part is None]
        self._closed = False
        try:
            with no_fork(), ExitStack() as close_on_error:
                self._resources = close_on_error
                self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
                open_backend = self._open_servers if self.on_servers else self._open_files
                with storage_errors(), open_backend(settings) as (make_saver, make_store):
                    if not as_found:
                        self._check_not_moving()
                    self.checkpointer = make_saver() if checkpointer is None else checkpointer
                    self.store = make_store() if store is None else store
                    self.index, self.indexes = self._open_index(settings, index)
                    if store is None and not as_found:
                        self._select_memory_store(settings)
                    if self._format < FORMAT:
                        upgrade(self, make_saver(), self._master)
                    if not as_found:
                        self.indexes.activate(self.index, self.jobs)
                self._resources = close_on_error.pop_all()
        except (OSError, sqlite3.Error, DatabaseError) as error:
            raise StorageError(
                f"The home {self.path} cannot be opened ({one_line(error)}). Check REGULARS_HOME."
            ) from error
        self.threads = Threads(self.database, clock)
        self.revisions = Revisions(self.database)
        self.opt_outs = OptOuts(self.database, self.vault)
        self.counters = Counters(self.database, clock)
        self.marks = Marks(self.database)
        self.worker = Worker(self.jobs, self.locks)
        self.upkeep.register(self.worker, self.indexes.opener.batched_chroma)
        _OPEN_HOMES.add(self)

    def on_close(self, callback: Callable[[], object]) -> None:
        """Register `callback` to run as the home closes, after background work has finished."""
        self._resources.callback(callback)

    @contextmanager
    def serving(self) -> Iterator[None]:
        """Wrap a public call, so that closing waits for it.

        Raises before the block starts if the home is closed or its memories are unavailable.
        """
        with self.lifetime.call():
            self.check_memory()
            yield

    def check_memory(self) -> None:
        """Raise if Redis is unreachable or has rolled back to an older state."""
        if self.redis:
            self.redis.check()

    def check_health(self) -> None:
        """Raise if a turn could not be saved now.

        The index is not checked: turns work without it.
        """
        self.lifetime.check()
        self.upkeep.check_writable()
        if self.redis:
            self.redis.check_writable()
        try:  # either may have been passed in by the host, and may raise anything
            self.store.get((*ROOT_NAMESPACE, "health"), "health")
            self.checkpointer.get_tuple({"configurable": {"thread_id": digest("health")}})
        except Exception as error:
            raise StorageError(f"The Store or checkpointer failed: {one_line(error)}") from error

    def close(self, *, leave_batches: bool = False) -> None:
        """Finish the jobs that this process queued, and close. Does nothing in a forked child.

        With `leave_batches`, home-wide jobs such as index writes stay queued until they are due.
        """
        _OPEN_HOMES.discard(self)
        if self._closed or self.lifetime.is_inherited:
            return
        self._closed = True
        try:
            self.worker.stop(leave_batches=leave_batches)
        finally:
            self.lifetime.end()
            with no_fork():
                self._resources.close()

    @contextmanager
    def _open_files(self, settings: HomeSettings) -> Iterator[_Factories]:
        """Open an embedded home under its lock, and yield the checkpointer and Store factories.

        The caller upgrades the data within the block. The current format is recorded after it.
        """

        def writer_and_reader(name: str, **options: Any) -> Iterator[sqlite3.Connection]:
            for _ in ("to write", "to read"):
                yield self._resources.enter_context(
                    closing(sqlite.connect(self.path / name, **options))
                )

        def saver() -> CheckpointerMixin:
            writer, reader = writer_and_reader(THREADS)
            return sqlite.Checkpointer(writer, reader, self.vault, self.lifetime)

        def store() -> BaseStore:
            writer, reader = writer_and_reader(MEMORY, isolation_level=None)
            return sqlite.Store(writer, reader, self.lifetime)

        self.locks = Locks(file_locks(self.path / "locks"))
        with self.locks.hold("home"):
            marker, main_file = self.path / "FORMAT", self.path / MAIN
            stored_format = marker.read_text(errors="replace").strip() if marker.exists() else ""
            self._format = check_format(
                stored_format or str(1 if main_file.exists() else FORMAT), f"The home {self.path}"
            )
            check_main_file(self.path)
            if not main_file.exists():
                # before the FORMAT marker, which implies that this file existed
                main_file.touch(0o644)
            if not stored_format:
                marker.write_text(f"{self._format}\n")
            self._open_tables(settings, "sqlite", partial(sqlite.connect, main_file))
            for name in self._own_files:
                check_file(self.path / name, self.database)
            # even those that a passed-in Store or checkpointer replaces
            make_missing_files(self.path)
            yield saver, store
            if self._format < FORMAT:
                marker.write_text(f"{FORMAT}\n")

    @contextmanager
    def _open_servers(self, settings: HomeSettings) -> Iterator[_Factories]:
        """Like `_open_files`, for a home in PostgreSQL."""
        with needing_extra("postgres", "REGULARS_DATABASE_URL"):
            from regulars.storage.database import postgres
        configured_url = settings.database_url.get_secret_value() if settings.database_url else ""
        url = postgres.validate_url(configured_url)
        self.locks = Locks(self._resources.enter_context(closing(postgres.AdvisoryLocks(url))).take)
        pool = self._resources.enter_context(closing(postgres.Pool(url, self.lifetime)))
        with self.locks.hold("home"):
            self._open_tables(settings, "postgresql+psycopg", partial(postgres.connect, url))
            with self.database.connect() as connection:
                stored_format = get_mark(connection, "format")
            self._format = check_format(stored_format or str(FORMAT), "The database")
            yield partial(postgres.Checkpointer, pool, self.vault), partial(postgres.Store, pool)
            with self.database.begin() as connection:
                set_mark(connection, "format", str(FORMAT))

    def _open_index(
        self, settings: HomeSettings, custom_index: VectorIndex | None
    ) -> tuple[VectorIndex, Indexes]:
        """Return the index in use, and the record of all the indexes that the home has used."""
        scrub = partial(self.upkeep.scrub, ["regulars.db"])
        opener = IndexOpener(
            settings,
            self.path,
            self.database,
            self.locks,
            self.clock,
            scrub,
            self.vault.keyring,
            self.jobs,
        )
        if custom_index is not None:
            return custom_index, Indexes(opener, IndexName("custom", type(custom_index).__name__))
        name = opener.chosen()
        return self._resources.enter_context(closing(opener.open(name))), Indexes(opener, name)

    def _check_not_moving(self) -> None:
        if read_mark(self.database, MOVING):
            raise StorageError(
                "A move to this database has not finished. Run `regulars move` again."
            )

    def _select_memory_store(self, settings: HomeSettings) -> None:
        """Use Redis as the Store if it is configured, after checking where the memories are."""
        if settings.store_url:
            redis = open_redis(settings, self.database, self.lifetime)
            self.redis = self._resources.enter_context(closing(redis))
        check_placement(self.database, self.store, self.redis)
        self.store = self.redis or self.store

    def _open_tables(
        self, settings: HomeSettings, dialect: str, connect: Callable[[], Any]
    ) -> None:
        """Open and migrate the main database, and set up the keys, job queue and upkeep on it."""
        self.database = open_database(dialect, connect, self.lifetime)
        self._resources.callback(self.database.dispose)
        self._master = master_key(settings, self.path, self.database) or b""
        self.vault = Vault(self.database, self._master, encrypt=settings.encrypt)
        self.jobs = Jobs(self.database, self.vault, self.clock)
        folder = None if self.on_servers else self.path
        self.upkeep = Upkeep(folder, self.database, self.vault.keyring, self.locks, self.jobs)


def _close_all() -> None:
    for home in list(_OPEN_HOMES):
        home.close()


def _abandon_all() -> None:
    while _OPEN_HOMES:
        leak_on_purpose(_OPEN_HOMES.pop())


# `atexit` would be too late: by then thread pools accept no work, and LangGraph and Chroma need
# them. These hooks run in reverse order, so importing concurrent.futures.thread above makes ours
# run before that module's.
_OPEN_HOMES: set[Home] = set()
threading._register_atexit(_close_all)  # type: ignore[attr-defined]
after_fork_in_child(_abandon_all)


def check_format(stored: str, what: str) -> int:
    """Parse a stored format number, and raise if this version of Regulars cannot read it."""
    if stored not in map(str, range(1, FORMAT + 1)):
        raise StorageError(
            f"{what} has format {stored[:20]}, and this version of Regulars reads up to format"
            f" {FORMAT}. Upgrade Regulars."
        )
    return int(stored)
