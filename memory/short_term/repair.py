"""Mending a round of messages, so that every provider accepts it as history."""

import re

from langchain_core.messages import AIMessage, HumanMessage, ToolCall, ToolMessage

from regulars.llm.messages import STAFF, Round, is_answer, text_of

NO_RESULT = "This call was interrupted, and whether it took effect is unknown."

# A tag, or a chat template's own mark, in any width and however it is spaced.
_OPENS_A_TAG = re.compile(
    r"[<＜﹤‹〈˂](?=[\s\u200b-\u200f\u2060]*[/／|｜]|[\u200b-\u200f\u2060]*[A-Za-zＡ-ｚ]|\s+[A-Za-z]+[_>])"
)


def repaired(round_: Round) -> Round:
    """The round in plain text, with one result after each call, and no stray or system message.

    Only the context has tags, so those in a customer's words are escaped.
    """
    sound: Round = []
    for at, message in enumerate(round_):
        words = text_of(message)
        if isinstance(message, HumanMessage):
            sound.append(
                HumanMessage(
                    _OPENS_A_TAG.sub("&lt;", words) if words.strip() else "(empty)", id=message.id
                )
            )
        elif is_answer(message) and (message.name == STAFF or is_answer(sound[-1])):
            if message.name == STAFF:
                words = f"[Written by staff] {words}"
            if is_answer(sound[-1]):  # some providers refuse two answers in a row
                words = f"{text_of(sound.pop())}\n{words}"
            sound.append(AIMessage(words, id=message.id))
        elif isinstance(message, AIMessage) and (message.tool_calls or words.strip()):
            sound.append(_with_valid_calls_only(message))
            sound += [_result_of(call, round_[at:]) for call in message.tool_calls]
    return sound


def _with_valid_calls_only(message: AIMessage) -> AIMessage:
    extras = {k: v for k, v in message.additional_kwargs.items() if k != "tool_calls"}
    return message.model_copy(update={"invalid_tool_calls": [], "additional_kwargs": extras})


def _result_of(call: ToolCall, since: Round) -> ToolMessage:
    """The call's result as a model reads it: its text, without the artifact.

    The first with the call's id is taken, since some servers give the same ids in every step.
    """
    results = (m for m in since if isinstance(m, ToolMessage) and m.tool_call_id == call["id"])
    result = next(results, None)
    if result is None:
        return ToolMessage(NO_RESULT, tool_call_id=call["id"], name=call["name"], status="error")
    return result.model_copy(update={"content": text_of(result) or "(empty)", "artifact": None})
