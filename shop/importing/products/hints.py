"""Guessing what an unrecognised column may hold, from the words of its header or from its cells."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path

from regulars.shop.importing.files.columns import header_words, is_live, is_withdrawn
from regulars.text.glossary import simplified
from regulars.text.resources import load_yaml

MOST_STATUSES = 20

_WORDS: dict[str, re.Pattern[str]] = {
    name: re.compile(source.replace("\n", ""))
    for name, source in load_yaml(Path(__file__).parent / "data" / "header_words.yaml").items()
}
_CURRENCY = r"(?:[$€£¥￥₹₽₩₺₪฿₫元円원]|[A-Z]{3}|kr\.?|zł|Kč|Ft|lei|руб\.?)"
_MONEY = re.compile(
    rf"\d[\d.,' ]{{0,15}}(?:[.,]\d\d| ?{_CURRENCY})|(?:[$€£¥￥₹₩]|[A-Z]{{3}} ) ?\d[\d.,' ]{{0,15}}"
)


@lru_cache(maxsize=4096)
def hints_in(header: str) -> frozenset[str]:
    """Return the kinds of word that a header has: keys of `data/header_words.yaml`."""
    words = header_words(header)
    spellings = {words, simplified(words)}
    return frozenset(
        name for name, pattern in _WORDS.items() if any(map(pattern.search, spellings))
    )


def mostly(test: Callable[[str], object], cells: Sequence[str]) -> bool:
    """Return whether more than half of the filled cells pass `test`."""
    filled = [cell for cell in cells if cell]
    return 2 * sum(bool(test(cell)) for cell in filled) > len(filled)


def holds_money(cells: Sequence[str]) -> bool:
    """Return whether the cells are amounts with a currency or with two decimals."""
    return mostly(_MONEY.fullmatch, cells)


def holds_drafts(cells: Sequence[str]) -> bool:
    """Return whether the cells are statuses, of which one is "draft", "inactive" or the like."""
    values = [*set(cells)]
    if len(values) > MOST_STATUSES:
        return False
    return any(map(is_withdrawn, values)) and mostly(
        lambda v: is_live("status", v) is not None, values
    )
