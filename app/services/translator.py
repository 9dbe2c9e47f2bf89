"""Asking the chat model for translations, at the cost of the day's token budget."""

import logging
from collections.abc import Mapping
from typing import Any

from langchain_core.messages import HumanMessage, SystemMessage
from pydantic import BaseModel

from regulars.llm.budget import Budget
from regulars.llm.choose import ChatModel
from regulars.llm.json_model import RETRY_TOKENS, JsonModel, UnusableAnswerError
from regulars.storage.errors import RegularsError, one_line
from regulars.text.locales import Message
from regulars.text.resources import prompt_json
from regulars.text.words import storable

log = logging.getLogger(__name__)

LONGEST_ANSWER = 1200
"""The most tokens to ask for at once, so that a slow model finishes within its timeout."""
GROWTH = 2
"""How many times the tokens of a text its translation is expected to take at most."""


class TranslationError(RegularsError):
    """There is no translation: the provider failed, or the day's token budget is spent."""


class UnusableTranslationError(TranslationError):
    """The model answered, but not with translations. It may do better on other texts."""


class _Answer(BaseModel):
    texts: dict[str, Any]


class Translator:
    """Sends the model a prompt and its data, and returns the texts that it writes, by key."""

    def __init__(self, model: ChatModel, budget: Budget) -> None:
        self._model = model
        self._budget = budget
        self._json_model = JsonModel(
            model.client, model.room, budget.is_spent, budget.spend, model.higher_cap
        )
        self.prompt_tokens = model.room - RETRY_TOKENS
        self.answer_tokens = min(model.cap, LONGEST_ANSWER)

    def ask(self, prompt: str, data: Mapping[str, object]) -> dict[str, str]:
        """Return the model's texts, or raise `TranslationError`."""
        request = [SystemMessage(prompt), HumanMessage(prompt_json(data))]
        try:
            texts = self._json_model.ask(request, _Answer).texts
        except Exception as error:  # each provider's package has its own errors
            raise self._explained(error) from error
        return {key: storable(text).strip() for key, text in texts.items() if isinstance(text, str)}

    def _explained(self, error: Exception) -> TranslationError:
        """Say what went wrong. The provider's own words are for the operator, and go to the log."""
        if self._budget.is_spent():
            return TranslationError(Message("error.translation.budget_spent"))
        log.warning("%s", self._model.misconfiguration(error) or one_line(error))
        if isinstance(error, UnusableAnswerError):
            return UnusableTranslationError(Message("error.translation.unusable"))
        return TranslationError(Message("error.translation.no_answer"))
