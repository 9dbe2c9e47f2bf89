"""What a sheet holds: an FAQ, products, or a table such as fees or a size chart."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import tzinfo
from itertools import pairwise

from regulars.shop.catalog.catalog import Product
from regulars.shop.importing.documents.blocks import Block, FaqEntry, Table
from regulars.shop.importing.documents.sections import is_question
from regulars.shop.importing.documents.tables import faq_texts, is_faq, only_words, without_dittos
from regulars.shop.importing.documents.web_page import text_of_html
from regulars.shop.importing.files.columns import meaning_of
from regulars.shop.importing.files.report import Report
from regulars.shop.importing.files.sheets import Row, Sheet
from regulars.shop.importing.options import check_choice
from regulars.shop.importing.products.sheets import products_in
from regulars.shop.knowledge.personal_data import SAMPLED, looks_like, refuse, without_personal
from regulars.storage.errors import InputError
from regulars.text.decoding import GUESSING, Decoder

HEADER_WITHIN = 20
BLANKS_KEPT = 3

_OF_PRODUCTS = {"price", "sale_price", "list_price", "sku", "stock", "handle", "ingredients"}
_OF_RULES = re.compile(
    r"\b(?:fees?|days?|deliver\w*|shipping|returns?|warranty|hours|chest|waist|bust|hips?|policy"
    r"|content|answer|refund\w*|exchang\w*|conditions|topic|repair|turnaround)\b"
    r"|主题|维修|换货|运费|费用|时效|天数|退|保修|时间|[胸腰臀]围|肩宽|衣长|规则|内容",
    re.IGNORECASE,
)
_A_SERVICE = re.compile(
    r"\b(?:delivery|shipping|postage|courier)$|(?:快递|配送|运费)$", re.IGNORECASE
)
_GOES_ON = re.compile(r"(?:but|and|or|except|unless|although|however|provided|as long) |但|不过|除")


@dataclass(frozen=True)
class SheetOptions:
    """`decimal` is "point" or "comma", for a file whose prices do not show which it uses."""

    decoder: Decoder = GUESSING
    decimal: str | None = None
    zone: tzinfo | None = None

    def __post_init__(self) -> None:
        check_choice("--decimal", self.decimal, ("point", "comma"))


def read_sheet(
    sheet: Sheet, options: SheetOptions, report: Report
) -> tuple[list[Block], list[Product]]:
    rows = _evened(list(sheet.rows))
    without_dittos([row.cells for row in rows])
    parts = [_part(sheet, part, options, report) for part in _parted(rows, _is_a_known_header)]
    blocks = [block for part_blocks, _ in parts for block in part_blocks]
    products = [product for _, part_products in parts for product in part_products]
    return blocks, products


def _evened(rows: list[Row]) -> list[Row]:
    """The rows at one width, without the middle of a long run of blank columns."""
    filled = {at for row in rows for at, cell in enumerate(row.cells) if cell}
    kept = sorted({near for at in filled for near in range(max(0, at - BLANKS_KEPT), at + 1)})
    return [
        Row(number, [cells[at] if at < len(cells) else "" for at in kept]) for number, cells in rows
    ]


def _parted(rows: list[Row], begins: Callable[[list[Row], Row], bool]) -> list[list[Row]]:
    """The rows, parted where another table begins under a blank row. Its title goes with it."""
    parts: list[list[Row]] = [[]]
    for row in rows:
        above = parts[-1]
        title = above[-1:] if above and only_words(above[-1].cells) else []
        end = len(above) - len(title)
        is_apart = end > 1 and row.number - len(title) > above[end - 1].number + 1
        if is_apart and not only_words(row.cells) and begins(above, row):
            del above[end:]
            parts.append(title)
        parts[-1].append(row)
    return parts


def _is_a_known_header(above: list[Row], row: Row) -> bool:
    known = sum(meaning_of(cell) is not None for cell in row.cells if cell)
    return known > 1 and all(row.cells != other.cells for other in above[:HEADER_WITHIN])


def _has_only_labels(above: list[Row], row: Row) -> bool:
    return not _has_figures(row) and any(map(_has_figures, above[-2:]))


def _has_figures(row: Row) -> bool:
    return any(re.match(r"\W{0,2}\d", cell) for cell in row.cells)


def _part(
    sheet: Sheet, rows: list[Row], options: SheetOptions, report: Report
) -> tuple[list[Block], list[Product]]:
    for at, candidate in enumerate(rows[:HEADER_WITHIN]):
        header, below = candidate.cells, [row.cells for row in rows[at + 1 : at + SAMPLED]]
        if only_words(header):
            continue
        is_found = is_faq(header) or _is_of_products(header, below)
        if is_found or _is_a_known_header([], candidate):
            refuse(sheet.name, looks_like(header, below))
        if is_found:
            break
    else:
        return [b for part in _parted(rows, _has_only_labels) for b in _table(sheet, part)], []

    if notes := [str(row.number) for row in rows[:at]]:
        report.skip(f"row {', '.join(notes)} of {sheet.name}, above the header")
    body = [row for row in rows[at + 1 :] if row.cells != header]
    if body and (lower := _second_header(header, body[0])):
        header, body = lower, body[1:]
    _check_widths(sheet, header, body, report)
    header, body = without_personal(header, body, report)
    if is_faq(header):
        _check_commas(sheet, header, body)
        body = [row for row in body if any(row.cells[: _width(header)])]
        body = [Row(row.number, [*map(text_of_html, row.cells)]) for row in body]
        return [*faq_texts(sheet.name, header, body, report)], []
    return [], products_in(sheet.name, header, body, report, options.decimal, options.zone)


def _second_header(header: list[str], row: Row) -> list[str] | None:
    """The header that `row` completes, as S and M under a merged Size do, or gives again."""
    pairs = list(zip(header, row.cells, strict=True))
    spanning = {upper for upper, following in pairwise(header) if upper == following}
    if spanning - {""} and all(upper in (*spanning, lower) or not lower for upper, lower in pairs):
        return [lower or upper for upper, lower in pairs]
    is_again = not _has_figures(row) and {"name", "price"} <= {*map(meaning_of, row.cells)}
    return row.cells if is_again else None


def _is_of_products(header: Sequence[str], rows: Sequence[Sequence[str]]) -> bool:
    meanings = [meaning_of(cell) for cell in header]
    if "name" not in meanings:
        return False
    names = [row[meanings.index("name")] for row in rows]
    are_rules = sum(bool(_A_SERVICE.search(n) or is_question(n)) for n in names) > len(names) / 2
    if are_rules and not {*meanings} & _OF_PRODUCTS - {"price"}:
        return False
    return bool({*meanings} & _OF_PRODUCTS) or not (
        "contact" in meanings or any(map(_OF_RULES.search, header))
    )


def _table(sheet: Sheet, rows: list[Row]) -> list[Block]:
    full = [row for row in rows if not only_words(row.cells)]
    if full and all(is_question(row.cells[0]) and not any(row.cells[2:]) for row in full):
        return [only_words(row.cells) or FaqEntry((row.cells[0],), row.cells[1]) for row in rows]
    if full:
        _check_widths(sheet, full[0].cells, full[1:], None)
    has_figures = full and any(
        re.fullmatch(r"\W{0,20}[\d.,:–-]++\W*", cell) for cell in full[0].cells
    )
    # Two columns are as often labels and their values, and lose nothing by having no header.
    is_narrow = not any(any(row.cells[2:]) for row in full)
    return [Table([row.cells for row in rows], None if has_figures or is_narrow else True)]


def _check_commas(sheet: Sheet, header: list[str], rows: list[Row]) -> None:
    """Refuse an answer that a bare comma has cut, and whose end stands in the next column."""
    at = max(at for at, cell in enumerate(header) if meaning_of(cell) == "answer")
    if sheet.delimiter not in (",", "，") or at + 1 >= len(header):
        return
    for row in rows:
        if row.cells[at][-1:].isalnum() and _GOES_ON.match(row.cells[at + 1]):
            raise InputError(
                f"{sheet.name}, row {row.number}: the answer seems to run on into the next column."
                " Put it in double quotes, or end it with a full stop."
            )


def _width(header: Sequence[str]) -> int:
    return max(at for at, cell in enumerate(header) if cell) + 1


def _check_widths(sheet: Sheet, header: list[str], rows: list[Row], report: Report | None) -> None:
    """Refuse a row of a CSV that runs past its header, since its cells cannot be told apart."""
    width = _width(header)
    long = next((row for row in rows if any(row.cells[width:])), None)
    if long and sheet.delimiter:
        raise InputError(
            f"{sheet.name}, row {long.number} has more cells than the header. Put a cell that"
            f" holds {sheet.delimiter!r} in double quotes, or give the column a header."
        )
    unheaded = [at for at, cell in enumerate(header) if not cell]
    if report and any(row.cells[at] for row in rows for at in unheaded):
        report.skip(f"the cells of {sheet.name} that have no header")
