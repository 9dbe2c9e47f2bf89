"""Tables as text: an FAQ row by row, and any other with its headers in each row."""

import re
from collections.abc import Iterable, Iterator, Sequence

from regulars.storage.errors import InputError
from regulars.tools.files.columns import is_live, meaning_of
from regulars.tools.files.sheets import Row
from regulars.tools.knowledge.documents.blocks import Block, Heading, Question, Report, Table
from regulars.tools.knowledge.documents.sections import Section, is_question, sections
from regulars.tools.knowledge.personal import refuse_personal, without_personal

Text = Heading | Question | str

IN_A_TABLE = 20
"""The level of a heading within a table, which is below any other."""
LONGEST_LABEL = 40


def sections_with_tables(blocks: Iterable[Block], stem: str, report: Report) -> list[Section]:
    """The blocks as sections, which are counted in `report`."""
    texts: list[Text] = []
    for block in blocks:
        texts += _table_texts(block, report) if isinstance(block, Table) else [block]
    found = sections(texts, stem)
    report.questions += sum(bool(section.questions) for section in found)
    asked = {section.title for section in found if section.questions}
    report.sections += len({section.title for section in found} - asked)
    return found


def is_faq(header: Sequence[str]) -> bool:
    return {"question", "answer"} <= set(map(meaning_of, header))


def only_words(cells: Sequence[str]) -> str | None:
    """The one thing that a row says, as a title or a note across a table does."""
    said = {cell for cell in cells if cell}
    return said.pop() if len(said) == 1 else None


def faq_texts(name: str, header: Sequence[str], rows: Sequence[Row], report: Report) -> list[Text]:
    """A question for each row, or for each language in it. A row of one cell is a heading."""
    meanings = [meaning_of(cell) if cell else "clerical" for cell in header]
    questions, answers = ([at for at, m in enumerate(meanings) if m == one] for one in _ASKED)
    texts: list[Text] = []
    for row, following in zip(rows, [*rows[1:], None], strict=False):
        filled = [(meanings[at], header[at], cell) for at, cell in enumerate(row.cells) if cell]
        alone = only_words(row.cells)
        is_merged = alone and len(filled) > 1
        if alone and (is_merged or (following and _is_a_label(alone) and filled[0][0] != "answer")):
            texts.append(Heading(IN_A_TABLE, alone))
        elif any(m in _STATUSES and is_live(m, cell) is False for m, _, cell in filled):
            report.skip(f"row {row.number}, which is not published")
        else:
            pairs = _pairs([row.cells[at] for at in questions], [row.cells[at] for at in answers])
            if missing := [what for what in _ASKED if all(m != what for m, _, _ in filled)]:
                raise InputError(f"{name}, row {row.number} has no {missing[0]}.")
            texts += [_question(wordings, answer, filled) for wordings, answer in pairs]
    return texts


_ASKED = ("question", "answer")
_STATUSES = ("status", "withdrawn")


def _pairs(questions: list[str], answers: list[str]) -> list[tuple[list[str], str]]:
    if len(questions) == len(answers) and all(map(bool, [*questions, *answers])):
        return [([question], answer) for question, answer in zip(questions, answers, strict=True)]
    return [([*filter(None, questions)], "\n".join(filter(None, answers)))]


def _question(
    wordings: list[str], answer: str, filled: list[tuple[str | None, str, str]]
) -> Question:
    """The row's other cells stay with it: a short one in its title, and a long one below."""
    similar = [cell for meaning, _, cell in filled if meaning == "similar"]
    wordings = [*wordings, *(one for cell in similar for one in re.split(r"\s*[\n|；;]\s*", cell))]
    others = [f for f in filled if f[0] not in (*_ASKED, *_STATUSES, "similar", "clerical")]
    about = [
        cell for meaning, _, cell in others if meaning in ("name", "tags") and _is_a_label(cell)
    ]
    below = [f"{header}: {cell}" for _, header, cell in others if cell not in about]
    return Question((*filter(None, wordings),), "\n".join([answer, *below]), (*about,))


def _is_a_label(cell: str) -> bool:
    asks = re.search(
        r"^(?:how|what|when|where|why|can|do|does|is|are)\b|[吗么几哪]|多[少久]", cell.lower()
    )
    return len(cell) <= LONGEST_LABEL and not is_question(cell) and not asks


def _table_texts(table: Table, report: Report) -> Iterator[Text]:
    rows = [row for row in table.rows if any(row)]
    used = [at for at in range(len(rows[0]) if rows else 0) if any(row[at] for row in rows)]
    rows = [[row[at] for at in used] for row in rows]
    while rows and (title := only_words(rows[0])) and (len(used) != 2 or rows[0][0]):
        yield title
        rows = rows[1:]
    if not rows:
        return
    header, body = _header(rows, table.headed)
    if header:
        refuse_personal("A table", header)
        header, numbered = without_personal(header, [Row(*n) for n in enumerate(body, 2)], report)
        if is_faq(header):
            yield from faq_texts("A table", header, numbered, report)
            return
        body = [row.cells for row in numbered]
    elif len(used) == 2 and all(is_question(row[0]) and row[1] for row in body):
        yield from (Question((question,), answer) for question, answer in body)
        return
    report.tables += 1
    yield "\n".join(_line(header, row) for row in body)


def _header(rows: list[list[str]], headed: bool | None) -> tuple[list[str], list[list[str]]]:
    """The header, which is empty if there is none, and the rows below it.

    A wrong guess would pair words that do not belong together, so it takes some sign of one.
    """
    first, *rest = rows
    is_plain = (
        not re.search(r"\d|[.。?？]$", " ".join(first)) and max(map(len, first)) <= LONGEST_LABEL
    )
    is_known = sum(meaning_of(cell) is not None for cell in first) > 1
    figures = [any(re.search(r"\d", cell) for cell in row) for row in rest]
    if not rest or not (headed or is_known or (is_plain and (len(first) > 2 or all(figures)))):
        return [], rows
    # A cell that is merged across has a second row of headers under it.
    spans = any(first[at] and first[at] == first[at + 1] for at in range(len(first) - 1))
    if spans and rest[1:]:
        pairs = zip(first, rest[0], strict=True)
        return [" ".join(dict.fromkeys(filter(None, pair))) for pair in pairs], rest[1:]
    return first, rest


def _line(header: Sequence[str], row: Sequence[str]) -> str:
    if alone := only_words(row):
        return alone
    if not header:
        return " | ".join(row)
    cells = [(name.rstrip(":："), cell) for name, cell in zip(header, row, strict=True) if cell]
    return "; ".join(f"{name}: {cell}" if name else cell for name, cell in cells)
