"""Using Chroma's on-disk client safely beside other processes."""

import logging
import shutil
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from regulars.storage.errors import one_line
from regulars.storage.work.locks import Locks

if TYPE_CHECKING:
    from chromadb.api import ClientAPI

log = logging.getLogger(__name__)

BATCH = 2000

T = TypeVar("T")


class ChromaFolders:
    """Indexes, one to a folder. All that they hold can be rebuilt.

    An open client does not see another process's writes, and two writers corrupt the index.
    So each use takes the folder's lock and a fresh client.
    """

    def __init__(self, root: Path, locks: Locks) -> None:
        self._root = root
        self._locks = locks

    def exists(self, name: str) -> bool:
        return (self._root / name).is_dir()

    def use(self, name: str, action: "Callable[[ClientAPI], T]") -> T:
        """Run `action`. If Chroma cannot, the folder is emptied and it runs once more."""
        with self._locks.hold("index", name):
            try:
                return self._use(name, action)
            except BaseException as error:
                if not _is_damage(error):
                    raise
                log.warning("The index %s is damaged and is rebuilt: %s", name, one_line(error))
                self._remove(name)
                return self._use(name, action)

    def purge(self, name: str, label: str) -> int:
        """Remove the vectors whose `owner` is `label`, and say how many they were.

        Chroma's files keep what it has deleted, so the others' are moved to a new folder. Whatever
        a kill loses on the way is embedded again.
        """

        def read(client: "ClientAPI") -> dict[str, Any]:
            return {
                one.name: one.get(include=["embeddings", "metadatas"])
                for one in client.list_collections()
            }

        def write(client: "ClientAPI") -> None:
            for collection, found in held.items():
                target = client.create_collection(collection, embedding_function=None)
                for some in batches(kept[collection]):
                    parts = ("ids", "embeddings", "metadatas")
                    target.add(**{part: [found[part][at] for at in some] for part in parts})

        with self._locks.hold("index", name):
            try:
                held = self._use(name, read) if self.exists(name) else {}
            except BaseException as error:
                if not _is_damage(error):
                    raise
                held = {}
            self._remove(name)
            kept = {
                collection: [at for at, m in enumerate(found["metadatas"]) if m["owner"] != label]
                for collection, found in held.items()
            }
            if any(kept.values()):
                self._use(name, write)
        return sum(len(found["ids"]) - len(kept[key]) for key, found in held.items())

    def clear(self) -> None:
        for name in self.names():
            with self._locks.hold("index", name):
                self._remove(name)

    def names(self) -> list[str]:
        return [folder.name for folder in self._root.glob("*")]

    def _remove(self, name: str) -> None:
        folder = self._root / name
        if folder.is_dir():
            shutil.rmtree(folder)
        folder.unlink(missing_ok=True)

    def _use(self, name: str, action: "Callable[[ClientAPI], T]") -> T:
        import chromadb
        from chromadb.api.shared_system_client import SharedSystemClient

        path = str(self._root / name)
        try:
            client = chromadb.PersistentClient(
                path, chromadb.config.Settings(anonymized_telemetry=False)
            )
        except BaseException:
            # Chroma caches a client that failed to start, and would hand it out again.
            SharedSystemClient._identifier_to_system.pop(path, None)
            raise
        try:
            with client:  # type: ignore[attr-defined]
                return action(client)
        finally:
            _blank_unused(self._root / name)


def _blank_unused(folder: Path) -> None:
    """Chroma fills an index's unused room with whatever was in this process's freed memory, which
    has been seen to hold customers' words. The lengths serve only cosine indexes, and until an
    index is first synced its vectors are all in the SQLite file."""
    for index in (file.parent for file in folder.glob("*/header.bin")):
        synced = (index / "index_metadata.pickle").exists()
        for file in (index / "length.bin", *([] if synced else [index / "data_level0.bin"])):
            if file.exists() and any(data := file.read_bytes()):
                with file.open("r+b") as out:
                    out.write(bytes(len(data)))


def _is_damage(error: BaseException) -> bool:
    """Chroma's own errors and panics, as against those of an embedder that `action` called."""
    return type(error).__module__.partition(".")[0] in ("chromadb", "pyo3_runtime")


def batches(keys: Iterable[T]) -> list[list[T]]:
    """Chroma refuses too many ids in one call."""
    listed = list(keys)
    return [listed[start : start + BATCH] for start in range(0, len(listed), BATCH)]
