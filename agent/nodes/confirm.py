"""The confirm node: it waits for the customer's answer to a proposed change."""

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
from regulars.text.locales.languages import Languages
from regulars.text.masking import masked


def confirm(state: Any, *, languages: Languages) -> dict[str, Any]:
    """Interrupt the graph, and turn the value that resumes it into the customer's next message.

    The reflect node has already saved the turn.
    """
    pending = pending_in(state["messages"]) or {}
    answer = _ask(pending)
    language = languages.get(pending["language"])
    if isinstance(answer, bool):
        decision = Approve(type="approve") if answer else Reject(type="reject")
        message = decisions_as_message([decision] * len(pending["changes"]), pending, language)
    elif isinstance(answer, str):
        message = HumanMessage(masked(answer))  # in a host's graph, intake has not seen it
    else:
        message = decisions_as_message(answer.decisions, pending, language)
    message.id = uuid4().hex
    return {"messages": [message]}


def _ask(pending: dict[str, Any]) -> Any:
    """Interrupt, and return the resume value. An invalid one raises, and can be sent again."""
    count = len(pending["changes"])
    invalid_resume = InputError(
        "That resume is no answer to the question, which is still open. Resume with True, False,"
        f' the customer\'s words, or {{"decisions": [...]}} with {count} of {{"type": "approve"}}'
        f' or {{"type": "reject"}}. A reject may have a "message" of {LONGEST_REASON:,} characters.'
    )
    configurable = get_config()["configurable"]
    resumes_by_id = configurable.get(CONFIG_KEY_RESUME_MAP)
    if resumes_by_id == {}:  # LangGraph would take it to answer nothing, and just ask again
        raise invalid_resume
    if resumes_by_id:
        # Discard any earlier resume without an id that a host's graph still holds.
        configurable[CONFIG_KEY_SCRATCHPAD].get_null_resume(True)
    try:
        return interrupt(pending, response_schema=resume_schema(count))
    except ValidationError:
        raise invalid_resume from None
