"""The headings, paragraphs and tables of a PDF, told by how its lines are set."""

import logging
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
from regulars.shop.importing.documents.headings import BOLD, is_a_sentence, with_typed_headings
from regulars.shop.importing.documents.pdf_page import TextLine, read_page
from regulars.shop.importing.documents.sections import QUESTION, size
from regulars.shop.importing.files.report import Report
from regulars.storage.errors import InputError
from regulars.text.numbers import NUMERAL
from regulars.text.words import HAN

Part = TextLine | Table

SHORTEST_LINE_OF_PROSE = 36
LONGEST_BOLD_HEADING = 100

_NEW_ITEM = re.compile(
    rf"{QUESTION}|(?:A|Answer|答|回答) ?\d*[:：]|[•●▪·*-] |[•●▪]|\d+[.)] "
    rf"|{NUMERAL}+、|第.{{1,4}}[条章]|[（(]{NUMERAL}+[)）]"
)
_CHINESE = re.compile(f"[{HAN}\u3000-\u303f\uff00-\uffef]")
# With every number as 0. The last two are what a browser adds as it prints.
_PAGE_NUMBER = re.compile(
    r"(?i:page )?[-– ]*0(?: ?(?:/|of) ?0)?[-– ]*|第 ?0 ?页.{0,8}|\w+://\S+ 0/0|0/0/0,? 0:0\b.*"
)


def pdf_blocks(data: bytes, report: Report) -> list[Block]:
    logging.getLogger("pdfminer").setLevel(logging.ERROR)  # it warns of every flaw that it mends
    pages = []
    try:
        with pdfplumber.open(BytesIO(data)) as pdf:
            for page in pdf.pages:
                pages.append(read_page(page, report))
                page.close()
    except PdfminerException as error:
        if isinstance(error.args[0], PDFPasswordIncorrect):
            raise InputError("The PDF is encrypted. Save a copy without its password.") from None
        raise
    if not any(pages):
        raise InputError("The PDF has no text, so it is probably scanned. Run OCR on it first.")
    if blank := [str(number) for number, page in enumerate(pages, 1) if not page]:
        report.skip(f"p. {', '.join(blank)}, with no text. If that is a scan, run OCR first")
    parts = [part for page in _without_margins(pages) for part in _with_columns(page, report)]
    return list(with_typed_headings(_blocks(_joined_tables(parts)), bare_lines=True))


def _without_margins(pages: list[list[Part]]) -> list[list[Part]]:
    """The pages without their numbers, and without a first or last line that most of them have."""

    def mark(part: Part) -> tuple[str, int] | None:
        if not isinstance(part, TextLine):
            return None
        return re.sub(r"\d+", "0", part.text), round(part.top)

    seen = Counter(one for page in pages for one in {*map(mark, page[:1] + page[-1:])})

    def is_margin(part: Part) -> bool:
        found = mark(part)
        repeats = seen[found] > max(len(pages) / 2, 1)
        return found is not None and (repeats or bool(_PAGE_NUMBER.fullmatch(found[0])))

    return [
        [
            p
            for at, p in enumerate(page)
            if 0 < at < len(page) - 1 or len(page) == 1 or not is_margin(p)
        ]
        for page in pages
    ]


def _with_columns(page: list[Part], report: Report) -> Iterator[Part]:
    """The page, with each run of lines that has wide gaps read as a table or as columns of text."""
    in_columns = _in_columns(page)
    for has_gaps, group in groupby(page, lambda part: id(part) in in_columns):
        run = list(group)
        lines = [part for part in run if isinstance(part, TextLine)]
        if not has_gaps or len(run) < 2 or all(_NEW_ITEM.match(f"{n.cells[0][0]} ") for n in lines):
            yield from run
            continue
        columns = max(lines, key=lambda line: len(line.cells)).cells
        rows = [[""] * len(columns) for _ in lines]
        for row, line in zip(rows, lines, strict=True):
            for text, left, right in line.cells:
                shared = [min(right, end) - max(left, start) for _, start, end in columns]
                at = shared.index(max(shared))
                row[at] = f"{row[at]} {text}".strip()
        longest = [max(size(row[at]) for row in rows) for at in range(len(columns))]
        if min(longest) < SHORTEST_LINE_OF_PROSE:
            report.note(
                "A table has no ruled lines, so its columns are guessed. Word or HTML is surer"
            )
            yield Table(_unwrapped(rows, lines))
            continue
        for at, (_, left, right) in enumerate(columns):
            for row, line in zip(rows, lines, strict=True):
                if row[at]:
                    yield replace(line, cells=[(row[at], left, right)])


def _in_columns(page: list[Part]) -> set[int]:
    """The `id()` of each line that has gaps, or that carries on a later cell of one that has."""
    edges = {id(p): p.cells[0][2] for p in page if isinstance(p, TextLine) and len(p.cells) > 1}
    for near, line in (*pairwise(page), *pairwise(page[::-1])):
        if id(near) in edges and isinstance(near, TextLine) and isinstance(line, TextLine):
            is_close = max(line.top - near.bottom, near.top - line.bottom) < 1.5 * line.size
            is_no_heading = line.size <= near.size
            if is_close and is_no_heading and line.cells[0][1] > edges[id(near)]:
                edges.setdefault(id(line), edges[id(near)])
    return set(edges)


def _unwrapped(rows: list[list[str]], lines: list[TextLine]) -> list[list[str]]:
    """A table's rows, with the lines of a wrapped cell joined. Lines close together are one row,
    unless each has something in the first column."""
    joined = rows[:1]
    for row, (before, line) in zip(rows[1:], pairwise(lines), strict=True):
        is_close = line.top - before.bottom < 0.6 * line.size
        if is_close and not (row[0] and joined[-1][0]):
            joined[-1] = [_run_on(*pair) for pair in zip(joined[-1], row, strict=True)]
        else:
            joined.append(row)
    return joined


def _run_on(text: str, more: str) -> str:
    is_tight = _CHINESE.search(text[-1:] + more[:1]) or re.search(r"\w-$", text)
    return (text + more if is_tight else f"{text} {more}").strip()


def _joined_tables(parts: list[Part]) -> list[Part]:
    """The parts, with a table that runs over a page made one."""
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
    lines = [part for part in parts if isinstance(part, TextLine)]
    usual = Counter[tuple[float, bool]]()
    for line in lines:
        usual[line.size, line.bold] += len(line.text)
    body_size, body_is_bold = max(usual, key=lambda style: usual[style], default=(0, False))
    larger = sorted({line.size for line in lines if line.size > 1.08 * body_size}, reverse=True)
    full = 0.75 * max((size(line.text) for line in lines), default=0)

    def level(line: TextLine) -> int | None:
        if re.search(r"[.。!！]$", line.text) or re.match(QUESTION, line.text):
            return None
        if line.size in larger:
            return min(larger.index(line.size) + 1, 6)
        is_short = size(line.text) < LONGEST_BOLD_HEADING and not is_a_sentence(line.text)
        return BOLD if line.bold and not body_is_bold and is_short else None

    blocks: list[Block] = []
    for before, part in pairwise([None, *parts]):
        last = blocks[-1] if blocks else None
        if not isinstance(part, TextLine):
            if part:
                blocks.append(part)
        elif own := level(part):
            blocks.append(Heading(own, part.text))
        elif isinstance(before, TextLine) and isinstance(last, str) and _wraps(before, part, full):
            blocks[-1] = _run_on(last, part.text)
        else:
            blocks.append(part.text)
    return blocks


def _wraps(before: TextLine, line: TextLine, full: float) -> bool:
    """Whether `line` goes on with the sentence of the one before."""
    is_close = line.top - before.bottom < before.size
    has_ended = re.search(r"[.。!！?？]$", before.text)
    goes_on = line.text[:1].islower() or (size(before.text) >= full and not has_ended)
    return is_close and goes_on and not _NEW_ITEM.match(line.text)
