"""Packing a sparse workbook: removing the blank rows and columns that make it costly to read.

Calamine and openpyxl allocate every cell of a sheet or a merged range. With one stray cell in the
far corner of a 5 kB file, that is 17 billion cells.
"""

import json
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path
from shutil import copyfileobj
from string import ascii_letters, digits
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from lxml import etree  # type: ignore[import-untyped]
from openpyxl.utils import column_index_from_string, get_column_letter, range_boundaries

from regulars.shop.importing.files import last_cells
from regulars.shop.importing.files.places import sheet_of
from regulars.shop.importing.files.reading import MB, ZIP, first_bytes
from regulars.shop.importing.files.scripts import run_script
from regulars.storage.errors import InputError
from regulars.text.locales import Message

MIN_CELLS_TO_PACK = 5000
"""Packing must halve the number of cells, and save this many more, to be worth a copy."""
MAX_BLANKS = 2_000_000
"""The blank cells that any workbook may have, besides an allowance for each filled cell."""
MAX_BLANKS_PER_FILLED_CELL = 100

_RANGES = ("{*}mergeCell", "{*}hyperlink")
_ALL_NUMBERS = range(1, 2**32)

Box = tuple[int, int, int, int]
"""A range of cells: left, top, right and bottom, counted from 1."""


@dataclass(frozen=True)
class Packed:
    """A workbook to read, which may be a packed copy."""

    source: Path | bytes
    """The original file, or the bytes of the copy."""
    rows: Sequence[int] = _ALL_NUMBERS
    """The number that each row has in the original. `columns` has the same for columns."""
    columns: Sequence[int] = _ALL_NUMBERS

    def open(self) -> IO[bytes]:
        return self.source.open("rb") if isinstance(self.source, Path) else BytesIO(self.source)

    def column_name(self, index: int) -> str:
        """Return the original letters of the column at `index`, counted from 0."""
        return get_column_letter(self.columns[index])

    def packed_box(self, box: Box) -> Box | None:
        """Return where a range of the original lies after packing, or None if it is all gone."""
        left, top = bisect_left(self.columns, box[0]) + 1, bisect_left(self.rows, box[1]) + 1
        right, bottom = bisect_right(self.columns, box[2]), bisect_right(self.rows, box[3])
        return (left, top, right, bottom) if left <= right and top <= bottom else None


@dataclass
class _Usage:
    """The rows, columns and ranges that the sheets of an xlsx use."""

    rows: set[int] = field(default_factory=set)
    columns: set[int] = field(default_factory=set)
    boxes: list[Box] = field(default_factory=list)
    """The ranges for which the readers would allocate every cell."""
    filled: int = 0
    only_styled: int = 0
    """The number of row elements and empty cell elements, which cost time but hold no value."""
    is_malformed: bool = False


def pack_workbook(path: Path) -> Packed:
    """Return the workbook, or a packed copy. One that is mostly blank even then is refused."""
    if first_bytes(path, len(ZIP)) == ZIP:
        with ZipFile(path) as archive:
            kinds = {name: _root_element_name(archive, name) for name in archive.namelist()}
            for name in (name for name, kind in kinds.items() if kind == "comments"):
                _check_comments(path, archive, name)
            if sheets := [name for name, kind in kinds.items() if kind == "worksheet"]:
                return _packed_xlsx(path, archive, sheets)
    _check_last_cells(path)
    return Packed(path)


def _root_element_name(archive: ZipFile, name: str) -> str:
    """Return the name of an XML part's root element, or an empty string if the part is not XML."""
    if not name.lower().endswith(".xml"):
        return ""
    with archive.open(name) as file, suppress(etree.XMLSyntaxError):
        for _, root in etree.iterparse(file, ["start"], recover=True, resolve_entities=False):
            return str(root.tag).rpartition("}")[2]
    return ""


def _check_comments(path: Path, archive: ZipFile, name: str) -> None:
    """Refuse comments that cover a vast range, since openpyxl allocates every cell of it."""
    with archive.open(name) as file:
        comments = etree.iterparse(file, tag="{*}comment", recover=True, resolve_entities=False)
        if sum(_area(_box(comment)) - 1 for _, comment in comments) > MIN_CELLS_TO_PACK:
            raise InputError(Message("error.workbook.vast_comment", file=path.name))


def _packed_xlsx(path: Path, archive: ZipFile, sheets: list[str]) -> Packed:
    usage = _Usage()
    for name in sheets:
        with archive.open(name) as file:
            _measure(file, usage)
    layout = Packed(path, sorted(usage.rows), sorted(usage.columns))
    if usage.is_malformed:  # a copy would lose characters
        layout = Packed(path)
    cells = sum(_area(layout.packed_box(box)) for box in usage.boxes)
    if cells > MAX_BLANKS + MAX_BLANKS_PER_FILLED_CELL * usage.filled:
        raise _too_sparse_error(
            path.name, max(usage.columns, default=1), max(usage.rows, default=1)
        )
    unpacked = sum(map(_area, usage.boxes)) + usage.only_styled
    if usage.is_malformed or unpacked < 2 * cells + MIN_CELLS_TO_PACK:
        return Packed(path)
    with ZipFile(copy := BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as target:
        for name in dict.fromkeys(archive.namelist()):
            with archive.open(name) as file, target.open(name, "w") as out:
                if name in sheets:
                    out.writelines(_packed_sheet(file, layout))
                else:
                    copyfileobj(file, out)
    return Packed(copy.getvalue(), layout.rows, layout.columns)


def _measure(file: IO[bytes], usage: _Usage) -> None:
    """Add what one sheet's XML uses to `usage`."""
    parser = _parser(file)
    right = bottom = 0
    for number, _, cells in _rows(parser):
        filled = [column for column, cell in cells if len(cell)]
        usage.filled += len(filled)
        usage.only_styled += 1 + len(cells) - len(filled)
        if filled:
            usage.rows.add(number)
            usage.columns.update(filled)
            right, bottom = max(right, *filled), max(bottom, number)
    usage.is_malformed |= bool(parser.error_log)
    usage.boxes += [(1, 1, right, bottom), *map(_box, parser.root.iter(*_RANGES))]


def _packed_sheet(file: IO[bytes], layout: Packed) -> list[bytes]:
    """Return one sheet's XML, in chunks, with its rows and columns renumbered to `layout`."""
    rows = {number: index for index, number in enumerate(layout.rows, 1)}
    columns = {number: get_column_letter(index) for index, number in enumerate(layout.columns, 1)}
    parser = _parser(file)
    written = []
    for number, row, cells in _rows(parser):
        if number in rows:
            row.set("r", str(rows[number]))
            for column, cell in cells:
                if len(cell):
                    cell.set("r", f"{columns[column]}{rows[number]}")
                else:
                    row.remove(cell)
            written.append(etree.tostring(row, encoding="utf-8"))
    for element in [*parser.root.iter("{*}col", *_RANGES)]:
        _move(element, layout)
    for table in parser.root.iter("{*}sheetData"):
        table[:] = [etree.Comment("rows")]
    above, _, below = etree.tostring(parser.root, encoding="utf-8").partition(b"<!--rows-->")
    return [above, *written, below]


def _move(element: Any, layout: Packed) -> None:
    """Move a merged range, a link or a column format to its packed place, or drop it if blank."""
    moved = layout.packed_box(_box(element))
    if moved is None:
        element.getparent().remove(element)
        return
    left, top, right, bottom = moved
    if "ref" in element.attrib:
        element.set("ref", f"{get_column_letter(left)}{top}:{get_column_letter(right)}{bottom}")
    else:
        element.attrib.update({"min": str(left), "max": str(right)})


def _parser(file: IO[bytes]) -> Any:
    """Return a row parser that is as lenient as Calamine: some exporters write invalid XML."""
    return etree.iterparse(
        file, tag="{*}row", recover=True, resolve_entities=False, remove_comments=True
    )


def _rows(parser: Any) -> Iterator[tuple[int, Any, list[tuple[int, Any]]]]:
    """Yield each row as (number, element, [(column number, cell element), ...]).

    A row or cell with no number follows the one before it. Each row is freed after it is yielded.
    """
    number = 0
    for _, row in parser:
        if etree.QName(row.getparent()).localname != "sheetData":  # a control's position, not a row
            continue
        number = int(float(row.get("r") or number + 1))
        column = 0
        cells = []
        for cell in row.iterchildren("{*}c"):
            place = cell.get("r")
            column = column_index_from_string(place.rstrip(digits)) if place else column + 1
            cells.append((column, cell))
        if cells and place:
            number = int(place.lstrip(ascii_letters))
        yield number, row, cells
        row.clear(keep_tail=True)
        while row.getprevious() is not None:
            del row.getparent()[0]


def _box(element: Any) -> Box:
    """Return the range of an element's `ref`, or the whole columns from its `min` to its `max`."""
    if "ref" not in element.attrib:
        return int(element.get("min", 0)), 1, int(element.get("max", 0)), _ALL_NUMBERS[-1]
    left, top, right, bottom = range_boundaries(element.get("ref"))
    return left or 1, top or 1, right or _ALL_NUMBERS[-1], bottom or _ALL_NUMBERS[-1]


def _area(box: Box | None) -> int:
    return max(0, box[2] - box[0] + 1) * max(0, box[3] - box[1] + 1) if box else 0


def _check_last_cells(path: Path) -> None:
    """Refuse a sparse workbook that cannot be packed, by trying it in a subprocess."""
    size = path.stat().st_size
    process = run_script(last_cells, path, 768 * MB + 500 * size, seconds=60 + size / MB * 10)
    if process.returncode < 0:
        raise InputError(Message("error.workbook.stray_cell", file=path.name))
    # Any other failure comes again, with its cause, when the workbook is read.
    for title, last in json.loads(process.stdout or "{}").items():
        if last and (last[0] + 1) * (last[1] + 1) > MAX_BLANKS + 10 * size:
            raise _too_sparse_error(sheet_of(path.name, title), last[1] + 1, last[0] + 1)


def _too_sparse_error(name: str, column: int, row: int) -> InputError:
    cell = f"{get_column_letter(column)}{row}"
    return InputError(Message("error.workbook.sparse", file=name, cell=cell))
