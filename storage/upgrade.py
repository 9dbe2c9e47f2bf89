"""Upgrade a home from format 1 to format 2 when it is first opened.

Format 1 encrypted checkpoints and job errors directly under the master key, and did not encrypt
vectors. Each step is idempotent and the format number changes last, so a killed upgrade resumes.
"""

import json
import logging
from collections import defaultdict
from typing import TYPE_CHECKING

from sqlalchemy import Text, cast, select, update

from regulars.storage.database import tables
from regulars.storage.database.checkpoints import CheckpointerMixin
from regulars.storage.database.marks import set_mark
from regulars.storage.ids import GUEST, digest
from regulars.storage.keys.cipher import Cipher
from regulars.storage.keys.sealed_rows import has_rows
from regulars.storage.keys.vault import CHECKPOINTS, UNENCRYPTED
from regulars.storage.revisions import Revisions
from regulars.storage.stores.placement import ROOT_NAMESPACE, memories_in
from regulars.storage.threads import Threads
from regulars.storage.vectors.chroma import VectorLocation
from regulars.storage.vectors.index import Vector
from regulars.storage.vectors.sealed import SealedVectors
from regulars.storage.work.locks import remove_stale_lock_files

if TYPE_CHECKING:
    from regulars.storage.home import Home

log = logging.getLogger(__name__)

FORMAT_1_CIPHER_NAME = "aesgcm"


def upgrade(home: "Home", saver: CheckpointerMixin, master: bytes) -> None:
    log.warning("The home is being upgraded to format 2. A large one takes some minutes.")
    has_plain_checkpoints = _reseal_checkpoints(home, saver, master)
    _reseal_notes(home, master)
    _remove_departed_guests(home)
    if home.on_servers:
        return
    if has_plain_checkpoints or _has_plain_records(home):
        with home.database.begin() as connection:
            set_mark(connection, UNENCRYPTED, "yes")
    _seal_vectors(home)
    remove_stale_lock_files(home.path / "locks")
    home.upkeep.scrub()


def _reseal_checkpoints(home: "Home", saver: CheckpointerMixin, master: bytes) -> bool:
    """Re-encrypt each thread under its own key, and return whether any value is unencrypted."""
    old_cipher, stored_types = Cipher(master, CHECKPOINTS), set()

    def decrypt(name: str, data: bytes) -> bytes:
        is_old = name == FORMAT_1_CIPHER_NAME
        return old_cipher.decrypt(data) if is_old else home.vault.checkpoints.decrypt(name, data)

    for thread_id in saver.thread_ids():
        stored_types |= saver.reseal(thread_id, decrypt)
    # An encrypted value's type is "format+cipher name".
    return any("+" not in stored_type for stored_type in stored_types)


def _reseal_notes(home: "Home", master: bytes) -> None:
    """Re-encrypt the job errors and marks that format 1 encrypted under the master key."""
    old_cipher = Cipher(master, "notes")
    for column, owner_column in (
        (tables.jobs.c.error, tables.jobs.c.owner),
        (tables.marks.c.value, tables.marks.c.name),
    ):
        with home.database.connect() as connection:
            rows = connection.execute(
                select(column, owner_column).where(column.startswith("sealed:"))
            ).all()
        for note, note_owner in rows:
            new = home.vault.encrypt_note(
                json.loads(old_cipher.decrypt_text(note.removeprefix("sealed:"))), note_owner
            )
            with home.database.begin() as connection:
                connection.execute(update(column.table).where(column == note).values({column: new}))


def _remove_departed_guests(home: "Home") -> None:
    """Delete the keys and revisions that format 1 kept for guests whose thread was gone."""
    revisions = Revisions(home.database)
    thread_owners = {thread.owner for thread in Threads(home.database, home.clock).newest_first()}
    for owner in revisions.owners():
        has_gone = owner.startswith(GUEST) and owner not in thread_owners
        if has_gone and not home.store.search((*ROOT_NAMESPACE, digest(owner)), limit=1):
            if not has_rows(home.database, owner):
                home.vault.destroy_key(owner)
            revisions.remove(owner)
    home.vault.keyring.pack()


def _has_plain_records(home: "Home") -> bool:
    """Whether any ticket, proposal or memory is stored unencrypted."""
    with home.database.connect() as connection:
        for table in (tables.tickets, tables.changes):
            if connection.scalar(select(1).where(cast(table.c.sealed, Text).contains('"plain"'))):
                return True
    return any("plain" in item.value for items in memories_in(home.store) for item in items)


def _seal_vectors(home: "Home") -> None:
    """Encrypt the customers' vectors in Chroma, one partition at a time.

    A kill loses at most one partition's vectors, and those are embedded again.
    """
    chroma = home.indexes.opener.batched_chroma()
    index = SealedVectors(chroma, home.vault.keyring, "chroma")
    for partition, collections in chroma.folders.drain_customer_partitions(
        keep=chroma.partitions()
    ):
        for embedder, rows in collections.items():
            by_owner: dict[str, dict[str, Vector]] = defaultdict(dict)
            for vector_id, vector in rows.items():
                place = VectorLocation.from_vector_id(vector_id)
                by_owner[place.owner][place.key_of(vector_id)] = vector
            for owner, vectors in by_owner.items():
                index.put(owner, embedder, vectors)
        chroma.write(partition)
