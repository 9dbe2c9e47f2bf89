"""A ticket as the model reads it."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta, tzinfo
from typing import Any

from regulars.shop.tickets.ticket import Ticket

RECENTLY_CLOSED = timedelta(days=30)
MAX_CLOSED_SHOWN = 2


def ticket_in_full(ticket: Ticket, zone: tzinfo | None) -> dict[str, Any]:
    """Describe a ticket. If its notes were withheld, the model is pointed to `get_ticket`."""
    fields = {
        "ticket_id": ticket.id,
        "status": ticket.status,
        "category": ticket.category,
        "order_id": ticket.order_id,
        "opened": str(ticket.opened_at.astimezone(zone).date()),
        "closed": ticket.closed_on,
        "notes": ticket.notes,
        "staff_replies": ticket.replies,
        "text": None if ticket.notes else "not shown; use get_ticket if they ask about this ticket",
    }
    return {name: value for name, value in fields.items() if value}


def without_text(ticket: Ticket) -> Ticket:
    """Return the ticket with all its free text removed."""
    return replace(ticket, notes=[], replies=[], remarks=[], faq=None)


def current_tickets(tickets: Sequence[Ticket], today: date) -> list[Ticket]:
    """Return the tickets that a customer may ask about: recently closed ones, then open ones."""
    since = str(today - RECENTLY_CLOSED)
    closed = [ticket for ticket in tickets if (ticket.closed_on or "") >= since]
    closed.sort(key=lambda ticket: ticket.closed_on or "")
    return [*closed[-MAX_CLOSED_SHOWN:], *(ticket for ticket in tickets if ticket.status == "open")]
