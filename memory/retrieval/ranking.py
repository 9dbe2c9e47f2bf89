"""Scoring a customer's memories against a query. The benchmarks show what each part adds."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import datetime

import numpy as np
from numpy.typing import NDArray

from regulars.memory.retrieval.periods import Period
from regulars.memory.retrieval.search_table import Labels, SearchTable
from regulars.storage.vectors.index import Vector
from regulars.text.bm25 import Scores, standardised
from regulars.text.words import terms

Mask = NDArray[np.bool_]

CLOSE_IN_MEANING = 0.3
CLOSE_IN_WORDS = 0.1
CLOSE_TO_A_HIT = 0.55
SEEDS = 3
LEAST_SEED = 0.25
HALF_LIFE_SECONDS = 90 * 24 * 3600


@dataclass(frozen=True)
class Weights:
    """How much each signal counts.

    `meaning` and `keyword` make a z-score, and the rest are added to it.
    """

    meaning: float = 7
    keyword: float = 1
    sameness: float = 0.2
    speaker: float = 2.2
    personal: float = 0.5
    only_asks: float = -1.5
    ours: float = -1
    importance: float = 1
    recency: float = 0.1
    topic: float = 0.8
    period: float = 1.5
    thread: float = 2
    answer: float = 0.3
    second_pass: float = 1.2
    entity: float = 0.8


@dataclass(frozen=True)
class Query:
    """A message, read for search.

    A message may ask several things, so each of its `parts` is matched on its own.
    """

    parts: Sequence[tuple[Collection[str], Vector | None]]
    now: datetime
    speakers: Collection[str] = ()
    topics: Collection[str] = ()
    periods: Sequence[Period] = ()
    entities: dict[str, float] = field(default_factory=dict)
    names: Collection[str] = ()
    """What those entities are called."""

    @property
    def terms(self) -> set[str]:
        return {term for words, _ in self.parts for term in words}


def rank(table: SearchTable, query: Query, weights: Weights) -> tuple[Scores, Mask]:
    """Each row's score, minus infinity if nothing speaks for it, and whether it is related."""
    columns = table.columns
    live = columns["until"] > query.now.timestamp()
    matches, related = _matches(table, query, weights)
    match = matches.max(axis=0)
    topical = _among(columns["attribute"], table.attributes, query.topics)
    linked = np.zeros(len(columns))
    for subject, strength in query.entities.items():
        linked += strength * _among(columns["subject"], table.subjects, [subject])
    for name in query.names:
        linked += 0.5 * (table.keywords.coverage(terms(name)) > 0.5)
    prior = _prior(table, query, weights) + weights.topic * topical + weights.entity * linked
    prior[~live] = -np.inf

    asked = np.where(columns["answers"] < 0, 0, np.maximum(match, 0)[columns["answers"]])
    followed = _second_pass(table, query, matches + prior, related & live)
    scores = match + prior + weights.answer * asked + weights.second_pass * followed
    scores += weights.thread * table.keywords.coverage(query.terms, columns["thread"])

    answers = (columns["answers"] >= 0) & related[columns["answers"]]
    related = related | topical | (linked > 0) | answers | (followed > CLOSE_TO_A_HIT)
    compared = columns["embedded"] & any(vector is not None for _, vector in query.parts)
    return np.where(related | compared, scores, -np.inf), related


def _matches(table: SearchTable, query: Query, weights: Weights) -> tuple[Scores, Mask]:
    """Each part's score for each row, by keyword and meaning; and which rows are related.

    The two signals are added as they are, so whichever is decisive for this query leads.
    """
    embedded = table.columns["embedded"]
    related = np.zeros(len(embedded), bool)
    rows = []
    vectors = [vector for _, vector in query.parts if vector is not None]
    if vectors and embedded.any():
        centre = table.centre / (np.linalg.norm(table.centre) or 1)
        # A matrix product would wake BLAS's threads, which costs more than it saves at this size.
        *cosines, sameness = (np.vecdot(table.vectors, one) for one in (*vectors, centre))
    else:
        cosines = []
    for at, (words, _) in enumerate(query.parts):
        keyword = table.keywords.scores(words)
        if words:
            related |= keyword > CLOSE_IN_WORDS * min(len(words), keyword.max())
        mixed = weights.keyword * keyword
        if cosines:
            related |= cosines[at] > CLOSE_IN_MEANING
            meaning = cosines[at] - weights.sameness * sameness
            mixed += weights.meaning * np.where(embedded, meaning, meaning[embedded].mean())
        rows.append(standardised(mixed))
    return np.array(rows), related


def _prior(table: SearchTable, query: Query, weights: Weights) -> Scores:
    columns = table.columns
    age = np.maximum(query.now.timestamp() - columns["at"], 0)
    prior: Scores = (
        weights.speaker * _among(columns["speaker"], table.speakers, query.speakers)
        + weights.personal * columns["personal"]
        + weights.only_asks * columns["only_asks"]
        + weights.ours * columns["ours"]
        + weights.importance * (columns["importance"] - 0.5)
        + weights.recency * np.exp2(age / -HALF_LIFE_SECONDS)
    )
    for first, end in query.periods:
        days = columns["day"]
        prior += weights.period * ((days >= first.toordinal()) & (days < end.toordinal()))
    return prior


def _second_pass(table: SearchTable, query: Query, first: Scores, related: Mask) -> Scores:
    """What shares the best hits' other words: from "my phone is a Pixel", "the Pixel is slow"."""
    found = np.zeros(first.shape[1])
    if not related.any():
        return found
    shares = np.exp(2 * (first - first.max(axis=1, keepdims=True)))
    shares = (shares / shares.sum(axis=1, keepdims=True)).max(axis=0) * related
    for seed in best(shares, SEEDS):
        if shares[seed] > LEAST_SEED:
            words = set(terms(table.records[seed].text)) - query.terms
            shared = np.minimum(table.keywords.coverage(words), table.keywords.scores(words))
            shared[seed] = 0
            shared[seed] = shared.max()  # the rows that a seed leads to must not outrank it
            found = np.maximum(found, np.sqrt(shares[seed] * shared))
    return found


def best(scores: Scores, k: int) -> list[int]:
    """The rows of the `k` highest scores, highest first, and among equals the newest."""
    rows = np.argpartition(-scores, k)[:k] if k < len(scores) else np.arange(len(scores))
    rows = rows[scores[rows] > -np.inf]
    return [int(row) for row in rows[np.lexsort((-rows, -scores[rows]))]]


def _among(column: np.ndarray, labels: Labels, names: Collection[str]) -> Mask:
    found = np.zeros(len(column), bool)
    for name in names:
        if name in labels:
            found |= column == labels[name]
    return found
