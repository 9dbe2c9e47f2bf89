"""Memory's vectors in Chroma: no text, and nothing that cannot be rebuilt from the Store."""

import logging
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from regulars.memory.embeddings.embedder import Embedder, Vector
from regulars.memory.forgetting.expiry import expiry
from regulars.memory.records import SavedTurn, Searchable
from regulars.memory.retrieval.search_table import SearchTable
from regulars.memory.settings import MemorySettings
from regulars.memory.store.repository import INDEXING, Repository
from regulars.memory.store.snapshot import Snapshot
from regulars.storage.errors import one_line
from regulars.storage.home import Home
from regulars.storage.ids import digest
from regulars.storage.vectors.chroma_folders import batches
from regulars.storage.work.jobs import Job

if TYPE_CHECKING:
    from chromadb.api import ClientAPI

log = logging.getLogger(__name__)

PARTITIONS = 64
EMBEDDED_WHILE_WAITING = 32


class VectorSync:
    """Chroma's filtered query slows with the collection and misses matches. So customers are
    spread over folders, and a process reads one customer's vectors and scores them itself."""

    def __init__(
        self,
        home: Home,
        repository: Repository,
        embedder: Embedder | None,
        settings: MemorySettings,
    ) -> None:
        self._home = home
        self._repository = repository
        self._embedder = embedder
        self._expiry = partial(expiry, settings=settings)

    def table(self, snapshot: Snapshot) -> AbstractContextManager[SearchTable]:
        return snapshot.table.current(self._expiry)

    def vectors(
        self, owner: str, snapshot: Snapshot, records: Sequence[Searchable]
    ) -> list[Vector | None]:
        if records:
            self.catch_up(owner, snapshot)
        with self.table(snapshot) as table:
            return [table.vector_of(record) for record in records]

    def catch_up(self, owner: str, snapshot: Snapshot, thread_id: str | None = None) -> None:
        """Make the few vectors that a search is waiting for. The agent's own words, and the
        thread in hand, can wait for the background."""

        def urgent(record: Searchable) -> bool:
            turn = record if isinstance(record, SavedTurn) else None
            return not turn or (turn.role == "user" and turn.thread_id != thread_id)

        missing = self._missing(owner, snapshot, urgent)
        self._embed(snapshot, missing[-EMBEDDED_WHILE_WAITING:])
        if len(missing) > EMBEDDED_WHILE_WAITING:
            self._home.worker.queue(Job("index", owner))

    def prepare(self, owner: str) -> None:
        """Embed all that lacks a vector, so that the next search sees it. `update` saves them."""
        snapshot = self._repository.read(owner)
        self._embed(snapshot, self._missing(owner, snapshot))

    def update(self, owner: str) -> None:
        """Make the index hold this customer's records, and no others of theirs."""
        snapshot = self._repository.read(owner)
        try:
            if self._embedder and snapshot.searchable:
                self.prepare(owner)
                self._embed_one_by_one(snapshot, self._embedder)
        finally:
            self._save(owner)

    def purge(self, owner: str) -> int:
        """Take every vector of theirs out of the files. Returns how many there were."""
        return self._home.indexes.purge(_folder(owner), digest(owner))

    def _missing(
        self, owner: str, snapshot: Snapshot, wanted: Callable[[Searchable], bool] | None = None
    ) -> list[Searchable]:
        """What still lacks a vector once the index has been asked."""
        if not (self._embedder and self._embedder.works()):
            return []
        with self.table(snapshot) as table:
            missing, asked = list(filter(wanted, table.unembedded())), table.asked_the_index
        if not missing or (asked and len(missing) <= EMBEDDED_WHILE_WAITING):
            return missing
        try:
            stored = self._load(owner, self._embedder.name)
        except Exception as error:
            log.warning(
                "The index cannot be read, so its vectors are made anew: %s", one_line(error)
            )
            stored = {}
        with self.table(snapshot) as table:
            for record in table.unembedded():
                if (vector := stored.get(_key(record))) is not None:
                    table.set_vector(record, vector)
            if not asked and table.unembedded():  # as when its folder was deleted
                self._home.worker.queue(Job("index", owner, delay=INDEXING))
            table.asked_the_index = True
            return list(filter(wanted, table.unembedded()))

    def _embed(self, snapshot: Snapshot, records: Sequence[Searchable]) -> None:
        if records and self._embedder:
            vectors = self._embedder.try_documents([record.text for record in records])
            with self.table(snapshot) as table:
                for record, vector in zip(records, vectors or (), strict=False):
                    table.set_vector(record, vector)

    def _embed_one_by_one(self, snapshot: Snapshot, embedder: Embedder) -> None:
        """One text that the embedder refuses must not hold back the others."""
        with self.table(snapshot) as table:
            records = table.unembedded()
        failures: list[Exception] = []
        for record in records:
            try:
                (vector,) = embedder.documents([record.text])
            except Exception as error:
                failures.append(error)
                if len(failures) > 3:
                    break
            else:
                with self.table(snapshot) as table:
                    table.set_vector(record, vector)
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

    def _save(self, owner: str) -> None:
        """While there is no embedder, vectors are only removed."""
        label = digest(owner)
        name = self._embedder.name if self._embedder and self._embedder.works() else None

        def write(client: "ClientAPI") -> None:
            # Read under the index's lock, so that nothing erased before now is written after.
            snapshot = self._repository.read(owner)
            with self.table(snapshot) as table:
                wanted = {f"{label}/{_key(r)}": table.vector_of(r) for r in snapshot.searchable}
            vectors = {key: vector for key, vector in wanted.items() if vector is not None}
            if name:
                client.get_or_create_collection(name, embedding_function=None)
            for collection in client.list_collections():
                if name and collection.name != name:  # made by another embedder
                    client.delete_collection(collection.name)
                    continue
                held = set(collection.get(where={"owner": label}, include=[])["ids"])
                for gone in batches(held - wanted.keys()):
                    collection.delete(ids=gone)
                for new in batches(vectors.keys() - held if name else ()):
                    collection.add(
                        ids=new,
                        embeddings=np.stack([vectors[key] for key in new]),
                        metadatas=[{"owner": label}] * len(new),
                    )

        anything = name and self._repository.read(owner).searchable
        if anything or self._home.indexes.exists(_folder(owner)):
            self._home.indexes.use(_folder(owner), write)


def _folder(owner: str) -> str:
    return f"memory-{int(digest(owner), 16) % PARTITIONS:02}"


def _key(record: Searchable) -> str:
    """It changes with the text, so a vector never outlives the words that it was made from."""
    return f"{record.id}-{digest(record.id, record.text)[:8]}"
