"""One page of a PDF, as the lines and ruled tables that can be seen on it."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import partial
from itertools import pairwise, takewhile
from typing import Any

from pdfplumber.page import Page
from pdfplumber.utils.text import extract_text

from regulars.shop.importing.documents.blocks import Table, raised, with_link
from regulars.shop.importing.files.report import Report
from regulars.storage.errors import InputError
from regulars.text.words import normalize_unicode

PdfObject = dict[str, Any]
"""A character, line, rectangle or link, with its box."""
Box = tuple[float, float, float, float]

COLUMN_GAP = 1.5
"""In font sizes. A wider gap in a line parts two cells."""
TIGHT_GAP = 0.2
"""The same, where a page that writes its spaces has none."""
UNKNOWN_SHARE = 0.2
# Fonts give ligatures for "fi", and radicals for the Chinese characters that look the same.
_LOOKALIKE = re.compile("[\u2f00-\u2fdf\ufb00-\ufb06]")
# Unicode gives no such mapping for the simplified radicals.
_RADICALS = str.maketrans(
    "⺠⻄⻅⻆⻉⻋⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻬⻮⻰⻳",
    "民西见角贝车长门青韦页风飞食马骨鬼鱼鸟卤麦黄齐齿龙龟",
)
_WHITE = ((1,), (1, 1, 1), (0, 0, 0, 0))


@dataclass(frozen=True)
class TextLine:
    """`cells` are its parts between wide gaps, each with where it begins and ends."""

    cells: list[tuple[str, float, float]]
    top: float
    bottom: float
    size: float
    bold: bool

    @property
    def text(self) -> str:
        return " ".join(text for text, _, _ in self.cells)


def read_page(page: Page, report: Report) -> list[TextLine | Table]:
    """What is on the page, from top to bottom."""
    unknown = [char for char in page.chars if char["text"].startswith("(cid:")]
    if len(unknown) > UNKNOWN_SHARE * len(page.chars):
        raise InputError(
            f"The fonts of p. {page.page_number} do not say which letters they draw."
            " Export the PDF again, or run OCR on it."
        )
    for char in unknown:
        report.skip(f"some signs on p. {page.page_number}, whose font does not say what they are")
        char["text"] = "\ufffd"
    spaces = [char["text"].isspace() for char in page.chars]
    writes_spaces = sum(spaces) > len(spaces) / 25
    for char, is_after_one in zip(page.chars, [True, *spaces], strict=False):
        char["has_no_space"] = writes_spaces and not is_after_one
    page = page.dedupe_chars()  # bold is often drawn twice
    strokes = [one for one in (*page.lines, *page.rects) if one["height"] < 2 < one["width"]]
    struck = [a for a in page.annots if "StrikeOut" in str(a["data"].get("Subtype"))]
    grounds = [
        r for r in (*page.rects, *page.curves) if r["fill"] and not _is_white(r)
    ] + page.images
    strikes: set[int] = set()
    for char in page.chars:
        through = [s for s in strokes if _strikes(s, char)] + [
            a for a in struck if _covers(a, char)
        ]
        is_blank = _is_white(char) and not any(_covers(ground, char) for ground in grounds)
        if through or is_blank or char["size"] < 2 or not _is_in(page.bbox, char):
            if char["text"].strip():
                report.skip("struck-out text" if through else "hidden text")
            char["text"] = ""
            strikes.update(map(id, through))
    _lower_superscript(page)
    _add_links(page)
    page = page.filter(lambda thing: thing.get("text") != "" and id(thing) not in strikes)

    tables = [t for t in page.find_tables() if len(t.rows) > 1 and len(t.columns) > 1]
    rest = page.filter(lambda thing: not any(_is_in(table.bbox, thing) for table in tables))
    lines = rest.extract_text_lines(return_chars=True, x_tolerance_ratio=0.15)
    placed: list[tuple[float, TextLine | Table]] = [(line["top"], _line(line)) for line in lines]
    placed += [(table.bbox[1], _table(table, page)) for table in tables]
    return [part for _, part in sorted(placed, key=lambda pair: pair[0])]


def _lower_superscript(page: Page) -> None:
    """Put raised digits on the line of the number that they follow, and apart from it."""
    chars = page.chars
    for at, (before, char) in enumerate(pairwise(chars), 1):
        is_beside = abs(char["x0"] - before["x1"]) < before["size"] / 4
        is_above = 0.1 < (before["bottom"] - char["bottom"]) / (before["size"] or 1) < 0.8
        if is_beside and is_above and char["size"] < 0.9 * before["size"]:
            run = list(takewhile(partial(_is_set_like, char), chars[at : at + 4]))
            words = "".join(one["text"] for one in chars[max(at - 20, 0) : at])
            spelt = raised(words, "".join(one["text"] for one in run))
            for one in run:
                one.update(text="", **{key: before[key] for key in ("top", "bottom", "doctop")})
            char.update(text=spelt, x1=run[-1]["x1"])


def _is_set_like(char: PdfObject, other: PdfObject) -> bool:
    return bool(other["size"] == char["size"] and other["top"] == char["top"])


def _add_links(page: Page) -> None:
    """Put each link's address after its last character."""
    links = page.hyperlinks
    for link, following in zip(links, [*links[1:], None], strict=False):
        chars = [char for char in page.chars if _covers(link, char) and char["text"].strip()]
        wraps = following is not None and following["uri"] == link["uri"]
        text = "".join(char["text"] for char in chars)
        if chars and not wraps and (worded := with_link(text, link["uri"])).startswith(text):
            chars[-1]["text"] += worded[len(text) :]


def _line(line: PdfObject) -> TextLine:
    # A character that stands for several letters is given once for each.
    chars = [*{id(char): char for char in line["chars"] if char["text"].strip()}.values()]
    size = Counter(round(char["size"], 1) for char in chars).most_common(1)[0][0]
    groups = [[chars[0]]]
    for char in chars[1:]:
        is_latin = (groups[-1][-1]["text"][-1] + char["text"][0]).isascii()
        least = TIGHT_GAP if is_latin and char["has_no_space"] else COLUMN_GAP
        if char["x0"] - groups[-1][-1]["x1"] > least * size:
            groups.append([])
        groups[-1].append(char)
    cells = [(_text(group), group[0]["x0"], group[-1]["x1"]) for group in groups]
    bold = all(re.search("bold|black|heavy", char["fontname"], re.IGNORECASE) for char in chars)
    return TextLine(cells, line["top"], line["bottom"], size, bold)


def _table(table: Any, page: Page) -> Table:
    """The table, with each cell's text in every place of the grid that its box covers."""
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
    text = extract_text(chars, x_tolerance_ratio=0.15)
    text = re.sub(r"(?<=[^\0-\u2e7f])\n(?=[^\0-\u2e7f])", "", text).replace("\n", " ")
    return _LOOKALIKE.sub(lambda found: normalize_unicode(found[0]), text).translate(_RADICALS)


def _is_in(box: Box, thing: PdfObject) -> bool:
    """Whether the middle of `thing` is in the box."""
    x, y = (thing["x0"] + thing["x1"]) / 2, (thing["top"] + thing["bottom"]) / 2
    return bool(box[0] <= x < box[2] and box[1] <= y < box[3])


def _covers(thing: PdfObject, char: PdfObject) -> bool:
    return _is_in((thing["x0"], thing["top"], thing["x1"], thing["bottom"]), char)


def _strikes(stroke: PdfObject, char: PdfObject) -> bool:
    """Whether a thin line runs through the character, and not under it."""
    depth = ((stroke["top"] + stroke["bottom"]) / 2 - char["top"]) / (char["height"] or 1)
    return bool(0.3 < depth < 0.68 and stroke["x0"] < (char["x0"] + char["x1"]) / 2 < stroke["x1"])


def _is_white(thing: PdfObject) -> bool:
    colour = thing["non_stroking_color"]
    return (tuple(colour) if isinstance(colour, list | tuple) else (colour,)) in _WHITE
