"""From an intent to a tool call, asking for whatever it lacks."""

import re
from collections.abc import Iterable
from typing import Any
from uuid import uuid4

from langchain_core.messages import AIMessage

from regulars.agent.responder.intents import INTENTS, Intent
from regulars.agent.responder.slots import AWAITS, CUES, Slots
from regulars.agent.responder.wording import say
from regulars.memory.language.lexicon import asks_to_forget, has
from regulars.tools.orders.shop import Order

BONUS = 0.3


def call_for(intent: Intent, slots: Slots, known: dict[str, Any]) -> AIMessage:
    """The tool call, or a question for the first argument that it lacks."""
    filled = {k: getattr(slots, v[1:]) if v[0] == "$" else v for k, v in intent.args.items()}
    args = {name: value for name, value in filled.items() if value is not None} | known
    if intent.cue and not slots.briefing.signed_in:
        return AIMessage(say(slots, "error", result={"error": "sign_in"}, why=None, tools=[]))
    if missing := next((name for name in intent.needs if name not in args), None):
        orders = [o for o in slots.briefing.orders or () if _may_be_changed(o, intent)][:5]
        offered = [order.id for order in orders] if missing == "order_id" else []
        awaits = {"intent": intent.name, "missing": missing, "args": args, "offered": offered}
        words = say(slots, f"which_{missing}", intent=intent.name, orders=orders, args=args)
        return AIMessage(words, response_metadata={AWAITS: awaits})
    unshipped = args.get("order_id") in [order.id for order in slots.unshipped]
    if intent.name == "cancel" or (intent.name == "return" and unshipped):
        numbers = slots.numbered_orders or [args["order_id"]]
        return calling(("cancel_order", {"order_id": number}) for number in numbers)
    return calling(
        [("list_orders" if intent.tool == "get_order" and not args else intent.tool, args)]
    )


def calling(calls: Iterable[tuple[str | None, dict[str, Any]]]) -> AIMessage:
    made = [{"name": name, "args": args, "id": f"call_{uuid4().hex[:16]}"} for name, args in calls]
    return AIMessage("", tool_calls=made)


def _may_be_changed(order: Order, intent: Intent) -> bool:
    unsure = order.status == "shipped" and not order.reports_delivery
    return order.status in intent.statuses or (intent.name == "return" and unsure)


def continued(slots: Slots, heard: Intent | None) -> Intent | None:
    """The intent that was waiting, if this message gives what it asked for and asks no more."""
    if not slots.awaited.get("missing") or (heard and heard.tool and slots.asks):
        return None
    intent = INTENTS[slots.awaited["intent"]]
    other_change = heard and heard.cue and heard != intent
    given = getattr(slots, intent.args[slots.awaited["missing"]][1:])
    return intent if given and not other_change else None


def invoice_details(slots: Slots) -> AIMessage | None:
    """The call again, if the last reply asked for an invoice's details and these are some."""
    if slots.awaited.get("intent") != "invoice" or "order_id" not in slots.awaited["args"]:
        return None
    given = {"title": slots.invoice_title, "tax_number": slots.tax_number, "email": slots.email}
    said = {name: value for name, value in given.items() if value}
    return calling([("request_invoice", slots.awaited["args"] | said)]) if said else None


def eagerness(slots: Slots) -> float:
    """What to add to the score of each intent that changes an order.

    A change is proposed only when it is asked for in so many words.
    """
    message = slots.message[:1000]
    wonders = CUES["wonders"].search(message) and not CUES["polite_request"].search(message)
    corrects = slots.unshipped and re.search(r"[填写]错|订单|\bwrong\b|\border\b", message)
    about_memory = asks_to_forget(message) or (
        slots.states_a_fact and not (slots.order or corrects)
    )
    no_orders = slots.briefing.signed_in and not slots.briefing.orders and not slots.order
    if wonders or about_memory or (no_orders and has("problem", message)):
        return -1
    return BONUS if (slots.order or corrects) and not slots.asks else 0
