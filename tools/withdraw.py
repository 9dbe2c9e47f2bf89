"""The `withdraw_change` tool, which takes back a proposal, or a request that staff still have."""

from collections.abc import Iterable

from regulars.llm.tool_results import ToolResult
from regulars.llm.tools import Identifier, Runtime, Tool, Traits, tool
from regulars.shop.actions.changes import Changes
from regulars.shop.actions.proposals import Proposal
from regulars.shop.caller import Caller
from regulars.shop.orders.shop import normalize_order_id
from regulars.shop.tickets.store import Tickets
from regulars.shop.tickets.ticket import ticket_id
from regulars.text.locales import Message
from regulars.tools.tickets import TicketResult


def withdraw_tool(changes: Changes, tickets: Tickets) -> Tool:
    @tool(Traits(drop_order=10))
    def withdraw_change(runtime: Runtime, order_id: Identifier = "") -> ToolResult:
        """Take back what awaits the customer's yes or staff's decision, or only one order's."""
        caller = Caller.from_runtime(runtime)
        if waiting := _on_order(changes.unanswered(caller), order_id):
            withdrawn = [changes.decline(proposal) for proposal in waiting]
            return ToolResult.of(withdrawn=[f"{p.kind} {p.order_id}".strip() for p in withdrawn])

        proposals = _on_order(changes.proposals.of(caller.owner), order_id)
        numbers = {p.ticket for p in proposals if p.state == "requested" and p.ticket}
        ids = [ticket_id(number) for number in sorted(numbers) if tickets.is_open(number)]
        if not ids:
            detail = "No such change is waiting. To have one undone, offer a ticket."
            return ToolResult.of(error="not_found", detail=detail)
        if len(ids) > 1 or proposals[-1].state != "requested":  # it may mean a later proposal
            detail = "If they mean a request that staff have, name its id in create_ticket."
            return ToolResult.of(error="ambiguous", detail=detail, ticket_ids=ids)
        tickets.pass_on(tickets.get(ids[0]), caller.thread_id, Message("ticket.withdrawn"))
        detail = "Staff are told, and will confirm. They may already have carried it out."
        return TicketResult.of(status="added_to_open_ticket", ticket_id=ids[0], detail=detail)

    return withdraw_change


def _on_order(proposals: Iterable[Proposal], order_id: str) -> list[Proposal]:
    """Return the proposals on this order, or all of them if none is named."""
    number = normalize_order_id(order_id)
    return [p for p in proposals if not number or normalize_order_id(p.order_id) == number]
