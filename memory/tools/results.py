"""The result types of the memory tools, and functions that read them from a round."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from langchain_core.messages import AnyMessage

from regulars.llm.tool_results import ToolResult, results_in
from regulars.memory.forgetting.requests import FORGET_REQUEST, ForgetRequest


class RememberResult(ToolResult):
    """The result of `remember`."""

    kind = "remember"


class MemorySearchResult(ToolResult):
    """The result of `search_memory`."""

    kind = "memory_search"


@dataclass(frozen=True)
class ForgetResult(ToolResult):
    """The result of `forget`."""

    kind = "forget"

    request: ForgetRequest | None = None
    """What was asked for, as it is recorded in the reply's trace."""
    forgotten: Sequence[str] = ()
    """The phrases that were erased, which must also be cut from the turn before it is saved."""
    forgotten_words: Sequence[str] = ()
    """What was erased, as the customer is shown it."""
    is_a_yes: bool = False
    """Whether the message confirmed an earlier request, and did nothing else."""
    has_more_to_do: bool = False
    """Whether the model needs another step, although the confirmation question is ready."""

    # The fields below carry the arguments over to the next `forget` call in the same round.
    quotes: Sequence[str] = ()
    """The parts of the customer's messages that ask to forget."""
    names: Sequence[str] = ()
    """The ids and phrases by which the model named the memories to erase."""
    keep: str = ""
    """Text that the model asked to leave in place."""
    would_stay: Sequence[str] = ()
    """The ids of related records that the model was told would stay."""
    follow_ups: Sequence[str] = ()
    """The names that the model added after it was shown `would_stay`."""


def forgotten_in(messages: Sequence[AnyMessage]) -> list[str]:
    """Return the phrases that `forget` erased in these messages."""
    return [phrase for result in results_in(messages, ForgetResult) for phrase in result.forgotten]


def trace_of_request(round_: Sequence[AnyMessage]) -> dict[str, Any]:
    """Return the trace entry for the round's request to forget, or {} if it made none.

    Of several calls, the last that found something to erase is recorded, or else the last.
    """
    results = results_in(round_, ForgetResult)
    requests = [result.request for result in results if result.request]
    if not requests:
        return {}
    with_targets = [request for request in requests if request["keys"]]
    last = (with_targets or requests)[-1]
    return {FORGET_REQUEST: {**last, "is_a_yes": any(result.is_a_yes for result in results)}}
