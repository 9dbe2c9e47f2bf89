"""Keeping each record's vector in its search table, and in the index for other processes."""

import logging
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from functools import partial

from regulars.memory.embeddings.embedder import Embedder
from regulars.memory.forgetting.expiry import expiry
from regulars.memory.records import SavedTurn, Searchable
from regulars.memory.retrieval.search_table import SearchTable
from regulars.memory.settings import MemorySettings
from regulars.memory.store.repository import INDEX_DELAY_SECONDS, Repository
from regulars.memory.store.snapshot import Snapshot
from regulars.storage.errors import one_line
from regulars.storage.home import Home
from regulars.storage.ids import digest
from regulars.storage.vectors.index import Vector
from regulars.storage.work.jobs import Job

log = logging.getLogger(__name__)

WRITE_LOCKS = 64
EMBEDDED_WHILE_WAITING = 32
"""The most records that a search embeds before it runs. A job does the rest."""


class VectorSync:
    """Gives records their vectors, from the index if it has them and else from the embedder.

    A process loads all of one customer's vectors and scores them itself, so a search is exact.
    """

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
        """Return a context manager for the snapshot's search table, locked and up to date."""
        return snapshot.table.current(self._expiry)

    def vectors(
        self, owner: str, snapshot: Snapshot, records: Sequence[Searchable]
    ) -> list[Vector | None]:
        """Return each record's vector, or None for any that has none yet."""
        if records:
            self.catch_up(owner, snapshot)
        with self.table(snapshot) as table:
            return [table.vector_of(record) for record in records]

    def catch_up(self, owner: str, snapshot: Snapshot, thread_id: str | None = None) -> None:
        """Embed the few records that a search needs now.

        The assistant's turns, and the turns of the current thread, are left to the background.
        """

        def urgent(record: Searchable) -> bool:
            turn = record if isinstance(record, SavedTurn) else None
            return not turn or (turn.role == "user" and turn.thread_id != thread_id)

        missing = self._missing(owner, snapshot, urgent)
        self._embed(snapshot, missing[-EMBEDDED_WHILE_WAITING:])
        if len(missing) > EMBEDDED_WHILE_WAITING:
            self._home.worker.queue(Job("index", owner))

    def prepare(self, owner: str) -> None:
        """Embed every record that lacks a vector, for the next search. `update` also saves them."""
        snapshot = self._repository.read(owner)
        self._embed(snapshot, self._missing(owner, snapshot))

    def update(self, owner: str) -> None:
        """Make the index hold the vectors of exactly this customer's current records."""
        snapshot = self._repository.read(owner)
        try:
            if self._embedder and snapshot.searchable:
                self.prepare(owner)
                self._embed_one_by_one(snapshot, self._embedder)
        finally:
            self._save(owner)

    def purge(self, owner: str) -> int:
        """Remove all of the customer's vectors from the index's files, and return their count."""
        with self._writing(owner):
            return self._home.index.purge(digest(owner))

    def _missing(
        self, owner: str, snapshot: Snapshot, wanted: Callable[[Searchable], bool] | None = None
    ) -> list[Searchable]:
        """Return the `wanted` records that lack a vector, after loading any that the index has."""
        if not (self._embedder and self._embedder.works()):
            return []
        with self.table(snapshot) as table:
            missing = list(filter(wanted, table.unembedded()))
            index_was_read = table.asked_the_index
        if not missing or (index_was_read and len(missing) <= EMBEDDED_WHILE_WAITING):
            return missing
        try:
            stored = self._home.index.load(digest(owner), self._embedder.name)
        except Exception as error:
            log.warning(
                "The index cannot be read, so its vectors are made anew: %s", one_line(error)
            )
            stored = {}
        with self.table(snapshot) as table:
            for record in table.unembedded():
                if (vector := stored.get(_key(record))) is not None:
                    table.set_vector(record, vector)
            if not index_was_read and table.unembedded():  # as when its folder was deleted
                self._home.worker.queue(Job("index", owner, delay=INDEX_DELAY_SECONDS))
            table.asked_the_index = True
            return list(filter(wanted, table.unembedded()))

    def _embed(self, snapshot: Snapshot, records: Sequence[Searchable]) -> None:
        if records and self._embedder:
            vectors = self._embedder.try_documents([record.text for record in records])
            with self.table(snapshot) as table:
                for record, vector in zip(records, vectors or (), strict=False):
                    table.set_vector(record, vector)

    def _embed_one_by_one(self, snapshot: Snapshot, embedder: Embedder) -> None:
        """Embed the remaining records singly, so that one refused text blocks no others."""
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

    def _save(self, owner: str) -> None:
        """Write the customer's vectors to the index. With no embedder, they are only removed."""
        index = self._home.index
        label = digest(owner)
        embedder = self._embedder.name if self._embedder and self._embedder.works() else None
        # Read under the lock, so that nothing erased before now is written after.
        with self._writing(owner):
            snapshot = self._repository.read(owner)
            with self.table(snapshot) as table:
                wanted = {_key(record): table.vector_of(record) for record in snapshot.searchable}
            made = {key: vector for key, vector in wanted.items() if vector is not None}
            # `put` returns the keys that the index holds, so any that is not wanted is stale.
            if embedder is None or index.put(label, embedder, made) - wanted.keys():
                index.delete(label, but=wanted)

    def _writing(self, owner: str) -> AbstractContextManager[None]:
        """Return the lock on a customer's vectors.

        Customers share a fixed number of locks, so that an erased customer leaves no lock behind.
        """
        return self._home.locks.hold("vectors", str(int(digest(owner), 16) % WRITE_LOCKS))


def _key(record: Searchable) -> str:
    """Return a record's key in the index.

    It changes with the text, so a vector never outlives the text that it was made from.
    """
    return f"{record.id}-{digest(record.id, record.text)[:8]}"
