"""Reading Shopify's product CSV, with its old headers or its new ones."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from regulars.shop.catalog.catalog import Product
from regulars.shop.importing.files.columns import meaning_of
from regulars.shop.importing.files.places import row_of
from regulars.shop.importing.files.sheets import Row
from regulars.shop.importing.products.other_columns import report_other_prices
from regulars.shop.importing.products.table import ProductTable, build_variants
from regulars.storage.errors import InputError
from regulars.text.locales import Message
from regulars.text.words import normalize_text

NO_OPTION = "Default Title"
"""The option value that Shopify gives a product that has no options."""


def is_shopify(header: Sequence[str]) -> bool:
    shopify_headers = {"option1 name", "option1 value", "variant price", "body (html)"}
    has_handle = "handle" in map(meaning_of, header)
    return has_handle and not shopify_headers.isdisjoint(map(normalize_text, header))


def refuse_inventory_export(name: str, header: Sequence[str]) -> None:
    """Raise `InputError` for Shopify's inventory export, whose products would have no prices."""
    if "price" not in map(meaning_of, header) and "location" in map(normalize_text, header):
        raise InputError(Message("error.products.shopify_inventory", file=name))


def shopify_products(table: ProductTable) -> Iterator[Product]:
    """Yield the table's products.

    A product's rows share a handle. The first describes it, and some only add an image.
    """
    report_other_prices(table)
    groups: dict[str, list[Row]] = defaultdict(list)
    for row in table.rows:
        groups[table.cell(row, "handle") or table.cell(row, "name")].append(row)
    for handle, rows in groups.items():
        first = next((row for row in rows if table.cell(row, "name")), None)
        if first is None:
            raise InputError(
                Message("error.products.no_name", place=row_of(table.name, rows[0].number))
            )
        variant_rows = [
            row for row in rows if table.cell(row, "price") or _options(table, first, row)
        ]
        metafields = [
            index
            for index in table.columns.unrecognised
            if "product.metafields." in table.header[index]
        ]
        shown = [index for index in metafields if _is_public_metafield(table.header[index])]
        extra_lines = table.labelled_lines(first, [*shown, *table.columns["text"]])
        images = [first.cells[index] for index in table.columns["image"]]
        yield Product(
            id=handle,
            name=table.cell(first, "name"),
            description="\n".join(filter(None, [table.description(first), *extra_lines])),
            ingredients=table.ingredients(first),
            tags=table.tags([*table.cells(first, "tags"), table.cell_by_header(first, "vendor")]),
            variants=build_variants(
                (_variant(table, first, row) for row in variant_rows or [first]), handle
            ),
            currency=table.prices.currency(rows),
            url=table.link(first, "url"),
            image=next(filter(None, images), None),
            for_sale=table.is_for_sale(first),
        )


def _variant(table: ProductTable, first: Row, row: Row) -> dict[str, Any]:
    # Shopify exports a count, often 0, even for a variant whose stock it does not track. Such a
    # variant has a blank in the "Variant Inventory Tracker" column.
    is_stock_tracked = table.cell(row, "tracker") or not table.columns["tracker"]
    return {
        "options": _options(table, first, row),
        "sku": table.sku(row),
        "image": table.cell_by_header(row, "variant image")
        or table.cell_by_header(row, "variant image url")
        or None,
        **table.prices.of(row),
        **(table.stock.of(row) if is_stock_tracked else {}),
    }


def _options(table: ProductTable, first: Row, row: Row) -> dict[str, str]:
    options = {}
    for number in (1, 2, 3):
        name = table.cell_by_header(first, f"option{number} name") or f"Option {number}"
        options[name] = table.cell_by_header(row, f"option{number} value")
    return {name: value for name, value in options.items() if value not in ("", NO_OPTION)}


def _is_public_metafield(header: str) -> bool:
    """Return whether a metafield is the merchant's or Shopify's own, and not some app's."""
    return "metafields.custom." in header or "metafields.shopify." in header
