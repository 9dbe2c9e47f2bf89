"""Starting and configuring memory's background work."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from langgraph.pregel import Pregel

from regulars.llm.json_model import JsonModel
from regulars.memory.embeddings.embedder import Embedder
from regulars.memory.forgetting.expiry import Removal
from regulars.memory.jobs import MemoryJobs
from regulars.memory.learning.by_model import ProductLabels
from regulars.memory.retrieval.reembedding import Reembedding
from regulars.memory.retrieval.vector_sync import VectorSync
from regulars.storage.home import Home


class MemoryUpkeep:
    """Lets operators and hosts run memory's maintenance, and hook into its reflection."""

    def __init__(
        self, home: Home, vectors: VectorSync, jobs: MemoryJobs, embedder: Embedder | None
    ) -> None:
        self._home = home
        self._vectors = vectors
        self._jobs = jobs
        model = embedder and embedder.local_model
        self._reembedding = Reembedding(home, vectors, model) if model else None

    def get_ready(self) -> None:
        """If the local model has changed, start to embed all memories anew in the background."""
        if self._reembedding:
            self._reembedding.begin_if_needed()

    @property
    def reflection_graph(self) -> Pregel[Any, Any, Any, Any]:
        """The reflection graph. The first access compiles it, so keep that off an event loop."""
        return self._jobs.graph

    def model_for(self, owner: str, thread_id: str = "") -> JsonModel | None:
        """Return the model that reads this customer's messages: memory's own, or a lent one."""
        return self._jobs.model_for(owner, thread_id)

    def lend_model(self, owner: str, thread_id: str, model: JsonModel) -> None:
        """Lend memory a host's model for this customer, to use if it has none of its own."""
        self._jobs.lend_model(owner, thread_id, model)

    def on_secrets(self, mask: Callable[[str, Sequence[str]], None]) -> None:
        """Register `mask(owner, secrets)`, to be called when reflection finds unmasked secrets."""
        self._jobs.masking.elsewhere = mask

    def on_product_labels(self, labels: ProductLabels) -> None:
        """Register `labels()`, which returns sample text from the catalogue.

        The model then also names allergens, diets and sizes in the catalogue's language.
        """
        self._jobs.product_labels = labels

    def embed(self, owner: str) -> None:
        """Embed now every record that lacks a vector, so that the next search sees them all."""
        self._vectors.prepare(owner)

    def tidy(self, owner: str, *, dry_run: bool = False) -> list[Removal]:
        """Delete the records that have expired or are over the cap, and merge thoughts."""
        return self._jobs.tidy(owner, dry_run=dry_run)

    def reindex(self) -> Iterator[str]:
        """Rebuild the vector index from scratch, yielding each owner's id when they are done."""
        self._home.index.clear()
        for owner in self._home.revisions.owners():
            self._vectors.update(owner)
            yield owner
