"""Short-term and long-term memory for LangChain's `create_agent`."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import wraps
from itertools import takewhile
from typing import Annotated, Any, NotRequired

from langchain.agents.middleware import (
    AgentMiddleware,
    AgentState,
    ExtendedModelResponse,
    ModelRequest,
    ModelResponse,
)
from langchain.agents.middleware.types import PrivateStateAttr
from langchain_core.messages import AIMessage, AnyMessage, SystemMessage, ToolMessage
from langchain_core.tools import BaseTool, StructuredTool, ToolException
from langgraph.config import get_config
from langgraph.types import Command
from pydantic_core import to_json

from regulars.llm.messages import text_of
from regulars.llm.tool_results import without_data
from regulars.llm.tools import Runtime, traits_of
from regulars.memory.forgetting.privacy_choices import PrivacyChoices
from regulars.memory.hosting import run_state as host_runs
from regulars.memory.hosting.run_state import Run
from regulars.memory.hosting.user_messages import marked_as_added
from regulars.memory.manager import MemoryManager, user_id
from regulars.storage.errors import InputError
from regulars.storage.ids import checked_id, digest

_NAMES = ("customer_id", "user_id")

Response = ModelResponse[Any] | ExtendedModelResponse[Any]


class _State(AgentState[Any]):
    memory_run: NotRequired[Annotated[Run | None, PrivateStateAttr]]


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
    run. With `tools`, the model can also remember, search and forget when it is asked to. An agent
    that a tool calls only reads memory, since a model wrote its input, unless `learn_as_subagent`.
    """

    state_schema = _State

    def __init__(
        self, memory: MemoryManager, *, tools: bool = False, learn_as_subagent: bool = False
    ) -> None:
        if not isinstance(memory, MemoryManager):
            raise InputError(
                "MemoryMiddleware takes a MemoryManager, such as MemoryManager.open()."
            )
        self._home, self._service, self._hosting = memory._home, memory._memory, memory._hosting
        self._lend = memory._lend
        self._learn_as_subagent = learn_as_subagent
        self.tools = [*map(self._guarded, memory._tools(_user_of_a_tool))] if tools else []

    def before_agent(self, state: Any, runtime: Any) -> dict[str, Any]:
        with self._home.serving():
            run = self._new_run(state["messages"], runtime.context)
        if unfinished := state.get("memory_run"):
            run = host_runs.after_unfinished(run, unfinished, state["messages"])
        return {"memory_run": run}

    async def abefore_agent(self, state: Any, runtime: Any) -> dict[str, Any]:
        return await asyncio.to_thread(self.before_agent, state, runtime)

    def wrap_model_call(
        self, request: ModelRequest[Any], handler: Callable[[ModelRequest[Any]], ModelResponse[Any]]
    ) -> Response:
        return _keeping_redactions(request.state, handler(self._with_memory(request)))

    async def awrap_model_call(
        self,
        request: ModelRequest[Any],
        handler: Callable[[ModelRequest[Any]], Awaitable[ModelResponse[Any]]],
    ) -> Response:
        response = await handler(await asyncio.to_thread(self._with_memory, request))
        return _keeping_redactions(request.state, response)

    def after_agent(self, state: Any, runtime: Any) -> dict[str, Any]:
        with self._home.serving():
            run = self._run(state, runtime.context)
            marked = marked_as_added(state["messages"], set(run["known"])) if run["owner"] else []
            updates = [*marked, *self._save(run, state, runtime.context)]
        return {"memory_run": None} | ({"messages": updates} if updates else {})

    async def aafter_agent(self, state: Any, runtime: Any) -> dict[str, Any]:
        return await asyncio.to_thread(self.after_agent, state, runtime)

    def _new_run(self, messages: Sequence[AnyMessage], context: object) -> Run:
        """With no checkpointer there is no thread, and the user's first message names one."""
        named = _named(context)
        if not named:
            raise InputError(
                "MemoryMiddleware needs to know the user."
                " Invoke with context={'user_id': ...}, which is None for nobody."
            )
        owner, config, known = _owner(named), get_config(), host_runs.known_ids(messages)
        is_subagent = "lc_tool_call_id" in config.get("metadata", {})  # which ToolNode sets
        learns = self._learn_as_subagent or not is_subagent
        thread_id = config.get("configurable", {}).get("thread_id") if learns else None
        privacy = self._service.reader.privacy(owner) if owner else PrivacyChoices()
        return Run(
            owner=owner,
            thread_id=checked_id(str(thread_id or digest(*known[:1])), "thread_id"),
            learns=learns,
            sent=host_runs.new_messages(messages),
            known=known,
            cleared_at=str(privacy.cleared_at),
            forgot_at=str(privacy.forgot_at),
        )

    def _run(self, state: Any, context: object) -> Run:
        """The run in progress. If its user has been erased meanwhile, it is nobody's."""
        # Another middleware may have jumped over `before_agent`.
        run: Run = state.get("memory_run") or self._new_run(state["messages"], context)
        if (
            run["owner"]
            and str(self._service.reader.privacy(run["owner"]).cleared_at) != run["cleared_at"]
        ):
            return {**run, "owner": None}
        return host_runs.refreshed(run, state["messages"])

    def _with_memory(self, request: ModelRequest[Any]) -> ModelRequest[Any]:
        with self._home.serving():
            run = self._run(request.state, request.runtime.context)
            owner, thread_id = _owner_present(run, request.runtime.context), run["thread_id"]
            barred = {tool.name for tool in self.tools if not (owner and _may_use(run, tool))}
            tools = [tool for tool in request.tools if getattr(tool, "name", "") not in barred]
            if owner is None:
                return request.override(tools=tools)
            if run["learns"]:
                self._lend(request.model, owner, thread_id)
            given = [*filter(None, [request.system_message]), *request.messages]
            sent = host_runs.sent_in(run)
            prompt = self._hosting.prompt(owner, thread_id, given, sent)
        if prompt and isinstance(prompt[0], SystemMessage):
            return request.override(system_message=prompt[0], messages=prompt[1:], tools=tools)
        return request.override(messages=prompt, tools=tools)

    def _save(self, run: Run, state: Any, context: object) -> list[Any]:
        owner, sent = run["owner"], host_runs.sent_in(run)
        if not (owner and sent and run["learns"]):
            return []
        if _owner_present(run, context) is None:  # the answer was to somebody else
            self._hosting.save(owner, run["thread_id"], sent, sent)
            return []
        messages = host_runs.with_marks(run, state["messages"])
        return self._hosting.save(owner, run["thread_id"], messages, sent, _result(state))

    def _guarded(self, tool: BaseTool) -> BaseTool:
        """The tool, shown only the user's own words, and refused where it is not offered."""
        assert isinstance(tool, StructuredTool)
        function = tool.func
        assert function is not None

        @wraps(function)
        def guarded(*given: Any, runtime: Runtime, **named: Any) -> Any:
            run = self._run(runtime.state, runtime.context)
            if not (_owner_present(run, runtime.context) and _may_use(run, tool)):
                raise ToolException("Nothing was done: this run has no words of the user's.")
            messages = host_runs.as_sent(run, runtime.state["messages"])
            state = {**runtime.state, "messages": messages, "memory_run": run}
            text, artifact = function(*given, runtime=replace(runtime, state=state), **named)
            return text, without_data(artifact)  # a host may redact the text, and miss a copy

        tool.func = self._home.serving()(guarded)
        tool.handle_tool_error = True
        return tool


def _may_use(run: Run, tool: BaseTool) -> bool:
    return run["learns"] or traits_of(tool).read_only


def _keeping_redactions(state: Any, response: ModelResponse[Any]) -> Response:
    """The response, with the run's copy of what was sent redacted as its messages now are."""
    kept = state.get("memory_run")
    if kept and (run := host_runs.refreshed(kept, state["messages"])) != kept:
        return ExtendedModelResponse(response, Command(update={"memory_run": run}))
    return response


def _result(state: Any) -> AIMessage | None:
    """The answer of a run that ended on a structured response or a `return_direct` tool."""
    ending = takewhile(lambda message: not isinstance(message, AIMessage), state["messages"][::-1])
    results = [m for m in ending if isinstance(m, ToolMessage) and m.status != "error"][::-1]
    if not results:
        return None
    if (structured := state.get("structured_response")) is not None:
        return AIMessage(to_json(structured, fallback=str).decode(), id=results[-1].id)
    words = "\n".join(map(text_of, results))
    return AIMessage(words, id=results[-1].id) if words.strip() else None


def _user_of_a_tool(runtime: Runtime) -> _User:
    run = runtime.state["memory_run"]
    return _User(run["owner"], run["thread_id"])


def _owner_present(run: Run, context: object) -> str | None:
    """The run's user, unless it has no message of theirs or somebody else has resumed it."""
    named = _named(context)
    is_theirs = not named or _owner(named) == run["owner"]
    return run["owner"] if is_theirs and run["sent"] else None


def _named(context: object) -> list[object]:
    return _names(context) or _names(get_config().get("configurable", {}))


def _owner(named: Sequence[object]) -> str | None:
    return next((user_id(name) for name in named if name is not None), None)


def _names(source: object) -> list[object]:
    if isinstance(source, Mapping):
        return [source[name] for name in _NAMES if name in source]
    return [getattr(source, name) for name in _NAMES if hasattr(source, name)]
