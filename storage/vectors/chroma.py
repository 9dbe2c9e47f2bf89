"""How vectors are laid out in Chroma, whether that is in the home's folders or on a server.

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
READ = 10_000
PARTITIONS = 64
T = TypeVar("T")


@dataclass(frozen=True)
class Place:
    """Where one owner's vectors are.

    Chroma slows as a collection grows, so customers are spread over partitions, in which their
    ids have a prefix and a label. Pages and products have a partition each, without those.
    """

    owner: str

    @classmethod
    def of_customer(cls, vector_id: str) -> "Place":
        return cls(vector_id.partition("/")[0])

    @property
    def shared(self) -> bool:
        return self.owner not in SHOP_OWNERS

    @property
    def partition(self) -> str:
        return f"memory-{int(self.owner, 16) % PARTITIONS:02}" if self.shared else self.owner

    @property
    def label(self) -> Any:
        """The metadata of each of the owner's vectors, which is also the filter that finds them."""
        return {"owner": self.owner} if self.shared else None

    def id_of(self, key: str) -> str:
        return f"{self.owner}/{key}" if self.shared else key

    def key_of(self, vector_id: str) -> str:
        return vector_id.removeprefix(self.id_of(""))

    def owns(self, vector_id: str) -> bool:
        return vector_id.startswith(self.id_of(""))

    def open(self, client: "ClientAPI", embedder: str) -> Any:
        """The embedder's collection, or the wrapper around it. Both have `get` and `delete`."""
        if self.shared:
            return client.get_or_create_collection(embedder, embedding_function=None)
        return chroma_shop.open_store(client, embedder)

    def keys_in(self, collection: Any) -> set[str]:
        return set(map(self.key_of, collection.get(where=self.label, include=[])["ids"]))


class ChromaIndex(ABC):
    """A `VectorIndex` with a Chroma database for each partition, and a collection in it for the
    embedder. A subclass says where the databases are."""

    @abstractmethod
    def _use(self, partition: str, work: "Callable[[ClientAPI], T]") -> T:
        """Run `work` with a client of the partition, which is made if it is missing."""

    def _search(self, partition: str, embedder: str, work: "Callable[[Chroma], T]") -> T:
        """Run `work`, which writes nothing, on the shop's pages or products."""
        return self._use(partition, lambda client: work(chroma_shop.open_store(client, embedder)))

    @abstractmethod
    def _may_exist(self, partition: str) -> bool:
        """False only if it is surely missing, so that a read need not make it."""

    @abstractmethod
    def _partitions(self) -> list[str]: ...

    def put(self, owner: str, embedder: str, vectors: Mapping[str, Vector]) -> set[str]:
        place = Place(owner)

        def write(client: "ClientAPI") -> set[str]:
            for other in client.list_collections():
                if other.name != embedder:
                    client.delete_collection(other.name)
            if not place.shared:
                return chroma_shop.put(client, embedder, vectors)
            collection = place.open(client, embedder)
            held = place.keys_in(collection)
            for new in batches(vectors.keys() - held, BATCH):
                collection.add(
                    ids=[place.id_of(key) for key in new],
                    embeddings=np.stack([vectors[key] for key in new]),
                    metadatas=[place.label] * len(new),
                )
            return held | vectors.keys()

        if not vectors and not self._may_exist(place.partition):
            return set()
        return self._use(place.partition, write)

    def load(self, owner: str, embedder: str) -> dict[str, Vector]:
        place = Place(owner)

        def read(client: "ClientAPI") -> dict[str, Vector]:
            found = rows_of(place.open(client, embedder), place.label)
            return {place.key_of(vector_id): vector for vector_id, vector in found.items()}

        return self._use(place.partition, read) if self._may_exist(place.partition) else {}

    def nearest(self, owner: str, embedder: str, vector: Vector, k: int) -> dict[str, float]:
        place = Place(owner)
        if not k or not self._may_exist(place.partition):
            return {}
        if not place.shared:
            return self._search(owner, embedder, partial(chroma_shop.nearest, vector=vector, k=k))
        # Chroma's filtered query misses matches, so a customer's few vectors are all scored.
        cosines = {key: float(vector @ one) for key, one in self.load(owner, embedder).items()}
        return dict(sorted(cosines.items(), key=lambda pair: -pair[1])[:k])

    def delete(self, owner: str, *, but: Collection[str]) -> None:
        self._delete(Place(owner), set(but))

    def everything(self) -> Iterator[tuple[str, str, dict[str, Vector]]]:
        """Each owner, their embedder and their vectors, for moving a home."""
        for partition in self._partitions():
            for embedder, rows in self._use(partition, collections_of).items():
                by_owner: dict[str, dict[str, Vector]] = defaultdict(dict)
                for vector_id, vector in rows.items():
                    shared = partition not in SHOP_OWNERS
                    place = Place.of_customer(vector_id) if shared else Place(partition)
                    by_owner[place.owner][place.key_of(vector_id)] = vector
                yield from ((owner, embedder, vectors) for owner, vectors in by_owner.items())

    def _delete(self, place: Place, kept: set[str]) -> int:
        def delete(client: "ClientAPI") -> int:
            count = 0
            for listed in client.list_collections():
                collection = place.open(client, listed.name)
                for gone in batches(place.keys_in(collection) - kept, BATCH):
                    collection.delete(ids=[place.id_of(key) for key in gone])
                    count += len(gone)
            return count

        return self._use(place.partition, delete) if self._may_exist(place.partition) else 0


def collections_of(client: "ClientAPI") -> dict[str, dict[str, Vector]]:
    """All that a partition holds: the vectors of each embedder, by their ids."""
    return {one.name: rows_of(one, None) for one in client.list_collections()}


def rows_of(collection: Any, label: Any) -> dict[str, Vector]:
    """A collection's vectors with this label, by their ids, read a part at a time."""
    rows: dict[str, Vector] = {}
    while True:
        found = collection.get(where=label, include=["embeddings"], limit=READ, offset=len(rows))
        rows.update(zip(found["ids"], np.asarray(found["embeddings"], np.float32), strict=True))
        if len(found["ids"]) < READ:
            return rows
