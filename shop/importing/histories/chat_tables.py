"""Reading a helpdesk's export (CSV, workbook, JSON or JSON Lines) into rows with named fields."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from regulars.shop.importing.files.reading import checked_file, read_text
from regulars.shop.importing.files.sheets import (
    Row,
    Sheet,
    clean_cell,
    is_workbook,
    read_sheets,
    text_sheet,
)
from regulars.shop.importing.histories.json_values import json_values
from regulars.shop.importing.histories.vocabulary import COLUMNS, MARKS, normalize_key
from regulars.shop.importing.orders.json_orders import is_json
from regulars.storage.errors import InputError
from regulars.text.decoding import Decoder
from regulars.text.words import storable

HEADER_SEARCH_ROWS = 20

_REQUIRED_FIELDS = ("customer", "time", "role", "text")
_TIME_OF_DAY = re.compile(r"(?:[上下]午 ?)?\d\d?:\d\d")
_BRACKETED_SUFFIX = re.compile(r"\s{0,8}[(（\[].{0,100}[)）\]]$")


@dataclass(frozen=True)
class ChatRow:
    """One message of an export, with its cells still as text."""

    where: str
    """The row's location for error messages, such as "chats.csv, row 12"."""
    customer: str
    conversation: str | None
    """The conversation's id, or None if the file has no such column."""
    time: str
    role: str
    text: str
    marks: Sequence[tuple[str, str]]
    """The cells that may mark the row as an internal note, as in ("private", "yes")."""


def read_rows(
    path: Path, decoder: Decoder, mapped: Mapping[str, str], notes: list[str]
) -> list[ChatRow]:
    """Return the rows of every sheet that has the required columns.

    `mapped` is the merchant's choice of header for each field. The columns that were and were not
    read are described in `notes`.
    """
    if unknown := [name for name in mapped if name not in (*COLUMNS, *MARKS)]:
        fields = ", ".join([*COLUMNS, *MARKS])
        raise InputError(f"--map has no field {unknown[0]!r}. Use one of {fields}.")
    rows: list[ChatRow] = []
    problems = []
    for sheet, unit in _sheets(checked_file(path), decoder):
        first_rows = list(islice(sheet.rows, HEADER_SEARCH_ROWS))
        header = max(
            first_rows, key=lambda row: len(_find_columns(row.cells, mapped)), default=Row(0, [])
        )
        indexes_by_field = _find_columns(header.cells, mapped)
        if problem := _header_problem(header.cells, indexes_by_field, mapped):
            problems.append(f"{sheet.name}: {problem}")
            continue
        used = ", ".join(
            f"{name}={header.cells[indexes[0]]}" for name, indexes in indexes_by_field.items()
        )
        used_indexes = {index for indexes in indexes_by_field.values() for index in indexes}
        unread = [
            cell[:40]
            for index, cell in enumerate(header.cells)
            if cell and index not in used_indexes
        ]
        notes.append(f"{sheet.name}: read with {used}.")
        if unread:
            notes.append(
                f"Not read: {', '.join(unread[:40])}. If one marks internal notes, name it with"
                " --map private=COLUMN."
            )
        below = [*first_rows[first_rows.index(header) + 1 :], *sheet.rows]
        sheet_rows = list(
            _chat_rows(below, header.cells, indexes_by_field, f"{sheet.name}, {unit}")
        )
        if sheet.delimiter:
            _check_quotes(sheet_rows, sheet.delimiter, indexes_by_field["role"][0])
        rows += sheet_rows
    if not rows:
        raise InputError(problems[0] if problems else f"{path.name} has no messages.")
    notes += [f"Left out {problem}" for problem in problems]
    return rows


def _check_quotes(rows: Sequence[ChatRow], delimiter: str, role_index: int) -> None:
    """Refuse a message that has swallowed the rows below it because of an unclosed quote.

    Those rows may be other customers' messages.
    """
    roles = {row.role for row in rows} - {""}
    for row in rows:
        for cells in (line.split(delimiter) for line in row.text.splitlines()[1:]):
            has_role = bool(roles.intersection(cells[role_index : role_index + 1]))
            if len(cells) >= len(_REQUIRED_FIELDS) and has_role:
                raise InputError(
                    f'{row.where}: its text seems to hold the rows below it. Look for a stray ".'
                )


def _sheets(path: Path, decoder: Decoder) -> list[tuple[Sheet, str]]:
    """Return each sheet, with what errors call its rows: "row", "line" or "message".

    Hidden columns are read too, since one may mark internal notes.
    """
    if is_workbook(path):
        return [(sheet, "row") for sheet in read_sheets(path)]
    text = read_text(path, decoder)
    if is_json(path.name, text):
        return [_json_sheet(path.name, text)]
    return [(text_sheet(path.name, text), "row")]


def _json_sheet(name: str, text: str) -> tuple[Sheet, str]:
    """Return JSON messages as a sheet, with what errors call its rows."""
    values = list(json_values(name, text))
    unit = "line"
    if len(values) == 1 and isinstance(values[0][1], list):
        values = list(enumerate(values[0][1], 1))
        unit = "message"
    records = []
    for number, value in values:
        if not isinstance(value, dict):
            raise InputError(f"{name}, {unit} {number}: it is not a JSON object.")
        records.append((number, dict(_flatten(value))))
    header = list(dict.fromkeys(path for _, record in records for path in record))
    rows = [Row(number, [record.get(path, "") for path in header]) for number, record in records]
    return Sheet(name, iter([Row(0, header), *rows]), len(rows)), unit


def _flatten(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    """Yield the record's values by their dotted paths. From a list, only text blocks are read."""
    for name, value in record.items():
        if isinstance(value, dict) and prefix.count(".") < 3:
            yield from _flatten(value, f"{prefix}{name}.")
        elif isinstance(value, list):
            texts = [block.get("text") for block in value if isinstance(block, dict)]
            if text := "\n".join(text for text in texts if isinstance(text, str)):
                yield storable(prefix + name), storable(clean_cell(text))
        elif isinstance(value, str | bool):
            yield storable(prefix + name), storable(clean_cell(str(value)))


def _find_columns(header: Sequence[str], mapped: Mapping[str, str]) -> dict[str, list[int]]:
    """Return each field's column indexes. Only a field of `MARKS` should have more than one."""
    keys = [normalize_key(_BRACKETED_SUFFIX.sub("", cell)) for cell in header]
    indexes_by_field = {}
    for name, spellings in COLUMNS.items():
        best = next((spelling for spelling in spellings if spelling in keys), None)
        indexes_by_field[name] = [index for index, entry in enumerate(keys) if entry == best]
    for name, marks in MARKS.items():
        indexes_by_field[name] = [index for index, entry in enumerate(keys) if entry in marks]
    for name, column in mapped.items():
        exact = [index for index, cell in enumerate(header) if column and cell == column]
        indexes_by_field[name] = exact or [
            index
            for index, cell in enumerate(header)
            if column and normalize_key(cell) == normalize_key(column)
        ]
    if not indexes_by_field["time"]:
        indexes_by_field["time"] = indexes_by_field.pop("date")
    return {name: entry for name, entry in indexes_by_field.items() if entry}


def _header_problem(
    header: Sequence[str], indexes_by_field: Mapping[str, list[int]], mapped: Mapping[str, str]
) -> str | None:
    """Return why the header cannot be used, or None if it can."""
    columns = f"Its columns are: {', '.join(cell[:40] for cell in header[:40] if cell)}."
    for name, column in mapped.items():
        if column and name not in indexes_by_field:
            return f"it has no column {column!r}. {columns}"
    if missing := [name for name in _REQUIRED_FIELDS if name not in indexes_by_field]:
        remedy = f"Name it with --map {missing[0]}=COLUMN."
        return f"no column is known to be the {' or the '.join(missing)}. {remedy} {columns}"
    for name in COLUMNS:
        if len(indexes_by_field.get(name, ())) > 1:
            return f"several columns could be the {name}. Rename all but one. {columns}"
    return None


def _chat_rows(
    rows: Sequence[Row], header: list[str], indexes_by_field: Mapping[str, list[int]], where: str
) -> Iterator[ChatRow]:
    """Yield each row below the header as a `ChatRow`, skipping repeats of the header."""
    width = max(index for index, cell in enumerate(header) if cell) + 1
    for number, cells in rows:
        if cells == header:
            continue
        if any(cells[width:]):
            raise InputError(
                f"{where} {number}: it has more cells than the header. Put a text that holds the"
                " delimiter in quotes."
            )
        cells = cells + [""] * width
        cell = {name: cells[indexes[0]] for name, indexes in indexes_by_field.items()}
        time = cell["time"]
        if "date" in cell and _TIME_OF_DAY.match(time):
            time = f"{cell['date'].removesuffix('T00:00:00')} {time}"
        yield ChatRow(
            where=f"{where} {number}",
            customer=cell["customer"],
            conversation=cell.get("conversation"),
            time=time,
            role=cell["role"],
            text=cell["text"],
            marks=[
                (name, cells[index]) for name in MARKS for index in indexes_by_field.get(name, ())
            ],
        )
