"""Bringing the knowledge of format 1 up to date. Its products were passages of text."""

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
WITHHELD_PAGE = "withheld"
SAMPLED = 200

_BETWEEN_CELLS = re.compile(r"; (?=[^;:]{1,80}: )")


def upgrade_knowledge(home: Home) -> None:
    """Make products of the old passages, and index everything. It is done once, all or nothing."""
    with home.database.connect() as connection:
        if get_mark(connection, UPGRADED):
            return
    with home.locks.hold("home"), home.database.begin() as connection:
        if get_mark(connection, UPGRADED):
            return
        for origin, rows in _by_origin(connection).items():
            old = [row for row in rows if row.kind != POLICY and origin != DEMO]
            pages = [row for row in rows if row.kind == POLICY]
            exposed = _pages_with_people(pages)
            save_passages(connection, origin, [_passage(r) for r in pages if r not in exposed])
            # What is withheld is kept until the merchant removes it, and never searched.
            upsert(connection, passages, *(r._asdict() | {"kind": WITHHELD_PAGE} for r in exposed))
            if _people_in(old):
                upsert(connection, passages, *(row._asdict() for row in old))
            elif old:
                save_products(connection, origin, _products(old), home.clock())
        if get_mark(connection, DEMO) != RETIRED:
            set_mark(connection, DEMO, "")  # so that it is stocked again
        set_mark(connection, UPGRADED, "yes")


def exposed_sources(home: Home) -> dict[str, str]:
    """The sources in which format 1 took in people's data, and what each looks like."""
    with home.database.connect() as connection:
        found = _by_origin(connection, passages.c.kind != POLICY, passages.c.origin != DEMO)
    return {rows[0].source: what for rows in found.values() if (what := _people_in(rows))}


def _by_origin(connection: Connection, *conditions: Any) -> dict[str, list[Any]]:
    found = defaultdict(list)
    for row in connection.execute(select(passages).where(*conditions)):
        found[row.origin].append(row)
    return found


def _passage(row: Any) -> Passage:
    is_faq = row.source.lower().endswith((".csv", ".tsv", ".xlsx", ".xls"))
    return replace(Passage.of(row), questions=(row.title,) if is_faq else ())


def _cells(row: Any) -> dict[str, str]:
    """The columns that a product's text was made of: "Header: cell; Header: cell"."""
    parts = (part.partition(": ") for part in _BETWEEN_CELLS.split(row.text))
    return {header: cell for header, _, cell in parts if cell and row.text != row.title}


def _people_in(rows: Sequence[Any]) -> str | None:
    if not rows:
        return None
    from regulars.shop.knowledge.personal_data import (  # most homes have no such rows
        PEOPLE,
        looks_like,
    )

    if any(row.kind == WITHHELD_PAGE for row in rows):
        return PEOPLE
    records = [{"Name": row.title} | _cells(row) for row in rows[:SAMPLED]]
    header = [*dict.fromkeys(name for record in records for name in record)]
    return looks_like(header, [[record.get(name, "") for name in header] for record in records])


def _pages_with_people(rows: Sequence[Any]) -> list[Any]:
    """Those of a source's passages that give people's details, if it is a list of them."""
    if not rows:
        return []
    from regulars.shop.knowledge.personal_data import people_in, text_looks_like

    def headings(row: Any) -> str:
        """Format 1 left typed headings in the text. One may say that the details are the shop's."""
        return " ".join([row.title, *re.findall(r"(?m)^.{1,30}$", row.text)])

    is_a_list = text_looks_like((headings(row), row.text) for row in rows)
    return [row for row in rows if is_a_list and people_in(headings(row), row.text)]


def _products(rows: Sequence[Any]) -> list[Product]:
    """The products, read as the sheet that they came from would be, as far as it was kept."""
    from regulars.shop.importing.files.columns import meaning_of
    from regulars.shop.importing.files.report import Report
    from regulars.shop.importing.files.sheets import Row
    from regulars.shop.importing.products.sheets import products_in
    from regulars.shop.knowledge.personal_data import without_personal

    found: dict[str, Product] = {}
    for rows_of_one in _by_title(rows):
        records = [record for row in rows_of_one for record in _records(row)]
        header = list(dict.fromkeys(name for record in records for name in record))
        table = [Row(0, [record.get(name, "") for name in header]) for record in records]
        header, table = without_personal(header, table, Report())
        # An ambiguous price stays as words, and so do lists that would make too many variants.
        prices = [name for name in header if "price" in name.lower()]
        lists = [name for name in header if meaning_of(name) == "option"]
        for as_words in ([], prices, lists, prices + lists):
            renamed = [f"{name} as written" if name in as_words else name for name in header]
            try:
                found |= {one.id: one for one in products_in("", renamed, table, Report())}
                break
            except InputError:
                if as_words == prices + lists:
                    raise
    return [*found.values()]


def _by_title(rows: Sequence[Any]) -> list[list[Any]]:
    found = defaultdict(list)
    for row in rows:
        found[row.title].append(row)
    return [*found.values()]


def _records(row: Any) -> list[dict[str, str]]:
    """A row for each of the product's sizes."""
    cells = {"Name": row.title, "Status": "active"} | _cells(row)
    if cells.get("Type", "").startswith(("simple", "variable", "variation", "external", "grouped")):
        del cells["Type"]
    price, sizes = row.details.get("price") or "", row.details.get("sizes") or [""]
    # Of a Shopify product, only the first variant's price was kept.
    is_shopify = any(name in ("Body (HTML)", "Vendor") or "Variant" in name for name in cells)
    return [
        cells | {"Size": size, "Price": "" if at and is_shopify else price}
        for at, size in enumerate(sizes)
    ]
