"""A turn of somebody else's agent: what its model is shown, and what is kept afterwards.

The host's messages are its own. They keep their pictures and their markup, and stay in its state.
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

from regulars.llm.cut_off import cut_of
from regulars.llm.json_model import JsonModel
from regulars.llm.messages import is_answer, rounds, text_of, without_thinking
from regulars.llm.providers import Preset
from regulars.memory.hosting.user_messages import is_summary, last_sent, split, without_added
from regulars.memory.records import SavedTurn, Summary, Turn, turn_id
from regulars.memory.service import MemoryService
from regulars.memory.service.recaller import TurnContext
from regulars.memory.short_term.folding import Summariser
from regulars.memory.short_term.history import History
from regulars.memory.short_term.summary import Fold
from regulars.memory.short_term.window import Window
from regulars.memory.store.transcripts import OwnReply
from regulars.memory.tools.results import forgotten_in, trace_of_request
from regulars.storage.errors import InputError, one_line
from regulars.storage.ids import digest
from regulars.text.masking import is_masked_from
from regulars.text.resources import templates

log = logging.getLogger(__name__)

_MEMORY = templates(Path(__file__).parent / "prompts").get_template("memory.md")


class Hosting:
    def __init__(self, memory: MemoryService) -> None:
        self._memory = memory

    def prompt(
        self, owner: str, thread_id: str, given: Sequence[Any], sent: Sequence[AnyMessage] = ()
    ) -> list[AnyMessage]:
        """One system message that ends with the memory, and then the rounds in the window.

        `sent` are the user's messages that began the turn, if they are known.
        """
        messages = _with_ids(given, needs_user=not sent)
        system = [message for message in messages if isinstance(message, SystemMessage)]
        said: list[AnyMessage] = [m for m in messages if not isinstance(m, SystemMessage)]
        sent = sent or last_sent(said) or rounds(said)[-1][:1]
        before, current = split(said, sent)
        query = HumanMessage("\n".join(map(text_of, sent)), id=sent[-1].id)
        steps = [message for message in current if not isinstance(message, HumanMessage)]
        window = self._window(owner, thread_id)
        self._memory.facts.end_facts(owner)
        context = self._memory.recaller.recall(
            owner, thread_id, [*without_added(before), query, *steps], window
        )
        before, current = split(_updated(said, context.corrections), sent)
        shown, summary = _in_window(before, window, context.history.summary)

        memories = self._memory.reader.lines(context.shown, context.found.brief)
        block = _MEMORY.render(memories=memories, summary=summary).strip()
        return [*_one_system(system, block), *shown, *current]

    def save(
        self,
        owner: str,
        thread_id: str,
        given: Sequence[Any],
        sent: Sequence[AnyMessage] = (),
        result: AIMessage | None = None,
    ) -> list[BaseMessage]:
        """Save the newest turn and fold the window. Gives what forgetting has since corrected.

        `sent` are the user's messages that began it, or else their last one did. `result` is an
        answer that is in no message of the assistant's.
        """
        messages = _with_ids(given, needs_user=not sent)
        sent = sent or last_sent(messages)[-1:]
        if not sent:
            return []
        before, current = split(messages, sent)
        # What looks like an opening message may be an old reply, with what has been deleted since.
        opens = (
            not rounds(before) and before and not self._memory.reader.privacy(owner).refusal(None)
        )
        opening = [*filter(is_answer, before)] if opens else []
        answers = [*filter(is_answer, current), *filter(None, [result])]
        turns = [
            Turn(turn_id(thread_id, m.id), "assistant" if is_answer(m) else "user", text_of(m))
            for m in (*opening, *sent, *answers)
        ]
        if _reuses_an_id(turns, self._memory.reader.transcript(owner, thread_id)):
            turns = [replace(turn, id=uuid4().hex) for turn in turns[len(opening) :]]
        forgotten = forgotten_in(current)
        last = OwnReply(trace=trace_of_request(current)) if answers else None
        self._memory.conversations.save_turns(
            owner, thread_id, turns, last=last, forgotten=forgotten
        )
        return self._fold(owner, thread_id, without_added(messages))

    def _fold(self, owner: str, thread_id: str, messages: list[AnyMessage]) -> list[BaseMessage]:
        # Read before the corrections, so that the fold notices any forgetting that they miss.
        forgetting = self._memory.reader.snapshot(owner).forgetting
        window = self._window(owner, thread_id)
        history = History(window, self._memory.reader.summary(owner, thread_id), forgetting)
        corrections = self._memory.scrubber.corrections(owner, thread_id, messages)
        # A thread may also hold other users' rounds, and this user's from before an erasure.
        saved = {turn.sources[0] for turn in self._memory.reader.transcript(owner, thread_id)}
        corrected = rounds(_updated(messages, corrections))
        theirs = [m for one in corrected if turn_id(thread_id, one[0].id) in saved for m in one]
        if not theirs:  # they were erased meanwhile
            return corrections
        model, purpose = self._memory.upkeep.model_for(owner, thread_id), self._memory.purpose
        summariser = Summariser(model.room, partial(_summarise, model), purpose) if model else None
        for _ in self._memory.conversations.fold(
            owner, thread_id, theirs, TurnContext(history), summariser
        ):
            pass
        return corrections

    def _window(self, owner: str, thread_id: str) -> Window:
        model = self._memory.upkeep.model_for(owner, thread_id)
        return self._memory.recaller.window(model.room if model else Preset().window)


def _in_window(
    messages: list[AnyMessage], window: Window, summary: Summary | None
) -> tuple[list[AnyMessage], Summary | None]:
    """The earlier messages that a prompt shows, and a summary of the others.

    An opening message leaves with the first round. A summary of the host's always stays.
    """
    ids = [message.id for message in messages]
    start = ids.index(summary.through) + 1 if summary and summary.through in ids else 0
    past = rounds(messages[start:])
    left = len(past) - len(window.shown(past, window.tokens))
    if left:
        end = len(messages) - sum(map(len, past[left:]))
        unfolded = rounds(without_added(messages[start:end]))
        if unfolded and window.summarize:
            summary = Fold("", summary, unfolded).summary()
        start = end
    return [*filter(is_summary, messages[:start]), *messages[start:]], summary


def _summarise(model: JsonModel, request: list[BaseMessage]) -> Generator[None, None, str | None]:
    """A fold asks through a generator, for the sake of async callers. This one asks at once."""
    yield
    try:  # an empty context keeps it out of the host's stream
        answer = Context().run(model.model.invoke, request)
    except Exception as error:
        log.warning("The summary keeps excerpts, since the model failed: %s", one_line(error))
        return None
    return None if cut_of(answer) else without_thinking(text_of(answer)).strip()


def _updated(messages: Any, updates: Any) -> list[AnyMessage]:
    return cast(list[AnyMessage], add_messages(messages, list(updates)) if updates else messages)


def _with_ids(given: Sequence[Any], *, needs_user: bool) -> list[AnyMessage]:
    """The messages, each with an id. One that has none is known by its words and those before."""
    try:
        messages: Any = convert_to_messages([given] if isinstance(given, str) else given)
    except (ValueError, TypeError, KeyError, NotImplementedError) as error:
        raise InputError(f"`messages` cannot be read: {one_line(error, 160)}") from None
    if needs_user and not any(isinstance(message, HumanMessage) for message in messages):
        raise InputError("`messages` holds no message from the user.")
    found, last = [], ""
    for message in messages:
        name = message.id or digest(last, message.type, text_of(message))
        last = last if isinstance(message, SystemMessage) else name
        found.append(message.model_copy(update={"id": name}))
    return found


def _reuses_an_id(turns: Sequence[Turn], transcript: Sequence[SavedTurn]) -> bool:
    """Whether a known id comes with other words, or after later ones. If not, it is a retry."""
    theirs = {turn.sources[0]: turn for turn in transcript if turn.role == "user"}
    sent = [turn for turn in turns if turn.role == "user"]
    known = [turn for turn in sent if turn.id in theirs and not theirs[turn.id].redacted]
    is_old = sent[-1] in known and sent[-1].id != next(reversed(theirs))
    return is_old or any(not is_masked_from(theirs[turn.id].text, turn.text) for turn in known)


def _one_system(system: Sequence[SystemMessage], block: str) -> list[SystemMessage]:
    """Some providers take only one. A host's content blocks are kept, with their cache marks."""
    parts: list[Any] = []
    for content in (*(message.content for message in system), block):
        parts += filter(None, [content] if isinstance(content, str) else content)
    if all(isinstance(part, str) for part in parts):
        return [SystemMessage("\n\n".join(parts))] if parts else []
    return [
        SystemMessage([{"type": "text", "text": p} if isinstance(p, str) else p for p in parts])
    ]
