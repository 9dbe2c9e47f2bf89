"""The headings, paragraphs and tables of a Word document, in order."""

import re
from io import BytesIO
from typing import Any

from docx import Document
from docx.oxml.ns import qn

from regulars.storage.errors import InputError
from regulars.tools.knowledge.documents.sections import Block, Heading

_OLD_OR_ENCRYPTED = b"\xd0\xcf\x11\xe0"
_MARKS = {qn("w:tab"): " ", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:noBreakHyphen"): "-"}
# python-docx's own `text` leaves out tracked insertions, content controls and text boxes.
_SHOWN = (
    ".//w:r[not(ancestor::w:del or ancestor::w:moveFrom or ancestor::*[local-name()='Fallback'])]/*"
)


def word_blocks(data: bytes) -> list[Block]:
    if data.startswith(_OLD_OR_ENCRYPTED):
        raise InputError("The file is encrypted, or a renamed .doc. Save it as a plain .docx.")
    document = Document(BytesIO(data))
    levels = {style.style_id: _style_level(style) for style in document.styles}
    blocks: list[Block] = []
    for element in _children(document.element.body, "w:p", "w:tbl"):
        if element.tag == qn("w:tbl"):
            blocks.append("\n".join(map(_row, _children(element, "w:tr"))))
            continue
        level = _outline_level(element) or levels.get(element.style)
        blocks.append(_text(element) if level is None else Heading(level, _text(element)))
    return blocks


def _children(parent: Any, *names: str) -> list[Any]:
    """The nearest descendants with these names, through whatever wraps them."""
    tags = [qn(name) for name in names]
    return [
        found
        for child in parent
        for found in ([child] if child.tag in tags else _children(child, *names))
    ]


def _row(row: Any) -> str:
    cells = (" ".join(map(_text, _children(cell, "w:p"))) for cell in _children(row, "w:tc"))
    return " | ".join(" ".join(cell.split()) for cell in cells)


def _text(paragraph: Any) -> str:
    return "".join(
        (part.text or "") if part.tag == qn("w:t") else _MARKS.get(part.tag, "")
        for part in paragraph.xpath(_SHOWN)
    )


def _style_level(style: Any) -> int | None:
    if named := re.fullmatch(r"(?:heading|标题) ?(\d)|title|标题", (style.name or "").lower()):
        return int(named[1] or 0)
    return _outline_level(style.element)


def _outline_level(element: Any) -> int | None:
    # Word counts from 0, and gives 9 to body text.
    levels = [int(value) for value in element.xpath("./w:pPr/w:outlineLvl/@w:val")]
    return levels[0] + 1 if levels and levels[0] < 9 else None
