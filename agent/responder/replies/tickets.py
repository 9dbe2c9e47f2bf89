"""Replies that report tickets."""

from regulars.agent.responder.replies import Reply, ToolData, say
from regulars.agent.responder.slots import Slots


def ticket_opened(result: ToolData, slots: Slots) -> Reply:
    key = "responder.ticket.opened" if result["status"] == "opened" else "responder.ticket.added"
    order = result.get("order_id")
    sentences = [say(f"{key}_for_order" if order else key, ticket=result["ticket_id"], order=order)]
    if result["category"] == "complaint":
        sentences.insert(0, say("responder.ticket.sorry"))
    if result["category"] == "request" and not slots.is_confirming:
        sentences.append(say("responder.ticket.not_changed_yet"))
    if "needs_contact" in result:
        sentences.append(say("notice.leave_contact"))
    return Reply(*sentences)


def ticket_list(result: ToolData, slots: Slots) -> Reply:
    return Reply(below=[*map(_ticket, result["tickets"])] or [say("responder.ticket.none")])


def _ticket(ticket: ToolData) -> Reply:
    key = "responder.ticket.open" if ticket["status"] == "open" else "responder.ticket.closed"
    status = say(key, ticket=ticket["ticket_id"])
    if "staff_replies" not in ticket:
        return status
    _day, _, text = ticket["staff_replies"][-1].partition(" ")
    return Reply(status, say("responder.ticket.staff_wrote", text=text))
