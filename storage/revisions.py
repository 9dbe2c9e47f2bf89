"""A version stamp for each owner's memory, which tells caches when they are stale.

A short log of recent changes (the "trail") goes with it, so a stale cache reads only what is new.
"""

import json
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from uuid import uuid4

from sqlalchemy import Connection, delete, select, update

from regulars.storage.database.engine import Database, upsert
from regulars.storage.database.tables import revisions

MAX_IDS_IN_TRAIL = 100

TrailEntry = tuple[str, list[str]]
"""A stamp, and the ids of the records that changed after it."""


@dataclass(frozen=True)
class Revision:
    """One version of an owner's memory."""

    stamp: str = ""
    """A random value that changes with every write. Empty if nothing is stored."""
    trail: str | None = None
    """The recent changes as a JSON list of `TrailEntry`, oldest first."""

    @cached_property
    def steps(self) -> list[TrailEntry]:
        return list(json.loads(self.trail or "[]"))

    def changed_since(self, stamp: str) -> set[str] | None:
        """Return the ids changed since `stamp`, or None if the trail does not go back that far."""
        for index, (before, _) in enumerate(self.steps):
            if before == stamp:
                return {record_id for _, ids in self.steps[index:] for record_id in ids}
        return None

    def after(self, changed: Collection[str]) -> "Revision":
        """Return the revision that follows this one when the records in `changed` are written."""
        steps = [*self.steps, (self.stamp, list(changed))]
        while sum(len(ids) for _, ids in steps) > MAX_IDS_IN_TRAIL:
            steps.pop(0)
        return Revision(uuid4().hex, json.dumps([step for step in steps if step[0]]))


class Revisions:
    """The table of each owner's current revision."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def current(self, owner: str) -> str:
        """Return the owner's current stamp."""
        return self.get(owner).stamp

    def get(self, owner: str) -> Revision:
        rows = self._database.rows_by(revisions.c.owner, owner)
        return Revision(rows[0].stamp, rows[0].trail) if rows else Revision()

    def advance(self, connection: Connection, owner: str, to: Revision | None = None) -> None:
        """Store a new revision. Without `to` it has no trail, so caches reload all the records."""
        to = to or Revision(uuid4().hex)
        upsert(connection, revisions, {"owner": owner, "stamp": to.stamp, "trail": to.trail})

    def advance_all(self) -> None:
        """Invalidate every owner's caches."""
        with self._database.begin() as connection:
            connection.execute(update(revisions).values(stamp=uuid4().hex, trail=None))

    def remove(self, owner: str) -> None:
        with self._database.begin() as connection:
            connection.execute(delete(revisions).where(revisions.c.owner == owner))

    def all(self) -> dict[str, str]:
        """Return every owner's stamp."""
        with self._database.connect() as connection:
            return dict(connection.execute(select(revisions.c.owner, revisions.c.stamp)).all())

    def owners(self, *, after: str = "", most: int | None = None) -> list[str]:
        """Return the owners in order: all of them, or a page of those that follow one."""
        query = select(revisions.c.owner).order_by(revisions.c.owner).limit(most)
        if after:
            query = query.where(revisions.c.owner > after)
        with self._database.connect() as connection:
            return list(connection.scalars(query))
