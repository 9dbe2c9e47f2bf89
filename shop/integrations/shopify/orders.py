"""Converting Shopify's order JSON to `Order`."""

from collections.abc import Mapping

from regulars.shop.integrations.shopify.addresses import format_address
from regulars.shop.integrations.shopify.admin import Json
from regulars.shop.integrations.shopify.catalog import options_of, variant_number
from regulars.shop.integrations.shopify.money import payments_of, refunds_of, unit_price
from regulars.shop.integrations.shopify.returns import units_going_back
from regulars.shop.orders.shop import Item, Line, Order, Shipment, Status

_UNPAID = ("PENDING", "PARTIALLY_PAID", "EXPIRED", "VOIDED")
_NOTHING_TAKEN = ("AUTHORIZED", "PENDING", "EXPIRED", "VOIDED")
_PACKING = ("IN_PROGRESS", "PENDING_FULFILLMENT")
_SENT_TO_A_SERVICE = ("SUBMITTED", "ACCEPTED", "CANCELLATION_REQUESTED", "CANCELLATION_REJECTED")


def order_of(node: Json, customer_id: str | None = None) -> Order:
    """Convert an order node. Its customer is `customer_id`, or else the order's email."""
    status = status_of(node)
    parcels = _parcels(node)
    address = node["shippingAddress"] or {}
    email = email_of(node)
    # Shopify's "current" figures are zero after a cancellation or refund, so use the originals.
    ended = status in ("cancelled", "refunded")
    quantity = "quantity" if ended else "currentQuantity"
    money = node["totalPriceSet" if ended else "currentTotalPriceSet"]["presentmentMoney"]
    going_back = units_going_back(node)
    return Order(
        id=node["name"],
        customer_id=customer_id or email,
        status=status,
        placed_at=node["createdAt"],
        total=money["amount"],
        currency=money["currencyCode"],
        items=tuple(
            _item(line, node).times(line[quantity])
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
        address=format_address(address),
        email=email,
        phone=address.get("phone") or node["phone"],
        delivered_at=max(p["deliveredAt"] for p in parcels) if _delivered(node) else None,
        reports_delivery=status != "shipped",
        returns=_returned_lines(node, going_back or {}),
        unlisted_return=going_back is None,
        payments=payments_of(node),
        refunds=refunds_of(node),
        payment_status="unpaid" if node["displayFinancialStatus"] in _NOTHING_TAKEN else None,
        tags=node["tags"],
        at_warehouse=at_warehouse(node),
        company=address.get("company") or None,
        postcode=address.get("zip") or None,
        country=address.get("countryCodeV2"),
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
    if node["displayFinancialStatus"] in _UNPAID:
        return "unpaid"
    has_nothing_to_ship = node["displayFulfillmentStatus"] == "FULFILLMENT_NOT_REQUIRED"
    return "delivered" if has_nothing_to_ship else "paid"


def is_unshipped(node: Json) -> bool:
    return status_of(node) in ("unpaid", "paid")


def at_warehouse(node: Json) -> bool:
    """Whether the order is unshipped, but all or part of it is already being packed.

    The order's own status tells only of the whole. Its fulfillment orders, if read, are the parts.
    """
    is_packed = node["displayFulfillmentStatus"] in _PACKING
    parts = node.get("fulfillmentOrders", ())
    return is_unshipped(node) and (is_packed or any(map(_is_being_packed, parts)))


def _is_being_packed(part: Json) -> bool:
    is_sent = part["requestStatus"] in _SENT_TO_A_SERVICE
    return part["status"] == "IN_PROGRESS" or (is_sent and part["status"] != "CANCELLED")


def _returned_lines(node: Json, going_back: Mapping[str, int]) -> tuple[Line, ...]:
    returned = []
    for line in node["lineItems"]["nodes"]:
        if units := min(going_back.get(line["id"], 0), line["currentQuantity"]):
            returned.append(Line(item=_item(line, node).times(units)))
    return tuple(returned)


def _item(line: Json, order: Json) -> Item:
    """Convert a line to an `Item` with a quantity of one.

    The line has no product or variant if those were deleted or the app may not read them.
    """
    product, variant = line.get("product"), line.get("variant")
    return Item(
        name=line["name"],
        product_id=product["handle"] if product else None,
        variant_id=variant_number(variant) if variant else None,
        sku=line["sku"] or None,
        options=options_of(variant) if variant else {},
        price=unit_price(line, order),
        tags=product["tags"] if product else (),
    )


def _parcels(node: Json) -> list[Json]:
    """Return the order's fulfillments, except cancelled and failed ones."""
    return [p for p in node["fulfillments"] if p["status"] not in ("CANCELLED", "ERROR", "FAILURE")]


def _delivered(node: Json) -> bool:
    arrivals = [parcel["deliveredAt"] for parcel in _parcels(node)]
    return node["displayFulfillmentStatus"] == "FULFILLED" and bool(arrivals) and all(arrivals)
