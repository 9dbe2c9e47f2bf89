"""Taking an embedded home to servers. The home stays as it was, and a move can be run again.

What is in Redis or Pinecone stays there, and the new home takes it over with the marks.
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

EVERYTHING = 10**9
BATCH = 1000

_THEIR_OWN = (MOVING, "format", CHROMA_PREFIX)
_INDEXES = (tables.vectors, tables.memory_vectors)
_TABLES = [table for table in tables.metadata.sorted_tables if table not in _INDEXES]


def move(settings: HomeSettings) -> dict[str, int]:
    """Copy the home to the servers, read it back, and count each kind of thing that moved."""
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
        ExitStack() as frozen,
    ):
        _begin(new)
        source = _index_to_copy(old, new)
        if source:
            frozen.callback(source.close)
        for name in sqlite.FILES:
            frozen.enter_context(sqlite.connected(old.path / name)).execute("BEGIN IMMEDIATE")
        for owner, embedder, vectors in _vectors(source):
            new.index.put(owner, embedder, vectors)
        for copy in (_copy_tables, _copy_memories, _copy_checkpoints):
            copy(old, new)
        before, after = _census(old, source), _census(new, new.index)
        if different := sorted({kind for kind, _ in (before - after) + (after - before)}):
            raise StorageError(f"The copy differs in {', '.join(different)}. Run the move again.")
        with new.database.begin() as connection:
            connection.execute(delete(tables.marks).where(tables.marks.c.name == MOVING))
            in_use = new.indexes.current if source else old.indexes.last_used()
            set_mark(connection, IN_USE, str(in_use))
    return dict(Counter(kind for kind, _ in before.elements()))


def _index_to_copy(old: Home, new: Home) -> VectorIndex | None:
    """The index in the old home's files, if the new one can be read back and compared with it.

    Otherwise the vectors are embedded again, unless both homes use the same Pinecone.
    """
    name = old.indexes.last_used()
    if name.place or not isinstance(new.index, Listable):
        return None
    return old.indexes.opener.open(name)


def _begin(new: Home) -> None:
    """Mark the database as being moved to, and empty it of what an earlier try left."""
    from regulars.storage.database.postgres import EMPTY_LANGGRAPH_TABLES  # it needs the extra

    used = (tables.threads, tables.revisions, tables.tickets)
    with new.database.begin() as connection:
        busy = any(connection.scalar(select(func.count()).select_from(table)) for table in used)
        if (busy or get_mark(connection, "demo") == "retired") and not get_mark(connection, MOVING):
            raise InputError("The database holds a shop's data already. Move into an empty one.")
        set_mark(connection, MOVING, "yes")
        connection.execute(text(EMPTY_LANGGRAPH_TABLES))
    if isinstance(new.index, Listable):
        new.index.clear()


def _copy_tables(old: Home, new: Home) -> None:
    with new.database.begin() as connection:
        for table in _TABLES:
            connection.execute(delete(table).where(*_moved(table)))
            rows = _rows(old, table)
            while some := list(islice(rows, BATCH)):
                connection.execute(insert(table), some)
        connection.execute(text("SELECT setval('tickets_number_seq', max(number)) FROM tickets"))


def _copy_memories(old: Home, new: Home) -> None:
    for namespace in old.store.list_namespaces(limit=EVERYTHING):
        for some in batches(old.store.search(namespace, limit=EVERYTHING), BATCH):
            new.store.batch([PutOp(item.namespace, item.key, item.value, False) for item in some])


def _copy_checkpoints(old: Home, new: Home) -> None:
    for saved in _checkpoints(old):
        place = {**saved.config["configurable"], "checkpoint_id": None}
        parent = saved.parent_config or {"configurable": place}
        versions = saved.checkpoint["channel_versions"]
        new.checkpointer.put(parent, saved.checkpoint, saved.metadata, versions)
        writes = defaultdict(list)
        for task, channel, value in saved.pending_writes or ():
            writes[task].append((channel, value))
        for task, made in writes.items():
            new.checkpointer.put_writes(saved.config, made, task)


def _census(home: Home, index: VectorIndex | None) -> Counter[tuple[str, str]]:
    """The kind and a digest of each thing in the home."""
    found = Counter[tuple[str, str]]()
    for table in _TABLES:
        found.update((table.name, _digest(row)) for row in _rows(home, table))
    for namespace in home.store.list_namespaces(limit=EVERYTHING):
        items = home.store.search(namespace, limit=EVERYTHING)
        found.update(("memories", _digest([i.namespace, i.key, i.value])) for i in items)
    for saved in _checkpoints(home):
        writes = sorted(map(repr, saved.pending_writes or ()))
        state = [saved.config, saved.checkpoint["channel_values"], writes]
        found["checkpoints", _digest(state)] += 1
    for owner, _, vectors in _vectors(index):
        found.update(("vectors", digest(owner, key)) for key in vectors)
    return found


def _rows(home: Home, table: Table) -> Iterator[dict[str, Any]]:
    with home.database.connect() as connection:
        yield from map(dict, connection.execute(select(table).where(*_moved(table))).mappings())


def _moved(table: Table) -> list[Any]:
    if table is tables.jobs:
        return [table.c.owner != HOME]  # the upkeep of the old home's files
    return [table.c.name.not_in(_THEIR_OWN)] if table is tables.marks else []


def _checkpoints(home: Home) -> Iterator[CheckpointTuple]:
    for thread in home.threads.newest_first():
        yield from reversed([*home.checkpointer.list({"configurable": {"thread_id": thread.id}})])


def _vectors(index: VectorIndex | None) -> Iterable[tuple[str, str, dict[str, Vector]]]:
    return index.everything() if isinstance(index, Listable) else ()


def _digest(value: object) -> str:
    return digest(json.dumps(value, sort_keys=True, default=repr))
