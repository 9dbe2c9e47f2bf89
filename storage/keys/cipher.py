"""AES-256-GCM encryption of stored values."""

import base64
import os

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from regulars.storage.errors import StorageError

SALT_BYTES = 16


class Cipher:
    """Encrypts and decrypts with one key for one purpose, such as "checkpoints".

    Each value gets its own AES key, derived (HKDF) from the key, the purpose and a random salt. So
    the all-zero nonce is never used twice with one AES key.
    """

    def __init__(self, key: bytes, purpose: str) -> None:
        self._key = key
        self._purpose = purpose.encode()

    def encrypt(self, plaintext: bytes) -> bytes:
        salt = os.urandom(SALT_BYTES)
        return salt + self._aead(salt).encrypt(bytes(12), plaintext, None)

    def decrypt(self, ciphertext: bytes) -> bytes:
        try:
            return self._aead(ciphertext[:SALT_BYTES]).decrypt(
                bytes(12), ciphertext[SALT_BYTES:], None
            )
        except InvalidTag:
            raise StorageError("A stored item is damaged, or is under another key.") from None

    def encrypt_to_text(self, plaintext: bytes) -> str:
        """Encrypt, and return the result as base64 text."""
        return base64.b64encode(self.encrypt(plaintext)).decode()

    def decrypt_text(self, encoded: str) -> bytes:
        """Decrypt base64 text."""
        return self.decrypt(base64.b64decode(encoded))

    def _aead(self, salt: bytes) -> AESGCM:
        return AESGCM(HKDF(SHA256(), 32, salt, self._purpose).derive(self._key))
