"""Tool calls that a model has written out as text, because its server did not read them."""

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
_WRAPPING = re.compile(r"(?:\s+|</?tool_?calls?>|\[TOOL_CALLS\]|<\|python_tag\|>|```\w*)*")
_ARGUMENTS = ("arguments", "parameters", "args")


def written_calls(
    draft: str, prompt: Sequence[BaseMessage], exists: Callable[[str], object]
) -> list[ToolCall]:
    """The calls that the draft consists of, and none if it holds anything else.

    There are none either if an input has such a call, since the model may only be repeating it.
    """
    found: list[Any] = []
    rest = without_thinking(draft)
    while rest := _WRAPPING.sub("", rest, count=1):
        try:
            value, end = json.JSONDecoder().raw_decode(rest)
        except (ValueError, RecursionError):
            return []
        found += value if isinstance(value, list) else [value]
        rest = rest[end:]
    calls = [call for call in map(_as_call, found) if call and exists(call["name"])]
    inputs = [
        normalize_text(text_of(m)) for m in prompt if not isinstance(m, SystemMessage | AIMessage)
    ]
    is_dictated = any(_stands_in(call, text) for call in calls for text in inputs)
    return calls if len(calls) == len(found) and not is_dictated else []


def _as_call(value: Any) -> ToolCall | None:
    if not isinstance(value, dict) or not isinstance(value.get("name"), str):
        return None
    arguments: object = next((value[key] for key in _ARGUMENTS if key in value), {})
    if not isinstance(arguments, dict):
        return None
    return ToolCall(
        name=value["name"], args=arguments, id=f"call_{uuid4().hex[:16]}", type="tool_call"
    )


def _stands_in(call: ToolCall, text: str) -> bool:
    """Whether `text` names the tool as a call does, however that has been quoted or spaced."""
    name, near = re.escape(call["name"]), rf"(?:{'|'.join(_ARGUMENTS)}|tool_?call)"
    return bool(
        re.search(rf"name\W{{1,12}}{name}|{name}.{{0,80}}{near}|{near}.{{0,200}}{name}", text)
    )
