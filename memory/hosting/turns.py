"""Building the prompt for a turn of a host's agent, and saving the turn afterwards.

The messages belong to the host: they keep their pictures and markup, and stay in its state.
"""

import logging
from collections.abc import Generator, Sequence
from contextvars import Context
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, cast
from uuid import uuid4

from langchain_core.messages import (
    AIMessage,
    AnyMessage,
    BaseMessage,
    HumanMessage,
    SystemMessage,
    convert_to_messages,
)
from langgraph.graph import add_messages

from regulars.llm.cut_off import cut_off_reason
from regulars.llm.json_model import JsonModel
from regulars.llm.messages import is_answer, rounds, text_of, without_thinking
from regulars.llm.providers import Preset
from regulars.memory.hosting.user_messages import (
    is_summary,
    last_sent,
    split_at_turn,
    without_added,
)
from regulars.memory.records import SavedTurn, Summary, Turn, turn_id
from regulars.memory.service import MemoryService
from regulars.memory.service.recaller import TurnContext
from regulars.memory.short_term.history import History
from regulars.memory.short_term.summarising import Summariser
from regulars.memory.short_term.summary import SummaryUpdate
from regulars.memory.short_term.window import Window
from regulars.memory.store.transcripts import OwnReply
from regulars.memory.tools.results import forgotten_in, trace_of_request
from regulars.storage.errors import InputError, one_line
from regulars.storage.ids import digest
from regulars.text.masking import is_masked_from
from regulars.text.resources import templates

log = logging.getLogger(__name__)

_MEMORY_TEMPLATE = templates(Path(__file__).parent / "prompts").get_template("memory.md")


class HostTurns:
    """The two steps that memory adds to a host's turn: `prompt` before it and `save` after it."""

    def __init__(self, memory: MemoryService) -> None:
        self._memory = memory

    def prompt(
        self,
        owner: str,
        thread_id: str,
        raw_messages: Sequence[Any],
        sent: Sequence[AnyMessage] = (),
    ) -> list[AnyMessage]:
        """Return the messages to send to the host's model.

        They are one system message, which ends with the recalled memories and the summary; then the
        earlier rounds that fit in the window; then the current turn. `sent` are the user's messages
        that began the turn, if the caller knows them.
        """
        messages = _with_ids(raw_messages, needs_user=not sent)
        system = [message for message in messages if isinstance(message, SystemMessage)]
        conversation: list[AnyMessage] = [m for m in messages if not isinstance(m, SystemMessage)]
        sent = sent or last_sent(conversation) or rounds(conversation)[-1][:1]
        before, current = split_at_turn(conversation, sent)
        query = HumanMessage("\n".join(map(text_of, sent)), id=sent[-1].id)
        steps = [message for message in current if not isinstance(message, HumanMessage)]
        window = self._window(owner, thread_id)
        self._memory.facts.end_facts(owner)
        context = self._memory.recaller.recall(
            owner, thread_id, [*without_added(before), query, *steps], window
        )
        before, current = split_at_turn(_apply_updates(conversation, context.corrections), sent)
        shown, summary = _in_window(before, window, context.history.summary)

        memories = self._memory.reader.lines(context.shown, context.found.brief)
        memory_block = _MEMORY_TEMPLATE.render(memories=memories, summary=summary).strip()
        return [*_merge_system_messages(system, memory_block), *shown, *current]

    def save(
        self,
        owner: str,
        thread_id: str,
        raw_messages: Sequence[Any],
        sent: Sequence[AnyMessage] = (),
        final_answer: AIMessage | None = None,
    ) -> list[BaseMessage]:
        """Save the newest turn, and summarise the rounds that have left the window.

        `sent` are the user's messages that began the turn; the default is their last message.
        `final_answer` is an answer that no assistant message holds, such as a structured response.

        Returns the message updates that remove forgotten text from the host's state.
        """
        messages = _with_ids(raw_messages, needs_user=not sent)
        sent = sent or last_sent(messages)[-1:]
        if not sent:
            return []
        before, current = split_at_turn(messages, sent)
        # An answer before the first user message is saved as a greeting, unless the user has had
        # anything deleted: it might be an old reply that repeats the deleted text.
        opening = []
        if before and not rounds(before):
            privacy = self._memory.reader.privacy(owner)
            if not privacy.reason_to_exclude(None):
                opening = [message for message in before if is_answer(message)]
        answers = [message for message in current if is_answer(message)]
        if final_answer is not None:
            answers.append(final_answer)
        turns = [
            Turn(turn_id(thread_id, m.id), "assistant" if is_answer(m) else "user", text_of(m))
            for m in (*opening, *sent, *answers)
        ]
        if _reuses_an_id(turns, self._memory.reader.transcript(owner, thread_id)):
            turns = [replace(turn, id=uuid4().hex) for turn in turns[len(opening) :]]
        forgotten = forgotten_in(current)
        own_reply = OwnReply(trace=trace_of_request(current)) if answers else None
        self._memory.conversations.save_turns(
            owner, thread_id, turns, last=own_reply, forgotten=forgotten
        )
        return self._update_summary(owner, thread_id, without_added(messages))

    def _update_summary(
        self, owner: str, thread_id: str, messages: list[AnyMessage]
    ) -> list[BaseMessage]:
        """Bring the thread's summary up to date, and return the updates that `save` returns."""
        # Read before the corrections, so that the summary step notices any forgetting they miss.
        forgetting = self._memory.reader.snapshot(owner).forgetting
        window = self._window(owner, thread_id)
        history = History(window, self._memory.reader.summary(owner, thread_id), forgetting)
        corrections = self._memory.scrubber.corrections(owner, thread_id, messages)
        # A thread may also hold other users' rounds, and this user's from before an erasure.
        saved_ids = {turn.turn_id for turn in self._memory.reader.transcript(owner, thread_id)}
        corrected = rounds(_apply_updates(messages, corrections))
        own_messages: list[AnyMessage] = []
        for round_ in corrected:
            if turn_id(thread_id, round_[0].id) in saved_ids:
                own_messages += round_
        if not own_messages:  # the user was erased meanwhile
            return corrections
        model = self._memory.upkeep.model_for(owner, thread_id)
        purpose = self._memory.purpose
        summariser = Summariser(model.room, partial(_summarise, model), purpose) if model else None
        # The summary is written as this generator is consumed.
        for _ in self._memory.conversations.summarise(
            owner, thread_id, own_messages, TurnContext(history), summariser
        ):
            pass
        return corrections

    def _window(self, owner: str, thread_id: str) -> Window:
        model = self._memory.upkeep.model_for(owner, thread_id)
        return self._memory.recaller.window(model.room if model else Preset().window)


def _in_window(
    messages: list[AnyMessage], window: Window, summary: Summary | None
) -> tuple[list[AnyMessage], Summary | None]:
    """Return the earlier messages that fit in the window, and a summary of the others.

    A greeting before the first round is dropped along with that round. A summary message that the
    host wrote always stays.
    """
    ids = [message.id for message in messages]
    start = ids.index(summary.through) + 1 if summary and summary.through in ids else 0
    past_rounds = rounds(messages[start:])
    dropped_count = len(past_rounds) - len(window.shown(past_rounds, window.tokens))
    if dropped_count:
        end = len(messages) - sum(map(len, past_rounds[dropped_count:]))
        unsummarised = rounds(without_added(messages[start:end]))
        if unsummarised and window.summarize:
            summary = SummaryUpdate("", summary, unsummarised).summary()
        start = end
    return [*filter(is_summary, messages[:start]), *messages[start:]], summary


def _summarise(model: JsonModel, request: list[BaseMessage]) -> Generator[None, None, str | None]:
    """Ask the model for a summary. Return None if it fails or its answer is cut off.

    This is a generator only because `Summariser` takes one, for the sake of async callers. The call
    itself is synchronous.
    """
    yield
    try:  # an empty context keeps this call's tokens out of the host's stream
        answer = Context().run(model.model.invoke, request)
    except Exception as error:
        log.warning("The summary keeps excerpts, since the model failed: %s", one_line(error))
        return None
    return None if cut_off_reason(answer) else without_thinking(text_of(answer)).strip()


def _apply_updates(messages: Any, updates: Any) -> list[AnyMessage]:
    """Apply replacements and removals to messages, as LangGraph's reducer does."""
    return cast(list[AnyMessage], add_messages(messages, list(updates)) if updates else messages)


def _with_ids(raw_messages: Sequence[Any], *, needs_user: bool) -> list[AnyMessage]:
    """Convert a host's input to messages, and give an id to each that has none.

    The id is a digest of the message and the id before it, so the same history gets the same ids on
    every call. System messages do not affect the ids that follow them.
    """
    try:
        messages: Any = convert_to_messages(
            [raw_messages] if isinstance(raw_messages, str) else raw_messages
        )
    except (ValueError, TypeError, KeyError, NotImplementedError) as error:
        raise InputError(f"`messages` cannot be read: {one_line(error, 160)}") from None
    if needs_user and not any(isinstance(message, HumanMessage) for message in messages):
        raise InputError("`messages` holds no message from the user.")
    identified = []
    previous_id = ""
    for message in messages:
        message_id = message.id or digest(previous_id, message.type, text_of(message))
        if not isinstance(message, SystemMessage):
            previous_id = message_id
        identified.append(message.model_copy(update={"id": message_id}))
    return identified


def _reuses_an_id(turns: Sequence[Turn], transcript: Sequence[SavedTurn]) -> bool:
    """Whether the host has reused the id of a saved user message for a new message.

    It has if the text differs, or if later messages have been saved since. Otherwise a repeated id
    is a retry.
    """
    saved_by_id = {turn.turn_id: turn for turn in transcript if turn.role == "user"}
    sent = [turn for turn in turns if turn.role == "user"]
    resent = [turn for turn in sent if turn.id in saved_by_id and not saved_by_id[turn.id].redacted]
    # `saved_by_id` is in order, so its last key is the newest saved message.
    is_old = sent[-1] in resent and sent[-1].id != next(reversed(saved_by_id))
    return is_old or any(
        not is_masked_from(saved_by_id[turn.id].text, turn.text) for turn in resent
    )


def _merge_system_messages(
    system: Sequence[SystemMessage], memory_block: str
) -> list[SystemMessage]:
    """Merge the host's system messages and the memory block, since some providers take only one.

    A host's content blocks stay blocks, so that they keep their prompt-caching marks.
    """
    parts: list[Any] = []
    for content in (*(message.content for message in system), memory_block):
        parts += filter(None, [content] if isinstance(content, str) else content)
    if all(isinstance(part, str) for part in parts):
        return [SystemMessage("\n\n".join(parts))] if parts else []
    return [
        SystemMessage(
            [{"type": "text", "text": part} if isinstance(part, str) else part for part in parts]
        )
    ]
