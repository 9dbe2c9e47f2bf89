"""How a tool is defined: a function that returns a `ToolResult`, with its traits beside it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Annotated, Any, Self, cast

from langchain_core.tools import BaseTool, InjectedToolArg, StructuredTool
from langgraph.prebuilt import ToolRuntime
from pydantic import BeforeValidator, GetPydanticSchema
from pydantic.json_schema import SkipJsonSchema

from regulars.llm.messages import rounds, text_of
from regulars.llm.tool_results import Artifact, ToolResult

# Were pydantic left to build its schema, for every tool, that would be most of what it costs to
# open a desk.
Runtime = Annotated[
    ToolRuntime[Any, Any], InjectedToolArg, GetPydanticSchema(lambda _, handler: handler(Any))
]
"""The argument in which LangGraph passes the run's state, context and config."""

Identifier = Annotated[str, BeforeValidator(lambda n: str(n) if isinstance(n, int) else n)]
"""A string that may arrive as a JSON number, as models often send an all-digit order number."""

Omitted = SkipJsonSchema[None]
"""None, for an optional argument. Left out of the schema, it saves the model many tokens."""


@dataclass(frozen=True)
class Traits:
    """What the agent needs to know of a tool before it is called. A host's has the defaults."""

    read_only: bool = False
    """It changes nothing, so it may also run in staff's draft or in a subagent."""
    proposes: bool = False
    """It proposes a change. It runs in a step of its own, since the order of proposals matters."""
    prepares_proposals: bool = False
    """When a proposal follows it, it only served that, and its result need not be told."""
    offered_if: Callable[[], bool] | None = None
    """Whether the shop has the data that it needs. Without this, it is always offered."""
    drop_order: int | None = None
    """When it gives way in a small context window: the lowest first, and with None never."""


class Tool(StructuredTool):
    """One of our tools."""

    traits: Traits = Traits()

    @classmethod
    def of(cls, function: Callable[..., ToolResult], traits: Traits, **options: Any) -> Self:
        """A tool for the function. `options` are those of `StructuredTool.from_function`."""

        @wraps(function)
        def run(*args: Any, **kwargs: Any) -> tuple[str, Artifact]:
            result = function(*args, **kwargs)
            return result.text, result.artifact()

        options |= {"traits": traits, "response_format": "content_and_artifact"}
        return cast(Self, cls.from_function(run, **options))


def tool(traits: Traits | None = None) -> Callable[[Callable[..., ToolResult]], Tool]:
    """Make a tool of a function. The model is shown its name, signature and docstring."""
    return lambda function: Tool.of(function, traits or Traits())


def traits_of(tool: BaseTool | None) -> Traits:
    return tool.traits if isinstance(tool, Tool) else Traits()


def just_said(runtime: Runtime) -> str:
    """The customer's message that the tool is called for."""
    return text_of(rounds(runtime.state["messages"])[-1][0])
