"""Count tokens, and shorten text to a token limit."""

import json
import math
import re
from collections.abc import Iterable
from functools import lru_cache

from langchain_core.messages import AIMessage, BaseMessage

from regulars.text import vocabulary

MARGIN = 1.15  # other providers' vocabularies split text more finely than OpenAI's
PER_MESSAGE = 6  # tokens of overhead for each message and tool call
ENCODED_AT_ONCE = 10_000  # characters; tiktoken panics on a very long run of spaces
CUT = " […shortened…] "

_PIECES = re.compile(r"([A-Z]?[a-z]+)|([\u3000-\u9fff\uff00-\uffef])|( )|(.)", re.DOTALL)


def count_tokens(text: str) -> int:
    """Count tokens with OpenAI's vocabulary if it is loaded, and otherwise estimate them.

    The vocabulary may be loaded while the process runs. Both methods overestimate, so an earlier
    count is still safe to use.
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
    """Estimate tokens without a vocabulary.

    It errs high: each digit or symbol counts as a token, and a Chinese character as 1.4.
    """
    return math.ceil(sum(map(_line_tokens, text.splitlines(keepends=True))))


@lru_cache(maxsize=4096)
def _line_tokens(text: str) -> float:
    """Estimate one line's tokens. It is cached, since most lines recur from prompt to prompt."""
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
    """Count the tokens of messages, including their reasoning and tool calls."""
    total = 0
    for message in messages:
        content = message.content
        text = content if isinstance(content, str) else str(message.text)
        total += PER_MESSAGE + count_tokens(text)
        total += count_tokens(str(message.additional_kwargs.get("reasoning_content", "")))
        if isinstance(message, AIMessage):
            for call in message.tool_calls:
                call_json = json.dumps(call, ensure_ascii=False, default=str)
                total += PER_MESSAGE + count_tokens(call_json)
    return total


def shorten(text: str, tokens: int) -> str:
    """Shorten `text` to at most `tokens` by replacing its middle with a marker."""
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
