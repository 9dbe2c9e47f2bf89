"""Our own record of the vectors sent to an eventually consistent service (Pinecone)."""

from collections.abc import Collection, Mapping
from datetime import timedelta

from sqlalchemy import ColumnElement, delete, select, update

from regulars.storage.clock import Clock
from regulars.storage.database.engine import Database, upsert
from regulars.storage.database.tables import sent_vectors as sent
from regulars.storage.vectors.index import batches

BATCH = 2000
LONGEST_LAG = timedelta(minutes=5)
"""A vector that the service still lacks after this long is taken to be lost."""


class SentVectors:
    """The ids of all the vectors that the service may hold.

    An id is recorded before it is sent, and removed after it is deleted. Only ids that the service
    has accepted count as stored. `place` names the service's index and namespace. Each query
    returns a dict from vector id to key.
    """

    def __init__(self, database: Database, place: str, clock: Clock) -> None:
        self._database = database
        self._place = place
        self._clock = clock

    def note(self, owner: str, embedder: str, keys: Mapping[str, str], *, accepted: bool) -> None:
        """Record vectors as about to be sent, or as `accepted`. `keys` maps ids to keys."""
        shared = {"place": self._place, "owner": owner, "embedder": embedder}
        accepted_at = self._clock() if accepted else None
        rows = [
            {**shared, "id": id_, "key": key, "accepted_at": accepted_at}
            for id_, key in keys.items()
        ]
        with self._database.begin() as connection:
            upsert(connection, sent, *rows)

    def every(self, owner: str) -> dict[str, str]:
        """Return all of the owner's vectors that the service may hold."""
        return self._keys(owner)

    def from_other_embedders(self, owner: str, embedder: str) -> dict[str, str]:
        """Return the owner's vectors that were made by any other embedder."""
        return self._keys(owner, sent.c.embedder != embedder)

    def held(self, owner: str, embedder: str) -> dict[str, str]:
        """Return the owner's vectors that the service has accepted."""
        return self._keys(owner, sent.c.embedder == embedder, sent.c.accepted_at.is_not(None))

    def settled(self, owner: str, embedder: str) -> dict[str, str]:
        """Return the owner's vectors accepted so long ago that the service must show them."""
        long_ago = sent.c.accepted_at < self._clock() - LONGEST_LAG
        return self._keys(owner, sent.c.embedder == embedder, long_ago)

    def among(self, owner: str, ids: Collection[str]) -> dict[str, str]:
        """Return those of `ids` that are still on record."""
        return self._keys(owner, sent.c.id.in_(ids))

    def mark_lost(self, owner: str, ids: Collection[str]) -> None:
        """Mark these vectors as lost by the service, so that they are sent again."""
        with self._database.begin() as connection:
            for batch in batches(ids, BATCH):
                lost = update(sent).where(*self._owner_conditions(owner), sent.c.id.in_(batch))
                connection.execute(lost.values(accepted_at=None))

    def remove(self, owner: str, ids: Collection[str]) -> None:
        """Remove these ids from the record, after the service has deleted them."""
        with self._database.begin() as connection:
            connection.execute(
                delete(sent).where(*self._owner_conditions(owner), sent.c.id.in_(ids))
            )

    def mark_all_lost(self) -> None:
        """Mark every owner's vectors as lost."""
        with self._database.begin() as connection:
            statement = update(sent).where(sent.c.place == self._place)
            connection.execute(statement.values(accepted_at=None))

    def remove_lost(self) -> None:
        """Remove from the record every id that is lost or was never accepted."""
        with self._database.begin() as connection:
            statement = delete(sent).where(sent.c.place == self._place)
            connection.execute(statement.where(sent.c.accepted_at.is_(None)))

    def _owner_conditions(self, owner: str) -> tuple[ColumnElement[bool], ...]:
        return sent.c.place == self._place, sent.c.owner == owner

    def _keys(self, owner: str, *conditions: ColumnElement[bool]) -> dict[str, str]:
        query = select(sent.c.id, sent.c.key).where(*self._owner_conditions(owner), *conditions)
        with self._database.connect() as connection:
            return {row.id: row.key for row in connection.execute(query)}
