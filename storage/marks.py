"""Small facts about the home itself, such as that its demo has been retired."""

from sqlalchemy import Connection, select

from regulars.storage.database import upsert
from regulars.storage.tables import marks


def get_mark(connection: Connection, name: str) -> str | None:
    value: str | None = connection.scalar(select(marks.c.value).where(marks.c.name == name))
    return value


def set_mark(connection: Connection, name: str, value: str) -> None:
    upsert(connection, marks, {"name": name, "value": value})
