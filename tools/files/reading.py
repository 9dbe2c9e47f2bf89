"""Checking and decoding a file that a merchant hands in."""

import codecs
import re
import stat
import zipfile
from pathlib import Path

from regulars.storage.errors import InputError, one_line

MB = 1024 * 1024
MAX_BYTES = 200 * MB
MAX_UNPACKED = 2048 * MB
ZIP = b"PK\x03\x04"

_BOMS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
_SAMPLE = MB
_CONTROL = re.compile("[\0-\x08\x0e-\x19]")


def checked_file(path: Path, max_bytes: int = MAX_BYTES, max_unpacked: int = MAX_UNPACKED) -> Path:
    """`path`, once it is known to be a readable file within the limits. Nothing is unpacked."""
    try:
        facts = path.stat()
        if not stat.S_ISREG(facts.st_mode):
            raise InputError(f"{path.name or path} is not a file.")
        if not facts.st_size:
            raise InputError(f"{path.name} is empty.")
        if facts.st_size > max_bytes:
            raise InputError(f"{path.name} is larger than {_size(max_bytes)}. Split it.")
        zipped = first_bytes(path, len(ZIP)) == ZIP
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None
    if zipped and _unpacked_size(path) > max_unpacked:
        raise InputError(f"{path.name} unpacks to more than {_size(max_unpacked)}. Split it.")
    return path


def first_bytes(path: Path, count: int) -> bytes:
    with path.open("rb") as file:
        return file.read(count)


def read_text(path: Path) -> str:
    """UTF-8, UTF-16, UTF-32, GB18030 or Windows-1252, without its byte-order mark."""
    data = path.read_bytes()
    encoding = encoding_of(data[:_SAMPLE])
    if encoding == "utf-8" and (first := re.search(rb"[\x80-\xff]", data)):
        encoding = encoding_of(data[first.start() : first.start() + _SAMPLE])
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        cause = (
            "the file is cut off inside a character. Export it again"
            if error.start >= len(data) - 3
            else "the text is damaged, or in an unknown encoding. Save it as UTF-8"
        )
        raise InputError(f"{path.name}, line {line}: {cause}.") from None
    if len(_CONTROL.findall(start := text[:4096].rstrip("\0"))) > len(start) / 20:
        raise InputError(f"{path.name} is neither text nor a workbook.")
    return text.lstrip("\ufeff").rstrip("\0\x1a")


def encoding_of(sample: bytes) -> str:
    for mark, encoding in _BOMS.items():
        if sample.startswith(mark):
            return encoding
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if abs(even - odd) > len(sample) / 16:
        return "utf-16-be" if even > odd else "utf-16-le"
    text = codecs.getincrementaldecoder("utf-8")("replace").decode(sample)
    beyond_ascii = len(text) - len(text.encode("ascii", "ignore"))
    if text.count("\ufffd") * 4 <= beyond_ascii:
        return "utf-8"
    # "Müller" in Windows-1252 is valid GB18030 too, but Chinese bytes come in runs.
    runs = [len(run) for run in re.findall(rb"[\x80-\xff]+", sample)]
    return "cp1252" if runs.count(1) * 2 > sum(runs) else "gb18030"


def _unpacked_size(path: Path) -> int:
    try:
        with zipfile.ZipFile(path) as archive:
            return sum(member.file_size for member in archive.infolist())
    except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError) as error:
        raise InputError(
            f"{path.name} is damaged or cut off ({one_line(error)}). Save it again."
        ) from None


def _size(count: int) -> str:
    return f"{count / (1024 * MB):g} GB" if count >= 1024 * MB else f"{count / MB:g} MB"
