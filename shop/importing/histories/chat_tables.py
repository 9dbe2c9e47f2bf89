"""A helpdesk's export as rows of named cells, whether it is CSV, a workbook or JSON Lines."""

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
    cleaned,
    is_workbook,
    read_sheets,
    text_sheet,
)
from regulars.shop.importing.histories.json_values import json_values
from regulars.shop.importing.histories.vocabulary import COLUMNS, MARKS, key
from regulars.shop.importing.orders.json_orders import is_json
from regulars.storage.errors import InputError
from regulars.text.decoding import Decoder
from regulars.text.words import storable

ROWS_ABOVE_THE_HEADER = 20

_NEEDED = ("customer", "time", "role", "text")
_CLOCK = re.compile(r"(?:[上下]午 ?)?\d\d?:\d\d")
_REMARK = re.compile(r"\s{0,8}[(（\[].{0,100}[)）\]]$")


@dataclass(frozen=True)
class ChatRow:
    """One row's cells. `marks` are those that may call it a note, by their column's meaning."""

    where: str
    customer: str
    conversation: str | None
    time: str
    role: str
    text: str
    marks: Sequence[tuple[str, str]]


def read_rows(
    path: Path, decoder: Decoder, mapped: Mapping[str, str], notes: list[str]
) -> list[ChatRow]:
    """The rows of every sheet that has the columns. `notes` is told which those are."""
    if unknown := [name for name in mapped if name not in (*COLUMNS, *MARKS)]:
        fields = ", ".join([*COLUMNS, *MARKS])
        raise InputError(f"--map has no field {unknown[0]!r}. Use one of {fields}.")
    rows: list[ChatRow] = []
    faults = []
    for sheet, unit in _sheets(checked_file(path), decoder):
        top = list(islice(sheet.rows, ROWS_ABOVE_THE_HEADER))
        header = max(top, key=lambda row: len(_places(row.cells, mapped)), default=Row(0, []))
        places = _places(header.cells, mapped)
        if fault := _fault(header.cells, places, mapped):
            faults.append(f"{sheet.name}: {fault}")
            continue
        used = ", ".join(f"{name}={header.cells[found[0]]}" for name, found in places.items())
        taken = {at for found in places.values() for at in found}
        unread = [cell[:40] for at, cell in enumerate(header.cells) if cell and at not in taken]
        notes.append(f"{sheet.name}: read with {used}.")
        if unread:
            notes.append(
                f"Not read: {', '.join(unread[:40])}. If one marks internal notes, name it with"
                " --map private=COLUMN."
            )
        below = [*top[top.index(header) + 1 :], *sheet.rows]
        named = list(_named(below, header.cells, places, f"{sheet.name}, {unit}"))
        if sheet.delimiter:
            _check_quotes(named, sheet.delimiter, places["role"][0])
        rows += named
    if not rows:
        raise InputError(faults[0] if faults else f"{path.name} has no messages.")
    notes += [f"Left out {fault}" for fault in faults]
    return rows


def _check_quotes(rows: Sequence[ChatRow], delimiter: str, role_at: int) -> None:
    """A quotation mark that is left open takes the next rows, and their customers, for a text."""
    roles = {row.role for row in rows} - {""}
    for row in rows:
        for cells in (line.split(delimiter) for line in row.text.splitlines()[1:]):
            if len(cells) >= len(_NEEDED) and roles.intersection(cells[role_at : role_at + 1]):
                raise InputError(
                    f'{row.where}: its text seems to hold the rows below it. Look for a stray ".'
                )


def _sheets(path: Path, decoder: Decoder) -> list[tuple[Sheet, str]]:
    """Each sheet, and what its rows are called. A hidden column is read: it may mark the notes."""
    if is_workbook(path):
        return [(sheet, "row") for sheet in read_sheets(path)]
    text = read_text(path, decoder)
    if is_json(path.name, text):
        return [_json_sheet(path.name, text)]
    return [(text_sheet(path.name, text), "row")]


def _json_sheet(name: str, text: str) -> tuple[Sheet, str]:
    values = list(json_values(name, text))
    unit = "line"
    if len(values) == 1 and isinstance(values[0][1], list):
        values = list(enumerate(values[0][1], 1))
        unit = "message"
    records = []
    for number, value in values:
        if not isinstance(value, dict):
            raise InputError(f"{name}, {unit} {number}: it is not a JSON object.")
        records.append((number, dict(_flat(value))))
    header = list(dict.fromkeys(path for _, record in records for path in record))
    rows = [Row(number, [record.get(path, "") for path in header]) for number, record in records]
    return Sheet(name, iter([Row(0, header), *rows]), len(rows)), unit


def _flat(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    """The record's values by their dotted paths. Of a list, only blocks of text are read."""
    for name, value in record.items():
        if isinstance(value, dict) and prefix.count(".") < 3:
            yield from _flat(value, f"{prefix}{name}.")
        elif isinstance(value, list):
            texts = [block.get("text") for block in value if isinstance(block, dict)]
            if text := "\n".join(text for text in texts if isinstance(text, str)):
                yield storable(prefix + name), storable(cleaned(text))
        elif isinstance(value, str | bool):
            yield storable(prefix + name), storable(cleaned(str(value)))


def _places(header: Sequence[str], mapped: Mapping[str, str]) -> dict[str, list[int]]:
    """Where each field is. A mark may be in several columns; any other field should be in one."""
    keys = [key(_REMARK.sub("", cell)) for cell in header]
    places = {}
    for name, spellings in COLUMNS.items():
        best = next((spelling for spelling in spellings if spelling in keys), None)
        places[name] = [at for at, found in enumerate(keys) if found == best]
    for name, marks in MARKS.items():
        places[name] = [at for at, found in enumerate(keys) if found in marks]
    for name, column in mapped.items():
        exact = [at for at, cell in enumerate(header) if column and cell == column]
        places[name] = exact or [
            at for at, cell in enumerate(header) if column and key(cell) == key(column)
        ]
    if not places["time"]:
        places["time"] = places.pop("date")
    return {name: found for name, found in places.items() if found}


def _fault(
    header: Sequence[str], places: Mapping[str, list[int]], mapped: Mapping[str, str]
) -> str | None:
    columns = f"Its columns are: {', '.join(cell[:40] for cell in header[:40] if cell)}."
    for name, column in mapped.items():
        if column and name not in places:
            return f"it has no column {column!r}. {columns}"
    if missing := [name for name in _NEEDED if name not in places]:
        remedy = f"Name it with --map {missing[0]}=COLUMN."
        return f"no column is known to be the {' or the '.join(missing)}. {remedy} {columns}"
    for name in COLUMNS:
        if len(places.get(name, ())) > 1:
            return f"several columns could be the {name}. Rename all but one. {columns}"
    return None


def _named(
    rows: Sequence[Row], header: list[str], places: Mapping[str, list[int]], where: str
) -> Iterator[ChatRow]:
    width = max(at for at, cell in enumerate(header) if cell) + 1
    for number, cells in rows:
        if cells == header:
            continue
        if any(cells[width:]):
            raise InputError(
                f"{where} {number}: it has more cells than the header. Put a text that holds the"
                " delimiter in quotes."
            )
        cells = cells + [""] * width
        cell = {name: cells[found[0]] for name, found in places.items()}
        time = cell["time"]
        if "date" in cell and _CLOCK.match(time):
            time = f"{cell['date'].removesuffix('T00:00:00')} {time}"
        yield ChatRow(
            where=f"{where} {number}",
            customer=cell["customer"],
            conversation=cell.get("conversation"),
            time=time,
            role=cell["role"],
            text=cell["text"],
            marks=[(name, cells[at]) for name in MARKS for at in places.get(name, ())],
        )
