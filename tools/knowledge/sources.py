"""A merchant's files as passages: documents, FAQ sheets and product sheets."""

import html
import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

from regulars.memory.language.decoding import GUESSING, Decoder
from regulars.memory.language.resources import load_yaml
from regulars.memory.language.words import plain, storable
from regulars.storage.errors import InputError
from regulars.tools.files.reading import MB, checked_file
from regulars.tools.files.sheets import Sheet, read_sheets
from regulars.tools.knowledge.documents import SUFFIXES, read_document
from regulars.tools.knowledge.passages import Passage

SHEETS = (".csv", ".tsv", ".xlsx", ".xls")
MOST_BYTES = 100 * MB
MOST_UNPACKED = 500 * MB

_COLUMNS = load_yaml(Path(__file__).parent / "data" / "columns.yaml")
_HIDDEN, _SHOES = (re.compile(_COLUMNS.pop(name), re.IGNORECASE) for name in ("hidden", "shoes"))

Cells = dict[str, str]


def read_sources(paths: Sequence[Path], decoder: Decoder = GUESSING) -> dict[str, list[Passage]]:
    """The passages of each file, by its source's name.

    A source is named after its file, and in a folder after its path there.
    """
    files: dict[str, Path] = {}
    for name, file in (found for path in paths for found in _files(path)):
        if files.setdefault(storable(name), file).resolve() != file.resolve():
            raise InputError(f"Two files are named {name}. Rename one, or add their folder.")
    return {name: _read(name, file, decoder) for name, file in files.items()}


def _files(path: Path) -> list[tuple[str, Path]]:
    if not path.is_dir():
        return [(path.name, path)]
    found = [
        (file.relative_to(path).as_posix(), file)
        for file in sorted(path.rglob("*"))
        if file.suffix.lower() in (*SUFFIXES, *SHEETS) and file.is_file()
        if not any(part.startswith((".", "~$")) for part in file.relative_to(path).parts)
    ]
    if not found:
        raise InputError(f"{path} holds no file of a kind that can be added.")
    return found


def _read(name: str, file: Path, decoder: Decoder) -> list[Passage]:
    checked_file(file, MOST_BYTES, MOST_UNPACKED)
    if file.suffix.lower() not in SHEETS:
        return [Passage("policy", name, s.title, s.text) for s in read_document(file, decoder)]
    found = [
        passage for sheet in read_sheets(file, decoder) for passage in _from_sheet(name, sheet)
    ]
    if not found:
        raise InputError(
            f"{name} has no rows under a header with Question and Answer (问题, 答案), or with"
            " a product's Name (商品名称)."
        )
    return found


def _from_sheet(source: str, sheet: Sheet) -> Iterator[Passage]:
    for header in sheet.rows:
        names = [_meaning(cell) for cell in header.cells]
        faq = {"question", "answer"} <= set(names)
        if faq or ("name" in names and sum(map(bool, names)) > 1):
            break
    else:
        return
    rows = [(row.number, _cells(names, row.cells)) for row in sheet.rows]
    if faq:
        yield from (_answer(source, f"{sheet.name}, row {at}", cells) for at, cells in rows)
        return
    for _, group in groupby(rows, lambda row: row[1].get("handle") or row[0]):
        numbers, variants = zip(*group, strict=True)
        yield _product(source, f"{sheet.name}, row {numbers[0]}", variants)


def _meaning(header: str) -> str:
    bare = re.sub(r"\s*\(.*\)$|[:*]+$", "", plain(header))
    return next((name for name, spellings in _COLUMNS.items() if bare in spellings), header)


def _cells(names: list[str], cells: list[str]) -> Cells:
    """A row's filled cells, by what they mean.

    Of two columns that mean the same, the first counts.
    """
    found: Cells = {}
    for name, cell in zip(names, cells, strict=False):
        if name and cell:
            found.setdefault(name, storable(cell))
    return found


def _answer(source: str, place: str, cells: Cells) -> Passage:
    if missing := [name for name in ("question", "answer") if name not in cells]:
        raise InputError(f"{place} has no {missing[0]}.")
    return Passage("policy", source, cells["question"], cells["answer"])


def _product(source: str, place: str, variants: Sequence[Cells]) -> Passage:
    first = variants[0]
    if "name" not in first:
        raise InputError(f"{place} has no product name.")
    sizes = [s for s in re.split(r"[,，、/|;；\s]+", first.get("sizes", "")) if s]
    for option in ("Option1", "Option2", "Option3"):
        if _meaning(first.get(f"{option} Name", "")) == "sizes":
            sizes += filter(None, (variant.get(f"{option} Value") for variant in variants))
    about = [
        f"{name}: {' '.join(html.unescape(re.sub(r'</?[a-zA-Z][^<>]*>', ' ', cell)).split())}"
        for name, cell in first.items()
        if name not in _COLUMNS and not _HIDDEN.search(name) and not name.startswith("Option")
    ]
    details: dict[str, object] = {"price": first.get("price")}
    if sizes:
        sized_by = "shoe_size" if _SHOES.search(first["name"]) else "size"
        details |= {"sizes": list(dict.fromkeys(sizes)), "sized_by": sized_by}
    return Passage("product", source, first["name"], "; ".join(about) or first["name"], details)
