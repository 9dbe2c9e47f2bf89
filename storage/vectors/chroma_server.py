"""Indexes on a Chroma server: a database there for each folder that an embedded home would have."""

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeVar
from urllib.parse import urlsplit

from regulars.storage.errors import StorageError, one_line
from regulars.storage.vectors.chroma_folders import batches
from regulars.storage.work.locks import Locks

if TYPE_CHECKING:
    from chromadb.api import ClientAPI

TIMEOUT = 10

T = TypeVar("T")


class ChromaServer:
    """`prefix` is the home's own, so that several can share a server."""

    def __init__(self, url: str, prefix: str, locks: Locks) -> None:
        self._url = url.rstrip("/")
        self._secure = url.startswith("https")  # else certificates, slow to load, are not needed
        self._prefix = f"regulars-{prefix}-"
        self._locks = locks
        self._clients: dict[str, ClientAPI] = {}

    def exists(self, name: str) -> bool:
        return True

    def use(self, name: str, action: "Callable[[ClientAPI], T]") -> T:
        """The server needs no lock, but erasure must not pass a write that is under way."""
        with self._locks.hold("index", name):
            try:
                return action(self._client(name))
            except Exception:
                self._clients.pop(name, None)  # the server may have lost its data
                raise

    def purge(self, name: str, label: str) -> int:
        def delete(client: "ClientAPI") -> int:
            count = 0
            for collection in client.list_collections():
                for some in batches(collection.get(where={"owner": label}, include=[])["ids"]):
                    collection.delete(ids=some)
                    count += len(some)
            return count

        return self.use(name, delete)

    def clear(self) -> None:
        for name in self.names():
            self.use(
                name, lambda c: [c.delete_collection(one.name) for one in c.list_collections()]
            )

    def names(self) -> list[str]:
        found = (database["name"] for database in self._ask("GET").json())
        return [name.removeprefix(self._prefix) for name in found if name.startswith(self._prefix)]

    def _client(self, name: str) -> "ClientAPI":
        import chromadb

        if name not in self._clients:
            self._ask("POST", json={"name": self._prefix + name})
            client: Any = chromadb.HttpClient(
                self._url,
                urlsplit(self._url).port or (443 if self._secure else 80),
                self._secure,
                settings=chromadb.config.Settings(
                    anonymized_telemetry=False, chroma_server_ssl_verify=self._secure
                ),
                database=self._prefix + name,
            )
            with suppress(AttributeError):
                client._server._session.timeout = TIMEOUT  # it has none, and no option for one
            self._clients[name] = client
        return self._clients[name]

    def _ask(self, method: str, **body: Any) -> Any:
        import httpx

        url = f"{self._url}/api/v2/tenants/default_tenant/databases"
        try:
            response = httpx.request(method, url, timeout=TIMEOUT, verify=self._secure, **body)
            return response if response.status_code == 409 else response.raise_for_status()
        except httpx.HTTPError as error:
            raise StorageError(
                f"REGULARS_CHROMA_URL does not answer: {one_line(error, 100)}"
            ) from None
