"""Headings and paragraphs, cut into titled passages with no text lost."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from regulars.shop.importing.documents.blocks import FaqEntry, Heading
from regulars.text.sentences import clauses, split_sentences
from regulars.text.words import storable

LIMIT = 900
QUESTION = r"[ *]*(?:\d+[.、] ?)?(?:Q|Question|问|问题|問) ?\d*\**[:：]"

_WIDE = re.compile("[\u2e80-\U0003ffff]")
_BEFORE_QUESTION = re.compile(f"^(?={QUESTION})", re.MULTILINE | re.IGNORECASE)
_LONGEST_HEADING = 200
# Where to cut, best first: lines, sentences, clauses, words, anywhere.
_CUTS: tuple[Callable[[str], list[str]], ...] = (
    re.compile(r"(?<=\n)").split,
    split_sentences,
    clauses,
    re.compile(r"(?<=[ 、])").split,
    list,
)


@dataclass(frozen=True)
class Section:
    """`questions` are those that it answers in so many words."""

    title: str
    text: str
    questions: tuple[str, ...] = ()


def size(text: str) -> float:
    """The length of `text`. In Latin characters, of which 900 count as much as 500 Chinese ones."""
    return len(text) + 0.8 * len(_WIDE.findall(text))


def sections(blocks: Iterable[Heading | FaqEntry | str], stem: str) -> list[Section]:
    found = []
    for headings, body in _chapters(blocks):
        title = " > ".join(headings) or stem
        for topic in _topics([block for block in body if isinstance(block, str)]):
            first, *rest = _packed(piece for paragraph in topic for piece in _pieces(paragraph))
            line = first.partition("\n")[0][:_LONGEST_HEADING]
            is_marked = bool(_BEFORE_QUESTION.match(first))
            asked = [_question_in(line)] if is_marked else filter(is_question, headings[-1:])
            found.append(Section(title, first, tuple(asked)))
            # The rest of a long answer means little without its question.
            found += [Section(f"{title} > {line}" if is_marked else title, text) for text in rest]
        found += [
            Section(" > ".join([*headings, *row.about, row.wordings[0]]), row.answer, row.wordings)
            for row in body
            if isinstance(row, FaqEntry)
        ]
    return [
        Section(storable(one.title), storable(one.text), (*map(storable, one.questions),))
        for one in found
    ]


def is_question(text: str) -> bool:
    return bool(re.search(r"[?？][^\w?？]*$|[吗呢么]$|^(?:怎么|如何|为什么)", text))


def pieces_of(text: str, limit: float) -> list[str]:
    """`text` in parts that are no longer than `limit`, cut where it hurts least."""
    return _packed(_cut(text, limit), limit)


def _question_in(line: str) -> str:
    asked = re.sub(f"^{QUESTION}", "", line, flags=re.IGNORECASE)
    return re.split(r"(?:\bA|\bAnswer|答|回答) ?\d*[:：]", asked)[0].rstrip().strip("* ")


def _chapters(
    blocks: Iterable[Heading | FaqEntry | str],
) -> Iterator[tuple[list[str], list[FaqEntry | str]]]:
    above: list[Heading] = []
    body: list[FaqEntry | str] = []
    for block in [*blocks, Heading(-1, "end")]:
        if not isinstance(block, Heading):
            if isinstance(block, FaqEntry) or block.strip():
                body.append(block)
            continue
        text = " ".join(block.text.split())
        if not text or size(text) > _LONGEST_HEADING:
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
    """A chapter's paragraphs, by topic.

    Each question starts a topic of its own, which its answer shares.
    """
    topics: list[list[str]] = []
    for paragraph in body:
        for part in filter(str.strip, _BEFORE_QUESTION.split(paragraph)):
            if not topics or _BEFORE_QUESTION.match(part):
                topics.append([])
            topics[-1].append(part.strip())
    return topics


def _pieces(paragraph: str) -> list[str]:
    header, *rows = paragraph.split("\n")
    is_table = bool(rows) and all("|" in row for row in (header, *rows))
    if is_table and size(paragraph) > LIMIT and size(header) < LIMIT / 3:
        room = LIMIT - size(header) - 1
        parts = _packed(_cut("\n".join(rows), room), room)
        return [f"{header}\n{part}\n\n" for part in parts]
    *pieces, last = _cut(paragraph, LIMIT)
    return [*pieces, f"{last}\n\n"]


def _cut(text: str, limit: float, depth: int = 0) -> list[str]:
    if size(text) <= limit:
        return [text]
    parts = filter(None, _CUTS[depth](text))
    return [piece for part in parts for piece in _cut(part, limit, depth + 1)]


def _packed(pieces: Iterable[str], limit: float = LIMIT) -> list[str]:
    passages, used = [""], 0.0
    for piece in pieces:
        # A lone question stays with its answer, even if that makes the passage a little long.
        lone = used < _LONGEST_HEADING / 2 and _BEFORE_QUESTION.match(passages[-1])
        if used + size(piece.rstrip()) > limit and not lone:
            passages.append("")
            used = 0
        passages[-1] += piece
        used += size(piece)
    return [passage.strip() for passage in passages if passage.strip()]
