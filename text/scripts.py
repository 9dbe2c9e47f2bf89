"""Telling which script a text is written in, where that matters more than its language.

Unlike a detector of languages, this is reliable for a product's name or a query of one word.
"""

import re
from typing import Literal

from regulars.text.words import HAN

Script = Literal["han", "kana", "latin"]

_HAN = re.compile(f"[{HAN}]")
_KANA = re.compile("[ぁ-んァ-ン]")
_LATIN_WORD = re.compile(r"\b[A-Za-z]{2,}\b", re.ASCII)


def main_script(text: str) -> Script | None:
    """Return the script that most of the text is in, or None if it has no words in these three.

    Chinese often quotes a Latin brand or model, so one character outweighs two Latin words.
    """
    if len(_KANA.findall(text)) > 2:
        return "kana"
    characters, latin_words = len(_HAN.findall(text)), len(_LATIN_WORD.findall(text))
    if characters and characters * 2 >= latin_words:
        return "han"
    return "latin" if latin_words else None
