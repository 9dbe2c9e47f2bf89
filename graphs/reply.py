"""A turn's reply, and how it is put together from the graph's stream."""

from dataclasses import dataclass, field
from typing import Any

from langchain_core.messages import AIMessage, AnyMessage, BaseMessage, ToolMessage
from langgraph.types import Interrupt

from regulars.agent.briefing import Briefing
from regulars.agent.consent.answers import pending_in
from regulars.agent.consent.tool_questions import message_id_of, question_of
from regulars.agent.metadata import ANSWERED_BY
from regulars.agent.model.words_beside_calls import after_words_of, calls_with_words
from regulars.llm.messages import text_of
from regulars.llm.tool_results import results_in
from regulars.llm.usage import Usage
from regulars.memory.records import Recalled, SavedTurn, recalled, turn_id
from regulars.tools.tickets import TicketResult


@dataclass(frozen=True)
class ToolUse:
    name: str
    args: dict[str, Any]
    result: str


@dataclass(frozen=True)
class Reply:
    """What one turn gave the customer, and how it came about.

    `id` is the reply's turn id. `model` is "built-in" when the responder answered. While the
    thread is `with_staff` the agent is silent: after the turn that says so, `text` is empty.
    """

    id: str
    thread_id: str
    text: str
    recalled: tuple[Recalled, ...]
    model: str
    tools: tuple[ToolUse, ...]
    pending: Any = None
    with_staff: bool = False
    usage: Usage = field(default_factory=Usage)


@dataclass(frozen=True)
class Receipt:
    """The result of a message that may be a repeat. A repeat has only its `reply_id`."""

    reply_id: str
    """The id of the turn that answers the message, or "" if none does."""
    reply: Reply | None = None
    saved: SavedTurn | None = None
    """The reply as it was saved, with its time and its cards."""
    asked: str | None = None
    """The id of the proposal that the reply asks the customer to confirm."""


class ReplyBuilder:
    """Reads one run's stream, part by part."""

    def __init__(self, thread_id: str) -> None:
        self._thread_id = thread_id
        self._speaking: str | None = None
        self._answer = AIMessage("")
        self._written: dict[str | None, AnyMessage] = {}
        self._recalled: tuple[Recalled, ...] = ()
        self._tools: list[ToolUse] = []
        self._pending: Any = None
        self._with_staff = False
        self._usage = Usage()
        self._saved: SavedTurn | None = None

    def take(self, part: Any) -> str:
        """Note one part of the stream, and return the text in it that the customer should see."""
        if part["type"] == "messages":
            message, metadata = part["data"]
            return self._piece(message) if metadata["langgraph_node"] == "reason" else ""

        updates = part["data"]
        if "recall" in updates:
            self._note_briefing(updates["recall"]["briefing"])
        if "act" in updates:
            self._note_results(updates["act"])
        if "reflect" in updates:
            self._saved = updates["reflect"].get("saved_reply")
        if "__interrupt__" in updates:
            return self._note_interruption(updates["__interrupt__"][0])
        if "reason" in updates:
            self._answer = updates["reason"]["messages"][-1]
            self._written |= {message.id: message for message in updates["reason"]["messages"]}
        return ""

    def reply(self) -> Reply:
        return Reply(
            id=turn_id(self._thread_id, self._answer.id),
            thread_id=self._thread_id,
            text=text_of(self._answer),
            recalled=self._recalled,
            model=self._answer.response_metadata.get(ANSWERED_BY, ""),
            tools=tuple(self._tools),
            pending=self._pending,
            with_staff=self._with_staff,
            usage=self._usage,
        )

    def receipt(self) -> Receipt:
        reply, question = self.reply(), pending_in([self._answer]) if self._pending else None
        asked = question["changes"][0]["id"] if question else None
        return Receipt(reply.id, reply, self._saved, asked)

    def _piece(self, message: BaseMessage) -> str:
        """Its text. A blank line parts one message from the next."""
        if not (text := text_of(message)):
            return ""
        gap = "" if self._speaking in (None, message.id) else "\n\n"
        self._speaking = message.id
        return gap + text

    def _note_briefing(self, briefing: Briefing) -> None:
        self._recalled = tuple(map(recalled, briefing.memory.shown))
        self._with_staff = briefing.is_silent
        self._usage = briefing.watch.usage

    def _note_interruption(self, interruption: Interrupt) -> str:
        """Our own question is in the answer already. That of a host's tool takes its place.

        It follows the words beside this run's calls, which have been streamed already.
        """
        self._pending = interruption.value
        if pending_in([self._answer]):
            return ""
        metadata = {ANSWERED_BY: self._answer.response_metadata.get(ANSWERED_BY, "")}
        question = AIMessage(
            question_of(interruption), id=message_id_of(interruption), response_metadata=metadata
        )
        asked = after_words_of(calls_with_words([*self._written.values()]), text_of(question))
        self._answer = question.model_copy(update={"content": asked})
        return self._piece(question)

    def _note_results(self, update: Any) -> None:
        # A tool that returns a Command makes the node give a list of updates.
        updates = update if isinstance(update, list) else [update]
        messages = [message for one in updates for message in (one or {}).get("messages", ())]
        if any(result.handed_off for result in results_in(messages, TicketResult)):
            self._with_staff = True
        arguments = {call["id"]: call["args"] for call in self._answer.tool_calls}
        for result in messages:
            if isinstance(result, ToolMessage):
                given = arguments.get(result.tool_call_id, {})
                self._tools.append(ToolUse(result.name or "", given, text_of(result)))
