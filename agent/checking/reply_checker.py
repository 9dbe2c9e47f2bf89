"""Getting a message from the model that is safe to show or to act on."""

import logging
from collections.abc import Generator, Sequence
from dataclasses import replace

from langchain_core.messages import AIMessage, AnyMessage, ToolCall, ToolMessage

from regulars.agent.briefing import Briefing
from regulars.agent.checking.claims import TurnEvidence
from regulars.agent.checking.held_words import ReleasedText, hold_metadata, release_held_text
from regulars.agent.checking.review import Review, review, whole_sentences
from regulars.agent.checking.sentence_filter import SentenceFilter
from regulars.agent.checking.written_calls import parse_written_calls
from regulars.agent.metadata import HELD_TEXT
from regulars.agent.model.caller import ModelCaller
from regulars.agent.model.repair import repaired, with_text
from regulars.agent.model.reply_stream import ReplyStream
from regulars.agent.model.steps import ModelCall
from regulars.agent.prompting.builder import CallNotes, Ending
from regulars.agent.prompting.notices import notice
from regulars.llm.cut_off import cut_off_reason
from regulars.llm.messages import Round, rounds, text_of
from regulars.llm.tool_results import result_of
from regulars.tools.toolbox import Toolbox

log = logging.getLogger(__name__)

FIRST_HOLD = 0.7
"""Seconds for which a model's first reply is held back, in case it begins with reasoning."""
DRAFTS = 3
"""The most drafts that are reviewed for one message."""


class ReplyChecker:
    """Asks the model for a draft, checks it, and asks again once for each kind of fault.

    A draft may be empty, be cut off, make a false claim, or repeat a refused call.
    """

    def __init__(self, model_caller: ModelCaller, toolbox: Toolbox, deadline: float) -> None:
        self.name = model_caller.name
        self._model_caller = model_caller
        self._toolbox = toolbox
        self._deadline = deadline
        self._hold: float | None = FIRST_HOLD

    def message(
        self,
        briefing: Briefing,
        messages: Sequence[AnyMessage],
        notes: CallNotes,
        stream: ReplyStream,
    ) -> Generator[ModelCall, AIMessage, AIMessage | None]:
        """Return the model's next message, or None if it is unavailable or gives nothing usable."""
        evidence = TurnEvidence(briefing, messages, self._toolbox)
        ending, was_empty = notes.ending, False
        if last_message := _last_ai_message(messages):
            notes = replace(notes, cut=cut_off_reason(last_message))
        for _ in range(DRAFTS):
            draft, sentence_filter = yield from self._uncut_draft(
                briefing, messages, notes, stream, evidence
            )
            if draft is None or (draft.tool_calls and not notes.may_call):
                return None

            draft_text = (
                whole_sentences(f"{text_of(draft)} ") if cut_off_reason(draft) else text_of(draft)
            )
            reviewed = review(draft_text, evidence.false_claim)
            if calls := _without_repeats(draft.tool_calls, rounds(messages)[-1]):
                calls_host_tool = any(self._toolbox.is_host_tool(call["name"]) for call in calls)
                draft.response_metadata |= hold_metadata(
                    draft_text, reviewed, beside_a_hosts_tool=calls_host_tool
                )
                return with_text(draft, sentence_filter.message_so_far(reviewed.text), calls=calls)
            if draft.tool_calls:
                notes = replace(notes, ending="repeated", unsupported=None)
            elif reviewed.unsupported and not notes.unsupported:
                log.warning("%s is asked again, after a %s.", self.name, _fault_name(reviewed))
                notes = replace(notes, unsupported=reviewed.unsupported)
            elif text := _final_text(reviewed, briefing, ending):
                return with_text(draft, sentence_filter.message_so_far(text))
            elif ending == "proposed" or (reviewed.unsupported and ending == "closing"):
                return with_text(draft, stream.shown)
            elif was_empty or reviewed.unsupported:
                break
            else:
                was_empty = True
        log.warning("%s gave no usable reply, so the built-in responder answers.", self.name)
        return None

    def release(self, briefing: Briefing, messages: Sequence[AnyMessage]) -> ReleasedText | None:
        """Check any text that was held beside the last tool calls, now that they have run."""
        last_message = _last_ai_message(messages)
        if last_message is None or HELD_TEXT not in last_message.response_metadata:
            return None
        return release_held_text(
            last_message, TurnEvidence(briefing, messages, self._toolbox).false_claim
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
                stream, evidence.false_claim, self._hold, self._deadline, notes.kept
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
            self._hold = None  # this model's reasoning looks like an answer until its closing tag
        elif text and self._hold:
            self._hold = 0  # this model has shown that it starts with its answer
        if draft.tool_calls or cut_off_reason(draft):
            return draft
        calls = parse_written_calls(text, prompt, self._toolbox.get)
        return with_text(draft, "", calls=calls) if calls else draft


def _last_ai_message(messages: Sequence[AnyMessage]) -> AIMessage | None:
    return next((m for m in reversed(rounds(messages)[-1]) if isinstance(m, AIMessage)), None)


def _final_text(reviewed: Review, briefing: Briefing, ending: Ending | None) -> str:
    """Return the reply's text, or "" if it has none that can be used.

    After a second false claim a notice says what is true, unless the closing is about to.
    """
    if reviewed.unsupported is None:
        return reviewed.text
    claim = reviewed.unsupported.claim
    if claim is None:  # a tool call written as text
        return ""
    if ending in ("closing", "proposed"):
        return reviewed.text
    correction = notice(briefing.language, "not_done", claim=claim)
    space = " " if reviewed.text[-1:].isascii() else ""
    return f"{reviewed.text}{space}{correction}".strip()


def _fault_name(reviewed: Review) -> str:
    """Describe the draft's fault for the log."""
    claim = reviewed.unsupported.claim if reviewed.unsupported else None
    return f"false claim ({claim})" if claim else "written call"


def _without_repeats(calls: Sequence[ToolCall], round_: Round) -> list[ToolCall]:
    """Return the calls, except those already refused with no new successful call since."""
    error_by_call_id = {
        m.tool_call_id: result_of(m).error for m in round_ if isinstance(m, ToolMessage)
    }
    made: list[tuple[str, object]] = []
    refused: list[tuple[str, object]] = []
    for step in (message for message in round_ if isinstance(message, AIMessage)):
        answered = [c for c in step.tool_calls if c["id"] in error_by_call_id]
        outcomes = [((c["name"], c["args"]), error_by_call_id[c["id"] or ""]) for c in answered]
        if any(not was_refused and call not in made for call, was_refused in outcomes):
            refused = []
        made += [call for call, _ in outcomes]
        refused += [call for call, was_refused in outcomes if was_refused]
    return [call for call in calls if (call["name"], call["args"]) not in refused]
