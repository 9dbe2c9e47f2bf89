"""Situation: the customer has not yet been told that the agent remembers them."""

from regulars.agent.briefing import Briefing
from regulars.agent.metadata import MEMORY_NOTICE_GIVEN
from regulars.agent.prompting.notices import notice
from regulars.agent.situations.situation import FinishedReply, Situation
from regulars.llm.tool_results import results_in
from regulars.tools.privacy import PrivacyResult


class NewCustomer(Situation):
    """Tells a signed-in customer that they are remembered, and how to stop that."""

    def note(self, briefing: Briefing, reply: FinishedReply) -> str:
        """Return the notice once, after the first reply that has no closing."""
        caller = briefing.caller
        is_due = caller.signed_in and not (briefing.memory.consent.told or caller.is_read_only)
        if not is_due or reply.has_closing:
            return ""
        reply.metadata[MEMORY_NOTICE_GIVEN] = True
        knows_already = results_in(reply.round_, PrivacyResult)
        return "" if knows_already else notice(briefing.language, "remembers")
