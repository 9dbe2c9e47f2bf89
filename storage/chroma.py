"""Using Chroma's on-disk client safely beside other processes."""

import logging
import shutil
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from regulars.storage.errors import one_line
from regulars.storage.locks import Locks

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
        from chromadb.errors import ChromaError

        with self._locks.hold("index", name):
            try:
                return self._use(name, action)
            except ChromaError as error:
                log.warning("The index %s is damaged and is rebuilt: %s", name, one_line(error))
                shutil.rmtree(self._root / name)
                return self._use(name, action)

    def _use(self, name: str, action: "Callable[[ClientAPI], T]") -> T:
        import chromadb
        from chromadb.api.shared_system_client import SharedSystemClient

        path = str(self._root / name)
        try:
            client = chromadb.PersistentClient(
                path, chromadb.config.Settings(anonymized_telemetry=False)
            )
        except Exception:
            # Chroma caches a client that failed to start, and would hand it out again.
            SharedSystemClient._identifier_to_system.pop(path, None)
            raise
        with client:  # type: ignore[attr-defined]
            return action(client)


def batches(keys: Iterable[str]) -> list[list[str]]:
    """Chroma refuses too many ids in one call."""
    listed = list(keys)
    return [listed[start : start + BATCH] for start in range(0, len(listed), BATCH)]
