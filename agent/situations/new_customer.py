"""The customer has not yet been told that the agent remembers them, and how to stop that."""

from regulars.agent.briefing import Briefing
from regulars.agent.metadata import TOLD
from regulars.agent.prompting.notices import notice
from regulars.agent.situations.situation import FinishedReply, Situation
from regulars.llm.tool_results import results_in
from regulars.tools.privacy import PrivacyResult


class NewCustomer(Situation):
    def note(self, briefing: Briefing, reply: FinishedReply) -> str:
        """Tell them once, after a reply that does not end with code's own question or outcome."""
        caller = briefing.caller
        is_due = caller.signed_in and not (briefing.memory.consent.told or caller.is_read_only)
        if not is_due or reply.has_closing:
            return ""
        reply.metadata[TOLD] = True
        knows_already = results_in(reply.round_, PrivacyResult)
        return "" if knows_already else notice(briefing.language, "remembers")
