"""Applying --status to a product sheet, and refusing the statuses that are still not understood."""

import re
from collections.abc import Collection, Mapping, Sequence

from regulars.shop.importing.cells import quoted, strip_number_format
from regulars.shop.importing.files.columns import Columns, MappedHeader, yes_or_no
from regulars.shop.importing.files.sheets import Row
from regulars.shop.importing.options import PRODUCT_STATUSES
from regulars.shop.importing.products.discounts import is_nothing
from regulars.shop.importing.products.other_columns import has_foreign_headers
from regulars.shop.importing.products.table import STOCK_WORDS, ProductTable, is_a_status
from regulars.storage.errors import InputError
from regulars.text.locales import Message
from regulars.text.words import normalize_text

_CODE = re.compile(r"-?\d")


def with_known_statuses(
    header: Sequence[str], rows: Sequence[Row], statuses: Mapping[str, str]
) -> Sequence[Row]:
    """Replace the words that `statuses` explains with ones that we know. A count stays a count."""
    known = {_key(word): PRODUCT_STATUSES[to] for word, to in statuses.items()}
    columns = Columns(header)

    def explained(row: Row) -> Row:
        cells = [*row.cells]
        counts = [i for i in (*columns["available"], *columns["stock"]) if cells[i][:1].isdigit()]
        flags = [i for i in columns["sold_out"] if yes_or_no(cells[i]) is not None]
        for meaning in ("status", "withdrawn", *STOCK_WORDS):
            for index in {*columns[meaning]} - {*counts, *flags}:
                cells[index] = known.get(_key(cells[index]), cells[index])
        return Row(row.number, cells)

    return [*map(explained, rows)] if known else rows


def check_statuses(
    table: ProductTable, rows: Sequence[Row], usual: Collection[str], explained: Collection[str]
) -> None:
    """Raise `InputError` for the statuses that are not understood.

    `rows` are the table's as they were written. The format has its `usual` codes, and --status has
    `explained` others. Words about stock may be vague, unless they are in other words than ours.
    """
    columns = table.columns
    is_foreign = has_foreign_headers(table)
    about_stock = [
        index
        for index in (*columns["stock"], *columns["available"])
        if is_foreign or isinstance(table.header[index], MappedHeader)
    ]
    explained = {*map(_key, explained)}
    for index in (*columns["status"], *columns["withdrawn"], *columns["sold_out"], *about_stock):
        words = [*dict.fromkeys(strip_number_format(row.cells[index]) for row in rows)]
        if index in about_stock:  # WooCommerce's "parent" is the product's count
            words = [word for word in words if word != "parent" and word[:1].isalpha()]
        unknown = {w for w in words if not (is_a_status(w) or is_nothing(w) or w in usual)}
        # Beside a 2, a 1 need not be a yes.
        if index not in columns["sold_out"] and any(map(_CODE.fullmatch, unknown)):
            unknown.update(filter(_CODE.fullmatch, words))
        if asked := [word for word in words if word in unknown and _key(word) not in explained]:
            raise InputError(
                Message(
                    "error.products.unknown_statuses",
                    table=table.name,
                    column=table.header[index],
                    words=", ".join(map(quoted, asked[:10])),
                )
            )


def _key(word: str) -> str:
    return normalize_text(strip_number_format(word))
