"""Working out which rows of a sheet are the variants of one product."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from regulars.shop.importing.cells import strip_number_format
from regulars.shop.importing.documents.web_page import text_of_html
from regulars.shop.importing.files.places import row_of
from regulars.shop.importing.files.sheets import MergedNumber, Row
from regulars.shop.importing.products.discounts import DISCOUNTS
from regulars.shop.importing.products.row_kinds import MEDIA_KINDS, VARIANT_KINDS, kind_of
from regulars.shop.importing.products.table import ProductTable
from regulars.storage.errors import InputError
from regulars.text.locales import Message
from regulars.text.words import normalize_text

_COUNTS = ("stock", "sellable", "quantity")
_NOT_FROM_ABOVE = ("sku", *_COUNTS, "available", "sold_out", "sale_price", "surcharge", *DISCOUNTS)
"""The columns that a row with no name does not inherit from the variant above it."""
_WORD = re.compile(r"[^\s,()/|（）]+")
_LOOSE_END = re.compile(r"[-–—,/|:(（]|size|colou?r|in", re.IGNORECASE)
"""What may be left at the end of a name when its variant's words are taken out."""


@dataclass
class Group:
    """The rows of one product. Their blanks are filled in from the rows that they inherit from."""

    id: str
    name: str
    rows: list[Row]
    """One for each variant."""
    parent: Row | None
    """The product's own row, if it has one that is no variant."""

    def differs_in(self, index: int) -> bool:
        return len({row.cells[index] for row in self.rows} - {""}) > 1

    def own_name(self, name: str, options: Sequence[tuple[str, str]]) -> str:
        """Return a variant's name if it says more than the product's name and its options do."""
        name = _plain(name)
        if name == self.name:
            return ""
        known = " ".join([self.name, *(text for option in options for text in option)]).casefold()
        return (
            name if any(word not in known for word in re.findall(r"\w+", name.casefold())) else ""
        )


def groups_in(table: ProductTable) -> list[Group]:
    """Group the rows by their handle, their parent or their name.

    A row with none of them is a variant of the product above it.
    """
    rows = [row for row in table.rows if kind_of(table.columns, row) not in MEDIA_KINDS]
    codes = {code for row in rows for code in _codes(table, row)}
    parents = ({table.cell(row, "parent") for row in rows} & codes) - {""}
    by_key: dict[tuple[str, str], list[Row]] = {}
    key = None
    for row in rows:
        key = _key(table, row, parents) or (key if _is_a_variant(table, row) else None)
        if key is None:
            raise _no_name(table, row)
        by_key.setdefault(key, []).append(row)
    return [_group(table, own_rows, parents) for own_rows in by_key.values()]


def _codes(table: ProductTable, row: Row) -> tuple[str, str]:
    """Return what a variant may call this row as its parent: its SKU or its id."""
    return table.cell(row, "sku"), table.cell_by_header(row, "id")


def _key(table: ProductTable, row: Row, parents: set[str]) -> tuple[str, str] | None:
    for code in (table.cell(row, "parent"), *_codes(table, row)):
        if code in parents:
            return "parent", code
    if handle := strip_number_format(table.cell(row, "handle")):
        return "handle", handle
    name = normalize_text(table.cell(row, "name"))
    return ("name", name) if name and kind_of(table.columns, row) not in VARIANT_KINDS else None


def _is_a_variant(table: ProductTable, row: Row) -> bool:
    has_own_cells = any(table.cell(row, meaning) for meaning in ("option", "option_value", "sku"))
    return has_own_cells or kind_of(table.columns, row) in VARIANT_KINDS


def _group(table: ProductTable, rows: list[Row], parents: set[str]) -> Group:
    children: list[Row] = []
    others: list[Row] = []
    for row in rows:
        is_child = kind_of(table.columns, row) in VARIANT_KINDS
        (children if is_child or table.cell(row, "parent") in parents else others).append(row)
    if children and len(others) == 1:
        parent = others[0]
        names = [table.cell(parent, "name")]
        variants = [_inheriting_from_parent(table, row, parent) for row in children]
    else:
        parent, variants = None, rows[:1]
        for row in rows[1:]:
            # A sheet's merged cells are saved in a CSV as blanks below the first.
            is_named = table.cell(row, "name")
            variants.append(row if is_named else _filled(table, row, variants[-1], _NOT_FROM_ABOVE))
        names = [table.cell(row, "name") for row in variants]
    if not names[0]:
        raise _no_name(table, parent or rows[0])
    name = _common_name([*map(_plain, names)])
    return Group(strip_number_format(table.cell(rows[0], "handle")) or name, name, variants, parent)


def _inheriting_from_parent(table: ProductTable, row: Row, parent: Row) -> Row:
    """Fill in a variant's row. The parent's sale price is for the parent's price alone."""
    own = ("sku", "sale_price", "list_price") if table.cell(row, "price") else ("sku",)
    filled = _filled(table, row, parent, own)
    is_counted_together = table.cell(parent, "tracker").lower() in ("product", "by product")
    for index in (index for meaning in _COUNTS for index in table.columns[meaning]):
        if is_counted_together or not row.cells[index]:
            filled.cells[index] = MergedNumber(parent.cells[index])
    return filled


def _filled(table: ProductTable, row: Row, source: Row, except_for: Sequence[str]) -> Row:
    """Return the row with its blanks filled from `source`, except those with these meanings."""
    own = {index for meaning in except_for for index in table.columns[meaning]}
    cells = [cell or ("" if i in own else source.cells[i]) for i, cell in enumerate(row.cells)]
    return Row(row.number, cells)


def _common_name(names: Sequence[str]) -> str:
    """Return what variants' names share: "Tee" of "Tee - Red" and "Tee - Blue"."""
    first = names[0]
    if len(set(map(normalize_text, names))) == 1:
        return first
    shared = Counter(_WORD.findall(first))
    for name in names:
        shared &= Counter(_WORD.findall(name))
    words: list[str] = []
    for word in _WORD.findall(first):
        if shared[word] and not (words and word == words[-1] and _LOOSE_END.fullmatch(word)):
            shared[word] -= 1
            words.append(word)
    while words and _LOOSE_END.fullmatch(words[-1]):
        words.pop()
    # Chinese has no spaces between its words.
    letters = takewhile(lambda column: len({*column}) == 1, zip(*names, strict=False))
    start = "".join(column[0] for column in letters).rstrip(" -–—,/|:(（")
    return " ".join(words) or (start if len(start) > 1 else first)


def _plain(name: str) -> str:
    return " ".join(text_of_html(name).split())


def _no_name(table: ProductTable, row: Row) -> InputError:
    return InputError(Message("error.products.no_name", place=row_of(table.name, row.number)))
