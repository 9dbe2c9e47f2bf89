"""Checking and decrypting WeChat's callback."""

import base64
import binascii
import hashlib
import hmac
from collections.abc import Mapping

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from regulars.app.channels.channel import BadSignatureError
from regulars.storage.errors import SettingsError

_RANDOM_BYTES, _LENGTH_BYTES = 16, 4


class Callback:
    """Verifies and decrypts callbacks with the app's token and AES key."""

    def __init__(self, token: str, aes_key: str, corp_id: str) -> None:
        try:
            self._key = base64.b64decode(f"{aes_key}=", validate=True)
        except (binascii.Error, ValueError):
            self._key = b""
        if len(self._key) != 32:
            raise SettingsError("REGULARS_WECHAT_AES_KEY must be the 43-character EncodingAESKey.")
        self._token = token
        self._corp_id = corp_id

    def verify_and_decrypt(self, query: Mapping[str, str], ciphertext: str) -> str:
        """Verify the signature in `query`, and return the decrypted message.

        The plaintext is 16 random bytes, a 4-byte length, the message, the corp id and padding.
        """
        signed = sorted(
            [self._token, query.get("timestamp", ""), query.get("nonce", ""), ciphertext]
        )
        expected = hashlib.sha1("".join(signed).encode(errors="replace")).hexdigest().encode()
        if not hmac.compare_digest(
            query.get("msg_signature", "").encode(errors="replace"), expected
        ):
            raise BadSignatureError("The signature is wrong. Check REGULARS_WECHAT_TOKEN.")
        decryptor = Cipher(algorithms.AES(self._key), modes.CBC(self._key[:16])).decryptor()
        try:
            padded = decryptor.update(base64.b64decode(ciphertext)) + decryptor.finalize()
            plain = padded[_RANDOM_BYTES : -padded[-1]]
            end = _LENGTH_BYTES + int.from_bytes(plain[:_LENGTH_BYTES])
            message, corp_id = plain[_LENGTH_BYTES:end].decode(), plain[end:].decode()
        except (ValueError, IndexError):
            message, corp_id = "", None
        if corp_id != self._corp_id:
            raise BadSignatureError("It is not for this REGULARS_WECHAT_AES_KEY and CORP_ID.")
        return message
