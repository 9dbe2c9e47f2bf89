"""The headings, paragraphs and tables of a Word document, in order."""

import re
from io import BytesIO
from itertools import zip_longest
from typing import Any

from docx import Document
from docx.oxml.ns import qn

from regulars.shop.importing.documents.blocks import (
    WIDEST_SPAN,
    Block,
    Heading,
    Table,
    raised,
    with_link,
)
from regulars.shop.importing.documents.headings import BOLD, is_a_sentence, with_typed_headings
from regulars.shop.importing.files.report import Report
from regulars.storage.errors import InputError

LONGEST_BOLD_HEADING = 80

_OLD_OR_ENCRYPTED = b"\xd0\xcf\x11\xe0"
_MARKS = {qn("w:tab"): " ", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:noBreakHyphen"): "-"}
# python-docx's own `text` leaves out tracked insertions, content controls and text boxes.
_RUNS = (
    ".//w:r[not(ancestor::w:del or ancestor::w:moveFrom or ancestor::*[local-name()='Fallback'])]"
)
_UNSEEN = {"vanish": "hidden text", "strike": "struck-out text", "dstrike": "struck-out text"}
_FIELD_LINK = re.compile(r'HYPERLINK\s+"([^"]+)"')


def word_blocks(data: bytes, report: Report) -> list[Block]:
    if data.startswith(_OLD_OR_ENCRYPTED):
        raise InputError("The file is encrypted, or a renamed .doc. Save it as a plain .docx.")
    return list(
        with_typed_headings(_Reader(Document(BytesIO(data)), report).blocks(), bare_lines=False)
    )


class _Reader:
    def __init__(self, document: Any, report: Report) -> None:
        self._document = document
        self._report = report
        self._styles = {style.style_id: style for style in document.styles}

    def blocks(self) -> list[Block]:
        levels = {name: _style_level(style) for name, style in self._styles.items()}
        blocks: list[Block] = []
        for element in _children(self._document.element.body, "w:p", "w:tbl"):
            if element.tag == qn("w:tbl"):
                blocks.append(self._table(element))
                continue
            text = self._text(element)
            level = _outline_level(element) or levels.get(element.style)
            if level is None and self._is_bold_line(element, text):
                level = BOLD
            blocks.append(text if level is None else Heading(level, text))
        return blocks

    def _table(self, table: Any) -> Table:
        rows: list[list[str]] = []
        for row in _children(table, "w:tr"):
            cells = [""] * min(row.grid_before, WIDEST_SPAN)
            for cell in _children(row, "w:tc"):
                text = " ".join(" ".join(map(self._text, _children(cell, "w:p"))).split())
                if cell.vMerge == "continue" and rows and len(cells) < len(rows[-1]):
                    text = rows[-1][len(cells)]
                elif cells and cell.xpath("./w:tcPr/w:hMerge[not(@w:val='restart')]"):
                    text = cells[-1]
                cells += [text] * min(cell.grid_span, WIDEST_SPAN)
            rows.append(cells)
        width = max(map(len, rows), default=0)
        return Table([row + [""] * (width - len(row)) for row in rows])

    def _text(self, paragraph: Any) -> str:
        """The paragraph's words. A link is an element around its runs, or a field among them."""
        text = ""
        field = ""
        start = 0  # where the text of the current link begins
        runs = paragraph.xpath(_RUNS)
        for run, following in zip_longest(runs, runs[1:]):
            around = run.getparent()
            kinds = run.xpath("./w:fldChar/@w:fldCharType")
            field += "".join(run.xpath("./w:instrText/text()"))
            if "separate" in kinds or run is around.find(qn("w:r")):
                start = len(text)
            words = self._words(run, paragraph)
            is_raised = run.xpath("./w:rPr/w:vertAlign[@w:val='superscript']")
            text += raised(text, words) if is_raised else words
            if "end" in kinds:
                address = "".join(_FIELD_LINK.findall(field)[:1])
                field = ""
            else:
                is_last = following is None or following.getparent() is not around
                address = self._address(around) if is_last else ""
            text = text[:start] + with_link(text[start:], address)
        return text

    def _words(self, run: Any, paragraph: Any) -> str:
        words = "".join(
            (p.text or "") if p.tag == qn("w:t") else _MARKS.get(p.tag, "") for p in run
        )
        unseen = [what for mark, what in _UNSEEN.items() if self._has(mark, run, paragraph)]
        if unseen and words.strip():
            self._report.skip(unseen[0])
        return "" if unseen else words

    def _address(self, element: Any) -> str:
        if element.tag == qn("w:fldSimple"):
            return "".join(_FIELD_LINK.findall(element.get(qn("w:instr"), ""))[:1])
        relation = self._document.part.rels.get(element.get(qn("r:id")))
        return str(relation.target_ref) if relation and element.tag == qn("w:hyperlink") else ""

    def _has(self, mark: str, run: Any, paragraph: Any) -> bool:
        """Whether the run has a format: of its own, by its style, or by its paragraph's."""
        styles = (self._styles.get(name) for name in (run.style, paragraph.style))
        for holder in (run, *(style.element for style in styles if style is not None)):
            found = holder.find(f"{qn('w:rPr')}/{qn(f'w:{mark}')}")
            if found is not None:
                return found.get(qn("w:val")) not in ("0", "false", "off")
        return False

    def _is_bold_line(self, paragraph: Any, text: str) -> bool:
        if not text.strip() or len(text) > LONGEST_BOLD_HEADING:
            return False
        runs = [run for run in paragraph.xpath(_RUNS) if run.text.strip()]
        return not is_a_sentence(text) and all(self._has("b", run, paragraph) for run in runs)


def _children(parent: Any, *names: str) -> list[Any]:
    """The nearest descendants with these names, through whatever wraps them."""
    tags = [qn(name) for name in names]
    return [
        found
        for child in parent
        for found in ([child] if child.tag in tags else _children(child, *names))
    ]


def _style_level(style: Any) -> int | None:
    if named := re.fullmatch(r"(?:heading|标题) ?(\d)|title|标题", (style.name or "").lower()):
        return int(named[1] or 0)
    return _outline_level(style.element)


def _outline_level(element: Any) -> int | None:
    # Word counts from 0, and gives 9 to body text.
    levels = [int(value) for value in element.xpath("./w:pPr/w:outlineLvl/@w:val")]
    return levels[0] + 1 if levels and levels[0] < 9 else None
