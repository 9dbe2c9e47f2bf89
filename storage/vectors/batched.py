"""The home's Chroma, written in batches, since opening a partition costs more than a turn does.

A table says which vectors each customer has, and holds the new ones until their partition is next
written. What the table does not name is dead, and goes when the partition is made anew, at night.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from functools import partial

import numpy as np
from sqlalchemy import Connection, bindparam, delete, select, update

from regulars.storage.database.engine import Database, upsert
from regulars.storage.database.reads import Row
from regulars.storage.database.tables import memory_vectors as table
from regulars.storage.vectors.chroma import BATCH, Place
from regulars.storage.vectors.chroma_folders import ChromaFolders
from regulars.storage.vectors.index import SHOP_OWNERS, Vector, batches
from regulars.storage.work.jobs import HOME, Job, Jobs

WRITE, REMAKE = "write_partition", "remake_partition"
WRITTEN_WITHIN = 600

_HELD = select(table.c.key, table.c.embedder).where(table.c.owner == bindparam("owner", ""))


class BatchedChroma:
    """A `VectorIndex`. The shop's vectors, which come in bulk, go straight to their folders."""

    def __init__(self, folders: ChromaFolders, database: Database, jobs: Jobs) -> None:
        self.folders = folders
        self._database = database
        self._jobs = jobs

    def put(self, owner: str, embedder: str, vectors: Mapping[str, Vector]) -> set[str]:
        if owner in SHOP_OWNERS:
            return self.folders.put(owner, embedder, vectors)
        found, partition = self._held(owner), Place(owner).partition
        held = {key for key, made_by in found.items() if made_by == embedder}
        self._drop(owner, found.keys() - held)
        common = {"owner": owner, "embedder": embedder, "waits_for": partition}
        rows = [
            common | {"key": key, "vector": np.asarray(vectors[key], "<f4").tobytes()}
            for key in vectors.keys() - held
        ]
        if rows:
            with self._database.begin(synced=False) as connection:
                upsert(connection, table, *rows)
                self._jobs.add_unless_queued(
                    connection, Job(WRITE, HOME, partition, WRITTEN_WITHIN)
                )
        return held | vectors.keys()

    def load(self, owner: str, embedder: str) -> dict[str, Vector]:
        if owner in SHOP_OWNERS:
            return self.folders.load(owner, embedder)
        rows = self._rows(owner, embedder)
        written = any(row.vector is None for row in rows)
        found = _merged(rows, self.folders.load(owner, embedder) if written else {})
        self._drop(owner, {row.key for row in rows} - found.keys())  # as when a folder is lost
        return found

    def nearest(self, owner: str, embedder: str, vector: Vector, k: int) -> dict[str, float]:
        """Of the shop's vectors. A customer's are scored by `SealedVectors`."""
        return self.folders.nearest(owner, embedder, vector, k)

    def delete(self, owner: str, *, but: Collection[str]) -> None:
        if owner in SHOP_OWNERS:
            self.folders.delete(owner, but=but)
        else:
            self._drop(owner, self._held(owner).keys() - set(but))

    def purge(self, owner: str) -> int:
        if owner in SHOP_OWNERS:
            return self.folders.purge(owner)
        self._drop(owner, held := self._held(owner))
        return len(held)

    def clear(self) -> None:
        with self._database.begin() as connection:
            connection.execute(delete(table))
        self.folders.clear()

    def describe(self) -> str:
        return self.folders.describe()

    def close(self) -> None:
        self.folders.close()

    def everything(self) -> Iterator[tuple[str, str, dict[str, Vector]]]:
        with self._database.connect() as connection:
            found = connection.execute(select(table.c.owner, table.c.embedder).distinct())
            left = {(row.owner, row.embedder) for row in found}
        for owner, embedder, vectors in self.folders.everything():
            if owner in SHOP_OWNERS:
                yield owner, embedder, vectors
            elif (owner, embedder) in left:
                left.remove((owner, embedder))
                yield owner, embedder, _merged(self._rows(owner, embedder), vectors)
        for owner, embedder in left:
            yield owner, embedder, _merged(self._rows(owner, embedder), {})

    def partitions(self) -> set[str]:
        """Those of the customers who have vectors."""
        with self._database.connect() as connection:
            owners = connection.scalars(select(table.c.owner).distinct())
            return {Place(owner).partition for owner in owners}

    def write(self, partition: str) -> None:
        """Move the vectors that wait for a partition into it."""
        same = [table.c[name] == bindparam(f"its_{name}") for name in ("owner", "key", "vector")]
        written = update(table).where(*same).values(waits_for=None, vector=None)
        while rows := self._waiting(partition):
            collections: dict[str, dict[str, Vector]] = defaultdict(dict)
            for row in rows:
                vector = np.frombuffer(row.vector, "<f4")
                collections[row.embedder][Place(row.owner).id_of(row.key)] = vector
            self.folders.write(partition, collections)
            them = [{"its_owner": r.owner, "its_key": r.key, "its_vector": r.vector} for r in rows]
            with self._database.begin(synced=False) as connection:
                connection.execute(written, them)

    def remake(self, partition: str) -> None:
        """Rid a partition's files of what is dead."""
        self.folders.keep_only(partition, partial(self._is_live, {}))

    def _is_live(self, held: dict[str, dict[str, str]], embedder: str, vector_id: str) -> bool:
        place = Place.of_customer(vector_id)
        if place.owner not in held:
            held[place.owner] = self._held(place.owner)
        return held[place.owner].get(place.key_of(vector_id)) == embedder

    def _held(self, owner: str) -> dict[str, str]:
        """The embedder of each of the owner's keys."""
        return dict(self._database.read(_HELD, owner=owner))

    def _rows(self, owner: str, embedder: str) -> list[Row]:
        return [r for r in self._database.rows_by(table.c.owner, owner) if r.embedder == embedder]

    def _waiting(self, partition: str) -> list[Row]:
        query = select(table).where(table.c.waits_for == partition).limit(BATCH)
        with self._database.connect() as connection:
            return list(connection.execute(query))

    def _drop(self, owner: str, keys: Collection[str]) -> None:
        if keys:
            with self._database.begin() as connection:
                _delete(connection, owner, keys)
                self._jobs.add(connection, self._jobs.at_night(REMAKE, Place(owner).partition))


def _delete(connection: Connection, owner: str, keys: Collection[str]) -> None:
    for some in batches(keys, BATCH):
        connection.execute(delete(table).where(table.c.owner == owner, table.c.key.in_(some)))


def _merged(rows: list[Row], written: Mapping[str, Vector]) -> dict[str, Vector]:
    return {
        row.key: written[row.key] if row.vector is None else np.frombuffer(row.vector, "<f4")
        for row in rows
        if row.vector is not None or row.key in written
    }
