"""Uploaded files as temporary ones, each with its own name and date."""

import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from fastapi import UploadFile

from regulars.text.words import storable


@contextmanager
def saved(files: Sequence[UploadFile], saved_at: Sequence[float]) -> Iterator[list[Path]]:
    """`saved_at` are the times, in Unix seconds, that the files had on the sender's disk."""
    with TemporaryDirectory(prefix="regulars-upload-") as folder:
        paths = []
        for at, file in enumerate(files):
            name = storable(file.filename or "").replace("\\", "/").rpartition("/")[2][-60:]
            paths.append(Path(folder, str(at), name.strip(". ") or "upload"))
            paths[-1].parent.mkdir()
            with paths[-1].open("wb") as out:
                shutil.copyfileobj(file.file, out)
        for path, seconds in zip(paths, saved_at, strict=False):
            os.utime(path, (seconds, seconds))
        yield paths
