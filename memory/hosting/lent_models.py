"""Chat models borrowed from a host's agents, for a memory that has no model of its own."""

import threading

from cachetools import LRUCache

from regulars.llm.json_model import JsonModel

MAX_CONVERSATIONS = 2000


class LentModels:
    """Tracks which model memory should use to summarise and learn from each conversation."""

    def __init__(self) -> None:
        # Two entries for a conversation: (owner, thread_id), and (owner, "") for any thread.
        self._models: LRUCache[tuple[str, str], JsonModel] = LRUCache(2 * MAX_CONVERSATIONS)
        self._latest: JsonModel | None = None
        self._lock = threading.Lock()

    def add(self, owner: str, thread_id: str, model: JsonModel) -> None:
        """Record that `model` has just answered in this conversation."""
        with self._lock:
            self._models[owner, thread_id] = model
            self._models[owner, ""] = model
            self._latest = model

    def get(self, owner: str, thread_id: str) -> JsonModel | None:
        """Return the model that last answered this conversation in this process.

        Falls back on the last model that answered the same owner, and then on the last of all.
        """
        with self._lock:
            model = self._models.get((owner, thread_id)) or self._models.get((owner, ""))
            return model or self._latest
