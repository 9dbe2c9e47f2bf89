"""An order as the model reads it, with times in the shop's zone."""

from collections.abc import Callable
from datetime import datetime, timedelta, tzinfo
from typing import Any

from regulars.shop.caller import Caller
from regulars.shop.integrations.carriers import Tracker
from regulars.shop.orders.access import Orders
from regulars.shop.orders.shop import Customer, Item, Line, Order, Payment, PaymentMethod, Shipment

EVENTS_SHOWN = 8
PARCELS_SHOWN = 5
STALE_AFTER = timedelta(hours=3)
"""The age from which a customer is told that an imported order may have moved on."""


class OrderViews:
    """Describes orders for the model: in brief, in full, or with tracking.

    `changes_to` returns the confirmed changes to an order.
    """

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
        """Describe the order with its lines, payments, address, parcels and changes.

        Account details and payment methods are included only if the caller is the buyer.
        """
        is_buyer = caller.customer_id is not None and caller.customer_id == order.customer_id
        account = self._orders.account_for_display(caller.customer_id) if is_buyer else None
        method_names = (
            {method.id: method.name for method in account.payment_methods} if account else {}
        )
        lines = [line_in_full(item) for item in order.items]
        # Lines with only a name and a quantity would repeat the brief view's "items".
        lines_add_detail = any(line.keys() - {"item", "quantity"} for line in lines)
        details = {
            "lines": lines if lines_add_detail else None,
            "payments": [
                self._payment(payment, method_names, is_buyer) for payment in order.payments
            ],
            "refunds": [
                self._payment(payment, method_names, is_buyer) for payment in order.refunds
            ],
            "payment_status": order.payment_status,
            "going_back": [line.label for line in order.returns],
            "company": order.company,
            "being_packed": order.at_warehouse,
            "changes": self._changes_to(order),
            "account": account_in_full(account),
        }
        return self.in_brief(order) | {
            "address": order.address,
            "delivered": format_minute(order.delivered_at, self._zone),
            "parcels": [shipment.model_dump(exclude={"events"}) for shipment in order.shipments],
            **_without_blanks(details),
        }

    def tracked(self, order: Order) -> dict[str, Any]:
        """Describe the order in brief, with the latest tracking events of its parcels."""
        parcels = [self._parcel(shipment, order) for shipment in order.shipments[:PARCELS_SHOWN]]
        return self.in_brief(order) | {"parcels": parcels}

    def _payment(
        self, payment: Payment, method_names: dict[str, str], is_buyer: bool
    ) -> dict[str, Any]:
        method = method_names.get(payment.method or "", payment.method) if is_buyer else None
        fields = {
            "method": method,
            "at": format_minute(payment.at, self._zone),
            "pending": payment.pending,
            "currency": payment.currency,
        }
        return {"amount": str(payment.amount)} | _without_blanks(fields)

    def _parcel(self, shipment: Shipment, order: Order) -> dict[str, Any]:
        tracking = self._tracker.follow(shipment, order)
        events = sorted(tracking.events, key=lambda event: event.at, reverse=True)[:EVENTS_SHOWN]
        fields = shipment.model_dump(exclude={"events"}) | {
            "events": [{"at": format_minute(e.at, self._zone), "text": e.text} for e in events],
        }
        extras = {
            "status": tracking.status,
            "carrier_unreachable": tracking.failed,
            "events_as_of": format_minute(tracking.as_of, self._zone),
        }
        return fields | _without_blanks(extras)


def in_brief(order: Order, zone: tzinfo | None) -> dict[str, Any]:
    """Describe an order by its id, status, dates, items and total."""
    fields = {
        "order_id": order.id,
        "status": order.status,
        "placed": order.placed_at and f"{order.placed_at.astimezone(zone):%Y-%m-%d}",
        "delivered": order.delivered_at and f"{order.delivered_at.astimezone(zone):%Y-%m-%d}",
        "items": [Line(item=item).label for item in order.items],
        "total": None if order.total is None else f"{order.total} {order.currency or ''}".strip(),
        "return_requested": order.has_return or None,
        "data_as_of": format_minute(order.as_of, zone),
    }
    return {name: value for name, value in fields.items() if value is not None}


def is_stale(view: dict[str, Any], now: datetime) -> bool:
    """Whether an order's view is of a copy that is old enough to matter. `now` is the shop's."""
    if "data_as_of" not in view:
        return False
    return now.replace(tzinfo=None) - datetime.fromisoformat(view["data_as_of"]) >= STALE_AFTER


def line_in_full(item: Item) -> dict[str, Any]:
    """Describe an order's item with its ids, quantity and unit price."""
    fields = {
        "id": item.variant_id or item.sku,
        "product": item.product_id,
        "paid_each": None if item.price is None else str(item.price),
    }
    return {"item": item.label, "quantity": item.quantity} | _without_blanks(fields)


def account_in_full(account: Customer | None) -> dict[str, Any]:
    """Describe an account's default address and payment methods."""
    if account is None:
        return {}
    methods = [method_in_full(method) for method in account.payment_methods]
    return _without_blanks({"default_address": account.address, "payment_methods": methods})


def method_in_full(method: PaymentMethod) -> dict[str, Any]:
    """Describe a payment method, with its balance if it has one."""
    balance = {} if method.balance is None else {"balance": str(method.balance)}
    return {"id": method.id, "name": method.name} | balance


def format_minute(moment: datetime | None, zone: tzinfo | None) -> str | None:
    """Format a time in the shop's zone, as in "2025-03-01 14:05"."""
    return f"{moment.astimezone(zone):%Y-%m-%d %H:%M}" if moment else None


def _without_blanks(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value}
