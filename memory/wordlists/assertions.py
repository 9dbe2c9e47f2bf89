"""Parsing the facts that one clause plainly asserts: a subject, a known wording, and nothing else.

A wording must match the whole clause. So "I was vegan once" and "they say I love wool" need no rule
against them: they match no wording, and assert nothing. Allergies are the exception: see
`allergies.py`.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import takewhile

from regulars.memory.records import SELF
from regulars.memory.wordlists.allergies import AllergyMention, holds, mentions_in
from regulars.memory.wordlists.lexicon import (
    ALLERGY_WORDS,
    ATTRIBUTES,
    CONJUNCTION,
    MARKERS,
    Attribute,
    has,
    is_a_thing,
    subject_for_name,
)
from regulars.text.sentences import strip_punctuation
from regulars.text.words import is_a_place, normalize_text

_AND = re.compile(r" and |[和跟]")
_ARTICLE = re.compile(r"^(?:an?|some|all|most) ", re.IGNORECASE)


@dataclass(frozen=True)
class Assertion:
    """One fact that a clause asserts."""

    attribute: str
    value: str
    negated: bool = False
    subject: str = ""
    """Whom it is about, or "" if the clause does not say."""
    quote: str = ""
    """The text that states it, or "" if that is the whole clause."""

    @property
    def is_an_allergy(self) -> bool:
        return self.attribute == "allergy" and not self.negated


@dataclass(frozen=True)
class ClauseContext:
    """What the surrounding text says about how to read a clause."""

    names: Mapping[str, str]
    """The subject that each known proper name stands for."""
    them: str | None = None
    """The subject that "he" or "she" would mean."""
    lasting: bool = False
    """Whether the clause is known to apply beyond the current order."""
    note: bool = False
    """Whether the text is a note, which may call the customer "the user"."""
    asked: bool = False
    """Whether the clause is a question."""


@dataclass(frozen=True)
class _Subject:
    """The `people` that a clause begins with, and the `rest` of the clause."""

    people: tuple[str, ...]
    rest: str
    owns: bool = False
    """Whether it begins with a possessive, such as "my" and not "I"."""
    names: tuple[Assertion, ...] = ()
    """Any names given in passing, as in "my son Tom"."""


def asserted(clause: str, context: ClauseContext) -> list[Assertion]:
    """Return the facts that the clause asserts."""
    text = core(clause)
    subject = _parse_subject(text, context)
    facts = (_assertions_about(subject, context) if subject else []) or _parse_predicate(
        text, context
    )
    if context.asked or has("hedge", clause):
        facts = [fact for fact in facts if not fact.is_an_allergy]
    names = subject.names if subject else ()
    return list(dict.fromkeys([*names, *facts, *_allergies(clause, context)]))


def likewise(clause: str, previous: str, context: ClauseContext) -> list[Assertion]:
    """Return the allergies that a clause such as "my son is" inherits from the `previous` one."""
    match = ALLERGY_WORDS["likewise"].fullmatch(core(clause))
    who = _parse_subject(match[match.lastgroup or 0], context) if match else None
    if who is None or who.rest or context.asked:
        return []
    allergens = [fact.value for fact in asserted(previous, context) if fact.attribute == "allergy"]
    return [
        Assertion("allergy", value, subject=person)
        for person in who.people
        for value in dict.fromkeys(allergens)
    ]


def core(clause: str) -> str:
    """Return the clause without the filler around it, such as "by the way"."""
    text = MARKERS["lead_in"].sub("", strip_punctuation(clause))
    while (shorter := strip_punctuation(MARKERS["afterthought"].sub("", text))) != text:
        text = shorter
    return text


def _parse_subject(text: str, context: ClauseContext) -> _Subject | None:
    """Parse the start of `text` as one person, or as two joined by "and"."""
    first = _person(text, context)
    joined = _AND.match(first.rest) if first else None
    second = _person(first.rest[joined.end() :], context) if first and joined else None
    if first and second:
        return replace(
            second, people=first.people + second.people, names=first.names + second.names
        )
    return first


def _person(text: str, context: ClauseContext) -> _Subject | None:
    """Parse the start of `text` as one person: a relative, a pronoun or a known name."""
    if context.note and (user := MARKERS["the_user"].match(text)):
        english = "my" if user["owns"] else "I"
        pronoun = "我" if user["han"] else english
        text = pronoun + text[user.end() :]
    if match := MARKERS["relative"].match(text):
        person = subject_for_name(match["latin"] or match["han"], {})
        name = match["name"] or match["han_name"]
        is_a_name = name and not name.islower()
        names = (Assertion("name", name, subject=person, quote=match[0]),) if is_a_name else ()
        return _Subject((person,), text[match.end() :], names=names)
    if match := MARKERS["pronoun"].match(text):
        who = context.them if match["them"] else SELF
        return _Subject((who,), text[match.end() :], bool(match["owns"])) if who else None
    for name, bearer in context.names.items():
        if re.match(rf"{re.escape(name)}(?![a-z])", text, re.IGNORECASE):
            return _Subject((bearer,), text[len(name) :])
    return None


def _assertions_about(subject: _Subject, context: ClauseContext) -> list[Assertion]:
    """Return what the rest of the clause asserts, once for each person in its subject."""
    facts = _parse_predicate(f"my{subject.rest}" if subject.owns else subject.rest, context)
    return [replace(fact, subject=fact.subject or who) for who in subject.people for fact in facts]


def _parse_predicate(rest: str, context: ClauseContext) -> list[Assertion]:
    """Return what the text after the subject asserts."""
    text = MARKERS["link"].sub("", rest)
    for attribute in ATTRIBUTES.values():
        wordings = attribute.statement_patterns
        if context.lasting:
            wordings += attribute.habit_patterns
        for match in filter(None, (wording.fullmatch(text) for wording in wordings)):
            if facts := _assertions(attribute, match):
                return facts
    return _detail(text)


def _detail(rest: str) -> list[Assertion]:
    """Parse an attribute's name followed by a value of the right form: "shoe size is 41"."""
    text = MARKERS["usual"].sub("", rest)
    for attribute in ATTRIBUTES.values():
        match = attribute.name_and_value.fullmatch(text) if attribute.name_and_value else None
        if match and (facts := _assertions(attribute, match)):
            return facts
    return []


def _allergies(clause: str, context: ClauseContext) -> Iterator[Assertion]:
    """Yield the allergies that the clause asserts anywhere in it."""
    for mention in mentions_in(_without_afterthoughts(clause)):
        whose = _sufferer(mention, context)
        if whose and holds(mention, in_a_question=context.asked):
            yield from whose.names
            for person in whose.people:
                yield from (Assertion("allergy", v, subject=person) for v in mention.allergens)


def _without_afterthoughts(clause: str) -> str:
    """Return the clause's `core`, but keep any trailing filler that is about an allergy."""
    text = core(clause)
    left_out = strip_punctuation(clause).partition(text)[2] if text else ""
    return text + left_out if ALLERGY_WORDS["cue"].search(left_out) else text


def _sufferer(mention: AllergyMention, context: ClauseContext) -> _Subject | None:
    """Return whose allergy it is: the last person mentioned, or None if nobody in particular."""
    before = mention.before
    last = _last_subject(before, context) or _Subject(("",), before)
    if ALLERGY_WORDS["anybody"].search(last.rest) or ALLERGY_WORDS["unknown"].search(last.rest):
        return None
    if described := ALLERGY_WORDS["person"].match(mention.after.lstrip(" 的")):
        return _Subject((subject_for_name(described["person"], {}),), "")
    if other := ALLERGY_WORDS["person"].search(last.rest):
        is_anothers = last.people != ("",) and last.rest.startswith(("'s ", "的", "家"))
        return None if is_anothers else _Subject((subject_for_name(other["person"], {}),), "")
    stranger = ALLERGY_WORDS["stranger"].match(last.rest)
    if stranger and (last.owns or last.people == ("",)) and not mention.needs_a_person:
        name = stranger["name"] or stranger["han"]
        return _Subject((normalize_text(name),), "") if is_a_thing(name) else last
    if mention.needs_a_person and MARKERS["link"].sub("", last.rest):
        return None
    return last


def _last_subject(text: str, context: ClauseContext) -> _Subject | None:
    """Return the person mentioned closest to the end of `text`."""
    starts = [0, *(match.start() for match in ALLERGY_WORDS["subject"].finditer(text))]
    for name in context.names:
        named = re.finditer(rf"(?<![a-z]){re.escape(name)}", text, re.IGNORECASE)
        starts += [match.start() for match in named]
    subjects = (_parse_subject(text[start:], context) for start in sorted(starts))
    return min(filter(None, subjects), key=lambda subject: len(subject.rest), default=None)


def _assertions(attribute: Attribute, match: re.Match[str]) -> list[Assertion]:
    """Return an assertion for each value in a matched wording."""
    groups = match.groupdict()
    values = _listed(attribute, match["value"]) if attribute.many else [match["value"].strip()]
    if groups.get("place") and not is_a_place(groups["place"]):
        return []
    if attribute.name == "name" and not is_a_thing(match["value"]):
        return []
    is_about_customer = attribute.kind == "procedure" or groups.get("me")
    subject = normalize_text(groups.get("thing") or groups.get("of") or "")
    if not subject and is_about_customer:
        subject = SELF
    negated = groups.get("no") is not None
    return [Assertion(_kind(attribute, v, match[0]), v, negated, subject) for v in values]


def _listed(attribute: Attribute, text: str) -> list[str]:
    """Split a list into its values.

    Allergens are taken up to the first item that is not a thing. For other attributes, such an item
    rejects the whole list.
    """
    if attribute.kind == "procedure" or (attribute.keeps_negation and has("pointer", text)):
        return [text]
    items = [_ARTICLE.sub("", core(item)) for item in CONJUNCTION.split(text) if item]
    if attribute.name == "allergy":
        items = [ALLERGY_WORDS["around"].sub("", item) for item in items]
        return list(takewhile(is_a_thing, items))
    # In "red or green tea", red is not a thing of its own.
    shares_a_noun = items and " " in items[-1] and " " not in items[0]
    return items if all(map(is_a_thing, items)) and not shares_a_noun else []


def _kind(attribute: Attribute, value: str, wording: str) -> str:
    """Return the attribute for a value. A preference goes under its kind, such as drink."""
    if attribute.name != "preference":
        return attribute.name
    kinds = [kind for kind in ATTRIBUTES.values() if kind.liked]
    by_value = (k for k in kinds if k.cue.search(value) or (k.values and k.values.search(value)))
    by_verb = (kind for kind in kinds if kind.cue.search(wording.partition(value)[0]))
    return next(by_value, next(by_verb, attribute)).name
