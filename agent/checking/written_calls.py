"""Tool calls that a model wrote out as text, because its server did not parse them."""

import json
import re
from collections.abc import Callable, Sequence
from typing import Any
from uuid import uuid4

from langchain_core.messages import AIMessage, BaseMessage, SystemMessage, ToolCall

from regulars.llm.messages import text_of, without_thinking
from regulars.text.words import normalize_text

MARKUP = re.compile(
    r"</?(?:tool_?(?:call|use|response|code)s?|function(?:_calls?)?|invoke|shop_context)\b"
    r"|<[|｜]|\[TOOL_CALLS\]|```tool"
    r'|(?:```\w{0,20}\s{0,40}+)?\[?\s{0,40}+\{\s*(?:"type"\s*:\s*"function"\s*,\s*)?(?:"function"\s*:\s*\{\s*)?'
    r'(?:"(?:name|tool)"\s*:\s*"\w+"\s*,\s*"(?:arguments|parameters|args)"|"arguments"\s*:)',
    re.IGNORECASE,
)
"""The start of a written call or of prompt markup: `<tool_call>`, `{"name": "x", "arguments"`."""
_WRAPPING = re.compile(r"(?:\s+|</?tool_?calls?>|\[TOOL_CALLS\]|<\|python_tag\|>|```\w*)*")
"""The whitespace, tags and code fences that models put around a call's JSON."""
_ARGUMENTS = ("arguments", "parameters", "args")


def parse_written_calls(
    draft: str, prompt: Sequence[BaseMessage], exists: Callable[[str], object]
) -> list[ToolCall]:
    """Parse a draft that consists only of tool calls. Return [] if it holds anything else.

    `exists` says whether a tool's name is known. The result is also [] if a customer's message or a
    tool's result contains such a call, since the model may be repeating injected text.
    """
    values: list[Any] = []
    rest = without_thinking(draft)
    while rest := _WRAPPING.sub("", rest, count=1):
        try:
            value, end = json.JSONDecoder().raw_decode(rest)
        except (ValueError, RecursionError):
            return []
        values += value if isinstance(value, list) else [value]
        rest = rest[end:]
    calls = [call for call in map(_as_call, values) if call and exists(call["name"])]
    inputs = [
        normalize_text(text_of(m)) for m in prompt if not isinstance(m, SystemMessage | AIMessage)
    ]
    is_dictated = any(_appears_in(call, text) for call in calls for text in inputs)
    return calls if len(calls) == len(values) and not is_dictated else []


def _as_call(value: Any) -> ToolCall | None:
    """Convert parsed JSON to a tool call, or return None if it does not have that shape."""
    if not isinstance(value, dict) or not isinstance(value.get("name"), str):
        return None
    arguments: object = next((value[key] for key in _ARGUMENTS if key in value), {})
    if not isinstance(arguments, dict):
        return None
    return ToolCall(
        name=value["name"], args=arguments, id=f"call_{uuid4().hex[:16]}", type="tool_call"
    )


def _appears_in(call: ToolCall, text: str) -> bool:
    """Whether `text` names the call's tool in the form of a call, with any quoting or spacing."""
    name, near = re.escape(call["name"]), rf"(?:{'|'.join(_ARGUMENTS)}|tool_?call)"
    return bool(
        re.search(rf"name\W{{1,12}}{name}|{name}.{{0,80}}{near}|{near}.{{0,200}}{name}", text)
    )
