"""Find named things in Chinese or English text, using tables of patterns."""

import re
from collections.abc import Mapping

from opencc import OpenCC

from regulars.text.words import normalize_text, storable

PLURAL = r"(?:e?s)?\b"

_TO_SIMPLIFIED = OpenCC("t2s")


def simplified(text: str) -> str:
    """Normalise `text` and convert it to simplified Chinese, the form that the tables use."""
    text = normalize_text(text)
    return text if text.isascii() else str(_TO_SIMPLIFIED.convert(storable(text)))


def pattern_of(row: Mapping[str, str], ending: str = PLURAL) -> re.Pattern[str]:
    """Compile a row's `zh` and `en` patterns into one.

    The English must start at a word boundary and be followed by `ending`.
    """
    chinese, english = (row.get(language, "(?!)").replace("\n", "") for language in ("zh", "en"))
    return re.compile(rf"{chinese}|\b(?:{english}){ending}", re.ASCII)


class Glossary:
    """A set of named things, each with a Chinese and an English pattern that finds it."""

    def __init__(self, rows: Mapping[str, Mapping[str, str]], ending: str = PLURAL) -> None:
        self.patterns = {name: pattern_of(row, ending) for name, row in rows.items()}

    def named_in(self, text: str) -> list[str]:
        """Return the names of the things that `text` mentions."""
        text = simplified(text)
        return [name for name, pattern in self.patterns.items() if pattern.search(text)]
