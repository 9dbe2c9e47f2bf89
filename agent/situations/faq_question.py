"""Situation: the message is a question from the shop's FAQ, word for word."""

from collections.abc import Sequence

from langchain_core.messages import AnyMessage

from regulars.agent.briefing import Briefing, Effect
from regulars.agent.consent.answers import newest_message_text
from regulars.agent.situations.situation import Situation
from regulars.shop.knowledge.search import PassageSearch

_INSTRUCTION = (
    "The shop's FAQ has this very question. Call search_knowledge for its answer, and still do"
    " what they ask."
)


class FaqQuestion(Situation):
    """Tells the model to look up the FAQ's answer."""

    def __init__(self, pages: PassageSearch) -> None:
        self._pages = pages

    def detect(self, briefing: Briefing, messages: Sequence[AnyMessage]) -> Effect | None:
        return Effect(_INSTRUCTION) if self._pages.asked_in(newest_message_text(messages)) else None
