"""What a turn cost: model calls, tokens, and the time in each node."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from langchain_core.messages import AIMessage, BaseMessage

from regulars.llm.cut_off import CutOffError
from regulars.text.tokens import message_tokens


@dataclass
class Usage:
    """What a turn cost. Where a provider reports no tokens, they are estimated.

    `cached_tokens` are those of `input_tokens` that the provider says it had read before.
    """

    model_calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    seconds: dict[str, float] = field(default_factory=dict)
    cached_tokens: int = 0

    def count(
        self, prompt: Sequence[BaseMessage], answer: AIMessage | Exception, extra: int = 0
    ) -> int:
        """Add one model call, and return its tokens. `extra` is what the tools' schemas take."""
        self.model_calls += 1
        answer = answer.answer if isinstance(answer, CutOffError) else answer
        if not isinstance(answer, AIMessage):
            return 0
        told: Any = answer.usage_metadata or {}
        read: int = told.get("input_tokens") or message_tokens(prompt) + extra
        written: int = told.get("output_tokens") or message_tokens([answer])
        self.input_tokens += read
        self.output_tokens += written
        self.cached_tokens += told.get("input_token_details", {}).get("cache_read") or 0
        return read + written


class Stopwatch:
    """Times a turn's nodes.

    Nodes run one after another, so each is charged the time since the one before it.
    """

    def __init__(self) -> None:
        self.usage = Usage()
        self._since = time.perf_counter()

    def finished(self, node: str) -> None:
        since, self._since = self._since, time.perf_counter()
        self.usage.seconds[node] = self.usage.seconds.get(node, 0) + self._since - since
