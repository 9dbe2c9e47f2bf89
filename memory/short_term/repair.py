"""Repairing a round of messages, so that every provider accepts it as history."""

import re

from langchain_core.messages import AIMessage, HumanMessage, ToolCall, ToolMessage

from regulars.llm.messages import STAFF, Round, is_answer, text_of

NO_RESULT = "This call was interrupted, and whether it took effect is unknown."

# The "<" that opens a tag ("<memory>", "< /memory>") or a chat template's token ("<|im_end|>").
# Look-alikes such as the full-width "＜" match too, and so do zero-width characters after it.
_TAG_OPENER = re.compile(
    r"[<＜﹤‹〈˂](?=[\s\u200b-\u200f\u2060]*[/／|｜]|[\u200b-\u200f\u2060]*[A-Za-zＡ-ｚ]|\s+[A-Za-z]+[_>])"
)


def repair_round(round_: Round) -> Round:
    """Return the round as plain text, with exactly one result after each tool call.

    System messages, empty replies and results with no call are dropped. Tags in a customer's
    message are escaped, so that it cannot imitate the prompt's own, such as `<memory>`.
    """
    valid: Round = []
    for index, message in enumerate(round_):
        text = text_of(message)
        if isinstance(message, HumanMessage):
            escaped = _TAG_OPENER.sub("&lt;", text) if text.strip() else "(empty)"
            valid.append(HumanMessage(escaped, id=message.id))
        elif is_answer(message) and (message.name == STAFF or is_answer(valid[-1])):
            if message.name == STAFF:
                text = f"[Written by staff] {text}"
            if is_answer(valid[-1]):  # some providers refuse two answers in a row
                text = f"{text_of(valid.pop())}\n{text}"
            valid.append(AIMessage(text, id=message.id))
        elif isinstance(message, AIMessage) and (message.tool_calls or text.strip()):
            valid.append(_with_valid_calls_only(message))
            valid += [_result_of(call, round_[index:]) for call in message.tool_calls]
    return valid


def _with_valid_calls_only(message: AIMessage) -> AIMessage:
    """Return the message without its unparsable calls, or the provider's raw copy of its calls."""
    extras = {k: v for k, v in message.additional_kwargs.items() if k != "tool_calls"}
    return message.model_copy(update={"invalid_tool_calls": [], "additional_kwargs": extras})


def _result_of(call: ToolCall, later_messages: Round) -> ToolMessage:
    """Return the call's result as text with no artifact, or an error if it has no result.

    The first later result with the call's id is used, since some servers reuse ids in every step.
    """
    results = (
        m for m in later_messages if isinstance(m, ToolMessage) and m.tool_call_id == call["id"]
    )
    result = next(results, None)
    if result is None:
        return ToolMessage(NO_RESULT, tool_call_id=call["id"], name=call["name"], status="error")
    return result.model_copy(update={"content": text_of(result) or "(empty)", "artifact": None})
