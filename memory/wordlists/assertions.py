"""The facts that one clause plainly asserts: somebody, and then a known wording, and nothing else.

A wording must account for the whole clause. So "I was vegan once" and "they say I love wool" need
no rule against them: they are not among the wordings, and assert nothing. Allergies are the
exception: see `allergies.py`.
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
    entity,
    has,
    is_a_thing,
)
from regulars.text.sentences import strip_punctuation
from regulars.text.words import is_a_place, normalize_text

_AND = re.compile(r" and |[和跟]")
_ARTICLE = re.compile(r"^(?:an?|some|all|most) ", re.IGNORECASE)


@dataclass(frozen=True)
class Assertion:
    """`quote` is given if it is less than the clause. A `subject` of "" is not named in it."""

    attribute: str
    value: str
    negated: bool = False
    subject: str = ""
    quote: str = ""

    @property
    def is_an_allergy(self) -> bool:
        return self.attribute == "allergy" and not self.negated


@dataclass(frozen=True)
class ClauseContext:
    """`names` maps known names to their bearers, and `them` is whom "he" or "she" would mean.

    A `lasting` clause is known to be meant for more than the order in hand. A `note` may call the
    customer "the user". An `asked` clause is a question.
    """

    names: Mapping[str, str]
    them: str | None = None
    lasting: bool = False
    note: bool = False
    asked: bool = False


@dataclass(frozen=True)
class _Opening:
    """Whom a clause opens with, and the `rest` of it. `owns` is for "my", as against "I"."""

    people: tuple[str, ...]
    rest: str
    owns: bool = False
    names: tuple[Assertion, ...] = ()


def asserted(clause: str, context: ClauseContext) -> list[Assertion]:
    """What the clause asserts."""
    text = core(clause)
    opening = _opening(text, context)
    found = (_said_of(opening, context) if opening else []) or _predicated(text, context)
    if context.asked or has("hedge", clause):
        found = [one for one in found if not one.is_an_allergy]
    names = opening.names if opening else ()
    return list(dict.fromkeys([*names, *found, *_allergies(clause, context)]))


def likewise(clause: str, previous: str, context: ClauseContext) -> list[Assertion]:
    """The allergies that a clause such as "my son is" takes over from the `previous` one."""
    match = ALLERGY_WORDS["likewise"].fullmatch(core(clause))
    who = _opening(match[match.lastgroup or 0], context) if match else None
    if who is None or who.rest or context.asked:
        return []
    named = [one.value for one in asserted(previous, context) if one.attribute == "allergy"]
    return [
        Assertion("allergy", value, subject=person)
        for person in who.people
        for value in dict.fromkeys(named)
    ]


def core(clause: str) -> str:
    """The clause without the words around it that change nothing, such as "by the way"."""
    text = MARKERS["lead_in"].sub("", strip_punctuation(clause))
    while (shorter := strip_punctuation(MARKERS["afterthought"].sub("", text))) != text:
        text = shorter
    return text


def _opening(text: str, context: ClauseContext) -> _Opening | None:
    """One person, or two who are joined by "and"."""
    first = _person(text, context)
    joined = _AND.match(first.rest) if first else None
    second = _person(first.rest[joined.end() :], context) if first and joined else None
    if first and second:
        return replace(
            second, people=first.people + second.people, names=first.names + second.names
        )
    return first


def _person(text: str, context: ClauseContext) -> _Opening | None:
    if context.note and (user := MARKERS["the_user"].match(text)):
        english = "my" if user["owns"] else "I"
        pronoun = "我" if user["zh"] else english
        text = pronoun + text[user.end() :]
    if found := MARKERS["relative"].match(text):
        person = entity(found["en"] or found["zh"], {})
        name = found["name"] or found["zh_name"]
        is_a_name = name and not name.islower()
        names = (Assertion("name", name, subject=person, quote=found[0]),) if is_a_name else ()
        return _Opening((person,), text[found.end() :], names=names)
    if found := MARKERS["pronoun"].match(text):
        who = context.them if found["them"] else SELF
        return _Opening((who,), text[found.end() :], bool(found["owns"])) if who else None
    for name, bearer in context.names.items():
        if re.match(rf"{re.escape(name)}(?![a-z])", text, re.IGNORECASE):
            return _Opening((bearer,), text[len(name) :])
    return None


def _said_of(opening: _Opening, context: ClauseContext) -> list[Assertion]:
    found = _predicated(f"my{opening.rest}" if opening.owns else opening.rest, context)
    return [replace(one, subject=one.subject or who) for who in opening.people for one in found]


def _predicated(rest: str, context: ClauseContext) -> list[Assertion]:
    """What is asserted by the words after the subject."""
    text = MARKERS["link"].sub("", rest)
    for attribute in ATTRIBUTES.values():
        wordings = attribute.says + (attribute.usually if context.lasting else ())
        for match in filter(None, (wording.fullmatch(text) for wording in wordings)):
            if found := _assertions(attribute, match):
                return found
    return _detail(text)


def _detail(rest: str) -> list[Assertion]:
    """An attribute by its name, and then a value of the right form: "shoe size is 41"."""
    text = MARKERS["usual"].sub("", rest)
    for attribute in ATTRIBUTES.values():
        match = attribute.detail.fullmatch(text) if attribute.detail else None
        if match and (found := _assertions(attribute, match)):
            return found
    return []


def _allergies(clause: str, context: ClauseContext) -> Iterator[Assertion]:
    for mention in mentions_in(_without_afterthoughts(clause)):
        whose = _sufferer(mention, context)
        if whose and holds(mention, in_a_question=context.asked):
            yield from whose.names
            for person in whose.people:
                yield from (Assertion("allergy", v, subject=person) for v in mention.allergens)


def _without_afterthoughts(clause: str) -> str:
    """The clause's core, unless that would leave out an allergy or whether it still holds."""
    text = core(clause)
    left_out = strip_punctuation(clause).partition(text)[2] if text else ""
    return text + left_out if ALLERGY_WORDS["cue"].search(left_out) else text


def _sufferer(mention: AllergyMention, context: ClauseContext) -> _Opening | None:
    """Whose allergy it is: the person last spoken of. None if that is nobody in particular."""
    before = mention.before
    last = _last_opening(before, context) or _Opening(("",), before)
    if ALLERGY_WORDS["anybody"].search(last.rest) or ALLERGY_WORDS["unknown"].search(last.rest):
        return None
    if described := ALLERGY_WORDS["person"].match(mention.after.lstrip(" 的")):
        return _Opening((entity(described["person"], {}),), "")
    if other := ALLERGY_WORDS["person"].search(last.rest):
        is_anothers = last.people != ("",) and last.rest.startswith(("'s ", "的", "家"))
        return None if is_anothers else _Opening((entity(other["person"], {}),), "")
    stranger = ALLERGY_WORDS["stranger"].match(last.rest)
    if stranger and (last.owns or last.people == ("",)) and not mention.needs_a_person:
        name = stranger["name"] or stranger["zh"]
        return _Opening((normalize_text(name),), "") if is_a_thing(name) else last
    if mention.needs_a_person and MARKERS["link"].sub("", last.rest):
        return None
    return last


def _last_opening(text: str, context: ClauseContext) -> _Opening | None:
    starts = [0, *(found.start() for found in ALLERGY_WORDS["subject"].finditer(text))]
    for name in context.names:
        named = re.finditer(rf"(?<![a-z]){re.escape(name)}", text, re.IGNORECASE)
        starts += [found.start() for found in named]
    openings = (_opening(text[start:], context) for start in sorted(starts))
    return min(filter(None, openings), key=lambda opening: len(opening.rest), default=None)


def _assertions(attribute: Attribute, match: re.Match[str]) -> list[Assertion]:
    groups = match.groupdict()
    values = _listed(attribute, match["value"]) if attribute.many else [match["value"].strip()]
    if groups.get("place") and not is_a_place(groups["place"]):
        return []
    if attribute.name == "name" and not is_a_thing(match["value"]):
        return []
    is_their_own = attribute.kind == "procedure" or groups.get("me")
    subject = normalize_text(groups.get("thing") or groups.get("of") or "")
    if not subject and is_their_own:
        subject = SELF
    negated = groups.get("no") is not None
    return [Assertion(_kind(attribute, v, match[0]), v, negated, subject) for v in values]


def _listed(attribute: Attribute, words: str) -> list[str]:
    """The things in a list. Allergens count as far as it is one."""
    if attribute.kind == "procedure" or (attribute.refusal and has("pointer", words)):
        return [words]
    items = [_ARTICLE.sub("", core(item)) for item in CONJUNCTION.split(words) if item]
    if attribute.name == "allergy":
        items = [ALLERGY_WORDS["around"].sub("", item) for item in items]
        return list(takewhile(is_a_thing, items))
    # In "red or green tea", red is not a thing of its own.
    shares_a_noun = items and " " in items[-1] and " " not in items[0]
    return items if all(map(is_a_thing, items)) and not shares_a_noun else []


def _kind(attribute: Attribute, value: str, wording: str) -> str:
    """The attribute to file a value under. A liking goes under its kind, such as drink."""
    if attribute.name != "preference":
        return attribute.name
    kinds = [kind for kind in ATTRIBUTES.values() if kind.liked]
    by_value = (k for k in kinds if k.cue.search(value) or (k.values and k.values.search(value)))
    by_verb = (kind for kind in kinds if kind.cue.search(wording.partition(value)[0]))
    return next(by_value, next(by_verb, attribute)).name
