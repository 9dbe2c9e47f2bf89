"""Working out whether a sheet holds an FAQ, products or a plain table, and reading it as that."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice, pairwise

from regulars.shop.catalog.catalog import Product
from regulars.shop.importing.documents.blocks import Block, FaqEntry, Table
from regulars.shop.importing.documents.sections import is_question
from regulars.shop.importing.documents.tables import faq_texts, is_faq, sole_text, without_dittos
from regulars.shop.importing.documents.web_page import text_of_html
from regulars.shop.importing.files.column_map import (
    ColumnMap,
    mapped_header,
    without_ignored_columns,
)
from regulars.shop.importing.files.columns import meaning_of
from regulars.shop.importing.files.places import row_of
from regulars.shop.importing.files.report import MAX_QUOTED, Report
from regulars.shop.importing.files.sheets import Row, Sheet
from regulars.shop.importing.options import SheetOptions
from regulars.shop.importing.products.detection import (
    has_policy_words,
    has_prices,
    is_an_unknown_header,
    is_product_table,
    looks_like_goods,
)
from regulars.shop.importing.products.feed import is_feed, with_feed_meanings
from regulars.shop.importing.products.hints import hints_in
from regulars.shop.importing.products.other_columns import unreadable_goods
from regulars.shop.importing.products.remarks import heading_meaning
from regulars.shop.importing.products.sheets import products_in
from regulars.shop.knowledge.personal_data import (
    SAMPLED,
    personal_table_kind,
    refuse_personal_data,
    without_private_columns,
)
from regulars.storage.errors import InputError
from regulars.text.locales import Message

HEADER_SEARCH_ROWS = 20
BLANKS_KEPT = 3
"""How many blank columns are kept before a filled one."""

_PRICES = {"price", "list_price", "sale_price"}
_SUBJECTS = {"name", "question", "personal", "someone", "contact"}
"""The columns that say what a table's rows are about."""
_CONTINUATION = re.compile(
    r"(?:but|and|or|except|unless|although|however|provided|as long) |但|不过|除"
)
"""The start of text that continues a sentence: "but ", "unless "."""


def read_sheet(
    sheet: Sheet, options: SheetOptions, report: Report
) -> tuple[list[Block], list[Product]]:
    """Return the text blocks and the products of a sheet, which may hold several tables."""
    rows = _pad_rows(list(sheet.rows))
    without_dittos([row.cells for row in rows])
    parts = [
        _read_table(sheet, part, options, report)
        for part in _split_tables(rows, partial(_starts_a_table, options.columns))
    ]
    blocks = [block for part_blocks, _ in parts for block in part_blocks]
    products = [product for _, part_products in parts for product in part_products]
    return blocks, products


def is_a_table_of_goods(sheet: Sheet, options: SheetOptions) -> bool:
    """Return whether a text file, read as a sheet, is an export of goods and not a page."""
    rows = [row for row in islice(sheet.rows, SAMPLED) if not sole_text(row.cells)]
    if len(rows) < 2:
        return False
    width = len(rows[0].cells)
    if sheet.delimiter == "\t":  # some programs leave out a row's empty last cells
        is_even = all(len(row.cells) <= width for row in rows)
    else:
        is_even = width > 2 and all(len(row.cells) == width for row in rows)
    header, *below = (row.cells for row in _pad_rows(rows))
    header = _header(header, below, options.columns)
    if not is_even or is_faq(header) or any(len(cell) > 100 for cell in header):
        return False
    return looks_like_goods(header, below) or (
        is_product_table(header, below) and has_prices(header, below)
    )


def _pad_rows(rows: list[Row]) -> list[Row]:
    """Pad the rows to one width, and shorten long runs of blank columns."""
    filled = {index for row in rows for index, cell in enumerate(row.cells) if cell}
    kept = sorted(
        {near for index in filled for near in range(max(0, index - BLANKS_KEPT), index + 1)}
    )
    return [
        Row(number, [cells[index] if index < len(cells) else "" for index in kept])
        for number, cells in rows
    ]


def _split_tables(
    rows: list[Row], starts_table: Callable[[list[Row], Row], bool]
) -> list[list[Row]]:
    """Split the rows where a new table begins below a blank row, keeping each title with its table.

    `starts_table(rows_above, row)` says whether the row is a new table's header.
    """
    parts: list[list[Row]] = [[]]
    for row in rows:
        above = parts[-1]
        title = above[-1:] if above and _is_a_title(above[-1]) else []
        end = len(above) - len(title)
        is_apart = end > 1 and row.number - len(title) > above[end - 1].number + 1
        if is_apart and not sole_text(row.cells) and starts_table(above, row):
            del above[end:]
            parts.append(title)
        parts[-1].append(row)
    return parts


def _is_a_title(row: Row) -> bool:
    """Return whether the row has one text, which is not a lone total."""
    return any(map(str.isalpha, sole_text(row.cells) or ""))


def _starts_a_table(column_map: ColumnMap, above: list[Row], row: Row) -> bool:
    """Return whether the row is a header, and is not a repeat of one above."""
    first_rows = [other.cells for other in above[:HEADER_SEARCH_ROWS]]
    if any(_is_same(row.cells, cells) for cells in first_rows):
        return False
    labels = [cell for cell in mapped_header(row.cells, column_map) if cell]
    if _has_figures(row):  # a header has them only as a column for each size
        return _has_name_and_price(labels)
    if not any(_has_name_and_price(mapped_header(cells, column_map)) for cells in first_rows):
        return _known_count(labels) > 1
    # A row of goods may have some of a header's words, such as "Variant" and "Size".
    if _known_count(labels) > 1 and not _SUBJECTS.isdisjoint(map(meaning_of, labels)):
        return True
    return is_an_unknown_header(labels)


def _is_same(cells: Sequence[str], others: Sequence[str]) -> bool:
    return all(a.casefold() == b.casefold() for a, b in zip(cells, others, strict=True))


def _has_name_and_price(header: Sequence[str]) -> bool:
    meanings = {*map(meaning_of, header)}
    return "name" in meanings and not _PRICES.isdisjoint(meanings)


def _known_count(header: Sequence[str]) -> int:
    return sum(meaning_of(cell) is not None for cell in header if cell)


def _has_only_labels(above: list[Row], row: Row) -> bool:
    """Return whether the row has no numbers although the rows just above it do."""
    return not _has_figures(row) and any(map(_has_figures, above[-2:]))


def _has_figures(row: Row) -> bool:
    return any(re.match(r"\W{0,2}\d", cell) for cell in row.cells)


def _read_table(
    sheet: Sheet, rows: list[Row], options: SheetOptions, report: Report
) -> tuple[list[Block], list[Product]]:
    """Read one table as an FAQ or as products if its header says so, or else as a plain table."""
    found = _find_header(sheet, rows, options.columns)
    if found is None:
        return [
            block
            for part in _split_tables(rows, _has_only_labels)
            for block in _plain_table(sheet, _as_a_page(sheet, part, options.columns, report))
        ], []

    index, header = found
    for number, cells in rows[:index]:
        text = " ".join(dict.fromkeys(filter(None, cells)))[:MAX_QUOTED]
        report.skip(Message("error.skipped.above_header", row=number, text=text, sheet=sheet.name))
    # A printed list repeats its title and its header on each page.
    repeats = [row.cells for row in rows[: index + 1]]
    body = [row for row in rows[index + 1 :] if not any(_is_same(row.cells, r) for r in repeats)]
    if body and (second_header := _second_header(header, body[0])):
        header, body = mapped_header(second_header, options.columns), body[1:]
    _check_widths(sheet, header, body, report)
    if not is_faq(header):
        # A title such as "Discontinued" is a heading of the goods, although it is above the header.
        body = [row for row in rows[:index] if heading_meaning(sole_text(row.cells) or "")] + body
    header, body = without_ignored_columns(header, body, options.columns, report)
    header, body = without_private_columns(header, body, report)
    if is_faq(header):
        _check_commas(sheet, header, body)
        body = [row for row in body if any(row.cells[: _width(header)])]
        body = [Row(row.number, [*map(text_of_html, row.cells)]) for row in body]
        return [*faq_texts(sheet.name, header, body, report)], []
    return [], products_in(sheet.name, header, body, report, options)


def _find_header(
    sheet: Sheet, rows: list[Row], column_map: ColumnMap
) -> tuple[int, list[str]] | None:
    """Return the position and cells of the header of an FAQ or of products, if there is one.

    Raises `InputError` at the header of a table of people or orders.
    """
    first_rows = rows[:HEADER_SEARCH_ROWS]
    for index, candidate in enumerate(first_rows):
        if sole_text(candidate.cells):
            continue
        below = [row.cells for row in rows[index + 1 : index + SAMPLED]]
        header = _header(candidate.cells, below, column_map)
        if "page" in map(meaning_of, header):
            return None
        is_header = is_faq(header) or is_product_table(header, below)
        if is_header or _known_count(header) > 1:
            refuse_personal_data(sheet.name, personal_table_kind(header, below))
        # A title such as "Product | Spring list" is not the header, nor is a row of goods.
        later = (mapped_header(row.cells, column_map) for row in first_rows[index + 1 :])
        is_title = _known_count(header) == 1 and any(map(_has_name_and_price, later))
        is_data = _has_figures(candidate) and index > 0 and not sole_text(rows[index - 1].cells)
        if is_header and not is_title and (not is_data or _has_name_and_price(header)):
            return index, header
    return None


def _header(
    cells: Sequence[str], below: Sequence[Sequence[str]], column_map: ColumnMap
) -> list[str]:
    """Return a row as a header, with the meanings that --map and a feed give to its cells."""
    header = mapped_header(cells, column_map)
    return with_feed_meanings(header) if is_feed(header, below) else header


def _as_a_page(sheet: Sheet, rows: list[Row], column_map: ColumnMap, report: Report) -> list[Row]:
    """Return the rows of a table that has no known header, without the columns to ignore.

    Raises `InputError` if it looks like goods, since a page would show their drafts and old prices.
    """
    widths = [len({*row.cells} - {""}) for row in rows[:HEADER_SEARCH_ROWS]]
    if max(widths, default=0) < 2:
        return rows
    index = next(index for index, width in enumerate(widths) if 2 * width > max(widths))
    header = mapped_header(rows[index].cells, column_map)
    below = [row.cells for row in rows[index + 1 : index + SAMPLED] if not sole_text(row.cells)]
    if below and "page" not in map(meaning_of, header):
        if looks_like_goods(header, below):
            refuse_personal_data(sheet.name, personal_table_kind(header, below))
            raise unreadable_goods(sheet.name, header, below)
        is_priced = has_prices(header, [] if has_policy_words(header) else below)
        if is_priced and not hints_in(header[0]) & {"policy", "place"}:
            report.note(Message("error.note.prices_on_a_page", table=sheet.name))
    return without_ignored_columns(header, rows, column_map, report)[1]


def _second_header(header: list[str], row: Row) -> list[str] | None:
    """Return the header to use if `row` is a second header row, or else None.

    It may complete the first, as S and M do under a merged "Size", or replace it.
    """
    pairs = list(zip(header, row.cells, strict=True))
    spanning = {upper for upper, following in pairwise(header) if upper == following}
    if spanning - {""} and all(upper in (*spanning, lower) or not lower for upper, lower in pairs):
        return [lower or upper for upper, lower in pairs]
    is_new_header = not _has_figures(row) and {"name", "price"} <= {*map(meaning_of, row.cells)}
    return row.cells if is_new_header else None


def _plain_table(sheet: Sheet, rows: list[Row]) -> list[Block]:
    """Return rows with no recognised header as FAQ entries if they are questions, or as a table."""
    data_rows = [row for row in rows if not sole_text(row.cells)]
    if data_rows and all(is_question(row.cells[0]) and not any(row.cells[2:]) for row in data_rows):
        return [sole_text(row.cells) or FaqEntry((row.cells[0],), row.cells[1]) for row in rows]
    if data_rows:
        _check_widths(sheet, data_rows[0].cells, data_rows[1:], None)
    has_figures = data_rows and any(
        re.fullmatch(r"\W{0,20}[\d.,:–-]++\W*", cell) for cell in data_rows[0].cells
    )
    # Two columns are as often labels and their values, and lose nothing by having no header.
    is_narrow = not any(any(row.cells[2:]) for row in data_rows)
    return [Table([row.cells for row in rows], None if has_figures or is_narrow else True)]


def _check_commas(sheet: Sheet, header: list[str], rows: list[Row]) -> None:
    """Refuse an answer that an unquoted comma has cut, leaving its end in the next column."""
    index = max(index for index, cell in enumerate(header) if meaning_of(cell) == "answer")
    if sheet.delimiter not in (",", "，") or index + 1 >= len(header):
        return
    for row in rows:
        if row.cells[index][-1:].isalnum() and _CONTINUATION.match(row.cells[index + 1]):
            raise InputError(
                Message("error.knowledge.answer_runs_on", place=row_of(sheet.name, row.number))
            )


def _width(header: Sequence[str]) -> int:
    return max(index for index, cell in enumerate(header) if cell) + 1


def _check_widths(sheet: Sheet, header: list[str], rows: list[Row], report: Report | None) -> None:
    """Refuse a CSV row that is wider than its header, and report cells that have no header."""
    width = _width(header)
    long = next((row for row in rows if any(row.cells[width:])), None)
    if long and sheet.delimiter:
        raise InputError(
            Message(
                "error.knowledge.too_many_cells",
                place=row_of(sheet.name, long.number),
                delimiter=repr(sheet.delimiter),
            )
        )
    unheaded = [index for index, cell in enumerate(header) if not cell]
    if report and any(row.cells[index] for row in rows for index in unheaded):
        report.skip(Message("error.skipped.unheaded_cells", sheet=sheet.name))
