"""Redact passwords, one-time codes, and card and national id numbers.

Most of the patterns are in `data/secrets.yaml`. Each captures what to mask as the group `secret`.
"""

import re
import string
from collections.abc import Sequence

from regulars.text.macros import expand
from regulars.text.resources import DATA, load_yaml

MASK = "[masked]"

RoleAndText = tuple[str, str]
"""A message's role and text."""

_MACROS = {
    # Up to five tokens that may form a passphrase. It stops at a word such as "and".
    "PHRASE": r"{TOKEN}(?:(?<![.!]) "
    r"(?!(?:and|but|so|or|i|it|which|if|can|for|please)\b){TOKEN}){0,4}",
    # A run of ASCII without spaces or commas, less any punctuation that ends a sentence.
    "TOKEN": r"[!-+\--~]{0,127}[!-+\-/-~](?<![?)])",
    "PASSWORD": r"(?:密码(?![箱锁本柜])|口令|\b(?:password|passcode|passphrase|pwd|pw)\b)",
    "CODE": r"(?:(?:验证|校验|动态|短信|安全)码|背面.{0,4}位|\b(?:otp|(?-i:PIN)|my pin"
    r"|pin (?:code|number)|cv[vc]2?|2fa|digits on the back"
    r"|(?:verification|security|one[- ]time|login|sms|auth\w{0,12}) (?:pass)?code)\b)",
    # The start of a password-like token: letters mixed with digits or symbols, and not an order
    # number, a postcode, a quantity, an email address or a URL.
    "ODD": r"(?<![!-~])(?!(?-i:[A-Z]{0,3}|[a-z])[#-]?\d+(?![A-Za-z0-9@$%^&*_!]))"
    r"(?![a-z]{1,2}\d[a-z\d]?\d[a-z][a-z\d]\b|[\d.,]{1,12}-?(?:usd|eur|gbp|ml|[kcm]?[gm]|pack|digit|day)s?\b)"
    r"(?![!-~]*@\w+\.\w|https?:|www\.)"
    r"(?=[!-~]{6})(?=[!-~]*[A-Za-z])(?=[!-~]*[\d@$%^&*_])",
    "GAP": r"[^\n\d]{0,30}?",  # a little text between a cue and its secret
}
TURNS_LOOKED_BACK = 4
"""For how many messages after talk of signing in a password-like word is masked."""

WORDS_AROUND = 4
"""The most other words that a clause may have for an unlabelled password in it to be masked."""


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(expand(source, _MACROS), re.IGNORECASE | re.ASCII)


_FULL_WIDTH_TO_ASCII = {ord(c) + 0xFEE0: c for c in string.ascii_letters + string.digits}
_DATA = load_yaml(DATA / "secrets.yaml")
_NAMED = [_pattern(source) for source in _DATA["named"]]
_LIKELY = [_pattern(source) for source in _DATA["likely"]]
_OTHER_CODES = _pattern(_DATA["other_codes"])
_SIGNING_IN = _pattern(_DATA["signing_in"])
_WHEN_SIGNING_IN = [_pattern(source) for source in _DATA["when_signing_in"]]
_PRICE = _pattern(_DATA["price"])
_UNIT = _pattern(_DATA["unit"])
_ASKS_FOR_A_NUMBER = _pattern(_DATA["asks_for_a_number"])
# A token with only capitals and digits is more often a voucher, a SKU or a tracking number.
_LIKE_A_PASSWORD = _pattern(r"{ODD}(?=[!-~]{0,127}(?-i:[a-z@$%^&*]))(?P<secret>{TOKEN})")
_NUMBER = _pattern(r"\d{6,8}|[a-z]{1,3}[#-]?\d{4,20}")
# Not `clauses`, which would cut a password such as "Tr0ub!dor" in two.
_AFTER_PUNCTUATION = re.compile(r"(?<=[\n。，])|(?<=[.,!?] )")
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


def masked(text: str, *, only_numbers: bool = False, after: Sequence[RoleAndText] = ()) -> str:
    """Return `text` with each secret replaced by `MASK`.

    Order numbers, tracking numbers and phones are kept. `only_numbers` is for text from the shop's
    side, which may mention passwords and give out codes: only card and id numbers are masked,
    unless they are called a voucher. `after` is the conversation's earlier messages, oldest first,
    which may show that a word on its own is a password.
    """
    result = half_width = text.translate(_FULL_WIDTH_TO_ASCII)
    if not only_numbers:
        patterns = _NAMED if _OTHER_CODES.search(half_width) else _NAMED + _LIKELY
        for pattern in patterns:
            result = pattern.sub(_mask_secret_group, result)
        result = _without_lone_passwords(result, after[-TURNS_LOOKED_BACK:])
    result = _LONG_NUMBER.sub(_mask_unless_a_voucher if only_numbers else _mask_number, result)
    return text if result == half_width else result


def is_masked_from(saved: str, text: str) -> bool:
    """Whether masking `text` gives `saved`, with or without earlier talk of passwords."""
    return saved in (masked(text), masked(text, after=[("user", "password")]))


def mask_password_like_words(text: str) -> str:
    """Mask every word that looks like a password, for a copy that cannot be taken back."""
    return _LIKE_A_PASSWORD.sub(_mask_secret_group, text)


def may_hold_a_secret(text: str) -> bool:
    """Whether `text` has a word that looks like a password, in any language."""
    return mask_password_like_words(text) != text


def could_be_secret(text: str, secret: str) -> bool:
    """Whether `secret` appears in `text`, other than as an order number, a phone or an amount."""
    if not 4 <= len(secret) <= 128 or MASK in secret or secret.lower() in _PLAIN_WORDS:
        return False
    matches = secrets_pattern([secret]).finditer(text)
    return any(not _is_harmless(text, *match.span()) for match in matches)


def secrets_pattern(secrets: Sequence[str]) -> re.Pattern[str]:
    """Compile a pattern for any of `secrets` that is not part of a longer word or number."""
    longest_first = "|".join(map(re.escape, sorted(secrets, key=len, reverse=True)))
    return re.compile(rf"(?<![A-Za-z0-9])(?:{longest_first})(?![A-Za-z0-9])")


def _without_lone_passwords(text: str, earlier: Sequence[RoleAndText]) -> str:
    """Once the customer has spoken of signing in, mask what looks like a password or a code."""
    is_expected = any(
        role == "user" and _SIGNING_IN.search(message_text) for role, message_text in earlier
    )
    if not (is_expected or _SIGNING_IN.search(text)):
        return text
    if _NUMBER.fullmatch(text.strip()):
        if any(_ASKS_FOR_A_NUMBER.search(message_text) for _, message_text in earlier[-2:]):
            return text
        if text.strip().isdigit():
            return MASK
    if not _OTHER_CODES.search(text):
        for pattern in _WHEN_SIGNING_IN:
            text = pattern.sub(_mask_secret_group, text)
    parts = []
    for part in _AFTER_PUNCTUATION.split(text):
        is_short = len(part.split()) <= WORDS_AROUND + 1
        parts.append(mask_password_like_words(part) if is_short else part)
    return "".join(parts)


def _mask_secret_group(match: re.Match[str]) -> str:
    """Return the match with its group `secret` masked, unless that looks harmless."""
    start, end = match.span("secret")
    before = match.string[match.start() : start]
    if (
        _is_ordinary_speech(match["secret"])
        or MASK in match[0]
        or _is_harmless(match.string, start, end)
    ):
        return match[0]
    return before + MASK + match.string[end : match.end()]


def _is_ordinary_speech(secret: str) -> bool:
    """Whether the words after a cue such as "my password is" are ordinary speech.

    "Not working" describes a password. "Correct horse battery staple" is one.
    """
    words = secret.lower().split()
    described = all(w in _PLAIN_WORDS or w.endswith(("ing", "ed", "ly")) for w in words[1:2])
    return words[0] in _PLAIN_WORDS and described and all(map(str.isalpha, words))


def _mask_number(match: re.Match[str]) -> str:
    """Mask a long number if it is a card or national id number.

    Nothing labels it as one, so it must be grouped like a card number or pass a checksum.
    """
    if _is_harmless(match.string, *match.span()):
        return match[0]
    digits = re.sub("[ -]", "", match[0]).upper()
    grouped = re.fullmatch(r"[3-6]\d{3}([ -]\d{4}){3}(?:[ -]\d{3})?", match[0])
    return MASK if grouped or _is_card(digits) or _is_chinese_id(digits) else match[0]


def _mask_unless_a_voucher(match: re.Match[str]) -> str:
    before = match.string[max(0, match.start() - 40) : match.start()]
    return match[0] if _VOUCHER.search(before) else _mask_number(match)


def _is_harmless(text: str, start: int, end: int) -> bool:
    """Whether the words beside `text[start:end]` show it is no secret, but an amount, say."""
    before = text[max(0, start - 30) : start]
    is_short = end - start < 10 and text[start:end].isdigit()
    is_an_amount = is_short and (_PRICE.search(before) or _UNIT.match(text, end))
    return bool(is_an_amount or _HARMLESS.search(before))


def _is_card(digits: str) -> bool:
    """Whether the digits have a card issuer's prefix and length, and pass the Luhn check."""
    if not re.fullmatch(r"3[47]\d{13}|(?:4\d|5[1-5]|6[025])\d{14}|62\d{17}", digits):
        return False
    weighted = (int(digit) * (1 + index % 2) for index, digit in enumerate(reversed(digits)))
    return sum(number // 10 + number % 10 for number in weighted) % 10 == 0


def _is_chinese_id(digits: str) -> bool:
    """Whether the digits have the form and check digit of a Chinese resident id number."""
    if not re.fullmatch(r"\d{6}(?:19|20)\d\d[01]\d[0-3]\d{4}[\dX]", digits):
        return False
    values = [10 if digit == "X" else int(digit) for digit in digits]
    return sum(value * 2 ** (17 - index) for index, value in enumerate(values)) % 11 == 1
