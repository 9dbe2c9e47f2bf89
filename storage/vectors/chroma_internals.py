"""All that Regulars uses of Chroma beyond its public interface, and the check that it is there."""

from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from regulars.storage.errors import require

PACKAGE = "chromadb"
FILES_KNOWN_IN = "1.5."
"""The versions whose index files are as `blank_unused` expects."""
_NAMES_USED = {
    "api/shared_system_client.py": "_identifier_to_system",
    "api/client.py": "self._server",
    "api/fastapi.py": "self._session",
}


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
    """Drop a client that failed to start, which Chroma would otherwise hand out again."""
    from chromadb.api.shared_system_client import SharedSystemClient

    SharedSystemClient._identifier_to_system.pop(str(folder), None)


def set_timeout(client: Any, seconds: float) -> None:
    """Give a server's client a time-out. It has none, and no option for one."""
    client._server._session.timeout = seconds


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
