"""Applying the --map option of `knowledge add` to the header of a table."""

from collections.abc import Sequence

from regulars.shop.importing.files.columns import MappedHeader, meaning_of
from regulars.shop.importing.files.report import Report
from regulars.shop.importing.files.sheets import Row
from regulars.shop.importing.orders.layouts import normalize_key
from regulars.storage.errors import InputError
from regulars.text.locales import Message
from regulars.text.words import normalize_text

ColumnMap = Sequence[tuple[str, str]]
"""Each field, with the header of its column. No header means that the field is not read."""

THE_REST = "*"
"""In place of a header, all the columns of a product sheet that are not recognised."""

_ONE_COLUMN = {"name", "price", "sale_price", "list_price", "currency", "stock", "sku", "handle"}
"""The fields for which a mapped column takes the place of a recognised one."""
_NEVER_SEVERAL = (
    *("name", "price", "sale_price", "list_price", "currency", "sku", "handle", "parent", "url"),
    *("on_sale", "sale_starts", "sale_ends", "sale_dates", "available"),
)
"""The fields of which only one column can be read."""
_READ_AS = {"sellable": "stock"}


def mapped_header(header: Sequence[str], column_map: ColumnMap) -> list[str]:
    """Return the header with the meanings that the map gives to its cells."""
    meanings = {
        index: field.lower() for field, column in column_map for index in _find(header, column)
    }
    unread = {field.lower() for field, column in column_map if not column}
    unread |= _ONE_COLUMN.intersection(meanings.values())
    for index, cell in enumerate(header if unread else ()):
        usual = meaning_of(cell) or ""
        if _READ_AS.get(usual, usual) in unread:
            meanings.setdefault(index, "ignore")
    return [
        MappedHeader(cell, meanings[index]) if index in meanings else cell
        for index, cell in enumerate(header)
    ]


def check_map(table: str, header: Sequence[str], column_map: ColumnMap) -> None:
    """Raise `InputError` if the map gives a field more of the table's columns than can be read."""
    for field in _NEVER_SEVERAL:
        named = (column for name, column in column_map if name.lower() == field)
        found = sorted({index for column in named for index in _find(header, column)})
        if found[1:]:
            columns = ", ".join(header[index] for index in found)
            raise InputError(
                Message("error.products.mapped_twice", table=table, field=field, columns=columns)
            )


def with_the_rest_mapped(header: Sequence[str], column_map: ColumnMap) -> list[str]:
    """Return the header with its unrecognised cells mapped, if the map has `THE_REST`."""
    field = next((field.lower() for field, column in column_map if column == THE_REST), None)
    return [
        MappedHeader(cell, field) if field and cell and meaning_of(cell) is None else cell
        for cell in header
    ]


def without_ignored_columns(
    header: Sequence[str], rows: Sequence[Row], column_map: ColumnMap, report: Report
) -> tuple[list[str], list[Row]]:
    """Return the table without the columns that are mapped to "ignore".

    The report gets their names, and which of the map's columns the table has.
    """
    report.mapped |= {column for _, column in column_map if _find(header, column)}
    ignored = [cell for cell in header if meaning_of(cell) == "ignore"]
    if not ignored:
        return [*header], [*rows]
    report.skip(Message("error.skipped.columns", columns=", ".join(ignored)))
    kept = [index for index, cell in enumerate(header) if meaning_of(cell) != "ignore"]
    kept_rows = [Row(row.number, [row.cells[index] for index in kept]) for row in rows]
    return [header[index] for index in kept], kept_rows


def _find(header: Sequence[str], column: str) -> list[int]:
    """Return the indexes of the cells with this text, or failing that with its letters."""
    for normalize in (normalize_text, normalize_key):
        key = normalize(column)
        found = [index for index, cell in enumerate(header) if normalize(cell[:200]) == key]
        if found and key:
            return found
    return []
