"""The cache folder of a local embedding model, which is filled the first time that it is needed."""

import shutil
from pathlib import Path

from filelock import FileLock, Timeout

from regulars.storage.cache import cache_folder, remove_unused
from regulars.storage.errors import BusyError
from regulars.storage.ids import digest

MOST_TOKENS = 512
WAIT_SECONDS = 15
GRAPH = "graph.onnx"
LEVELS = "token_levels.npy"
SCALES = "token_scales.npy"


def folder_of(model: str) -> Path:
    return cache_folder() / f"{Path(model).name}-{digest(model)[:8]}-onnx"


def converted(model: str) -> Path:
    """Return the model's folder, after downloading and converting the model if there is none.

    If somebody else is at that and takes long, this fails, so that a turn can go on without it.
    """
    folder = folder_of(model)
    if not folder.is_dir():
        try:
            with FileLock(f"{folder}.lock", timeout=WAIT_SECONDS):
                if not folder.is_dir():
                    _fill(folder, model)
        except Timeout:
            raise BusyError(f"The embedding model {model} is still being downloaded.") from None
    return folder


def _fill(folder: Path, model: str) -> None:
    """Convert the model under another name, so that `folder` is either whole or missing."""
    from regulars.memory.embeddings.conversion.convert import convert

    draft = folder.with_name(f"{folder.name}.draft")
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir(parents=True)
    convert(model, draft)
    draft.rename(folder)
    remove_unused("*-????????-int8*")  # models in a format that is no longer read
