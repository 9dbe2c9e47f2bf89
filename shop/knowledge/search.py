"""Finding the passages that answer a question."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import select

from regulars.memory.embeddings.embedder import Embedder
from regulars.shop.knowledge.passages import (
    STAFF_ANSWER_SOURCES,
    Passage,
    exact_match_term,
    stored_entries,
    topics_in,
    words_in,
)
from regulars.shop.search.index import SearchIndex
from regulars.shop.search.segments import KeywordIndex
from regulars.storage.database.tables import passages
from regulars.storage.home import Home
from regulars.storage.vectors.index import KNOWLEDGE
from regulars.text.scripts import main_script

MAX_QUERY_LENGTH = 1000
MAX_CANDIDATES = 20
KEYWORD_WEIGHT = 0.22
"""What the BM25 scores of a passage's words and topics count, beside its similarity in meaning."""
LIKELY_SCORE = 0.58
"""The best score must reach this, or no passage is likely to be an answer."""
LIKELY_KEYWORD_SCORE = 0.115
"""The same, for a search without vectors."""
NEARLY_AS_GOOD = 0.8
"""The fraction of the best score that a passage needs in order to be a likely answer too."""
SAME_SCRIPT_BONUS = 0.1
"""For a shop that has its pages in two languages. It changes only the order."""
SAME_PAGE_PENALTY = 0.035
"""For each better passage of the same page, so that one long page does not crowd out the rest."""
PAGE_REACH = 15
"""How many passages on either side of one are read to find the rest of its page."""


@dataclass(frozen=True)
class Hit:
    """A passage that a search found."""

    passage: Passage
    score: float
    """Its score over the least that a likely answer has. From 1 up, it is more and more likely."""
    row: int


@dataclass(frozen=True)
class PassageHits:
    """The result of a search."""

    hits: list[Hit]
    """The closest passages, best first. None of them may answer the question."""
    keywords: KeywordIndex
    """The index in which they have their rows."""

    @property
    def answers(self) -> list[Passage]:
        """The passages that are likely to answer the question."""
        if not self.hits or self.hits[0].score < 1:
            return []
        least = NEARLY_AS_GOOD * self.hits[0].score
        return [hit.passage for hit in takewhile(lambda hit: hit.score >= least, self.hits)]


class PassageSearch:
    """Searches passages by meaning, word and topic."""

    def __init__(self, home: Home, embedder: Embedder | None) -> None:
        self._database = home.database
        self.index = SearchIndex(home, embedder, KNOWLEDGE, stored_entries)

    def asked_in(self, message: str) -> list[Passage]:
        """Return the passages that have exactly this message as one of their questions."""
        keywords, term = self.index.keywords(), exact_match_term(message[:MAX_QUERY_LENGTH], "?")
        rows = np.flatnonzero(keywords.held([term])) if term != "?" else np.empty(0, np.intp)
        return [*self._read(keywords, rows[:MAX_CANDIDATES]).values()]

    def find(self, query: str) -> PassageHits:
        """Return the passages that are closest to a question."""
        query = query[:MAX_QUERY_LENGTH]
        keywords = self.index.keywords()
        similarities = self.index.similarities(keywords, query)
        by_keyword = keywords.scores(words_in(query)) + keywords.scores(topics_in(query))
        is_exact_match = keywords.held(exact_match_term(query, mark) for mark in "?>") > 0
        scores = KEYWORD_WEIGHT * by_keyword + is_exact_match
        if similarities is None:
            rows, least = np.flatnonzero(scores), LIKELY_KEYWORD_SCORE
        else:
            scores += similarities
            rows, least = np.arange(len(scores)), LIKELY_SCORE
        best = self._read(keywords, rows[np.argsort(-scores[rows])[:MAX_CANDIDATES]])
        ranks: dict[Hit, float] = {}
        seen: Counter[str] = Counter()
        for row, passage in best.items():
            page = passage.title if passage.questions else passage.source
            is_same_script = main_script(passage.text) == main_script(query)
            rank = scores[row] + SAME_SCRIPT_BONUS * is_same_script - SAME_PAGE_PENALTY * seen[page]
            ranks[Hit(passage, float(scores[row] / least), row)] = rank
            seen[page] += 1
        return PassageHits(sorted(ranks, key=lambda hit: -ranks[hit]), keywords)

    def around(self, hit: Hit, keywords: KeywordIndex) -> Iterator[list[Passage]]:
        """Yield the hit's whole page, and then all that stands under each of its headings."""
        rows = np.arange(max(hit.row - PAGE_REACH, 0), min(hit.row + PAGE_REACH + 1, len(keywords)))
        nearby = self._read(keywords, rows)
        headings = hit.passage.title.split(" > ")
        for depth in range(len(headings) + 1):
            part = {
                row: passage
                for row, passage in nearby.items()
                if passage.source == hit.passage.source
                and passage.title.split(" > ")[:depth] == headings[:depth]
            }
            if all(abs(row - hit.row) < PAGE_REACH for row in part):  # or it may go on
                yield [*part.values()]

    def _read(self, keywords: KeywordIndex, rows: NDArray[np.intp]) -> dict[int, Passage]:
        """Load the passages at these index rows, skipping any that was deleted or overridden."""
        keys = dict(zip(rows.tolist(), keywords.keys_at(rows), strict=True))
        if not keys:
            return {}
        with self._database.connect() as connection:
            stored = connection.execute(select(passages).where(passages.c.id.in_(keys.values())))
            by_key = {row.id: Passage.of(row) for row in stored}
        current = _without_overridden(by_key)
        return {row: current[key] for row, key in keys.items() if key in current}


def _without_overridden(by_key: dict[str, Passage]) -> dict[str, Passage]:
    """Drop a file's passage if staff have written their own answer to the same question."""
    taught = [passage for passage in by_key.values() if passage.source in STAFF_ANSWER_SOURCES]
    staff_questions = {
        exact_match_term(question, "?") for passage in taught for question in passage.questions
    }
    return {
        key: passage
        for key, passage in by_key.items()
        if passage in taught
        or not any(exact_match_term(one, "?") in staff_questions for one in passage.questions)
    }
