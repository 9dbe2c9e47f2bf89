"""Merging what a file says about an order into the order that is already known."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from decimal import Decimal
from typing import Any, NamedTuple, cast

from regulars.shop.catalog.currencies import SHARED_SIGNS
from regulars.shop.importing.cells import CellError
from regulars.shop.importing.orders.layouts import HOME_MADE, Layout
from regulars.shop.importing.orders.matching_items import follow_renames, match_items, merge_item
from regulars.shop.importing.orders.partial_orders import PartialOrder
from regulars.shop.importing.orders.payments import PaymentInfo
from regulars.shop.importing.orders.prices import line_totals, sum_exceeds, without_prices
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
from regulars.text.locales import Message

_ADDRESS_DETAILS = ("company", "postcode", "country")


class KnownOrder(NamedTuple):
    """An order, with the platform whose export it came from."""

    order: Order
    platform: str


@dataclass(frozen=True)
class TableInfo:
    """What is true of every order in one table."""

    layout: Layout
    as_of: datetime
    """When the table's file was saved."""
    reports_delivery: bool
    """Whether the table would show that an order has been delivered."""
    has_quantities: bool
    default_status: str | None


def merge_order(
    known: KnownOrder | None, incoming: PartialOrder, table_info: TableInfo
) -> KnownOrder:
    """Return the known order updated from the file, or a new order if none is known.

    Raises `CellError` if a new order has no status, or a known one is another customer's.
    """
    layout = table_info.layout
    old, platform = known or (_empty_order(incoming, table_info), layout.platform)
    old, incoming = _in_one_currency(old, incoming, layout, platform)
    # A file with no status, or a supplement, only adds to an order. Any other replaces its values.
    only_adds = incoming.status is None or layout.supplement
    status = _status(old, incoming, table_info)
    delivered_at = incoming.delivered_at or old.delivered_at
    totals = (old.total, incoming.total) if layout.supplement else (incoming.total, old.total)
    dates = (
        (old.placed_at, incoming.placed_at) if only_adds else (incoming.placed_at, old.placed_at)
    )
    shows_delivery = table_info.reports_delivery and incoming.status is not None
    is_fresher = incoming.status is not None or status != old.status
    customer = _customer(old, platform, incoming, layout)
    if old.customer_id not in (None, customer):
        # Otherwise the previous customer's contacts would still pass the guest's check.
        old = _without_customer_details(old)
    total = totals[1] if totals[0] is None else totals[0]
    address = _prefer_unmasked(incoming.address, old.address)
    currency = incoming.currency or old.currency
    changes = {
        "customer_id": customer,
        "status": status,
        "placed_at": dates[0] or dates[1],
        "delivered_at": delivered_at if status in ("delivered", "refunded") else None,
        "total": total,
        "currency": currency,
        "items": _priced_items(old, incoming, table_info, total),
        "shipments": _shipments(
            old.shipments, incoming.shipments, only_adds or platform != layout.platform
        ),
        "address": address,
        **_address_details(old, incoming, address),
        "email": incoming.email or old.email,
        "buyer_name": _prefer_unmasked(incoming.buyer_name, old.buyer_name),
        "phone": _prefer_unmasked(incoming.phone, old.phone),
        "reports_delivery": status == "delivered" or old.reports_delivery or shows_delivery,
        "as_of": table_info.as_of if is_fresher or old.as_of is None else old.as_of,
        "payments": _without_order_currency(currency, incoming.paid.payments)
        or _payments(old, incoming, status, total),
        "refunds": _refunds(
            old.refunds,
            incoming.paid.refunds and _without_order_currency(currency, incoming.paid.refunds),
        ),
        "payment_status": _payment_status(old, incoming, status),
        "tags": incoming.tags or old.tags,
        "updated_at": incoming.updated_at or old.updated_at,
    }
    # Pydantic remembers each field that was set, which over many orders costs much memory.
    changes = {name: value for name, value in changes.items() if value is not getattr(old, name)}
    source_platform = platform if layout is HOME_MADE else layout.platform
    return KnownOrder(old.model_copy(update=changes), source_platform)


def with_returns(old: Order, new: Order, refunded: Sequence[Item]) -> Order:
    """Return the new order with its returns: those already known, and the `refunded` units.

    A unit whose return staff have granted, and that the file then refunds, is listed once.
    """
    if not (old.returns or refunded):
        return new
    granted = follow_renames([line.item for line in old.returns], old.items, new.items)
    returns = [
        Line(item=item, new=line.new) for item, line in zip(granted, old.returns, strict=True)
    ]
    known = follow_renames(old.refunded_items, old.items, new.items)
    refunded_items = max(known, follow_renames(refunded, new.items, new.items), key=_unit_count)
    listed = Counter[LineKey]()
    for line in returns:
        if not line.new:  # an exchange is not refunded
            listed[LineKey.of(line.item)] += line.item.quantity
    for item in refunded_items:
        already_listed = min(item.quantity, listed[LineKey.of(item)])
        listed[LineKey.of(item)] -= already_listed
        if item.quantity > already_listed:
            returns.append(Line(item=item.times(item.quantity - already_listed)))
    return new.model_copy(
        update={"returns": tuple(returns), "refunded_items": tuple(refunded_items)}
    )


def _unit_count(items: Sequence[Item]) -> int:
    return sum(item.quantity for item in items)


def _in_one_currency(
    old: Order, incoming: PartialOrder, layout: Layout, platform: str
) -> tuple[Order, PartialOrder]:
    """Return both versions of the order in one currency.

    If their currencies differ, one of them loses its amounts. That is the old order, unless the
    file gives only what the buyer's payment came to in the shop's currency.
    """
    is_assumed = (
        incoming.sign == "" or old.currency in SHARED_SIGNS.get(incoming.sign or "", "").split()
    )
    if old.currency and is_assumed:
        incoming = replace(incoming, currency=old.currency)
    if None in (old.currency, incoming.currency) or old.currency == incoming.currency:
        return old, incoming
    if layout.shop_currency and platform == layout.platform:
        # What the buyer paid is known, and this file has only what that came to for the shop.
        in_file_currency = {"currency": incoming.currency}
        refunds = tuple(
            refund.model_copy(update=in_file_currency) for refund in incoming.paid.refunds or ()
        )
        paid = PaymentInfo(incoming.paid.state, refunds=refunds or None)
        items = [*without_prices(incoming.items)]
        return old, replace(
            incoming, currency=None, total=None, max_goods_cost=None, items=items, paid=paid
        )
    payments = tuple(
        payment for payment in old.payments if payment.amount == old.total == incoming.total
    )
    refunds = tuple(
        refund.model_copy(update={"currency": refund.currency or old.currency})
        for refund in old.refunds
    )
    amounts = {
        "total": None,
        "payments": payments,
        "refunds": refunds,
        "items": without_prices(old.items),
    }
    return old.model_copy(update=amounts), incoming


def _empty_order(incoming: PartialOrder, table_info: TableInfo) -> Order:
    status = incoming.status or table_info.default_status
    if not status:
        raise CellError(Message("error.orders.no_status", order=incoming.id))
    return Order(
        id=incoming.id, customer_id=None, status=cast(Status, status), reports_delivery=False
    )


def _without_customer_details(order: Order) -> Order:
    """Return the order without its customer's name, contacts, address and payment methods."""
    changes: dict[str, Any] = dict.fromkeys(
        ("buyer_name", "email", "phone", "address", *_ADDRESS_DETAILS)
    )
    for name in ("payments", "refunds"):
        changes[name] = tuple(p.model_copy(update={"method": None}) for p in getattr(order, name))
    return order.model_copy(update=changes)


def _address_details(
    old: Order, incoming: PartialOrder, address: str | None
) -> dict[str, str | None]:
    """Return the company, postcode and country. A changed address keeps none of the old one's."""
    if old.address not in (None, address):
        return {name: getattr(incoming, name) for name in _ADDRESS_DETAILS}
    return {
        name: _prefer_unmasked(getattr(incoming, name), getattr(old, name))
        for name in _ADDRESS_DETAILS
    }


def _customer(old: Order, platform: str, incoming: PartialOrder, layout: Layout) -> str | None:
    """Return the order's customer id. Only a status row from the same platform may change it."""
    new = incoming.customer_id
    if platform == layout.platform and incoming.status:
        return new or old.customer_id
    # A sheet's email column stands in for a customer id only where there is no better one.
    if layout is HOME_MADE and new and new == incoming.email:
        same = old.email == new or (old.email is None and incoming.status is None)
        if same:
            new = old.customer_id or new
    two_platforms = len({platform, layout.platform} - {HOME_MADE.platform}) == 2
    changes_customer = old.customer_id and new and new != old.customer_id
    if changes_customer or (two_platforms and not (new and new == old.customer_id)):
        raise CellError(
            Message("error.orders.of_another_customer", order=incoming.id, platform=platform)
        )
    return new or old.customer_id


def _status(old: Order, incoming: PartialOrder, table_info: TableInfo) -> Status:
    """Return the order's status. A file that cannot show delivery does not undo one."""
    status = incoming.status or old.status
    cannot_show_delivery = incoming.status is None or table_info.layout.reports_delivery is False
    if cannot_show_delivery and status in ("paid", "shipped"):
        arrived = incoming.delivered_at and incoming.delivered_at <= table_info.as_of
        if arrived or (status == "shipped" and old.status == "delivered"):
            return "delivered"
    # A marketplace closes a refunded order, and only some of its reports say why.
    if (old.status, status) == ("refunded", "cancelled") and table_info.layout.platform == "taobao":
        return "refunded"
    return status


def _priced_items(
    old: Order, incoming: PartialOrder, table_info: TableInfo, total: Decimal | None
) -> tuple[Item, ...]:
    """Return the merged items, without any price that the order's amounts now put in doubt."""
    if not old.items and all(item.price is None for item in incoming.items):
        return tuple(incoming.items)
    limit = total if incoming.max_goods_cost is None else incoming.max_goods_cost
    known, new = old.items, tuple(incoming.items)
    has_fallen = total is not None and old.total is not None and total < old.total
    if has_fallen or sum_exceeds(line_totals(known), limit):
        known = without_prices(known)
    if incoming.unproven_prices and sum(line_totals(new)) != limit:
        new = without_prices(new)
    items = _items(known, new, incoming, table_info)
    amounts = line_totals(items)
    return (
        without_prices(items)
        if sum_exceeds(amounts, limit) or sum_exceeds(amounts, total)
        else items
    )


def _items(
    old: tuple[Item, ...], new: tuple[Item, ...], incoming: PartialOrder, table_info: TableInfo
) -> tuple[Item, ...]:
    """Merge the old and the new items.

    Items that the file describes vaguely yield to known ones.
    """
    if not old or not new:
        return old or new
    if incoming.vague_items:
        same_count = sum(item.quantity for item in old) == sum(item.quantity for item in new)
        return old if len(old) > 1 or same_count else new
    lacks_quantities = not table_info.has_quantities and all(item.quantity == 1 for item in new)
    names = {item.name for item in new}
    if (
        lacks_quantities
        and names <= {item.name for item in old}
        and (not incoming.status or len(names) == len(old))
    ):
        pairs = zip(old, match_items(old, without_prices(new)), strict=True)
        matched_items = (match.times(item.quantity) for item, match in pairs)
        return tuple(map(merge_item, old, matched_items))
    new = tuple(map(merge_item, match_items(new, old), new))
    if incoming.status or table_info.layout.supplement:
        return new
    return (*(item for item in old if item.name not in names), *new)


def _payments(
    old: Order, incoming: PartialOrder, status: Status, total: Decimal | None
) -> tuple[Payment, ...]:
    """Return the order's payments, for a file that does not list them one by one.

    There is one payment, once the order is paid and its amount, method or time is known. Its amount
    is the total unless the table gives another. Known payments that are not simply the total are
    kept, as is one whose total has only had its refunds taken off.
    """
    paid = incoming.paid
    if paid.state == "partly_paid":
        return (Payment(amount=paid.amount, method=paid.method, at=paid.at),) if paid.amount else ()
    if incoming.status == "unpaid" or paid.state == "unpaid" or paid.amount == 0:
        return ()
    amount = paid.amount or total
    if not amount or status == "unpaid" or len(old.payments) > 1:
        return old.payments
    known = old.payments[0] if old.payments else None
    if known and not paid.amount:
        refunded = sum(refund.amount for refund in paid.refunds or old.refunds)
        is_topped_up = paid.state == "paid" and known.amount < amount
        if not is_topped_up and (known.amount != old.total or known.amount == amount + refunded):
            amount = known.amount
    method = paid.method or (known.method if known else None)
    at = paid.at or (known.at if known else None)
    if not (known or paid.amount or method or at or paid.state == "pending"):
        return ()
    pending = _is_pending(paid, known, status)
    if pending and status == "cancelled":
        return ()
    return (Payment(amount=amount, method=method, at=at, pending=pending),)


def _is_pending(paid: PaymentInfo, known: Payment | None, status: Status) -> bool:
    if paid.state:
        return paid.state == "pending"
    if paid.at or status in ("delivered", "refunded"):
        return False
    return known.pending if known else status == "cancelled" or paid.is_on_delivery


def _payment_status(old: Order, incoming: PartialOrder, status: Status) -> str | None:
    """Return a state such as "partly_paid" that the payments and refunds would not show."""
    paid = incoming.paid
    if paid.state == "unpaid" or paid.amount == 0:
        return None if status in ("unpaid", "cancelled") else "unpaid"
    if paid.state == "partly_paid" and not (paid.amount or paid.payments):
        return "partly_paid"
    if paid.hides_refunds or (paid.is_partly_refunded and not (paid.refunds or old.refunds)):
        return "partly_refunded"
    if old.payment_status == "partly_refunded":
        return None if paid.refunds is not None else old.payment_status
    is_paid = paid.state or paid.amount or paid.at or paid.payments or incoming.status == "paid"
    return None if is_paid else old.payment_status


def _without_order_currency(
    currency: str | None, payments: tuple[Payment, ...]
) -> tuple[Payment, ...]:
    """Clear each payment's currency where it is the same as the order's."""
    if not any(payment.currency for payment in payments):
        return payments
    return tuple(
        payment.model_copy(update={"currency": None}) if payment.currency == currency else payment
        for payment in payments
    )


def _refunds(old: tuple[Payment, ...], new: tuple[Payment, ...] | None) -> tuple[Payment, ...]:
    """Return the new refunds, unless they are unknown or only the sum of the completed old ones."""
    if new is None:
        return old
    made = sum((refund.amount for refund in old if not refund.pending), Decimal())
    as_one_sum = (Payment(amount=made),) if made else ()
    return old if new == as_one_sum else new


def _shipments(
    old: Sequence[Shipment], new: Sequence[Shipment], only_adds: bool
) -> tuple[Shipment, ...]:
    """Return the merged parcels.

    A tracking number that was not seen before is a correction, and replaces the old parcels, unless
    the file `only_adds` to the order.
    """
    before = {normalize_order_id(parcel.number): parcel for parcel in old}
    after: dict[str, Shipment] = {}
    for parcel in new:
        number = normalize_order_id(parcel.number)
        after[number] = parcel if parcel.carrier else after.get(number, before.get(number, parcel))
    if only_adds or after.keys() <= before.keys():
        return tuple((before | after).values())
    return tuple(after.values())


def _prefer_unmasked(new: str | None, old: str | None) -> str | None:
    """Return the new value, unless it is blank or is the old one masked with asterisks.

    A platform masks in later exports what it showed in earlier ones.
    """
    if new and old and "*" in new:
        start, *_, end = new.split("*")
        if old.startswith(start) and old.endswith(end):
            return old if "*" not in old else new
    return str(new) if new else old
