"""Counting tokens, and shortening text to a count."""

import json
import math
import re
from collections.abc import Iterable
from functools import lru_cache

from langchain_core.messages import AIMessage, BaseMessage

from regulars.text import vocabulary

MARGIN = 1.15  # other providers' vocabularies split text more finely than OpenAI's
PER_MESSAGE = 6
ENCODED_AT_ONCE = 10_000  # characters; tiktoken panics on a very long run of spaces
CUT = " […shortened…] "

_PIECES = re.compile(r"([A-Z]?[a-z]+)|([\u3000-\u9fff\uff00-\uffef])|( )|(.)", re.DOTALL)


def count_tokens(text: str) -> int:
    """Count tokens with OpenAI's vocabulary if it is loaded, and else estimate them.

    The vocabulary may arrive while the process runs. Both ways err high, so a count that was made
    before then is still safe to use.
    """
    return _count(text, vocabulary.encoder())


@lru_cache(maxsize=2048)
def _count(text: str, encode: vocabulary.Encoder | None) -> int:
    if encode is None:
        return estimate_tokens(text)
    starts = range(0, len(text), ENCODED_AT_ONCE)
    tokens = sum(len(encode(text[start : start + ENCODED_AT_ONCE])) for start in starts)
    return math.ceil(tokens * MARGIN)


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
