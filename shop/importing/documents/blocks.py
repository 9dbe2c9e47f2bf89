"""What every kind of document is read into."""

import re
from dataclasses import dataclass

WIDEST_SPAN = 50
"""The most columns that one merged cell is taken to cover."""


@dataclass(frozen=True)
class Heading:
    level: int
    text: str


@dataclass(frozen=True)
class Table:
    """A merged cell stands in every place that it covers. `headed` is None if nothing says."""

    rows: list[list[str]]
    headed: bool | None = None


@dataclass(frozen=True)
class FaqEntry:
    """A row of an FAQ. `about` is what its other columns say, such as the product it is for."""

    wordings: tuple[str, ...]
    answer: str
    about: tuple[str, ...] = ()


Block = Heading | Table | FaqEntry | str


def with_link(text: str, address: str) -> str:
    """A link as words, which can be quoted in plain text."""
    address = address.strip()
    shown = address.removeprefix("mailto:").removeprefix("tel:")
    leads_nowhere = not address or address.lower().startswith(("#", "javascript:", "data:"))
    is_its_own_text = shown.rstrip("/").endswith(text.strip().rstrip("/")) and "." in text
    if leads_nowhere or not text.strip() or shown in text or (is_its_own_text and "/" not in shown):
        return text
    return shown if is_its_own_text else f"{text} ({shown})"


def raised(before: str, text: str) -> str:
    """Superscript as plain text. After a number it is the pence or a footnote, not more digits."""
    if not (before[-1:].isdigit() and text.strip().isdigit()):
        return text
    is_pence = re.search(r"[$£€¥￥] ?[\d,]+$", before[-20:]) and len(text.strip()) == 2
    return f".{text.lstrip()}" if is_pence else f"[{text.strip()}]"
