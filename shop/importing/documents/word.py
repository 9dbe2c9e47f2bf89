"""Parsing a Word document (.docx) into headings, paragraphs and tables."""

import re
from io import BytesIO
from itertools import chain, repeat, zip_longest
from typing import Any

from docx import Document
from docx.oxml.ns import qn

from regulars.shop.importing.documents.blocks import (
    MAX_COLUMN_SPAN,
    Block,
    Heading,
    Table,
    superscript_text,
    with_link,
)
from regulars.shop.importing.documents.headings import (
    BOLD_LEVEL,
    StyledLine,
    is_a_sentence,
    styled_lines,
    with_bold_headings,
    with_guessed_headings,
)
from regulars.shop.importing.documents.labels import with_label_headings
from regulars.shop.importing.files.report import Report
from regulars.storage.errors import InputError
from regulars.text.locales import Message

LONGEST_BOLD_HEADING = 80

_OLD_OR_ENCRYPTED = b"\xd0\xcf\x11\xe0"
"""The first bytes of an OLE file, which an old .doc or an encrypted .docx is."""
_SPECIAL_CHARACTERS = {
    qn("w:tab"): " ",
    qn("w:br"): "\n",
    qn("w:cr"): "\n",
    qn("w:noBreakHyphen"): "-",
}
_RUNS = (
    ".//w:r[not(ancestor::w:del or ancestor::w:moveFrom or ancestor::*[local-name()='Fallback'])]"
)
"""The XPath of a paragraph's runs of text, without deleted ones.

It is needed because python-docx's own `text` leaves out tracked insertions, content controls and
text boxes.
"""
_SKIPPED_FORMATS = {
    "vanish": Message("error.skipped.hidden_text"),
    "strike": Message("error.skipped.struck_text"),
    "dstrike": Message("error.skipped.struck_text"),
}
_FIELD_LINK = re.compile(r'HYPERLINK\s+"([^"]+)"')


def word_blocks(data: bytes, report: Report) -> list[Block]:
    if data.startswith(_OLD_OR_ENCRYPTED):
        raise InputError(Message("error.document.encrypted_word"))
    blocks = with_label_headings(_Reader(Document(BytesIO(data)), report).blocks())
    return list(with_guessed_headings(blocks, bare_lines=False))


class _Reader:
    """Reads the blocks of one python-docx document from its XML."""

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
            text = self._paragraph_text(element)
            level = _outline_level(element) or levels.get(element.style)
            if level is None and self._is_bold_line(element, text):
                level = BOLD_LEVEL
            if level is not None:
                blocks.append(Heading(level, text))
            elif not element.xpath("./w:pPr/w:numPr"):
                blocks += with_bold_headings(self._lines(element, text))
            else:
                blocks.append(text)
        return blocks

    def _lines(self, paragraph: Any, text: str) -> list[StyledLine]:
        """Split a paragraph's `text`, which has its links written out, at its line breaks."""
        runs = styled_lines(
            (self._run_text(run, paragraph), self._has_format("b", run, paragraph))
            for run in paragraph.xpath(_RUNS)
        )
        pairs = zip(text.split("\n"), chain(runs, repeat(StyledLine("", False))), strict=False)
        return [styled._replace(text=line.strip()) for line, styled in pairs]

    def _table(self, table: Any) -> Table:
        rows: list[list[str]] = []
        for row in _children(table, "w:tr"):
            cells = [""] * min(row.grid_before, MAX_COLUMN_SPAN)
            for cell in _children(row, "w:tc"):
                text = " ".join(" ".join(map(self._paragraph_text, _children(cell, "w:p"))).split())
                if cell.vMerge == "continue" and rows and len(cells) < len(rows[-1]):
                    text = rows[-1][len(cells)]
                elif cells and cell.xpath("./w:tcPr/w:hMerge[not(@w:val='restart')]"):
                    text = cells[-1]
                cells += [text] * min(cell.grid_span, MAX_COLUMN_SPAN)
            rows.append(cells)
        width = max(map(len, rows), default=0)
        return Table([row + [""] * (width - len(row)) for row in rows])

    def _paragraph_text(self, paragraph: Any) -> str:
        """Return the paragraph's text with its links written out.

        A link is either an element around its runs, or a field that starts and ends among them.
        """
        text = ""
        field = ""
        start = 0  # where the text of the current link begins
        runs = paragraph.xpath(_RUNS)
        for run, following in zip_longest(runs, runs[1:]):
            parent = run.getparent()
            kinds = run.xpath("./w:fldChar/@w:fldCharType")
            field += "".join(run.xpath("./w:instrText/text()"))
            if "separate" in kinds or run is parent.find(qn("w:r")):
                start = len(text)
            run_text = self._run_text(run, paragraph)
            is_raised = run.xpath("./w:rPr/w:vertAlign[@w:val='superscript']")
            text += superscript_text(text, run_text) if is_raised else run_text
            if "end" in kinds:
                address = "".join(_FIELD_LINK.findall(field)[:1])
                field = ""
            else:
                is_last = following is None or following.getparent() is not parent
                address = self._link_address(parent) if is_last else ""
            text = text[:start] + with_link(text[start:], address)
        return text

    def _run_text(self, run: Any, paragraph: Any) -> str:
        """Return the run's text, or nothing if it is hidden or struck out."""
        run_text = "".join(
            (p.text or "") if p.tag == qn("w:t") else _SPECIAL_CHARACTERS.get(p.tag, "")
            for p in run
        )
        unseen = [
            what
            for format_name, what in _SKIPPED_FORMATS.items()
            if self._has_format(format_name, run, paragraph)
        ]
        if unseen and run_text.strip():
            self._report.skip(unseen[0])
        return "" if unseen else run_text

    def _link_address(self, element: Any) -> str:
        if element.tag == qn("w:fldSimple"):
            return "".join(_FIELD_LINK.findall(element.get(qn("w:instr"), ""))[:1])
        relation = self._document.part.rels.get(element.get(qn("r:id")))
        return str(relation.target_ref) if relation and element.tag == qn("w:hyperlink") else ""

    def _has_format(self, format_name: str, run: Any, paragraph: Any) -> bool:
        """Return whether the run has a format, directly or by its own or its paragraph's style."""
        styles = (self._styles.get(name) for name in (run.style, paragraph.style))
        for holder in (run, *(style.element for style in styles if style is not None)):
            setting = holder.find(f"{qn('w:rPr')}/{qn(f'w:{format_name}')}")
            if setting is not None:
                return setting.get(qn("w:val")) not in ("0", "false", "off")
        return False

    def _is_bold_line(self, paragraph: Any, text: str) -> bool:
        if not text.strip() or len(text) > LONGEST_BOLD_HEADING:
            return False
        runs = [run for run in paragraph.xpath(_RUNS) if run.text.strip()]
        return not is_a_sentence(text) and all(
            self._has_format("b", run, paragraph) for run in runs
        )


def _children(parent: Any, *names: str) -> list[Any]:
    """Return the nearest descendants with these tag names, looking through any wrappers."""
    tags = [qn(name) for name in names]
    return [
        descendant
        for child in parent
        for descendant in ([child] if child.tag in tags else _children(child, *names))
    ]


def _style_level(style: Any) -> int | None:
    if named := re.fullmatch(r"(?:heading|标题) ?(\d)|title|标题", (style.name or "").lower()):
        return int(named[1] or 0)
    return _outline_level(style.element)


def _outline_level(element: Any) -> int | None:
    # Word counts from 0, and gives 9 to body text.
    levels = [int(value) for value in element.xpath("./w:pPr/w:outlineLvl/@w:val")]
    return levels[0] + 1 if levels and levels[0] < 9 else None
