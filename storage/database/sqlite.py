"""LangGraph's SQLite checkpointer and Store, made to serve sync and async callers alike."""

import sqlite3
import time
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import (
    ChannelVersions,
    Checkpoint,
    CheckpointMetadata,
)
from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.store.sqlite import SqliteStore

from regulars.storage.database.async_forms import AsyncSaver, AsyncStore, checkpoints_to_keep
from regulars.storage.errors import BusyError, require

FILES = ("regulars.db", "memory.db", "threads.db")
_SOURCES = """SELECT json_extract(CAST(metadata AS TEXT), '$.source') FROM checkpoints
    WHERE thread_id = ? AND checkpoint_ns = '' ORDER BY checkpoint_id DESC"""
_TABLES = ("writes", "checkpoints")


def connect(path: Path, **options: Any) -> sqlite3.Connection:
    connection: sqlite3.Connection = sqlite3.connect(
        path, timeout=60, check_same_thread=False, **options
    )
    connection.execute("PRAGMA journal_mode=WAL")
    connection.execute("PRAGMA secure_delete=ON")
    return connection


def scrub(path: Path) -> None:
    """Rewrite a database, so that no byte of its deleted rows is left.

    Deleted rows are zeroed, but copies outlive them in the log and in pages that have split.
    """
    with closing(connect(path, isolation_level=None)) as connection:
        connection.execute("VACUUM")
        for _ in range(100):  # another connection's checkpoint is not waited for
            if not connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
                return
            time.sleep(0.05)
    raise BusyError(f"{path.name} is still being read, so deleted text may remain. Try again.")


class Checkpointer(AsyncSaver, SqliteSaver):
    """Keeps only a thread's recent checkpoints, since each holds the whole state."""

    def check_tables(self) -> None:
        """Fail if the saver's tables, which are its own affair, are not as `_keep` expects."""
        for table in _TABLES:
            found = {row[1] for row in self.conn.execute(f"PRAGMA table_info({table})")}
            known = found >= {"thread_id", "checkpoint_ns", "checkpoint_id"}
            require(known, "langgraph-checkpoint-sqlite", f"the columns of its table {table}")

    def put(
        self,
        config: RunnableConfig,
        checkpoint: Checkpoint,
        metadata: CheckpointMetadata,
        new_versions: ChannelVersions,
    ) -> RunnableConfig:
        saved = super().put(config, checkpoint, metadata, new_versions)
        if not saved["configurable"]["checkpoint_ns"]:
            thread_id = str(saved["configurable"]["thread_id"])
            with self.cursor(transaction=False) as cursor:
                sources = [source for (source,) in cursor.execute(_SOURCES, (thread_id,))]
            if len(sources) > (count := checkpoints_to_keep(sources)):
                self._keep(thread_id, count)
        return saved

    def prune(self, thread_ids: Sequence[str], *, strategy: str = "keep_latest") -> None:
        for thread_id in thread_ids:
            if strategy == "keep_latest":
                self._keep(thread_id, 1)
            else:
                self.delete_thread(thread_id)

    def _keep(self, thread_id: str, count: int) -> None:
        oldest_kept = (
            "SELECT checkpoint_id FROM checkpoints WHERE thread_id = :thread AND checkpoint_ns = ''"
            " ORDER BY checkpoint_id DESC LIMIT 1 OFFSET :newer"
        )
        with self.cursor() as cursor:
            for table in _TABLES:
                cursor.execute(
                    f"DELETE FROM {table} WHERE thread_id = :thread"
                    f" AND checkpoint_id < ({oldest_kept})",
                    {"thread": thread_id, "newer": count - 1},
                )


class Store(AsyncStore, SqliteStore):
    pass
