"""A ticket as the model reads it."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta, tzinfo
from typing import Any

from regulars.shop.tickets.ticket import Ticket

CLOSED_IS_NEWS = timedelta(days=30)
CLOSED_SHOWN = 2


def in_full(ticket: Ticket, zone: tzinfo | None) -> dict[str, Any]:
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
    return replace(ticket, notes=[], replies=[], remarks=[], faq=None)


def current(tickets: Sequence[Ticket], today: date) -> list[Ticket]:
    """The tickets that a customer may come back about: those lately closed, then the open ones."""
    since = str(today - CLOSED_IS_NEWS)
    closed = [ticket for ticket in tickets if (ticket.closed_on or "") >= since]
    closed.sort(key=lambda ticket: ticket.closed_on or "")
    return [*closed[-CLOSED_SHOWN:], *(ticket for ticket in tickets if ticket.status == "open")]
