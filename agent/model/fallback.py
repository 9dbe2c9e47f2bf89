"""Letting the built-in responder answer, when there is no language model or it cannot."""

from collections.abc import Sequence

from langchain_core.messages import AnyMessage

from regulars.agent.briefing import Briefing
from regulars.agent.metadata import ANSWERED_BY
from regulars.agent.model.steps import ModelCall, streamed_only_to
from regulars.agent.responder import Responder
from regulars.llm.choose import BUILT_IN
from regulars.llm.messages import rounds
from regulars.tools.toolbox import Toolbox


class Fallback:
    """Prepares calls to the built-in responder.

    `standing_in` means that a model is configured, so the responder says that it is standing in.
    """

    def __init__(self, responder: Responder, toolbox: Toolbox, *, standing_in: bool) -> None:
        self._responder = responder
        self._toolbox = toolbox
        self._standing_in = standing_in

    def has_taken_over(self, messages: Sequence[AnyMessage]) -> bool:
        """Whether the responder has already answered in this round, so the model is not retried."""
        return any(m.response_metadata.get(ANSWERED_BY) == BUILT_IN for m in rounds(messages)[-1])

    def in_its_language(self, briefing: Briefing, messages: Sequence[AnyMessage]) -> Briefing:
        """Return the briefing with the language in which the responder answers."""
        return self._responder.in_its_language(briefing, messages)

    def call(self, briefing: Briefing, messages: Sequence[AnyMessage]) -> ModelCall:
        briefing = self.in_its_language(briefing, messages)
        options = {"briefing": briefing, "toolbox": self._toolbox, "standing_in": self._standing_in}
        return ModelCall(self._responder, messages, streamed_only_to(), options)
