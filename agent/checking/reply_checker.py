"""Getting a message from the model that is safe to show or to act on."""

import logging
from collections.abc import Generator, Sequence
from dataclasses import replace

from langchain_core.messages import AIMessage, AnyMessage, ToolCall, ToolMessage

from regulars.agent.briefing import Briefing
from regulars.agent.checking.held_text import holding
from regulars.agent.checking.question import ReplyQuestion
from regulars.agent.checking.records import RecordKeeper
from regulars.agent.checking.review import Review, unchecked, whole_sentences
from regulars.agent.checking.reviewer import Reviewer
from regulars.agent.checking.sentence_filter import NO_STREAMING, SentenceFilter
from regulars.agent.checking.written_calls import parse_written_calls
from regulars.agent.metadata import FOUND_AN_ANSWER, SENTENCES_DROPPED
from regulars.agent.model.caller import ModelCaller
from regulars.agent.model.repair import repaired, with_text
from regulars.agent.model.reply_stream import ReplyStream
from regulars.agent.model.steps import ModelCall
from regulars.agent.model.words_beside_calls import without_repeat
from regulars.agent.prompting.builder import CallNotes
from regulars.llm.cut_off import cut_off_reason
from regulars.llm.messages import Round, rounds, text_of
from regulars.llm.tool_results import result_of
from regulars.tools.toolbox import Toolbox

log = logging.getLogger(__name__)

INITIAL_STREAM_DELAY = 0.7
"""Seconds to wait before streaming a draft, in case it begins with reasoning.

It applies from startup until the model's first text shows whether its drafts begin that way.
"""
MOST_DRAFTS = 3
"""The most drafts that are reviewed for one message."""


class ReplyChecker:
    """Asks the model for a draft, checks it, and asks again once for each kind of fault.

    A draft may be empty, be cut off, fail its review, or repeat a failed tool call. With a
    `question`, nothing is shown before the whole draft is reviewed. Without, each sentence is shown
    once code has passed it.
    """

    def __init__(
        self,
        model_caller: ModelCaller,
        toolbox: Toolbox,
        records: RecordKeeper,
        question: ReplyQuestion | None,
        deadline: float,
    ) -> None:
        self.name = model_caller.name
        self._model_caller = model_caller
        self._toolbox = toolbox
        self._records = records
        self._question = question
        self._deadline = deadline
        self._stream_delay: float | None = NO_STREAMING if question else INITIAL_STREAM_DELAY

    def reviewer(
        self, briefing: Briefing, messages: Sequence[AnyMessage], closing: str
    ) -> Reviewer:
        """Return a reviewer of text that is to follow `messages`, and to come before `closing`."""
        records = self._records.records(briefing, messages, closing)
        return Reviewer(records, self._question, briefing.watch.usage)

    def message(
        self,
        briefing: Briefing,
        messages: Sequence[AnyMessage],
        notes: CallNotes,
        stream: ReplyStream,
    ) -> Generator[ModelCall, AIMessage, AIMessage | None]:
        """Return the model's next message, or None if it is unavailable or gives nothing usable.

        `briefing` is what is known for this turn, and `notes` are extra instructions for the model.
        A faulty draft is retried with a note that says what was wrong with it.
        """
        reviewer = self.reviewer(briefing, messages, notes.closing)
        may_say_nothing = notes.ending == "proposed" or bool(notes.text_beside_calls)
        has_failed = was_empty = False
        if last_message := _last_ai_message(messages):
            notes = replace(notes, cut=cut_off_reason(last_message))
        for drafts_left in reversed(range(MOST_DRAFTS)):
            draft, sentence_filter = yield from self._uncut_draft(
                briefing, messages, notes, stream, reviewer
            )
            if draft is None or (draft.tool_calls and not notes.may_call):
                return None

            if calls := _without_failed_repeats(draft.tool_calls, rounds(messages)[-1]):
                shown, held = self._shown_and_held(_complete_text(draft), reviewer)
                held = without_repeat(held, notes.text_beside_calls)
                message = with_text(draft, sentence_filter.message_so_far(shown), calls=calls)
                return holding(message, held)
            if draft.tool_calls:  # each has failed before, so ask for a reply with no calls
                notes = replace(notes, ending="repeated")
                continue

            review = yield from reviewer.in_full(_complete_text(draft))
            briefing.held_back.extend(review.unsupported)
            if not review.passed and not has_failed and drafts_left:
                log.warning("%s is asked again, after: %s.", self.name, _fault_names(review))
                notes = replace(
                    notes, findings=review.findings, wrote_a_call=review.has_written_call
                )
                has_failed = True
            elif review.findings or (review.passed and review.sentences):
                draft.response_metadata |= _metadata_of(review)
                return with_text(draft, sentence_filter.message_so_far(review.supported))
            elif may_say_nothing or (notes.ending == "closing" and not review.passed):
                return with_text(draft, stream.shown)  # the reply has enough without it
            elif was_empty or not review.passed:  # a second fault of its kind
                break
            else:
                was_empty = True
        log.warning("%s gave no usable reply, so the built-in responder answers.", self.name)
        return None

    def _shown_and_held(self, text: str, reviewer: Reviewer) -> tuple[str, str]:
        """Split the text beside tool calls into what is shown now, and what waits for results."""
        if self._question:
            return "", unchecked(text).supported
        review = reviewer.by_code(text)
        return review.start, review.rest

    def _uncut_draft(
        self,
        briefing: Briefing,
        messages: Sequence[AnyMessage],
        notes: CallNotes,
        stream: ReplyStream,
        reviewer: Reviewer,
    ) -> Generator[ModelCall, AIMessage, tuple[AIMessage | None, SentenceFilter]]:
        """Return a draft and the filter that streamed it, retrying once if it is cut off.

        A draft stopped by the provider's content filter is not retried. One that reaches the output
        limit inside its tool calls is accepted, and its last call counts as malformed.

        A model that must answer keeps its tools, since a prompt without them misses the provider's
        cache. If it calls one anyway, it is asked again without them.
        """
        while True:
            sentence_filter = SentenceFilter(
                stream,
                reviewer.by_code,
                self._stream_delay,
                self._deadline,
                notes.text_beside_calls,
            )
            try:
                draft = yield from self._draft(
                    briefing, messages, replace(notes, shown=stream.shown), sentence_filter
                )
            finally:
                sentence_filter.close()
            if draft and draft.tool_calls and not (notes.may_call or notes.hides_tools):
                notes = replace(notes, hides_tools=True)
                continue
            cut = cut_off_reason(draft) if draft else None
            if draft is None or cut is None or (cut == "length" and draft.tool_calls):
                return draft, sentence_filter
            if notes.cut or cut == "filtered":
                return None, sentence_filter
            notes = replace(notes, cut=cut)

    def _draft(
        self,
        briefing: Briefing,
        messages: Sequence[AnyMessage],
        notes: CallNotes,
        sentence_filter: SentenceFilter,
    ) -> Generator[ModelCall, AIMessage, AIMessage | None]:
        """Call the model once, repair its answer, and parse any tool calls written as text."""
        outcome = yield from self._model_caller.ask(briefing, messages, notes, sentence_filter)
        if outcome is None:
            return None
        answer, prompt = outcome
        draft = repaired(answer, messages)
        text = text_of(draft)
        if "</think" in text and "<think" not in text:
            # This model's reasoning looks like an answer until its closing tag.
            self._stream_delay = NO_STREAMING
        elif text and self._stream_delay:
            self._stream_delay = 0  # this model has shown that it starts with its answer
        if draft.tool_calls or cut_off_reason(draft):
            return draft
        calls = parse_written_calls(text, prompt, self._toolbox.get)
        return with_text(draft, "", calls=calls) if calls else draft


def _last_ai_message(messages: Sequence[AnyMessage]) -> AIMessage | None:
    return next((m for m in reversed(rounds(messages)[-1]) if isinstance(m, AIMessage)), None)


def _complete_text(draft: AIMessage) -> str:
    """Return the draft's text, without the unfinished last sentence of one that was cut off."""
    text = text_of(draft)
    if not cut_off_reason(draft):
        return text
    return whole_sentences(f"{text} ")  # a full stop ends a sentence only if a space follows it


def _metadata_of(review: Review) -> dict[str, bool]:
    """Return what a reply keeps of its review. A verdict on dropped sentences no longer holds."""
    if review.findings:
        return {SENTENCES_DROPPED: True}
    return {} if review.found_an_answer is None else {FOUND_AN_ANSWER: review.found_an_answer}


def _fault_names(review: Review) -> str:
    """Name the draft's faults for the log, which must not have its words."""
    return ", ".join(sorted({finding.fault for finding in review.findings})) or "a written call"


def _without_failed_repeats(calls: Sequence[ToolCall], round_: Round) -> list[ToolCall]:
    """Return the calls, except those that have already returned an error in this round.

    A failed call may be tried again once a new call has succeeded, as that may have fixed it.
    """
    error_by_call_id = {
        m.tool_call_id: result_of(m).error for m in round_ if isinstance(m, ToolMessage)
    }
    earlier_calls: list[tuple[str, object]] = []
    failed: list[tuple[str, object]] = []
    for step in (message for message in round_ if isinstance(message, AIMessage)):
        answered = [c for c in step.tool_calls if c["id"] in error_by_call_id]
        outcomes = [((c["name"], c["args"]), error_by_call_id[c["id"] or ""]) for c in answered]
        if any(not error and call not in earlier_calls for call, error in outcomes):
            failed = []
        earlier_calls += [call for call, _ in outcomes]
        failed += [call for call, error in outcomes if error]
    return [call for call in calls if (call["name"], call["args"]) not in failed]
