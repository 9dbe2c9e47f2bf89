"""What Regulars adds to LangGraph's checkpointers: ordering, pruning and per-thread encryption.

LangGraph treats the largest id as the newest checkpoint, and makes ids from the clock. We order by
a serial number in the metadata instead, so that a clock that is set back cannot hide a turn.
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

from regulars.storage.database.async_mixins import AsyncSaver
from regulars.storage.keys.vault import CHECKPOINTS, Vault, thread_label

CHECKPOINTS_KEPT = 12
"""The fewest checkpoints that pruning leaves a thread."""
TURNS_KEPT = 10
"""How many earlier turns can still be forked, when a server saves a checkpoint at each step."""
MAX_CHECKPOINTS = 400
SERIAL = "regulars_serial"
"""The metadata key of a checkpoint's serial number."""

Recode = Callable[[str, bytes], tuple[str, bytes]]
"""A function from a stored value's (type, bytes) to the pair to store in their place."""


class Entry(NamedTuple):
    """A checkpoint's identity and position in its thread. Entries sort oldest first."""

    serial: int
    """0 for a checkpoint from format 1."""
    id: str
    namespace: str
    """Empty for the graph's own checkpoints, and set for a subgraph's."""
    source: str | None
    """LangGraph's reason for the checkpoint, such as "input" or "loop"."""


def checkpoints_to_keep(sources: Sequence[str | None]) -> int:
    """Return how many of a thread's checkpoints to keep, given their sources, newest first.

    A run normally leaves one checkpoint. Under a LangGraph server it leaves one per step, the first
    with the source "input". Forking a turn needs the checkpoint before that, so it is kept too.
    """
    starts = [index for index, source in enumerate(sources[:MAX_CHECKPOINTS]) if source == "input"]
    return max(CHECKPOINTS_KEPT, *(index + 2 for index in starts[: TURNS_KEPT + 1]), 1)


class CheckpointerMixin(AsyncSaver):
    """A checkpointer mixin that numbers, prunes and encrypts checkpoints.

    List it before LangGraph's saver among a class's bases.
    """

    vault: Vault

    @abstractmethod
    def _entries(self, thread_id: str) -> Sequence[tuple[Any, ...]]:
        """Return a row with the fields of `Entry` for each of the thread's checkpoints."""

    @abstractmethod
    def _drop(self, thread_id: str, ids: Sequence[str]) -> None:
        """Delete these checkpoints and their pending writes."""

    @abstractmethod
    def thread_ids(self) -> Sequence[str]:
        """Return the id of every thread that has stored values."""

    @abstractmethod
    def recode(self, thread_id: str, recode: Recode) -> None:
        """Rewrite each of the thread's stored values, in one transaction."""

    def get_tuple(self, config: RunnableConfig) -> CheckpointTuple | None:
        if get_checkpoint_id(config):
            return super().get_tuple(config)
        namespace = config["configurable"].get("checkpoint_ns", "")
        # Retry if the newest checkpoint is pruned between the two reads.
        while newest := next(
            (e for e in self._newest_first(config) if e.namespace == namespace), None
        ):
            configurable = {"thread_id": _thread_id(config), "checkpoint_ns": namespace}
            if checkpoint := super().get_tuple(
                {"configurable": configurable | {"checkpoint_id": newest.id}}
            ):
                return checkpoint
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
        ids = [entry.id for entry in self._newest_first(config)]
        if before:
            last = get_checkpoint_id(before)
            ids = ids[ids.index(last) + 1 :] if last in ids else []
        by_id = {saved.checkpoint["id"]: saved for saved in super().list(config, filter=filter)}
        return iter([by_id[id_] for id_ in ids if id_ in by_id][:limit])

    def put(
        self,
        config: RunnableConfig,
        checkpoint: Checkpoint,
        metadata: CheckpointMetadata,
        new_versions: ChannelVersions,
    ) -> RunnableConfig:
        earlier = self._newest_first(config)
        namespace = config["configurable"]["checkpoint_ns"]
        existing = next((entry for entry in earlier if entry.id == checkpoint["id"]), None)
        if existing:
            serial = existing.serial
        elif earlier:
            serial = earlier[0].serial + 1
        else:
            serial = 1
        numbered = cast(CheckpointMetadata, {**metadata, SERIAL: serial})
        with self.vault.writing(_thread_id(config)):
            saved = super().put(config, checkpoint, numbered, new_versions)
        if not (namespace or existing):
            entries = [Entry(serial, checkpoint["id"], "", metadata.get("source")), *earlier]
            count = checkpoints_to_keep([e.source for e in entries if not e.namespace])
            self._keep_newest(_thread_id(config), entries, count)
        return saved

    def put_writes(
        self,
        config: RunnableConfig,
        writes: Sequence[tuple[str, Any]],
        task_id: str,
        task_path: str = "",
    ) -> None:
        with self.vault.writing(_thread_id(config)):
            super().put_writes(config, writes, task_id, task_path)

    def delete_thread(self, thread_id: str) -> None:
        super().delete_thread(thread_id)
        self.vault.keyring.destroy(thread_label(str(thread_id)))

    def prune(self, thread_ids: Sequence[str], *, strategy: str = "keep_latest") -> None:
        """Keep only each thread's latest checkpoint, or with another strategy delete the thread.

        What is kept is encrypted under a new key, so that what was dropped cannot be recovered.
        """
        for thread_id in thread_ids:
            if strategy == "keep_latest":
                self._keep_newest(
                    thread_id, self._newest_first({"configurable": {"thread_id": thread_id}}), 1
                )
                self._renew_key(thread_id)
            else:
                self.delete_thread(thread_id)

    def reseal(self, thread_id: str, decrypt: Callable[[str, bytes], bytes]) -> set[str]:
        """Re-encrypt the thread's encrypted values under its current key.

        Returns the types that its values had, such as "msgpack+<key name>", or "msgpack" if plain.
        """
        stored_types, key = set(), self.vault.keyring.for_writing(thread_label(thread_id))

        def reencrypt(stored_type: str, data: bytes) -> tuple[str, bytes]:
            stored_types.add(stored_type)
            encoding, _, cipher_name = stored_type.partition("+")
            if not cipher_name:
                return stored_type, data
            return f"{encoding}+{key.name}", key.cipher(CHECKPOINTS).encrypt(
                decrypt(cipher_name, data)
            )

        self.recode(thread_id, reencrypt)
        return stored_types

    def _renew_key(self, thread_id: str) -> None:
        decrypt = self.vault.checkpoints.decrypt
        self.vault.keyring.renew(thread_label(thread_id), lambda: self.reseal(thread_id, decrypt))

    def _newest_first(self, config: RunnableConfig) -> builtins.list[Entry]:
        return sorted((Entry(*row) for row in self._entries(_thread_id(config))), reverse=True)

    def _keep_newest(self, thread_id: str, newest: Sequence[Entry], count: int) -> None:
        """Keep the graph's newest `count` checkpoints, and its subgraphs' from the same period."""
        own_indexes = [index for index, entry in enumerate(newest) if not entry.namespace]
        if len(own_indexes) >= count and (older := newest[own_indexes[count - 1] + 1 :]):
            self._drop(thread_id, [entry.id for entry in older])


def _thread_id(config: RunnableConfig) -> str:
    return str(config["configurable"]["thread_id"])
