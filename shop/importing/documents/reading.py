"""Reading a document with the parser for its file type, and explaining why when that fails."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from regulars.shop.importing.documents.blocks import Block
from regulars.shop.importing.documents.sections import Section
from regulars.shop.importing.documents.tables import sections_with_tables
from regulars.shop.importing.documents.text import checked_text, markdown_blocks, text_blocks
from regulars.shop.importing.documents.web_page import encodings_of, page_blocks
from regulars.shop.importing.files.places import error_at
from regulars.shop.importing.files.report import Report
from regulars.storage.errors import InputError
from regulars.text.decoding import DEFAULT_DECODER, ENCODINGS, Decoder, DecodingError
from regulars.text.locales import Message, message_of

SUFFIXES = frozenset({".md", ".markdown", ".txt", ".html", ".htm", ".pdf", ".docx"})
Decode = Callable[[bytes, Sequence[str]], str]
"""Decodes bytes into text, given the encodings to try."""


def read_document(path: Path, report: Report, decoder: Decoder = DEFAULT_DECODER) -> list[Section]:
    """Read a document into sections. Raises `InputError`, naming the file, if it cannot."""
    name = " ".join(path.name.split())
    try:
        blocks = _blocks(path, partial(decoder.text, name), report)
        sections = sections_with_tables(blocks, path.stem, report)
        if not sections and Message("error.skipped.draft") not in report.skipped:
            raise InputError(Message("error.document.no_text"))
    except DecodingError:
        raise
    except InputError as error:
        raise error_at(name, message_of(error)) from error
    return sections


def _blocks(path: Path, decode: Decode, report: Report) -> list[Block]:
    """Read and parse the file, turning every failure into an `InputError`."""
    suffix = path.suffix.lower()
    if suffix == ".doc":
        raise InputError(Message("error.document.old_word"))
    if suffix not in SUFFIXES:
        kinds = ", ".join(sorted(SUFFIXES))
        raise InputError(Message("error.document.unknown_kind", kinds=kinds))
    try:
        data = path.read_bytes()
    except OSError as error:
        raise InputError(Message("error.document.unopened", cause=error.strerror)) from error
    if not data:
        raise InputError(Message("error.document.empty"))
    try:
        return _parsed(data, suffix, decode, report)
    except InputError:
        raise
    except Exception as error:
        # On a damaged file, the parsers raise errors of nearly every type.
        raise InputError(
            Message("error.document.damaged", kind=suffix, cause=type(error).__name__)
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
