"""How a memory tool finds out whose memory it works on."""

from collections.abc import Callable
from typing import Any, Protocol

from langgraph.prebuilt import ToolRuntime


class Speaker(Protocol):
    """The person in the conversation. With no `customer_id` they are a guest."""

    @property
    def customer_id(self) -> str | None: ...

    @property
    def thread_id(self) -> str: ...

    @property
    def owner(self) -> str: ...


GetSpeaker = Callable[[ToolRuntime[Any, Any]], Speaker]
"""A function that returns the speaker of the run in which a tool is called."""
