"""Making a request safe to repeat. Its terms travel in `configurable`, and are checked under the
thread's lock, against the transcript, so they hold across servers and kills."""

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
"""A name for the message, under which it is taken only once."""

ANSWERS = "__answers"
"""The proposal that the message answers."""


class AlreadyAnsweredError(InputError):
    """The request has been taken before.

    Its argument is the id of the turn that the message became.
    """


def message_id(key: str) -> str:
    return digest("request", key)


def check_terms(
    home: Home,
    memory: MemoryService,
    customer_id: str | None,
    thread_id: str,
    config: RunnableConfig,
) -> None:
    """Refuse a request that is a repeat, or that answers a question which has lapsed."""
    terms, owner = config.get("configurable", {}), owner_of(customer_id, thread_id)
    if key := terms.get(REQUEST_KEY):
        said = turn_id(thread_id, message_id(key))
        if turn_key(said) in memory.reader.snapshot(owner).records:
            raise AlreadyAnsweredError(said)
    if named := terms.get(ANSWERS):
        here = {p.id: p.state for p in Proposals(home).of(owner) if p.thread_id == thread_id}
        # One that was confirmed just before a kill is let through, to be told its outcome.
        superseded = here.get(named) != "asked" and "asked" in here.values()
        if superseded or here.get(named) in (None, "proposed", "declined"):
            raise InputError("That question no longer awaits an answer.")


def begun_again(
    home: Home, memory: MemoryService, caller: Caller, said: HumanMessage
) -> dict[str, Any] | None:
    """The input that takes out of the thread what an earlier, broken-off try at `said` left."""
    saved = home.checkpointer.get_tuple({"configurable": {"thread_id": caller.thread_id}})
    messages = saved.checkpoint["channel_values"].get("messages", []) if saved else []
    at = next((at for at, message in enumerate(messages) if message.id == said.id), None)
    if at is None:
        return None
    records = memory.reader.snapshot(caller.owner).records
    after = takewhile(lambda message: not isinstance(message, HumanMessage), messages[at + 1 :])
    left = {said.id} | {
        m.id for m in after if turn_key(turn_id(caller.thread_id, m.id)) not in records
    }
    kept = [message for message in messages if message.id not in left]
    return {"messages": [RemoveMessage(REMOVE_ALL_MESSAGES), *kept, said]}
