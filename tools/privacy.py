"""The tools that let a customer control what is remembered about them."""

from dataclasses import replace
from typing import Literal

from regulars.llm.tool_results import ToolResult
from regulars.llm.tools import Runtime, Tool, latest_message_text, tool
from regulars.memory.service import MemoryService
from regulars.memory.tools.forgetting import forget_tool
from regulars.memory.tools.results import ForgetResult
from regulars.shop.actions.kinds.forgetting import ForgetEverything, ForgetMemories, TurnMemoryOff
from regulars.shop.caller import Caller
from regulars.shop.tickets.store import Tickets
from regulars.text.locales import Message
from regulars.text.locales.languages import Languages
from regulars.text.sentences import strip_punctuation
from regulars.text.words import normalize_text
from regulars.tools.actions import ActionTools


class PrivacyResult(ToolResult):
    """The result of `manage_memory`."""

    kind = "privacy"


def privacy_tools(
    memory: MemoryService, actions: ActionTools, tickets: Tickets, languages: Languages
) -> list[Tool]:
    """Build `forget` and `manage_memory`, which ask for confirmation through proposals."""

    def propose_to_forget(runtime: Runtime, keys: list[str]) -> ForgetResult:
        caller = Caller.from_runtime(runtime)
        proposal = actions.propose(caller, ForgetMemories.kind, {"memories": keys})
        will_go = memory.forgetter.shown(caller.owner, keys)
        return replace(ForgetResult.like(proposal), data=proposal.data | {"will_go": will_go})

    def is_the_opt_out(text: str) -> bool:
        """Whether it is the phrase that turns memory off unasked, as new customers are told."""
        phrases = (language.text("answer.memory_off") for language in languages.all())
        return _bare(text) in map(_bare, phrases)

    @tool()
    def manage_memory(
        action: Literal["turn_off", "turn_on", "forget_everything", "export"], runtime: Runtime
    ) -> PrivacyResult:
        """Act on all of their memory, when they ask."""
        caller = Caller.from_runtime(runtime)
        if action == "forget_everything":
            return PrivacyResult.like(actions.propose(caller, ForgetEverything.kind, {}))
        if action == "turn_off" and not is_the_opt_out(latest_message_text(runtime)):
            return PrivacyResult.like(actions.propose(caller, TurnMemoryOff.kind, {}))
        if action == "export":
            ticket, _ = tickets.open(caller, "request", Message("ticket.export"), None)
            detail = "Staff will send the file. The web chat's memory panel also downloads it."
            return PrivacyResult.of(action=action, ticket_id=ticket.id, detail=detail)
        memory.forgetter.switch(caller.owner, on=action == "turn_on")
        off_detail = "What was known before is not used, and is kept until they have it forgotten."
        return PrivacyResult.of(action=action, detail=off_detail if action == "turn_off" else None)

    forget = forget_tool(memory, Caller.from_runtime, propose_to_forget, is_noted=True)
    return [forget, manage_memory]


def _bare(text: str) -> str:
    return normalize_text(strip_punctuation(text))
