"""How what a file says of an order meets what is already known of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple, cast

from regulars.tools.importing.cells import CellError
from regulars.tools.importing.drafts import Draft
from regulars.tools.importing.layouts import HOME_MADE, Layout
from regulars.tools.orders.shop import Item, Order, Shipment, Status, loose


class Known(NamedTuple):
    order: Order
    platform: str


@dataclass(frozen=True)
class Report:
    """What holds for every draft of one table."""

    layout: Layout
    as_of: datetime
    reports_delivery: bool
    has_quantities: bool
    default_status: str | None


def merged(known: Known | None, draft: Draft, report: Report) -> Known:
    """The order as it is once the draft has been added to what was known."""
    layout = report.layout
    old, platform = known or (_blank(draft, report), layout.platform)
    # A file with no status, or a platform's lesser report, adds to an order. Others restate it.
    adds = draft.status is None or layout.supplement
    status = _status(old, draft, report)
    delivered_at = draft.delivered_at or old.delivered_at
    totals = (old.total, draft.total) if layout.supplement else (draft.total, old.total)
    dates = (old.placed_at, draft.placed_at) if adds else (draft.placed_at, old.placed_at)
    tells_of_delivery = report.reports_delivery and draft.status is not None
    is_fresher = draft.status is not None or status != old.status
    customer = _customer(old, platform, draft, layout)
    if old.customer_id not in (None, customer):  # or its last owner could still prove it theirs
        old = old.model_copy(update={"email": None, "phone": None, "address": None})
    changes = {
        "customer_id": customer,
        "status": status,
        "placed_at": dates[0] or dates[1],
        "delivered_at": delivered_at if status in ("delivered", "refunded") else None,
        "total": totals[1] if totals[0] is None else totals[0],
        "currency": draft.currency or old.currency,
        "items": _items(old.items, draft, report),
        "shipments": _shipments(
            old.shipments, draft.shipments, adds or platform != layout.platform
        ),
        "address": _clearer(draft.address, old.address),
        "email": draft.email or old.email,
        "phone": _clearer(draft.phone, old.phone),
        "reports_delivery": status == "delivered" or old.reports_delivery or tells_of_delivery,
        "as_of": report.as_of if is_fresher or old.as_of is None else old.as_of,
    }
    kept = platform if layout is HOME_MADE else layout.platform
    return Known(old.model_copy(update=changes), kept)


def _blank(draft: Draft, report: Report) -> Order:
    status = draft.status or report.default_status
    if not status:
        raise CellError(
            f"order {draft.id} has no status, and no such order has been imported. Import its"
            " order file too, or use --map status=COLUMN or --default-status."
        )
    return Order(id=draft.id, customer_id=None, status=cast(Status, status), reports_delivery=False)


def _customer(old: Order, platform: str, draft: Draft, layout: Layout) -> str | None:
    new = draft.customer_id
    if platform == layout.platform and draft.status:
        return new or old.customer_id
    # A sheet's email column stands in for a customer id only where there is no better one.
    if layout is HOME_MADE and new and new == draft.email:
        same = old.email == new or (old.email is None and draft.status is None)
        new = old.customer_id or new if same else new
    two_platforms = len({platform, layout.platform} - {HOME_MADE.platform}) == 2
    passes = old.customer_id and new and new != old.customer_id
    if passes or (two_platforms and not (new and new == old.customer_id)):
        raise CellError(
            f"order {draft.id} was imported for another customer, from a {platform} file. Give"
            " one shop's order numbers a prefix, or correct the customer."
        )
    return new or old.customer_id


def _status(old: Order, draft: Draft, report: Report) -> Status:
    status = draft.status or old.status
    blind = draft.status is None or report.layout.reports_delivery is False
    if blind and status in ("paid", "shipped"):
        arrived = draft.delivered_at and draft.delivered_at <= report.as_of
        if arrived or (status == "shipped" and old.status == "delivered"):
            return "delivered"
    # A marketplace closes a refunded order, and only some of its reports say why.
    if (old.status, status) == ("refunded", "cancelled") and report.layout.platform == "taobao":
        return "refunded"
    return status


def _items(old: tuple[Item, ...], draft: Draft, report: Report) -> tuple[Item, ...]:
    if not old or not draft.items:
        return old or tuple(draft.items)
    if draft.vague_items:
        same_count = sum(item.quantity for item in old) == sum(i.quantity for i in draft.items)
        return old if len(old) > 1 or same_count else tuple(draft.items)
    bare = not report.has_quantities and all(item.quantity == 1 for item in draft.items)
    names = {item.name for item in draft.items}
    if (
        bare
        and names <= {item.name for item in old}
        and (not draft.status or len(names) == len(old))
    ):
        return old
    if draft.status or report.layout.supplement:
        return tuple(draft.items)
    return (*(item for item in old if item.name not in names), *draft.items)


def _shipments(
    old: Sequence[Shipment], new: Sequence[Shipment], adds: bool
) -> tuple[Shipment, ...]:
    """The order's parcels.

    A restated order with a number not seen before has had its parcel corrected.
    """
    before = {loose(parcel.number): parcel for parcel in old}
    after: dict[str, Shipment] = {}
    for parcel in new:
        number = loose(parcel.number)
        after[number] = parcel if parcel.carrier else after.get(number, before.get(number, parcel))
    return tuple((before | after if adds or after.keys() <= before.keys() else after).values())


def _clearer(new: str | None, old: str | None) -> str | None:
    """The new value, unless it is the old one starred out.

    A platform stars out in later exports what it showed in earlier ones.
    """
    if new and old and "*" in new:
        start, *_, end = new.split("*")
        if old.startswith(start) and old.endswith(end):
            return old if "*" not in old else new
    return str(new) if new else old
