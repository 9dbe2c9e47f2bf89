"""Marks: named text values that record the home's own state, such as which index is in use."""

from secrets import token_hex

from sqlalchemy import Connection, bindparam, delete, select

from regulars.storage.database.engine import Database, insert_for, upsert
from regulars.storage.database.tables import marks

_VALUE = select(marks.c.value).where(marks.c.name == bindparam("name", ""))


def get_mark(connection: Connection, name: str) -> str | None:
    """Return a mark's value, using the caller's connection or transaction."""
    value: str | None = connection.scalar(_VALUE, {"name": name})
    return value


def read_mark(database: Database, name: str) -> str | None:
    """Return a mark's value, without needing a connection. Fast enough for every turn."""
    return next((str(row.value) for row in database.read(_VALUE, name=name)), None)


def set_mark(connection: Connection, name: str, value: str) -> None:
    upsert(connection, marks, {"name": name, "value": value})


def drop_marks(connection: Connection, *names: str) -> None:
    connection.execute(delete(marks).where(marks.c.name.in_(names)))


def marks_with_prefix(connection: Connection, prefix: str) -> list[str]:
    """Return the names of the marks that start with `prefix`, with the prefix removed."""
    names = connection.scalars(select(marks.c.name).where(marks.c.name.startswith(prefix)))
    return [name.removeprefix(prefix) for name in names]


class Marks:
    """Reads and writes marks for code that has no connection."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, name: str) -> str | None:
        return read_mark(self._database, name)

    def set(self, name: str, value: str) -> None:
        with self._database.begin() as connection:
            set_mark(connection, name, value)


def random_mark(database: Database, name: str) -> str:
    """Return a mark's value, first setting it to random hex if no process has yet."""
    with database.begin() as connection:
        if get_mark(connection, name) is None:
            new = insert_for(connection.dialect.name, marks).values(name=name, value=token_hex(16))
            connection.execute(new.on_conflict_do_nothing())
        return get_mark(connection, name) or ""
