"""Masking passwords, one-time codes, and card and national id numbers."""

import re

MASK = "[masked]"

_FLAGS = re.IGNORECASE | re.ASCII
_TOKEN = r"[!-+\--~]*[!-+\-/-~](?<![?)])"
_BETWEEN = r"[^\n\d]{0,24}?"
_NAMED = [
    re.compile(pattern, _FLAGS)
    for pattern in (
        # A password is whatever its name is said to be, or else the next thing that is no word.
        rf"(?:密码|口令|\b(?:password|passcode|passphrase|pwd|pw)\b)\s*[:：=]\s*(?P<secret>{_TOKEN})",
        rf"(?:密码|口令)(?:是|为|就是|[改设换][成为]了?)?\s*[\"“'「]?(?P<secret>(?=[!-~]{{4}}){_TOKEN})",
        rf"(?:密码|口令|\b(?:password|passcode|passphrase|pwd|pw)\b)[^\n]{{0,30}}?(?<![!-~])"
        rf"(?P<secret>(?=[!-~]{{5}})(?=[!-~]*[\d@$%^&*_]|(?-i:[A-Za-z]*[a-z][A-Z]))(?![!-~]*@\w+\.\w){_TOKEN})",
        rf"\b(?:password|passcode|passphrase) (?:is|was) (?P<secret>{_TOKEN})(?=[.,!]|\s*$)",
        rf"(?:验证码|校验码|动态码|短信码|安全码|\b(?:otp|pin|cv[vc]2?|2fa|(?:verification|security|one[- ]time"
        rf"|login|sms|auth\w*|confirmation|\w+-digit|text(?:ed)?) (?:pass)?code|code (?:you|they|i) (?:just )?\w+)\b)"
        rf"{_BETWEEN}(?<![A-Za-z#-])(?P<secret>\d{{3}}[ -]\d{{3}}|\d{{3,8}})(?![\d-])",
        r"(?<![\w#-])(?P<secret>\d{4,8})\s*(?:就?是.{0,6}验证码|is (?:the|my) (?:\w+ )?(?:code|otp|pin)\b)",
        rf"(?:卡号|银行卡|信用卡|储蓄卡|身份证|\b(?:card|visa|mastercard|amex|ssn|social security)\b)"
        rf"{_BETWEEN}(?<![A-Za-z#-])(?P<secret>\d(?:[ -]?\d){{11,18}}X?|\d{{3}}-\d\d-\d{{4}})(?!\d)",
    )
]
_LONG_NUMBER = re.compile(r"(?<![\w#-])\d(?:[ -]?\d){13,18}X?(?![\w-])", _FLAGS)
_HARMLESS = re.compile(
    r"(?:订单|单号|运单|快递|包裹|手机|电话|\b(?:order|tracking|parcel|waybill|ticket|phone)\b)"
    r"(?:号码?|编号|是|为|\b(?:number|no|id|is)\b|[\s:：#.])*$",
    _FLAGS,
)
_PLAIN_WORDS = frozenset(
    "wrong incorrect invalid expired correct right fine lost forgotten reset changed locked weak"
    " required missing rejected saved broken gone ok".split()
)


def masked(text: str) -> str:
    """Order numbers, tracking numbers and phones are left as they are."""
    for pattern in _NAMED:
        text = pattern.sub(_mask_named, text)
    return _LONG_NUMBER.sub(_mask_number, text)


def _mask_named(match: re.Match[str]) -> str:
    start, end = match.span("secret")
    before = match.string[match.start() : start]
    if match["secret"].lower() in _PLAIN_WORDS or _HARMLESS.search(before):
        return match[0]
    return before + MASK + match.string[end : match.end()]


def _mask_number(match: re.Match[str]) -> str:
    """With no name to go by, only a number that passes its check digit is a secret."""
    if _HARMLESS.search(match.string[max(0, match.start() - 30) : match.start()]):
        return match[0]
    digits = re.sub("[ -]", "", match[0]).upper()
    grouped = re.fullmatch(r"[3-6]\d{3}([ -]\d{4}){3}(?:[ -]\d{3})?", match[0])
    return MASK if grouped or _is_card(digits) or _is_chinese_id(digits) else match[0]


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
