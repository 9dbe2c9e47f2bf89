"""The input for a run that answers what the customer asked while staff had the thread."""

from collections.abc import Sequence
from itertools import takewhile
from typing import Any

from langchain_core.messages import AnyMessage, HumanMessage, RemoveMessage

from regulars.graphs.guard.idempotency import AlreadyAnsweredError
from regulars.llm.messages import text_of
from regulars.memory.wordlists.lexicon import has

LEFT_WAITING: Any = object()
"""A sentinel that is passed as the graph's input to start such a run. It adds no message."""


def input_for_waiting_question(messages: Sequence[AnyMessage]) -> dict[str, Any]:
    """Return an input that makes the customer's last unanswered question the newest message.

    It removes what they wrote after it, such as "hello?". Raises `AlreadyAnsweredError` if no
    question is waiting.
    """
    newest_first = [*takewhile(lambda m: isinstance(m, HumanMessage), reversed(messages))]
    after_the_question = [
        *takewhile(lambda message: not _is_a_real_question(text_of(message)), newest_first)
    ]
    if len(after_the_question) == len(newest_first):
        raise AlreadyAnsweredError("")
    return {"messages": [RemoveMessage(message.id or "") for message in after_the_question]}


def _is_a_real_question(text: str) -> bool:
    return has("question", text) and not (has("small_talk", text) or has("is_anyone_there", text))
