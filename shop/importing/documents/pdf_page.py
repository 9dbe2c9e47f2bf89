"""Extracting the visible lines of text and the ruled tables from one page of a PDF."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import partial
from itertools import pairwise, takewhile
from typing import Any

from pdfplumber.page import Page
from pdfplumber.utils.text import extract_text

from regulars.shop.importing.documents.blocks import Table, superscript_text, with_link
from regulars.shop.importing.files.report import Report
from regulars.storage.errors import InputError
from regulars.text.locales import Message
from regulars.text.words import normalize_unicode

PdfObject = dict[str, Any]
"""A character, line, rectangle or link as pdfplumber gives it, with its bounding box."""
Box = tuple[float, float, float, float]
"""A bounding box: left, top, right and bottom."""

COLUMN_GAP = 1.5
"""A gap wider than this many font sizes separates two cells of a line."""
TIGHT_GAP = 0.2
"""The gap that separates cells between Latin characters with no space character between them.

It applies only on a page that normally draws its spaces as characters.
"""
MAX_UNKNOWN_SHARE = 0.2
"""A page is refused if more than this share of its characters cannot be decoded."""
# Fonts give ligatures for "fi", and radicals for the Chinese characters that look the same.
_LOOKALIKE = re.compile("[\u2f00-\u2fdf\ufb00-\ufb06]")
# Unicode gives no such mapping for the simplified radicals.
_RADICALS = str.maketrans(
    "⺠⻄⻅⻆⻉⻋⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻬⻮⻰⻳",
    "民西见角贝车长门青韦页风飞食马骨鬼鱼鸟卤麦黄齐齿龙龟",
)
_WHITE = ((1,), (1, 1, 1), (0, 0, 0, 0))
"""White in greyscale, RGB and CMYK."""


@dataclass(frozen=True)
class TextLine:
    """One line of text on a page, with its position and font."""

    cells: list[tuple[str, float, float]]
    """The parts between wide gaps, each as (text, left edge, right edge)."""
    top: float
    bottom: float
    size: float
    bold: bool

    @property
    def text(self) -> str:
        return " ".join(text for text, _, _ in self.cells)


def read_page(page: Page, report: Report) -> list[TextLine | Table]:
    """Return the page's lines and tables from top to bottom, without hidden or struck-out text."""
    unknown = [char for char in page.chars if char["text"].startswith("(cid:")]
    if len(unknown) > MAX_UNKNOWN_SHARE * len(page.chars):
        raise InputError(Message("error.document.unknown_fonts", page=page.page_number))
    for char in unknown:
        report.skip(Message("error.skipped.unknown_signs", page=page.page_number))
        char["text"] = "\ufffd"
    spaces = [char["text"].isspace() for char in page.chars]
    writes_spaces = sum(spaces) > len(spaces) / 25
    for char, follows_space in zip(page.chars, [True, *spaces], strict=False):
        char["has_no_space"] = writes_spaces and not follows_space
    page = page.dedupe_chars()  # bold is often drawn twice
    strokes = [
        shape for shape in (*page.lines, *page.rects) if shape["height"] < 2 < shape["width"]
    ]
    strikeout_annotations = [
        annotation
        for annotation in page.annots
        if "StrikeOut" in str(annotation["data"].get("Subtype"))
    ]
    backgrounds = [
        filled for filled in (*page.rects, *page.curves) if filled["fill"] and not _is_white(filled)
    ] + page.images
    strikes: set[int] = set()
    for char in page.chars:
        struck_by = [stroke for stroke in strokes if _strikes(stroke, char)] + [
            annotation for annotation in strikeout_annotations if _covers(annotation, char)
        ]
        is_white_on_white = _is_white(char) and not any(
            _covers(background, char) for background in backgrounds
        )
        if struck_by or is_white_on_white or char["size"] < 2 or not _is_in(page.bbox, char):
            if char["text"].strip():
                report.skip(
                    Message("error.skipped.struck_text")
                    if struck_by
                    else Message("error.skipped.hidden_text")
                )
            char["text"] = ""
            strikes.update(map(id, struck_by))
    _lower_superscript(page)
    _add_links(page)
    page = page.filter(lambda element: element.get("text") != "" and id(element) not in strikes)

    tables = [
        candidate
        for candidate in page.find_tables()
        if len(candidate.rows) > 1 and len(candidate.columns) > 1
    ]
    rest = page.filter(lambda element: not any(_is_in(table.bbox, element) for table in tables))
    lines = rest.extract_text_lines(return_chars=True, x_tolerance_ratio=0.15)
    placed: list[tuple[float, TextLine | Table]] = [(line["top"], _line(line)) for line in lines]
    placed += [(table.bbox[1], _table(table, page)) for table in tables]
    return [part for _, part in sorted(placed, key=lambda pair: pair[0])]


def _lower_superscript(page: Page) -> None:
    """Move raised characters down to their line, marking digits as `superscript_text` does."""
    chars = page.chars
    for index, (before, char) in enumerate(pairwise(chars), 1):
        is_beside = abs(char["x0"] - before["x1"]) < before["size"] / 4
        is_above = 0.1 < (before["bottom"] - char["bottom"]) / (before["size"] or 1) < 0.8
        if is_beside and is_above and char["size"] < 0.9 * before["size"]:
            run = list(takewhile(partial(_has_same_size_and_top, char), chars[index : index + 4]))
            preceding = "".join(member["text"] for member in chars[max(index - 20, 0) : index])
            replacement = superscript_text(preceding, "".join(member["text"] for member in run))
            for member in run:
                member.update(text="", **{key: before[key] for key in ("top", "bottom", "doctop")})
            char.update(text=replacement, x1=run[-1]["x1"])


def _has_same_size_and_top(char: PdfObject, other: PdfObject) -> bool:
    return bool(other["size"] == char["size"] and other["top"] == char["top"])


def _add_links(page: Page) -> None:
    """Append each link's address to its last character."""
    links = page.hyperlinks
    for link, following in zip(links, [*links[1:], None], strict=False):
        chars = [char for char in page.chars if _covers(link, char) and char["text"].strip()]
        wraps = following is not None and following["uri"] == link["uri"]
        text = "".join(char["text"] for char in chars)
        if chars and not wraps and (linked_text := with_link(text, link["uri"])).startswith(text):
            chars[-1]["text"] += linked_text[len(text) :]


def _line(line: PdfObject) -> TextLine:
    """Convert a line from pdfplumber, splitting it into cells at wide gaps."""
    # A character that stands for several letters is given once for each.
    chars = [*{id(char): char for char in line["chars"] if char["text"].strip()}.values()]
    size = Counter(round(char["size"], 1) for char in chars).most_common(1)[0][0]
    groups = [[chars[0]]]
    for char in chars[1:]:
        is_latin = (groups[-1][-1]["text"][-1] + char["text"][0]).isascii()
        min_gap = TIGHT_GAP if is_latin and char["has_no_space"] else COLUMN_GAP
        if char["x0"] - groups[-1][-1]["x1"] > min_gap * size:
            groups.append([])
        groups[-1].append(char)
    cells = [(_text(group), group[0]["x0"], group[-1]["x1"]) for group in groups]
    bold = all(re.search("bold|black|heavy", char["fontname"], re.IGNORECASE) for char in chars)
    return TextLine(cells, line["top"], line["bottom"], size, bold)


def _table(table: Any, page: Page) -> Table:
    """Convert a table from pdfplumber, repeating a merged cell in every position that it covers."""
    lefts, tops = (sorted({box[side] for box in table.cells}) for side in (0, 1))
    rows = [[""] * len(lefts) for _ in tops]
    inside = [char for char in page.chars if _is_in(table.bbox, char)]
    for box in table.cells:
        text = _text([char for char in inside if _is_in(box, char)])
        for r in (r for r, top in enumerate(tops) if box[1] <= top < box[3]):
            for c in (c for c, left in enumerate(lefts) if box[0] <= left < box[2]):
                rows[r][c] = text
    return Table(rows)


def _text(chars: list[PdfObject]) -> str:
    """Return the characters as one line of text, with ligatures and radicals replaced."""
    text = extract_text(chars, x_tolerance_ratio=0.15)
    text = re.sub(r"(?<=[^\0-\u2e7f])\n(?=[^\0-\u2e7f])", "", text).replace("\n", " ")
    return _LOOKALIKE.sub(lambda found: normalize_unicode(found[0]), text).translate(_RADICALS)


def _is_in(box: Box, element: PdfObject) -> bool:
    """Return whether the centre of `element` is in the box."""
    x, y = (element["x0"] + element["x1"]) / 2, (element["top"] + element["bottom"]) / 2
    return bool(box[0] <= x < box[2] and box[1] <= y < box[3])


def _covers(element: PdfObject, char: PdfObject) -> bool:
    return _is_in((element["x0"], element["top"], element["x1"], element["bottom"]), char)


def _strikes(stroke: PdfObject, char: PdfObject) -> bool:
    """Return whether a thin line runs through the character, and not under it."""
    depth = ((stroke["top"] + stroke["bottom"]) / 2 - char["top"]) / (char["height"] or 1)
    return bool(0.3 < depth < 0.68 and stroke["x0"] < (char["x0"] + char["x1"]) / 2 < stroke["x1"])


def _is_white(element: PdfObject) -> bool:
    colour = element["non_stroking_color"]
    return (tuple(colour) if isinstance(colour, list | tuple) else (colour,)) in _WHITE
