"""What must be left out of a history for its provider to take it again. Pure functions."""

from collections.abc import Sequence

from langchain_core.messages import AIMessage, AnyMessage, HumanMessage

from regulars.agent.metadata import PROMPT, REFUSED
from regulars.agent.model.repair import THINKING
from regulars.llm.messages import is_answer, rounds, text_of
from regulars.storage.ids import digest

LEFT_OUT = "(A message that the model's provider would not take.)"
STOOD_IN = "(An automatic reply.)"


def without_refused(messages: Sequence[AnyMessage]) -> Sequence[AnyMessage]:
    """The messages, with a note in place of each round that the provider has refused."""
    if not any(message.response_metadata.get(REFUSED) for message in messages):
        return messages
    kept: list[AnyMessage] = []
    for round_ in rounds(messages):
        if any(message.response_metadata.get(REFUSED) for message in round_):
            kept.append(HumanMessage(LEFT_OUT, id=round_[0].id))
            kept += [AIMessage(STOOD_IN, id=m.id) for m in round_ if is_answer(m)]
        else:
            kept += round_
    return kept


def digest_of(prompt: Sequence[AnyMessage], tools: Sequence[str]) -> str:
    return digest(*tools, *map(text_of, prompt))


def with_valid_thinking(prompt: Sequence[AnyMessage], tools: Sequence[str]) -> list[AnyMessage]:
    """The prompt without the thinking blocks that were written after another beginning.

    Anthropic binds a block to all that came before it, and the context is new in every turn.
    """
    sound = list(prompt)
    for at, message in enumerate(prompt):
        is_bound = has_thinking(message)
        if is_bound and message.response_metadata.get(PROMPT) != digest_of(prompt[:at], tools):
            sound[at] = message.model_copy(update={"content": text_of(message)})
    return sound


def has_thinking(message: AnyMessage) -> bool:
    blocks = () if isinstance(message.content, str) else message.content
    return any(isinstance(block, dict) and block.get("type") in THINKING for block in blocks)
