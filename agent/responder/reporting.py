"""Turning the planned steps and their tools' results into the responder's next message."""

from dataclasses import replace
from typing import Any
from uuid import uuid4

from jinja2 import UndefinedError
from langchain_core.messages import AIMessage, ToolMessage

from regulars.agent.responder.cues import find_cue, old_code
from regulars.agent.responder.intents import INTENTS
from regulars.agent.responder.parts import Part
from regulars.agent.responder.planning import PlannedCall, Step, step_asking_for
from regulars.agent.responder.products import product_meant
from regulars.agent.responder.slots import AWAITS, Slots
from regulars.agent.responder.wording import (
    answer_from_memory,
    has_template,
    quote_passages,
    render_reply,
)
from regulars.llm.tool_results import ToolResult, result_of
from regulars.tools.toolbox import Toolbox

UNSURE = "unsure"
"""The metadata key that marks a reply to a message which the responder did not understand."""
_ABOUT_A_PRODUCT = ("goods", "made_of")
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
        any(step.text for step in steps)
        and calls
        and not any(has_template(name) for name, _ in calls)
    ):
        # After proposals alone the closing would end the turn, and the steps' text would be lost.
        # A harmless look-up makes sure that the responder is called again.
        calls.append(("get_ticket", {}))
    return _message_with_calls(calls) if calls else _reply(steps, slots)


def message_after_tools(steps: list[Step], slots: Slots, toolbox: Toolbox) -> AIMessage:
    """Return the reply that reports the tools' results, or a follow-up call if one is needed.

    `steps` is empty if a language model made the calls. A host's tool may have the name of one of
    ours and a result of another shape, which our templates cannot report. Then a person is offered.
    """
    try:
        return _message_after_tools(steps, slots)
    except (AttributeError, LookupError, TypeError, UndefinedError):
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
    if step.part.intent.name not in _ABOUT_A_PRODUCT or "products" not in result:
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
    """Return a step whose text reports one call's result, and asks for anything still needed."""
    tool, args = call
    part = step.part
    result = outcome.data or {"error": "failed"}  # no template can word a host's plain text
    if "error" in result:
        reasons = [reason[old_code(slots.briefing)] for reason in outcome.refused]
        text = render_reply(slots, "error", result=result, why=next(iter(reasons), None), tool=tool)
        field = _FIELD_AT_FAULT.get(result["error"]) or next(iter(result.get("fields", ())), None)
        if field in part.intent.fields:
            question = step_asking_for(
                part, slots, field, {k: v for k, v in args.items() if k != field}, []
            )
            return replace(question, text=f"{text} {question.text}".strip())
        needs_proof = result["error"] in ("guest", "no_match") and slots.unverified_order
        awaits = {"intent": "verify", "missing": "proof"} if needs_proof else None
        return Step(part, text=text, awaits=awaits)
    if tool == "search_knowledge" and "passages" in result:
        text = quote_passages(result["passages"], args["query"], part, slots)
        if (
            not text
            and slots.asks_about_self
            and any(excerpt.fact for excerpt in slots.matching_memories)
        ):
            text = answer_from_memory(slots)
        if not (text or step.text or step.calls[1:]):
            text = render_reply(slots, _nothing_found(part))
        return Step(part, text=text)
    unnamed = [row["why"] for row in result.get("left_out", ()) if "name" not in row]
    if part.intent.name == "made_of" and unnamed:
        return Step(part, text=render_reply(slots, "unsuitable", why=unnamed[0]))
    text = render_reply(slots, tool, result=result, part=part) if has_template(tool) else ""
    awaits = {"intent": "request", "missing": "contact"} if "needs_contact" in result else None
    return Step(part, text=text, awaits=awaits)


def _nothing_found(part: Part) -> str:
    """Return the name of the reply template for a search of the shop's pages that found nothing."""
    if part.intent.name in _ABOUT_A_PRODUCT:
        return "no_product"
    return "other" if part.intent.name == "other" and part.mood != "question" else "no_page"


def _reply(steps: list[Step], slots: Slots) -> AIMessage:
    """Join the steps' texts into the reply, ending with at most one yes-or-no question."""
    staff_offer = render_reply(slots, "offer")  # offers to pass the issue to staff
    is_confirming = slots.is_confirming
    offers = [step for step in steps if step.awaits and step.awaits["missing"] == "yes"]
    questions = [step for step in steps if step.awaits and step not in offers]
    awaits = [step.awaits for step in questions]
    asks_for_an_argument = any(
        "args" in (step.awaits or ()) and staff_offer not in step.text for step in questions
    )
    may_offer = not (is_confirming or asks_for_an_argument)

    texts = [step.text for step in steps if step not in offers]
    lines = dict.fromkeys(line.replace(staff_offer, "").strip() for line in texts)
    text = "\n".join(filter(None, lines))
    if may_offer and offers and offers[0].awaits:
        text = f"{text}\n{offers[0].text}"
        awaits.append(offers[0].awaits)
    elif any(staff_offer in line for line in texts) or not (text or is_confirming):
        if not text:
            text = (
                render_reply(slots, "error", result={"error": "failed"})
                .replace(staff_offer, "")
                .strip()
            )
        text = render_reply(slots, "with_offer", text=text, may_offer=may_offer)
        if may_offer:
            awaits.append({"intent": "pass_on", "missing": "yes"})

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
