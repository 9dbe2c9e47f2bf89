"""Mending a model's answer, so that it can be shown, acted on, and sent back as history."""

from collections.abc import Callable
from uuid import uuid4

from langchain_core.messages import AIMessage, ToolCall

from regulars.agent.metadata import MALFORMED
from regulars.memory.messages import text_of, without_thinking


def repaired(answer: AIMessage, proposes: Callable[[str], bool]) -> AIMessage:
    """The answer without its reasoning, and with calls that no provider would refuse.

    Words beside a call of a tool that `proposes` are dropped: they can only claim what has not
    happened yet.
    """
    calls, malformed = _sound_calls(answer)
    content = answer.content
    if isinstance(content, str):
        is_a_proposal = any(proposes(call["name"]) for call in calls)
        content = "" if is_a_proposal else without_thinking(text_of(answer))
    return AIMessage(
        content,
        id=answer.id,
        tool_calls=calls,
        usage_metadata=answer.usage_metadata,
        additional_kwargs={k: v for k, v in answer.additional_kwargs.items() if k != "tool_calls"},
        response_metadata=answer.response_metadata | ({MALFORMED: malformed} if malformed else {}),
    )


def _sound_calls(answer: AIMessage) -> tuple[list[ToolCall], list[str]]:
    """Every call with a name, arguments and an id of its own; and the ids of those not to run."""
    calls: dict[str, ToolCall] = {}
    malformed = []
    for call in (*answer.tool_calls, *answer.invalid_tool_calls):
        call_id = call["id"]
        if not call_id or call_id in calls:
            call_id = f"call_{uuid4().hex[:16]}"
        arguments = call["args"]
        if not isinstance(arguments, dict):
            malformed.append(call_id)
            arguments = {}
        name = call["name"] or "unnamed"
        calls[call_id] = ToolCall(name=name, args=arguments, id=call_id, type="tool_call")
    if calls and answer.response_metadata.get("finish_reason") == "length":
        malformed.append(list(calls)[-1])  # the client closes cut-off JSON without a word
    return list(calls.values()), malformed
