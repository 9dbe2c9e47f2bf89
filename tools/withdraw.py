"""The `withdraw_change` tool, with which the model takes back an unconfirmed proposal."""

from regulars.llm.tool_results import ToolResult
from regulars.llm.tools import Identifier, Runtime, Tool, Traits, tool
from regulars.shop.actions.changes import Changes
from regulars.shop.caller import Caller
from regulars.shop.orders.shop import normalize_order_id


def withdraw_tool(changes: Changes) -> Tool:
    @tool(Traits(drop_order=10))
    def withdraw_change(runtime: Runtime, order_id: Identifier = "") -> ToolResult:
        """Take back what awaits the customer's yes, or only one order's, if it is wrong."""
        waiting = changes.unanswered(Caller.from_runtime(runtime))
        chosen = [
            proposal
            for proposal in waiting
            if not order_id or normalize_order_id(proposal.order_id) == normalize_order_id(order_id)
        ]
        if not chosen:
            detail = "No such change awaits a yes. One that is confirmed cannot be taken back."
            return ToolResult.of(error="not_found", detail=detail)
        withdrawn = [changes.decline(proposal) for proposal in chosen]
        return ToolResult.of(
            withdrawn=[f"{proposal.kind} {proposal.order_id}".strip() for proposal in withdrawn]
        )

    return withdraw_change
