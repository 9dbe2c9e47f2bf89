"""Reading the files of `regulars knowledge add` into passages and products."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path

from regulars.shop.catalog.catalog import Product
from regulars.shop.importing.documents.blocks import Heading, Table
from regulars.shop.importing.documents.reading import SUFFIXES, read_document
from regulars.shop.importing.documents.sections import Section
from regulars.shop.importing.documents.tables import sections_with_tables
from regulars.shop.importing.files.column_map import THE_REST
from regulars.shop.importing.files.columns import is_withdrawn
from regulars.shop.importing.files.places import error_at
from regulars.shop.importing.files.reading import MB, checked_file, read_text
from regulars.shop.importing.files.report import Report
from regulars.shop.importing.files.sheets import is_workbook, read_sheets
from regulars.shop.importing.files.workbooks import sheets_as_shown
from regulars.shop.importing.knowledge_sheets import is_a_table_of_goods, read_sheet
from regulars.shop.importing.options import SheetOptions
from regulars.shop.importing.products.feed_xml import XML_SUFFIXES, feed_sheet, is_xml_feed
from regulars.shop.importing.products.remarks import heading_meaning
from regulars.shop.importing.products.repeats import check_repeats, merge_duplicates
from regulars.shop.importing.products.tau2 import tau2_products
from regulars.shop.knowledge.passages import Passage
from regulars.storage.errors import InputError
from regulars.text.locales import Message, message_of
from regulars.text.words import storable

SHEET_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xls")
MAX_FILE_BYTES = 100 * MB
MAX_UNPACKED_BYTES = 500 * MB

_GENERIC_SHEET_TITLE = re.compile(
    r"(?:sheet|工作表) ?\d*|faqs?|q ?& ?a|问答|常见问题", re.IGNORECASE
)


@dataclass
class SourceContents:
    """The passages and products of one file, and the report on reading it."""

    passages: list[Passage] = field(default_factory=list)
    products: list[Product] = field(default_factory=list)
    report: Report = field(default_factory=Report)
    saved_at: datetime | None = None
    """When the file was last changed."""
    columns: Sequence[tuple[str, str]] = ()
    """The entries of the column map that it was read with."""
    statuses: Mapping[str, str] = field(default_factory=dict)
    """What its status words were said to mean."""


def read_sources(
    paths: Sequence[Path], options: SheetOptions | None = None
) -> dict[str, SourceContents]:
    """Read files and folders, and return each file's contents by its source name.

    A source name is the file's name, or its path within the folder that was given.
    """
    files: dict[str, Path] = {}
    for name, file in (entry for path in paths for entry in _files(path)):
        if files.setdefault(storable(name), file).resolve() != file.resolve():
            raise InputError(Message("error.knowledge.same_name", file=name))
    options = options or SheetOptions()
    sources = {name: _read(name, file, options) for name, file in files.items()}
    found = {"", THE_REST}.union(*(contents.report.mapped for contents in sources.values()))
    for field_name, header in options.columns:
        if header not in found:
            raise InputError(
                Message(
                    "error.option.no_such_column",
                    files=", ".join(sources),
                    header=repr(header),
                    field=field_name,
                )
            )
    return sources


def unsupported_files(paths: Sequence[Path]) -> list[str]:
    """Return the names of the files in these folders whose type is not read."""
    inside = (entry for path in paths if path.is_dir() for entry in _visible_files(path))
    return [name for name, file in inside if not _is_supported(file)]


def _is_supported(file: Path) -> bool:
    return file.suffix.lower() in (*SUFFIXES, *SHEET_SUFFIXES) or is_xml_feed(file)


def _files(path: Path) -> list[tuple[str, Path]]:
    """Return (source name, path) for a file, or for each supported file in a folder."""
    if not path.is_dir():
        return [(path.name, path)]
    supported = [(name, file) for name, file in _visible_files(path) if _is_supported(file)]
    if not supported:
        raise InputError(Message("error.knowledge.empty_folder", folder=path))
    return supported


def _visible_files(folder: Path) -> list[tuple[str, Path]]:
    """Return (relative name, path) for a folder's files, except hidden and Office lock files."""
    return [
        (file.relative_to(folder).as_posix(), file)
        for file in sorted(folder.rglob("*"))
        if file.is_file()
        if not any(part.startswith((".", "~$")) for part in file.relative_to(folder).parts)
    ]


def _read(name: str, file: Path, options: SheetOptions) -> SourceContents:
    checked_file(file, MAX_FILE_BYTES, MAX_UNPACKED_BYTES)
    report = Report()
    suffix = file.suffix.lower()
    sections: list[Section] = []
    products: list[Product] = []
    if suffix == ".json":
        products = tau2_products(name, read_text(file, options.decoder), report.skip)
    elif suffix in XML_SUFFIXES:
        _, products = read_sheet(feed_sheet(file), options, report)
    elif suffix in SHEET_SUFFIXES or (suffix == ".txt" and _is_an_export(file, options)):
        sections, products = _read_sheet_file(file, options, report)
    else:
        sections = read_document(file, report, options.decoder)
    if not (sections or products or report.skipped):
        raise InputError(Message("error.knowledge.only_header", file=name))

    saved_at = min(datetime.fromtimestamp(file.stat().st_mtime, UTC), datetime.now(UTC))
    products = [
        product.model_copy(update={"as_of": saved_at}) for product in merge_duplicates(products)
    ]
    report.products = len(products)
    report.variants = sum(len(product.variants) for product in products)
    report.not_for_sale = sum(not product.offered for product in products)
    return SourceContents(
        [Passage(name, section.title, section.text, section.questions) for section in sections],
        products,
        report,
        saved_at,
        [entry for entry in options.columns if entry[1] in ("", THE_REST, *report.mapped)],
        options.statuses if products else {},
    )


def _is_an_export(file: Path, options: SheetOptions) -> bool:
    """Return whether a .txt file is a sheet of goods, as Amazon's and Google's are."""
    quiet_decoder = replace(options.decoder, tell=lambda notice: None)  # it is decoded again
    try:
        return is_a_table_of_goods(read_sheets(file, quiet_decoder)[0], options)
    except InputError:  # prose need not be valid CSV
        return False


def _read_sheet_file(
    file: Path, options: SheetOptions, report: Report
) -> tuple[list[Section], list[Product]]:
    if is_workbook(file):
        sheets = sheets_as_shown(file, report.skip)
    else:
        sheets = {file.stem: read_sheets(file, options.decoder)[0]}
    for title in [*sheets]:
        if (is_withdrawn(title) or heading_meaning(title) == "withdrawn") and is_workbook(file):
            report.skip(Message("error.skipped.unused_sheet", sheet=title))
            del sheets[title]
    parsed = {title: read_sheet(sheet, options, report) for title, sheet in sheets.items()}
    check_repeats(file.name, {title: products for title, (_, products) in parsed.items()})
    sheets_with_text = sum(bool(blocks) for blocks, _ in parsed.values())
    sections, products = [], []
    for title, (blocks, sheet_products) in parsed.items():
        sheet = sheets[title]
        products += sheet_products
        # A sheet's title may say whom it applies to, such as "UK" or "Europe".
        has_table = any(isinstance(block, Table) for block in blocks)
        has_useful_title = sheets_with_text > 1 and not _GENERIC_SHEET_TITLE.fullmatch(title)
        if blocks and (has_useful_title or (has_table and len(sheets) > 1)):
            blocks = [Heading(1, title), *blocks]
        try:
            sections += sections_with_tables(blocks, file.stem, report)
        except InputError as error:
            raise error_at(sheet.name, message_of(error)) from error
        if not (blocks or sheet_products) and len(sheets) > 1:
            report.skip(Message("error.skipped.empty_sheet", sheet=title))
    return sections, products
