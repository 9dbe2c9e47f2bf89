"""Scoring texts against a query by keyword and by meaning."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Scores = NDArray[np.float64]

SATURATION = 1.2
LENGTH_WEIGHT = 0.6


def keyword_scores(query: Sequence[str], documents: Sequence[Sequence[str]]) -> Scores:
    """BM25."""
    scores = np.zeros(len(documents))
    wanted = set(query)
    counts = {
        at: Counter(term for term in document if term in wanted)
        for at, document in enumerate(documents)
        if not wanted.isdisjoint(document)
    }
    if not counts:
        return scores
    holders = Counter(term for found in counts.values() for term in found)
    usual_length = sum(map(len, documents)) / len(documents)
    for at, found in counts.items():
        length = 1 - LENGTH_WEIGHT + LENGTH_WEIGHT * len(documents[at]) / usual_length
        for term, count in found.items():
            rarity = math.log(1 + (len(documents) - holders[term] + 0.5) / (holders[term] + 0.5))
            scores[at] += rarity * count * (SATURATION + 1) / (count + SATURATION * length)
    return scores


def combined(keyword: Scores, meaning: Scores) -> Scores:
    """The two signals' z-scores, added. `meaning` is NaN where a text has no vector yet."""
    return _standardised(keyword) + _standardised(meaning)


def _standardised(scores: Scores) -> Scores:
    known = scores[~np.isnan(scores)]
    if not len(known) or not known.std():
        return np.zeros(len(scores))
    return np.asarray(np.nan_to_num((scores - known.mean()) / known.std()))
