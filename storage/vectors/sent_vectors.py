"""Our own record of the vectors that were sent to a service whose answers lag."""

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
    """An id is written down before it is sent, and struck out after it is deleted.

    So the record has every id that the service may hold. Only those that the service has accepted
    count as held. `place` names the service's index and namespace.
    """

    def __init__(self, database: Database, place: str, clock: Clock) -> None:
        self._database = database
        self._place = place
        self._clock = clock

    def note(self, owner: str, embedder: str, keys: Mapping[str, str], *, accepted: bool) -> None:
        """Write down `keys`, which are by their ids."""
        shared = {"place": self._place, "owner": owner, "embedder": embedder}
        at = self._clock() if accepted else None
        rows = [{**shared, "id": id_, "key": key, "accepted_at": at} for id_, key in keys.items()]
        with self._database.begin() as connection:
            upsert(connection, sent, *rows)

    def every(self, owner: str) -> dict[str, str]:
        """The key of each id that the service may hold. The next three give a part of this."""
        return self._keys(owner)

    def by_others(self, owner: str, embedder: str) -> dict[str, str]:
        return self._keys(owner, sent.c.embedder != embedder)

    def held(self, owner: str, embedder: str) -> dict[str, str]:
        return self._keys(owner, sent.c.embedder == embedder, sent.c.accepted_at.is_not(None))

    def settled(self, owner: str, embedder: str) -> dict[str, str]:
        """Those that were accepted so long ago that the service must show them."""
        long_ago = sent.c.accepted_at < self._clock() - LONGEST_LAG
        return self._keys(owner, sent.c.embedder == embedder, long_ago)

    def among(self, owner: str, ids: Collection[str]) -> dict[str, str]:
        """The keys of those of `ids` that have not been struck out."""
        return self._keys(owner, sent.c.id.in_(ids))

    def lose(self, owner: str, ids: Collection[str]) -> None:
        """Count these as held no longer, so that they are sent again."""
        with self._database.begin() as connection:
            for some in batches(ids, BATCH):
                lost = update(sent).where(*self._of(owner), sent.c.id.in_(some))
                connection.execute(lost.values(accepted_at=None))

    def strike(self, owner: str, ids: Collection[str]) -> None:
        with self._database.begin() as connection:
            connection.execute(delete(sent).where(*self._of(owner), sent.c.id.in_(ids)))

    def lose_all(self) -> None:
        with self._database.begin() as connection:
            ours = update(sent).where(sent.c.place == self._place)
            connection.execute(ours.values(accepted_at=None))

    def strike_lost(self) -> None:
        with self._database.begin() as connection:
            ours = delete(sent).where(sent.c.place == self._place)
            connection.execute(ours.where(sent.c.accepted_at.is_(None)))

    def _of(self, owner: str) -> tuple[ColumnElement[bool], ...]:
        return sent.c.place == self._place, sent.c.owner == owner

    def _keys(self, owner: str, *conditions: ColumnElement[bool]) -> dict[str, str]:
        query = select(sent.c.id, sent.c.key).where(*self._of(owner), *conditions)
        with self._database.connect() as connection:
            return {row.id: row.key for row in connection.execute(query)}
