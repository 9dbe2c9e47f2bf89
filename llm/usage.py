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
    """The cost of a turn. Tokens that a provider does not report are estimated."""

    model_calls: int = 0
    """The calls that wrote an answer, a tool call or a summary."""
    input_tokens: int = 0
    output_tokens: int = 0
    seconds: dict[str, float] = field(default_factory=dict)
    """The time spent in each of the graph's nodes."""
    cached_tokens: int = 0
    """The part of `input_tokens` that the provider read from its prompt cache."""
    narrow_questions: int = 0
    """The calls that checked a reply or read a yes."""
    narrow_tokens: int = 0
    """Their part of `input_tokens` and `output_tokens`."""
    missing_verdicts: int = 0
    """How often code's check of a reply stood alone, since the model's failed."""

    def count(
        self, prompt: Sequence[BaseMessage], answer: AIMessage | Exception, extra: int = 0
    ) -> int:
        """Add one model call, and return its tokens. `extra` is the tool schemas' token count."""
        self.model_calls += 1
        return self._add_tokens(prompt, answer, extra)

    def count_question(self, prompt: Sequence[BaseMessage], answer: AIMessage | Exception) -> None:
        """Add one narrow question."""
        self.narrow_questions += 1
        self.narrow_tokens += self._add_tokens(prompt, answer, 0)

    def _add_tokens(
        self, prompt: Sequence[BaseMessage], answer: AIMessage | Exception, extra: int
    ) -> int:
        answer = answer.answer if isinstance(answer, CutOffError) else answer
        if not isinstance(answer, AIMessage):
            return 0
        reported: Any = answer.usage_metadata or {}
        input_tokens: int = reported.get("input_tokens") or message_tokens(prompt) + extra
        output_tokens: int = reported.get("output_tokens") or message_tokens([answer])
        self.input_tokens += input_tokens
        self.output_tokens += output_tokens
        self.cached_tokens += reported.get("input_token_details", {}).get("cache_read") or 0
        return input_tokens + output_tokens


class Stopwatch:
    """Times a turn's nodes.

    Nodes run one after another, so each is charged the time since the one before it.
    """

    def __init__(self) -> None:
        self.usage = Usage()
        self._since = time.perf_counter()

    def finished(self, node: str) -> None:
        """Charge `node` with the time since the previous node finished."""
        now = time.perf_counter()
        self.usage.seconds[node] = self.usage.seconds.get(node, 0) + now - self._since
        self._since = now
