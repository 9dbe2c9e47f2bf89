"""The one door between what customers said and the disk.

Memories, tickets, photos and changes are sealed under their customer's key, and checkpoints under
their thread's. Erasure destroys those keys. The master key only wraps them.
"""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from langgraph.checkpoint.serde.base import SerializerProtocol
from langgraph.checkpoint.serde.encrypted import EncryptedSerializer
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer

from regulars.storage.database.engine import Database
from regulars.storage.database.marks import set_mark
from regulars.storage.errors import StorageError
from regulars.storage.ids import digest
from regulars.storage.keys.keyring import Key, Keyring, MissingKeyError

Sealed = dict[str, Any]

CHECKPOINTS = "checkpoints"
UNENCRYPTED = "has held unencrypted words"
_THE_HOME = digest("the home", "notes")
_WRITING: ContextVar[Key] = ContextVar("the key of the thread that is being written")


class Vault:
    def __init__(self, database: Database, master: bytes, *, encrypt: bool) -> None:
        self.keyring = Keyring(database, master)
        self.checkpoints = CheckpointCipher(self.keyring)
        self.encrypts = encrypt
        self._database = database
        self._wrote_plainly = False

    def sealer(self, owner: str) -> Callable[[dict[str, Any]], Sealed]:
        """A function that seals values under the owner's key."""
        if self._is_plain():
            return lambda value: {"owner": digest(owner), "plain": value}
        key = self.keyring.for_writing(digest(owner))
        return lambda value: {"key": key.id, "sealed": key.cipher("records").hide(_as_bytes(value))}

    def seal(self, owner: str, value: dict[str, Any]) -> Sealed:
        return self.sealer(owner)(value)

    def unseal(self, owner: str, sealed: Sealed) -> dict[str, Any]:
        if "plain" in sealed:
            if sealed.get("owner") != digest(owner):
                raise StorageError("A stored item is filed under the wrong customer.")
            return dict(sealed["plain"])
        cipher = self.keyring.find(digest(owner), sealed["key"]).cipher("records")
        return dict(json.loads(cipher.reveal(sealed["sealed"])))

    def has_key(self, owner: str) -> bool:
        return self.keyring.current(digest(owner)) is not None

    def destroy_key(self, owner: str) -> None:
        self.keyring.destroy(digest(owner))

    def conceal(self, text: str, owner: str = "") -> str:
        """Encrypt a note, such as a job's error: under `owner`'s key, or else the home's own."""
        if not self.encrypts:
            return f"plain:{text}"
        key = self.keyring.current(digest(owner)) or self.keyring.for_writing(_THE_HOME)
        return f"{key.name}:{key.cipher('notes').hide(_as_bytes(text))}"

    def disclose(self, concealed: str) -> str:
        how, _, text = concealed.partition(":")
        if how == "plain":
            return text
        try:
            return str(json.loads(self.keyring.named(how).cipher("notes").reveal(text)))
        except MissingKeyError:
            return "(forgotten)"

    def serializer(self) -> SerializerProtocol:
        """For checkpoints, which are written within `writing`."""
        kind = EncryptedSerializer if self.encrypts else _ReadOnly
        return kind(self.checkpoints, JsonPlusSerializer(allowed_msgpack_modules=None))

    @contextmanager
    def writing(self, thread_id: str) -> Iterator[None]:
        if self._is_plain():
            yield
            return
        token = _WRITING.set(self.keyring.for_writing(thread_label(thread_id)))
        try:
            yield
        finally:
            _WRITING.reset(token)

    def _is_plain(self) -> bool:
        """Whether what is about to be written is unencrypted, which erasure must then know."""
        if not (self.encrypts or self._wrote_plainly):
            with self._database.begin() as connection:
                set_mark(connection, UNENCRYPTED, "yes")
            self._wrote_plainly = True
        return not self.encrypts


class CheckpointCipher:
    """LangGraph's `CipherProtocol`. The name that is stored with each value is that of its key."""

    def __init__(self, keyring: Keyring) -> None:
        self._keyring = keyring

    def encrypt(self, plaintext: bytes) -> tuple[str, bytes]:
        key = _WRITING.get()
        return key.name, key.cipher(CHECKPOINTS).encrypt(plaintext)

    def decrypt(self, ciphername: str, ciphertext: bytes) -> bytes:
        return self._keyring.named(ciphername).cipher(CHECKPOINTS).decrypt(ciphertext)


class _ReadOnly(EncryptedSerializer):
    """Reads encrypted checkpoints but writes plain ones, for a home with encryption turned off."""

    def dumps_typed(self, obj: Any) -> tuple[str, bytes]:
        return self.serde.dumps_typed(obj)


def thread_label(thread_id: str) -> str:
    return digest("thread", thread_id)


def _as_bytes(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode(
        errors="surrogatepass"
    )
