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
from regulars.storage.ids import digest, validate_id

_USER_ID_KEYS = ("customer_id", "user_id")

Response = ModelResponse[Any] | ExtendedModelResponse[Any]


class _State(AgentState[Any]):
    memory_run: NotRequired[Annotated[Run | None, PrivateStateAttr]]


@dataclass(frozen=True)
class _User:
    """The `Speaker` that the memory tools see in a host's agent."""

    customer_id: str
    thread_id: str

    @property
    def owner(self) -> str:
        return self.customer_id


class MemoryMiddleware(AgentMiddleware[Any, Any]):
    """Gives an agent memory: recent rounds, a summary and recalled memories in each prompt.

    It also saves each turn. The user is the context's `customer_id` or `user_id`. If that is None,
    memory stays out of the run.

    With `tools`, the model can also remember, search and forget when it is asked to.

    A subagent (an agent that a tool calls) only reads memory, since a model wrote its input. Set
    `learn_as_subagent` to let it write too.
    """

    state_schema = _State

    def __init__(
        self, memory: MemoryManager, *, tools: bool = False, learn_as_subagent: bool = False
    ) -> None:
        if not isinstance(memory, MemoryManager):
            raise InputError(
                "MemoryMiddleware takes a MemoryManager, such as MemoryManager.open()."
            )
        self._home = memory._home
        self._service = memory._memory
        self._hosting = memory._hosting
        self._lend_model = memory._lend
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
            run = self._current_run(state, runtime.context)
            marked = marked_as_added(state["messages"], set(run["known"])) if run["owner"] else []
            updates = [*marked, *self._save(run, state, runtime.context)]
        if updates:
            return {"memory_run": None, "messages": updates}
        return {"memory_run": None}

    async def aafter_agent(self, state: Any, runtime: Any) -> dict[str, Any]:
        return await asyncio.to_thread(self.after_agent, state, runtime)

    def _new_run(self, messages: Sequence[AnyMessage], context: object) -> Run:
        """Build the record of a run that is starting.

        Without a checkpointer there is no thread id, so one is derived from the user's first
        message.
        """
        id_values = _user_id_values(context)
        if not id_values:
            raise InputError(
                "MemoryMiddleware needs to know the user."
                " Invoke with context={'user_id': ...}, which is None for nobody."
            )
        owner = _first_user_id(id_values)
        config = get_config()
        known = host_runs.known_ids(messages)
        is_subagent = "lc_tool_call_id" in config.get("metadata", {})  # which ToolNode sets
        learns = self._learn_as_subagent or not is_subagent
        thread_id = config.get("configurable", {}).get("thread_id") if learns else None
        privacy = self._service.reader.privacy(owner) if owner else PrivacyChoices()
        return Run(
            owner=owner,
            thread_id=validate_id(str(thread_id or digest(*known[:1])), "thread_id"),
            learns=learns,
            sent=host_runs.new_messages(messages),
            known=known,
            cleared_at=str(privacy.cleared_at),
            forgot_at=str(privacy.forgot_at),
        )

    def _current_run(self, state: Any, context: object) -> Run:
        """Return the run in progress, with no owner if its user has been erased since it began."""
        # Another middleware may have jumped over `before_agent`.
        run: Run = state.get("memory_run") or self._new_run(state["messages"], context)
        if (
            run["owner"]
            and str(self._service.reader.privacy(run["owner"]).cleared_at) != run["cleared_at"]
        ):
            return {**run, "owner": None}
        return host_runs.refreshed(run, state["messages"])

    def _with_memory(self, request: ModelRequest[Any]) -> ModelRequest[Any]:
        """Return the request with memory's prompt, and without tools that this run may not use."""
        with self._home.serving():
            run = self._current_run(request.state, request.runtime.context)
            owner = _active_owner(run, request.runtime.context)
            thread_id = run["thread_id"]
            barred = {tool.name for tool in self.tools if not (owner and _may_use(run, tool))}
            tools = [tool for tool in request.tools if getattr(tool, "name", "") not in barred]
            if owner is None:
                return request.override(tools=tools)
            if run["learns"]:
                self._lend_model(request.model, owner, thread_id)
            system = [request.system_message] if request.system_message else []
            messages = [*system, *request.messages]
            sent = host_runs.sent_in(run)
            prompt = self._hosting.prompt(owner, thread_id, messages, sent)
        if prompt and isinstance(prompt[0], SystemMessage):
            return request.override(system_message=prompt[0], messages=prompt[1:], tools=tools)
        return request.override(messages=prompt, tools=tools)

    def _save(self, run: Run, state: Any, context: object) -> list[Any]:
        """Save the run's turn, and return the message updates that remove forgotten text."""
        owner = run["owner"]
        sent = host_runs.sent_in(run)
        if not (owner and sent and run["learns"]):
            return []
        if _active_owner(run, context) is None:  # somebody else resumed it, and got the answer
            self._hosting.save(owner, run["thread_id"], sent, sent)
            return []
        messages = host_runs.with_marks(run, state["messages"])
        return self._hosting.save(
            owner, run["thread_id"], messages, sent, _final_tool_answer(state)
        )

    def _guarded(self, tool: BaseTool) -> BaseTool:
        """Wrap a memory tool so that it sees only what the user really wrote.

        The wrapper also refuses a call in a run where the tool is not offered.
        """
        assert isinstance(tool, StructuredTool)
        function = tool.func
        assert function is not None

        @wraps(function)
        def guarded(*args: Any, runtime: Runtime, **kwargs: Any) -> Any:
            run = self._current_run(runtime.state, runtime.context)
            if not (_active_owner(run, runtime.context) and _may_use(run, tool)):
                raise ToolException("Nothing was done: this run has no words of the user's.")
            messages = host_runs.as_sent(run, runtime.state["messages"])
            state = {**runtime.state, "messages": messages, "memory_run": run}
            text, artifact = function(*args, runtime=replace(runtime, state=state), **kwargs)
            return text, without_data(artifact)  # a host's redaction would miss this copy

        tool.func = self._home.serving()(guarded)
        tool.handle_tool_error = True
        return tool


def _may_use(run: Run, tool: BaseTool) -> bool:
    return run["learns"] or traits_of(tool).read_only


def _keeping_redactions(state: Any, response: ModelResponse[Any]) -> Response:
    """Return the response, with a state update if the host has redacted the user's messages.

    The run keeps its own copy of those messages, which must not outlive the redaction.
    """
    stored = state.get("memory_run")
    if not stored:
        return response
    run = host_runs.refreshed(stored, state["messages"])
    if run == stored:
        return response
    return ExtendedModelResponse(response, Command(update={"memory_run": run}))


def _final_tool_answer(state: Any) -> AIMessage | None:
    """Return the answer of a run that ended on a structured response or `return_direct` tool."""
    trailing = takewhile(
        lambda message: not isinstance(message, AIMessage), state["messages"][::-1]
    )
    results = [m for m in trailing if isinstance(m, ToolMessage) and m.status != "error"][::-1]
    if not results:
        return None
    if (structured := state.get("structured_response")) is not None:
        return AIMessage(to_json(structured, fallback=str).decode(), id=results[-1].id)
    text = "\n".join(map(text_of, results))
    return AIMessage(text, id=results[-1].id) if text.strip() else None


def _user_of_a_tool(runtime: Runtime) -> _User:
    run = runtime.state["memory_run"]
    return _User(run["owner"], run["thread_id"])


def _active_owner(run: Run, context: object) -> str | None:
    """Return the run's user, or None if they sent no message or somebody else resumed it."""
    id_values = _user_id_values(context)
    is_same_user = not id_values or _first_user_id(id_values) == run["owner"]
    return run["owner"] if is_same_user and run["sent"] else None


def _user_id_values(context: object) -> list[object]:
    """Return the user ids in the run's context, or else in its config.

    [] means that the host gave none, which is an error for a new run. [None] means "no user".
    """
    return _id_values_in(context) or _id_values_in(get_config().get("configurable", {}))


def _first_user_id(id_values: Sequence[object]) -> str | None:
    return next((user_id(value) for value in id_values if value is not None), None)


def _id_values_in(source: object) -> list[object]:
    """Return the `customer_id` and `user_id` that a mapping or an object has, in that order."""
    if isinstance(source, Mapping):
        return [source[key] for key in _USER_ID_KEYS if key in source]
    return [getattr(source, key) for key in _USER_ID_KEYS if hasattr(source, key)]
