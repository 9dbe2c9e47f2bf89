"""Reading what headings and notes say of goods, such as "Discontinued" or "out of stock"."""

import re
from collections.abc import Sequence
from pathlib import Path

from regulars.shop.importing.cells import quoted
from regulars.shop.importing.documents.tables import sole_text
from regulars.shop.importing.files.columns import Columns, MappedHeader, is_withdrawn
from regulars.shop.importing.files.places import row_of
from regulars.shop.importing.files.report import Report
from regulars.shop.importing.files.sheets import Row
from regulars.shop.importing.products.hints import hints_in
from regulars.shop.importing.products.row_kinds import is_footer
from regulars.storage.errors import InputError
from regulars.text.glossary import simplified
from regulars.text.locales import Message
from regulars.text.resources import load_yaml

_WORDS = {
    name: source.replace("\n", "")
    for name, source in load_yaml(Path(__file__).parent / "data" / "remarks.yaml").items()
}
_PLAIN = {
    meaning: re.compile(f"(?:{_WORDS['before']})?(?:{_WORDS[meaning]})(?:{_WORDS['after']})?")
    for meaning in ("withdrawn", "sold_out")
}
_MENTION = re.compile("|".join(_WORDS[name] for name in (*_PLAIN, "dated_price")))
_BETWEEN_CLAUSES = re.compile(r"[,;:.!()\[\]*=。、【】–—]| -|- ")


def plain_meaning(text: str) -> str | None:
    """Return "withdrawn" or "sold_out" if the text starts by plainly saying so, or else None.

    "DRAFT - do not publish" does, and "Draft beer" and "Size L: sold out" do not.
    """
    if text.isascii() and is_withdrawn(text):
        return "withdrawn"
    clauses = (clause.strip(" -") for clause in _BETWEEN_CLAUSES.split(simplified(text)))
    first = next(filter(None, clauses), "")
    return next((meaning for meaning, words in _PLAIN.items() if words.fullmatch(first)), None)


def heading_meaning(text: str) -> str | None:
    """Return the `plain_meaning` of any clause of a heading, such as "Mugs (discontinued)"."""
    clauses = _BETWEEN_CLAUSES.split(simplified(text))
    return next(filter(None, map(plain_meaning, clauses)), None)


def with_remarks_read(
    name: str, header: Sequence[str], rows: Sequence[Row], all_rows: Sequence[Row], report: Report
) -> tuple[Sequence[str], Sequence[Row]]:
    """Add columns that mark the rows that a heading or a note withdraws, or says are sold out.

    `all_rows` has the headings too. Raises `InputError` for a note that may do so, or date a price.
    """
    marks = _marks_of_headings(rows, all_rows, report)
    notes = [index for index in Columns(header).unrecognised if "notes" in hints_in(header[index])]
    for row in rows:
        for index in notes:
            column, cell = header[index], row.cells[index]
            if meaning := plain_meaning(cell):
                marks.add((row.number, meaning))
                report.note(Message("error.note.note_obeyed", cell=quoted(cell), column=column))
            elif _MENTION.search(simplified(cell)):
                place = row_of(name, row.number)
                raise InputError(
                    Message(
                        "error.products.unclear_note", place=place, cell=quoted(cell), column=column
                    )
                )
    if not marks:
        return header, rows
    marked = [
        Row(number, [*cells, *("yes" if (number, meaning) in marks else "" for meaning in _PLAIN)])
        for number, cells in rows
    ]
    return [*header, *(MappedHeader(meaning, meaning) for meaning in _PLAIN)], marked


def _marks_of_headings(
    rows: Sequence[Row], all_rows: Sequence[Row], report: Report
) -> set[tuple[int, str]]:
    """Return the number of each row under a heading with a `heading_meaning`, with that meaning."""
    goods = {row.number for row in rows}
    marks = set()
    heading, meaning, has_goods = "", None, False
    for row in all_rows:
        if row.number in goods:
            has_goods = True
            if meaning:
                marks.add((row.number, meaning))
                report.note(Message("error.note.heading_obeyed", heading=quoted(heading)))
            continue
        text = sole_text(row.cells) or ""
        is_heading = any(map(str.isalpha, text)) and not is_footer(text)
        # A heading straight below "Discontinued" is a part of it.
        if is_heading and (has_goods or not meaning):
            heading, meaning, has_goods = text, heading_meaning(text), False
    return marks
