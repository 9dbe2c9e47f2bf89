"""Reading products from a merchant's own sheet, with a row for each product or each variant."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

from regulars.shop.catalog.catalog import Product
from regulars.shop.catalog.sizes import SIZE_OPTION
from regulars.shop.catalog.substances import DIETS
from regulars.shop.importing.files.columns import meaning_of
from regulars.shop.importing.files.places import row_of
from regulars.shop.importing.files.sheets import Row
from regulars.shop.importing.products.table import ProductTable, build_variants
from regulars.storage.errors import InputError
from regulars.text.locales import Message
from regulars.text.words import normalize_text

MAX_OPTION_LENGTH = 40

_NEVER_INHERITED = ("sku", "stock", "sellable", "quantity", "available", "sold_out", "sale_price")
"""The columns that a row with no name does not inherit from the row above."""
_NOT_FOR_CUSTOMERS = re.compile(
    r"\bcost|image|图片|url|seo|google|barcode|条码|inventory|fulfillment|\btax|grams|\bid\b"
    r"|gift card|requires shipping|weight unit|^meta:|^option\d|\bbin\b"
    r"|库位|销量|(?:stock|total) value|reorder|committed|[入出]库|库存金额|模板|^(?:total|合计)$",
    re.IGNORECASE,
)
_IMPORTANT_HEADER = re.compile(r"price|stock|status|publish(?!er)|价|库存|状态|上架", re.IGNORECASE)
"""A header that looks like a price, stock or status. It gets a note if it was not read as one."""
_BETWEEN_VALUES = re.compile(r"\s{0,20}(?:[，、|;；\n]|(?<!\d),|,(?!5\b|\d{3}(?!\d)))\s*")
_MEASURE = re.compile(
    r"\d ?(?:[kmcgt]?[gblm]|mah|oz|lb|pack|[克斤升袋包盒片支])(?![a-z])", re.IGNORECASE
)
_COSMETIC_OPTION = re.compile(r"size|colou?r|capacity|[码色]|尺寸|容量", re.IGNORECASE)
"""An option, such as size or colour, that does not change what a product is made of."""
_SIZE = r"(?:[2-5]?X{0,3}[SML]|\d\d?(?:\.5)?)[码号]?"
_SIZES_IN_A_ROW = re.compile(rf"{_SIZE}(?:[ /]+{_SIZE})+", re.IGNORECASE)
"""A list of sizes such as "S M L" or "38/39/40"."""


def home_made_products(table: ProductTable) -> Iterator[Product]:
    """Yield the table's products. Unrecognised columns become text, unless they are internal."""
    other_columns = [*table.columns.unrecognised, *table.columns["someone"], *table.stock.unread]
    if unshown := [
        index for index in other_columns if _NOT_FOR_CUSTOMERS.search(table.header[index])
    ]:
        table.report.skip(
            Message(
                "error.skipped.columns",
                columns=", ".join(table.header[index] for index in unshown),
            )
        )
    other_columns = [index for index in other_columns if index not in unshown]
    for header in (table.header[index] for index in other_columns):
        if _IMPORTANT_HEADER.search(header):
            table.report.note(Message("error.note.column_as_text", column=header))
    for name, rows in _rows_by_product(table).items():
        yield _product(table, name, rows, other_columns)


def _rows_by_product(table: ProductTable) -> dict[str, list[Row]]:
    """Group the rows by product name. A row with no name is a variant of the product above it."""
    groups: dict[str, list[Row]] = defaultdict(list)
    spellings: dict[str, str] = {}
    name = ""
    for row in table.rows:
        row_name = " ".join(table.cell(row, "name").split())
        if not row_name and not (name and (table.cell(row, "option") or table.cell(row, "sku"))):
            raise InputError(
                Message("error.products.no_name", place=row_of(table.name, row.number))
            )
        if not row_name:  # as a sheet's merged cells are saved in a CSV
            above = groups[name][-1].cells
            not_inherited = [
                index for meaning in _NEVER_INHERITED for index in table.columns[meaning]
            ]
            cells = [
                c or ("" if index in not_inherited else above[index])
                for index, c in enumerate(row.cells)
            ]
            row = Row(row.number, cells)
        name = spellings.setdefault(normalize_text(row_name), row_name) if row_name else name
        groups[name].append(row)
    return groups


def _product(
    table: ProductTable, name: str, rows: Sequence[Row], other_columns: list[int]
) -> Product:
    """Build one product from its rows. `other_columns` are those with no known meaning."""

    def differs(index: int) -> bool:
        return len({row.cells[index] for row in rows} - {""}) > 1

    def is_short(index: int) -> bool:
        return all(len(row.cells[index]) <= MAX_OPTION_LENGTH for row in rows)

    options = table.columns["option"] or [
        index for index in other_columns if differs(index) and is_short(index)
    ]
    text_columns = [
        index for index in (*other_columns, *table.columns["ingredients"]) if index not in options
    ]
    # Cells on which the rows agree describe the product, and the rest describe each variant. A
    # blank agrees only among sizes and colours: one flavour's ingredients are not another's.
    has_same_contents = all(
        _COSMETIC_OPTION.search(table.header[index]) for index in options if differs(index)
    )
    partly_blank = (
        []
        if has_same_contents
        else [index for index in text_columns if not all(row.cells[index] for row in rows)]
    )
    shared = [
        ""
        if differs(index) or index in partly_blank
        else next((r.cells[index] for r in rows if r.cells[index]), "")
        for index in range(len(table.header))
    ]
    common = Row(rows[0].number, shared)
    tags = [table.tags(table.cells(row, "tags")) for row in rows]
    everywhere = set(tags[0]).intersection(*tags)
    claims = {
        row_tag for row_tag in chain(*tags) if is_dietary_claim(row_tag) and not has_same_contents
    } - everywhere
    variants = []
    for row, row_tags in zip(rows, tags, strict=True):
        own_cells = Row(
            row.number, ["" if shared[index] else cell for index, cell in enumerate(row.cells)]
        )
        description_lines = [
            table.description(own_cells),
            *table.labelled_lines(own_cells, text_columns),
        ]
        description_lines += [tag for tag in row_tags if tag in claims]
        variants += _variants(table, row, options, description_lines)
    extra_lines = table.labelled_lines(
        common, [index for index in other_columns if index not in options]
    )
    return Product(
        id=table.cell(common, "handle") or name,
        name=name,
        description="\n".join(filter(None, [table.description(common), *extra_lines])),
        ingredients=table.ingredients(common),
        tags=tuple(tag for tag in dict.fromkeys(chain(*tags)) if tag not in claims),
        variants=build_variants(variants, name),
        currency=table.prices.currency(rows),
        url=table.link(rows[0], "url"),
        image=table.link(rows[0], "image"),
        for_sale=any(variant["for_sale"] for variant in variants),
    )


def is_dietary_claim(tag: str) -> bool:
    """Return whether a tag claims a diet or an absence, as "vegan" and "nut-free" do."""
    return bool(DIETS.named_in(tag) or re.search(r"free\b|无|不含", tag, re.IGNORECASE))


def _variants(
    table: ProductTable, row: Row, options: list[int], description_lines: list[str]
) -> list[dict[str, Any]]:
    """Return the fields of a row's variants: one for each combination of the values that it lists.

    If it lists as many prices as one option has values, they are paired in order.
    """
    cells = [
        pair for index in options for pair in _named_options(table.header[index], row.cells[index])
    ]
    values = {name: _option_values(name, cell) for name, cell in cells}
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


def _named_options(header: str, cell: str) -> list[tuple[str, str]]:
    """Return a cell's (option, value) pairs.

    It may name several options itself: 颜色:白;尺码:XL.
    """
    parts = [re.fullmatch(r"([^\d:：]+)[:：]\s*+(.+)", p) for p in re.split("[;；]", cell) if p]
    named = [(part[1].strip(), part[2].strip()) for part in parts if part]
    return named if named and len(named) == len(parts) else [(header, cell)]


def _option_values(header: str, cell: str) -> list[str]:
    """Split an option's cell into the values that it lists."""
    is_waist_and_leg = re.fullmatch(r"\d+/\d+", cell)
    if SIZE_OPTION.search(header) and _SIZES_IN_A_ROW.fullmatch(cell) and not is_waist_and_leg:
        return re.split(r"[ /]+", cell)
    if _MEASURE.search(cell):  # at one price, "8GB, 256GB" is one thing
        return [cell]
    return list(dict.fromkeys(filter(None, _BETWEEN_VALUES.split(cell))))


def with_a_row_for_each_size(
    header: Sequence[str], rows: Sequence[Row]
) -> tuple[Sequence[str], Sequence[Row]]:
    """Convert a table with a stock column for each size into one with Size and Stock columns."""
    sizes = [index for index, cell in enumerate(header) if re.fullmatch(_SIZE, cell, re.IGNORECASE)]
    meanings = set(map(meaning_of, header))
    are_counts = all(re.fullmatch(r"\d*", row.cells[index]) for row in rows for index in sizes)
    if len(sizes) < 2 or not are_counts or "price" not in meanings:
        return header, rows
    totals = ("stock", "sellable", "quantity")
    rest = [
        index
        for index, c in enumerate(header)
        if index not in sizes and meaning_of(c) not in totals
    ]
    size_rows = []
    for row in rows:
        counts = [[header[index], row.cells[index]] for index in sizes if row.cells[index]] or [
            ["", ""]
        ]
        size_rows += [Row(row.number, [*(row.cells[index] for index in rest), *c]) for c in counts]
    return [*(header[index] for index in rest), "Size", "Stock"], size_rows
