"""Situation: the model's reply failed its check twice, so sentences were left out of it."""

from regulars.agent.briefing import Briefing
from regulars.agent.metadata import SENTENCES_DROPPED
from regulars.agent.prompting.notices import notice
from regulars.agent.situations.situation import FinishedReply, Situation
from regulars.llm.tool_results import results_in
from regulars.tools.tickets import TicketResult


class UnconfirmedReply(Situation):
    """Says that something could not be confirmed, and offers a person."""

    def note(self, briefing: Briefing, reply: FinishedReply) -> str:
        if SENTENCES_DROPPED not in reply.answer.response_metadata:
            return ""
        tickets = results_in(reply.round_, TicketResult)
        if briefing.caller.is_read_only or any(t.handed_off or t.left_for_staff for t in tickets):
            return notice(briefing.language, "unconfirmed")
        # Beside a request to confirm, a second question would leave a yes in doubt.
        name = "unconfirmed_aside" if reply.pending else "unconfirmed_offer"
        return notice(briefing.language, name)
