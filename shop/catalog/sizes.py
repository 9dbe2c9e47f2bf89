"""Sizes as people and labels write them. Pure functions."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from regulars.shop.catalog.catalog import Variant
from regulars.text.words import STOP_WORDS, normalize_text

SIZE_OPTION = re.compile(
    r"\b(?:sizes?|taille|pointure|talla|taglia|tamanho|maat|rozmiar|storlek|beden|размер)\b"
    r"|grö(?:ß|ss)e|尺码|码数|鞋码|尺寸|大小|サイズ|사이즈",
    re.IGNORECASE,
)

_LETTERS = ("xxxs", "xxs", "xs", "s", "m", "l", "xl", "xxl", "xxxl", "xxxxl", "xxxxxl")
_SPELT = {
    re.compile(r"\b(?:extra|x)[ -]?small\b"): "xs",
    re.compile(r"\b(?:extra|x)[ -]?large\b|[加特]大[号码]"): "xl",
    re.compile(r"\bxx[ -]?large\b"): "xxl",
    re.compile(r"\bsmall\b|小[号码]"): "s",
    re.compile(r"\bmedium\b|中[号码]"): "m",
    re.compile(r"\blarge\b|大[号码]"): "l",
}
_LETTER = r"(?<![a-z0-9'])(?:x{0,3}s|m|x{0,5}l)(?![a-z0-9'])"
_NUMBER = r"(?:(uk|us|eu)r? ?)?(?<![\d.])(\d{1,3}(?:\.5)?)(?:\.0)?(?![\d.])(?: ?(uk|us|eu)\b)?"
_ANY = rf"(?:[2-5]xl|{_LETTER}|(?:(?:uk|us|eu) ?)?\d{{1,3}}(?:\.5)?(?![\d.]))"
_ASKED = re.compile(
    rf"\bsize:? ?({_ANY}|small|medium|large)|({_ANY}) ?(?:码|(?<=[a-z])号|号(?=的?[戒鞋]))"
    r"|([加特]?[大中小]号)"
    rf"|\bin (?:an? )?({_LETTER}|(?:extra )?(?:small|medium|large)\b)|((?<![a-z])x+[sl](?![a-z]))"
)


class Size(NamedTuple):
    """`scale` tells letters from numbers, and a 9 from a 42. `region` is "uk", "us", "eu" or ""."""

    scale: str
    region: str
    value: str

    def compares_with(self, other: "Size") -> bool:
        return self.scale == other.scale and len({self.region, other.region} - {""}) < 2


@lru_cache(maxsize=4096)
def sizes_in(label: str) -> tuple[Size, ...]:
    """The sizes that a label stands for: two in "41 (US 8.5)", and three in "S-L"."""
    text = _respelt(label)
    letters_found = re.findall(_LETTER, text)
    for first, last in re.findall(rf"({_LETTER}) *[-–~] *({_LETTER})", text):
        letters_found += _LETTERS[_LETTERS.index(first) : _LETTERS.index(last)]
    numbers = [(before or after, number) for before, number, after in re.findall(_NUMBER, text)]
    for first, last in re.findall(r"\b(\d\d?) *[-–~] *(\d\d?)(?![\d.])", text):
        numbers += [("", str(between)) for between in range(int(first) + 1, int(last))]
    return (
        *(Size("letters", "", found) for found in letters_found),
        *(Size(_scale(float(number)), region, number) for region, number in numbers),
    )


def words_beside_sizes(text: str) -> list[str]:
    """What else it says: "navy" of "a navy one in size L", and 黑色 of 黑色L码."""
    rest = SIZE_OPTION.sub(" ", re.sub(rf"(?:{_LETTER}|{_NUMBER})[码号]?", " ", _respelt(text)))
    return [word for word in re.findall(r"\w+", rest) if word not in STOP_WORDS]


def _respelt(label: str) -> str:
    """The label with "large" as "l", "2XL" as "xxl" and "9½" as "9.5"."""
    text = re.sub(r"(?<=\d) ?1⁄2|(?<=\d),5\b", ".5", normalize_text(label.replace("½", ".5")))
    for spelling, letters in _SPELT.items():
        text = spelling.sub(f" {letters} ", text)
    return re.sub(
        r"\b([2-5])x([ls]?)\b", lambda m: "x" * int(m[1]) + (m[2] or "l"), text, flags=re.A
    )


def size_of(variant: Variant) -> str | None:
    return next((v for name, v in variant.options.items() if SIZE_OPTION.search(name)), None)


def fits(wanted: str, label: str) -> bool:
    pairs = ((one, other) for one in sizes_in(wanted) for other in sizes_in(label))
    return any(one.compares_with(other) and one.value == other.value for one, other in pairs)


def can_be_told(wanted: str, labels: Iterable[str]) -> bool:
    """Whether the labels are in the terms of `wanted`, so that one which does not fit is wrong."""
    made = [size for label in labels for size in sizes_in(label)]
    return any(one.compares_with(other) for one in sizes_in(wanted) for other in made)


def sizes_asked_for(words: str) -> list[str]:
    return ["".join(groups) for groups in _ASKED.findall(normalize_text(words[:1000]))]


def _scale(number: float) -> str:
    return "low" if number < 24 else "middle" if number < 70 else "high"
