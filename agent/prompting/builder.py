"""The context builder: one system message and a history, which together always fit."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from langchain_core.messages import AnyMessage, SystemMessage
from langchain_core.tools import BaseTool
from langchain_core.utils.function_calling import convert_to_openai_tool

from regulars.agent.briefing import Briefing
from regulars.agent.settings import Settings
from regulars.memory.language.resources import quoted, templates
from regulars.memory.language.tokens import count_tokens, message_tokens, shorten
from regulars.memory.messages import Round, repaired
from regulars.memory.records import Episode, Searchable
from regulars.memory.retrieval.context import line
from regulars.memory.short_term.summary import SUMMARY_TOKENS, Fold
from regulars.memory.short_term.window import Window, squeezed, unfolded
from regulars.tools.orders.views import confirmed, in_brief

Ending = Literal["capped", "closing"]
"""Why the model must answer now: its tool calls are used up, or code has words to add."""

ORDERS_SHOWN = 5
CHANGES_SHOWN = 3
ORDER_TOKENS = 120
LEAST_ROOM = 400

_TEMPLATES = templates(Path(__file__).parent / "prompts")


@dataclass(frozen=True)
class _Shown:
    """The parts of the context that can give way."""

    memories: Sequence[Searchable]
    orders: int = ORDERS_SHOWN
    summary_tokens: int = SUMMARY_TOKENS
    profile: bool = True

    def less(self) -> "_Shown | None":
        if self.orders > 1:
            return replace(self, orders=1)
        if len(self.memories) > 3:
            return replace(self, memories=self.memories[: len(self.memories) * 2 // 3])
        if self.orders or self.profile:
            return replace(self, orders=0, profile=False)
        if self.summary_tokens > 50:
            return replace(self, summary_tokens=self.summary_tokens // 2)
        return replace(self, memories=self.memories[:-1]) if self.memories else None


class PromptBuilder:
    def __init__(self, settings: Settings, tools: Sequence[BaseTool]) -> None:
        self._instructions = _TEMPLATES.get_template("instructions.md").render(settings=settings)
        self._zone = settings.time_zone
        schemas = json.dumps([convert_to_openai_tool(tool) for tool in tools], ensure_ascii=False)
        self.schema_tokens = count_tokens(schemas)
        self.fixed_tokens = self.schema_tokens + count_tokens(self._instructions)

    def build(
        self,
        briefing: Briefing,
        messages: Sequence[AnyMessage],
        window: Window,
        room: int,
        *,
        ending: Ending | None = None,
    ) -> list[AnyMessage]:
        """The round in progress comes first, then the context, then as much history as fits."""
        *past, current = unfolded(messages, briefing.summary)
        free = room - self.fixed_tokens
        current = squeezed(repaired(current), free * 2 // 3)
        free -= message_tokens(current)
        room -= self.schema_tokens + message_tokens(current)
        kept = window.shown(past, free)
        while True:
            cut = past[: len(past) - len(kept)] if window.summarize else []
            system = self._system(briefing, cut, not past, ending, free * 3 // 4 if past else free)
            fitting = window.shown(past, room - message_tokens([system]))
            if len(fitting) >= len(kept):
                return [system, *(message for round_ in (*kept, current) for message in round_)]
            kept = fitting

    def _system(
        self,
        briefing: Briefing,
        cut: Sequence[Round],
        first: bool,
        ending: Ending | None,
        room: int,
    ) -> SystemMessage:
        """The text that never changes comes first, so that providers can cache it."""
        summary = Fold("", briefing.summary, cut).summary() if cut else briefing.summary
        shown: _Shown | None = _Shown(briefing.memories)
        while shown:
            said = {record.text for record in shown.memories}
            orders = (briefing.orders or ())[: shown.orders]
            changes = confirmed(briefing.changes, briefing.orders or (), briefing.open_tickets)
            context = _TEMPLATES.get_template("context.md").render(
                briefing=briefing,
                profile=briefing.profile,
                preferences=[
                    p for p in briefing.profile.preferences if shown.profile and p not in said
                ],
                orders=[
                    shorten(quoted(in_brief(order, self._zone)), ORDER_TOKENS) for order in orders
                ],
                changes=changes[-CHANGES_SHOWN:],
                zone=self._zone,
                memories=[line(record) for record in shown.memories],
                raise_matter=first and not briefing.summary and _has_open_matter(shown.memories),
                summary=summary and shorten(summary.text, shown.summary_tokens),
                references=summary.references if summary else (),
                ending=ending,
            )
            if count_tokens(context) + 16 <= room:
                break
            shown = shown.less()
        return SystemMessage(f"{self._instructions}\n{shorten(context, max(room - 16, 1))}")


def _has_open_matter(memories: Sequence[Searchable]) -> bool:
    return any(isinstance(record, Episode) and record.open for record in memories)
