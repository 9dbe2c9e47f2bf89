"""A sheet of the merchant's own making, with a row for each product or for each variant."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import Any

from regulars.memory.language.words import plain
from regulars.storage.errors import InputError
from regulars.tools.catalog.catalog import Product
from regulars.tools.catalog.reading.table import ProductTable, numbered
from regulars.tools.catalog.sizes import SIZE_OPTION
from regulars.tools.files.sheets import Row

MOST_COMBINATIONS = 200
LONGEST_OPTION = 40

_NOT_FOR_CUSTOMERS = re.compile(
    r"\bcost|image|图片|url|seo|google|barcode|条码|inventory|fulfillment|\btax|grams|\bid\b"
    r"|gift card|requires shipping|weight unit|^meta:|^option\d|\bbin\b|库位|销量",
    re.IGNORECASE,
)
_BETWEEN_VALUES = re.compile(r"\s*(?:[，、|;；\n]|(?<!\d),|,(?!5\b))\s*")
_SIZE = r"(?:[2-5]?X{0,3}[SML]|\d\d?(?:\.5)?)[码号]?"
_SIZES_IN_A_ROW = re.compile(rf"{_SIZE}(?:[ /]+{_SIZE})+", re.IGNORECASE)


def home_made_products(table: ProductTable) -> Iterator[Product]:
    others = [*table.columns[None], *table.columns["place"]]
    if unshown := [at for at in others if _NOT_FOR_CUSTOMERS.search(table.header[at])]:
        table.skip(f"the columns {', '.join(table.header[at] for at in unshown)}")
    others = [at for at in others if at not in unshown]
    for name, rows in _groups(table).items():
        yield _product(table, name, rows, others)


def _groups(table: ProductTable) -> dict[str, list[Row]]:
    """Each product's rows. One with no name is another variant of the product above it."""
    groups: dict[str, list[Row]] = defaultdict(list)
    spellings: dict[str, str] = {}
    name = ""
    for row in table.rows:
        own = " ".join(table.cell(row, "name").split())
        if not own and not (name and (table.cell(row, "option") or table.cell(row, "sku"))):
            raise InputError(f"{table.name}, row {row.number} has no product name.")
        if not own:  # as a sheet's merged cells are saved in a CSV
            above = groups[name][-1].cells
            apart = [
                at for m in ("sku", "stock", "available", "sale_price") for at in table.columns[m]
            ]
            cells = [c or ("" if at in apart else above[at]) for at, c in enumerate(row.cells)]
            row = Row(row.number, cells)
        name = spellings.setdefault(plain(own), own) if own else name
        groups[name].append(row)
    return groups


def _product(table: ProductTable, name: str, rows: Sequence[Row], others: list[int]) -> Product:
    def differs(at: int) -> bool:
        return len({row.cells[at] for row in rows} - {""}) > 1

    def is_short(at: int) -> bool:
        return all(len(row.cells[at]) <= LONGEST_OPTION for row in rows)

    # What the rows agree on is said of the product, and the rest of each variant.
    shared = [
        "" if differs(at) else next((row.cells[at] for row in rows if row.cells[at]), "")
        for at in range(len(table.header))
    ]
    common = Row(rows[0].number, shared)
    options = table.columns["option"] or [at for at in others if differs(at) and is_short(at)]
    about = [at for at in (*others, *table.columns["ingredients"]) if at not in options]
    variants = []
    for row in rows:
        own = Row(row.number, ["" if shared[at] else cell for at, cell in enumerate(row.cells)])
        words = [table.description(own), *table.labelled(own, about), *table.price_in_words(row)]
        description = "\n".join(filter(None, words))
        variants += [one | {"description": description} for one in _variants(table, row, options)]
    facts = table.labelled(common, [at for at in others if at not in options])
    return Product(
        id=table.cell(common, "handle") or name,
        name=name,
        description="\n".join(filter(None, [table.description(common), *facts])),
        ingredients=table.ingredients(common),
        tags=table.tags(cell for row in rows for cell in table.cells(row, "tags")),
        variants=numbered(variants, name),
        currency=table.currency(rows),
        url=table.link(rows[0], "url"),
        image=table.link(rows[0], "image"),
        for_sale=any(variant["for_sale"] for variant in variants),
    )


def _variants(table: ProductTable, row: Row, options: list[int]) -> list[dict[str, Any]]:
    """One variant, or one for each combination of the values that the row lists."""
    values = {table.header[at]: _values(table.header[at], row.cells[at]) for at in options}
    values = {name: listed for name, listed in values.items() if listed}
    combinations = list(islice(product(*values.values()), MOST_COMBINATIONS))
    stock = table.stock(row)
    if len(combinations) > 1 and stock["available"] is not False:
        stock = {}  # one count for all of them says nothing of any
    fields = {
        "sku": table.sku(row),
        "url": table.link(row, "url"),
        "image": table.link(row, "image"),
        "for_sale": table.is_for_sale(row),
        **table.prices(row),
        **stock,
    }
    return [fields | {"options": dict(zip(values, one, strict=True))} for one in combinations]


def _values(header: str, cell: str) -> list[str]:
    is_waist_and_leg = re.fullmatch(r"\d+/\d+", cell)
    if SIZE_OPTION.search(header) and _SIZES_IN_A_ROW.fullmatch(cell) and not is_waist_and_leg:
        return re.split(r"[ /]+", cell)
    return list(dict.fromkeys(filter(None, _BETWEEN_VALUES.split(cell))))
