"""Encrypt each customer's vectors under their own key, for an index whose files are shared.

Erasing one customer then only destroys their key, and need not rewrite the others' vectors.
"""

import hmac
from collections.abc import Collection, Iterator, Mapping

import numpy as np
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from regulars.storage.ids import digest
from regulars.storage.keys.keyring import Key, Keyring
from regulars.storage.vectors.index import SHOP_OWNERS, ListableIndex, Vector

_ENCRYPTED_BITS = np.uint32(0xBFFFFFFF)
"""All of a float32's bits except the top exponent bit, which is 0 throughout a unit vector.

Leaving that bit alone keeps each encrypted value a finite number.
"""


class SealedVectors:
    """A `VectorIndex` that encrypts customers' vectors before passing them to another.

    `kind` names the inner index, so that each has its own keys. The shop's vectors pass unchanged.
    """

    def __init__(self, index: ListableIndex, keyring: Keyring, kind: str) -> None:
        self.inner = index
        self._keyring = keyring
        self._kind = kind

    def put(self, owner: str, embedder: str, vectors: Mapping[str, Vector]) -> set[str]:
        if owner in SHOP_OWNERS or not vectors:
            return self.inner.put(owner, embedder, vectors)
        key = self._keyring.for_writing(self._label(owner))
        return self.inner.put(owner, embedder, _XoredVectors(key, embedder, vectors))

    def load(self, owner: str, embedder: str) -> dict[str, Vector]:
        key = self._keyring.current(self._label(owner))
        return self._decrypted(owner, embedder, self.inner.load(owner, embedder), key)

    def nearest(self, owner: str, embedder: str, vector: Vector, k: int) -> dict[str, float]:
        if owner in SHOP_OWNERS:
            return self.inner.nearest(owner, embedder, vector, k)
        cosines = {
            key: float(vector @ stored) for key, stored in self.load(owner, embedder).items()
        }
        return dict(sorted(cosines.items(), key=lambda pair: -pair[1])[:k])

    def delete(self, owner: str, *, but: Collection[str]) -> None:
        self.inner.delete(owner, but=but)

    def purge(self, owner: str) -> int:
        count = self.inner.purge(owner)
        self._keyring.destroy(self._label(owner))
        return count

    def clear(self) -> None:
        self.inner.clear()

    def describe(self) -> str:
        return self.inner.describe()

    def close(self) -> None:
        self.inner.close()

    def everything(self) -> Iterator[tuple[str, str, dict[str, Vector]]]:
        for owner, embedder, vectors in self.inner.everything():
            key = self._keyring.current(self._label(owner))
            yield owner, embedder, self._decrypted(owner, embedder, vectors, key)

    def _decrypted(
        self, owner: str, embedder: str, vectors: dict[str, Vector], key: Key | None
    ) -> dict[str, Vector]:
        if owner in SHOP_OWNERS:
            return vectors
        # The owner may have been purged since `key` was read.
        is_current = key is not None and key == self._keyring.current(key.label)
        return dict(_XoredVectors(key, embedder, vectors)) if key and is_current else {}

    def _label(self, owner: str) -> str:
        return digest("vectors", self._kind, owner)


class _XoredVectors(Mapping[str, Vector]):
    """A lazy view of vectors XORed with an AES-CTR keystream, which both encrypts and decrypts.

    A vector's name is the nonce. It changes with the vector's text, so no keystream is used for two
    different vectors.
    """

    def __init__(self, key: Key, embedder: str, vectors: Mapping[str, Vector]) -> None:
        self._secret = hmac.digest(key.secret, embedder.encode(), "sha256")
        self._vectors = vectors

    def __getitem__(self, name: str) -> Vector:
        bits = np.asarray(self._vectors[name], "<f4").view("<u4")
        aes = Cipher(algorithms.AES(self._secret), modes.CTR(bytes.fromhex(digest(name))))
        stream = np.frombuffer(aes.encryptor().update(bytes(bits.nbytes)), "<u4")
        result: Vector = (bits ^ (stream & _ENCRYPTED_BITS)).view("<f4")
        return result

    def __iter__(self) -> Iterator[str]:
        return iter(self._vectors)

    def __len__(self) -> int:
        return len(self._vectors)
