"""Reading products from a merchant's own sheet, or an export that has no reader of its own."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

from regulars.shop.catalog.catalog import Product
from regulars.shop.catalog.substances import DIETS
from regulars.shop.importing.files.sheets import Row
from regulars.shop.importing.products.grouping import Group, groups_in
from regulars.shop.importing.products.option_cells import OneValue, option_cells, option_values
from regulars.shop.importing.products.other_columns import text_columns_of
from regulars.shop.importing.products.stock import is_sold_to_order
from regulars.shop.importing.products.table import ProductTable, build_variants

MAX_OPTION_LENGTH = 40

_COSMETIC_OPTION = re.compile(r"size|colou?r|capacity|[码色]|尺寸|容量", re.IGNORECASE)
"""An option, such as size or colour, that does not change what a product is made of."""


def home_made_products(table: ProductTable) -> Iterator[Product]:
    """Yield the table's products. Unrecognised columns become text, unless they are internal."""
    other_columns = text_columns_of(table)
    has_options = table.columns["option"] or table.columns["option_value"]
    for group in groups_in(table):
        options = table.columns["option"]
        if not has_options:
            options = [
                index
                for index in other_columns
                if group.differs_in(index)
                and all(len(row.cells[index]) <= MAX_OPTION_LENGTH for row in group.rows)
            ]
        yield product_of(table, group, options, other_columns, has_lists=True)


def product_of(
    table: ProductTable,
    group: Group,
    options: list[int],
    other_columns: list[int],
    *,
    has_lists: bool,
) -> Product:
    """Build one product from its rows.

    `other_columns` are shown as text, unless they are among the columns of its `options`.
    `has_lists` says whether a cell may list several values of an option, as "S/M/L" does.
    """
    rows = group.rows
    text_columns = [
        index for index in (*other_columns, *table.columns["ingredients"]) if index not in options
    ]
    # Cells on which the rows agree describe the product, and the rest describe each variant. A
    # blank agrees only among sizes and colours: one flavour's ingredients are not another's.
    row_options = [option_cells(table, row, options) for row in rows]
    varying = {name for name, _ in set(chain(*row_options)) - set(row_options[0])}
    has_same_contents = all(map(_COSMETIC_OPTION.search, varying))
    partly_blank = (
        []
        if has_same_contents
        else [index for index in text_columns if not all(row.cells[index] for row in rows)]
    )
    shared = [
        ""
        if group.differs_in(index) or index in partly_blank
        else next((r.cells[index] for r in rows if r.cells[index]), "")
        for index in range(len(table.header))
    ]
    if group.parent:
        shared = [cell or agreed for cell, agreed in zip(group.parent.cells, shared, strict=True)]
    common = Row(rows[0].number, shared)
    tags = [table.tags(table.cells(row, "tags")) for row in rows]
    everywhere = set(tags[0]).intersection(*tags)
    claims = {
        row_tag for row_tag in chain(*tags) if is_dietary_claim(row_tag) and not has_same_contents
    } - everywhere
    variants = []
    for row, row_tags, cells in zip(rows, tags, row_options, strict=True):
        own_cells = Row(
            row.number,
            ["" if cell == shared[index] else cell for index, cell in enumerate(row.cells)],
        )
        description_lines = [
            table.description(own_cells),
            *table.labelled_lines(own_cells, text_columns),
        ]
        description_lines += [tag for tag in row_tags if tag in claims]
        # A variant's own name is its option, if nothing else tells it from the others.
        if own_name := group.own_name(table.cell(row, "name"), cells):
            if varying:
                description_lines.insert(0, own_name)
            else:
                cells = [*cells, ("Variant", OneValue(own_name))]
        if not has_lists:
            cells = [(name, OneValue(cell)) for name, cell in cells]
        variants += _variants(table, row, cells, description_lines)
    extra_lines = table.labelled_lines(
        common, [index for index in other_columns if index not in options]
    )
    first = group.parent or rows[0]
    is_listed = group.parent is None or table.is_for_sale(group.parent)
    return Product(
        id=group.id,
        name=group.name,
        description="\n".join(filter(None, [table.description(common), *extra_lines])),
        ingredients=table.ingredients(common),
        tags=tuple(tag for tag in dict.fromkeys(chain(*tags)) if tag not in claims),
        variants=build_variants(variants, group.id),
        currency=table.prices.currency(rows),
        url=table.link(first, "url"),
        image=table.link(first, "image"),
        for_sale=is_listed and any(variant["for_sale"] for variant in variants),
    )


def is_dietary_claim(tag: str) -> bool:
    """Return whether a tag claims a diet or an absence, as "vegan" and "nut-free" do."""
    return bool(DIETS.named_in(tag) or re.search(r"free\b|无|不含", tag, re.IGNORECASE))


def _variants(
    table: ProductTable, row: Row, cells: list[tuple[str, str]], description_lines: list[str]
) -> list[dict[str, Any]]:
    """Return the fields of a row's variants: one for each combination of the values that it lists.

    `cells` has each option's name and text. If the row lists as many prices as one option has
    values, they are paired in order.
    """
    values = {name: option_values(name, cell) for name, cell in cells}
    to_order = [i for i in table.columns["available"] if is_sold_to_order(row.cells[i])]
    description_lines = [*description_lines, *table.labelled_lines(row, to_order)]
    priced = table.prices.split(row)
    lists = {name: re.split(r"\s{0,20}[/，、|;；,\n]\s*", cell) for name, cell in cells}
    fitting = [name for name, listed in lists.items() if len(listed) == len(priced) > 1]
    rows = [(row, values)]
    if len(fitting) == 1:
        pairs = zip(priced, lists[fitting[0]], strict=True)
        rows = [(priced_row, values | {fitting[0]: [value]}) for priced_row, value in pairs]
    variants = [
        {
            "options": chosen,
            "description": "\n".join(
                filter(
                    None,
                    [
                        *description_lines,
                        *table.labelled_lines(priced_row, table.prices.columns_to_show(priced_row)),
                    ],
                )
            ),
            "sku": table.sku(row),
            "url": table.link(row, "url"),
            "image": table.link(row, "image"),
            "for_sale": table.is_for_sale(row),
            **table.prices.of(priced_row),
        }
        for priced_row, choices in rows
        for chosen in table.combinations(row, choices)
    ]
    stock = table.stock.of(row)
    # One count for several variants says nothing about each of them, unless all are sold out.
    stock_applies = len(variants) == 1 or stock["available"] is False
    return [variant | stock for variant in variants] if stock_applies else variants
