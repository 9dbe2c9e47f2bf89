"""Tables of things and the words for them, in Chinese and English."""

import re
from collections.abc import Mapping

from regulars.memory.language.words import plain

PLURAL = r"(?:e?s)?\b"


def pattern_of(row: Mapping[str, str], ending: str = PLURAL) -> re.Pattern[str]:
    """One pattern for a row's `zh` and `en`. The English begins a word, and `ending` follows it."""
    chinese, english = (row.get(language, "(?!)").replace("\n", "") for language in ("zh", "en"))
    return re.compile(rf"{chinese}|\b(?:{english}){ending}", re.ASCII)


class Glossary:
    def __init__(self, rows: Mapping[str, Mapping[str, str]], ending: str = PLURAL) -> None:
        self.patterns = {name: pattern_of(row, ending) for name, row in rows.items()}

    def named_in(self, text: str) -> list[str]:
        text = plain(text)
        return [name for name, pattern in self.patterns.items() if pattern.search(text)]
