"""The home, opened: every store that the other layers share, in files or on servers."""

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
from regulars.storage.database.checkpoints import OurSaver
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
from regulars.storage.forks import abandon, check_safe_child, in_child, no_fork
from regulars.storage.ids import digest
from regulars.storage.keys.master_key import master_key
from regulars.storage.keys.vault import Vault
from regulars.storage.lifetime import Lifetime
from regulars.storage.opt_outs import OptOuts
from regulars.storage.revisions import Revisions
from regulars.storage.settings import HomeSettings
from regulars.storage.stores.placement import OURS, check_placement, open_redis
from regulars.storage.threads import Threads
from regulars.storage.upgrade import upgrade
from regulars.storage.upkeep import Upkeep
from regulars.storage.vectors.choose import IndexName, IndexOpener, check_index_settings
from regulars.storage.vectors.index import VectorIndex
from regulars.storage.vectors.switching import Indexes
from regulars.storage.work.jobs import Jobs
from regulars.storage.work.locks import Locks, in_files
from regulars.storage.work.worker import Worker

if TYPE_CHECKING:
    from regulars.storage.stores.redis import RedisStore

FORMAT = 2
MOVING = "moving"

_Makers = tuple[Callable[[], OurSaver], Callable[[], BaseStore]]


class Home:
    """The databases, keys, index, locks and worker of one shop.

    On servers, the folder holds at most the master key. A checkpointer, Store or index that is
    passed in takes the place of the settings' one, and stays the caller's to close.

    Moves and rehearsals open it `as_found`: with the database's Store, and no switch of index.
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
        self.lifetime = Lifetime()
        parts = {MEMORY: store, THREADS: checkpointer}
        self._own_files = [name for name, given in parts.items() if given is None]
        self._closed = False
        try:
            with no_fork(), ExitStack() as unless_it_fails:
                self._open = unless_it_fails
                self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
                opening = self._open_servers if self.on_servers else self._open_files
                with storage_errors(), opening(settings) as (own_saver, own_store):
                    if not as_found:
                        self._check_not_moving()
                    self.checkpointer = own_saver() if checkpointer is None else checkpointer
                    self.store = own_store() if store is None else store
                    self.index, self.indexes = self._open_index(settings, index)
                    if store is None and not as_found:
                        self._place_memory(settings)
                    if self._format < FORMAT:
                        upgrade(self, own_saver(), self._master)
                    if not as_found:
                        self.indexes.take_up(self.index, self.jobs)
                self._open = unless_it_fails.pop_all()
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
        _OPEN.add(self)

    def on_close(self, callback: Callable[[], object]) -> None:
        """Have `callback` run as the home closes, once the background work has finished."""
        self._open.callback(callback)

    @contextmanager
    def serving(self) -> Iterator[None]:
        """Around a call from outside. It is refused, with nothing done, if it cannot be served."""
        with self.lifetime.call():
            self.check_memory()
            yield

    def check_memory(self) -> None:
        """Refuse while Redis is away, or has gone back to an older state."""
        if self.redis:
            self.redis.check()

    def check_health(self) -> None:
        """Raise why a turn could not be saved, if it could not. A turn can do without the index."""
        self.lifetime.check()
        self.upkeep.check_writable()
        if self.redis:
            self.redis.check_writable()
        try:  # either may be the caller's own
            self.store.get((*OURS, "health"), "health")
            self.checkpointer.get_tuple({"configurable": {"thread_id": digest("health")}})
        except Exception as error:
            raise StorageError(f"The Store or checkpointer failed: {one_line(error)}") from error

    def close(self, *, leave_batches: bool = False) -> None:
        """Finish this process's work, and close. In a forked child it does nothing."""
        _OPEN.discard(self)
        if self._closed or self.lifetime.is_inherited:
            return
        self._closed = True
        try:
            self.worker.stop(leave_batches=leave_batches)
        finally:
            self.lifetime.end()
            with no_fork():
                self._open.close()

    @contextmanager
    def _open_files(self, settings: HomeSettings) -> Iterator[_Makers]:
        """Hold the home's lock, and give its makers. The block ends with the format up to date."""

        def connected(name: str, **options: Any) -> Iterator[sqlite3.Connection]:
            for _ in ("to write", "to read"):
                yield self._open.enter_context(closing(sqlite.connect(self.path / name, **options)))

        def saver() -> OurSaver:
            writer, reader = connected(THREADS)
            return sqlite.Checkpointer(writer, reader, self.vault, self.lifetime)

        def store() -> BaseStore:
            writer, reader = connected(MEMORY, isolation_level=None)
            return sqlite.Store(writer, reader, self.lifetime)

        self.locks = Locks(in_files(self.path / "locks"))
        with self.locks.hold("home"):
            marker, file = self.path / "FORMAT", self.path / MAIN
            found = marker.read_text(errors="replace").strip() if marker.exists() else ""
            self._format = check_format(
                found or str(1 if file.exists() else FORMAT), f"The home {self.path}"
            )
            check_main_file(self.path)
            if not file.exists():
                file.touch(0o644)  # before the marker, which says that there was one
            if not found:
                marker.write_text(f"{self._format}\n")
            self._open_tables(settings, "sqlite", partial(sqlite.connect, file))
            for name in self._own_files:
                check_file(self.path / name, self.database)
            make_missing_files(self.path)  # also those that the caller's own parts stand in for
            yield saver, store
            if self._format < FORMAT:
                marker.write_text(f"{FORMAT}\n")

    @contextmanager
    def _open_servers(self, settings: HomeSettings) -> Iterator[_Makers]:
        with needing_extra("postgres", "REGULARS_DATABASE_URL"):
            from regulars.storage.database import postgres
        given = settings.database_url.get_secret_value() if settings.database_url else ""
        url = postgres.checked_url(given)
        self.locks = Locks(self._open.enter_context(closing(postgres.AdvisoryLocks(url))).take)
        pool = self._open.enter_context(closing(postgres.Pool(url, self.lifetime)))
        with self.locks.hold("home"):
            self._open_tables(settings, "postgresql+psycopg", partial(postgres.connect, url))
            with self.database.connect() as connection:
                found = get_mark(connection, "format")
            self._format = check_format(found or str(FORMAT), "The database")
            yield partial(postgres.Checkpointer, pool, self.vault), partial(postgres.Store, pool)
            with self.database.begin() as connection:
                set_mark(connection, "format", str(FORMAT))

    def _open_index(
        self, settings: HomeSettings, given: VectorIndex | None
    ) -> tuple[VectorIndex, Indexes]:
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
        if given is not None:
            return given, Indexes(opener, IndexName("custom", type(given).__name__))
        name = opener.chosen()
        return self._open.enter_context(closing(opener.open(name))), Indexes(opener, name)

    def _check_not_moving(self) -> None:
        if read_mark(self.database, MOVING):
            raise StorageError(
                "A move to this database has not finished. Run `regulars move` again."
            )

    def _place_memory(self, settings: HomeSettings) -> None:
        if settings.store_url:
            redis = open_redis(settings, self.database, self.lifetime)
            self.redis = self._open.enter_context(closing(redis))
        check_placement(self.database, self.store, self.redis)
        self.store = self.redis or self.store

    def _open_tables(
        self, settings: HomeSettings, dialect: str, connect: Callable[[], Any]
    ) -> None:
        self.database = open_database(dialect, connect, self.lifetime)
        self._open.callback(self.database.dispose)
        self._master = master_key(settings, self.path, self.database) or b""
        self.vault = Vault(self.database, self._master, encrypt=settings.encrypt)
        self.jobs = Jobs(self.database, self.vault, self.clock)
        folder = None if self.on_servers else self.path
        self.upkeep = Upkeep(folder, self.database, self.vault.keyring, self.locks, self.jobs)


def _close_all() -> None:
    for home in list(_OPEN):
        home.close()


def _abandon_all() -> None:
    while _OPEN:
        abandon(_OPEN.pop())


# Not `atexit`: by then thread pools take no work, and LangGraph and Chroma need them. These hooks
# run in reverse, so the import of concurrent.futures.thread puts ours before its own.
_OPEN: set[Home] = set()
threading._register_atexit(_close_all)  # type: ignore[attr-defined]
in_child(_abandon_all)


def check_format(found: str, what: str) -> int:
    if found not in map(str, range(1, FORMAT + 1)):
        raise StorageError(
            f"{what} has format {found[:20]}, and this version of Regulars reads up to format"
            f" {FORMAT}. Upgrade Regulars."
        )
    return int(found)
