"""One turn of the graph, as the arguments of its stream."""

from typing import Any
from uuid import uuid4

from langchain_core.messages import HumanMessage

from regulars.graphs.reply import ReplyBuilder
from regulars.storage.errors import InputError
from regulars.storage.ids import checked_id

Message = str | list[str | dict[str, Any]]


def turn(
    message: Message, customer_id: str | None, thread_id: str | None, modes: list[str]
) -> tuple[ReplyBuilder, dict[str, Any]]:
    blocks = isinstance(message, list) and all(isinstance(block, str | dict) for block in message)
    if not (blocks or isinstance(message, str)):
        raise InputError(f"A message is text or a list of blocks, not {message!r:.40}.")
    thread_id = str(uuid4()) if thread_id is None else checked_id(thread_id, "thread_id")
    return ReplyBuilder(thread_id), {
        "input": {"messages": [HumanMessage(message)]},
        "config": {"configurable": {"thread_id": thread_id}},
        "context": {"customer_id": customer_id},
        "stream_mode": modes,
        "output_keys": ["messages", "briefing"],
        "version": "v2",
    }
