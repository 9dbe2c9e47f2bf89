"""BM25 over an inverted index that grows a document at a time."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Scores = NDArray[np.float64]
Rows = NDArray[np.intp]

SATURATION = 1.2
LENGTH_WEIGHT = 0.6


class Bm25:
    """A keyword index.

    Scores are in units of one term that no other document has, whatever the query.
    """

    def __init__(self, documents: Iterable[Sequence[str]] = ()) -> None:
        self._postings: dict[str, tuple[list[int], list[int]]] = {}
        self._arrays: dict[str, tuple[Rows, Scores]] = {}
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
        return self._scores(query, None)[0]

    def coverage(self, query: Iterable[str], groups: Rows | None = None) -> Scores:
        """About the share of the query that each document holds, or that its group does."""
        scores, whole = self._scores(query, groups)
        return (scores if groups is None else scores[groups]) / (whole or 1)

    def _scores(self, query: Iterable[str], groups: Rows | None) -> tuple[Scores, float]:
        lengths = self._lengths if groups is None else np.bincount(groups, self._lengths)
        scores, total, whole = np.zeros(len(lengths)), len(lengths), 0.0
        usual = max(lengths.sum() / (total or 1), 1)
        for term in set(query):
            if term not in self._postings:
                whole += 1
                continue
            rows, counts = self._posting(term)
            if groups is not None:
                counts = np.asarray(np.bincount(groups[rows], counts), float)
                counts = counts[rows := np.flatnonzero(counts)]
            weight = rarity(len(rows), total)
            scores[rows] += weight * saturated(counts, lengths[rows], usual)
            whole += weight
        return scores, whole

    def _posting(self, term: str) -> tuple[Rows, Scores]:
        if term not in self._arrays:
            rows, counts = self._postings[term]
            self._arrays[term] = np.array(rows, np.intp), np.array(counts, float)
        return self._arrays[term]


def rarity(holders: int, total: int) -> float:
    """The weight of a term that `holders` of `total` documents have: 1 if none has."""
    return math.log((total + 1) / (holders + 0.5)) / math.log(2 * total + 2)


def saturated(counts: Scores, lengths: NDArray[Any], usual_length: float) -> Scores:
    """What a term is worth in documents that have it `counts` times: about 1 for once."""
    damping = SATURATION * (1 - LENGTH_WEIGHT + LENGTH_WEIGHT / usual_length * lengths)
    return np.asarray((SATURATION + 1) * counts / (counts + damping))


def standardised(scores: Scores) -> Scores:
    """`scores` as z-scores. NaN, which stands for a missing vector, becomes the average."""
    missing = np.isnan(scores)
    known = scores[~missing]
    centred = np.where(missing, 0, scores - known.sum() / (len(known) or 1))
    return np.asarray(centred / (math.sqrt(centred @ centred / (len(known) or 1)) or 1))
