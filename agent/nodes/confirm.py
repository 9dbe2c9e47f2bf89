"""The confirm node: waiting for the customer's answer to a proposed change."""

from typing import Any
from uuid import uuid4

from langchain_core.messages import HumanMessage
from langgraph.types import interrupt

from regulars.agent.answers import WORDS, pending_in


def confirm(state: Any) -> dict[str, Any]:
    """Interrupt, with the turn already saved. A resume becomes the message that could be typed."""
    pending = pending_in(state["messages"]) or {}
    answer = interrupt(pending)
    if not isinstance(answer, str):
        yes, no = WORDS[pending["language"]]
        answer = yes if answer is True else no
    return {"messages": [HumanMessage(answer, id=uuid4().hex)]}
