"""Reading a document with the parser for its file type, and explaining why when that fails."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from regulars.shop.importing.documents.blocks import Block
from regulars.shop.importing.documents.sections import Section
from regulars.shop.importing.documents.tables import sections_with_tables
from regulars.shop.importing.documents.text import checked_text, markdown_blocks, text_blocks
from regulars.shop.importing.documents.web_page import encodings_of, page_blocks
from regulars.shop.importing.files.report import Report
from regulars.storage.errors import InputError
from regulars.text.decoding import DEFAULT_DECODER, ENCODINGS, Decoder

SUFFIXES = frozenset({".md", ".markdown", ".txt", ".html", ".htm", ".pdf", ".docx"})
Decode = Callable[[bytes, Sequence[str]], str]
"""Decodes bytes into text, given the encodings to try."""


def read_document(path: Path, report: Report, decoder: Decoder = DEFAULT_DECODER) -> list[Section]:
    """Read a document into sections. Raises `InputError`, naming the file, if it cannot."""
    name = " ".join(path.name.split())
    try:
        blocks = _blocks(path, partial(decoder.text, name), report)
        sections = sections_with_tables(blocks, path.stem, report)
        if not sections and not any(skipped.startswith("all of it") for skipped in report.skipped):
            raise InputError("The file has no text. Add one that has.")
    except InputError as error:
        cause = str(error).removeprefix(f"{name}, ")  # the decoder names the file too
        raise InputError(f"{name}: {cause}") from error
    return sections


def _blocks(path: Path, decode: Decode, report: Report) -> list[Block]:
    """Read and parse the file, turning every failure into an `InputError`."""
    suffix = path.suffix.lower()
    if suffix == ".doc":
        raise InputError("Word's old .doc format cannot be read. Save it as .docx.")
    if suffix not in SUFFIXES:
        kinds = ", ".join(sorted(SUFFIXES))
        raise InputError(f"This kind of file cannot be read. Save it as one of {kinds}.")
    try:
        data = path.read_bytes()
    except OSError as error:
        raise InputError(
            f"The file cannot be opened ({error.strerror}). Check the path."
        ) from error
    if not data:
        raise InputError("The file is empty. Add one that has text.")
    try:
        return _parsed(data, suffix, decode, report)
    except InputError:
        raise
    except Exception as error:
        # On a damaged file, the parsers raise errors of nearly every type.
        raise InputError(
            f"The file is damaged, or is not really {suffix} ({type(error).__name__})."
            " Export it again."
        ) from error


def _parsed(data: bytes, suffix: str, decode: Decode, report: Report) -> list[Block]:
    # These two parsers are slow to import.
    if suffix == ".pdf":
        from regulars.shop.importing.documents.pdf import pdf_blocks

        return pdf_blocks(data, report)
    if suffix == ".docx":
        from regulars.shop.importing.documents.word import word_blocks

        return word_blocks(data, report)
    if suffix in (".html", ".htm"):
        return page_blocks(checked_text(decode(data, encodings_of(data))), report)
    text = checked_text(decode(data, ENCODINGS))
    return text_blocks(text, report) if suffix == ".txt" else markdown_blocks(text, report)
