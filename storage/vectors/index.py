"""The interface that every vector index implements."""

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
    """A store of unit vectors by owner and key, which several processes may use at once.

    A key changes with the text that its vector was made from, so an existing key is never
    rewritten. `embedder` names the model that made the vectors, since two models' vectors cannot be
    compared.

    An index may lose anything: what `load` lacks is embedded again. `load` and `nearest` may lag
    behind `put`, but must never return what has been deleted.
    """

    def put(self, owner: str, embedder: str, vectors: Mapping[str, Vector]) -> set[str]:
        """Add the vectors whose keys are new, and return all of the owner's keys.

        The owner's vectors from any other embedder are dropped. Other owners' may be dropped too.
        """

    def load(self, owner: str, embedder: str) -> dict[str, Vector]:
        """Return all of the owner's vectors, by key."""

    def nearest(self, owner: str, embedder: str, vector: Vector, k: int) -> dict[str, float]:
        """Return the keys of the owner's `k` nearest vectors with their cosines, nearest first."""

    def delete(self, owner: str, *, but: Collection[str]) -> None:
        """Delete all of the owner's vectors except those whose keys are in `but`."""

    def purge(self, owner: str) -> int:
        """Delete the owner's vectors beyond recovery from our files, and return their number."""

    def clear(self) -> None:
        """Delete everybody's vectors."""

    def describe(self) -> str:
        """Return a short status for `regulars doctor`. Raises `StorageError` if unreachable."""

    def close(self) -> None:
        """Release any open connections and files."""


@runtime_checkable
class Listable(Protocol):
    """An index whose vectors can be copied to another."""

    def everything(self) -> Iterator[tuple[str, str, dict[str, Vector]]]:
        """Yield (owner, embedder, vectors by key) for every owner."""


class ListableIndex(VectorIndex, Listable, Protocol):
    """A `VectorIndex` that is also `Listable`."""


def batches(items: Iterable[T], size: int) -> list[list[T]]:
    """Split `items` into lists of at most `size`."""
    listed = list(items)
    return [listed[start : start + size] for start in range(0, len(listed), size)]
