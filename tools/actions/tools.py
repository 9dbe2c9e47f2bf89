"""The tools that are made from actions. Each only proposes."""

from datetime import tzinfo
from typing import Any

from langchain_core.tools import BaseTool, StructuredTool

from regulars.tools.actions.action import Arguments, Refusal, RejectedError
from regulars.tools.actions.changes import Changes
from regulars.tools.caller import Caller, Runtime, result
from regulars.tools.orders.views import in_brief

Outcome = tuple[str, dict[str, Any]]
"""A tool's result for the model, and its report to the graph."""


class ActionTools:
    def __init__(self, changes: Changes, zone: tzinfo | None) -> None:
        self._changes = changes
        self._zone = zone

    def tools(self) -> list[BaseTool]:
        actions = self._changes.actions.values()
        return [self._tool(action.tool, action.kind) for action in actions if action.tool]

    def propose(self, caller: Caller, kind: str, arguments: Arguments) -> Outcome:
        """Propose an action, and tell the model that it awaits a yes, or why it does not."""
        action = self._changes.actions[kind]
        try:
            arguments, order = action.admit(caller, arguments)
        except RejectedError as rejection:
            return str(rejection), {}

        outcome = self._changes.propose(caller, kind, arguments, order)
        if outcome is None:
            return result(error="one_at_a_time", detail="Another change to it comes first."), {}
        if isinstance(outcome, Refusal):
            words = action.wording.refusals[outcome.reason]
            detail = words.get("model", words["en"])
            facts = outcome.facts | (in_brief(order, self._zone) if order else {})
            return result(error="not_allowed", reason=outcome.reason, detail=detail, **facts), {}
        waiting = result(status="awaiting_confirmation", order_id=outcome.order_id or None)
        return waiting, {"proposed": [outcome.id]}

    def _tool(self, name: str, kind: str) -> BaseTool:
        shape = self._changes.actions[kind].arguments

        def run(runtime: Runtime, **given: Any) -> Outcome:
            return self.propose(Caller.of(runtime.context, runtime.config), kind, shape(**given))

        return StructuredTool.from_function(
            run,
            name=name,
            description=shape.__doc__,
            args_schema=shape,
            response_format="content_and_artifact",
        )
