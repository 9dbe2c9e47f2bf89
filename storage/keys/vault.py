"""The single entry point for encrypting customers' data before it is stored.

Memories, tickets, photos and proposals are sealed under their customer's key, and checkpoints under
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
"""A stored record: `{"key": id, "sealed": base64}`, or unencrypted `{"owner": ..., "plain": ...}`.
"""

CHECKPOINTS = "checkpoints"
UNENCRYPTED = "has held unencrypted words"
"""The mark that is set once the home has stored any customer's data unencrypted."""
_HOME_KEY_LABEL = digest("the home", "notes")
_THREAD_KEY: ContextVar[Key] = ContextVar("the key of the thread that is being written")


class Vault:
    """Encrypts and decrypts records, notes and checkpoints.

    With `encrypt=False` it writes plaintext, but still reads what was encrypted earlier.
    """

    def __init__(self, database: Database, master: bytes, *, encrypt: bool) -> None:
        self.keyring = Keyring(database, master)
        self.checkpoints = CheckpointCipher(self.keyring)
        self.encrypts = encrypt
        self._database = database
        self._marked_unencrypted = False

    def sealer(self, owner: str) -> Callable[[dict[str, Any]], Sealed]:
        """Return a function that seals values under the owner's key, which it looks up once."""
        if self._note_if_unencrypted():
            return lambda value: {"owner": digest(owner), "plain": value}
        key = self.keyring.for_writing(digest(owner))
        return lambda value: {
            "key": key.id,
            "sealed": key.cipher("records").encrypt_to_text(_as_bytes(value)),
        }

    def seal(self, owner: str, value: dict[str, Any]) -> Sealed:
        return self.sealer(owner)(value)

    def unseal(self, owner: str, sealed: Sealed) -> dict[str, Any]:
        if "plain" in sealed:
            if sealed.get("owner") != digest(owner):
                raise StorageError("A stored item is filed under the wrong customer.")
            return dict(sealed["plain"])
        cipher = self.keyring.find(digest(owner), sealed["key"]).cipher("records")
        return dict(json.loads(cipher.decrypt_text(sealed["sealed"])))

    def has_key(self, owner: str) -> bool:
        return self.keyring.current(digest(owner)) is not None

    def destroy_key(self, owner: str) -> None:
        self.keyring.destroy(digest(owner))

    def encrypt_note(self, text: str, owner: str = "") -> str:
        """Encrypt a note, such as a job's error, under `owner`'s key if any, or else the home's."""
        if not self.encrypts:
            return f"plain:{text}"
        key = self.keyring.current(digest(owner)) or self.keyring.for_writing(_HOME_KEY_LABEL)
        return f"{key.name}:{key.cipher('notes').encrypt_to_text(_as_bytes(text))}"

    def decrypt_note(self, concealed: str) -> str:
        """Decrypt a note. Returns "(forgotten)" if its key has been destroyed."""
        key_name, _, text = concealed.partition(":")
        if key_name == "plain":
            return text
        try:
            return str(json.loads(self.keyring.named(key_name).cipher("notes").decrypt_text(text)))
        except MissingKeyError:
            return "(forgotten)"

    def serializer(self) -> SerializerProtocol:
        """Return the serialiser for checkpoints. It can only write inside a `writing` block."""
        serializer_class = EncryptedSerializer if self.encrypts else _DecryptOnlySerializer
        return serializer_class(self.checkpoints, JsonPlusSerializer(allowed_msgpack_modules=None))

    @contextmanager
    def writing(self, thread_id: str) -> Iterator[None]:
        """Encrypt the checkpoints that are written in this block under the thread's key."""
        if self._note_if_unencrypted():
            yield
            return
        token = _THREAD_KEY.set(self.keyring.for_writing(thread_label(thread_id)))
        try:
            yield
        finally:
            _THREAD_KEY.reset(token)

    def _note_if_unencrypted(self) -> bool:
        """Return whether encryption is off, and if so set the mark that tells erasure to scrub."""
        if not (self.encrypts or self._marked_unencrypted):
            with self._database.begin() as connection:
                set_mark(connection, UNENCRYPTED, "yes")
            self._marked_unencrypted = True
        return not self.encrypts


class CheckpointCipher:
    """Implements LangGraph's `CipherProtocol`. The stored cipher name is the key's name."""

    def __init__(self, keyring: Keyring) -> None:
        self._keyring = keyring

    def encrypt(self, plaintext: bytes) -> tuple[str, bytes]:
        key = _THREAD_KEY.get()
        return key.name, key.cipher(CHECKPOINTS).encrypt(plaintext)

    def decrypt(self, ciphername: str, ciphertext: bytes) -> bytes:
        return self._keyring.named(ciphername).cipher(CHECKPOINTS).decrypt(ciphertext)


class _DecryptOnlySerializer(EncryptedSerializer):
    """Reads encrypted checkpoints but writes plain ones, for a home with encryption turned off."""

    def dumps_typed(self, obj: Any) -> tuple[str, bytes]:
        return self.serde.dumps_typed(obj)


def thread_label(thread_id: str) -> str:
    """Return the keyring label of a thread's key."""
    return digest("thread", thread_id)


def _as_bytes(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode(
        errors="surrogatepass"
    )
