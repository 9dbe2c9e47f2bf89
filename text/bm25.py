"""BM25 keyword search, over an inverted index to which documents can be added."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Scores = NDArray[np.float64]
Rows = NDArray[np.intp]

SATURATION = 1.2  # BM25's k1
LENGTH_WEIGHT = 0.6  # BM25's b


class Bm25:
    """A keyword index of documents, each a sequence of terms and identified by its row number.

    Scores are on the same scale for every query: a match on the rarest possible term is about 1.
    """

    def __init__(self, documents: Iterable[Sequence[str]] = ()) -> None:
        self._postings: dict[str, tuple[list[int], list[int]]] = {}
        """For each term, the rows of the documents that have it and its count in each."""
        self._arrays: dict[str, tuple[Rows, Scores]] = {}
        """A cache of the postings as arrays."""
        self._lengths = np.zeros(0)
        self.extend(documents)

    def extend(self, documents: Iterable[Sequence[str]]) -> None:
        lengths = []
        for row, document in enumerate(documents, len(self._lengths)):
            lengths.append(len(document))
            for term, count in Counter(document).items():
                rows, counts = self._postings.setdefault(term, ([], []))
                rows.append(row)
                counts.append(count)
                self._arrays.pop(term, None)
        self._lengths = np.append(self._lengths, lengths)

    def scores(self, query: Iterable[str]) -> Scores:
        """Return each document's score for the query."""
        return self._scores(query, None)[0]

    def coverage(self, query: Iterable[str], groups: Rows | None = None) -> Scores:
        """Return roughly the fraction of the query, by weight, that each document contains.

        `groups` gives each document a group number. Each document then gets its whole group's
        value.
        """
        scores, query_weight = self._scores(query, groups)
        return (scores if groups is None else scores[groups]) / (query_weight or 1)

    def _scores(self, query: Iterable[str], groups: Rows | None) -> tuple[Scores, float]:
        """Return the score of each document, or of each group, and the query's total weight."""
        lengths = self._lengths if groups is None else np.bincount(groups, self._lengths)
        total = len(lengths)
        scores = np.zeros(total)
        query_weight = 0.0
        average_length = max(lengths.sum() / (total or 1), 1)
        for term in set(query):
            if term not in self._postings:
                query_weight += 1
                continue
            rows, counts = self._posting(term)
            if groups is not None:
                counts = np.asarray(np.bincount(groups[rows], counts), float)
                rows = np.flatnonzero(counts)
                counts = counts[rows]
            weight = rarity(len(rows), total)
            scores[rows] += weight * saturated(counts, lengths[rows], average_length)
            query_weight += weight
        return scores, query_weight

    def _posting(self, term: str) -> tuple[Rows, Scores]:
        if term not in self._arrays:
            rows, counts = self._postings[term]
            self._arrays[term] = np.array(rows, np.intp), np.array(counts, float)
        return self._arrays[term]


def rarity(holders: int, total: int) -> float:
    """Return the inverse document frequency of a term that `holders` of `total` documents have.

    It is scaled to be 1 for a term that no document has.
    """
    return math.log((total + 1) / (holders + 0.5)) / math.log(2 * total + 2)


def saturated(counts: Scores, lengths: NDArray[Any], usual_length: float) -> Scores:
    """Return BM25's term-frequency factor for each document: about 1 for a single occurrence."""
    damping = SATURATION * (1 - LENGTH_WEIGHT + LENGTH_WEIGHT / usual_length * lengths)
    return np.asarray((SATURATION + 1) * counts / (counts + damping))


def standardised(scores: Scores) -> Scores:
    """Convert `scores` to z-scores. NaN, which stands for a missing vector, becomes the average."""
    missing = np.isnan(scores)
    present = scores[~missing]
    count = len(present) or 1
    centred = np.where(missing, 0, scores - present.sum() / count)
    deviation = math.sqrt(centred @ centred / count)
    return np.asarray(centred / (deviation or 1))
