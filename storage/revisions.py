"""A stamp per customer that changes with their memory, so that caches know when they are stale."""

from uuid import uuid4

from sqlalchemy import Connection, delete, select

from regulars.storage.database.engine import Database, rows_by, upsert
from regulars.storage.database.tables import revisions


class Revisions:
    def __init__(self, database: Database) -> None:
        self._database = database

    def current(self, owner: str) -> str:
        with self._database.connect() as connection:
            row = connection.execute(rows_by(revisions.c.owner), {"value": owner}).first()
        return row.stamp if row else ""

    def advance(self, connection: Connection, owner: str) -> str:
        stamp = uuid4().hex
        upsert(connection, revisions, {"owner": owner, "stamp": stamp})
        return stamp

    def remove(self, owner: str) -> None:
        with self._database.begin() as connection:
            connection.execute(delete(revisions).where(revisions.c.owner == owner))

    def owners(self) -> list[str]:
        with self._database.connect() as connection:
            return list(connection.scalars(select(revisions.c.owner).order_by(revisions.c.owner)))
