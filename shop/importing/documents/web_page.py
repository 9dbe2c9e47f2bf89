"""The headings, paragraphs and tables of an HTML page."""

import codecs
import re
import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from urllib.parse import urljoin

from bs4 import BeautifulSoup
from bs4.dammit import EncodingDetector
from bs4.element import NavigableString, PageElement, PreformattedString, Tag

from regulars.shop.importing.documents.blocks import (
    WIDEST_SPAN,
    Block,
    Heading,
    Table,
    raised,
    with_link,
)
from regulars.shop.importing.documents.headings import (
    BELOW_ANY_MARKED,
    BOLD,
    is_a_sentence,
    with_typed_headings,
)
from regulars.shop.importing.documents.page_cleaning import as_seen, main_part
from regulars.shop.importing.files.report import Report
from regulars.storage.errors import InputError
from regulars.text.decoding import ENCODINGS
from regulars.text.words import HAN

DEEPEST = 500
"""How deep blocks may nest. Each is searched through, so the cost grows with the depth."""

_PARAGRAPH = re.compile(
    "p|div|section|article|main|aside|header|footer|blockquote|pre|ul|ol|dl|details"
    "|figure|figcaption|caption|address|form|hr|table|td|th"
)
_HEADING = re.compile("h[1-6]")
_WRAP_IN_CHINESE = re.compile(rf"(?<=[{HAN}，。；、])[ \t]*\n\s*(?=[{HAN}])")
_MARKUP = re.compile(r"<[a-zA-Z!/]|&[#\w]+;")
# Such as "<order number>", which is no tag, and which a parser would drop.
_PLACEHOLDER = re.compile(
    r"<(?=(?:your|order|insert|the|customer|tracking) [\w ]+>)", re.IGNORECASE
)
# Pages name these, and use characters that only their supersets have.
_SUPERSETS = {"gb2312": "gb18030", "gbk": "gb18030", "iso8859-1": "cp1252", "big5": "cp950"}


def page_blocks(html: str, report: Report, *, whole: bool = False) -> list[Block]:
    """What a person reads on the page. A `whole` one has no menus or footers to be left out."""
    return list(with_typed_headings(_blocks(_parsed(html, report, whole)), bare_lines=False))


def text_of_html(html: str) -> str:
    """A sheet's cell or a product's description, which may or may not be HTML, as plain text."""
    if not _MARKUP.search(html):
        return html
    return "\n".join(filter(None, map(_as_text, _blocks(_parsed(html, Report(), whole=True)))))


def _parsed(html: str, report: Report, whole: bool) -> Tag:
    with warnings.catch_warnings(action="ignore"):  # that the text looks like XML or a file's name
        page = BeautifulSoup(_PLACEHOLDER.sub("&lt;", html), "lxml", huge_tree=True)
    _check_depth(page)
    base = page.select_one("base[href], link[rel=canonical][href]")
    _spell_out(page)
    as_seen(page, report)
    root = page if whole else main_part(page, report)
    for link in root.select("a[href]"):
        text, address = link.get_text(), str(link["href"])
        if base and not address.startswith("#") and "[" not in f"{base['href']}{address}":
            address = urljoin(str(base["href"]), address)
        linked_text = with_link(text, address)
        if linked_text == text:
            continue
        if linked_text.startswith(text):
            link.append(linked_text[len(text) :])
        else:
            link.replace_with(linked_text)
    return root


def _check_depth(page: BeautifulSoup) -> None:
    depths: dict[int, int] = {}
    for tag in page.find_all(True):
        is_block = bool(_PARAGRAPH.fullmatch(tag.name) or tag.name == "nav" or tag.get("class"))
        parent_depth = depths.get(id(tag.parent), 0)
        depths[id(tag)] = parent_depth + 1 if is_block else parent_depth
        if depths[id(tag)] > DEEPEST:
            raise InputError(
                f"Its blocks nest more than {DEEPEST} deep. Close the tags that are left open."
            )


def _spell_out(page: BeautifulSoup) -> None:
    """Put into words what is shown by other means: a tick in a table, a tab's name, superscript."""
    for icon in page.select("td :is(img, svg, [aria-label])"):
        cell, title = icon.find_parent("td"), icon.find("title")
        name = icon.get("alt") or icon.get("aria-label") or (title and title.get_text())
        if cell and name and cell.get_text(strip=True) in ("", name):
            icon.replace_with(str(name))
    for tab in page.select("[role=tab][aria-controls]"):
        if panel := page.find(id=str(tab["aria-controls"])):
            panel.insert(0, page.new_tag("summary", string=tab.extract().get_text(" ", strip=True)))
    for sup in page.find_all("sup"):
        before = sup.find_previous(string=True)
        if (spelt := raised(str(before or ""), sup.get_text())) != sup.get_text():
            sup.string = spelt


def _blocks(root: Tag) -> list[Block]:
    page = _Page()
    for node, opens in _walk(root):
        if isinstance(node, Tag):
            page.tag(node, opens)
        elif isinstance(node, NavigableString) and not isinstance(node, PreformattedString):
            page.words(node)
    page.end_block()
    return page.blocks


class _Page:
    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self._text: list[str] = []
        self._level = 0
        self._preformatted = 0
        self._items: Counter[int] = Counter()

    def words(self, text: str) -> None:
        flowing = re.sub(r"\s+", " ", _WRAP_IN_CHINESE.sub("", text))
        self._text.append(text if self._preformatted else flowing)

    def tag(self, tag: Tag, opens: bool) -> None:
        if tag.name == "pre":
            self._preformatted += 1 if opens else -1
        if level := _level(tag):
            self.end_block()
            self._level = level if opens else 0
        elif _holds_data(tag):
            self.end_block()
            if opens:
                self.blocks += _table(tag)
        elif self._level:
            self._text.append(" " if tag.name == "br" else "")
        elif tag.name == "li" and opens and tag.parent and tag.parent.name == "ol":
            first = _count(tag.parent, "start", 10_000)
            self._text.append(f"\n{first + self._items[id(tag.parent)]}. ")
            self._items[id(tag.parent)] += 1
        elif tag.name in ("br", "li", "dt", "dd", "tr"):
            self._text.append("\n")
        elif _PARAGRAPH.fullmatch(tag.name) and not (tag.parent and tag.parent.name == "li"):
            self.end_block()
        elif _PARAGRAPH.fullmatch(tag.name) and not opens:
            self._text.append("\n")

    def end_block(self) -> None:
        lines = (" ".join(line.split()) for line in "".join(self._text).split("\n"))
        text = "\n".join(filter(None, lines))
        self.blocks.append(Heading(self._level, text) if self._level else text)
        self._text = []


def _level(tag: Tag) -> int:
    """The level of a heading, or of what stands for one. 0 for any other tag."""
    if _HEADING.fullmatch(tag.name):
        return int(tag.name[1])
    if tag.name == "summary":
        return BELOW_ANY_MARKED - 1
    parts = [part for part in tag.contents if str(part).strip()] if tag.name == "p" else []
    is_bold = len(parts) == 1 and isinstance(parts[0], Tag) and parts[0].name in ("b", "strong")
    return BOLD if is_bold and not is_a_sentence(tag.get_text()) else 0


def _holds_data(tag: Tag) -> bool:
    """Whether it is a table, and not one that lays out the page."""
    return tag.name == "table" and not tag.find(("table", "h1", "h2", "h3"))


def _table(table: Tag) -> list[Block]:
    grid: dict[tuple[int, int], str] = {}
    rows = table.find_all("tr")
    for r, row in enumerate(rows):
        c = 0
        for cell in row.find_all(("td", "th"), recursive=False):
            while (r, c) in grid:
                c += 1
            text = " ".join(" ".join(map(_as_text, _blocks(cell))).split())
            down, across = (
                _count(cell, "rowspan", len(rows) - r),
                _count(cell, "colspan", WIDEST_SPAN),
            )
            grid |= {(r + i, c + j): text for i in range(down) for j in range(across)}
    width = max((c + 1 for _, c in grid), default=0)
    cells = [[grid.get((r, c), "") for c in range(width)] for r in range(len(rows))]
    headed = bool(rows) and not rows[0].find("td")
    caption = table.find("caption")
    return [caption.get_text(" ", strip=True) if caption else "", Table(cells, headed or None)]


def _count(tag: Tag, attribute: str, most: int) -> int:
    given = str(tag.get(attribute, "")).strip()
    return min(max(int(given[:9]), 1), most) if given.isdecimal() else 1


def _as_text(block: Block) -> str:
    if isinstance(block, Table):
        return "\n".join(" | ".join(row) for row in block.rows)
    return block.text if isinstance(block, Heading) else str(block)


def _walk(root: Tag) -> Iterator[tuple[PageElement, bool]]:
    """Each node as it opens and each tag as it closes. Unclosed tags nest too deep to recurse."""
    waiting: list[tuple[PageElement, bool]] = [(root, True)]
    while waiting:
        node, opens = waiting.pop()
        if isinstance(node, Tag) and opens and not _holds_data(node):
            waiting += [(node, False), *((child, True) for child in reversed(node.contents))]
        yield node, opens


def encodings_of(data: bytes) -> Sequence[str]:
    """The encodings that a page may be in: the one that it declares, or Unicode after an edit."""
    try:
        name = codecs.lookup(EncodingDetector.find_declared_encoding(data, is_html=True) or "").name
    except LookupError:
        return ENCODINGS
    return ENCODINGS if name.startswith("utf") else ("utf_8", "utf_16", _SUPERSETS.get(name, name))
