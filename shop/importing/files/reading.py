"""Checking the size of a merchant's file, and decoding it as text."""

import re
import stat
import zipfile
from pathlib import Path

from regulars.storage.errors import InputError, one_line
from regulars.text.decoding import DEFAULT_DECODER, Decoder
from regulars.text.locales import Message

MB = 1024 * 1024
MAX_BYTES = 200 * MB
MAX_UNPACKED = 2048 * MB
ZIP = b"PK\x03\x04"
"""The first bytes of a zip file, which xlsx and docx files are."""

_CONTROL = re.compile("[\0-\x08\x0e-\x19]")


def checked_file(path: Path, max_bytes: int = MAX_BYTES, max_unpacked: int = MAX_UNPACKED) -> Path:
    """Return `path` if it is a readable file within the limits, or else raise `InputError`.

    A zip's unpacked size is read from its index, without unpacking it.
    """
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise InputError(Message("error.file.not_a_file", file=path.name or path))
        if not status.st_size:
            raise InputError(Message("error.file.empty", file=path.name))
        if status.st_size > max_bytes:
            raise InputError(
                Message("error.file.too_large", file=path.name, most=_format_size(max_bytes))
            )
        zipped = first_bytes(path, len(ZIP)) == ZIP
    except OSError as error:
        raise InputError(
            Message("error.file.unreadable", file=path, cause=error.strerror)
        ) from None
    if zipped and _unpacked_size(path) > max_unpacked:
        raise InputError(
            Message(
                "error.file.too_large_unpacked", file=path.name, most=_format_size(max_unpacked)
            )
        )
    return path


def first_bytes(path: Path, count: int) -> bytes:
    with path.open("rb") as file:
        return file.read(count)


def read_text(path: Path, decoder: Decoder = DEFAULT_DECODER) -> str:
    """Return the file's text, without the padding that old programs leave at its end."""
    text = decoder.text(path.name, path.read_bytes())
    start = text[:4096].rstrip("\0")
    if len(_CONTROL.findall(start)) > len(start) / 20:
        raise InputError(Message("error.file.binary", file=path.name))
    return text.rstrip("\0\x1a")


def _unpacked_size(path: Path) -> int:
    try:
        with zipfile.ZipFile(path) as archive:
            return sum(member.file_size for member in archive.infolist())
    except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError) as error:
        raise InputError(
            Message("error.file.damaged", file=path.name, cause=one_line(error))
        ) from None


def _format_size(count: int) -> str:
    return f"{count / (1024 * MB):g} GB" if count >= 1024 * MB else f"{count / MB:g} MB"
