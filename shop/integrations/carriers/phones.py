"""Extracting the four phone digits by which a carrier verifies the recipient."""

import re

from regulars.text.contacts import EXTENSION_MARK
from regulars.text.words import normalize_text

_EXTENSION_MARK = re.compile(f"{EXTENSION_MARK}|[#,]")
_LAST_GROUP = re.compile(r"(.*[0-9*])[^0-9*]+([0-9]{2,6})[^0-9*]*")
"""A number and its last group of digits, which may be an extension: "021-12345678" and "8012"."""
# Chinese numbers, in which * stands for a masked digit. A local one has no area code.
_CHINA = r"(?:(?:\+|00?)?86)?"
_MOBILE = re.compile(_CHINA + r"1[3-9*][0-9*]{9}")
_LANDLINE = re.compile(_CHINA + r"0?(?:10[0-9*]{8}|2[0-9*]{9}|(?!86)[3-9][0-9*]{9,10})")
_LOCAL = re.compile(r"[1-9][0-9*]{7}|[2-9][0-9*]{6}")


def last_four(phone: str) -> str | None:
    """Return a phone's last four digits, or None if any of them is masked.

    An extension is ignored, except for four digits after a mobile number. That is a virtual number
    (17000000000-1234), for which carriers want the extension.
    """
    masked = re.sub("xx+", lambda mask: "*" * len(mask[0]), normalize_text(phone))
    number, extension = _split(masked)
    if _MOBILE.fullmatch(number) and len(extension) == 4:
        number = extension
    match = re.search(r"[0-9]{4}$", number)
    return match[0] if match else None


def _split(phone: str) -> tuple[str, str]:
    """Split a phone into its number and its extension.

    With no marker such as "ext", the last group is an extension only if a whole Chinese number
    comes before it: 021-12345678-8012 has one, and 021-1234-5678 has none.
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
