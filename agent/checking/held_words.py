"""Words beside a call that are held back, from a claim on, until the call has its result.

"I am getting you a person" is false until `hand_off` has run, and advice may follow it.
"""

from dataclasses import dataclass
from typing import Any

from langchain_core.messages import AIMessage

from regulars.agent.checking.review import ClaimCheck, Review, review
from regulars.agent.metadata import HELD
from regulars.agent.model.repair import with_text
from regulars.agent.model.words_beside_calls import paragraphs
from regulars.llm.messages import text_of, without_thinking
from regulars.text.tokens import count_tokens

DONE_BY_A_CALL = ("hand_off", "ticket", "forget", "memory_off")
"""The claims that a call can make true at once. A change to an order waits for a yes."""
FAREWELL_TOKENS = 3
"""So few tokens after a false claim are not worth asking the model again."""


@dataclass(frozen=True)
class Released:
    """A call's `message`, which now ends with the words that have `passed`.

    `withheld` followed a false claim and may build on it, so only the model may say it again.
    """

    message: AIMessage
    passed: str
    withheld: str


def held(words: str, found: Review, *, beside_a_hosts_tool: bool) -> dict[str, Any]:
    """The metadata that holds what the review of `words` stopped.

    Any claim passes after a host's tool, so words that were written before its result never do.
    """
    if not (found.unsupported and found.unsupported.claim):
        return {}
    if found.unsupported.claim in DONE_BY_A_CALL and not beside_a_hosts_tool:
        return {HELD: {"to_check": without_thinking(words).strip().removeprefix(found.text)}}
    return {HELD: {"withheld": _after_the_slip(words, found)}}


def released(calling: AIMessage, check: ClaimCheck) -> Released:
    """Check the message's held words against what has happened since."""
    metadata = dict(calling.response_metadata)
    waiting = metadata.pop(HELD)
    words = waiting.get("to_check", "")
    found = review(words, check)
    message = with_text(calling, paragraphs(text_of(calling), found.text), calls=calling.tool_calls)
    message.response_metadata = metadata
    return Released(message, found.text, waiting.get("withheld") or _after_the_slip(words, found))


def _after_the_slip(words: str, found: Review) -> str:
    if not (found.unsupported and found.unsupported.claim):
        return ""
    rest = without_thinking(words).partition(found.unsupported.words)[2].strip()
    return rest if count_tokens(rest) > FAREWELL_TOKENS else ""
