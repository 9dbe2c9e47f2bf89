"""From each part of a message to a step: tool calls, words, or a question for the customer."""

from dataclasses import dataclass, field, replace
from typing import Any

from regulars.agent.responder.arguments import arguments_in, by_order, means_a_part, orders_meant
from regulars.agent.responder.cues import found
from regulars.agent.responder.forgetting import to_forget
from regulars.agent.responder.intents import Intent
from regulars.agent.responder.parts import Part
from regulars.agent.responder.products import next_search, product_in_focus
from regulars.agent.responder.slots import Slots
from regulars.agent.responder.understanding import ASIDES, IntentReader
from regulars.agent.responder.wording import recollection, say
from regulars.memory.wordlists.lexicon import has
from regulars.shop.knowledge.passages import topics_in

PlannedCall = tuple[str, dict[str, Any]]
ORDERS_LISTED = 5
_UNDECIDED = ("question", "supposition", "report")


@dataclass(frozen=True)
class Step:
    """What serves one part. Its `words` follow its calls' results, and ask what it `awaits`."""

    part: Part
    calls: list[PlannedCall] = field(default_factory=list)
    words: str = ""
    awaits: dict[str, Any] | None = None


def steps_for(parts: list[Part], reader: IntentReader) -> list[Step]:
    """Beside an action a yes would be ambiguous, so any other request goes straight to staff."""
    steps, acts = [], any(part.intent.action for part in parts)
    for part in parts:
        if acts and part.mood == "request" and part.intent.name in ("other", "for_staff"):
            part = replace(part, intent=reader.intents["request"])
        is_a_change = part.intent.action and part.mood in ("request", "statement")
        pieces = by_order(reader.slots.of(part.text), part.intent) if is_a_change else [part.text]
        steps += [step_for(replace(part, text=piece), reader) for piece in pieces]
    return steps


def step_for(part: Part, reader: IntentReader) -> Step:
    slots, intent = reader.slots.of(part.text), part.intent
    if slots.briefing.settlement.dropped and intent.name in ("other", *ASIDES[:5]):
        return Step(part, words=say(slots, "unconfirmed"))
    if part.mood == "refusal":
        shown: list[PlannedCall] = (
            [("get_order", {"order_id": slots.order})] if slots.own_order else []
        )
        return Step(part, shown, say(slots, "refused", intent=intent))
    if part.mood in ("question", "report") and slots.asks_after_a_change:
        return Step(part, [("get_order", {"order_id": slots.order})])
    if found("no_longer", part.text) and intent.is_policy and part.mood != "question":
        return Step(part, words=say(slots, "for_staff"))
    if intent.action and part.mood == "question":
        known = _arguments(slots, intent, _orders(slots, intent, reader)[:1])
        return _offering(Step(part, [_pages(part, slots)]), intent, known, slots)
    if (intent.action or intent.tool == "create_ticket") and part.mood in _UNDECIDED:
        return Step(part, [_pages(part, slots)], say(slots, "for_staff"))
    return request(part, reader, {}) if intent.action else _answer(part, reader)


def _answer(part: Part, reader: IntentReader) -> Step:
    slots, intent = reader.slots.of(part.text), part.intent
    if intent.name in ("goods", "made_of") and product_in_focus(slots):
        return Step(part, [("get_product", {"product": product_in_focus(slots)})])
    if intent.name == "forget":
        return Step(part, [("forget", to_forget(slots))])
    if intent.name == "another" and (search := next_search(slots)):
        return Step(part, [("search_products", search)])
    is_of_them = part.mood == "question" and slots.asks_of_self and slots.remembered
    if intent.name == "recall" or (intent.name == "other" and is_of_them):
        return Step(part, words=recollection(slots))
    if intent.name == "state" and not (slots.states_a_fact or has("note_this", part.text)):
        return Step(part, words=say(slots, "heard"))
    is_of_a_topic = part.mood != "request" and topics_in(part.text)
    if intent.name == "other" and (part.mood == "question" or is_of_a_topic):
        return Step(part, [_pages(part, slots)])
    return _look_up(part, reader) if intent.tool else Step(part, words=say(slots, intent.name))


def request(part: Part, reader: IntentReader, known: dict[str, Any]) -> Step:
    """The action's call for each order that is meant, or a question for what it still lacks."""
    slots, intent = reader.slots.of(part.text), part.intent
    has_an_account = slots.briefing.caller.signed_in and not slots.is_unlinked
    if intent.action and not (has_an_account or intent.action.for_guests):
        if slots.briefing.caller.draft:  # a marketplace's buyer has nowhere to sign in
            return step_for(Part(part.text, "request", reader.intents["request"]), reader)
        return Step(part, words=say(slots, "error", result={"error": "sign_in"}))
    numbers = [known["order_id"]] if "order_id" in known else _orders(slots, intent, reader)
    if "order_id" in intent.fields and not (numbers or slots.orders):
        return step_for(Part(part.text, "request", reader.intents["request"]), reader)
    calls: list[PlannedCall] = []
    for number in numbers or [""]:
        order, other = slots.orders.get(number), reader.intents.get(intent.instead or "")
        fitting = other if other and order and order.status in other.statuses else intent
        if fitting.whole_order and order and means_a_part(part.text, order):
            return Step(part, words=say(slots, "only_whole", order=order, intent=fitting))
        args = _arguments(slots, fitting, [number] if number else [])
        args |= {name: value for name, value in known.items() if name in fitting.fields}
        missing = [n for n, one in fitting.fields.items() if one.is_required() and n not in args]
        is_in_time = not (order and fitting.statuses) or number in _eligible(slots, fitting, None)
        if missing and not is_in_time:
            return Step(part, words=say(slots, "too_late", order=order, intent=fitting))
        if missing:
            offered = _eligible(slots, intent, other)[:ORDERS_LISTED]
            return asking(replace(part, intent=fitting), slots, missing[0], args, offered)
        calls.append((fitting.tool or "", args))
    return Step(part, calls)


def asking(part: Part, slots: Slots, field: str, args: dict[str, Any], offered: list[str]) -> Step:
    offered = offered if field == "order_id" else []
    words = say(slots, "ask", intent=part.intent, field=field, args=args, offered=offered)
    awaits = {"intent": part.intent.name, "missing": field, "args": args, "offered": offered}
    return Step(part, words=words, awaits=awaits)


def _look_up(part: Part, reader: IntentReader) -> Step:
    slots, intent = reader.slots.of(part.text), part.intent
    filled = {k: getattr(slots, v[1:]) if v[0] == "$" else v for k, v in intent.args.items()}
    args = {name: value for name, value in filled.items() if value is not None}
    if intent.tool == "search_knowledge":
        return Step(part, [_pages(part, slots)])
    if not intent.pages:
        is_any_order = intent.tool == "get_order" and not args
        return Step(part, [("list_orders" if is_any_order else intent.tool or "", args)])
    numbers = [slots.order] if slots.order else _eligible(slots, intent, None)[:1]
    calls = [(intent.tool or "", {"order_id": number}) for number in numbers]
    step = Step(part, [*calls, _pages(replace(part, text=""), slots)])
    if intent.offers is None:
        return replace(step, words="" if numbers else say(slots, "cannot_see"))
    if numbers and numbers[0] in _eligible(slots, intent, None):
        return _offering(step, reader.intents[intent.offers], {"order_id": numbers[0]}, slots)
    return step


def _offering(step: Step, intent: Intent, args: dict[str, Any], slots: Slots) -> Step:
    awaits = {"intent": intent.name, "missing": "yes", "args": args}
    return replace(step, words=say(slots, "shall_i", intent=intent), awaits=awaits)


def _pages(part: Part, slots: Slots) -> PlannedCall:
    hint = part.intent.pages[slots.briefing.language] if part.intent.pages else ""
    return "search_knowledge", {"query": f"{part.text} {hint}".strip()}


def _arguments(slots: Slots, intent: Intent, numbers: list[str]) -> dict[str, Any]:
    args = arguments_in(slots.text, intent, slots.orders.get(numbers[0]) if numbers else None)
    return ({"order_id": numbers[0]} if numbers else {}) | args


def _orders(slots: Slots, intent: Intent, reader: IntentReader) -> list[str]:
    eligible = _eligible(slots, intent, reader.intents.get(intent.instead or ""))
    return orders_meant(slots, intent, eligible) if "order_id" in intent.fields else []


def _eligible(slots: Slots, intent: Intent, other: Intent | None) -> list[str]:
    """The orders that either intent is for. One whose delivery is never reported may have come."""
    statuses = {*intent.statuses, *(other.statuses if other else ())}
    return [
        order.id
        for order in slots.orders.values()
        if order.status in statuses
        or (order.status == "shipped" and "delivered" in statuses and not order.reports_delivery)
    ]
