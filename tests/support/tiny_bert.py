"""A BERT model of two small layers, with made-up weights, as a folder like the hub's."""

import json

import numpy as np
from safetensors.numpy import save_file

WIDTH, INNER, LAYERS = 48, 64, 2
WORDS = ["[UNK]", "[CLS]", "[SEP]", "green", "tea", "cup", "of", "a"]


def write(folder, **config):
    folder.mkdir()
    settings = {
        "model_type": "bert",
        "hidden_act": "gelu",
        "hidden_size": WIDTH,
        "intermediate_size": INNER,
        "num_hidden_layers": LAYERS,
        "num_attention_heads": 4,
        "max_position_embeddings": 16,
        "vocab_size": len(WORDS),
        "layer_norm_eps": 1e-12,
    }
    (folder / "config.json").write_text(json.dumps(settings | config))
    tokenizer = {
        "version": "1.0",
        "added_tokens": [],
        "pre_tokenizer": {"type": "Whitespace"},
        "post_processor": {"type": "BertProcessing", "cls": ["[CLS]", 1], "sep": ["[SEP]", 2]},
        "model": {
            "type": "WordPiece",
            "unk_token": "[UNK]",
            "continuing_subword_prefix": "##",
            "max_input_chars_per_word": 100,
            "vocab": {word: number for number, word in enumerate(WORDS)},
        },
    }
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer))
    random = np.random.RandomState(0)  # its numbers are the same in every version of NumPy
    weights = {
        name: np.float32(random.normal(name.endswith("Norm.weight"), 0.2, shape))
        for name, shape in _shapes()
    }
    save_file(weights, folder / "model.safetensors", {"format": "pt"})
    return str(folder)


def _shapes():
    for name, rows in (("word", len(WORDS)), ("position", 16), ("token_type", 2)):
        yield f"embeddings.{name}_embeddings.weight", (rows, WIDTH)
    parts = {"embeddings.LayerNorm": (WIDTH,)}
    for layer in (f"encoder.layer.{number}" for number in range(LAYERS)):
        for name in ("self.query", "self.key", "self.value", "output.dense"):
            parts[f"{layer}.attention.{name}"] = WIDTH, WIDTH
        parts[f"{layer}.attention.output.LayerNorm"] = parts[f"{layer}.output.LayerNorm"] = (WIDTH,)
        parts[f"{layer}.intermediate.dense"] = INNER, WIDTH
        parts[f"{layer}.output.dense"] = WIDTH, INNER
    for name, shape in parts.items():
        yield f"{name}.weight", shape
        yield f"{name}.bias", shape[:1]
