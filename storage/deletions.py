"""A record of when customers were erased and threads deleted.

It stops the import of an older export from bringing them back.
"""

import hmac
import json
from collections.abc import Iterable
from datetime import datetime
from secrets import token_hex

from sqlalchemy import delete, update

from regulars.storage.database.engine import Database, insert_for, upsert
from regulars.storage.database.marks import read_mark
from regulars.storage.database.tables import deletions, marks, staff_acts
from regulars.storage.keys.vault import Vault

KEY_MARK = "deletions key"
EVERYTHING = ""
"""Used as a thread id to record that a customer was erased, or had everything forgotten."""


class Deletions:
    """The table of deletions, which holds only an HMAC of each id.

    The HMAC key is created with the first row, and is stored encrypted.
    """

    def __init__(self, database: Database, vault: Vault) -> None:
        self._database = database
        self._vault = vault
        self._key: bytes | None = None

    def record(self, owner: str, thread_id: str, at: datetime) -> None:
        """Record the time of a deletion. One of `EVERYTHING` replaces the owner's other rows."""
        while not self._load_key():
            key = {"name": KEY_MARK, "value": self._vault.encrypt_note(token_hex(32))}
            with self._database.begin() as connection:
                new = insert_for(connection.dialect.name, marks).values(key)
                connection.execute(new.on_conflict_do_nothing())
        # Never record an earlier time than before, even if the clock was set back.
        at = max([at, *self.times(owner, [EVERYTHING, thread_id]).values()])
        row = {
            "owner": self._digest(owner),
            "thread": self._thread_digest(owner, thread_id),
            "at": at,
        }
        with self._database.begin() as connection:
            if thread_id == EVERYTHING:
                connection.execute(delete(deletions).where(deletions.c.owner == row["owner"]))
            upsert(connection, deletions, row)

    def times(self, owner: str, thread_ids: Iterable[str]) -> dict[str, datetime]:
        """Return when each thread was last deleted. Threads that never were are left out."""
        if not self._load_key():
            return {}
        rows = self._database.rows_by(deletions.c.owner, self._digest(owner))
        ids_by_digest = {
            self._thread_digest(owner, thread_id): thread_id for thread_id in thread_ids
        }
        return {ids_by_digest[row.thread]: row.at for row in rows if row.thread in ids_by_digest}

    def _load_key(self) -> bool:
        """Load the HMAC key, and return whether one exists yet."""
        if self._key is None and (concealed := read_mark(self._database, KEY_MARK)):
            self._key = self._vault.decrypt_note(concealed).encode()
        return self._key is not None

    def _thread_digest(self, owner: str, thread_id: str) -> str:
        return EVERYTHING if thread_id == EVERYTHING else self._digest(owner, thread_id)

    def _digest(self, *parts: str) -> str:
        assert self._key is not None
        return hmac.digest(self._key, json.dumps(parts).encode(), "sha256").hex()


def remove_from_activity(database: Database, owner: str) -> None:
    """Remove a customer's id from the log of staff activity."""
    statement = update(staff_acts).where(staff_acts.c.owner == owner)
    with database.begin() as connection:
        connection.execute(statement.values(owner=None))
