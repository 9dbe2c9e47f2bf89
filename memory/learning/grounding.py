"""Whether what a model proposes rests on the customer's own words. Pure functions."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from regulars.memory.language.lexicon import (
    ATTRIBUTES,
    MARKERS,
    PEOPLE,
    family_of,
    has,
    people_in,
    same_person,
    size_name,
)
from regulars.memory.language.statements import Statement, read
from regulars.memory.language.words import bare, clauses, mentions, plain, terms
from regulars.memory.records import Fact, SavedTurn
from regulars.memory.store.snapshot import Snapshot

SHARE_SAID = 0.6
_CUSTOMER = set(terms("customer user 顾客 客户 用户"))

_DIGITS = "零一二三四五六七八九"
_CHINESE_NUMBER = re.compile(f"(?=[{_DIGITS}十])(?:([{_DIGITS}])?(十))?([{_DIGITS}])?")


def quote_in(turn: SavedTurn, quote: str) -> str | None:
    """The quote, or the clause that it was pieced together from."""
    if turn.role != "user" or not _letters(quote):
        return None
    if _letters(quote) in _letters(turn.text):
        return quote.strip()
    wanted = set(terms(quote))
    return next((bare(c) for c in clauses(turn.text) if wanted and wanted <= set(terms(c))), None)


def gives_value(turn: SavedTurn, value: str, snapshot: Snapshot, known: Sequence[str]) -> bool:
    """Whether the turn holds the value, or points back to it. A date always passes."""
    said, said_terms = _in_all_forms(turn.text)
    wanted = set(terms(value))
    if mentions(said, value) or re.match(r"\d{4}-\d\d", value):
        return True
    if wanted and len(wanted & said_terms) * 2 >= len(wanted):
        return True
    before = [t for t in snapshot.transcript(turn.thread_id) if t.position < turn.position][-2:]
    if has("small_talk", turn.text) and not (before and confirms(turn, before[-1])):
        return False
    return any(mentions(text, value) for text in (*known, *(t.text for t in before)))


def confirms(turn: SavedTurn, before: SavedTurn) -> bool:
    questions = [part for part in clauses(before.text) if has("question", part)]
    about_them = any(a.cue.search(part) for part in questions for a in ATTRIBUTES.values())
    return before.role != "user" and about_them and has("assent", turn.text)


def contradicts(clause: str, attribute: str, value: str, *, negated: bool) -> bool:
    """Whether the rules read the opposite of that value in `clause`."""
    if negated and attribute == "allergy" and has("hearsay", clause):
        return True
    return {said.negated for said in _readings(clause, attribute, value)} == {not negated}


def other_person(clause: str, attribute: str, value: str) -> str | None:
    """The relative or friend of whom the rules read that value in `clause`, if they do."""
    subjects = {said.subject for said in _readings(clause, attribute, value)}
    is_plain = len(subjects) == 1 and subjects <= set(PEOPLE) and not has("with_me", clause)
    return subjects.pop() if is_plain else None


def _readings(clause: str, attribute: str, value: str) -> list[Statement]:
    return [
        said
        for said in read(clause)
        if family_of(said.attribute or "") == family_of(attribute)
        and set(terms(said.value)) == set(terms(value))
    ]


def clause_around(turn: SavedTurn, quote: str) -> str:
    """The whole clause of which `quote` is a part, since a part can leave out a "not"."""
    return next((c for c in clauses(turn.text) if _letters(quote) in _letters(c)), quote)


def sound_text(text: str, turn: SavedTurn, fact: Fact, names: Mapping[str, str]) -> str:
    """The model's sentence, if it has the fact's subject, value and negation; or else the quote."""
    if _says_it(text, fact, names) and not _adds_to(text, turn, fact):
        return text
    return fact.quote if mentions(fact.quote, fact.value) else f"{fact.quote} ({fact.value})"


def states(message: str, claim: str) -> bool | None:
    """Whether `message` states `claim`: its words, its subject and its negation.

    None if it does not speak of that at all.
    """
    wanted = set(terms(claim)) - _CUSTOMER
    if not mentions(message, claim):
        if len(wanted & set(terms(message))) < max(SHARE_SAID * len(wanted), 1):
            return None
        if _figures(claim) - _figures(f"{message} {_in_digits(message)}"):
            return False
    said = read(message)
    return all(_is_among(part, said, message) for part in read(claim) if terms(part.quote))


def _is_among(part: Statement, said: Sequence[Statement], message: str) -> bool:
    """Whether the clause that is most like `part` is meant as it is, and about the same person."""
    if part.value and not _has_value(message, part.value):
        return False
    words = set(terms(part.quote))

    def likeness(clause: Statement) -> tuple[bool, int]:
        has_value = bool(part.value) and _has_value(clause.quote, part.value)
        return has_value, len(words & set(terms(clause.quote)))

    source = max(reversed(said), key=likeness, default=part)
    asked_to = has("note_this", source.quote)
    if (source.hedged and not part.hedged) or (source.question and not (part.question or asked_to)):
        return False
    if not same_person(source.subject, part.subject) or _is_past(source) != _is_past(part):
        return False
    if part.attribute and part.negated and has("hearsay", source.quote):
        return False
    if part.attribute and contradicts(
        source.quote, part.attribute, part.value, negated=part.negated
    ):
        return False
    return _is_negative(source.quote) == _is_negative(part.quote) or (
        part.attribute == source.attribute is not None and part.negated == source.negated
    )


def _is_past(said: Statement) -> bool:
    return has("past", said.quote) and not (said.attribute or has("change", said.quote))


def _is_negative(clause: str) -> bool:
    """Whether it denies something. A leading "don't forget" does not."""
    return has("negation", MARKERS["reminder"].sub(" ", clause))


def _has_value(text: str, value: str) -> bool:
    said, said_terms = _in_all_forms(text)
    is_there = bool(terms(value)) and said_terms.issuperset(terms(value))
    return is_there or mentions(said, value) or mentions(said, size_name(value))


@lru_cache(maxsize=256)
def _in_all_forms(text: str) -> tuple[str, frozenset[str]]:
    """`text` followed by the other spellings of its numbers and sizes, and its terms."""
    said = f"{text} {_in_digits(text)} {' '.join(map(size_name, terms(text)))}"
    return said, frozenset(terms(said))


def _says_it(text: str, fact: Fact, names: Mapping[str, str]) -> bool:
    people = [person for person, _ in people_in(text, names)]
    names_them = any(same_person(fact.subject, person) for person in people)
    if not _has_value(text, fact.value) or (fact.subject in PEOPLE and not names_them):
        return False
    if fact.negated:
        return has("negation", text) or has("adverse", text)
    return not contradicts(text, fact.attribute, fact.value, negated=False)


def _adds_to(text: str, turn: SavedTurn, fact: Fact) -> bool:
    """Whether the sentence has a figure, or a whole clause, that the customer did not give."""
    said = f"{turn.text} {_in_digits(turn.text)} {fact.value} {fact.scope or ''}"
    undated = re.sub(r"\d{4}-\d\d-\d\d", " ", text)
    if _figures(undated) - _figures(said):
        return True
    parts = clauses(text)
    return len(parts) > 1 and any(set(terms(part)).isdisjoint(terms(said)) for part in parts)


def _figures(text: str) -> set[str]:
    return set(re.findall(r"\d+", plain(text)))


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", plain(text))


def _in_digits(text: str) -> str:
    """The Chinese numbers below a hundred that are in `text`."""
    numbers = []
    for tens, ten, ones in _CHINESE_NUMBER.findall(text):
        count = (_DIGITS.index(tens) if tens else 1) if ten else 0
        numbers.append(str(count * 10 + _DIGITS.index(ones or "零")))
    return " ".join(numbers)
