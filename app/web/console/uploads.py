"""The upload form's files, the options that are typed into it, and its advice on them."""

import os
import re
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from fastapi import UploadFile

from regulars.text.words import storable

_FLAG = re.compile(r"(?:[,，、] ?|(?<![\w=-]))(?:--|[–—])(?:map|status)[ =]")
_OPTION = re.compile(r"--(map|status|default-status|dates|decimal|currency|encoding|overwrite)\b")
_QUOTED = re.compile(r"""["'“‘「](.*)["'”’」]""")
_QUOTATION_OR_STOP = re.compile(r"""(?<!\w)'[^']{0,80}'|"[^"]{0,80}"|“[^”]{0,80}”|(\. |。)""")


def options_named_in(messages: Iterable[str | None]) -> set[str]:
    """Return the form's options that a refusal or notes advise, such as "default_status".

    The form has the command line's options, which a message names when it is read as a string.
    """
    named = (name for message in messages for name in _OPTION.findall(message or ""))
    return {name.replace("-", "_") for name in named}


def advice_lines(refusal: str) -> list[str]:
    """Split a refusal into its sentences, but not within a quoted name such as 'Art. No.'."""
    parted = _QUOTATION_OR_STOP.sub(lambda found: found[0] + ("\n" if found[1] else ""), refusal)
    return parted.splitlines()


def option_values(text: str) -> list[str]:
    """Return the NAME=VALUE pairs that were typed into a box.

    Each is on its own line, or is written as for the command line: `--map "name=Nom"`.
    """
    values = []
    for line in _FLAG.sub("\n", text.replace("＝", "=")).splitlines():
        if line.strip():
            name, equals, value = _unquoted(line).partition("=")
            values.append(_unquoted(name) + equals + _unquoted(value))
    return values


def _unquoted(text: str) -> str:
    """Return the text without the quotation marks around it, if they are a single pair."""
    text = text.strip()
    quoted = _QUOTED.fullmatch(text)
    return quoted[1] if quoted and f"{text[-1]}=" not in quoted[1] else text


def name_of(file: UploadFile) -> str:
    """Return the name under which an uploaded file is read and kept."""
    name = storable(file.filename or "").replace("\\", "/").rpartition("/")[2][-60:]
    return name.strip(". ") or "upload"


@contextmanager
def as_temporary_files(
    files: Sequence[UploadFile], saved_at: Sequence[float]
) -> Iterator[list[Path]]:
    """Yield the paths of temporary copies of the files, which are deleted when the block ends.

    `saved_at` has their modification times on the sender's disk, in Unix seconds.
    """
    with TemporaryDirectory(prefix="regulars-upload-") as folder:
        paths = []
        for index, file in enumerate(files):
            paths.append(Path(folder, str(index), name_of(file)))
            paths[-1].parent.mkdir()
            with paths[-1].open("wb") as out:
                shutil.copyfileobj(file.file, out)
        for path, seconds in zip(paths, saved_at, strict=False):
            os.utime(path, (seconds, seconds))
        yield paths
