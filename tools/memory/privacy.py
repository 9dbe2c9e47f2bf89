"""The tool by which a customer rules over their memory as a whole."""

from typing import Any, Literal

from langchain_core.tools import BaseTool, tool

from regulars.memory.service import MemoryService
from regulars.tools.actions.kinds.forget_everything import ForgetEverything
from regulars.tools.actions.tools import ActionTools
from regulars.tools.caller import Caller, Runtime, result
from regulars.tools.tickets.queue import Tickets

_EXPORT = "Send the customer their data (regulars memory export) · 请把顾客的数据导出给本人"


def privacy_tool(memory: MemoryService, actions: ActionTools, tickets: Tickets) -> BaseTool:
    @tool(response_format="content_and_artifact")
    def manage_memory(
        action: Literal["turn_off", "turn_on", "forget_everything", "export"], runtime: Runtime
    ) -> tuple[str, dict[str, Any]]:
        """Act on all of the customer's memory, when they ask."""
        caller = Caller.of(runtime.context, runtime.config)
        if action == "forget_everything":
            return actions.propose(caller, ForgetEverything.kind, {})
        if action == "export":
            ticket, _ = tickets.open(caller, "request", _EXPORT, None)
            detail = "Staff will send the file. The web chat's memory panel also downloads it."
            return result(action=action, ticket_id=ticket.id, detail=detail), {}
        memory.switch(caller.owner, on=action == "turn_on")
        kept = "What was known before is not used, and is kept until they have it forgotten."
        return result(action=action, detail=kept if action == "turn_off" else None), {}

    return manage_memory
