"""Answering a customer's question about themselves from what they said before, without a model."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from regulars.memory.embeddings.embedder import Embedder
from regulars.memory.records import SELF, Fact, SavedTurn, Searchable
from regulars.memory.retrieval.excerpts import Excerpt, excerpts
from regulars.memory.wordlists.lexicon import (
    ATTRIBUTES,
    MARKERS,
    PEOPLE,
    PETS,
    has,
    people_in,
    same_person,
)
from regulars.memory.wordlists.statements import names_in
from regulars.text.sentences import clauses
from regulars.text.words import mentions, names_a_place, terms

TURNS_READ = 14
LEAST_SCORE = 0.4
"""The lowest score at which an excerpt counts as an answer."""
CLOSE_TO_BEST = 0.06
"""An excerpt that scores within this of the best is returned with it."""
CLOSE_ENOUGH_TO_REPLACE = 0.3
"""A later change that scores within this of the best is returned instead of it."""

_AND = re.compile(r",? and |和|还有|以及")


@dataclass(frozen=True)
class _Question:
    """One part of a question, parsed."""

    text: str
    last_clause: str
    """It lacks any lead-in, such as "remind me", that would blur the meaning."""
    subject: str
    """Whom it asks about."""
    topics: list[str]
    """The attributes that it asks for."""
    terms: set[str]
    has_fixed_form: bool
    """Whether the answer has a recognisable form, as a size or a date does."""

    @classmethod
    def of(cls, part: str, whole: str, candidates: Sequence[Excerpt], *, loosely: bool) -> Self:
        """Parse one `part` of the `whole` question. `candidates` supply the people it may mean."""
        asking = "".join(clause for clause in clauses(part) if has("question", clause)) or part
        facts = [excerpt.fact for excerpt in candidates if excerpt.fact]
        people = [e.subject for e in candidates if e.subject in PEOPLE and has("them", whole)]
        people += [p for text in (whole, part, asking) for p, _ in people_in(text, names_in(facts))]
        subject = SELF if has("myself", whole) or not people else people[-1]
        topics = _topics(asking, whole)
        has_fixed_form = (
            bool(topics)
            and all(ATTRIBUTES[topic].has_fixed_form for topic in topics)
            and not loosely
        )
        words = set(terms(MARKERS["meta"].sub(" ", part)))
        last_clause = ([asking, *clauses(asking)])[-1]
        return cls(
            part, last_clause, subject, topics or _topics(part, whole), words, has_fixed_form
        )


def look_up(
    question: str,
    records: Sequence[Searchable],
    embedder: Embedder | None,
    *,
    loosely: bool = False,
) -> list[Excerpt]:
    """Return the excerpts of `records` that answer `question`, best first.

    The list is empty if nothing fits well, so that no other fact is passed off as the answer.
    `loosely` also accepts an answer that lacks the expected form, or was itself a question.
    """
    facts = sorted((r for r in records if isinstance(r, Fact)), key=lambda fact: fact.at)
    turns = [r for r in records if isinstance(r, SavedTurn) and r.role == "user"][:TURNS_READ]
    candidates = excerpts(
        facts, turns, once=has("occasion", question) and not has("habit", question)
    )
    answers: list[Excerpt] = []
    parts = [part for part in _AND.split(question) if terms(part)] if candidates else []
    if len(parts) > 3:
        parts = [question]
    for part in parts:
        parsed = _Question.of(part, question, candidates, loosely=loosely)
        scores = {}
        for excerpt in candidates:
            scores[excerpt] = _score(parsed, excerpt, embedder)
            if excerpt.question and not loosely:
                scores[excerpt] -= 0.25
        if best := _best(parsed, scores):
            answers += [*best, *_next_hop(parsed, best[0], scores)]
    return list(dict.fromkeys(answers))


def _topics(text: str, whole: str) -> list[str]:
    """Return the attributes that `text` asks for. A specific one hides the general one."""
    topics = [name for name, attribute in ATTRIBUTES.items() if attribute.cue.search(text)]
    if "size" in topics:
        sized = [name for name in ATTRIBUTES if name.endswith("_size")]
        if particular := [name for name in sized if ATTRIBUTES[name].cue.search(whole)]:
            return particular
        if not has("garment", whole):
            topics += sized
    if "city" in topics and "address" not in topics:
        topics.append("address")
    if len(topics) > 1 and "preference" in topics:
        topics.remove("preference")
    return topics


def _score(parsed: _Question, excerpt: Excerpt, embedder: Embedder | None) -> float:
    """Score an excerpt as the answer, by meaning, subject, topic and shared words."""
    if (fit := _fit_of_subject(parsed, excerpt)) is None:
        return -1
    shared = parsed.terms & set(terms(excerpt.text))
    nearby = parsed.terms & set(terms(excerpt.around)) - shared
    wordings = {parsed.text, parsed.last_clause}
    meaning = max(_similarity(wording, excerpt.text, embedder) for wording in wordings)
    if excerpt.around:
        meaning = max(meaning, (meaning + _similarity(parsed.text, excerpt.around, embedder)) / 2)
    score = meaning + fit + _fit_of_topic(parsed, excerpt) + 0.1 * min(len(shared), 2)
    if nearby:
        score += 0.08
    if has("trouble", parsed.text) and has("problem", excerpt.text):
        score += 0.3
    if excerpt.personal:
        score += 0.08
    if excerpt.exceptional:
        score -= 0.35
    if has("still", parsed.text):
        score += _fit_with_still(excerpt)
    if set(terms(excerpt.text)).issubset(parsed.terms):  # it only repeats the question
        score -= 0.3
    return score


def _fit_with_still(excerpt: Excerpt) -> float:
    """Return what an excerpt adds to its score for a question such as "what do I still have?"."""
    if has("gone", excerpt.text):
        return -0.3
    return 0.2 if excerpt.changes else 0


def _fit_of_subject(parsed: _Question, excerpt: Excerpt) -> float | None:
    """Return what an excerpt's subject adds to its score, or None if it is about someone else."""
    if same_person(excerpt.subject, parsed.subject) or mentions(parsed.text, excerpt.subject):
        return 0.0 if parsed.subject == SELF else 0.25
    subjects = {excerpt.subject, parsed.subject}
    if SELF in subjects and subjects & PETS:  # people speak of a pet's things as their own
        return 0
    return -0.2 if excerpt.subject == SELF and not excerpt.personal else None


def _fit_of_topic(parsed: _Question, excerpt: Excerpt) -> float:
    """Return what an excerpt adds to its score for being on the question's topic, or off it."""
    definition = ATTRIBUTES.get(excerpt.fact.attribute) if excerpt.fact else None
    if excerpt.fact and (
        excerpt.fact.attribute in parsed.topics
        or (definition and definition.liked and "preference" in parsed.topics)
    ):
        return 0.5
    if (
        definition
        and definition.has_fixed_form
        and not any(mentions(parsed.text, w) for w in terms(excerpt.text))
    ):
        return -0.6 if parsed.has_fixed_form else -0.25
    if definition and definition.has_fixed_form and parsed.has_fixed_form:
        return -0.6
    if any(_looks_like(topic, excerpt.text) for topic in parsed.topics):
        return 0.35
    cues = [ATTRIBUTES[topic].cue for topic in parsed.topics]
    if any(cue.search(excerpt.text) for cue in cues):
        return 0.1
    same_thing = any(
        len(term) > 1 and not any(cue.search(term) for cue in cues)
        for term in parsed.terms & set(terms(excerpt.text))
    )
    return -0.5 if parsed.has_fixed_form and not same_thing else 0


def _looks_like(topic: str, text: str) -> bool:
    """Whether `text` has something in the form of a value of the attribute `topic`."""
    attribute = ATTRIBUTES[topic]
    if topic in ("city", "address") and names_a_place(text):
        return True
    return any(
        pattern.search(text) for pattern in (attribute.values, attribute.loose_signs) if pattern
    )


def _similarity(one: str, other: str, embedder: Embedder | None) -> float:
    """Return the similarity of two texts, or a neutral 0.25 if there is no embedder."""
    first = embedder.try_query(one) if embedder else None
    second = embedder.try_query(other) if embedder else None
    return (
        0.25 if not embedder or first is None or second is None else embedder.compare(first, second)
    )


def _best(parsed: _Question, scores: dict[Excerpt, float]) -> list[Excerpt]:
    """Pick the answer: a later change to the top excerpt, or else that and its closest peers."""
    ranked = sorted(scores, key=lambda excerpt: -scores[excerpt])
    first = ranked[0]
    if scores[first] < LEAST_SCORE:
        return []
    later = [
        excerpt
        for excerpt in ranked
        if excerpt.changes
        and not excerpt.question
        and excerpt.record.at > first.record.at
        and excerpt.around != first.around
        and (
            not parsed.has_fixed_form
            or any(_looks_like(topic, excerpt.text) for topic in parsed.topics)
        )
        and scores[excerpt] > max(scores[first] - CLOSE_ENOUGH_TO_REPLACE, LEAST_SCORE - 0.1)
        and not (first.fact and excerpt.fact)
    ]
    if later:
        return [max(later, key=lambda excerpt: (excerpt.record.at, scores[excerpt]))]
    if first.fact and first.fact.attribute in parsed.topics:
        slot = first.subject, first.fact.attribute
        return [e for e in ranked if e.fact and (e.subject, e.fact.attribute) == slot]
    close = [e for e in ranked if scores[e] >= scores[first] - CLOSE_TO_BEST]
    return [e for e in close if not (first.changes and e.record.at < first.record.at)][:2]


def _next_hop(parsed: _Question, best: Excerpt, scores: dict[Excerpt, float]) -> list[Excerpt]:
    """Return one more excerpt, if the best one may be only half of the answer.

    The best may only name the thing asked about. Then another excerpt about that thing is wanted.
    """
    if best.changes or (best.fact and best.fact.attribute in parsed.topics and not _is_vague(best)):
        return []
    bridge = {term for term in terms(best.text) if len(term) > 1} - parsed.terms
    onward = [
        excerpt
        for excerpt in scores
        if excerpt.around != best.around
        and not excerpt.question
        and bridge & set(terms(excerpt.text))
        and not has("gone", excerpt.text)
    ]
    return sorted(onward, key=lambda excerpt: -scores[excerpt])[:1]


def _is_vague(excerpt: Excerpt) -> bool:
    """Whether the excerpt is an address that names no place, such as "my studio"."""
    fact = excerpt.fact
    return bool(fact and fact.attribute == "address" and not names_a_place(fact.value))
