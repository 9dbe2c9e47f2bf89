"""Turning each part of a message into a step: tool calls, text, or a question for the customer."""

from dataclasses import dataclass, field, replace
from typing import Any

from regulars.agent.responder.arguments import (
    arguments_in,
    means_only_some_items,
    orders_meant,
    split_by_order,
)
from regulars.agent.responder.forgetting import forget_arguments
from regulars.agent.responder.intents import Intent
from regulars.agent.responder.parts import Part
from regulars.agent.responder.questions import WHICH_PRODUCT, answer
from regulars.agent.responder.replies import Reply, actions, offer_staff, say
from regulars.agent.responder.replies.errors import sign_in
from regulars.agent.responder.replies.memories import answer_from_memory
from regulars.agent.responder.replies.pages import SURE_OF_SUBJECT
from regulars.agent.responder.replies.small_talk import reply_to
from regulars.agent.responder.slots import NotLookedUp, PlannedCall, Slots
from regulars.agent.responder.understanding import SMALL_TALK, IntentReader
from regulars.memory.wordlists.lexicon import has

ORDERS_LISTED = 5
SEARCHES = ("search_knowledge", "search_products")
_ONLY_ASKING = ("question", "supposition", "report")


@dataclass(frozen=True)
class Step:
    """What the responder does for one part of a message."""

    part: Part
    calls: list[PlannedCall] = field(default_factory=list)
    reply: Reply | None = None
    """What is said after the results of the calls. It is empty if other code says it all."""
    awaits: dict[str, Any] | None = None
    """The question that the reply asks, in the format of `AWAITS`."""


def steps_for(parts: list[Part], reader: IntentReader) -> list[Step]:
    """Return the steps for the parts, with one for each order where a change differs by order.

    Beside an action, a request that only staff can serve goes straight to a ticket. Offering one
    would make the customer's yes ambiguous.
    """
    steps = []
    has_action = any(part.intent.action for part in parts)
    for part in parts:
        if has_action and part.mood == "request" and part.intent.name in ("other", "for_staff"):
            part = replace(part, intent=reader.intents["request"])
        pieces = [part.text]
        if part.intent.action and part.mood in ("request", "statement"):
            pieces = split_by_order(reader.slots.for_text(part.text), part.intent)
        steps += [step_for(replace(part, text=piece), reader) for piece in pieces]
    return steps


def step_for(part: Part, reader: IntentReader) -> Step:
    """Return the step for one part, by its intent and its mood."""
    slots, intent = reader.slots.for_text(part.text), part.intent
    if slots.briefing.settlement.dropped and intent.name in ("other", *SMALL_TALK):
        return Step(part, reply=say("responder.not_a_yes"))
    if part.mood == "refusal":
        calls = [("get_order", {"order_id": slots.order})] if slots.own_order else []
        return Step(part, calls, actions.not_wanted(intent))
    is_delivered = slots.order in _eligible_orders(slots, reader.intents["exchange"], None)
    is_of_a_change = intent.name == "my_change" or part.mood == "report"
    if slots.changed_order and (is_of_a_change or (intent.reads_an_order and is_delivered)):
        return Step(part, [("get_order", {"order_id": slots.changed_order})])
    if intent.action and part.mood == "question":
        known_args = _arguments(slots, intent, _orders_to_act_on(slots, intent, reader)[:1])
        return _with_offer(Step(part, [_knowledge_search(part, slots)]), intent, known_args)
    if (intent.action or intent.tool == "create_ticket") and part.mood in _ONLY_ASKING:
        return Step(part, [_knowledge_search(part, slots)], offer_staff("responder.for_staff"))
    if intent.action:
        return step_for_action(part, reader, {})
    return _step_without_action(part, reader)


def _step_without_action(part: Part, reader: IntentReader) -> Step:
    """Return the step for an intent that is not one of the shop's actions."""
    slots, intent = reader.slots.for_text(part.text), part.intent
    if intent.name == "forget":
        return Step(part, [("forget", forget_arguments(slots))])
    is_personal = part.mood == "question" and slots.asks_about_self
    is_about_customer = is_personal and (slots.matching_memories or has("recollect", part.text))
    if intent.name == "recall" or (intent.name == "other" and is_about_customer):
        return Step(part, reply=answer_from_memory(slots))
    if intent.name == "state" and not (slots.states_a_fact or has("note_this", part.text)):
        return Step(part, reply=say("responder.heard"))
    if intent.name == "my_change" and not slots.order_numbers:
        return Step(part, reply=offer_staff("responder.change.none"))
    if not intent.tool:
        return Step(part, reply=reply_to(intent.name, slots))
    if intent.tool not in SEARCHES:
        return _call(part, reader)
    try:
        reply = answer(part, slots)
    except NotLookedUp as needed:
        return Step(part, [needed.args])
    awaits = {"intent": intent.name, "missing": "product"} if reply is WHICH_PRODUCT else None
    return Step(part, reply=reply, awaits=awaits)


def step_for_action(part: Part, reader: IntentReader, known_args: dict[str, Any]) -> Step:
    """Return a step that calls the action for each order meant, or asks for a missing argument.

    `known_args` are the arguments collected in earlier rounds.
    """
    slots, intent = reader.slots.for_text(part.text), part.intent
    has_an_account = slots.briefing.caller.signed_in and not slots.is_unlinked
    if intent.action and not (has_an_account or intent.action.for_guests):
        if slots.is_a_draft:  # a marketplace's buyer has nowhere to sign in
            return step_for(Part(part.text, "request", reader.intents["request"]), reader)
        return Step(part, reply=sign_in(slots))
    known_order = known_args.get("order_id")
    order_ids = [known_order] if known_order else _orders_to_act_on(slots, intent, reader)
    if "order_id" in intent.fields and not (order_ids or slots.orders):
        return step_for(Part(part.text, "request", reader.intents["request"]), reader)
    calls: list[PlannedCall] = []
    for order_id in order_ids or [""]:
        order = slots.orders.get(order_id)
        alternative = reader.intents.get(intent.instead or "")
        chosen = intent
        if alternative and order and order.status in alternative.statuses:
            chosen = alternative
        if chosen.whole_order and order and means_only_some_items(part.text, order):
            return Step(part, reply=actions.only_whole(chosen, order))
        args = _arguments(slots, chosen, [order_id] if order_id else [])
        args |= {name: value for name, value in known_args.items() if name in chosen.fields}
        missing = [name for name in chosen.required_fields if name not in args]
        is_too_late = chosen.statuses and order_id not in _eligible_orders(slots, chosen, None)
        if order and missing and is_too_late:
            return Step(part, reply=actions.too_late(chosen, order))
        if missing:
            offered = _eligible_orders(slots, intent, alternative)[:ORDERS_LISTED]
            return step_asking_for(replace(part, intent=chosen), slots, missing[0], args, offered)
        calls.append((chosen.tool or "", args))
    return Step(part, calls)


def step_asking_for(
    part: Part, slots: Slots, field: str, args: dict[str, Any], offered: list[str]
) -> Step:
    """Return a step that asks the customer for `field`. `offered` are order ids to choose from."""
    if field == "order_id":
        question = actions.which_order(part.intent, offered, slots)
    else:
        question, offered = actions.question_for(field, part.intent, args.get("order_id")), []
    awaits = {"intent": part.intent.name, "missing": field, "args": args, "offered": offered}
    return Step(part, reply=question, awaits=awaits)


def _call(part: Part, reader: IntentReader) -> Step:
    """Return the step that calls the intent's tool. An argument "$x" is filled from `slots.x`."""
    slots, intent = reader.slots.for_text(part.text), part.intent
    args = {}
    for name, source in intent.args.items():
        value = getattr(slots, source[1:]) if source[0] == "$" else source
        if value is not None:
            args[name] = value
    if not intent.pages:
        is_any_order = intent.tool == "get_order" and not args
        is_a_guess = 0 < part.score < SURE_OF_SUBJECT
        may_complain = intent.reads_an_order and part.mood == "statement" and is_a_guess
        reply = Reply(offers_staff=True) if may_complain else None
        return Step(part, [("list_orders" if is_any_order else intent.tool or "", args)], reply)
    eligible = _eligible_orders(slots, intent, None)
    order_id = slots.order or next(iter(eligible), None)
    page = _knowledge_search(replace(part, text=""), slots)
    if order_id is None:
        return Step(part, [page], offer_staff("responder.order.give_number"))
    read = intent.tool or "", {"order_id": order_id}
    if intent.offers and order_id not in eligible:  # it is past what the page tells of
        return Step(part, [read])
    step = Step(part, [read, page])
    return _with_offer(step, reader.intents[intent.offers], read[1]) if intent.offers else step


def _with_offer(step: Step, intent: Intent, args: dict[str, Any]) -> Step:
    """Return the step with an offer to carry out `intent`, which a yes will accept."""
    awaits = {"intent": intent.name, "missing": "yes", "args": args}
    return replace(step, reply=actions.offer_of(intent), awaits=awaits)


def _knowledge_search(part: Part, slots: Slots) -> PlannedCall:
    """Return the call that searches the shop's pages for the part, with its intent's keywords."""
    hint = part.intent.keywords(slots.language)
    return "search_knowledge", {"query": f"{part.text} {hint}".strip()}


def _arguments(slots: Slots, intent: Intent, order_ids: list[str]) -> dict[str, Any]:
    args = arguments_in(slots.text, intent, slots.orders.get(order_ids[0]) if order_ids else None)
    return ({"order_id": order_ids[0]} if order_ids else {}) | args


def _orders_to_act_on(slots: Slots, intent: Intent, reader: IntentReader) -> list[str]:
    eligible = _eligible_orders(slots, intent, reader.intents.get(intent.instead or ""))
    return orders_meant(slots, intent, eligible) if "order_id" in intent.fields else []


def _eligible_orders(slots: Slots, intent: Intent, other: Intent | None) -> list[str]:
    """Return the ids of the orders whose status suits either intent.

    A shipped order whose delivery is never reported also counts as delivered.
    """
    statuses = {*intent.statuses, *(other.statuses if other else ())}
    return [
        order.id
        for order in slots.orders.values()
        if order.status in statuses
        or (order.status == "shipped" and "delivered" in statuses and not order.reports_delivery)
    ]
