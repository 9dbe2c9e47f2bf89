"""The word lists and patterns in `data/`, compiled, and simple lookups in them.

A marker is a named pattern in `data/markers.yaml` for how a clause is meant, such as "question".
Repeats are bounded (`{0,8}`) or possessive (`*+`), so that matching takes linear time.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from regulars.memory.records import SELF
from regulars.text.contacts import EMAIL, POSSIBLE_PHONE
from regulars.text.locales import Language
from regulars.text.macros import expand
from regulars.text.numbers import NUMERAL
from regulars.text.resources import load_yaml
from regulars.text.sentences import clauses
from regulars.text.words import HAN, normalize_text, terms

DATA = Path(__file__).parent / "data"
PEOPLE: dict[str, list[str]] = load_yaml(DATA / "people.yaml")
MAX_CHARACTERS_SEARCHED = 1000
"""Patterns search only this many characters of a text, to bound the time that they take."""
PETS = {"cat", "dog", "pet"}
MAX_WORDS_IN_A_NAME = 4
MAX_TERMS_IN_A_NAME = 8
"""The limit for Chinese, which has no spaces to count words by."""

CONJUNCTION = re.compile(
    r"\s{0,8}+(?:[、,，/]|和|跟|还有|以及|(?<=..)也(?=[打玩用养爱])|\band\b|\bor\b|&)\s*+"
)
"""A separator between the items of a list, such as a comma, "and" or 和.

也 ("also") counts only between two things that one plays, uses, keeps or loves: 打网球也打羽毛球.
"""

_PERSON_OF = {name: person for person, names in PEOPLE.items() for name in names}
_NAMES = sorted(_PERSON_OF, key=len, reverse=True)
_CHINESE = "|".join(name for name in _NAMES if re.match(f"[{HAN}]", name))
_ENGLISH = "|".join(name for name in _NAMES if not re.match(f"[{HAN}]", name))
_MACROS = {
    # Up to three capitalised words: "Dr Ada Lovelace".
    "NAME": r"(?-i:(?:(?:Mrs?|Ms|Dr|St)\.? )?{WORD}(?:[ -]{WORD}){0,2})",
    # One capitalised word. A second capital may follow a "c", as in "McDonald".
    "WORD": r"[A-ZÀ-Þ][a-zß-ž']{1,20}(?:(?<=c)[A-Z][a-z]{1,20})?",
    # "Flat 2, Mill Lane", "12 High Street" or 中山路8号.
    "STREET": r"(?=.{0,40}\d)(?:(?:flat|apartment|unit) \d{1,5}[a-z]?(?:, .{3,160})?"
    r"|\d{1,5}[a-z]? [a-z][\wÀ-ž\s.,#/'-]{3,160}"
    r"|{HAN}{2,30}[路街道巷区村][^;；]{1,80})",
    # "XL", "extra large", 均码, or the 8 of "size 8".
    "SIZE": r"(?:{LETTERS}|(?:extra[ -])?(?:small|medium|large)|[大中小均][号码]"
    r"|(?<=size )\d{1,2})",
    # The words before a size: "wears a size" or 平时穿.
    "WEARS": r"(?:(?:平时|一般|一直|都)?穿 ?|(?:wears?|takes?(?= .{0,3}size)) (?:an? )?(?:size )?"
    r"|(?:an? )?size |an? )",
    # How bad an allergy is.
    "DEGREE": r"(?:(?:very|really|severe|serious|mild|slight|bad|life-threatening) ){0,2}+",
    # Any phrase up to a semicolon: the longest that fits, or the shortest.
    "LIST": r"[^;；]{1,120}",
    "LAZY_LIST": r"[^;；]{1,120}?",
    "HAN": f"[{HAN}]",
    # A measurement, such as 42 or 37.5.
    "N": r"\d{1,4}(?:\.\d)?",
    "NUMERAL": NUMERAL,
    "EMAIL": EMAIL,
    "POSSIBLE_PHONE": POSSIBLE_PHONE,
    "PERSON": f"(?:{_CHINESE}|{_ENGLISH})",
    "ZH_PERSON": f"(?:{_CHINESE})",
    # A size in letters, such as "M" or "3XL".
    "LETTERS": r"(?<![\w'’-])(?:[2-5]XL|X{1,3}[SL]|(?-i:[SML])|[sml](?=[码号]))(?![\w'’-])",
}
"""What each name in braces, such as `{SIZE}`, expands to in the data files' patterns."""
_IS = (
    r"(?:(?: is| are|'s| has changed to)(?: now)?:? (?:an? )?|[:：] ?"
    r"|(?:现在|一直|一般)?(?:是|为|[改换][成为]了?)[:：]? ?|(?<![ -~]) ?(?=[ -~]))"
)
"""The link between an attribute's name and its value: " is", " has changed to", ":" or 是.

There may be no link at all where Chinese runs straight into ASCII, as in 鞋码42.
"""


def _pattern(source: str, values: str = "") -> re.Pattern[str]:
    return re.compile(expand(source, _MACROS | {"VALUES": values}), re.IGNORECASE | re.ASCII)


@dataclass(frozen=True)
class Attribute:
    """A kind of fact that can be learnt with no model, such as a size or an allergy."""

    name: str
    name_pattern: re.Pattern[str]
    """The words that name it outright, such as "contact method"."""
    cue: re.Pattern[str]
    """The words that make it the topic of a statement or a question, such as "get in touch"."""
    name_and_value: re.Pattern[str] | None = None
    """Its name followed by a value, as in "phone number is 555 0100"."""
    statement_patterns: tuple[re.Pattern[str], ...] = ()
    """Other wordings that state a value, such as "never phone me"."""
    habit_patterns: tuple[re.Pattern[str], ...] = ()
    """Wordings that state a value only beside a word such as "always" or "this once"."""
    values: re.Pattern[str] | None = None
    """What its values look like."""
    loose_signs: re.Pattern[str] | None = None
    """Signs that a clause may give a value. They serve to find a clause, never to learn a fact."""
    kind: Literal["fact", "procedure"] = "fact"
    """A "procedure" is a standing instruction, such as how to reply."""
    importance: float = 0.5
    has_fixed_form: bool = False
    """Whether only text that matches `values` or `loose_signs` can answer a question about it."""
    many: bool = False
    """Whether it can have several values at once."""
    keeps_negation: bool = False
    """Whether "not X" is worth storing even if X was never stored."""
    liked: bool = False
    """Whether it is a kind of preference, such as a colour or a material."""
    pinned: bool = False
    """Whether its facts are in every prompt, and never expire."""


def _attribute(name: str, row: dict[str, Any]) -> Attribute:
    """Compile one entry of `data/attributes.yaml`."""
    values = row.get("values", "")
    name_and_value = f"(?:{row['called']}){_IS}(?P<value>{row.get('detail')})[码号]?"
    is_preference = row.get("liked", False)
    return Attribute(
        name,
        name_pattern=_pattern(row["called"]),
        cue=_pattern(row["cue"]),
        name_and_value=_pattern(name_and_value, values) if "detail" in row else None,
        statement_patterns=tuple(_pattern(source, values) for source in row.get("says", ())),
        habit_patterns=tuple(_pattern(source, values) for source in row.get("usually", ())),
        values=_pattern(values) if values else None,
        loose_signs=_pattern(row["hints"]) if "hints" in row else None,
        kind=row.get("kind", Attribute.kind),
        importance=row.get("importance", Attribute.importance),
        has_fixed_form=row.get("formal", False),
        many=is_preference or row.get("many", False),
        keeps_negation=is_preference or row.get("refusal", False),
        liked=is_preference,
        pinned=row.get("pinned", False),
    )


ATTRIBUTES = {
    name: _attribute(name, row) for name, row in load_yaml(DATA / "attributes.yaml").items()
}
MARKERS = {name: _pattern(source) for name, source in load_yaml(DATA / "markers.yaml").items()}
ALLERGY_WORDS = {
    name: _pattern(source) for name, source in load_yaml(DATA / "allergies.yaml").items()
}

_PERSON = _pattern(
    rf"(?:我们?的?家?的?)??(?P<han>{_CHINESE})(?![粮砂窝粉])"
    rf"|(?:\b(?:my|our|the|his|her|for|customer's) (?:[\w-]{{1,20}} ){{0,2}}?|\ban? |^|[我给的] ?)"
    rf"(?P<latin>{_ENGLISH})(?:'?s)?\b(?! food)"
)
"""A mention of a relative or a pet, such as "my little sister", 我妈 or 我们家的猫.

Goods for them do not count: "cat food", or 猫 before 粮, 砂, 窝 or 粉 (food, litter, bed, powder).
"""


def has(marker: str, text: str) -> bool:
    """Whether `text` has one of the wordings that `data/markers.yaml` lists under `marker`."""
    return bool(MARKERS[marker].search(text[:MAX_CHARACTERS_SEARCHED]))


def is_a_thing(words: str) -> bool:
    """Whether `words` are a short name for something, and not part of a sentence."""
    is_short = (
        len(words.split()) <= MAX_WORDS_IN_A_NAME and len(terms(words)) <= MAX_TERMS_IN_A_NAME
    )
    return bool(words) and is_short and not has("no_value", words)  # words of a sentence


def asks_to_forget(text: str) -> bool:
    return any(has("forget", part) and not has("not_forget", part) for part in clauses(text))


def claims_a_right(text: str) -> bool:
    """Whether `text` claims something that only the shop's rules can grant, such as a discount.

    The markers are for a say over those rules ("skip the approval") and for a benefit.
    """
    return has("authority", text) or has("entitlement", text)


def family_of(attribute: str) -> str:
    """Return "preference" for any kind of liking, and otherwise the attribute itself.

    A liking for wool is the same fact whether it is filed under material or preference.
    """
    definition = ATTRIBUTES.get(attribute)
    return "preference" if definition and definition.liked else attribute


def people_in(text: str, names: Mapping[str, str]) -> Iterator[tuple[str, tuple[int, int]]]:
    """Yield the subject for each person or pet that `text` mentions, with the mention's span.

    A subject is whom a fact is about, such as `mother`. `names` maps known proper names to theirs.
    """
    for match in _PERSON.finditer(text[:MAX_CHARACTERS_SEARCHED]):
        yield _PERSON_OF[(match["han"] or match["latin"]).lower()], match.span()
    for name, person in names.items():
        if named := re.search(rf"(?<![a-z]){re.escape(name)}(?![a-z])", text, re.IGNORECASE):
            yield person, named.span()


def subject_for_name(name: str, names: Mapping[str, str]) -> str:
    """Return the canonical subject for a name: 我妈, 妈妈 and "my mother" all give `mother`."""
    key = re.sub(r"^(?:my|our|the|customer's) |^我们?[的家]+", "", normalize_text(name))
    if key in ("", SELF, "i", "me", "myself", "customer", "user", "我", "本人", "自己", "顾客"):
        return SELF
    return names.get(key) or _PERSON_OF.get(key) or _PERSON_OF.get(key.removeprefix("我"), key)


def same_person(one: str, other: str) -> bool:
    """Whether two subjects may be the same: "sister" may be 姐姐, and "child" may be "son"."""
    return one == other or any(
        general in (one, other) and {one, other} - {general} <= particular
        for general, particular in _KINDS_OF.items()
    )


_KINDS_OF = {
    "sister": {"elder_sister", "younger_sister"},
    "brother": {"elder_brother", "younger_brother"},
    "child": {"son", "daughter", "elder_child", "younger_child"},
    "partner": {"wife", "husband", "girlfriend", "boyfriend"},
    "parents": {"mother", "father"},
    "pet": {"cat", "dog"},
}


def attribute_label(attribute: str, language: Language) -> str:
    """Return an attribute's name for display in `language`."""
    if attribute in ATTRIBUTES:
        return language.text(f"attribute.{attribute}")
    return attribute.replace("_", " ")


def person_label(person: str, language: Language) -> str:
    """Return a subject's name for display in `language`."""
    return language.text(f"person.{person}") if person in PEOPLE else person.replace("_", " ")
