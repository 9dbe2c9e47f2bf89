"""Asking the language model for a turn's next message, within its window and the day's budget."""

import logging
from collections.abc import Generator, Sequence
from dataclasses import replace
from typing import Any

from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.messages import AIMessage, AnyMessage
from langchain_core.tools import BaseTool

from regulars.agent.briefing import Briefing
from regulars.agent.metadata import PROMPT
from regulars.agent.model.history_filter import (
    digest_of,
    has_thinking,
    with_valid_thinking,
    without_refused,
)
from regulars.agent.model.steps import ModelCall, heard_by
from regulars.agent.model.tool_selection import ToolSelection, ToolSelector
from regulars.agent.prompting.builder import LEAST_ROOM, CallNotes, PromptBuilder
from regulars.llm.budget import Budget
from regulars.llm.choose import ChatModel
from regulars.llm.circuit_breaker import CircuitBreaker
from regulars.llm.cut_off import CutOffError, cut_of
from regulars.llm.failures import failure_of
from regulars.llm.messages import rounds
from regulars.memory.records import Fact
from regulars.storage.errors import SettingsError, one_line
from regulars.text.tokens import message_tokens
from regulars.tools.toolbox import Toolbox

log = logging.getLogger(__name__)


class RefusedError(Exception):
    """The provider is up, and will not take the round in progress."""


class ModelCaller:
    """Asks one model, and gives it a rest while it fails."""

    def __init__(
        self, model: ChatModel, toolbox: Toolbox, prompts: PromptBuilder, budget: Budget
    ) -> None:
        self.name = model.name
        self._model = model
        self._toolbox = toolbox
        self._offers = ToolSelector(toolbox)
        self._prompts = prompts
        self._budget = budget
        self._breaker = CircuitBreaker()
        self._room = model.room
        self._needs_higher_cap = False
        first = self._offer(model.room).tools
        self._bound = first, _bound(model, first)

    @property
    def fixed_tokens(self) -> int:
        """What the instructions and the tools take."""
        return self._prompts.instruction_tokens + self._offer(self._room).tokens

    def ask(
        self,
        briefing: Briefing,
        messages: Sequence[AnyMessage],
        notes: CallNotes,
        gate: BaseCallbackHandler,
    ) -> Generator[ModelCall, AIMessage, tuple[AIMessage, list[AnyMessage]] | None]:
        """The model's answer and its prompt, or None if it may not be asked or fails.

        The client has already retried an outage. A request that is refused is tried without all
        that the customer said before. If that is refused too, this raises `RefusedError`.
        The answer may have been cut off. After such a `notes.cut`, the next is given more room.
        """
        if self.is_resting():
            return None
        usage, room, messages = briefing.watch.usage, self._room, without_refused(messages)
        higher_cap = self._needs_higher_cap or notes.cut == "length"
        room = self._less_than(room) if notes.cut == "overflow" else room
        while True:
            offer = self._offer(room)
            names = [tool.name for tool in offer.tools if notes.may_call]
            prompt = self._prompts.build(
                briefing, messages, room - offer.tokens, replace(notes, by_ticket=offer.by_ticket)
            )
            prompt = with_valid_thinking(prompt, names)
            client = self._with(offer.tools) if names else self._model.client
            tools = offer.tokens if names else 0
            options = self._model.higher_cap(message_tokens(prompt) + tools) if higher_cap else {}
            try:
                answer = yield ModelCall(client, prompt, heard_by(gate), options)
                self._needs_higher_cap |= higher_cap
                self._keep_to(room)
                break
            except CutOffError as error:
                answer = error.answer
                break
            except Exception as error:
                usage.count(prompt, error, 0)
                failure = failure_of(error)
                if failure in ("overflow", "refused") and options:
                    higher_cap = self._needs_higher_cap = False
                elif failure == "overflow" and self._less_than(room) < room:
                    room = self._less_than(room)
                elif failure == "refused" and _has_a_past(briefing, messages):
                    briefing, messages = _with_no_past(briefing), rounds(messages)[-1]
                else:
                    self._give_up(error)
                    return None

        usage.count(prompt, answer, tools)
        self._breaker.passed()
        self._report_cut(answer)
        if has_thinking(answer):
            answer.response_metadata[PROMPT] = digest_of(prompt, names)
        return answer, prompt

    def _report_cut(self, answer: AIMessage) -> None:
        """Log an answer that was cut off. One that the model declined to give is a refusal."""
        if cut := cut_of(answer):
            advice = " If that recurs, raise REGULARS_OUTPUT_TOKENS." if cut == "length" else ""
            log.warning("A reply of %s was cut off (%s).%s", self.name, cut, advice)
        if cut == "refused":
            raise RefusedError

    def _give_up(self, error: Exception) -> None:
        """Tell the operator why the responder answers, or raise what they must mend first."""
        if mistake := self._model.misconfiguration(error):
            raise mistake from None
        failure, cause = failure_of(error), one_line(error)
        if failure == "quota":
            self._breaker.failed(surely=True)
            remedy = "Add credit with its provider. Until then the built-in responder answers"
            log.error("The quota or balance for %s is spent. %s: %s", self.name, remedy, cause)
        elif failure == "outage":
            self._breaker.failed()
            log.warning("%s failed, so the built-in responder answers: %s", self.name, cause)
        else:
            log.warning(
                "%s refused a request, so the built-in responder answers: %s", self.name, cause
            )
            raise RefusedError from error

    def is_resting(self) -> bool:
        return self._breaker.is_open() or self._budget.is_spent()

    def _offer(self, room: int) -> ToolSelection:
        return self._offers.within(room - self._prompts.instruction_tokens)

    def _less_than(self, room: int) -> int:
        """Half the room, but no less than the instructions and the tools need."""
        least = self._prompts.instruction_tokens + self._offer(room).tokens + LEAST_ROOM
        return min(room, max(room // 2, least))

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


def _has_a_past(briefing: Briefing, messages: Sequence[AnyMessage]) -> bool:
    memory = briefing.memory
    return (
        len(rounds(messages)) > 1
        or _with_no_past(briefing).memory != memory
        or bool(briefing.tickets)
    )


def _with_no_past(briefing: Briefing) -> Briefing:
    """The briefing without the customer's own words, but for those facts that keep them safe."""
    memory = briefing.memory
    pinned = [record for record in memory.shown if isinstance(record, Fact) and record.pinned]
    bare = replace(memory, history=replace(memory.history, summary=None), shown=pinned)
    return replace(briefing, memory=bare, tickets=(), changes=())


def _bound(model: ChatModel, tools: Sequence[BaseTool]) -> Any:
    try:
        return model.client.bind_tools(tools)
    except NotImplementedError:
        raise SettingsError(
            f"The model {model.name} cannot call tools: it has no bind_tools."
        ) from None
