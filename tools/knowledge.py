"""The shop's policies and products: rows in SQL, found by keyword and through Chroma."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from sqlalchemy import Connection, delete, select

from regulars.memory.embedder import Embedder
from regulars.memory.ranking import Scores, combined, keyword_scores
from regulars.memory.words import language_of, terms
from regulars.storage.database import upsert
from regulars.storage.errors import one_line
from regulars.storage.home import Home
from regulars.storage.ids import digest
from regulars.storage.tables import passages

if TYPE_CHECKING:
    from chromadb.api import ClientAPI

log = logging.getLogger(__name__)

Kind = Literal["policy", "product"]

NEAREST = 200
CLOSE_IN_MEANING = 0.42
CLOSE_WITH_A_KEYWORD = 0.15


@dataclass(frozen=True)
class Passage:
    kind: Kind
    source: str
    title: str
    text: str
    details: dict[str, Any] = field(default_factory=dict)

    @property
    def id(self) -> str:
        return digest(self.kind, self.source, self.title, self.text, repr(self.details))

    @property
    def searched(self) -> str:
        return f"{self.title}\n{self.text}"


class Knowledge:
    def __init__(self, home: Home, embedder: Embedder | None) -> None:
        self._home = home
        self._embedder = embedder

    def search(self, kind: Kind, query: str) -> list[Passage]:
        """All that bears on `query`, best first; in its language, if the shop has any such."""
        everything = self._passages()
        candidates = [passage for passage in everything if passage.kind == kind]
        if not candidates:
            return []
        keyword = keyword_scores(
            terms(query), [terms(f"{p.title} {p.searched}") for p in candidates]
        )
        meaning = self._meaning(query, candidates, everything)
        related = (meaning > CLOSE_IN_MEANING) | ((keyword > 0) & ~(meaning < CLOSE_WITH_A_KEYWORD))
        found = [candidates[at] for at in np.argsort(-combined(keyword, meaning)) if related[at]]
        return [p for p in found if language_of(p.text) == language_of(query)] or found

    def _passages(self) -> list[Passage]:
        columns = (passages.c[name] for name in Passage.__dataclass_fields__)
        with self._home.database.connect() as connection:
            return [Passage(*row) for row in connection.execute(select(*columns))]

    def _meaning(self, query: str, candidates: list[Passage], everything: list[Passage]) -> Scores:
        embedder = self._embedder
        vector = embedder.try_query(query) if embedder else None
        if embedder is None or vector is None:
            return np.full(len(candidates), np.nan)

        def nearest(client: "ClientAPI") -> dict[str | None, float]:
            from langchain_chroma import Chroma

            index = Chroma(
                embedder.name,
                embedder.embeddings,
                client=client,
                collection_configuration={"hnsw": {"space": "cosine"}},
            )
            wanted = {passage.id: passage for passage in everything}
            held = set(index.get(include=[])["ids"])
            if stale := list(held - wanted.keys()):
                index.delete(stale)
            if new := list(wanted.keys() - held):
                index.add_texts([wanted[key].searched for key in new], ids=new)
            found = index.similarity_search_by_vector_with_relevance_scores(
                vector.tolist(), NEAREST
            )
            return {document.id: 1 - distance for document, distance in found}

        try:
            similarity = self._home.indexes.use("knowledge", nearest)
        except Exception as error:
            log.warning("Knowledge is searched by keyword alone: %s", one_line(error))
            return np.full(len(candidates), np.nan)
        return np.array([similarity.get(passage.id, 0.0) for passage in candidates])


def save_passages(connection: Connection, origin: str, new: Sequence[Passage]) -> None:
    """They take the place of whatever came from `origin` before."""
    rows = {p.id: {"id": digest(origin, p.id), "origin": origin, **vars(p)} for p in new}
    connection.execute(delete(passages).where(passages.c.origin == origin))
    upsert(connection, passages, *rows.values())
