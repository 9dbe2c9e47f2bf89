"""The local multilingual embedder, which ONNX Runtime runs with no torch."""

import os
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
from cachetools import cached
from langchain_core.embeddings import Embeddings

from regulars.memory.embeddings import model_files
from regulars.memory.embeddings.vocabulary import load_tokenizer
from regulars.storage.forks import after_fork_in_child, leak_on_purpose, no_fork
from regulars.storage.settings import env_variable

DEFAULT_MODEL = "ibm-granite/granite-embedding-97m-multilingual-r2"
MOST_CHARACTERS = model_files.MOST_TOKENS * 8
"""A text is cut to this length first, so that little is tokenized only to be dropped."""


class LocalEmbeddings(Embeddings):
    """An embedding model that runs on this machine.

    `model` is a name on the Hugging Face hub, or a folder with the same files.
    """

    def __init__(self, model: str = DEFAULT_MODEL) -> None:
        self.model = model

    def embed_query(self, text: str) -> list[float]:
        return self.embed_documents([text])[0]

    def embed_documents(self, texts: list[str]) -> list[list[float]]:
        with no_fork():
            encoder = _load(model_files.converted(self.model))
        return [encoder.embed(text[:MOST_CHARACTERS]) for text in texts]


class _Encoder:
    """A loaded model. It takes one text at a time, so a vector depends on its own text alone."""

    def __init__(self, folder: Path) -> None:
        os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # or it reports to its makers
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # more would cost CPU, and its callers have threads
        self._session = onnxruntime.InferenceSession(
            folder / model_files.GRAPH, options, ["CPUExecutionProvider"]
        )
        self._levels = np.load(folder / model_files.LEVELS, mmap_mode="r")
        self._scales = np.load(folder / model_files.SCALES)
        self._tokenize = load_tokenizer(folder)

    def embed(self, text: str) -> list[float]:
        with no_fork():
            ids = self._tokenize(text)
            inputs = {
                "tokens": (self._levels[ids] * self._scales[ids])[np.newaxis],
                "positions": np.arange(len(ids), dtype=np.int64)[np.newaxis],
            }
            vector = self._session.run(None, inputs)[0].ravel()
        return list((vector / np.linalg.norm(vector)).tolist())


def load_ahead() -> None:
    """Start loading the default model in the background, if it is configured and downloaded.

    Calling this early overlaps the load with the program's imports.
    """

    def load() -> None:
        with suppress(Exception), no_fork():  # whoever needs it tries again, and reports why
            _load(model_files.folder_of(DEFAULT_MODEL))

    if (
        env_variable("REGULARS_EMBEDDINGS") in (None, "local")
        and model_files.folder_of(DEFAULT_MODEL).is_dir()
    ):
        threading.Thread(target=load, name="regulars-embedder").start()


_LOADED: dict[Any, _Encoder] = {}


def _drop_inherited() -> None:
    """Drop the parent's models in a forked child, since their OS threads stay with the parent."""
    while _LOADED:
        leak_on_purpose(_LOADED.popitem())


after_fork_in_child(_drop_inherited)


@cached(_LOADED, condition=threading.Condition())
def _load(folder: Path) -> _Encoder:
    """Load the model, once. Concurrent callers wait for the same load."""
    return _Encoder(folder)
