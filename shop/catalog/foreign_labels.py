"""Reading a label in a language that the tables lack, by the words that a model gave for it."""

import re
from collections.abc import Sequence
from functools import lru_cache

from regulars.memory.records import CommonName
from regulars.shop.catalog.substances import mentions_of
from regulars.text.glossary import pattern_of, simplified
from regulars.text.words import normalize_unicode

SHORTEST_STEM = 4
"""A Latin word this long counts within another, as "Milch" does in "Vollmilchpulver"."""


def read_label(label: str, names: CommonName) -> tuple[str, str | None]:
    """The label without its `free_words`, and the first of the `label_words` that is left."""
    rest = label
    if names.free_words and _pattern(names.free_words).search(_unaccented(label)):
        rest = _pattern(names.free_words).sub("□", _unaccented(label))
    return rest, word_in(rest, names.label_words)


def word_in(label: str, words: Sequence[str]) -> str | None:
    if not words:
        return None
    said = mentions_of(_pattern(tuple(words)), _unaccented(label))
    return next((mention.word for mention in said if not mention.denied), None)


@lru_cache(maxsize=256)
def _pattern(words: tuple[str, ...]) -> re.Pattern[str]:
    forms = sorted({_unaccented(simplified(word)) for word in words}, key=len, reverse=True)
    short = [form for form in forms if form.isascii() and len(form) < SHORTEST_STEM]
    anywhere = "|".join(re.escape(form) for form in forms if form not in short)
    whole = "|".join(re.escape(form) for form in short if form)
    return pattern_of({"zh": anywhere or "(?!)", "en": whole or "(?!)"}, ending=r"\b")


def _unaccented(text: str) -> str:
    """So that "Nuss" is found in "Nüsse"."""
    if text.isascii():
        return text
    parts = normalize_unicode(text, "NFD")
    return normalize_unicode(re.sub("[\u0300-\u036f]", "", parts), "NFC")
