"""The SQL index: vectors as rows of the home's own database, so no other server is needed."""

from collections.abc import Callable, Collection, Iterator, Mapping
from itertools import groupby
from uuid import uuid4

import numpy as np
from sqlalchemy import Connection, delete, func, select

from regulars.storage.database import tables
from regulars.storage.database.engine import Database, upsert
from regulars.storage.database.marks import get_mark, set_mark
from regulars.storage.vectors.index import SHOP_OWNERS, Vector, batches

BATCH = 2000
_TABLE = tables.vectors


class SqlIndex:
    """A `VectorIndex` that searches exactly, in this process, so the database needs no extension.

    The shop's vectors are cached in memory until a stamp in the database shows a write. `scrub`
    vacuums the database, so that its file keeps no deleted rows.
    """

    def __init__(self, database: Database, scrub: Callable[[], object]) -> None:
        self._database = database
        self._scrub = scrub
        self._cache: dict[str, tuple[object, list[str], Vector]] = {}
        """The (version, keys, matrix) of each of the shop's owners."""

    def put(self, owner: str, embedder: str, vectors: Mapping[str, Vector]) -> set[str]:
        is_owner = _TABLE.c.owner == owner
        with self._database.connect() as connection:
            existing = connection.execute(
                select(_TABLE.c.embedder, _TABLE.c.key).where(is_owner)
            ).all()
        stored_keys = {row.key for row in existing if row.embedder == embedder}
        rows = [
            {"owner": owner, "embedder": embedder, "key": key, "vector": _packed(vectors[key])}
            for key in sorted(vectors.keys() - stored_keys)
        ]
        if rows or len(stored_keys) < len(existing):
            with self._database.begin(synced=False) as connection:
                connection.execute(delete(_TABLE).where(is_owner, _TABLE.c.embedder != embedder))
                upsert(connection, _TABLE, *rows)
                _invalidate_caches(connection, owner)
        return stored_keys | vectors.keys()

    def load(self, owner: str, embedder: str) -> dict[str, Vector]:
        return dict(zip(*self._read(owner, embedder), strict=True))

    def nearest(self, owner: str, embedder: str, vector: Vector, k: int) -> dict[str, float]:
        read = self._read_cached if owner in SHOP_OWNERS else self._read
        keys, matrix = read(owner, embedder)
        if not keys:
            return {}
        cosines = np.vecdot(matrix, vector)
        return {keys[row]: float(cosines[row]) for row in np.argsort(-cosines)[:k]}

    def delete(self, owner: str, *, but: Collection[str]) -> None:
        is_owner = _TABLE.c.owner == owner
        with self._database.begin() as connection:
            stored_keys = set(connection.scalars(select(_TABLE.c.key).where(is_owner)))
            for keys in batches(stored_keys - set(but), BATCH):
                connection.execute(delete(_TABLE).where(is_owner, _TABLE.c.key.in_(keys)))
                _invalidate_caches(connection, owner)

    def purge(self, owner: str) -> int:
        with self._database.begin() as connection:
            count = connection.execute(delete(_TABLE).where(_TABLE.c.owner == owner)).rowcount
            _invalidate_caches(connection, owner)
        if count and owner in SHOP_OWNERS:  # a customer's vectors in SQLite are encrypted
            self._scrub()
        return count

    def clear(self) -> None:
        with self._database.begin() as connection:
            connection.execute(delete(_TABLE))
            for owner in SHOP_OWNERS:
                _invalidate_caches(connection, owner)
        self._scrub()

    def describe(self) -> str:
        with self._database.connect() as connection:
            count = connection.scalar(select(func.count()).select_from(_TABLE))
        return f"{count:,} vectors in the database"

    def close(self) -> None:
        self._cache.clear()

    def everything(self) -> Iterator[tuple[str, str, dict[str, Vector]]]:
        with self._database.connect() as connection:
            rows = connection.execute(select(_TABLE).order_by(*_TABLE.primary_key))
            for (owner, embedder), group in groupby(rows, lambda row: (row.owner, row.embedder)):
                yield owner, embedder, {row.key: np.frombuffer(row.vector, "<f4") for row in group}

    def _read(self, owner: str, embedder: str) -> tuple[list[str], Vector]:
        """Return the owner's keys, and a matrix with a row for each."""
        query = select(_TABLE.c.key, _TABLE.c.vector).where(
            _TABLE.c.owner == owner, _TABLE.c.embedder == embedder
        )
        with self._database.connect() as connection:
            rows = connection.execute(query).all()
        matrix = np.array([np.frombuffer(row.vector, "<f4") for row in rows], np.float32)
        return [row.key for row in rows], matrix

    def _read_cached(self, owner: str, embedder: str) -> tuple[list[str], Vector]:
        with self._database.connect() as connection:
            version = embedder, get_mark(connection, _stamp_name(owner))
        cached = self._cache.get(owner)
        if cached is None or cached[0] != version:
            cached = (version, *self._read(owner, embedder))
            self._cache[owner] = cached
        _, keys, matrix = cached
        return keys, matrix


def _packed(vector: Vector) -> bytes:
    return np.asarray(vector, "<f4").tobytes()


def _invalidate_caches(connection: Connection, owner: str) -> None:
    if owner in SHOP_OWNERS:
        set_mark(connection, _stamp_name(owner), uuid4().hex)


def _stamp_name(owner: str) -> str:
    return f"vectors of {owner}"
