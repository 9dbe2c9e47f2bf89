"""FAISS, with a file in the home for each owner."""

import logging
import zipfile
from collections.abc import Collection, Iterator, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from uuid import uuid4

import faiss
import numpy as np

from regulars.storage.errors import one_line
from regulars.storage.vectors.index import SHOP_OWNERS, Vector
from regulars.storage.work.locks import Locks

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Contents:
    """One file. `keys` are in the order of the index's rows, and `stamp` is new at each write."""

    stamp: str
    embedder: str
    keys: list[str]
    index: Any

    def vectors(self) -> dict[str, Vector]:
        return dict(zip(self.keys, self.index.reconstruct_n(), strict=True))


class FaissFiles:
    """Exact search in flat indexes.

    A write replaces the owner's whole file, so a reader needs no lock and nothing deleted is left
    in it. The shop's indexes stay in memory until their stamp changes.
    """

    def __init__(self, root: Path, locks: Locks) -> None:
        self._root = root
        self._locks = locks
        self._kept: dict[str, _Contents] = {}

    def put(self, owner: str, embedder: str, vectors: Mapping[str, Vector]) -> set[str]:
        with self._writing(owner):
            found = self._read(owner)
            if found and found.embedder == embedder:
                if vectors.keys() <= set(found.keys):
                    return set(found.keys)
                vectors = {**vectors, **found.vectors()}
            self._write(owner, embedder, vectors)
        return set(vectors)

    def load(self, owner: str, embedder: str) -> dict[str, Vector]:
        found = self._read(owner)
        return found.vectors() if found and found.embedder == embedder else {}

    def nearest(self, owner: str, embedder: str, vector: Vector, k: int) -> dict[str, float]:
        found = self._read(owner)
        if not (k and found and found.embedder == embedder):
            return {}
        (cosines,), (rows,) = found.index.search(vector[np.newaxis], min(k, len(found.keys)))
        return {found.keys[row]: float(cosine) for row, cosine in zip(rows, cosines, strict=True)}

    def delete(self, owner: str, *, but: Collection[str]) -> None:
        spared = set(but)
        with self._writing(owner):
            found = self._read(owner)
            if found is None:
                self._remove(owner)
            elif not spared.issuperset(found.keys):
                kept = {key: vector for key, vector in found.vectors().items() if key in spared}
                self._write(owner, found.embedder, kept)

    def purge(self, owner: str) -> int:
        with self._writing(owner):
            found = self._read(owner)
            self._remove(owner)
        return len(found.keys) if found else 0

    def clear(self) -> None:
        for owner in self._owners():
            with self._writing(owner):
                self._remove(owner)

    def describe(self) -> str:
        return f"FAISS with {len(self._owners())} files"

    def close(self) -> None:
        self._kept.clear()

    def everything(self) -> Iterator[tuple[str, str, dict[str, Vector]]]:
        for owner in self._owners():
            if found := self._read(owner):
                yield owner, found.embedder, found.vectors()

    def _owners(self) -> set[str]:
        return {file.stem for file in self._root.glob("*/*")}

    def _file(self, owner: str) -> Path:
        return self._root / owner[:2] / f"{owner}.npz"

    def _writing(self, owner: str) -> AbstractContextManager[None]:
        """The lock of the owner's folder. One of their own would outlive their erasure."""
        return self._locks.hold("index", f"faiss {owner[:2]}")

    def _read(self, owner: str) -> _Contents | None:
        """The owner's file, or None if it is missing or damaged."""
        try:
            with self._file(owner).open("rb") as file, np.load(file) as parts:
                stamp, kept = str(parts["stamp"]), self._kept.get(owner)
                if kept and kept.stamp == stamp:
                    return kept
                index = faiss.deserialize_index(parts["index"])
                found = _Contents(stamp, str(parts["embedder"]), parts["keys"].tolist(), index)
        except FileNotFoundError:
            return None
        except (zipfile.BadZipFile, EOFError, KeyError, RuntimeError, ValueError) as error:
            log.warning("A FAISS file is damaged and is rebuilt: %s", one_line(error, 100))
            return None
        if owner in SHOP_OWNERS:
            self._kept[owner] = found
        return found

    def _write(self, owner: str, embedder: str, vectors: Mapping[str, Vector]) -> None:
        if not vectors:
            self._remove(owner)
            return
        matrix = np.array([*vectors.values()], np.float32)
        index = faiss.IndexFlatIP(matrix.shape[1])
        index.add(matrix)
        draft = self._file(owner).with_suffix(".draft")
        draft.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as file:
            packed = faiss.serialize_index(index)
            np.savez(file, stamp=uuid4().hex, embedder=embedder, keys=[*vectors], index=packed)
        draft.replace(self._file(owner))

    def _remove(self, owner: str) -> None:
        self._kept.pop(owner, None)
        self._file(owner).with_suffix(".draft").unlink(missing_ok=True)
        self._file(owner).unlink(missing_ok=True)
