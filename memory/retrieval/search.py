"""Finding a customer's memories: reading the query, and ranking by the mode that was asked for."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Literal

import numpy as np

from regulars.memory.embeddings.embedder import Embedder
from regulars.memory.forgetting.outdated import as_of_now, successors
from regulars.memory.records import SELF, Searchable
from regulars.memory.retrieval.periods import periods
from regulars.memory.retrieval.ranking import CLOSE_IN_MEANING, Mask, Query, Weights, best, rank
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
    """A memory that a search found.

    `related` is false for a memory that is merely the best of a bad lot. It is `named` if the query
    names its attribute, or a person. `cosine` is None if either has no vector.
    """

    record: Searchable
    related: bool
    named: bool = False
    cosine: float | None = None


class Search:
    def __init__(self, vectors: VectorSync, embedder: Embedder | None) -> None:
        self.weights = Weights()
        self._vectors = vectors
        self._embedder = embedder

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
        """The best `k` memories for `text`.

        In a thread, a follow-up is searched together with what it follows.
        """
        if not snapshot.records or not k:
            return []
        text = in_context(text, snapshot, thread_id) if mode != "exact" else text
        parts = parts_of(text) if mode == "hybrid" else [text]
        by_meaning = self._embedder if mode in ("hybrid", "semantic") else None
        vectors = by_meaning.try_queries(parts) if by_meaning else None
        if vectors:
            self._vectors.catch_up(owner, snapshot, thread_id)
        with self._vectors.table(snapshot) as table:
            if not table.rows:
                return []
            query = None
            if mode == "hybrid":
                query = _query(text, parts, vectors, table, snapshot, now)
                scores, related = rank(table, query, self.weights)
            else:
                scores, related = _plainly(mode, text, vectors, table, now)
            found = [_hit(table, row, bool(related[row]), query) for row in best(scores, k)]
        hits = {h.record.id: replace(h, record=as_of_now(h.record, snapshot)) for h in found}
        for hit in found:  # a value that has been cut from a record is recalled as it is now
            for fact in successors(hit.record, snapshot):
                if fact.id not in hits or not hits[fact.id].related:
                    hits[fact.id] = replace(hit, record=fact)
        return list(hits.values())


def without_echoes(hits: Sequence[Hit], k: int) -> list[Searchable]:
    """The records of the best `k` hits.

    A turn and the facts drawn from it say much the same, so where there are more than `k`, a hit
    that brings no new turn gives way.
    """
    seen: set[str] = set()
    echoes = []
    for hit in hits:
        echoes.append(bool(hit.record.sources) and seen.issuperset(hit.record.sources))
        seen.update(hit.record.sources)
    kept = sorted(range(len(hits)), key=lambda at: echoes[at])[:k]
    return [hits[at].record for at in sorted(kept)]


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
    return Hit(record, related, named, max(float(table.vectors[row] @ one) for one in vectors))


def in_context(text: str, snapshot: Snapshot, thread_id: str | None) -> str:
    """`text`, after the sentence that it follows if it is a follow-up."""
    if not (thread_id and _is_a_follow_up(text)):
        return text
    said = [turn.text for turn in snapshot.transcript(thread_id)[-8:] if turn.role == "user"]
    before = (old for old in reversed(said) if not (_is_a_follow_up(old) or has("small_talk", old)))
    return " ".join([*sentences(next(before, ""))[-1:], text]).translate(_ONE_SENTENCE).strip()


_ONE_SENTENCE = str.maketrans("。！？；!?;.\n", "，，，，,,,  ")


def _is_a_follow_up(text: str) -> bool:
    return len(terms(text)) <= FOLLOW_UP_TERMS and has("follow_up", text)


def parts_of(text: str) -> list[str]:
    """The sentences of a query. Of too many, the questions and then the last are kept."""
    parts = [part for part in sentences(text[-4000:]) if not has("small_talk", part)]
    return sorted(parts, key=lambda part: has("question", part))[-MOST_PARTS:] or [text]


def _query(
    text: str,
    parts: Sequence[str],
    vectors: Sequence[Vector] | None,
    table: SearchTable,
    snapshot: Snapshot,
    now: datetime,
) -> Query:
    text = text[-READ_CHARACTERS:]
    speakers = [name for name in table.speakers if mentions(text, name)]
    names = {term for name in speakers for term in terms(name)}
    known = (ATTRIBUTES[name] for name in table.attributes if name in ATTRIBUTES)
    topics = {attribute.name for attribute in known if attribute.cue.search(text)}
    entities = _entities(text, snapshot)
    return Query(
        parts=[
            (set(terms(part)) - names, vectors[at] if vectors else None)
            for at, part in enumerate(parts)
        ],
        now=now,
        speakers=speakers,
        topics=topics | ({"material", "colour"} if has("garment", text) else set()),
        periods=periods(text, now.date()),
        entities=entities,
        names=[name for name, subject in snapshot.fact_views.names.items() if subject in entities],
    )


def _entities(text: str, snapshot: Snapshot) -> dict[str, float]:
    """1 for each subject that the query names, and a half for one that is a fact away."""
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


def _plainly(
    mode: Mode, text: str, vectors: Sequence[Vector] | None, table: SearchTable, now: datetime
) -> tuple[Scores, Mask]:
    columns = table.columns
    if mode == "semantic":
        found = columns["embedded"] & bool(vectors)
        scores = table.vectors @ vectors[0] if vectors and found.any() else np.zeros(len(found))
        related = scores > CLOSE_IN_MEANING
    elif mode == "keyword":
        scores = table.keywords.scores(terms(text))
        found = related = scores > 0
    else:
        scores = columns["at"]
        found = related = np.array([_is_exactly(record, text) for record in table.records])
    return np.where(found & (columns["until"] > now.timestamp()), scores, -np.inf), related


def _is_exactly(record: Searchable, text: str) -> bool:
    names = (record.id, *record.sources, getattr(record, "attribute", None))
    return text in names or (
        normalize_text(text) in normalize_text(record.text) and mentions(record.text, text)
    )
