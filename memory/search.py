"""Finding a customer's memories by keyword, by meaning, and along the links between facts."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from regulars.memory.embedder import Embedder
from regulars.memory.index import Index
from regulars.memory.ledger import Page
from regulars.memory.lexicon import ATTRIBUTES, has, people_in, same_person
from regulars.memory.ranking import Scores, combined, keyword_scores
from regulars.memory.records import SELF, Fact, SavedTurn, Searchable
from regulars.memory.redaction import as_of_now
from regulars.memory.statements import names_in
from regulars.memory.words import mentions, terms

CLOSE_IN_MEANING = 0.3
TOPIC_BONUS = 2.0
LINK_BONUS = 1.5
SEEDS = 3


@dataclass(frozen=True)
class Hit:
    """`related` is false for a memory that is merely the best of a bad lot."""

    record: Searchable
    related: bool


class Search:
    def __init__(self, index: Index, embedder: Embedder | None) -> None:
        self._index = index
        self._embedder = embedder

    def find(
        self, owner: str, page: Page, records: Sequence[Searchable], query: str, k: int
    ) -> list[Hit]:
        if not records:
            return []
        keyword = keyword_scores(terms(query), [_terms(record) for record in records])
        meaning = self._meaning(owner, page, records, query)
        bonus = _topical(records, query)
        related = (keyword > 0) | (np.nan_to_num(meaning) > CLOSE_IN_MEANING) | (bonus > 0)
        scores = combined(keyword, meaning) + bonus
        best = [records[at] for at in np.argsort(-scores)[:SEEDS] if related[at]]
        linked = _linked(records, page.facts, query, best)
        scores += LINK_BONUS * linked
        related |= linked > 0
        newest_first = sorted(range(len(records)), key=lambda at: records[at].at, reverse=True)
        order = sorted(newest_first, key=lambda at: -scores[at])
        found = [at for at in order if related[at] or not np.isnan(meaning[at])][:k]
        return [Hit(as_of_now(records[at], page), bool(related[at])) for at in found]

    def _meaning(self, owner: str, page: Page, records: Sequence[Searchable], query: str) -> Scores:
        wanted = self._embedder.try_query(query) if self._embedder else None
        if wanted is None:
            return np.full(len(records), np.nan)
        vectors = self._index.vectors(owner, page, records)
        return np.array(
            [np.nan if vector is None else vector @ wanted for vector in vectors], float
        )


def _terms(record: Searchable) -> tuple[str, ...]:
    speaker = record.name if isinstance(record, SavedTurn) else None
    return terms(f"{speaker} {record.text}" if speaker else record.text)


def _topical(records: Sequence[Searchable], query: str) -> Scores:
    """A fact whose attribute the query asks for, in whichever language."""
    topics = {name for name, attribute in ATTRIBUTES.items() if attribute.cue.search(query[:500])}
    topics |= {"material", "colour"} if has("garment", query[:500]) else set()
    return np.array(
        [TOPIC_BONUS * (isinstance(r, Fact) and r.attribute in topics) for r in records]
    )


def _linked(
    records: Sequence[Searchable], facts: Sequence[Fact], query: str, best: Sequence[Searchable]
) -> Scores:
    """1 for what concerns someone in the query, and a half for what is a second hop away."""
    names = names_in(facts)
    subjects = {fact.subject for fact in facts} - {SELF}

    def entities(text: str) -> set[str]:
        people = {person for person, _ in people_in(text[:500], names)}
        return {s for s in subjects if mentions(text, s) or any(same_person(s, p) for p in people)}

    first = entities(query)
    near = [fact.value for fact in facts if fact.subject in first] + [
        record.text for record in best
    ]
    second = {subject for text in near for subject in entities(text)} - first
    called = [name for name, subject in names.items() if subject in first | second]

    def strength(record: Searchable) -> float:
        if isinstance(record, Fact) and record.subject in first | second:
            return 1.0 if record.subject in first else 0.5
        return 0.5 * any(mentions(record.text, name) for name in called)

    return np.array([strength(record) for record in records])
