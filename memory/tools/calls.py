"""What every tool is given, and gives."""

import json
from collections.abc import Callable
from typing import Annotated, Any, Protocol

from langchain_core.tools import InjectedToolArg
from langgraph.prebuilt import ToolRuntime
from pydantic import GetPydanticSchema

# LangGraph fills this argument in. Were pydantic left to build its schema, for every tool, that
# would be most of what it costs to open a desk.
Runtime = Annotated[
    ToolRuntime[Any, Any], InjectedToolArg, GetPydanticSchema(lambda _, handler: handler(Any))
]


class Speaker(Protocol):
    """Whose memory a tool works on. With no `customer_id` they are a guest."""

    @property
    def customer_id(self) -> str | None: ...

    @property
    def thread_id(self) -> str: ...

    @property
    def owner(self) -> str: ...


Who = Callable[[ToolRuntime[Any, Any]], Speaker]


def result(**fields: object) -> str:
    """A tool's result: compact JSON, without the fields that have nothing to say."""
    said = {name: value for name, value in fields.items() if value is not None}
    return json.dumps(said, ensure_ascii=False, separators=(",", ":"), default=str)
