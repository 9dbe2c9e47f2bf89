"""The index on a Chroma server, with a database there for each partition."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from regulars.storage.errors import StorageError, one_line
from regulars.storage.vectors import chroma_internals
from regulars.storage.vectors.chroma import ChromaIndex, T, VectorLocation
from regulars.storage.work.locks import Locks

if TYPE_CHECKING:
    from chromadb.api import ClientAPI

TIMEOUT_SECONDS = 10


class ChromaServer(ChromaIndex):
    """A Chroma index that several machines share. Each home has its own database `prefix`."""

    def __init__(self, url: str, prefix: str, locks: Locks) -> None:
        chroma_internals.check()
        self._url = url.rstrip("/")
        self._secure = url.startswith("https")  # plain HTTP skips the slow load of certificates
        self._prefix = f"regulars-{prefix}-"
        self._locks = locks
        self._clients: dict[str, ClientAPI] = {}

    def purge(self, owner: str) -> int:
        """Delete the owner's vectors. Scrubbing the server's files is up to its operator."""
        return self._delete(VectorLocation(owner), set())

    def clear(self) -> None:
        def empty(client: "ClientAPI") -> None:
            for collection in client.list_collections():
                client.delete_collection(collection.name)

        for partition in self._partitions():
            self._use(partition, empty)

    def describe(self) -> str:
        return f"Chroma with {len(self._partitions())} indexes"

    def close(self) -> None:
        self._clients.clear()

    def _may_exist(self, partition: str) -> bool:
        return True

    def _partitions(self) -> list[str]:
        names = (database["name"] for database in self._request_databases("GET").json())
        return [name.removeprefix(self._prefix) for name in names if name.startswith(self._prefix)]

    def _use(self, partition: str, work: "Callable[[ClientAPI], T]") -> T:
        """Run `work` under a lock, since it may drop a collection that other work is using."""
        with self._locks.hold("index", partition):
            try:
                return work(self._client(partition))
            except Exception:
                self._clients.pop(partition, None)  # the server may have lost its data
                raise

    def _client(self, name: str) -> "ClientAPI":
        import chromadb

        if name not in self._clients:
            self._request_databases("POST", json={"name": self._prefix + name})
            client: Any = chromadb.HttpClient(
                self._url,
                urlsplit(self._url).port or (443 if self._secure else 80),
                self._secure,
                settings=chromadb.config.Settings(
                    anonymized_telemetry=False, chroma_server_ssl_verify=self._secure
                ),
                database=self._prefix + name,
            )
            chroma_internals.set_timeout(client, TIMEOUT_SECONDS)
            self._clients[name] = client
        return self._clients[name]

    def _request_databases(self, method: str, **body: Any) -> Any:
        """List (GET) or create (POST) databases. Creating one that exists (409) is no error."""
        import httpx

        url = f"{self._url}/api/v2/tenants/default_tenant/databases"
        try:
            response = httpx.request(
                method, url, timeout=TIMEOUT_SECONDS, verify=self._secure, **body
            )
            return response if response.status_code == 409 else response.raise_for_status()
        except httpx.HTTPError as error:
            raise StorageError(
                f"REGULARS_CHROMA_URL does not answer: {one_line(error, 100)}"
            ) from None
