"""Short-term and long-term memory. It knows nothing of shops, and suits any LangGraph program."""

from regulars.memory.manager import MemoryManager
from regulars.memory.records import Recalled, Turn

__all__ = ["MemoryManager", "Recalled", "Turn"]
