"""Finding the passages that answer a question."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import select

from regulars.memory.embeddings.embedder import Embedder
from regulars.shop.knowledge.passages import (
    STAFF_ANSWER_SOURCES,
    Passage,
    exact_match_term,
    heading_terms,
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
MAX_CANDIDATES = 12
# A score is the cosine similarity, plus weighted BM25 scores for topics and words, plus the bonuses
# and penalties below. See docs/benchmarks.md.
TOPIC_WEIGHT = 0.4
WORD_WEIGHT = 0.35
SEVERAL_TOPICS_BONUS = 0.1
OFF_TOPIC_PENALTY = 0.2
UNCOVERED_TOPIC_PENALTY = 0.3
"""Applies to every passage when the question has a topic that no passage covers."""
NARROWER_HEADING_PENALTY = 0.15
"""Applies when a heading adds a topic: "Return postage", for a question about postage alone."""
MIN_SCORE = 0.62
"""The best score must reach this, or no passage counts as an answer."""
MIN_KEYWORD_SCORE = 0.2
"""The same threshold, for a search without vectors."""
NEARLY_AS_GOOD = 0.6
"""The fraction of the best score that a passage needs in order to be an answer too."""
# These two affect the ranking, but not whether the best score reaches the threshold.
HEADING_BONUS = 0.5
SAME_LANGUAGE_BONUS = 0.25


@dataclass(frozen=True)
class PassageHits:
    """The result of a search."""

    answers: list[Passage]
    """The passages that are relevant to the question, best first."""
    nearest: list[Passage]
    """The next best passages, which may be irrelevant."""


class PassageSearch:
    """Searches passages by keyword, topic and meaning."""

    def __init__(self, home: Home, embedder: Embedder | None) -> None:
        self._database = home.database
        self.index = SearchIndex(home, embedder, KNOWLEDGE)

    def asked_in(self, message: str) -> list[Passage]:
        """Return the passages that have exactly this message as one of their questions."""
        keywords, term = self.index.keywords(), exact_match_term(message[:MAX_QUERY_LENGTH], "?")
        rows = np.flatnonzero(keywords.held([term])) if term != "?" else np.empty(0, np.intp)
        return [*self._read(keywords, rows[:MAX_CANDIDATES]).values()]

    def find(self, query: str) -> PassageHits:
        """Score the passages for a question, and split the best into answers and near misses."""
        query = query[:MAX_QUERY_LENGTH]
        keywords = self.index.keywords()
        cosines = self.index.cosines(keywords, query)
        topics = topics_in(query)
        in_heading, other_heading_topics = (keywords.held(terms) for terms in heading_terms(topics))
        scores = TOPIC_WEIGHT * keywords.scores(topics) + WORD_WEIGHT * keywords.scores(
            words_in(query)
        )
        if cosines is not None:
            shared = keywords.held(topics)
            scores += (
                cosines
                + SEVERAL_TOPICS_BONUS * (shared > 1)
                - NARROWER_HEADING_PENALTY * (other_heading_topics > 0)
            )
            if topics:
                scores -= OFF_TOPIC_PENALTY * (shared == 0)
            if any(not keywords.held([topic]).any() for topic in topics):
                scores -= UNCOVERED_TOPIC_PENALTY
        is_exact_match = (
            keywords.held([exact_match_term(query, "?"), exact_match_term(query, ">")]) > 0
        )
        scores += is_exact_match
        best = self._read(keywords, np.argsort(-scores)[:MAX_CANDIDATES])
        best = {row: passage for row, passage in best.items() if scores[row] > 0}
        is_same_language = {
            row: main_script(p.text) == main_script(query) for row, p in best.items()
        }
        ranking = scores + HEADING_BONUS * ((in_heading > 0) & (other_heading_topics == 0))
        rows = sorted(
            best, key=lambda row: -ranking[row] - SAME_LANGUAGE_BONUS * is_same_language[row]
        )

        top_score = max((scores[row] for row in rows), default=0)
        threshold = MIN_KEYWORD_SCORE if cosines is None else MIN_SCORE
        answers = [
            row
            for row in rows
            if top_score >= threshold and ranking[row] >= NEARLY_AS_GOOD * top_score
        ]
        if (
            answers and is_same_language[answers[0]]
        ):  # the rest may be the same pages in another language
            answers = [row for row in answers if is_same_language[row] or is_exact_match[row]]
        return PassageHits(
            [best[row] for row in answers], [best[row] for row in rows if row not in answers]
        )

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
