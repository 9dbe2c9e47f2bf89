"""An order as the model reads it, with times in the shop's zone."""

from collections.abc import Callable
from datetime import datetime, tzinfo
from typing import Any

from regulars.tools.caller import Caller, result
from regulars.tools.integrations.carriers import Tracker
from regulars.tools.orders.access import Orders
from regulars.tools.orders.shop import Order, Shipment

EVENTS_SHOWN = 8
PARCELS_SHOWN = 5


class OrderViews:
    """Describes orders at three lengths. `changes_to` gives the confirmed changes to one."""

    def __init__(
        self,
        changes_to: Callable[[Order], list[dict[str, Any]]],
        tracker: Tracker,
        zone: tzinfo | None,
    ) -> None:
        self._changes_to = changes_to
        self._tracker = tracker
        self._zone = zone

    def in_brief(self, order: Order) -> dict[str, Any]:
        return in_brief(order, self._zone)

    def in_full(self, order: Order) -> dict[str, Any]:
        return self.in_brief(order) | {
            "address": order.address,
            "delivered": minute(order.delivered_at, self._zone),
            "parcels": [shipment.model_dump(exclude={"events"}) for shipment in order.shipments],
            "changes": self._changes_to(order) or None,
        }

    def tracked(self, order: Order) -> dict[str, Any]:
        parcels = [self._parcel(shipment, order) for shipment in order.shipments[:PARCELS_SHOWN]]
        return self.in_brief(order) | {"parcels": parcels}

    def _parcel(self, shipment: Shipment, order: Order) -> dict[str, Any]:
        found = self._tracker.follow(shipment, order)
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


def not_found(caller: Caller, orders: Orders) -> str:
    """A tool's result for an order that does not exist, or that the caller may not see."""
    if caller.customer_id is None:
        detail = "Ask them to sign in, or for the order's number and its email or the last"
        return result(error="guest", detail=f"{detail} four digits of its phone.")
    detail = "This customer has no order with that number."
    return result(error="not_found", detail=detail, only_sees_days=orders.sees_days)


def minute(at: datetime | None, zone: tzinfo | None) -> str | None:
    return f"{at.astimezone(zone):%Y-%m-%d %H:%M}" if at else None
