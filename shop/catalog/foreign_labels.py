"""Checking a product's label in a language that our word tables do not cover.

A model supplies the words to look for, in a `CommonName`.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from regulars.memory.records import CommonName
from regulars.shop.catalog.substances import mentions_of
from regulars.text.glossary import simplified
from regulars.text.words import normalize_unicode

SHORTEST_STEM = 4
"""A Latin word of this length also matches inside others, as "Milch" in "Vollmilchpulver"."""


def check_label(label: str, names: CommonName) -> tuple[str, str | None]:
    """Return the label with its "free of" claims masked, and the first offending word left in it.

    The claims are `names.free_words`, and the offending words are `names.label_words`.
    """
    rest = label
    if names.free_words and _pattern(names.free_words).search(_unaccented(label)):
        rest = _pattern(names.free_words).sub("□", _unaccented(label))
    return rest, first_word_present(rest, names.label_words)


def first_word_present(label: str, words: Sequence[str]) -> str | None:
    """Return the first of `words` that the label mentions without denying it, or None."""
    if not words:
        return None
    mentions = mentions_of(_pattern(tuple(words)), _unaccented(label))
    return next((mention.word for mention in mentions if not mention.denied), None)


@lru_cache(maxsize=256)
def _pattern(words: tuple[str, ...]) -> re.Pattern[str]:
    """Compile a pattern for the words. Short Latin ones match only as whole words."""
    forms = sorted({_unaccented(simplified(word)) for word in words}, key=len, reverse=True)
    short = [form for form in forms if form.isascii() and len(form) < SHORTEST_STEM]
    anywhere = "|".join(re.escape(form) for form in forms if form not in short)
    whole = "|".join(re.escape(form) for form in short if form)
    return re.compile(rf"{anywhere or '(?!)'}|\b(?:{whole or '(?!)'})\b", re.ASCII)


def _unaccented(text: str) -> str:
    """Strip accents, so that "Nuss" is found in "Nüsse"."""
    if text.isascii():
        return text
    parts = normalize_unicode(text, "NFD")
    return normalize_unicode(re.sub("[\u0300-\u036f]", "", parts), "NFC")
