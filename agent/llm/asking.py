"""Asking the language model for a turn's next message, within its window and the day's budget."""

import logging
from collections.abc import Collection, Generator, Sequence
from typing import Any

from langchain_core.messages import AIMessage, AnyMessage
from langchain_core.tools import BaseTool

from regulars.agent.briefing import Briefing
from regulars.agent.llm.budget import Budget
from regulars.agent.llm.choose import ChatModel, is_overflow
from regulars.agent.llm.circuit_breaker import CircuitBreaker
from regulars.agent.llm.repair import repaired
from regulars.agent.prompting.builder import LEAST_ROOM, Ending, PromptBuilder
from regulars.agent.steps import Call
from regulars.memory.messages import text_of
from regulars.storage.errors import SettingsError, one_line

log = logging.getLogger(__name__)

EMPTY_ANSWERS = 2


class Asker:
    """Asks one model, and gives it a rest while it fails.

    `proposing` names those of `tools` that propose an action.
    """

    def __init__(
        self,
        model: ChatModel,
        tools: Sequence[BaseTool],
        proposing: Collection[str],
        prompts: PromptBuilder,
        budget: Budget,
    ) -> None:
        self.name = model.name
        self._model = model
        self._with_tools = _bound(model, tools)
        self._proposing = proposing
        self._prompts = prompts
        self._budget = budget
        self._breaker = CircuitBreaker()
        self._room = model.room

    def ask(
        self, briefing: Briefing, messages: Sequence[AnyMessage], ending: Ending | None
    ) -> Generator[Call, AIMessage, AIMessage | None]:
        """The model's answer, or None if it may not be asked or gives nothing usable.

        With an `ending` it is offered no tools. The client has already retried an outage.
        """
        if self._breaker.is_open() or self._budget.is_spent():
            return None
        client = self._model.client if ending else self._with_tools
        usage, schemas = briefing.watch.usage, 0 if ending else self._prompts.schema_tokens
        room, least = self._room, self._prompts.fixed_tokens + LEAST_ROOM
        empty_answers = 0
        while empty_answers < EMPTY_ANSWERS:
            prompt = self._prompts.build(briefing, messages, room, ending=ending)
            try:
                answer = repaired((yield Call(client, prompt)), self._proposing)
            except Exception as error:
                usage.count(prompt, error, schemas)
                if mistake := self._model.misconfiguration(error):
                    raise mistake from None
                if is_overflow(error) and room > least:
                    room = max(room // 2, least)
                    continue
                self._breaker.failed()
                log.warning(
                    "%s failed, so the built-in responder answers: %s", self.name, one_line(error)
                )
                return None

            usage.count(prompt, answer, schemas)
            self._breaker.passed()
            if ending and answer.tool_calls:
                return None
            if answer.tool_calls or text_of(answer).strip():
                self._keep_to(room)
                return answer
            empty_answers += 1
        log.warning("%s gave an empty reply twice, so the built-in responder answers.", self.name)
        return None

    def _keep_to(self, room: int) -> None:
        """From now on, ask with no more tokens than the prompt that the provider has just taken."""
        if room < self._room:
            log.warning(
                "%s holds fewer tokens than assumed. Set REGULARS_CONTEXT_TOKENS.", self.name
            )
            self._room = room


def _bound(model: ChatModel, tools: Sequence[BaseTool]) -> Any:
    try:
        return model.client.bind_tools(tools)
    except NotImplementedError:
        raise SettingsError(
            f"The model {model.name} cannot call tools: it has no bind_tools."
        ) from None
