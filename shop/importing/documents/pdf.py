"""Parsing a PDF into headings, paragraphs and tables, from the layout and fonts of its lines."""

import logging
import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from io import BytesIO
from itertools import groupby, pairwise

import pdfplumber
from pdfminer.pdfdocument import PDFPasswordIncorrect
from pdfplumber.utils.exceptions import PdfminerException

from regulars.shop.importing.documents.blocks import Block, Heading, Table
from regulars.shop.importing.documents.headings import (
    BOLD_LEVEL,
    PLAIN_LEVEL,
    is_a_sentence,
    may_head,
    with_guessed_headings,
)
from regulars.shop.importing.documents.pdf_page import TextLine, read_page
from regulars.shop.importing.documents.sections import QUESTION_MARKER, text_size
from regulars.shop.importing.files.report import Report
from regulars.storage.errors import InputError
from regulars.text.locales import Message
from regulars.text.numbers import NUMERAL
from regulars.text.words import HAN

Part = TextLine | Table

SHORTEST_LINE_OF_PROSE = 36
"""Columns are read as prose if each has a line this long, and otherwise as a table."""
LONGEST_BOLD_HEADING = 100

_NEW_ITEM = re.compile(
    rf"{QUESTION_MARKER}|(?:A|Answer|答|回答) ?\d*[:：]|[•●▪·*-] |[•●▪]|\d+[.)] "
    rf"|{NUMERAL}+、|第.{{1,4}}[条章]|[（(]{NUMERAL}+[)）]"
)
"""The start of a list item, a question or an answer: "• ", "1. ", "Q:"."""
_CHINESE = re.compile(f"[{HAN}\u3000-\u303f\uff00-\uffef]")
_PAGE_NUMBER = re.compile(
    r"(?i:page )?[-– ]*0(?: ?(?:/|of) ?0)?[-– ]*|第 ?0 ?页.{0,8}|\w+://\S+ 0/0|0/0/0,? 0:0\b.*"
)
"""A page number such as "Page 0 of 0", matched after every number is replaced by 0.

The last two alternatives are the URL and the date that a browser adds when it prints.
"""


def pdf_blocks(data: bytes, report: Report) -> list[Block]:
    """Parse a PDF into blocks. Raises `InputError` if it is encrypted or has no text."""
    logging.getLogger("pdfminer").setLevel(logging.ERROR)  # it warns of each flaw that it repairs
    pages = []
    try:
        with pdfplumber.open(BytesIO(data)) as pdf:
            for page in pdf.pages:
                pages.append(read_page(page, report))
                page.close()
    except PdfminerException as error:
        if isinstance(error.args[0], PDFPasswordIncorrect):
            raise InputError(Message("error.document.encrypted_pdf")) from None
        raise
    if not any(pages):
        raise InputError(Message("error.document.scanned_pdf"))
    if blank := [str(number) for number, page in enumerate(pages, 1) if not page]:
        report.skip(Message("error.skipped.blank_pages", pages=", ".join(blank)))
    parts = [
        part for page in _without_headers_and_footers(pages) for part in _with_columns(page, report)
    ]
    return list(with_guessed_headings(_blocks(_joined_tables(parts)), bare_lines=True))


def _without_headers_and_footers(pages: list[list[Part]]) -> list[list[Part]]:
    """Drop page numbers, and any first or last line that most pages repeat."""

    def mark(part: Part) -> tuple[str, int] | None:
        if not isinstance(part, TextLine):
            return None
        return re.sub(r"\d+", "0", part.text), round(part.top)

    seen = Counter(
        signature_seen for page in pages for signature_seen in {*map(mark, page[:1] + page[-1:])}
    )

    def is_margin(part: Part) -> bool:
        signature = mark(part)
        repeats = seen[signature] > max(len(pages) / 2, 1)
        return signature is not None and (repeats or bool(_PAGE_NUMBER.fullmatch(signature[0])))

    return [
        [
            candidate
            for index, candidate in enumerate(page)
            if 0 < index < len(page) - 1 or len(page) == 1 or not is_margin(candidate)
        ]
        for page in pages
    ]


def _with_columns(page: list[Part], report: Report) -> Iterator[Part]:
    """Yield the page's parts, reading each run of lines with wide gaps as a table or as columns."""
    in_columns = _lines_in_columns(page)
    for has_gaps, group in groupby(page, lambda part: id(part) in in_columns):
        run = list(group)
        lines = [part for part in run if isinstance(part, TextLine)]
        if (
            not has_gaps
            or len(run) < 2
            or all(_NEW_ITEM.match(f"{text_line.cells[0][0]} ") for text_line in lines)
        ):
            yield from run
            continue
        columns = max(lines, key=lambda line: len(line.cells)).cells
        rows = [[""] * len(columns) for _ in lines]
        for row, line in zip(rows, lines, strict=True):
            for text, left, right in line.cells:
                overlaps = [min(right, end) - max(left, start) for _, start, end in columns]
                index = overlaps.index(max(overlaps))
                row[index] = f"{row[index]} {text}".strip()
        longest = [max(text_size(row[index]) for row in rows) for index in range(len(columns))]
        if min(longest) < SHORTEST_LINE_OF_PROSE:
            report.note(Message("error.note.unruled_table"))
            yield Table(_join_wrapped_rows(rows, lines))
            continue
        for index, (_, left, right) in enumerate(columns):
            for row, line in zip(rows, lines, strict=True):
                if row[index]:
                    yield replace(line, cells=[(row[index], left, right)])


def _lines_in_columns(page: list[Part]) -> set[int]:
    """Return the `id()` of each line that has wide gaps, or continues a later cell of one."""
    first_cell_ends = {
        id(part): part.cells[0][2]
        for part in page
        if isinstance(part, TextLine) and len(part.cells) > 1
    }
    for neighbour, line in (*pairwise(page), *pairwise(page[::-1])):
        if (
            id(neighbour) in first_cell_ends
            and isinstance(neighbour, TextLine)
            and isinstance(line, TextLine)
        ):
            is_close = (
                max(line.top - neighbour.bottom, neighbour.top - line.bottom) < 1.5 * line.size
            )
            is_no_heading = line.size <= neighbour.size
            if is_close and is_no_heading and line.cells[0][1] > first_cell_ends[id(neighbour)]:
                first_cell_ends.setdefault(id(line), first_cell_ends[id(neighbour)])
    return set(first_cell_ends)


def _join_wrapped_rows(rows: list[list[str]], lines: list[TextLine]) -> list[list[str]]:
    """Join the lines of a table's wrapped cells.

    Lines that are close together form one row, unless each has text in the first column.
    """
    joined = rows[:1]
    for row, (before, line) in zip(rows[1:], pairwise(lines), strict=True):
        is_close = line.top - before.bottom < 0.6 * line.size
        if is_close and not (row[0] and joined[-1][0]):
            joined[-1] = [_join_wrapped(*pair) for pair in zip(joined[-1], row, strict=True)]
        else:
            joined.append(row)
    return joined


def _join_wrapped(text: str, more: str) -> str:
    """Join two lines with a space, or with none in Chinese or after a hyphen."""
    is_tight = _CHINESE.search(text[-1:] + more[:1]) or re.search(r"\w-$", text)
    return (text + more if is_tight else f"{text} {more}").strip()


def _joined_tables(parts: list[Part]) -> list[Part]:
    """Merge each table that continues over a page break into one."""
    joined: list[Part] = []
    for part in parts:
        last = joined[-1] if joined else None
        if isinstance(part, Table) and isinstance(last, Table):
            is_alike = len(part.rows[0]) == len(last.rows[0])
            if is_alike and (
                part.rows[0] == last.rows[0] or re.search(r"\d", "".join(part.rows[0]))
            ):
                last.rows.extend(row for row in part.rows if row != last.rows[0])
                continue
        joined.append(part)
    return joined


def _blocks(parts: list[Part]) -> list[Block]:
    """Turn lines into headings, by font size and weight, and join the rest into paragraphs."""
    lines = [part for part in parts if isinstance(part, TextLine)]
    chars_by_style = Counter[tuple[float, bool]]()
    for line in lines:
        chars_by_style[line.size, line.bold] += len(line.text)
    body_size, body_is_bold = max(
        chars_by_style, key=lambda style: chars_by_style[style], default=(0, False)
    )
    heading_sizes = sorted(
        {line.size for line in lines if line.size > 1.08 * body_size}, reverse=True
    )
    full_length = 0.75 * max((text_size(line.text) for line in lines), default=0)

    plain_headings = _plain_headings(parts, full_length)

    def level(line: TextLine) -> int | None:
        if re.search(r"[.。!！]$", line.text) or re.match(QUESTION_MARKER, line.text):
            return None
        if line.size in heading_sizes:
            return min(heading_sizes.index(line.size) + 1, 6)
        is_short = text_size(line.text) < LONGEST_BOLD_HEADING and not is_a_sentence(line.text)
        plain_level = PLAIN_LEVEL if id(line) in plain_headings else None
        return BOLD_LEVEL if line.bold and not body_is_bold and is_short else plain_level

    blocks: list[Block] = []
    for before, part in pairwise([None, *parts]):
        last = blocks[-1] if blocks else None
        if not isinstance(part, TextLine):
            if part:
                blocks.append(part)
        elif heading_level := level(part):
            blocks.append(Heading(heading_level, part.text))
        elif (
            isinstance(before, TextLine)
            and isinstance(last, str)
            and _continues_sentence(before, part, full_length)
        ):
            blocks[-1] = _join_wrapped(last, part.text)
        else:
            blocks.append(part.text)
    return blocks


def _plain_headings(parts: list[Part], full_length: float) -> set[int]:
    """Return the `id()` of each line that only the space above it shows to be a heading.

    A line with a figure, such as "Orders over £50", counts only if one without is set the same way.
    """
    found = []
    for before, line, after in zip([None, *parts], parts, parts[1:], strict=False):
        if not (isinstance(line, TextLine) and isinstance(after, TextLine)):
            continue
        above = line.top - before.bottom if isinstance(before, TextLine) else math.inf
        is_set_apart = 0 <= after.top - line.bottom < above - line.size / 2
        is_a_phrase = not (
            line.text.endswith((":", "：")) or _continues_sentence(line, after, full_length)
        )
        if is_set_apart and is_a_phrase and may_head(line.text, after.text):
            found.append(line)
    styles = {(line.size, line.bold) for line in found if not re.search(r"\d", line.text)}
    return {id(line) for line in found if (line.size, line.bold) in styles}


def _continues_sentence(before: TextLine, line: TextLine, full_length: float) -> bool:
    """Return whether `line` continues the sentence of the line `before`.

    A line of `full_length` or more is taken to have reached the right margin.
    """
    is_close = line.top - before.bottom < before.size
    has_ended = re.search(r"[.。!！?？]$", before.text)
    goes_on = line.text[:1].islower() or (text_size(before.text) >= full_length and not has_ended)
    return is_close and goes_on and not _NEW_ITEM.match(line.text)
