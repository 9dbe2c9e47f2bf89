"""Splitting headings and paragraphs into titled sections of limited length, with no text lost."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from regulars.shop.importing.documents.blocks import FaqEntry, Heading
from regulars.text.sentences import clauses, split_sentences
from regulars.text.words import storable

MAX_SECTION_SIZE = 900
"""The longest section, as `text_size` measures it."""
QUESTION_MARKER = r"[ *]*(?:\d+[.、] ?)?(?:Q|Question|问|问题|問) ?\d*\**[:：]"
"""The label that opens a question in an FAQ: "Q:", "1. Question 2:" or "问："."""

_WIDE = re.compile("[\u2e80-\U0003ffff]")
_BEFORE_QUESTION = re.compile(f"^(?={QUESTION_MARKER})", re.MULTILINE | re.IGNORECASE)
_LONGEST_HEADING = 200
# Where to cut, best first: lines, sentences, clauses, words, anywhere.
_SPLITTERS: tuple[Callable[[str], list[str]], ...] = (
    re.compile(r"(?<=\n)").split,
    split_sentences,
    clauses,
    re.compile(r"(?<=[ 、])").split,
    list,
)


@dataclass(frozen=True)
class Section:
    """A passage of a document, short enough to search and quote."""

    title: str
    """The headings above it, as in "Returns > Sale items"."""
    text: str
    questions: tuple[str, ...] = ()
    """The questions that the document gives this text as the answer to."""


def text_size(text: str) -> float:
    """Return the length of `text`, counting a Chinese character as 1.8 Latin ones."""
    return len(text) + 0.8 * len(_WIDE.findall(text))


def split_into_sections(blocks: Iterable[Heading | FaqEntry | str], stem: str) -> list[Section]:
    """Split blocks into sections. Text under no heading is titled with the file's `stem`."""
    result = []
    for headings, body in _chapters(blocks):
        title = " > ".join(headings) or stem
        for topic in _topics([block for block in body if isinstance(block, str)]):
            first, *rest = _pack(piece for paragraph in topic for piece in _pieces(paragraph))
            line = first.partition("\n")[0][:_LONGEST_HEADING]
            has_question_label = bool(_BEFORE_QUESTION.match(first))
            questions = (
                [_question_in(line)] if has_question_label else filter(is_question, headings[-1:])
            )
            result.append(Section(title, first, tuple(questions)))
            # The rest of a long answer means little without its question.
            result += [
                Section(f"{title} > {line}" if has_question_label else title, text) for text in rest
            ]
        result += [
            Section(
                " > ".join([*headings, *row.about, row.questions[0]]), row.answer, row.questions
            )
            for row in body
            if isinstance(row, FaqEntry)
        ]
    return [
        Section(
            storable(section.title), storable(section.text), (*map(storable, section.questions),)
        )
        for section in result
    ]


def is_question(text: str) -> bool:
    return bool(re.search(r"[?？][^\w?？]*$|[吗呢么]$|^(?:怎么|如何|为什么)", text))


def split_text(text: str, limit: float) -> list[str]:
    """Split `text` into parts no longer than `limit`, at the most natural breaks."""
    return _pack(_cut(text, limit), limit)


def _question_in(line: str) -> str:
    """Return the question of a line such as "Q: Is it free? A: Yes.", without label or answer."""
    asked = re.sub(f"^{QUESTION_MARKER}", "", line, flags=re.IGNORECASE)
    asked = re.split(r"(?:\bA|\bAnswer|答|回答) ?\d*[:：]", asked)[0]
    ends = [mark.end() for mark in re.finditer(r"？|\?(?![a-z])", asked)]
    return asked[: max(ends, default=None)].rstrip().strip("* ")


def _chapters(
    blocks: Iterable[Heading | FaqEntry | str],
) -> Iterator[tuple[list[str], list[FaqEntry | str]]]:
    """Yield the body under each heading, with the path of headings that leads to it."""
    above: list[Heading] = []
    body: list[FaqEntry | str] = []
    for block in [*blocks, Heading(-1, "end")]:
        if not isinstance(block, Heading):
            if isinstance(block, FaqEntry) or block.strip():
                body.append(block)
            continue
        text = " ".join(block.text.split())
        if not text or text_size(text) > _LONGEST_HEADING:
            if text:
                body.append(text)
            continue
        # A heading with nothing under it would otherwise appear nowhere.
        if not body and above and above[-1].level >= block.level:
            body = [above[-1].text]
        if body:
            yield [heading.text for heading in above], body
        above = [*(h for h in above if h.level < block.level), Heading(block.level, text)]
        body = []


def _topics(body: list[str]) -> list[list[str]]:
    """Group a chapter's paragraphs, starting a new group at each labelled question."""
    topics: list[list[str]] = []
    for paragraph in body:
        for part in filter(str.strip, _BEFORE_QUESTION.split(paragraph)):
            if not topics or _BEFORE_QUESTION.match(part):
                topics.append([])
            topics[-1].append(part.strip())
    return topics


def _pieces(paragraph: str) -> list[str]:
    """Cut a paragraph into pieces that fit a section. Each piece of a table repeats its header."""
    header, *rows = paragraph.split("\n")
    is_table = bool(rows) and all("|" in row for row in (header, *rows))
    if (
        is_table
        and text_size(paragraph) > MAX_SECTION_SIZE
        and text_size(header) < MAX_SECTION_SIZE / 3
    ):
        row_limit = MAX_SECTION_SIZE - text_size(header) - 1
        parts = _pack(_cut("\n".join(rows), row_limit), row_limit)
        return [f"{header}\n{part}\n\n" for part in parts]
    *pieces, last = _cut(paragraph, MAX_SECTION_SIZE)
    return [*pieces, f"{last}\n\n"]


def _cut(text: str, limit: float, depth: int = 0) -> list[str]:
    """Cut `text` into pieces within `limit`, using finer splitters only on parts still too long."""
    if text_size(text) <= limit:
        return [text]
    parts = filter(None, _SPLITTERS[depth](text))
    return [piece for part in parts for piece in _cut(part, limit, depth + 1)]


def _pack(pieces: Iterable[str], limit: float = MAX_SECTION_SIZE) -> list[str]:
    """Join consecutive pieces into passages that are as long as `limit` allows."""
    passages = [""]
    used = 0.0
    for piece in pieces:
        # A lone question stays with its answer, even if that makes the passage a little long.
        is_lone_question = used < _LONGEST_HEADING / 2 and _BEFORE_QUESTION.match(passages[-1])
        if used + text_size(piece.rstrip()) > limit and not is_lone_question:
            passages.append("")
            used = 0
        passages[-1] += piece
        used += text_size(piece)
    return [passage.strip() for passage in passages if passage.strip()]
