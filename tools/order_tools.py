"""The tools over orders, parcels and tickets."""

from datetime import datetime
from typing import Annotated, Any

from langchain_core.tools import BaseTool, tool
from pydantic import BeforeValidator

from regulars.memory.secrets import masked
from regulars.memory.words import storable
from regulars.tools.caller import Caller, Runtime, result
from regulars.tools.orders import Orders, latest_shipped
from regulars.tools.shop import Order, Status
from regulars.tools.tickets import Category, Tickets

ORDERS_LISTED = 15
EVENTS_SHOWN = 8

# Models often send an all-digit order number as a JSON number.
Number = Annotated[str, BeforeValidator(lambda n: str(n) if isinstance(n, int) else n)]

GUEST = result(error="guest", detail="Orders are shown only to a customer who is signed in.")
NOT_FOUND = result(error="not_found", detail="This customer has no order with that number.")


def order_tools(orders: Orders) -> list[BaseTool]:
    @tool
    def list_orders(runtime: Runtime, status: Status | None = None) -> str:
        """List the customer's orders, newest first."""
        if not (customer := runtime.context.customer_id):
            return GUEST
        found = [order for order in orders.of(customer) if status in (None, order.status)]
        older = len(found[ORDERS_LISTED:]) or None
        return result(orders=[in_brief(o) for o in found[:ORDERS_LISTED]], older_not_shown=older)

    @tool
    def get_order(order_id: Number, runtime: Runtime) -> str:
        """One order's status, items, total, address and tracking numbers."""
        if not (customer := runtime.context.customer_id):
            return GUEST
        if not (order := orders.find(customer, storable(order_id))):
            return NOT_FOUND
        return result(
            **in_brief(order),
            address=order.address,
            delivered=order.delivered_at and _minute(order.delivered_at),
            parcels=[shipment.model_dump(exclude={"events"}) for shipment in order.shipments],
        )

    @tool
    def track_shipment(runtime: Runtime, order_id: Number | None = None) -> str:
        """Where an order's parcel is, newest event first. Omit order_id for the latest shipment."""
        if not (customer := runtime.context.customer_id):
            return GUEST
        if order_id:
            order = orders.find(customer, storable(order_id))
            return _tracked(order) if order else NOT_FOUND
        if own := orders.of(customer):
            return _tracked(latest_shipped(own) or own[0])
        return result(error="no_orders", detail="This customer has no orders.")

    return [list_orders, get_order, track_shipment]


def ticket_tools(orders: Orders, tickets: Tickets) -> list[BaseTool]:
    @tool
    def create_ticket(
        summary: str,
        runtime: Runtime,
        category: Category = "complaint",
        order_id: Number | None = None,
    ) -> str:
        """Pass a matter to the shop's staff: a complaint, a request you cannot carry out, or a \
question that needs a person. The summary must stand alone, in the customer's language."""
        caller, order = Caller.of(runtime.context, runtime.config), None
        if not summary.strip():
            return result(error="empty", detail="Say in the summary what the matter is.")
        if order_id and caller.customer_id:
            order = orders.find(caller.customer_id, storable(order_id))
            if order is None:
                return NOT_FOUND
        note = masked(storable(summary))
        ticket, new = tickets.open(
            caller.owner, caller.thread_id, category, note, order.id if order else None
        )
        return result(
            ticket_id=ticket.id,
            status="opened" if new else "added_to_open_ticket",
            category=ticket.category,
            order_id=ticket.order_id,
        )

    return [create_ticket]


def in_brief(order: Order) -> dict[str, Any]:
    return {
        "order_id": order.id,
        "status": order.status,
        "placed": order.placed_at and f"{order.placed_at.astimezone():%Y-%m-%d}",
        "items": [f"{item.name} ×{item.quantity}" for item in order.items],
        "total": f"{order.total} {order.currency}",
    }


def _tracked(order: Order) -> str:
    parcels = [
        shipment.model_dump(exclude={"events"})
        | {
            "events": [
                {"at": _minute(event.at), "text": event.text}
                for event in sorted(shipment.events, key=lambda e: e.at, reverse=True)[
                    :EVENTS_SHOWN
                ]
            ]
        }
        for shipment in order.shipments
    ]
    return result(**in_brief(order), parcels=parcels)


def _minute(at: datetime) -> str:
    return f"{at.astimezone():%Y-%m-%d %H:%M}"
