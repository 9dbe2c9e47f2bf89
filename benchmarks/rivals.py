"""What recall is measured against: the simple recipes, and mem0, all with our embedder."""

import math
import os
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
from langchain_core.embeddings import Embeddings

from regulars.memory import Turn
from regulars.memory.embeddings.local import LocalEmbeddings
from regulars.text.words import terms


class Remembering(Embeddings):
    """The local embedder, asked once for each text, so that every system gets the same vectors."""

    def __init__(self) -> None:
        self._local, self._known = LocalEmbeddings(), dict[str, np.ndarray]()

    def embed_documents(self, texts: list[str]) -> list[list[float]]:
        new = [text for text in dict.fromkeys(texts) if text not in self._known]
        self._known.update(zip(new, np.float32(self._local.embed_documents(new)), strict=True))
        return [self._known[text].tolist() for text in texts]

    def embed_query(self, text: str) -> list[float]:
        return self.embed_documents([text])[0]


class Recipes:
    NAMES = ("vectors only", "BM25 only", "both, z-scores added", "both, with dates and neighbours")

    def __init__(self, threads: Sequence[Sequence[Turn]], embeddings: Embeddings) -> None:
        self._turns = [turn for thread in threads for turn in thread]
        self._embeddings = embeddings
        self._thread = np.repeat(range(len(threads)), [len(thread) for thread in threads])
        plain = [f"{t.name}: {t.text}" if t.name else t.text for t in self._turns]
        dated = [f"{text} {t.at:%d %B %Y}" for text, t in zip(plain, self._turns, strict=True)]
        self._vectors = np.array(embeddings.embed_documents(plain))
        self._plain, self._dated = ([Counter(terms(t)) for t in texts] for texts in (plain, dated))

    def search(self, query: str) -> Iterator[list[str]]:
        """The turn ids, best first, by each recipe."""
        meaning = self._vectors @ self._embeddings.embed_query(query)
        keyword = _bm25(query, self._plain)
        dated = _z(meaning) + _z(_bm25(query, self._dated))
        beside = [
            np.where(np.roll(self._thread, step) == self._thread, np.roll(dated, step), 0)
            for step in (1, -1)
        ]
        both = _z(meaning) + _z(keyword)
        for scores in (meaning, keyword, both, dated + 0.5 * np.maximum(*beside)):
            yield [self._turns[at].id for at in np.argsort(-scores, kind="stable")]


def _bm25(query: str, documents: list[Counter[str]]) -> np.ndarray:
    lengths = np.array([document.total() for document in documents])
    scores = np.zeros(len(documents))
    for term in set(terms(query)):
        counts = np.array([document[term] for document in documents])
        rarity = math.log((len(documents) + 1) / (np.count_nonzero(counts) + 0.5))
        scores += rarity * counts * 2.5 / (counts + 1.5 * (0.25 + 0.75 * lengths / lengths.mean()))
    return scores


def _z(scores: np.ndarray) -> np.ndarray:
    return (scores - scores.mean()) / (scores.std() or 1)


class Mem0:
    """Its default install and local Qdrant. Turns are stored as they are, with no model."""

    def __init__(self, memory: Any) -> None:
        self._memory = memory

    def add(self, customer: str, turn: Turn) -> None:
        text = f"{turn.name}: {turn.text}" if turn.name else turn.text
        self._memory.add(text, user_id=customer, metadata={"turn": turn.id}, infer=False)

    def search(self, customer: str, query: str, k: int) -> list[str]:
        found = self._memory.search(query, filters={"user_id": customer}, top_k=k, threshold=0)
        return [hit["metadata"]["turn"] for hit in found["results"]]


@contextmanager
def mem0(embeddings: Embeddings) -> Iterator[Mem0]:
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(MEM0_TELEMETRY="False", MEM0_DIR=folder)
        from mem0 import Memory

        settings = {
            "embedder": {"provider": "langchain", "config": {"model": embeddings}},
            "llm": {"config": {"api_key": "unused", "openai_base_url": "http://127.0.0.1:9"}},
            "vector_store": {"config": {"path": f"{folder}/qdrant", "embedding_model_dims": 384}},
            "history_db_path": f"{folder}/history.db",
        }
        memory = Memory.from_config(settings)
        yield Mem0(memory)
        memory.vector_store.client.close()
