"""Situation: a tool erased memories during this turn."""

from regulars.agent.briefing import Briefing
from regulars.agent.situations.situation import FinishedReply, Situation
from regulars.llm.tool_results import results_in
from regulars.memory.tools.results import ForgetResult


class MemoriesErased(Situation):
    """Shows the customer which memories were erased."""

    def note(self, briefing: Briefing, reply: FinishedReply) -> str:
        results = results_in(reply.round_, ForgetResult)
        forgotten = [words for result in results for words in result.forgotten_words]
        if not forgotten:
            return ""
        lines = (f"- {words}" for words in forgotten)
        return "\n".join([briefing.language.text("notice.forgotten"), *lines])
