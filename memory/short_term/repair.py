"""Mending a round of messages, so that every provider accepts it as history."""

from langchain_core.messages import AIMessage, HumanMessage, ToolCall, ToolMessage

from regulars.memory.messages import STAFF, Round, is_answer, text_of

NO_RESULT = "This call was interrupted, and whether it took effect is unknown."


def repaired(round_: Round) -> Round:
    """The round in plain text, with one result after each call, and no stray or system message."""
    results = {m.tool_call_id: m for m in round_ if isinstance(m, ToolMessage)}
    sound: Round = []
    for message in round_:
        words = text_of(message)
        if isinstance(message, HumanMessage):
            sound.append(HumanMessage(words if words.strip() else "(empty)", id=message.id))
        elif is_answer(message) and (message.name == STAFF or is_answer(sound[-1])):
            if message.name == STAFF:
                words = f"[Written by staff] {words}"
            if is_answer(sound[-1]):  # some providers refuse two answers in a row
                words = f"{text_of(sound.pop())}\n{words}"
            sound.append(AIMessage(words, id=message.id))
        elif isinstance(message, AIMessage) and (message.tool_calls or words.strip()):
            sound.append(_with_valid_calls_only(message))
            sound += [_result_of(call, results) for call in message.tool_calls]
    return sound


def _with_valid_calls_only(message: AIMessage) -> AIMessage:
    extras = {k: v for k, v in message.additional_kwargs.items() if k != "tool_calls"}
    return message.model_copy(update={"invalid_tool_calls": [], "additional_kwargs": extras})


def _result_of(call: ToolCall, results: dict[str, ToolMessage]) -> ToolMessage:
    result = results.get(call["id"] or "")
    if result is None:
        return ToolMessage(NO_RESULT, tool_call_id=call["id"], name=call["name"], status="error")
    return result.model_copy(update={"content": text_of(result) or "(empty)"})
