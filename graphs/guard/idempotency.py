"""Idempotency keys, which make a request safe to repeat.

The key travels in `configurable`. It is checked against the transcript under the thread's lock, so
the check holds across servers and crashes.
"""

from itertools import takewhile
from typing import Any

from langchain_core.messages import HumanMessage, RemoveMessage
from langchain_core.runnables import RunnableConfig
from langgraph.graph.message import REMOVE_ALL_MESSAGES

from regulars.memory.records import turn_id, turn_key
from regulars.memory.service import MemoryService
from regulars.shop.actions.proposals import Proposals
from regulars.shop.caller import Caller
from regulars.storage.errors import InputError
from regulars.storage.home import Home
from regulars.storage.ids import digest, owner_of

REQUEST_KEY = "__request_key"
"""The entry in `configurable` that holds the message's idempotency key."""

ANSWERS = "__answers"
"""The entry in `configurable` that holds the id of the proposal which the message answers."""


class AlreadyAnsweredError(InputError):
    """The request has been processed before. `args[0]` is the id of its saved turn."""


def message_id(key: str) -> str:
    """Return the id that a message with this idempotency key always gets."""
    return digest("request", key)


def refuse_repeat_or_stale_answer(
    home: Home,
    memory: MemoryService,
    customer_id: str | None,
    thread_id: str,
    config: RunnableConfig,
) -> None:
    """Refuse a request that is a repeat, or that answers a proposal which is no longer open."""
    configurable, owner = config.get("configurable", {}), owner_of(customer_id, thread_id)
    if key := configurable.get(REQUEST_KEY):
        saved_turn_id = turn_id(thread_id, message_id(key))
        if turn_key(saved_turn_id) in memory.reader.snapshot(owner).records:
            raise AlreadyAnsweredError(saved_turn_id)
    if proposal_id := configurable.get(ANSWERS):
        states = {p.id: p.state for p in Proposals(home).of(owner) if p.thread_id == thread_id}
        # One that was confirmed just before a crash is let through, to report its outcome.
        superseded = states.get(proposal_id) != "asked" and "asked" in states.values()
        if superseded or states.get(proposal_id) in (None, "proposed", "declined"):
            raise InputError("That question no longer awaits an answer.")


def input_for_retry(
    home: Home, memory: MemoryService, caller: Caller, retried: HumanMessage
) -> dict[str, Any] | None:
    """Return the input for a retry of the message `retried`, or None if this is its first attempt.

    The input removes from the thread what the interrupted attempt left, and adds the message again
    at the end.
    """
    saved = home.checkpointer.get_tuple({"configurable": {"thread_id": caller.thread_id}})
    messages = saved.checkpoint["channel_values"].get("messages", []) if saved else []
    index = next(
        (index for index, message in enumerate(messages) if message.id == retried.id), None
    )
    if index is None:
        return None
    records = memory.reader.snapshot(caller.owner).records
    after = takewhile(lambda message: not isinstance(message, HumanMessage), messages[index + 1 :])
    leftover_ids = {retried.id} | {
        m.id for m in after if turn_key(turn_id(caller.thread_id, m.id)) not in records
    }
    kept = [message for message in messages if message.id not in leftover_ids]
    return {"messages": [RemoveMessage(REMOVE_ALL_MESSAGES), *kept, retried]}
