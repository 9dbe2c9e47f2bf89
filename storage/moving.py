"""Move an embedded (SQLite) home to PostgreSQL.

The old home is left unchanged, and a failed move can be run again. Data in Redis or Pinecone stays
there: the new home finds it through the copied marks.
"""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing
from itertools import islice
from typing import Any

from langgraph.checkpoint.base import CheckpointTuple
from langgraph.store.base import PutOp
from sqlalchemy import Table, delete, func, insert, select, text

from regulars.storage.database import sqlite, tables
from regulars.storage.database.marks import get_mark, set_mark
from regulars.storage.errors import InputError, SettingsError, StorageError
from regulars.storage.home import MOVING, Home
from regulars.storage.ids import digest
from regulars.storage.settings import HomeSettings
from regulars.storage.vectors.choose import CHROMA_PREFIX
from regulars.storage.vectors.index import Listable, Vector, VectorIndex, batches
from regulars.storage.vectors.switching import IN_USE
from regulars.storage.work.jobs import HOME

NO_LIMIT = 10**9
BATCH = 1000

_MARKS_NOT_COPIED = (MOVING, "format", CHROMA_PREFIX)
_VECTOR_TABLES = (tables.vectors, tables.memory_vectors)
_TABLES = [table for table in tables.metadata.sorted_tables if table not in _VECTOR_TABLES]


def move(settings: HomeSettings) -> dict[str, int]:
    """Copy the home to the servers, verify the copy, and return how many of each kind moved."""
    if not settings.database_url:
        raise SettingsError(
            "Set REGULARS_DATABASE_URL to the new server, or move only memories with --memory."
        )
    if not (settings.home.expanduser() / sqlite.FILES[0]).exists():
        raise InputError(f"{settings.home} holds no embedded home. Check REGULARS_HOME.")
    embedded = settings.model_copy(update={"database_url": None, "index": "sql"})
    with (
        closing(Home(embedded, as_found=True)) as old,
        closing(Home(settings, as_found=True)) as new,
        ExitStack() as stack,
    ):
        _prepare_target(new)
        old_index = _index_to_copy(old, new)
        if old_index:
            stack.callback(old_index.close)
        for name in sqlite.FILES:  # block writes to the old home during the copy
            stack.enter_context(sqlite.connected(old.path / name)).execute("BEGIN IMMEDIATE")
        for owner, embedder, vectors in _vectors(old_index):
            new.index.put(owner, embedder, vectors)
        for copy in (_copy_tables, _copy_memories, _copy_checkpoints):
            copy(old, new)
        before, after = _inventory(old, old_index), _inventory(new, new.index)
        if different := sorted({kind for kind, _ in (before - after) + (after - before)}):
            raise StorageError(f"The copy differs in {', '.join(different)}. Run the move again.")
        with new.database.begin() as connection:
            connection.execute(delete(tables.marks).where(tables.marks.c.name == MOVING))
            in_use = new.indexes.current if old_index else old.indexes.last_used()
            set_mark(connection, IN_USE, str(in_use))
    return dict(Counter(kind for kind, _ in before.elements()))


def _index_to_copy(old: Home, new: Home) -> VectorIndex | None:
    """Open the old home's index if it is local, and a copy in the new index can be verified.

    Otherwise return None. The vectors are then embedded again, unless both homes share a Pinecone.
    """
    name = old.indexes.last_used()
    if name.place or not isinstance(new.index, Listable):
        return None
    return old.indexes.opener.open(name)


def _prepare_target(new: Home) -> None:
    """Mark the new database as a move's target, and clear what an earlier attempt left."""
    from regulars.storage.database.postgres import EMPTY_LANGGRAPH_TABLES  # it needs the extra

    data_tables = (tables.threads, tables.revisions, tables.tickets)
    with new.database.begin() as connection:
        has_data = any(
            connection.scalar(select(func.count()).select_from(table)) for table in data_tables
        )
        if (has_data or get_mark(connection, "demo") == "retired") and not get_mark(
            connection, MOVING
        ):
            raise InputError("The database holds a shop's data already. Move into an empty one.")
        set_mark(connection, MOVING, "yes")
        connection.execute(text(EMPTY_LANGGRAPH_TABLES))
    if isinstance(new.index, Listable):
        new.index.clear()


def _copy_tables(old: Home, new: Home) -> None:
    with new.database.begin() as connection:
        for table in _TABLES:
            connection.execute(delete(table).where(*_copy_conditions(table)))
            rows = _rows(old, table)
            while batch := list(islice(rows, BATCH)):
                connection.execute(insert(table), batch)
        connection.execute(text("SELECT setval('tickets_number_seq', max(number)) FROM tickets"))


def _copy_memories(old: Home, new: Home) -> None:
    for namespace in old.store.list_namespaces(limit=NO_LIMIT):
        for batch in batches(old.store.search(namespace, limit=NO_LIMIT), BATCH):
            new.store.batch([PutOp(item.namespace, item.key, item.value, False) for item in batch])


def _copy_checkpoints(old: Home, new: Home) -> None:
    for saved in _checkpoints(old):
        without_parent = {**saved.config["configurable"], "checkpoint_id": None}
        parent = saved.parent_config or {"configurable": without_parent}
        versions = saved.checkpoint["channel_versions"]
        new.checkpointer.put(parent, saved.checkpoint, saved.metadata, versions)
        writes = defaultdict(list)
        for task, channel, value in saved.pending_writes or ():
            writes[task].append((channel, value))
        for task, task_writes in writes.items():
            new.checkpointer.put_writes(saved.config, task_writes, task)


def _inventory(home: Home, index: VectorIndex | None) -> Counter[tuple[str, str]]:
    """Count everything in the home by (kind, digest), so that two homes can be compared."""
    inventory = Counter[tuple[str, str]]()
    for table in _TABLES:
        inventory.update((table.name, _digest(row)) for row in _rows(home, table))
    for namespace in home.store.list_namespaces(limit=NO_LIMIT):
        items = home.store.search(namespace, limit=NO_LIMIT)
        inventory.update(("memories", _digest([i.namespace, i.key, i.value])) for i in items)
    for saved in _checkpoints(home):
        writes = sorted(map(repr, saved.pending_writes or ()))
        state = [saved.config, saved.checkpoint["channel_values"], writes]
        inventory["checkpoints", _digest(state)] += 1
    for owner, _, vectors in _vectors(index):
        inventory.update(("vectors", digest(owner, key)) for key in vectors)
    return inventory


def _rows(home: Home, table: Table) -> Iterator[dict[str, Any]]:
    with home.database.connect() as connection:
        yield from map(
            dict, connection.execute(select(table).where(*_copy_conditions(table))).mappings()
        )


def _copy_conditions(table: Table) -> list[Any]:
    """Return the SQL conditions that select the rows of `table` that a move copies."""
    if table is tables.jobs:
        return [table.c.owner != HOME]  # home-wide jobs maintain the old home's files
    return [table.c.name.not_in(_MARKS_NOT_COPIED)] if table is tables.marks else []


def _checkpoints(home: Home) -> Iterator[CheckpointTuple]:
    """Yield every thread's checkpoints, each thread's oldest first."""
    for thread in home.threads.newest_first():
        yield from reversed([*home.checkpointer.list({"configurable": {"thread_id": thread.id}})])


def _vectors(index: VectorIndex | None) -> Iterable[tuple[str, str, dict[str, Vector]]]:
    return index.everything() if isinstance(index, Listable) else ()


def _digest(value: object) -> str:
    return digest(json.dumps(value, sort_keys=True, default=repr))
