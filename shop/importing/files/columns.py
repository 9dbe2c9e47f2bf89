"""Recognising the headers, yes-or-no cells and statuses of a merchant's product or FAQ table."""

import re
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Self

from regulars.shop.importing.files.sheets import Row
from regulars.text.glossary import simplified
from regulars.text.resources import load_yaml
from regulars.text.words import HAN, normalize_text

_MEANINGS: dict[str, re.Pattern[str]] = {
    name: re.compile("^(?:" + source.replace("\n", "") + ")")
    for name, source in load_yaml(Path(__file__).parent / "data" / "columns.yaml").items()
}
_UNIT = re.compile(r" ?[(\[].{0,100}[)\]]$| ?[:*]{1,8}$|^\*|/元$| (?:usd|eur|gbp|cny|rmb)$")
"""The part of a header that is not its name: "(kg)", " usd", a colon or an asterisk."""
_IN_TWO_LANGUAGES = re.compile(rf"([{HAN}]+)\W{{0,8}}([a-z ]+)|([a-z ]+?)\W{{0,8}}([{HAN}]+)")
"""A header in both Chinese and English, such as "价格 price"."""
_BETWEEN_WORDS = re.compile(r"[_-]|(?<=[a-z]{2})(?=[A-Z])")
_YES = re.compile(r"yes|y|true|1(?:[.,]0+)?|是|[√✓✔✅]\ufe0f?|wahr|vrai|ja|oui|sí|да")
_MINUS_ONE = r"[-−–]1(?:[.,]0+)?|\(1\)|1-"
_NO = re.compile(rf"no|n|false|0(?:[.,]0+)?|{_MINUS_ONE}|不是|否|[×✗✘❌]|falsch|faux|nein|non|нет")
_WITHDRAWN = re.compile(
    r"draft|archived|hidden|unlisted|unpublished|private|pending|inactive|disabled|discontinued"
    r"|deleted|trash|retired|not for sale|coming soon|not (?:published|active|live|listed)|offline"
    r"|not visible(?: individually)?|incomplete|suppressed|staging|paused|ended|expired"
    r"|brouillon|entwurf|borrador|bozza|rascunho|черновик|ina[ck]ti(?:f|vo?)|下书き|非公开"
    r"|do not (?:sell|use)|recalled|withdrawn|delisted|(?>.*(?:下架|停[售用产]|草稿|隐藏|删除"
    r"|仓库中|禁用|[待未]上架|未发布|待审核|召回|作废)).*"
)
_LIVE = re.compile(
    r"active|published|publish|visible|catalog|search|live|enabled|for sale|on sale"
    r"|catalog, search|both|online|listed|public|current|selling|ok|normal|regular|approved"
    r"|new(?: in| arrival)?|sale|clearance|featured|best ?seller"
    r"|已?(?:上架|启用|发布)中?|[出销在]售中?|正常(?:销售)?|可售|有效|新品|热[卖销]中?|促销中?|清仓"
)

TICKS = {"x", "X", "√", "✓", "✔"}


class MappedHeader(str):
    """A header that was given its meaning, by --map or by the reader of its format."""

    meaning: str

    def __new__(cls, text: str, meaning: str) -> Self:
        header = super().__new__(cls, text)
        header.meaning = meaning
        return header


def meaning_of(header: str) -> str | None:
    """Return the header's meaning, a key of `data/columns.yaml` such as "price", or None."""
    return header.meaning if isinstance(header, MappedHeader) else _usual_meaning(header[:100])


def header_words(header: str) -> str:
    """Return a header as lower-case words: "salePrice" and "sale_price" give "sale price"."""
    return normalize_text(_BETWEEN_WORDS.sub(" ", header[:100].removeprefix("g:")))


@lru_cache(maxsize=4096)
def _usual_meaning(header: str) -> str | None:
    as_written = simplified(header).replace("_", " ")
    return _meaning_of_words(as_written) or _meaning_of_words(simplified(header_words(header)))


def _meaning_of_words(whole: str) -> str | None:
    """Look a header up. For one in two languages, either half may match."""
    if _MEANINGS["cost"].fullmatch(re.sub(r"^(.*?) ?\((.{0,100})\)$", r"\2 \1", whole)):
        return "cost"  # as "Price (wholesale)" is
    bare = _UNIT.sub("", whole)
    # The later half goes first, since 商品ID is an id and no product.
    halves = _IN_TWO_LANGUAGES.fullmatch(bare)
    for spelling in filter(None, (bare, *(halves.groups()[::-1] if halves else ()))):
        for name, pattern in _MEANINGS.items():
            if pattern.fullmatch(spelling):
                return name
    return None


def yes_or_no(cell: str) -> bool | None:
    """Return True for a cell such as "yes" or "✓", False for one such as "no", or else None."""
    text = simplified(cell)
    if _YES.fullmatch(text):
        return True
    if _NO.fullmatch(text):
        return False
    return None


def is_live(meaning: str | None, cell: str) -> bool | None:
    """Return whether a cell says that its row is published, or None if that is unclear.

    `meaning` is the column's: a yes is published under "status", but not under "withdrawn".
    """
    answer = yes_or_no(cell)
    if answer is not None:
        return answer == (meaning == "status")
    if is_withdrawn(cell) or (meaning == "status" and simplified(cell) == "none"):
        return False
    return True if _LIVE.fullmatch(simplified(cell)) else None


def is_withdrawn(text: str) -> bool:
    """Return whether the text is a status such as "draft" or "discontinued"."""
    return bool(_WITHDRAWN.fullmatch(simplified(text)))


class Columns:
    """The column indexes of a header, by meaning: `columns["price"]`."""

    def __init__(self, header: Sequence[str]) -> None:
        self.header = header
        self._indexes: dict[str | None, list[int]] = {}
        for index, cell in enumerate(header):
            if cell:
                self._indexes.setdefault(meaning_of(cell), []).append(index)

    def __getitem__(self, meaning: str | None) -> list[int]:
        return self._indexes.get(meaning, [])

    @property
    def unrecognised(self) -> list[int]:
        """The indexes of the columns whose header has no known meaning."""
        return self[None]

    def cells(self, row: Row, meaning: str) -> list[str]:
        """Return the row's filled cells in the columns with this meaning."""
        return [row.cells[index] for index in self[meaning] if row.cells[index]]

    def cell(self, row: Row, meaning: str) -> str:
        """Return the first of `cells`, or an empty string."""
        return next(iter(self.cells(row, meaning)), "")
