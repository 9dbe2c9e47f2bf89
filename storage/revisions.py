"""A stamp per customer that changes with their memory, so that caches know when they are stale."""

from uuid import uuid4

from sqlalchemy import Engine, select

from regulars.storage.database import upsert
from regulars.storage.tables import revisions


class Revisions:
    def __init__(self, database: Engine) -> None:
        self._database = database

    def current(self, owner: str) -> str:
        with self._database.connect() as connection:
            query = select(revisions.c.stamp).where(revisions.c.owner == owner)
            return connection.scalar(query) or ""

    def advance(self, owner: str) -> str:
        stamp = uuid4().hex
        with self._database.begin() as connection:
            upsert(connection, revisions, {"owner": owner, "stamp": stamp})
        return stamp

    def owners(self) -> list[str]:
        with self._database.connect() as connection:
            return list(connection.scalars(select(revisions.c.owner).order_by(revisions.c.owner)))
