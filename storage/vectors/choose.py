"""Choose the vector index that the settings ask for, and open an index by its name."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from regulars.storage.clock import Clock
from regulars.storage.database.engine import Database
from regulars.storage.database.marks import random_mark
from regulars.storage.errors import SettingsError, needing_extra
from regulars.storage.keys.keyring import Keyring
from regulars.storage.settings import HomeSettings, env_variable
from regulars.storage.vectors.batched import BatchedChroma
from regulars.storage.vectors.chroma_folders import ChromaFolders
from regulars.storage.vectors.chroma_server import ChromaServer
from regulars.storage.vectors.index import VectorIndex
from regulars.storage.vectors.sealed import SealedVectors
from regulars.storage.vectors.sent_vectors import SentVectors
from regulars.storage.vectors.sql import SqlIndex
from regulars.storage.work.jobs import Jobs
from regulars.storage.work.locks import Locks

# The marks that hold the home's random names on a Chroma server and in Pinecone.
CHROMA_PREFIX = "index"
PINECONE_NAMESPACE = "pinecone namespace"


@dataclass(frozen=True, order=True)
class IndexName:
    """Identifies one vector index. Its text form is stored in marks."""

    kind: str
    """A value of `REGULARS_INDEX`, or "custom" for an index that a host passed in."""
    place: str = ""
    """Which index of that kind, such as a Pinecone URL. Empty for one inside the home."""

    @classmethod
    def read(cls, text: str) -> Self:
        """Parse the text that `str` gives for an index name."""
        return cls(*text.split(" ", 1))

    def __str__(self) -> str:
        return f"{self.kind} {self.place}".strip()


CHROMA, FAISS, SQL = IndexName("chroma"), IndexName("faiss"), IndexName("sql")
CHROMA_SERVER = IndexName("chroma", "server")
FOLDERS = {CHROMA: "index", FAISS: "faiss"}
"""The home's subfolder for each index that is kept in files."""


def check_index_settings(settings: HomeSettings) -> None:
    if settings.index == "chroma" and bool(settings.database_url) != bool(settings.chroma_url):
        raise SettingsError(
            "Set REGULARS_DATABASE_URL and REGULARS_CHROMA_URL together, or REGULARS_INDEX=sql"
            " for PostgreSQL alone."
        )
    if settings.index == "faiss" and settings.database_url:
        raise SettingsError(
            "REGULARS_INDEX=faiss keeps files on one machine, where another's erasure cannot reach"
            " them. With REGULARS_DATABASE_URL, choose sql, chroma or pinecone."
        )
    if settings.index == "pinecone" and not settings.pinecone_host:
        raise SettingsError("REGULARS_INDEX=pinecone needs REGULARS_PINECONE_HOST.")


@dataclass(frozen=True)
class IndexOpener:
    """Opens any of a home's indexes, current or old."""

    settings: HomeSettings
    folder: Path
    database: Database
    locks: Locks
    clock: Clock
    scrub: Callable[[], object]
    """Vacuums the main database, so that its file keeps no deleted rows."""
    keyring: Keyring
    jobs: Jobs

    def chosen(self) -> IndexName:
        """Return the name of the index that the settings choose."""
        settings = self.settings
        if settings.index == "pinecone":
            host = (settings.pinecone_host or "").rstrip("/")
            url = host if "://" in host else f"https://{host}"
            namespace = f"regulars-{random_mark(self.database, PINECONE_NAMESPACE)[:12]}"
            return IndexName("pinecone", f"{url}/{namespace}")
        if settings.index == "chroma" and settings.database_url:
            return CHROMA_SERVER
        return IndexName(settings.index)

    def open(self, name: IndexName) -> VectorIndex:
        if name == CHROMA:
            return SealedVectors(self.batched_chroma(), self.keyring, name.kind)
        if name == SQL:
            index = SqlIndex(self.database, self.scrub)
            on_a_server = self.settings.database_url
            return index if on_a_server else SealedVectors(index, self.keyring, name.kind)
        if name == CHROMA_SERVER:
            return self._chroma_server()
        if name == FAISS:
            with needing_extra("faiss", "REGULARS_INDEX=faiss"):
                from regulars.storage.vectors.faiss import FaissFiles
            return FaissFiles(self.folder / FOLDERS[FAISS], self.locks)
        if name.kind == "pinecone":
            return self._pinecone(name.place)
        raise SettingsError(
            f"Only the program that gave the index {name.place} can open it. Empty it there, then"
            " run `regulars doctor --forget-old-indexes`."
        )

    def batched_chroma(self) -> BatchedChroma:
        folders = ChromaFolders(self.folder / FOLDERS[CHROMA], self.locks)
        return BatchedChroma(folders, self.database, self.jobs)

    def _chroma_server(self) -> VectorIndex:
        if not self.settings.chroma_url:
            raise SettingsError("Set REGULARS_CHROMA_URL, so that the Chroma server is reached.")
        prefix = random_mark(self.database, CHROMA_PREFIX)[:12]
        return ChromaServer(self.settings.chroma_url, prefix, self.locks)

    def _pinecone(self, place: str) -> VectorIndex:
        with needing_extra("pinecone", "REGULARS_INDEX=pinecone"):
            from regulars.storage.vectors.pinecone import PineconeIndex
        configured_key = self.settings.pinecone_api_key
        key = (
            configured_key.get_secret_value()
            if configured_key
            else env_variable("PINECONE_API_KEY")
        )
        if not key:
            raise SettingsError("Pinecone needs REGULARS_PINECONE_API_KEY, or PINECONE_API_KEY.")
        host, _, namespace = place.rpartition("/")
        return PineconeIndex(host, key, namespace, SentVectors(self.database, place, self.clock))
