"""Cues: the named regular expressions in `data/cues.yaml`, which the responder looks for."""

import re
from pathlib import Path

from regulars.memory.wordlists.lexicon import MAX_CHARACTERS_SEARCHED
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
    """Compile a regex from the responder's data files, expanding macros such as `EMAIL`."""
    return re.compile(expand(source, _MACROS), re.IGNORECASE | re.ASCII)


CUES = {name: pattern(source) for name, source in load_yaml(DATA / "cues.yaml").items()}


def find_cue(cue: str, text: str) -> str | None:
    """Search the text for a cue. Return its group `value`, or else the whole match, or None."""
    match = CUES[cue].search(text[:MAX_CHARACTERS_SEARCHED].replace("’", "'"))
    return match.groupdict().get("value", match[0]) if match else None


def without_cues(text: str, *cues: str) -> str:
    """Return the text with what each cue finds replaced by a space."""
    for cue in cues:
        text = text.replace(find_cue(cue, text) or "\0", " ")
    return text
