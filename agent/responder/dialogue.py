"""Planning the steps for a whole message, in the light of the conversation before it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from regulars.agent.closing import says_also
from regulars.agent.consent import AskedChange, read_answer
from regulars.agent.responder.arguments import (
    address_in,
    arguments_in,
    orders_meant,
    picked_by_position,
    value_in_answer,
)
from regulars.agent.responder.cues import find_cue
from regulars.agent.responder.intents import UNKNOWN
from regulars.agent.responder.other_languages import step_without_reading, wants_staff
from regulars.agent.responder.parts import Part, mood_of
from regulars.agent.responder.planning import SEARCHES, Step, step_for, step_for_action, steps_for
from regulars.agent.responder.replies import Reply, say
from regulars.agent.responder.replies.pages import SURE_OF_SUBJECT
from regulars.agent.responder.slots import CONTACT, Slots, calls_in
from regulars.agent.responder.understanding import CONFIDENT_CLAUSE_SCORE, SMALL_TALK, IntentReader
from regulars.agent.situations.hand_off import took_contact_details
from regulars.llm.messages import text_of
from regulars.memory.wordlists.lexicon import MARKERS, has
from regulars.shop.knowledge.search import PassageSearch
from regulars.shop.tickets.hand_offs import has_contact
from regulars.text.locales import Language
from regulars.text.masking import MASK
from regulars.text.sentences import strip_punctuation
from regulars.text.words import normalize_text, terms
from regulars.text.yes_no import is_the_word_yes

_OPENING_CHARACTERS = 40
"""How much of a message's start is searched for something like a yes."""
_SET_PHRASES = {
    "answer.memory_off": "memory_off",
    "answer.memory_on": "memory_on",
    "answer.forget_everything": "forget_everything",
    "chat.try_person": "person",
}
"""The intent of each message that we tell customers to send, in any language."""


def plan(reader: IntentReader, languages: Sequence[Language], pages: PassageSearch) -> list[Step]:
    """Return the steps that serve the customer's newest message."""
    slots = reader.slots
    name = _intent_of_set_phrase(slots.text, languages)
    parts = [Part(slots.text, "request", reader.intents[name])] if name else []
    parts = parts or (reader.parts(slots.text) if slots.is_readable else [])
    if all(part.intent is UNKNOWN for part in parts) and (name := wants_staff(reader)):
        parts = [Part(slots.text, "request", reader.intents[name])]
    if not slots.is_readable:
        return steps_for(parts, reader) or [step_without_reading(slots)]
    if (
        steps := _steps_from_context(parts, reader)
        or _steps_for_amendment(parts, reader)
        or _steps_for_answer(parts, reader)
    ):
        return steps
    parts = [_as_follow_up(parts[0], reader)] if len(parts) == 1 else parts
    if not (slots.in_faq or _is_answered_by_a_page(parts, slots, pages)):
        return steps_for(parts, reader)
    page = Part(slots.text, "question", reader.intents["policy"])
    return steps_for([page, *(part for part in parts if _needs_more(part, slots))], reader)


def _is_answered_by_a_page(parts: list[Part], slots: Slots, pages: PassageSearch) -> bool:
    """Whether a page fits a question better than the intents' examples do."""
    part = parts[0]
    is_remembered = part.intent.name == "recall" and slots.matching_memories
    is_served = is_remembered or part.intent.tool == "search_knowledge" or _needs_more(part, slots)
    if parts[1:] or is_served or not has("question", slots.text):
        return False
    return any(hit.score - 1 > part.score for hit in pages.find(slots.text).hits[:1])


def _needs_more(part: Part, slots: Slots) -> bool:
    """Whether a part must be served even if a page answers it, as a request for a person must."""
    intent = part.intent
    if intent.reads_an_order or intent.name == "orders":
        return bool(slots.order or slots.changed_order or part.score >= SURE_OF_SUBJECT)
    is_for_staff = intent.name in ("person", "complaint")
    return bool(intent.action or is_for_staff or intent.tool == "manage_memory")


def _as_follow_up(part: Part, reader: IntentReader) -> Part:
    """Give a part that only names a new subject, as "and the sweater?" does, the last question."""
    slots = reader.slots
    was_asked_which = any(question["missing"] == "product" for question in slots.awaited)
    is_short = len(terms(part.text)) <= (6 if was_asked_which else 3)
    if not (is_short and (was_asked_which or find_cue("follows_up", part.text))):
        return part
    earlier = [text_of(round_[0]) for round_ in reversed(slots.rounds[-4:-1])]
    text = next((text for text in earlier if not find_cue("follows_up", text)), "")
    last = reader.parts(text)[-1]
    intent = last.intent
    is_its_own = part.intent.tool != "search_products" and part.score >= CONFIDENT_CLAUSE_SCORE
    if intent.reads_an_order and slots.named_orders and not part.intent.action:
        return replace(part, intent=intent, mood="question")
    if is_its_own or not text or intent.tool not in SEARCHES:
        return part
    return Part(part.text, "question", intent, last.score, earlier=text)


def _intent_of_set_phrase(text: str, languages: Sequence[Language]) -> str | None:
    def bare(words: str) -> str:
        return strip_punctuation(normalize_text(words)).lstrip("¿¡")

    typed = bare(text)
    for key, intent in _SET_PHRASES.items():
        if any(bare(one.text(key)) == typed for one in languages if one.has(key)):
            return intent
    return None


def _steps_from_context(parts: list[Part], reader: IntentReader) -> list[Step]:
    """Return the steps for a message whose meaning the context decides, or [] if it does not.

    Examples are contact details that were asked for, proof of an order, and "any news?".
    """
    slots, briefing, text = reader.slots, reader.slots.briefing, reader.slots.text
    whole = Part(text, mood_of(text))
    # The Chinese word means only "I confirm", whereas the English one may agree to anything.
    if is_the_word_yes(text) and not (text.isascii() or slots.awaited):
        return [Step(whole, reply=say("notice.nothing_pending"))]
    if MASK in text and not slots.states_a_fact:
        return [Step(whole, reply=say("responder.error.secret"))]
    if CONTACT in slots.awaited and has_contact(text):
        return [Step(whole, [("create_ticket", {"summary": text, "category": "question"})])]
    awaits_an_argument = any("args" in question for question in slots.awaited)
    if (
        slots.proof
        and slots.unverified_order
        and not (awaits_an_argument or find_cue("street", text))
    ):
        return [step_for(replace(whole, intent=reader.intents["verify"]), reader)]
    if took_contact_details(briefing) and whole.mood != "question":
        return [Step(whole, reply=Reply())]  # a note thanks them
    order_fits_tickets = slots.order in {None, *(ticket.order_id for ticket in briefing.tickets)}
    complains = has("problem", MARKERS["looks_back"].sub(" ", text))
    asks_nothing_else = len(parts) == 1 and not parts[0].intent.cue and not complains
    if briefing.tickets and has("asks_for_news", text) and order_fits_tickets and asks_nothing_else:
        is_of_a_change = parts[0].intent.name == "my_change" and slots.changed_order
        is_of_an_order = is_of_a_change or (slots.order_numbers and slots.order)
        names = ["my_change", "my_tickets"] if is_of_an_order else ["my_tickets"]
        return [step_for(replace(whole, intent=reader.intents[name]), reader) for name in names]
    return []


def _steps_for_amendment(parts: list[Part], reader: IntentReader) -> list[Step]:
    """Return the steps for a message that declined a change only to correct it or add to it."""
    slots, text = reader.slots, reader.slots.text
    settlement = slots.briefing.settlement
    if not settlement.dropped:
        return []
    calls = [*calls_in(slots.rounds[-2:][0]).values()]
    kinds = {proposal.kind for proposal in settlement.proposals}
    by_tool = {i.tool: i for i in reader.intents.values() if i.action and i.action.kind in kinds}
    changes = [(tool, args) for tool, args in calls if tool in by_tool]

    if len(changes) == 1:
        tool, args = changes[0]
        if "address" in args and _corrects_an_address(parts, reader):  # ask for it in full
            part = Part("", "request", by_tool[tool])
            return [step_for_action(part, reader, _without_none(args | {"address": None}))]
    if not find_cue("near_yes", slots.whole_message[:_OPENING_CHARACTERS]):
        return []
    if calls and len(terms(text)) <= 2 and not find_cue("number", text):  # propose it again
        return [Step(Part(text, mood_of(text)), calls)]
    if says_also(slots.whole_message):  # propose it again, along with the new request
        steps = steps_for(parts, reader)
        if any(step.part.intent.action and step.calls for step in steps):
            new_orders = {args.get("order_id") for step in steps for _, args in step.calls}
            repeated = [
                Step(Part("", "request", by_tool[tool]), [(tool, args)])
                for tool, args in changes
                if args.get("order_id") not in new_orders
            ]
            return [*repeated, *steps]
    return []


def _corrects_an_address(parts: list[Part], reader: IntentReader) -> bool:
    """Whether the message gives an address or a house number, and asks for nothing else."""
    slots, text = reader.slots, reader.slots.text
    asks_for_more = any(p.intent.cue for p in parts) or has("question", text) or has("keep", text)
    is_a_number = find_cue("number", text) and len(terms(text)) <= 2
    return bool(is_a_number or find_cue("house", text)) and not (asks_for_more or slots.own_order)


def _without_none(args: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in args.items() if value is not None}


def _steps_for_answer(parts: list[Part], reader: IntentReader) -> list[Step]:
    """Return the steps for an answer to the last reply's question, or [] if it is not one."""
    slots = reader.slots
    if not slots.awaited:
        return []
    reading = read_answer(slots.text, [AskedChange("", slots.awaited[0]["intent"], ())])
    is_a_yes = reading.verdict == "yes" and not slots.briefing.settlement.proposals
    rest = steps_for(reader.parts(reading.rest), reader) if reading.rest else []
    for question in slots.awaited:
        intent, missing = reader.intents.get(question["intent"]), question["missing"]
        if intent is None or missing in ("proof", "contact", "product"):
            continue
        new_args: dict[str, Any] | None = None
        if missing != "yes":
            new_args = _arguments_from_answer(question, parts[0], reader, is_a_yes)
        elif is_a_yes and not intent.action:
            return [step_for(Part(slots.previous, "request", intent), reader), *rest]
        elif is_a_yes:
            new_args = {}
        if new_args is None:
            continue

        part = replace(parts[0], intent=intent)
        if missing in ("order_id", "address") and missing not in new_args:
            part = replace(part, text="")  # or the rejected value would be extracted again
        still_to_ask = [
            step_for_action(
                Part("", "request", reader.intents[other["intent"]]), reader, other["args"]
            )
            for other in slots.awaited
            if other is not question and other["missing"] != "yes"
        ]
        other_steps = rest if is_a_yes else steps_for(parts[1:], reader)
        answered = step_for_action(part, reader, _without_none(question["args"] | new_args))
        return [answered, *still_to_ask, *other_steps]
    if reading.verdict == "no" and not reading.rest:
        return [Step(parts[0], reply=Reply(say("action.declined"), say("responder.agreement")))]
    return []


def _arguments_from_answer(
    question: dict[str, Any], part: Part, reader: IntentReader, is_a_yes: bool
) -> dict[str, Any] | None:
    """Return the arguments that a part gives in answer, or None if it is about something else."""
    slots = reader.slots
    intent, field = reader.intents[question["intent"]], question["missing"]
    offered = question.get("offered", [])
    if part.mood in ("question", "refusal") or (part.intent.cue and part.intent is not intent):
        return None
    details = arguments_in(part.text, intent, None)
    details.pop("reason", None)
    if field == "order_id":
        by_position = picked_by_position(part.text, offered)
        meant = orders_meant(slots.for_text(part.text), intent, offered)
        candidates = [by_position, *meant] if slots.named_orders else [by_position]
        order_id = offered[0] if is_a_yes and len(offered) == 1 else None
        order_id = order_id or next(filter(None, candidates), None)
        if order_id:
            return {field: order_id}
        if "address" in intent.fields and (address_in(part.text) or find_cue("street", slots.text)):
            return details if find_cue("redirects", part.text) else {"address": None}
        return details or None
    is_aside = part.intent.name in SMALL_TALK or has("declines", part.text)
    is_another_request = (
        part.mood == "request"
        and part.score >= CONFIDENT_CLAUSE_SCORE
        and part.intent is not intent
    )
    value = None if is_another_request or is_aside else value_in_answer(field, part.text, intent)
    if field == "address" and not value and find_cue("house", part.text):
        return {}  # it may be the old address, so the customer is asked again
    return (details | ({field: value} if value else {})) or None
