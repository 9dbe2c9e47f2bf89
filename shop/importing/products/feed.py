"""Reading a Google Merchant or Facebook product feed, which has a row for each variant."""

import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path

from regulars.shop.catalog.catalog import Product
from regulars.shop.importing.cells import CellError
from regulars.shop.importing.dates import DateReader
from regulars.shop.importing.files.columns import MappedHeader, header_words, is_withdrawn
from regulars.shop.importing.files.places import error_at, row_of
from regulars.shop.importing.files.report import Report
from regulars.shop.importing.files.sheets import Row
from regulars.shop.importing.options import SheetOptions
from regulars.shop.importing.products.grouping import Group, groups_in
from regulars.shop.importing.products.home_made import product_of
from regulars.shop.importing.products.other_columns import text_columns_of
from regulars.shop.importing.products.table import ProductTable
from regulars.text.locales import Message, message_of
from regulars.text.resources import load_yaml

_FEED = load_yaml(Path(__file__).parent / "data" / "feed.yaml")
PARTS: dict[str, list[str]] = _FEED["parts"]
_MEANINGS = {name: meaning for meaning, names in _FEED["meanings"].items() for name in names}
_FALLBACKS = {
    "structured title": "title",
    "structured description": "description",
    "rich text description": "description",
}
"""Attributes that count only where the plain one is blank."""
_PRICE_WITH_CODE = re.compile(r"[\d.,' ]+[A-Z]{3}|[A-Z]{3} ?[\d.,' ]+")
_BETWEEN_ENTRIES = re.compile(r"\n|, ?(?=[^:,\n]{0,200}:)")
_SOURCE_TYPE = re.compile(r"^(?:default|trained_algorithmic_media)?:")


def attribute_of(header: str) -> str:
    """Return a column's attribute: "product detail" for "g:product_detail(section_name:…)"."""
    return header_words(header.partition("(")[0])


def is_feed(header: Sequence[str], rows: Sequence[Sequence[str]]) -> bool:
    attributes = [*map(attribute_of, header)]
    if "id" not in attributes or {"title", "structured title"}.isdisjoint(attributes):
        return False
    prices = [row[attributes.index("price")] for row in rows[:20] if "price" in attributes]
    is_typical = "availability" in attributes and any(map(_PRICE_WITH_CODE.fullmatch, prices))
    return is_typical or not set(_FEED["signs"]).isdisjoint(attributes)


def with_feed_meanings(header: Sequence[str]) -> list[str]:
    """Return the header with the meanings that a feed gives to its attributes."""

    def with_meaning(cell: str) -> str:
        if isinstance(cell, MappedHeader):
            return cell
        attribute = attribute_of(cell)
        label = attribute.capitalize()
        return MappedHeader(label, _MEANINGS[attribute]) if attribute in _MEANINGS else label

    return [*map(with_meaning, header)]


def as_plain_sheet(
    name: str, header: Sequence[str], rows: Sequence[Row], report: Report, options: SheetOptions
) -> tuple[list[str], list[Row]]:
    """Return the feed with its cells in plain words, and a column that withdraws expired rows."""
    attributes = [*map(attribute_of, header)]
    records = [dict(zip(attributes, row.cells, strict=True)) for row in rows]
    expiries = [record.get("expiration date", "") for record in records]
    dates = DateReader(expiries, options.dates, None, chinese=False)
    now = datetime.now(UTC)
    plain_rows = []
    for row, record, expiry in zip(rows, records, expiries, strict=True):
        try:
            is_expired = bool(expiry) and dates.read(expiry, UTC) < now
        except CellError as error:
            raise error_at(row_of(name, row.number), message_of(error)) from None
        if expiry and not is_expired:
            report.note(Message("error.note.expires_later"))
        for attribute in ("installment", "subscription cost"):
            if record.get(attribute):
                report.note(Message("error.note.column_as_text", column=attribute.capitalize()))
        is_over = is_expired or is_withdrawn(record.get("availability", ""))
        cells = [
            "" if record.get(_FALLBACKS.get(attribute, "")) else _in_words(attribute, cell)
            for attribute, cell in zip(attributes, row.cells, strict=True)
        ]
        plain_rows.append(Row(row.number, [*cells, "expired" if is_over else ""]))
    return [*header, "Status"], plain_rows


def feed_products(table: ProductTable) -> Iterator[Product]:
    """Yield the products of a table that was made from `as_plain_sheet`."""
    other_columns = text_columns_of(table)
    attributes = [*map(attribute_of, table.header)]
    may_vary = [i for i, name in enumerate(attributes) if name in _FEED["variant_attributes"]]
    for group in groups_in(table):
        group.name = table.cell_by_header(group.rows[0], "item group title") or group.name
        options = [*table.columns["option"], *filter(group.differs_in, may_vary)]
        choices = {tuple(row.cells[index] for index in options) for row in group.rows}
        parts = [group]
        # Items that share only a title are variants if their options tell them apart.
        if len(choices) < len(group.rows) and not table.cell(group.rows[0], "handle"):
            parts = [
                Group(table.sku(row) or group.id, group.name, [row], None) for row in group.rows
            ]
        for part in parts:
            yield product_of(table, part, options, other_columns, has_lists=False)


def _in_words(attribute: str, cell: str) -> str:
    """Rewrite a cell whose parts are joined by colons, as "General:Weight:2 kg" is."""
    if not cell or attribute not in PARTS:
        return cell
    if attribute.startswith("structured"):
        return _SOURCE_TYPE.sub("", cell).strip('"')
    parts = PARTS[attribute]
    entries = [
        [part.strip(' "') for part in entry.split(":", len(parts) - 1)]
        for entry in _BETWEEN_ENTRIES.split(cell)
    ]
    if _MEANINGS[attribute] == "option":
        return ";".join(map(":".join, entries))
    if attribute == "product detail":
        return "; ".join(": ".join(filter(None, entry)) for entry in entries)
    named = (pair for entry in entries for pair in zip(parts, entry, strict=False))
    return ", ".join(f"{part} {value}" for part, value in named if value)
