"""The vectors of the shop's pages or products in Chroma, through `langchain_chroma.Chroma`.

Each is stored as a document whose id is its key and whose text is empty. The text stays in the
database alone, because Chroma's files keep whatever is deleted from them.
"""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from langchain_core.embeddings import Embeddings

from regulars.storage.vectors import chroma_internals
from regulars.storage.vectors.index import Vector, batches

if TYPE_CHECKING:
    from chromadb.api import ClientAPI
    from langchain_chroma import Chroma

BATCH = 2000


def open_store(
    client: "ClientAPI", embedder: str, embeddings: Embeddings | None = None
) -> "Chroma":
    """Open the embedder's collection, creating it if it is missing."""
    from langchain_chroma import Chroma

    # Without `client_settings`, it reads the environment and `.env` anew at every opening.
    return Chroma(embedder, embeddings, client=client, client_settings=client.get_settings())


def put(client: "ClientAPI", embedder: str, vectors: Mapping[str, Vector]) -> set[str]:
    """Add the vectors whose keys are new, and return all of the collection's keys."""
    stored = open_store(client, embedder).get(include=["documents"])
    texts: dict[str, str | None] = dict(zip(stored["ids"], stored["documents"], strict=True))
    _make_searchable(client, embedder, texts)
    for keys in batches(vectors.keys() - texts.keys(), BATCH):
        store = open_store(client, embedder, _Precomputed([vectors[key] for key in keys]))
        store.add_texts([""] * len(keys), ids=keys)
    return vectors.keys() | texts.keys()


def nearest(store: "Chroma", vector: Vector, k: int) -> dict[str, float]:
    """Return the keys of the `k` nearest vectors with their cosines, nearest first."""
    # Despite the method's name, its scores are squared distances.
    hits = store.similarity_search_by_vector_with_relevance_scores(vector.tolist(), k)
    return {str(document.id): 1 - distance / 2 for document, distance in hits}


def _make_searchable(client: "ClientAPI", embedder: str, texts: Mapping[str, str | None]) -> None:
    """Give an empty text to the vectors that an earlier version stored with none.

    The wrapper leaves those out of its results. Every process calls `put` before it searches.
    """
    without_text = [key for key, text in texts.items() if text is None]
    for keys in batches(without_text, BATCH):
        chroma_internals.set_empty_documents(client, embedder, keys)


class _Precomputed(Embeddings):
    """Hands the wrapper one batch of vectors that are already made, so none is embedded twice."""

    def __init__(self, vectors: list[Vector]) -> None:
        self._vectors = vectors

    def embed_documents(self, texts: list[str]) -> list[Any]:
        return self._vectors

    def embed_query(self, text: str) -> list[float]:
        raise TypeError("The index cannot embed a query. Search it by vector.")
