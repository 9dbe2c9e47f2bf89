"""Deciding about a product sheet's unrecognised columns: show them, leave them out, or ask."""

import re
from collections.abc import Sequence

from regulars.shop.importing.cells import quoted
from regulars.shop.importing.files.columns import MappedHeader, meaning_of
from regulars.shop.importing.options import PRODUCT_FIELDS
from regulars.shop.importing.products.discounts import DISCOUNTS, is_nothing
from regulars.shop.importing.products.hints import hints_in, holds_drafts, holds_money, mostly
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


def check_columns(table: ProductTable) -> None:
    """Raise `InputError` if what is not understood may change a price or what is for sale.

    Where even the price's header is not known, the sheet is in other words than ours, and so any
    column may.
    """
    cells = {
        index: [row.cells[index] for row in table.rows if row.cells[index]]
        for index in table.columns.unrecognised
    }
    prices = [table.header[index] for meaning in _PRICES for index in table.columns[meaning]]
    if prices:
        is_foreign = any(isinstance(header, MappedHeader) for header in prices)
    else:
        is_foreign = any(_may_be_the_price(table.header[i], cells[i]) for i in cells)
    unclear = [
        table.header[index]
        for index, values in cells.items()
        if values and _is_unclear(table, table.header[index], values, is_foreign)
    ]
    if unclear:
        how = _how_to_map(unclear)
        raise InputError(Message("error.products.unclear_columns", table=table.name, how=how))
    _check_statuses(table, is_foreign)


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
    if "status" in hints or holds_drafts(cells):
        return True
    if "stock" in hints:
        return is_foreign or not table.stock.is_known
    if "switch" in hints and mostly(lambda cell: is_a_status(cell) or _DATE.match(cell), cells):
        return True
    if "internal" in hints and not (is_foreign and holds_money(cells)):
        return False
    return is_foreign or ("period" in hints and mostly(_DATE.match, cells) and _has_sales(table))


def _has_sales(table: ProductTable) -> bool:
    meanings = ("sale_price", *DISCOUNTS)
    return any(table.cell(row, meaning) for row in table.rows for meaning in meanings)


def _check_statuses(table: ProductTable, is_foreign: bool) -> None:
    """Raise `InputError` for an unknown status that is a code, or is in other words than ours."""
    for index in (*table.columns["status"], *table.columns["withdrawn"], *table.stock.flag_columns):
        header = table.header[index]
        words = dict.fromkeys(row.cells[index] for row in table.rows if row.cells[index])
        unknown = [
            quoted(word)
            for word in words
            if is_foreign or isinstance(header, MappedHeader) or re.fullmatch(r"-?\d", word)
            if not is_a_status(word)
        ]
        if unknown:
            raise InputError(
                Message(
                    "error.products.unknown_statuses",
                    table=table.name,
                    column=header,
                    words=", ".join(unknown[:10]),
                )
            )
