"""Getting a message from the model that is safe to show or to act on."""

import logging
from collections.abc import Generator, Sequence
from dataclasses import replace

from langchain_core.messages import AIMessage, AnyMessage, ToolCall, ToolMessage

from regulars.agent.briefing import Briefing
from regulars.agent.checking.claims import TurnEvidence
from regulars.agent.checking.held_words import ReleasedText, held_text_metadata, release_held_text
from regulars.agent.checking.review import Review, review, whole_sentences
from regulars.agent.checking.sentence_filter import NO_STREAMING, SentenceFilter
from regulars.agent.checking.written_calls import parse_written_calls
from regulars.agent.metadata import HELD_TEXT
from regulars.agent.model.caller import ModelCaller
from regulars.agent.model.repair import repaired, with_text
from regulars.agent.model.reply_stream import ReplyStream
from regulars.agent.model.steps import ModelCall
from regulars.agent.prompting.builder import CallNotes, EndReason
from regulars.agent.prompting.notices import notice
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

    A draft may be empty, be cut off, make a false claim, or repeat a failed tool call.
    """

    def __init__(self, model_caller: ModelCaller, toolbox: Toolbox, deadline: float) -> None:
        self.name = model_caller.name
        self._model_caller = model_caller
        self._toolbox = toolbox
        self._deadline = deadline
        self._stream_delay: float | None = INITIAL_STREAM_DELAY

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
        evidence = TurnEvidence(briefing, messages, self._toolbox)
        end_reason = notes.ending  # as given: a retry may change the one in `notes`
        was_empty = False
        if last_message := _last_ai_message(messages):
            notes = replace(notes, cut=cut_off_reason(last_message))
        for _ in range(MOST_DRAFTS):
            draft, sentence_filter = yield from self._uncut_draft(
                briefing, messages, notes, stream, evidence
            )
            if draft is None or (draft.tool_calls and not notes.may_call):
                return None

            draft_text = _complete_text(draft)
            reviewed = review(draft_text, evidence.find_false_claim)
            current_round = rounds(messages)[-1]
            if calls := _without_failed_repeats(draft.tool_calls, current_round):
                # Any text from the first claim on is not shown before the calls have run.
                calls_host_tool = any(self._toolbox.is_host_tool(call["name"]) for call in calls)
                draft.response_metadata |= held_text_metadata(
                    draft_text, reviewed, calls_host_tool=calls_host_tool
                )
                return with_text(draft, sentence_filter.message_so_far(reviewed.text), calls=calls)
            if draft.tool_calls:  # each has failed before, so ask for a reply with no calls
                notes = replace(notes, ending="repeated", unsupported=None)
            elif reviewed.unsupported and not notes.unsupported:  # its first such fault
                log.warning("%s is asked again, after a %s.", self.name, _fault_name(reviewed))
                notes = replace(notes, unsupported=reviewed.unsupported)
            elif text := _final_text(reviewed, briefing, end_reason):
                return with_text(draft, sentence_filter.message_so_far(text))
            elif _closing_is_enough(reviewed, end_reason):
                return with_text(draft, stream.shown)  # keep only what was already streamed
            elif was_empty or reviewed.unsupported:  # a second fault of its kind
                break
            else:  # the first empty draft
                was_empty = True
        log.warning("%s gave no usable reply, so the built-in responder answers.", self.name)
        return None

    def check_held_text(
        self, briefing: Briefing, messages: Sequence[AnyMessage]
    ) -> ReleasedText | None:
        """Check any text that was held beside the last tool calls, now that they have run."""
        last_message = _last_ai_message(messages)
        if last_message is None or HELD_TEXT not in last_message.response_metadata:
            return None
        return release_held_text(
            last_message, TurnEvidence(briefing, messages, self._toolbox).find_false_claim
        )

    def _uncut_draft(
        self,
        briefing: Briefing,
        messages: Sequence[AnyMessage],
        notes: CallNotes,
        stream: ReplyStream,
        evidence: TurnEvidence,
    ) -> Generator[ModelCall, AIMessage, tuple[AIMessage | None, SentenceFilter]]:
        """Return a draft and the filter that streamed it, retrying once if it is cut off.

        A draft stopped by the provider's content filter is not retried. One that reaches the output
        limit inside its tool calls is accepted, and its last call counts as malformed.
        """
        while True:
            sentence_filter = SentenceFilter(
                stream,
                evidence.find_false_claim,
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


def _closing_is_enough(reviewed: Review, end_reason: EndReason | None) -> bool:
    """Whether the closing that code adds can serve as the reply, when a draft has no usable text.

    With "proposed" the model was told that it may say nothing. With "closing" it had results to
    report, so an empty draft is retried, but one that still fails its review is given up.
    """
    return end_reason == "proposed" or (
        end_reason == "closing" and reviewed.unsupported is not None
    )


def _final_text(reviewed: Review, briefing: Briefing, end_reason: EndReason | None) -> str:
    """Return the reply's text, or "" if it has none that can be used.

    If the retry also made a false claim, the text stops before it, and a fixed notice adds that the
    thing was not done. No notice is needed when a closing follows, as that states the outcome.
    """
    if reviewed.unsupported is None:
        return reviewed.text
    claim = reviewed.unsupported.claim
    if claim is None:  # a tool call written as text
        return ""
    if end_reason in ("closing", "proposed"):
        return reviewed.text
    correction = notice(briefing.language, "not_done", claim=claim)
    space = " " if reviewed.text[-1:].isascii() else ""
    return f"{reviewed.text}{space}{correction}".strip()


def _fault_name(reviewed: Review) -> str:
    """Describe the draft's fault for the log."""
    claim = reviewed.unsupported.claim if reviewed.unsupported else None
    return f"false claim ({claim})" if claim else "written call"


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
