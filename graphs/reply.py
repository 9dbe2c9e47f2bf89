"""A turn's reply, and how it is put together from the graph's stream."""

from dataclasses import dataclass, field
from typing import Any

from langchain_core.messages import AIMessage, AIMessageChunk, BaseMessage, ToolMessage

from regulars.agent.llm.usage import Usage
from regulars.agent.nodes.reason import ANSWERED_BY
from regulars.memory.learning.json_model import without_thinking
from regulars.memory.messages import reported, text_of
from regulars.memory.records import Recalled, recalled, turn_id


@dataclass(frozen=True)
class ToolUse:
    name: str
    args: dict[str, Any]
    result: str


@dataclass(frozen=True)
class Reply:
    """`id` is the reply's turn id. `model` is "built-in" when the responder answered. While the
    thread is `with_staff` the agent is silent: after the turn that says so, `text` is empty."""

    id: str
    thread_id: str
    text: str
    recalled: tuple[Recalled, ...]
    model: str
    tools: tuple[ToolUse, ...]
    pending: Any = None
    with_staff: bool = False
    usage: Usage = field(default_factory=Usage)


class ReplyBuilder:
    def __init__(self, thread_id: str) -> None:
        self._thread_id = thread_id
        self._recalled: tuple[Recalled, ...] = ()
        self._answer = AIMessage("")
        self._tools: list[ToolUse] = []
        self._pending: Any = None
        self._with_staff = False
        self._usage = Usage()
        self._streaming: str | None = None
        self._written = ""
        self._sent = 0
        self._has_spoken = False

    def take(self, part: Any) -> str:
        """Note one part of the stream. Returns the text in it that the customer should see."""
        if part["type"] == "messages":
            message, metadata = part["data"]
            return self._text(message) if metadata["langgraph_node"] == "reason" else ""
        said = part["data"].get("reason")
        rest = (
            self._text(said["messages"][-1]) if said and self._goes_on(said["messages"][-1]) else ""
        )
        for node, update in part["data"].items():
            self._note(node, update)
        return rest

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

    def _note(self, node: str, update: Any) -> None:
        if node == "recall":
            self._recalled = tuple(map(recalled, update["briefing"].memories))
            self._with_staff = update["briefing"].with_staff
            self._usage = update["briefing"].watch.usage
        elif node == "reason":
            self._answer, self._streaming = update["messages"][-1], None
        elif node == "act":
            args = {call["id"]: call["args"] for call in self._answer.tool_calls}
            updates = update if isinstance(update, list) else [update]
            self._with_staff |= any(reported(u.get("messages", ()), "handed_off") for u in updates)
            self._tools += [
                ToolUse(message.name or "", args.get(message.tool_call_id, {}), text_of(message))
                for one in updates
                for message in one.get("messages", ())
                if isinstance(message, ToolMessage)
            ]
        elif node == "__interrupt__":
            self._pending = update[0].value

    def _goes_on(self, message: BaseMessage) -> bool:
        """Whether it is the answer that has just streamed, whole and with what code added."""
        streamed = without_thinking(self._written) if self._streaming else ""
        whole = not isinstance(message, AIMessageChunk)
        return whole and bool(streamed) and text_of(message).startswith(streamed)

    def _text(self, message: BaseMessage) -> str:
        if self._goes_on(message):
            self._written = ""
        elif message.id != self._streaming:
            self._streaming, self._written, self._sent = message.id, "", 0
        self._written += text_of(message)
        undecided = "<think>".startswith(self._written.lstrip())
        new = "" if undecided else without_thinking(self._written)[self._sent :]
        gap = "\n\n" if new and self._has_spoken and not self._sent else ""
        self._sent += len(new)
        self._has_spoken |= bool(new)
        return gap + new
