"""Headings that are marked only by how they are typed, as in plain text. Pure functions."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from regulars.shop.importing.documents.blocks import Block, Heading
from regulars.shop.importing.documents.sections import QUESTION, is_question, size
from regulars.text.numbers import CHINESE_NUMBER

LONGEST = 60
LONGEST_QUESTION = 140
BELOW_ANY_MARKED = 10
"""Added to the level of a heading that is guessed, so that it falls under those that are marked."""
BOLD = BELOW_ANY_MARKED - 2
"""The level of a line that is a heading by being bold."""

# The ways to number or frame a heading, from the widest part to the narrowest.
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
_OF_LISTS = (3, 4)
_ENDS_A_CLAUSE = re.compile(r"[。！!.，,；;]$|[。，；]|[:：] ?\S")
_ITEM = re.compile(rf"[•●▪·*-]|{QUESTION}|(?:A|Answer|答|回答) ?\d*[:：]", re.IGNORECASE)


def with_typed_headings(blocks: Iterable[Block], *, bare_lines: bool) -> Iterator[Block]:
    """The blocks, with a heading made of each line that looks like one and has text under it.

    With `bare_lines`, a short line that opens a paragraph is one too.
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
        lines, body = block.strip("\n").split("\n"), list[str]()
        following = after.strip().partition("\n")[0] if isinstance(after, str) else after
        for at, line in enumerate(lines):
            below = lines[at + 1].strip() if at + 1 < len(lines) else following
            level = _level(line.strip(), below, may_be_bare=bare_lines and at == 0)
            if _style(line.strip()) in _OF_LISTS and _style(line.strip()) == _style(above):
                level = None  # the last item of a list
            above = line.strip() if level is None else ""
            if level is None:
                body.append(line)
            else:
                yield from ("\n".join(body), Heading(level, line.strip().strip("#【】[]:： ")))
                body = []
        yield "\n".join(body)


def is_a_sentence(line: str) -> bool:
    """Whether a line says something, and so is no heading even in bold."""
    return bool(re.search(r"[.。!！]$|[:：] ?\S", line.strip()))


def _without_bold_lists(blocks: list[Block]) -> Iterator[Block]:
    """The blocks, with bold lines as text where several follow a colon, as a list's items do."""
    last: Block = ""
    for is_bold, group in groupby(blocks, lambda b: isinstance(b, Heading) and b.level == BOLD):
        run = list(group)
        is_a_list = (
            is_bold and len(run) > 1 and isinstance(last, str) and last.endswith((":", "："))
        )
        yield from (b.text if is_a_list and isinstance(b, Heading) else b for b in run)
        last = run[-1]


def _level(line: str, below: Block | None, may_be_bare: bool) -> int | None:
    if below is None or isinstance(below, Heading) or _ITEM.match(line):
        return None
    text_below = below if isinstance(below, str) else ""
    if (
        is_question(line)
        and size(line) <= LONGEST_QUESTION
        and not re.search("[。.!！] ?\\D", line[4:])
    ):
        return None if is_question(text_below) else BELOW_ANY_MARKED + len(_STYLES) + 1
    if size(line) > LONGEST or _ENDS_A_CLAUSE.search(line):
        return None
    style = _style(line)
    if style is not None:  # short items of one list follow each other
        return None if style == _style(text_below) else BELOW_ANY_MARKED + style
    heads_prose = not text_below or _style(text_below) is not None or _is_prose(text_below)
    is_bare = may_be_bare and heads_prose and not re.search(r"\d", line)
    if not is_bare:
        return None
    is_title = _style(text_below) is not None and not _is_prose(text_below)
    return BELOW_ANY_MARKED + (-1 if is_title else len(_STYLES))


def _style(line: str) -> int | None:
    return next((at for at, style in enumerate(_STYLES) if style.match(line)), None)


def _is_prose(line: str) -> bool:
    return size(line) > LONGEST or bool(_ENDS_A_CLAUSE.search(line))
