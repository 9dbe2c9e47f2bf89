"""Reading a thread's messages: their text and their rounds."""

import re
from collections.abc import Sequence

from langchain_core.messages import AIMessage, AnyMessage, BaseMessage, HumanMessage

from regulars.text.words import storable

Round = list[AnyMessage]
"""A customer's message and all that follows it, up to their next message."""

MAX_MESSAGE_LENGTH = 100_000
"""The most characters that a customer's message may have."""

STAFF = "staff"
"""The `name` of an AI message that a member of staff wrote in the agent's place."""

REASONING = "reasoning_content"
"""The `additional_kwargs` key for a model's reasoning, which some providers need sent back."""

_THINKING = re.compile(r"<(think(?:ing)?)>.*?(?:</\1>\s*|\Z)", re.DOTALL)
# Some chat templates write the opening tag themselves, as the end of the prompt.
_THINKING_WITHOUT_OPENING_TAG = re.compile(r"\A.*</think(?:ing)?>\s*", re.DOTALL)


def text_of(message: BaseMessage) -> str:
    """Return a message's text. In a customer's message, each attachment becomes a short note."""
    blocks = [message.content] if isinstance(message.content, str) else message.content
    parts = []
    for block in blocks:
        if isinstance(block, str):
            parts.append(block)
        elif block.get("type") in ("text", "input_text", "output_text"):
            parts.append(str(block.get("text", "")))
        elif isinstance(message, HumanMessage):
            parts.append(f"[an attachment ({block.get('type')}) that cannot be opened here]")
    return storable(("\n" if isinstance(message, HumanMessage) else "").join(parts))


def is_answer(message: BaseMessage) -> bool:
    """Whether the message is a reply to the customer: an AI message that calls no tool."""
    return isinstance(message, AIMessage) and not message.tool_calls


def rounds(messages: Sequence[AnyMessage]) -> list[Round]:
    """Group messages into rounds, dropping any that come before the first customer message.

    History is cut only between rounds, so that a tool call stays with its result.
    """
    grouped: list[Round] = []
    for message in messages:
        if isinstance(message, HumanMessage):
            grouped.append([message])
        elif grouped:
            grouped[-1].append(message)
    return grouped


def without_thinking(text: str) -> str:
    """Return `text` without the `<think>...</think>` reasoning that some models write.

    Tags inside an answer that starts as JSON or a code block are left, since it may be quoting
    them.
    """
    if text.lstrip().startswith(("{", "```")):
        return text
    leading_block = _THINKING.match(text.lstrip())
    if leading_block and text.lstrip()[leading_block.end() :].startswith(("{", "```")):
        return text.lstrip()[leading_block.end() :]
    return _THINKING_WITHOUT_OPENING_TAG.sub(
        "", _THINKING.sub("", text.lstrip() if leading_block else text)
    )
