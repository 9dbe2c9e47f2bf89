"""The main SQL database: connections, query helpers and the check for pending migrations."""

import json
import selectors
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any

from sqlalchemy import (
    Column,
    Connection,
    Dialect,
    Engine,
    NullPool,
    QueuePool,
    Select,
    Table,
    bindparam,
    create_engine,
    event,
    inspect,
    make_url,
    select,
    text,
)
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import InvalidatePoolError, OperationalError
from sqlalchemy.util import LRUCache

from regulars.storage.database.compiled_query import CompiledQuery, Query, Row
from regulars.storage.database.tables import metadata
from regulars.storage.errors import StorageError
from regulars.storage.forks import no_fork
from regulars.storage.lifetime import UsageGuard

Insert = sqlite.Insert | postgresql.Insert

POOL_SIZE = 8
MIGRATIONS = Path(__file__).parent.parent / "migrations"
STATEMENT_CACHE_SIZE = 1000

_to_json = partial(json.dumps, ensure_ascii=False)
_SQLITE_STATEMENTS = LRUCache[Any, Any](STATEMENT_CACHE_SIZE)


class Database:
    """The home's main SQL database, on SQLite or PostgreSQL.

    `begin` opens a transaction. `connect` is for reads, which need none.
    """

    def __init__(self, dialect: str, connect: Callable[[], Any], lifetime: UsageGuard) -> None:
        self._lifetime = lifetime
        self._connect = connect
        self._idle_readers: list[Any] = []
        if dialect == "sqlite":
            self._writing = self._reading = _sqlite_engine(connect)
            self._unsynced_engine = _sqlite_engine(connect, "synchronous=NORMAL")
            self._short_wait_engine = _sqlite_engine(
                connect, "synchronous=NORMAL", "busy_timeout=250"
            )
        else:
            self._writing = self._unsynced_engine = self._short_wait_engine = _server_engine(
                dialect, connect
            )
            self._reading = _server_engine(dialect, connect, isolation_level="AUTOCOMMIT")

    def begin(self, *, synced: bool = True) -> AbstractContextManager[Connection]:
        """Open a transaction. With `synced=False` it survives a kill, but maybe not a power cut."""
        return self._checked_connection((self._writing if synced else self._unsynced_engine).begin)

    @contextmanager
    def unless_busy(self) -> Iterator[Connection]:
        """Open an unsynced transaction that gives up if SQLite stays locked, as during a vacuum.

        The rest of the block is then skipped, and nothing is raised.
        """
        try:
            with self._checked_connection(self._short_wait_engine.begin) as connection:
                yield connection
        except OperationalError as error:
            if not getattr(error.orig, "sqlite_errorname", "").startswith("SQLITE_BUSY"):
                raise

    def connect(self) -> AbstractContextManager[Connection]:
        return self._checked_connection(self._reading.connect)

    def read(self, query: Query, **values: object) -> list[Row]:
        """Run a frequent query and return its rows. Build `query` once: its SQL is cached."""
        if self._reading.dialect.name != "sqlite":
            with self.connect() as connection:
                return list(connection.execute(query, values))
        self._lifetime.raise_if_forked()
        with no_fork():
            try:
                reader = self._idle_readers.pop()
            except IndexError:
                reader = self._connect()
            try:
                return _compiled(query).run(reader, values)
            finally:
                self._idle_readers.append(reader)

    def rows_by(self, column: Column[Any], value: str) -> list[Row]:
        """Return the rows of `column`'s table in which it equals `value`."""
        return self.read(_rows_by(column), value=value)

    def dispose(self) -> None:
        while self._idle_readers:
            self._idle_readers.pop().close()
        for engine in (
            self._writing,
            self._reading,
            self._unsynced_engine,
            self._short_wait_engine,
        ):
            engine.dispose()

    @contextmanager
    def _checked_connection(
        self, connect: Callable[[], AbstractContextManager[Connection]]
    ) -> Iterator[Connection]:
        """Open a connection that no fork can interrupt. Raises in a forked child."""
        self._lifetime.raise_if_forked()
        with no_fork(), connect() as connection:
            yield connection


@cache
def _sqlite_dialect() -> Dialect:
    """Return the dialect object that all SQLite engines share.

    SQLAlchemy caches compiled statements by dialect object. With one object and one cache, a
    process compiles each statement once, however many engines and homes it has.
    """
    engine = create_engine("sqlite://", json_serializer=_to_json, poolclass=NullPool)
    with engine.connect():  # the first connection tells the dialect SQLite's version
        return engine.dialect


def _sqlite_engine(connect: Callable[[], Any], *pragmas: str) -> Engine:
    def connect_with_pragmas() -> Any:
        connection = connect()
        for pragma in pragmas:
            connection.execute(f"PRAGMA {pragma}")
        return connection

    return Engine(
        _pool(connect_with_pragmas, dialect=_sqlite_dialect()),
        _sqlite_dialect(),
        make_url("sqlite://"),
        execution_options={"compiled_cache": _SQLITE_STATEMENTS},
        hide_parameters=True,
    )


def _server_engine(dialect: str, connect: Callable[[], Any], **options: Any) -> Engine:
    engine = create_engine(
        f"{dialect}://",
        pool=_pool(connect),
        json_serializer=_to_json,
        hide_parameters=True,
        **options,
    )

    def check(connection: Any, *_: object) -> None:
        if is_dead(connection):
            raise InvalidatePoolError

    event.listen(engine, "checkout", check)
    return engine


def _pool(connect: Callable[[], Any], **options: Any) -> QueuePool:
    return QueuePool(connect, pool_size=POOL_SIZE, max_overflow=-1, use_lifo=True, **options)


@lru_cache(STATEMENT_CACHE_SIZE)
def _compiled(query: Query) -> CompiledQuery:
    return CompiledQuery(query, _sqlite_dialect())


def is_dead(connection: Any) -> bool:
    """Whether the server has closed an idle connection.

    This needs no round trip: the socket of a connection that the server closed becomes readable.
    """
    if connection.closed:
        return True
    with selectors.DefaultSelector() as selector:
        selector.register(connection, selectors.EVENT_READ)
        return bool(selector.select(0))


def open_database(dialect: str, connect: Callable[[], Any], lifetime: UsageGuard) -> Database:
    """Open the database, and apply any pending migrations."""
    database = Database(dialect, connect, lifetime)
    try:
        with database.begin() as connection:
            _migrate_if_needed(connection)
    except BaseException:
        database.dispose()
        raise
    return database


def insert_for(dialect: str, table: Table) -> Insert:
    """Return the dialect's own insert statement, which supports ON CONFLICT."""
    return sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)


def upsert(connection: Connection, table: Table, *rows: dict[str, Any]) -> None:
    """Insert the rows, or overwrite those that have the same primary key."""
    if rows:
        connection.execute(_upsert(connection.dialect.name, table, tuple(rows[0])), rows)


@cache
def _upsert(dialect: str, table: Table, columns: tuple[str, ...]) -> Insert:
    statement = insert_for(dialect, table)
    changes = {name: statement.excluded[name] for name in columns}
    return statement.on_conflict_do_update(table.primary_key, set_=changes)


@cache
def _rows_by(column: Column[Any]) -> Select[Any]:
    table = column.table
    return select(table).where(column == bindparam("value", "")).order_by(*table.primary_key)


def _migrate_if_needed(connection: Connection) -> None:
    current, newest = _revision(connection), max(_migrations())
    if current and current > newest:
        raise StorageError(
            f"The home's tables are at revision {current}, and this version of Regulars knows"
            f" {newest}. Upgrade Regulars."
        )
    if current != newest:
        _migrate(connection)
    if missing := sorted(metadata.tables.keys() - inspect(connection).get_table_names()):
        raise StorageError(
            f"The home is stamped as migrated to revision {newest}, but has no table"
            f" {missing[0]}. Restore a backup."
        )


def _revision(connection: Connection) -> str | None:
    """Return the revision that the tables were last migrated to, if any.

    Ours are four digits, such as "0001". A program that embeds Regulars and also uses Alembic may
    have written its own revision into our SQLite file. That one is ignored. If several look like
    ours, the lowest is taken, so that no migration is skipped.
    """
    if not inspect(connection).has_table("alembic_version"):
        return None
    revisions = connection.scalars(text("SELECT version_num FROM alembic_version")).all()
    our_revisions = [
        revision for revision in revisions if len(revision) == 4 and revision.isdigit()
    ]
    if len(our_revisions) < len(revisions) and connection.dialect.name != "sqlite":
        raise StorageError(
            "Another program's Alembic revision is in this database's table alembic_version."
            " Give Regulars a database of its own, or delete that row if it is there by mistake."
        )
    return min(our_revisions, default=None)


def _migrations() -> dict[str, Path]:
    """Return each migration's file by its revision, oldest first."""
    files = sorted(MIGRATIONS.glob("versions/[0-9]*.py"))
    return {file.name.partition("_")[0]: file for file in files}


def _migrate(connection: Connection) -> None:
    # Alembic is slow to import, and most starts have nothing to migrate.
    from regulars.storage.database.migrating import migrate

    # The driver opens no transaction for DDL, and a kill must not leave half the tables.
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    migrate(connection, _migrations(), _revision(connection))
