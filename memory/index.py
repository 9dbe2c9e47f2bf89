"""Memory's vectors in Chroma: no text, and nothing that cannot be rebuilt from the Store."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from regulars.memory.embedder import Embedder, Vector
from regulars.memory.ledger import Ledger, Page
from regulars.memory.records import Record
from regulars.storage.chroma import batches
from regulars.storage.home import Home
from regulars.storage.ids import digest
from regulars.storage.jobs import Job

if TYPE_CHECKING:
    from chromadb.api import ClientAPI

PARTITIONS = 64
EMBEDDED_WHILE_WAITING = 32


class Index:
    """Chroma's filtered query slows with the collection and misses matches. So customers are
    spread over folders, and a search reads one customer's vectors and scores them itself."""

    def __init__(self, home: Home, ledger: Ledger, embedder: Embedder | None) -> None:
        self._home = home
        self._ledger = ledger
        self._embedder = embedder

    def vectors(self, owner: str, page: Page, records: Sequence[Record]) -> list[Vector | None]:
        """Each record's vector. A few missing ones are made now, and the rest are queued."""
        keys = [_key(record.id, record.text) for record in records]
        missing = [
            record for key, record in zip(keys, records, strict=True) if key not in page.vectors
        ]
        if missing and self._embedder and self._embedder.works():
            if not page.vectors or len(missing) > EMBEDDED_WHILE_WAITING:
                page.vectors.update(self._load(owner, self._embedder.name))
                if missing := _unembedded(page, missing):
                    self._home.worker.queue(Job("index", owner, delay=2))
            newest = sorted(missing, key=lambda record: record.at)[-EMBEDDED_WHILE_WAITING:]
            _keep(page, newest, self._embedder.try_documents([record.text for record in newest]))
        return [page.vectors.get(key) for key in keys]

    def prepare(self, owner: str) -> None:
        """Embed all that lacks a vector, so that the next search sees it. `update` saves them."""
        page = self._ledger.read(owner)
        missing = _unembedded(page, page.searchable)
        if missing and self._embedder and self._embedder.works():
            if not page.vectors or len(missing) > EMBEDDED_WHILE_WAITING:
                page.vectors.update(self._load(owner, self._embedder.name))
                missing = _unembedded(page, missing)
            _keep(page, missing, self._embedder.try_documents([record.text for record in missing]))

    def update(self, owner: str) -> None:
        """Make the index hold this customer's records, and no others of theirs."""
        page = self._ledger.read(owner)
        records = page.searchable
        wanted = {_key(record.id, record.text) for record in records}
        for key in set(page.vectors) - wanted:
            page.vectors.pop(key, None)
        name = self._embedder.name if self._embedder and self._embedder.works() else None
        try:
            if self._embedder and records:
                self.prepare(owner)
                self._embed_one_by_one(page, _unembedded(page, records), self._embedder)
        finally:
            if page.vectors or self._home.indexes.exists(_folder(owner)):
                self._save(owner, name, wanted, page.vectors.copy())

    def _embed_one_by_one(self, page: Page, records: Sequence[Record], embedder: Embedder) -> None:
        """One text that the embedder refuses must not hold back the others."""
        failures: list[Exception] = []
        for record in records:
            try:
                _keep(page, [record], embedder.documents([record.text]))
            except Exception as error:
                failures.append(error)
                if len(failures) > 3:
                    break
        if failures:
            raise failures[0]

    def _load(self, owner: str, collection: str) -> dict[str, Vector]:
        def read(client: "ClientAPI") -> dict[str, Vector]:
            found = client.get_or_create_collection(collection, embedding_function=None).get(
                where={"owner": digest(owner)}, include=["embeddings"]
            )
            vectors = np.asarray(found["embeddings"], dtype=np.float32)
            return {key.partition("/")[2]: v for key, v in zip(found["ids"], vectors, strict=True)}

        indexes = self._home.indexes
        return indexes.use(_folder(owner), read) if indexes.exists(_folder(owner)) else {}

    def _save(
        self, owner: str, name: str | None, wanted: set[str], vectors: dict[str, Vector]
    ) -> None:
        """With no `name` there is no embedder just now, and vectors are only removed."""
        label = digest(owner)

        def write(client: "ClientAPI") -> None:
            if name:
                client.get_or_create_collection(name, embedding_function=None)
            for collection in client.list_collections():
                if name and collection.name != name:  # made by another embedder
                    client.delete_collection(collection.name)
                    continue
                held = set(collection.get(where={"owner": label}, include=[])["ids"])
                for gone in batches(held - {f"{label}/{key}" for key in wanted}):
                    collection.delete(ids=gone)
                missing = (
                    k for k in vectors if name and k in wanted and f"{label}/{k}" not in held
                )
                for new in batches(missing):
                    collection.add(
                        ids=[f"{label}/{key}" for key in new],
                        embeddings=np.stack([vectors[key] for key in new]),
                        metadatas=[{"owner": label}] * len(new),
                    )

        self._home.indexes.use(_folder(owner), write)


def _folder(owner: str) -> str:
    return f"memory-{int(digest(owner), 16) % PARTITIONS:02}"


@lru_cache(maxsize=16_384)
def _key(record_id: str, text: str) -> str:
    """It changes with the text, so a vector never outlives the words that it was made from."""
    return f"{record_id}-{digest(record_id, text)[:8]}"


def _unembedded(page: Page, records: Sequence[Record]) -> list[Record]:
    return [record for record in records if _key(record.id, record.text) not in page.vectors]


def _keep(page: Page, records: Sequence[Record], vectors: list[Vector] | None) -> None:
    for record, vector in zip(records, vectors or (), strict=False):
        page.vectors[_key(record.id, record.text)] = vector
