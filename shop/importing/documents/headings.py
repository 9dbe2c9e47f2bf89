"""Detecting headings that have no markup, from their numbering, capitals or position."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, takewhile
from typing import NamedTuple, Self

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
PLAIN_LEVEL = GUESSED_LEVEL + len(_STYLES)
"""The level of a heading that only its position shows."""
LABEL_LEVEL = PLAIN_LEVEL + 2
"""The level of a bold label that opens a paragraph, which ranks below every other heading."""
_LIST_STYLES = (3, 4)
"""The indexes in `_STYLES` of the numberings that lists use too."""
_ENDS_A_CLAUSE = re.compile(r"[。！!.，,；;]$|[。，；]|[:：] ?\S")
_ENDS_A_SENTENCE = re.compile(r"[.。!！?？][\"'”’)）]?$")
_BULLET = re.compile(r"[•●▪·]|[*–-] ")
_ASIDE = re.compile(r"[(（][^()（）]{0,60}[)）]$")
_FIGURE_IN_A_NAME = re.compile(
    r"(?<![\d$£€¥–-])\d{1,4}(?:-| (?=[A-Z][a-z]{1,20} [A-Z]))(?=[A-Za-z]{2,20} [A-Za-z])"
    r"|^\d{1,3}(?:天|小时|个月|年)(?=\D{2})|^(?:19|20)\d\d |(?<= )20\d\d$"
    r"|\b[A-Z]{1,5}-?\d{1,3}[A-Z]?\b"
)
"""The figure of "30-day returns", "2 Year Warranty", "7天无理由退货", "Christmas 2030" or "B2B"."""
_LIST_OR_FAQ_ITEM = re.compile(
    rf"[•●▪·*-]|{QUESTION_MARKER}|(?:A|Answer|答|回答) ?\d*[:：]", re.IGNORECASE
)


class StyledLine(NamedTuple):
    """One line of a paragraph that has line breaks. It may be blank."""

    text: str
    is_bold: bool
    bold_start: str = ""
    """The bold words that it opens with."""


class Paragraph(str):
    """The text of a paragraph, which remembers what is bold in it."""

    lines: Sequence[StyledLine]
    is_continuation: bool
    """Whether it follows a bold heading with only a line break between them."""

    def __new__(cls, lines: Sequence[StyledLine], is_continuation: bool) -> Self:
        paragraph = super().__new__(cls, "\n".join(line.text for line in lines))
        paragraph.lines, paragraph.is_continuation = lines, is_continuation
        return paragraph


def styled_lines(pieces: Iterable[tuple[str, bool]]) -> list[StyledLine]:
    """Join pieces of text, each bold or not, into lines. A line is bold if all its words are."""
    lines: list[list[tuple[str, bool]]] = [[]]
    for text, is_bold in pieces:
        first, *others = text.split("\n")
        lines[-1].append((first, is_bold))
        lines += [[(other, is_bold)] for other in others]
    styled = []
    for line in lines:
        weights = {is_bold for text, is_bold in line if any(map(str.isalnum, text))}
        bold_start = takewhile(lambda piece: piece[1] or not piece[0].strip(), line)
        styled.append(StyledLine(_joined(line), weights == {True}, _joined(bold_start)))
    return styled


def with_bold_headings(lines: Sequence[StyledLine]) -> Iterator[Block]:
    """Yield a paragraph as text, parted at each bold line that heads what follows it."""
    blank = StyledLine("", False)
    body: list[StyledLine] = []
    last_text, is_headed = "", False
    for before, line, after in zip([blank, *lines], lines, [*lines[1:], blank], strict=False):
        follows_a_break = not before.text and not last_text.endswith((":", "："))
        if (follows_a_break or starts_afresh(last_text)) and _is_bold_heading(before, line, after):
            yield from (Paragraph(body, is_headed), Heading(BOLD_LEVEL, line.text))
            body, last_text, is_headed = [], "", True
        elif line.text:
            body.append(line)
            last_text = line.text
    yield Paragraph(body, is_headed)


def may_head(line: str, below: str) -> bool:
    """Return whether a short, unnumbered line could be the heading of the prose or list below."""
    is_phrase = text_size(line) <= MAX_HEADING_LENGTH and not _ENDS_A_CLAUSE.search(line)
    is_other_kind = _LIST_OR_FAQ_ITEM.match(line) or is_question(line) or _style(line) is not None
    return is_phrase and not is_other_kind and (_is_prose(below) or bool(_BULLET.match(below)))


def with_guessed_headings(blocks: Iterable[Block], *, bare_lines: bool) -> Iterator[Block]:
    """Yield the blocks, making a heading of each line that looks like one and has text under it.

    With `bare_lines`, a short unnumbered line that opens a paragraph is a heading too. One that
    stands alone above a label always is.
    """
    blocks = [block for block in blocks if not isinstance(block, str) or block.strip()]
    blocks = list(_without_bold_lists(blocks))
    padded: list[Block | None] = [None, *blocks, None]
    above = ""
    for before, block, after in zip(padded, blocks, padded[2:], strict=False):
        if not isinstance(block, str):
            yield block
            above = ""
            continue
        lines = block.strip("\n").split("\n")
        body: list[str] = []
        following = after.strip().partition("\n")[0] if isinstance(after, str) else after
        may_be_bare = bare_lines
        if _is_label(after) and not _is_label(before):
            following, may_be_bare = "", len(lines) == 1 and starts_afresh(above)
        for index, line in enumerate(lines):
            below = lines[index + 1].strip() if index + 1 < len(lines) else following
            level = _guess_level(line.strip(), above, below, may_be_bare and index == 0)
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


def _is_label(block: Block | None) -> bool:
    return isinstance(block, Heading) and block.level >= LABEL_LEVEL


def _joined(pieces: Iterable[tuple[str, bool]]) -> str:
    return " ".join("".join(text for text, _ in pieces).split())


def _is_bold_heading(before: StyledLine, line: StyledLine, after: StyledLine) -> bool:
    """Return whether a line is a heading, and not a bold price, warning or last word."""
    if not line.is_bold or after.is_bold or is_a_sentence(line.text):
        return False
    if text_size(line.text) > MAX_QUESTION_LENGTH or not any(map(str.isalpha, line.text)):
        return False
    if before.text and not after.text:
        return False
    names_a_topic = _style(line.text) in _LIST_STYLES or not states_a_figure(line.text)
    return names_a_topic or is_question(line.text) or _is_prose(after.text)


def starts_afresh(above: str) -> bool:
    """Return whether the line under `above` goes on with no sentence or list."""
    return not above or bool(_ENDS_A_SENTENCE.search(above))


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


def _guess_level(line: str, above: str, below: Block | None, may_be_bare: bool) -> int | None:
    """Return the line's heading level, or None if it is not a heading.

    `above` is the line of text before it, and `below` is what follows it.
    """
    if below is None or isinstance(below, Heading) or _LIST_OR_FAQ_ITEM.match(line):
        return None
    text_below = below if isinstance(below, str) else ""
    if (
        is_question(line)
        and text_size(line) <= MAX_QUESTION_LENGTH
        and not re.search("[。.!！] ?\\D", line[4:])
    ):
        return None if is_question(text_below) else PLAIN_LEVEL + 1
    if text_size(line) > MAX_HEADING_LENGTH or _ENDS_A_CLAUSE.search(line):
        return None
    style = _style(line)
    if style is not None:  # short items of one list follow each other
        return None if style == _style(text_below) else GUESSED_LEVEL + style
    heads_prose = not text_below or _style(text_below) is not None or _is_prose(text_below)
    if starts_afresh(above):  # so it is no item of a list
        heads_a_list = _BULLET.match(text_below) and not line.endswith((":", "："))
        is_bare = (heads_prose or heads_a_list) and not states_a_figure(line)
    else:
        is_bare = heads_prose and not re.search(r"\d", line)
    if not (may_be_bare and is_bare):
        return None
    is_title = _style(text_below) is not None and not _is_prose(text_below)
    return GUESSED_LEVEL - 1 if is_title else PLAIN_LEVEL


def states_a_figure(line: str) -> bool:
    """Return whether a line gives a fact, as "Express £6" does, and does not only name a topic.

    A heading may have a figure in brackets or before its last word: "30-day returns".
    """
    topic = _ASIDE.sub("", line).strip()
    return not topic or bool(re.search(r"\d", _FIGURE_IN_A_NAME.sub("", topic)))


def _style(line: str) -> int | None:
    """Return the index of the first of `_STYLES` that the line has, or None."""
    return next((index for index, style in enumerate(_STYLES) if style.match(line)), None)


def _is_prose(line: str) -> bool:
    return text_size(line) > MAX_HEADING_LENGTH or bool(_ENDS_A_CLAUSE.search(line))
