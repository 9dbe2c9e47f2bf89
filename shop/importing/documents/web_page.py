"""Parsing an HTML page into headings, paragraphs and tables."""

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
    MAX_COLUMN_SPAN,
    Block,
    Heading,
    Table,
    superscript_text,
    with_link,
)
from regulars.shop.importing.documents.headings import (
    BOLD_LEVEL,
    GUESSED_LEVEL,
    is_a_sentence,
    styled_lines,
    with_bold_headings,
    with_guessed_headings,
)
from regulars.shop.importing.documents.labels import with_label_headings
from regulars.shop.importing.documents.page_cleaning import extract_main_content, remove_hidden
from regulars.shop.importing.files.report import Report
from regulars.storage.errors import InputError
from regulars.text.decoding import ENCODINGS
from regulars.text.locales import Message
from regulars.text.words import HAN

MAX_NESTING = 500
"""How deeply blocks may nest. Each is searched through, so the cost grows with the depth."""

_PARAGRAPH = re.compile(
    "p|div|section|article|main|aside|header|footer|blockquote|pre|ul|ol|dl|details"
    "|figure|figcaption|caption|address|form|hr|table|td|th"
)
_HEADING = re.compile("h[1-6]")
_FONT_WEIGHT = re.compile(r"font-weight ?: ?(?:(bold|[6-9]00)|\w)", re.IGNORECASE)
_WRAP_IN_CHINESE = re.compile(rf"(?<=[{HAN}，。；、])[ \t]*\n\s*(?=[{HAN}])")
_MARKUP = re.compile(r"<[a-zA-Z!/]|&[#\w]+;")
_PLACEHOLDER = re.compile(
    r"<(?=(?:your|order|insert|the|customer|tracking) [\w ]+>)", re.IGNORECASE
)
"""The "<" of a placeholder such as "<order number>", which a parser would drop as a tag."""
_SUPERSETS = {"gb2312": "gb18030", "gbk": "gb18030", "iso8859-1": "cp1252", "big5": "cp950"}
"""The encoding to use for a declared one, since pages often use characters of the superset."""


def page_blocks(html: str, report: Report, *, whole: bool = False) -> list[Block]:
    """Parse a page's visible text into blocks.

    With `whole`, menus and footers are not looked for.
    """
    blocks = with_label_headings(_blocks(_parsed(html, report, whole)))
    return list(with_guessed_headings(blocks, bare_lines=False))


def text_of_html(html: str) -> str:
    """Return a sheet's cell or a product's description, which may be HTML, as plain text."""
    if not _MARKUP.search(html):
        return html
    return "\n".join(filter(None, map(_as_text, _blocks(_parsed(html, Report(), whole=True)))))


def _parsed(html: str, report: Report, whole: bool) -> Tag:
    """Parse and clean the HTML, write out its links, and return the element to read."""
    with warnings.catch_warnings(action="ignore"):  # that the text looks like XML or a file's name
        page = BeautifulSoup(_PLACEHOLDER.sub("&lt;", html), "lxml", huge_tree=True)
    _check_depth(page)
    base = page.select_one("base[href], link[rel=canonical][href]")
    _replace_visual_cues(page)
    remove_hidden(page, report)
    root = page if whole else extract_main_content(page, report)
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
        if depths[id(tag)] > MAX_NESTING:
            raise InputError(Message("error.document.too_deep", most=MAX_NESTING))


def _replace_visual_cues(page: BeautifulSoup) -> None:
    """Replace icons in table cells, the names of tabs, and superscript with plain text."""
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
        if (replacement := superscript_text(str(before or ""), sup.get_text())) != sup.get_text():
            sup.string = replacement


def _blocks(root: Tag) -> list[Block]:
    builder = _BlockBuilder()
    for node, opens in _walk(root):
        if isinstance(node, Tag):
            builder.add_tag(node, opens)
        elif isinstance(node, NavigableString) and not isinstance(node, PreformattedString):
            builder.add_text(node)
    builder.end_block()
    return builder.blocks


class _BlockBuilder:
    """Collects blocks from the tags and text of a page, which it is given in document order."""

    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self._text: list[str] = []
        self._bold_pieces: set[int] = set()
        """The indexes in `_text` of what is bold."""
        self._bold_tags: set[int] = set()
        self._list_depth = 0
        self._level = 0
        self._pre_depth = 0
        self._list_item_counts: Counter[int] = Counter()

    def add_text(self, text: NavigableString) -> None:
        if id(text.parent) in self._bold_tags and not self._list_depth:
            self._bold_pieces.add(len(self._text))
        flowing = re.sub(r"\s+", " ", _WRAP_IN_CHINESE.sub("", text))
        self._text.append(text if self._pre_depth else flowing)

    def add_tag(self, tag: Tag, opens: bool) -> None:
        """Handle the start of a tag, or its end if `opens` is false."""
        self._track_context(tag, opens)
        if level := _heading_level(tag):
            self.end_block()
            self._level = level if opens else 0
        elif _is_data_table(tag):
            self.end_block()
            if opens:
                self.blocks += _table(tag)
        elif self._level:
            self._text.append(" " if tag.name == "br" else "")
        elif tag.name == "li" and opens and tag.parent and tag.parent.name == "ol":
            first = _int_attribute(tag.parent, "start", 10_000)
            self._text.append(f"\n{first + self._list_item_counts[id(tag.parent)]}. ")
            self._list_item_counts[id(tag.parent)] += 1
        elif tag.name in ("li", "dt", "dd", "tr") or (tag.name == "br" and opens):
            self._text.append("\n")
        elif _PARAGRAPH.fullmatch(tag.name) and not (tag.parent and tag.parent.name == "li"):
            self.end_block()
        elif _PARAGRAPH.fullmatch(tag.name) and not opens:
            self._text.append("\n")

    def _track_context(self, tag: Tag, opens: bool) -> None:
        """Keep track of whether the text to come is preformatted, in a list, or bold."""
        if tag.name == "pre":
            self._pre_depth += 1 if opens else -1
        if tag.name == "li":
            self._list_depth += 1 if opens else -1
        if opens and _is_bold(tag, inherited=id(tag.parent) in self._bold_tags):
            self._bold_tags.add(id(tag))

    def end_block(self) -> None:
        lines = styled_lines((text, i in self._bold_pieces) for i, text in enumerate(self._text))
        if self._level:
            text = "\n".join(line.text for line in lines if line.text)
            self.blocks.append(Heading(self._level, text))
        else:
            self.blocks += with_bold_headings(lines)
        self._text, self._bold_pieces = [], set()


def _is_bold(tag: Tag, inherited: bool) -> bool:
    if weight := _FONT_WEIGHT.search(str(tag.get("style", ""))):
        return bool(weight[1])
    return inherited or tag.name in ("b", "strong")


def _heading_level(tag: Tag) -> int:
    """Return the level of a heading, a `<summary>` or a bold paragraph, and 0 for any other tag."""
    if _HEADING.fullmatch(tag.name):
        return int(tag.name[1])
    if tag.name == "summary":
        return GUESSED_LEVEL - 1
    parts = [part for part in tag.contents if str(part).strip()] if tag.name == "p" else []
    is_bold = len(parts) == 1 and isinstance(parts[0], Tag) and parts[0].name in ("b", "strong")
    return BOLD_LEVEL if is_bold and not is_a_sentence(tag.get_text()) else 0


def _is_data_table(tag: Tag) -> bool:
    """Return whether the tag is a table of data, and not one that lays out the page."""
    return tag.name == "table" and not tag.find(("table", "h1", "h2", "h3"))


def _table(table: Tag) -> list[Block]:
    """Return the table's caption and the table, with merged cells repeated."""
    grid: dict[tuple[int, int], str] = {}
    rows = table.find_all("tr")
    for r, row in enumerate(rows):
        c = 0
        for cell in row.find_all(("td", "th"), recursive=False):
            while (r, c) in grid:
                c += 1
            text = " ".join(" ".join(map(_as_text, _blocks(cell))).split())
            down, across = (
                _int_attribute(cell, "rowspan", len(rows) - r),
                _int_attribute(cell, "colspan", MAX_COLUMN_SPAN),
            )
            grid |= {(r + i, c + j): text for i in range(down) for j in range(across)}
    width = max((c + 1 for _, c in grid), default=0)
    cells = [[grid.get((r, c), "") for c in range(width)] for r in range(len(rows))]
    headed = bool(rows) and not rows[0].find("td")
    caption = table.find("caption")
    return [caption.get_text(" ", strip=True) if caption else "", Table(cells, headed or None)]


def _int_attribute(tag: Tag, attribute: str, maximum: int) -> int:
    """Return an attribute as a number from 1 to `maximum`. It is 1 if missing or invalid."""
    value = str(tag.get(attribute, "")).strip()
    return min(max(int(value[:9]), 1), maximum) if value.isdecimal() else 1


def _as_text(block: Block) -> str:
    if isinstance(block, Table):
        return "\n".join(" | ".join(row) for row in block.rows)
    return block.text if isinstance(block, Heading) else str(block)


def _walk(root: Tag) -> Iterator[tuple[PageElement, bool]]:
    """Yield (node, True) as each node opens, and (tag, False) as each tag closes.

    Data tables are not entered. It uses a stack, because unclosed tags nest too deeply to recurse.
    """
    stack: list[tuple[PageElement, bool]] = [(root, True)]
    while stack:
        node, opens = stack.pop()
        if isinstance(node, Tag) and opens and not _is_data_table(node):
            stack += [(node, False), *((child, True) for child in reversed(node.contents))]
        yield node, opens


def encodings_of(data: bytes) -> Sequence[str]:
    """Return the encodings to try: Unicode, in case of a later edit, then the declared one."""
    try:
        name = codecs.lookup(EncodingDetector.find_declared_encoding(data, is_html=True) or "").name
    except LookupError:
        return ENCODINGS
    return ENCODINGS if name.startswith("utf") else ("utf_8", "utf_16", _SUPERSETS.get(name, name))
