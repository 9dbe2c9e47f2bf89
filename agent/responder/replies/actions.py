"""Replies on the way to proposing an action: offers of it, and questions for its arguments."""

from regulars.agent.responder.intents import Intent
from regulars.agent.responder.replies import Reply, offer_staff, say
from regulars.agent.responder.replies.orders import item_names
from regulars.agent.responder.slots import Slots
from regulars.shop.orders.shop import Order
from regulars.text.locales import Chosen, Message, shipped


def offer_of(intent: Intent) -> Reply:
    is_for_an_order = "order_id" in intent.fields
    key = "responder.action.offer" if is_for_an_order else "responder.action.offer_for_account"
    return say(key, verb=_verb(intent))


def not_wanted(intent: Intent) -> Reply:
    """Answer a customer who says not to do something."""
    return offer_staff("responder.action.not_wanted") if intent.action else say("action.declined")


def too_late(intent: Intent, order: Order) -> Reply:
    status = say(f"responder.status.{order.status}", order=order.id)
    return Reply(status, offer_staff("responder.action.too_late", verb=_verb(intent)))


def only_whole(intent: Intent, order: Order) -> Reply:
    return offer_staff("responder.action.only_whole", verb=_verb(intent), order=order.id)


def which_order(intent: Intent, offered: list[str], slots: Slots) -> Reply:
    if not offered:
        return offer_staff("responder.action.no_order", verb=_verb(intent))
    goods = {order_id: item_names(order_id, slots) for order_id in offered}
    orders = [
        say("responder.order.choice", order=order_id, items=items) if items else order_id
        for order_id, items in goods.items()
    ]
    return Reply(say("responder.action.which_order", verb=_verb(intent)), listed=orders)


def question_for(field: str, intent: Intent, order_id: str | None) -> Reply:
    """Ask for an argument: by its own message, or else by its label, description or name."""
    if shipped().has(key := f"responder.ask.{intent.name}.{field}"):
        return say(key, order=order_id)
    name = intent.fields[field].description or field.replace("_", " ")
    label = Chosen(intent.labels[field]) if field in intent.labels else name
    if not intent.title:
        return say("responder.ask.field", label=label)
    return say("responder.ask.field_of_request", title=Chosen(intent.title), label=label)


def _verb(intent: Intent) -> Message:
    if intent.title:
        return Message("responder.verb.request", title=Chosen(intent.title))
    return Message(f"responder.verb.{intent.name}")
