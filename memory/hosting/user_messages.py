"""Separating what a user wrote from what a host's code added in the user's role."""

from collections.abc import Collection, Sequence
from itertools import dropwhile, takewhile

from langchain_core.messages import AIMessage, AnyMessage, BaseMessage, HumanMessage

SOURCE = "lc_source"
"""LangChain's key, in `additional_kwargs`, for the code that wrote a message in the user's role."""


def is_from_user(message: BaseMessage) -> bool:
    """Whether the message has the user's role, and no mark that says code wrote it."""
    marks = message.additional_kwargs
    is_marked = marks.get(SOURCE) or marks.get("hide_from_ui")
    return isinstance(message, HumanMessage) and not is_marked


def is_summary(message: BaseMessage) -> bool:
    """Whether the message is a summary written by LangChain's summarisation middleware."""
    return message.additional_kwargs.get(SOURCE) == "summarization"


def without_added(messages: Sequence[AnyMessage]) -> list[AnyMessage]:
    """Return `messages` without those that code added in the user's role."""
    return [m for m in messages if is_from_user(m) or not isinstance(m, HumanMessage)]


def marked_as_added(messages: Sequence[AnyMessage], known_ids: Collection[str]) -> list[AnyMessage]:
    """Return copies, marked as added by code, of the user messages not in `known_ids`."""
    return [
        message.model_copy(
            update={"additional_kwargs": message.additional_kwargs | {SOURCE: "agent_run"}}
        )
        for message in messages
        if is_from_user(message) and message.id not in known_ids
    ]


def last_sent(messages: Sequence[AnyMessage]) -> list[AnyMessage]:
    """Return the user's last run of messages with no AI message between them, oldest first."""
    newest_first = dropwhile(lambda message: not is_from_user(message), reversed(messages))
    unanswered = takewhile(lambda message: not isinstance(message, AIMessage), newest_first)
    return [message for message in unanswered if is_from_user(message)][::-1]


def split_at_turn(
    messages: Sequence[AnyMessage], sent: Sequence[AnyMessage]
) -> tuple[list[AnyMessage], list[AnyMessage]]:
    """Split `messages` into those before the current turn and those in it.

    The turn starts at the first message of `sent`. If the host has removed those, it starts at the
    last user message or summary.
    """
    sent_ids = {message.id for message in sent}
    sent_indexes = [index for index, message in enumerate(messages) if message.id in sent_ids]
    fallback_indexes = [
        index for index, m in enumerate(messages) if is_from_user(m) or is_summary(m)
    ]
    start = sent_indexes[0] if sent_indexes else max(fallback_indexes, default=0)
    return list(messages[:start]), list(messages[start:])
