"""Turning tables into text: an FAQ into entries, and any other into "header: value" lines."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from regulars.shop.importing.documents.blocks import Block, FaqEntry, Heading, Table
from regulars.shop.importing.documents.sections import Section, is_question, split_into_sections
from regulars.shop.importing.files.columns import is_live, meaning_of
from regulars.shop.importing.files.places import row_of
from regulars.shop.importing.files.report import Report
from regulars.shop.importing.files.sheets import Row
from regulars.shop.knowledge.personal_data import (
    personal_table_kind,
    personal_text_kind,
    refuse_personal_data,
    without_private_columns,
)
from regulars.storage.errors import InputError
from regulars.text.locales import Message

TextBlock = Heading | FaqEntry | str

TABLE_HEADING_LEVEL = 20
"""The level of a heading inside a table, which ranks below any other."""
LONGEST_LABEL = 40

_QUESTION_AND_ANSWER = ("question", "answer")
_STATUSES = ("status", "withdrawn")
_DITTO = {"同上", "〃", "^^", "ditto", "as above", "same as above"}
_NOTES_HEADER = re.compile(r"notes?|remarks?|comments?|备注|批注", re.IGNORECASE)


def sections_with_tables(blocks: Iterable[Block], stem: str, report: Report) -> list[Section]:
    """Split blocks into sections, with their tables as text, and count them in `report`.

    Raises `InputError` if they look like personal data.
    """
    texts: list[TextBlock] = []
    title = ""
    for block in blocks:
        title = block.text if isinstance(block, Heading) else title
        texts += _table_texts(block, title, report) if isinstance(block, Table) else [block]
    result = split_into_sections(texts, stem)
    refuse_personal_data(
        Message("error.personal_data.it"),
        personal_text_kind((section.title, section.text) for section in result),
    )
    report.questions += sum(bool(section.questions) for section in result)
    question_titles = {section.title for section in result if section.questions}
    report.sections += len({section.title for section in result} - question_titles)
    return result


def is_faq(header: Sequence[str]) -> bool:
    return {"question", "answer"} <= set(map(meaning_of, header))


def sole_text(cells: Sequence[str]) -> str | None:
    """Return the row's text if all its filled cells are the same, as in a title or note row."""
    texts = {cell for cell in cells if cell}
    return texts.pop() if len(texts) == 1 else None


def without_dittos(rows: list[list[str]]) -> list[list[str]]:
    """Replace each cell that says "as above" with the cell above it, in place."""
    for above, row in pairwise(rows):
        row[:] = [
            up if cell.lower() in _DITTO else cell for up, cell in zip(above, row, strict=True)
        ]
    return rows


def faq_texts(
    name: str, header: Sequence[str], rows: Sequence[Row], report: Report
) -> list[TextBlock]:
    """Return an FAQ entry for each published row, or for each language in the row.

    A row with a single text becomes a heading. `name` names the table in errors.
    """
    meanings = [meaning_of(cell) if cell else "clerical" for cell in header]
    questions, answers = (
        [index for index, meaning in enumerate(meanings) if meaning == wanted]
        for wanted in _QUESTION_AND_ANSWER
    )
    for cell in filter(_NOTES_HEADER.fullmatch, header):
        report.note(Message("error.note.column_shown", column=cell))
    texts: list[TextBlock] = []
    for row, following in zip(rows, [*rows[1:], None], strict=False):
        filled = [
            (meanings[index], header[index], cell) for index, cell in enumerate(row.cells) if cell
        ]
        lone_text = sole_text(row.cells)
        is_merged = lone_text and len(filled) > 1
        if lone_text and (
            is_merged or (following and _is_a_label(lone_text) and filled[0][0] != "answer")
        ):
            texts.append(Heading(TABLE_HEADING_LEVEL, lone_text))
        elif any(
            meaning in _STATUSES and is_live(meaning, cell) is False for meaning, _, cell in filled
        ):
            report.skip(Message("error.skipped.unpublished_row", row=row.number))
        else:
            answer_cells = [row.cells[index] for index in answers]
            if len(answers) > len(questions):  # such as one for each country
                answer_cells = [
                    f"{header[index]}: {row.cells[index]}" for index in answers if row.cells[index]
                ]
            pairs = _pairs([row.cells[index] for index in questions], answer_cells)
            filled_meanings = {meaning for meaning, _, _ in filled}
            if "question" not in filled_meanings:
                raise InputError(
                    Message("error.knowledge.no_question", place=row_of(name, row.number))
                )
            if "answer" not in filled_meanings:
                raise InputError(
                    Message("error.knowledge.no_answer", place=row_of(name, row.number))
                )
            texts += [_faq_entry(wordings, answer, filled) for wordings, answer in pairs]
    return texts


def _pairs(questions: list[str], answers: list[str]) -> list[tuple[list[str], str]]:
    """Pair questions with answers one to one if they line up, or else merge them into one pair."""
    if len(questions) == len(answers) and all(map(bool, [*questions, *answers])):
        return [([question], answer) for question, answer in zip(questions, answers, strict=True)]
    return [([*filter(None, questions)], "\n".join(filter(None, answers)))]


def _faq_entry(
    wordings: list[str], answer: str, filled: list[tuple[str | None, str, str]]
) -> FaqEntry:
    """Build a row's FAQ entry. `filled` has the (meaning, header, text) of each filled cell.

    A short name or tag goes into the entry's title, and other cells go below the answer.
    """
    similar = [cell for meaning, _, cell in filled if meaning == "similar"]
    wordings = [
        *wordings,
        *(wording.strip() for cell in similar for wording in re.split("[\n|；;]", cell)),
    ]
    others = [
        entry
        for entry in filled
        if entry[0] not in (*_QUESTION_AND_ANSWER, *_STATUSES, "similar", "clerical")
    ]
    about = [
        cell for meaning, _, cell in others if meaning in ("name", "tags") and _is_a_label(cell)
    ]
    below = [f"{header}: {cell}" for _, header, cell in others if cell not in about]
    return FaqEntry((*filter(None, wordings),), "\n".join([answer, *below]), (*about,))


def _is_a_label(cell: str) -> bool:
    """Return whether the cell is short and is not a question."""
    asks = re.search(
        r"^(?:how|what|when|where|why|can|do|does|is|are)\b|[吗么几哪]|多[少久]", cell.lower()
    )
    return len(cell) <= LONGEST_LABEL and not is_question(cell) and not asks


def _table_texts(table: Table, heading: str, report: Report) -> Iterator[TextBlock]:
    """Yield a table's title rows, and then its FAQ entries or its rows as one paragraph."""
    rows = [row for row in table.rows if any(row)]
    used_columns = [
        index for index in range(len(rows[0]) if rows else 0) if any(row[index] for row in rows)
    ]
    rows = without_dittos([[row[index] for index in used_columns] for row in rows])
    while rows and (title := sole_text(rows[0])) and (len(used_columns) != 2 or rows[0][0]):
        yield title
        rows = rows[1:]
    if not rows:
        return
    header, body = _split_header(rows, table.has_header)
    name = (
        Message("error.personal_data.table_under", heading=repr(heading[:40]))
        if heading
        else Message("error.personal_data.a_table")
    )
    refuse_personal_data(
        name, personal_table_kind(header or [""] * len(used_columns), body, heading)
    )
    labels, *value_columns = zip(*rows, strict=True)
    if len(value_columns) > 1 and "personal" in map(meaning_of, labels):  # a person in each column
        refuse_personal_data(name, personal_table_kind(labels, value_columns, heading))
    if header:
        header, numbered = without_private_columns(
            header, [Row(*n) for n in enumerate(body, 2)], report, heading
        )
        if is_faq(header):
            yield from faq_texts(name, header, numbered, report)
            return
        body = [row.cells for row in numbered]
        if len(header) > 2:
            for above, row in pairwise(body):
                if not sole_text(row):  # in a CSV, a merged label is blank below its first row
                    row[0] = row[0] or above[0]
    elif len(used_columns) == 2 and all(is_question(row[0]) and row[1] for row in body):
        yield from (FaqEntry((question,), answer) for question, answer in body)
        return
    report.tables += 1
    yield "\n".join(_row_text(header, row) for row in body)


def _split_header(rows: list[list[str]], headed: bool | None) -> tuple[list[str], list[list[str]]]:
    """Return the header, which is empty if there is none, and the rows below it.

    A wrong guess would pair words that do not belong together, so a header needs some evidence.
    """
    first, *rest = rows
    is_plain = (
        not re.search(r"\d|[.。?？]$", " ".join(first)) and max(map(len, first)) <= LONGEST_LABEL
    )
    is_known = sum(meaning_of(cell) is not None for cell in first) > 1
    has_digits = [any(re.search(r"\d", cell) for cell in row) for row in rest]
    if not rest or not (headed or is_known or (is_plain and (len(first) > 2 or all(has_digits)))):
        return [], rows
    # A cell that is merged across has a second row of headers under it.
    has_merged_cell = any(
        first[index] and first[index] == first[index + 1] for index in range(len(first) - 1)
    )
    if has_merged_cell and rest[1:]:
        pairs = zip(first, rest[0], strict=True)
        return [" ".join(dict.fromkeys(filter(None, pair))) for pair in pairs], rest[1:]
    return first, rest


def _row_text(header: Sequence[str], row: Sequence[str]) -> str:
    if lone_text := sole_text(row):
        return lone_text
    if not header:
        return " | ".join(row)
    cells = [(name.rstrip(":："), cell) for name, cell in zip(header, row, strict=True) if cell]
    return "; ".join(f"{name}: {cell}" if name else cell for name, cell in cells)
