"""Asking the language model for a turn's next message, within its window and the day's budget."""

import logging
from collections.abc import Generator, Sequence
from typing import Any

from langchain_core.messages import AIMessage, AnyMessage, BaseMessage
from langchain_core.tools import BaseTool

from regulars.agent.briefing import Briefing
from regulars.agent.llm.budget import Budget
from regulars.agent.llm.choose import ChatModel, is_overflow
from regulars.agent.llm.circuit_breaker import CircuitBreaker
from regulars.agent.llm.offer import Offer, Offers
from regulars.agent.llm.repair import repaired
from regulars.agent.llm.usage import Usage
from regulars.agent.prompting.builder import LEAST_ROOM, Ending, PromptBuilder
from regulars.agent.steps import UNSEEN, Call
from regulars.memory.messages import text_of, without_thinking
from regulars.storage.errors import SettingsError, one_line
from regulars.tools.toolbox import Toolbox

log = logging.getLogger(__name__)

EMPTY_ANSWERS = 2


class Asker:
    """Asks one model, and gives it a rest while it fails."""

    def __init__(
        self, model: ChatModel, toolbox: Toolbox, prompts: PromptBuilder, budget: Budget
    ) -> None:
        self.name = model.name
        self._model = model
        self._toolbox = toolbox
        self._offers = Offers(toolbox)
        self._prompts = prompts
        self._budget = budget
        self._breaker = CircuitBreaker()
        self._room = model.room
        first = self._offer(model.room).tools
        self._bound = first, _bound(model, first)

    @property
    def fixed_tokens(self) -> int:
        """What the instructions and the tools take."""
        return self._prompts.instruction_tokens + self._offer(self._room).tokens

    def ask(
        self, briefing: Briefing, messages: Sequence[AnyMessage], ending: Ending | None
    ) -> Generator[Call, AIMessage, AIMessage | None]:
        """The model's answer, or None if it may not be asked or gives nothing usable.

        After a proposal it may have nothing to add. With any other `ending` it is offered no
        tools. The client has already retried an outage.
        """
        if self._is_resting():
            return None
        may_call = ending in (None, "proposed")
        usage, room, empty_answers = briefing.watch.usage, self._room, 0
        while empty_answers < EMPTY_ANSWERS:
            offer = self._offer(room)
            least = self._prompts.instruction_tokens + offer.tokens + LEAST_ROOM
            client = self._with(offer.tools) if may_call else self._model.client
            schemas = offer.tokens if may_call else 0
            prompt = self._prompts.build(briefing, messages, room, offer, ending=ending)
            try:
                answer = repaired((yield Call(client, prompt)), self._toolbox.proposes)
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
            if answer.tool_calls and not may_call:
                return None
            if answer.tool_calls or text_of(answer).strip() or ending == "proposed":
                self._keep_to(room)
                return answer
            empty_answers += 1
        log.warning("%s gave an empty reply twice, so the built-in responder answers.", self.name)
        return None

    def ask_aside(
        self, request: list[BaseMessage], usage: Usage
    ) -> Generator[Call, AIMessage, str]:
        """The answer to a question that the customer never sees. It is empty if there is none."""
        if self._is_resting():
            return ""
        try:
            answer = yield Call(self._model.client, request, UNSEEN)
        except Exception as error:
            log.warning("%s did not read an answer: %s", self.name, one_line(error))
            return ""
        usage.count(request, answer, 0)
        return without_thinking(text_of(answer)).strip()

    def _is_resting(self) -> bool:
        return self._breaker.is_open() or self._budget.is_spent()

    def _offer(self, room: int) -> Offer:
        return self._offers.within(room - self._prompts.instruction_tokens)

    def _with(self, tools: tuple[BaseTool, ...]) -> Any:
        """The client with these tools. Binding is slow, and they seldom change."""
        last, client = self._bound
        if [*map(id, last)] != [*map(id, tools)]:
            client = _bound(self._model, tools)
            self._bound = tools, client
        return client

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
