"""The question that a host's tool asks by calling `interrupt`."""

from collections.abc import Mapping, Sequence

from langchain_core.messages import AnyMessage
from langgraph.types import Interrupt

from regulars.agent.model.words_beside_calls import WORDS_OF, after_words_of, not_yet_saved
from regulars.agent.trace import trace_of
from regulars.llm.messages import rounds, text_of
from regulars.llm.tool_results import result
from regulars.memory.records import Turn, turn_id
from regulars.memory.service import MemoryService
from regulars.memory.store.transcripts import OwnReply
from regulars.shop.caller import Caller
from regulars.storage.ids import digest
from regulars.text.words import storable

_WORDS_ARE_IN = ("question", "message", "text", "prompt", "description")


def question_of(interruption: Interrupt) -> str:
    """The value as the customer reads it: itself if it is text, or else its `question`."""
    value = interruption.value
    if isinstance(value, Mapping):
        texts = [value[key] for key in _WORDS_ARE_IN if isinstance(value.get(key), str)]
        value = texts[0] if texts else result(**{str(key): one for key, one in value.items()})
    return storable(str(value))


def message_id_of(interruption: Interrupt) -> str:
    return digest(interruption.id, question_of(interruption))


def save_question(
    memory: MemoryService, caller: Caller, messages: Sequence[AnyMessage], interruption: Interrupt
) -> None:
    """Put the customer's message and the question in the transcript, since the turn stops short.

    What the model has written beside its calls comes before the question.
    """
    round_, thread_id = rounds(messages)[-1], caller.thread_id
    said, spoken = round_[0], not_yet_saved(round_, memory.reader, caller)
    asked = after_words_of(spoken, question_of(interruption))
    turns = [
        Turn(turn_id(thread_id, said.id), "user", text_of(said)),
        Turn(turn_id(thread_id, message_id_of(interruption)), "assistant", asked),
    ]
    trace = trace_of(round_, None) | {WORDS_OF: [message.id for message in spoken]}
    memory.conversations.save_turns(caller.owner, thread_id, turns, last=OwnReply(trace=trace))
