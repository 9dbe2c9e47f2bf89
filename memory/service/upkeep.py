"""Memory's background work, as operators and hosts start or configure it."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from langgraph.pregel import Pregel

from regulars.llm.json_model import JsonModel
from regulars.memory.forgetting.expiry import Removal
from regulars.memory.jobs import MemoryJobs
from regulars.memory.learning.by_model import ProductLabels
from regulars.memory.retrieval.vector_sync import VectorSync
from regulars.storage.home import Home


class MemoryUpkeep:
    def __init__(self, home: Home, vectors: VectorSync, jobs: MemoryJobs) -> None:
        self._home = home
        self._vectors = vectors
        self._jobs = jobs

    @property
    def reflection_graph(self) -> Pregel[Any, Any, Any, Any]:
        return self._jobs.graph

    def model_for(self, owner: str, thread_id: str = "") -> JsonModel | None:
        """The model that reads this customer's words: memory's own, or else one that was lent."""
        return self._jobs.model_for(owner, thread_id)

    def lend_model(self, owner: str, thread_id: str, model: JsonModel) -> None:
        self._jobs.lend_model(owner, thread_id, model)

    def on_secrets(self, mask: Callable[[str, Sequence[str]], None]) -> None:
        """Have `mask(owner, secrets)` run when reflection finds secrets that were not masked."""
        self._jobs.masking.elsewhere = mask

    def on_product_labels(self, labels: ProductLabels) -> None:
        """Have the model also name allergens, diets and sizes in the language of `labels()`."""
        self._jobs.product_labels = labels

    def embed(self, owner: str) -> None:
        """Embed what lacks a vector now, so that the next search sees all of it."""
        self._vectors.prepare(owner)

    def tidy(self, owner: str, *, dry_run: bool = False) -> list[Removal]:
        """Remove what has expired or is over the cap, and merge thoughts."""
        return self._jobs.tidy(owner, dry_run=dry_run)

    def reindex(self) -> Iterator[str]:
        """Empty the index and fill it again, yielding each owner as they are done."""
        self._home.index.clear()
        for owner in self._home.revisions.owners():
            self._vectors.update(owner)
            yield owner
