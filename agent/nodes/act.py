"""The act node: running tools, so that every call gets a result that the model can use."""

import logging
from collections.abc import Awaitable, Callable, Sequence
from typing import Any

from langchain_core.messages import ToolMessage
from langchain_core.tools import BaseTool
from langgraph.prebuilt import ToolNode
from langgraph.prebuilt.tool_node import ToolCallRequest, ToolInvocationError
from langgraph.types import Command

from regulars.agent.metadata import MALFORMED
from regulars.memory.language.tokens import shorten
from regulars.memory.messages import text_of
from regulars.tools.caller import result

log = logging.getLogger(__name__)

Outcome = ToolMessage | Command[Any]


def act(tools: Sequence[BaseTool], result_tokens: int) -> ToolNode:
    """The node that runs `tools`, and cuts each result to `result_tokens`."""

    def run(request: ToolCallRequest, execute: Callable[[ToolCallRequest], Outcome]) -> Outcome:
        return _refusal(request) or _fitted(execute(request), result_tokens)

    async def arun(
        request: ToolCallRequest, execute: Callable[[ToolCallRequest], Awaitable[Outcome]]
    ) -> Outcome:
        return _refusal(request) or _fitted(await execute(request), result_tokens)

    return ToolNode(
        tools, name="act", handle_tool_errors=_explain, wrap_tool_call=run, awrap_tool_call=arun
    )


def _refusal(request: ToolCallRequest) -> ToolMessage | None:
    call = request.tool_call
    if call["id"] not in request.state["messages"][-1].response_metadata.get(MALFORMED, ()):
        return None
    detail = "The arguments were not one whole JSON object, so nothing ran. Call it again."
    content = result(error="malformed_arguments", detail=detail)
    return ToolMessage(content, tool_call_id=call["id"], name=call["name"], status="error")


def _fitted(outcome: Outcome, tokens: int) -> Outcome:
    if not isinstance(outcome, ToolMessage):
        return outcome
    return outcome.model_copy(update={"content": shorten(text_of(outcome), tokens)})


def _explain(error: Exception) -> str:
    """What the model is told of a failed call.

    A failure's own text may hold the shop's internals, so it goes to the log alone.
    """
    if isinstance(error, ToolInvocationError):
        return result(error="bad_arguments", detail=error.message)
    log.error("A tool failed.", exc_info=error)
    return result(error="failed", detail="The tool failed. Tell the customer, and offer a ticket.")
