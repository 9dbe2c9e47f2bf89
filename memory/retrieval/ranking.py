"""Scoring a customer's memories against a query. The benchmarks show what each signal adds."""

from collections.abc import Callable, Collection, Sequence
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

CLOSE_IN_MEANING = 0.2
"""A row is related to the query if their similarity is above this."""
CLOSE_IN_WORDS = 0.1
"""A row is also related if its keyword score is above this share of the best."""
CLOSE_TO_A_HIT = 0.55
"""A row is also related if its score in the second pass is above this."""
SEEDS = 2
"""The second pass starts from at most this many of the best rows."""
LEAST_SEED = 0.25
"""A seed must have more than this share of the first pass's softmax."""
HALF_LIFE_SECONDS = 90 * 24 * 3600


@dataclass(frozen=True)
class Weights:
    """How much each signal counts in a row's score.

    `meaning`, `keyword` and `sameness` are combined into a z-score, and the rest are added to it.
    """

    meaning: float = 6
    keyword: float = 1
    sameness: float = 0.45
    """A penalty for being similar to everything else that the customer says."""
    speaker: float = 2.6
    """For a turn by a speaker whom the query names."""
    personal: float = 0.5
    """For a record in which the customer speaks of themselves."""
    only_asks: float = -1.5
    """For a turn that is only a question or a request."""
    ours: float = -1
    """For the assistant's turns."""
    importance: float = 1
    recency: float = 0.1
    topic: float = 0.8
    """For a fact whose attribute the query asks about."""
    period: float = 2
    """For a record from a period that the query names."""
    thread: float = 2
    """For the share of the query's words that the row's whole thread has."""
    answer: float = 0.55
    """For a turn that answers a question which matches the query."""
    second_pass: float = 2
    """For sharing words with the best rows."""
    entity: float = 0.8
    """For being about a person or thing that the query names."""


@dataclass(frozen=True)
class Query:
    """A message, parsed for search."""

    parts: Sequence[tuple[Collection[str], Vector | None]]
    """The terms and the vector of each sentence. Each is matched on its own."""
    now: datetime
    similarity: Callable[[Scores], Scores]
    """Turns the vectors' cosines into similarities."""
    speakers: Collection[str] = ()
    topics: Collection[str] = ()
    """The attributes that it asks about."""
    periods: Sequence[Period] = ()
    entities: dict[str, float] = field(default_factory=dict)
    """The subjects that it refers to, each with a weight."""
    names: Collection[str] = ()
    """The proper names of those entities."""

    @property
    def terms(self) -> set[str]:
        return {term for words, _ in self.parts for term in words}


def rank(table: SearchTable, query: Query, weights: Weights) -> tuple[Scores, Mask]:
    """Return each row's score, and whether it is related to the query.

    A row that is neither related nor comparable by vector scores minus infinity.
    """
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

    question_match = np.where(columns["answers"] < 0, 0, np.maximum(match, 0)[columns["answers"]])
    second_scores = _second_pass(table, query, matches + prior, related & live)
    scores = match + prior + weights.answer * question_match + weights.second_pass * second_scores
    scores += weights.thread * table.keywords.coverage(query.terms, columns["thread"])

    answers = (columns["answers"] >= 0) & related[columns["answers"]]
    related = related | topical | (linked > 0) | answers | (second_scores > CLOSE_TO_A_HIT)
    compared = columns["embedded"] & any(vector is not None for _, vector in query.parts)
    return np.where(related | compared, scores, -np.inf), related


def _matches(table: SearchTable, query: Query, weights: Weights) -> tuple[Scores, Mask]:
    """Return each query part's score for each row, and which rows are related.

    Keyword and meaning scores are added before they are standardised, so whichever is decisive for
    this query dominates.
    """
    embedded = table.columns["embedded"]
    related = np.zeros(len(embedded), bool)
    rows = []
    vectors = [vector for _, vector in query.parts if vector is not None]
    if vectors and embedded.any():
        centre = table.centre / (np.linalg.norm(table.centre) or 1)
        # A matrix product would wake BLAS's threads, which costs more than it saves at this size.
        *similarities, sameness = (
            query.similarity(np.vecdot(table.vectors, direction))
            for direction in (*vectors, centre)
        )
    else:
        similarities = []
    for index, (words, _) in enumerate(query.parts):
        keyword = table.keywords.scores(words)
        if words:
            related |= keyword > CLOSE_IN_WORDS * min(len(words), keyword.max())
        mixed = weights.keyword * keyword
        if similarities:
            related |= similarities[index] > CLOSE_IN_MEANING
            meaning = similarities[index] - weights.sameness * sameness
            mixed += weights.meaning * np.where(embedded, meaning, meaning[embedded].mean())
        rows.append(standardised(mixed))
    return np.array(rows), related


def _prior(table: SearchTable, query: Query, weights: Weights) -> Scores:
    """Return the part of each row's score that does not depend on matching the query's text."""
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


def _second_pass(table: SearchTable, query: Query, first_scores: Scores, related: Mask) -> Scores:
    """Score the rows that share words with the best hits, other than the query's own words.

    This leads from "my phone is a Pixel" to "the Pixel is slow".
    """
    scores = np.zeros(first_scores.shape[1])
    if not related.any():
        return scores
    shares = np.exp(2 * (first_scores - first_scores.max(axis=1, keepdims=True)))
    shares = (shares / shares.sum(axis=1, keepdims=True)).max(axis=0) * related
    for seed in top_rows(shares, SEEDS):
        if shares[seed] > LEAST_SEED:
            words = set(terms(table.records[seed].text)) - query.terms
            shared = np.minimum(table.keywords.coverage(words), table.keywords.scores(words))
            shared[seed] = 0
            shared[seed] = shared.max()  # the rows that a seed leads to must not outrank it
            scores = np.maximum(scores, np.sqrt(shares[seed] * shared))
    return scores


def top_rows(scores: Scores, k: int) -> list[int]:
    """Return the rows of the `k` highest scores, highest first, and among equals the newest."""
    rows = np.argpartition(-scores, k)[:k] if k < len(scores) else np.arange(len(scores))
    rows = rows[scores[rows] > -np.inf]
    return [int(row) for row in rows[np.lexsort((-rows, -scores[rows]))]]


def _among(column: np.ndarray, labels: Labels, names: Collection[str]) -> Mask:
    """Return a mask of the rows whose value in `column` is the label of one of `names`."""
    mask = np.zeros(len(column), bool)
    for name in names:
        if name in labels:
            mask |= column == labels[name]
    return mask
