"""OpenAI's vocabulary `o200k_base`: reading its file, and the tiktoken encoder made from it.

`tiktoken.get_encoding` is not used. It downloads with no time-out whenever its file is missing or
damaged, and only an environment variable can move that file out of the temporary folder.
"""

import base64
import hashlib
import os
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path

from regulars.storage.forks import no_fork

URL = "https://openaipublic.blob.core.windows.net/encodings/o200k_base.tiktoken"
SHA256 = "446a9538cb6c348e3516120d7c08b09f57c36495e2acfffe59a5bf8b0cfb1a2d"

_UPPER, _LOWER = r"[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]", r"[\p{Ll}\p{Lm}\p{Lo}\p{M}]"
_BEFORE_WORD, _CONTRACTION = r"[^\r\n\p{L}\p{N}]?", "(?i:'s|'t|'re|'ve|'m|'ll|'d)?"
SPLIT_PATTERN = "|".join(
    [
        f"{_BEFORE_WORD}{_UPPER}*{_LOWER}+{_CONTRACTION}",
        f"{_BEFORE_WORD}{_UPPER}+{_LOWER}*{_CONTRACTION}",
        r"\p{N}{1,3}",
        r" ?[^\s\p{L}\p{N}]+[\r\n/]*",
        r"\s*[\r\n]+",
        r"\s+(?!\S)",
        r"\s+",
    ]
)
"""How this vocabulary splits a text before it looks the pieces up. It is tiktoken's own."""

Encoder = Callable[[str], list[int]]

_installed: Encoder | None = None


def encoder() -> Encoder | None:
    """Return the installed encoder, or else one built from tiktoken's own cache, if any."""
    return _installed or _from_tiktoken_cache()


def install(data: bytes) -> None:
    """Make `encoder` give this vocabulary from now on."""
    global _installed
    _installed = _make_encoder(data)


def is_intact(data: bytes) -> bool:
    return hashlib.sha256(data).hexdigest() == SHA256


def read(file: Path) -> bytes | None:
    """Read a vocabulary file. Returns None if it is missing, unreadable or damaged."""
    try:
        data = file.read_bytes()
    except OSError:
        return None
    return data if is_intact(data) else None


def _tiktoken_cache_file() -> Path:
    """Return the path at which tiktoken itself would cache the vocabulary."""
    folder = (
        os.environ.get("TIKTOKEN_CACHE_DIR")
        or os.environ.get("DATA_GYM_CACHE_DIR")
        or Path(tempfile.gettempdir(), "data-gym-cache")
    )
    return Path(folder, hashlib.sha1(URL.encode()).hexdigest())


@cache
def _from_tiktoken_cache() -> Encoder | None:
    data = read(_tiktoken_cache_file())
    return _make_encoder(data) if data else None


def _make_encoder(data: bytes) -> Encoder:
    with no_fork():  # a child would wait for ever for an import that its parent had begun
        from tiktoken import Encoding

    rows = map(bytes.split, data.splitlines())
    ranks = {base64.b64decode(token): int(rank) for token, rank in rows}
    encoding = Encoding(
        "o200k_base", pat_str=SPLIT_PATTERN, mergeable_ranks=ranks, special_tokens={}
    )
    return encoding.encode_ordinary
