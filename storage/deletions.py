"""When customers were erased, and threads deleted. Only a keyed digest of each id is kept."""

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
"""In place of a thread's id: the customer was erased, or had everything forgotten."""


class Deletions:
    """The digests' key is made with the first row, and is encrypted under the master key."""

    def __init__(self, database: Database, vault: Vault) -> None:
        self._database = database
        self._vault = vault
        self._key: bytes | None = None

    def record(self, owner: str, thread_id: str, at: datetime) -> None:
        """Keep the time. A row for `EVERYTHING` replaces all of the owner's others."""
        while not self._load_key():
            key = {"name": KEY_MARK, "value": self._vault.conceal(token_hex(32))}
            with self._database.begin() as connection:
                new = insert_for(connection.dialect.name, marks).values(key)
                connection.execute(new.on_conflict_do_nothing())
        at = max([at, *self.times(owner, [EVERYTHING, thread_id]).values()])  # a clock may go back
        row = {"owner": self._digest(owner), "thread": self._thread(owner, thread_id), "at": at}
        with self._database.begin() as connection:
            if thread_id == EVERYTHING:
                connection.execute(delete(deletions).where(deletions.c.owner == row["owner"]))
            upsert(connection, deletions, row)

    def times(self, owner: str, thread_ids: Iterable[str]) -> dict[str, datetime]:
        """When each of these threads was last deleted, for those that were."""
        if not self._load_key():
            return {}
        rows = self._database.rows_by(deletions.c.owner, self._digest(owner))
        names = {self._thread(owner, thread_id): thread_id for thread_id in thread_ids}
        return {names[row.thread]: row.at for row in rows if row.thread in names}

    def _load_key(self) -> bool:
        if self._key is None and (concealed := read_mark(self._database, KEY_MARK)):
            self._key = self._vault.disclose(concealed).encode()
        return self._key is not None

    def _thread(self, owner: str, thread_id: str) -> str:
        return EVERYTHING if thread_id == EVERYTHING else self._digest(owner, thread_id)

    def _digest(self, *parts: str) -> str:
        assert self._key is not None
        return hmac.digest(self._key, json.dumps(parts).encode(), "sha256").hex()


def remove_from_activity(database: Database, owner: str) -> None:
    """Take a customer's id out of the record of what staff did."""
    theirs = update(staff_acts).where(staff_acts.c.owner == owner)
    with database.begin() as connection:
        connection.execute(theirs.values(owner=None))
