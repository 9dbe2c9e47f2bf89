"""Telling a user's own messages from the rest of a host's. No storage, no model."""

from collections.abc import Collection, Sequence
from itertools import dropwhile, takewhile

from langchain_core.messages import AIMessage, AnyMessage, BaseMessage, HumanMessage

SOURCE = "lc_source"
"""LangChain's key, in `additional_kwargs`, for the code that wrote a message in the user's role."""


def is_from_user(message: BaseMessage) -> bool:
    marks = message.additional_kwargs
    is_marked = marks.get(SOURCE) or marks.get("hide_from_ui")
    return isinstance(message, HumanMessage) and not is_marked


def is_summary(message: BaseMessage) -> bool:
    return message.additional_kwargs.get(SOURCE) == "summarization"


def without_added(messages: Sequence[AnyMessage]) -> list[AnyMessage]:
    """`messages` without those that only have the user's role."""
    return [m for m in messages if is_from_user(m) or not isinstance(m, HumanMessage)]


def marked_as_added(messages: Sequence[AnyMessage], known: Collection[str]) -> list[AnyMessage]:
    """Copies, marked as not the user's, of the messages in their role that are not `known`."""
    return [
        m.model_copy(update={"additional_kwargs": m.additional_kwargs | {SOURCE: "agent_run"}})
        for m in messages
        if is_from_user(m) and m.id not in known
    ]


def last_sent(messages: Sequence[AnyMessage]) -> list[AnyMessage]:
    """The user's newest message, and those before it that no reply parts from it."""
    newest_first = dropwhile(lambda message: not is_from_user(message), reversed(messages))
    unanswered = takewhile(lambda message: not isinstance(message, AIMessage), newest_first)
    return [message for message in unanswered if is_from_user(message)][::-1]


def split(
    messages: Sequence[AnyMessage], sent: Sequence[AnyMessage]
) -> tuple[list[AnyMessage], list[AnyMessage]]:
    """The messages before the turn that `sent` began, and those of that turn.

    If `sent` is no longer among them, the turn begins with what stands in its place.
    """
    ids = {message.id for message in sent}
    places = [at for at, message in enumerate(messages) if message.id in ids]
    stand_ins = [at for at, m in enumerate(messages) if is_from_user(m) or is_summary(m)]
    start = places[0] if places else max(stand_ins, default=0)
    return list(messages[:start]), list(messages[start:])
