"""Short-term and long-term memory. It knows nothing of shops, and suits any LangGraph program."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from regulars.memory.manager import MemoryManager
    from regulars.memory.middleware import MemoryMiddleware
    from regulars.memory.records import Recalled, Turn

__all__ = ["MemoryManager", "MemoryMiddleware", "Recalled", "Turn"]

_MODULES = {
    "MemoryManager": "manager",
    "MemoryMiddleware": "middleware",
    "Recalled": "records",
    "Turn": "records",
}


def __getattr__(name: str) -> object:
    """Each is loaded when it is asked for, so that the embedder can begin to load before them."""
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
