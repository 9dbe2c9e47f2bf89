"""The act node: it runs tools, and gives every call a result that the model can use."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from itertools import takewhile
from typing import Any

from langchain_core.messages import AIMessage, AnyMessage, ToolCall, ToolMessage
from langgraph.errors import GraphInterrupt
from langgraph.prebuilt import ToolNode
from langgraph.prebuilt.tool_node import ToolCallRequest, ToolInvocationError
from langgraph.types import Command

from regulars.agent.consent.tool_questions import save_question
from regulars.agent.metadata import MALFORMED
from regulars.llm.messages import text_of
from regulars.llm.tool_results import ToolResult, result_text, with_shorter_text
from regulars.llm.tools import traits_of
from regulars.memory.service import MemoryService
from regulars.shop.caller import Caller, is_read_only
from regulars.text.json_shortening import shorten_json
from regulars.tools.toolbox import Toolbox

log = logging.getLogger(__name__)

ToolOutput = ToolMessage | Command[Any]


class Act:
    """Runs the tool calls of the newest AI message, and shortens each result to `result_tokens`.

    The node runs repeatedly until every call has a result. Built-in tools that propose nothing run
    in parallel, in one step. A proposal gets a step of its own, because the order of proposals
    matters. So does a host's tool: if it interrupts, LangGraph reruns its whole step, and no other
    call may run twice.
    """

    def __init__(self, toolbox: Toolbox, memory: MemoryService, result_tokens: int) -> None:
        self._toolbox = toolbox
        self._memory = memory
        self._result_tokens = result_tokens

    def node(self) -> ToolNode:
        return ToolNode(
            list(self._toolbox.fixed.values()),
            name="act",
            handle_tool_errors=_error_for_model,
            wrap_tool_call=self._run,
            awrap_tool_call=self._arun,
        )

    def _run(
        self, request: ToolCallRequest, execute: Callable[[ToolCallRequest], ToolOutput]
    ) -> ToolOutput:
        ready = self._prepare(request)
        if not isinstance(ready, ToolCallRequest):
            return ready
        try:
            return self._shorten(execute(ready))
        except GraphInterrupt as interruption:
            self._save_question(request, interruption)
            raise

    async def _arun(
        self, request: ToolCallRequest, execute: Callable[[ToolCallRequest], Awaitable[ToolOutput]]
    ) -> ToolOutput:
        ready = await asyncio.to_thread(self._prepare, request)
        if not isinstance(ready, ToolCallRequest):
            return ready
        try:
            # The first count of tokens reads the vocabulary from disk.
            return await asyncio.to_thread(self._shorten, await execute(ready))
        except GraphInterrupt as interruption:
            await asyncio.to_thread(self._save_question, request, interruption)
            raise

    def _prepare(self, request: ToolCallRequest) -> ToolCallRequest | ToolOutput:
        """Return the request with its tool attached, or its output if it must not run now."""
        call, messages = request.tool_call, request.state["messages"]
        if call["id"] not in [due["id"] for due in self._next_step(messages)]:
            return Command(update={"messages": []})
        if call["id"] in _last_ai_message(messages).response_metadata.get(MALFORMED, ()):
            detail = "The arguments were not one whole JSON object, so nothing ran. Call it again."
            return ToolResult.of(error="malformed_arguments", detail=detail).as_failure_of(call)
        tool = self._toolbox.get(call["name"])
        if is_read_only(request.runtime.config) and not traits_of(tool).read_only:
            detail = "Nothing ran: a draft can only look things up. Write what staff can reply."
            return ToolResult.of(error="only_a_draft", detail=detail).as_failure_of(call)
        return request.override(tool=tool) if tool else request

    def _next_step(self, messages: Sequence[AnyMessage]) -> list[ToolCall]:
        """Return the unanswered calls that run in this step."""
        step: list[ToolCall] = []
        for call in unanswered_calls(messages):
            name = call["name"]
            if self._toolbox.is_host_tool(name) or self._toolbox.traits(name).proposes:
                return step or [call]
            step.append(call)
        return step

    def _shorten(self, outcome: ToolOutput) -> ToolOutput:
        if not isinstance(outcome, ToolMessage):
            return outcome
        return with_shorter_text(outcome, shorten_json(text_of(outcome), self._result_tokens))

    def _save_question(self, request: ToolCallRequest, interruption: GraphInterrupt) -> None:
        """Save the question with which a host's tool interrupted the turn."""
        caller = Caller.of(request.runtime.context, request.runtime.config)  # type: ignore[arg-type]
        save_question(self._memory, caller, request.state["messages"], interruption.args[0][0])


def unanswered_calls(messages: Sequence[AnyMessage]) -> list[ToolCall]:
    """Return the calls of the newest AI message that have no result yet."""
    ai_message = _last_ai_message(messages)
    later_messages = takewhile(lambda message: message is not ai_message, reversed(messages))
    answered = {
        message.tool_call_id for message in later_messages if isinstance(message, ToolMessage)
    }
    return [call for call in ai_message.tool_calls if call["id"] not in answered]


def _last_ai_message(messages: Sequence[AnyMessage]) -> AIMessage:
    return next(message for message in reversed(messages) if isinstance(message, AIMessage))


def _error_for_model(error: Exception) -> str:
    """Return the result that the model gets for a call that raised an exception.

    The exception's text may reveal the shop's internals, so it only goes to the log.
    """
    if isinstance(error, ToolInvocationError):
        return result_text(error="bad_arguments", detail=error.message)
    log.error("A tool failed.", exc_info=error)
    return result_text(
        error="failed", detail="The tool failed. Tell the customer, and offer a ticket."
    )
