"""What Regulars needs of a vector index."""

from collections.abc import Collection, Mapping
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float32]
KNOWLEDGE, PRODUCTS = SHOP_OWNERS = ("knowledge", "products")
"""The owners of the shop's own vectors. Every other owner is the digest of a customer's id."""


class VectorIndex(Protocol):
    """Unit vectors, each under an owner and a key. It is used from several processes at once.

    A key changes with the text that its vector was made from, so a held key is never written
    again. `embedder` names whatever made the vectors, since those of two cannot be compared.
    Anything may be lost: what `load` lacks is embedded again.
    """

    def put(self, owner: str, embedder: str, vectors: Mapping[str, Vector]) -> set[str]:
        """Add the vectors whose keys are new, and return all of the owner's keys.

        The owner's vectors by any other embedder are dropped, and other owners' may be.
        """

    def load(self, owner: str, embedder: str) -> dict[str, Vector]:
        """All of the owner's vectors, by key."""

    def nearest(self, owner: str, embedder: str, vector: Vector, k: int) -> dict[str, float]:
        """The keys of the owner's `k` nearest vectors, with their cosines, nearest first."""

    def delete(self, owner: str, *, but: Collection[str]) -> None:
        """Delete all of the owner's vectors but those with these keys."""

    def purge(self, owner: str) -> int:
        """Delete the owner's vectors so that no file of ours keeps them, and count them."""

    def clear(self) -> None:
        """Delete everybody's vectors."""

    def describe(self) -> str:
        """A few words for `regulars doctor`. Raises `StorageError` if it cannot be reached."""

    def close(self) -> None:
        """Let go of whatever is kept open."""
