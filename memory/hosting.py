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
    AnyMessage,
    BaseMessage,
    HumanMessage,
    SystemMessage,
    convert_to_messages,
)
from langgraph.graph import add_messages

from regulars.memory.language.masking import masked
from regulars.memory.language.resources import templates
from regulars.memory.messages import is_answer, reported, rounds, text_of, without_thinking
from regulars.memory.models.clients import ChatModel
from regulars.memory.records import SavedTurn, Turn, turn_id
from regulars.memory.service import MemoryService, OwnReply, Summariser, TurnContext, Window
from regulars.memory.short_term.history import History
from regulars.memory.short_term.summary import Fold
from regulars.memory.short_term.window import unfolded
from regulars.storage.errors import InputError, one_line
from regulars.storage.ids import digest

log = logging.getLogger(__name__)

_MEMORY = templates(Path(__file__).parent / "prompts").get_template("memory.md")


class Hosting:
    """`model` writes summaries. Without one, the user's own words stand in."""

    def __init__(self, memory: MemoryService, window: Window, model: ChatModel | None) -> None:
        self._memory = memory
        self._window = window
        self._model = model

    def prompt(self, owner: str, thread_id: str, given: Sequence[Any]) -> list[AnyMessage]:
        """One system message that ends with the memory, and then the rounds in the window."""
        messages = _with_ids(given)
        context = self._memory.recall(owner, thread_id, messages, self._window)
        corrected = _updated(messages, context.corrections)
        summary = context.history.summary
        said = [message for message in corrected if not isinstance(message, SystemMessage)]
        *past, current = unfolded(said, summary)
        start = len(past) - len(self._window.shown(past, self._window.tokens))
        if start and self._window.summarize:
            summary = Fold("", summary, past[:start]).summary()

        memories = self._memory.lines(context.shown)
        block = _MEMORY.render(memories=memories, summary=summary).strip()
        system = [message for message in messages if isinstance(message, SystemMessage)]
        return [
            *_one_system(system, block),
            *(m for round_ in (*past[start:], current) for m in round_),
        ]

    def save(self, owner: str, thread_id: str, given: Sequence[Any]) -> list[BaseMessage]:
        """Save the newest round and fold the window. Gives what forgetting has since corrected."""
        messages = _with_ids(given)
        recent = rounds(messages)[-1]
        if recent[0].additional_kwargs.get("lc_source") == "summarization":  # a model's words
            return []
        turns = [
            Turn(turn_id(thread_id, m.id), "assistant" if is_answer(m) else "user", text_of(m))
            for m in recent
            if isinstance(m, HumanMessage) or is_answer(m)
        ]
        if _reuses_an_id(turns[0], self._memory.transcript(owner, thread_id)):
            turns = [replace(turn, id=uuid4().hex) for turn in turns]
        forgotten = reported(recent, "forgotten")
        last = OwnReply() if turns[-1].role == "assistant" else None
        self._memory.save_turns(owner, thread_id, turns, last=last, forgotten=forgotten)

        # Read before the corrections, so that the fold notices any forgetting that they miss.
        forgetting = self._memory.snapshot(owner).forgetting
        history = History(self._window, self._memory.summary(owner, thread_id), forgetting)
        corrections = self._memory.corrections(owner, thread_id, messages)
        # A thread may also hold other users' rounds, and this user's from before an erasure.
        saved = {turn.sources[0] for turn in self._memory.transcript(owner, thread_id)}
        corrected = rounds(_updated(messages, corrections))
        theirs = [m for one in corrected if turn_id(thread_id, one[0].id) in saved for m in one]
        if not theirs:  # they were erased meanwhile
            return corrections
        model, purpose = self._model, self._memory.purpose
        summariser = Summariser(model.room, partial(_summarise, model), purpose) if model else None
        for _ in self._memory.fold(owner, thread_id, theirs, TurnContext(history), summariser):
            pass
        return corrections


def _summarise(model: ChatModel, request: list[BaseMessage]) -> Generator[None, None, str | None]:
    """A fold asks through a generator, for the sake of async callers. This one asks at once."""
    yield
    try:  # an empty context keeps it out of the host's stream
        answer = Context().run(model.client.invoke, request)
    except Exception as error:
        log.warning("The summary keeps excerpts, since the model failed: %s", one_line(error))
        return None
    return without_thinking(text_of(answer)).strip()


def _updated(messages: Any, updates: Any) -> list[AnyMessage]:
    return cast(list[AnyMessage], add_messages(messages, list(updates)) if updates else messages)


def _with_ids(given: Sequence[Any]) -> list[AnyMessage]:
    """The messages, each with an id. One that has none is known by its words and those before."""
    try:
        messages: Any = convert_to_messages([given] if isinstance(given, str) else given)
    except (ValueError, TypeError, KeyError, NotImplementedError) as error:
        raise InputError(f"`messages` cannot be read: {one_line(error, 160)}") from None
    if not any(isinstance(message, HumanMessage) for message in messages):
        raise InputError("`messages` holds no message from the user.")
    found, last = [], ""
    for message in messages:
        name = message.id or digest(last, message.type, text_of(message))
        last = last if isinstance(message, SystemMessage) else name
        found.append(message.model_copy(update={"id": name}))
    return found


def _reuses_an_id(said: Turn, transcript: Sequence[SavedTurn]) -> bool:
    """Whether a known id comes with other words, or after later ones. If not, it is a retry."""
    theirs = [turn for turn in transcript if turn.role == "user"]
    known = next((turn for turn in theirs if turn.sources[0] == said.id), None)
    if known is None or known.redacted:
        return False
    return known is not theirs[-1] or known.text != masked(said.text)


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
