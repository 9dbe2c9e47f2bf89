"""The local multilingual embedder: a BERT sentence model run by CTranslate2, with no torch."""

import json
import logging
import os
import shutil
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import numpy as np
from cachetools import cached
from filelock import FileLock
from langchain_core.embeddings import Embeddings

from regulars.storage.cache import cache_folder
from regulars.storage.errors import SettingsError, one_line
from regulars.storage.forks import after_fork_in_child, leak_on_purpose, no_fork
from regulars.storage.ids import digest
from regulars.storage.settings import env_variable

log = logging.getLogger(__name__)

DEFAULT_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
MOST_TOKENS = 128
MOST_CHARACTERS = MOST_TOKENS * 16
"""A text is cut to this length first, so that little is tokenized only to be dropped."""
BATCH_SIZE = 32
SENTENCEPIECE_FILE = "sentencepiece.bpe.model"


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
            tokenize, encoder = _load(self.model)
            tokens = [tokenize(text[:MOST_CHARACTERS]) for text in texts]
        by_length = sorted(range(len(texts)), key=lambda index: len(tokens[index]))
        vectors: list[list[float]] = [[] for _ in texts]
        for start in range(0, len(texts), BATCH_SIZE):
            batch = by_length[start : start + BATCH_SIZE]
            with no_fork():
                output = encoder.forward_batch([tokens[index] for index in batch])
            for index, states in zip(batch, np.asarray(output.last_hidden_state), strict=True):
                mean = states[: len(tokens[index])].mean(axis=0)
                vectors[index] = (mean / np.linalg.norm(mean)).tolist()
        return vectors


def load_ahead() -> None:
    """Start loading the default model in the background, if it is configured and downloaded.

    Calling this early overlaps the load with the program's imports.
    """

    def load() -> None:
        with suppress(Exception), no_fork():  # whoever needs it tries again, and reports why
            _load(DEFAULT_MODEL)

    if (
        env_variable("REGULARS_EMBEDDINGS") in (None, "local")
        and _folder_of(DEFAULT_MODEL).is_dir()
    ):
        threading.Thread(target=load, name="regulars-embedder").start()


_LOADED: dict[Any, tuple[Any, Any]] = {}


def _drop_inherited() -> None:
    """Drop the parent's models in a forked child, since their OS threads stay with the parent."""
    while _LOADED:
        leak_on_purpose(_LOADED.popitem())


after_fork_in_child(_drop_inherited)


@cached(_LOADED, condition=threading.Condition())
def _load(model: str) -> tuple[Any, Any]:
    """Load the model's tokenizer and encoder, once. Concurrent callers wait for the same load."""
    import ctranslate2

    folder = _converted(model)
    return _tokenizer(folder), ctranslate2.Encoder(str(folder), intra_threads=1, inter_threads=2)


def _tokenizer(folder: Path) -> Callable[[str], list[int]]:
    """Return a function from text to the model's token ids.

    For the default model SentencePiece gives the same ids as `tokenizers`, in 250 MB less.
    """
    if (folder / SENTENCEPIECE_FILE).exists():
        from sentencepiece import SentencePieceProcessor

        pieces = SentencePieceProcessor(model_proto=(folder / SENTENCEPIECE_FILE).read_bytes())
        # XLM-R's ids are SentencePiece's plus one, with 0 to begin, 2 to end and 3 for unknown.
        return lambda text: [
            0,
            *(n + 1 if n else 3 for n in pieces.encode(text)[: MOST_TOKENS - 2]),
            2,
        ]
    from tokenizers import Tokenizer, Truncation

    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.padding = None
    tokenizer.truncation = Truncation(MOST_TOKENS)
    compiled = tokenizer.compile()
    return lambda text: list(compiled.encode(text).ids)


def _folder_of(model: str) -> Path:
    return cache_folder() / f"{Path(model).name}-{digest(model)[:8]}-int8"


def _converted(model: str) -> Path:
    """Return the folder of the converted model, downloading and converting it the first time."""
    folder = _folder_of(model)
    if not folder.is_dir():
        with FileLock(f"{folder}.lock"):
            if not folder.is_dir():
                with _atomic_folder(folder) as temporary:
                    _convert(Path(model) if Path(model).is_dir() else _download(model), temporary)
    return folder


@contextmanager
def _atomic_folder(folder: Path) -> Iterator[Path]:
    """Yield a temporary folder, and rename it to `folder` only if the block succeeds."""
    temporary = folder.with_name(f"{folder.name}.draft")
    shutil.rmtree(temporary, ignore_errors=True)
    temporary.mkdir(parents=True)
    yield temporary
    temporary.rename(folder)


def _download(model: str) -> Path:
    """Download the model's files from the hub, and return their folder."""
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from huggingface_hub import hf_hub_download

    log.warning("Downloading the embedding model %s. This happens once.", model)
    vocabulary = SENTENCEPIECE_FILE if model == DEFAULT_MODEL else "tokenizer.json"
    try:
        files = [
            hf_hub_download(model, name, endpoint=env_variable("HF_ENDPOINT"))
            for name in ("config.json", vocabulary, "model.safetensors")
        ]
    except Exception as error:
        raise SettingsError(
            f"The embedding model {model} could not be downloaded ({one_line(error, 120)})."
            " Behind a firewall, set HF_ENDPOINT to a mirror."
        ) from error
    return Path(files[0]).parent


def _convert(source: Path, target: Path) -> None:
    """Map BERT's weights onto CTranslate2's encoder, and save them as int8."""
    from ctranslate2 import specs
    from safetensors.numpy import load_file

    config = json.loads((source / "config.json").read_bytes())
    if (config.get("model_type"), config.get("hidden_act")) != ("bert", "gelu"):
        raise SettingsError("REGULARS_EMBEDDINGS names a local model that is not a BERT model.")
    weights = load_file(source / "model.safetensors")

    def dense(spec: Any, *names: str) -> None:
        spec.weight = np.concatenate([weights[f"{name}.weight"] for name in names])
        spec.bias = np.concatenate([weights[f"{name}.bias"] for name in names])

    def norm(spec: Any, name: str) -> None:
        spec.gamma = weights[f"{name}.LayerNorm.weight"]
        spec.beta = weights[f"{name}.LayerNorm.bias"]

    encoder = specs.TransformerEncoderSpec(
        config["num_hidden_layers"],
        config["num_attention_heads"],
        pre_norm=False,
        activation=specs.Activation.GELU,
        layernorm_embedding=True,
    )
    encoder.scale_embeddings = False
    encoder.embeddings[0].weight = weights["embeddings.word_embeddings.weight"]
    # Every text is a single segment, so its type's vector can be added to the positions.
    encoder.position_encodings.encodings = (
        weights["embeddings.position_embeddings.weight"]
        + weights["embeddings.token_type_embeddings.weight"][0]
    )
    norm(encoder.layernorm_embedding, "embeddings")
    for number, layer in enumerate(encoder.layer):
        prefix = f"encoder.layer.{number}"
        heads = (f"{prefix}.attention.self.{part}" for part in ("query", "key", "value"))
        dense(layer.self_attention.linear[0], *heads)
        dense(layer.self_attention.linear[1], f"{prefix}.attention.output.dense")
        norm(layer.self_attention.layer_norm, f"{prefix}.attention.output")
        dense(layer.ffn.linear_0, f"{prefix}.intermediate.dense")
        dense(layer.ffn.linear_1, f"{prefix}.output.dense")
        norm(layer.ffn.layer_norm, f"{prefix}.output")

    spec = specs.TransformerEncoderModelSpec(encoder)
    spec.config.layer_norm_epsilon = config["layer_norm_eps"]
    spec.register_vocabulary([str(token) for token in range(config["vocab_size"])])
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(target))
    vocabulary = SENTENCEPIECE_FILE if (source / SENTENCEPIECE_FILE).exists() else "tokenizer.json"
    shutil.copyfile(source / vocabulary, target / vocabulary)
