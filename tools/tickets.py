"""The tools that pass an issue, or the whole conversation, to staff."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import tzinfo

from regulars.llm.tool_results import ToolResult
from regulars.llm.tools import Identifier, Omitted, Runtime, Tool, Traits, tool
from regulars.shop.caller import Caller
from regulars.shop.orders.access import Orders
from regulars.shop.tickets.hand_offs import HandOffs, has_contact
from regulars.shop.tickets.store import Tickets
from regulars.shop.tickets.ticket import Category
from regulars.shop.tickets.views import ticket_in_full
from regulars.storage.ids import channel_of
from regulars.text.locales import Message
from regulars.text.masking import masked
from regulars.text.words import normalize_text, storable

MAX_NOTE_LENGTH = 4000
TICKETS_LISTED = 3
HAND_OFF = "hand_off"
"""The name of the hand-off tool. Saved traces are searched for it to find hand-offs."""


@dataclass(frozen=True)
class TicketResult(ToolResult):
    """The result of `create_ticket` or `hand_off`."""

    kind = "ticket"

    handed_off: Sequence[str] = ()
    """The ticket's id, in a list, if staff have taken over the conversation."""
    left_for_staff: Sequence[str] = ()
    """The ticket's id, in a list, if a hand-off was asked for but staff are away."""


_EMPTY_SUMMARY = TicketResult.of(error="empty", detail="Say in the summary what the matter is.")


def ticket_tools(
    orders: Orders, tickets: Tickets, hand_offs: HandOffs, zone: tzinfo | None
) -> list[Tool]:
    """Build `create_ticket`, `get_ticket` and `hand_off`."""

    @tool()
    def create_ticket(
        summary: str,
        runtime: Runtime,
        category: Category = "complaint",
        order_id: Identifier | Omitted = None,
    ) -> TicketResult:
        """Leave staff a matter to follow up later, or add to an open one. The summary must stand \
alone."""
        caller = Caller.from_runtime(runtime)
        if not summary.strip():
            return _EMPTY_SUMMARY
        order = orders.find(caller, storable(order_id)) if order_id else None
        verified_id = order.id if order else None
        if order_id and not verified_id and caller.customer_id:
            return TicketResult.of(
                error="not_found", detail="This customer has no order with that number."
            )
        if order_id and not verified_id:
            summary += "\n" + tickets.worded(Message("ticket.unverified_order", order=order_id))
        ticket, is_new = tickets.open(
            caller, category, _clean_note(summary), verified_id, may_join_request=True
        )
        is_relayed = caller.draft or channel_of(caller.thread_id)
        has_known_contact = caller.customer_id or is_relayed or (order and order.email)
        is_reachable = has_known_contact or any(map(has_contact, ticket.notes))
        ask_for_contact = (
            f"Ask for a phone or email; then call this again with {ticket.id} in the summary."
        )
        return TicketResult.of(
            needs_contact=None if is_reachable else ask_for_contact,
            ticket_id=ticket.id,
            status="opened" if is_new else "added_to_open_ticket",
            category=category,
            order_id=ticket.order_id,
        )

    @tool()
    def hand_off(summary: str, runtime: Runtime) -> TicketResult:
        """Give the conversation to a person now, when the customer asks for one or you cannot \
help. Summarise the whole matter, from its start, and what has been tried."""
        if not summary.strip():
            return _EMPTY_SUMMARY
        caller = Caller.from_runtime(runtime)
        ticket = hand_offs.begin(caller, _clean_note(summary))
        if not ticket.holds_thread:
            away = TicketResult.of(status="staff_are_away", ticket_id=ticket.id)
            return replace(away, left_for_staff=[ticket.id])
        waiting = TicketResult.of(status="waiting_for_staff", ticket_id=ticket.id)
        return replace(waiting, handed_off=[ticket.id])

    @tool(Traits(read_only=True))
    def get_ticket(runtime: Runtime, ticket_id: str = "") -> ToolResult:
        """A ticket's notes, status and staff's replies. Omit ticket_id for the latest few."""
        own_tickets = tickets.of(Caller.from_runtime(runtime).owner)
        number = normalize_text(ticket_id).lstrip("#t ")  # "#T12" gives "12"
        matching = [ticket for ticket in own_tickets if not number or ticket.id == f"T{number}"]
        if number and not matching:
            return ToolResult.of(
                error="no_ticket", detail="This customer has no ticket with that number."
            )
        return ToolResult.of(
            tickets=[ticket_in_full(ticket, zone) for ticket in matching[::-1][:TICKETS_LISTED]]
        )

    return [create_ticket, get_ticket, hand_off]


def _clean_note(summary: str) -> str:
    """Return a summary as it is stored on a ticket: with secrets masked, and cut to length."""
    return masked(storable(summary)).strip()[:MAX_NOTE_LENGTH]
