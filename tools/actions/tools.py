"""The tools that are made from actions. Each proposes, and only the buyer may call it."""

from datetime import tzinfo
from typing import Any

from langchain_core.tools import BaseTool, StructuredTool
from pydantic import BaseModel

from regulars.memory.language.words import storable
from regulars.tools.actions.action import Action, RejectedError
from regulars.tools.actions.changes import Changes, ClashError
from regulars.tools.actions.wording import Refusal
from regulars.tools.caller import Caller, Runtime, result
from regulars.tools.orders.access import Orders
from regulars.tools.orders.shop import Order
from regulars.tools.orders.views import in_brief, not_found
from regulars.tools.tickets.queue import ticket_id

Outcome = tuple[str, dict[str, Any]]
"""A tool's result for the model, and its report to the graph."""

PROPOSES = "proposes"
"""The key in a tool's metadata that marks it as an action's."""


class ActionTools:
    def __init__(self, changes: Changes, orders: Orders, zone: tzinfo | None) -> None:
        self._changes = changes
        self._orders = orders
        self._zone = zone

    def tool_for(self, action: Action[Any]) -> BaseTool:
        def run(runtime: Runtime, **given: Any) -> Outcome:
            caller = Caller.of(runtime.context, runtime.config)
            return self.propose(caller, action.kind, action.arguments(**given))

        return StructuredTool.from_function(
            run,
            name=action.tool,
            description=action.arguments.__doc__,
            args_schema=action.arguments,
            response_format="content_and_artifact",
            metadata={PROPOSES: True},
        )

    def propose(self, caller: Caller, kind: str, arguments: BaseModel) -> Outcome:
        """Propose an action, and tell the model that it awaits a yes, or why it does not."""
        action = self._changes.actions[kind]
        try:
            order = self._order_of(caller, action, getattr(arguments, "order_id", None))
            outcome = self._changes.propose(caller, action, arguments, order)
        except RejectedError as rejection:
            return str(rejection), {}
        except ClashError:
            detail = "Another change to it comes first. One call takes all of an order's items."
            return result(error="one_at_a_time", detail=detail), {}

        order_id = order.id if order else None
        if isinstance(outcome, Refusal):
            detail = action.wording.why_for_the_model(outcome)
            facts = outcome.facts | (in_brief(order, self._zone) if order else {})
            refused = result(error="not_allowed", reason=outcome.reason, detail=detail, **facts)
            return refused, {"refused": [action.wording.why(outcome)]}
        if action.needs_yes:
            return result(status="awaiting_confirmation", order_id=order_id), {
                "proposed": [outcome.id]
            }
        ticket = outcome.ticket and ticket_id(outcome.ticket)
        return result(status=outcome.state, order_id=order_id, ticket_id=ticket), {
            "filed": [outcome.id]
        }

    def _order_of(self, caller: Caller, action: Action[Any], number: object) -> Order | None:
        """The caller's own order, if one is named, or `RejectedError` if they may not ask."""
        if number is None and (caller.customer_id or action.for_guests):
            return None
        if caller.customer_id:
            if order := self._orders.own(caller.customer_id, storable(str(number))):
                return order
            if not self._orders.find(caller, storable(str(number))):
                raise RejectedError(not_found(caller, self._orders))
        raise RejectedError.of(
            "sign_in", "Only its owner, signed in, can change it. Offer a ticket."
        )
