"""All our uses of Chroma's internals, and the check that the installed version has them."""

import shutil
import sys
import threading
from functools import cache
from importlib.metadata import distribution
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from regulars.storage.errors import require_internal
from regulars.storage.forks import after_fork_in_child

PACKAGE = "chromadb"
FILES_KNOWN_IN = "1.5."
"""The versions whose index files are as `zero_unused_space` expects."""
_NAMES_USED = {
    "api/__init__.py": "def _update(",
    "api/shared_system_client.py": "_identifier_to_system",
    "api/client.py": "self._server",
    "api/fastapi.py": "self._session",
    "api/rust.py": "import chromadb_rust_bindings",
}
"""Text that each of Chroma's source files must contain for this module to work."""
_RUST_API_MODULE, _NATIVE_MODULE = (
    "chromadb.api.rust",
    "chromadb_rust_bindings.chromadb_rust_bindings",
)
_is_inherited = threading.Event()
_renew_lock = threading.Lock()


def _note_inheritance() -> None:
    if _RUST_API_MODULE in sys.modules:
        _is_inherited.set()


after_fork_in_child(_note_inheritance)


@cache
def check() -> None:
    """Raise if the installed Chroma lacks an internal that this module uses.

    It reads Chroma's source, since importing Chroma takes longer than the rest of start-up.
    """
    installed = distribution(PACKAGE)
    require_internal(
        installed.version.startswith(FILES_KNOWN_IN), PACKAGE, "the index files of 1.5"
    )
    for file, name in _NAMES_USED.items():
        source = Path(str(installed.locate_file(f"{PACKAGE}/{file}")))
        require_internal(source.is_file() and name.encode() in source.read_bytes(), PACKAGE, name)


def forget_client(folder: Path) -> None:
    """Remove an unusable client from Chroma's cache, which would otherwise return it again."""
    from chromadb.api.shared_system_client import SharedSystemClient

    SharedSystemClient._identifier_to_system.pop(str(folder), None)
    SharedSystemClient._identifier_to_refcount.pop(str(folder), None)


def renew_after_fork() -> None:
    """In a forked child, load a second copy of Chroma's native library.

    The inherited copy has a permanent thread pool whose threads stayed in the parent, so a read
    would hang. The system only loads a library again from a different file, so it is copied.
    """
    with _renew_lock:
        if _is_inherited.is_set():
            with TemporaryDirectory(prefix="regulars-") as folder:
                copy = shutil.copy(str(sys.modules[_NATIVE_MODULE].__file__), folder)
                spec: Any = spec_from_file_location("chromadb_rust_bindings", copy)
                native = module_from_spec(spec)
                spec.loader.exec_module(native)
            vars(sys.modules[_RUST_API_MODULE])["chromadb_rust_bindings"] = native
            _is_inherited.clear()


def set_timeout(client: Any, seconds: float) -> None:
    """Set the time-out of a Chroma server's client, which has none and no option for one."""
    client._server._session.timeout = seconds


def set_empty_documents(client: Any, collection: str, ids: list[str]) -> None:
    """Give these records an empty text, and leave their vectors alone.

    The public `update` wants the vectors too, and takes many times as long as adding them did.
    """
    opened = client.get_collection(collection, embedding_function=None)
    client._update(opened.id, ids, documents=[""] * len(ids))


def zero_unused_space(folder: Path) -> None:
    """Zero the unused space in a partition's index files.

    Chroma fills that space from this process's freed memory, which has been seen to hold customers'
    text. `length.bin` is only used by cosine indexes. `data_level0.bin` is unused until an index is
    first synced, since its vectors are then all in Chroma's SQLite file.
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
