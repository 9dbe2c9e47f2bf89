"""The tools by which a customer rules over their memory."""

import json
from typing import Any, Literal

from langchain_core.tools import BaseTool, tool

from regulars.llm.messages import rounds, text_of
from regulars.memory.service import MemoryService
from regulars.memory.tools.forgetting import Outcome, forget_tool
from regulars.shop.actions.kinds.forgetting import ForgetEverything, ForgetMemories, TurnMemoryOff
from regulars.shop.caller import Caller, Runtime, result
from regulars.shop.tickets.store import Tickets
from regulars.text.sentences import strip_punctuation
from regulars.text.words import normalize_text
from regulars.tools.actions import PROPOSES, ActionTools

_EXPORT = "Send the customer their data (regulars memory export) · 请把顾客的数据导出给本人"
_AS_WE_TOLD_THEM = ("turn memory off", "关闭记忆")
"""A new customer is told that these words stop it, so they need no yes."""


def privacy_tools(memory: MemoryService, actions: ActionTools, tickets: Tickets) -> list[BaseTool]:
    def propose_to_forget(runtime: Runtime, keys: list[str]) -> Outcome:
        caller = Caller.of(runtime.context, runtime.config)
        told, report = actions.propose(caller, ForgetMemories.kind, {"memories": keys})
        return json.loads(told) | {"will_go": memory.forgetter.shown(caller.owner, keys)}, report

    @tool(response_format="content_and_artifact")
    def manage_memory(
        action: Literal["turn_off", "turn_on", "forget_everything", "export"], runtime: Runtime
    ) -> tuple[str, dict[str, Any]]:
        """Act on all of their memory, when they ask."""
        caller = Caller.of(runtime.context, runtime.config)
        said = normalize_text(strip_punctuation(text_of(rounds(runtime.state["messages"])[-1][0])))
        if action == "forget_everything":
            return actions.propose(caller, ForgetEverything.kind, {})
        if action == "turn_off" and said not in _AS_WE_TOLD_THEM:
            return actions.propose(caller, TurnMemoryOff.kind, {})
        if action == "export":
            ticket, _ = tickets.open(caller, "request", _EXPORT, None)
            detail = "Staff will send the file. The web chat's memory panel also downloads it."
            return result(action=action, ticket_id=ticket.id, detail=detail), {}
        memory.forgetter.switch(caller.owner, on=action == "turn_on")
        kept = "What was known before is not used, and is kept until they have it forgotten."
        return result(action=action, detail=kept if action == "turn_off" else None), {}

    forget = forget_tool(memory, Caller.of_a_tool, propose_to_forget, is_noted=True)
    forget.metadata = {PROPOSES: True}
    return [forget, manage_memory]
