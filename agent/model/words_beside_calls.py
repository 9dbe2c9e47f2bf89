"""Moving the text that a model writes beside its tool calls into the turn's reply.

Only a turn's last message is saved, sent to a channel and returned, so the text would be lost.
"""

from collections.abc import Sequence

from langchain_core.messages import AIMessage, AnyMessage

from regulars.llm.messages import Round, text_of
from regulars.memory.service.reader import MemoryReader
from regulars.shop.caller import Caller

TEXT_FROM_MESSAGES = "words_of"
"""A key in the trace of a saved question: the ids of the messages whose text it begins with."""


def calls_with_text(round_: Round) -> list[AIMessage]:
    """Return the round's AI messages that have both tool calls and text."""
    return [m for m in round_ if isinstance(m, AIMessage) and m.tool_calls and text_of(m).strip()]


def not_yet_saved(round_: Round, memory: MemoryReader, caller: Caller) -> list[AIMessage]:
    """Return `calls_with_text`, except those already saved with the question of a host's tool."""
    messages = calls_with_text(round_)
    turns = memory.transcript(caller.owner, caller.thread_id) if messages else []
    saved_ids = {
        message_id for turn in turns for message_id in turn.trace.get(TEXT_FROM_MESSAGES, ())
    }
    return [message for message in messages if message.id not in saved_ids]


def prepend_text_of(messages: Sequence[AnyMessage], text: str) -> str:
    """Join the text of each message and then `text`, as paragraphs."""
    return paragraphs(*map(text_of, messages), text)


def paragraphs(*texts: str) -> str:
    """Join the texts that are not empty, with blank lines between them."""
    return "\n\n".join(filter(None, texts))


def without_repeat(text: str, earlier: Sequence[str]) -> str:
    """Remove from the start of `text` any of the `earlier` passages that it repeats."""
    for passage in earlier:
        if passage.startswith(text):
            return ""
        rest = text.removeprefix(passage)
        if rest[:1].isspace() or not passage[-1].isalnum():
            text = rest.lstrip()
    return text
