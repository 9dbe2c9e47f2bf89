"""A typed yes or no, as the resume of a host's tool that has interrupted to ask."""

from typing import Any

from langgraph.types import Command

from regulars.agent.answers import strictly
from regulars.agent.consent import Asked, read_answer
from regulars.graphs.guard.internals import is_interrupted
from regulars.memory.messages import is_answer, text_of
from regulars.memory.records import Turn, turn_id
from regulars.memory.service import MemoryService
from regulars.storage.home import Home
from regulars.storage.ids import owner_of


class TypedAnswers:
    def __init__(self, home: Home, memory: MemoryService, *, strict: bool) -> None:
        self._home = home
        self._memory = memory
        self._strict = strict

    def as_resume(self, given: Any, thread_id: str, customer_id: str | None) -> Any:
        """True or False for the tool, if that is all that the message says, or else `given`.

        Other words are never passed on: a tool that tests its answer would take them for a yes.
        """
        if not isinstance(given, dict) or len(given["messages"]) != 1:
            return given
        said = given["messages"][0]
        words = text_of(said)
        reading = strictly(words, 1) if self._strict else read_answer(words, [Asked("", "", ())])
        if reading.verdict not in ("yes", "no") or reading.rest or not self._is_asking(thread_id):
            return given
        turn = Turn(turn_id(thread_id, said.id), "user", words)
        self._memory.save_turns(owner_of(customer_id, thread_id), thread_id, [turn])
        return Command(resume=reading.verdict == "yes")

    def _is_asking(self, thread_id: str) -> bool:
        """Whether the thread is stopped in a tool. Our own question comes after an answer."""
        saved = self._home.checkpointer.get_tuple({"configurable": {"thread_id": thread_id}})
        if saved is None or not is_interrupted(saved):
            return False
        messages = saved.checkpoint["channel_values"].get("messages", ())
        return bool(messages) and not is_answer(messages[-1])
