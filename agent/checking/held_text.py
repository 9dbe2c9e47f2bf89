"""Keeping text in a message's metadata, until it has been checked."""

from collections.abc import Sequence

from langchain_core.messages import AIMessage, AnyMessage

from regulars.agent.metadata import HELD_TEXT
from regulars.agent.model.repair import with_text
from regulars.agent.model.words_beside_calls import paragraphs
from regulars.llm.messages import text_of


def holding(message: AIMessage, text: str) -> AIMessage:
    """Return the message with `text` held in its metadata, where no customer is shown it."""
    held = {HELD_TEXT: {"to_check": text}} if text else {}
    return message.model_copy(update={"response_metadata": message.response_metadata | held})


def held_text(message: AIMessage) -> str:
    return str(message.response_metadata.get(HELD_TEXT, {}).get("to_check", ""))


def those_holding_text(round_: Sequence[AnyMessage]) -> list[AIMessage]:
    return [m for m in round_ if isinstance(m, AIMessage) and HELD_TEXT in m.response_metadata]


def released(message: AIMessage, passed: str = "") -> AIMessage:
    """Return the message with nothing held, and with the text that `passed` after its own."""
    shown = with_text(message, paragraphs(text_of(message), passed), calls=message.tool_calls)
    shown.response_metadata = {k: v for k, v in message.response_metadata.items() if k != HELD_TEXT}
    return shown
