"""The tools that propose a change to an order. None of them makes one."""

from collections.abc import Sequence
from typing import Any
from uuid import uuid4

from langchain_core.tools import BaseTool, tool

from regulars.memory.language.masking import masked
from regulars.memory.language.words import mentions, plain, storable
from regulars.tools.actions.changes import Changes
from regulars.tools.actions.proposals import Proposal
from regulars.tools.actions.rules import Refusal
from regulars.tools.caller import Caller, Number, Runtime, result
from regulars.tools.orders.access import Orders
from regulars.tools.orders.shop import Change, ChangeKind, Order
from regulars.tools.orders.views import OrderViews

Outcome = tuple[str, dict[str, Any]]

ADDRESS_LENGTHS = range(6, 301)
LONGEST_REASON = 300

_WHY = {
    "already_shipped": "It has shipped. It can be returned once it arrives.",
    "already_closed": "It is already cancelled or refunded.",
    "not_delivered": "It has not been delivered. One that has not shipped can be cancelled.",
    "window_closed": "The return window has closed. For a faulty item, offer a ticket.",
    "already_requested": "This has been requested already, and is with the shop.",
    "same_address": "That is its address already.",
    "outcome_unknown": "An earlier change to it is still being checked with the shop.",
}


def change_tools(orders: Orders, changes: Changes, views: OrderViews) -> list[BaseTool]:
    def propose(
        runtime: Runtime, number: str, kind: ChangeKind, items: Sequence[str] = (), **words: str
    ) -> Outcome:
        caller = Caller.of(runtime.context, runtime.config)
        order = caller.customer_id and orders.own(caller.customer_id, storable(number))
        if not order:
            if caller.customer_id and not orders.find(caller, storable(number)):
                return views.not_found(caller), {}
            detail = "Only its buyer, signed in, can change an order. Offer a ticket."
            return result(error="sign_in", detail=detail), {}
        if (named := _items_named(items, order)) is None:
            return result(error="no_such_item", items=[item.name for item in order.items]), {}
        change = Change(id=uuid4().hex, kind=kind, order_id=order.id, items=named, **words)
        return _told(
            changes.propose(caller, order, change), views.in_brief(order), changes.return_days
        )

    @tool(response_format="content_and_artifact")
    def cancel_order(order_id: Number, runtime: Runtime) -> Outcome:
        """Propose cancelling an order that has not shipped."""
        return propose(runtime, order_id, "cancel")

    @tool(response_format="content_and_artifact")
    def change_address(order_id: Number, address: str, runtime: Runtime) -> Outcome:
        """Propose a new address, in full, for an order that has not shipped."""
        address = " ".join(storable(address).split())
        if len(address) not in ADDRESS_LENGTHS:
            return result(error="bad_address", detail="Ask for the whole address."), {}
        return propose(runtime, order_id, "address", address=address)

    @tool(response_format="content_and_artifact")
    def request_return(
        order_id: Number, runtime: Runtime, reason: str = "", items: list[str] | None = None
    ) -> Outcome:
        """Propose returning an order that has arrived. Name items only to return some of it."""
        reason = " ".join(masked(storable(reason)).split())[:LONGEST_REASON]
        return propose(runtime, order_id, "return", items or (), reason=reason)

    return [cancel_order, change_address, request_return]


def _told(outcome: Proposal | Refusal | None, order: dict[str, Any], return_days: int) -> Outcome:
    if outcome is None:
        return result(error="one_at_a_time", detail="Another change to it comes first."), {}
    if isinstance(outcome, str):
        days = return_days if outcome == "window_closed" else None
        said = {"reason": outcome, "detail": _WHY[outcome], "return_days": days}
        return result(error="not_allowed", **said, **order), {}
    waiting = result(status="awaiting_confirmation", order_id=order["order_id"])
    return waiting, {"proposed": [outcome.id]}


def _items_named(names: Sequence[str], order: Order) -> tuple[str, ...] | None:
    """None unless each name means exactly one of the order's items."""
    bought = list(dict.fromkeys(item.name for item in order.items))
    found = []
    for name in names:
        exact = [one for one in bought if plain(one) == plain(name)]
        meant = exact or [one for one in bought if mentions(one, name) or mentions(name, one)]
        if len(meant) != 1:
            return None
        found += meant
    return () if set(found) == set(bought) else tuple(dict.fromkeys(found))
