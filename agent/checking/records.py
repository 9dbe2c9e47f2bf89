"""The records of a turn: all that a reply may rest on, kept apart by whose word it is."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, Literal, NamedTuple

from langchain_core.messages import AIMessage, AnyMessage, HumanMessage, ToolCall, ToolMessage

from regulars.agent.briefing import Briefing
from regulars.agent.prompting.builder import CHANGES_SHOWN, ORDERS_SHOWN, RULES_SHOWN, TICKETS_SHOWN
from regulars.agent.settings import Settings
from regulars.llm.messages import STAFF, rounds, text_of
from regulars.llm.tool_results import result_of
from regulars.memory.tools.results import MemorySearchResult, RememberResult
from regulars.shop.orders.views import account_in_full, in_brief
from regulars.shop.tickets.views import ticket_in_full
from regulars.text.resources import prompt_json
from regulars.tools.toolbox import Toolbox

_NOTES = re.compile(r'"notes": ?\[(?:"(?:[^"\\]|\\.)*+"(?:, ?)?)*+\]')
"""A ticket's notes, which say what the customer told us."""
_HISTORY = ("tickets", "confirmed_changes")
"""The shop's records that may quote the customer."""


Author = Literal["shop", "customer", "agent"]


class Source(NamedTuple):
    """A text that a figure may come from."""

    text: str
    whose: Author
    """The shop's word is true. The agent's earlier replies were checked. The customer's is not."""
    is_recent: bool = False
    """Whether it is from this round, or is the last reply before it."""


@dataclass(frozen=True)
class TurnRecords:
    """What the model was given in a turn, and what has been done in its thread."""

    now: datetime
    shop: Mapping[str, Any]
    """The shop's instructions and rules, and the customer's account, orders and tickets."""
    messages: Sequence[AnyMessage]
    remembered: Sequence[str] = ()
    """What the customer said before these messages."""
    added: str = ""
    """What code says in this reply."""
    tools: Mapping[str, str] = field(default_factory=dict)
    """The name of each tool that the agent has, with its description if the shop wrote that."""
    look_ups: Collection[str] = ()
    """The names of those that change nothing."""

    def sources(self) -> Iterator[Source]:
        """Yield each record as a text of its own. The messages are in their order."""
        for value in self.shop.values():
            for record in value if isinstance(value, list) else [value]:
                yield from _apart_from_notes(prompt_json(record), is_recent=False)
        yield from (Source(description, "shop") for description in self.tools.values())
        yield Source(self.added, "shop", is_recent=True)
        yield from (Source(text, "customer") for text in self.remembered)
        last_round = len(self.messages) - len(rounds(self.messages)[-1])
        arguments = {call["id"]: call["args"] for call in self.calls}
        for index, message in enumerate(self.messages):
            if isinstance(message, ToolMessage):
                given = arguments.get(message.tool_call_id, {})
                yield from _sources_in_result(message, given, is_recent=index >= last_round)
            else:
                yield Source(text_of(message), _author(message), index >= last_round - 1)

    def without_history(self) -> "TurnRecords":
        """Return the records without what the customer said before this round."""
        shop = {name: value for name, value in self.shop.items() if name not in _HISTORY}
        return replace(self, shop=shop, messages=rounds(self.messages)[-1], remembered=[])

    @property
    def calls(self) -> list[ToolCall]:
        return [call for m in self.messages if isinstance(m, AIMessage) for call in m.tool_calls]


class RecordKeeper:
    """Gathers a turn's records."""

    def __init__(self, settings: Settings, toolbox: Toolbox) -> None:
        self._settings = settings
        self._toolbox = toolbox

    def records(
        self, briefing: Briefing, messages: Sequence[AnyMessage], closing: str
    ) -> TurnRecords:
        zone, memory = self._settings.time_zone, briefing.memory
        shop = {
            "name": self._settings.shop_name,
            "instructions": self._settings.instructions,
            "guidance": [*briefing.guidance],
            "rules": [*briefing.rules[-RULES_SHOWN:]],
            "account": account_in_full(briefing.account),
            "orders": [in_brief(order, zone) for order in (briefing.orders or ())[:ORDERS_SHOWN]],
            "tickets": [ticket_in_full(t, zone) for t in briefing.tickets[-TICKETS_SHOWN:]],
            "confirmed_changes": [*briefing.changes[-CHANGES_SHOWN:]],
            "situation": [e.instruction for e in briefing.effects.values() if e.instruction],
            "memory_is_off": memory.consent.off or not briefing.caller.signed_in,
        }
        remembered = [*briefing.profile.preferences, *(record.text for record in memory.shown)]
        if summary := memory.history.summary:
            remembered += [summary.text, *summary.references]
        tools = {
            tool.name: tool.description if self._toolbox.is_the_shops_own(tool.name) else ""
            for tool in self._toolbox.available_tools()
        }
        return TurnRecords(
            briefing.now,
            {name: value for name, value in shop.items() if value},
            messages,
            [*dict.fromkeys(remembered)],
            "\n".join(filter(None, [briefing.opening, closing])),
            tools,
            {name for name in tools if self._toolbox.traits(name).read_only},
        )


def _author(message: AnyMessage) -> Author:
    if isinstance(message, HumanMessage):
        return "customer"
    return "shop" if message.name == STAFF else "agent"


def _sources_in_result(
    message: ToolMessage, arguments: Mapping[str, Any], *, is_recent: bool
) -> Iterator[Source]:
    text, result = text_of(message), result_of(message)
    if result.error:  # it may quote the model's own arguments, which prove nothing
        for value in map(str, arguments.values()):
            text = text.replace(value, "") if len(value) > 2 else text
    if isinstance(result, MemorySearchResult | RememberResult):
        yield Source(text, "customer", is_recent)
    else:
        yield from _apart_from_notes(text, is_recent=is_recent)


def _apart_from_notes(record: str, *, is_recent: bool) -> Iterator[Source]:
    if '"ticket_id"' not in record:
        yield Source(record, "shop", is_recent)
        return
    yield Source(_NOTES.sub("", record), "shop", is_recent)
    yield from (Source(notes, "customer", is_recent) for notes in _NOTES.findall(record))
