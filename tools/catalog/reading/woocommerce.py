"""WooCommerce's product CSV: simple products, and variable ones with their variations."""

import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import timedelta, tzinfo
from itertools import count, islice, product, takewhile
from typing import Any

from regulars.storage.errors import InputError
from regulars.tools.catalog.catalog import Product
from regulars.tools.catalog.reading.table import ProductTable, numbered
from regulars.tools.files.sheets import Row
from regulars.tools.importing.cells import CellError, unformatted
from regulars.tools.importing.moments import Moments

MOST_COMBINATIONS = 200
_MEASURES = re.compile(r"(?:weight|length|width|height) \(", re.IGNORECASE)


def is_woocommerce(table: ProductTable) -> bool:
    types = {_type(table, row) for row in table.rows}
    return bool(types & {"simple", "variable", "variation", "external", "grouped"})


def woocommerce_products(table: ProductTable, zone: tzinfo | None) -> Iterator[Product]:
    variations: dict[str, list[Row]] = defaultdict(list)
    for row in table.rows:
        if _type(table, row) == "variation":
            variations[unformatted(table.under(row, "parent"))].append(row)
    for row in table.rows:
        if _type(table, row) != "variation":
            names = filter(None, (f"id:{_id(table, row)}", _id(table, row), table.sku(row)))
            own = [variation for name in names for variation in variations.pop(name, ())]
            yield _product(table, row, sorted(own, key=lambda one: one.number), zone)
    for parent, rows in variations.items():
        table.skip(f"row {rows[0].number}, a variation of {parent!r}, which is not in the file")


def _product(table: ProductTable, row: Row, variations: list[Row], zone: tzinfo | None) -> Product:
    if not (name := table.cell(row, "name")):
        raise InputError(f"{table.name}, row {row.number} has no product name.")
    choices = _attributes(table, row)
    varying = {name for one in variations for name in _attributes(table, one)}
    variants = [
        _variant(table, row, variation, zone) | {"options": options}
        for variation in variations
        for options in _combinations(_attributes(table, variation), choices)
    ]
    facts = [
        f"{attribute}: {', '.join(values)}"
        for attribute, values in choices.items()
        if values and attribute not in varying and _is_shown(table, row, attribute)
    ]
    facts += table.labelled(
        row, [a for a in table.columns[None] if _MEASURES.match(table.header[a])]
    )
    product_id = _id(table, row) or table.sku(row) or name
    return Product(
        id=product_id,
        name=" ".join(table.as_text(name).split()),
        description="\n".join(filter(None, [table.description(row), *facts])).replace("\\n", "\n"),
        ingredients=table.ingredients(row),
        tags=table.tags(table.under(row, header) for header in ("categories", "tags", "brands")),
        variants=numbered(variants or [_variant(table, row, row, zone)], product_id),
        currency=table.currency([row, *variations]),
        url=table.link(row, "url"),
        image=table.link(row, "image"),
        for_sale=table.is_for_sale(row),
    )


def _variant(table: ProductTable, parent: Row, row: Row, zone: tzinfo | None) -> dict[str, Any]:
    """The fields of a variation, or of a simple product, which is its own parent."""
    stock = table.stock(row)
    if table.cell(row, "stock") == "parent" and table.stock(parent)["available"] is False:
        stock = {"available": False}
    fields = {"sku": table.sku(row), **table.prices(row), **stock, **_sale_days(table, row, zone)}
    if row is parent:
        return fields
    return fields | {
        "description": table.description(row),
        "image": table.link(row, "image"),
        "for_sale": table.is_for_sale(row) and fields["price"] is not None,
    }


def _sale_days(table: ProductTable, row: Row, zone: tzinfo | None) -> dict[str, Any]:
    cells = {name: cell for name in ("sale_starts", "sale_ends") if (cell := table.cell(row, name))}
    moments = Moments(cells.values(), None, None, chinese=False)
    try:
        days = {name: moments.read(cell, zone) for name, cell in cells.items()}
    except CellError:
        raise InputError(
            f"{table.name}, row {row.number}: write the dates of the sale as 2026-10-31."
        ) from None
    if "sale_ends" in days and ":" not in cells["sale_ends"]:
        days["sale_ends"] += timedelta(days=1)
    return days


def _combinations(own: dict[str, list[str]], choices: dict[str, list[str]]) -> list[dict[str, str]]:
    """A variation that leaves an attribute blank stands for every value of it."""
    values = {name: given or choices.get(name, []) for name, given in own.items()}
    values = {name: given for name, given in values.items() if given}
    found = islice(product(*values.values()), MOST_COMBINATIONS)
    return [dict(zip(values, one, strict=True)) for one in found]


def _attributes(table: ProductTable, row: Row) -> dict[str, list[str]]:
    found = {}
    for n in _numbers(table):
        if name := table.under(row, f"attribute {n} name"):
            values = re.split(r"(?<!\\),", table.under(row, f"attribute {n} value(s)"))
            found[name] = [value.strip().replace("\\,", ",") for value in values if value.strip()]
    return found


def _is_shown(table: ProductTable, row: Row, attribute: str) -> bool:
    return all(
        table.under(row, f"attribute {n} visible") != "0"
        for n in _numbers(table)
        if table.under(row, f"attribute {n} name") == attribute
    )


def _numbers(table: ProductTable) -> Iterator[int]:
    return takewhile(lambda n: table.has(f"attribute {n} name"), count(1))


def _type(table: ProductTable, row: Row) -> str:
    return table.under(row, "type").partition(",")[0].lower()


def _id(table: ProductTable, row: Row) -> str:
    return unformatted(table.under(row, "id"))
