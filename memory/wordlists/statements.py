"""Reading a message clause by clause with rules: whom each is about, and how it is meant."""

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
    subject: str = SELF
    personal: bool = False
    question: bool = False
    hedged: bool = False
    occasional: bool = False
    corrects: bool = False
    changes: bool = False
    attribute: str | None = None
    value: str = ""
    negated: bool = False


def names_in(facts: Sequence[Fact]) -> dict[str, str]:
    """The proper names of the customer's people and pets, each with its bearer."""
    named = (fact for fact in facts if fact.attribute == "name" and fact.subject != SELF)
    return {normalize_text(fact.value): fact.subject for fact in named}


def read(
    text: str, known: Sequence[Fact] = (), *, after: str = "", note: bool = False
) -> list[Statement]:
    """The clauses of `text`, each with the fact that it surely states, if any.

    `known` are the facts so far, oldest first, which give "now L" its meaning. The customer's
    message before, `after`, says who "she" is. A `note` was given in order to be remembered.
    """
    if known or after or note or len(text) > LONGEST_CACHED:
        return _read(text, known, after, note)
    return list(_read_alone(text))


@lru_cache(maxsize=4096)
def _read_alone(text: str) -> list[Statement]:
    return _read(text, (), "", False)


def _read(text: str, known: Sequence[Fact], after: str, note: bool) -> list[Statement]:
    names = names_in(known)
    found: list[Statement] = []
    others = _others_in(after, names)
    them = others[0] if len(others) == 1 else None
    implied: str | None = them or SELF  # whom a clause with no subject is about
    for _, frames in groupby(_frames(text, known), lambda frame: frame.sentence):
        sentence = _Sentence.of(list(frames), note)
        for at, frame in enumerate(sentence.clauses):
            clause = frame.quote.replace("’", "'")
            context = ClauseContext(
                names, them, sentence.is_lasting(at), note, sentence.is_asked(at)
            )
            is_read = len(clause) <= LONGEST_CLAUSE and not asks_to_forget(clause)
            facts = asserted(clause, context) if is_read else []
            if is_read and not facts and found and len(found[-1].quote) <= LONGEST_CLAUSE:
                facts = _taken_over(frame, found[-1], text, context)
            sure = [one for one in facts if sentence.is_sure(one, at)]
            stated = [_stated(frame, one, implied, known, note) for one in sure]
            if is_read and not facts and sentence.may_update(at):
                stated = [_update(frame, clause, [*known, *found])]
            found += [said for said in stated if said] or [frame]

            names = names | {normalize_text(a.value): a.subject for a in sure if _names_another(a)}
            others = _others_in(clause, names)
            if subjects := [one.subject for one in facts if one.subject]:
                others = [one for one in dict.fromkeys(subjects) if one != SELF]
            if others:
                implied = them = others[0] if len(others) == 1 else None
            elif subjects or has("me", clause):
                implied = SELF
    return found


def _taken_over(
    frame: Statement, previous: Statement, text: str, context: ClauseContext
) -> list[Assertion]:
    """The allergies of "..., my son is". Both clauses are quoted, as it means nothing alone."""
    facts = likewise(frame.quote, previous.quote.replace("’", "'"), context)
    if not facts or frame.hedged or previous.question:
        return []
    start = text.find(previous.quote)
    end = text.find(frame.quote, start + len(previous.quote)) + len(frame.quote)
    return [replace(fact, quote=text[start:end]) for fact in facts]


@dataclass(frozen=True)
class _Sentence:
    """The clauses around a statement, which can put it in doubt."""

    clauses: Sequence[Statement]
    is_a_note: bool
    is_hearsay: bool
    is_business: bool

    @classmethod
    def of(cls, said: Sequence[Statement], note: bool) -> "_Sentence":
        text = ", ".join(clause.quote for clause in said)
        is_business = has("request", text) or has("problem", text)
        return cls(said, note, has("hearsay", text), is_business and not note)

    def is_lasting(self, at: int) -> bool:
        is_a_habit = any(has("habit", clause.quote) for clause in self.clauses[: at + 1][-2:])
        return self.is_a_note or is_a_habit or self.clauses[at].occasional

    def is_asked(self, at: int) -> bool:
        """Whether it is a question, which "who is allergic" after a comma is not."""
        clause = self.clauses[at]
        return clause.question and not (at > 0 and has("who", clause.quote))

    def may_update(self, at: int) -> bool:
        clause = self.clauses[at]
        return (clause.changes or clause.corrects) and self._is_plain(at) and not self.is_business

    def is_sure(self, fact: Assertion, at: int) -> bool:
        """An allergy is kept unless its own clause doubts it, and ended only beyond all doubt."""
        clause = self.clauses[at]
        if fact.is_an_allergy:
            is_supposed = at > 0 and self.clauses[at - 1].hedged and not fact.subject
            return not is_supposed
        if not self._is_plain(at):
            return False
        if fact.attribute == "allergy":
            return bool(fact.subject) and not any(c.question or c.hedged for c in self.clauses)
        if fact.subject or self.is_lasting(at):
            return True
        is_news = clause.changes and fact.attribute.endswith(("size", "city"))
        is_meant = clause.personal or is_news or fact.attribute in ("warranty", "arrived")
        return is_meant and not self.is_business

    def _is_plain(self, at: int) -> bool:
        clause = self.clauses[at]
        follows_past = at > 0 and has("past", self.clauses[at - 1].quote)
        is_past = follows_past and not has("change", clause.quote)
        return not (clause.question or clause.hedged or self.is_hearsay or is_past)


def _stated(
    frame: Statement, fact: Assertion, implied: str | None, known: Sequence[Fact], note: bool
) -> Statement | None:
    """The clause with its fact. None if it cannot be told whose that is."""
    subject = fact.subject or _unnamed_subject(frame.quote, fact, implied, known, note)
    if subject is None:
        return None
    return replace(
        frame,
        quote=fact.quote or frame.quote,
        changes=frame.changes and not fact.quote,
        subject=subject,
        attribute=fact.attribute,
        value=fact.value,
        negated=fact.negated,
    )


def _unnamed_subject(
    clause: str, fact: Assertion, implied: str | None, known: Sequence[Fact], note: bool
) -> str | None:
    if fact.attribute == "arrived":
        return "order"
    if fact.attribute == "warranty":
        return next((old.subject for old in reversed(known) if old.attribute == "bought"), None)
    first = _FIRST_WORD.match(core(clause).lower())
    verb = first[0] if first else ""
    if verb == "am" or ATTRIBUTES[fact.attribute].usually:
        return SELF
    is_anothers = verb in ("is", "has", "who", "wears", "likes", "loves") and not note
    return None if verb == "like" or (is_anothers and implied == SELF) else implied


def _update(frame: Statement, clause: str, old: Sequence[Fact | Statement]) -> Statement | None:
    """A new value for the latest fact that it fits, as in "sorry, I meant 42".

    One also moves to a new tool or team, so a move only changes a place that is known.
    """
    moved = MARKERS["moved"].match(core(clause))
    value = MARKERS["instead"].sub("", core(clause)).rstrip("码号")
    for fact in reversed(old):
        attribute = ATTRIBUTES.get(fact.attribute or "")
        if (
            attribute is None
            or attribute.many
            or (frame.personal and fact.subject != frame.subject)
        ):
            continue
        about = replace(frame, subject=fact.subject, attribute=attribute.name)
        if moved and attribute.name == "city" and moved["old"] in (None, fact.value):
            return replace(about, value=moved["new"])
        is_alike = not value.isdigit() or len(value) == len(fact.value.partition(".")[0])
        if attribute.values and attribute.values.fullmatch(value) and is_alike:
            return replace(about, value=value)
    return None


def _others_in(text: str, names: Mapping[str, str]) -> list[str]:
    return list(dict.fromkeys(person for person, _ in people_in(text, names)))


def _names_another(fact: Assertion) -> bool:
    return fact.attribute == "name" and fact.subject not in ("", SELF)


def only_of(value: str, text: str, listed: Sequence[str]) -> str:
    """`text` with its list of values cut down to `value`, so that one row is one fact."""
    items = sorted({item for item in listed if item}, key=len, reverse=True)
    if len(items) < 2:
        return text
    item = rf"(?:(?:an?|the|some) )?(?:{'|'.join(map(re.escape, items))})"
    return re.sub(
        rf"{item}(?:(?:{CONJUNCTION.pattern}){{1,3}}{item})+", lambda _: value, text, count=1
    )


@lru_cache(maxsize=4096)
def tells_something(text: str) -> bool:
    """Whether `text` may hold something to remember.

    Greetings, thanks, questions that speak of nobody and questions about the past do not.
    """
    return any(
        not has("small_talk", said.quote)
        and (not said.question or (said.personal and not has("recollect", said.quote)))
        for said in _frames(text, ())
    )


def _frames(text: str, known: Sequence[Fact]) -> Iterator[Statement]:
    """Each clause, with whom it is about and how it is meant.

    A subject lasts until another is named, and a supposition until its sentence ends.
    """
    names = names_in(known)
    other = next((fact.subject for fact in known[-1:] if fact.subject != SELF), None)
    last = Statement("")
    for part in islice(_parts(text), MOST_CLAUSES):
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


def _parts(text: str) -> Iterator[str]:
    """Its clauses, cut where a second statement begins, but not within "my wife and I"."""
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
    """The clauses, with the town and the postcode joined to the street before them."""
    at = 0
    while at < len(parts):
        end = at + 1
        if _gives_a_street(parts[at]):
            for ahead in range(at + 1, min(at + MOST_ADDRESS_LINES, len(parts))):
                if not has("line_goes_on", parts[ahead - 1]):
                    break
                if _is_an_address_line(parts[ahead]):
                    end = ahead + 1
                elif has("me", parts[ahead]) or has("question", parts[ahead]):
                    break
        yield "".join(parts[at:end])
        at = end


def _gives_a_street(clause: str) -> bool:
    if len(clause) > LONGEST_CLAUSE or not has("line_goes_on", clause):
        return False
    facts = asserted(clause, ClauseContext({}, lasting=True)) if re.search(r"\d", clause) else []
    return any(fact.attribute == "address" for fact in facts)


def _is_an_address_line(clause: str) -> bool:
    words = strip_punctuation(clause)
    other_talk = ("me", "question", "small_talk", "request", "adverse")
    if any(has(marker, clause) for marker in other_talk):
        return False
    if MARKERS["address_line"].match(words):
        return True
    return is_a_thing(words) and not asserted(words, ClauseContext({}, lasting=True))


def _subject(clause: str, names: Mapping[str, str], other: str | None) -> str | None:
    people = sorted(people_in(clause, names), key=lambda found: found[1])
    if has("myself", clause):
        return SELF
    if people:
        person, (_, end) = people[-1]
        speaker_follows = re.search(r"\bI(?:'m| am| wear| need| take)\b|说我", clause[end:])
        return SELF if speaker_follows else person
    if other and has("them", clause):
        return other
    return SELF if has("me", clause) else None
