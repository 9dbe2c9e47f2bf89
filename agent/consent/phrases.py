"""A message as a run of phrases, each with its role in the grammar of `data/phrases.yaml`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from regulars.text.glossary import simplified
from regulars.text.macros import expand
from regulars.text.resources import load_yaml

DATA = Path(__file__).parent / "data"
KINDS: dict[str, dict[str, str]] = load_yaml(DATA / "kinds.yaml")

_GRAMMAR = load_yaml(DATA / "phrases.yaml")
_MASK = "\u01c2"
"""A rare letter that covers names, so that one grammar serves every question."""
_WORD_START = r"(?:(?<![a-z0-9'])|(?![a-z0-9]))"
_WORD_END = r"(?:(?<![a-z0-9])|(?!'?[a-z0-9]))"
_WITH_A_VERB = ("echo", "verb", "only", "unwanted")
_UNKNOWN = re.compile(r"[a-z0-9']+|.", re.DOTALL)
_VERB_LIST = {
    verb for kind in KINDS.values() for verb in re.split(r"\|(?![^(]{0,100}\))", kind["verb"])
}
_PARTS = _GRAMMAR["parts"] | {
    "name": f"(?<!{_MASK}){_MASK}++",
    "verb": "|".join(sorted(_VERB_LIST, key=len, reverse=True)),
}


@dataclass(frozen=True)
class Asked:
    """One change in the question. `order_id` is empty if it concerns no order.

    `words` are the names of the items, the new address and such, as the question showed them.
    One that `is_a_part` leaves some units of its order alone. `question` is all that was shown.
    """

    order_id: str
    kind: str
    words: tuple[str, ...]
    is_a_part: bool = False
    question: str = ""


@dataclass(frozen=True)
class Phrase:
    """`names` are the asked orders and words in it, and `kinds` those that its verb may mean."""

    role: str
    start: int
    text: str
    names: tuple[str, ...]
    kinds: frozenset[str]


@cache
def pattern(source: str) -> re.Pattern[str]:
    """An expression of the data files, with its parts filled in."""
    return re.compile(re.sub(r"(?<=\w)'(?=\w)|(?<=[|:])'(?=\w)", "'?", expand(source, _PARTS)))


@cache
def _wordings() -> list[tuple[str, re.Pattern[str]]]:
    return [
        (role, pattern(f"(?:{line}){_WORD_END}"))
        for role, lines in _GRAMMAR["roles"].items()
        for line in lines.splitlines()
    ]


def folded(text: str) -> str:
    """`text` in one case, width and script, with every character still in its place."""
    forms = {character: simplified(character) or " " for character in set(text)}
    forms |= {"\n": "\n", _MASK: "\ufffd"}
    return "".join(forms[each] if len(forms[each]) == 1 else each for each in text)


def phrases_in(text: str, asked: Sequence[Asked]) -> Iterator[Phrase]:
    """All of `text` but its spaces. A word outside the grammar has the role "unknown"."""
    text = folded(text)
    masked, names = _mask_names(text, asked)
    start = 0
    while start < len(text):
        role, end = _longest(masked, start)
        if role != "unknown" or text[start] != " ":
            kinds = _kinds_meant(masked[start:end]) if role in _WITH_A_VERB else frozenset()
            named = tuple(names[at] for at in range(start, end) if at in names)
            yield Phrase(role, start, text[start:end], named, kinds)
        start = end


def _longest(text: str, start: int) -> tuple[str, int]:
    matches = ((role, wording.match(text, start)) for role, wording in _wordings())
    ends = [(role, match.end()) for role, match in matches if match and match.end() > start]
    word = _UNKNOWN.match(text, start)
    assert word
    return max(ends, key=lambda found: found[1], default=("unknown", word.end()))


def _kinds_meant(phrase: str) -> frozenset[str]:
    verb = pattern("{verb}").search(phrase)
    if not verb:
        return frozenset()
    return frozenset(kind for kind in KINDS if pattern(KINDS[kind]["verb"]).fullmatch(verb[0]))


def ordinal(place: int) -> str:
    """The name that "the first one" and its like have in `Phrase.names`."""
    return f"{_MASK}{place}"


def _mask_names(text: str, asked: Sequence[Asked]) -> tuple[str, dict[int, str]]:
    """`text` with its names masked, and the name that begins at each place."""
    shown = {name for change in asked for name in (change.order_id, *change.words)}
    wordings = {}
    for name in sorted(shown, key=lambda name: (-len(name), name)):
        wording = folded(name).strip("# ")
        # An item that is called "No" must not hide a no.
        if (
            wording
            and wording in text
            and not any(known.fullmatch(wording) for _, known in _wordings())
        ):
            wordings[name] = re.escape(wording)
    if len(asked) > 1:
        wordings |= {ordinal(place): row for place, row in enumerate(_GRAMMAR["ordinals"])}
    names = {}
    for name, wording in wordings.items():
        for match in re.finditer(f"{_WORD_START}(?:{wording}){_WORD_END}", text):
            names[match.start()] = name
            text = text[: match.start()] + _MASK * len(match[0]) + text[match.end() :]
    return text, names
