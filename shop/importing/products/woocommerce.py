"""Reading WooCommerce's product CSV: simple products, and variable ones with their variations."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from regulars.shop.catalog.catalog import Product
from regulars.shop.importing.cells import strip_number_format
from regulars.shop.importing.documents.web_page import text_of_html
from regulars.shop.importing.files.columns import yes_or_no
from regulars.shop.importing.files.places import row_of
from regulars.shop.importing.files.sheets import Row
from regulars.shop.importing.products.other_columns import report_other_prices
from regulars.shop.importing.products.row_kinds import kind_of, kinds_in
from regulars.shop.importing.products.table import ProductTable, build_variants
from regulars.storage.errors import InputError
from regulars.text.locales import Message
from regulars.text.words import normalize_text

STATUSES = {"2": "not_for_sale"}
"""Under Published, 2 is a product that awaits review."""

_TYPES = {"simple", "variable", "variation", "external", "grouped"}
_MEASURES = re.compile(r"(?:weight|length|width|height) \(", re.IGNORECASE)


def type_column(header: Sequence[str], rows: Sequence[Row]) -> int | None:
    """Return the column of product types if the rows are WooCommerce's, or else None.

    WooCommerce exports headers in the admin's language, so it is recognised by its product types.
    Magento has "simple" products too, but no column of ids.
    """
    has_ids = "id" in map(normalize_text, header)
    for index, cell in enumerate(header):
        types = kinds_in(rows, index)
        is_sure = has_ids or normalize_text(cell) == "type" or types & {"variable", "variation"}
        is_typical = types & {"simple", "variable", "variation"}
        if is_sure and is_typical and 2 * len(types & _TYPES) > len(types):
            return index
    return None


def woocommerce_products(table: ProductTable) -> Iterator[Product]:
    """Yield the table's products. A variation whose parent is missing is reported and skipped."""
    report_other_prices(table)
    variations: dict[str, list[Row]] = defaultdict(list)
    for row in table.rows:
        if kind_of(table.columns, row) == "variation":
            variations[strip_number_format(table.cell(row, "parent"))].append(row)
    for row in table.rows:
        if kind_of(table.columns, row) != "variation":
            names = filter(None, (f"id:{_id(table, row)}", _id(table, row), table.sku(row)))
            own_variations = [variation for name in names for variation in variations.pop(name, ())]
            yield _product(table, row, sorted(own_variations, key=lambda child: child.number))
    if variations and not (table.columns["parent"] and table.columns["sku"]):
        raise InputError(Message("error.products.no_parent_column", table=table.name))
    for parent, rows in variations.items():
        table.report.skip(
            Message("error.skipped.orphan_variation", row=rows[0].number, parent=repr(parent))
        )


def _product(table: ProductTable, row: Row, variations: list[Row]) -> Product:
    if not (name := table.cell(row, "name")):
        raise InputError(Message("error.products.no_name", place=row_of(table.name, row.number)))
    choices = _attributes(table, row)
    varying = {name for child in variations for name in _attributes(table, child)}
    variants = [
        _variant(table, row, variation) | {"options": options}
        for variation in variations
        for options in _combinations(table, variation, choices)
    ]
    extra_lines = [
        f"{attribute}: {', '.join(values)}"
        for attribute, values in choices.items()
        if values and attribute not in varying and _is_shown(table, row, attribute)
    ]
    measures = [i for i in table.columns.unrecognised if _MEASURES.match(table.header[i])]
    extra_lines += table.labelled_lines(row, [*measures, *table.columns["text"]])
    product_id = _id(table, row) or table.sku(row) or name
    return Product(
        id=product_id,
        name=" ".join(text_of_html(name).split()),
        description="\n".join(filter(None, [table.description(row), *extra_lines])).replace(
            "\\n", "\n"
        ),
        ingredients=table.ingredients(row),
        tags=table.tags([*table.cells(row, "tags"), table.cell_by_header(row, "brands")]),
        variants=build_variants(variants or [_variant(table, row, row)], product_id),
        currency=table.prices.currency([row, *variations]),
        url=table.link(row, "url"),
        image=table.link(row, "image"),
        for_sale=table.is_for_sale(row),
    )


def _variant(table: ProductTable, parent: Row, row: Row) -> dict[str, Any]:
    """Return the `Variant` fields of a variation, or of a simple product (its own parent)."""
    fields = {"sku": table.sku(row), **table.price_and_stock(row)}
    if table.cell(row, "stock") == "parent" and table.stock.of(parent)["available"] is False:
        fields["available"] = False
    if row is parent:
        return fields
    return fields | {
        "description": table.description(row),
        "image": table.link(row, "image"),
        "for_sale": table.is_for_sale(row) and fields["price"] is not None,
    }


def _combinations(
    table: ProductTable, row: Row, choices: dict[str, list[str]]
) -> list[dict[str, str]]:
    """Return the options that a variation covers. A blank attribute stands for all its values."""
    attributes = _attributes(table, row)
    return table.combinations(
        row, {name: attributes[name] or choices.get(name, []) for name in attributes}
    )


def _attributes(table: ProductTable, row: Row) -> dict[str, list[str]]:
    """Return the values of each attribute, from the "Attribute N name" and "value(s)" columns."""
    attributes = {}
    for name, index in table.named_options(row):
        if name:
            values = re.split(r"(?<!\\),", row.cells[index])
            attributes[name] = [
                value.strip().replace("\\,", ",") for value in values if value.strip()
            ]
    return attributes


def _is_shown(table: ProductTable, row: Row, attribute: str) -> bool:
    """Return whether the attribute is visible, by the column that follows its values."""
    return not any(
        index + 1 in table.columns["option_shown"] and yes_or_no(row.cells[index + 1]) is False
        for name, index in table.named_options(row)
        if name == attribute
    )


def _id(table: ProductTable, row: Row) -> str:
    return strip_number_format(table.cell_by_header(row, "id"))
