"""Holding back text beside a tool call, from its first claim on, until the call has its result.

For example, "I am getting you a person" is false until `hand_off` has run. It cannot just be
dropped, because useful advice may follow it.
"""

from dataclasses import dataclass
from typing import Any

from langchain_core.messages import AIMessage

from regulars.agent.checking.review import ClaimCheck, Review, review
from regulars.agent.metadata import HELD_TEXT
from regulars.agent.model.repair import with_text
from regulars.agent.model.words_beside_calls import paragraphs
from regulars.llm.messages import text_of, without_thinking
from regulars.text.tokens import count_tokens

CLAIMS_A_CALL_CAN_FULFIL = ("hand_off", "ticket", "forget", "memory_off")
"""The claims that a tool call can make true at once. A change to an order needs a yes first."""
NEGLIGIBLE_TOKENS = 3
"""Text of at most this many tokens after a false claim is not worth another model call."""


@dataclass(frozen=True)
class ReleasedText:
    """The outcome of checking held text after its tool calls have run."""

    message: AIMessage
    """The tool-calling message, which now ends with the text that passed."""
    passed: str
    """The held text that proved true, and may now be shown."""
    withheld: str
    """The text after a false claim. It may build on the claim, so the model must rewrite it."""


def held_text_metadata(text: str, reviewed: Review, *, calls_host_tool: bool) -> dict[str, Any]:
    """Return the message metadata that holds the part of `text` that the review stopped.

    Text beside a host's tool is withheld outright. Any claim passes once such a tool has run, so a
    later check would prove nothing.
    """
    if not (reviewed.unsupported and reviewed.unsupported.claim):
        return {}
    if reviewed.unsupported.claim in CLAIMS_A_CALL_CAN_FULFIL and not calls_host_tool:
        return {HELD_TEXT: {"to_check": without_thinking(text).strip().removeprefix(reviewed.text)}}
    return {HELD_TEXT: {"withheld": _after_false_claim(text, reviewed)}}


def release_held_text(ai_message: AIMessage, check: ClaimCheck) -> ReleasedText:
    """Check the message's held text against what has happened since it was written."""
    metadata = dict(ai_message.response_metadata)
    held_text = metadata.pop(HELD_TEXT)
    text = held_text.get("to_check", "")
    reviewed = review(text, check)
    message = with_text(
        ai_message, paragraphs(text_of(ai_message), reviewed.text), calls=ai_message.tool_calls
    )
    message.response_metadata = metadata
    return ReleasedText(
        message, reviewed.text, held_text.get("withheld") or _after_false_claim(text, reviewed)
    )


def _after_false_claim(text: str, reviewed: Review) -> str:
    """Return the text that follows the false claim, or "" if there is none or very little."""
    if not (reviewed.unsupported and reviewed.unsupported.claim):
        return ""
    rest = without_thinking(text).partition(reviewed.unsupported.words)[2].strip()
    return rest if count_tokens(rest) > NEGLIGIBLE_TOKENS else ""
