"""An order as the model reads it, with times in the shop's zone."""

from collections.abc import Callable
from datetime import datetime, tzinfo
from typing import Any

from regulars.shop.caller import Caller
from regulars.shop.integrations.carriers import Tracker
from regulars.shop.orders.access import Orders
from regulars.shop.orders.shop import Customer, Item, Line, Order, Payment, PaymentMethod, Shipment

EVENTS_SHOWN = 8
PARCELS_SHOWN = 5


class OrderViews:
    """Describes orders at three lengths. `changes_to` gives the confirmed changes to one."""

    def __init__(
        self,
        orders: Orders,
        changes_to: Callable[[Order], list[dict[str, Any]]],
        tracker: Tracker,
        zone: tzinfo | None,
    ) -> None:
        self._orders = orders
        self._changes_to = changes_to
        self._tracker = tracker
        self._zone = zone

    def in_brief(self, order: Order) -> dict[str, Any]:
        return in_brief(order, self._zone)

    def in_full(self, order: Order, caller: Caller) -> dict[str, Any]:
        """The order with its lines and money. Only its buyer is told of their account."""
        is_theirs = caller.customer_id is not None and caller.customer_id == order.customer_id
        account = self._orders.known_account(caller.customer_id) if is_theirs else None
        names = {method.id: method.name for method in account.payment_methods} if account else {}
        lines = [line_in_full(item) for item in order.items]
        details = {
            "lines": lines if any(line.keys() - {"item", "quantity"} for line in lines) else None,
            "payments": [self._payment(one, names, is_theirs) for one in order.payments],
            "refunds": [self._payment(one, names, is_theirs) for one in order.refunds],
            "payment_status": order.payment_status,
            "going_back": [line.label for line in order.returns],
            "company": order.company,
            "being_packed": order.at_warehouse,
            "changes": self._changes_to(order),
            "account": account_in_full(account),
        }
        return self.in_brief(order) | {
            "address": order.address,
            "delivered": minute(order.delivered_at, self._zone),
            "parcels": [shipment.model_dump(exclude={"events"}) for shipment in order.shipments],
            **_without_blanks(details),
        }

    def tracked(self, order: Order) -> dict[str, Any]:
        parcels = [self._parcel(shipment, order) for shipment in order.shipments[:PARCELS_SHOWN]]
        return self.in_brief(order) | {"parcels": parcels}

    def _payment(self, payment: Payment, names: dict[str, str], is_theirs: bool) -> dict[str, Any]:
        method = names.get(payment.method or "", payment.method) if is_theirs else None
        fields = {
            "method": method,
            "at": minute(payment.at, self._zone),
            "pending": payment.pending,
            "currency": payment.currency,
        }
        return {"amount": str(payment.amount)} | _without_blanks(fields)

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
        "delivered": order.delivered_at and f"{order.delivered_at.astimezone(zone):%Y-%m-%d}",
        "items": [Line(item=item).label for item in order.items],
        "total": None if order.total is None else f"{order.total} {order.currency or ''}".strip(),
        "return_requested": order.has_return or None,
        "data_as_of": minute(order.as_of, zone),
    }
    return {name: value for name, value in fields.items() if value is not None}


def line_in_full(item: Item) -> dict[str, Any]:
    fields = {
        "id": item.variant_id or item.sku,
        "product": item.product_id,
        "paid_each": None if item.price is None else str(item.price),
    }
    return {"item": item.label, "quantity": item.quantity} | _without_blanks(fields)


def account_in_full(account: Customer | None) -> dict[str, Any]:
    if account is None:
        return {}
    methods = [method_in_full(method) for method in account.payment_methods]
    return _without_blanks({"default_address": account.address, "payment_methods": methods})


def method_in_full(method: PaymentMethod) -> dict[str, Any]:
    balance = {} if method.balance is None else {"balance": str(method.balance)}
    return {"id": method.id, "name": method.name} | balance


def minute(at: datetime | None, zone: tzinfo | None) -> str | None:
    return f"{at.astimezone(zone):%Y-%m-%d %H:%M}" if at else None


def _without_blanks(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value}
