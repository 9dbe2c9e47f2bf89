"""A run that brings no message, and answers what the customer wrote while staff had the thread."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Any

from langchain_core.messages import AnyMessage, HumanMessage, RemoveMessage

from regulars.graphs.guard.idempotency import AlreadyAnsweredError
from regulars.llm.messages import text_of
from regulars.memory.wordlists.lexicon import has

LEFT_WAITING: Any = object()
"""The input of such a run."""


def input_for_what_waits(messages: Sequence[AnyMessage]) -> dict[str, Any]:
    """The input that leaves their last question as the newest message, and not a "hello?"."""
    newest_first = [*takewhile(lambda m: isinstance(m, HumanMessage), reversed(messages))]
    after = [*takewhile(lambda message: not _asks(text_of(message)), newest_first)]
    if len(after) == len(newest_first):
        raise AlreadyAnsweredError("")
    return {"messages": [RemoveMessage(message.id or "") for message in after]}


def _asks(words: str) -> bool:
    return has("question", words) and not (
        has("small_talk", words) or has("is_anyone_there", words)
    )
