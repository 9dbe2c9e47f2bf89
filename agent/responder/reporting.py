"""Turning the planned steps and their tools' results into the responder's next message."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any
from uuid import uuid4

from langchain_core.messages import AIMessage, ToolMessage

from regulars.agent.responder.cues import find_cue
from regulars.agent.responder.intents import INTENTS
from regulars.agent.responder.other_languages import report_without_reading
from regulars.agent.responder.parts import Part
from regulars.agent.responder.planning import PlannedCall, Step, step_asking_for
from regulars.agent.responder.products import product_meant
from regulars.agent.responder.replies import Reply, ToolData, memories, offer_staff, orders, tickets
from regulars.agent.responder.replies.errors import explain
from regulars.agent.responder.replies.pages import quote_passages
from regulars.agent.responder.replies.products import (
    ABOUT_ONE_PRODUCT,
    product_details,
    search_result,
)
from regulars.agent.responder.slots import AWAITS, CONTACT, PASS_ON, Slots
from regulars.llm.tool_results import ToolResult, result_of
from regulars.shop.catalog.variant_rows import with_plain_rows
from regulars.text.locales import Message
from regulars.tools.toolbox import Toolbox

UNSURE = "unsure"
"""The metadata key that marks a reply to a message which the responder did not understand."""
_REPORTS: dict[str, Callable[[ToolData, Slots], Reply | None]] = {
    "list_orders": orders.order_list,
    "get_order": orders.order_details,
    "track_shipment": orders.tracking,
    "verify_order": orders.verified,
    "create_ticket": tickets.ticket_opened,
    "get_ticket": tickets.ticket_list,
    "remember": memories.remembered,
    "search_memory": memories.all_memories,
    "forget": memories.forgotten,
    "manage_memory": memories.memory_managed,
}
REPORTED_TOOLS = {*_REPORTS, "search_knowledge", "search_products", "get_product"}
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


def first_message(steps: list[Step], slots: Slots) -> AIMessage:
    """Return the turn's first message: the steps' tool calls, or the reply if they have none."""
    calls = [call for step in steps for call in step.calls]
    if (
        any(step.reply for step in steps)
        and calls
        and not any(name in REPORTED_TOOLS for name, _ in calls)
    ):
        # After proposals alone the closing would end the turn, and the steps' text would be lost.
        # A harmless look-up makes sure that the responder is called again.
        calls.append(("get_ticket", {}))
    return _message_with_calls(calls) if calls else _reply(steps, slots)


def message_after_tools(steps: list[Step], slots: Slots, toolbox: Toolbox) -> AIMessage:
    """Return the reply that reports the tools' results, or a follow-up call if one is needed.

    `steps` is empty if a language model made the calls. A host's tool may have the name of one of
    ours and a result of another shape, which we cannot report. Then a person is offered.
    """
    if not slots.is_readable:
        return _reply(report_without_reading(slots, were_own_calls=bool(steps)), slots)
    try:
        return _message_after_tools(steps, slots)
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
        called = [m.name or "" for m in slots.rounds[-1] if isinstance(m, ToolMessage)]
        if not any(map(toolbox.is_host_tool, called)):
            raise
        return _reply([], slots)


def _message_after_tools(steps: list[Step], slots: Slots) -> AIMessage:
    round_ = slots.rounds[-1]
    tool_calls = [call for m in round_ if isinstance(m, AIMessage) for call in m.tool_calls]
    calls = {call["id"]: (call["name"], call["args"]) for call in tool_calls}
    results = [(calls[m.tool_call_id], result_of(m)) for m in round_ if isinstance(m, ToolMessage)]
    if not steps:
        latest_per_tool = {name: (name, args) for name, args in calls.values()}
        part = Part(slots.text, "statement", INTENTS["policy"])
        steps = [Step(part, [*latest_per_tool.values()])]

    reported = []
    for step in steps:
        for call, result in results:
            if call not in step.calls:
                continue
            if follow_up := _next_call(step, call, result.data):
                if follow_up not in calls.values():
                    return _message_with_calls([follow_up])
                call, result = next(pair for pair in results if pair[0] == follow_up)
            reported.append(_report_result(step, call, result, slots.for_text(step.part.text)))
        reported.append(step)
    return _reply(reported, slots)


def _next_call(step: Step, call: PlannedCall, result: dict[str, Any]) -> PlannedCall | None:
    """Return the call that follows a product search, if the customer asked about one product.

    It fetches the product's full listing. If no product matches, the question may be about a
    service, so it searches the shop's pages.
    """
    if step.part.intent.name not in ABOUT_ONE_PRODUCT or "products" not in result:
        return None
    # "This one" is on a page that we cannot see, so no other of its kind may stand in for it.
    accept_same_kind = step.part.intent.name == "goods" and not find_cue("this_one", step.part.text)
    name = product_meant(result, call[1]["query"], accept_same_kind=accept_same_kind)
    if not name and any("name" not in row for row in result.get("left_out", ())):
        return None
    return (
        ("get_product", {"product": name})
        if name
        else ("search_knowledge", {"query": step.part.text})
    )


def _report_result(step: Step, call: PlannedCall, outcome: ToolResult, slots: Slots) -> Step:
    """Return a step whose reply reports one call's result, and asks for anything still needed."""
    tool, args = call
    part, result = step.part, outcome.data
    if not result or "error" in result:  # a host's plain text cannot be worded
        return _report_error(part, call, outcome, slots)
    reply = None
    if tool == "search_knowledge":
        reply = quote_passages(result["passages"], args["query"], part, slots)
        if not reply and slots.asks_about_self and any(e.fact for e in slots.matching_memories):
            reply = memories.answer_from_memory(slots)
        if not (reply or step.reply or step.calls[1:]):
            reply = _nothing_found(part)
    elif tool == "search_products":
        reply = search_result(result, part.intent.name, slots)
    elif tool == "get_product":
        reply = product_details(with_plain_rows(result), part.intent.name, slots)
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


def _nothing_found(part: Part) -> Reply:
    """Return the reply for a search of the shop's pages that found nothing."""
    if part.intent.name in ABOUT_ONE_PRODUCT:
        return offer_staff("responder.product.not_found")
    if part.intent.name == "other" and part.mood != "question":
        return offer_staff("responder.not_understood")
    return offer_staff("responder.page.none")


def _reply(steps: list[Step], slots: Slots) -> AIMessage:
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
    if any(step.part.intent.name == "other" and not step.calls for step in steps):
        metadata[UNSURE] = True
    return AIMessage(text.strip(), response_metadata=metadata)


def _message_with_calls(calls: list[PlannedCall]) -> AIMessage:
    """Return an AI message that makes each distinct call once."""
    distinct = [call for index, call in enumerate(calls) if call not in calls[:index]]
    tool_calls = [
        {"name": name, "args": args, "id": f"call_{uuid4().hex[:16]}"} for name, args in distinct
    ]
    return AIMessage("", tool_calls=tool_calls)
