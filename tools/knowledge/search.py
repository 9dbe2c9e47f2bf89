"""Finding the shop's policies and products, by keyword and by meaning."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sqlalchemy import func, select

from regulars.memory.embeddings.embedder import Embedder
from regulars.memory.language.bm25 import Bm25, standardised
from regulars.memory.language.words import language_of, terms
from regulars.storage.database.marks import get_mark
from regulars.storage.database.tables import passages
from regulars.storage.errors import InputError, one_line
from regulars.storage.home import Home
from regulars.storage.vectors.index import KNOWLEDGE, VectorIndex
from regulars.tools.demo import DEMO, retire_demo
from regulars.tools.knowledge.passages import REVISION, Kind, Passage, save_passages

log = logging.getLogger(__name__)


MOST_FOUND = 200
SAVED_AT_ONCE = 2000
ENOUGH_WORDS = 0.3
CLOSE_IN_MEANING = 0.42
CLOSE_WITH_A_KEYWORD = 0.15


@dataclass(frozen=True)
class Source:
    name: str
    kind: str
    passages: int


@dataclass
class _Shelf:
    """All passages at one revision. `vectors` has a row for each, once the embedder has worked."""

    revision: str | None
    passages: list[Passage]
    vectors: NDArray[np.float32] | None = None

    @cached_property
    def keywords(self) -> Bm25:
        return Bm25(terms(f"{passage.title} {passage.searched}") for passage in self.passages)


class Knowledge:
    def __init__(self, home: Home, embedder: Embedder | None) -> None:
        self._home = home
        self._embedder = embedder
        self._shelf = _Shelf("", [])

    def add(self, sources: Mapping[str, Sequence[Passage]]) -> None:
        """Add sources. All or none. Each takes the place of an earlier source of its name."""
        with self._home.database.begin() as connection:
            retire_demo(connection)
            for name, new in sources.items():
                save_passages(connection, f"file:{name}", new)
        self._vectors(self._current())

    def remove(self, name: str) -> None:
        if all(source.name != name for source in self.sources()):
            raise InputError(f"There is no source {name!r}. `regulars knowledge list` names them.")
        with self._home.database.begin() as connection:
            save_passages(connection, f"file:{name}", [])
        self._vectors(self._current())

    def sources(self) -> list[Source]:
        names = (passages.c.source, passages.c.kind)
        query = select(*names, func.count()).where(passages.c.origin != DEMO)
        with self._home.database.connect() as connection:
            rows = connection.execute(query.group_by(*names).order_by(*names))
            return [Source(*row) for row in rows]

    def search(self, kind: Kind, query: str) -> list[Passage]:
        """All that bears on `query`, best first; in its language, if the shop has any such."""
        shelf = self._current()
        rows = [at for at, passage in enumerate(shelf.passages) if passage.kind == kind]
        if not rows:
            return []
        keyword = shelf.keywords.scores(terms(query))[rows]
        wanted = self._embedder.try_query(query) if self._embedder else None
        vectors = None if wanted is None else self._vectors(shelf)
        meaning = np.full(len(rows), np.nan)
        if wanted is not None and vectors is not None:
            meaning[:] = (vectors @ wanted)[rows]
        worded = keyword > 0
        if kind == "policy" and wanted is not None:  # one shared word is no answer
            worded &= shelf.keywords.coverage(terms(query))[rows] > ENOUGH_WORDS
        related = (meaning > CLOSE_IN_MEANING) | (worded & ~(meaning < CLOSE_WITH_A_KEYWORD))
        order = np.argsort(-standardised(keyword) - standardised(meaning))
        found = [shelf.passages[rows[at]] for at in order if related[at]][:MOST_FOUND]
        return [p for p in found if language_of(p.text) == language_of(query)] or found

    def _current(self) -> _Shelf:
        columns = (passages.c[name] for name in Passage.__dataclass_fields__)
        with self._home.database.connect() as connection:
            shelf, revision = self._shelf, get_mark(connection, REVISION)
            if revision != shelf.revision:
                rows = connection.execute(select(*columns))
                shelf = self._shelf = _Shelf(revision, [Passage(*row) for row in rows])
            return shelf

    def _vectors(self, shelf: _Shelf) -> NDArray[np.float32] | None:
        embedder = self._embedder
        if shelf.vectors is None and embedder and embedder.works():
            try:
                with self._home.locks.hold("vectors", KNOWLEDGE):  # or each would embed them all
                    shelf.vectors = _indexed(self._home.index, embedder, shelf.passages)
            except Exception as error:
                log.warning("Knowledge is searched by keyword alone: %s", one_line(error))
        return shelf.vectors


def _indexed(index: VectorIndex, embedder: Embedder, wanted: list[Passage]) -> NDArray[np.float32]:
    """Bring the index in line with `wanted`, and give their unit vectors."""
    texts = {passage.id: passage.searched for passage in wanted}
    vectors = index.load(KNOWLEDGE, embedder.name)
    if vectors.keys() - texts.keys():
        index.delete(KNOWLEDGE, but=texts)
    missing = [key for key in texts if key not in vectors]
    for start in range(0, len(missing), SAVED_AT_ONCE):
        keys = missing[start : start + SAVED_AT_ONCE]
        made = embedder.embeddings.embed_documents([texts[key] for key in keys])
        new = dict(zip(keys, _units(made), strict=True))
        index.put(KNOWLEDGE, embedder.name, new)
        vectors |= new
    # Format 1 stored them at whatever length the embedder gave.
    return _units([vectors[passage.id] for passage in wanted])


def _units(vectors: ArrayLike) -> NDArray[np.float32]:
    matrix = np.array(vectors, np.float32, ndmin=2)
    return np.asarray(matrix / np.maximum(np.linalg.norm(matrix, axis=1, keepdims=True), 1e-9))
