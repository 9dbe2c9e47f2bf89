"""Keeping each record's vector in its search table, and in the index for the next process."""

import logging
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from functools import partial

from regulars.memory.embeddings.embedder import Embedder
from regulars.memory.forgetting.expiry import expiry
from regulars.memory.records import SavedTurn, Searchable
from regulars.memory.retrieval.search_table import SearchTable
from regulars.memory.settings import MemorySettings
from regulars.memory.store.repository import INDEXING, Repository
from regulars.memory.store.snapshot import Snapshot
from regulars.storage.errors import one_line
from regulars.storage.home import Home
from regulars.storage.ids import digest
from regulars.storage.vectors.index import Vector
from regulars.storage.work.jobs import Job

log = logging.getLogger(__name__)

WRITE_LOCKS = 64
EMBEDDED_WHILE_WAITING = 32


class VectorSync:
    """Gives records their vectors, from the index if it has them and else from the embedder.

    A process loads one customer's vectors and scores them itself, so a search is exact.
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
        with self._writing(owner):
            return self._home.index.purge(digest(owner))

    def _missing(
        self, owner: str, snapshot: Snapshot, wanted: Callable[[Searchable], bool] | None = None
    ) -> list[Searchable]:
        """What still lacks a vector once the index has been asked."""
        if not (self._embedder and self._embedder.works()):
            return []
        with self.table(snapshot) as table:
            missing = list(filter(wanted, table.unembedded()))
            asked = table.asked_the_index
        if not missing or (asked and len(missing) <= EMBEDDED_WHILE_WAITING):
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
        """Embed what is left, singly.

        One text that the embedder refuses must not hold back the others.
        """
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
        """The lock on a customer's vectors. Customers share a few, so that none is left behind."""
        return self._home.locks.hold("vectors", str(int(digest(owner), 16) % WRITE_LOCKS))


def _key(record: Searchable) -> str:
    """A record's key in the index.

    It changes with the text, so a vector never outlives the words that it was made from.
    """
    return f"{record.id}-{digest(record.id, record.text)[:8]}"
