"""Bringing a home from format 1 to format 2, as it is first opened.

Format 1 had checkpoints and jobs' errors under the master key, and vectors under none. Each step
can be repeated, and the format's number changes last, so a kill only delays the upgrade.
"""

import json
import logging
from collections import defaultdict
from typing import TYPE_CHECKING

from sqlalchemy import Text, cast, select, update

from regulars.storage.database import tables
from regulars.storage.database.checkpoints import OurSaver
from regulars.storage.database.marks import set_mark
from regulars.storage.ids import GUEST, digest
from regulars.storage.keys.cipher import Cipher
from regulars.storage.keys.sealed_rows import has_rows
from regulars.storage.keys.vault import CHECKPOINTS, UNENCRYPTED
from regulars.storage.revisions import Revisions
from regulars.storage.stores.placement import OURS, memories_in
from regulars.storage.threads import Threads
from regulars.storage.vectors.chroma import Place
from regulars.storage.vectors.index import Vector
from regulars.storage.vectors.sealed import SealedVectors
from regulars.storage.work.locks import clear_files

if TYPE_CHECKING:
    from regulars.storage.home import Home

log = logging.getLogger(__name__)

UNDER_THE_MASTER = "aesgcm"


def upgrade(home: "Home", saver: OurSaver, master: bytes) -> None:
    log.warning("The home is being upgraded to format 2. A large one takes some minutes.")
    has_plain_checkpoints = _reseal_checkpoints(home, saver, master)
    _reseal_notes(home, master)
    _let_guests_go(home)
    if home.on_servers:
        return
    if has_plain_checkpoints or _has_plain_records(home):
        with home.database.begin() as connection:
            set_mark(connection, UNENCRYPTED, "yes")
    _seal_vectors(home)
    clear_files(home.path / "locks")
    home.upkeep.scrub()


def _reseal_checkpoints(home: "Home", saver: OurSaver, master: bytes) -> bool:
    """Put each thread under a key of its own, and say whether any value is unencrypted."""
    old, kinds = Cipher(master, CHECKPOINTS), set()

    def decrypt(name: str, data: bytes) -> bytes:
        is_old = name == UNDER_THE_MASTER
        return old.decrypt(data) if is_old else home.vault.checkpoints.decrypt(name, data)

    for thread_id in saver.thread_ids():
        kinds |= saver.reseal(thread_id, decrypt)
    return any("+" not in kind for kind in kinds)


def _reseal_notes(home: "Home", master: bytes) -> None:
    old = Cipher(master, "notes")
    for column, owner in (
        (tables.jobs.c.error, tables.jobs.c.owner),
        (tables.marks.c.value, tables.marks.c.name),
    ):
        with home.database.connect() as connection:
            found = connection.execute(
                select(column, owner).where(column.startswith("sealed:"))
            ).all()
        for note, whose in found:
            new = home.vault.conceal(json.loads(old.reveal(note.removeprefix("sealed:"))), whose)
            with home.database.begin() as connection:
                connection.execute(update(column.table).where(column == note).values({column: new}))


def _let_guests_go(home: "Home") -> None:
    """Format 1 kept the key and the revision of a guest whose thread was gone."""
    revisions = Revisions(home.database)
    present = {thread.owner for thread in Threads(home.database, home.clock).newest_first()}
    for owner in revisions.owners():
        has_gone = owner.startswith(GUEST) and owner not in present
        if has_gone and not home.store.search((*OURS, digest(owner)), limit=1):
            if not has_rows(home.database, owner):
                home.vault.destroy_key(owner)
            revisions.remove(owner)
    home.vault.keyring.pack()


def _has_plain_records(home: "Home") -> bool:
    with home.database.connect() as connection:
        for table in (tables.tickets, tables.changes):
            if connection.scalar(select(1).where(cast(table.c.sealed, Text).contains('"plain"'))):
                return True
    return any("plain" in item.value for items in memories_in(home.store) for item in items)


def _seal_vectors(home: "Home") -> None:
    """A kill loses one partition's vectors at most, and those are embedded again."""
    chroma = home.indexes.opener.batched_chroma()
    index = SealedVectors(chroma, home.vault.keyring, "chroma")
    for partition, held in chroma.folders.take_out_customers(but=chroma.partitions()):
        for embedder, rows in held.items():
            by_owner: dict[str, dict[str, Vector]] = defaultdict(dict)
            for vector_id, vector in rows.items():
                place = Place.of_customer(vector_id)
                by_owner[place.owner][place.key_of(vector_id)] = vector
            for owner, vectors in by_owner.items():
                index.put(owner, embedder, vectors)
        chroma.write(partition)
