"""Replies that report orders, their payments and their parcels."""

from datetime import date, datetime
from decimal import Decimal

from regulars.agent.responder.replies import Reply, ToolData, offer_staff, say
from regulars.agent.responder.slots import Slots
from regulars.shop.actions.wording.items import ItemNames
from regulars.shop.actions.wording.money import method_name
from regulars.text.locales import Message, Money, shipped

EVENTS_SHOWN = 4


def order_list(result: ToolData, slots: Slots) -> Reply:
    orders = [Reply(_status(order, slots), _placed(order)) for order in result["orders"]]
    return Reply(say("responder.order.all" if orders else "responder.order.none"), listed=orders)


def order_details(order: ToolData, slots: Slots) -> Reply:
    payments = [_transfer("payment", one, order, slots) for one in order.get("payments", ())]
    refunds = [_transfer("refund", one, order, slots) for one in order.get("refunds", ())]
    address = order.get("address")
    lines = [
        Reply(*payments, *refunds),
        say("responder.order.address", address=address) if address else None,
        *(_change(change, order["order_id"]) for change in order.get("changes", ())),
        *map(_parcel, order["parcels"]),
    ]
    return Reply(_status(order, slots), _placed(order), below=lines)


def tracking(order: ToolData, slots: Slots) -> Reply:
    parcels = [_tracked(parcel, slots) for parcel in order["parcels"]]
    untracked = None if parcels else say("responder.parcel.none")
    return Reply(_status(order, slots), untracked, below=parcels)


def verified(order: ToolData, slots: Slots) -> Reply:
    return Reply(say("responder.order.verified"), tracking(order, slots))


def item_names(order_id: str, slots: Slots) -> list[str]:
    """Name an order's goods. There are none if the briefing lacks the order."""
    items = slots.orders[order_id].items if order_id in slots.orders else ()
    return [*map(ItemNames(items).units, items)]


def money_in(text: str) -> Money:
    """Read an amount as the tools write it: "18.00 USD"."""
    amount, _, currency = text.partition(" ")
    return Money(Decimal(amount), currency)


def _status(order: ToolData, slots: Slots) -> Reply:
    items = item_names(order["order_id"], slots)
    return Reply(
        say(f"responder.status.{order['status']}", order=order["order_id"]),
        say("responder.order.items", items=items) if items else None,
        say("responder.order.returning") if "return_requested" in order else None,
    )


def _placed(order: ToolData) -> Reply:
    day = date.fromisoformat(order["placed"]) if "placed" in order else None
    total = money_in(order["total"]) if "total" in order else None
    if day and total:
        return say("responder.order.placed_and_total", day=day, total=total)
    if day:
        return say("responder.order.placed", day=day)
    return say("responder.order.total", total=total) if total else Reply()


def _transfer(kind: str, transfer: ToolData, order: ToolData, slots: Slots) -> Reply:
    """Word a payment or a refund. Only the buyer is shown its method."""
    known, account = slots.orders.get(order["order_id"]), slots.briefing.account
    usual_currency = known.currency if known else order.get("total", "").partition(" ")[2]
    amount = Money(Decimal(transfer["amount"]), transfer.get("currency", usual_currency))
    key = f"responder.{kind}.{'pending' if 'pending' in transfer else 'made'}"
    if "method" not in transfer:
        return say(key, amount=amount)
    kinds = {method.name: method.kind for method in account.payment_methods} if account else {}
    method = method_name(transfer["method"], kinds.get(transfer["method"]))
    return say(f"{key}_by", amount=amount, method=method)


def _change(change: ToolData, order_id: str) -> Reply | None:
    """Say what came of a change, unless it was made at once, which the order itself shows."""
    if change["outcome"] == "done" and "ticket_id" not in change:
        is_hidden = change["kind"] == "exchange"
        return offer_staff("responder.change.exchange", order=order_id) if is_hidden else None
    key = f"action.{change['kind']}.name"
    name = Message(key if shipped().has(key) else "responder.change.other", order=order_id)
    outcome = change["outcome"].split()[0].rstrip(",")  # the rest explains it to a model
    return say(f"responder.change.{outcome}", name=name)


def _parcel(parcel: ToolData) -> Reply:
    key = "responder.parcel.with_carrier" if parcel["carrier"] else "responder.parcel.number"
    return say(key, carrier=parcel["carrier"], number=parcel["number"])


def _tracked(parcel: ToolData, slots: Slots) -> Reply:
    events = [
        say("responder.parcel.event", at=datetime.fromisoformat(event["at"]), text=event["text"])
        for event in parcel["events"][:EVENTS_SHOWN]
    ]
    caveats = [say("responder.parcel.unreachable")] if "carrier_unreachable" in parcel else []
    if caveats and "events_as_of" in parcel and not slots.is_a_draft:
        heard_at = datetime.fromisoformat(parcel["events_as_of"])
        caveats.append(say("responder.parcel.as_of", at=heard_at))
    heading = say("responder.parcel.latest" if events else "responder.parcel.no_events")
    return Reply(_parcel(parcel), heading, listed=events, below=[Reply(*caveats)])
