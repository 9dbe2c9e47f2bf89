"""Short-term and long-term memory for LangChain's `create_agent`."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from langchain.agents.middleware import AgentMiddleware, ModelRequest, ModelResponse
from langchain_core.messages import AnyMessage, HumanMessage, SystemMessage
from langchain_core.runnables import RunnableConfig
from langgraph.config import get_config

from regulars.memory.manager import MemoryManager, user_id
from regulars.memory.tooling.calls import Runtime
from regulars.storage.errors import InputError
from regulars.storage.ids import digest

_NAMES = ("customer_id", "user_id")


@dataclass(frozen=True)
class _User:
    customer_id: str
    thread_id: str

    @property
    def owner(self) -> str:
        return self.customer_id


class MemoryMiddleware(AgentMiddleware[Any, Any]):
    """Shows the model a window, a summary and what is recalled, and saves each turn.

    The user is the context's `customer_id` or `user_id`. If that is None, memory stays out of the
    run. With `tools`, the model can also remember, search and forget when it is asked to.
    """

    def __init__(self, memory: MemoryManager, *, tools: bool = False) -> None:
        if not isinstance(memory, MemoryManager):
            raise InputError(
                "MemoryMiddleware takes a MemoryManager, such as MemoryManager.open()."
            )
        self._memory = memory
        self.tools = memory._tools(_user_of_a_tool) if tools else []

    def wrap_model_call(
        self, request: ModelRequest[Any], handler: Callable[[ModelRequest[Any]], ModelResponse[Any]]
    ) -> ModelResponse[Any]:
        return handler(self._with_memory(request))

    async def awrap_model_call(
        self,
        request: ModelRequest[Any],
        handler: Callable[[ModelRequest[Any]], Awaitable[ModelResponse[Any]]],
    ) -> ModelResponse[Any]:
        return await handler(await asyncio.to_thread(self._with_memory, request))

    def after_agent(self, state: Any, runtime: Any) -> dict[str, Any] | None:
        user = _user(runtime.context, get_config(), state["messages"])
        if user is None:
            return None
        updates = self._memory.save_turn(user.owner, user.thread_id, state["messages"])
        return {"messages": updates} if updates else None

    async def aafter_agent(self, state: Any, runtime: Any) -> dict[str, Any] | None:
        return await asyncio.to_thread(self.after_agent, state, runtime)

    def _with_memory(self, request: ModelRequest[Any]) -> ModelRequest[Any]:
        user = _user(request.runtime.context, get_config(), request.state["messages"])
        if user is None:
            ours = {tool.name for tool in self.tools}
            return request.override(
                tools=[t for t in request.tools if getattr(t, "name", "") not in ours]
            )
        given = [*filter(None, [request.system_message]), *request.messages]
        first, *rest = prompt = self._memory.prompt(user.owner, user.thread_id, given)
        if isinstance(first, SystemMessage):
            return request.override(system_message=first, messages=rest)
        return request.override(messages=prompt)


def _user_of_a_tool(runtime: Runtime) -> _User:
    user = _user(runtime.context, runtime.config, runtime.state["messages"])
    if user is None:
        raise InputError("This run has no user, so it has no memory.")
    return user


def _user(context: object, config: RunnableConfig, messages: Sequence[AnyMessage]) -> _User | None:
    """Whose run it is. With no checkpointer there is no thread, and its first message names one."""
    configurable = config.get("configurable", {})
    named = _names(context) or _names(configurable)
    if not named:
        raise InputError(
            "MemoryMiddleware needs to know the user."
            " Invoke with context={'user_id': ...}, which is None for nobody."
        )
    name = next((name for name in named if name is not None), None)
    first = next((message for message in messages if isinstance(message, HumanMessage)), None)
    if name is None or first is None:
        return None
    thread_id = configurable.get("thread_id") or digest(first.id or "")
    return _User(user_id(name), str(thread_id))


def _names(source: object) -> list[object]:
    if isinstance(source, Mapping):
        return [source[name] for name in _NAMES if name in source]
    return [getattr(source, name) for name in _NAMES if hasattr(source, name)]
