"""The tools that read orders and parcels."""

import re

from langchain_core.messages import HumanMessage
from langchain_core.tools import BaseTool, tool

from regulars.llm.messages import text_of
from regulars.shop.caller import Caller, Identifier, Omitted, Runtime, result
from regulars.shop.orders.access import Orders, latest_shipped
from regulars.shop.orders.shop import Status
from regulars.shop.orders.verifying import proof_in, verify
from regulars.shop.orders.views import OrderViews, not_found
from regulars.storage.home import Home
from regulars.text.words import normalize_text, storable

ORDERS_LISTED = 15

_UNVERIFIED = {
    "no_match": "That order number and detail do not go together.",
    "locked": "Too many wrong tries. They can try again tomorrow, or be passed to staff.",
}


def order_tools(orders: Orders, views: OrderViews) -> list[BaseTool]:
    @tool
    def list_orders(runtime: Runtime, status: Status | Omitted = None) -> str:
        """List the customer's orders, newest first."""
        caller = Caller.of(runtime.context, runtime.config)
        if not (seen := orders.seen_by(caller)) and not caller.customer_id:
            return not_found(caller, orders)
        found = [order for order in seen if status in (None, order.status)]
        return result(
            orders=[views.in_brief(order) for order in found[:ORDERS_LISTED]],
            older_not_shown=len(found[ORDERS_LISTED:]) or None,
            only_sees_days=orders.sees_days,
        )

    @tool
    def get_order(order_id: Identifier, runtime: Runtime) -> str:
        """One order's lines, payments, refunds, address, parcels and changes."""
        caller = Caller.of(runtime.context, runtime.config)
        order = orders.find(caller, storable(order_id))
        return result(**views.in_full(order, caller)) if order else not_found(caller, orders)

    @tool
    def track_shipment(runtime: Runtime, order_id: Identifier | Omitted = None) -> str:
        """Where an order's parcel is, newest event first. Omit order_id for the latest shipment."""
        caller = Caller.of(runtime.context, runtime.config)
        if number := order_id or (caller.draft and caller.draft.order_id):
            order = orders.find(caller, storable(number))
        elif seen := orders.seen_by(caller):
            order = latest_shipped(seen) or seen[0]
        elif caller.customer_id:
            return result(error="no_orders", only_sees_days=orders.sees_days)
        else:
            order = None
        return result(**views.tracked(order)) if order else not_found(caller, orders)

    return [list_orders, get_order, track_shipment]


def verifying_tool(home: Home, orders: Orders, views: OrderViews) -> BaseTool:
    @tool
    def verify_order(order_id: Identifier, proof: Identifier, runtime: Runtime) -> str:
        """Open an order that is not on their account. proof is its email or its phone's last four \
digits, as they gave it."""
        caller, given = Caller.of(runtime.context, runtime.config), proof_in(storable(proof))
        said = [text_of(m) for m in runtime.state["messages"] if isinstance(m, HumanMessage)]
        if not given or not any(_squeezed(given) in _squeezed(words) for words in said):
            detail = "Ask for the order's email, or the last four digits of its phone."
            return result(error="no_proof", detail=detail)
        order = verify(home, orders, caller.thread_id, storable(order_id), given)
        if isinstance(order, str):
            return result(error=order, detail=_UNVERIFIED[order])
        return result(**views.in_full(order, caller) | views.tracked(order))

    return verify_order


def _squeezed(text: str) -> str:
    return re.sub(r"[\s-]", "", normalize_text(text))
