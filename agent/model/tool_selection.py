"""The tools that a model is offered: those that the shop can serve, as far as its window allows."""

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
"""For the context and the conversation. Until there is so much, actions go through a ticket."""

_PUNCTUATION = re.compile(r'[\[\]{}:, ]{0,20}"[\[\]{}":, ]*')
TOKENS_IN_PUNCTUATION = 1.5


@dataclass(frozen=True)
class ToolSelection:
    """The tools to offer, and their size. `by_ticket` names the actions that had no room."""

    tools: tuple[BaseTool, ...]
    tokens: int
    by_ticket: tuple[str, ...] = ()


class ToolSelector:
    def __init__(self, toolbox: Toolbox) -> None:
        self._toolbox = toolbox
        self._sizes: dict[str, tuple[BaseTool, int]] = {}

    def within(self, room: int) -> ToolSelection:
        """The selection for a prompt that has `room` tokens beside its instructions."""
        tools, dropped = self._toolbox.servable(), list[str]()
        for rarest in _in_drop_order(tools):
            if room - sum(map(self._size, tools)) >= ROOM_WANTED:
                break
            tools = [tool for tool in tools if tool is not rarest]
            if traits_of(rarest).proposes:
                dropped.append(rarest.name)
        return ToolSelection(tuple(tools), sum(map(self._size, tools)), tuple(dropped))

    def _size(self, tool: BaseTool) -> int:
        known = self._sizes.get(tool.name)
        if known is None or known[0] is not tool:
            known = self._sizes[tool.name] = tool, schema_tokens(tool)
        return known[1]


def _in_drop_order(tools: Sequence[BaseTool]) -> list[BaseTool]:
    """The tools that may give way. Of two with the same rank, the later goes first."""
    droppable = [tool for tool in reversed(tools) if traits_of(tool).drop_order is not None]
    return sorted(droppable, key=lambda tool: traits_of(tool).drop_order or 0)


def schema_tokens(tool: BaseTool) -> int:
    """Estimate the tokens of a tool's schema. A run of JSON's punctuation is a token or two."""
    schema = json.dumps(convert_to_openai_tool(tool), ensure_ascii=False)
    words, runs = _PUNCTUATION.subn(" ", schema)
    return count_tokens(words) + round(runs * TOKENS_IN_PUNCTUATION)
