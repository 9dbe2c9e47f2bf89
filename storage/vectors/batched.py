"""The local Chroma index, written in batches, since opening a partition costs more than a turn.

A SQL table lists each customer's vectors, and holds new ones until their partition is next written.
A vector that the table does not list counts as deleted, and is removed from Chroma's files when its
partition is rebuilt at night.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from functools import partial

import numpy as np
from sqlalchemy import Connection, bindparam, delete, select, update

from regulars.storage.database.compiled_query import Row
from regulars.storage.database.engine import Database, upsert
from regulars.storage.database.tables import memory_vectors as table
from regulars.storage.vectors.chroma import BATCH, VectorLocation
from regulars.storage.vectors.chroma_folders import ChromaFolders
from regulars.storage.vectors.index import SHOP_OWNERS, Vector, batches
from regulars.storage.work.jobs import HOME, Job, Jobs

WRITE, REBUILD = "write_partition", "remake_partition"
"""The kinds of the jobs that write a partition's pending vectors, and that rebuild it."""
WRITE_DELAY_SECONDS = 600

_KEYS_OF_OWNER = select(table.c.key, table.c.embedder).where(
    table.c.owner == bindparam("owner", "")
)


class BatchedChroma:
    """A `VectorIndex` that buffers customers' vectors in SQL before writing them to Chroma.

    The shop's vectors arrive in bulk, and go straight to their folders.
    """

    def __init__(self, folders: ChromaFolders, database: Database, jobs: Jobs) -> None:
        self.folders = folders
        self._database = database
        self._jobs = jobs

    def put(self, owner: str, embedder: str, vectors: Mapping[str, Vector]) -> set[str]:
        if owner in SHOP_OWNERS:
            return self.folders.put(owner, embedder, vectors)
        embedders, partition = self._embedders_by_key(owner), VectorLocation(owner).partition
        stored_keys = {key for key, made_by in embedders.items() if made_by == embedder}
        self._drop(owner, embedders.keys() - stored_keys)
        common = {"owner": owner, "embedder": embedder, "waits_for": partition}
        rows = [
            common | {"key": key, "vector": np.asarray(vectors[key], "<f4").tobytes()}
            for key in vectors.keys() - stored_keys
        ]
        if rows:
            with self._database.begin(synced=False) as connection:
                upsert(connection, table, *rows)
                self._jobs.add_unless_queued(
                    connection, Job(WRITE, HOME, partition, WRITE_DELAY_SECONDS)
                )
        return stored_keys | vectors.keys()

    def load(self, owner: str, embedder: str) -> dict[str, Vector]:
        if owner in SHOP_OWNERS:
            return self.folders.load(owner, embedder)
        rows = self._rows(owner, embedder)
        any_in_chroma = any(row.vector is None for row in rows)
        vectors = _merged(rows, self.folders.load(owner, embedder) if any_in_chroma else {})
        # Unlist the vectors that Chroma lacks, as when a folder was lost.
        self._drop(owner, {row.key for row in rows} - vectors.keys())
        return vectors

    def nearest(self, owner: str, embedder: str, vector: Vector, k: int) -> dict[str, float]:
        """Search the shop's vectors. A customer's are scored by `SealedVectors`."""
        return self.folders.nearest(owner, embedder, vector, k)

    def delete(self, owner: str, *, but: Collection[str]) -> None:
        if owner in SHOP_OWNERS:
            self.folders.delete(owner, but=but)
        else:
            self._drop(owner, self._embedders_by_key(owner).keys() - set(but))

    def purge(self, owner: str) -> int:
        if owner in SHOP_OWNERS:
            return self.folders.purge(owner)
        stored_keys = self._embedders_by_key(owner)
        self._drop(owner, stored_keys)
        return len(stored_keys)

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
            rows = connection.execute(select(table.c.owner, table.c.embedder).distinct())
            remaining = {(row.owner, row.embedder) for row in rows}
        for owner, embedder, vectors in self.folders.everything():
            if owner in SHOP_OWNERS:
                yield owner, embedder, vectors
            elif (owner, embedder) in remaining:
                remaining.remove((owner, embedder))
                yield owner, embedder, _merged(self._rows(owner, embedder), vectors)
        for owner, embedder in remaining:
            yield owner, embedder, _merged(self._rows(owner, embedder), {})

    def partitions(self) -> set[str]:
        """Return the partitions of the customers who have vectors."""
        with self._database.connect() as connection:
            owners = connection.scalars(select(table.c.owner).distinct())
            return {VectorLocation(owner).partition for owner in owners}

    def write(self, partition: str) -> None:
        """Write a partition's pending vectors from the table to Chroma."""
        is_unchanged = [
            table.c[name] == bindparam(f"its_{name}") for name in ("owner", "key", "vector")
        ]
        mark_written = update(table).where(*is_unchanged).values(waits_for=None, vector=None)
        while rows := self._unwritten_rows(partition):
            collections: dict[str, dict[str, Vector]] = defaultdict(dict)
            for row in rows:
                vector = np.frombuffer(row.vector, "<f4")
                collections[row.embedder][VectorLocation(row.owner).id_of(row.key)] = vector
            self.folders.write(partition, collections)
            parameters = [
                {"its_owner": r.owner, "its_key": r.key, "its_vector": r.vector} for r in rows
            ]
            with self._database.begin(synced=False) as connection:
                connection.execute(mark_written, parameters)

    def rebuild(self, partition: str) -> None:
        """Rebuild a partition without its deleted vectors."""
        self.folders.keep_only(partition, partial(self._is_live, {}))

    def _is_live(self, cache: dict[str, dict[str, str]], embedder: str, vector_id: str) -> bool:
        """Whether the table still lists a vector. `cache` keeps each owner's rows between calls."""
        place = VectorLocation.from_vector_id(vector_id)
        if place.owner not in cache:
            cache[place.owner] = self._embedders_by_key(place.owner)
        return cache[place.owner].get(place.key_of(vector_id)) == embedder

    def _embedders_by_key(self, owner: str) -> dict[str, str]:
        """Return the name of the embedder that made each of the owner's vectors, by key."""
        return dict(self._database.read(_KEYS_OF_OWNER, owner=owner))

    def _rows(self, owner: str, embedder: str) -> list[Row]:
        return [r for r in self._database.rows_by(table.c.owner, owner) if r.embedder == embedder]

    def _unwritten_rows(self, partition: str) -> list[Row]:
        query = select(table).where(table.c.waits_for == partition).limit(BATCH)
        with self._database.connect() as connection:
            return list(connection.execute(query))

    def _drop(self, owner: str, keys: Collection[str]) -> None:
        """Unlist these vectors, and queue their partition's nightly rebuild."""
        if keys:
            with self._database.begin() as connection:
                _delete(connection, owner, keys)
                self._jobs.add(
                    connection, self._jobs.nightly_job(REBUILD, VectorLocation(owner).partition)
                )


def _delete(connection: Connection, owner: str, keys: Collection[str]) -> None:
    for batch in batches(keys, BATCH):
        connection.execute(delete(table).where(table.c.owner == owner, table.c.key.in_(batch)))


def _merged(rows: list[Row], written: Mapping[str, Vector]) -> dict[str, Vector]:
    """Return each row's vector: its own if it is pending, or else the one in `written`."""
    return {
        row.key: written[row.key] if row.vector is None else np.frombuffer(row.vector, "<f4")
        for row in rows
        if row.vector is not None or row.key in written
    }
