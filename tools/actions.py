"""Tools generated from actions, such as `cancel_order`.

Calling one only proposes the action. Only the customer who placed an order may change it.
"""

from dataclasses import replace
from datetime import tzinfo
from functools import lru_cache
from typing import Any

from pydantic import BaseModel, ValidationError

from regulars.llm.tool_results import ToolResult
from regulars.llm.tools import Tool
from regulars.shop.actions.action import Action, RejectedError
from regulars.shop.actions.changes import Changes
from regulars.shop.actions.wording import Refusal
from regulars.shop.caller import Caller
from regulars.shop.orders.access import Orders
from regulars.shop.orders.shop import Order
from regulars.shop.orders.views import in_brief
from regulars.shop.rules.rulebook import Rulebook
from regulars.shop.tickets.store import Tickets
from regulars.shop.tickets.ticket import ticket_id
from regulars.text.locales import Message
from regulars.text.words import storable
from regulars.tools.orders import OrderResult, not_found

_WAS_WITHDRAWN = (
    "Staff have this request, but were then told that they withdrew it. If they want it after all,"
    " say so with create_ticket, and name this ticket's id in the summary."
)


class ActionTools:
    """Makes a tool of each action, and proposes an action when its tool is called."""

    def __init__(
        self,
        changes: Changes,
        orders: Orders,
        tickets: Tickets,
        rulebook: Rulebook,
        zone: tzinfo | None,
    ) -> None:
        self._changes = changes
        self._orders = orders
        self._tickets = tickets
        self._rulebook = rulebook
        self._zone = zone
        self._cached_request_tools = lru_cache(maxsize=4)(self._request_tools)

    def fixed(self) -> list[Tool]:
        """Return the tools of the built-in actions and the host's. They never change."""
        return [
            self._make_tool(action)
            for action in self._changes.actions.fixed.values()
            if action.tool
        ]

    def from_rules(self) -> dict[str, Tool]:
        """Return, by name, the tools for the kinds of request that the shop's rules now define."""
        return self._cached_request_tools(self._rulebook.text())

    def propose(self, caller: Caller, kind: str, raw_arguments: dict[str, Any]) -> ToolResult:
        """Propose an action, and return the outcome for the model.

        The outcome is an error, a proposal that awaits the customer's yes, or (for an action that
        needs no yes) a request already filed for staff.
        """
        action = self._changes.actions[kind]
        try:
            arguments = _validate_arguments(action, raw_arguments)
            order = self._authorized_order(caller, action, getattr(arguments, "order_id", None))
            outcome = self._changes.propose(caller, action, arguments, raw_arguments, order)
        except RejectedError as rejection:
            return rejection.result

        if isinstance(outcome, Refusal):
            return self._refusal_result(action, outcome, order)
        order_id = order.id if order else None
        if action.needs_yes:
            waiting = ToolResult.of(status="awaiting_confirmation", order_id=order_id)
            return replace(waiting, proposed=[outcome.id])
        ticket = outcome.ticket and ticket_id(outcome.ticket)
        filed = ToolResult.of(status=outcome.state, order_id=order_id, ticket_id=ticket)
        return replace(filed, filed=[outcome.id])

    def _request_tools(self, rules: str) -> dict[str, Tool]:
        return {
            action.tool: self._make_tool(action)
            for action in self._changes.actions.requests(rules).values()
        }

    def _make_tool(self, action: Action[Any]) -> Tool:
        """Build the action's tool.

        Its schema is plain JSON Schema, so LangChain validates nothing and `propose` does it all.
        """

        def run(**raw_arguments: Any) -> ToolResult:
            return self.propose(Caller.current(), action.kind, raw_arguments)

        return Tool.of(
            run,
            replace(action.tool_traits, proposes=True),
            name=action.tool,
            description=action.arguments.__doc__,
            args_schema=action.arguments.model_json_schema(),
        )

    def _refusal_result(
        self, action: Action[Any], refusal: Refusal, order: Order | None
    ) -> ToolResult:
        """Return an error that explains the refusal, with the order's current state if any."""
        result_class = OrderResult if order else ToolResult
        order_view = in_brief(order, self._zone) if order else {}
        result = result_class.of(
            error="one_at_a_time" if refusal.reason == "one_at_a_time" else "not_allowed",
            reason=refusal.reason,
            detail=_WAS_WITHDRAWN if self._was_withdrawn(refusal) else refusal.advice(),
            **(refusal.details | order_view),
        )
        return replace(result, refused=[self._changes.why(action, refusal)])

    def _was_withdrawn(self, refusal: Refusal) -> bool:
        """Whether it is refused as a repeat of a request that the customer has taken back."""
        if refusal.reason != "already_requested" or "ticket_id" not in refusal.details:
            return False
        ticket = self._tickets.get(str(refusal.details["ticket_id"]))
        return self._tickets.worded(Message("ticket.withdrawn")) in ticket.notes

    def _authorized_order(
        self, caller: Caller, action: Action[Any], order_id: object
    ) -> Order | None:
        """Check that the caller may ask for the action, and return the order that it names.

        Returns None if it names no order. Raises `RejectedError` if the order is not the caller's
        own, or if a guest asks for an action that needs a signed-in customer.
        """
        if order_id is None and (caller.customer_id or action.for_guests):
            return None
        if caller.customer_id:
            if order := self._orders.own(caller.customer_id, storable(str(order_id))):
                return order
            if not self._orders.find(caller, storable(str(order_id))):
                raise RejectedError(not_found(caller, self._orders))
        if caller.draft:
            raise RejectedError.of("for_staff", "Only staff can do this for them. Open a ticket.")
        raise RejectedError.of(
            "sign_in", "Only its owner, signed in, can change it. Offer a ticket."
        )


def _validate_arguments(action: Action[Any], raw_arguments: dict[str, Any]) -> BaseModel:
    """Parse the model's arguments, or raise a `RejectedError` that lists what is wrong."""
    if isinstance(raw_arguments.get("order_id"), int):  # models send all-digit ids as numbers
        raw_arguments["order_id"] = str(raw_arguments["order_id"])
    try:
        arguments: BaseModel = action.arguments.model_validate(raw_arguments)
    except ValidationError as error:
        problems = (f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors())
        raise RejectedError.of("bad_arguments", "; ".join(problems)) from None
    return arguments
