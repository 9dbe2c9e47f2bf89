"""Parsing and comparing clothing, shoe and ring sizes, as customers and labels write them."""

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
"""Matches the name of an option that means "size", in several languages."""

_LETTERS = ("xxxs", "xxs", "xs", "s", "m", "l", "xl", "xxl", "xxxl", "xxxxl", "xxxxxl")
_SIZE_WORDS = {
    re.compile(r"\b(?:extra|x)[ -]?small\b"): "xs",
    re.compile(r"\b(?:extra|x)[ -]?large\b|[加特]大[号码]"): "xl",
    re.compile(r"\bxx[ -]?large\b"): "xxl",
    re.compile(r"\bsmall\b|小[号码]"): "s",
    re.compile(r"\bmedium\b|中[号码]"): "m",
    re.compile(r"\blarge\b|大[号码]"): "l",
}
_LETTER = r"(?<![a-z0-9'])(?:x{0,3}s|m|x{0,5}l)(?![a-z0-9'])"
_NUMBER = r"(?:(uk|us|eu)r? ?)?(?<![\d.])(\d{1,3}(?:\.5)?)(?:\.0)?(?![\d.])(?: ?(uk|us|eu)\b)?"
"""A numeric size such as "UK 8.5" or "42 EU". Groups: region before, number, region after."""
_ANY = rf"(?:[2-5]xl|{_LETTER}|(?:(?:uk|us|eu) ?)?\d{{1,3}}(?:\.5)?(?![\d.]))"
_REQUESTED_SIZE = re.compile(
    rf"\bsize:? ?({_ANY}|small|medium|large)|({_ANY}) ?(?:码|(?<=[a-z])号|号(?=的?[戒鞋]))"
    r"|([加特]?[大中小]号)"
    rf"|\bin (?:an? )?({_LETTER}|(?:extra )?(?:small|medium|large)\b)|((?<![a-z])x+[sl](?![a-z]))"
)
"""A size in a customer's message: "size 9", "42码", "大号", "in a medium" or "XL"."""


class Size(NamedTuple):
    """One parsed size."""

    scale: str
    """"letters", or for a number "low", "middle" or "high", so that 9 is not compared with 42."""
    region: str
    """"uk", "us" or "eu", or empty if not given."""
    value: str

    def compares_with(self, other: "Size") -> bool:
        """Return whether both sizes are on one scale, and do not name different regions."""
        return self.scale == other.scale and len({self.region, other.region} - {""}) < 2


@lru_cache(maxsize=4096)
def sizes_in(label: str) -> tuple[Size, ...]:
    """Return the sizes that a label stands for: two for "41 (US 8.5)", and three for "S-L"."""
    text = _normalize_size_text(label)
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
    """Return the words that are not about size.

    That is "navy" for "a navy one in size L", and 黑色 for 黑色L码.
    """
    rest = SIZE_OPTION.sub(
        " ", re.sub(rf"(?:{_LETTER}|{_NUMBER})[码号]?", " ", _normalize_size_text(text))
    )
    return [word for word in re.findall(r"\w+", rest) if word not in STOP_WORDS]


def _normalize_size_text(label: str) -> str:
    """Normalize a label, writing "large" as "l", "2XL" as "xxl" and "9½" as "9.5"."""
    text = re.sub(r"(?<=\d) ?1⁄2|(?<=\d),5\b", ".5", normalize_text(label.replace("½", ".5")))
    for spelling, letters in _SIZE_WORDS.items():
        text = spelling.sub(f" {letters} ", text)
    return re.sub(
        r"\b([2-5])x([ls]?)\b", lambda m: "x" * int(m[1]) + (m[2] or "l"), text, flags=re.A
    )


def size_of(variant: Variant) -> str | None:
    """Return the value of the variant's size option, or None if it has none."""
    return next((v for name, v in variant.options.items() if SIZE_OPTION.search(name)), None)


def fits(wanted: str, label: str) -> bool:
    """Return whether the label covers the wanted size."""
    pairs = ((size, other) for size in sizes_in(wanted) for other in sizes_in(label))
    return any(size.compares_with(other) and size.value == other.value for size, other in pairs)


def is_comparable(wanted: str, labels: Iterable[str]) -> bool:
    """Return whether any label uses the same size system as `wanted`.

    Only then does a label that fails `fits` mean that the size is wrong.
    """
    label_sizes = [size for label in labels for size in sizes_in(label)]
    return any(
        wanted_size.compares_with(other)
        for wanted_size in sizes_in(wanted)
        for other in label_sizes
    )


def sizes_asked_for(message: str) -> list[str]:
    """Return the sizes that a message asks for, such as ["9"] for "boots in size 9"."""
    return ["".join(groups) for groups in _REQUESTED_SIZE.findall(normalize_text(message[:1000]))]


def _scale(number: float) -> str:
    return "low" if number < 24 else "middle" if number < 70 else "high"
