"""A typed yes or no, as the resume of a host's tool that has interrupted to ask."""

from collections.abc import Sequence
from typing import Any

from langchain_core.messages import ToolCall, ToolMessage
from langgraph.types import Command, Interrupt

from regulars.agent.consent import AnswerReader, Asked
from regulars.agent.consent.tool_questions import question_of
from regulars.agent.metadata import CANNOT_CONFIRM
from regulars.agent.nodes.act import unanswered_calls
from regulars.graphs.guard.internals import interruption_in
from regulars.llm.messages import is_answer, text_of
from regulars.memory.records import Turn, turn_id
from regulars.memory.service import MemoryService
from regulars.shop.caller import result
from regulars.storage.home import Home
from regulars.storage.ids import owner_of


class TypedAnswers:
    def __init__(self, home: Home, memory: MemoryService, reader: AnswerReader) -> None:
        self._home = home
        self._memory = memory
        self._reader = reader

    def as_resume(self, given: Any, thread_id: str, customer_id: str | None) -> Any:
        """True or False for the tool, if that is all that the message says.

        Other words are never passed on, since a tool that tests its answer would take them for a
        yes. They begin a new turn, in which the model can read what was asked and left undone.
        """
        waiting = self._waiting(thread_id) if isinstance(given, dict) else None
        if waiting is None:
            return given
        interruption, calls = waiting
        said = given["messages"][-1]
        words = text_of(said)
        question = Asked("", "", (), question=question_of(interruption))
        reading = self._reader.read(words, [question])
        has_more = len(given["messages"]) > 1 or said.response_metadata.get(CANNOT_CONFIRM)
        if reading.verdict not in ("yes", "no") or reading.rest or has_more:
            return {"messages": [*_dropped(interruption, calls), *given["messages"]]}
        turn = Turn(turn_id(thread_id, said.id), "user", words)
        self._memory.conversations.save_turns(owner_of(customer_id, thread_id), thread_id, [turn])
        return Command(resume=reading.verdict == "yes")

    def _waiting(self, thread_id: str) -> tuple[Interrupt, list[ToolCall]] | None:
        """The question and the calls that wait, if a tool has asked. Ours follows an answer."""
        saved = self._home.checkpointer.get_tuple({"configurable": {"thread_id": thread_id}})
        interruption = interruption_in(saved) if saved else None
        messages = saved.checkpoint["channel_values"].get("messages", ()) if saved else ()
        if interruption is None or not messages or is_answer(messages[-1]):
            return None
        return interruption, unanswered_calls(messages)


def _dropped(interruption: Interrupt, calls: Sequence[ToolCall]) -> list[ToolMessage]:
    asked = result(
        error="not_confirmed",
        asked=question_of(interruption),
        detail="The tool asked this, and got no plain yes or no. Call it again if they want it.",
    )
    not_run = result(error="not_run", detail="Call it again if they still want it.")
    return [
        ToolMessage(asked if at == 0 else not_run, tool_call_id=call["id"], name=call["name"])
        for at, call in enumerate(calls)
    ]
