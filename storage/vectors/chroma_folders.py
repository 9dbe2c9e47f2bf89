"""Chroma's on-disk client, made safe for several processes to share.

A partition is one Chroma folder. It holds the vectors of many customers, or of the shop's pages, or
of its products. Those last two are named after their owners, the `SHOP_OWNERS`.
"""

import logging
import shutil
from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import dataclass, field
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any
from uuid import uuid4

import numpy as np

from regulars.storage.errors import one_line
from regulars.storage.forks import after_fork_in_child, leak_on_purpose, no_fork
from regulars.storage.vectors import chroma_internals, chroma_shop
from regulars.storage.vectors.chroma import BATCH, ChromaIndex, T, VectorLocation, collections_of
from regulars.storage.vectors.index import SHOP_OWNERS, Vector, batches
from regulars.storage.work.locks import Locks

if TYPE_CHECKING:
    from chromadb.api import ClientAPI
    from langchain_chroma import Chroma

log = logging.getLogger(__name__)

STAMP = "stamp"
"""The file in a partition's folder whose contents change whenever a client may have written."""
# Chroma searches only the shop's partitions. A customer's vectors are loaded in full instead, so
# their HNSW search graph can be the cheapest. It is saved often, because at every opening Chroma
# adds again the vectors that came after the last save.
_CHEAPEST_HNSW: Any = {"hnsw": {"ef_construction": 2, "max_neighbors": 2, "sync_threshold": 100}}


@dataclass
class _Reader:
    """A client cached for searches, with the folder's stamp at the time it was opened."""

    stamp: str
    client: Any
    stores: "dict[str, Chroma]" = field(default_factory=dict)

    def store(self, embedder: str) -> "Chroma":
        if embedder not in self.stores:
            self.stores[embedder] = chroma_shop.open_store(self.client, embedder)
        return self.stores[embedder]


# Cached by folder for the whole process, since all clients of a folder share one Chroma engine.
_READERS: dict[Path, _Reader] = {}


class ChromaFolders(ChromaIndex):
    """The default index: a local Chroma folder for each partition.

    An open client does not see another process's writes, and two writers corrupt the index. So each
    use takes the folder's lock and a fresh client. Only searches reuse a client, until the folder's
    stamp shows that it may have been written to.
    """

    def __init__(self, root: Path, locks: Locks) -> None:
        chroma_internals.check()
        self._root = root
        self._locks = locks

    def purge(self, owner: str) -> int:
        location = VectorLocation(owner)
        return self.keep_only(location.partition, lambda _, vector_id: not location.owns(vector_id))

    def write(self, partition: str, collections: dict[str, dict[str, Vector]]) -> None:
        """Write several customers' vectors, by embedder and id, with one client."""
        self._use(partition, partial(_upsert_all, collections))

    def keep_only(self, partition: str, stays: Callable[[str, str], bool]) -> int:
        """Rebuild the partition with only some vectors, and return how many were dropped.

        A plain delete would leave them in Chroma's files. `stays` takes an embedder and a vector
        id. If the process is killed midway, the vectors are lost, and memory later embeds their
        texts again.
        """
        with self._locks.hold("index", partition):
            stored = self._read_unless_damaged(partition)
            kept = {
                embedder: {i: vector for i, vector in rows.items() if stays(embedder, i)}
                for embedder, rows in stored.items()
            }
            self._remove(partition)
            if any(kept.values()):
                self._open(partition, partial(_upsert_all, kept))
        return sum(map(len, stored.values())) - sum(map(len, kept.values()))

    def drain_customer_partitions(
        self, keep: set[str]
    ) -> Iterator[tuple[str, dict[str, dict[str, Vector]]]]:
        """Remove each partition of customers' vectors, and yield its name and former contents.

        The partitions named in `keep` are left alone. An upgrade uses this to rewrite the others.
        """
        for partition in sorted(set(self._partitions()) - {*SHOP_OWNERS, *keep}):
            with self._locks.hold("index", partition):
                stored = self._read_unless_damaged(partition)
                self._remove(partition)
            yield partition, stored

    def clear(self) -> None:
        for partition in self._partitions():
            with self._locks.hold("index", partition):
                self._remove(partition)

    def describe(self) -> str:
        import_module("chromadb")  # so that `regulars doctor` reports a broken install
        return f"Chroma with {len(self._partitions())} folders"

    def close(self) -> None:
        for folder in [*_READERS]:
            if folder.parent == self._root:
                with self._locks.hold("index", folder.name):
                    _close_reader(folder)

    def _may_exist(self, partition: str) -> bool:
        return (self._root / partition).is_dir()

    def _partitions(self) -> list[str]:
        return [folder.name for folder in self._root.glob("*")]

    def _use(self, partition: str, work: "Callable[[ClientAPI], T]") -> T:
        """Run `work`. If Chroma fails, delete the folder as damaged and retry once."""
        with self._locks.hold("index", partition):
            try:
                return self._open(partition, work)
            except BaseException as error:
                if not _is_damage(error):
                    raise
                log.warning(
                    "The index %s is damaged and is rebuilt: %s", partition, one_line(error)
                )
                self._remove(partition)
                return self._open(partition, work)

    def _search(self, partition: str, embedder: str, work: "Callable[[Chroma], T]") -> T:
        with self._locks.hold("index", partition):
            try:
                return _with_reader(self._root / partition, embedder, work)
            except BaseException as error:
                if not _is_damage(error):
                    raise
        # The cached client failed, so use a fresh one, which also repairs damage.
        return super()._search(partition, embedder, work)

    def _read_unless_damaged(self, partition: str) -> dict[str, dict[str, Vector]]:
        """Read the whole partition. A missing or damaged one counts as empty."""
        try:
            return self._open(partition, collections_of) if self._may_exist(partition) else {}
        except BaseException as error:
            if not _is_damage(error):
                raise
            return {}

    def _remove(self, partition: str) -> None:
        folder = self._root / partition
        _close_reader(folder)
        if folder.is_dir():
            shutil.rmtree(folder)
        folder.unlink(missing_ok=True)

    @no_fork()
    def _open(self, partition: str, work: "Callable[[ClientAPI], T]") -> T:
        """Run `work` with a fresh client, and change the stamp so that cached ones reopen."""
        folder = self._root / partition
        _close_reader(folder)
        try:
            with _client(folder) as client:
                (folder / STAMP).write_text(uuid4().hex)
                return work(client)
        finally:
            chroma_internals.zero_unused_space(folder)


def _client(folder: Path) -> Any:
    import chromadb

    chroma_internals.renew_after_fork()
    try:
        return chromadb.PersistentClient(str(folder), copy(_settings()))
    except BaseException:
        chroma_internals.forget_client(folder)
        raise


@cache
def _settings() -> Any:
    from chromadb.config import Settings

    return Settings(anonymized_telemetry=False)


@no_fork()
def _with_reader(folder: Path, embedder: str, work: "Callable[[Chroma], T]") -> T:
    """Run `work` with the folder's cached client, since opening a large folder is slow."""
    file = folder / STAMP
    stamp = file.read_text(errors="replace") if file.exists() else ""
    if folder in _READERS and _READERS[folder].stamp == stamp:
        return work(_READERS[folder].store(embedder))
    _close_reader(folder)
    _READERS[folder] = _Reader(stamp, _client(folder))
    try:
        return work(_READERS[folder].store(embedder))
    finally:  # even opening a folder can write leftover process memory to its files
        chroma_internals.zero_unused_space(folder)


@no_fork()
def _close_reader(folder: Path) -> None:
    if folder in _READERS:
        _READERS.pop(folder).client.close()


def _drop_inherited() -> None:
    """In a forked child, abandon the parent's clients. Closing one would wait for ever."""
    while _READERS:
        folder, reader = _READERS.popitem()
        leak_on_purpose(reader)
        chroma_internals.forget_client(folder)


after_fork_in_child(_drop_inherited)


def _upsert_all(collections: dict[str, dict[str, Vector]], client: "ClientAPI") -> None:
    for embedder, rows in collections.items():
        for ids in batches(rows, BATCH):
            collection = client.get_or_create_collection(
                embedder, configuration=_CHEAPEST_HNSW, embedding_function=None
            )
            metadatas = [VectorLocation.from_vector_id(vector_id).metadata for vector_id in ids]
            collection.upsert(ids, np.stack([rows[vector_id] for vector_id in ids]), metadatas)


def _is_damage(error: BaseException) -> bool:
    """Whether the error is one of Chroma's own, or a panic in its Rust code."""
    return type(error).__module__.partition(".")[0] in ("chromadb", "pyo3_runtime")
