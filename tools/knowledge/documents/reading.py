"""Reading a file by its kind, and saying why when it cannot be read."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from regulars.memory.language.decoding import ENCODINGS, GUESSING, Decoder
from regulars.storage.errors import InputError
from regulars.tools.knowledge.documents.sections import Block, Section, sections
from regulars.tools.knowledge.documents.text import checked_text, markdown_blocks, paragraphs

SUFFIXES = frozenset({".md", ".markdown", ".txt", ".html", ".htm", ".pdf", ".docx"})
Decode = Callable[[bytes, Sequence[str]], str]


def read_document(path: Path, decoder: Decoder = GUESSING) -> list[Section]:
    name = " ".join(path.name.split())
    try:
        found = sections(_blocks(path, partial(decoder.text, name)), path.stem)
        if not found:
            raise InputError("The file has no text. Add one that has.")
    except InputError as error:
        cause = str(error).removeprefix(f"{name}, ")  # the decoder names the file too
        raise InputError(f"{name}: {cause}") from error
    return found


def _blocks(path: Path, decode: Decode) -> list[Block]:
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
        return _parsed(data, suffix, path.stem, decode)
    except InputError:
        raise
    except Exception as error:
        # On a damaged file, the parsers raise errors of nearly every type.
        raise InputError(
            f"The file is damaged, or is not really {suffix} ({type(error).__name__})."
            " Export it again."
        ) from error


def _parsed(data: bytes, suffix: str, stem: str, decode: Decode) -> list[Block]:
    # The parsers are slow to import, and most runs read no document.
    if suffix == ".pdf":
        from regulars.tools.knowledge.documents.pdf import pdf_blocks

        return pdf_blocks(data, stem)
    if suffix == ".docx":
        from regulars.tools.knowledge.documents.word import word_blocks

        return word_blocks(data)
    if suffix in (".html", ".htm"):
        from regulars.tools.knowledge.documents.web_page import encodings_of, page_blocks

        return page_blocks(checked_text(decode(data, encodings_of(data))))
    text = checked_text(decode(data, ENCODINGS))
    return list(paragraphs(text)) if suffix == ".txt" else markdown_blocks(text)
