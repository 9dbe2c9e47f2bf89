"""Values whose writing needs more than their Python type: money, grouped numbers and lists."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from decimal import Decimal

from babel.lists import format_list
from babel.numbers import format_decimal, get_currency_precision, is_currency, parse_pattern

from regulars.text.locales.codes import script_of
from regulars.text.locales.language import Language, Localizable, Translations

_WIDE_COMMAS = {"Hans": "，", "Hant": "，", "Jpan": "、"}


@dataclass(frozen=True)
class Money(Localizable):
    """An amount, such as "£89" or "89,50 €". It is never rounded."""

    amount: Decimal
    currency: str | None = None

    def written_in(self, language: Language) -> str:
        locale, code = language.locale, (self.currency or "").upper()
        if not is_currency(code):
            pattern = copy(locale.decimal_formats[None])
            pattern.frac_prec = self._decimals(2)
            return f"{pattern.apply(self.amount, locale)} {self.currency or ''}".strip()
        given = language.money_patterns.get(code) or locale.currency_formats["standard"]
        pattern = copy(parse_pattern(given))
        pattern.frac_prec = self._decimals(get_currency_precision(code))
        return str(pattern.apply(self.amount, locale, currency=code, currency_digits=False))

    def _decimals(self, usual: int) -> tuple[int, int]:
        """Return the least and most decimals: none for a whole amount, or else at least `usual`."""
        needed = len(f"{self.amount:f}".partition(".")[2].rstrip("0"))
        decimals = max(needed, usual) if needed else 0
        return decimals, decimals


@dataclass(frozen=True)
class Number(Localizable):
    """A number with its thousands grouped. A plain `int`, such as a row's number, is not."""

    value: int

    def written_in(self, language: Language) -> str:
        return format_decimal(self.value, locale=language.locale)

    def __str__(self) -> str:
        return str(self.value)


@dataclass(frozen=True)
class Either(Localizable):
    """Alternatives: "a, b or c". A plain list is written with "and"."""

    choices: Sequence[object]

    def written_in(self, language: Language) -> str:
        return format_list([*map(language.show, self.choices)], "or", language.locale)


@dataclass(frozen=True)
class Commas(Localizable):
    """An enumeration with no "and": "navy, L"."""

    parts: Sequence[object]

    def written_in(self, language: Language) -> str:
        comma = _WIDE_COMMAS.get(script_of(language.code), ", ")
        return comma.join(map(language.show, self.parts))


@dataclass(frozen=True)
class Chosen(Localizable):
    """A merchant's text, of which each reader gets the best of its translations."""

    translations: Translations

    def written_in(self, language: Language) -> str:
        return language.choose(self.translations)
