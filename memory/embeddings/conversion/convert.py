"""Downloading a model, and writing its graph, its tokens' embeddings and its vocabulary."""

import json
import logging
import os
from pathlib import Path

import numpy as np
from safetensors import safe_open

from regulars.memory.embeddings.conversion.architectures import bert, modern_bert
from regulars.memory.embeddings.conversion.graph import Array, Graph, quantized
from regulars.memory.embeddings.model_files import GRAPH, LEVELS, MOST_TOKENS, SCALES
from regulars.memory.embeddings.vocabulary import save_vocabulary
from regulars.storage.errors import SettingsError, one_line
from regulars.storage.settings import env_variable

log = logging.getLogger(__name__)

ROWS_AT_ONCE = 10_000
_ARCHITECTURES = {
    ("modernbert", "silu"): (modern_bert, "embeddings.tok_embeddings.weight"),
    ("bert", "gelu"): (bert, "embeddings.word_embeddings.weight"),
}
"""By a model's type and activation: what builds its graph, and its table of tokens."""


def convert(model: str, target: Path) -> None:
    """Write a model's files into `target`. `model` is a folder, or a name on the hub."""
    source = Path(model) if Path(model).is_dir() else _download(model)
    config = json.loads((source / "config.json").read_bytes())
    kind = config.get("model_type"), config.get("hidden_act") or config.get("hidden_activation")
    if kind not in _ARCHITECTURES:
        raise SettingsError(
            "REGULARS_EMBEDDINGS names a local model that is neither a BERT model nor built like"
            " the default one."
        )
    build, table_name = _ARCHITECTURES[kind]
    most_tokens = min(MOST_TOKENS, config["max_position_embeddings"])
    with safe_open(source / "model.safetensors", "numpy") as file:
        graph = Graph(config["hidden_size"])
        output = build(graph, config, lambda n: file.get_tensor(n).astype(np.float32), most_tokens)
        (target / GRAPH).write_bytes(graph.serialized(output))
        _save_table(file.get_tensor(table_name), target)
    save_vocabulary(source / "tokenizer.json", target, most_tokens)


def _save_table(table: Array, target: Path) -> None:
    """Save the tokens' embeddings apart from the graph, so that only those in use are ever read."""
    parts = np.split(table, range(ROWS_AT_ONCE, len(table), ROWS_AT_ONCE))
    levels, scales = zip(*(quantized(part.astype(np.float32), 127) for part in parts), strict=True)
    np.save(target / LEVELS, np.concatenate(levels))
    np.save(target / SCALES, np.concatenate(scales))


def _download(model: str) -> Path:
    """Download the model's files from the hub, and return their folder."""
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from huggingface_hub import hf_hub_download  # it reads that variable as it is imported

    log.warning("Downloading the embedding model %s. This happens once.", model)
    try:
        files = [
            hf_hub_download(model, name, endpoint=env_variable("HF_ENDPOINT"))
            for name in ("config.json", "tokenizer.json", "model.safetensors")
        ]
    except Exception as error:
        raise SettingsError(
            f"The embedding model {model} could not be downloaded ({one_line(error, 120)})."
            " Behind a firewall, set HF_ENDPOINT to a mirror."
        ) from error
    return Path(files[0]).parent
