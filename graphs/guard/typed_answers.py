"""Turning a typed yes or no into the resume value for a host's tool that called `interrupt`."""

from collections.abc import Sequence
from typing import Any

from langchain_core.messages import ToolCall, ToolMessage
from langgraph.types import Command, Interrupt

from regulars.agent.consent import AnswerReader, AskedChange
from regulars.agent.consent.tool_questions import question_of
from regulars.agent.metadata import CANNOT_CONFIRM
from regulars.agent.nodes.act import unanswered_calls
from regulars.graphs.guard.internals import interruption_in
from regulars.llm.messages import is_answer, text_of
from regulars.llm.tool_results import result_text
from regulars.memory.records import Turn, turn_id
from regulars.memory.service import MemoryService
from regulars.storage.home import Home
from regulars.storage.ids import owner_of


class TypedAnswers:
    """Lets a customer answer a host tool's question with an ordinary message."""

    def __init__(self, home: Home, memory: MemoryService, reader: AnswerReader) -> None:
        self._home = home
        self._memory = memory
        self._reader = reader

    def as_resume(self, graph_input: Any, thread_id: str, customer_id: str | None) -> Any:
        """Return `Command(resume=True or False)` if the input is a bare yes or no to a tool.

        Other text is never passed to the tool, which might take any truthy value for a yes. It
        cancels the waiting calls and starts a new turn, in which the model can read what was asked
        and left undone. If no tool is waiting, the input is returned unchanged.
        """
        waiting = self._waiting_tool(thread_id) if isinstance(graph_input, dict) else None
        if waiting is None:
            return graph_input
        interruption, calls = waiting
        message = graph_input["messages"][-1]
        text = text_of(message)
        question = AskedChange("", "", (), question=question_of(interruption))
        reading = self._reader.read(text, [question])
        has_other_content = len(graph_input["messages"]) > 1 or message.response_metadata.get(
            CANNOT_CONFIRM
        )
        if reading.verdict not in ("yes", "no") or reading.rest or has_other_content:
            return {
                "messages": [*_cancelled_results(interruption, calls), *graph_input["messages"]]
            }
        turn = Turn(turn_id(thread_id, message.id), "user", text)
        self._memory.conversations.save_turns(owner_of(customer_id, thread_id), thread_id, [turn])
        return Command(resume=reading.verdict == "yes")

    def _waiting_tool(self, thread_id: str) -> tuple[Interrupt, list[ToolCall]] | None:
        """Return the interrupt and the unanswered tool calls, if a host's tool is waiting.

        The graph's own confirmation interrupt is ignored. It is recognised by coming after a
        finished reply.
        """
        saved = self._home.checkpointer.get_tuple({"configurable": {"thread_id": thread_id}})
        interruption = interruption_in(saved) if saved else None
        messages = saved.checkpoint["channel_values"].get("messages", ()) if saved else ()
        if interruption is None or not messages or is_answer(messages[-1]):
            return None
        return interruption, unanswered_calls(messages)


def _cancelled_results(interruption: Interrupt, calls: Sequence[ToolCall]) -> list[ToolMessage]:
    """Return an error result for each waiting call. The first is the one that asked."""
    not_confirmed = result_text(
        error="not_confirmed",
        asked=question_of(interruption),
        detail="The tool asked this, and got no plain yes or no. Call it again if they want it.",
    )
    not_run = result_text(error="not_run", detail="Call it again if they still want it.")
    return [
        ToolMessage(
            not_confirmed if index == 0 else not_run, tool_call_id=call["id"], name=call["name"]
        )
        for index, call in enumerate(calls)
    ]
