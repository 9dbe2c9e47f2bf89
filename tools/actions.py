"""The tools that are made from actions. Each proposes, and only the buyer may call it."""

from datetime import tzinfo
from typing import Any

from langchain_core.tools import BaseTool, StructuredTool
from pydantic import BaseModel, ValidationError

from regulars.shop.actions.action import Action, RejectedError
from regulars.shop.actions.changes import Changes
from regulars.shop.actions.wording import Refusal
from regulars.shop.caller import Caller, result
from regulars.shop.orders.access import Orders
from regulars.shop.orders.shop import Order
from regulars.shop.orders.views import in_brief, not_found
from regulars.shop.tickets.ticket import ticket_id
from regulars.text.words import storable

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
        """Its schema is given as JSON, so that the arguments are validated once, by `propose`."""

        def run(**given: Any) -> Outcome:
            return self.propose(Caller.current(), action.kind, given)

        return StructuredTool.from_function(
            run,
            name=action.tool,
            description=action.arguments.__doc__,
            args_schema=action.arguments.model_json_schema(),
            response_format="content_and_artifact",
            metadata={PROPOSES: True},
        )

    def propose(self, caller: Caller, kind: str, given: dict[str, Any]) -> Outcome:
        """Propose an action, and tell the model that it awaits a yes, or why it does not."""
        action = self._changes.actions[kind]
        try:
            arguments = _validated(action, given)
            order = self._order_of(caller, action, getattr(arguments, "order_id", None))
            outcome = self._changes.propose(caller, action, arguments, given, order)
        except RejectedError as rejection:
            return str(rejection), {}

        order_id = order.id if order else None
        if isinstance(outcome, Refusal):
            detail = action.wording.why_for_the_model(outcome)
            facts = outcome.facts | (in_brief(order, self._zone) if order else {})
            error = "one_at_a_time" if outcome.reason == "one_at_a_time" else "not_allowed"
            refused = result(error=error, reason=outcome.reason, detail=detail, **facts)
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
        if caller.draft:
            raise RejectedError.of("for_staff", "Only staff can do this for them. Open a ticket.")
        raise RejectedError.of(
            "sign_in", "Only its owner, signed in, can change it. Offer a ticket."
        )


def _validated(action: Action[Any], given: dict[str, Any]) -> BaseModel:
    if isinstance(given.get("order_id"), int):  # as models send one that is all digits
        given["order_id"] = str(given["order_id"])
    try:
        arguments: BaseModel = action.arguments.model_validate(given)
    except ValidationError as error:
        faults = (f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors())
        raise RejectedError.of("bad_arguments", "; ".join(faults)) from None
    return arguments
