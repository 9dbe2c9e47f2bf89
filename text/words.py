"""Chinese and English text as words that can be compared and searched for."""

import re
import threading
import unicodedata
from functools import lru_cache
from typing import Literal

import rjieba
import Stemmer

from regulars.storage.forks import no_fork
from regulars.text.resources import DATA, load_yaml

Language = Literal["zh", "en"]

HAN = "\u3400-\u9fff"
STOP_WORDS = frozenset(" ".join(load_yaml(DATA / "stop_words.yaml").values()).split())

_MANY_MARKS = re.compile(r"((?:[^\w\s]|[\uff9e\uff9f]){30})")
_HAN = re.compile(f"[{HAN}]")
_KANA = re.compile("[ぁ-んァ-ン]")
_WORD = re.compile(rf"[{HAN}]+|[a-z0-9]+(?:[-_.][a-z0-9]+)*|[^\W_{HAN}]+")
_REFERENCE = re.compile(
    r"(?<![A-Za-z0-9_.#-])(?!\d{4}-\d\d-\d\d)"
    r"(?:#[A-Za-z-]*\d{3,}|[A-Za-z]+-?\d{3,}|\d{5,})[A-Za-z0-9]*(?:-[A-Za-z0-9]+)*"
)
_stemmer = Stemmer.Stemmer("english")
_stemming = threading.Lock()


def storable(text: str) -> str:
    """`text` without what no database or provider takes: NUL and lone surrogates."""
    if not text.isascii():
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return text.replace("\0", "\ufffd")


def normalize_unicode(text: str, form: Literal["NFC", "NFD", "NFKC", "NFKD"] = "NFKC") -> str:
    """`text` in a Unicode normal form.

    Python sorts a run of combining marks in quadratic time, so a long run is taken in pieces.
    """
    return "".join(unicodedata.normalize(form, piece) for piece in _MANY_MARKS.split(text))


@lru_cache(maxsize=4096)
def normalize_text(text: str) -> str:
    """`text` in one case and width, with single spaces, for comparing."""
    return " ".join(normalize_unicode(text).casefold().replace("’", "'").split())


def letters_of(text: str) -> str:
    """The letters and digits of `text`, in one case and with no accents, for comparing loosely."""
    return re.sub(r"[\W_]+", "", normalize_unicode(normalize_text(text), "NFKD"))


def language_of(text: str) -> Language | None:
    """The language of `text`. None if there are no words to tell by, as in a bare order number."""
    if len(_KANA.findall(text)) > 2:  # Japanese, whose readers are better served in English
        return "en"
    chinese = len(_HAN.findall(text))
    english = len(re.findall(r"\b[A-Za-z]{2,}\b", text, re.ASCII))
    if chinese and chinese * 2 >= english:
        return "zh"
    return "en" if english else None


@lru_cache(maxsize=4096)
def terms(text: str) -> tuple[str, ...]:
    """What a keyword search compares: Chinese words, English stems, and codes kept whole."""
    found: list[str] = []
    for word in _WORD.findall(normalize_text(text)):
        if _HAN.match(word):
            found += rjieba.cut_for_search(word)
        elif any(character.isdigit() for character in word):
            found.append(word)
        else:
            found += re.split(r"[-_.]", word)
    with no_fork(), _stemming:
        return tuple(_stemmer.stemWords([word for word in found if word not in STOP_WORDS]))


def mentions(text: str, phrase: str) -> bool:
    """Whether `text` holds `phrase`.

    Latin letters and digits match only as whole words, so that XL does not mention L.
    """
    wanted, text = normalize_text(phrase), normalize_text(text)
    if wanted not in text or not wanted.isascii():
        return wanted in text
    if len(phrase) <= 2:
        found = re.search(rf"(?<![a-z0-9']){re.escape(wanted)}(?![a-z0-9])", text)
    else:
        found = re.search(rf"(?<![a-z0-9]){re.escape(wanted)}(?:e?s)?(?![a-z0-9])", text)
    return bool(wanted and found)


def names_a_place(text: str) -> bool:
    if re.search(r"\b(?:in|to|near|at) [A-Z][a-z]{2}|\d [A-Z][a-z]+ [A-Z]", text):
        return True
    return any(tag == "ns" and word != "东西" for word, tag in rjieba.tag(text))


def is_a_place(chinese: str) -> bool:
    """Whether it is the name of a place, and nothing more."""
    return all(tag == "ns" and word != "东西" for word, tag in rjieba.tag(chinese))


def references(text: str) -> list[str]:
    """Order, parcel and ticket numbers, as they were written."""
    return [found for found in _REFERENCE.findall(text) if len(found) <= 40]
