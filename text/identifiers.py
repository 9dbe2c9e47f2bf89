"""Find the links, emails, phones and codes in a text, and look for one in another text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from string import ascii_lowercase, digits
from typing import Literal, cast

from regulars.text.contacts import EMAIL, PHONE
from regulars.text.quantities import CURRENCY

Kind = Literal["link", "email", "phone", "code"]

SHORT_CODE = 3
PHONE_DIGITS = 8
"""How many of a phone's last digits are compared, since its start depends on where one dials."""

_IN_A_LINK = r"[A-Za-z0-9._~:/?#@!$&+,;=%-]"
_HOST = r"(?:[A-Za-z0-9][A-Za-z0-9-]{0,62}+\.){1,6}"
_COMMON_DOMAINS = "com|net|org|shop|store|info|io|co|cn|de|fr|es|uk|jp|eu|nl|example"
_LINK = (
    rf"(?:https?://|www\.){_IN_A_LINK}++"
    rf"|{_HOST}(?:[a-z]{{2,12}}/{_IN_A_LINK}*+|(?:{_COMMON_DOMAINS})(?![A-Za-z0-9]))"
)
_CODE = (
    r"[A-Z]{1,20}+(?:-[A-Z]{1,20}+){0,3}+-\d[A-Z0-9]*+(?:-[A-Z0-9]++)*+"  # SAVE-20
    rf"|(?!(?:{CURRENCY}|x)\d)"
    r"[A-Za-zА-Я]++\d[A-Za-z0-9]*+(?:-[A-Z0-9]++(?![a-z]))*+"  # SAVE20, B2005
    rf"|\d++(?!{CURRENCY})(?:[A-Z]{{3}}|(?![xX])[A-Z]++\d)[A-Z0-9]*+"  # 20OFF, 1Z999
    r"|(?<=#)\d{3,}+|(?<![.,])\d{10,}+|\d{3,}+(?:-\d{4,}+)++"  # #1005, 843053632392, 114-39416
    # A word in capitals, unless it is a heading or stands among others.
    r"|(?<![A-Z]{2} )[A-Z]{6,}+(?![a-z0-9:!]| [A-Z]{2})"
)
_IN_GROUPS = r"(?:0\d(?:\.\d\d){4}|\d{4}(?: \d{4}){2,6}(?: \d\d)?)(?!\d)"
"""A French phone, or a parcel's number in fours."""
_IDENTIFIER = re.compile(
    rf"(?<![A-Za-zА-Я0-9])(?:(?P<email>{EMAIL})|(?P<link>{_LINK})"
    rf"|(?!\d{{1,3}}(?: \d{{3}}){{1,4}}(?!\d| \d))"  # an amount, as French writes it
    rf"(?P<phone>{_IN_GROUPS}|{PHONE})|(?P<code>{_CODE}))"
)
_LIKE_AN_ID = re.compile(r"^[a-z]?[\d-]*+$|\d{5}|(?<!\d)(?!20)\d{4}")
"""At most one letter before its digits, five digits in a row, or four that are not a year."""
_MORE_OF_A_HOST = re.compile(r"[\w-]|\.\w", re.ASCII)
_MORE_OF_A_PATH = re.compile(r"[\w=&%-]|[./]\w", re.ASCII)
_BETWEEN_DIGITS = re.compile(r"(?<=\d)[ ().-]{1,2}(?=\d)")


@dataclass(frozen=True)
class Identifier:
    """Something that is right only if it is copied exactly, and where it stands in its text."""

    start: int
    end: int
    kind: Kind
    text: str
    """In lower case."""

    @property
    def may_be_a_voucher(self) -> bool:
        """Whether it is a code that is not spelt like the number of an order or a parcel."""
        return self.kind == "code" and not _LIKE_AN_ID.search(self.text)

    @property
    def is_short(self) -> bool:
        """Whether it may be any name, such as A4 or i7."""
        return len(self.text) <= SHORT_CODE

    def stands_in(self, text: str) -> bool:
        """Whether `text`, which is in lower case, has this identifier whole."""
        if self.kind == "link":
            return _has_link(text, self.text)
        if self.kind == "phone":
            last = re.sub(r"\D", "", self.text.rpartition("*")[2])[-PHONE_DIGITS:]
            return has_digits_ending_in(_BETWEEN_DIGITS.sub("", text), last)
        if self.text.isdigit():
            return _has(text, self.text, digits) or (
                self.text[-2:] in text and _has(_BETWEEN_DIGITS.sub("", text), self.text)
            )
        return _has(text, self.text) or _has(text.replace("-", ""), self.text.replace("-", ""))


def identifiers_in(text: str) -> Iterator[Identifier]:
    for match in _IDENTIFIER.finditer(text):
        written = match[0].rstrip(".,;:!?")
        kind = cast(Kind, match.lastgroup)
        yield Identifier(match.start(), match.start() + len(written), kind, written.lower())


def has_digits_ending_in(text: str, last: str) -> bool:
    """Whether a number in `text` ends in the digits `last`, as a card's does in its last four."""
    return any(not text[end : end + 1].isdigit() for _, end in _places(text, last))


def _has(text: str, wanted: str, alphabet: str = digits + ascii_lowercase) -> bool:
    """Whether `text` has `wanted`, with no character of `alphabet` on either side."""
    return any(
        {*text[max(start - 1, 0) : start], *text[end : end + 1]}.isdisjoint(alphabet)
        for start, end in _places(text, wanted)
    )


def _has_link(text: str, link: str) -> bool:
    """Whether `text` has the link, perhaps with a query, or any link or email of a bare host.

    A link may also be completed with a code from `text`, as a carrier's is with a parcel's number.
    """
    address = re.sub(r"^(?:https?://)?(?:www\.)?", "", link).rstrip("/")
    more = _MORE_OF_A_PATH if "/" in address else _MORE_OF_A_HOST
    for start, end in _places(text, address):
        is_whole = not more.match(text, end)
        if is_whole and not re.match("[a-z0-9-]", text[max(start - 1, 0) : start]):
            return True
    last_part = re.split("[/=]", address)[-1]
    stem = address.removesuffix(last_part)
    has_a_blank = any(text[end : end + 1] in '{<[ \n"' for _, end in _places(text, stem))
    return bool(stem) and has_a_blank and _has(text, last_part)


def _places(text: str, wanted: str) -> Iterator[tuple[int, int]]:
    start = text.find(wanted) if wanted else -1
    while start >= 0:
        yield start, start + len(wanted)
        start = text.find(wanted, start + 1)
