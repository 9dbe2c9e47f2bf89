"""The models that a host's agents lend to a memory that was given none."""

import threading

from cachetools import LRUCache

from regulars.llm.json_model import JsonModel

CONVERSATIONS_KEPT = 2000


class LentModels:
    """Which model reads a conversation: the one that last answered it in this process.

    Failing that, it is the last that answered its user, or else the last that answered anybody.
    """

    def __init__(self) -> None:
        self._models: LRUCache[tuple[str, str], JsonModel] = LRUCache(2 * CONVERSATIONS_KEPT)
        self._latest: JsonModel | None = None
        self._lock = threading.Lock()

    def add(self, owner: str, thread_id: str, model: JsonModel) -> None:
        with self._lock:
            self._models[owner, thread_id] = self._models[owner, ""] = self._latest = model

    def get(self, owner: str, thread_id: str) -> JsonModel | None:
        with self._lock:
            theirs = self._models.get((owner, thread_id)) or self._models.get((owner, ""))
            return theirs or self._latest
