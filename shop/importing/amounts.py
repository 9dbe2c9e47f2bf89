"""Money as people write it, read exactly."""

import re
from collections.abc import Iterable
from decimal import Decimal

from regulars.shop.catalog.currencies import SHARED_SIGNS, currency_codes
from regulars.shop.importing.cells import CellError, shown
from regulars.shop.importing.files.sheets import NumericCell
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
_UNIT = "|".join([*map(re.escape, _SIGNS), "[A-Z]{3}"])
_AMOUNT = re.compile(rf"({_UNIT})?[$¥]?\+?([0-9.,]{{1,30}})({_UNIT})?")
_SPELLINGS = {
    mark: re.compile(
        rf"(?:\d*|[1-9]\d{{0,2}}(?:\{other}\d{{2,3}})*\{other}\d{{3}})(?:\{mark}\d*)?(?<=\d)"
    )
    for mark, other in (".,", ",.")
}
_PLAIN = re.compile(r"[0-9]{1,15}(?:\.[0-9]{1,2})?")
# Exact only if its digits reach the cents.
_EXPONENT = re.compile(r"[0-9][.,]([0-9]{1,15})[Ee]([+-]?[0-9]{1,2})")
_CENT = Decimal("0.01")


class Amounts:
    """Reads the amounts of one file. Those that are clear settle those like 1.234.

    `point_is_usual` says that the file comes from where 1,234 is a thousand and more."""

    def __init__(self, cells: Iterable[str], decimal: str | None, point_is_usual: bool) -> None:
        self._point_is_usual = point_is_usual
        if decimal:
            self._marks = {"," if decimal == "comma" else "."}
        else:
            readings = (
                _readings(_split(c)[0]) for c in set(cells) if not isinstance(c, NumericCell)
            )
            self._marks = {mark for found in readings if len(found) == 1 for mark in found}

    def read(self, cell: str) -> tuple[Decimal, str | None]:
        """The amount, and its currency if the cell has one."""
        if _PLAIN.fullmatch(cell):
            return _tidy(Decimal(cell)), None
        if (power := _EXPONENT.fullmatch(cell)) and int(power[2]) + 2 <= len(power[1]):
            return _tidy(Decimal(cell.replace(",", "."))), None
        digits, currency = _split(cell)
        readings = _readings(digits)
        if not readings:
            raise CellError(f"{shown(cell)} is not an amount that an order can have.")
        marks = {"."} if isinstance(cell, NumericCell) else self._marks
        usual = self._point_is_usual or currency in ("USD", "GBP", "CNY", "JPY")
        if not marks and usual and "," in digits:
            marks = {"."}
        values = {readings[mark] for mark in readings.keys() & marks or readings}
        if len(values) > 1:
            raise CellError(
                f"the amount {shown(cell)} is ambiguous: it could be {min(values)} or"
                f" {max(values)}. Say which with --decimal point or --decimal comma."
            )
        return _tidy(values.pop()), currency


def currency_named(text: str) -> str | None:
    text = normalize_unicode(text).strip(" .").upper()
    return _SIGNS.get(text) or (text if re.fullmatch("[A-Z]{3}", text) else None)


def currency_in_header(header: str) -> str | None:
    unit = re.search(r"[(（\[/ ]([A-Z]{3}|[^A-Za-z0-9 ()（）]{1,3})[)）\]]?$", header)
    return currency_named(unit[1]) if unit and unit[1] not in ("VAT", "TAX", "NET", "DUE") else None


def shared_sign(text: str) -> str | None:
    """The $ of "$12" or "Total ($)", but not of "HK$12" or "$12 CAD". Many currencies use it."""
    text = normalize_unicode(text)
    sign = _SIGN_ALONE.search(text)
    has_code = sign and any(word in currency_codes() for word in re.findall("[A-Z]{3}", text))
    return sign[0] if sign and not has_code else None


def _split(cell: str) -> tuple[str, str | None]:
    found = _AMOUNT.fullmatch(re.sub(r"[\s'’]", "", normalize_unicode(cell).upper()))
    return (found[2], currency_named(found[3] or found[1] or "")) if found else ("", None)


def _readings(digits: str) -> dict[str, Decimal]:
    """The value under each decimal mark that fits."""
    return {
        mark: Decimal(digits.replace("," if mark == "." else ".", "").replace(",", "."))
        for mark, spelling in _SPELLINGS.items()
        if spelling.fullmatch(digits) and len(digits) <= 24
    }


def _tidy(amount: Decimal) -> Decimal:
    """The amount with two decimals, or more if they are not zeros."""
    cents = amount.quantize(_CENT)
    return cents if cents == amount else amount.normalize()
