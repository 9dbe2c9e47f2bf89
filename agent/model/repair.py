"""Repairing a model's answer, so that it can be shown, acted on, and sent back as history."""

from collections.abc import Sequence
from typing import Any
from uuid import uuid4

from langchain_core.messages import AIMessage, AnyMessage, ToolCall, ToolMessage

from regulars.agent.metadata import MALFORMED
from regulars.llm.cut_off import cut_off_reason
from regulars.llm.messages import text_of

THINKING = ("thinking", "redacted_thinking")
"""The types of Anthropic's thinking blocks."""


def repaired(answer: AIMessage, history: Sequence[AnyMessage]) -> AIMessage:
    """Return the answer with tool calls that any provider would accept back as history."""
    used_ids = {m.tool_call_id for m in history if isinstance(m, ToolMessage)}
    calls, malformed = _valid_calls(answer, used_ids)
    return AIMessage(
        answer.content,
        tool_calls=calls,
        usage_metadata=answer.usage_metadata,
        additional_kwargs={k: v for k, v in answer.additional_kwargs.items() if k != "tool_calls"},
        response_metadata=answer.response_metadata | ({MALFORMED: malformed} if malformed else {}),
    )


def with_text(answer: AIMessage, text: str, *, calls: Sequence[ToolCall] = ()) -> AIMessage:
    """Return a copy of the answer with this text and these tool calls.

    Thinking blocks are kept only if there are calls, since only then do providers need them back.
    """
    content: str | list[Any] = text
    if calls and not isinstance(answer.content, str):
        if text == text_of(answer).strip() and calls == answer.tool_calls:
            content = answer.content
        else:
            blocks = (block for block in answer.content if isinstance(block, dict))
            kept = [block for block in blocks if block.get("type") in ("reasoning", *THINKING)]
            if text:
                kept.append({"type": "text", "text": text})
            content = kept or ""
    return answer.model_copy(update={"content": content, "tool_calls": list(calls)})


def _valid_calls(answer: AIMessage, used_ids: set[str]) -> tuple[list[ToolCall], list[str]]:
    """Give every call a name, a dict of arguments and a unique id.

    Return the calls, and the ids of those that are malformed and must not run.
    """
    calls: dict[str, ToolCall] = {}
    malformed = []
    for call in (*answer.tool_calls, *answer.invalid_tool_calls):
        call_id = call["id"]
        if not call_id or call_id in calls or call_id in used_ids:
            call_id = f"call_{uuid4().hex[:16]}"
        arguments = call["args"]
        if not isinstance(arguments, dict):
            malformed.append(call_id)
            arguments = {}
        name = call["name"] or "unnamed"
        calls[call_id] = ToolCall(name=name, args=arguments, id=call_id, type="tool_call")
    if calls and cut_off_reason(answer):
        malformed.append(list(calls)[-1])  # the client silently completes cut-off JSON
    return list(calls.values()), malformed
