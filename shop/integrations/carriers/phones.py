"""The four digits of a phone number by which a carrier knows the recipient."""

import re

from regulars.text.contacts import EXTENSION_MARK
from regulars.text.words import normalize_text

_EXTENSION_MARK = re.compile(f"{EXTENSION_MARK}|[#,]")
_LAST_GROUP = re.compile(r"(.*[0-9*])[^0-9*]+([0-9]{2,6})[^0-9*]*")
_CHINA = r"(?:(?:\+|00?)?86)?"
_MOBILE = re.compile(_CHINA + r"1[3-9*][0-9*]{9}")
_LANDLINE = re.compile(_CHINA + r"0?(?:10[0-9*]{8}|2[0-9*]{9}|(?!86)[3-9][0-9*]{9,10})")
_LOCAL = re.compile(r"[1-9][0-9*]{7}|[2-9][0-9*]{6}")


def last_four(phone: str) -> str | None:
    """A phone's last four digits, or None if a mask hides any of them.

    An extension is left out, but for the four digits after a mobile number. That is a relay
    number (17000000000-1234), and those digits are what carriers want.
    """
    masked = re.sub("xx+", lambda mask: "*" * len(mask[0]), normalize_text(phone))
    number, extension = _split(masked)
    if _MOBILE.fullmatch(number) and len(extension) == 4:
        number = extension
    found = re.search(r"[0-9]{4}$", number)
    return found[0] if found else None


def _split(phone: str) -> tuple[str, str]:
    """The number and its extension.

    With no word to mark it, the last group is an extension only if a whole Chinese number comes
    before it: 021-12345678-8012 has one, and 021-1234-5678 has none.
    """
    before, *after = _EXTENSION_MARK.split(phone, maxsplit=1)
    number, extension = _digits(before), _digits("".join(after))
    if number and extension:
        return number, extension
    if groups := _LAST_GROUP.fullmatch(phone):
        number = _digits(groups[1])
        if _MOBILE.fullmatch(number) or _LANDLINE.fullmatch(number) or _LOCAL.fullmatch(groups[1]):
            return number, groups[2]
    return _digits(phone), ""


def _digits(text: str) -> str:
    return re.sub(r"[^0-9*+]", "", text)
