"""How what a file says of an order meets what is already known of it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from decimal import Decimal
from typing import Any, NamedTuple, cast

from regulars.shop.catalog.currencies import SHARED_SIGNS
from regulars.shop.importing.cells import CellError
from regulars.shop.importing.orders.layouts import HOME_MADE, Layout
from regulars.shop.importing.orders.matching_items import as_in, matches, restated
from regulars.shop.importing.orders.partial_orders import PartialOrder
from regulars.shop.importing.orders.payments import Paid
from regulars.shop.importing.orders.prices import amounts_of, exceed, unpriced
from regulars.shop.orders.line_matching import LineKey
from regulars.shop.orders.shop import (
    Item,
    Line,
    Order,
    Payment,
    Shipment,
    Status,
    normalize_order_id,
)

_PLACE = ("company", "postcode", "country")


class KnownOrder(NamedTuple):
    order: Order
    platform: str


@dataclass(frozen=True)
class TableInfo:
    """What holds for every draft of one table."""

    layout: Layout
    as_of: datetime
    reports_delivery: bool
    has_quantities: bool
    default_status: str | None


def merged(known: KnownOrder | None, draft: PartialOrder, report: TableInfo) -> KnownOrder:
    """The order as it is once the draft has been added to what was known."""
    layout = report.layout
    old, platform = known or (_blank(draft, report), layout.platform)
    old, draft = _in_one_currency(old, draft, layout, platform)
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
        old = _disowned(old)
    total = totals[1] if totals[0] is None else totals[0]
    address = _clearer(draft.address, old.address)
    currency = draft.currency or old.currency
    changes = {
        "customer_id": customer,
        "status": status,
        "placed_at": dates[0] or dates[1],
        "delivered_at": delivered_at if status in ("delivered", "refunded") else None,
        "total": total,
        "currency": currency,
        "items": _priced_items(old, draft, report, total),
        "shipments": _shipments(
            old.shipments, draft.shipments, adds or platform != layout.platform
        ),
        "address": address,
        **_place(old, draft, address),
        "email": draft.email or old.email,
        "buyer_name": _clearer(draft.buyer_name, old.buyer_name),
        "phone": _clearer(draft.phone, old.phone),
        "reports_delivery": status == "delivered" or old.reports_delivery or tells_of_delivery,
        "as_of": report.as_of if is_fresher or old.as_of is None else old.as_of,
        "payments": _in(currency, draft.paid.payments) or _payments(old, draft, status, total),
        "refunds": _refunds(old.refunds, draft.paid.refunds and _in(currency, draft.paid.refunds)),
        "payment_status": _payment_status(old, draft, status),
        "tags": draft.tags or old.tags,
        "updated_at": draft.updated_at or old.updated_at,
    }
    # A model remembers each field that was set, which over many orders costs much memory.
    changes = {name: value for name, value in changes.items() if value is not getattr(old, name)}
    kept = platform if layout is HOME_MADE else layout.platform
    return KnownOrder(old.model_copy(update=changes), kept)


def with_returns(old: Order, new: Order, refunded: Sequence[Item]) -> Order:
    """The new order with the units that are going back: those known, and those that it refunds.

    A unit that staff have granted, and that the file then refunds, is listed once.
    """
    if not (old.returns or refunded):
        return new
    granted = as_in([line.item for line in old.returns], old.items, new.items)
    returns = [
        Line(item=item, new=line.new) for item, line in zip(granted, old.returns, strict=True)
    ]
    known = as_in(old.refunded_items, old.items, new.items)
    paid_back = max(known, as_in(refunded, new.items, new.items), key=_count)
    listed = Counter[LineKey]()
    for line in returns:
        if not line.new:  # an exchange is not refunded
            listed[LineKey.of(line.item)] += line.item.quantity
    for item in paid_back:
        is_listed = min(item.quantity, listed[LineKey.of(item)])
        listed[LineKey.of(item)] -= is_listed
        if item.quantity > is_listed:
            returns.append(Line(item=item.times(item.quantity - is_listed)))
    return new.model_copy(update={"returns": tuple(returns), "refunded_items": tuple(paid_back)})


def _count(items: Sequence[Item]) -> int:
    return sum(item.quantity for item in items)


def _in_one_currency(
    old: Order, draft: PartialOrder, layout: Layout, platform: str
) -> tuple[Order, PartialOrder]:
    """The order and the draft, less the amounts of whichever has the wrong currency."""
    is_assumed = draft.sign == "" or old.currency in SHARED_SIGNS.get(draft.sign or "", "").split()
    if old.currency and is_assumed:
        draft = replace(draft, currency=old.currency)
    if None in (old.currency, draft.currency) or old.currency == draft.currency:
        return old, draft
    if layout.shop_currency and platform == layout.platform:
        # What the buyer paid is known, and this file has only what that came to for the shop.
        theirs = {"currency": draft.currency}
        refunds = tuple(refund.model_copy(update=theirs) for refund in draft.paid.refunds or ())
        paid = Paid(draft.paid.state, refunds=refunds or None)
        items = [*unpriced(draft.items)]
        return old, replace(
            draft, currency=None, total=None, for_goods=None, items=items, paid=paid
        )
    payments = tuple(p for p in old.payments if p.amount == old.total == draft.total)
    refunds = tuple(
        refund.model_copy(update={"currency": refund.currency or old.currency})
        for refund in old.refunds
    )
    amounts = {
        "total": None,
        "payments": payments,
        "refunds": refunds,
        "items": unpriced(old.items),
    }
    return old.model_copy(update=amounts), draft


def _blank(draft: PartialOrder, report: TableInfo) -> Order:
    status = draft.status or report.default_status
    if not status:
        raise CellError(
            f"order {draft.id} has no status, and no such order has been imported. Import its"
            " order file too, or use --map status=COLUMN or --default-status."
        )
    return Order(id=draft.id, customer_id=None, status=cast(Status, status), reports_delivery=False)


def _disowned(order: Order) -> Order:
    """The order without its customer's contacts, address and ways to pay."""
    changes: dict[str, Any] = dict.fromkeys(("buyer_name", "email", "phone", "address", *_PLACE))
    for name in ("payments", "refunds"):
        changes[name] = tuple(p.model_copy(update={"method": None}) for p in getattr(order, name))
    return order.model_copy(update=changes)


def _place(old: Order, draft: PartialOrder, address: str | None) -> dict[str, str | None]:
    """The address's company, postcode and country. A new address keeps none of the old one's."""
    if old.address not in (None, address):
        return {name: getattr(draft, name) for name in _PLACE}
    return {name: _clearer(getattr(draft, name), getattr(old, name)) for name in _PLACE}


def _customer(old: Order, platform: str, draft: PartialOrder, layout: Layout) -> str | None:
    new = draft.customer_id
    if platform == layout.platform and draft.status:
        return new or old.customer_id
    # A sheet's email column stands in for a customer id only where there is no better one.
    if layout is HOME_MADE and new and new == draft.email:
        same = old.email == new or (old.email is None and draft.status is None)
        if same:
            new = old.customer_id or new
    two_platforms = len({platform, layout.platform} - {HOME_MADE.platform}) == 2
    passes = old.customer_id and new and new != old.customer_id
    if passes or (two_platforms and not (new and new == old.customer_id)):
        raise CellError(
            f"order {draft.id} was imported for another customer, from a {platform} file. Give"
            " one shop's order numbers a prefix, or correct the customer."
        )
    return new or old.customer_id


def _status(old: Order, draft: PartialOrder, report: TableInfo) -> Status:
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


def _priced_items(
    old: Order, draft: PartialOrder, report: TableInfo, total: Decimal | None
) -> tuple[Item, ...]:
    """The order's items, with no price that what is now known of its amounts puts in doubt."""
    if not old.items and all(item.price is None for item in draft.items):
        return tuple(draft.items)
    limit = total if draft.for_goods is None else draft.for_goods
    known, new = old.items, tuple(draft.items)
    has_fallen = total is not None and old.total is not None and total < old.total
    if has_fallen or exceed(amounts_of(known), limit):
        known = unpriced(known)
    if draft.unproven_prices and sum(amounts_of(new)) != limit:
        new = unpriced(new)
    items = _items(known, new, draft, report)
    amounts = amounts_of(items)
    return unpriced(items) if exceed(amounts, limit) or exceed(amounts, total) else items


def _items(
    old: tuple[Item, ...], new: tuple[Item, ...], draft: PartialOrder, report: TableInfo
) -> tuple[Item, ...]:
    if not old or not new:
        return old or new
    if draft.vague_items:
        same_count = sum(item.quantity for item in old) == sum(item.quantity for item in new)
        return old if len(old) > 1 or same_count else new
    bare = not report.has_quantities and all(item.quantity == 1 for item in new)
    names = {item.name for item in new}
    if (
        bare
        and names <= {item.name for item in old}
        and (not draft.status or len(names) == len(old))
    ):
        pairs = zip(old, matches(old, unpriced(new)), strict=True)
        said = (one.times(item.quantity) for item, one in pairs)
        return tuple(map(restated, old, said))
    new = tuple(map(restated, matches(new, old), new))
    if draft.status or report.layout.supplement:
        return new
    return (*(item for item in old if item.name not in names), *new)


def _payments(
    old: Order, draft: PartialOrder, status: Status, total: Decimal | None
) -> tuple[Payment, ...]:
    """One payment, once the order is paid and its amount, method or time is known.

    Its amount is the total unless the table gives another. Known payments that are not simply the
    total stay, as does one whose total has only had its refunds taken off.
    """
    said = draft.paid
    if said.state == "partly_paid":
        return (Payment(amount=said.amount, method=said.method, at=said.at),) if said.amount else ()
    if draft.status == "unpaid" or said.state == "unpaid" or said.amount == 0:
        return ()
    amount = said.amount or total
    if not amount or status == "unpaid" or len(old.payments) > 1:
        return old.payments
    known = old.payments[0] if old.payments else None
    if known and not said.amount:
        refunded = sum(refund.amount for refund in said.refunds or old.refunds)
        is_topped_up = said.state == "paid" and known.amount < amount
        if not is_topped_up and (known.amount != old.total or known.amount == amount + refunded):
            amount = known.amount
    method = said.method or (known.method if known else None)
    at = said.at or (known.at if known else None)
    if not (known or said.amount or method or at or said.state == "pending"):
        return ()
    pending = _is_pending(said, known, status)
    if pending and status == "cancelled":
        return ()
    return (Payment(amount=amount, method=method, at=at, pending=pending),)


def _is_pending(said: Paid, known: Payment | None, status: Status) -> bool:
    if said.state:
        return said.state == "pending"
    if said.at or status in ("delivered", "refunded"):
        return False
    return known.pending if known else status == "cancelled" or said.is_on_delivery


def _payment_status(old: Order, draft: PartialOrder, status: Status) -> str | None:
    """What the file says of money that its payments and refunds would not show."""
    said = draft.paid
    if said.state == "unpaid" or said.amount == 0:
        return None if status in ("unpaid", "cancelled") else "unpaid"
    if said.state == "partly_paid" and not (said.amount or said.payments):
        return "partly_paid"
    if said.hides_refunds or (said.is_partly_refunded and not (said.refunds or old.refunds)):
        return "partly_refunded"
    if old.payment_status == "partly_refunded":
        return None if said.refunds is not None else old.payment_status
    is_paid = said.state or said.amount or said.at or said.payments or draft.status == "paid"
    return None if is_paid else old.payment_status


def _in(currency: str | None, moved: tuple[Payment, ...]) -> tuple[Payment, ...]:
    """A payment names its currency only if that is not the order's."""
    if not any(one.currency for one in moved):
        return moved
    return tuple(
        one.model_copy(update={"currency": None}) if one.currency == currency else one
        for one in moved
    )


def _refunds(old: tuple[Payment, ...], new: tuple[Payment, ...] | None) -> tuple[Payment, ...]:
    """The new refunds, unless they only give the sum of the old ones that have been made."""
    if new is None:
        return old
    made = sum((refund.amount for refund in old if not refund.pending), Decimal())
    as_one_sum = (Payment(amount=made),) if made else ()
    return old if new == as_one_sum else new


def _shipments(
    old: Sequence[Shipment], new: Sequence[Shipment], adds: bool
) -> tuple[Shipment, ...]:
    """The order's parcels.

    A restated order with a number not seen before has had its parcel corrected.
    """
    before = {normalize_order_id(parcel.number): parcel for parcel in old}
    after: dict[str, Shipment] = {}
    for parcel in new:
        number = normalize_order_id(parcel.number)
        after[number] = parcel if parcel.carrier else after.get(number, before.get(number, parcel))
    if adds or after.keys() <= before.keys():
        return tuple((before | after).values())
    return tuple(after.values())


def _clearer(new: str | None, old: str | None) -> str | None:
    """The new value, unless it is the old one starred out.

    A platform stars out in later exports what it showed in earlier ones.
    """
    if new and old and "*" in new:
        start, *_, end = new.split("*")
        if old.startswith(start) and old.endswith(end):
            return old if "*" not in old else new
    return str(new) if new else old
