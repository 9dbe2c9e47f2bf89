"""Parsing plain text and Markdown into blocks."""

import csv
import re
from collections.abc import Iterator
from itertools import groupby

from markdown_it import MarkdownIt

from regulars.shop.importing.documents.blocks import Block, Heading, Table
from regulars.shop.importing.documents.headings import with_guessed_headings
from regulars.shop.importing.documents.web_page import page_blocks
from regulars.shop.importing.files.report import Report
from regulars.shop.knowledge.personal_data import personal_table_kind, refuse_personal_data
from regulars.storage.errors import InputError
from regulars.text.locales import Message

_FRONT_MATTER = re.compile(r"\A---\n((?:[\w-]+:.*\n)(?:.+\n)*?)---\n")
_COMMENT = re.compile(
    r"<!--.*?-->|^\[(?://|comment)\]: .*?$|(?P<unclosed><!--.*)", re.DOTALL | re.MULTILINE
)
_STRUCK = re.compile(r"~~(?=\S)(?:[^~\n]|\n(?!\s*\n))+?(?<=\S)~~")
"""Text in ~~tildes~~. Markdown's own rule misses it in Chinese, which has no spaces."""
_TIGHT_HEADING = re.compile(r"^( {0,3}#{1,6})(?=[\u3400-\u9fff])", re.MULTILINE)
"""The # marks of a Chinese heading that lacks the space after them."""
_TIGHT_BOLD = re.compile(r"^\*\*([^*\n]{1,140})\*\*(?=\w)", re.MULTILINE)
"""A bold label with no space after it, as in "**运费：**包邮", which Markdown's own rule misses."""
_UNDERLINED = re.compile(r"(.+)\n(?:={3,}|-{3,})[ \t]*(?:\n|$)")
_RULE = re.compile(r"(?=.*[=*_-]{3})[\s|:+=*_-]+")
"""A line drawn with characters, such as "-----" or "|---|---|"."""
_CELL_GAP = re.compile(r" *\| *|\t+ *| {3,}|\u3000{2,}")
_MARKDOWN = MarkdownIt("commonmark", {"breaks": True}).enable("table")


def checked_text(text: str) -> str:
    """Return `text` with its line ends normalized.

    Binary data, which is full of NULs, is refused.
    """
    if text.count("\0") > len(text) / 10:
        raise InputError(Message("error.document.not_text"))
    return "\n".join(text.splitlines())


def text_blocks(text: str, report: Report) -> list[Block]:
    """Parse plain text into blocks. A CSV of personal data that was saved as .txt is refused."""
    lines = text.strip().split("\n", 6)
    for delimiter in ",;":  # an export may have been saved as .txt
        rows = list(csv.reader((line[:10_000] for line in lines[:6]), delimiter=delimiter))
        if len(rows) > 1 and len(rows[0]) == len(rows[1]) > 2 and max(map(len, rows[0])) < 40:
            refuse_personal_data(
                Message("error.personal_data.this_file"),
                personal_table_kind(rows[0], [r for r in rows[1:] if len(r) == len(rows[0])]),
            )
    blocks: list[Block] = []
    for paragraph in re.split(r"\n\s*\n", _without_comments_and_struck(text, report)):
        if underlined := _UNDERLINED.match(paragraph):
            blocks.append(Heading(1 if "===" in underlined[0] else 2, underlined[1]))
            paragraph = paragraph[underlined.end() :]
        blocks += _with_tables(
            [line for line in paragraph.split("\n") if not _RULE.fullmatch(line)]
        )
    return list(with_guessed_headings(blocks, bare_lines=True))


def markdown_blocks(text: str, report: Report) -> list[Block]:
    """Parse Markdown into blocks. There are none if its front matter marks it as a draft."""
    if front := _FRONT_MATTER.match(text):
        title = re.search(r"^title: *[\"']?(.*?)[\"']?$", front[1], re.MULTILINE)
        text = text[front.end() :]
        if re.search(r"^(?:draft: *true|published: *false)", front[1], re.MULTILINE):
            report.skip(Message("error.skipped.draft"))
            return []
        if title and not text.lstrip().startswith("# "):
            text = f"# {title[1]}\n\n{text}"
    text = _TIGHT_HEADING.sub(r"\1 ", _without_comments_and_struck(text, report))
    html = _MARKDOWN.render(_TIGHT_BOLD.sub(r"<b>\1</b>", text))
    return page_blocks(html, report, whole=True)


def _without_comments_and_struck(text: str, report: Report) -> str:
    uncommented = _COMMENT.sub(r"\g<unclosed>", text)
    if uncommented != text:
        report.skip(Message("error.skipped.comments"))
    text, struck = _STRUCK.subn("", uncommented)
    if struck:
        report.skip(Message("error.skipped.struck_text"))
    return text


def _with_tables(lines: list[str]) -> Iterator[Block]:
    """Yield the lines as text, making a table of each run that splits into equally many cells.

    Cells are separated by bars, tabs or wide gaps.
    """
    cut = [(line, _CELL_GAP.split(line.strip().strip("|").strip())) for line in lines]
    prose: list[str] = []
    for width, group in groupby(cut, lambda pair: len(pair[1])):
        texts, rows = zip(*group, strict=True)
        is_a_list = all(re.fullmatch(r"\W|\d+[.、)]|[QA问答][:：]", row[0]) for row in rows)
        if width > 1 and len(rows) > 1 and not is_a_list:
            yield from ("\n".join(prose), Table([*rows]))
            prose = []
        else:
            prose += texts
    yield "\n".join(prose)
