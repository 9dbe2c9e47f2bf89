"""Replies that explain a tool's error."""

from regulars.agent.responder.replies import Reply, ToolData, offer_staff, say
from regulars.agent.responder.replies.orders import item_names
from regulars.agent.responder.slots import Slots
from regulars.llm.tool_results import ToolResult
from regulars.text.locales import Chosen, Either, Message, shipped

NOT_UNDERSTOOD = offer_staff("responder.not_understood")


def explain(outcome: ToolResult, tool: str, args: ToolData, slots: Slots) -> Reply:
    """Say why a call failed. Most errors have a message of their name."""
    result, error = outcome.data, outcome.error
    if outcome.refused:
        return _refusal(outcome)
    match error:
        case "not_found" if tool == "forget":
            error = "no_such_memory"
        case "guest" | "no_orders" | "not_found":
            return _no_order(outcome, slots)
        case "only_a_draft":
            return looking_into_it(slots)
        case "sign_in":
            return sign_in(slots)
        case "which_variant" if not result["in_stock"]:
            error = "no_variant"
        case "no_such_method" if not result["methods"]:
            error = "failed"
    if not shipped().has(f"responder.error.{error}"):
        error = "failed"
    message = Message(f"responder.error.{error}", **_details(error, result, args, slots))
    return Reply(message, offers_staff=error in ("failed", "locked"))


def sign_in(slots: Slots) -> Reply:
    """Say that only the signed-in buyer can change an order."""
    key = "responder.error.unlinked" if slots.is_unlinked else "responder.error.sign_in"
    return offer_staff(key)


def looking_into_it(slots: Slots) -> Reply:
    """Return a draft that staff can send on a ticket when we have nothing better."""
    draft = slots.briefing.caller.draft
    return say("notice.looking_into_it", ticket=draft and draft.ticket_id)


def _details(error: str | None, result: ToolData, args: ToolData, slots: Slots) -> ToolData:
    """Return the values of the placeholders in an error's message."""
    match error:
        case "too_many":
            return {"order": result["order_id"], "left": result["left"]}
        case "no_such_item":
            names = item_names(args.get("order_id", ""), slots)
            return {"items": names or [line["item"] for line in result["items"]]}
        case "which_variant":
            return {"choices": Either([*result["in_stock"].values()])}
        case "no_such_method":
            return {"methods": Either([method["name"] for method in result["methods"]])}
    return {name: Message(f"answer.{name}") for name in ("memory_on", "forget_everything")}


def _no_order(outcome: ToolResult, slots: Slots) -> Reply:
    """Say that we see no such order, and how they can show it to us."""
    if slots.is_a_draft and outcome.error == "guest":
        return say("responder.error.which_order")
    if slots.is_unlinked and not slots.is_a_draft:
        return Reply(say("responder.error.unlinked"), say("responder.error.or_verify"))
    days = outcome.data.get("only_sees_days")
    limit = say("responder.error.only_sees", count=days) if days else None
    return Reply(say(f"responder.error.{outcome.error}"), limit)


def _refusal(outcome: ToolResult) -> Reply:
    order, why = outcome.order_id, Chosen(outcome.refused[0])
    sorry = say("responder.action.refused", order=order) if order else None
    is_on_its_way = outcome.data.get("reason") == "already_shipped"
    advice = say("responder.action.return_it_later") if is_on_its_way else None
    return Reply(sorry, why, advice, offers_staff=True)
