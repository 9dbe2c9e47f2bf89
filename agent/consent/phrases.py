"""Splitting a message into phrases, each with its role in the grammar of `data/phrases.yaml`."""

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
"""For each kind of change, the patterns of its `verb` and its `topics`."""

_GRAMMAR = load_yaml(DATA / "phrases.yaml")
_MASK = "\u01c2"
"""A rare letter that replaces order ids and item names, so one grammar serves every question."""
_WORD_START = r"(?:(?<![a-z0-9'])|(?![a-z0-9]))"
_WORD_END = r"(?:(?<![a-z0-9])|(?!'?[a-z0-9]))"
_ROLES_WITH_A_VERB = ("echo", "verb", "only", "unwanted")
_UNKNOWN = re.compile(r"[a-z0-9']+|.", re.DOTALL)
_VERB_LIST = {
    verb for kind in KINDS.values() for verb in re.split(r"\|(?![^(]{0,100}\))", kind["verb"])
}
_PARTS = _GRAMMAR["parts"] | {
    "name": f"(?<!{_MASK}){_MASK}++",
    "verb": "|".join(sorted(_VERB_LIST, key=len, reverse=True)),
}


@dataclass(frozen=True)
class AskedChange:
    """One change that the customer was asked to confirm."""

    order_id: str
    """The order's id, or "" if the change concerns no order."""
    kind: str
    words: tuple[str, ...]
    """The names of the items, the new address and so on, as the question showed them."""
    is_a_part: bool = False
    """Whether the change covers only some of the order's units."""
    question: str = ""
    """The full text that was shown."""


@dataclass(frozen=True)
class Phrase:
    """A stretch of a message that has one role in the grammar."""

    role: str
    start: int
    """The index in the message at which it begins."""
    text: str
    names: tuple[str, ...]
    """The order ids, `Asked.words` and ordinals that it mentions."""
    kinds: frozenset[str]
    """The kinds of change that its verb may mean."""


@cache
def pattern(source: str) -> re.Pattern[str]:
    """Compile a regex from the data files, expanding its `{parts}`. Apostrophes become optional."""
    return re.compile(re.sub(r"(?<=\w)'(?=\w)|(?<=[|:])'(?=\w)", "'?", expand(source, _PARTS)))


@cache
def _role_patterns() -> list[tuple[str, re.Pattern[str]]]:
    return [
        (role, pattern(f"(?:{line}){_WORD_END}"))
        for role, lines in _GRAMMAR["roles"].items()
        for line in lines.splitlines()
    ]


def normalized(text: str) -> str:
    """Normalize the case, width and script of `text`, keeping each character at its index."""
    forms = {character: simplified(character) or " " for character in set(text)}
    forms |= {"\n": "\n", _MASK: "\ufffd"}
    return "".join(
        forms[character] if len(forms[character]) == 1 else character for character in text
    )


def phrases_in(text: str, asked: Sequence[AskedChange]) -> Iterator[Phrase]:
    """Yield the phrases of `text`, skipping spaces. A word outside the grammar is "unknown"."""
    text = normalized(text)
    masked, names = _mask_names(text, asked)
    start = 0
    while start < len(text):
        role, end = _longest_phrase(masked, start)
        if role != "unknown" or text[start] != " ":
            kinds = _kinds_meant(masked[start:end]) if role in _ROLES_WITH_A_VERB else frozenset()
            named = tuple(names[index] for index in range(start, end) if index in names)
            yield Phrase(role, start, text[start:end], named, kinds)
        start = end


def _longest_phrase(text: str, start: int) -> tuple[str, int]:
    """Return the role and the end index of the longest phrase that begins at `start`."""
    matches = ((role, wording.match(text, start)) for role, wording in _role_patterns())
    ends = [(role, match.end()) for role, match in matches if match and match.end() > start]
    word = _UNKNOWN.match(text, start)
    assert word
    return max(ends, key=lambda found: found[1], default=("unknown", word.end()))


def _kinds_meant(phrase: str) -> frozenset[str]:
    verb = pattern("{verb}").search(phrase)
    if not verb:
        return frozenset()
    return frozenset(kind for kind in KINDS if pattern(KINDS[kind]["verb"]).fullmatch(verb[0]))


def ordinal(index: int) -> str:
    """Return the name that stands in `Phrase.names` for "the first one" (index 0), and so on."""
    return f"{_MASK}{index}"


def _mask_names(text: str, asked: Sequence[AskedChange]) -> tuple[str, dict[int, str]]:
    """Return `text` with the asked names masked, and the name that begins at each masked index."""
    shown = {name for change in asked for name in (change.order_id, *change.words)}
    wordings = {}
    for name in sorted(shown, key=lambda name: (-len(name), name)):
        wording = normalized(name).strip("# ")
        # An item that is called "No" must not hide a no.
        if (
            wording
            and wording in text
            and not any(regex.fullmatch(wording) for _, regex in _role_patterns())
        ):
            wordings[name] = re.escape(wording)
    if len(asked) > 1:
        wordings |= {ordinal(index): row for index, row in enumerate(_GRAMMAR["ordinals"])}
    names = {}
    for name, wording in wordings.items():
        for match in re.finditer(f"{_WORD_START}(?:{wording}){_WORD_END}", text):
            names[match.start()] = name
            text = text[: match.start()] + _MASK * len(match[0]) + text[match.end() :]
    return text, names
