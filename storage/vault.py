"""The one door between what customers said and the disk.

Memories and tickets pass through `seal`, and checkpoints through `serializer`. Nothing else
writes a customer's words, and no query looks inside a sealed value, so a cipher belongs here.
"""

from typing import Any

from langgraph.checkpoint.serde.base import SerializerProtocol
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer

from regulars.storage.errors import StorageError
from regulars.storage.ids import digest


class Vault:
    def seal(self, owner: str, value: dict[str, Any]) -> dict[str, Any]:
        return {"owner": digest(owner), "plain": value}

    def unseal(self, owner: str, sealed: dict[str, Any]) -> dict[str, Any]:
        if sealed.get("owner") != digest(owner):
            raise StorageError("A stored item is filed under the wrong customer.")
        return dict(sealed["plain"])

    def serializer(self) -> SerializerProtocol:
        return JsonPlusSerializer(allowed_msgpack_modules=None)
