"""Makes, from a pattern's own syntax tree, the texts on which it would backtrack most."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from random import Random
from re import _compiler, _parser
from typing import Any

ALPHABET = "a1 \n\t.,-_/:;!?#@&*+=|~%$'\"()<>[]{}\\A0eé字。，一\u3000"
LONG_REPEAT = 16
_REPEATS = ("MAX_REPEAT", "MIN_REPEAT", "POSSESSIVE_REPEAT")
_CHARACTERS = ("LITERAL", "NOT_LITERAL", "ANY", "IN")


@dataclass(frozen=True)
class Text:
    """A start that leads to a repeat, a unit to say again and again, and an end that may fail."""

    start: str
    unit: str
    end: str

    def of_length(self, length: int) -> str:
        return self.start + self.unit * (length // len(self.unit) + 1) + self.end


def hard_texts(pattern: re.Pattern[str], seed: int, tries: int) -> list[Text]:
    random, tree = (
        Random(f"{seed} {pattern.pattern}"),
        _parser.parse(pattern.pattern, pattern.flags),
    )
    texts = []
    for before, body, after in _repeats(list(tree), [], []):
        for attempt in range(tries):
            # Repeats compete for a text only if they all take its characters.
            liked = random.sample(ALPHABET, len(ALPHABET))
            liked.insert(0, " a1字\n"[attempt % 5])
            start, unit, rest = (_example(part, random, liked) for part in (before, body, after))
            end = random.choice(["\0", "!\0a", "a \0", "\n\0字1"])
            texts.append(Text(start, unit, end))
            texts.append(Text("", start + unit, end))
            texts.append(Text("", start + unit + rest[: random.randrange(len(rest) + 1)], end))
    return [text for text in dict.fromkeys(texts) if text.unit]


def _repeats(nodes: list[Any], before: list[Any], after: list[Any]) -> Iterator[tuple[Any, ...]]:
    """The body of each repeat that can run long, with the nodes before and after it."""
    for at, (kind, value) in enumerate(nodes):
        ahead, behind = before + nodes[:at], nodes[at + 1 :] + after
        if kind.name in _REPEATS and value[1] >= LONG_REPEAT:
            yield ahead, list(value[2]), behind
        for part in _parts(kind.name, value):
            yield from _repeats(list(part), ahead, behind)


def _parts(kind: str, value: Any) -> list[Any]:
    if kind == "BRANCH":
        return value[1]
    if kind == "ATOMIC_GROUP":
        return [value]
    return [value[-1]] if kind in (*_REPEATS, "SUBPATTERN", "ASSERT", "ASSERT_NOT") else []


def _example(nodes: list[Any], random: Random, liked: list[str]) -> str:
    """A random text that the nodes match, leaving out what they only look at."""
    text = ""
    for kind, value in nodes:
        if kind.name in _CHARACTERS:
            text += _character(kind, value, random, liked)
        elif kind.name in _REPEATS:
            times = min(value[1], value[0] + random.choice([0, 0, 1, 2]))
            text += "".join(_example(value[2], random, liked) for _ in range(times))
        elif not kind.name.startswith("ASSERT") and _parts(kind.name, value):
            text += _example(random.choice(_parts(kind.name, value)), random, liked)
    return text


def _character(kind: Any, value: Any, random: Random, liked: list[str]) -> str:
    if kind.name == "LITERAL":
        return chr(value)
    members = tuple(value) if kind.name == "IN" else ()
    own = [
        chr(v if k.name == "LITERAL" else v[0])
        for k, v in members
        if k.name in ("LITERAL", "RANGE")
    ]
    takes = _one_character(kind, members or value).match
    taken = [character for character in (*liked, *own) if takes(character)]
    return taken[0] if random.random() < 0.8 else random.choice(taken)


@cache
def _one_character(kind: Any, value: Any) -> re.Pattern[str]:
    return _compiler.compile(_parser.SubPattern(_parser.State(), [(kind, value)]))
