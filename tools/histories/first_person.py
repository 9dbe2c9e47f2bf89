"""A memory such as "Wears size 38" as the customer would say it, for the rules to read."""

import re
from functools import partial
from pathlib import Path

from regulars.memory.language.resources import load_yaml

_WORDS = load_yaml(Path(__file__).parent / "data" / "first_person.yaml")
_REWORDINGS = [
    (re.compile(r"(?:^|(?<=[.!] )|(?<=。))" + source.format(**_WORDS["words"]), re.I), replacement)
    for source, replacement in _WORDS["rewordings"]
]


def first_person(text: str) -> str:
    for pattern, replacement in _REWORDINGS:
        text = pattern.sub(partial(_filled, replacement), text)
    return text


def _filled(replacement: str, match: re.Match[str]) -> str:
    return replacement.format(*(group.lower() for group in match.groups("")))
