"""AES-256-GCM, as everything in a home is encrypted."""

import base64
import os

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from regulars.storage.errors import StorageError

SALT = 16


class Cipher:
    """Encrypts for one purpose.

    Each value has a key of its own, derived with a random salt, so no nonce is ever reused.
    """

    def __init__(self, key: bytes, purpose: str) -> None:
        self._key = key
        self._purpose = purpose.encode()

    def encrypt(self, plaintext: bytes) -> bytes:
        salt = os.urandom(SALT)
        return salt + self._aead(salt).encrypt(bytes(12), plaintext, None)

    def decrypt(self, ciphertext: bytes) -> bytes:
        try:
            return self._aead(ciphertext[:SALT]).decrypt(bytes(12), ciphertext[SALT:], None)
        except InvalidTag:
            raise StorageError("A stored item is damaged, or is under another key.") from None

    def hide(self, plaintext: bytes) -> str:
        return base64.b64encode(self.encrypt(plaintext)).decode()

    def reveal(self, hidden: str) -> bytes:
        return self.decrypt(base64.b64decode(hidden))

    def _aead(self, salt: bytes) -> AESGCM:
        return AESGCM(HKDF(SHA256(), 32, salt, self._purpose).derive(self._key))
