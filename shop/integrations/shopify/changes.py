"""Making changes in Shopify: cancelling an order, changing its address and requesting a return."""

from regulars.shop.actions.money.net_paid import order_net_paid
from regulars.shop.integrations.shopify.addresses import parse_address
from regulars.shop.integrations.shopify.admin import AdminClient, Json
from regulars.shop.integrations.shopify.errors import (
    NotRunError,
    ShopifyError,
    ShopifyTimeoutError,
)
from regulars.shop.integrations.shopify.orders import at_warehouse, status_of
from regulars.shop.orders.shop import Change, ChangeRefusedError, Order
from regulars.storage.errors import SettingsError, one_line

_POLL_PAUSES = (0.1, 0.4, 0.5, 1.0, 1.0, 2.0)
"""The seconds to wait before each check of whether a cancellation has finished."""


def can_request_return(change: Change, order: Order) -> bool:
    """Whether a Shopify return request can express all of this change.

    The request takes every unit left of the items that it names, and says nothing about money. So
    it cannot keep some units, take off a fee, refund another method, or split a partial refund.
    """
    if getattr(change, "return_fee", None):
        return False
    names = {line.item.name for line in change.lines}
    bought = sum(item.quantity for item in order.items if item.name in names)
    going_back = sum(line.item.quantity for line in order.returns if line.item.name in names)
    if sum(line.item.quantity for line in change.lines) < bought - going_back:
        return False
    held = order_net_paid(order)
    refund_to = getattr(change, "refund_to", None)
    if refund_to is not None and refund_to not in held.by_method:
        return False
    shares = sum(refund.amount for refund in change.refunds if refund.method)
    return len(held.by_method) <= 1 or not 0 < shares < held.most


def variables_for(admin: AdminClient, change: Change, order: Json) -> Json:
    """Build the variables of the change's mutation. This only reads, so failing is harmless."""
    if at_warehouse(order):
        raise ChangeRefusedError(
            f"Order {order['name']} is already at the warehouse, so staff must change it."
        )
    builders = {
        "cancel": _cancel_variables,
        "address": _address_variables,
        "return": _return_variables,
    }
    return builders[change.kind](admin, change, order)


def send_change(admin: AdminClient, change: Change, variables: Json) -> None:
    """Send the change's mutation. Raises `ChangeRefusedError` only if it surely was not made."""
    try:
        result = admin.send(change.kind, variables).get("result") or {}
    except (NotRunError, SettingsError) as error:
        raise ChangeRefusedError(one_line(error)) from error
    if errors := result.get("errors"):
        raise ChangeRefusedError(f"Shopify refused: {'; '.join(e['message'] for e in errors)}")
    if not result.get("made"):
        raise ShopifyError("Shopify's reply does not say whether the change was made.")
    if change.kind == "cancel":
        _await_cancellation(admin, result["made"]["id"], variables["id"])


def _cancel_variables(admin: AdminClient, change: Change, order: Json) -> Json:
    _check_unshipped(order)
    note = f"Confirmed by the customer in chat ({change.id}). {change.reason or ''}"
    return {"id": order["id"], "note": note.strip()[:255]}


def _address_variables(admin: AdminClient, change: Change, order: Json) -> Json:
    _check_unshipped(order)
    return {"input": {"id": order["id"], "shippingAddress": _shipping_address(change, order)}}


def _return_variables(admin: AdminClient, change: Change, order: Json) -> Json:
    return {
        "input": {"orderId": order["id"], "returnLineItems": _return_lines(admin, change, order)}
    }


def _check_unshipped(order: Json) -> None:
    if (status := status_of(order)) not in ("unpaid", "paid"):
        raise ChangeRefusedError(f"Order {order['name']} is already {status}.")


def _shipping_address(change: Change, order: Json) -> Json:
    """Return the new shipping address, keeping the recipient's name, company and phone."""
    old, new = order["shippingAddress"], parse_address(change.address or "")
    if not old or not new:
        raise ChangeRefusedError(f"Order {order['name']} has no shipping address to change.")
    if new["countryCode"] != old["countryCodeV2"]:
        raise ChangeRefusedError("Another country changes shipping and tax, so staff must do it.")
    return new | {field: old[field] for field in ("firstName", "lastName", "company", "phone")}


def _return_lines(admin: AdminClient, change: Change, order: Json) -> list[Json]:
    """Return the lines of a return request: every returnable unit of the change's items."""
    path = "returnableFulfillment.returnableFulfillmentLineItems"
    returnable = [
        (line["fulfillmentLineItem"]["lineItem"]["name"], line)
        for parcel in admin.nodes("returnable", "returnableFulfillments", id=order["id"])
        for line in admin.nodes("returnable_items", path, id=parcel["id"])
        if line["quantity"]
    ]
    missing = sorted(set(change.items) - {name for name, _ in returnable})
    if missing or not returnable:
        what = ", ".join(missing) or f"order {order['name']}"
        raise ChangeRefusedError(f"Shopify has nothing left to return of {what}.")
    return [
        {
            "fulfillmentLineItemId": line["fulfillmentLineItem"]["id"],
            "quantity": line["quantity"],
            "customerNote": change.reason[:300] if change.reason else None,
        }
        for name, line in returnable
        if name in change.items or not change.items
    ]


def _await_cancellation(admin: AdminClient, job: str, order: str) -> None:
    """Wait until the job has ended and the order shows as cancelled, or the job has failed."""
    seconds_left = admin.timeout
    for pause in _POLL_PAUSES:
        admin.sleep(min(pause, seconds_left))
        state = admin.query("cancellation", job=job, order=order)
        result = state["job"] or {}
        if result.get("status") != "STARTED" and (state["order"] or {}).get("cancelledAt"):
            return
        if result.get("status") == "FAILED":
            reasons = "; ".join(error["message"] for error in result["errors"]) or "no reason given"
            raise ChangeRefusedError(f"Shopify could not cancel the order: {reasons}")
        seconds_left -= pause
        if seconds_left <= 0:
            break
    raise ShopifyTimeoutError("Shopify took the cancellation but has not finished it.")
