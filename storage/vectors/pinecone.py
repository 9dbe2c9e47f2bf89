"""Pinecone, with one namespace for the whole home."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from typing import Any

import numpy as np
from pinecone import NotFoundError, Pinecone, PineconeError

from regulars.storage.errors import SettingsError, StorageError, one_line
from regulars.storage.ids import digest
from regulars.storage.vectors.index import Vector, batches
from regulars.storage.vectors.sent_vectors import SentVectors

TIMEOUT, UPSERT_TIMEOUT = 5, 30  # for each of the SDK's four tries
MOST_RECORDS = 1000
MOST_BYTES = 2_000_000
MOST_NEAREST = 10_000
FETCHED_AT_ONCE = 100  # the ids go in the URL
BYTES_A_NUMBER, BYTES_A_RECORD = 25, 400


class PineconeIndex:
    """Pinecone shows a write only after a while, so `sent` decides what is held and what to delete.

    An index there has one dimension. A shorter vector is padded with zeros, which changes no
    cosine. Ids are digests, since Pinecone takes only ASCII.
    """

    def __init__(self, host: str, api_key: str, namespace: str, sent: SentVectors) -> None:
        self._namespace = namespace
        self._sent = sent
        with _errors():
            self._client = Pinecone(api_key=api_key, timeout=TIMEOUT)
            self._index: Any = self._client.index(host=host)

    def put(self, owner: str, embedder: str, vectors: Mapping[str, Vector]) -> set[str]:
        self._delete(owner, self._sent.by_others(owner, embedder))
        held = set(self._sent.held(owner, embedder).values())
        new = [key for key in vectors.keys() - held if vectors[key].any()]  # zeros are refused
        for some in batches(new, self._records_a_request) if new else ():
            keys = {f"{owner}#{digest(embedder, key)}": key for key in some}
            records = [
                {
                    "id": id_,
                    "values": self._padded(vectors[key]),
                    "metadata": {"owner": owner, "embedder": embedder, "size": len(vectors[key])},
                }
                for id_, key in keys.items()
            ]
            self._sent.note(owner, embedder, keys, accepted=False)
            with _errors():
                self._index.upsert(
                    vectors=records, namespace=self._namespace, timeout=UPSERT_TIMEOUT
                )
            self._sent.note(owner, embedder, keys, accepted=True)
        return held | vectors.keys()

    def load(self, owner: str, embedder: str) -> dict[str, Vector]:
        keys = self._sent.held(owner, embedder)
        found: dict[str, Any] = {}
        for ids in batches(keys, FETCHED_AT_ONCE):
            with _errors():
                found |= self._index.fetch(ids=ids, namespace=self._namespace).vectors
        if len(found) < len(keys):
            self._sent.lose(owner, self._sent.settled(owner, embedder).keys() - found.keys())
        return {
            keys[id_]: np.array(record.values[: int(record.metadata["size"])], np.float32)
            for id_, record in found.items()
        }

    def nearest(self, owner: str, embedder: str, vector: Vector, k: int) -> dict[str, float]:
        if not (k and vector.any()):
            return {}
        with _errors():
            matches = self._index.query(
                vector=self._padded(vector),
                top_k=min(2 * k + 10, MOST_NEAREST),  # some may be deleted, and still shown
                filter={"owner": {"$eq": owner}, "embedder": {"$eq": embedder}},
                namespace=self._namespace,
            ).matches
        if not matches and (settled := self._sent.settled(owner, embedder)):
            self._sent.lose(owner, settled.keys() - self._listed(owner))
        keys = self._sent.among(owner, [match.id for match in matches])
        return dict([(keys[match.id], match.score) for match in matches if match.id in keys][:k])

    def delete(self, owner: str, *, but: Collection[str]) -> None:
        spared = set(but)
        self._delete(owner, [i for i, key in self._sent.every(owner).items() if key not in spared])

    def purge(self, owner: str) -> int:
        """Delete what was sent, listed yet or not, and whatever else is listed as the owner's."""
        sent = self._sent.every(owner)
        self._delete(owner, sent.keys() | self._listed(owner))
        return len(sent)

    def clear(self) -> None:
        self._sent.lose_all()
        self._ask_to_delete(delete_all=True)
        self._sent.strike_lost()

    def describe(self) -> str:
        ours = self._statistics().namespaces.get(self._namespace)
        count = ours.vector_count if ours else 0
        return f"Pinecone with {count:,} vectors in the namespace {self._namespace}"

    def close(self) -> None:
        self._index.close()
        self._client.close()

    def _statistics(self) -> Any:
        with _errors():
            found = self._index.describe_index_stats()
        if not found.dimension or found.metric == "euclidean":
            raise SettingsError(
                "REGULARS_PINECONE_HOST must be a dense index whose metric is cosine or dotproduct."
            )
        return found

    @cached_property
    def _dimension(self) -> int:
        return int(self._statistics().dimension)

    @property
    def _records_a_request(self) -> int:
        return min(MOST_RECORDS, MOST_BYTES // (self._dimension * BYTES_A_NUMBER + BYTES_A_RECORD))

    def _padded(self, vector: Vector) -> list[float]:
        if len(vector) > self._dimension:
            raise SettingsError(
                f"The Pinecone index has {self._dimension} dimensions, and the embedder makes"
                f" {len(vector)}. Set REGULARS_PINECONE_HOST to an index with at least as many."
            )
        return [*vector.tolist(), *[0.0] * (self._dimension - len(vector))]

    def _listed(self, owner: str) -> set[str]:
        with _errors():
            pages = self._index.list(prefix=f"{owner}#", namespace=self._namespace)
            return {record.id for page in pages for record in page.vectors}

    def _delete(self, owner: str, ids: Collection[str]) -> None:
        for some in batches(ids, MOST_RECORDS):
            self._ask_to_delete(ids=some)
            self._sent.strike(owner, some)

    def _ask_to_delete(self, **what: Any) -> None:
        with _errors():
            try:
                self._index.delete(namespace=self._namespace, **what)
            except NotFoundError:
                self._statistics()  # it answers if only the namespace is missing


@contextmanager
def _errors() -> Iterator[None]:
    try:
        yield
    except PineconeError as error:
        raise StorageError(
            f"Pinecone failed ({one_line(error, 160)}). Check REGULARS_PINECONE_HOST and its key."
        ) from None
