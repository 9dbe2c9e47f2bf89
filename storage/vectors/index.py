"""What Regulars needs of a vector index."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Protocol, TypeVar, runtime_checkable

import numpy as np
from numpy.typing import NDArray

T = TypeVar("T")
Vector = NDArray[np.float32]
KNOWLEDGE, PRODUCTS = SHOP_OWNERS = ("knowledge", "products")
"""The owners of the shop's own vectors. Every other owner is the digest of a customer's id."""


@runtime_checkable
class VectorIndex(Protocol):
    """Unit vectors, each under an owner and a key. It is used from several processes at once.

    A key changes with the text that its vector was made from, so a held key is never written
    again. `embedder` names whatever made the vectors, since those of two cannot be compared.
    Anything may be lost: what `load` lacks is embedded again. `load` and `nearest` may lag behind
    `put`, but never give what has been deleted.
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
        """Delete the owner's vectors so that no file of ours gives them away, and count them."""

    def clear(self) -> None:
        """Delete everybody's vectors."""

    def describe(self) -> str:
        """A few words for `regulars doctor`. Raises `StorageError` if it cannot be reached."""

    def close(self) -> None:
        """Let go of whatever is kept open."""


@runtime_checkable
class Listable(Protocol):
    """An index whose vectors can be copied to another."""

    def everything(self) -> Iterator[tuple[str, str, dict[str, Vector]]]:
        """Each owner, their embedder and their vectors."""


class ListableIndex(VectorIndex, Listable, Protocol):
    pass


def batches(items: Iterable[T], size: int) -> list[list[T]]:
    listed = list(items)
    return [listed[start : start + size] for start in range(0, len(listed), size)]
