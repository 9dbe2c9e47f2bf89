"""Working out the format of a table of products, and reading it with that format's reader."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import UTC

from regulars.shop.catalog.catalog import Product
from regulars.shop.importing.documents.tables import sole_text
from regulars.shop.importing.files.column_map import check_map, with_the_rest_mapped
from regulars.shop.importing.files.columns import Columns, MappedHeader, meaning_of
from regulars.shop.importing.files.report import Report
from regulars.shop.importing.files.sheets import Row
from regulars.shop.importing.options import SheetOptions
from regulars.shop.importing.products import feed, magento, shopify, woocommerce
from regulars.shop.importing.products.detection import is_side_by_side, may_list_services
from regulars.shop.importing.products.home_made import home_made_products, is_dietary_claim
from regulars.shop.importing.products.option_cells import with_a_row_for_each_size
from regulars.shop.importing.products.other_columns import check_columns
from regulars.shop.importing.products.remarks import with_remarks_read
from regulars.shop.importing.products.row_kinds import (
    check_kinds,
    is_footer,
    kind_column,
    product_rows,
)
from regulars.shop.importing.products.statuses import check_statuses, with_known_statuses
from regulars.shop.importing.products.table import ProductTable
from regulars.storage.errors import InputError
from regulars.text.locales import Message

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
    if can_ask:
        if is_side_by_side(header):
            raise InputError(Message("error.products.side_by_side", table=name))
        check_map(name, header, options.columns)
        header, rows = with_remarks_read(name, header, rows, all_rows, report)
    header = [MappedHeader(cell, "ignore") if _is_a_badge(cell) else cell for cell in header]
    read = home_made_products
    usual: Mapping[str, str] = {}
    if shopify.is_shopify(header):
        shopify.refuse_inventory_export(name, header)
        read = shopify.shopify_products
    elif (types := woocommerce.type_column(header, rows)) is not None:
        header, read = _with_kind_column(header, types), woocommerce.woocommerce_products
        usual = woocommerce.STATUSES
    elif feed.is_feed(header, [row.cells for row in rows]):
        header, rows = feed.as_plain_sheet(name, header, rows, report, options)
        options, read = replace(options, zone=UTC), feed.feed_products
    elif magento.is_magento(header):
        header, rows = magento.as_plain_sheet(header, rows, report)
        usual = magento.STATUSES
    elif can_ask and (kinds := kind_column(header, rows)) is not None:
        check_kinds(name, rows, kinds)
        header = _with_kind_column(header, kinds)
    elif "handle" not in map(meaning_of, header):
        header, rows = with_a_row_for_each_size(*_with_categories(header, rows, all_rows))
    explained = with_known_statuses(header, rows, {**usual, **options.statuses})
    mapped = with_the_rest_mapped(header, options.columns)
    table = ProductTable(name, mapped, explained, report, options)
    if can_ask:
        check_columns(table, Columns(header).unrecognised)
        check_statuses(table, rows, usual, options.statuses)
    _note_doubts(table)
    return list(read(table))


def _note_doubts(table: ProductTable) -> None:
    """Tell the merchant if the table has no prices, or may not be one of products."""
    if not any(table.columns[meaning] for meaning in ("price", "sale_price", "list_price")):
        table.report.note(Message("error.note.no_prices", table=table.name))
    if may_list_services(table.header):
        column = next(filter(None, table.header))
        table.report.note(Message("error.note.may_be_a_page", table=table.name, column=column))


def _is_a_badge(cell: str) -> bool:
    """Return whether this is PrestaShop's column for a badge, which turns no discount on or off."""
    return cell == "On sale (0/1)" and not isinstance(cell, MappedHeader)


def _with_kind_column(header: Sequence[str], index: int) -> list[str]:
    return [*header[:index], MappedHeader(header[index], "kind"), *header[index + 1 :]]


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
