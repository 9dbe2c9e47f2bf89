"""Reading a message clause by clause with rules: whom each is about, and how it is meant."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import takewhile

from regulars.memory.language.lexicon import (
    ATTRIBUTES,
    MARKERS,
    Attribute,
    asks_to_forget,
    has,
    people_in,
)
from regulars.memory.language.words import (
    HAN,
    bare,
    clauses,
    ends_a_sentence,
    names_a_place,
    plain,
    terms,
)
from regulars.memory.records import SELF, Fact

LONGEST_CLAUSE = 300
LONGEST_QUESTION = 7
MOST_CLAUSES = 200
LONGEST_CACHED = 1000

CONJUNCTION = re.compile(
    r"\s{0,8}+(?:[、,，]|和|跟|还有|以及|(?<=..)也(?=[打玩用养爱])|\band\b|\bor\b|&)\s*+"
)
_NAME = re.compile(rf"([A-Z][a-z]+)(?:'s| is| has| has an?)? ?|([小老阿][{HAN}])也?")
_LEAD = re.compile(
    r"^(?:(?:an?|the|some|my|really|now) |的?是|了|[一两]?[只条](?=..))+", re.IGNORECASE
)
_TAIL = re.compile(
    r"(?:就[行好]了?|就可以了?|[的了啦啊呀哦呢吧哈嘛]|[\s\U0001f300-\U0001faff]|/:\S{0,12}+){1,8}+$"
    r"| (?:now|these days|any ?more|please|too|as well|though|btw|by the way|instead|at all|a lot"
    r"|very much|from now on|after all|last \w+|this \w+|just this once|recently"
    r"|(?:so|because|since|but|when|which|as|for|with|i|we) .{0,300})$",
    re.IGNORECASE,
)
_GOES_ON = re.compile(r"\b(?:i|it|you|is|was|were|had|has)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Statement:
    """One clause. It has an `attribute` and a `value` if the rules could make them out."""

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
    return {plain(fact.value): fact.subject for fact in named}


def read(text: str, known: Sequence[Fact] = ()) -> list[Statement]:
    """The clauses of `text`, each with what it states.

    `known` are the facts so far, oldest first. They give "now L" and "it" their meaning.
    """
    return list(_read(text, known) if known or len(text) > LONGEST_CACHED else _read_alone(text))


@lru_cache(maxsize=4096)
def _read_alone(text: str) -> list[Statement]:
    return _read(text, ())


def _read(text: str, known: Sequence[Fact]) -> list[Statement]:
    found: list[Statement] = []
    before = ""
    for frame in _frames(text, known):
        clause = frame.quote.replace("’", "'")
        silent = frame.question or len(clause) > LONGEST_CLAUSE or asks_to_forget(clause)
        stated = [] if silent else _stated(frame, clause, before, known)
        stated = stated or ([] if silent else _elliptic(frame, clause, found, known))
        found += stated or [frame]
        before = f"{before} {clause}"[-LONGEST_CLAUSE:]
    return found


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


def only_asks_back(text: str) -> bool:
    """Whether it is only a short question for what they told before, such as their size."""
    *before, last = list(_frames(text, ())) or [Statement("")]
    topics = {name for name, attribute in ATTRIBUTES.items() if attribute.cue.search(text[:200])}
    if any(said.personal and not said.question for said in before):
        return False
    asks = (
        last.question and has("asks_for_a_value", last.quote) and (topics or has("trouble", text))
    )
    harmless = not topics & {"allergy", "diet", "health", "skin"}
    short = len(terms(text)) <= LONGEST_QUESTION
    return short and (has("recollect", last.quote) or bool(asks and harmless))


def _frames(text: str, known: Sequence[Fact]) -> Iterator[Statement]:
    """Each clause, with whom it is about and how it is meant.

    A subject lasts until another is named, and a supposition until its sentence ends.
    """
    names = names_in(known)
    other = next((fact.subject for fact in known[-1:] if fact.subject != SELF), None)
    last = Statement("")
    for part in clauses(text)[:MOST_CLAUSES]:
        clause = part.replace("’", "'")[: LONGEST_CLAUSE + 1]
        subject = _subject(clause, names, other)
        other = subject if subject not in (None, SELF) else other
        usual = has("habit", clause) and not has("hedge", clause)
        last = Statement(
            bare(part),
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


def _stated(frame: Statement, clause: str, before: str, known: Sequence[Fact]) -> list[Statement]:
    if has("past", clause) and not has("change", clause):
        return []
    meant = frame.personal or frame.changes or frame.corrects or frame.occasional
    for attribute in ATTRIBUTES.values():
        if attribute.needs and not (meant or attribute.cue.match(clause)):
            continue
        if found := _by_pattern(frame, clause, attribute, known):
            return found
        cued = attribute.cue.search(clause) and (meant or len(clause) < 20)
        if cued and (found := _by_value(frame, clause, attribute)):
            return found
    for attribute in ATTRIBUTES.values() if meant else ():
        near = attribute.name.endswith("size") and attribute.cue.search(before)
        if (attribute.alone or near) and (found := _by_value(frame, clause, attribute)):
            return found
    return []


def _by_pattern(
    frame: Statement, clause: str, attribute: Attribute, known: Sequence[Fact]
) -> list[Statement]:
    match = next(filter(None, (pattern.search(clause) for pattern in attribute.says)), None)
    if match is None:
        return []
    groups = match.groupdict()
    negated = bool(groups.get("no") or groups.get("no2"))
    if not attribute.many and "no" not in groups:
        negated = _turned_down(clause, *match.span("value"))
    subject = _whose(frame, attribute, match, known)
    if subject is None or (groups.get("place") and not names_a_place(groups["place"])):
        return []
    first, *rest = CONJUNCTION.split(match["value"]) if attribute.many else [match["value"]]
    values = [first, *takewhile(lambda item: not _GOES_ON.search(_trimmed(item)), rest)]
    return [
        replace(
            frame,
            subject=subject,
            attribute=_kind(attribute, value, clause),
            value=value,
            negated=negated,
        )
        for value in map(_trimmed, values)
        if value
    ]


def _whose(
    frame: Statement, attribute: Attribute, match: re.Match[str], known: Sequence[Fact]
) -> str | None:
    """The subject of a matched statement.

    None for an allergy of nobody in particular, or a thing's name. Neither is the customer's.
    """
    if attribute.name == "pet":
        return SELF
    if attribute.name in ("bought", "warranty", "arrived"):
        things = (fact.subject for fact in reversed(known) if fact.attribute == "bought")
        fallback = "order" if attribute.name == "arrived" else next(things, "it")
        return plain(match.groupdict().get("thing") or "") or fallback
    if attribute.name == "name" and frame.subject == SELF and has("of_a_thing", match.string):
        return None
    if attribute.name == "address" and any(people_in(match["value"], {})):
        return SELF  # whose parcels are left with the neighbour
    lead = MARKERS["degree"].sub("", match.string[: match.start()])
    if not terms(lead) or has("me", match.string) or any(people_in(lead, names_in(known))):
        return frame.subject
    if (name := _NAME.fullmatch(lead)) and not (has("habit", lead) or has("change", lead)):
        return plain(name[1] or name[2])
    return None if attribute.name == "allergy" and not frame.personal else frame.subject


def _by_value(frame: Statement, clause: str, attribute: Attribute) -> list[Statement]:
    if attribute.liked or attribute.values is None or attribute.name in ("bought", "arrived"):
        return []
    return _values(frame, clause, attribute)


def _values(frame: Statement, clause: str, attribute: Attribute) -> list[Statement]:
    matches = list(attribute.values.finditer(clause)) if attribute.values else []
    wanted = [match for match in matches if not _turned_down(clause, *match.span())]
    return [
        replace(frame, attribute=attribute.name, value=match[0].strip(), negated=not wanted)
        for match in (wanted or matches)[-1:]
    ]


def _elliptic(
    frame: Statement, clause: str, earlier: Sequence[Statement], known: Sequence[Fact]
) -> list[Statement]:
    """What a clause states that does not name its attribute.

    A clause such as "actually XL" or "I sold the bike" borrows its attribute from a fact.
    """
    recent: list[Fact | Statement] = [*known, *(s for s in earlier if s.attribute)]
    for fact in reversed(recent):
        attribute = ATTRIBUTES.get(fact.attribute or "")
        if attribute is None or (frame.personal and fact.subject != frame.subject):
            continue
        about = replace(frame, subject=fact.subject)
        given_up = has("gone", clause) and not (attribute.pinned or has("you", clause))
        if given_up and plain(fact.value) in plain(clause) and len(fact.value) > 1:
            return [replace(about, attribute=attribute.name, value=fact.value, negated=True)]
        differs = (frame.changes or frame.corrects or frame.occasional) and not has("past", clause)
        if differs and (found := _values(about, clause, attribute)):
            return found
    return []


def _turned_down(clause: str, start: int, end: int) -> bool:
    return has("not_before", clause[:start]) or has("not_after", clause[end:])


def _kind(attribute: Attribute, value: str, clause: str) -> str:
    """The attribute to file a value under.

    A preference is filed under its kind, such as colour or drink, where that can be told.
    """
    if attribute.name != "preference":
        return attribute.name
    kinds = [kind for kind in ATTRIBUTES.values() if kind.liked]
    by_value = (k for k in kinds if k.cue.search(value) or (k.values and k.values.search(value)))
    by_verb = (kind for kind in kinds if kind.cue.search(clause))
    return next(by_value, next(by_verb, attribute)).name


def _trimmed(value: str) -> str:
    value = _LEAD.sub("", bare(value)) if not MARKERS["pointer"].search(value) else value
    while (shorter := _TAIL.sub("", value)) != value:
        value = shorter
    return value
