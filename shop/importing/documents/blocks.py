"""The blocks that every document format is parsed into: headings, tables, FAQ rows and text."""

import re
from dataclasses import dataclass

MAX_COLUMN_SPAN = 50
"""The most columns that one merged cell is taken to cover."""


@dataclass(frozen=True)
class Heading:
    """A heading. A lower `level` is a higher rank, as in HTML."""

    level: int
    text: str


@dataclass(frozen=True)
class Table:
    """A table of text. A merged cell is repeated in every position that it covers."""

    rows: list[list[str]]
    has_header: bool | None = None
    """Whether the first row is a header, or None if the document does not say."""


@dataclass(frozen=True)
class FaqEntry:
    """One row of an FAQ."""

    questions: tuple[str, ...]
    """The question, followed by any other wordings of it."""
    answer: str
    about: tuple[str, ...] = ()
    """Short labels from the row's other columns, such as the product that it is for."""


Block = Heading | Table | FaqEntry | str
"""One part of a document. A string is a paragraph."""


def with_link(text: str, address: str) -> str:
    """Return a link as plain text: "Returns (https://shop.example/returns)".

    The address is left out if it leads nowhere or the text already shows it.
    """
    address = address.strip()
    shown = address.removeprefix("mailto:").removeprefix("tel:")
    leads_nowhere = not address or address.lower().startswith(("#", "javascript:", "data:"))
    is_its_own_text = shown.rstrip("/").endswith(text.strip().rstrip("/")) and "." in text
    if leads_nowhere or not text.strip() or shown in text or (is_its_own_text and "/" not in shown):
        return text
    return shown if is_its_own_text else f"{text} ({shown})"


def superscript_text(before: str, text: str) -> str:
    """Return superscript `text` as plain text, given the text `before` it.

    Raised digits after a number must not read as more of its digits. They become pence ("£9.99") or
    a footnote ("30[1]").
    """
    if not (before[-1:].isdigit() and text.strip().isdigit()):
        return text
    is_pence = re.search(r"[$£€¥￥] ?[\d,]+$", before[-20:]) and len(text.strip()) == 2
    return f".{text.lstrip()}" if is_pence else f"[{text.strip()}]"
