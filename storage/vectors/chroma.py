"""The layout of vectors in Chroma, shared by the local folders and the server.

The shop's pages and products go through LangChain's wrapper, in `chroma_shop`. Customers' vectors
use Chroma's own client, since Chroma only stores them and never searches them.
"""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from regulars.storage.vectors import chroma_shop
from regulars.storage.vectors.index import SHOP_OWNERS, Vector, batches

if TYPE_CHECKING:
    from chromadb.api import ClientAPI
    from langchain_chroma import Chroma

BATCH = 2000
READ_PAGE_SIZE = 10_000
PARTITIONS = 64
T = TypeVar("T")


@dataclass(frozen=True)
class VectorLocation:
    """The location of one owner's vectors in Chroma.

    Chroma slows as a collection grows, so customers are spread over partitions. A customer's
    vectors have the id "<owner>/<key>" and the owner as metadata. The shop's pages and its products
    each have a whole partition, and need neither.
    """

    owner: str

    @classmethod
    def from_vector_id(cls, vector_id: str) -> "VectorLocation":
        """Return the location of the customer who owns this vector id."""
        return cls(vector_id.partition("/")[0])

    @property
    def shared(self) -> bool:
        """Whether the partition is shared with other owners, as a customer's is."""
        return self.owner not in SHOP_OWNERS

    @property
    def partition(self) -> str:
        return f"memory-{int(self.owner, 16) % PARTITIONS:02}" if self.shared else self.owner

    @property
    def metadata(self) -> Any:
        """The metadata of each of the owner's vectors, which is also the filter that finds them."""
        return {"owner": self.owner} if self.shared else None

    def id_of(self, key: str) -> str:
        return f"{self.owner}/{key}" if self.shared else key

    def key_of(self, vector_id: str) -> str:
        return vector_id.removeprefix(self.id_of(""))

    def owns(self, vector_id: str) -> bool:
        return vector_id.startswith(self.id_of(""))

    def open(self, client: "ClientAPI", embedder: str) -> Any:
        """Open the embedder's collection: Chroma's for a customer, LangChain's for the shop.

        Both have `get` and `delete`.
        """
        if self.shared:
            return client.get_or_create_collection(embedder, embedding_function=None)
        return chroma_shop.open_store(client, embedder)

    def keys_in(self, collection: Any) -> set[str]:
        return set(map(self.key_of, collection.get(where=self.metadata, include=[])["ids"]))


class ChromaIndex(ABC):
    """The base of the Chroma indexes: a database per partition, with a collection per embedder.

    A subclass decides where the databases are kept.
    """

    @abstractmethod
    def _use(self, partition: str, work: "Callable[[ClientAPI], T]") -> T:
        """Run `work` with a client of the partition, creating the partition if it is missing."""

    def _search(self, partition: str, embedder: str, work: "Callable[[Chroma], T]") -> T:
        """Run the read-only `work` on the shop's pages or products."""
        return self._use(partition, lambda client: work(chroma_shop.open_store(client, embedder)))

    @abstractmethod
    def _may_exist(self, partition: str) -> bool:
        """Return False only if the partition is surely missing, so a read need not create it."""

    @abstractmethod
    def _partitions(self) -> list[str]: ...

    def put(self, owner: str, embedder: str, vectors: Mapping[str, Vector]) -> set[str]:
        place = VectorLocation(owner)

        def write(client: "ClientAPI") -> set[str]:
            for other in client.list_collections():
                if other.name != embedder:
                    client.delete_collection(other.name)
            if not place.shared:
                return chroma_shop.put(client, embedder, vectors)
            collection = place.open(client, embedder)
            stored_keys = place.keys_in(collection)
            for new_keys in batches(vectors.keys() - stored_keys, BATCH):
                collection.add(
                    ids=[place.id_of(key) for key in new_keys],
                    embeddings=np.stack([vectors[key] for key in new_keys]),
                    metadatas=[place.metadata] * len(new_keys),
                )
            return stored_keys | vectors.keys()

        if not vectors and not self._may_exist(place.partition):
            return set()
        return self._use(place.partition, write)

    def load(self, owner: str, embedder: str) -> dict[str, Vector]:
        place = VectorLocation(owner)

        def read(client: "ClientAPI") -> dict[str, Vector]:
            rows = rows_of(place.open(client, embedder), place.metadata)
            return {place.key_of(vector_id): vector for vector_id, vector in rows.items()}

        return self._use(place.partition, read) if self._may_exist(place.partition) else {}

    def nearest(self, owner: str, embedder: str, vector: Vector, k: int) -> dict[str, float]:
        place = VectorLocation(owner)
        if not k or not self._may_exist(place.partition):
            return {}
        if not place.shared:
            return self._search(owner, embedder, partial(chroma_shop.nearest, vector=vector, k=k))
        # Chroma's filtered query misses matches, so a customer's few vectors are all scored.
        cosines = {
            key: float(vector @ stored) for key, stored in self.load(owner, embedder).items()
        }
        return dict(sorted(cosines.items(), key=lambda pair: -pair[1])[:k])

    def delete(self, owner: str, *, but: Collection[str]) -> None:
        self._delete(VectorLocation(owner), set(but))

    def everything(self) -> Iterator[tuple[str, str, dict[str, Vector]]]:
        """Yield (owner, embedder, vectors by key) for every owner, for moving a home."""
        for partition in self._partitions():
            for embedder, rows in self._use(partition, collections_of).items():
                by_owner: dict[str, dict[str, Vector]] = defaultdict(dict)
                for vector_id, vector in rows.items():
                    shared = partition not in SHOP_OWNERS
                    place = (
                        VectorLocation.from_vector_id(vector_id)
                        if shared
                        else VectorLocation(partition)
                    )
                    by_owner[place.owner][place.key_of(vector_id)] = vector
                yield from ((owner, embedder, vectors) for owner, vectors in by_owner.items())

    def _delete(self, place: VectorLocation, kept: set[str]) -> int:
        """Delete the owner's vectors except those in `kept`, and return how many were deleted."""

        def delete(client: "ClientAPI") -> int:
            count = 0
            for listed in client.list_collections():
                collection = place.open(client, listed.name)
                for keys in batches(place.keys_in(collection) - kept, BATCH):
                    collection.delete(ids=[place.id_of(key) for key in keys])
                    count += len(keys)
            return count

        return self._use(place.partition, delete) if self._may_exist(place.partition) else 0


def collections_of(client: "ClientAPI") -> dict[str, dict[str, Vector]]:
    """Read a whole partition, as {embedder: {vector id: vector}}."""
    return {collection.name: rows_of(collection, None) for collection in client.list_collections()}


def rows_of(collection: Any, label: Any) -> dict[str, Vector]:
    """Read a collection's vectors whose metadata matches `label`, by id, a page at a time."""
    rows: dict[str, Vector] = {}
    while True:
        page = collection.get(
            where=label, include=["embeddings"], limit=READ_PAGE_SIZE, offset=len(rows)
        )
        rows.update(zip(page["ids"], np.asarray(page["embeddings"], np.float32), strict=True))
        if len(page["ids"]) < READ_PAGE_SIZE:
            return rows
