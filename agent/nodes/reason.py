"""The reason node: what to say or do next, from the model, the fallback, or code's own words."""

from collections.abc import Generator, Sequence
from dataclasses import asdict, replace

from langchain_core.messages import AIMessage, AnyMessage, ToolMessage

from regulars.agent.briefing import Briefing
from regulars.agent.checking.reply_checker import ReplyChecker
from regulars.agent.closing import Closing, ClosingWriter
from regulars.agent.metadata import ANSWERED_BY, ASIDE, PENDING, REFUSED, USAGE
from regulars.agent.model.caller import RefusedError
from regulars.agent.model.fallback import Fallback
from regulars.agent.model.repair import with_text
from regulars.agent.model.reply_stream import ReplyStream
from regulars.agent.model.steps import ModelCall, Steps
from regulars.agent.model.words_beside_calls import not_yet_saved, paragraphs
from regulars.agent.nodes.recall import Recall
from regulars.agent.prompting.builder import CallNotes, Ending
from regulars.agent.situations.situation import FinishedReply, Situation
from regulars.agent.state import State
from regulars.llm.choose import BUILT_IN
from regulars.llm.messages import REASONING, Round, rounds, text_of
from regulars.llm.tool_results import result_of
from regulars.memory.service.reader import MemoryReader
from regulars.tools.toolbox import Toolbox


class Reason:
    """The reason node.

    With no `checker` there is no language model, and the fallback always answers.
    """

    def __init__(
        self,
        checker: ReplyChecker | None,
        fallback: Fallback,
        recall: Recall,
        closings: ClosingWriter,
        situations: Sequence[Situation],
        memory: MemoryReader,
        toolbox: Toolbox,
        tool_rounds: int,
    ) -> None:
        self._checker = checker
        self._fallback = fallback
        self._recall = recall
        self._closings = closings
        self._situations = situations
        self._memory = memory
        self._toolbox = toolbox
        self._tool_rounds = tool_rounds

    def reason(self, state: State) -> Steps:
        messages, briefing = state["messages"], self._recall.briefing(state)
        round_ = rounds(messages)[-1]
        if isinstance(round_[-1], ToolMessage):
            briefing.watch.finished("act")

        if briefing.opening and len(round_) == 1:
            ReplyStream().finish(AIMessage(briefing.opening))

        closing, withheld = self._closings.closing(briefing, round_), ""
        changed: dict[str | None, AnyMessage] = {}
        if self._checker and (released := self._checker.release(briefing, messages)):
            changed[released.message.id], withheld = released.message, released.withheld
            messages = [changed.get(message.id, message) for message in messages]
            round_ = rounds(messages)[-1]
            if released.passed:
                ReplyStream().finish(AIMessage(released.passed))

        spoken, stream = not_yet_saved(round_, self._memory, briefing.caller), ReplyStream()
        standing = [m for m in spoken if not self._was_refused(m, round_)]
        kept = standing if closing else [m for m in standing if not self._is_read_only(m)]
        if (withheld or standing != spoken) and closing and not closing.before:
            closing = replace(closing, before="go_on")
        if closing and not closing.before:
            answer, model = AIMessage(""), self._last_to_speak(messages)
        else:
            call_notes = CallNotes(
                self._ending(round_, closing),
                closing.text if closing else "",
                asks=bool(closing and closing.pending),
                kept=[*map(text_of, kept)],
                drops_words=kept != spoken,
                withheld=withheld,
            )
            answer, model = yield from self._answer(briefing, messages, closing, call_notes, stream)
        if model == BUILT_IN:
            kept = spoken  # the model has had no chance to say them again

        earlier = paragraphs(briefing.opening, *map(text_of, kept))  # all of it has been streamed
        if not answer.tool_calls:
            answer = self._with_notes(answer, earlier, briefing, round_, closing)
        answer.response_metadata[ANSWERED_BY] = model
        answer = stream.finish(answer)
        if not answer.tool_calls:
            answer.content = paragraphs(earlier, text_of(answer))
            changed |= {m.id: with_text(m, "", calls=m.tool_calls) for m in kept}
        briefing.watch.finished("reason")
        answer.response_metadata[USAGE] = asdict(briefing.watch.usage)
        return {"messages": [*changed.values(), answer]}

    def _with_notes(
        self,
        answer: AIMessage,
        earlier: str,
        briefing: Briefing,
        round_: Round,
        closing: Closing | None,
    ) -> AIMessage:
        words = [earlier, text_of(answer), *([closing.text] if closing else [])]
        pending = closing.pending if closing else None
        reply = FinishedReply(" ".join(words), round_, pending, has_closing=closing is not None)
        notes = [situation.note(briefing, reply) for situation in self._situations]
        answer.response_metadata |= reply.metadata
        if closing and closing.before == "answer":
            answer.response_metadata[ASIDE] = True
        return _ended(answer, notes, closing, keeps_reasoning=len(round_) > 1)

    def _is_read_only(self, message: AIMessage) -> bool:
        """Whether its words are only a "let me check", which the model's answer replaces."""
        return all(self._toolbox.traits(call["name"]).read_only for call in message.tool_calls)

    def _was_refused(self, message: AIMessage, round_: Round) -> bool:
        """Whether a change that it proposed was refused, so that its words may promise too much."""
        results = [m for m in round_ if isinstance(m, ToolMessage)]
        refused = {m.tool_call_id for m in results if result_of(m).error}
        names = [call["name"] for call in message.tool_calls if call["id"] in refused]
        return any(self._toolbox.traits(name).proposes for name in names)

    def _answer(
        self,
        briefing: Briefing,
        messages: Sequence[AnyMessage],
        closing: Closing | None,
        call_notes: CallNotes,
        stream: ReplyStream,
    ) -> Generator[ModelCall, AIMessage, tuple[AIMessage, str]]:
        """The next message, and the name of whichever wrote it.

        If the model fails part of the way, the sentences that were streamed stay at its start.
        """
        marks = {}
        if self._checker and not self._fallback.has_the_turn(messages):
            try:
                if answer := (
                    yield from self._checker.message(briefing, messages, call_notes, stream)
                ):
                    return answer, self._checker.name
            except RefusedError:
                marks = {REFUSED: True}
        if closing and closing.before == "go_on":
            return AIMessage(stream.shown, response_metadata=marks), self._last_to_speak(messages)
        answer = yield self._fallback.call(briefing, messages)
        answer.content = paragraphs(stream.shown, text_of(answer))
        answer.response_metadata |= marks
        return answer, BUILT_IN

    def _ending(self, round_: Round, closing: Closing | None) -> Ending | None:
        is_capped = sum(isinstance(message, AIMessage) for message in round_) >= self._tool_rounds
        if closing is None or closing.before == "answer":
            return "capped" if is_capped else None
        if is_capped:
            return "capped"
        return "proposed" if closing.before == "go_on" else "closing"

    def _last_to_speak(self, messages: Sequence[AnyMessage]) -> str:
        """The name that code's own words go under: whoever made the call that they are about."""
        names = (m.response_metadata.get(ANSWERED_BY) for m in reversed(messages))
        return next(filter(None, names), self._checker.name if self._checker else BUILT_IN)


def _ended(
    answer: AIMessage, notes: Sequence[str], closing: Closing | None, *, keeps_reasoning: bool
) -> AIMessage:
    """The answer with the notes and the closing words after it. A question comes last."""
    asks = bool(closing and closing.pending)
    last = [closing.text] if closing else []
    words = [text_of(answer), *([*notes, *last] if asks else [*last, *notes])]
    pending = {PENDING: closing.pending} if closing and asks else {}
    return answer.model_copy(
        update={
            "content": paragraphs(*words),
            "response_metadata": answer.response_metadata | pending,
            "additional_kwargs": {
                k: v
                for k, v in answer.additional_kwargs.items()
                if keeps_reasoning or k != REASONING
            },
        }
    )
