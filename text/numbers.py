"""Parse whole numbers written in words: to 99 in English, and to the millions in Chinese."""

import re

_ONES = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
_TEENS = [
    "ten", "eleven", "twelve", "thirteen", "fourteen",
    "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
]  # fmt: skip
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_ENGLISH = {
    **{word: n for n, word in enumerate(_ONES + _TEENS, 1)},
    **{word: 10 * n for n, word in enumerate(_TENS, 2)},
    "a": 1,
    "an": 1,
}
_CHINESE_DIGITS = {digit: n for n, digit in enumerate("零一二三四五六七八九")} | {"两": 2, "兩": 2}
_CHINESE_UNITS = {"十": 10, "百": 100, "千": 1000, "万": 10_000, "萬": 10_000}

_ONE_TO_NINE = "|".join(_ONES)
_DIGIT = "[一二两兩三四五六七八九]"
_LAST_DIGIT = "[一二三四五六七八九]"
_TO_99 = f"{_DIGIT}?十{_LAST_DIGIT}?|{_DIGIT}"

# Regular expressions, without word boundaries or capturing groups.
ENGLISH_NUMBER = (
    f"(?a:(?:{'|'.join(_TENS)})(?:[ -](?:{_ONE_TO_NINE}))?|{'|'.join(_TEENS)}|{_ONE_TO_NINE})"
)
CHINESE_NUMBER = f"(?:{_DIGIT}百(?:零?(?:{_TO_99}))?|{_TO_99}|零)"
LARGE_CHINESE_NUMBER = (
    f"(?:(?:{_DIGIT}?[十百千]零?){{1,3}}{_DIGIT}?|{_DIGIT})"
    f"(?:[万萬]零?(?:{_DIGIT}[十百千]零?){{0,3}}{_DIGIT}?)?"
)
COUNT = rf"(?:\d{{1,3}}|{CHINESE_NUMBER}|{ENGLISH_NUMBER}|an?)"
"""A count in digits or words: the "30" of "30 days", the "a" of "a week", the 两 of 两周."""
NUMERAL = r"[\d一二两三四五六七八九十]"
"""One character of a number in Chinese text, including approximate numbers such as 两三."""


def parse_number(words: str) -> int:
    """Return the value of digits, or of words that a pattern above matches."""
    if words.isdecimal():
        return int(words)
    if words.isascii():
        return sum(_ENGLISH[word] for word in re.split("[ -]", words.lower()))
    return _chinese_number(words)


def _chinese_number(words: str) -> int:
    total, digit = 0, 0
    for character in words:
        if _CHINESE_UNITS.get(character) == 10_000:
            total, digit = (total + digit) * 10_000, 0
        elif character in _CHINESE_UNITS:
            total += (digit or 1) * _CHINESE_UNITS[character]
            digit = 0
        else:
            digit = _CHINESE_DIGITS[character]
    unit_left_out = _CHINESE_UNITS.get(words[-2:-1], 10) // 10  # 一百二 is 120
    return total + digit * unit_left_out
