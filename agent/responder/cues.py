"""The regular expressions in `data/cues.yaml`."""

import re
from pathlib import Path

from regulars.memory.wordlists.lexicon import READ_CHARACTERS
from regulars.text.contacts import EMAIL, PHONE
from regulars.text.macros import expand
from regulars.text.numbers import CHINESE_NUMBER, ENGLISH_NUMBER
from regulars.text.resources import load_yaml

DATA = Path(__file__).parent / "data"
_MACROS = {
    "CHINESE_NUMBER": CHINESE_NUMBER,
    "ENGLISH_NUMBER": ENGLISH_NUMBER,
    "EMAIL": EMAIL,
    "PHONE": PHONE,
}


def pattern(source: str) -> re.Pattern[str]:
    return re.compile(expand(source, _MACROS), re.IGNORECASE | re.ASCII)


CUES = {name: pattern(source) for name, source in load_yaml(DATA / "cues.yaml").items()}


def found(cue: str, text: str) -> str | None:
    """The cue's group `value` in the text, or else all that it matches."""
    match = CUES[cue].search(text[:READ_CHARACTERS].replace("’", "'"))
    return match.groupdict().get("value", match[0]) if match else None


def without(text: str, *cues: str) -> str:
    for cue in cues:
        text = text.replace(found(cue, text) or "\0", " ")
    return text
