"""Saving uploads as temporary files that keep their names and modification times."""

import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from fastapi import UploadFile

from regulars.text.words import storable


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
            name = storable(file.filename or "").replace("\\", "/").rpartition("/")[2][-60:]
            paths.append(Path(folder, str(index), name.strip(". ") or "upload"))
            paths[-1].parent.mkdir()
            with paths[-1].open("wb") as out:
                shutil.copyfileobj(file.file, out)
        for path, seconds in zip(paths, saved_at, strict=False):
            os.utime(path, (seconds, seconds))
        yield paths
