"""Turning the planned steps and their tools' results into the responder's next message."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any
from uuid import uuid4

from langchain_core.messages import AIMessage

from regulars.agent.responder.intents import INTENTS
from regulars.agent.responder.parts import Part
from regulars.agent.responder.planning import SEARCHES, Step, step_asking_for
from regulars.agent.responder.replies import Reply, ToolData, memories, offer_staff, orders, tickets
from regulars.agent.responder.replies.errors import NOT_UNDERSTOOD, explain
from regulars.agent.responder.replies.pages import quote_passages
from regulars.agent.responder.replies.products import prices, search_result
from regulars.agent.responder.slots import AWAITS, CONTACT, PASS_ON, PlannedCall, Slots
from regulars.llm.tool_results import ToolResult
from regulars.text.locales import Message

UNSURE = "unsure"
"""The metadata key that marks a reply to a message which the responder did not understand."""
_REPORTS: dict[str, Callable[[ToolData, Slots], Reply | None]] = {
    "list_orders": orders.order_list,
    "get_order": orders.order_details,
    "track_shipment": orders.tracking,
    "verify_order": orders.verified,
    "search_products": search_result,
    "get_product": prices,
    "create_ticket": tickets.ticket_opened,
    "get_ticket": tickets.ticket_list,
    "remember": memories.remembered,
    "search_memory": memories.all_memories,
    "forget": memories.forgotten,
    "manage_memory": memories.memory_managed,
}
REPORTED_TOOLS = {*_REPORTS, "search_knowledge"}
"""The tools whose results the responder words. The closing reports changes and hand-offs."""
_FIELD_AT_FAULT = {
    "bad_address": "address",
    "bad_email": "email",
    "bad_tax_number": "tax_number",
    "no_such_item": "items",
    "no_such_method": "payment_method",
    "which_variant": "new_items",
}
"""For a tool's error code, the argument to ask the customer for again."""


def next_message(steps: list[Step], slots: Slots, *, has_begun: bool) -> AIMessage:
    """Return the steps' calls that are yet to be made, or else the reply that reports them all."""
    made = [call for call, _ in slots.results]
    calls = [call for step in steps for call in step.calls if call not in made]
    if has_begun:  # anything else was done at the start, and must not be done twice
        calls = [call for call in calls if call[0] in ("get_product", *SEARCHES)]
    is_all_proposals = calls and not any(name in REPORTED_TOOLS for name, _ in calls)
    if is_all_proposals and any(step.reply for step in steps):
        # After proposals alone the closing would end the turn, and the steps' text would be lost.
        # A harmless look-up makes sure that the responder is called again.
        calls.append(("get_ticket", {}))
    if calls:
        return _message_with_calls(calls)
    reported = []
    for step in steps:
        results = [(call, result) for call, result in slots.results if call in step.calls]
        reported += [*(_report_result(step, *pair, slots) for pair in results), step]
    return reply_of(reported, slots)


def step_for_models_calls(slots: Slots) -> Step:
    """Return a step that reports a failed model's last call of each tool."""
    latest = {call[0]: call for call, _ in slots.results}
    return Step(Part(slots.text, "question", INTENTS["policy"]), [*latest.values()])


def _report_result(step: Step, call: PlannedCall, outcome: ToolResult, slots: Slots) -> Step:
    """Return a step whose reply reports one call's result, and asks for anything still needed."""
    tool = call[0]
    part, result, slots = step.part, outcome.data, slots.for_text(step.part.text)
    if not result or "error" in result:  # a host's plain text cannot be worded
        return _report_error(part, call, outcome, slots)
    reply = None
    if tool == "search_knowledge":
        reply = quote_passages(outcome, part, slots)
        if not (reply or step.reply or step.calls[1:]):
            reply = offer_staff("responder.page.none")
    elif tool in _REPORTS:
        reply = _REPORTS[tool](result, slots)
    return Step(part, reply=reply, awaits=CONTACT if "needs_contact" in result else None)


def _report_error(part: Part, call: PlannedCall, outcome: ToolResult, slots: Slots) -> Step:
    """Return a step that explains an error, and asks again for any argument that caused it."""
    tool, args = call
    reply = explain(outcome, tool, args, slots)
    missing = next(iter(outcome.data.get("fields", ())), None)
    field = _FIELD_AT_FAULT.get(outcome.error or "", missing)
    if field and field in part.intent.fields:
        other_args = {name: value for name, value in args.items() if name != field}
        question = step_asking_for(part, slots, field, other_args, [])
        return replace(question, reply=Reply(reply, question.reply))
    needs_proof = outcome.error in ("guest", "no_match") and slots.unverified_order
    awaits = {"intent": "verify", "missing": "proof"} if needs_proof else None
    return Step(part, reply=reply, awaits=awaits)


def reply_of(steps: list[Step], slots: Slots) -> AIMessage:
    """Join the steps' replies into one, ending with at most one yes-or-no question."""
    language = slots.language
    offers = [step for step in steps if step.awaits and step.awaits["missing"] == "yes"]
    questions = [step for step in steps if step.awaits and step not in offers]
    awaits = [step.awaits for step in questions]
    asks_for_an_argument = any(
        "args" in (step.awaits or ()) and step.reply and not step.reply.offers_staff
        for step in questions
    )
    may_offer = not (slots.is_confirming or asks_for_an_argument)

    replies = [step.reply for step in steps if step.reply and step not in offers]
    if not (replies or offers or slots.is_confirming):
        replies = [offer_staff("responder.error.failed")]
    text = "\n".join(filter(None, dict.fromkeys(map(language.show, replies))))
    if may_offer and offers:
        text = f"{text}\n{language.show(offers[0].reply)}"
        awaits.append(offers[0].awaits)
    elif any(reply.offers_staff for reply in replies) and not slots.briefing.caller.is_read_only:
        ending = "notice.shall_we_pass_on" if may_offer else "notice.ask_for_a_person"
        text = language.sentences([text, Message(ending)])
        if may_offer:
            awaits.append(PASS_ON)

    metadata: dict[str, Any] = {AWAITS: awaits} if awaits else {}
    if NOT_UNDERSTOOD in replies:
        metadata[UNSURE] = True
    return AIMessage(text.strip(), response_metadata=metadata)


def _message_with_calls(calls: list[PlannedCall]) -> AIMessage:
    """Return an AI message that makes each distinct call once."""
    distinct = [call for index, call in enumerate(calls) if call not in calls[:index]]
    tool_calls = [
        {"name": name, "args": args, "id": f"call_{uuid4().hex[:16]}"} for name, args in distinct
    ]
    return AIMessage("", tool_calls=tool_calls)
