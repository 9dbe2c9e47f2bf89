"""Normalise Chinese and English text, and split it into terms for comparing and searching."""

import re
import threading
import unicodedata
from functools import lru_cache
from typing import Literal

import rjieba
import Stemmer

from regulars.storage.forks import no_fork
from regulars.text.resources import DATA, load_yaml

HAN = "\u3400-\u9fff"
"""The range of Chinese characters, for use inside a regex character class."""
STOP_WORDS = frozenset(" ".join(load_yaml(DATA / "stop_words.yaml").values()).split())

_MANY_MARKS = re.compile(r"((?:[^\w\s]|[\uff9e\uff9f]){30})")
"""Thirty non-word characters in a row, such as combining marks."""
_HAN = re.compile(f"[{HAN}]")
_WORD = re.compile(rf"[{HAN}]+|[a-z0-9]+(?:[-_.][a-z0-9]+)*|[^\W_{HAN}]+")
_REFERENCE = re.compile(
    r"(?<![A-Za-z0-9_.#-])(?!\d{4}-\d\d-\d\d)"
    r"(?:#[A-Za-z-]*\d{3,}|[A-Za-z]+-?\d{3,}|\d{5,})[A-Za-z0-9]*(?:-[A-Za-z0-9]+)*"
)
_stemmer = Stemmer.Stemmer("english")
_stemming = threading.Lock()


def storable(text: str) -> str:
    """Replace NUL and lone surrogates, which databases and providers reject, with U+FFFD."""
    if not text.isascii():
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return text.replace("\0", "\ufffd")


def normalize_unicode(text: str, form: Literal["NFC", "NFD", "NFKC", "NFKD"] = "NFKC") -> str:
    """Convert `text` to a Unicode normal form.

    Python sorts a run of combining marks in quadratic time, so a long run is normalised in pieces.
    """
    return "".join(unicodedata.normalize(form, piece) for piece in _MANY_MARKS.split(text))


@lru_cache(maxsize=4096)
def normalize_text(text: str) -> str:
    """Normalise the case, character width, apostrophes and spaces of `text`, for comparing."""
    return " ".join(normalize_unicode(text).casefold().replace("’", "'").split())


def letters_of(text: str) -> str:
    """Return only the letters and digits of `text`, without case or accents, for loose matching."""
    return re.sub(r"[\W_]+", "", normalize_unicode(normalize_text(text), "NFKD"))


@lru_cache(maxsize=4096)
def terms(text: str) -> tuple[str, ...]:
    """Return the search terms of `text`: Chinese words, English stems, and whole codes.

    They are in lower case, and stop words such as "the" are left out.
    """
    words: list[str] = []
    for word in _WORD.findall(normalize_text(text)):
        if _HAN.match(word):
            words += rjieba.cut_for_search(word)
        elif any(character.isdigit() for character in word):
            words.append(word)
        else:
            words += re.split(r"[-_.]", word)
    with no_fork(), _stemming:
        return tuple(_stemmer.stemWords([word for word in words if word not in STOP_WORDS]))


def mentions(text: str, phrase: str) -> bool:
    """Whether `text` contains `phrase`, ignoring case and width.

    An ASCII phrase must match whole words, so "XL" does not mention "L". One of three or more
    characters also matches its plural.
    """
    wanted, text = normalize_text(phrase), normalize_text(text)
    if wanted not in text or not wanted.isascii():
        return wanted in text
    if len(phrase) <= 2:
        match = re.search(rf"(?<![a-z0-9']){re.escape(wanted)}(?![a-z0-9])", text)
    else:
        match = re.search(rf"(?<![a-z0-9]){re.escape(wanted)}(?:e?s)?(?![a-z0-9])", text)
    return bool(wanted and match)


def names_a_place(text: str) -> bool:
    """Whether `text` seems to mention a place, as in "in Leeds", "12 High Street" or "上海"."""
    if re.search(r"\b(?:in|to|near|at) [A-Z][a-z]{2}|\d [A-Z][a-z]+ [A-Z]", text):
        return True
    # jieba tags place names "ns", and wrongly includes 东西 ("thing").
    return any(tag == "ns" and word != "东西" for word, tag in rjieba.tag(text))


def is_a_place(chinese: str) -> bool:
    """Whether the Chinese text is the name of a place, and nothing more."""
    return all(tag == "ns" and word != "东西" for word, tag in rjieba.tag(chinese))


def references(text: str) -> list[str]:
    """Return the order, tracking and ticket numbers in `text`, as they were written."""
    return [number for number in _REFERENCE.findall(text) if len(number) <= 40]
