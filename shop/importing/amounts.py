"""Parsing amounts of money, such as "$1,234.50" or "1.234,50 €", into exact decimals."""

import re
from collections.abc import Iterable
from decimal import Decimal

from regulars.shop.catalog.currencies import SHARED_SIGNS, currency_codes
from regulars.shop.importing.cells import CellError, quoted
from regulars.shop.importing.files.sheets import NumericCell
from regulars.text.locales import Message
from regulars.text.words import normalize_unicode

_SIGNS = {
    "HK$": "HKD",
    "NT$": "TWD",
    "CA$": "CAD",
    "AU$": "AUD",
    "NZ$": "NZD",
    "US$": "USD",
    "C$": "CAD",
    "A$": "AUD",
    "S$": "SGD",
    "R$": "BRL",
    "$": "USD",
    "€": "EUR",
    "£": "GBP",
    "₹": "INR",
    "₽": "RUB",
    "РУБ": "RUB",
    "ZŁ": "PLN",
    "KČ": "CZK",
    "₺": "TRY",
    "₩": "KRW",
    "원": "KRW",
    "¥": "CNY",
    "RMB": "CNY",
    "人民币": "CNY",
    "美元": "USD",
    "欧元": "EUR",
    "港币": "HKD",
    "港元": "HKD",
    "日元": "JPY",
    "円": "JPY",
    "元": "CNY",
    "块": "CNY",
}
_SIGN_ALONE = re.compile(rf"(?<![A-Za-z美欧港日韩澳加新])[{''.join(SHARED_SIGNS)}]")
"""An ambiguous currency sign with no country before it: the $ of "$12" but not of "HK$12"."""
_UNIT = "|".join([*map(re.escape, _SIGNS), "[A-Z]{3}"])
_AMOUNT = re.compile(rf"({_UNIT})?[$¥]?\+?([0-9.,]{{1,30}})({_UNIT})?")
"""An amount. Groups: the currency before it, its digits, the currency after it."""
_NUMBER_FORMATS = {
    mark: re.compile(
        rf"(?:\d*|[1-9]\d{{0,2}}(?:\{other}\d{{2,3}})*\{other}\d{{3}})(?:\{mark}\d*)?(?<=\d)"
    )
    for mark, other in (".,", ",.")
}
"""For each decimal mark, the pattern of a valid number that uses it: 1,234.5 or 1.234,5."""
_PLAIN = re.compile(r"[0-9]{1,15}(?:\.[0-9]{1,2})?")
_EXPONENT = re.compile(r"[0-9][.,]([0-9]{1,15})[Ee]([+-]?[0-9]{1,2})")
"""Scientific notation, such as 1.2345E+2. It is accepted only if its digits reach the cents."""
_CENT = Decimal("0.01")


class NotAnAmountError(CellError):
    """A cell is no amount, whichever the decimal mark."""


class AmountReader:
    """Parses the amounts of one file.

    An amount such as 1.234 is ambiguous, so the decimal mark is inferred from the file's other
    `cells`, unless `decimal` gives it as "point" or "comma". `point_is_usual` says that the file
    comes from a place where the comma of 1,234 separates thousands.
    """

    def __init__(self, cells: Iterable[str], decimal: str | None, point_is_usual: bool) -> None:
        self._point_is_usual = point_is_usual
        if decimal:
            self._marks = {"," if decimal == "comma" else "."}
        else:
            readings = (
                _possible_values(_split_currency(cell)[0])
                for cell in set(cells)
                if not isinstance(cell, NumericCell)
            )
            self._marks = {mark for values in readings if len(values) == 1 for mark in values}

    def read(self, cell: str) -> tuple[Decimal, str | None]:
        """Return the amount, and its currency if the cell has one.

        Raises `CellError` if unclear.
        """
        if _PLAIN.fullmatch(cell):
            return _with_cents(Decimal(cell)), None
        if (power := _EXPONENT.fullmatch(cell)) and int(power[2]) + 2 <= len(power[1]):
            return _with_cents(Decimal(cell.replace(",", "."))), None
        digits, currency = _split_currency(cell)
        readings = _possible_values(digits)
        if not readings:
            raise NotAnAmountError(Message("error.cell.not_an_amount", cell=quoted(cell)))
        marks = {"."} if isinstance(cell, NumericCell) else self._marks
        usual = self._point_is_usual or currency in ("USD", "GBP", "CNY", "JPY")
        if not marks and usual and "," in digits:
            marks = {"."}
        values = {readings[mark] for mark in readings.keys() & marks or readings}
        if len(values) > 1:
            low, high = map(str, sorted(values))
            raise CellError(
                Message("error.cell.ambiguous_amount", cell=quoted(cell), low=low, high=high)
            )
        return _with_cents(values.pop()), currency


def currency_named(text: str) -> str | None:
    """Return the currency code for a sign or a name, such as "EUR" for "€", or None."""
    text = normalize_unicode(text).strip(" .").upper()
    return _SIGNS.get(text) or (text if re.fullmatch("[A-Z]{3}", text) else None)


def currency_in_header(header: str) -> str | None:
    """Return the currency code that ends a header such as "Total (EUR)", or None."""
    unit = re.search(r"[(（\[/ ]([A-Z]{3}|[^A-Za-z0-9 ()（）]{1,3})[)）\]]?$", header)
    return currency_named(unit[1]) if unit and unit[1] not in ("VAT", "TAX", "NET", "DUE") else None


def shared_sign(text: str) -> str | None:
    """Return the text's currency sign if it is ambiguous, or else None.

    That is the $ of "$12" or "Total ($)", but not of "HK$12" or "$12 CAD".
    """
    text = normalize_unicode(text)
    sign = _SIGN_ALONE.search(text)
    has_code = sign and any(word in currency_codes() for word in re.findall("[A-Z]{3}", text))
    return sign[0] if sign and not has_code else None


def _split_currency(cell: str) -> tuple[str, str | None]:
    """Split a cell into its digits and its currency code.

    The digits are empty if it is no amount.
    """
    match = _AMOUNT.fullmatch(re.sub(r"[\s'’]", "", normalize_unicode(cell).upper()))
    return (match[2], currency_named(match[3] or match[1] or "")) if match else ("", None)


def _possible_values(digits: str) -> dict[str, Decimal]:
    """Return the number's value under each decimal mark with which it is valid."""
    return {
        mark: Decimal(digits.replace("," if mark == "." else ".", "").replace(",", "."))
        for mark, spelling in _NUMBER_FORMATS.items()
        if spelling.fullmatch(digits) and len(digits) <= 24
    }


def _with_cents(amount: Decimal) -> Decimal:
    """Return the amount with two decimals, or more if they are not zeros."""
    cents = amount.quantize(_CENT)
    return cents if cents == amount else amount.normalize()
