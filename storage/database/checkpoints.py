"""What Regulars adds to LangGraph's checkpointers: an order, a limit, and a key for each thread.

LangGraph takes the largest id for the newest checkpoint, and makes ids from the clock. Here each
has a serial number in its metadata instead, so that no clock can hide a turn.
"""

import builtins
from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, cast

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import (
    ChannelVersions,
    Checkpoint,
    CheckpointMetadata,
    CheckpointTuple,
    get_checkpoint_id,
)

from regulars.storage.database.async_forms import AsyncSaver
from regulars.storage.keys.vault import CHECKPOINTS, Vault, thread_label

CHECKPOINTS_KEPT = 12
TURNS_KEPT = 10
MOST_CHECKPOINTS = 400
SERIAL = "regulars_serial"

Recode = Callable[[str, bytes], tuple[str, bytes]]
"""Takes a stored value's type and bytes, and gives what is to be stored in their place."""


class Entry(NamedTuple):
    """A checkpoint's place. One from format 1 has the serial 0."""

    serial: int
    id: str
    namespace: str
    source: str | None


def checkpoints_to_keep(sources: Sequence[str | None]) -> int:
    """How many of a thread's checkpoints to keep, given the source of each, newest first.

    A run leaves one checkpoint, or under a server one a step, of which the first is its "input".
    A turn is forked from the checkpoint before that.
    """
    starts = [at for at, source in enumerate(sources[:MOST_CHECKPOINTS]) if source == "input"]
    return max(CHECKPOINTS_KEPT, *(at + 2 for at in starts[: TURNS_KEPT + 1]), 1)


class OurSaver(AsyncSaver):
    """It goes before one of LangGraph's savers among a class's bases."""

    vault: Vault

    @abstractmethod
    def _entries(self, thread_id: str) -> Sequence[tuple[Any, ...]]:
        """The fields of `Entry`, for each of the thread's checkpoints."""

    @abstractmethod
    def _drop(self, thread_id: str, ids: Sequence[str]) -> None: ...

    @abstractmethod
    def thread_ids(self) -> Sequence[str]: ...

    @abstractmethod
    def recode(self, thread_id: str, recode: Recode) -> None:
        """Rewrite each of the thread's stored values, in one transaction."""

    def get_tuple(self, config: RunnableConfig) -> CheckpointTuple | None:
        if get_checkpoint_id(config):
            return super().get_tuple(config)
        namespace = config["configurable"].get("checkpoint_ns", "")
        while newest := next((e for e in self._newest(config) if e.namespace == namespace), None):
            place = {"thread_id": _thread(config), "checkpoint_ns": namespace}
            if found := super().get_tuple({"configurable": place | {"checkpoint_id": newest.id}}):
                return found
        return None

    def list(
        self,
        config: RunnableConfig | None,
        *,
        filter: dict[str, Any] | None = None,
        before: RunnableConfig | None = None,
        limit: int | None = None,
    ) -> Iterator[CheckpointTuple]:
        if not (config and "thread_id" in config["configurable"]):
            return super().list(config, filter=filter, before=before, limit=limit)
        ids = [entry.id for entry in self._newest(config)]
        if before:
            last = get_checkpoint_id(before)
            ids = ids[ids.index(last) + 1 :] if last in ids else []
        found = {one.checkpoint["id"]: one for one in super().list(config, filter=filter)}
        return iter([found[one] for one in ids if one in found][:limit])

    def put(
        self,
        config: RunnableConfig,
        checkpoint: Checkpoint,
        metadata: CheckpointMetadata,
        new_versions: ChannelVersions,
    ) -> RunnableConfig:
        earlier, namespace = self._newest(config), config["configurable"]["checkpoint_ns"]
        again = next((entry for entry in earlier if entry.id == checkpoint["id"]), None)
        serial = again.serial if again else earlier[0].serial + 1 if earlier else 1
        numbered = cast(CheckpointMetadata, {**metadata, SERIAL: serial})
        with self.vault.writing(_thread(config)):
            saved = super().put(config, checkpoint, numbered, new_versions)
        if not (namespace or again):
            entries = [Entry(serial, checkpoint["id"], "", metadata.get("source")), *earlier]
            count = checkpoints_to_keep([e.source for e in entries if not e.namespace])
            self._keep(_thread(config), entries, count)
        return saved

    def put_writes(
        self,
        config: RunnableConfig,
        writes: Sequence[tuple[str, Any]],
        task_id: str,
        task_path: str = "",
    ) -> None:
        with self.vault.writing(_thread(config)):
            super().put_writes(config, writes, task_id, task_path)

    def delete_thread(self, thread_id: str) -> None:
        super().delete_thread(thread_id)
        self.vault.keyring.destroy(thread_label(str(thread_id)))

    def prune(self, thread_ids: Sequence[str], *, strategy: str = "keep_latest") -> None:
        """What is dropped cannot be read again, since the rest is put under a new key."""
        for thread_id in thread_ids:
            if strategy == "keep_latest":
                self._keep(thread_id, self._newest({"configurable": {"thread_id": thread_id}}), 1)
                self._renew_key(thread_id)
            else:
                self.delete_thread(thread_id)

    def reseal(self, thread_id: str, decrypt: Callable[[str, bytes], bytes]) -> set[str]:
        """Put what is encrypted of the thread under its current key. Gives the types it had."""
        kinds, key = set(), self.vault.keyring.for_writing(thread_label(thread_id))

        def again(kind: str, data: bytes) -> tuple[str, bytes]:
            kinds.add(kind)
            form, _, cipher = kind.partition("+")
            if not cipher:
                return kind, data
            return f"{form}+{key.name}", key.cipher(CHECKPOINTS).encrypt(decrypt(cipher, data))

        self.recode(thread_id, again)
        return kinds

    def _renew_key(self, thread_id: str) -> None:
        decrypt = self.vault.checkpoints.decrypt
        self.vault.keyring.renew(thread_label(thread_id), lambda: self.reseal(thread_id, decrypt))

    def _newest(self, config: RunnableConfig) -> builtins.list[Entry]:
        return sorted((Entry(*row) for row in self._entries(_thread(config))), reverse=True)

    def _keep(self, thread_id: str, newest: Sequence[Entry], count: int) -> None:
        """Keep `count` of the graph's own checkpoints, and its subgraphs' since then."""
        own = [at for at, entry in enumerate(newest) if not entry.namespace]
        if len(own) >= count and (older := newest[own[count - 1] + 1 :]):
            self._drop(thread_id, [entry.id for entry in older])


def _thread(config: RunnableConfig) -> str:
    return str(config["configurable"]["thread_id"])
