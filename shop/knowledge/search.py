"""Finding the passages that answer a question."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import select

from regulars.memory.embeddings.embedder import Embedder
from regulars.shop.knowledge.passages import (
    TAUGHT,
    Passage,
    heading_terms,
    topics_in,
    whole,
    words_in,
)
from regulars.shop.search.index import SearchIndex
from regulars.shop.search.segments import Keywords
from regulars.storage.database.tables import passages
from regulars.storage.home import Home
from regulars.storage.vectors.index import KNOWLEDGE
from regulars.text.words import language_of

READ_CHARACTERS = 1000
CONSIDERED = 12
# A score is a cosine, plus shares of two keyword scores, adjusted. See docs/benchmarks.md.
TOPICS = 0.4
WORDS = 0.35
SEVERAL_TOPICS = 0.1
OFF_TOPIC = 0.2
NEVER_SPOKEN_OF = 0.3
NARROWER = 0.15
"""What "Return postage" loses on a question about postage alone."""
ANSWERS_FROM = 0.62
ANSWERS_BY_KEYWORD_FROM = 0.2
NEARLY_AS_GOOD = 0.6
# These two only order what was found.
ON_THE_SUBJECT = 0.5
OWN_LANGUAGE = 0.25


@dataclass(frozen=True)
class PassageHits:
    """`answers` bear on the question, best first. `nearest` are the next best, and may not."""

    answers: list[Passage]
    nearest: list[Passage]


class PassageSearch:
    def __init__(self, home: Home, embedder: Embedder | None) -> None:
        self._database = home.database
        self.index = SearchIndex(home, embedder, KNOWLEDGE)

    def asked_in(self, message: str) -> list[Passage]:
        """The passages whose question is this very message."""
        keywords, term = self.index.keywords(), whole(message[:READ_CHARACTERS], "?")
        rows = np.flatnonzero(keywords.held([term])) if term != "?" else np.empty(0, np.intp)
        return [*self._read(keywords, rows[:CONSIDERED]).values()]

    def find(self, query: str) -> PassageHits:
        query, keywords = query[:READ_CHARACTERS], self.index.keywords()
        cosines = self.index.cosines(keywords, query)
        topics = topics_in(query)
        in_heading, besides = (keywords.held(terms) for terms in heading_terms(topics))
        scores = TOPICS * keywords.scores(topics) + WORDS * keywords.scores(words_in(query))
        if cosines is not None:
            shared = keywords.held(topics)
            scores += cosines + SEVERAL_TOPICS * (shared > 1) - NARROWER * (besides > 0)
            scores -= OFF_TOPIC * bool(topics) * (shared == 0)
            scores -= NEVER_SPOKEN_OF * any(not keywords.held([topic]).any() for topic in topics)
        is_named = keywords.held([whole(query, "?"), whole(query, ">")]) > 0
        scores += is_named
        best = self._read(keywords, np.argsort(-scores)[:CONSIDERED])
        best = {row: passage for row, passage in best.items() if scores[row] > 0}
        is_own = {row: language_of(p.text) == language_of(query) for row, p in best.items()}
        order = scores + ON_THE_SUBJECT * ((in_heading > 0) & (besides == 0))
        rows = sorted(best, key=lambda row: -order[row] - OWN_LANGUAGE * is_own[row])

        top = max((scores[row] for row in rows), default=0)
        enough = ANSWERS_BY_KEYWORD_FROM if cosines is None else ANSWERS_FROM
        sure = [row for row in rows if top >= enough and order[row] >= NEARLY_AS_GOOD * top]
        if sure and is_own[sure[0]]:  # the rest may be the same pages in another language
            sure = [row for row in sure if is_own[row] or is_named[row]]
        return PassageHits(
            [best[row] for row in sure], [best[row] for row in rows if row not in sure]
        )

    def _read(self, keywords: Keywords, rows: NDArray[np.intp]) -> dict[int, Passage]:
        """The passages of these rows, but for any that has just been replaced."""
        keys = dict(zip(rows.tolist(), keywords.keys_at(rows), strict=True))
        if not keys:
            return {}
        with self._database.connect() as connection:
            stored = connection.execute(select(passages).where(passages.c.id.in_(keys.values())))
            found = {row.id: Passage.of(row) for row in stored}
        current = _less_the_corrected(found)
        return {row: current[key] for row, key in keys.items() if key in current}


def _less_the_corrected(found: dict[str, Passage]) -> dict[str, Passage]:
    """Staff's own answer to a question takes the place of a file's."""
    taught = [passage for passage in found.values() if passage.source in TAUGHT.values()]
    asked = {whole(question, "?") for passage in taught for question in passage.questions}
    return {
        key: passage
        for key, passage in found.items()
        if passage in taught or not any(whole(one, "?") in asked for one in passage.questions)
    }
