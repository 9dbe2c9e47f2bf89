"""Working out whether a sheet holds an FAQ, products or a plain table, and reading it as that."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import tzinfo
from itertools import pairwise

from regulars.shop.catalog.catalog import Product
from regulars.shop.importing.documents.blocks import Block, FaqEntry, Table
from regulars.shop.importing.documents.sections import is_question
from regulars.shop.importing.documents.tables import faq_texts, is_faq, sole_text, without_dittos
from regulars.shop.importing.documents.web_page import text_of_html
from regulars.shop.importing.files.columns import meaning_of
from regulars.shop.importing.files.places import row_of
from regulars.shop.importing.files.report import Report
from regulars.shop.importing.files.sheets import Row, Sheet
from regulars.shop.importing.options import check_choice
from regulars.shop.importing.products.sheets import products_in
from regulars.shop.knowledge.personal_data import (
    SAMPLED,
    personal_table_kind,
    refuse_personal_data,
    without_private_columns,
)
from regulars.storage.errors import InputError
from regulars.text.decoding import DEFAULT_DECODER, Decoder
from regulars.text.locales import Message

HEADER_SEARCH_ROWS = 20
BLANKS_KEPT = 3
"""How many blank columns are kept before a filled one."""

_PRODUCT_MEANINGS = {"price", "sale_price", "list_price", "sku", "stock", "handle", "ingredients"}
_POLICY_HEADER = re.compile(
    r"\b(?:fees?|days?|deliver\w*|shipping|returns?|warranty|hours|chest|waist|bust|hips?|policy"
    r"|content|answer|refund\w*|exchang\w*|conditions|topic|repair|turnaround)\b"
    r"|主题|维修|换货|运费|费用|时效|天数|退|保修|时间|[胸腰臀]围|肩宽|衣长|规则|内容",
    re.IGNORECASE,
)
"""Words in a header that suggest a table of policies, fees or sizes, and not of products."""
_SERVICE_NAME = re.compile(
    r"\b(?:delivery|shipping|postage|courier)$|(?:快递|配送|运费)$", re.IGNORECASE
)
_CONTINUATION = re.compile(
    r"(?:but|and|or|except|unless|although|however|provided|as long) |但|不过|除"
)
"""The start of text that continues a sentence: "but ", "unless "."""


@dataclass(frozen=True)
class SheetOptions:
    """The merchant's options for reading FAQ and product sheets."""

    decoder: Decoder = DEFAULT_DECODER
    decimal: str | None = None
    """"point" or "comma", for a file whose prices do not show which decimal mark it uses."""
    zone: tzinfo | None = None
    """The time zone of a sale's dates. None means the machine's."""

    def __post_init__(self) -> None:
        check_choice("--decimal", self.decimal, ("point", "comma"))


def read_sheet(
    sheet: Sheet, options: SheetOptions, report: Report
) -> tuple[list[Block], list[Product]]:
    """Return the text blocks and the products of a sheet, which may hold several tables."""
    rows = _pad_rows(list(sheet.rows))
    without_dittos([row.cells for row in rows])
    parts = [
        _read_table(sheet, part, options, report)
        for part in _split_tables(rows, _is_a_known_header)
    ]
    blocks = [block for part_blocks, _ in parts for block in part_blocks]
    products = [product for _, part_products in parts for product in part_products]
    return blocks, products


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
        title = above[-1:] if above and sole_text(above[-1].cells) else []
        end = len(above) - len(title)
        is_apart = end > 1 and row.number - len(title) > above[end - 1].number + 1
        if is_apart and not sole_text(row.cells) and starts_table(above, row):
            del above[end:]
            parts.append(title)
        parts[-1].append(row)
    return parts


def _is_a_known_header(above: list[Row], row: Row) -> bool:
    """Return whether the row has several recognised headers, and is not a repeat of one above."""
    known = sum(meaning_of(cell) is not None for cell in row.cells if cell)
    return known > 1 and all(row.cells != other.cells for other in above[:HEADER_SEARCH_ROWS])


def _has_only_labels(above: list[Row], row: Row) -> bool:
    """Return whether the row has no numbers although the rows just above it do."""
    return not _has_figures(row) and any(map(_has_figures, above[-2:]))


def _has_figures(row: Row) -> bool:
    return any(re.match(r"\W{0,2}\d", cell) for cell in row.cells)


def _read_table(
    sheet: Sheet, rows: list[Row], options: SheetOptions, report: Report
) -> tuple[list[Block], list[Product]]:
    """Read one table as an FAQ or as products if its header says so, or else as a plain table."""
    for index, candidate in enumerate(rows[:HEADER_SEARCH_ROWS]):
        header, below = candidate.cells, [row.cells for row in rows[index + 1 : index + SAMPLED]]
        if sole_text(header):
            continue
        is_header = is_faq(header) or _is_product_table(header, below)
        if is_header or _is_a_known_header([], candidate):
            refuse_personal_data(sheet.name, personal_table_kind(header, below))
        if is_header:
            break
    else:
        return [
            block
            for part in _split_tables(rows, _has_only_labels)
            for block in _plain_table(sheet, part)
        ], []

    if rows_above := [str(row.number) for row in rows[:index]]:
        report.skip(
            Message("error.skipped.above_header", rows=", ".join(rows_above), sheet=sheet.name)
        )
    body = [row for row in rows[index + 1 :] if row.cells != header]
    if body and (second_header := _second_header(header, body[0])):
        header, body = second_header, body[1:]
    _check_widths(sheet, header, body, report)
    header, body = without_private_columns(header, body, report)
    if is_faq(header):
        _check_commas(sheet, header, body)
        body = [row for row in body if any(row.cells[: _width(header)])]
        body = [Row(row.number, [*map(text_of_html, row.cells)]) for row in body]
        return [*faq_texts(sheet.name, header, body, report)], []
    return [], products_in(sheet.name, header, body, report, options.decimal, options.zone)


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


def _is_product_table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> bool:
    """Return whether the table lists products, and not services, policies or contacts."""
    meanings = [meaning_of(cell) for cell in header]
    if "name" not in meanings:
        return False
    names = [row[meanings.index("name")] for row in rows]
    are_rules = sum(bool(_SERVICE_NAME.search(n) or is_question(n)) for n in names) > len(names) / 2
    if are_rules and not {*meanings} & _PRODUCT_MEANINGS - {"price"}:
        return False
    return bool({*meanings} & _PRODUCT_MEANINGS) or not (
        "contact" in meanings or any(map(_POLICY_HEADER.search, header))
    )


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
