"""All that Regulars uses of Chroma beyond its public interface, and the check that it is there."""

import shutil
import sys
import threading
from functools import cache
from importlib.metadata import distribution
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from regulars.storage.errors import require
from regulars.storage.forks import in_child

PACKAGE = "chromadb"
FILES_KNOWN_IN = "1.5."
"""The versions whose index files are as `blank_unused` expects."""
_NAMES_USED = {
    "api/__init__.py": "def _update(",
    "api/shared_system_client.py": "_identifier_to_system",
    "api/client.py": "self._server",
    "api/fastapi.py": "self._session",
    "api/rust.py": "import chromadb_rust_bindings",
}
_CALLER, _NATIVE = "chromadb.api.rust", "chromadb_rust_bindings.chromadb_rust_bindings"
_is_inherited = threading.Event()
_renewing = threading.Lock()


def _note_inheritance() -> None:
    if _CALLER in sys.modules:
        _is_inherited.set()


in_child(_note_inheritance)


@cache
def check() -> None:
    """Fail if a part that is used below is gone.

    It reads Chroma's source, since importing that takes longer than the rest of start-up.
    """
    installed = distribution(PACKAGE)
    require(installed.version.startswith(FILES_KNOWN_IN), PACKAGE, "the index files of 1.5")
    for file, name in _NAMES_USED.items():
        source = Path(str(installed.locate_file(f"{PACKAGE}/{file}")))
        require(source.is_file() and name.encode() in source.read_bytes(), PACKAGE, name)


def forget_client(folder: Path) -> None:
    """Drop a client that cannot be used, which Chroma would otherwise hand out again."""
    from chromadb.api.shared_system_client import SharedSystemClient

    SharedSystemClient._identifier_to_system.pop(str(folder), None)
    SharedSystemClient._identifier_to_refcount.pop(str(folder), None)


def renew_after_fork() -> None:
    """In a forked child, give Chroma a second copy of its native library.

    The first keeps a pool of threads for good, which stayed in the parent: a read would wait for
    them for ever. The system loads a library anew only from another file.
    """
    with _renewing:
        if _is_inherited.is_set():
            with TemporaryDirectory(prefix="regulars-") as folder:
                copy = shutil.copy(str(sys.modules[_NATIVE].__file__), folder)
                spec: Any = spec_from_file_location("chromadb_rust_bindings", copy)
                native = module_from_spec(spec)
                spec.loader.exec_module(native)
            vars(sys.modules[_CALLER])["chromadb_rust_bindings"] = native
            _is_inherited.clear()


def set_timeout(client: Any, seconds: float) -> None:
    """Give a server's client a time-out. It has none, and no option for one."""
    client._server._session.timeout = seconds


def set_empty_documents(client: Any, collection: str, ids: list[str]) -> None:
    """Give these records an empty text, and leave their vectors alone.

    The public `update` wants the vectors too, and takes many times as long as adding them did.
    """
    found = client.get_collection(collection, embedding_function=None)
    client._update(found.id, ids, documents=[""] * len(ids))


def blank_unused(folder: Path) -> None:
    """Zero the unused room in a partition's index files.

    Chroma fills that room with whatever was in this process's freed memory, which has been seen to
    hold customers' words. The lengths serve only cosine indexes, and until an index is first
    synced its vectors are all in the SQLite file.
    """
    for header in folder.glob("*/header.bin"):
        unused = [header.with_name("length.bin")]
        if not header.with_name("index_metadata.pickle").exists():
            unused.append(header.with_name("data_level0.bin"))
        for file in unused:
            data = file.read_bytes() if file.exists() else b""
            if any(data):
                with file.open("r+b") as out:
                    out.write(bytes(len(data)))
