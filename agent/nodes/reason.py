"""The reason node: what to say or do next, from the model, the fallback, or code's own words."""

from collections.abc import Generator, Sequence
from dataclasses import asdict
from uuid import uuid4

from langchain_core.messages import AIMessage, AnyMessage, ToolMessage

from regulars.agent.briefing import Briefing
from regulars.agent.llm.asking import Asker
from regulars.agent.llm.choose import BUILT_IN
from regulars.agent.llm.fallback import Fallback
from regulars.agent.metadata import ANSWERED_BY, PENDING, USAGE
from regulars.agent.nodes.recall import Recall
from regulars.agent.prompting.builder import Ending
from regulars.agent.prompting.notices import Closing, Notices
from regulars.agent.state import State
from regulars.agent.steps import Call, Steps
from regulars.memory.messages import Round, rounds, text_of


class Reason:
    """The reason node.

    With no `asker` there is no language model, and the fallback always answers.
    """

    def __init__(
        self,
        asker: Asker | None,
        fallback: Fallback,
        recall: Recall,
        notices: Notices,
        tool_rounds: int,
    ) -> None:
        self._asker = asker
        self._fallback = fallback
        self._recall = recall
        self._notices = notices
        self._tool_rounds = tool_rounds

    def reason(self, state: State) -> Steps:
        messages, briefing = state["messages"], self._recall.briefing(state)
        round_ = rounds(messages)[-1]
        if isinstance(round_[-1], ToolMessage):
            briefing.watch.finished("act")

        closing = self._notices.closing(briefing, round_)
        ending = self._ending(round_, closing)
        if closing and not closing.before:
            answer, model = AIMessage(""), self._last_to_speak(messages)
        else:
            answer, model = yield from self._answer(briefing, messages, ending, closing)

        if not answer.tool_calls:
            words = [briefing.lead, text_of(answer), *([closing.text] if closing else [])]
            built_in = model == BUILT_IN and not closing
            notes = self._notices.footnotes(briefing, round_, " ".join(words), built_in=built_in)
            answer = _ended(answer, briefing.lead, notes, closing)
        briefing.watch.finished("reason")
        answer.response_metadata[USAGE] = asdict(briefing.watch.usage)
        return {"messages": [_signed(answer, model, messages)]}

    def _answer(
        self,
        briefing: Briefing,
        messages: Sequence[AnyMessage],
        ending: Ending | None,
        closing: Closing | None,
    ) -> Generator[Call, AIMessage, tuple[AIMessage, str]]:
        """The next message, and the name of whichever wrote it."""
        if self._asker and not self._fallback.has_the_turn(messages):
            answer = yield from self._asker.ask(briefing, messages, ending)
            if answer:
                return answer, self._asker.name
        if closing and closing.before == "go_on":
            return AIMessage(""), self._last_to_speak(messages)
        answer = yield self._fallback.call(briefing, messages)
        return answer, BUILT_IN

    def _ending(self, round_: Round, closing: Closing | None) -> Ending | None:
        is_capped = sum(isinstance(message, AIMessage) for message in round_) >= self._tool_rounds
        if closing is None or closing.before == "answer":
            return "capped" if is_capped else None
        return "proposed" if closing.before == "go_on" and not is_capped else "closing"

    def _last_to_speak(self, messages: Sequence[AnyMessage]) -> str:
        """The name that code's own words go under: whoever made the call that they are about."""
        names = (m.response_metadata.get(ANSWERED_BY) for m in reversed(messages))
        return next(filter(None, names), self._asker.name if self._asker else BUILT_IN)


def _ended(
    answer: AIMessage, lead: str, notes: Sequence[str], closing: Closing | None
) -> AIMessage:
    """The answer after its lead, and before the footnotes and closing. A question comes last."""
    if not (lead or notes or closing):
        return answer
    asks = bool(closing and closing.pending)
    last = [closing.text] if closing else []
    words = [lead, text_of(answer), *([*notes, *last] if asks else [*last, *notes])]
    pending = {PENDING: closing.pending} if closing and asks else {}
    return answer.model_copy(
        update={
            "content": "\n\n".join(filter(None, words)),
            "response_metadata": answer.response_metadata | pending,
        }
    )


def _signed(answer: AIMessage, model: str, history: Sequence[AnyMessage]) -> AIMessage:
    """The answer with its model's name and a new id, since a repeated one would overwrite."""
    unique = answer.id and all(message.id != answer.id for message in history)
    return answer.model_copy(
        update={
            "id": answer.id if unique else uuid4().hex,
            "response_metadata": answer.response_metadata | {ANSWERED_BY: model},
        }
    )
