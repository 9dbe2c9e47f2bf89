"""Migrating knowledge from storage format 1, in which products were passages of text."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from sqlalchemy import Connection, select

from regulars.shop.catalog.catalog import Product
from regulars.shop.catalog.sql_catalog import DEMO, save_products
from regulars.shop.demo import RETIRED
from regulars.shop.knowledge.passages import POLICY, Passage, save_passages
from regulars.storage.database.engine import upsert
from regulars.storage.database.marks import get_mark, set_mark
from regulars.storage.database.tables import passages
from regulars.storage.errors import InputError
from regulars.storage.home import Home

UPGRADED = "catalogue"
"""The name of the mark that records that this migration has run."""
WITHHELD_PAGE = "withheld"
"""The `kind` of a passage that contains personal data, and so is never searched."""
SAMPLED = 200

_BETWEEN_CELLS = re.compile(r"; (?=[^;:]{1,80}: )")


def upgrade_knowledge(home: Home) -> None:
    """Convert old product passages to products and index everything, once and atomically."""
    with home.database.connect() as connection:
        if get_mark(connection, UPGRADED):
            return
    with home.locks.hold("home"), home.database.begin() as connection:
        if get_mark(connection, UPGRADED):
            return
        for origin, rows in _by_origin(connection).items():
            product_rows = [row for row in rows if row.kind != POLICY and origin != DEMO]
            pages = [row for row in rows if row.kind == POLICY]
            exposed = _pages_with_people(pages)
            save_passages(connection, origin, [_passage(r) for r in pages if r not in exposed])
            # Withheld rows are kept until the merchant removes them, but are never searched.
            upsert(connection, passages, *(r._asdict() | {"kind": WITHHELD_PAGE} for r in exposed))
            if _personal_data_kind(product_rows):
                upsert(connection, passages, *(row._asdict() for row in product_rows))
            elif product_rows:
                save_products(connection, origin, _products(product_rows), home.clock())
        if get_mark(connection, DEMO) != RETIRED:
            set_mark(connection, DEMO, "")  # so that the demo shop is written again
        set_mark(connection, UPGRADED, "yes")


def exposed_sources(home: Home) -> dict[str, str]:
    """Return the sources in which format 1 imported personal data, each with the kind of data."""
    with home.database.connect() as connection:
        by_origin = _by_origin(connection, passages.c.kind != POLICY, passages.c.origin != DEMO)
    return {
        rows[0].source: what for rows in by_origin.values() if (what := _personal_data_kind(rows))
    }


def _by_origin(connection: Connection, *conditions: Any) -> dict[str, list[Any]]:
    by_origin = defaultdict(list)
    for row in connection.execute(select(passages).where(*conditions)):
        by_origin[row.origin].append(row)
    return by_origin


def _passage(row: Any) -> Passage:
    is_faq = row.source.lower().endswith((".csv", ".tsv", ".xlsx", ".xls"))
    return replace(Passage.of(row), questions=(row.title,) if is_faq else ())


def _cells(row: Any) -> dict[str, str]:
    """Parse a product's text, "Header: cell; Header: cell", back into its columns."""
    parts = (part.partition(": ") for part in _BETWEEN_CELLS.split(row.text))
    return {header: cell for header, _, cell in parts if cell and row.text != row.title}


def _personal_data_kind(rows: Sequence[Any]) -> str | None:
    """Describe the personal data in a source's rows, or return None if there is none."""
    if not rows:
        return None
    from regulars.shop.knowledge.personal_data import (  # most homes have no such rows
        PEOPLE,
        personal_table_kind,
    )

    if any(row.kind == WITHHELD_PAGE for row in rows):
        return PEOPLE
    records = [{"Name": row.title} | _cells(row) for row in rows[:SAMPLED]]
    header = [*dict.fromkeys(name for record in records for name in record)]
    return personal_table_kind(
        header, [[record.get(name, "") for name in header] for record in records]
    )


def _pages_with_people(rows: Sequence[Any]) -> list[Any]:
    """Return the passages that give people's details, if the source is a list of people."""
    if not rows:
        return []
    from regulars.shop.knowledge.personal_data import people_in, personal_text_kind

    def headings(row: Any) -> str:
        """Return the title and short lines, which may say that the details are the shop's.

        Format 1 left plain-text headings inside the text.
        """
        return " ".join([row.title, *re.findall(r"(?m)^.{1,30}$", row.text)])

    is_a_list = personal_text_kind((headings(row), row.text) for row in rows)
    return [row for row in rows if is_a_list and people_in(headings(row), row.text)]


def _products(rows: Sequence[Any]) -> list[Product]:
    """Rebuild a sheet from the passages, as far as it was kept, and read products from that."""
    from regulars.shop.importing.files.columns import meaning_of
    from regulars.shop.importing.files.report import Report
    from regulars.shop.importing.files.sheets import Row
    from regulars.shop.importing.options import SheetOptions
    from regulars.shop.importing.products.sheets import products_in
    from regulars.shop.knowledge.personal_data import without_private_columns

    def changes_price(header: str) -> bool:
        return (meaning_of(header) or "").startswith(("discount", "surcharge", "sale"))

    products: dict[str, Product] = {}
    for product_rows in _by_title(rows):
        records = [record for row in product_rows for record in _records(row)]
        header = list(dict.fromkeys(name for record in records for name in record))
        table = [Row(0, [record.get(name, "") for name in header]) for record in records]
        header, table = without_private_columns(header, table, Report())
        # If reading fails, retry with columns renamed so that they are kept as plain text: prices,
        # which may be ambiguous, and option lists, which may make too many variants.
        prices = [name for name in header if "price" in name.lower() or changes_price(name)]
        lists = [name for name in header if meaning_of(name) == "option"]
        for as_text in ([], prices, lists, prices + lists):
            renamed = [f"{name} as written" if name in as_text else name for name in header]
            try:
                read = products_in("", renamed, table, Report(), SheetOptions(), can_ask=False)
                products |= {one.id: one for one in read}
                break
            except InputError:
                if as_text == prices + lists:
                    raise
    return [*products.values()]


def _by_title(rows: Sequence[Any]) -> list[list[Any]]:
    by_title = defaultdict(list)
    for row in rows:
        by_title[row.title].append(row)
    return [*by_title.values()]


def _records(row: Any) -> list[dict[str, str]]:
    """Return one sheet row for each size of the product."""
    cells = {"Name": row.title, "Status": "active"} | _cells(row)
    if cells.get("Type", "").startswith(("simple", "variable", "variation", "external", "grouped")):
        del cells["Type"]
    price, sizes = row.details.get("price") or "", row.details.get("sizes") or [""]
    # Format 1 kept only the first variant's price for a Shopify product.
    is_shopify = any(name in ("Body (HTML)", "Vendor") or "Variant" in name for name in cells)
    return [
        cells | {"Size": size, "Price": "" if index and is_shopify else price}
        for index, size in enumerate(sizes)
    ]
