"""The reason node: it decides what to say or do next, by the model, the responder or code."""

from collections.abc import Generator, Sequence
from dataclasses import asdict, replace

from langchain_core.messages import AIMessage, AnyMessage, ToolMessage

from regulars.agent.briefing import Briefing
from regulars.agent.checking.beside_calls import EarlierText, TextBesideCalls
from regulars.agent.checking.held_text import held_text
from regulars.agent.checking.reply_checker import ReplyChecker
from regulars.agent.closing import Closing, ClosingWriter
from regulars.agent.language import LanguageChooser
from regulars.agent.metadata import ANSWERED_BY, ASIDE, LANGUAGE, PENDING, REFUSED, USAGE
from regulars.agent.model.caller import RefusedError
from regulars.agent.model.fallback import Fallback
from regulars.agent.model.repair import with_text
from regulars.agent.model.reply_stream import ReplyStream
from regulars.agent.model.steps import ModelCall, Steps, Update
from regulars.agent.model.words_beside_calls import paragraphs
from regulars.agent.nodes.recall import Recall
from regulars.agent.prompting.builder import CallNotes, EndReason
from regulars.agent.situations.situation import FinishedReply, Situation
from regulars.agent.state import State
from regulars.llm.choose import BUILT_IN
from regulars.llm.messages import REASONING, Round, rounds, text_of
from regulars.memory.service.reader import MemoryReader
from regulars.tools.toolbox import Toolbox


class Reason:
    """The reason node.

    If `checker` is None there is no language model, and `fallback` always answers. `tool_rounds`
    limits how many times the model may call tools in one turn.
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
        language_chooser: LanguageChooser,
        tool_rounds: int,
    ) -> None:
        self._checker = checker
        self._fallback = fallback
        self._recall = recall
        self._closings = closings
        self._situations = situations
        self._memory = memory
        self._toolbox = toolbox
        self._language_chooser = language_chooser
        self._tool_rounds = tool_rounds

    def reason(self, state: State) -> Steps:
        """Add the next AI message: either tool calls or the final reply."""
        messages, briefing = state["messages"], self._recall.briefing(state)
        round_ = rounds(messages)[-1]
        if isinstance(round_[-1], ToolMessage):
            briefing.watch.finished("act")
        if briefing.opening and len(round_) == 1:
            ReplyStream().finish(AIMessage(briefing.opening))
        briefing = self._in_the_models_language(briefing, round_)
        closing = self._closings.closing(briefing, round_)

        beside = TextBesideCalls(briefing, messages, self._checker, self._memory, self._toolbox)
        earlier = yield from beside.before_answering(closing)
        if closing and earlier.covers_the_message:
            closing = replace(closing, model_task=None)
        if closing and not closing.model_task and earlier.needs_rewriting:
            closing = replace(closing, model_task="go_on")

        stream = ReplyStream()
        answer, author = yield from self._next_message(
            briefing, beside.messages, closing, earlier, stream
        )
        answer.response_metadata[ANSWERED_BY] = author
        if not closing:
            briefing = self._in_the_models_language(briefing, [round_[0], answer])
        kept = earlier.kept
        if author == BUILT_IN:  # the model had no chance to say its text again
            kept = yield from beside.after_failure(closing)
            briefing = self._fallback.in_its_language(briefing, messages)

        if answer.tool_calls:
            answer = yield from beside.before_calling(answer)
            answer = stream.finish(self._with_notes(answer, briefing, beside.messages))
        else:
            answer = self._finish_reply(answer, kept, briefing, beside.messages, closing, stream)
            beside.finish(kept)

        briefing.watch.finished("reason")
        answer.response_metadata[USAGE] = asdict(briefing.watch.usage)
        update: Update = {"messages": [*beside.edited, answer]}
        # Later steps must count on the same briefing, also in a resumed run, which had no recall.
        return update if briefing is state.get("briefing") else update | {"briefing": briefing}

    def _in_the_models_language(self, briefing: Briefing, round_: Sequence[AnyMessage]) -> Briefing:
        """Let what the model wrote in this round settle a language that is in doubt."""
        written = [
            held_text(message) or text_of(message)
            for message in round_
            if isinstance(message, AIMessage)
            and message.response_metadata.get(ANSWERED_BY) != BUILT_IN
        ]
        old = briefing.language_choice
        new = self._language_chooser.following_the_model(
            old, text_of(round_[0]), paragraphs(*written)
        )
        return briefing if new is old else replace(briefing, language_choice=new)

    # Getting the next message

    def _next_message(
        self,
        briefing: Briefing,
        messages: Sequence[AnyMessage],
        closing: Closing | None,
        earlier: EarlierText,
        stream: ReplyStream,
    ) -> Generator[ModelCall, AIMessage, tuple[AIMessage, str]]:
        """Return the next message and its author's name: the model's, or else the responder's.

        The message is empty if the closing says everything. If the model fails midway, the
        sentences that were already streamed stay at the start of the message.
        """
        if closing and not closing.model_task:
            return AIMessage(""), self._last_author(messages)

        metadata = {}
        if self._checker and not self._fallback.has_taken_over(messages):
            notes = self._call_notes(rounds(messages)[-1], closing, earlier)
            try:
                answer = yield from self._checker.message(briefing, messages, notes, stream)
                if answer:
                    return answer, self._checker.name
            except RefusedError:
                metadata = {REFUSED: True}

        if closing and closing.model_task == "go_on":  # the closing is a whole reply without it
            return AIMessage(stream.shown, response_metadata=metadata), self._last_author(messages)
        answer = yield self._fallback.call(briefing, messages)
        answer.content = paragraphs(stream.shown, text_of(answer))
        answer.response_metadata |= metadata
        return answer, BUILT_IN

    def _call_notes(
        self, round_: Round, closing: Closing | None, earlier: EarlierText
    ) -> CallNotes:
        return CallNotes(
            ending=self._ending(round_, closing),
            closing=closing.text if closing else "",
            asks=bool(closing and closing.pending),
            text_beside_calls=[
                part for m in earlier.kept for part in text_of(m).split("\n\n") if part
            ],
            drops_text=earlier.drops_text,
            withheld=earlier.withheld,
            findings=earlier.findings,
        )

    def _ending(self, round_: Round, closing: Closing | None) -> EndReason | None:
        """Return why the turn is about to end, or None if the model may carry on freely."""
        steps_taken = sum(isinstance(message, AIMessage) for message in round_)
        if steps_taken >= self._tool_rounds:
            return "capped"
        if closing is None or closing.model_task == "answer":
            return None
        return "proposed" if closing.model_task == "go_on" else "closing"

    def _last_author(self, messages: Sequence[AnyMessage]) -> str:
        """Return the author of the latest AI message. Text written by code is credited to it."""
        for message in reversed(messages):
            if author := message.response_metadata.get(ANSWERED_BY):
                return str(author)
        return self._checker.name if self._checker else BUILT_IN

    # Finishing the message

    def _with_notes(
        self, answer: AIMessage, briefing: Briefing, messages: Sequence[AnyMessage]
    ) -> AIMessage:
        """Add the situations' notes to any text that is shown beside the answer's tool calls."""
        text = text_of(answer)
        notes = paragraphs(
            *(s.note_beside_calls(briefing, text, messages) for s in self._situations)
        )
        return (
            with_text(answer, paragraphs(text, notes), calls=answer.tool_calls) if notes else answer
        )

    def _finish_reply(
        self,
        answer: AIMessage,
        kept: Sequence[AIMessage],
        briefing: Briefing,
        messages: Sequence[AnyMessage],
        closing: Closing | None,
        stream: ReplyStream,
    ) -> AIMessage:
        """Stream the end of the reply, and return all of it as one message.

        It consists of the opening, the text of the `kept` messages, the answer, and then the
        situations' notes and the closing.
        """
        already_streamed = paragraphs(briefing.opening, *map(text_of, kept))
        texts = [already_streamed, text_of(answer)]
        if closing:
            texts.append(closing.text)
        pending = closing.pending if closing else None
        written = [m for m in (*kept, answer) if m.response_metadata.get(ANSWERED_BY) != BUILT_IN]
        by_the_model = paragraphs(*map(text_of, written))
        reply = FinishedReply(
            " ".join(texts), by_the_model, answer, messages, pending, closing is not None
        )
        notes = [situation.note(briefing, reply) for situation in self._situations]

        answer.response_metadata |= reply.metadata
        if spoken := briefing.language_choice.spoken:
            answer.response_metadata[LANGUAGE] = spoken
        if closing and closing.model_task == "answer":
            answer.response_metadata[ASIDE] = True
        answer = _with_ending(answer, notes, closing, keeps_reasoning=len(reply.round_) > 1)
        answer = stream.finish(answer)
        answer.content = paragraphs(already_streamed, text_of(answer))
        return answer


def _with_ending(
    answer: AIMessage, notes: Sequence[str], closing: Closing | None, *, keeps_reasoning: bool
) -> AIMessage:
    """Return a copy of the answer, followed by the closing and the notes. A question comes last."""
    metadata = dict(answer.response_metadata)
    if closing is None:
        ending = list(notes)
    elif closing.pending:
        ending = [*notes, closing.text]
        metadata[PENDING] = closing.pending
    else:
        ending = [closing.text, *notes]

    additional_kwargs = dict(answer.additional_kwargs)
    if not keeps_reasoning:
        additional_kwargs.pop(REASONING, None)
    return answer.model_copy(
        update={
            "content": paragraphs(text_of(answer), *ending),
            "response_metadata": metadata,
            "additional_kwargs": additional_kwargs,
        }
    )
