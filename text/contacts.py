"""Find and validate email addresses and phone numbers.

The constants are regular expressions without capturing groups, so that data files can use them as
macros. Chinese puts no spaces around an address or a number, so a match ends where Latin letters
and digits do.
"""

import re

_LETTERS = "A-Za-z0-9_À-ÖØ-öø-ž"
_IN_A_NAME = f"[{_LETTERS}.+-]"
EMAIL = (
    rf"(?<!{_IN_A_NAME})(?<!{_IN_A_NAME}'){_IN_A_NAME}++(?:'{_IN_A_NAME}++)*+"
    rf"@[{_LETTERS}-]++(?:\.[{_LETTERS}-]++)++"
)
"""An address within running text."""
_IN_ANY_SCRIPT = r"\w\u0300-\u036f\u0900-\u0eff"  # \w lacks the vowel signs of Hindi or Thai
WHOLE_EMAIL = (
    rf"^[{_IN_ANY_SCRIPT}.!#$%&'*+/=^`{{|}}~-]+"
    rf"@[{_IN_ANY_SCRIPT}-]+(?:\.[{_IN_ANY_SCRIPT}-]+)+$"
)
"""A value that is exactly one address. It allows any script, and more punctuation than `EMAIL`."""

MOBILE = r"(?<!\d)(?<!\d\.)(?:1[3-9]\d[ -]?[\d*]{4}[ -]?\d{4}|07\d{3} ?\d{6})(?!\d)"
"""A Chinese or British mobile number, such as 138 1234 5678, 138****5678 or 07700 900123."""
_INTERNATIONAL = r"\+\d(?:[ ().-]{0,2}\d){6,14}(?:-\d{1,6})?"  # +44 20 7946 0958
_AFTER_A_ZERO = r"\(?0(?!00)(?:[ )-]{0,2}\d){8,11}"  # 020 7946 0958
_AMERICAN = r"(?:1[.-])?\(?\d{3}\)?[ .-]{0,2}\d{3}[.-]\d{4}"  # (415) 555-0132
_IN_GROUPS = (
    r"(?<!#)\(?\d{2,5}(?:[ .)-]{1,2}\d{3,4}[ .-]\d{3,4}|[ )]{1,2}\d{6,8}|-\d{7,8})(?![A-Za-z-])"
)
_START = rf"(?<![{_LETTERS}-])(?<!\d\.)"
_END = r"(?!:?\d)"  # a colon and a digit make it a time
_SURE_PHONE = rf"{MOBILE}|{_START}(?:{_INTERNATIONAL}|{_AFTER_A_ZERO}|{_AMERICAN}){_END}"
PHONE = rf"(?:{_SURE_PHONE}|{_START}{_IN_GROUPS}{_END})"
"""A number that is written like a phone, for text in which one is expected.

Sizes such as 120-150-180 and amounts such as 10 000 000 match too.
"""
POSSIBLE_PHONE = (
    r"(?<!\d)(?<!\d[.,])(?!\d{4}-\d\d-\d\d(?!\d))"
    rf"(?:\+ ?)?\(?\d(?:[ ().-]{{0,2}}\d){{6,14}}{_END}"
)
"""Any 7 to 15 digits that are not a date.

Use it for a value that is said to be a phone, or for text that must not contain one.
"""
EXTENSION_MARK = r"(?:ext\.?|(?<!x)x|[转轉]|分[机機])"

_LONGEST_EMAIL = 320
_EMAIL = re.compile(EMAIL)
_WHOLE_EMAIL = re.compile(WHOLE_EMAIL)
_MOBILE = re.compile(MOBILE)
_SURE = re.compile(_SURE_PHONE)
_POSSIBLE_PHONE = re.compile(POSSIBLE_PHONE)
_WHOLE_PHONE = re.compile(rf"{POSSIBLE_PHONE}(?: ?(?:{EXTENSION_MARK}|-) ?\d{{1,6}})?")
_EXTENSION = re.compile(rf"{EXTENSION_MARK}\W{{0,9}}\d{{1,9}}\W{{0,9}}$", re.IGNORECASE)
_LAST_FOUR = re.compile(r"[0-9]{4}(?=[^\w*]{0,9}$)")


def emails_in(text: str) -> list[str]:
    return _EMAIL.findall(text)


def without_emails(text: str) -> str:
    return _EMAIL.sub("", text)


def is_email(value: str) -> bool:
    return len(value) <= _LONGEST_EMAIL and bool(_WHOLE_EMAIL.fullmatch(value))


def mobiles_in(text: str) -> list[str]:
    return _MOBILE.findall(text)


def sure_phones_in(text: str) -> list[str]:
    """Return the numbers that are phones wherever they stand, even in a table of figures."""
    return _SURE.findall(text)


def possible_phones_in(text: str) -> list[str]:
    return _POSSIBLE_PHONE.findall(text)


def is_phone(value: str) -> bool:
    """Whether a value that is given as a phone can be one, with or without an extension."""
    return bool(_WHOLE_PHONE.fullmatch(value))


def last_four_digits(phone: str) -> str | None:
    """Return a phone's last four digits, before any extension, or None if any is masked."""
    joined = re.sub(r"[\s()+.-]", "", _EXTENSION.sub("", phone))
    match = _LAST_FOUR.search(joined)
    return match[0] if match else None
