"""The tools that a model is offered: those that the shop can serve, as far as its window allows."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass

from langchain_core.tools import BaseTool
from langchain_core.utils.function_calling import convert_to_openai_tool

from regulars.text.tokens import count_tokens
from regulars.tools.toolbox import Toolbox

ROOM_WANTED = 1000
"""For the context and the conversation. Until there is so much, actions go through a ticket."""
MERCHANTS = "request_*"
RAREST_FIRST = (
    "withdraw_change",
    "change_payment",
    "change_default_address",
    MERCHANTS,
    "change_items",
    "urge_shipment",
    "request_invoice",
    "exchange_items",
)

_PUNCTUATION = re.compile(r'[\[\]{}:, ]{0,20}"[\[\]{}":, ]*')
TOKENS_IN_PUNCTUATION = 1.5


@dataclass(frozen=True)
class ToolSelection:
    """`by_ticket` names the actions that there is no room for."""

    tools: tuple[BaseTool, ...]
    tokens: int
    by_ticket: tuple[str, ...] = ()


class ToolSelector:
    def __init__(self, toolbox: Toolbox) -> None:
        self._toolbox = toolbox
        self._sizes: dict[str, tuple[BaseTool, int]] = {}

    def within(self, room: int) -> ToolSelection:
        """The offer for a prompt that has `room` tokens beside its instructions."""
        tools, dropped = self._toolbox.servable(), list[str]()
        for name in self._rarest_first(tools):
            if room - sum(map(self._size, tools)) >= ROOM_WANTED:
                break
            tools = [tool for tool in tools if tool.name != name]
            dropped += [name] if self._toolbox.proposes(name) else []
        return ToolSelection(tuple(tools), sum(map(self._size, tools)), tuple(dropped))

    def _rarest_first(self, tools: Sequence[BaseTool]) -> list[str]:
        names = [tool.name for tool in tools if not self._toolbox.is_the_hosts(tool.name)]
        merchants = [name for name in reversed(names) if name not in self._toolbox.fixed]
        ranked = (merchants if name == MERCHANTS else [name] for name in RAREST_FIRST)
        return [name for some in ranked for name in some if name in names]

    def _size(self, tool: BaseTool) -> int:
        known = self._sizes.get(tool.name)
        if known is None or known[0] is not tool:
            known = self._sizes[tool.name] = tool, schema_tokens(tool)
        return known[1]


def schema_tokens(tool: BaseTool) -> int:
    """Vocabularies have whole runs of JSON's punctuation, which the estimate counts apart."""
    schema = json.dumps(convert_to_openai_tool(tool), ensure_ascii=False)
    words, runs = _PUNCTUATION.subn(" ", schema)
    return count_tokens(words) + round(runs * TOKENS_IN_PUNCTUATION)
