"""Masking passwords, one-time codes, and card and national id numbers."""

import re
import string
from collections.abc import Sequence

from regulars.memory.language.resources import DATA, load_yaml

MASK = "[masked]"

_SHORTHAND = {
    "\n": "",
    "{PHRASE}": r"{TOKEN}(?:(?<![.!]) "
    r"(?!(?:and|but|so|or|i|it|which|if|can|for|please)\b){TOKEN}){0,4}",
    "{TOKEN}": r"[!-+\--~]{0,127}[!-+\-/-~](?<![?)])",
    "{PASSWORD}": r"(?:密码(?![箱锁本柜])|口令|\b(?:password|passcode|passphrase|pwd|pw)\b)",
    # Letters and digits mixed, and neither an order's number, an email nor a product's model.
    "{ODD}": r"(?<![!-~])(?!(?-i:[A-Z]{0,3}|[a-z])[#-]?\d+(?![A-Za-z0-9@$%^&*_!]))"
    r"(?![!-~]*@\w+\.\w)"
    r"(?=[!-~]{6})(?=[!-~]*[A-Za-z])(?=[!-~]*[\d@$%^&*_])",
    "{GAP}": r"[^\n\d]{0,30}?",
}


def _pattern(source: str) -> re.Pattern[str]:
    for name, meaning in _SHORTHAND.items():
        source = source.replace(name, meaning)
    return re.compile(source, re.IGNORECASE | re.ASCII)


_FULL_WIDTH = {ord(c) + 0xFEE0: c for c in string.ascii_letters + string.digits}
_DATA = load_yaml(DATA / "secrets.yaml")
_NAMED = [_pattern(source) for source in _DATA["named"]]
_HARMLESS = _pattern(_DATA["harmless"])
_PLAIN_WORDS = frozenset(_DATA["plain_words"].split())
_VOUCHER = _pattern(
    r"(?:\b(?:voucher|coupon|gift card|(?:promo|discount) code)s?\b|券|兑换码|优惠码|礼品卡)"
    r"(?:(?!\bcard\b|银行卡|信用卡|身份证)\D){0,25}$"
)
_LONG_NUMBER = _pattern(
    r"(?<![\w#-])(?:\d{4}(?:[ -]\d{4}){3}(?: \d{3}(?![\d/]))?|\d{15,19}X?|"
    r"\d(?:[ -]?\d){13,18}X?)(?![\w-])"
)


def masked(text: str, *, only_numbers: bool = False) -> str:
    """`text` with each secret replaced by the mask.

    Order numbers, tracking numbers and phones are left as they are. The shop's own side may speak
    of passwords and give out codes, so there only card and id numbers are masked, and not one that
    is called a voucher.
    """
    result = narrow = text.translate(_FULL_WIDTH)
    for pattern in () if only_numbers else _NAMED:
        result = pattern.sub(_mask_named, result)
    result = _LONG_NUMBER.sub(_mask_unless_a_voucher if only_numbers else _mask_number, result)
    return text if result == narrow else result


def could_be_secret(text: str, secret: str) -> bool:
    """Whether `secret` stands in `text`, and not as an order's number, a phone or a plain word."""
    if not 4 <= len(secret) <= 128 or MASK in secret or secret.lower() in _PLAIN_WORDS:
        return False
    found = secrets_pattern([secret]).search(text)
    return found is not None and not _follows_harmless(found, found.start())


def secrets_pattern(secrets: Sequence[str]) -> re.Pattern[str]:
    """Matches any of `secrets` where it is not part of a longer word or number."""
    longest_first = "|".join(map(re.escape, sorted(secrets, key=len, reverse=True)))
    return re.compile(rf"(?<![A-Za-z0-9])(?:{longest_first})(?![A-Za-z0-9])")


def _mask_named(match: re.Match[str]) -> str:
    start, end = match.span("secret")
    before = match.string[match.start() : start]
    if _is_plain(match["secret"]) or MASK in match[0] or _follows_harmless(match, start):
        return match[0]
    return before + MASK + match.string[end : match.end()]


def _is_plain(secret: str) -> bool:
    """Whether the words after a cue are ordinary speech.

    "Not working" describes a password. "Correct horse battery staple" is one.
    """
    words = secret.lower().split()
    described = all(w in _PLAIN_WORDS or w.endswith(("ing", "ed", "ly")) for w in words[1:2])
    return words[0] in _PLAIN_WORDS and described and all(map(str.isalpha, words))


def _mask_number(match: re.Match[str]) -> str:
    """Mask a long number if it is a card's or an id.

    With no name to go by, only a number that passes its check digit is a secret.
    """
    if _follows_harmless(match, match.start()):
        return match[0]
    digits = re.sub("[ -]", "", match[0]).upper()
    grouped = re.fullmatch(r"[3-6]\d{3}([ -]\d{4}){3}(?:[ -]\d{3})?", match[0])
    return MASK if grouped or _is_card(digits) or _is_chinese_id(digits) else match[0]


def _mask_unless_a_voucher(match: re.Match[str]) -> str:
    before = match.string[max(0, match.start() - 40) : match.start()]
    return match[0] if _VOUCHER.search(before) else _mask_number(match)


def _follows_harmless(match: re.Match[str], start: int) -> bool:
    return bool(_HARMLESS.search(match.string[max(0, start - 30) : start]))


def _is_card(digits: str) -> bool:
    if not re.fullmatch(r"3[47]\d{13}|(?:4\d|5[1-5]|6[025])\d{14}|62\d{17}", digits):
        return False
    weighted = (int(digit) * (1 + at % 2) for at, digit in enumerate(reversed(digits)))
    return sum(number // 10 + number % 10 for number in weighted) % 10 == 0


def _is_chinese_id(digits: str) -> bool:
    if not re.fullmatch(r"\d{6}(?:19|20)\d\d[01]\d[0-3]\d{4}[\dX]", digits):
        return False
    values = [10 if digit == "X" else int(digit) for digit in digits]
    return sum(value * 2 ** (17 - at) for at, value in enumerate(values)) % 11 == 1
