"""The tools that are made from actions. Each proposes, and only the buyer may call it."""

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
from regulars.shop.tickets.ticket import ticket_id
from regulars.text.words import storable
from regulars.tools.orders import OrderResult, not_found


class ActionTools:
    """Makes a tool of each action, and proposes an action when its tool is called."""

    def __init__(
        self, changes: Changes, orders: Orders, rulebook: Rulebook, zone: tzinfo | None
    ) -> None:
        self._changes = changes
        self._orders = orders
        self._rulebook = rulebook
        self._zone = zone
        self._cached_request_tools = lru_cache(maxsize=4)(self._request_tools)

    def fixed(self) -> list[Tool]:
        """The tools of our own actions and the host's."""
        return [self._tool(one) for one in self._changes.actions.fixed.values() if one.tool]

    def from_rules(self) -> dict[str, Tool]:
        """The tools of the requests that the shop's rules define now, by name."""
        return self._cached_request_tools(self._rulebook.text())

    def propose(self, caller: Caller, kind: str, given: dict[str, Any]) -> ToolResult:
        """Propose an action, and tell the model that it awaits a yes, or why it does not."""
        action = self._changes.actions[kind]
        try:
            arguments = _validated(action, given)
            order = self._order_of(caller, action, getattr(arguments, "order_id", None))
            outcome = self._changes.propose(caller, action, arguments, given, order)
        except RejectedError as rejection:
            return rejection.result

        if isinstance(outcome, Refusal):
            return self._refusal(action, outcome, order)
        order_id = order.id if order else None
        if action.needs_yes:
            waiting = ToolResult.of(status="awaiting_confirmation", order_id=order_id)
            return replace(waiting, proposed=[outcome.id])
        ticket = outcome.ticket and ticket_id(outcome.ticket)
        filed = ToolResult.of(status=outcome.state, order_id=order_id, ticket_id=ticket)
        return replace(filed, filed=[outcome.id])

    def _request_tools(self, rules: str) -> dict[str, Tool]:
        return {one.tool: self._tool(one) for one in self._changes.actions.requests(rules).values()}

    def _tool(self, action: Action[Any]) -> Tool:
        """The action's tool. Its schema is plain JSON, so only `propose` validates arguments."""

        def run(**given: Any) -> ToolResult:
            return self.propose(Caller.current(), action.kind, given)

        return Tool.of(
            run,
            replace(action.tool_traits, proposes=True),
            name=action.tool,
            description=action.arguments.__doc__,
            args_schema=action.arguments.model_json_schema(),
        )

    def _refusal(self, action: Action[Any], refusal: Refusal, order: Order | None) -> ToolResult:
        """Why the rules refuse it, with the order as it stands if there is one."""
        kind = OrderResult if order else ToolResult
        result = kind.of(
            error="one_at_a_time" if refusal.reason == "one_at_a_time" else "not_allowed",
            reason=refusal.reason,
            detail=action.wording.why_for_the_model(refusal),
            **refusal.facts | (in_brief(order, self._zone) if order else {}),
        )
        return replace(result, refused=[action.wording.why(refusal)])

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
