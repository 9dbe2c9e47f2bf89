"""The FAISS index, with a file in the home for each owner."""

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
    """The contents of one owner's file."""

    stamp: str
    """A random value that changes with each write."""
    embedder: str
    keys: list[str]
    """The key of each row of `index`, in order."""
    index: Any

    def vectors(self) -> dict[str, Vector]:
        return dict(zip(self.keys, self.index.reconstruct_n(), strict=True))


class FaissFiles:
    """A `VectorIndex` that searches flat FAISS indexes exactly.

    A write replaces the owner's whole file, so readers need no lock and nothing deleted is left in
    it. The shop's indexes are cached in memory until their stamp changes.
    """

    def __init__(self, root: Path, locks: Locks) -> None:
        self._root = root
        self._locks = locks
        self._cache: dict[str, _Contents] = {}

    def put(self, owner: str, embedder: str, vectors: Mapping[str, Vector]) -> set[str]:
        with self._write_lock(owner):
            contents = self._read(owner)
            if contents and contents.embedder == embedder:
                if vectors.keys() <= set(contents.keys):
                    return set(contents.keys)
                vectors = {**vectors, **contents.vectors()}
            self._write(owner, embedder, vectors)
        return set(vectors)

    def load(self, owner: str, embedder: str) -> dict[str, Vector]:
        contents = self._read(owner)
        return contents.vectors() if contents and contents.embedder == embedder else {}

    def nearest(self, owner: str, embedder: str, vector: Vector, k: int) -> dict[str, float]:
        contents = self._read(owner)
        if not (k and contents and contents.embedder == embedder):
            return {}
        (cosines,), (rows,) = contents.index.search(vector[np.newaxis], min(k, len(contents.keys)))
        return {
            contents.keys[row]: float(cosine) for row, cosine in zip(rows, cosines, strict=True)
        }

    def delete(self, owner: str, *, but: Collection[str]) -> None:
        keys_to_keep = set(but)
        with self._write_lock(owner):
            contents = self._read(owner)
            if contents is None:
                self._remove(owner)
            elif not keys_to_keep.issuperset(contents.keys):
                kept = {
                    key: vector for key, vector in contents.vectors().items() if key in keys_to_keep
                }
                self._write(owner, contents.embedder, kept)

    def purge(self, owner: str) -> int:
        with self._write_lock(owner):
            contents = self._read(owner)
            self._remove(owner)
        return len(contents.keys) if contents else 0

    def clear(self) -> None:
        for owner in self._owners():
            with self._write_lock(owner):
                self._remove(owner)

    def describe(self) -> str:
        return f"FAISS with {len(self._owners())} files"

    def close(self) -> None:
        self._cache.clear()

    def everything(self) -> Iterator[tuple[str, str, dict[str, Vector]]]:
        for owner in self._owners():
            if contents := self._read(owner):
                yield owner, contents.embedder, contents.vectors()

    def _owners(self) -> set[str]:
        return {file.stem for file in self._root.glob("*/*")}

    def _file(self, owner: str) -> Path:
        return self._root / owner[:2] / f"{owner}.npz"

    def _write_lock(self, owner: str) -> AbstractContextManager[None]:
        """Hold the lock of the owner's subfolder. A per-owner lock could outlive their erasure."""
        return self._locks.hold("index", f"faiss {owner[:2]}")

    def _read(self, owner: str) -> _Contents | None:
        """Read the owner's file. Returns None if it is missing or damaged."""
        try:
            with self._file(owner).open("rb") as file, np.load(file) as parts:
                stamp, cached = str(parts["stamp"]), self._cache.get(owner)
                if cached and cached.stamp == stamp:
                    return cached
                index = faiss.deserialize_index(parts["index"])
                contents = _Contents(stamp, str(parts["embedder"]), parts["keys"].tolist(), index)
        except FileNotFoundError:
            return None
        except (zipfile.BadZipFile, EOFError, KeyError, RuntimeError, ValueError) as error:
            log.warning("A FAISS file is damaged and is rebuilt: %s", one_line(error, 100))
            return None
        if owner in SHOP_OWNERS:
            self._cache[owner] = contents
        return contents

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
        self._cache.pop(owner, None)
        self._file(owner).with_suffix(".draft").unlink(missing_ok=True)
        self._file(owner).unlink(missing_ok=True)
