"""What a message means after what was said before it, and the steps for the whole message."""

from dataclasses import replace
from typing import Any

from langchain_core.messages import AIMessage

from regulars.agent.closing import says_also
from regulars.agent.consent import Asked, read_answer
from regulars.agent.prompting.notices import notice
from regulars.agent.responder.arguments import (
    address_in,
    answer_to,
    arguments_in,
    orders_meant,
    picked,
)
from regulars.agent.responder.cues import found
from regulars.agent.responder.parts import Part, mood_of
from regulars.agent.responder.planning import PlannedCall, Step, request, step_for, steps_for
from regulars.agent.responder.understanding import ASIDES, SURE_ALONE, IntentReader
from regulars.agent.responder.wording import say
from regulars.agent.situations.hand_off import took_contact_details
from regulars.memory.wordlists.lexicon import MARKERS, has
from regulars.shop.tickets.hand_offs import has_contact
from regulars.text.masking import MASK
from regulars.text.words import terms

_BESIDE_THE_FAQ = (
    "person",
    "track",
    "order",
    "orders",
    "memory_off",
    "forget_everything",
    "export",
)


def plan(reader: IntentReader) -> list[Step]:
    slots = reader.slots
    parts = reader.parts(slots.text)
    if steps := _settled(parts, reader) or _amending(parts, reader) or _answering(parts, reader):
        return steps
    if not slots.in_faq:
        return steps_for(parts, reader)
    # A question of the FAQ gets its row, beside whatever else it needs done.
    kept = [p for p in parts if p.intent.action or p.intent.name in _BESIDE_THE_FAQ]
    kept = [p for p in kept if slots.orders or p.intent.args.get("order_id") is None]
    return steps_for([Part(slots.text, "question", reader.intents["policy"]), *kept], reader)


def _settled(parts: list[Part], reader: IntentReader) -> list[Step]:
    """The step that the conversation so far settles, whatever the wording."""
    slots, briefing, text = reader.slots, reader.slots.briefing, reader.slots.text
    whole = Part(text, mood_of(text))
    awaits_contact = any(question["missing"] == "contact" for question in slots.awaited)
    if text.strip("。. ") == "确认" and not slots.awaited:
        return [Step(whole, words=notice("zh", "nothing_pending"))]
    if MASK in text and not slots.states_a_fact:
        return [Step(whole, words=say(slots, "secret"))]
    if awaits_contact and has_contact(text):
        return [Step(whole, [("create_ticket", {"summary": text, "category": "question"})])]
    is_a_detail = any("args" in question for question in slots.awaited)
    if slots.proof and slots.unverified_order and not (is_a_detail or found("street", text)):
        return [step_for(replace(whole, intent=reader.intents["verify"]), reader)]
    if took_contact_details(briefing) and whole.mood != "question":
        return [Step(whole, words=say(slots, "contact"))]
    is_its_order = slots.order in {None, *(ticket.order_id for ticket in briefing.tickets)}
    complains = has("problem", MARKERS["looks_back"].sub(" ", text))
    is_all = len(parts) == 1 and not parts[0].intent.cue and not complains
    if briefing.tickets and has("asks_for_news", text) and is_its_order and is_all:
        about = ["order", "my_tickets"] if slots.numbers and slots.order else ["my_tickets"]
        return [step_for(replace(whole, intent=reader.intents[name]), reader) for name in about]
    return []


def _amending(parts: list[Part], reader: IntentReader) -> list[Step]:
    """The steps for a message that dropped a change, but only to correct it or add to it."""
    slots, text = reader.slots, reader.slots.text
    if not slots.briefing.settlement.dropped:
        return []
    made = [c for m in slots.rounds[-2:][0] if isinstance(m, AIMessage) for c in m.tool_calls]
    calls: list[PlannedCall] = [(call["name"], call["args"]) for call in made]
    kinds = {proposal.kind for proposal in slots.briefing.settlement.proposals}
    by_tool = {i.tool: i for i in reader.intents.values() if i.action and i.action.kind in kinds}
    changes = [(name, args) for name, args in calls if name in by_tool]
    is_near_yes = found("near_yes", slots.message[:40])
    if len(changes) == 1 and "address" in changes[0][1] and _corrects_an_address(parts, reader):
        part = Part("", "request", by_tool[changes[0][0]])
        return [request(part, reader, _present(changes[0][1] | {"address": None}))]
    if is_near_yes and calls and len(terms(text)) <= 2 and not found("number", text):
        return [Step(Part(text, mood_of(text)), calls)]
    if is_near_yes and says_also(slots.message):
        steps = steps_for(parts, reader)
        others = {args.get("order_id") for step in steps for _, args in step.calls}
        if any(step.part.intent.action and step.calls for step in steps):
            kept = [(name, args) for name, args in changes if args.get("order_id") not in others]
            return [*(Step(Part("", "request", by_tool[c[0]]), [c]) for c in kept), *steps]
    return []


def _corrects_an_address(parts: list[Part], reader: IntentReader) -> bool:
    """Whether it gives an address, or a number of one, and wants nothing else."""
    slots, text = reader.slots, reader.slots.text
    is_other = any(p.intent.cue for p in parts) or has("question", text) or has("keep", text)
    is_a_number = found("number", text) and len(terms(text)) <= 2
    return bool(is_a_number or found("house", text)) and not (is_other or slots.own_order)


def _present(args: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in args.items() if value is not None}


def _answering(parts: list[Part], reader: IntentReader) -> list[Step]:
    """The steps for an answer to the last reply's question, if the message is one."""
    slots = reader.slots
    if not slots.awaited:
        return []
    reading = read_answer(slots.text, [Asked("", slots.awaited[0]["intent"], ())])
    is_a_yes = reading.verdict == "yes" and not slots.briefing.settlement.proposals
    rest = steps_for(reader.parts(reading.rest), reader) if reading.rest else []
    for question in slots.awaited:
        intent = reader.intents.get(question["intent"])
        if intent is None or question["missing"] in ("proof", "contact"):
            continue
        if question["missing"] == "yes" and is_a_yes and not intent.action:
            return [step_for(Part(slots.previous, "request", intent), reader), *rest]
        part = replace(parts[0], intent=intent)
        given: dict[str, Any] | None = {} if is_a_yes else None
        if question["missing"] != "yes":
            given = _given(question, parts[0], reader, is_a_yes)
        if given is not None:
            if question["missing"] in ("order_id", "address") and question["missing"] not in given:
                part = replace(part, text="")  # or what was left out of `given` is read again
            later = [q for q in slots.awaited if q is not question and q["missing"] != "yes"]
            queued = [(Part("", "request", reader.intents[q["intent"]]), q["args"]) for q in later]
            steps = [request(one, reader, args) for one, args in queued]
            others = rest if is_a_yes else steps_for(parts[1:], reader)
            return [request(part, reader, _present(question["args"] | given)), *steps, *others]
    if reading.verdict == "no" and not reading.rest:
        return [Step(parts[0], words=say(slots, "declined"))]
    return []


def _given(
    question: dict[str, Any], part: Part, reader: IntentReader, yes: bool
) -> dict[str, Any] | None:
    """The arguments that a part gives in answer. None if it is about something else."""
    intent, field, slots = reader.intents[question["intent"]], question["missing"], reader.slots
    offered = question.get("offered", [])
    if part.mood in ("question", "refusal") or (part.intent.cue and part.intent is not intent):
        return None
    details = arguments_in(part.text, intent, None)
    details.pop("reason", None)
    if field == "order_id":
        chosen = [picked(part.text, offered), *orders_meant(slots.of(part.text), intent, offered)]
        number = offered[0] if yes and len(offered) == 1 else None
        number = number or next(filter(None, chosen if slots.named else chosen[:1]), None)
        if number:
            return {field: number}
        if "address" in intent.fields and (address_in(part.text) or found("street", slots.text)):
            return details if found("redirects", part.text) else {"address": None}
        return details or None
    is_aside = part.intent.name in ASIDES[:5] or has("declines", part.text)
    is_elsewhere = part.mood == "request" and part.score >= SURE_ALONE and part.intent is not intent
    value = None if is_elsewhere or is_aside else answer_to(field, part.text, intent)
    if field == "address" and not value and found("house", part.text):
        return {}  # the old one, perhaps, so they are asked again
    return (details | ({field: value} if value else {})) or None
