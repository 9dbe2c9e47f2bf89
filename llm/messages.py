"""Reading a thread's messages: their text and their rounds."""

import re
from collections.abc import Sequence

from langchain_core.messages import AIMessage, AnyMessage, BaseMessage, HumanMessage

from regulars.text.words import storable

Round = list[AnyMessage]

LONGEST_MESSAGE = 100_000
"""The most characters that a customer's message may have."""

STAFF = "staff"
"""The name on a message that a person wrote in the agent's place."""

REASONING = "reasoning_content"
"""The key in a message's `additional_kwargs` of reasoning that its provider wants back."""

_THINKING = re.compile(r"<(think(?:ing)?)>.*?(?:</\1>\s*|\Z)", re.DOTALL)
# Some chat templates write the opening tag themselves, as the end of the prompt.
_UNOPENED = re.compile(r"\A.*</think(?:ing)?>\s*", re.DOTALL)


def text_of(message: BaseMessage) -> str:
    """The message's words. A block that is not text leaves a note of what it was."""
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
    return isinstance(message, AIMessage) and not message.tool_calls


def rounds(messages: Sequence[AnyMessage]) -> list[Round]:
    """`messages` as rounds.

    A round is a customer's message and all that follows it, so a call stays with its result.
    """
    found: list[Round] = []
    for message in messages:
        if isinstance(message, HumanMessage):
            found.append([message])
        elif found:
            found[-1].append(message)
    return found


def without_thinking(text: str) -> str:
    """`text` without the reasoning that some models write. JSON may only be quoting the tags."""
    if text.lstrip().startswith(("{", "```")):
        return text
    first = _THINKING.match(text.lstrip())
    if first and text.lstrip()[first.end() :].startswith(("{", "```")):
        return text.lstrip()[first.end() :]
    return _UNOPENED.sub("", _THINKING.sub("", text.lstrip() if first else text))
