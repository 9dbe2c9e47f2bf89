"""A stamp per customer that changes with their memory, so that caches know when they are stale.

With it goes a trail of the last few changes, so that a stale cache reads only what is new.
"""

import json
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from uuid import uuid4

from sqlalchemy import Connection, delete, select, update

from regulars.storage.database.engine import Database, upsert
from regulars.storage.database.tables import revisions

IDS_IN_A_TRAIL = 100

TrailEntry = tuple[str, list[str]]
"""A stamp, and the ids of the records that changed after it."""


@dataclass(frozen=True)
class Revision:
    stamp: str = ""
    trail: str | None = None

    @cached_property
    def steps(self) -> list[TrailEntry]:
        return list(json.loads(self.trail or "[]"))

    def changed_since(self, stamp: str) -> set[str] | None:
        """None if the trail does not reach back so far."""
        for at, (before, _) in enumerate(self.steps):
            if before == stamp:
                return {one for _, ids in self.steps[at:] for one in ids}
        return None

    def after(self, changed: Collection[str]) -> "Revision":
        steps = [*self.steps, (self.stamp, list(changed))]
        while sum(len(ids) for _, ids in steps) > IDS_IN_A_TRAIL:
            steps.pop(0)
        return Revision(uuid4().hex, json.dumps([step for step in steps if step[0]]))


class Revisions:
    def __init__(self, database: Database) -> None:
        self._database = database

    def current(self, owner: str) -> str:
        return self.get(owner).stamp

    def get(self, owner: str) -> Revision:
        rows = self._database.rows_by(revisions.c.owner, owner)
        return Revision(rows[0].stamp, rows[0].trail) if rows else Revision()

    def advance(self, connection: Connection, owner: str, to: Revision | None = None) -> None:
        """With no `to`, every cache reads all of the owner's records again."""
        to = to or Revision(uuid4().hex)
        upsert(connection, revisions, {"owner": owner, "stamp": to.stamp, "trail": to.trail})

    def advance_all(self) -> None:
        """Have every cache read all records again."""
        with self._database.begin() as connection:
            connection.execute(update(revisions).values(stamp=uuid4().hex, trail=None))

    def remove(self, owner: str) -> None:
        with self._database.begin() as connection:
            connection.execute(delete(revisions).where(revisions.c.owner == owner))

    def all(self) -> dict[str, str]:
        with self._database.connect() as connection:
            return dict(connection.execute(select(revisions.c.owner, revisions.c.stamp)).all())

    def owners(self) -> list[str]:
        with self._database.connect() as connection:
            return list(connection.scalars(select(revisions.c.owner).order_by(revisions.c.owner)))
