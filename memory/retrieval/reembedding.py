"""Embedding everybody's memories anew in the background, after the local model has changed.

Until a customer's turn comes, a search for them embeds their newest records and finds the rest by
keyword. That is all that happens with a provider's embedder, which charges for every text.
"""

import time

from regulars.memory.retrieval.vector_sync import VectorSync
from regulars.storage.home import Home
from regulars.storage.work.jobs import HOME, Job

KIND = "embed_anew"
OWNERS_AT_ONCE = 50
WORK_SECONDS = 3
PAUSE_SECONDS = 1


class Reembedding:
    """Goes through the customers in order, as a chain of short jobs that outlives a restart."""

    def __init__(self, home: Home, vectors: VectorSync, model: str) -> None:
        self._home = home
        self._vectors = vectors
        self._model = model
        home.worker.handle(KIND, lambda _, last_done: self._go_on(last_done), "upkeep")

    def begin_if_needed(self) -> None:
        if self._home.indexes.local_model() == self._model:
            return
        if self._home.revisions.owners(most=1):
            self._queue_after("")
        self._home.indexes.record_local_model(self._model)

    def _go_on(self, last_done: str) -> None:
        deadline = time.monotonic() + WORK_SECONDS
        owners = self._home.revisions.owners(after=last_done, most=OWNERS_AT_ONCE)
        for owner in owners:
            self._vectors.update(owner)
            if owner == owners[-1] or time.monotonic() > deadline:
                self._queue_after(owner)
                return

    def _queue_after(self, owner: str) -> None:
        self._home.worker.queue(Job(KIND, HOME, owner, PAUSE_SECONDS, can_hurry=False))
