"""Detecting headings that have no markup, from their numbering, capitals or position."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from regulars.shop.importing.documents.blocks import Block, Heading
from regulars.shop.importing.documents.sections import QUESTION_MARKER, is_question, text_size
from regulars.text.numbers import CHINESE_NUMBER

MAX_HEADING_LENGTH = 60
MAX_QUESTION_LENGTH = 140
GUESSED_LEVEL = 10
"""The base level of guessed headings, which ranks them below headings that have markup."""
BOLD_LEVEL = GUESSED_LEVEL - 2
"""The level of a line that is taken for a heading because it is bold."""

_STYLES = [
    re.compile(f"^(?:{source})")
    for source in (
        rf"第(?:{CHINESE_NUMBER}|\d+)(?:章|部分)|(?i:part|chapter) \w+\b",
        rf"{CHINESE_NUMBER}[、.．]|第(?:{CHINESE_NUMBER}|\d+)[条节]"
        r"|[IVX]+\. |(?i:section|article) \d+",
        r"【[^】]+】$|\[[^\]]+\]$|#+ ?\D|[^a-z]{0,60}[A-Z]{3}[^a-z\u3400-\u9fff]{0,200}+$",
        rf"[（(]{CHINESE_NUMBER}[)）]",
        r"\d+[.、．)](?!\d)",
        r"\d+\.\d+\.? ",
    )
]
"""The ways to number or frame a heading, highest rank first.

In order: "Chapter 1", "一、" or "IV. ", "[Returns]" or capitals, "(一)", "1." and "1.1 ".
"""
_LIST_STYLES = (3, 4)
"""The indexes in `_STYLES` of the numberings that lists use too."""
_ENDS_A_CLAUSE = re.compile(r"[。！!.，,；;]$|[。，；]|[:：] ?\S")
_LIST_OR_FAQ_ITEM = re.compile(
    rf"[•●▪·*-]|{QUESTION_MARKER}|(?:A|Answer|答|回答) ?\d*[:：]", re.IGNORECASE
)


def with_guessed_headings(blocks: Iterable[Block], *, bare_lines: bool) -> Iterator[Block]:
    """Yield the blocks, making a heading of each line that looks like one and has text under it.

    With `bare_lines`, a short unnumbered line that opens a paragraph is a heading too.
    """
    blocks = [block for block in blocks if not isinstance(block, str) or block.strip()]
    blocks = list(_without_bold_lists(blocks))
    padded: list[Block | None] = [*blocks, None]
    above = ""
    for block, after in zip(blocks, padded[1:], strict=True):
        if not isinstance(block, str):
            yield block
            above = ""
            continue
        lines = block.strip("\n").split("\n")
        body: list[str] = []
        following = after.strip().partition("\n")[0] if isinstance(after, str) else after
        for index, line in enumerate(lines):
            below = lines[index + 1].strip() if index + 1 < len(lines) else following
            level = _guess_level(line.strip(), below, may_be_bare=bare_lines and index == 0)
            if _style(line.strip()) in _LIST_STYLES and _style(line.strip()) == _style(above):
                level = None  # the last item of a list
            above = line.strip() if level is None else ""
            if level is None:
                body.append(line)
            else:
                yield from ("\n".join(body), Heading(level, line.strip().strip("#【】[]:： ")))
                body = []
        yield "\n".join(body)


def is_a_sentence(line: str) -> bool:
    """Return whether a line is a statement, and so is not a heading even in bold."""
    return bool(re.search(r"[.。!！]$|[:：] ?\S", line.strip()))


def _without_bold_lists(blocks: list[Block]) -> Iterator[Block]:
    """Turn bold headings back into text where several follow a colon, as a list's items do."""
    last: Block = ""
    for is_bold, group in groupby(
        blocks, lambda b: isinstance(b, Heading) and b.level == BOLD_LEVEL
    ):
        run = list(group)
        is_a_list = (
            is_bold and len(run) > 1 and isinstance(last, str) and last.endswith((":", "："))
        )
        yield from (b.text if is_a_list and isinstance(b, Heading) else b for b in run)
        last = run[-1]


def _guess_level(line: str, below: Block | None, may_be_bare: bool) -> int | None:
    """Return the line's heading level, or None if it is not a heading.

    `below` is what follows it.
    """
    if below is None or isinstance(below, Heading) or _LIST_OR_FAQ_ITEM.match(line):
        return None
    text_below = below if isinstance(below, str) else ""
    if (
        is_question(line)
        and text_size(line) <= MAX_QUESTION_LENGTH
        and not re.search("[。.!！] ?\\D", line[4:])
    ):
        return None if is_question(text_below) else GUESSED_LEVEL + len(_STYLES) + 1
    if text_size(line) > MAX_HEADING_LENGTH or _ENDS_A_CLAUSE.search(line):
        return None
    style = _style(line)
    if style is not None:  # short items of one list follow each other
        return None if style == _style(text_below) else GUESSED_LEVEL + style
    heads_prose = not text_below or _style(text_below) is not None or _is_prose(text_below)
    is_bare = may_be_bare and heads_prose and not re.search(r"\d", line)
    if not is_bare:
        return None
    is_title = _style(text_below) is not None and not _is_prose(text_below)
    return GUESSED_LEVEL + (-1 if is_title else len(_STYLES))


def _style(line: str) -> int | None:
    """Return the index of the first of `_STYLES` that the line has, or None."""
    return next((index for index, style in enumerate(_STYLES) if style.match(line)), None)


def _is_prose(line: str) -> bool:
    return text_size(line) > MAX_HEADING_LENGTH or bool(_ENDS_A_CLAUSE.search(line))
