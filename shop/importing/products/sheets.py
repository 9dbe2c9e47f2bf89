"""Working out the format of a table of products, and reading it with that format's reader."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import UTC

from regulars.shop.catalog.catalog import Product
from regulars.shop.importing.cells import strip_number_format
from regulars.shop.importing.documents.tables import sole_text
from regulars.shop.importing.files.column_map import with_the_rest_mapped
from regulars.shop.importing.files.columns import Columns, MappedHeader, meaning_of
from regulars.shop.importing.files.report import Report
from regulars.shop.importing.files.sheets import Row
from regulars.shop.importing.options import PRODUCT_STATUSES, SheetOptions
from regulars.shop.importing.products import feed, magento, shopify, woocommerce
from regulars.shop.importing.products.home_made import home_made_products, is_dietary_claim
from regulars.shop.importing.products.option_cells import with_a_row_for_each_size
from regulars.shop.importing.products.other_columns import check_columns
from regulars.shop.importing.products.row_kinds import (
    check_kinds,
    is_footer,
    kind_column,
    product_rows,
)
from regulars.shop.importing.products.table import ProductTable
from regulars.text.words import normalize_text

MAX_CATEGORY_LENGTH = 20


def products_in(
    name: str,
    header: Sequence[str],
    rows: Sequence[Row],
    report: Report,
    options: SheetOptions,
    *,
    can_ask: bool = True,
) -> list[Product]:
    """Detect the table's format and return its products. `name` names the table in messages.

    A table that needs --map is refused, unless there is nobody whom we `can_ask` for that.
    """
    all_rows = rows
    rows = product_rows(Columns(header), rows, report)
    read, statuses = home_made_products, dict(options.statuses)
    if shopify.is_shopify(header):
        shopify.refuse_inventory_export(name, header)
        read = shopify.shopify_products
    elif (types := woocommerce.type_column(header, rows)) is not None:
        header, read = _with_kind_column(header, types), woocommerce.woocommerce_products
        statuses = woocommerce.STATUSES | statuses
    elif feed.is_feed(header, [row.cells for row in rows]):
        header, rows = feed.as_plain_sheet(name, header, rows, report, options)
        options, read = replace(options, zone=UTC), feed.feed_products
    elif magento.is_magento(header):
        header, rows = magento.as_plain_sheet(header, rows, report)
        statuses = magento.STATUSES | statuses
    elif can_ask and (kinds := kind_column(header, rows)) is not None:
        check_kinds(name, rows, kinds)
        header = _with_kind_column(header, kinds)
    elif "handle" not in map(meaning_of, header):
        header, rows = with_a_row_for_each_size(*_with_categories(header, rows, all_rows))
    rows = _with_known_statuses(header, rows, statuses)
    table = ProductTable(name, with_the_rest_mapped(header, options.columns), rows, report, options)
    if can_ask:
        check_columns(table)
    return list(read(table))


def _with_kind_column(header: Sequence[str], index: int) -> list[str]:
    return [*header[:index], MappedHeader(header[index], "kind"), *header[index + 1 :]]


def _with_known_statuses(
    header: Sequence[str], rows: Sequence[Row], statuses: Mapping[str, str]
) -> Sequence[Row]:
    """Replace the words that `statuses` explains with ones that we know. A count stays a count."""
    known = {normalize_text(word): PRODUCT_STATUSES[to] for word, to in statuses.items()}
    columns = Columns(header)

    def explained(row: Row) -> Row:
        cells = [*row.cells]
        in_words = [
            i for i in (*columns["available"], *columns["stock"]) if not cells[i][:1].isdigit()
        ]
        for index in (*columns["status"], *columns["withdrawn"], *in_words):
            cells[index] = known.get(
                normalize_text(strip_number_format(cells[index])), cells[index]
            )
        return Row(row.number, cells)

    return [*map(explained, rows)] if known else rows


def _with_categories(
    header: Sequence[str], rows: Sequence[Row], all_rows: Sequence[Row]
) -> tuple[Sequence[str], Sequence[Row]]:
    """Add a Category column, if groups of rows each have a name standing alone above them.

    `all_rows` has those names too.
    """
    if "price" not in map(meaning_of, header):
        return header, rows
    category = ""
    categories = {}
    for row in all_rows:
        if (lone_text := sole_text(row.cells)) and row.cells[0] and not is_footer(lone_text):
            # It may be a product with no price, whose "vegan" says nothing of those below.
            is_short = len(lone_text) <= MAX_CATEGORY_LENGTH
            is_a_category = is_short and not is_dietary_claim(lone_text)
            category = lone_text.rpartition("、")[2] if is_a_category else ""
        categories[row.number] = category
    filled = [Row(row.number, [*row.cells, categories[row.number]]) for row in rows]
    return ([*header, "Category"], filled) if any(r.cells[-1] for r in filled) else (header, rows)
