"""The cache folder for downloads, which all of a user's homes share."""

import os
import shutil
from contextlib import suppress
from pathlib import Path


def cache_folder() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "regulars"


def remove_unused(pattern: str, keep: int = 0) -> None:
    """Remove the cached files and folders that match a glob, but for the newest few."""
    with suppress(OSError):  # another process may be at it too, and what is left does no harm
        newest_first = sorted(cache_folder().glob(pattern), key=os.path.getmtime, reverse=True)
        for path in newest_first[keep:]:
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()
