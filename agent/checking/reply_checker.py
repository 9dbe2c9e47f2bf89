"""Getting from the model a message that is fit to show, or to act on."""

import logging
from collections.abc import Generator, Sequence
from dataclasses import replace

from langchain_core.messages import AIMessage, AnyMessage, ToolCall, ToolMessage

from regulars.agent.briefing import Briefing
from regulars.agent.checking.claims import TurnEvidence
from regulars.agent.checking.held_words import Released, held, released
from regulars.agent.checking.review import Review, review, whole_sentences
from regulars.agent.checking.sentence_filter import SentenceFilter
from regulars.agent.checking.written_calls import written_calls
from regulars.agent.metadata import HELD
from regulars.agent.model.caller import ModelCaller
from regulars.agent.model.repair import repaired, with_text
from regulars.agent.model.reply_stream import ReplyStream
from regulars.agent.model.steps import ModelCall
from regulars.agent.prompting.builder import CallNotes, Ending
from regulars.agent.prompting.notices import notice
from regulars.llm.cut_off import cut_of
from regulars.llm.messages import Round, rounds, text_of
from regulars.llm.tool_results import result_of
from regulars.tools.toolbox import Toolbox

log = logging.getLogger(__name__)

FIRST_HOLD = 0.7
"""Seconds for which a model's first reply is held, in case it proves to begin with reasoning."""
DRAFTS = 3


class ReplyChecker:
    """Asks for a draft, and once more for each kind of fault.

    A draft may be empty, be cut off, make a false claim, or repeat a call.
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
        """The model's next message, or None if it cannot be asked or gives nothing usable."""
        evidence = TurnEvidence(briefing, messages, self._toolbox)
        ending, was_empty = notes.ending, False
        if calling := _last_step(messages):
            notes = replace(notes, cut=cut_of(calling))
        for _ in range(DRAFTS):
            draft, sentence_filter = yield from self._uncut_draft(
                briefing, messages, notes, stream, evidence
            )
            if draft is None or (draft.tool_calls and not notes.may_call):
                return None

            words = whole_sentences(f"{text_of(draft)} ") if cut_of(draft) else text_of(draft)
            found = review(words, evidence.false_claim)
            if calls := _without_repeats(draft.tool_calls, rounds(messages)[-1]):
                hosts = any(self._toolbox.is_the_hosts(call["name"]) for call in calls)
                draft.response_metadata |= held(words, found, beside_a_hosts_tool=hosts)
                return with_text(draft, sentence_filter.after_the_earlier(found.text), calls=calls)
            if draft.tool_calls:
                notes = replace(notes, ending="repeated", unsupported=None)
            elif found.unsupported and not notes.unsupported:
                log.warning("%s is asked again, after a %s.", self.name, _named(found))
                notes = replace(notes, unsupported=found.unsupported)
            elif text := _final(found, briefing, ending):
                return with_text(draft, sentence_filter.after_the_earlier(text))
            elif ending == "proposed" or (found.unsupported and ending == "closing"):
                return with_text(draft, stream.shown)
            elif was_empty or found.unsupported:
                break
            else:
                was_empty = True
        log.warning("%s gave no usable reply, so the built-in responder answers.", self.name)
        return None

    def release(self, briefing: Briefing, messages: Sequence[AnyMessage]) -> Released | None:
        """What comes of any words that were held beside the last calls, now that those have run."""
        calling = _last_step(messages)
        if calling is None or HELD not in calling.response_metadata:
            return None
        return released(calling, TurnEvidence(briefing, messages, self._toolbox).false_claim)

    def _uncut_draft(
        self,
        briefing: Briefing,
        messages: Sequence[AnyMessage],
        notes: CallNotes,
        stream: ReplyStream,
        evidence: TurnEvidence,
    ) -> Generator[ModelCall, AIMessage, tuple[AIMessage | None, SentenceFilter]]:
        """A draft, and the filter that read it. A draft that is cut off is asked for once more.

        That would not help against a filter. A draft that reaches its cap among its calls is
        taken, and its last call counts as malformed.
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
            cut = cut_of(draft) if draft else None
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
        asked = yield from self._model_caller.ask(briefing, messages, notes, sentence_filter)
        if asked is None:
            return None
        draft, prompt = repaired(asked[0], messages), asked[1]
        words = text_of(draft)
        if "</think" in words and "<think" not in words:
            self._hold = None  # its reasoning cannot be told from its answer until the end
        elif words and self._hold:
            self._hold = 0
        calls = (
            []
            if draft.tool_calls or cut_of(draft)
            else written_calls(words, prompt, self._toolbox.get)
        )
        return with_text(draft, "", calls=calls) if calls else draft


def _last_step(messages: Sequence[AnyMessage]) -> AIMessage | None:
    return next((m for m in reversed(rounds(messages)[-1]) if isinstance(m, AIMessage)), None)


def _final(found: Review, briefing: Briefing, ending: Ending | None) -> str:
    """The reply. After a second false claim code says what is true, unless it is about to."""
    if found.unsupported is None or (found.unsupported.claim and ending in ("closing", "proposed")):
        return found.text
    if found.unsupported.claim is None:
        return ""
    truth = notice(briefing.language, "not_done", claim=found.unsupported.claim)
    return f"{found.text}{' ' if found.text[-1:].isascii() else ''}{truth}".strip()


def _named(found: Review) -> str:
    return (
        f"false claim ({found.unsupported.claim})"
        if found.unsupported and found.unsupported.claim
        else "written call"
    )


def _without_repeats(calls: Sequence[ToolCall], round_: Round) -> list[ToolCall]:
    """The calls, less those that have been refused with nothing new done since."""
    failed = {m.tool_call_id: result_of(m).error for m in round_ if isinstance(m, ToolMessage)}
    made: list[tuple[str, object]] = []
    refused: list[tuple[str, object]] = []
    for step in (message for message in round_ if isinstance(message, AIMessage)):
        answered = [c for c in step.tool_calls if c["id"] in failed]
        outcomes = [((c["name"], c["args"]), failed[c["id"] or ""]) for c in answered]
        if any(not was_refused and call not in made for call, was_refused in outcomes):
            refused = []
        made += [call for call, _ in outcomes]
        refused += [call for call, was_refused in outcomes if was_refused]
    return [call for call in calls if (call["name"], call["args"]) not in refused]
