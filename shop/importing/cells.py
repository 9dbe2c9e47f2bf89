"""Cells that identify something: order and parcel numbers, customers, emails and phones."""

import re
from collections.abc import Iterable

from regulars.text.contacts import last_four_digits
from regulars.text.words import normalize_unicode

_SCIENTIFIC = re.compile(r"\d(?:[.,]\d+[Ee]\+?|[Ee]\+)\d+")
_WHOLE = re.compile(r"(\d+)[.,]00?")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:(?:[,'’\s]\d{3})+|(?:\.\d{3}){2,})(?:[.,]00?)?")
# Wider than `contacts.EMAIL`: it makes customers' ids, and a part of one could be someone else's.
_EMAIL = re.compile(r"(?<![^\s<:;,])[^\s@<>:;,]+@[^\s@<>:;,]+")
_MAX_LENGTH = 200

KEEP_AS_TEXT = "Export the file again, and do not save it from Excel unless that column is text."


class CellError(ValueError):
    """A cause that still lacks the file and the row."""


def shown(cell: str) -> str:
    return repr(cell if len(cell) <= 60 else f"{cell[:60]}…")


def unformatted(cell: str) -> str:
    """Digits that a spreadsheet has dressed as a quantity, as in 3,301 or 3301.0, undressed."""
    if _GROUPED.fullmatch(cell):
        return re.sub(r"[.,]00?$|\D", "", cell)
    return whole[1] if (whole := _WHOLE.fullmatch(cell)) else str(cell)


def identifier(cell: str, what: str) -> str:
    return code(unformatted(cell), what)


def code(cell: str, what: str) -> str:
    """An identifier whose points and commas may be its own, as a SKU's are."""
    if _SCIENTIFIC.fullmatch(cell):
        raise CellError(
            f"the {what} {cell} is in scientific notation: it was stored as a number, and its"
            f" digits are lost. {KEEP_AS_TEXT}"
        )
    if len(cell) > _MAX_LENGTH or not cell.replace("\u3000", " ").isprintable():
        raise CellError(f"{shown(cell)} cannot be the {what}.")
    return str(cell)


def rounded(numbers: Iterable[str]) -> str | None:
    """One of the numbers, if all have the zeros that Excel leaves after a fifteenth digit."""
    long = [number for number in numbers if len(number) > 15 and number.isdigit()]
    tails = "".join(number[15:] for number in long)
    return long[0] if len(tails) >= 6 and not tails.strip("0") else None


def customer(cell: str) -> str | None:
    """The cell as a customer's id. A starred name could be several people's, so is none."""
    if not cell or "*" in cell or "＊" in cell:
        return None
    return email(cell) or identifier(cell, "customer id")


def email(cell: str) -> str | None:
    found = _EMAIL.search(cell) if "@" in cell and "*" not in cell else None
    return found[0].lower() if found else None


def phone(cell: str) -> str | None:
    """The cell as a phone, if its last four digits show, since a guest is asked for those."""
    cell = normalize_unicode(cell)
    if len(cell) > 60 or cell.endswith("*") or _SCIENTIFIC.fullmatch(cell):
        return None
    cell = unformatted(cell) if "," in cell or "." in cell else cell
    return str(cell) if last_four_digits(cell) else None
