"""An order as the model reads it, with times in the shop's zone."""

from collections.abc import Sequence
from datetime import datetime, tzinfo
from typing import Any

from regulars.tools.actions.proposals import UNSETTLED, Proposal, Proposals
from regulars.tools.actions.rules import took_effect
from regulars.tools.caller import Caller, result
from regulars.tools.integrations.carriers import Tracker
from regulars.tools.orders.access import Orders
from regulars.tools.orders.shop import Order, Shipment
from regulars.tools.tickets.queue import Ticket, Tickets, ticket_id

EVENTS_SHOWN = 8
PARCELS_SHOWN = 5


class OrderViews:
    def __init__(
        self,
        orders: Orders,
        proposals: Proposals,
        tickets: Tickets,
        tracker: Tracker,
        zone: tzinfo | None,
    ) -> None:
        self._orders = orders
        self._proposals = proposals
        self._tickets = tickets
        self._tracker = tracker
        self._zone = zone

    def in_brief(self, order: Order) -> dict[str, Any]:
        return in_brief(order, self._zone)

    def in_full(self, order: Order) -> dict[str, Any]:
        tickets = [t for t in self._tickets.of(order.customer_id or "") if t.status == "open"]
        return self.in_brief(order) | {
            "address": order.address,
            "delivered": minute(order.delivered_at, self._zone),
            "parcels": [shipment.model_dump(exclude={"events"}) for shipment in order.shipments],
            "changes": confirmed(self._proposals.on(order.id), [order], tickets) or None,
        }

    def tracked(self, order: Order) -> dict[str, Any]:
        parcels = [self._parcel(shipment, order) for shipment in order.shipments[:PARCELS_SHOWN]]
        return self.in_brief(order) | {"parcels": parcels}

    def not_found(self, caller: Caller) -> str:
        if caller.customer_id is None:
            detail = "Ask them to sign in, or for the order's number and its email or the last"
            return result(error="guest", detail=f"{detail} four digits of its phone.")
        detail = "This customer has no order with that number."
        return result(error="not_found", detail=detail, only_sees_days=self._orders.sees_days)

    def _parcel(self, shipment: Shipment, order: Order) -> dict[str, Any]:
        found = self._tracker.follow(shipment, order.phone)
        events = sorted(found.events, key=lambda event: event.at, reverse=True)[:EVENTS_SHOWN]
        fields = shipment.model_dump(exclude={"events"}) | {
            "events": [{"at": minute(e.at, self._zone), "text": e.text} for e in events],
        }
        extras = {
            "status": found.status,
            "carrier_unreachable": found.failed,
            "events_as_of": minute(found.as_of, self._zone),
        }
        return fields | {name: value for name, value in extras.items() if value}


def in_brief(order: Order, zone: tzinfo | None) -> dict[str, Any]:
    fields = {
        "order_id": order.id,
        "status": order.status,
        "placed": order.placed_at and f"{order.placed_at.astimezone(zone):%Y-%m-%d}",
        "items": [f"{item.name} ×{item.quantity}" for item in order.items],
        "total": None if order.total is None else f"{order.total} {order.currency or ''}".strip(),
        "return_requested": order.return_requested or None,
        "data_as_of": minute(order.as_of, zone),
    }
    return {name: value for name, value in fields.items() if value is not None}


def confirmed(
    proposals: Sequence[Proposal], orders: Sequence[Order], open_tickets: Sequence[Ticket]
) -> list[dict[str, Any]]:
    """What the customer has said yes to, oldest first, and how each stands now."""
    by_id, with_staff = {o.id: o for o in orders}, {ticket.number for ticket in open_tickets}
    found = []
    for p in (
        p for p in proposals if p.change.order_id and p.state in ("done", "requested", *UNSETTLED)
    ):
        order = by_id.get(p.change.order_id)
        if p.state == "done" or (order and took_effect(p.change, order, p.before.get("address"))):
            outcome = "done"
        elif p.state in UNSETTLED:
            outcome = "unknown, being checked"
        elif p.ticket in with_staff:
            outcome = "requested of staff, not yet done"
        else:
            outcome = "closed by staff, though this order data does not show it done"
        said = p.change.model_dump(include={"order_id", "kind", "address", "items"})
        said |= {"outcome": outcome, "ticket_id": p.ticket and ticket_id(p.ticket)}
        found.append({name: value for name, value in said.items() if value})
    return found


def minute(at: datetime | None, zone: tzinfo | None) -> str | None:
    return f"{at.astimezone(zone):%Y-%m-%d %H:%M}" if at else None
