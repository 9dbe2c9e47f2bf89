"""The words that a model writes beside its tool calls, on their way into the turn's reply.

Only a turn's last message is saved, sent to a channel and returned, so they are moved there.
"""

from collections.abc import Sequence

from langchain_core.messages import AIMessage, AnyMessage

from regulars.llm.messages import Round, text_of
from regulars.memory.service.reader import MemoryReader
from regulars.shop.caller import Caller

WORDS_OF = "words_of"
"""The key in a saved question's trace for the ids of the messages whose words it begins with."""


def calls_with_words(round_: Round) -> list[AIMessage]:
    return [m for m in round_ if isinstance(m, AIMessage) and m.tool_calls and text_of(m).strip()]


def not_yet_saved(round_: Round, memory: MemoryReader, caller: Caller) -> list[AIMessage]:
    """The round's calls with words, less those that were saved with a host's tool's question."""
    found = calls_with_words(round_)
    turns = memory.transcript(caller.owner, caller.thread_id) if found else []
    saved = {message_id for turn in turns for message_id in turn.trace.get(WORDS_OF, ())}
    return [message for message in found if message.id not in saved]


def after_words_of(messages: Sequence[AnyMessage], text: str) -> str:
    """The words of each message and then `text`, as paragraphs."""
    return paragraphs(*map(text_of, messages), text)


def paragraphs(*texts: str) -> str:
    return "\n\n".join(filter(None, texts))


def without_repeat(text: str, said: Sequence[str]) -> str:
    """`text`, less any of the passages in `said` that it begins by repeating."""
    for passage in said:
        if passage.startswith(text):
            return ""
        rest = text.removeprefix(passage)
        if rest[:1].isspace() or not passage[-1].isalnum():
            text = rest.lstrip()
    return text
