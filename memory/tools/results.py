"""What memory's tools return."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from langchain_core.messages import AnyMessage

from regulars.llm.tool_results import ToolResult, results_in
from regulars.memory.forgetting.requests import REQUEST, ForgetRequest


class RememberResult(ToolResult):
    kind = "remember"


class MemorySearchResult(ToolResult):
    kind = "memory_search"


@dataclass(frozen=True)
class ForgetResult(ToolResult):
    kind = "forget"

    request: ForgetRequest | None = None
    forgotten: Sequence[str] = ()
    """The phrases that were erased, which must also be cut from the turn before it is saved."""
    forgotten_words: Sequence[str] = ()
    """What was erased, as the customer is shown it."""
    is_a_yes: bool = False
    """Whether the message confirmed an earlier request, and did nothing else."""
    has_more_to_do: bool = False
    """Whether the model must go on, although a question to the customer is ready."""

    # A later call in the same round adds to these.
    quotes: Sequence[str] = ()
    """The customer's words that ask to forget."""
    names: Sequence[str] = ()
    """The ids and words of what is to go."""
    keep: str = ""
    """The words that are to stay."""
    would_stay: Sequence[str] = ()
    """The ids of related records that the model was told would stay."""
    follow_ups: Sequence[str] = ()
    """The names that the model gave after it was told that."""


def forgotten_in(messages: Sequence[AnyMessage]) -> list[str]:
    """The phrases that tools erased in these messages."""
    return [phrase for result in results_in(messages, ForgetResult) for phrase in result.forgotten]


def trace_of_request(round_: Sequence[AnyMessage]) -> dict[str, Any]:
    """What belongs in the reply's trace if the round asked to forget something."""
    results = results_in(round_, ForgetResult)
    requests = [result.request for result in results if result.request]
    if not requests:
        return {}
    with_targets = [request for request in requests if request["keys"]]
    last = (with_targets or requests)[-1]
    return {REQUEST: {**last, "is_a_yes": any(result.is_a_yes for result in results)}}
