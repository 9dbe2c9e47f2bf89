"""Choosing the tools to offer a model: those that the shop supports and that fit its window."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass

from langchain_core.tools import BaseTool
from langchain_core.utils.function_calling import convert_to_openai_tool

from regulars.llm.tools import traits_of
from regulars.text.tokens import count_tokens
from regulars.tools.toolbox import Toolbox

ROOM_WANTED = 1000
"""The tokens to leave for the context and the conversation. Tools are dropped until they are free.
"""

_PUNCTUATION = re.compile(r'[\[\]{}:, ]{0,20}"[\[\]{}":, ]*')
"""A run of JSON punctuation around a quotation mark, such as `": {"`."""
TOKENS_IN_PUNCTUATION = 1.5


@dataclass(frozen=True)
class ToolSelection:
    """The tools to offer, and the tokens that their schemas take."""

    tools: tuple[BaseTool, ...]
    tokens: int
    by_ticket: tuple[str, ...] = ()
    """The names of the actions' tools that did not fit. The model opens a ticket for those."""


class ToolSelector:
    """Selects the tools that fit a prompt, and caches the size of each schema."""

    def __init__(self, toolbox: Toolbox) -> None:
        self._toolbox = toolbox
        self._sizes: dict[str, tuple[BaseTool, int]] = {}

    def within(self, room: int) -> ToolSelection:
        """Select the tools for a prompt that has `room` tokens left after its instructions."""
        tools, dropped = self._toolbox.available_tools(), list[str]()
        for candidate in _in_drop_order(tools):
            if room - sum(map(self._size, tools)) >= ROOM_WANTED:
                break
            tools = [tool for tool in tools if tool is not candidate]
            if traits_of(candidate).proposes:
                dropped.append(candidate.name)
        return ToolSelection(tuple(tools), sum(map(self._size, tools)), tuple(dropped))

    def _size(self, tool: BaseTool) -> int:
        cached = self._sizes.get(tool.name)
        if cached is None or cached[0] is not tool:
            cached = self._sizes[tool.name] = tool, schema_tokens(tool)
        return cached[1]


def _in_drop_order(tools: Sequence[BaseTool]) -> list[BaseTool]:
    """Return the tools that may be dropped, in that order. In a tie, the later goes first."""
    droppable = [tool for tool in reversed(tools) if traits_of(tool).drop_order is not None]
    return sorted(droppable, key=lambda tool: traits_of(tool).drop_order or 0)


def schema_tokens(tool: BaseTool) -> int:
    """Estimate the tokens of a tool's schema. A run of JSON's punctuation is a token or two."""
    schema = json.dumps(convert_to_openai_tool(tool), ensure_ascii=False)
    words, runs = _PUNCTUATION.subn(" ", schema)
    return count_tokens(words) + round(runs * TOKENS_IN_PUNCTUATION)
