"""The tools that read orders and parcels."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from langchain_core.messages import HumanMessage

from regulars.llm.messages import text_of
from regulars.llm.tool_results import ToolResult
from regulars.llm.tools import Identifier, Omitted, Runtime, Tool, Traits, tool
from regulars.shop.caller import Caller
from regulars.shop.orders.access import Orders, latest_shipped
from regulars.shop.orders.shop import Order, Status
from regulars.shop.orders.verifying import proof_in, verify
from regulars.shop.orders.views import OrderViews
from regulars.storage.home import Home
from regulars.text.words import normalize_text, storable

ORDERS_LISTED = 15

_VERIFICATION_ERRORS = {
    "no_match": "That order number and detail do not go together.",
    "locked": "Too many wrong tries. They can try again tomorrow, or be passed to staff.",
}


@dataclass(frozen=True)
class OrderResult(ToolResult):
    """A result that describes one order or a list of orders.

    An error result also describes an order when a change to that order was refused.
    """

    kind = "order"
    only_for_the_turn = ("goods", "returns")

    goods: Mapping[str, Sequence[dict[str, Any]]] = field(default_factory=dict)
    """Each order's items with the names of their options, by its id, for the chat's cards."""
    returns: Mapping[str, Sequence[dict[str, Any]]] = field(default_factory=dict)
    """Likewise the lines that are being returned or exchanged."""

    def with_goods_of(self, *orders: Order) -> Self:
        shown = {"name", "quantity", "options"}
        goods = {o.id: [item.model_dump(include=shown) for item in o.items] for o in orders}
        returns = {
            order.id: [
                line.model_dump(include={"item": shown, "new": shown}) for line in order.returns
            ]
            for order in orders
        }
        return replace(self, goods=goods, returns=returns)

    @property
    def is_a_list(self) -> bool:
        return "orders" in self.data

    @property
    def orders(self) -> list[dict[str, Any]]:
        """The orders in the result, as `OrderViews` describes them."""
        if self.is_a_list:
            return list(self.data["orders"])
        return [self.data] if self.order_id else []


def order_tools(home: Home, orders: Orders, views: OrderViews) -> list[Tool]:
    """Build `list_orders`, `get_order`, `track_shipment` and `verify_order`."""

    @tool(Traits(read_only=True, prepares_proposals=True, activity="orders"))
    def list_orders(runtime: Runtime, status: Status | Omitted = None) -> OrderResult:
        """List the customer's orders, newest first."""
        caller = Caller.from_runtime(runtime)
        visible = orders.seen_by(caller)
        if not visible and not caller.customer_id:
            return not_found(caller, orders)
        matching = [order for order in visible if status in (None, order.status)]
        return OrderResult.of(
            orders=[views.in_brief(order) for order in matching[:ORDERS_LISTED]],
            older_not_shown=len(matching[ORDERS_LISTED:]) or None,
            only_sees_days=orders.sees_days,
        ).with_goods_of(*matching[:ORDERS_LISTED])

    @tool(Traits(read_only=True, prepares_proposals=True, activity="orders"))
    def get_order(order_id: Identifier, runtime: Runtime) -> OrderResult:
        """One order's lines, payments, refunds, address, parcels and changes."""
        caller = Caller.from_runtime(runtime)
        order = orders.find(caller, storable(order_id))
        if order is None:
            return not_found(caller, orders)
        return OrderResult.of(**views.in_full(order, caller)).with_goods_of(order)

    @tool(Traits(read_only=True, activity="parcel"))
    def track_shipment(runtime: Runtime, order_id: Identifier | Omitted = None) -> OrderResult:
        """Where an order's parcel is, newest event first. Omit order_id for the latest shipment."""
        caller = Caller.from_runtime(runtime)
        if number := order_id or (caller.draft and caller.draft.order_id):
            order = orders.find(caller, storable(number))
        elif visible := orders.seen_by(caller):
            order = latest_shipped(visible) or visible[0]
        elif caller.customer_id:
            return OrderResult.of(error="no_orders", only_sees_days=orders.sees_days)
        else:
            order = None
        if order is None:
            return not_found(caller, orders)
        return OrderResult.of(**views.tracked(order)).with_goods_of(order)

    return [list_orders, get_order, track_shipment, _verify_order_tool(home, orders, views)]


def _verify_order_tool(home: Home, orders: Orders, views: OrderViews) -> Tool:
    """Build `verify_order`, which accepts only a proof that the customer really typed."""

    @tool()
    def verify_order(order_id: Identifier, proof: Identifier, runtime: Runtime) -> OrderResult:
        """Open an order that is not on their account. proof is its email or its phone's last four \
digits, as they gave it."""
        caller = Caller.from_runtime(runtime)
        parsed_proof = proof_in(storable(proof))
        customer_texts = [
            text_of(m) for m in runtime.state["messages"] if isinstance(m, HumanMessage)
        ]
        if not parsed_proof or not any(
            _without_separators(parsed_proof) in _without_separators(text)
            for text in customer_texts
        ):
            detail = "Ask for the order's email, or the last four digits of its phone."
            return OrderResult.of(error="no_proof", detail=detail)
        order = verify(home, orders, caller.thread_id, storable(order_id), parsed_proof)
        if isinstance(order, str):  # the reason why verification failed
            return OrderResult.of(error=order, detail=_VERIFICATION_ERRORS[order])
        view = views.in_full(order, caller) | views.tracked(order)
        return OrderResult.of(**view).with_goods_of(order)

    return verify_order


def not_found(caller: Caller, orders: Orders) -> OrderResult:
    """Return the error for an order that does not exist, or that the caller may not see."""
    if caller.customer_id is None and caller.draft:
        return OrderResult.of(error="guest", detail="Ask them for the order's number.")
    if caller.customer_id is None:
        detail = "Ask them to sign in, or for the order's number and its email or the last"
        return OrderResult.of(error="guest", detail=f"{detail} four digits of its phone.")
    detail = "This customer has no order with that number."
    return OrderResult.of(error="not_found", detail=detail, only_sees_days=orders.sees_days)


def _without_separators(text: str) -> str:
    return re.sub(r"[\s-]", "", normalize_text(text))
