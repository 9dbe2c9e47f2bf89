"""Which memories a request to forget names."""

from collections.abc import Sequence

from regulars.memory.embeddings.embedder import Embedder
from regulars.memory.language.lexicon import (
    ATTRIBUTES,
    MARKERS,
    asks_to_forget,
    has,
    people_in,
    same_person,
)
from regulars.memory.language.statements import names_in, read
from regulars.memory.language.words import clauses, mentions, terms
from regulars.memory.records import (
    SELF,
    Fact,
    SavedTurn,
    Searchable,
)
from regulars.memory.retrieval.answer_lookup import look_up
from regulars.memory.retrieval.excerpts import Excerpt
from regulars.memory.store.snapshot import Snapshot


def meant_by(
    request: str, snapshot: Snapshot, near: Sequence[Searchable], embedder: Embedder | None
) -> list[Searchable]:
    """What `request` names: by id, by value, or by topic. `near` is what a search for it found.

    Words of a turn come back as that turn, with only those words as its text.
    """
    if by_id := [record for record in snapshot.searchable if mentions(request, record.id)]:
        return by_id
    wanted = [c for c in clauses(request) if not has("keep", c) or asks_to_forget(c)]
    asking = [clause for clause in wanted if asks_to_forget(clause)]
    for words in dict.fromkeys(("".join(asking), "".join(wanted))):
        if not terms(MARKERS["meta"].sub(" ", words)):
            continue
        if found := _by_value(words, snapshot) or _by_topic(words, snapshot, near, embedder):
            return found
        if found := _by_words(words, snapshot):
            return found
    return []


def _by_value(words: str, snapshot: Snapshot) -> list[Searchable]:
    people = [person for person, _ in people_in(words, names_in(snapshot.facts))] or [SELF]
    named = [
        fact
        for fact in snapshot.facts
        if any(mentions(words, v) for v in (fact.value, *(old.value for old in fact.history)))
    ]
    named = [
        fact
        for fact in named
        if not any(
            fact.value != other.value and mentions(other.value, fact.value) for other in named
        )
    ]
    theirs = [fact for fact in named if any(same_person(fact.subject, p) for p in people)] or named
    return [*([fact for fact in theirs if _is_the_topic(fact, words)] or theirs)]


def _is_the_topic(fact: Fact, words: str) -> bool:
    """Whether `words` name the fact's attribute.

    Peanuts may be both loved and an allergy, and the request says which is meant.
    """
    known = ATTRIBUTES.get(fact.attribute)
    cues = [known.cue, *([ATTRIBUTES["preference"].cue] if known.liked else [])] if known else []
    return any(cue.search(words) for cue in cues)


def _by_topic(
    words: str, snapshot: Snapshot, near: Sequence[Searchable], embedder: Embedder | None
) -> list[Searchable]:
    if has("everything", words) and not any(people_in(words, names_in(snapshot.facts))):
        return []  # it names no one memory, and the nearest would be a guess
    turns = [record for record in near if isinstance(record, SavedTurn)]
    found = look_up(words, [*snapshot.facts, *turns], embedder, loosely=True)
    stated = {said.value for said in read(MARKERS["meta"].sub(" ", words)) if said.value}
    if stated:  # it names a value, so a fact with another value is not the one meant
        found = [excerpt for excerpt in found if any(mentions(excerpt.text, v) for v in stated)]
    asked = set(terms(MARKERS["meta"].sub(" ", words)))
    shared = [len(asked & set(terms(excerpt.text))) for excerpt in found]
    return [_as_record(p) for p, count in zip(found, shared, strict=True) if count == max(shared)]


def _by_words(words: str, snapshot: Snapshot) -> list[Searchable]:
    """The customer's statements that hold every word of the request's object."""
    asked = set(terms(MARKERS["meta"].sub(" ", words)))
    return [
        turn.model_copy(update={"text": clause})
        for turn in snapshot.turns
        if turn.role == "user" and asked <= set(terms(turn.text)) and not has("everything", words)
        for clause in clauses(turn.text)
        if asked <= set(terms(clause)) and not (has("question", clause) or asks_to_forget(clause))
    ]


def _as_record(excerpt: Excerpt) -> Searchable:
    record = excerpt.record
    return record if isinstance(record, Fact) else record.model_copy(update={"text": excerpt.text})
