"""A turn's reply, and how it is put together from the graph's stream."""

from dataclasses import dataclass, field
from typing import Any

from langchain_core.messages import AIMessage, AnyMessage, BaseMessage, ToolMessage
from langgraph.types import Interrupt

from regulars.agent.briefing import Briefing
from regulars.agent.consent.answers import pending_in
from regulars.agent.consent.tool_questions import message_id_of, question_of
from regulars.agent.metadata import ANSWERED_BY
from regulars.agent.model.words_beside_calls import calls_with_text, prepend_text_of
from regulars.llm.messages import text_of
from regulars.llm.tool_results import results_in
from regulars.llm.usage import Usage
from regulars.memory.records import Recalled, SavedTurn, recalled, turn_id
from regulars.tools.tickets import TicketResult


@dataclass(frozen=True)
class ToolUse:
    """One tool call in a turn, with the text that it returned to the model."""

    name: str
    args: dict[str, Any]
    result: str


@dataclass(frozen=True)
class Reply:
    """What one turn gave the customer, and how it came about."""

    id: str
    """The reply's turn id."""
    thread_id: str
    text: str
    recalled: tuple[Recalled, ...]
    """The memories that were recalled for this turn."""
    model: str
    """The name of the model that answered, or "built-in" for the responder."""
    tools: tuple[ToolUse, ...]
    pending: Any = None
    """The question that awaits the customer's answer, if any: the value of the interrupt."""
    with_staff: bool = False
    """Whether staff hold the thread. After the turn that announces this, `text` is empty."""
    usage: Usage = field(default_factory=Usage)


@dataclass(frozen=True)
class Receipt:
    """The outcome of sending a message. For a duplicate message, only `reply_id` is set."""

    reply_id: str
    """The id of the turn that answers the message, or "" if none does."""
    reply: Reply | None = None
    saved: SavedTurn | None = None
    """The reply as it was saved, with its time and its cards."""
    asked: str | None = None
    """The id of the proposal that the reply asks the customer to confirm."""


class ReplyBuilder:
    """Builds a `Reply` from the parts of one run's stream."""

    def __init__(self, thread_id: str) -> None:
        self._thread_id = thread_id
        self._streaming_id: str | None = None
        self._answer = AIMessage("")
        self._reason_messages: dict[str | None, AnyMessage] = {}
        self._recalled: tuple[Recalled, ...] = ()
        self._tools: list[ToolUse] = []
        self._pending: Any = None
        self._with_staff = False
        self._usage = Usage()
        self._saved: SavedTurn | None = None

    def take(self, part: Any) -> str:
        """Record one part of the stream, and return any text in it to show the customer."""
        if part["type"] == "messages":
            message, metadata = part["data"]
            return self._text_to_stream(message) if metadata["langgraph_node"] == "reason" else ""

        updates = part["data"]
        if "recall" in updates:
            self._record_briefing(updates["recall"]["briefing"])
        if "act" in updates:
            self._record_results(updates["act"])
        if "reflect" in updates:
            self._saved = updates["reflect"].get("saved_reply")
        if "__interrupt__" in updates:
            return self._record_interrupt(updates["__interrupt__"][0])
        if "reason" in updates:
            if resumed := updates["reason"].get("briefing"):
                self._recalled = tuple(map(recalled, resumed.memory.shown))
                self._usage = resumed.watch.usage
            self._answer = updates["reason"]["messages"][-1]
            self._reason_messages |= {
                message.id: message for message in updates["reason"]["messages"]
            }
        return ""

    @property
    def tool_in_use(self) -> str | None:
        """The name of the first tool that the newest message calls, if it calls any."""
        return next((call["name"] for call in self._answer.tool_calls), None)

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
        reply = self.reply()
        question = pending_in([self._answer]) if self._pending else None
        asked = question["changes"][0]["id"] if question else None
        return Receipt(reply.id, reply, self._saved, asked)

    def _text_to_stream(self, message: BaseMessage) -> str:
        """Return a chunk's text, after a blank line if it starts a further message."""
        if not (text := text_of(message)):
            return ""
        gap = "" if self._streaming_id in (None, message.id) else "\n\n"
        self._streaming_id = message.id
        return gap + text

    def _record_briefing(self, briefing: Briefing) -> None:
        self._recalled = tuple(map(recalled, briefing.memory.shown))
        self._with_staff = briefing.is_silent
        self._usage = briefing.watch.usage

    def _record_interrupt(self, interruption: Interrupt) -> str:
        """Record an interrupt, and return any text that is still to be streamed.

        A proposal's question is already in the answer. A question from a host's tool becomes the
        answer, after any text that the model wrote with its tool calls. That text has already been
        streamed, so only the question is returned.
        """
        self._pending = interruption.value
        if pending_in([self._answer]):
            return ""
        metadata = {ANSWERED_BY: self._answer.response_metadata.get(ANSWERED_BY, "")}
        question = AIMessage(
            question_of(interruption), id=message_id_of(interruption), response_metadata=metadata
        )
        full_text = prepend_text_of(
            calls_with_text([*self._reason_messages.values()]), text_of(question)
        )
        self._answer = question.model_copy(update={"content": full_text})
        return self._text_to_stream(question)

    def _record_results(self, update: Any) -> None:
        """Record the tool calls that the `act` node ran, and whether one handed off to staff."""
        # A tool that returns a Command makes the node give a list of updates.
        updates = update if isinstance(update, list) else [update]
        messages = [message for part in updates for message in (part or {}).get("messages", ())]
        if any(result.handed_off for result in results_in(messages, TicketResult)):
            self._with_staff = True
        arguments = {call["id"]: call["args"] for call in self._answer.tool_calls}
        for result in messages:
            if isinstance(result, ToolMessage):
                call_arguments = arguments.get(result.tool_call_id, {})
                self._tools.append(ToolUse(result.name or "", call_arguments, text_of(result)))
