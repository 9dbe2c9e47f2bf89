"""Reading a table of products, in Shopify's format, WooCommerce's or the merchant's own."""

import re
from collections.abc import Sequence
from datetime import tzinfo

from regulars.shop.catalog.catalog import Product
from regulars.shop.importing.documents.tables import sole_text
from regulars.shop.importing.documents.web_page import text_of_html
from regulars.shop.importing.files.columns import meaning_of
from regulars.shop.importing.files.report import Report
from regulars.shop.importing.files.sheets import Row
from regulars.shop.importing.products.home_made import (
    home_made_products,
    is_dietary_claim,
    with_a_row_for_each_size,
)
from regulars.shop.importing.products.shopify import is_shopify, shopify_products
from regulars.shop.importing.products.table import ProductTable
from regulars.shop.importing.products.woocommerce import with_english_headers, woocommerce_products
from regulars.text.locales import Message

MAX_CATEGORY_LENGTH = 20

_FOOTER = re.compile(
    r"(?:grand |sub)?totals?:?|[合总小共]计[:：]?"
    r"|(?:制表|审核|日期|备注|prepared by|notes?\b).{0,2}[:：].*",
    re.IGNORECASE,
)


def products_in(
    name: str,
    header: Sequence[str],
    rows: Sequence[Row],
    report: Report,
    decimal: str | None = None,
    zone: tzinfo | None = None,
) -> list[Product]:
    """Detect the table's format and return its products. `name` names the table in messages."""
    english = with_english_headers(name, header, rows)
    if english:
        header = english
    elif "handle" not in map(meaning_of, header):
        header, rows = with_a_row_for_each_size(*_with_categories(header, rows))
    table = ProductTable(name, header, rows, text_of_html, report, decimal, zone)
    table.rows = [row for row in rows if _is_a_product(table, row, report)]
    if is_shopify(table):
        return list(shopify_products(table))
    return list(woocommerce_products(table) if english else home_made_products(table))


def _is_a_product(table: ProductTable, row: Row, report: Report) -> bool:
    """Return whether the row is a product. A total, sign-off, category or note is reported."""
    filled = [cell for cell in row.cells if cell]
    lone_text = sole_text(filled)
    is_a_name = len(filled) == 1 and table.cell(row, "name") and not table.columns["price"]
    is_a_variant = len(filled) == 1 and table.cell(row, "option")
    if (
        not filled
        or _FOOTER.fullmatch(filled[0])
        or (lone_text and not (is_a_name or is_a_variant))
    ):
        report.skip(
            Message("error.skipped.no_product", row=row.number, text="".join(filled[:1])[:30])
        )
        return False
    return True


def _with_categories(
    header: Sequence[str], rows: Sequence[Row]
) -> tuple[Sequence[str], Sequence[Row]]:
    """Add a Category column, if groups of rows each have a name standing alone above them."""
    category = ""
    filled = []
    for row in rows:
        if (lone_text := sole_text(row.cells)) and row.cells[0]:
            # It may be a product with no price, whose "vegan" says nothing of those below.
            is_short = len(lone_text) <= MAX_CATEGORY_LENGTH
            is_a_category = is_short and not is_dietary_claim(lone_text)
            category = lone_text.rpartition("、")[2] if is_a_category else ""
        filled.append(Row(row.number, [*row.cells, "" if lone_text else category]))
    is_grouped = any(row.cells[-1] for row in filled) and "price" in map(meaning_of, header)
    return ([*header, "Category"], filled) if is_grouped else (header, rows)
