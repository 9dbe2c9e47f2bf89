"""The one door between what customers said and the disk.

Memories, tickets and changes are sealed under their customer's own key, which the master key wraps
and erasure destroys. Checkpoints are encrypted under the master key. All is AES-256-GCM.
"""

import base64
import json
import os
import threading
from collections.abc import Callable
from typing import Any

from cachetools import LRUCache
from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from langgraph.checkpoint.serde.base import SerializerProtocol
from langgraph.checkpoint.serde.encrypted import EncryptedSerializer
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer
from sqlalchemy import delete

from regulars.storage.database.engine import Database, insert_for, rows_by
from regulars.storage.database.tables import keys
from regulars.storage.errors import StorageError
from regulars.storage.ids import digest

Sealed = dict[str, Any]

KEYS_CACHED = 4096
SALT = 16


class MissingKeyError(StorageError):
    """A value is sealed under a key that its customer does not have."""


class Cipher:
    """AES-256-GCM for one purpose.

    Each value has a key of its own, derived with a random salt, so no nonce is ever reused.
    """

    def __init__(self, key: bytes, purpose: str) -> None:
        self._key = key
        self._purpose = purpose.encode()

    def encrypt(self, plaintext: bytes) -> tuple[str, bytes]:
        salt = os.urandom(SALT)
        return "aesgcm", salt + self._aead(salt).encrypt(bytes(12), plaintext, None)

    def decrypt(self, ciphername: str, ciphertext: bytes) -> bytes:
        try:
            return self._aead(ciphertext[:SALT]).decrypt(bytes(12), ciphertext[SALT:], None)
        except InvalidTag:
            raise StorageError("A stored item is damaged, or is under another key.") from None

    def hide(self, plaintext: bytes) -> str:
        return base64.b64encode(self.encrypt(plaintext)[1]).decode()

    def reveal(self, hidden: str) -> bytes:
        return self.decrypt("aesgcm", base64.b64decode(hidden))

    def _aead(self, salt: bytes) -> AESGCM:
        return AESGCM(HKDF(SHA256(), 32, salt, self._purpose).derive(self._key))


class _ReadOnly(EncryptedSerializer):
    """Reads encrypted checkpoints but writes plain ones, for a home with encryption turned off."""

    def dumps_typed(self, obj: Any) -> tuple[str, bytes]:
        return self.serde.dumps_typed(obj)


class Vault:
    def __init__(self, database: Database, master: bytes | None, *, encrypt: bool) -> None:
        self._database = database
        self._master = master or b""
        self._encrypt = encrypt
        self._known: LRUCache[tuple[str, str], Cipher] = LRUCache(KEYS_CACHED)
        self._caching = threading.Lock()

    def sealer(self, owner: str) -> Callable[[dict[str, Any]], Sealed]:
        """A function that seals values under the owner's key.

        It asks the database for the key, since another process may have destroyed the last.
        """
        if not self._encrypt:
            return lambda value: {"owner": digest(owner), "plain": value}
        name, cipher = self._stored_key(owner) or self._new_key(owner)
        return lambda value: {"key": name, "sealed": cipher.hide(_as_bytes(value))}

    def seal(self, owner: str, value: dict[str, Any]) -> Sealed:
        return self.sealer(owner)(value)

    def unseal(self, owner: str, sealed: Sealed) -> dict[str, Any]:
        if "plain" in sealed:
            if sealed.get("owner") != digest(owner):
                raise StorageError("A stored item is filed under the wrong customer.")
            return dict(sealed["plain"])
        if (cipher := self._cached(owner, sealed["key"])) is None:
            name, cipher = self._stored_key(owner) or (None, None)
            if cipher is None or name != sealed["key"]:
                raise MissingKeyError(
                    "A customer's key is missing from the database, so their stored items cannot"
                    " be read. Restore a backup, or erase the customer."
                )
        return dict(json.loads(cipher.reveal(sealed["sealed"])))

    def has_key(self, owner: str) -> bool:
        return self._stored_key(owner) is not None

    def destroy_key(self, owner: str) -> None:
        with self._database.begin() as connection:
            connection.execute(delete(keys).where(keys.c.owner == digest(owner)))
        with self._caching:
            self._known.clear()

    def conceal(self, text: str) -> str:
        """Encrypt text that is nobody's in particular but may quote a customer: a job's error."""
        cipher = Cipher(self._master, "notes")
        return f"sealed:{cipher.hide(_as_bytes(text))}" if self._encrypt else f"plain:{text}"

    def disclose(self, concealed: str) -> str:
        how, _, text = concealed.partition(":")
        return json.loads(Cipher(self._master, "notes").reveal(text)) if how == "sealed" else text

    def serializer(self) -> SerializerProtocol:
        kind = EncryptedSerializer if self._encrypt else _ReadOnly
        plain = JsonPlusSerializer(allowed_msgpack_modules=None)
        return kind(Cipher(self._master, "checkpoints"), plain)

    def _stored_key(self, owner: str) -> tuple[str, Cipher] | None:
        with self._database.connect() as connection:
            row = connection.execute(rows_by(keys.c.owner), {"value": digest(owner)}).first()
        if row is None:
            return None
        if (cipher := self._cached(owner, row.id)) is None:
            cipher = Cipher(self._wrapping(owner).reveal(row.wrapped), "records")
            with self._caching:
                self._known[owner, row.id] = cipher
        return row.id, cipher

    def _cached(self, owner: str, key_id: str) -> Cipher | None:
        with self._caching:
            return self._known.get((owner, key_id))

    def _new_key(self, owner: str) -> tuple[str, Cipher]:
        wrapped = self._wrapping(owner).hide(os.urandom(32))
        row = {"owner": digest(owner), "id": os.urandom(6).hex(), "wrapped": wrapped}
        with self._database.begin() as connection:
            connection.execute(
                insert_for(connection.dialect.name, keys).values(row).on_conflict_do_nothing()
            )
        return self._stored_key(owner) or self._new_key(owner)

    def _wrapping(self, owner: str) -> Cipher:
        return Cipher(self._master, f"key of {digest(owner)}")


def _as_bytes(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode(
        errors="surrogatepass"
    )
