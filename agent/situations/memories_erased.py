"""A tool erased memories during this turn, so the customer is shown which."""

from regulars.agent.briefing import Briefing
from regulars.agent.prompting.notices import notice
from regulars.agent.situations.situation import FinishedReply, Situation
from regulars.llm.messages import reported


class MemoriesErased(Situation):
    def note(self, briefing: Briefing, reply: FinishedReply) -> str:
        forgotten = reported(reply.round_, "forgotten_words")
        return notice(briefing.language, "forgotten", words=forgotten) if forgotten else ""
