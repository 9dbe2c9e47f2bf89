"""Calling the language model for a turn's next message, within its context window and budget."""

import logging
from collections.abc import Generator, Sequence
from dataclasses import replace
from typing import Any

from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.messages import AIMessage, AnyMessage
from langchain_core.tools import BaseTool

from regulars.agent.briefing import Briefing
from regulars.agent.metadata import PROMPT_DIGEST
from regulars.agent.model.history_filter import (
    digest_of,
    has_thinking,
    with_valid_thinking,
    without_refused,
    without_words,
)
from regulars.agent.model.steps import ModelCall, streamed_only_to
from regulars.agent.model.tool_selection import ToolSelection, ToolSelector
from regulars.agent.prompting.builder import MIN_CONVERSATION_TOKENS, CallNotes, PromptBuilder
from regulars.llm.budget import Budget
from regulars.llm.caching import CacheHints
from regulars.llm.choose import ChatModel
from regulars.llm.circuit_breaker import CircuitBreaker
from regulars.llm.cut_off import CutOffError, cut_off_reason
from regulars.llm.messages import rounds
from regulars.llm.model_fault import ModelFault
from regulars.llm.usage import Usage
from regulars.memory.records import Fact
from regulars.storage.errors import SettingsError, one_line
from regulars.text.tokens import message_tokens
from regulars.tools.toolbox import Toolbox

log = logging.getLogger(__name__)


class RefusedError(Exception):
    """The provider is reachable, but refuses the current round, for example by a content filter."""


class ModelCaller:
    """Calls one model, and pauses the calls with a circuit breaker while it keeps failing.

    Throughout, `room` is the number of tokens that a prompt may take.
    """

    def __init__(
        self,
        model: ChatModel,
        toolbox: Toolbox,
        prompts: PromptBuilder,
        budget: Budget,
        fault: ModelFault,
    ) -> None:
        self.name = model.name
        self._model = model
        self._toolbox = toolbox
        self._selector = ToolSelector(toolbox)
        self._prompts = prompts
        self._budget = budget
        self._fault = fault
        self._breaker = CircuitBreaker()
        self._cache_hints = model.cache_hints
        self._room = model.room
        self._needs_higher_cap = False
        tools = self._select_tools(model.room).tools
        self._last_binding = tools, bind_tools(model, tools)

    @property
    def fixed_tokens(self) -> int:
        """The number of tokens that the instructions and the tool schemas take."""
        return self._prompts.instruction_tokens + self._select_tools(self._room).tokens

    def ask(
        self,
        briefing: Briefing,
        messages: Sequence[AnyMessage],
        notes: CallNotes,
        listener: BaseCallbackHandler,
    ) -> Generator[ModelCall, AIMessage, tuple[AIMessage, list[AnyMessage]] | None]:
        """Return the model's answer and its prompt, or None if the model is paused or fails.

        `listener` receives the tokens as they stream. The client has already retried an outage. A
        prompt that is too long is retried with a smaller one. A rejected request is retried without
        the hints on caching, and then without the customer's history. If the provider still rejects
        it, and because of this customer's words, this raises `RefusedError`.

        The answer may be cut off. If `notes.cut` says that the last one was, this one gets more
        room.
        """
        if self.is_paused():
            return None
        usage = briefing.watch.usage
        messages = without_refused(messages)
        higher_cap = self._needs_higher_cap or notes.cut == "length"
        room = self._smaller_room(self._room) if notes.cut == "overflow" else self._room
        hints, rejection = self._cache_hints, ""
        while True:
            selection = self._select_tools(room)
            tool_names = [] if notes.hides_tools else [tool.name for tool in selection.tools]
            prompt = self._prompts.build(
                briefing,
                messages,
                room - selection.tokens,
                replace(notes, by_ticket=selection.by_ticket),
            )
            prompt = with_valid_thinking(prompt, tool_names)
            client = self._client_with(selection.tools) if tool_names else self._model.client
            tool_tokens = selection.tokens if tool_names else 0
            options = (
                self._model.higher_cap(message_tokens(prompt) + tool_tokens) if higher_cap else {}
            )
            try:
                answer = yield _call(client, prompt, listener, options, hints)
                self._needs_higher_cap |= higher_cap
                self._limit_room(room)
                self._report_rejection(rejection, hints)
                break
            except CutOffError as error:
                answer = error.answer
                break
            except Exception as error:
                usage.count(prompt, error, 0)
                failure = self._model.failure(error)
                if failure in ("overflow", "invalid") and options:
                    higher_cap = self._needs_higher_cap = False
                elif failure == "overflow" and self._smaller_room(room) < room:
                    room = self._smaller_room(room)
                elif failure == "invalid" and hints:
                    hints, rejection = None, one_line(error)
                elif failure in ("refused", "invalid") and _has_history(briefing, messages):
                    briefing, messages = _without_history(briefing), rounds(messages)[-1]
                    hints, rejection = self._cache_hints, one_line(error)
                else:
                    yield from self._give_up(error, client, prompt, usage)
                    return None

        usage.count(prompt, answer, tool_tokens)
        self._breaker.passed()
        self._fault.clear()
        self._report_cut(answer)
        if has_thinking(answer):
            answer.response_metadata[PROMPT_DIGEST] = digest_of(prompt, tool_names)
        return answer, prompt

    def _report_cut(self, answer: AIMessage) -> None:
        """Log an answer that was cut off. Raise `RefusedError` if the model declined to answer."""
        if cut := cut_off_reason(answer):
            advice = " If that recurs, raise REGULARS_OUTPUT_TOKENS." if cut == "length" else ""
            log.warning("A reply of %s was cut off (%s).%s", self.name, cut, advice)
        if cut == "refused":
            raise RefusedError

    def _report_rejection(self, rejection: str, hints: CacheHints | None) -> None:
        """Log what a retry had to leave out to be answered. If that was the hints, send no more."""
        if rejection and hints is not self._cache_hints:
            self._cache_hints = None
            log.warning("%s refuses hints on caching, so turns cost more: %s", self.name, rejection)
        elif rejection:
            log.warning("%s answered only without the earlier messages: %s", self.name, rejection)

    def _give_up(
        self, error: Exception, client: Any, prompt: Sequence[AnyMessage], usage: Usage
    ) -> Generator[ModelCall, AIMessage, None]:
        """Report why the responder will answer instead, and update the circuit breaker.

        A wrong key or name is raised for the operator to fix, and a refusal of the customer's words
        as `RefusedError`. An unexplained rejection is one of those only if the same request passes
        without them.
        """
        if self._model.failure(error) in ("invalid", "overflow"):
            control = without_words(prompt)
            try:
                usage.count(control, (yield ModelCall(client, control, streamed_only_to())))
            except CutOffError as cut:
                usage.count(control, cut)
            except Exception as control_error:
                self._report_failure(control_error)
                return
        elif self._model.failure(error) != "refused":
            self._report_failure(error)
            return
        cause = one_line(error)
        log.warning("%s refused a request, so the built-in responder answers: %s", self.name, cause)
        raise RefusedError from error

    def _report_failure(self, error: Exception) -> None:
        """Report a failure that no customer has caused."""
        if mistake := self._model.misconfiguration(error):
            raise mistake from None
        failure, cause = self._model.failure(error), one_line(error)
        self._breaker.failed(surely=failure == "quota")
        if failure == "outage":
            log.warning("%s failed, so the built-in responder answers: %s", self.name, cause)
            return
        self._fault.record(cause)
        if failure == "quota":
            fault = f"The quota or balance for {self.name} is spent. Add credit with its provider"
        else:
            fault = f"{self.name} rejects the request whoever sends it. Run `regulars doctor`"
        log.error("%s. Meanwhile the built-in responder answers: %s", fault, cause)

    def is_paused(self) -> bool:
        """Whether calls are paused, because the model keeps failing or today's budget is spent."""
        return self._breaker.is_open() or self._budget.is_spent()

    def _select_tools(self, room: int) -> ToolSelection:
        return self._selector.within(room - self._prompts.instruction_tokens)

    def _smaller_room(self, room: int) -> int:
        """Return half of `room`, but no less than the smallest usable prompt needs."""
        least = (
            self._prompts.instruction_tokens
            + self._select_tools(room).tokens
            + MIN_CONVERSATION_TOKENS
        )
        return min(room, max(room // 2, least))

    def _client_with(self, tools: tuple[BaseTool, ...]) -> Any:
        """Return the client with these tools bound. It is cached, because binding is slow."""
        last_tools, client = self._last_binding
        if [*map(id, last_tools)] != [*map(id, tools)]:
            client = bind_tools(self._model, tools)
            self._last_binding = tools, client
        return client

    def _limit_room(self, room: int) -> None:
        """Keep future prompts within `room`, a size that the provider has just accepted."""
        if room < self._room:
            log.warning(
                "%s holds fewer tokens than assumed. Set REGULARS_CONTEXT_TOKENS.", self.name
            )
            self._room = room


def _has_history(briefing: Briefing, messages: Sequence[AnyMessage]) -> bool:
    """Whether the prompt holds anything from before this round that a retry could leave out."""
    memory = briefing.memory
    return (
        len(rounds(messages)) > 1
        or _without_history(briefing).memory != memory
        or bool(briefing.tickets)
    )


def _without_history(briefing: Briefing) -> Briefing:
    """Return the briefing without text from the customer, except pinned facts such as allergies."""
    memory = briefing.memory
    pinned = [record for record in memory.shown if isinstance(record, Fact) and record.pinned]
    pinned_only = replace(memory, history=replace(memory.history, summary=None), shown=pinned)
    return replace(briefing, memory=pinned_only, tickets=(), changes=())


def _call(
    client: Any,
    prompt: Sequence[AnyMessage],
    listener: BaseCallbackHandler,
    options: dict[str, Any],
    hints: CacheHints | None,
) -> ModelCall:
    if hints:
        prompt, options = hints.marked(prompt), options | hints.options(prompt)
    return ModelCall(client, prompt, streamed_only_to(listener), options)


def bind_tools(model: ChatModel, tools: Sequence[BaseTool]) -> Any:
    """Return the model's client with these tools."""
    try:
        return model.client.bind_tools(tools)
    except NotImplementedError:
        raise SettingsError(
            f"The model {model.name} cannot call tools: it has no bind_tools."
        ) from None
