"""Picking out the facts or clauses that a question points at, with no language model."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from regulars.memory.embedder import Embedder
from regulars.memory.lexicon import ATTRIBUTES, MARKERS, has, people_in, same_person
from regulars.memory.records import SELF, Fact, SavedTurn, Searchable
from regulars.memory.redaction import FORGOTTEN, OUTDATED
from regulars.memory.secrets import MASK
from regulars.memory.statements import Statement, names_in, read
from regulars.memory.words import mentions, plain, terms

ENOUGH = 0.5
CLOSE_TO_BEST = 0.12
TURNS_READ = 12


@dataclass(frozen=True)
class Pointed:
    """A fact, or else words of a turn that no fact was made from."""

    text: str
    subject: str
    record: Fact | SavedTurn


def look_up(
    question: str, records: Sequence[Searchable], embedder: Embedder | None
) -> list[Pointed]:
    """Best first. Empty if nothing fits: another fact is never passed off as the answer."""
    facts = [record for record in records if isinstance(record, Fact)]
    names = names_in(facts)
    people = [person for person, _ in people_in(question, names)]
    subject = SELF if has("myself", question) or not people else people[-1]
    once = has("occasion", question) and not has("habit", question)
    usable = [f for f in facts if f.certainty == "stated" and (once or not f.scope)]
    theirs = [f for f in usable if same_person(f.subject, subject) or mentions(question, f.subject)]
    topics = _topics(question)

    for topic in topics:
        if found := [fact for fact in theirs if _is_about(fact, topic)]:
            return _ranked(question, [_pointed(fact) for fact in found], embedder, 0)
    turns = [r for r in records if isinstance(r, SavedTurn) and r.role == "user"][:TURNS_READ]
    loose = [p for turn in turns for p in _loose_words(turn, facts, once)]
    candidates = [p for p in loose if same_person(p.subject, subject)]
    candidates += [
        _pointed(fact) for fact in theirs if not topics or mentions(question, fact.value)
    ]
    found_loose = _ranked(question, candidates, embedder, ENOUGH)
    return [*found_loose, *_through_others(found_loose, topics, usable, subject)]


def _topics(question: str) -> list[str]:
    """The attributes asked for. A specific one hides the general one that it implies."""
    topics = [name for name, attribute in ATTRIBUTES.items() if attribute.cue.search(question)]
    if any(topic.endswith("_size") for topic in topics):
        topics = [topic for topic in topics if topic != "size"]
    elif "size" in topics:
        topics += ["shoe_size"] if not has("garment", question) else []
    if any(ATTRIBUTES[topic].liked for topic in topics):
        topics = [topic for topic in topics if topic != "preference"]
    return topics


def _is_about(fact: Fact, topic: str) -> bool:
    known = ATTRIBUTES.get(fact.attribute)
    return fact.attribute == topic or (topic == "preference" and bool(known and known.liked))


def _pointed(fact: Fact) -> Pointed:
    return Pointed(fact.text, fact.subject, fact)


def _loose_words(turn: SavedTurn, facts: Sequence[Fact], once: bool) -> Iterator[Pointed]:
    """Runs of asserted clauses that are about one subject and that the rules made no fact of."""
    quotes = {plain(fact.quote) for fact in facts}
    run: list[Statement] = []
    for said in [*read(turn.text, facts), Statement("", question=True)]:
        skipped = (
            said.question
            or said.hedged
            or (said.occasional and not once and not has("problem", turn.text))
            or plain(said.quote) in quotes
            or any(mark in said.quote for mark in (FORGOTTEN, OUTDATED, MASK))
            or any(has(marker, said.quote) for marker in ("small_talk", "forget", "authority"))
        )
        if run and (skipped or (said.subject, said.sentence) != (run[0].subject, run[0].sentence)):
            start = turn.text.find(run[0].quote)
            end = turn.text.find(run[-1].quote, start) + len(run[-1].quote)
            yield Pointed(turn.text[start:end], run[0].subject, turn)
            run = []
        if not skipped:
            run.append(said)


def _through_others(
    found: Sequence[Pointed], topics: Sequence[str], facts: Sequence[Fact], subject: str
) -> list[Pointed]:
    """ "I take my sister's size" is half an answer; her size is the other half."""
    names = names_in(facts)
    others = {person for p in found for person, _ in people_in(p.text, names)} - {subject}
    return [_pointed(f) for f in facts if f.subject in others and f.attribute in topics]


def _ranked(
    question: str, candidates: Sequence[Pointed], embedder: Embedder | None, enough: float
) -> list[Pointed]:
    if not candidates:
        return []
    asked = set(terms(MARKERS["meta"].sub(" ", question)))
    query = embedder.try_query(question) if embedder else None
    vectors = (
        embedder.try_documents([p.text for p in candidates])
        if embedder and query is not None
        else None
    )
    scores = []
    for at, pointed in enumerate(candidates):
        shared = len(asked & set(terms(pointed.text)))
        meaning = float(vectors[at] @ query) if vectors and query is not None else 0.3
        problem = has("trouble", question) and has("problem", pointed.text)
        scores.append(meaning + 0.2 * min(shared, 3) + 0.4 * problem)
    floor = max(enough, max(scores) - CLOSE_TO_BEST) if enough else -1
    order = sorted(range(len(candidates)), key=lambda at: -scores[at])
    return [candidates[at] for at in order if scores[at] >= floor]
