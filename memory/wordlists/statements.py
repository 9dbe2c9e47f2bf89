"""Parsing a message clause by clause with rules: whom each is about, and how it is meant."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby, islice

from regulars.memory.records import SELF, Fact
from regulars.memory.wordlists.assertions import Assertion, ClauseContext, asserted, core, likewise
from regulars.memory.wordlists.lexicon import (
    ATTRIBUTES,
    CONJUNCTION,
    MARKERS,
    asks_to_forget,
    has,
    is_a_thing,
    people_in,
)
from regulars.text.sentences import clauses, ends_a_sentence, strip_punctuation
from regulars.text.words import normalize_text

LONGEST_CLAUSE = 300
MOST_CLAUSES = 200
MOST_ADDRESS_LINES = 8
LONGEST_CACHED = 1000

_FIRST_WORD = re.compile(r"\w{1,9}\b")


@dataclass(frozen=True)
class Statement:
    """One clause. It has an `attribute` and a `value` if it plainly states a fact."""

    quote: str
    sentence: int = 0
    """The number of its sentence in the message, from 0."""
    subject: str = SELF
    personal: bool = False
    """Whether it is about a person, such as the customer, or about a habit."""
    question: bool = False
    hedged: bool = False
    """Whether it is only a possibility or a supposition."""
    occasional: bool = False
    """Whether it holds for one occasion only, as in "just this once"."""
    corrects: bool = False
    """Whether it corrects something said earlier, as in "sorry, I meant"."""
    changes: bool = False
    """Whether it reports a change, as in "I have switched to"."""
    attribute: str | None = None
    value: str = ""
    negated: bool = False


def names_in(facts: Sequence[Fact]) -> dict[str, str]:
    """Map the proper names of the customer's people and pets to their subjects."""
    named = (fact for fact in facts if fact.attribute == "name" and fact.subject != SELF)
    return {normalize_text(fact.value): fact.subject for fact in named}


def parse_statements(
    text: str, known: Sequence[Fact] = (), *, after: str = "", note: bool = False
) -> list[Statement]:
    """Split `text` into clauses, each with the fact that it surely states, if any.

    `known` are the facts so far, oldest first, which give "now L" its meaning. `after` is the
    customer's previous message, which says who "she" is. `note` means that the text was given in
    order to be remembered.
    """
    if known or after or note or len(text) > LONGEST_CACHED:
        return _parse(text, known, after, note)
    return list(_parse_cached(text))


@lru_cache(maxsize=4096)
def _parse_cached(text: str) -> list[Statement]:
    return _parse(text, (), "", False)


def _parse(text: str, known: Sequence[Fact], after: str, note: bool) -> list[Statement]:
    names = names_in(known)
    statements: list[Statement] = []
    others = _others_in(after, names)
    them = others[0] if len(others) == 1 else None
    implied: str | None = them or SELF  # whom a clause with no subject is about
    for _, in_sentence in groupby(_bare_statements(text, known), lambda bare: bare.sentence):
        sentence = _Sentence.of(list(in_sentence), note)
        for index, bare in enumerate(sentence.clauses):
            clause = bare.quote.replace("’", "'")
            context = ClauseContext(
                names, them, sentence.is_lasting(index), note, sentence.is_asked(index)
            )
            is_read = len(clause) <= LONGEST_CLAUSE and not asks_to_forget(clause)
            facts = asserted(clause, context) if is_read else []
            if is_read and not facts and statements and len(statements[-1].quote) <= LONGEST_CLAUSE:
                facts = _inherited_allergies(bare, statements[-1], text, context)
            sure = [item for item in facts if sentence.is_sure(item, index)]
            stated = [_with_fact(bare, item, implied, known, note) for item in sure]
            if is_read and not facts and sentence.may_update(index):
                stated = [_update(bare, clause, [*known, *statements])]
            statements += [statement for statement in stated if statement] or [bare]

            names = names | {normalize_text(a.value): a.subject for a in sure if _names_another(a)}
            others = _others_in(clause, names)
            if subjects := [item.subject for item in facts if item.subject]:
                others = [item for item in dict.fromkeys(subjects) if item != SELF]
            if others:
                implied = them = others[0] if len(others) == 1 else None
            elif subjects or has("me", clause):
                implied = SELF
    return statements


def _inherited_allergies(
    bare: Statement, previous: Statement, text: str, context: ClauseContext
) -> list[Assertion]:
    """Return the allergies in "..., my son is".

    Both clauses are quoted, since one is not enough.
    """
    facts = likewise(bare.quote, previous.quote.replace("’", "'"), context)
    if not facts or bare.hedged or previous.question:
        return []
    start = text.find(previous.quote)
    end = text.find(bare.quote, start + len(previous.quote)) + len(bare.quote)
    return [replace(fact, quote=text[start:end]) for fact in facts]


@dataclass(frozen=True)
class _Sentence:
    """The clauses of one sentence, which can put each other's facts in doubt."""

    clauses: Sequence[Statement]
    is_a_note: bool
    is_hearsay: bool
    is_business: bool
    """Whether it is a request or a problem report, whose details may hold for one order only."""

    @classmethod
    def of(cls, statements: Sequence[Statement], note: bool) -> "_Sentence":
        text = ", ".join(clause.quote for clause in statements)
        is_business = has("request", text) or has("problem", text)
        return cls(statements, note, has("hearsay", text), is_business and not note)

    def is_lasting(self, index: int) -> bool:
        """Whether the clause is marked as worth keeping: as a habit, a note or an exception."""
        is_a_habit = any(has("habit", clause.quote) for clause in self.clauses[: index + 1][-2:])
        return self.is_a_note or is_a_habit or self.clauses[index].occasional

    def is_asked(self, index: int) -> bool:
        """Whether the clause is a question. A relative clause such as "who is allergic" is not."""
        clause = self.clauses[index]
        return clause.question and not (index > 0 and has("who", clause.quote))

    def may_update(self, index: int) -> bool:
        """Whether the clause may give an earlier fact a new value without naming its attribute."""
        clause = self.clauses[index]
        return (
            (clause.changes or clause.corrects) and self._is_plain(index) and not self.is_business
        )

    def is_sure(self, fact: Assertion, index: int) -> bool:
        """Whether a fact in the clause is certain enough to store.

        An allergy is stored unless it is part of a supposition, and denied only if there is no
        doubt at all.
        """
        clause = self.clauses[index]
        if fact.is_an_allergy:
            is_supposed = index > 0 and self.clauses[index - 1].hedged and not fact.subject
            return not is_supposed
        if not self._is_plain(index):
            return False
        if fact.attribute == "allergy":
            return bool(fact.subject) and not any(c.question or c.hedged for c in self.clauses)
        if fact.subject or self.is_lasting(index):
            return True
        is_news = clause.changes and fact.attribute.endswith(("size", "city"))
        is_meant = clause.personal or is_news or fact.attribute in ("warranty", "arrived")
        return is_meant and not self.is_business

    def _is_plain(self, index: int) -> bool:
        """Whether the clause is a plain statement: no question, supposition, hearsay or past."""
        clause = self.clauses[index]
        follows_past = index > 0 and has("past", self.clauses[index - 1].quote)
        is_past = follows_past and not has("change", clause.quote)
        return not (clause.question or clause.hedged or self.is_hearsay or is_past)


def _with_fact(
    bare: Statement, fact: Assertion, implied: str | None, known: Sequence[Fact], note: bool
) -> Statement | None:
    """Return the clause with its fact filled in, or None if its subject is unclear."""
    subject = fact.subject or _unnamed_subject(bare.quote, fact, implied, known, note)
    if subject is None:
        return None
    return replace(
        bare,
        quote=fact.quote or bare.quote,
        changes=bare.changes and not fact.quote,
        subject=subject,
        attribute=fact.attribute,
        value=fact.value,
        negated=fact.negated,
    )


def _unnamed_subject(
    clause: str, fact: Assertion, implied: str | None, known: Sequence[Fact], note: bool
) -> str | None:
    """Infer the subject of a clause that names none, or return None if it is unclear."""
    if fact.attribute == "arrived":
        return "order"
    if fact.attribute == "warranty":
        return next((old.subject for old in reversed(known) if old.attribute == "bought"), None)
    first = _FIRST_WORD.match(core(clause).lower())
    verb = first[0] if first else ""
    if verb == "am" or ATTRIBUTES[fact.attribute].habit_patterns:
        return SELF
    is_anothers = verb in ("is", "has", "who", "wears", "likes", "loves") and not note
    return None if verb == "like" or (is_anothers and implied == SELF) else implied


def _update(bare: Statement, clause: str, earlier: Sequence[Fact | Statement]) -> Statement | None:
    """Read the clause as a new value for the latest fact that it fits: "sorry, I meant 42".

    People also "move" to a new tool or team, so a move changes a city only if one is known.
    """
    moved = MARKERS["moved"].match(core(clause))
    value = MARKERS["instead"].sub("", core(clause)).rstrip("码号")
    for fact in reversed(earlier):
        attribute = ATTRIBUTES.get(fact.attribute or "")
        if attribute is None or attribute.many or (bare.personal and fact.subject != bare.subject):
            continue
        about = replace(bare, subject=fact.subject, attribute=attribute.name)
        if moved and attribute.name == "city" and moved["old"] in (None, fact.value):
            return replace(about, value=moved["new"])
        is_alike = not value.isdigit() or len(value) == len(fact.value.partition(".")[0])
        if attribute.values and attribute.values.fullmatch(value) and is_alike:
            return replace(about, value=value)
    return None


def _others_in(text: str, names: Mapping[str, str]) -> list[str]:
    """Return the people and pets, other than the customer, that `text` mentions."""
    return list(dict.fromkeys(person for person, _ in people_in(text, names)))


def _names_another(fact: Assertion) -> bool:
    """Whether the assertion gives the name of somebody other than the customer."""
    return fact.attribute == "name" and fact.subject not in ("", SELF)


def only_of(value: str, text: str, listed: Sequence[str]) -> str:
    """Return `text` with its list of values reduced to `value`, so that it states one fact."""
    items = sorted({item for item in listed if item}, key=len, reverse=True)
    if len(items) < 2:
        return text
    item = rf"(?:(?:an?|the|some) )?(?:{'|'.join(map(re.escape, items))})"
    return re.sub(
        rf"{item}(?:(?:{CONJUNCTION.pattern}){{1,3}}{item})+", lambda _: value, text, count=1
    )


@lru_cache(maxsize=4096)
def may_be_worth_remembering(text: str) -> bool:
    """Whether `text` may hold something to remember.

    Greetings, thanks, questions that speak of nobody and questions about the past do not.
    """
    return any(
        not has("small_talk", said.quote)
        and (not said.question or (said.personal and not has("recollect", said.quote)))
        for said in _bare_statements(text, ())
    )


def _bare_statements(text: str, known: Sequence[Fact]) -> Iterator[Statement]:
    """Yield each clause with its subject and flags, but with no fact yet.

    A subject carries over until another is named, and a supposition until its sentence ends.
    """
    names = names_in(known)
    other = next((fact.subject for fact in known[-1:] if fact.subject != SELF), None)
    last = Statement("")
    for part in islice(_split_clauses(text), MOST_CLAUSES):
        clause = part.replace("’", "'")[: LONGEST_CLAUSE + 1]
        subject = _subject(clause, names, other)
        other = subject if subject not in (None, SELF) else other
        usual = has("habit", clause) and not has("hedge", clause)
        last = Statement(
            strip_punctuation(part),
            last.sentence,
            subject or last.subject,
            personal=bool(subject) or usual or last.personal,
            question=has("question", clause),
            hedged=has("hedge", clause) or (last.hedged and not usual),
            occasional=has("occasion", clause) or (last.occasional and not usual),
            corrects=has("correction", clause) or last.corrects,
            changes=has("change", clause) or last.changes,
        )
        if last.quote:
            yield last
        if ends_a_sentence(part):
            last = Statement("", last.sentence + 1, last.subject, corrects=last.corrects)
        if has("gone", clause):  # whoever was given the thing is not who the rest is about
            last = replace(last, subject=SELF)


def _split_clauses(text: str) -> Iterator[str]:
    """Yield the clauses, split where a second statement begins, but not within "my wife and I"."""
    waiting = ""
    for clause in _with_whole_addresses(clauses(text)):
        is_cut_short = clause.endswith(" ") and clause[-2:-1].isalpha() and not waiting
        if is_cut_short and MARKERS["relative"].fullmatch(core(clause[:LONGEST_CLAUSE])):
            waiting = clause
            continue
        yield from MARKERS["next_statement"].split(waiting + clause)
        waiting = ""
    yield from filter(None, [waiting])


def _with_whole_addresses(parts: Sequence[str]) -> Iterator[str]:
    """Yield the clauses, with a town and a postcode joined to the street before them."""
    index = 0
    while index < len(parts):
        end = index + 1
        if _gives_a_street(parts[index]):
            for ahead in range(index + 1, min(index + MOST_ADDRESS_LINES, len(parts))):
                if not has("line_goes_on", parts[ahead - 1]):
                    break
                if _is_an_address_line(parts[ahead]):
                    end = ahead + 1
                elif has("me", parts[ahead]) or has("question", parts[ahead]):
                    break
        yield "".join(parts[index:end])
        index = end


def _gives_a_street(clause: str) -> bool:
    """Whether the clause states a street address that may continue in the next clause."""
    if len(clause) > LONGEST_CLAUSE or not has("line_goes_on", clause):
        return False
    facts = asserted(clause, ClauseContext({}, lasting=True)) if re.search(r"\d", clause) else []
    return any(fact.attribute == "address" for fact in facts)


def _is_an_address_line(clause: str) -> bool:
    """Whether the clause could be a further line of an address, such as a town."""
    words = strip_punctuation(clause)
    other_talk = ("me", "question", "small_talk", "request", "adverse")
    if any(has(marker, clause) for marker in other_talk):
        return False
    if MARKERS["address_line"].match(words):
        return True
    return is_a_thing(words) and not asserted(words, ClauseContext({}, lasting=True))


def _subject(clause: str, names: Mapping[str, str], other: str | None) -> str | None:
    """Return whom the clause names as its subject, if anybody. `other` is who "she" would be."""
    people = sorted(people_in(clause, names), key=lambda mention: mention[1])
    if has("myself", clause):
        return SELF
    if people:
        person, (_, end) = people[-1]
        speaker_follows = re.search(r"\bI(?:'m| am| wear| need| take)\b|说我", clause[end:])
        return SELF if speaker_follows else person
    if other and has("them", clause):
        return other
    return SELF if has("me", clause) else None
