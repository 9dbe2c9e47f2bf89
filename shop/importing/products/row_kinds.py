"""Telling what each row of a product sheet is: a product, a variant, a total or a note."""

import re
from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal

from regulars.shop.importing.cells import quoted
from regulars.shop.importing.documents.tables import sole_text
from regulars.shop.importing.files.columns import Columns
from regulars.shop.importing.files.report import MAX_QUOTED, Report
from regulars.shop.importing.files.sheets import Row
from regulars.storage.errors import InputError
from regulars.text.locales import Message

SAMPLED_ROWS = 200

PRODUCT_KINDS = {"product", "parent"}
VARIANT_KINDS = {"variant", "variation", "sku", "child", "combination", "product_option"}
MEDIA_KINDS = {"image", "video", "media"}
"""What an export calls its rows, in a column such as Wix's "fieldType"."""

_TOTAL = (
    r"(?:grand |sub[ -]?)?totals?|sum|average|totaa?le?|totaux|sous-total|suma|summe"
    r"|gesamt(?:summe)?|итого|всего|razem|toplam|[合总總小共][计計]|汇总|합계"
)
_FOOTER = re.compile(
    rf"(?:{_TOTAL})(?: (?:products|items|rows|stock|value))?(?: ?[:：(（].*)?"
    r"|(?:制表|审核|日期|备注|prepared by|notes?\b).{0,2}[:：].*"
    r"|(?:exported|generated|printed)(?: (?:on|at|by|from)\b.*|:.*)?|page \d+(?: of \d+)?",
    re.IGNORECASE,
)
_TOTAL_OF_GROUP = re.compile(rf"(?:{_TOTAL}) .*|.*(?: |(?=[合小汇]))(?:{_TOTAL}):?", re.IGNORECASE)
"""A label such as "Hats total", which a product's name may look like too."""
_NUMBER = re.compile(r"[^\w-]{0,3}(-?\d{1,15}(?:[.,]\d{1,9})?)\W{0,3}(?:[A-Z]{3}|元)?")
_LABEL = re.compile(r"\w{1,20}[:：]")
"""The start of a line about the sheet, such as "Shop: Acme"."""
_LETTER = re.compile(r"[^\W_]")
_PRICES = ("price", "sale_price", "list_price")
_SUMMED = (*_PRICES, "sellable", "stock", "quantity")


def kinds_in(rows: Sequence[Row], index: int) -> set[str]:
    """Return the values in a column of the first rows, read as kinds of row."""
    return {_kind(row.cells[index]) for row in rows[:SAMPLED_ROWS]} - {""}


def kind_column(header: Sequence[str], rows: Sequence[Row]) -> int | None:
    """Return the column that says whether each row is a product or a variant, if there is one."""
    for index in range(len(header)):
        kinds = kinds_in(rows, index)
        has_variants = VARIANT_KINDS & {*kinds, *(kind.removeprefix("product_") for kind in kinds)}
        if kinds & PRODUCT_KINDS and (has_variants or kinds <= PRODUCT_KINDS | MEDIA_KINDS):
            return index
    return None


def check_kinds(name: str, rows: Sequence[Row], index: int) -> None:
    """Raise `InputError` for a row that is no product, variant or image, such as a price rule."""
    known = {"", *PRODUCT_KINDS, *VARIANT_KINDS, *MEDIA_KINDS}
    for row in rows:
        if _kind(row.cells[index]) not in known:
            kind = quoted(row.cells[index])
            raise InputError(Message("error.products.unknown_kind", table=name, kind=kind))


def kind_of(columns: Columns, row: Row) -> str:
    """Return what the export calls the row, such as "variant", or an empty string."""
    return _kind(columns.cell(row, "kind"))


def is_footer(text: str) -> bool:
    """Return whether the text starts a row of totals or a sign-off."""
    return bool(_FOOTER.fullmatch(text))


def product_rows(columns: Columns, rows: Sequence[Row], report: Report) -> list[Row]:
    """Return the rows that are products or variants. A total, title or note is reported."""
    kept: list[Row] = []
    summed = [index for meaning in _SUMMED for index in columns[meaning]]
    overall: dict[int, Decimal] = defaultdict(Decimal)
    of_group: dict[int, Decimal] = defaultdict(Decimal)
    for row in rows:
        filled = [cell for cell in row.cells if cell]
        matches = ((index, _NUMBER.fullmatch(row.cells[index])) for index in summed)
        numbers = {i: Decimal(match[1].replace(",", ".")) for i, match in matches if match}
        adds_up = numbers and any(numbers.items() <= sums.items() for sums in (overall, of_group))
        if _is_a_note(columns, row, filled) or (adds_up and _may_be_a_total(columns, row, filled)):
            text = "".join(filled[:1])[:MAX_QUOTED]
            report.skip(Message("error.skipped.no_product", row=row.number, text=text))
            of_group.clear()
            continue
        kept.append(row)
        for index, number in numbers.items():
            overall[index] += number
            of_group[index] += number
    return kept


def _is_a_note(columns: Columns, row: Row, filled: list[str]) -> bool:
    """Return whether the row is a title, a footer or the like, by its words alone."""
    if not any(map(_LETTER.search, filled)):
        return True
    # A product that is called Total has a SKU or a description too.
    texts = [columns.cell(row, meaning) for meaning in ("name", "handle", "sku", "description")]
    is_described = sum(any(map(str.isalpha, text)) for text in texts) > 1
    has_price = any(columns.cell(row, meaning) for meaning in _PRICES)
    if (is_footer(filled[0]) or is_footer(texts[0])) and not (is_described and has_price):
        return True
    has_prices = any(columns[meaning] for meaning in _PRICES)
    if has_prices and not has_price and len(filled) == 2 and _LABEL.match(filled[0]):
        return True
    is_a_name = texts[0] and not has_prices
    is_a_variant = columns.cell(row, "option")
    return bool(sole_text(filled)) and not (len(filled) == 1 and (is_a_name or is_a_variant))


def _may_be_a_total(columns: Columns, row: Row, filled: list[str]) -> bool:
    """Return whether the row has only numbers, or those and a label such as "Hats total"."""
    words = [cell for cell in filled if not _NUMBER.fullmatch(cell)]
    if words:
        return len(words) == 1 and bool(_TOTAL_OF_GROUP.fullmatch(words[0][:100]))
    return not any(columns.cell(row, meaning) for meaning in ("name", "option"))


def _kind(cell: str) -> str:
    """WooCommerce adds to a type after a comma: "simple, virtual"."""
    return cell.partition(",")[0].lower()
