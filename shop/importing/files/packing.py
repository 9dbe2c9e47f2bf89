"""A workbook without its blank rows and columns, if they would make it costly to read.

Calamine and openpyxl fill in every cell of a sheet or a merged range. With one stray cell in the
far corner of a 5 kB file, that is 17 billion.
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
from regulars.shop.importing.files.reading import MB, ZIP, first_bytes
from regulars.shop.importing.files.scripts import run_script
from regulars.storage.errors import InputError

WORTH_PACKING = 5000
MOST_BLANKS = 2_000_000
MOST_BLANKS_FOR_A_CELL = 100

_RANGES = ("{*}mergeCell", "{*}hyperlink")
_ALL = range(1, 2**32)
_REMEDY = "Delete what lies outside the table, or copy the table into a new xlsx workbook."

Box = tuple[int, int, int, int]
"""Left, top, right and bottom, counted from 1."""


@dataclass(frozen=True)
class Packed:
    """A workbook to read, and the number that each of its rows and columns has in the original."""

    source: Path | bytes
    rows: Sequence[int] = _ALL
    columns: Sequence[int] = _ALL

    def open(self) -> IO[bytes]:
        return self.source.open("rb") if isinstance(self.source, Path) else BytesIO(self.source)

    def column_name(self, at: int) -> str:
        return get_column_letter(self.columns[at])

    def moved(self, box: Box) -> Box | None:
        """Where a range of the original lies here. None if nothing is left of it."""
        left, top = bisect_left(self.columns, box[0]) + 1, bisect_left(self.rows, box[1]) + 1
        right, bottom = bisect_right(self.columns, box[2]), bisect_right(self.rows, box[3])
        return (left, top, right, bottom) if left <= right and top <= bottom else None


@dataclass
class _Usage:
    """What the sheets of an xlsx use. `boxes` are those that the readers would fill in."""

    rows: set[int] = field(default_factory=set)
    columns: set[int] = field(default_factory=set)
    boxes: list[Box] = field(default_factory=list)
    filled: int = 0
    only_styled: int = 0
    is_malformed: bool = False


def packed(path: Path) -> Packed:
    """The workbook, or a packed copy. One that is mostly blanks even so is refused."""
    if first_bytes(path, len(ZIP)) == ZIP:
        with ZipFile(path) as archive:
            kinds = {name: _kind_of(archive, name) for name in archive.namelist()}
            for name in (name for name, kind in kinds.items() if kind == "comments"):
                _check_comments(path, archive, name)
            if sheets := [name for name, kind in kinds.items() if kind == "worksheet"]:
                return _packed_xlsx(path, archive, sheets)
    _check_last_cells(path)
    return Packed(path)


def _kind_of(archive: ZipFile, name: str) -> str:
    """The name of an XML part's root element."""
    if not name.lower().endswith(".xml"):
        return ""
    with archive.open(name) as file, suppress(etree.XMLSyntaxError):
        for _, root in etree.iterparse(file, ["start"], recover=True, resolve_entities=False):
            return str(root.tag).rpartition("}")[2]
    return ""


def _check_comments(path: Path, archive: ZipFile, name: str) -> None:
    """A comment belongs to one cell, but openpyxl fills in whatever range it names."""
    with archive.open(name) as file:
        found = etree.iterparse(file, tag="{*}comment", recover=True, resolve_entities=False)
        if sum(_area(_box(comment)) - 1 for _, comment in found) > WORTH_PACKING:
            raise InputError(f"{path.name} has a comment on a vast range of cells. Delete it.")


def _packed_xlsx(path: Path, archive: ZipFile, sheets: list[str]) -> Packed:
    usage = _Usage()
    for name in sheets:
        with archive.open(name) as file:
            _measure(file, usage)
    layout = Packed(path, sorted(usage.rows), sorted(usage.columns))
    if usage.is_malformed:  # a copy would lose characters
        layout = Packed(path)
    cells = sum(_area(layout.moved(box)) for box in usage.boxes)
    if cells > MOST_BLANKS + MOST_BLANKS_FOR_A_CELL * usage.filled:
        raise _scattered(path.name, max(usage.columns, default=1), max(usage.rows, default=1))
    unpacked = sum(map(_area, usage.boxes)) + usage.only_styled
    if usage.is_malformed or unpacked < 2 * cells + WORTH_PACKING:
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
    rows = {number: at for at, number in enumerate(layout.rows, 1)}
    columns = {number: get_column_letter(at) for at, number in enumerate(layout.columns, 1)}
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
    """Move a merged range, a link or the format of some columns, or drop it if it is all blank."""
    moved = layout.moved(_box(element))
    if moved is None:
        element.getparent().remove(element)
        return
    left, top, right, bottom = moved
    if "ref" in element.attrib:
        element.set("ref", f"{get_column_letter(left)}{top}:{get_column_letter(right)}{bottom}")
    else:
        element.attrib.update({"min": str(left), "max": str(right)})


def _parser(file: IO[bytes]) -> Any:
    """As lenient as Calamine, since some exporters write characters that XML forbids."""
    return etree.iterparse(
        file, tag="{*}row", recover=True, resolve_entities=False, remove_comments=True
    )


def _rows(parser: Any) -> Iterator[tuple[int, Any, list[tuple[int, Any]]]]:
    """Each row's number, element and numbered cells. One with no number follows the last."""
    number = 0
    for _, row in parser:
        if etree.QName(row.getparent()).localname != "sheetData":  # where a control is drawn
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
    if "ref" not in element.attrib:
        return int(element.get("min", 0)), 1, int(element.get("max", 0)), _ALL[-1]
    left, top, right, bottom = range_boundaries(element.get("ref"))
    return left or 1, top or 1, right or _ALL[-1], bottom or _ALL[-1]


def _area(box: Box | None) -> int:
    return max(0, box[2] - box[0] + 1) * max(0, box[3] - box[1] + 1) if box else 0


def _check_last_cells(path: Path) -> None:
    size = path.stat().st_size
    done = run_script(last_cells, path, 768 * MB + 500 * size, seconds=60 + size / MB * 10)
    if done.returncode < 0:
        raise InputError(f"{path.name} is damaged, or has a cell far from the rest. {_REMEDY}")
    # Any other failure comes again, with its cause, when the workbook is read.
    for title, last in json.loads(done.stdout or "{}").items():
        if last and (last[0] + 1) * (last[1] + 1) > MOST_BLANKS + 10 * size:
            raise _scattered(f"{path.name}, sheet {title}", last[1] + 1, last[0] + 1)


def _scattered(name: str, column: int, row: int) -> InputError:
    cell = f"{get_column_letter(column)}{row}"
    return InputError(f"{name} is nearly all blank, but reaches as far as cell {cell}. {_REMEDY}")
