"""A merchant's files, read into passages and products."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from regulars.shop.catalog.catalog import Product
from regulars.shop.catalog.currencies import common_currency
from regulars.shop.importing.documents.blocks import Heading, Table
from regulars.shop.importing.documents.reading import SUFFIXES, read_document
from regulars.shop.importing.documents.sections import Section
from regulars.shop.importing.documents.tables import sections_with_tables
from regulars.shop.importing.files.columns import is_withdrawn
from regulars.shop.importing.files.reading import MB, checked_file, read_text
from regulars.shop.importing.files.report import Report
from regulars.shop.importing.files.sheets import is_workbook, read_sheets
from regulars.shop.importing.files.workbooks import sheets_as_shown
from regulars.shop.importing.knowledge_sheets import SheetOptions, read_sheet
from regulars.shop.importing.products.home_made import is_a_claim
from regulars.shop.importing.products.tau2 import tau2_products
from regulars.shop.knowledge.passages import Passage
from regulars.storage.errors import InputError
from regulars.text.words import storable

SHEETS = (".csv", ".tsv", ".xlsx", ".xls")
MOST_BYTES = 100 * MB
MOST_UNPACKED = 500 * MB

_UNTELLING = re.compile(r"(?:sheet|工作表) ?\d*|faqs?|q ?& ?a|问答|常见问题", re.IGNORECASE)


@dataclass
class Contents:
    passages: list[Passage] = field(default_factory=list)
    products: list[Product] = field(default_factory=list)
    report: Report = field(default_factory=Report)


def read_sources(paths: Sequence[Path], options: SheetOptions | None = None) -> dict[str, Contents]:
    """The contents of each file, by its source's name.

    A source is named after its file, and in a folder after its path there.
    """
    files: dict[str, Path] = {}
    for name, file in (found for path in paths for found in _files(path)):
        if files.setdefault(storable(name), file).resolve() != file.resolve():
            raise InputError(f"Two files are named {name}. Rename one, or add their folder.")
    return {name: _read(name, file, options or SheetOptions()) for name, file in files.items()}


def passed_over(paths: Sequence[Path]) -> list[str]:
    """The files in these folders that are of no kind that is read."""
    inside = (found for path in paths if path.is_dir() for found in _visible(path))
    return [name for name, file in inside if file.suffix.lower() not in (*SUFFIXES, *SHEETS)]


def _files(path: Path) -> list[tuple[str, Path]]:
    if not path.is_dir():
        return [(path.name, path)]
    found = [(n, file) for n, file in _visible(path) if file.suffix.lower() in (*SUFFIXES, *SHEETS)]
    if not found:
        raise InputError(f"{path} holds no file of a kind that can be added.")
    return found


def _visible(folder: Path) -> list[tuple[str, Path]]:
    return [
        (file.relative_to(folder).as_posix(), file)
        for file in sorted(folder.rglob("*"))
        if file.is_file()
        if not any(part.startswith((".", "~$")) for part in file.relative_to(folder).parts)
    ]


def _read(name: str, file: Path, options: SheetOptions) -> Contents:
    checked_file(file, MOST_BYTES, MOST_UNPACKED)
    report = Report()
    suffix = file.suffix.lower()
    sections: list[Section] = []
    products: list[Product] = []
    if suffix == ".json":
        products = tau2_products(name, read_text(file, options.decoder), report.skip)
    elif suffix in SHEETS:
        sections, products = _sheets(file, options, report)
    else:
        sections = read_document(file, report, options.decoder)
    if not (sections or products or report.skipped):
        raise InputError(f"{name} has no rows under its header.")

    saved = min(datetime.fromtimestamp(file.stat().st_mtime, UTC), datetime.now(UTC))
    products = [product.model_copy(update={"as_of": saved}) for product in _merged(products)]
    report.products = len(products)
    report.variants = sum(len(product.variants) for product in products)
    report.not_for_sale = sum(not product.offered for product in products)
    return Contents(
        [Passage(name, s.title, s.text, s.questions) for s in sections], products, report
    )


def _sheets(
    file: Path, options: SheetOptions, report: Report
) -> tuple[list[Section], list[Product]]:
    if is_workbook(file):
        sheets = sheets_as_shown(file, report.skip)
    else:
        sheets = {file.stem: read_sheets(file, options.decoder)[0]}
    for title in [title for title in sheets if is_withdrawn(title) and is_workbook(file)]:
        report.skip(f"the sheet {title}, whose name says that it is not in use")
        del sheets[title]
    read = {title: read_sheet(sheet, options, report) for title, sheet in sheets.items()}
    with_text = sum(bool(blocks) for blocks, _ in read.values())
    sections, products = [], []
    for title, (blocks, found) in read.items():
        sheet = sheets[title]
        products += found
        # A sheet's name may say whom it is for, as UK and Europe do.
        has_table = any(isinstance(block, Table) for block in blocks)
        is_telling = with_text > 1 and not _UNTELLING.fullmatch(title)
        if blocks and (is_telling or (has_table and len(sheets) > 1)):
            blocks = [Heading(1, title), *blocks]
        try:
            sections += sections_with_tables(blocks, file.stem, report)
        except InputError as error:
            raise InputError(f"{sheet.name}: {error}") from error
        if not (blocks or found) and len(sheets) > 1:
            report.skip(f"the sheet {title}, which has no rows under its header")
    return sections, products


def _merged(products: Sequence[Product]) -> list[Product]:
    """The products, each once. One that is on several sheets has the variants of them all."""
    found: dict[str, Product] = {}
    for product in products:
        if first := found.get(product.id):
            more = [
                variant.model_copy(update={"id": f"{product.id}/{place}"})
                for place, variant in enumerate(product.variants, len(first.variants) + 1)
            ]
            tags = [tag for tag in product.tags if not is_a_claim(tag)]  # vegan is of its own rows
            words = dict.fromkeys([first.description, product.description, product.ingredients])
            description = "\n".join(filter(None, words))
            update = {
                "variants": (*first.variants, *more),
                "description": description,
                "tags": tuple(dict.fromkeys([*first.tags, *tags])),
                "currency": common_currency([first.currency, product.currency]),
            }
            product = first.model_copy(update=update)
        found[product.id] = product
    return [*found.values()]
