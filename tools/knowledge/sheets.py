"""What a sheet holds: an FAQ, products, or a table such as fees or a size chart."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import tzinfo

from regulars.memory.language.decoding import GUESSING, Decoder
from regulars.storage.errors import InputError
from regulars.tools.catalog.catalog import Product
from regulars.tools.catalog.reading.home_made import home_made_products
from regulars.tools.catalog.reading.shopify import is_shopify, shopify_products
from regulars.tools.catalog.reading.table import ProductTable
from regulars.tools.catalog.reading.woocommerce import is_woocommerce, woocommerce_products
from regulars.tools.files.columns import meaning_of
from regulars.tools.files.sheets import Row, Sheet
from regulars.tools.knowledge.documents.blocks import Block, Question, Report, Table
from regulars.tools.knowledge.documents.sections import is_question
from regulars.tools.knowledge.documents.tables import faq_texts, is_faq, only_words
from regulars.tools.knowledge.documents.web_page import text_of_html
from regulars.tools.knowledge.personal import refuse_personal, without_personal

HEADER_WITHIN = 20

_OF_PRODUCTS = {"price", "sale_price", "list_price", "sku", "stock", "handle", "ingredients"}
_OF_RULES = re.compile(
    r"\b(?:fees?|days?|deliver\w*|shipping|returns?|warranty|hours|chest|waist|bust|hips?|policy"
    r"|content|answer)\b|运费|费用|时效|天数|退|保修|时间|[胸腰臀]围|肩宽|衣长|规则|内容",
    re.IGNORECASE,
)
_TOTAL = re.compile(r"(?:grand |sub)?totals?:?|[合总小共]计[:：]?", re.IGNORECASE)


@dataclass(frozen=True)
class Options:
    """`decimal` is "point" or "comma", for a file whose prices do not show which it uses."""

    decoder: Decoder = GUESSING
    decimal: str | None = None
    zone: tzinfo | None = None

    def __post_init__(self) -> None:
        if self.decimal not in (None, "point", "comma"):
            raise InputError(f"--decimal is point or comma, not {self.decimal!r}.")


def read_sheet(sheet: Sheet, options: Options, report: Report) -> tuple[list[Block], list[Product]]:
    rows = list(sheet.rows)
    width = max((len(row.cells) for row in rows), default=0)
    rows = [Row(row.number, row.cells + [""] * (width - len(row.cells))) for row in rows]
    for candidate in rows[:HEADER_WITHIN]:
        header = candidate.cells
        if only_words(header):
            continue
        refuse_personal(sheet.name, header)
        if is_faq(header) or _is_of_products(header):
            break
    else:
        return _table(sheet, rows), []

    at = rows.index(candidate)
    if notes := [str(row.number) for row in rows[:at]]:
        report.skip(f"row {', '.join(notes)} of {sheet.name}, above the header")
    body = [row for row in rows[at + 1 :] if row.cells != header]
    _check_widths(sheet, header, body, report)
    header, body = without_personal(header, body, report)
    if is_faq(header):
        body = [Row(row.number, [*map(text_of_html, row.cells)]) for row in body]
        return [*faq_texts(sheet.name, header, body, report)], []
    return [], products_in(sheet.name, header, body, options, report)


def products_in(
    name: str, header: Sequence[str], rows: Sequence[Row], options: Options, report: Report
) -> list[Product]:
    table = ProductTable(name, header, rows, text_of_html, report.skip, options.decimal)
    table.rows = [row for row in rows if _is_a_product(table, row, report)]
    if is_shopify(table):
        return list(shopify_products(table))
    if is_woocommerce(table):
        return list(woocommerce_products(table, options.zone))
    return list(home_made_products(table))


def _is_a_product(table: ProductTable, row: Row, report: Report) -> bool:
    """Whether it is no total, and no category's name or note across the sheet."""
    filled = [cell for cell in row.cells if cell]
    alone = only_words(filled)
    is_a_name = len(filled) == 1 and table.cell(row, "name") and not table.columns["price"]
    is_a_variant = len(filled) == 1 and table.cell(row, "option")
    if not filled or _TOTAL.fullmatch(filled[0]) or (alone and not (is_a_name or is_a_variant)):
        report.skip(f"row {row.number} ({''.join(filled[:1])[:30]}), which is no product")
        return False
    return True


def _is_of_products(header: Sequence[str]) -> bool:
    meanings = set(map(meaning_of, header))
    if "name" not in meanings:
        return False
    return bool(meanings & _OF_PRODUCTS) or not any(map(_OF_RULES.search, header))


def _table(sheet: Sheet, rows: list[Row]) -> list[Block]:
    full = [row for row in rows if not only_words(row.cells)]
    if full and all(is_question(row.cells[0]) and not any(row.cells[2:]) for row in full):
        return [only_words(row.cells) or Question((row.cells[0],), row.cells[1]) for row in rows]
    if full:
        _check_widths(sheet, full[0].cells, full[1:], None)
    has_figures = full and any(re.fullmatch(r"\W*[\d.,:–-]+\W*", cell) for cell in full[0].cells)
    return [Table([row.cells for row in rows], None if has_figures else True)]


def _check_widths(sheet: Sheet, header: list[str], rows: list[Row], report: Report | None) -> None:
    """Refuse a row of a CSV that runs past its header, since its cells cannot be told apart."""
    width = max(at for at, cell in enumerate(header) if cell) + 1
    long = next((row for row in rows if any(row.cells[width:])), None)
    if long and sheet.delimiter:
        raise InputError(
            f"{sheet.name}, row {long.number} has more cells than the header. Put a cell that"
            f" holds {sheet.delimiter!r} in double quotes, or give the column a header."
        )
    unheaded = [at for at, cell in enumerate(header) if not cell]
    if report and any(row.cells[at] for row in rows for at in unheaded):
        report.skip(f"the cells of {sheet.name} that have no header")
