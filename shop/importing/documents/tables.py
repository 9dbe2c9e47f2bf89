"""Tables as text: an FAQ row by row, and any other with its headers in each row."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from regulars.shop.importing.documents.blocks import Block, FaqEntry, Heading, Table
from regulars.shop.importing.documents.sections import Section, is_question, sections
from regulars.shop.importing.files.columns import is_live, meaning_of
from regulars.shop.importing.files.report import Report
from regulars.shop.importing.files.sheets import Row
from regulars.shop.knowledge.personal_data import (
    looks_like,
    refuse,
    text_looks_like,
    without_personal,
)
from regulars.storage.errors import InputError

Text = Heading | FaqEntry | str

IN_A_TABLE = 20
"""The level of a heading within a table, which is below any other."""
LONGEST_LABEL = 40

_ASKED = ("question", "answer")
_STATUSES = ("status", "withdrawn")
_DITTO = {"同上", "〃", "^^", "ditto", "as above", "same as above"}
_FOR_STAFF = re.compile(r"notes?|remarks?|comments?|备注|批注", re.IGNORECASE)


def sections_with_tables(blocks: Iterable[Block], stem: str, report: Report) -> list[Section]:
    """The blocks as sections, which are counted in `report`."""
    texts: list[Text] = []
    title = ""
    for block in blocks:
        title = block.text if isinstance(block, Heading) else title
        texts += _table_texts(block, title, report) if isinstance(block, Table) else [block]
    found = sections(texts, stem)
    refuse("It", text_looks_like((section.title, section.text) for section in found))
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


def without_dittos(rows: list[list[str]]) -> list[list[str]]:
    """The rows, changed so that a cell which says "as above" has what is above."""
    for above, row in pairwise(rows):
        row[:] = [
            up if cell.lower() in _DITTO else cell for up, cell in zip(above, row, strict=True)
        ]
    return rows


def faq_texts(name: str, header: Sequence[str], rows: Sequence[Row], report: Report) -> list[Text]:
    """A question for each row, or for each language in it. A row of one cell is a heading."""
    meanings = [meaning_of(cell) if cell else "clerical" for cell in header]
    questions, answers = ([at for at, m in enumerate(meanings) if m == one] for one in _ASKED)
    for cell in filter(_FOR_STAFF.fullmatch, header):
        report.note(f"Customers are shown the column {cell}. To hide it, head it Internal or 内部")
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
            given = [row.cells[at] for at in answers]
            if len(answers) > len(questions):  # such as one for each country
                given = [f"{header[at]}: {row.cells[at]}" for at in answers if row.cells[at]]
            pairs = _pairs([row.cells[at] for at in questions], given)
            if missing := [what for what in _ASKED if all(m != what for m, _, _ in filled)]:
                raise InputError(f"{name}, row {row.number} has no {missing[0]}.")
            texts += [_question(wordings, answer, filled) for wordings, answer in pairs]
    return texts


def _pairs(questions: list[str], answers: list[str]) -> list[tuple[list[str], str]]:
    if len(questions) == len(answers) and all(map(bool, [*questions, *answers])):
        return [([question], answer) for question, answer in zip(questions, answers, strict=True)]
    return [([*filter(None, questions)], "\n".join(filter(None, answers)))]


def _question(
    wordings: list[str], answer: str, filled: list[tuple[str | None, str, str]]
) -> FaqEntry:
    """The row's other cells stay with it: a short one in its title, and a long one below."""
    similar = [cell for meaning, _, cell in filled if meaning == "similar"]
    wordings = [*wordings, *(one.strip() for cell in similar for one in re.split("[\n|；;]", cell))]
    others = [f for f in filled if f[0] not in (*_ASKED, *_STATUSES, "similar", "clerical")]
    about = [
        cell for meaning, _, cell in others if meaning in ("name", "tags") and _is_a_label(cell)
    ]
    below = [f"{header}: {cell}" for _, header, cell in others if cell not in about]
    return FaqEntry((*filter(None, wordings),), "\n".join([answer, *below]), (*about,))


def _is_a_label(cell: str) -> bool:
    asks = re.search(
        r"^(?:how|what|when|where|why|can|do|does|is|are)\b|[吗么几哪]|多[少久]", cell.lower()
    )
    return len(cell) <= LONGEST_LABEL and not is_question(cell) and not asks


def _table_texts(table: Table, heading: str, report: Report) -> Iterator[Text]:
    rows = [row for row in table.rows if any(row)]
    used = [at for at in range(len(rows[0]) if rows else 0) if any(row[at] for row in rows)]
    rows = without_dittos([[row[at] for at in used] for row in rows])
    while rows and (title := only_words(rows[0])) and (len(used) != 2 or rows[0][0]):
        yield title
        rows = rows[1:]
    if not rows:
        return
    header, body = _header(rows, table.headed)
    name = f"The table under {heading[:40]!r}" if heading else "A table"
    refuse(name, looks_like(header or [""] * len(used), body, heading))
    labels, *across = zip(*rows, strict=True)
    if len(across) > 1 and "personal" in map(meaning_of, labels):  # a person in each column
        refuse(name, looks_like(labels, across, heading))
    if header:
        header, numbered = without_personal(
            header, [Row(*n) for n in enumerate(body, 2)], report, heading
        )
        if is_faq(header):
            yield from faq_texts(name, header, numbered, report)
            return
        body = [row.cells for row in numbered]
        if len(header) > 2:
            for above, row in pairwise(body):
                if not only_words(row):  # in a CSV, a merged label is blank below its first row
                    row[0] = row[0] or above[0]
    elif len(used) == 2 and all(is_question(row[0]) and row[1] for row in body):
        yield from (FaqEntry((question,), answer) for question, answer in body)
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
