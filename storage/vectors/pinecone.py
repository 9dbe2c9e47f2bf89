"""The Pinecone index, with one namespace for the whole home."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from typing import Any

import numpy as np
from pinecone import NotFoundError, Pinecone, PineconeError, RateLimitError

from regulars.storage.errors import SettingsError, StorageError, one_line
from regulars.storage.ids import digest
from regulars.storage.vectors.index import Vector, batches
from regulars.storage.vectors.sent_vectors import SentVectors

TIMEOUT, UPSERT_TIMEOUT = 5, 30  # seconds, for each of the SDK's four tries
MAX_RECORDS_PER_REQUEST = 1000
MAX_BYTES_PER_REQUEST = 2_000_000
MAX_TOP_K = 10_000
IDS_PER_FETCH = 100  # the ids go in the URL
BYTES_PER_NUMBER, BYTES_PER_RECORD = 25, 400


class PineconeIndex:
    """A `VectorIndex` in Pinecone.

    Pinecone is eventually consistent, so our own record, `sent`, decides what is stored and what to
    delete. A Pinecone index has a fixed dimension, so shorter vectors are padded with zeros, which
    changes no cosine. Ids are digests, since Pinecone accepts only ASCII.
    """

    def __init__(self, host: str, api_key: str, namespace: str, sent: SentVectors) -> None:
        self._namespace = namespace
        self._sent = sent
        with _pinecone_errors():
            self._client = Pinecone(api_key=api_key, timeout=TIMEOUT)
            self._index: Any = self._client.index(host=host)

    def put(self, owner: str, embedder: str, vectors: Mapping[str, Vector]) -> set[str]:
        self._delete(owner, self._sent.from_other_embedders(owner, embedder))
        stored_keys = set(self._sent.held(owner, embedder).values())
        # Pinecone refuses a vector that is all zeros.
        new = [key for key in vectors.keys() - stored_keys if vectors[key].any()]
        if not new:
            return stored_keys | vectors.keys()
        for batch in batches(new, self._records_per_request):
            keys = {f"{owner}#{digest(embedder, key)}": key for key in batch}
            records = [
                {
                    "id": id_,
                    "values": self._padded(vectors[key]),
                    "metadata": {"owner": owner, "embedder": embedder, "size": len(vectors[key])},
                }
                for id_, key in keys.items()
            ]
            self._sent.note(owner, embedder, keys, accepted=False)
            with _pinecone_errors():
                self._index.upsert(
                    vectors=records, namespace=self._namespace, timeout=UPSERT_TIMEOUT
                )
            self._sent.note(owner, embedder, keys, accepted=True)
        return stored_keys | vectors.keys()

    def load(self, owner: str, embedder: str) -> dict[str, Vector]:
        keys = self._sent.held(owner, embedder)
        records: dict[str, Any] = {}
        for ids in batches(keys, IDS_PER_FETCH):
            with _pinecone_errors():
                records |= self._index.fetch(ids=ids, namespace=self._namespace).vectors
        if len(records) < len(keys):
            self._sent.mark_lost(owner, self._sent.settled(owner, embedder).keys() - records.keys())
        return {
            keys[id_]: np.array(record.values[: int(record.metadata["size"])], np.float32)
            for id_, record in records.items()
        }

    def nearest(self, owner: str, embedder: str, vector: Vector, k: int) -> dict[str, float]:
        if not (k and vector.any()):
            return {}
        with _pinecone_errors():
            matches = self._index.query(
                vector=self._padded(vector),
                top_k=min(2 * k + 10, MAX_TOP_K),  # deleted ones may still be returned
                filter={"owner": {"$eq": owner}, "embedder": {"$eq": embedder}},
                namespace=self._namespace,
            ).matches
        if not matches and (settled := self._sent.settled(owner, embedder)):
            self._sent.mark_lost(owner, settled.keys() - self._listed_ids(owner))
        keys = self._sent.among(owner, [match.id for match in matches])
        return dict([(keys[match.id], match.score) for match in matches if match.id in keys][:k])

    def delete(self, owner: str, *, but: Collection[str]) -> None:
        keys_to_keep = set(but)
        self._delete(
            owner, [i for i, key in self._sent.every(owner).items() if key not in keys_to_keep]
        )

    def purge(self, owner: str) -> int:
        """Delete every id that we sent for the owner, and any other that Pinecone lists."""
        sent = self._sent.every(owner)
        self._delete(owner, sent.keys() | self._listed_ids(owner))
        return len(sent)

    def clear(self) -> None:
        self._sent.mark_all_lost()
        self._request_delete(delete_all=True)
        self._sent.remove_lost()

    def describe(self) -> str:
        namespace = self._statistics().namespaces.get(self._namespace)
        count = namespace.vector_count if namespace else 0
        return f"Pinecone with {count:,} vectors in the namespace {self._namespace}"

    def close(self) -> None:
        self._index.close()
        self._client.close()

    def _statistics(self) -> Any:
        with _pinecone_errors():
            statistics = self._index.describe_index_stats()
        if not statistics.dimension or statistics.metric == "euclidean":
            raise SettingsError(
                "REGULARS_PINECONE_HOST must be a dense index whose metric is cosine or dotproduct."
            )
        return statistics

    @cached_property
    def _dimension(self) -> int:
        return int(self._statistics().dimension)

    @property
    def _records_per_request(self) -> int:
        return min(
            MAX_RECORDS_PER_REQUEST,
            MAX_BYTES_PER_REQUEST // (self._dimension * BYTES_PER_NUMBER + BYTES_PER_RECORD),
        )

    def _padded(self, vector: Vector) -> list[float]:
        if len(vector) > self._dimension:
            raise SettingsError(
                f"The Pinecone index has {self._dimension} dimensions, and the embedder makes"
                f" {len(vector)}. Set REGULARS_PINECONE_HOST to an index with at least as many."
            )
        return [*vector.tolist(), *[0.0] * (self._dimension - len(vector))]

    def _listed_ids(self, owner: str) -> set[str]:
        with _pinecone_errors():
            pages = self._index.list(prefix=f"{owner}#", namespace=self._namespace)
            return {record.id for page in pages for record in page.vectors}

    def _delete(self, owner: str, ids: Collection[str]) -> None:
        for batch in batches(ids, MAX_RECORDS_PER_REQUEST):
            self._request_delete(ids=batch)
            self._sent.remove(owner, batch)

    def _request_delete(self, **selection: Any) -> None:
        with _pinecone_errors():
            try:
                self._index.delete(namespace=self._namespace, **selection)
            except NotFoundError:
                self._statistics()  # raises if the index is missing, and not just the namespace


@contextmanager
def _pinecone_errors() -> Iterator[None]:
    try:
        yield
    except RateLimitError as error:
        raise StorageError(
            f"Pinecone is over a limit ({one_line(error, 160)}). If it is the month's allowance,"
            " upgrade the plan or choose another REGULARS_INDEX."
        ) from None
    except PineconeError as error:
        raise StorageError(
            f"Pinecone failed ({one_line(error, 160)}). Check REGULARS_PINECONE_HOST and its key."
        ) from None
