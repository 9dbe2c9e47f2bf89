"""Situation: the model's reply failed its check twice, so sentences were left out of it."""

from regulars.agent.briefing import Briefing
from regulars.agent.metadata import SENTENCES_DROPPED
from regulars.agent.responder.slots import AWAITS, PASS_ON
from regulars.agent.situations.situation import FinishedReply, Situation
from regulars.llm.tool_results import results_in
from regulars.text.locales import Message
from regulars.tools.tickets import TicketResult


class UnconfirmedReply(Situation):
    """Says that something could not be confirmed, and offers a person."""

    def note(self, briefing: Briefing, reply: FinishedReply) -> str:
        if SENTENCES_DROPPED not in reply.answer.response_metadata:
            return ""
        language, unconfirmed = briefing.language, Message("notice.unconfirmed")
        if briefing.caller.draft:  # staff will send it as their own words
            return "" if reply.text.strip() else language.show(unconfirmed)
        tickets = results_in(reply.round_, TicketResult)
        if any(ticket.handed_off or ticket.left_for_staff for ticket in tickets):
            return language.show(unconfirmed)
        if reply.pending:  # a second question would leave a yes in doubt
            return language.sentences([unconfirmed, Message("notice.ask_for_a_person")])
        reply.metadata[AWAITS] = [PASS_ON]  # in case of an outage
        return language.sentences([unconfirmed, Message("notice.shall_we_pass_on")])
