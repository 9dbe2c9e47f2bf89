"""Counting tokens, and shortening text to a count."""

import hashlib
import json
import math
import os
import re
import tempfile
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from pathlib import Path

from langchain_core.messages import AIMessage, BaseMessage

VOCABULARY_URL = "https://openaipublic.blob.core.windows.net/encodings/o200k_base.tiktoken"
MARGIN = 1.15  # other providers' vocabularies split text more finely than OpenAI's
PER_MESSAGE = 6
CUT = " […shortened…] "

_PIECES = re.compile(r"([A-Z]?[a-z]+)|([\u3000-\u9fff\uff00-\uffef])|( )|(.)", re.DOTALL)


@lru_cache(maxsize=2048)
def count_tokens(text: str) -> int:
    encode = _encoder()
    return math.ceil(len(encode(text)) * MARGIN) if encode else estimate_tokens(text)


def estimate_tokens(text: str) -> int:
    """Count tokens without a vocabulary.

    Errs high: a digit or a sign is a token, and so is most of a Chinese character's bytes.
    """
    return math.ceil(sum(map(_line_tokens, text.splitlines(keepends=True))))


@lru_cache(maxsize=4096)
def _line_tokens(text: str) -> float:
    """One line's tokens. They are cached, since most of a prompt's lines were in the last one."""
    total = 0.0
    for word, chinese, space, other in _PIECES.findall(text):
        if word:
            total += max(1.05, len(word) / 4.5)
        elif chinese:
            total += 1.4
        else:
            total += 0.05 if space else min(len(other.encode(errors="replace")), 3)
    return total


def message_tokens(messages: Iterable[BaseMessage]) -> int:
    total = 0
    for message in messages:
        content = message.content
        total += PER_MESSAGE + count_tokens(
            content if isinstance(content, str) else str(message.text)
        )
        total += count_tokens(str(message.additional_kwargs.get("reasoning_content", "")))
        for call in message.tool_calls if isinstance(message, AIMessage) else ():
            total += PER_MESSAGE + count_tokens(json.dumps(call, ensure_ascii=False, default=str))
    return total


def shorten(text: str, tokens: int) -> str:
    """`text` within `tokens`: its start and its end, with a mark where the middle was."""
    keep = min(len(text), tokens * 8)
    while True:
        tail = keep // 4
        short = text if keep == len(text) else text[: keep - tail] + CUT + text[len(text) - tail :]
        size = count_tokens(short)
        if size <= tokens:
            return short
        if keep == 0:
            return "…"
        keep = min(keep - 1, int(keep * tokens / size * 0.95))


def has_vocabulary() -> bool:
    """Whether tiktoken can be used.

    tiktoken downloads with no time-out, so it is used only when its cache is filled.
    """
    folder = (
        os.environ.get("TIKTOKEN_CACHE_DIR")
        or os.environ.get("DATA_GYM_CACHE_DIR")
        or Path(tempfile.gettempdir(), "data-gym-cache")
    )
    return Path(folder, hashlib.sha1(VOCABULARY_URL.encode()).hexdigest()).is_file()


@cache
def _encoder() -> Callable[[str], list[int]] | None:
    if not has_vocabulary():
        return None
    import tiktoken

    return tiktoken.get_encoding("o200k_base").encode_ordinary
