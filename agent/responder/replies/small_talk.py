"""Replies to the intents that call no tool."""

from regulars.agent.responder.replies import Reply, offer_staff, say
from regulars.agent.responder.replies.memories import greeting
from regulars.agent.responder.slots import Slots

LONGEST_QUOTE = 300


def reply_to(intent: str, slots: Slots) -> Reply:
    """Return the reply to an intent. Most have one message, which is named after them."""
    match intent:
        case "greeting":
            return greeting(slots)
        case "repeat" if slots.previous:
            return say("responder.you_wrote", text=slots.previous[:LONGEST_QUOTE])
        case "identity" if slots.is_a_draft:  # staff will send it as their own words
            return say("responder.can_help")
        case "for_staff":
            return offer_staff("responder.for_staff")
    return say(f"responder.{intent}")
