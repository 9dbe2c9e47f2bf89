"""The tool by which a model takes back a change that it has proposed."""

from langchain_core.tools import BaseTool, tool

from regulars.shop.actions.changes import Changes
from regulars.shop.caller import Caller, Identifier, Runtime, result
from regulars.shop.orders.shop import normalize_order_id


def withdraw_tool(changes: Changes) -> BaseTool:
    @tool
    def withdraw_change(runtime: Runtime, order_id: Identifier = "") -> str:
        """Take back what awaits the customer's yes, or only one order's, if it is wrong."""
        waiting = changes.unanswered(Caller.of(runtime.context, runtime.config))
        chosen = [
            p
            for p in waiting
            if not order_id or normalize_order_id(p.order_id) == normalize_order_id(order_id)
        ]
        if not chosen:
            detail = "No such change awaits a yes. One that is confirmed cannot be taken back."
            return result(error="not_found", detail=detail)
        withdrawn = [changes.decline(proposal) for proposal in chosen]
        return result(withdrawn=[f"{p.kind} {p.order_id}".strip() for p in withdrawn])

    return withdraw_change
