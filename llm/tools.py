"""How a tool is defined: a function that returns a `ToolResult`, with its traits beside it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Annotated, Any, Literal, Self, cast

from langchain_core.tools import BaseTool, InjectedToolArg, StructuredTool
from langgraph.prebuilt import ToolRuntime
from pydantic import BeforeValidator, GetPydanticSchema
from pydantic.json_schema import SkipJsonSchema

from regulars.llm.messages import rounds, text_of
from regulars.llm.tool_results import Artifact, ToolResult

# Pydantic is told to treat this type as `Any`. Building its real schema for every tool would take
# most of the start-up time.
Runtime = Annotated[
    ToolRuntime[Any, Any], InjectedToolArg, GetPydanticSchema(lambda _, handler: handler(Any))
]
"""The argument in which LangGraph passes the run's state, context and config."""

Identifier = Annotated[str, BeforeValidator(lambda n: str(n) if isinstance(n, int) else n)]
"""A string that may arrive as a JSON number, as models often send an all-digit order number."""

Omitted = SkipJsonSchema[None]
"""The None of an optional argument, as in `status: Status | Omitted = None`.

It is left out of the JSON schema, which saves many tokens.
"""


Activity = Literal["orders", "parcel", "pages", "products", "other"]


@dataclass(frozen=True)
class Traits:
    """What the agent needs to know about a tool before calling it. A host's has the defaults."""

    read_only: bool = False
    """The tool changes nothing, so it may also run in a draft for staff or in a subagent."""
    proposes: bool = False
    """The tool proposes a change. It runs in its own step, since the order of proposals matters."""
    prepares_proposals: bool = False
    """The tool finds data for proposals. If one follows, the reply need not report the data."""
    offered_if: Callable[[], bool] | None = None
    """Returns whether the shop has the data that the tool needs. None means always offered."""
    drop_order: int | None = None
    """When the tool is dropped to fit a small context window: lowest first, and never if None."""
    activity: Activity = "other"
    """What the chat says that the agent is doing while the tool runs."""


class Tool(StructuredTool):
    """A LangChain tool that carries its `Traits` and returns a `ToolResult`."""

    traits: Traits = Traits()

    @classmethod
    def of(cls, function: Callable[..., ToolResult], traits: Traits, **options: Any) -> Self:
        """Wrap a function as a tool. `options` are passed to `StructuredTool.from_function`."""

        @wraps(function)
        def run(*args: Any, **kwargs: Any) -> tuple[str, Artifact]:
            result = function(*args, **kwargs)
            return result.text, result.artifact()

        options |= {"traits": traits, "response_format": "content_and_artifact"}
        return cast(Self, cls.from_function(run, **options))


def tool(traits: Traits | None = None) -> Callable[[Callable[..., ToolResult]], Tool]:
    """Decorate a function as a tool. The model is shown its name, signature and docstring."""
    return lambda function: Tool.of(function, traits or Traits())


def traits_of(tool: BaseTool | None) -> Traits:
    """Return a tool's traits, or the defaults for a host's tool or an unknown one."""
    return tool.traits if isinstance(tool, Tool) else Traits()


def latest_message_text(runtime: Runtime) -> str:
    """Return the text of the customer's latest message."""
    return text_of(rounds(runtime.state["messages"])[-1][0])
