"""Which memories a request to forget names. Pure functions.

A memory is named by its id, its value, its attribute's name, or its own words. Nearness in meaning
names nothing: hay fever is near to an allergy to peanuts.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from regulars.memory.language.lexicon import (
    ATTRIBUTES,
    MARKERS,
    asks_to_forget,
    family_of,
    has,
    people_in,
    same_person,
)
from regulars.memory.language.statements import Statement, read
from regulars.memory.language.words import bare, clauses, mentions, plain, terms, unmarked
from regulars.memory.records import SELF, Fact, SavedTurn, Searchable
from regulars.memory.store.snapshot import Snapshot

MOST_OFFERED = 5
SAME_STEM = 6
_SIZES = {name for name in ATTRIBUTES if name.endswith("size")}


@dataclass(frozen=True)
class Meant:
    """The memories that a request surely names, or else those that it might, to be asked about.

    One clause of a turn is that turn, with only the clause as its text.
    """

    sure: list[Searchable] = field(default_factory=list)
    maybe: list[Searchable] = field(default_factory=list)


@dataclass(frozen=True)
class _Request:
    """The object of a request: the attributes and people that it names, and its other words."""

    text: str
    attributes: set[str]
    people: list[str]
    words: set[str]
    states: list[Statement]

    @classmethod
    def of(cls, text: str, snapshot: Snapshot) -> "_Request":
        attributes, rest = _attributes_in(text)
        named = list(people_in(rest, snapshot.fact_views.names))
        for _, (start, end) in named:
            rest = rest[:start] + " " * (end - start) + rest[end:]
        statements = read(" ".join(MARKERS["asking"].sub(" ", text).split()))
        states = [said for said in statements if said.attribute]
        return cls(text, attributes, [person for person, _ in named], _content(rest), states)

    @property
    def is_empty(self) -> bool:
        return not (self.attributes or self.people or self.words)

    def is_about(self, subject: str) -> bool:
        """Whether it is about this subject. Naming nobody means the customer, or their things."""
        if self.people:
            return any(same_person(subject, person) for person in self.people)
        return subject == SELF or mentions(self.text, subject)


def meant_by(request: str, snapshot: Snapshot) -> Meant:
    """What `request` names."""
    if by_key := _by_key(request, snapshot):
        return Meant(by_key)
    spared = [match[0] for match in MARKERS["spared"].finditer(request)]
    request = (
        MARKERS["the_rest"].sub(" ", MARKERS["spared"].sub(" ", request)) if spared else request
    )
    parts = [c for c in clauses(request) if asks_to_forget(c) or not has("keep", c)]
    wishes = [c for c in parts if asks_to_forget(c) or has("and_also", c)]
    asking = [_Request.of(part, snapshot) for part in wishes]
    if all(one.is_empty for one in asking):  # as in "I gave you my number, please forget that"
        if any(has("everything", one.text) for one in asking):
            return Meant(maybe=_all_but(" ".join(spared), snapshot) if spared else [])
        asking = [_Request.of(part, snapshot) for part in parts if not has("small_talk", part)]

    found = [_named(one, snapshot) for one in asking if not one.is_empty]
    sure = _once(record for one in found for record in one.sure)
    maybe = _once(record for one in found for record in one.maybe)
    return Meant(sure) if sure else Meant(maybe=maybe[:MOST_OFFERED])


def names_nothing(request: str, snapshot: Snapshot) -> bool:
    """Whether it only points, as "forget that" and "delete the second one" do."""
    for place in ("first", "second", "third"):
        request = MARKERS[place].sub(" ", request)
    return _Request.of(re.sub(r"\bones?\b", " ", request), snapshot).is_empty


def picked(answer: str, offered: Sequence[Searchable]) -> list[Searchable]:
    """Those of the memories that were asked about which `answer` chooses. It must say no more."""
    if has("negation", answer) or has("keep", answer) or has("question", answer):
        return []
    rest = MARKERS["agrees"].sub(" ", re.sub(r"\bones?\b", " ", answer))
    for place, record in zip(("first", "second", "third"), offered, strict=False):
        if has(place, answer) and not _content(MARKERS[place].sub(" ", rest)):
            return [record]
    if not _content(MARKERS["choice"].sub(" ", rest)):
        means_all = has("all_of_them", answer) or (len(offered) == 1 and has("agrees", answer))
        return list(offered) if means_all else []
    attributes, rest = _attributes_in(MARKERS["choice"].sub(" ", rest))
    fitting = [
        record
        for record in offered
        if _content(rest) <= set(terms(_described(record)))
        and (not attributes or getattr(record, "attribute", None) in attributes)
    ]
    return fitting if len(fitting) == 1 else []


def key_of(record: Searchable, snapshot: Snapshot) -> str:
    """The words by which `meant_by` finds exactly this memory, or this clause, again."""
    whole = snapshot.records[record.id].text
    if whole == record.text:
        return record.id
    return f"{record.id}:{[bare(part) for part in clauses(whole)].index(record.text)}"


def _all_but(spared: str, snapshot: Snapshot) -> list[Searchable]:
    """The facts that `spared` names neither by attribute nor by value."""
    attributes, _ = _attributes_in(spared)
    return [
        fact
        for fact in snapshot.facts
        if not {fact.attribute, family_of(fact.attribute)} & attributes
        and not any(mentions(spared, value) for value in _values(fact))
    ]


def _by_key(request: str, snapshot: Snapshot) -> list[Searchable]:
    records = {record.id: record for record in snapshot.searchable}
    found: list[Searchable] = []
    for key, number in re.findall(r"(\w+)(?::(\d{1,3}))?", request, re.ASCII):
        record = records.get(key.lower())
        if record and not number:
            found.append(record)
        elif record:
            for part in clauses(record.text)[int(number) : int(number) + 1]:
                found.append(record.model_copy(update={"text": bare(part)}))
    return found


def _named(request: _Request, snapshot: Snapshot) -> Meant:
    by_value = _by_value(request, snapshot.facts)
    covered = {family_of(fact.attribute) for fact in by_value.sure if isinstance(fact, Fact)}
    attributes = {name for name in request.attributes if family_of(name) not in covered}
    if covered & _SIZES:
        attributes -= _SIZES
    by_name = _by_attribute(request, attributes, snapshot.facts, by_value.sure)
    if by_value.maybe:
        return by_value
    if by_value.sure or by_name.sure:
        return Meant([*by_value.sure, *by_name.sure])
    by_words = _by_words(request, snapshot)
    if by_name.maybe and not (request.words and by_words.sure):
        return by_name
    return by_words


def _by_value(request: _Request, facts: Sequence[Fact]) -> Meant:
    """The facts whose value the request gives. They are sure if it says nothing to the contrary."""
    named = [fact for fact in facts if any(mentions(request.text, v) for v in _values(fact))]
    named = [
        fact
        for fact in named
        if not any(fact.value != o.value and mentions(o.value, fact.value) for o in named)
    ]
    theirs = [fact for fact in named if request.is_about(fact.subject)]
    if not theirs and not request.people and not any(s.personal for s in request.states):
        theirs = named  # "the peanut allergy" is whoever's it is
    topics = {*request.attributes, *(said.attribute or "" for said in request.states)}
    topics = {family_of(topic) for topic in topics}
    on_topic = [
        f for f in theirs if f.attribute not in ATTRIBUTES or family_of(f.attribute) in topics
    ]
    chosen = on_topic if topics else theirs
    if not chosen:
        return Meant(maybe=[*theirs])

    values = [plain(fact.value) for fact in chosen if not fact.scope]
    is_clear = len(set(values)) == len(values) and not _unexplained(request, chosen)
    return Meant([*chosen]) if is_clear else Meant(maybe=[*chosen])


def _by_attribute(
    request: _Request, attributes: set[str], facts: Sequence[Fact], others: Sequence[Searchable]
) -> Meant:
    """The facts whose attribute the request names; or, if it names only a person, theirs."""
    theirs = [fact for fact in facts if request.is_about(fact.subject)]
    named = [
        fact
        for fact in theirs
        if {fact.attribute, family_of(fact.attribute)} & attributes
        or (fact.attribute not in ATTRIBUTES and _is_called(fact, request.words))
    ]
    if request.people and not (request.attributes or request.words):
        named = theirs
    if _unexplained(request, [*named, *others]):
        gives_another_value = any(said.attribute in attributes for said in request.states)
        return Meant(maybe=[] if gives_another_value else [*named])

    slots = [_slot(fact, request) for fact in named if not fact.scope]
    is_clear = len(set(slots)) == len(slots) or has("all_of_them", request.text)
    # "My old address" would take the new one with it.
    is_clear &= not (has("former", request.text) and any(fact.history for fact in named))
    return Meant([*named]) if is_clear else Meant(maybe=[*named])


def _by_words(request: _Request, snapshot: Snapshot) -> Meant:
    """The customer's clauses, and the notes, that hold all that the request says."""
    plainly: list[Searchable] = [
        note
        for note in snapshot.facts
        if note.attribute == "note" and _fits(request, Statement(note.text, subject=note.subject))
    ]
    doubtful: list[Searchable] = []
    for turn, said in _said_before(request, snapshot):
        facts = [fact for fact in snapshot.facts if plain(bare(fact.quote)) == plain(said.quote)]
        doubtful += [fact for fact in facts if fact.attribute != "note"]  # they were not named
        if not facts:
            is_business = has("order_record", said.quote) or has("problem", said.quote)
            clause = turn.model_copy(update={"text": said.quote})
            (doubtful if is_business else plainly).append(clause)

    wordings = {plain(record.text) for record in plainly}
    one_telling = len({record.id for record in plainly}) == 1 or len(wordings) == 1
    if plainly and (
        one_telling or has("all_of_them", request.text) or has("all_said", request.text)
    ):
        return Meant(plainly)
    return Meant(maybe=plainly or doubtful)


def _said_before(request: _Request, snapshot: Snapshot) -> Iterator[tuple[SavedTurn, Statement]]:
    for turn in snapshot.turns:
        if turn.role == "user" and _holds_all(turn.text, request.words):
            for said in read(turn.text):
                if unmarked(said.quote) and not asks_to_forget(said.quote) and _fits(request, said):
                    yield turn, said


def _fits(request: _Request, said: Statement) -> bool:
    """Whether a clause holds the request's words, and is on the attribute and person it names."""
    if not _holds_all(said.quote, request.words):
        return False
    if (request.people or request.attributes) and not request.is_about(said.subject):
        return False
    known = [ATTRIBUTES[name] for name in request.attributes]
    if any(one.hints and one.hints.search(said.quote) for one in known):
        return True
    if said.question:
        return False
    stated = {said.attribute, family_of(said.attribute or "")} & request.attributes
    return not known or bool(stated) or any(one.called.search(said.quote) for one in known)


def _attributes_in(text: str) -> tuple[set[str], str]:
    """The attributes that `text` names, and the rest of it. A longer name hides one inside it."""
    found = [(m.span(), [name]) for name, a in ATTRIBUTES.items() for m in a.called.finditer(text)]
    found += [(match.span(), [*_SIZES]) for match in MARKERS["any_size"].finditer(text)]
    outermost, reached, rest = set(), -1, list(text)
    for start, end in sorted({span for span, _ in found}, key=lambda span: (span[0], -span[1])):
        if end > reached:
            outermost.add((start, end))
            reached, rest[start:end] = end, " " * (end - start)
    attributes = {name for span, named in found if span in outermost for name in named}
    if any(family_of(name) == "preference" != name for name in attributes):
        attributes.discard("preference")
    return attributes, "".join(rest)


def _unexplained(request: _Request, records: Sequence[Searchable]) -> set[str]:
    """The request's words that are neither in these memories nor a way to speak of them."""
    rest = request.words - {term for record in records for term in terms(_described(record))}
    attributes = {getattr(record, "attribute", "") for record in records}
    attributes |= {family_of(name) for name in attributes}
    for known in (ATTRIBUTES[name] for name in attributes & ATTRIBUTES.keys()):
        for cue in known.cue.finditer(request.text):
            rest -= set(terms(cue[0]))
    return rest


def _described(record: Searchable) -> str:
    if not isinstance(record, Fact):
        return record.text
    known = ATTRIBUTES.get(record.attribute)
    names = known.label if known else [record.attribute.replace("_", " ")]
    return " ".join([record.text, record.subject, *_values(record), *names])


def _values(fact: Fact) -> list[str]:
    """Its value now and before, also without a plural's ending, as in "my peanut allergy"."""
    values = [fact.value, *(old.value for old in fact.history)]
    return [*values, *(value[:-1] for value in values if re.search("[a-z]{3}s$", value))]


def _slot(fact: Fact, request: _Request) -> str:
    """What a fact is one of. Two facts of a slot cannot be told apart by the request's words."""
    if not request.attributes and not request.words:
        return "person"
    if fact.attribute in _SIZES and request.attributes >= _SIZES:
        return "size"
    return fact.attribute if fact.attribute in request.attributes else family_of(fact.attribute)


def _is_called(fact: Fact, words: set[str]) -> bool:
    """Whether `words` name an attribute that a model has coined."""
    name = set(terms(fact.attribute.replace("_", " "))) - set(terms("favourite favorite preferred"))
    return fact.attribute not in ("note", "solution") and bool(name) and name <= words


def _holds_all(text: str, words: set[str]) -> bool:
    """Whether `text` has each word, or one of its family: "pregnant" for "pregnancy"."""
    stems = {term[:SAME_STEM] if term.isalpha() else term for term in terms(text)}
    return all((word[:SAME_STEM] if word.isalpha() else word) in stems for word in words)


def _content(text: str) -> set[str]:
    """The words that say what is to be forgotten."""
    for marker in ("asking", "meta", "filler"):
        text = MARKERS[marker].sub(" ", text)
    return set(terms(text))


def _once(records: Iterator[Searchable]) -> list[Searchable]:
    return list({(record.id, record.text): record for record in records}.values())
