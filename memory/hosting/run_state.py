"""What the middleware keeps in an agent's state while it runs. No storage, no model.

It is in the state so that it lasts through an interrupt, and through the host's own summaries.
"""

from collections.abc import Sequence
from typing import TypedDict

from langchain_core.messages import AIMessage, AnyMessage, HumanMessage

from regulars.llm.messages import text_of
from regulars.memory.hosting.user_messages import (
    is_from_user,
    last_sent,
    marked_as_added,
    split,
    without_added,
)


class Run(TypedDict):
    owner: str | None
    thread_id: str
    learns: bool
    """False if a model wrote the input."""
    sent: dict[str, str]
    """The words of each new message, by its id."""
    known: list[str]
    """The ids of all the messages that were in the user's role as it began."""
    cleared_at: str
    forgot_at: str
    """The user's last erasure and request to forget, as it began."""


def new_messages(messages: Sequence[AnyMessage]) -> dict[str, str]:
    return {message.id or "": text_of(message) for message in last_sent(messages)}


def known_ids(messages: Sequence[AnyMessage]) -> list[str]:
    return [message.id or "" for message in messages if is_from_user(message)]


def after_unfinished(run: Run, unfinished: Run, messages: Sequence[AnyMessage]) -> Run:
    """`run`, on a thread whose last run failed, or was interrupted and never resumed.

    That run may have added messages, so of those that follow no reply only the newest is surely
    new. What the same user sent then is saved now, unless they have had anything deleted since.
    """
    before, _ = split(messages, sent_in(run))
    follows_a_reply = bool(before) and isinstance(before[-1], AIMessage)
    new, earlier = run["sent"], refreshed(unfinished, messages)["sent"]
    if not (follows_a_reply and earlier.keys().isdisjoint(new)):
        new = dict(list(new.items())[-1:])
    same = ("owner", "learns", "cleared_at", "forgot_at")
    is_theirs = all(run.get(name) == unfinished.get(name) for name in same)
    sent = earlier | new if is_theirs else new
    return {**run, "sent": sent, "known": [*unfinished["known"], *new]}


def refreshed(run: Run, messages: Sequence[AnyMessage]) -> Run:
    """`run` with the host's redactions of what was sent, but not with its additions to it."""
    sent = dict(run["sent"])
    for message in messages:
        if message.id in sent and sent[message.id] not in text_of(message):
            sent[message.id] = text_of(message)
    return {**run, "sent": sent}


def sent_in(run: Run) -> list[AnyMessage]:
    return [HumanMessage(words, id=key) for key, words in run["sent"].items()]


def with_marks(run: Run, messages: Sequence[AnyMessage]) -> list[AnyMessage]:
    """`messages`, with those that the run has added in the user's role marked as such."""
    added = {message.id: message for message in marked_as_added(messages, set(run["known"]))}
    return [added.get(message.id, message) for message in messages]


def as_sent(run: Run, messages: Sequence[AnyMessage]) -> list[AnyMessage]:
    """`messages` with only the user's own words in their role, for the tools to check against."""
    sent = sent_in(refreshed(run, messages))
    before, current = split(with_marks(run, messages), sent)
    steps = [message for message in current if not isinstance(message, HumanMessage)]
    return [*without_added(before), *sent, *steps]
