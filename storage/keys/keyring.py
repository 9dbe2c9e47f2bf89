"""The keys that the master key wraps: a customer's, their vectors', a thread's, a contact's.

A destroyed key must leave no copy in the file, at a cost that does not grow with the shop. SQLite
leaves copies when it moves rows between pages, and it moves none while rows are only appended or
overwritten at the same size. So a key's row is never deleted: it is blanked, and used again.
"""

import hmac
import os
import threading
from collections.abc import Callable
from dataclasses import dataclass

from cachetools import LRUCache
from sqlalchemy import Connection, bindparam, delete, func, insert, select, text, update

from regulars.storage.database.engine import Database
from regulars.storage.database.marks import get_mark, set_mark
from regulars.storage.database.reads import Row
from regulars.storage.database.tables import keys
from regulars.storage.errors import SettingsError, StorageError
from regulars.storage.keys.cipher import Cipher

KEY_MARK = "master key"
KEYS_CACHED = 8192
NOBODY = "-" * 32
_BLANK = {"owner": NOBODY, "wrapped": "-" * 88}
_IS_BLANK = keys.c.owner == NOBODY
_FIRST_BLANK = select(func.min(keys.c.id)).where(_IS_BLANK).correlate(None).scalar_subquery()
_REUSING, _ADDING = update(keys).where(_IS_BLANK, keys.c.id == _FIRST_BLANK), insert(keys)
_CURRENT = (keys.c.owner == bindparam("label")) & ~keys.c.retired
_COUNTING = select(func.count()).where(_CURRENT)


class MissingKeyError(StorageError):
    """A value is sealed under a key that its customer does not have."""


@dataclass(frozen=True)
class Key:
    """`label` is the digest of what it is for."""

    label: str
    id: str
    secret: bytes

    @property
    def name(self) -> str:
        return f"{self.label}.{self.id}"

    def cipher(self, purpose: str) -> Cipher:
        return Cipher(self.secret, purpose)


class Keyring:
    """A label has one current key, and for a while also the one that this replaces.

    In a home that has never been encrypted, `master` is empty.
    """

    def __init__(self, database: Database, master: bytes) -> None:
        self._database = database
        self._master = master
        self._known: LRUCache[tuple[str, str], Key] = LRUCache(KEYS_CACHED)
        self._caching = threading.Lock()

    def current(self, label: str) -> Key | None:
        """It asks the database, since another process may have destroyed the last."""
        return next((self._opened(row) for row in self._rows(label) if not row.retired), None)

    def for_writing(self, label: str) -> Key:
        while (key := self.current(label)) is None:
            self._add(label, replacing=False)
        return key

    def find(self, label: str, key_id: str) -> Key:
        with self._caching:
            known = self._known.get((label, key_id))
        found = known or next((self._opened(r) for r in self._rows(label) if r.id == key_id), None)
        if found is None:
            raise MissingKeyError(
                "A customer's key is missing from the database, so their stored items cannot"
                " be read. Restore a backup, or erase the customer."
            )
        return found

    def named(self, name: str) -> Key:
        return self.find(*name.split("."))

    def renew(self, label: str, reseal: Callable[[], object]) -> None:
        """Replace the label's key, if it has one. `reseal` puts what is to stay under the new."""
        if self._rows(label):
            self._add(label, replacing=True)
            reseal()
            self.destroy(label, only_retired=True)

    def destroy(self, label: str, *, only_retired: bool = False) -> None:
        theirs = update(keys).where(keys.c.owner == label).values(_BLANK)
        with self._database.begin() as connection:
            connection.execute(theirs.where(keys.c.retired) if only_retired else theirs)
        with self._caching:
            for known in [known for known in self._known if known[0] == label]:
                del self._known[known]

    def pack(self) -> None:
        """Drop the blank rows."""
        with self._database.begin() as connection:
            _rewrite(connection, lambda row: row.wrapped)

    def check_master(self, connection: Connection) -> None:
        if get_mark(connection, KEY_MARK) != (key_id(self._master) if self._master else None):
            raise SettingsError(
                "The home's master key has changed since this process began. Restart it."
            )

    def _rows(self, label: str) -> list[Row]:
        return self._database.rows_by(keys.c.owner, label)

    def _opened(self, row: Row) -> Key:
        with self._caching:
            key = self._known.get((row.owner, row.id))
        if key is None:
            try:
                key = Key(row.owner, row.id, _wrapping(self._master, row.owner).reveal(row.wrapped))
            except StorageError:
                with self._database.connect() as connection:
                    self.check_master(connection)
                raise
            with self._caching:
                self._known[row.owner, row.id] = key
        return key

    def _add(self, label: str, *, replacing: bool) -> None:
        wrapped = _wrapping(self._master, label).hide(os.urandom(32))
        row = {"owner": label, "id": os.urandom(6).hex(), "wrapped": wrapped, "retired": False}
        with self._database.begin() as connection:
            if replacing:
                connection.execute(
                    update(keys).where(_CURRENT).values(retired=True), {"label": label}
                )
            if not connection.execute(_REUSING, row).rowcount:
                connection.execute(_ADDING, row)
            self.check_master(connection)
            if connection.scalar(_COUNTING, {"label": label}) != 1:  # another was first
                connection.rollback()


def key_id(key: bytes) -> str:
    """A name for a master key that gives nothing of it away."""
    return hmac.digest(key, b"regulars key id", "sha256").hex()[:12]


def change_master(connection: Connection, old: bytes, new: bytes) -> None:
    """Wrap every key under `new`, and make that the home's master key."""
    set_mark(connection, KEY_MARK, key_id(new))
    _rewrite(
        connection,
        lambda row: _wrapping(new, row.owner).hide(_wrapping(old, row.owner).reveal(row.wrapped)),
    )


def _rewrite(connection: Connection, wrapped: Callable[[Row], str]) -> None:
    """Write the table anew. Emptying it whole zeroes its pages, and leaves no copy."""
    if connection.dialect.name == "sqlite":
        connection.execute(delete(keys).where(keys.c.owner == ""))  # takes the lock for writing
    else:
        connection.execute(text("LOCK TABLE keys IN EXCLUSIVE MODE"))
    found = connection.execute(select(keys).where(keys.c.owner != NOBODY)).all()
    connection.execute(delete(keys))
    if found:
        connection.execute(insert(keys), [{**r._mapping, "wrapped": wrapped(r)} for r in found])


def _wrapping(master: bytes, label: str) -> Cipher:
    return Cipher(master, f"key of {label}")
