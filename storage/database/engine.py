"""Opening the SQL database and bringing its tables up to date."""

import json
import selectors
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import cache, partial
from pathlib import Path
from typing import Any

from sqlalchemy import (
    Column,
    Connection,
    Engine,
    QueuePool,
    Select,
    Table,
    bindparam,
    create_engine,
    event,
    inspect,
    select,
    text,
)
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import InvalidatePoolError

from regulars.storage.errors import StorageError

Insert = sqlite.Insert | postgresql.Insert

POOL = 8
MIGRATIONS = Path(__file__).parent.parent / "migrations"


class Database:
    """The home's SQL tables.

    `begin` gives a transaction. `connect` is for reads, which need none.
    """

    def __init__(self, dialect: str, connect: Callable[[], Any]) -> None:
        self._writing = self._reading = self._noting = _engine(dialect, connect)
        if dialect == "sqlite":
            self._noting = _engine(dialect, connect)
            event.listen(
                self._noting, "connect", lambda c, _: c.execute("PRAGMA synchronous=NORMAL")
            )
        else:
            self._reading = _engine(dialect, connect, isolation_level="AUTOCOMMIT")

    def begin(self, *, synced: bool = True) -> AbstractContextManager[Connection]:
        """A transaction. What is not `synced` outlives a kill, but a power cut may undo it."""
        return (self._writing if synced else self._noting).begin()

    def connect(self) -> Connection:
        return self._reading.connect()

    def dispose(self) -> None:
        for engine in (self._writing, self._reading, self._noting):
            engine.dispose()


def _engine(dialect: str, connect: Callable[[], Any], **options: Any) -> Engine:
    engine = create_engine(
        f"{dialect}://",
        creator=connect,
        poolclass=QueuePool,
        pool_size=POOL,
        pool_use_lifo=True,
        max_overflow=-1,
        json_serializer=partial(json.dumps, ensure_ascii=False),
        hide_parameters=True,
        **options,
    )

    def check(connection: Any, *_: object) -> None:
        if is_dead(connection):
            raise InvalidatePoolError

    if dialect != "sqlite":
        event.listen(engine, "checkout", check)
    return engine


def is_dead(connection: Any) -> bool:
    """Whether the server has closed a connection.

    With no round trip: a server that has closed an idle connection leaves something to read.
    """
    if connection.closed:
        return True
    with selectors.DefaultSelector() as selector:
        selector.register(connection, selectors.EVENT_READ)
        return bool(selector.select(0))


def open_database(dialect: str, connect: Callable[[], Any]) -> Database:
    database = Database(dialect, connect)
    with database.begin() as connection:
        found, newest = _revision(connection), _newest_revision()
        if found and found > newest:
            raise StorageError(
                f"The home's tables are at revision {found}, and this version of Regulars knows"
                f" {newest}. Upgrade Regulars."
            )
        if found != newest:
            _migrate(connection)
    return database


def insert_for(dialect: str, table: Table) -> Insert:
    """An insert that can say what happens on a conflict."""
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
def rows_by(column: Column[Any]) -> Select[Any]:
    """A table's rows whose `column` is the parameter `value`. Building a statement costs more than
    running it, so those of every turn are built once."""
    table = column.table
    return select(table).where(column == bindparam("value")).order_by(*table.primary_key)


def _revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    return connection.scalar(text("SELECT version_num FROM alembic_version"))  # type: ignore[no-any-return]


def _newest_revision() -> str:
    return max(file.name.partition("_")[0] for file in MIGRATIONS.glob("versions/[0-9]*.py"))


def _migrate(connection: Connection) -> None:
    # Alembic is slow to import, and most starts have nothing to migrate.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    # The driver opens no transaction for DDL, and a kill must not leave half the tables.
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    command.upgrade(config, "head")
