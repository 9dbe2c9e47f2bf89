"""Reading a workbook as a person sees it: merged cells filled in, nothing hidden or struck out."""

import re
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from python_calamine import CalamineSheet

from regulars.shop.importing.files.places import sheet_of
from regulars.shop.importing.files.reading import MB
from regulars.shop.importing.files.sheets import (
    MergedNumber,
    NumericCell,
    Row,
    Sheet,
    cell_text,
    clean_cell,
    open_workbook,
)
from regulars.storage.errors import InputError, one_line
from regulars.text.locales import Message, Number

if TYPE_CHECKING:
    from regulars.shop.importing.files.packing import Packed

MAX_MERGED_CHARACTERS = 5_000_000
MAX_BYTES_WITH_FORMATS = 10 * MB

Grid = list[list[str]]


def sheets_as_shown(path: Path, skip: Callable[[Message], object]) -> dict[str, Sheet]:
    """Return the visible sheets by title. `skip` is called with a description of each omission."""
    workbook, sheets, hidden = open_workbook(path)
    for title in hidden:
        skip(Message("error.skipped.hidden_sheet", sheet=title))
    formatted = _load_formatted_sheets(path, workbook, skip)
    by_title = {}
    for sheet in sheets:
        grid = [[cell_text(v) for v in row] for row in sheet.to_python(skip_empty_area=False)]
        if sheet.name in formatted:
            _apply_formats(grid, formatted[sheet.name], workbook, skip)
        _fill_merged(grid, sheet)
        if sheet.name in formatted:
            _blank_hidden(grid, formatted[sheet.name], workbook, skip)
        rows = [Row(workbook.rows[index], cells) for index, cells in enumerate(grid) if any(cells)]
        name = sheet_of(path.name, sheet.name) if len(sheets) > 1 else path.name
        by_title[sheet.name] = Sheet(name, iter(rows), len(rows))
    return by_title


def _load_formatted_sheets(
    path: Path, workbook: "Packed", skip: Callable[[Message], object]
) -> dict[str, Any]:
    """Load the sheets with openpyxl, by title, or return none if that fails or the file is large.

    Unlike Calamine, openpyxl sees formats, but it reads only xlsx, and slowly.
    """
    from openpyxl import load_workbook

    reason: str = Message("error.skipped.file_is_large")
    if path.stat().st_size <= MAX_BYTES_WITH_FORMATS:
        try:
            with workbook.open() as file, warnings.catch_warnings(action="ignore"):
                book = load_workbook(file, data_only=True, rich_text=True)
            return {sheet.title: sheet for sheet in book.worksheets}
        except Exception as error:  # of nearly every type
            reason = one_line(error, 60)
    skip(Message("error.skipped.formats", reason=reason))
    return {}


def _apply_formats(
    grid: Grid, sheet: Any, workbook: "Packed", skip: Callable[[Message], object]
) -> None:
    """Update the grid from the sheet's formats: drop struck-out text, and add units and links."""
    struck = []
    filled = ((r, c) for r, row in enumerate(grid) for c, text in enumerate(row) if text)
    for r, c in filled:
        cell = sheet.cell(r + 1, c + 1)
        kept = _without_struck_text(cell)
        if kept is not None:
            struck.append(f"{workbook.column_name(c)}{workbook.rows[r]}")
            grid[r][c] = clean_cell(kept)
        elif isinstance(grid[r][c], NumericCell):
            grid[r][c] = _with_unit(grid[r][c], cell.number_format)
        target = cell.hyperlink and cell.hyperlink.target
        if target and grid[r][c] and grid[r][c].rstrip("/") not in target:
            grid[r][c] += f" ({target})"
    if struck:
        skip(Message("error.skipped.struck_cells", sheet=sheet.title, cells=_short_list(struck)))


def _without_struck_text(cell: Any) -> str | None:
    """Return the cell's text without its struck-out parts, or None if nothing is struck out."""
    runs = cell.value if isinstance(cell.value, list) else [str(cell.value)]
    kept = [run for run in runs if not getattr(run, "font", cell.font).strike]
    return "".join(map(str, kept)) if len(kept) < len(runs) else None


def _with_unit(number: str, number_format: str) -> str:
    """Return the number with the percent or currency sign that its format shows."""
    if "%" in number_format:
        return f"{float(number) * 100:.10g}%"
    sign = re.search(r"[$£€¥￥元]", re.sub(r"\[\$", "", number_format))
    if not sign:
        return number
    return NumericCell(f"{number}元" if sign[0] == "元" else f"{sign[0]}{number}")


def _fill_merged(grid: Grid, sheet: CalamineSheet) -> None:
    """Copy each merged cell's value into every position that it covers."""
    for (top, left), (bottom, right) in sheet.merged_cell_ranges or ():
        if top < len(grid) and left < len(grid[top]):
            cell = grid[top][left]
            cell = MergedNumber(cell) if isinstance(cell, NumericCell) and bottom > top else cell
            rows = grid[top : bottom + 1]
            if len(cell) * len(rows) * len(rows[0][left : right + 1]) > MAX_MERGED_CHARACTERS:
                raise InputError(
                    Message("error.workbook.long_merge", sheet=sheet.name, rows=Number(len(rows)))
                )
            for row in rows:
                row[left : right + 1] = [cell] * len(row[left : right + 1])


def _blank_hidden(
    grid: Grid, sheet: Any, workbook: "Packed", skip: Callable[[Message], object]
) -> None:
    """Empty the grid's hidden rows and columns, and report them."""
    rows = [n for n, row in sheet.row_dimensions.items() if row.hidden and n <= len(grid)]
    columns = [span for span in sheet.column_dimensions.values() if span.hidden]
    for number in rows:
        grid[number - 1] = [""] * len(grid[number - 1])
    for span in columns:
        for row in grid:
            row[span.min - 1 : span.max] = [""] * len(row[span.min - 1 : span.max])
    numbers = [str(workbook.rows[number - 1]) for number in rows]
    names = [workbook.column_name(span.min - 1) for span in columns]
    if numbers:
        skip(Message("error.skipped.hidden_rows", sheet=sheet.title, rows=_short_list(numbers)))
    if names:
        skip(Message("error.skipped.hidden_columns", sheet=sheet.title, columns=_short_list(names)))


def _short_list(places: list[str]) -> str:
    listed, more = ", ".join(places[:8]), len(places) - 8
    return Message("error.skipped.and_more", listed=listed, more=more) if more > 0 else listed
