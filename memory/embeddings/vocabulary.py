"""Turning text into a local model's token ids.

For the default model `tiktoken` gives the same ids as `tokenizers`, and loads in a fraction of the
time and memory. Any other kind of vocabulary is left to `tokenizers`.
"""

import json
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

Tokenize = Callable[[str], list[int]]

_BYTE_PAIRS = "byte_pairs.npz"
_TOKENIZER = "tokenizer.json"


def save_vocabulary(source: Path, folder: Path, most_tokens: int) -> None:
    """Save a `tokenizer.json` in a model's folder, set to cut a text after `most_tokens`."""
    described = json.loads(source.read_bytes())
    match described:
        case {
            "normalizer": None,
            "pre_tokenizer": {
                "pretokenizers": [
                    {"pattern": {"Regex": pattern}},
                    {"type": "ByteLevel", "add_prefix_space": False, "use_regex": False},
                ]
            },
            "model": {"type": "BPE", "ignore_merges": True, "vocab": ids},
            "post_processor": {
                "single": [{"SpecialToken": {"id": first}}, _, {"SpecialToken": {"id": last}}],
                "special_tokens": special,
            },
        }:
            byte_of = _bytes_by_character()
            tokens = [bytes(byte_of[character] for character in token) for token in ids]
            np.savez(
                folder / _BYTE_PAIRS,
                pattern=pattern,
                tokens=np.frombuffer(b"".join(tokens), np.uint8),
                starts=np.cumsum([0, *map(len, tokens)]),
                ids=[*ids.values()],
                ends=[*special[first]["ids"], *special[last]["ids"]],
                most_tokens=most_tokens,
            )
        case _:
            from tokenizers import Tokenizer, Truncation

            tokenizer = Tokenizer.from_file(str(source))
            tokenizer.padding, tokenizer.truncation = None, Truncation(most_tokens)
            tokenizer.save(str(folder / _TOKENIZER))


def load_tokenizer(folder: Path) -> Tokenize:
    if (folder / _BYTE_PAIRS).exists():
        with np.load(folder / _BYTE_PAIRS) as saved:
            return _by_byte_pairs(saved)
    from tokenizers import Tokenizer

    compiled = Tokenizer.from_file(str(folder / _TOKENIZER)).compile()
    return lambda text: list(compiled.encode(text).ids)


def _by_byte_pairs(saved: Any) -> Tokenize:
    from tiktoken import Encoding

    joined = saved["tokens"].tobytes()
    tokens = (joined[start:end] for start, end in pairwise(saved["starts"].tolist()))
    ranks = dict(zip(tokens, saved["ids"].tolist(), strict=True))
    encoding = Encoding(
        "embedder", pat_str=str(saved["pattern"]), mergeable_ranks=ranks, special_tokens={}
    )
    (first, last), room = saved["ends"].tolist(), int(saved["most_tokens"]) - 2
    return lambda text: [first, *encoding.encode_ordinary(text)[:room], last]


def _bytes_by_character() -> dict[str, int]:
    """A `tokenizer.json` writes a visible byte as itself, and the others from U+0100 upwards."""
    visible = [byte for byte in range(256) if chr(byte).isprintable() and byte != ord(" ")]
    others = [byte for byte in range(256) if byte not in visible]
    return {chr(byte): byte for byte in visible} | {
        chr(code): byte for code, byte in enumerate(others, 256)
    }
