"""The cache folder for downloads, which all of a user's homes share."""

import logging
import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from regulars.storage.errors import one_line

log = logging.getLogger(__name__)

ARRAYS_KEPT = 4
"""How many of a kind stay. A machine may run several embedders, or several versions of Regulars."""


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


def cached_array(kind: str, key: str, make: Callable[[], NDArray[Any]]) -> NDArray[Any]:
    """Load an array from the cache folder, or make and save it, to keep startup fast."""
    path = cache_folder() / f"{kind}-{key}.npy"
    try:
        return np.asarray(np.load(path))
    except (OSError, ValueError, EOFError):
        made = make()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        np.save(path, made)
        remove_unused(f"{kind}-*.npy", keep=ARRAYS_KEPT)
    except OSError as error:
        log.warning("%s cannot be cached: %s", path.name, one_line(error))
    return made
