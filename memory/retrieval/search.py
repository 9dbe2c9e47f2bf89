"""Searching a customer's memories: parsing the query, and ranking in the requested mode."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Literal

import numpy as np

from regulars.memory.embeddings.embedder import Embedder
from regulars.memory.forgetting.outdated import replacing_facts, without_outdated
from regulars.memory.records import SELF, Searchable
from regulars.memory.retrieval.periods import periods
from regulars.memory.retrieval.ranking import CLOSE_IN_MEANING, Mask, Query, Weights, rank, top_rows
from regulars.memory.retrieval.search_table import SearchTable
from regulars.memory.retrieval.vector_sync import VectorSync
from regulars.memory.store.snapshot import Snapshot
from regulars.memory.wordlists.lexicon import ATTRIBUTES, has, people_in, same_person
from regulars.storage.vectors.index import Vector
from regulars.text.bm25 import Scores
from regulars.text.sentences import sentences
from regulars.text.words import mentions, normalize_text, terms

Mode = Literal["hybrid", "keyword", "semantic", "exact"]

MOST_PARTS = 6
READ_CHARACTERS = 500
FOLLOW_UP_TERMS = 2


@dataclass(frozen=True)
class Hit:
    """A memory that a search found."""

    record: Searchable
    related: bool
    """Whether it really matches the query, and is not just the best of many poor matches."""
    named: bool = False
    """Whether the query names its attribute, or any speaker or person."""
    similarity: float | None = None
    """Its similarity in meaning with the query, or None if either has no vector."""


class Search:
    """Searches one customer's memories by keyword, by meaning, or by both."""

    def __init__(self, vectors: VectorSync, embedder: Embedder | None) -> None:
        self.weights = Weights()
        self._vectors = vectors
        self._embedder = embedder
        self._similarity = embedder.similarity if embedder else np.asarray

    def find(
        self,
        owner: str,
        snapshot: Snapshot,
        text: str,
        k: int,
        now: datetime,
        *,
        mode: Mode = "hybrid",
        thread_id: str | None = None,
    ) -> list[Hit]:
        """Return the best `k` hits for `text`, with their outdated values cut.

        The facts that replaced those values are returned too. With a `thread_id`, a follow-up is
        searched together with the sentence before it.
        """
        if not snapshot.records or not k:
            return []
        text = in_context(text, snapshot, thread_id) if mode != "exact" else text
        with self._vectors.table(snapshot) as table:
            speakers = [name for name in table.speakers if mentions(text[-READ_CHARACTERS:], name)]
        parts = parts_of(text) if mode == "hybrid" else [text]
        by_meaning = self._embedder if mode in ("hybrid", "semantic") else None
        to_embed = [_without(speakers, part) for part in parts] if mode == "hybrid" else parts
        vectors = by_meaning.try_queries(to_embed) if by_meaning else None
        if vectors:
            self._vectors.catch_up(owner, snapshot, thread_id)
        with self._vectors.table(snapshot) as table:
            if not table.rows:
                return []
            query = None
            if mode == "hybrid":
                query = _parse_query(
                    text, parts, vectors, speakers, table, snapshot, now, self._similarity
                )
                scores, related = rank(table, query, self.weights)
            else:
                scores, related = _rank_single_mode(mode, text, vectors, table, now)
                if mode == "semantic":
                    related = self._similarity(scores) > CLOSE_IN_MEANING
            top_hits = [_hit(table, row, bool(related[row]), query) for row in top_rows(scores, k)]
        hits = {
            h.record.id: replace(h, record=without_outdated(h.record, snapshot)) for h in top_hits
        }
        for hit in top_hits:  # a value that has been cut from a record is recalled as it is now
            for fact in replacing_facts(hit.record, snapshot):
                if fact.id not in hits or not hits[fact.id].related:
                    hits[fact.id] = replace(hit, record=fact)
        return list(hits.values())


def top_distinct_records(hits: Sequence[Hit], k: int) -> list[Searchable]:
    """Return the records of the best `k` hits, preferring those that bring a new source turn.

    A turn and the facts extracted from it say much the same, so such repeats are dropped first.
    """
    seen: set[str] = set()
    is_repeat = []
    for hit in hits:
        is_repeat.append(bool(hit.record.sources) and seen.issuperset(hit.record.sources))
        seen.update(hit.record.sources)
    kept = sorted(range(len(hits)), key=lambda index: is_repeat[index])[:k]
    return [hits[index].record for index in sorted(kept)]


def _hit(table: SearchTable, row: int, related: bool, query: Query | None) -> Hit:
    record = table.records[row]
    if query is None:
        return Hit(record, related)
    named = (
        bool(query.speakers or query.entities) or getattr(record, "attribute", "") in query.topics
    )
    vectors = [vector for _, vector in query.parts if vector is not None]
    if not (vectors and table.columns["embedded"][row]):
        return Hit(record, related, named)
    similarities = query.similarity(np.vecdot(np.array(vectors), table.vectors[row]))
    return Hit(record, related, named, float(similarities.max()))


def in_context(text: str, snapshot: Snapshot, thread_id: str | None) -> str:
    """Return `text`, preceded by the customer's last full sentence if it is only a follow-up."""
    if not (thread_id and _is_a_follow_up(text)):
        return text
    customer_texts = [
        turn.text for turn in snapshot.transcript(thread_id)[-8:] if turn.role == "user"
    ]
    before = (
        old
        for old in reversed(customer_texts)
        if not (_is_a_follow_up(old) or has("small_talk", old))
    )
    return " ".join([*sentences(next(before, ""))[-1:], text]).translate(_ONE_SENTENCE).strip()


_ONE_SENTENCE = str.maketrans("。！？；!?;.\n", "，，，，,,,  ")
"""Removes sentence ends, so that `parts_of` keeps a follow-up with its context."""


def _is_a_follow_up(text: str) -> bool:
    return len(terms(text)) <= FOLLOW_UP_TERMS and has("follow_up", text)


def parts_of(text: str) -> list[str]:
    """Split a query into sentences. If there are too many, prefer questions and then the last."""
    parts = [part for part in sentences(text[-4000:]) if not has("small_talk", part)]
    return sorted(parts, key=lambda part: has("question", part))[-MOST_PARTS:] or [text]


def _without(speakers: Sequence[str], text: str) -> str:
    """Take speakers' names out of a query. Its answer is by them, and seldom names them."""
    for name in speakers:
        text = re.sub(rf"\b{re.escape(name)}\b(?:'s)? ?", "", text)
    return text


def _parse_query(
    text: str,
    parts: Sequence[str],
    vectors: Sequence[Vector] | None,
    speakers: Sequence[str],
    table: SearchTable,
    snapshot: Snapshot,
    now: datetime,
    similarity: Callable[[Scores], Scores],
) -> Query:
    text = text[-READ_CHARACTERS:]
    names = {term for name in speakers for term in terms(name)}
    definitions = (ATTRIBUTES[name] for name in table.attributes if name in ATTRIBUTES)
    topics = {attribute.name for attribute in definitions if attribute.cue.search(text)}
    entities = _entities(text, snapshot)
    return Query(
        parts=[
            (set(terms(part)) - names, vectors[index] if vectors else None)
            for index, part in enumerate(parts)
        ],
        now=now,
        similarity=similarity,
        speakers=speakers,
        topics=topics | ({"material", "colour"} if has("garment", text) else set()),
        periods=periods(text, now.date()),
        entities=entities,
        names=[name for name, subject in snapshot.fact_views.names.items() if subject in entities],
    )


def _entities(text: str, snapshot: Snapshot) -> dict[str, float]:
    """Weigh the subjects: 1 if the query names one, and 0.5 if it is linked through one fact."""
    subjects = {fact.subject for fact in snapshot.facts} - {SELF}

    def named_in(words: str) -> set[str]:
        people = {person for person, _ in people_in(words, snapshot.fact_views.names)}
        return {s for s in subjects if mentions(words, s) or any(same_person(s, p) for p in people)}

    if not subjects:
        return {}
    direct = named_in(text)
    query_terms = set(terms(text))
    linked_values = [
        fact.value
        for fact in snapshot.facts
        if fact.subject in direct or not query_terms.isdisjoint(terms(fact.attribute))
    ]
    indirect = named_in("\n".join(linked_values)) if linked_values else set()
    return dict.fromkeys(indirect, 0.5) | dict.fromkeys(direct, 1)


def _rank_single_mode(
    mode: Mode, text: str, vectors: Sequence[Vector] | None, table: SearchTable, now: datetime
) -> tuple[Scores, Mask]:
    """Return each row's score and whether it is related, for any mode but "hybrid"."""
    columns = table.columns
    if mode == "semantic":
        matches = columns["embedded"] & bool(vectors)
        scores = table.vectors @ vectors[0] if vectors and matches.any() else np.zeros(len(matches))
        related = matches
    elif mode == "keyword":
        scores = table.keywords.scores(terms(text))
        matches = related = scores > 0
    else:
        scores = columns["at"]
        matches = related = np.array([_is_exactly(record, text) for record in table.records])
    return np.where(matches & (columns["until"] > now.timestamp()), scores, -np.inf), related


def _is_exactly(record: Searchable, text: str) -> bool:
    """Whether `text` is the record's id, source or attribute, or appears in it word for word."""
    names = (record.id, *record.sources, getattr(record, "attribute", None))
    return text in names or (
        normalize_text(text) in normalize_text(record.text) and mentions(record.text, text)
    )
