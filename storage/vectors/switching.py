"""Switch a home to another vector index, and keep track of the old ones."""

import logging
import shutil
from contextlib import closing

from sqlalchemy import delete, select

from regulars.storage.database import tables
from regulars.storage.database.marks import drop_marks, get_mark, marks_with_prefix, set_mark
from regulars.storage.revisions import Revisions
from regulars.storage.vectors.choose import (
    CHROMA,
    CHROMA_PREFIX,
    CHROMA_SERVER,
    FAISS,
    FOLDERS,
    SQL,
    IndexName,
    IndexOpener,
)
from regulars.storage.vectors.index import VectorIndex
from regulars.storage.work.jobs import Job, Jobs

log = logging.getLogger(__name__)

IN_USE = "index in use"
"""The mark that names the current index."""
USED = "index used: "
"""The prefix of the marks of the Pinecone and custom indexes that the home has used."""
MISSED = "index missed an erasure: "
"""The prefix of the marks of old indexes that may still hold an erased customer's vectors."""
LOCAL_MODEL = "memories embedded with"
"""The mark that names the local embedding model with which memories are being embedded."""


class Indexes:
    """The record of every index that a home has used.

    An old index is emptied only when the operator asks, since a command that is run with the wrong
    settings must not cost a shop its vectors.
    """

    def __init__(self, opener: IndexOpener, current: IndexName) -> None:
        self.opener = opener
        self.current = current
        self._database = opener.database
        self._on_servers = bool(opener.settings.database_url)

    def last_used(self) -> IndexName:
        with self._database.connect() as connection:
            stored_name = get_mark(connection, IN_USE)
        if stored_name:
            return IndexName.read(stored_name)
        return CHROMA_SERVER if self._on_servers else CHROMA

    def activate(self, index: VectorIndex, jobs: Jobs) -> None:
        """Record `index` as the one in use. After a switch, queue jobs to fill it from the Store.

        If it missed an erasure while another index was in use, it is emptied first.
        """
        with self._database.connect() as connection:
            missed = get_mark(connection, f"{MISSED}{self.current}")
        if not missed and self.last_used() == self.current:
            return
        if missed:
            index.clear()
        owners = Revisions(self._database).owners()
        with self._database.begin() as connection:
            jobs.add(connection, *(Job("index", owner) for owner in owners))
            set_mark(connection, IN_USE, str(self.current))
            if self.current.kind in ("pinecone", "custom"):
                set_mark(connection, f"{USED}{self.current}", "yes")
            drop_marks(connection, f"{MISSED}{self.current}")
        if owners:
            notice = f"The index is now {self.current.kind}, and is rebuilt in the background."
            log.warning(" ".join([notice, *map(self.describe_old, self.old())]))

    def local_model(self) -> str | None:
        with self._database.connect() as connection:
            return get_mark(connection, LOCAL_MODEL)

    def record_local_model(self, model: str) -> None:
        with self._database.begin() as connection:
            set_mark(connection, LOCAL_MODEL, model)

    def old(self) -> list[IndexName]:
        """Return the indexes other than the current one that may still hold vectors."""
        with self._database.connect() as connection:
            names = {IndexName.read(name) for name in marks_with_prefix(connection, USED)}
            if get_mark(connection, CHROMA_PREFIX):
                names.add(CHROMA_SERVER)
            if connection.scalar(select(tables.vectors.c.owner).limit(1)):
                names.add(SQL)
            if connection.scalar(select(tables.memory_vectors.c.owner).limit(1)):
                names.add(CHROMA)
        for name, folder in FOLDERS.items():
            if not self._on_servers and any((self.opener.folder / folder).glob("*/*")):
                names.add(name)
        return sorted(names - {self.current})

    def describe_old(self, old: IndexName) -> str:
        """Return a warning for the operator about what an old index still holds."""
        if old in FOLDERS:
            place = str(self.opener.folder / FOLDERS[old])
        else:
            place = "the table vectors" if old == SQL else old.place
        return (
            f"The old index {old.kind} ({place}) still holds the vectors of memories, pages and"
            " products from before the switch. Forgetting and erasure do not reach it."
        )

    def record_missed_erasure(self) -> tuple[str, ...]:
        """Record that an erasure did not reach the old indexes, and return their kinds."""
        old = self.old()
        for name in old:
            with self._database.begin() as connection:
                set_mark(connection, f"{MISSED}{name}", "yes")
            log.warning("An erasure did not reach the old index: %s.", name.kind)
        return tuple(name.kind for name in old)

    def clear_old(self) -> None:
        """Empty every old index, and stop tracking it."""
        for name in self.old():
            if name == FAISS:  # removed directly, since its package may have been uninstalled
                shutil.rmtree(self.opener.folder / FOLDERS[FAISS])
            else:
                with closing(self.opener.open(name)) as index:
                    index.clear()
            self._forget(name)

    def forget_old(self) -> None:
        """Stop tracking the old indexes outside the home, which the operator says are gone."""
        for name in self.old():
            if name.place:
                self._forget(name)

    def _forget(self, name: IndexName) -> None:
        sent = tables.sent_vectors
        with self._database.begin() as connection:
            drop_marks(connection, f"{USED}{name}")
            connection.execute(delete(sent).where(sent.c.place == name.place))
            if name == CHROMA_SERVER:
                drop_marks(connection, CHROMA_PREFIX)
