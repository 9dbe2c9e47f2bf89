"""Deciding about a product sheet's unrecognised columns: show them, leave them out, or ask."""

import re
from collections.abc import Sequence

from regulars.shop.importing.files.columns import MappedHeader, meaning_of, yes_or_no
from regulars.shop.importing.options import PRODUCT_FIELDS
from regulars.shop.importing.products.discounts import DISCOUNTS, is_nothing
from regulars.shop.importing.products.hints import hints_in, holds_drafts, holds_money, mostly
from regulars.shop.importing.products.remarks import plain_meaning
from regulars.shop.importing.products.table import ProductTable, is_a_status
from regulars.storage.errors import InputError
from regulars.text.locales import Message

_PRICES = ("price", "list_price", "sale_price")
_DATE = re.compile(r"\d{1,4}[-/.年]\d\d?[-/.月]\d|\d\d?[ -][^\W\d]{3}|[^\W\d]{3,9} \d\d?, \d{4}")


def text_columns_of(table: ProductTable) -> list[int]:
    """Return the columns that customers are shown as text, and report those that are left out."""
    others = [*table.columns.unrecognised, *table.columns["someone"]]
    hidden = [index for index in others if _is_internal(table.header[index])]
    _report_left_out(table, hidden)
    shown = [index for index in (*others, *table.stock.unread) if index not in hidden]
    for index in shown:
        if _is_about_price(table.header[index]) or index in table.stock.unread:
            table.report.note(Message("error.note.column_as_text", column=table.header[index]))
    return sorted([*shown, *table.columns["text"]])


def report_other_prices(table: ProductTable) -> None:
    """Report the unread columns that look like prices, for a format that shows no others."""
    unread = [i for i in table.columns.unrecognised if "metafields." not in table.header[i]]
    _report_left_out(table, [index for index in unread if _is_about_price(table.header[index])])


def _report_left_out(table: ProductTable, columns: Sequence[int]) -> None:
    """Report those of these columns, and of the ignored ones, that have any text."""
    columns = sorted([*columns, *table.columns["ignore"]])
    if filled := [table.header[i] for i in columns if any(row.cells[i] for row in table.rows)]:
        table.report.skip(Message("error.skipped.columns", columns=", ".join(filled)))


def check_columns(table: ProductTable, unrecognised: Sequence[int]) -> None:
    """Raise `InputError` if a column that is not understood may change a price or what is for sale.

    `unrecognised` includes the columns that "*" has mapped. Where even the price's header is not
    known, every other column must be mapped too, and "*" does for those that seem harmless.
    """
    is_foreign = has_foreign_headers(table)
    unclear = []
    for index in unrecognised:
        header, cells = table.header[index], _filled_cells(table, index)
        if hints_in(header) & table.stock.may_include and _may_be_in_the_stock(table, index):
            raise InputError(Message("error.products.reserved", table=table.name, column=header))
        if cells and _is_unclear(table, header, cells, is_foreign):
            unclear.append(header)
    if unclear:
        how = _how_to_map(unclear)
        raise InputError(Message("error.products.unclear_columns", table=table.name, how=how))


def has_foreign_headers(table: ProductTable) -> bool:
    """Return whether the price's header is not one that we know, so that others may not be."""
    if prices := [table.header[index] for meaning in _PRICES for index in table.columns[meaning]]:
        return any(isinstance(header, MappedHeader) for header in prices)
    return any(
        _may_be_the_price(table.header[index], _filled_cells(table, index))
        for index in table.columns.unrecognised
    )


def _filled_cells(table: ProductTable, index: int) -> list[str]:
    return [row.cells[index] for row in table.rows if row.cells[index]]


def _may_be_in_the_stock(table: ProductTable, index: int) -> bool:
    """Return whether the stock may include a column's counts. It cannot if more were sold."""
    rows = [row for row in table.rows if re.fullmatch(r"[1-9]\d{0,8}", row.cells[index])]
    stocks = [(int(row.cells[index]), table.stock.of(row)["stock"]) for row in rows]
    fitting = [count <= (stock or 0) for count, stock in stocks]
    return any(fitting) and (all(fitting) or "reserved" in hints_in(table.header[index]))


def unreadable_goods(name: str, header: Sequence[str], rows: Sequence[Sequence[str]]) -> InputError:
    """Return the error for a table that looks like goods, and has no column of their names."""
    labels = [cell for cell in header if cell]
    if any(holds_money([cell]) for cell in labels):
        return InputError(Message("error.products.no_header", table=name, column=labels[0]))
    unknown = [
        cell
        for index, cell in enumerate(header)
        if cell and meaning_of(cell) is None and any(row[index] for row in rows)
    ]
    how = _how_to_map(unknown or labels)
    return InputError(
        Message("error.products.no_name_column", table=name, how=how, column=labels[0])
    )


def _how_to_map(headers: Sequence[str]) -> Message:
    columns = ", ".join(repr(str(header)) for header in headers[:100])
    return Message("error.products.how_to_map", columns=columns, fields=", ".join(PRODUCT_FIELDS))


def _is_about_price(header: str) -> bool:
    return bool(hints_in(header) & {"price", "discount"})


def _is_internal(header: str) -> bool:
    """Return whether an unrecognised column is of no use to customers."""
    hints = hints_in(header)
    return "remarks" not in hints and bool(hints & {"settings", "internal", "stock"})


def _may_be_the_price(header: str, cells: Sequence[str]) -> bool:
    hints = hints_in(header)
    is_harmless = hints & {"remarks", "settings"}
    return bool(cells) and not is_harmless and ("price" in hints or holds_money(cells))


def _is_unclear(table: ProductTable, header: str, cells: Sequence[str], is_foreign: bool) -> bool:
    hints = hints_in(header)
    if hints & {"remarks", "settings"}:
        return False
    if _is_about_price(header):
        return not all(map(is_nothing, cells))
    unread = [cell for cell in cells if not plain_meaning(cell)] if "notes" in hints else cells
    if "status" in hints or holds_drafts(unread):
        return True
    if "stock" in hints:
        return is_foreign or not table.stock.is_known
    if "switch" in hints and mostly(lambda cell: is_a_status(cell) or _DATE.match(cell), cells):
        return True
    if "internal" in hints and not (is_foreign and holds_money(cells)):
        return False
    if is_foreign and not isinstance(header, MappedHeader):
        return True
    if is_foreign and {*map(yes_or_no, cells)} == {True, False}:
        return True
    return "period" in hints and mostly(_DATE.match, cells) and _has_sales(table)


def _has_sales(table: ProductTable) -> bool:
    meanings = ("sale_price", *DISCOUNTS)
    return any(table.cell(row, meaning) for row in table.rows for meaning in meanings)
