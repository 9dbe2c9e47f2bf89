"""Shopify's orders as the agent's."""

from regulars.tools.integrations.shopify.admin import Json
from regulars.tools.orders.shop import Item, Order, Shipment, Status

_UNPAID = ("PENDING", "PARTIALLY_PAID", "EXPIRED", "VOIDED")
_RETURNING = ("RETURN_REQUESTED", "IN_PROGRESS", "INSPECTION_COMPLETE", "RETURNED")


def order_of(node: Json, customer_id: str | None = None) -> Order:
    status = status_of(node)
    parcels = _parcels(node)
    address = node["shippingAddress"] or {}
    email = email_of(node)
    # Shopify counts what is left of an order, which is nothing once it is cancelled or refunded.
    ended = status in ("cancelled", "refunded")
    quantity = "quantity" if ended else "currentQuantity"
    money = node["totalPriceSet" if ended else "currentTotalPriceSet"]["shopMoney"]
    return Order(
        id=node["name"],
        customer_id=customer_id or email,
        status=status,
        placed_at=node["createdAt"],
        total=money["amount"],
        currency=money["currencyCode"],
        items=tuple(
            Item(name=line["name"], quantity=line[quantity])
            for line in node["lineItems"]["nodes"]
            if line[quantity]
        ),
        shipments=tuple(
            dict.fromkeys(
                Shipment(number=tracking["number"], carrier=tracking["company"])
                for parcel in parcels
                for tracking in parcel["trackingInfo"]
                if tracking["number"]
            )
        ),
        address=_written(address),
        email=email,
        phone=address.get("phone") or node["phone"],
        delivered_at=max(p["deliveredAt"] for p in parcels) if _delivered(node) else None,
        reports_delivery=status != "shipped",
        return_requested=node["returnStatus"] in _RETURNING,
    )


def email_of(node: Json) -> str | None:
    return (node["email"] or "").strip().lower() or None


def status_of(node: Json) -> Status:
    if node["cancelledAt"]:
        return "cancelled"
    if node["displayFinancialStatus"] == "REFUNDED":
        return "refunded"
    if _delivered(node):
        return "delivered"
    if _parcels(node) or node["displayFulfillmentStatus"] in ("FULFILLED", "PARTIALLY_FULFILLED"):
        return "shipped"
    return "unpaid" if node["displayFinancialStatus"] in _UNPAID else "paid"


def _parcels(node: Json) -> list[Json]:
    return [p for p in node["fulfillments"] if p["status"] not in ("CANCELLED", "ERROR", "FAILURE")]


def _delivered(node: Json) -> bool:
    arrivals = [parcel["deliveredAt"] for parcel in _parcels(node)]
    return node["displayFulfillmentStatus"] == "FULFILLED" and bool(arrivals) and all(arrivals)


def _written(address: Json) -> str | None:
    region = " ".join(filter(None, map(address.get, ("provinceCode", "zip"))))
    lines = map(address.get, ("address1", "address2", "city"))
    return ", ".join(filter(None, [*lines, region, address.get("countryCodeV2")])) or None
