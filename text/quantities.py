"""Find the amounts, percentages, periods, dates and other numbers in a text, in any language.

A number's digits are read however it is grouped: "1,074.31", "1.074,31" and "1 074,31" are one.
The words beside it, which are in `data/units.yaml`, say what it measures.
"""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import chain
from typing import Literal, NamedTuple, cast

from regulars.text.macros import expand
from regulars.text.numbers import ENGLISH_NUMBER, LARGE_CHINESE_NUMBER, parse_number
from regulars.text.resources import DATA, load_yaml

Period = Literal["minute", "hour", "day", "week", "month", "year"]
Unit = Literal["amount", "percent", "date", "time", "measure", "count", "unknown"] | Period
"""A "measure" is a weight, a length or the like. A "count" is known to be none of the others:
a number in stock, an ordinal, a year."""


class Day(NamedTuple):
    """A date as it was written, which may be without its year. Month 0 is none, as in "28日"."""

    year: int | None
    month: int
    day: int


@dataclass(frozen=True, slots=True)
class Quantity:
    """A number or a date, and where it stands in its text."""

    start: int
    end: int
    unit: Unit
    values: tuple[Decimal, ...] = ()
    """Each way to read a number: "1,250" is 1250 or 1.25."""
    days: tuple[Day, ...] = ()
    """Each way to read a date: "5/1" is in January or in May."""
    otherwise: "Quantity | None" = None
    """What else it may be: "12.10." is a date, or a price that ends a sentence."""


class _Before(NamedTuple):
    """The word, JSON field's name or sign before a number, and what stands between them."""

    start: int
    word: str
    gap: str


_DATA = load_yaml(DATA / "units.yaml")
_MONTHS = {name: n for n, names in enumerate(_DATA["months"], 1) for name in names.split()}
_NUMBER_WORDS = {word: n for n, words in _DATA["number_words"].items() for word in words.split()}
_NUMBER_WORDS |= {"a": 1, "an": 1}
_SCALES = {word: n for n, words in _DATA["scales"].items() for word in words.split()}

_LETTER = "a-zA-Zà-öø-žа-яё"
_MONTH_NAME = rf"[{_LETTER}\u0600-\u06ff\u0900-\u097f\u0e00-\u0e7f]{{3,12}}+"
_UNITS = "|".join(
    f"(?P<{unit}>{expand(words, _DATA['parts'])})" for unit, words in _DATA["units"].items()
)
_WORD_END = rf"(?:(?<![{_LETTER}])|(?![{_LETTER}]))"
_UNIT = re.compile(rf"(?:[.,][-–])? {{0,3}}+-?(?:{_UNITS}){_WORD_END}", re.IGNORECASE)
_SCALE = re.compile(
    rf" ?(?P<scale>{'|'.join(_SCALES)}){_WORD_END}(?![克米瓦卡])\.?"
    r"(?: ?(?P<rest>\d,?\d{0,3})(?![\d.,/:]) ?(?P<thousands>[千천])?)?"
)
_CENTS = re.compile(r"(?<=[€块塊])(?:\d\d?(?![.,]?\d)|[一二三四五六七八九](?![\u3400-\u9fff]))")
"""What follows the currency in "6€90" and "59块8"."""
CURRENCY = expand("{currency}", _DATA["parts"])
"""A regular expression for the code of a currency, such as EUR."""
_BEFORE_AN_AMOUNT = re.compile(expand("{sign}|{currency}|Rs", _DATA["parts"]))
_FIELD = re.compile("|".join(f"(?P<{unit}>{words})" for unit, words in _DATA["fields"].items()))
_RANGE = re.compile(rf"(?:st|nd|rd|th|er|\.)? ?(?:{_DATA['range']}) ?")

_NUMBER = re.compile(
    r"\d{1,3}(?:(?:,\d\d){1,3},\d{3}|(?:[,.']\d{3}){1,4}|(?: \d{3}){1,4}(?![a-z]))"
    r"(?:[.,]\d\d?)?(?!\d)|\d++(?:[.,]\d{1,6}+(?!\d))?"
)
_DIGIT = re.compile(r"\d")
_LONGEST_NUMBER = 9
"""More digits in a row are an id."""
_TIME = re.compile(
    r"(\d\d?)(?:(?::\d\d){1,2}| ?h ?[0-5]\d(?!\d)|(?:[.:]\d\d)? ?(?:[ap]\.?m\b|Uhr)"
    r"|[点時时](?!間)(?:\d\d?分)?|h/24|/7(?![\d/]))",
    re.IGNORECASE,
)
_NUMERIC_DATE = re.compile(
    r"(?P<year>\d{4})(?:[-/.]| ?[年년] ?)(?P<month>\d\d?)(?:[-/.]| ?[月월] ?)(?P<day>\d\d?)(?!\d)"
    r"(?: ?[日号일])?"
    r"|(?P<first>\d\d?)(?P<mark>[-/.])(?P<second>\d\d?)(?P=mark)(?P<last>\d{4}|\d\d)(?![\d/-])"
    r"|(?P<cjk_month>\d\d?) ?[月월] ?(?P<cjk_day>\d\d?)(?!\d)(?: ?[日号일])?"
    r"|(?!1/[234]\b|[23]/[34]\b|24/7)(?P<one>\d\d?)(?:/|\.(?=\d\d?\.))(?P<other>\d\d?)(?![\d/])"
)
_MONTH_DOT_DAY = re.compile(r"(\d\d?)\.(\d\d?)")
_ORDINAL = r"(?:st|nd|rd|th|er|º|\.)?"
_YEAR = r"(?:\.?,? (?:de )?(?P<year>20\d\d)(?!\d))?"
_DAY_AND_MONTH = re.compile(rf"\d\d?{_ORDINAL} ?(?:of |de )?(?P<month>{_MONTH_NAME}){_YEAR}")
_DAY_AFTER_MONTH = re.compile(rf"\d\d?(?:st|nd|rd|th)?(?![\d\w]|[.,:]\d){_YEAR}", re.ASCII)
_WORD_BEFORE = re.compile(rf'(?P<gap>"? ?:"|[ .]{{0,2}}+)(?P<word>[{_LETTER}_]{{1,40}}+|.?)')
"""It is matched against the reversed text."""
_NUMERALS = r"\d零一二两兩三四五六七八九十百千万萬几"
_LATIN_WORDS = re.compile(
    rf"[^{_LETTER}-](?=[a-z])(?P<number>{ENGLISH_NUMBER}|{'|'.join(_NUMBER_WORDS)})"
    r"(?=[ -]|tägig|wöchig|monatig|jährig)"
)
_STARTS_OF_LARGER_NUMBERS = (" y", " et", " cent", " hundred", " hundred and")
_CHINESE_WORDS = re.compile(
    rf"[^{_NUMERALS}第这那前过周期块塊]"
    rf"(?P<number>[一二三四五六七八九]{{2}}(?=折)|(?![百千]){LARGE_CHINESE_NUMBER}|半)(?![{_NUMERALS}])"
)
"""Both begin with the character before the number, which is much faster than looking behind."""
_HOURS_IN_SHORT = re.compile(r" ?[hH](?![a-zA-Z])")
_DISCOUNT = re.compile(r" ?(?:折(?![叠扣])|割)")

_PLAIN = {code: code - 0xFEE0 for code in range(0xFF03, 0xFF5B) if chr(code) not in "，；（）？"}
_PLAIN |= str.maketrans("\u00a0\u202f\u2009’￥٫٬‑`", "   '¥.,- ")
_NOT_PLAIN = re.compile(rf"[{''.join(map(chr, _PLAIN))}]|[^\D0-9]|(?<!\*)\*\*?(?!\*)")


def plain_figures(text: str) -> str:
    """Return `text` with ASCII digits and signs, and no Markdown emphasis. Offsets stay valid."""
    if text.isascii() and "*" not in text and "`" not in text:
        return text
    return _NOT_PLAIN.sub(lambda match: _plain(match[0]), text)


def quantities_in(text: str) -> list[Quantity]:
    """Return the numbers and dates that are written in digits. `text` is from `plain_figures`."""
    found: list[Quantity] = []
    backwards, position = text[::-1], 0
    while digit := _DIGIT.search(text, position):
        match = _WORD_BEFORE.match(backwards, len(text) - digit.start())
        assert match is not None
        before = _Before(len(text) - match.end(), match["word"][::-1], match["gap"])
        quantity = _quantity_at(text, digit.start(), before)
        position = quantity.end
        if found and quantity.start - found[-1].end < 12:
            found[-1], quantity = _as_a_range(text, found[-1], quantity)
        found.append(quantity)
    return [quantity for quantity in found if quantity.values or quantity.days]


def quantities_in_words(text: str) -> Iterator[Quantity]:
    """Yield the numbers that are written in words, such as "thirty days", "两年" or "two"."""
    padded = f" {text}".replace("İ", "I").lower()  # that letter alone grows in lower case
    chinese = () if text.isascii() else _CHINESE_WORDS.finditer(padded)
    for match in chain(_LATIN_WORDS.finditer(padded), chinese):
        word, start, end = match["number"], match.start(), match.end() - 1
        if padded.endswith(_STARTS_OF_LARGER_NUMBERS, 0, start) and word.isascii():
            continue
        if len(word) == 2 and text.startswith("折", end):  # 八五折
            word = f"{word[0]}十{word[1]}"
        value = Decimal("0.5" if word == "半" else _NUMBER_WORDS.get(word) or parse_number(word))
        yield _with_unit(text, _scaled(text, Quantity(start, end, "unknown", (value,))))


def _plain(characters: str) -> str:
    if characters[0] == "*":
        return " " * len(characters)
    if characters.isdecimal():
        return str(unicodedata.decimal(characters))
    return characters.translate(_PLAIN)


def _quantity_at(text: str, start: int, before: _Before) -> Quantity:
    """Read what begins with the digit at `start`. Part of a word or of an id has no values."""
    digits = _NUMBER.match(text, start)
    assert digits is not None
    if _is_part_of_an_id(text, digits, before):
        return Quantity(start, digits.end(), "count")
    number = _scaled(text, Quantity(start, digits.end(), "unknown", _values(digits[0])))
    if _BEFORE_AN_AMOUNT.fullmatch(before.word):
        return replace(number, start=before.start, unit="amount")
    if (before.word, before.gap) == ("%", ""):  # as Turkish writes it
        return replace(number, start=before.start, unit="percent")

    with_unit = _with_unit(text, number)
    if with_unit.unit in ("amount", "percent"):
        return with_unit
    if date := _date_at(text, start, before):
        may_be_a_price = date.end == number.end and "." in digits[0]
        return replace(date, otherwise=number if may_be_a_price else None)
    if time := _TIME.match(text, start):
        hour = Decimal(time[1])
        return Quantity(start, time.end(), "time", (hour, hour % 12))
    return _without_unit(number, digits[0], before) if with_unit is number else with_unit


def _is_part_of_an_id(text: str, digits: re.Match[str], before: _Before) -> bool:
    """Whether the digits are too many for a number, or follow letters, as in "B12" or "tea-2"."""
    if len(digits[0]) > (_LONGEST_NUMBER if digits[0].isdigit() else 2 * _LONGEST_NUMBER):
        return True
    if before.word == "-":
        return text[before.start - 1 : before.start].islower()
    if before.gap or not (before.word.isascii() and before.word[-1:].isalpha()):
        return False
    is_a_timestamp = before.word == "T" and text.startswith(":", digits.end())
    return not (is_a_timestamp or before.word == "x" or _BEFORE_AN_AMOUNT.fullmatch(before.word))


def _without_unit(number: Quantity, digits: str, before: _Before) -> Quantity:
    """Tell what can be told of a number that no unit follows."""
    if before.word in ("x", "×"):
        return replace(number, unit="count")
    if ":" in before.gap:
        return _in_field(number, before.word)
    if month_and_day := _MONTH_DOT_DAY.fullmatch(digits):
        day = Day(None, *map(int, month_and_day.groups()))
        return replace(number, otherwise=_date(number.start, number.end, day))
    return number


def _values(number: str) -> tuple[Decimal, ...]:
    """Return each way to read a match of `_NUMBER`."""
    if number.isdigit():
        return (Decimal(number),)
    *groups, last = re.split("[,.' ]", number)
    whole, with_decimals = Decimal("".join(groups) + last), Decimal(f"{''.join(groups)}.{last}")
    if len(last) != 3 or groups == ["0"]:
        return (with_decimals,)
    return (whole, with_decimals) if len(groups) == 1 and " " not in number else (whole,)


def _scaled(text: str, number: Quantity) -> Quantity:
    """Return the number with any scale that follows it, as in "1.2k", "3万800" or "12만 9천"."""
    match = _SCALE.match(text, number.end)
    if match is None:
        return number
    scale, rest = _SCALES[match["scale"]], int((match["rest"] or "0").replace(",", ""))
    values = tuple(
        value * scale + rest * _SCALES.get(match["thousands"], 1) for value in number.values
    )
    return replace(number, end=match.end(), values=values)


def _with_unit(text: str, number: Quantity) -> Quantity:
    """Return the number with the unit that follows it, if one does."""
    value, end = number.values[0], number.end
    if match := _UNIT.match(text, end):
        unit = cast(Unit, match.lastgroup)
        if unit == "year" and (value > 1900 or text.endswith("令和", 0, number.start)):
            return replace(number, unit="count")
        if unit == "amount" and (cents := _CENTS.match(text, match.end())):
            value += Decimal(f"0.{cents[0] if cents[0].isdecimal() else parse_number(cents[0])}")
            return Quantity(number.start, cents.end(), unit, (value,))
        may_be_a_date = match[0].strip() in ("日", "일") and value <= 31
        date = Quantity(number.start, end, "date", days=(Day(None, 0, int(value)),))
        return replace(
            number, end=match.end(), unit=unit, otherwise=date if may_be_a_date else None
        )
    if match := _DISCOUNT.match(text, end):  # 八折 and 85折 say what is left to pay, and 2割 is 20%
        share = value * 10 if value < 10 else value
        off = 100 - share if "折" in match[0] else share
        return Quantity(number.start, match.end(), "percent", (off,))
    if _HOURS_IN_SHORT.match(text, end):  # "48h", or French for 18:00
        o_clock = replace(number, unit="time") if value < 24 else None
        return replace(number, unit="hour", otherwise=o_clock)
    has_a_suffix = text[end : end + 1].isascii() and text[end : end + 1].isalpha()  # "2nd"
    return replace(number, unit="count") if has_a_suffix else number


def _in_field(number: Quantity, name: str) -> Quantity:
    """Return the number with the unit that its JSON field names, as in `"within_days": 30`."""
    matches = filter(None, map(_FIELD.fullmatch, re.findall("[a-z]+", name.lower())))
    unit: Unit = next((cast(Unit, match.lastgroup) for match in matches), "unknown")
    value = number.values[0]
    if name.lower().endswith("cents"):
        return replace(number, unit="amount", values=(value / 100,))
    if unit in ("amount", "unknown") and value >= 100 and value.as_tuple().exponent == 0:
        in_cents = replace(number, unit="amount", values=(value / 100,))  # as payment APIs give it
        return replace(number, unit=unit, otherwise=in_cents)
    if unit == "percent":  # a "discount" may be 15, 0.15, or an amount
        share = value * 100 if value < 1 else value
        return replace(number, unit=unit, values=(share,), otherwise=number)
    return replace(number, unit=unit)


def _date_at(text: str, start: int, before: _Before) -> Quantity | None:
    if match := _NUMERIC_DATE.match(text, start):
        return _date(start, match.end(), *_numeric_readings(match))
    if (match := _DAY_AND_MONTH.match(text, start)) and (month := _month(match["month"])):
        return _date(start, match.end(), _named_day(match, month))
    if (month := _month(before.word)) and (match := _DAY_AFTER_MONTH.match(text, start)):
        return _date(before.start, match.end(), _named_day(match, month))
    return None


def _numeric_readings(match: re.Match[str]) -> list[Day]:
    if match["year"]:
        return [Day(int(match["year"]), int(match["month"]), int(match["day"]))]
    if match["cjk_month"]:
        return [Day(None, int(match["cjk_month"]), int(match["cjk_day"]))]
    year = 2000 + int(match["last"]) % 100 if match["last"] else None
    first, second = int(match["first"] or match["one"]), int(match["second"] or match["other"])
    return [Day(year, first, second), Day(year, second, first)]


def _named_day(match: re.Match[str], month: int) -> Day:
    day = int(re.split(r"\D", match[0], maxsplit=1)[0])
    return Day(int(match["year"]) if match["year"] else None, month, day)


def _month(name: str) -> int | None:
    return _MONTHS.get(name) or _MONTHS.get(name.lower())


def _date(start: int, end: int, *readings: Day) -> Quantity | None:
    possible = tuple(day for day in readings if 1 <= day.month <= 12 and 1 <= day.day <= 31)
    return Quantity(start, end, "date", days=possible) if possible else None


def _as_a_range(text: str, low: Quantity, high: Quantity) -> tuple[Quantity, Quantity]:
    """Give both ends of a range the unit that only one has: "3-5 days", "January 5 to 7"."""
    if not _RANGE.fullmatch(text, low.end, high.start):
        return low, high
    if low.days and (high.unit in ("unknown", "count") or high.otherwise) and high.values:
        return low, _in_month_of(low, high)
    if high.days and low.unit in ("unknown", "count") and low.values:
        return _in_month_of(high, low), high
    if not (low.values and high.values and low.values[0] < high.values[0]):
        return low, high
    if low.unit == "unknown":
        o_clock = replace(low, unit="time") if high.otherwise and high.unit == "hour" else None
        return replace(low, unit=high.unit, otherwise=o_clock), high
    is_a_price_range = low.unit == "amount" and high.unit == "unknown" and high.start == low.end + 1
    return low, replace(high, unit="amount") if is_a_price_range else high


def _in_month_of(date: Quantity, number: Quantity) -> Quantity:
    readings = (day._replace(day=int(number.values[0])) for day in date.days)
    return _date(number.start, number.end, *readings) or number
