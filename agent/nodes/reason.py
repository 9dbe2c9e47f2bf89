"""The reason node: it decides what to say or do next, by the model, the responder or code."""

from collections.abc import Generator, Sequence
from dataclasses import asdict, dataclass, replace

from langchain_core.messages import AIMessage, AnyMessage, ToolMessage

from regulars.agent.briefing import Briefing
from regulars.agent.checking.held_words import held_text, released, those_holding_text
from regulars.agent.checking.reply_checker import ReplyChecker
from regulars.agent.checking.review import Finding
from regulars.agent.closing import Closing, ClosingWriter
from regulars.agent.metadata import ANSWERED_BY, ASIDE, PENDING, REFUSED, USAGE
from regulars.agent.model.caller import RefusedError
from regulars.agent.model.fallback import Fallback
from regulars.agent.model.repair import with_text
from regulars.agent.model.reply_stream import ReplyStream
from regulars.agent.model.steps import ModelCall, Steps
from regulars.agent.model.words_beside_calls import not_yet_saved, paragraphs
from regulars.agent.nodes.recall import Recall
from regulars.agent.prompting.builder import CallNotes, EndReason
from regulars.agent.situations.situation import FinishedReply, Situation
from regulars.agent.state import State
from regulars.llm.choose import BUILT_IN
from regulars.llm.messages import REASONING, Round, rounds, text_of
from regulars.llm.tool_results import result_of
from regulars.memory.service.reader import MemoryReader
from regulars.tools.toolbox import Toolbox


@dataclass(frozen=True)
class _EarlierText:
    """The text that the model wrote beside its tool calls, earlier in this round."""

    written: list[AIMessage]
    """The tool-calling messages that have text which is not yet in the transcript."""
    kept: list[AIMessage]
    """Those whose text the final reply will begin with."""
    withheld: str
    """Text that the customer has not been shown."""
    findings: Sequence[Finding]
    """The sentences of that text which failed their check."""
    needs_rewriting: bool
    """Whether some text failed its check, or was dropped because its change was refused."""


@dataclass(frozen=True)
class _Release:
    """What became of the text that was held beside tool calls."""

    messages: Sequence[AIMessage] = ()
    """New versions of the messages that held it, with the text that passed."""
    dropped: str = ""
    findings: Sequence[Finding] = ()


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
        """Add the next AI message: either tool calls or the final reply."""
        messages, briefing = state["messages"], self._recall.briefing(state)
        round_ = rounds(messages)[-1]
        if isinstance(round_[-1], ToolMessage):
            briefing.watch.finished("act")
        if briefing.opening and len(round_) == 1:
            ReplyStream().finish(AIMessage(briefing.opening))
        closing = self._closings.closing(briefing, round_)

        release = yield from self._release_held_text(briefing, messages, closing)
        edited: dict[str | None, AnyMessage] = {m.id: m for m in release.messages}
        messages = [edited.get(message.id, message) for message in messages]
        earlier = self._earlier_text(briefing, rounds(messages)[-1], closing, release)
        if closing and not closing.model_task and earlier.needs_rewriting:
            closing = replace(closing, model_task="go_on")

        stream = ReplyStream()
        answer, author = yield from self._next_message(briefing, messages, closing, earlier, stream)
        answer.response_metadata[ANSWERED_BY] = author
        kept = earlier.kept
        if author == BUILT_IN and self._checker:  # the model had no chance to say its text again
            release = yield from self._release_held_text(briefing, messages, closing, failed=True)
            edited |= {message.id: message for message in release.messages}
            messages = [edited.get(message.id, message) for message in messages]
            kept = not_yet_saved(rounds(messages)[-1], self._memory, briefing.caller)

        if answer.tool_calls:
            answer = stream.finish(answer)
        else:
            answer = self._finish_reply(answer, kept, briefing, messages, closing, stream)
            for message in kept:  # its text has moved into the reply
                edited[message.id] = released(with_text(message, "", calls=message.tool_calls))
            for message in those_holding_text(rounds(messages)[-1]):
                edited.setdefault(message.id, released(message))

        briefing.watch.finished("reason")
        answer.response_metadata[USAGE] = asdict(briefing.watch.usage)
        return {"messages": [*edited.values(), answer]}

    # Text written beside earlier tool calls

    def _release_held_text(
        self,
        briefing: Briefing,
        messages: Sequence[AnyMessage],
        closing: Closing | None,
        *,
        failed: bool = False,
    ) -> Generator[ModelCall, AIMessage, _Release]:
        """Check the text that was held until its tool calls ran, and stream what passes.

        Text beside a refused change is dropped, and so is the rest of what went out with a host's
        question. Text beside mere look-ups stays held while the model may yet write an answer of
        its own. If the model has `failed`, code alone checks it.
        """
        round_ = rounds(messages)[-1]
        holders = those_holding_text(round_)
        is_due = failed or closing or not all(map(self._is_read_only, holders))
        if not (self._checker and holders and is_due):
            return _Release()
        unsaved = not_yet_saved(round_, self._memory, briefing.caller)
        dropped = [
            message
            for message in holders
            if self._was_refused(message, round_) or (text_of(message) and message not in unsaved)
        ]
        to_check = [message for message in holders if message not in dropped]
        text = paragraphs(*dict.fromkeys(map(held_text, to_check)))
        reviewer = self._checker.reviewer(briefing, messages, closing.text if closing else "")
        review = reviewer.by_code(text) if failed else (yield from reviewer.in_full(text))
        briefing.held_back.extend(finding.sentence for finding in review.findings)
        if review.start:
            ReplyStream().finish(AIMessage(review.start))
        return _Release(
            [released(m, review.start if [m] == to_check[-1:] else "") for m in holders],
            paragraphs(review.rest, *map(held_text, dropped)),
            review.findings,
        )

    def _earlier_text(
        self, briefing: Briefing, round_: Round, closing: Closing | None, release: _Release
    ) -> _EarlierText:
        """Decide which of the text beside this round's tool calls belongs in the reply."""
        written = not_yet_saved(round_, self._memory, briefing.caller)
        still_true = [message for message in written if not self._was_refused(message, round_)]
        kept = still_true
        if closing is None:
            kept = [message for message in still_true if not self._is_read_only(message)]
        withheld = paragraphs(release.dropped, *map(held_text, those_holding_text(round_)))
        needs_rewriting = bool(release.dropped) or still_true != written
        return _EarlierText(written, kept, withheld, release.findings, needs_rewriting)

    def _is_read_only(self, message: AIMessage) -> bool:
        """Whether the message only looks things up, so that its text is a mere "let me check"."""
        return all(self._toolbox.traits(call["name"]).read_only for call in message.tool_calls)

    def _was_refused(self, message: AIMessage, round_: Round) -> bool:
        """Whether the message proposed a change that was refused. Its text may promise too much."""
        results = [m for m in round_ if isinstance(m, ToolMessage)]
        failed_ids = {m.tool_call_id for m in results if result_of(m).error}
        failed_tools = [call["name"] for call in message.tool_calls if call["id"] in failed_ids]
        return any(self._toolbox.traits(name).proposes for name in failed_tools)

    # Getting the next message

    def _next_message(
        self,
        briefing: Briefing,
        messages: Sequence[AnyMessage],
        closing: Closing | None,
        earlier: _EarlierText,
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
        self, round_: Round, closing: Closing | None, earlier: _EarlierText
    ) -> CallNotes:
        return CallNotes(
            ending=self._ending(round_, closing),
            closing=closing.text if closing else "",
            asks=bool(closing and closing.pending),
            text_beside_calls=[text_of(message) for message in earlier.kept],
            drops_text=earlier.kept != earlier.written,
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

    # Finishing the reply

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
