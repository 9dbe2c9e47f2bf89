"""Short-term and long-term memory for any LangGraph program. It knows nothing of shops."""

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
    """Import a public name on first use, so that the embedder can start loading before it."""
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
