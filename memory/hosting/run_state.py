"""The record of a run that the middleware keeps in the agent's state. Pure functions.

Keeping it in the state lets it survive an interrupt, and a host's summary that replaces messages.
"""

from collections.abc import Sequence
from typing import TypedDict

from langchain_core.messages import AIMessage, AnyMessage, HumanMessage

from regulars.llm.messages import text_of
from regulars.memory.hosting.user_messages import (
    is_from_user,
    last_sent,
    marked_as_added,
    split_at_turn,
    without_added,
)


class Run(TypedDict):
    """One invocation of a host's agent: whom it serves, and what they sent to start it."""

    owner: str | None
    """The user's id, or None if memory stays out of this run."""
    thread_id: str
    learns: bool
    """Whether the run may write to memory. False for a subagent, whose input a model wrote."""
    sent: dict[str, str]
    """The text of each message that the user sent to start the run, by message id."""
    known: list[str]
    """The ids of the user's messages when the run began. Any later one was added by code."""
    cleared_at: str
    """When the user's memory was last erased, as of the start of the run."""
    forgot_at: str
    """When the user last had something forgotten, as of the start of the run."""


def new_messages(messages: Sequence[AnyMessage]) -> dict[str, str]:
    """Return the value of `Run.sent` for a run that starts with these messages."""
    return {message.id or "": text_of(message) for message in last_sent(messages)}


def known_ids(messages: Sequence[AnyMessage]) -> list[str]:
    """Return the value of `Run.known` for a run that starts with these messages."""
    return [message.id or "" for message in messages if is_from_user(message)]


def after_unfinished(run: Run, unfinished: Run, messages: Sequence[AnyMessage]) -> Run:
    """Adjust a new run for a thread whose last run failed, or was interrupted and not resumed.

    The unfinished run may have added messages in the user's role. So unless the new messages
    directly follow a reply, only the newest of them is trusted to be new. What the user sent in the
    unfinished run is carried over to be saved, if it is the same user and they have had nothing
    deleted since.
    """
    before, _ = split_at_turn(messages, sent_in(run))
    follows_a_reply = bool(before) and isinstance(before[-1], AIMessage)
    new = run["sent"]
    earlier = refreshed(unfinished, messages)["sent"]
    if not (follows_a_reply and earlier.keys().isdisjoint(new)):
        new = dict(list(new.items())[-1:])
    must_match = ("owner", "learns", "cleared_at", "forgot_at")
    may_carry_over = all(run.get(name) == unfinished.get(name) for name in must_match)
    sent = earlier | new if may_carry_over else new
    return {**run, "sent": sent, "known": [*unfinished["known"], *new]}


def refreshed(run: Run, messages: Sequence[AnyMessage]) -> Run:
    """Return `run` with `sent` updated where the host has since redacted a message.

    A message that the host has only added to keeps its original text.
    """
    sent = dict(run["sent"])
    for message in messages:
        if message.id in sent and sent[message.id] not in text_of(message):
            sent[message.id] = text_of(message)
    return {**run, "sent": sent}


def sent_in(run: Run) -> list[AnyMessage]:
    """Rebuild the messages that the user sent to start the run."""
    return [HumanMessage(text, id=message_id) for message_id, text in run["sent"].items()]


def with_marks(run: Run, messages: Sequence[AnyMessage]) -> list[AnyMessage]:
    """Return `messages`, marking those that code added in the user's role during the run."""
    added = {message.id: message for message in marked_as_added(messages, set(run["known"]))}
    return [added.get(message.id, message) for message in messages]


def as_sent(run: Run, messages: Sequence[AnyMessage]) -> list[AnyMessage]:
    """Return `messages` with nothing in the user's role but what the user really wrote.

    The memory tools check the model's quotes against this.
    """
    sent = sent_in(refreshed(run, messages))
    before, current = split_at_turn(with_marks(run, messages), sent)
    steps = [message for message in current if not isinstance(message, HumanMessage)]
    return [*without_added(before), *sent, *steps]
