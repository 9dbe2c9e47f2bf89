"""Removing from a history whatever would make the provider reject it. Pure functions."""

from collections.abc import Sequence

from langchain_core.messages import AIMessage, AnyMessage, HumanMessage, ToolCall, ToolMessage

from regulars.agent.metadata import PROMPT_DIGEST, REFUSED
from regulars.agent.model.repair import THINKING, with_text
from regulars.llm.messages import REASONING, is_answer, rounds, text_of
from regulars.storage.ids import digest

REFUSED_MESSAGE_PLACEHOLDER = "(A message that the model's provider would not take.)"
REPLY_PLACEHOLDER = "(An automatic reply.)"


def without_refused(messages: Sequence[AnyMessage]) -> Sequence[AnyMessage]:
    """Return the messages, with placeholders for each round that the provider has refused."""
    if not any(message.response_metadata.get(REFUSED) for message in messages):
        return messages
    kept: list[AnyMessage] = []
    for round_ in rounds(messages):
        if any(message.response_metadata.get(REFUSED) for message in round_):
            kept.append(HumanMessage(REFUSED_MESSAGE_PLACEHOLDER, id=round_[0].id))
            kept += [AIMessage(REPLY_PLACEHOLDER, id=m.id) for m in round_ if is_answer(m)]
        else:
            kept += round_
    return kept


def without_words(prompt: Sequence[AnyMessage]) -> list[AnyMessage]:
    """Return the system message and the newest round's steps, with nothing about the customer.

    If the provider rejects even this, it would reject anybody's request.
    """
    blank: list[AnyMessage] = [prompt[0], HumanMessage("Hello")]
    for message in rounds(prompt)[-1]:
        if isinstance(message, ToolMessage):
            blank.append(message.model_copy(update={"content": "{}"}))
        elif isinstance(message, AIMessage) and message.tool_calls:
            calls = [ToolCall(name=c["name"], args={}, id=c["id"]) for c in message.tool_calls]
            step = with_text(message, "", calls=calls)
            if REASONING in step.additional_kwargs:
                step.additional_kwargs = step.additional_kwargs | {REASONING: ""}
            blank.append(step)
    return with_valid_thinking(blank, ())


def digest_of(prompt: Sequence[AnyMessage], tools: Sequence[str]) -> str:
    """Hash a prompt and its tools' names, to tell later whether a thinking block is still valid."""
    return digest(*tools, *map(text_of, prompt))


def with_valid_thinking(prompt: Sequence[AnyMessage], tools: Sequence[str]) -> list[AnyMessage]:
    """Return the prompt without the thinking blocks that were written for a different prefix.

    Anthropic ties a thinking block to everything before it, and our context changes every turn.
    """
    valid = list(prompt)
    for index, message in enumerate(prompt):
        is_bound = has_thinking(message)
        if is_bound and message.response_metadata.get(PROMPT_DIGEST) != digest_of(
            prompt[:index], tools
        ):
            valid[index] = message.model_copy(update={"content": text_of(message)})
    return valid


def has_thinking(message: AnyMessage) -> bool:
    blocks = () if isinstance(message.content, str) else message.content
    return any(isinstance(block, dict) and block.get("type") in THINKING for block in blocks)
