"""Asking a chat model for JSON in a way that every provider can serve."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage, HumanMessage
from pydantic import BaseModel, ValidationError

from regulars.llm.clients import HigherCap, same_cap
from regulars.llm.cut_off import cut_of
from regulars.llm.judge import Judge
from regulars.llm.messages import text_of, without_thinking
from regulars.storage.errors import RegularsError
from regulars.text.tokens import message_tokens, shorten

Shape = TypeVar("Shape", bound=BaseModel)

RETRY_TOKENS = 300


class UnusableAnswerError(RegularsError):
    """The model did not give the JSON that was asked for, twice, or may not be asked."""


@dataclass(frozen=True)
class JsonModel:
    """The model that works in the background. `room` is how many tokens a prompt may have."""

    model: BaseChatModel
    room: int
    is_spent: Callable[[], bool] = lambda: False
    spend: Callable[[int], object] = lambda tokens: None
    higher_cap: HigherCap = same_cap
    judge: Judge | None = None

    def ask(self, request: list[BaseMessage], shape: type[Shape]) -> Shape:
        answer = self._answer(request)
        try:
            return _parse(answer, shape)
        except ValueError as error:
            complaint = f"That cannot be used: {_fault(error)}. Reply with the JSON object alone."
        again = [
            AIMessage(shorten(answer, RETRY_TOKENS // 2) or "(empty)"),
            HumanMessage(complaint),
        ]
        try:
            return _parse(self._answer([*request, *again]), shape)
        except ValueError as error:
            raise UnusableAnswerError(f"The model's JSON is unusable: {_fault(error)}.") from None

    def _answer(self, request: list[BaseMessage]) -> str:
        """The model's whole answer. If a cap or a fault cuts it off, it is asked once more."""
        answer = self._invoke(request, {})
        if cut_of(answer) == "length":
            answer = self._invoke(request, self.higher_cap(message_tokens(request)))
        elif cut_of(answer) == "broken":
            answer = self._invoke(request, {})
        if cut := cut_of(answer):
            raise UnusableAnswerError(f"The provider cut the model's answer off ({cut}).")
        return without_thinking(text_of(answer))

    def _invoke(self, request: list[BaseMessage], options: dict[str, Any]) -> AIMessage:
        if self.is_spent():
            raise UnusableAnswerError("The day's model tokens are spent.")
        answer = self.model.invoke(request, {"tags": ["nostream"], "callbacks": []}, **options)
        usage = answer.usage_metadata
        self.spend(usage["total_tokens"] if usage else message_tokens([*request, answer]))
        return answer


def _parse(answer: str, shape: type[Shape]) -> Shape:
    try:
        value, _ = json.JSONDecoder().raw_decode(answer, max(answer.find("{"), 0))
    except RecursionError:
        raise ValueError("nested too deeply") from None
    return shape.model_validate(value)


def _fault(error: ValueError) -> str:
    """What is wrong with an answer.

    Says where, and never what: this goes to logs, and the answer holds a customer's words.
    """
    if isinstance(error, ValidationError):
        faults = (f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors()[:3])
        return "; ".join(faults)
    return "it is not a JSON object"
