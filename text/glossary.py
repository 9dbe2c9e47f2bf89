"""Tables of things and the words for them, in Chinese and English."""

import re
from collections.abc import Mapping

from opencc import OpenCC

from regulars.text.words import normalize_text, storable

PLURAL = r"(?:e?s)?\b"

_TO_SIMPLIFIED = OpenCC("t2s")


def simplified(text: str) -> str:
    """`text` as the tables have their words: plain, and in simplified Chinese."""
    text = normalize_text(text)
    return text if text.isascii() else str(_TO_SIMPLIFIED.convert(storable(text)))


def pattern_of(row: Mapping[str, str], ending: str = PLURAL) -> re.Pattern[str]:
    """One pattern for a row's `zh` and `en`. The English begins a word, and `ending` follows it."""
    chinese, english = (row.get(language, "(?!)").replace("\n", "") for language in ("zh", "en"))
    return re.compile(rf"{chinese}|\b(?:{english}){ending}", re.ASCII)


class Glossary:
    def __init__(self, rows: Mapping[str, Mapping[str, str]], ending: str = PLURAL) -> None:
        self.patterns = {name: pattern_of(row, ending) for name, row in rows.items()}

    def named_in(self, text: str) -> list[str]:
        text = simplified(text)
        return [name for name, pattern in self.patterns.items() if pattern.search(text)]
