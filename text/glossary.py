"""Find named things in Chinese or English text, using tables of patterns."""

import re
from collections.abc import Mapping

from opencc import OpenCC

from regulars.text.locales.files import WORD_LIST_CODES, shipped
from regulars.text.words import normalize_text, storable

PLURAL = r"(?:e?s)?\b"

_TO_SIMPLIFIED = OpenCC("t2s")


def simplified(text: str) -> str:
    """Normalise `text` and convert it to simplified Chinese, the form that the tables use."""
    text = normalize_text(text)
    return text if text.isascii() else str(_TO_SIMPLIFIED.convert(storable(text)))


def pattern_of(row: Mapping[str, str], ending: str = PLURAL) -> re.Pattern[str]:
    """Compile a row's patterns, which it has by the codes of their languages, into one.

    In a language with spaces, a match must start at a word boundary and be followed by `ending`.
    """
    unspaced, spaced = [], []
    for code in WORD_LIST_CODES:
        pattern = row.get(code, "(?!)").replace("\n", "")
        if shipped(code).has_spaces:
            spaced.append(rf"\b(?:{pattern}){ending}")
        else:
            unspaced.append(pattern)
    return re.compile("|".join([*unspaced, *spaced]), re.ASCII)


class Glossary:
    """A set of named things, each with a Chinese and an English pattern that finds it."""

    def __init__(self, rows: Mapping[str, Mapping[str, str]], ending: str = PLURAL) -> None:
        self.patterns = {name: pattern_of(row, ending) for name, row in rows.items()}

    def named_in(self, text: str) -> list[str]:
        """Return the names of the things that `text` mentions."""
        text = simplified(text)
        return [name for name, pattern in self.patterns.items() if pattern.search(text)]
