"""The text of an HTML page, without its scripts and menus."""

import codecs
import re
from collections.abc import Iterator, Sequence

from bs4 import BeautifulSoup
from bs4.dammit import EncodingDetector
from bs4.element import NavigableString, PageElement, PreformattedString, Tag

from regulars.memory.language.decoding import ENCODINGS
from regulars.memory.language.words import HAN
from regulars.tools.knowledge.documents.sections import Block, Heading

_UNREAD = re.compile("script|style|nav|title|template|noscript|svg|iframe|select")
_PARAGRAPH = re.compile(
    "p|div|section|article|main|aside|header|footer|blockquote|pre|ul|ol|dl|details|summary"
    "|figure|figcaption|caption|address|form|hr"
)
_HEADING = re.compile("h[1-6]")
_WRAP_IN_CHINESE = re.compile(rf"(?<=[{HAN}，。；、])[ \t]*\n\s*(?=[{HAN}])")
# Pages name these, and use characters that only their supersets have.
_SUPERSETS = {"gb2312": "gb18030", "gbk": "gb18030", "iso8859-1": "cp1252", "big5": "cp950"}


def page_blocks(html: str) -> list[Block]:
    page = _Page()
    for node, opens in _walk(BeautifulSoup(html, "html.parser")):
        if isinstance(node, Tag):
            page.tag(node.name, opens)
        elif isinstance(node, NavigableString) and not isinstance(node, PreformattedString):
            page.words(node)
    page.end_block()
    return page.blocks


class _Page:
    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self._text: list[str] = []
        self._level = 0
        self._inside = {"table": 0, "pre": 0}

    def words(self, text: str) -> None:
        flowing = re.sub(r"\s+", " ", _WRAP_IN_CHINESE.sub("", text))
        self._text.append(text if self._inside["pre"] else flowing)

    def tag(self, name: str, opens: bool) -> None:
        if name in self._inside:
            self._inside[name] += 1 if opens else -1
        if _HEADING.fullmatch(name):
            self.end_block()
            self._level = int(name[1]) if opens else 0
        elif name in ("td", "th"):
            self._text.append(" | " if opens else "")
        elif name == "table":
            self.end_block()
        elif name != "tr" and (self._inside["table"] or self._level):
            self._text.append(" " if name in ("br", "li") or _PARAGRAPH.fullmatch(name) else "")
        elif name in ("br", "li", "dt", "dd", "tr"):
            self._text.append("\n")
        elif _PARAGRAPH.fullmatch(name):
            self.end_block()

    def end_block(self) -> None:
        lines = (" ".join(line.split()) for line in "".join(self._text).split("\n"))
        text = "\n".join(line.removeprefix("| ") for line in lines if line.strip("| "))
        self.blocks.append(Heading(self._level, text) if self._level else text)
        self._text = []


def _walk(root: Tag) -> Iterator[tuple[PageElement, bool]]:
    """Each node as it opens and each tag as it closes. Unclosed tags nest too deep to recurse."""
    waiting: list[tuple[PageElement, bool]] = [(root, True)]
    while waiting:
        node, opens = waiting.pop()
        if isinstance(node, Tag) and opens:
            if _UNREAD.fullmatch(node.name) or node.get("role") == "navigation":
                continue
            waiting += [(node, False), *((child, True) for child in reversed(node.contents))]
        yield node, opens


def encodings_of(data: bytes) -> Sequence[str]:
    """The encodings that a page may be in: the one that it declares, or Unicode after an edit."""
    try:
        name = codecs.lookup(EncodingDetector.find_declared_encoding(data, is_html=True) or "").name
    except LookupError:
        return ENCODINGS
    return ENCODINGS if name.startswith("utf") else ("utf_8", "utf_16", _SUPERSETS.get(name, name))
