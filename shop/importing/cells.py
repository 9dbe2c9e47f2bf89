"""Validating cells that identify something: order and tracking numbers, customers and contacts."""

import re
from collections.abc import Iterable

from regulars.text.contacts import last_four_digits
from regulars.text.locales import Message
from regulars.text.words import normalize_unicode

_SCIENTIFIC = re.compile(r"\d(?:[.,]\d+[Ee]\+?|[Ee]\+)\d+")
_WHOLE = re.compile(r"(\d+)[.,]00?")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:(?:[,'’\s]\d{3})+|(?:\.\d{3}){2,})(?:[.,]00?)?")
_EMAIL = re.compile(r"(?<![^\s<:;,])[^\s@<>:;,]+@[^\s@<>:;,]+")
"""An email address.

It is wider than `contacts.EMAIL` because the match becomes a customer's id, and a partial match
could be someone else's address.
"""
_MAX_LENGTH = 200

ORDER_NUMBER = Message("error.cell.name.order_number")
TRACKING_NUMBER = Message("error.cell.name.tracking_number")
CUSTOMER_ID = Message("error.cell.name.customer_id")
KEEP_AS_TEXT = Message("error.cell.keep_as_text")


class CellError(ValueError):
    """A cell cannot be read. The caller adds the file and the row to the message."""


def quoted(cell: str) -> str:
    """Return the cell quoted for an error message, cut to 60 characters."""
    return repr(cell if len(cell) <= 60 else f"{cell[:60]}…")


def strip_number_format(cell: str) -> str:
    """Undo a spreadsheet's number formatting: "3,301" and "3301.0" both become "3301"."""
    if _GROUPED.fullmatch(cell):
        return re.sub(r"[.,]00?$|\D", "", cell)
    return whole[1] if (whole := _WHOLE.fullmatch(cell)) else str(cell)


def parse_identifier(cell: str, what: str) -> str:
    """Return a validated id without number formatting. `what` names the id in errors."""
    return parse_code(strip_number_format(cell), what)


def parse_code(cell: str, what: str) -> str:
    """Return a validated code, keeping its points and commas, which a SKU may really have."""
    if _SCIENTIFIC.fullmatch(cell):
        raise CellError(Message("error.cell.scientific", name=what, cell=cell, advice=KEEP_AS_TEXT))
    if len(cell) > _MAX_LENGTH or not cell.replace("\u3000", " ").isprintable():
        raise CellError(Message("error.cell.not_an_id", cell=quoted(cell), name=what))
    return str(cell)


def find_rounded_by_excel(numbers: Iterable[str]) -> str | None:
    """Return an example if Excel seems to have rounded these ids, or else None.

    Excel keeps fifteen digits of a number, and turns the rest into zeros.
    """
    long = [number for number in numbers if len(number) > 15 and number.isdigit()]
    tails = "".join(number[15:] for number in long)
    return long[0] if len(tails) >= 6 and not tails.strip("0") else None


def parse_customer_id(cell: str) -> str | None:
    """Return the cell as a customer id, or None if it is blank or masked with asterisks.

    A masked name could belong to several people.
    """
    if not cell or "*" in cell or "＊" in cell:
        return None
    return parse_email(cell) or parse_identifier(cell, CUSTOMER_ID)


def parse_email(cell: str) -> str | None:
    """Return the cell's email address in lower case, or None if it has none or is masked."""
    match = _EMAIL.search(cell) if "@" in cell and "*" not in cell else None
    return match[0].lower() if match else None


def parse_phone(cell: str) -> str | None:
    """Return the cell as a phone number, or None unless its last four digits are readable.

    A guest is asked for those digits.
    """
    cell = normalize_unicode(cell)
    if len(cell) > 60 or cell.endswith("*") or _SCIENTIFIC.fullmatch(cell):
        return None
    cell = strip_number_format(cell) if "," in cell or "." in cell else cell
    return str(cell) if last_four_digits(cell) else None
