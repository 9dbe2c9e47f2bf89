"""Reading WooCommerce's product CSV: simple products, and variable ones with their variations."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count, takewhile
from typing import Any

from regulars.shop.catalog.catalog import Product
from regulars.shop.importing.cells import strip_number_format
from regulars.shop.importing.files.places import row_of
from regulars.shop.importing.files.sheets import Row
from regulars.shop.importing.products.table import ProductTable, build_variants
from regulars.storage.errors import InputError
from regulars.text.locales import Message
from regulars.text.words import normalize_text

SAMPLED_ROWS = 200

_TYPES = {"simple", "variable", "variation", "external", "grouped"}
_ENGLISH_HEADERS = {
    "类型": "Type",
    "父级": "Parent",
    "已发布": "Published",
    "在列表页可见": "Visibility in catalog",
    "简短描述": "Short description",
    "有货?": "In stock?",
    "允许缺货下单?": "Backorders allowed?",
    "分类": "Categories",
    "标签": "Tags",
}
_ENGLISH_ATTRIBUTE_WORDS = {"名称": "name", "值": "value(s)", "可见": "visible"}
_MEASURES = re.compile(r"(?:weight|length|width|height) \(", re.IGNORECASE)


def with_english_headers(name: str, header: Sequence[str], rows: Sequence[Row]) -> list[str] | None:
    """Return the header in English if the rows are WooCommerce's, or else None.

    WooCommerce exports headers in the admin's language, so it is recognised by its product types.
    """
    firsts = [[cell.partition(",")[0].lower() for cell in row.cells] for row in rows[:SAMPLED_ROWS]]
    values_by_column = [{*column} - {""} for column in zip(*firsts, strict=True)]
    if not any(
        values & {"simple", "variable", "variation"} and 2 * len(values & _TYPES) > len(values)
        for values in values_by_column
    ):
        return None
    english = [_ENGLISH_HEADERS.get(normalize_text(cell), cell) for cell in header]
    for chinese, translation in _ENGLISH_ATTRIBUTE_WORDS.items():
        english = [
            re.sub(rf"属性 ?(\d+) ?{chinese}", rf"Attribute \1 {translation}", c) for c in english
        ]
    needed = {
        "type",
        *(["parent"] if any("variation" in values for values in values_by_column) else []),
    }
    if needed - {*map(normalize_text, english)}:
        raise InputError(Message("error.products.woocommerce_headers", file=name))
    return english


def woocommerce_products(table: ProductTable) -> Iterator[Product]:
    """Yield the table's products. A variation whose parent is missing is reported and skipped."""
    variations: dict[str, list[Row]] = defaultdict(list)
    for row in table.rows:
        if _type(table, row) == "variation":
            variations[strip_number_format(table.cell_by_header(row, "parent"))].append(row)
    for row in table.rows:
        if _type(table, row) != "variation":
            names = filter(None, (f"id:{_id(table, row)}", _id(table, row), table.sku(row)))
            own_variations = [variation for name in names for variation in variations.pop(name, ())]
            yield _product(table, row, sorted(own_variations, key=lambda child: child.number))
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
    extra_lines += table.labelled_lines(
        row, [index for index in table.columns.unrecognised if _MEASURES.match(table.header[index])]
    )
    product_id = _id(table, row) or table.sku(row) or name
    return Product(
        id=product_id,
        name=" ".join(table.as_text(name).split()),
        description="\n".join(filter(None, [table.description(row), *extra_lines])).replace(
            "\\n", "\n"
        ),
        ingredients=table.ingredients(row),
        tags=table.tags(
            table.cell_by_header(row, header) for header in ("categories", "tags", "brands")
        ),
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
    for n in _attribute_numbers(table):
        if name := table.cell_by_header(row, f"attribute {n} name"):
            values = re.split(r"(?<!\\),", table.cell_by_header(row, f"attribute {n} value(s)"))
            attributes[name] = [
                value.strip().replace("\\,", ",") for value in values if value.strip()
            ]
    return attributes


def _is_shown(table: ProductTable, row: Row, attribute: str) -> bool:
    return all(
        table.cell_by_header(row, f"attribute {n} visible") != "0"
        for n in _attribute_numbers(table)
        if table.cell_by_header(row, f"attribute {n} name") == attribute
    )


def _attribute_numbers(table: ProductTable) -> Iterator[int]:
    return takewhile(lambda n: table.has_header(f"attribute {n} name"), count(1))


def _type(table: ProductTable, row: Row) -> str:
    return table.cell_by_header(row, "type").partition(",")[0].lower()


def _id(table: ProductTable, row: Row) -> str:
    return strip_number_format(table.cell_by_header(row, "id"))
