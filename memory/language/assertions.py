"""The facts that one clause plainly asserts: somebody, and then a known wording, and nothing else.

A wording must account for the whole clause. So "I was vegan once" and "they say I love wool" need
no rule against them: they are not among the wordings, and assert nothing.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import takewhile

from regulars.memory.language.lexicon import ATTRIBUTES, MARKERS, Attribute, entity, has
from regulars.memory.language.words import bare, is_a_place, plain, terms
from regulars.memory.records import SELF

LONGEST_VALUE = 4
"""In words, or in pairs of Chinese characters."""

CONJUNCTION = re.compile(
    r"\s{0,8}+(?:[、,，/]|和|跟|还有|以及|(?<=..)也(?=[打玩用养爱])|\band\b|\bor\b|&)\s*+"
)
_AND = re.compile(r" and |[和跟]")
_ARTICLE = re.compile(r"^(?:an?|some|all|most) ", re.IGNORECASE)
_NAME = re.compile(r"(?:[A-Z][a-z]{1,20}\b|[小老阿][\u3400-\u9fff])")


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
class Context:
    """`names` maps known names to their bearers, and `them` is whom "he" or "she" would mean.

    A `lasting` clause is known to be meant for more than the order in hand. A `note` may call the
    customer "the user".
    """

    names: Mapping[str, str]
    them: str | None = None
    lasting: bool = False
    note: bool = False


@dataclass(frozen=True)
class _Opening:
    """Whom a clause opens with, and the `rest` of it. `owns` is for "my", as against "I"."""

    people: tuple[str, ...]
    rest: str
    owns: bool = False
    names: tuple[Assertion, ...] = ()


def asserted(clause: str, context: Context) -> list[Assertion]:
    """What the clause asserts. Only an allergy is also looked for further on in it."""
    text = core(clause)
    opening = _opening(text, context)
    found = _said_of(opening, context) if opening else []
    found = found or _predicated(text, context) or _allergies_within(text, context)
    return [*(opening.names if opening else ()), *found]


def core(clause: str) -> str:
    """The clause without the words around it that change nothing, such as "by the way"."""
    text = MARKERS["lead_in"].sub("", bare(clause))
    while (shorter := bare(MARKERS["afterthought"].sub("", text))) != text:
        text = shorter
    return text


def _opening(text: str, context: Context) -> _Opening | None:
    """One person, or two who are joined by "and"."""
    first = _person(text, context)
    joined = _AND.match(first.rest) if first else None
    second = _person(first.rest[joined.end() :], context) if first and joined else None
    if first and second:
        return replace(
            second, people=first.people + second.people, names=first.names + second.names
        )
    return first


def _person(text: str, context: Context) -> _Opening | None:
    if context.note and (user := MARKERS["the_user"].match(text)):
        text = ((user["zh"] and "我") or (user["owns"] and "my") or "I") + text[user.end() :]
    if found := MARKERS["relative"].match(text):
        person, name = entity(found["en"] or found["zh"], {}), found["name"] or found["zh_name"]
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


def _said_of(opening: _Opening, context: Context) -> list[Assertion]:
    found = _predicated(f"my{opening.rest}" if opening.owns else opening.rest, context)
    return [replace(one, subject=one.subject or who) for who in opening.people for one in found]


def _predicated(rest: str, context: Context) -> list[Assertion]:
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


def _allergies_within(text: str, context: Context) -> list[Assertion]:
    """Those of a stranger who is named, or of somebody who comes after other words."""
    openings = list(_later_openings(text, context))
    if (name := _NAME.match(text)) and _is_a_thing(name[0]):
        openings.append(_Opening((plain(name[0]),), text[name.end() :]))
    for opening in openings:
        if has("has_verb", opening.rest):
            found = [one for one in _said_of(opening, context) if one.is_an_allergy]
            if found:
                return [*opening.names, *found]
    return []


def _later_openings(text: str, context: Context) -> Iterator[_Opening]:
    for found in MARKERS["later_subject"].finditer(text):
        before = text[: found.start()]
        opening = _opening(text[found.start() :], context)
        is_described = opening and has("who", opening.rest)  # as in "for my son who is..."
        if opening and (is_described or not (has("hearsay", before) or has("not_so", before))):
            yield opening


def _assertions(attribute: Attribute, match: re.Match[str]) -> list[Assertion]:
    groups = match.groupdict()
    values = _listed(attribute, match["value"]) if attribute.many else [match["value"].strip()]
    if groups.get("place") and not is_a_place(groups["place"]):
        return []
    if attribute.name == "name" and not _is_a_thing(match["value"]):
        return []
    is_their_own = attribute.kind == "procedure" or groups.get("me")
    subject = plain(groups.get("thing") or groups.get("of") or "") or (SELF if is_their_own else "")
    negated = groups.get("no") is not None
    return [Assertion(_kind(attribute, v, match[0]), v, negated, subject) for v in values]


def _listed(attribute: Attribute, words: str) -> list[str]:
    """The things in a list. Allergens count as far as it is one."""
    if attribute.kind == "procedure" or (attribute.refusal and has("pointer", words)):
        return [words]
    items = [_ARTICLE.sub("", core(item)) for item in CONJUNCTION.split(words) if item]
    if attribute.name == "allergy":
        items = [MARKERS["around_an_allergen"].sub("", item) for item in items]
        return list(takewhile(_is_a_thing, items))
    # In "red or green tea", red is not a thing of its own.
    shares_a_noun = items and " " in items[-1] and " " not in items[0]
    return items if all(map(_is_a_thing, items)) and not shares_a_noun else []


def _is_a_thing(words: str) -> bool:
    """Whether it is a short name for something, and no part of a sentence."""
    is_short = len(words.split()) <= LONGEST_VALUE and len(terms(words)) <= 2 * LONGEST_VALUE
    return bool(words) and is_short and not has("no_value", words)


def _kind(attribute: Attribute, value: str, wording: str) -> str:
    """The attribute to file a value under. A liking goes under its kind, such as drink."""
    if attribute.name != "preference":
        return attribute.name
    kinds = [kind for kind in ATTRIBUTES.values() if kind.liked]
    by_value = (k for k in kinds if k.cue.search(value) or (k.values and k.values.search(value)))
    by_verb = (kind for kind in kinds if kind.cue.search(wording.partition(value)[0]))
    return next(by_value, next(by_verb, attribute)).name
