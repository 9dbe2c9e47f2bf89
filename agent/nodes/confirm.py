"""The confirm node: waiting for the customer's answer to a proposed change."""

from typing import Any
from uuid import uuid4

from langchain_core.messages import HumanMessage
from langgraph._internal._constants import CONFIG_KEY_RESUME_MAP, CONFIG_KEY_SCRATCHPAD
from langgraph.config import get_config
from langgraph.types import interrupt
from pydantic import ValidationError

from regulars.agent.consent.answers import pending_in
from regulars.agent.consent.approval import (
    LONGEST_REASON,
    Approve,
    Reject,
    decisions_as_message,
    resume_schema,
)
from regulars.storage.errors import InputError
from regulars.text.masking import masked


def confirm(state: Any) -> dict[str, Any]:
    """Interrupt, with the turn already saved. A resume becomes the next message."""
    pending = pending_in(state["messages"]) or {}
    answer = _ask(pending)
    if isinstance(answer, bool):
        decision = Approve(type="approve") if answer else Reject(type="reject")
        said = decisions_as_message([decision] * len(pending["changes"]), pending)
    elif isinstance(answer, str):
        said = HumanMessage(masked(answer))  # in a host's graph, intake has not seen it
    else:
        said = decisions_as_message(answer.decisions, pending)
    said.id = uuid4().hex
    return {"messages": [said]}


def _ask(pending: dict[str, Any]) -> Any:
    """The resume's value. One that fails its schema is not kept, so the question stays open."""
    count = len(pending["changes"])
    unreadable = InputError(
        "That resume is no answer to the question, which is still open. Resume with True, False,"
        f' the customer\'s words, or {{"decisions": [...]}} with {count} of {{"type": "approve"}}'
        f' or {{"type": "reject"}}. A reject may have a "message" of {LONGEST_REASON:,} characters.'
    )
    configurable = get_config()["configurable"]
    by_id = configurable.get(CONFIG_KEY_RESUME_MAP)
    if by_id == {}:  # LangGraph reads it as answers to no interrupt, and would only ask again
        raise unreadable
    if by_id:  # a host's graph still holds the last resume without an id, which must not answer
        configurable[CONFIG_KEY_SCRATCHPAD].get_null_resume(True)
    try:
        return interrupt(pending, response_schema=resume_schema(count))
    except ValidationError:
        raise unreadable from None
