"""Short-term and long-term memory. It knows nothing of shops, and suits any LangGraph program."""

from typing import TYPE_CHECKING

from regulars.memory.manager import MemoryManager
from regulars.memory.records import Recalled, Turn

if TYPE_CHECKING:
    from regulars.memory.middleware import MemoryMiddleware

__all__ = ["MemoryManager", "MemoryMiddleware", "Recalled", "Turn"]


def __getattr__(name: str) -> object:
    """The middleware is loaded when it is asked for, since `langchain.agents` is slow to import."""
    if name != "MemoryMiddleware":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from regulars.memory.middleware import MemoryMiddleware

    return MemoryMiddleware
