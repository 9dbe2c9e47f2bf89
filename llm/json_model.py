"""Ask a chat model for JSON through the prompt alone, which works with every provider."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage, HumanMessage
from pydantic import BaseModel, ValidationError

from regulars.llm.clients import HigherCap, same_cap
from regulars.llm.cut_off import cut_off_reason
from regulars.llm.failures import classify_error
from regulars.llm.judge import Judge
from regulars.llm.messages import text_of, without_thinking
from regulars.storage.errors import RegularsError
from regulars.text.tokens import message_tokens, shorten

Shape = TypeVar("Shape", bound=BaseModel)

RETRY_TOKENS = 300
"""The room that a prompt must leave for the messages that a retry adds."""


class UnusableAnswerError(RegularsError):
    """The model gave no valid JSON, moderation refused the text, or the day's tokens are spent."""


@dataclass(frozen=True)
class JsonModel:
    """A model for background work, such as reflection, that answers in validated JSON."""

    model: BaseChatModel
    room: int
    """The tokens available for a prompt."""
    is_spent: Callable[[], bool] = lambda: False
    """Returns whether the day's token budget is used up."""
    spend: Callable[[int], object] = lambda tokens: None
    """Charges tokens to that budget."""
    higher_cap: HigherCap = same_cap
    judge: Judge | None = None

    def ask(self, request: list[BaseMessage], shape: type[Shape]) -> Shape:
        """Return the model's answer parsed as `shape`. An invalid answer is retried once."""
        answer = self._answer(request)
        try:
            return _parse(answer, shape)
        except ValueError as error:
            complaint = (
                f"That cannot be used: {_describe_error(error)}. Reply with the JSON object alone."
            )
        correction = [
            AIMessage(shorten(answer, RETRY_TOKENS // 2) or "(empty)"),
            HumanMessage(complaint),
        ]
        try:
            return _parse(self._answer([*request, *correction]), shape)
        except ValueError as error:
            raise UnusableAnswerError(
                f"The model's JSON is unusable: {_describe_error(error)}."
            ) from None

    def _answer(self, request: list[BaseMessage]) -> str:
        """Return the text of a complete answer. Retries once if the cap or a fault cut it off."""
        answer = self._invoke(request, {})
        if cut_off_reason(answer) == "length":
            answer = self._invoke(request, self.higher_cap(message_tokens(request)))
        elif cut_off_reason(answer) == "broken":
            answer = self._invoke(request, {})
        if cut := cut_off_reason(answer):
            raise UnusableAnswerError(f"The provider cut the model's answer off ({cut}).")
        return without_thinking(text_of(answer))

    def _invoke(self, request: list[BaseMessage], options: dict[str, Any]) -> AIMessage:
        if self.is_spent():
            raise UnusableAnswerError("The day's model tokens are spent.")
        try:
            answer = self.model.invoke(request, {"tags": ["nostream"], "callbacks": []}, **options)
        except Exception as error:  # each provider has errors of its own
            if classify_error(error) == "refused":  # it would be refused at every later try
                raise UnusableAnswerError("The provider's moderation refused the text.") from error
            raise
        usage = answer.usage_metadata
        self.spend(usage["total_tokens"] if usage else message_tokens([*request, answer]))
        return answer


def _parse(answer: str, shape: type[Shape]) -> Shape:
    """Validate the first JSON object in `answer`, ignoring any text around it."""
    try:
        value, _ = json.JSONDecoder().raw_decode(answer, max(answer.find("{"), 0))
    except RecursionError:
        raise ValueError("nested too deeply") from None
    return shape.model_validate(value)


def _describe_error(error: ValueError) -> str:
    """Describe what is wrong with an answer, without quoting it.

    The description goes to logs, and the answer may contain what a customer wrote.
    """
    if isinstance(error, ValidationError):
        faults = (f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors()[:3])
        return "; ".join(faults)
    return "it is not a JSON object"
