"""Making headings of the bold labels that open paragraphs, as in "**Warranty:** Two years"."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from regulars.shop.importing.documents.blocks import Block, Heading
from regulars.shop.importing.documents.headings import (
    BOLD_LEVEL,
    LABEL_LEVEL,
    MAX_HEADING_LENGTH,
    MAX_QUESTION_LENGTH,
    Paragraph,
    StyledLine,
    starts_afresh,
    states_a_figure,
)
from regulars.shop.importing.documents.sections import QUESTION_MARKER, is_question, text_size
from regulars.text.words import HAN

MAX_LABEL_LENGTH = 40
MAX_VALUE_LENGTH = 100
"""The longest text with no full stop that is taken for a value, such as an address."""

_MARK = re.compile(r"[.。:：?？】–—-]$")
_MARK_AFTER_BOLD = re.compile(r" ?(?:[.。:：?？]|[–—]+|- )")
_QUESTION_MARKER = re.compile(f"^{QUESTION_MARKER}", re.IGNORECASE)
_NUMBERING = re.compile(r"^\d[\d.]{0,8}[.、) ] ?")
_REMARK = re.compile(
    r"(?:[qa]|question|answer|n\.?b|p\.?s|examples?|exceptions?|update|yes|no)$"
    r"|(?:(?:top|pro|quick|special|safety) )?(?:notes?|tips?|warning|caution|attention|reminder)$"
    r"|(?:important|please|remember|never|always|do not|don['’]t|we|you|this|it)\b"
    r"|(?:hinweis|achtung|wichtig|remarque|nota|aviso|importante)\b"
    r"|(?:[问問答注]|问题|回答|例如|例外|(?:特别)?说明)$|.{0,4}(?:注意|提示|提醒|备注)|重要|请|切勿",
    re.IGNORECASE,
)
"""A label that stresses or adds to the text around it, and names no topic of its own."""
_WORD = re.compile(rf"[{HAN}]{{2}}|[^\W\d]{{3,}}")
_TIME_OR_CONTACT = re.compile(r"@|\d[:：]\d\d|\d ?[ap]\.?m\b|\d[\d -]{6}\d", re.IGNORECASE)


@dataclass
class _Passage:
    """A label with the lines that follow it in its paragraph, or text with no label."""

    place: tuple[int, int]
    """The index of its block, and of its first line in that."""
    label: str
    """The label with its closing mark, as in "Warranty:"."""
    text: str

    @property
    def name(self) -> str:
        return self.label.strip(" .。:：【】–—-")

    @property
    def is_answer(self) -> bool:
        return is_question(self.name) and text_size(self.name) <= MAX_QUESTION_LENGTH

    @property
    def has_marker(self) -> bool:
        return bool(_QUESTION_MARKER.match(self.label or self.text))

    @property
    def names_a_topic(self) -> bool:
        name = _NUMBERING.sub("", self.name)
        is_a_name = 0 < text_size(name) <= MAX_LABEL_LENGTH and not states_a_figure(name)
        return is_a_name and not _REMARK.match(name) and not self.has_marker

    @property
    def is_value(self) -> bool:
        """Whether the text is no sentence, as in "Phone: 555 0100"."""
        is_finished = starts_afresh(self.text) or self.text.endswith((":", "："))
        return not is_finished and text_size(self.text) <= MAX_VALUE_LENGTH

    @property
    def is_brief(self) -> bool:
        """Whether this could be a row of a list, as "Sunday: Closed." could."""
        is_bare = len(_WORD.findall(self.text)) < 3 or bool(_TIME_OR_CONTACT.search(self.text))
        is_short = is_bare and text_size(self.text) <= MAX_HEADING_LENGTH
        return self.names_a_topic and (self.is_value or is_short)


def with_label_headings(blocks: Iterable[Block]) -> Iterator[Block]:
    """Yield the blocks, with a heading before each line whose bold label starts a new topic.

    The line keeps its label, unless that is a question.
    """
    blocks = [block for block in blocks if block != ""]
    for part in _chapters(blocks, down_to=BOLD_LEVEL - 1):
        for chapter in _chapters(_with_bold_lines_as_labels(part), down_to=LABEL_LEVEL - 1):
            heads = {passage.place: passage for passage in _headed_passages(chapter)}
            for index, block in enumerate(chapter):
                yield from _parted(block, index, heads) if isinstance(block, Paragraph) else [block]


def _chapters(blocks: list[Block], down_to: int) -> list[list[Block]]:
    """Split the blocks before each heading whose level is `down_to` or a higher rank."""
    chapters: list[list[Block]] = []
    for block in blocks:
        if not chapters or (isinstance(block, Heading) and block.level <= down_to):
            chapters.append([])
        chapters[-1].append(block)
    return chapters


def _with_bold_lines_as_labels(blocks: list[Block]) -> list[Block]:
    """Rank a bold line as a label if it follows labels and shares a paragraph with its text.

    Any other bold line heads the labels after it, and so do all of them if a label is repeated.
    """
    opening, *others = _chapters(blocks, down_to=BOLD_LEVEL)
    topics = [p.name for p in _passages(blocks) if p.names_a_topic]
    is_under_a_bold_line = isinstance(blocks[0], Heading) and blocks[0].level == BOLD_LEVEL
    if is_under_a_bold_line or len(set(topics)) < len(topics):
        return blocks
    if not _headed_passages(opening, fewest=1):
        return blocks
    ranked = opening
    for heading, *body in others:
        text = body[0] if body else ""
        is_attached = isinstance(text, Paragraph) and text.is_continuation and starts_afresh(text)
        if not (is_attached and isinstance(heading, Heading)):
            break
        ranked += [Heading(LABEL_LEVEL, heading.text), *body]
    return ranked + blocks[len(ranked) :]


def _headed_passages(chapter: list[Block], fewest: int = 2) -> list[_Passage]:
    """Return the passages that get a heading: answers, and topics if there are `fewest` or more.

    A label heads nothing if it is repeated, or is in a list or in the answer to a question.
    """
    passages = _passages(chapter)
    uses = Counter(passage.name for passage in passages)
    edge = _Passage((0, 0), "", "")
    topics: list[_Passage] = []
    list_mark = ""  # what closes the labels of the list that a colon has opened
    padded = [edge, *passages, edge]
    for before, passage, after in zip(padded, passages, padded[2:], strict=False):
        if not topics and (before.has_marker or is_question(before.label or before.text)):
            break
        if before.text.endswith((":", "：")) or (is_question(before.text) and not before.label):
            list_mark = passage.label[-1:]
        elif passage.label[-1:] != list_mark:
            list_mark = ""
        is_a_row = passage.is_value or (passage.is_brief and (before.is_brief or after.is_brief))
        is_mid_sentence = passage.place[1] > 0 and not starts_afresh(before.text)
        is_apart = not (list_mark or is_a_row or is_mid_sentence or passage.is_answer)
        if is_apart and passage.names_a_topic and uses[passage.name] == 1:
            topics.append(passage)
    bold_lines = sum(isinstance(b, Heading) and b.level == LABEL_LEVEL for b in chapter)
    answers = [passage for passage in passages if passage.is_answer and uses[passage.name] == 1]
    if any(passage.has_marker for passage in passages):  # so other questions are within answers
        answers = [passage for passage in answers if passage.has_marker]
    return answers + topics if len(topics) + len(answers) + bold_lines >= fewest else answers


def _passages(blocks: list[Block]) -> list[_Passage]:
    passages = []
    for index, block in enumerate(blocks):
        if not isinstance(block, Paragraph):
            text = block.text if isinstance(block, Heading) else block
            passages.append(_Passage((index, 0), "", text if isinstance(text, str) else ""))
            continue
        labels = [_label(line) for line in block.lines]
        starts = [number for number, label in enumerate(labels) if label or number == 0]
        for start, end in pairwise([*starts, len(labels)]):
            text = "\n".join(line.text for line in block.lines[start:end])
            label = labels[start]
            passages.append(_Passage((index, start), label, text.removeprefix(label).strip()))
    return passages


def _label(line: StyledLine) -> str:
    """Return the bold words that open a line, if a mark such as ":" parts them from the rest."""
    label = line.bold_start
    if line.is_bold or not label or not line.text.startswith(label):
        return ""
    if mark := _MARK_AFTER_BOLD.match(line.text, len(label)):
        return label + mark[0].rstrip()
    return label if _MARK.search(label) else ""


def _parted(
    paragraph: Paragraph, index: int, heads: dict[tuple[int, int], _Passage]
) -> Iterator[Block]:
    """Yield the paragraph, which is block `index`, parted at those of its lines in `heads`."""
    body: list[str] = []
    for number, line in enumerate(paragraph.lines):
        passage = heads.get((index, number))
        if passage is None:
            body.append(line.text)
            continue
        yield "\n".join(body)
        # A question such as "In Ireland?" may lean on the label before it, unless it has "Q:".
        level = LABEL_LEVEL + 1 if passage.is_answer and not passage.has_marker else LABEL_LEVEL
        yield Heading(level, _QUESTION_MARKER.sub("", passage.name))
        body = [line.text.removeprefix(passage.label).strip() if passage.is_answer else line.text]
    yield "\n".join(body)
