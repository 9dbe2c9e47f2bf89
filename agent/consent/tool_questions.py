"""The question that a host's tool asks by calling `interrupt`."""

from collections.abc import Mapping, Sequence

from langchain_core.messages import AnyMessage
from langgraph.types import Interrupt

from regulars.agent.model.words_beside_calls import (
    TEXT_FROM_MESSAGES,
    not_yet_saved,
    prepend_text_of,
)
from regulars.agent.trace import trace_of
from regulars.llm.messages import rounds, text_of
from regulars.llm.tool_results import result_text
from regulars.memory.records import Turn, turn_id
from regulars.memory.service import MemoryService
from regulars.memory.store.transcripts import OwnReply
from regulars.shop.caller import Caller
from regulars.storage.ids import digest
from regulars.text.words import storable

_QUESTION_KEYS = ("question", "message", "text", "prompt", "description")
"""The keys of an interrupt's dict that may hold its question, in order of preference."""


def question_of(interruption: Interrupt) -> str:
    """Return the interrupt's value as text. A dict with no question in it becomes JSON."""
    value = interruption.value
    if isinstance(value, Mapping):
        texts = [value[key] for key in _QUESTION_KEYS if isinstance(value.get(key), str)]
        value = (
            texts[0] if texts else result_text(**{str(key): item for key, item in value.items()})
        )
    return storable(str(value))


def message_id_of(interruption: Interrupt) -> str:
    """Return a stable id for the message that shows the interrupt's question."""
    return digest(interruption.id, question_of(interruption))


def save_question(
    memory: MemoryService, caller: Caller, messages: Sequence[AnyMessage], interruption: Interrupt
) -> None:
    """Save the customer's message and the tool's question, since the turn stops before reflect.

    Any text that the model wrote beside its calls is put before the question.
    """
    round_, thread_id = rounds(messages)[-1], caller.thread_id
    customer_message, unsaved = round_[0], not_yet_saved(round_, memory.reader, caller)
    reply_text = prepend_text_of(unsaved, question_of(interruption))
    turns = [
        Turn(turn_id(thread_id, customer_message.id), "user", text_of(customer_message)),
        Turn(turn_id(thread_id, message_id_of(interruption)), "assistant", reply_text),
    ]
    trace = trace_of(round_, None) | {TEXT_FROM_MESSAGES: [message.id for message in unsaved]}
    memory.conversations.save_turns(caller.owner, thread_id, turns, last=OwnReply(trace=trace))
