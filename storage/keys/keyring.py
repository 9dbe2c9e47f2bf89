"""The data keys, stored encrypted (wrapped) under the master key.

There is one for each customer, customer's vectors, thread and channel contact.

A destroyed key must leave no copy in the file, at a cost that does not grow with the shop. SQLite
leaves copies when it moves rows between pages, and it moves none while rows are only appended or
overwritten at the same size. So a destroyed key's row is not deleted: it is blanked, and reused.
"""

import hmac
import os
import threading
from collections.abc import Callable
from dataclasses import dataclass

from cachetools import LRUCache
from sqlalchemy import Connection, bindparam, delete, func, insert, select, text, update

from regulars.storage.database.compiled_query import Row
from regulars.storage.database.engine import Database
from regulars.storage.database.marks import get_mark, set_mark
from regulars.storage.database.tables import keys
from regulars.storage.errors import SettingsError, StorageError
from regulars.storage.keys.cipher import Cipher

KEY_MARK = "master key"
"""The mark that holds the id of the home's master key."""
KEY_CACHE_SIZE = 8192
BLANK_LABEL = "-" * 32
_BLANK = {"owner": BLANK_LABEL, "wrapped": "-" * 88}
"""Overwrites a destroyed key's row, with values as long as the real ones."""
_IS_BLANK = keys.c.owner == BLANK_LABEL
_FIRST_BLANK = select(func.min(keys.c.id)).where(_IS_BLANK).correlate(None).scalar_subquery()
_REUSE_BLANK_ROW = update(keys).where(_IS_BLANK, keys.c.id == _FIRST_BLANK)
_INSERT_ROW = insert(keys)
_CURRENT = (keys.c.owner == bindparam("label")) & ~keys.c.retired
_COUNT_CURRENT = select(func.count()).where(_CURRENT)


class MissingKeyError(StorageError):
    """A value is encrypted under a key that was destroyed or lost."""


@dataclass(frozen=True)
class Key:
    """A decrypted data key."""

    label: str
    """A digest of what the key is for, such as a customer's id."""
    id: str
    """Distinguishes the successive keys of one label."""
    secret: bytes

    @property
    def name(self) -> str:
        return f"{self.label}.{self.id}"

    def cipher(self, purpose: str) -> Cipher:
        return Cipher(self.secret, purpose)


class Keyring:
    """Creates, finds, rotates and destroys data keys.

    A label has one current key, and during a rotation also the retired key that it replaces. In a
    home that has never been encrypted, `master` is empty.
    """

    def __init__(self, database: Database, master: bytes) -> None:
        self._database = database
        self._master = master
        self._cache: LRUCache[tuple[str, str], Key] = LRUCache(KEY_CACHE_SIZE)
        self._cache_lock = threading.Lock()

    def current(self, label: str) -> Key | None:
        """Return the label's current key, if any.

        It always queries the database, since another process may have destroyed a cached key.
        """
        return next((self._unwrapped(row) for row in self._rows(label) if not row.retired), None)

    def for_writing(self, label: str) -> Key:
        """Return the label's current key, creating one if it has none."""
        while (key := self.current(label)) is None:
            self._add(label, replacing=False)
        return key

    def find(self, label: str, key_id: str) -> Key:
        """Return a key, current or retired. Raises `MissingKeyError` if it is gone."""
        with self._cache_lock:
            key = self._cache.get((label, key_id))
        if key is None:
            key = next((self._unwrapped(r) for r in self._rows(label) if r.id == key_id), None)
        if key is None:
            raise MissingKeyError(
                "A customer's key is missing from the database, so their stored items cannot"
                " be read. Restore a backup, or erase the customer."
            )
        return key

    def named(self, name: str) -> Key:
        """Return the key with this `Key.name`."""
        return self.find(*name.split("."))

    def renew(self, label: str, reseal: Callable[[], object]) -> None:
        """Rotate the label's key, if it has one.

        `reseal` must re-encrypt under the new key whatever is to be kept. The old is then
        destroyed.
        """
        if self._rows(label):
            self._add(label, replacing=True)
            reseal()
            self.destroy(label, only_retired=True)

    def destroy(self, label: str, *, only_retired: bool = False) -> None:
        """Blank the rows of the label's keys, which makes all that they encrypted unreadable."""
        blanking = update(keys).where(keys.c.owner == label).values(_BLANK)
        with self._database.begin() as connection:
            connection.execute(blanking.where(keys.c.retired) if only_retired else blanking)
        with self._cache_lock:
            for cached in [cached for cached in self._cache if cached[0] == label]:
                del self._cache[cached]

    def pack(self) -> None:
        """Remove the blanked rows, by rewriting the table."""
        with self._database.begin() as connection:
            _rewrite(connection, lambda row: row.wrapped)

    def check_master(self, connection: Connection) -> None:
        """Raise if the home's master key was rotated after this process loaded it."""
        if get_mark(connection, KEY_MARK) != (key_id(self._master) if self._master else None):
            raise SettingsError(
                "The home's master key has changed since this process began. Restart it."
            )

    def _rows(self, label: str) -> list[Row]:
        return self._database.rows_by(keys.c.owner, label)

    def _unwrapped(self, row: Row) -> Key:
        with self._cache_lock:
            key = self._cache.get((row.owner, row.id))
        if key is None:
            try:
                key = Key(
                    row.owner,
                    row.id,
                    _wrapping_cipher(self._master, row.owner).decrypt_text(row.wrapped),
                )
            except StorageError:
                with self._database.connect() as connection:
                    self.check_master(connection)
                raise
            with self._cache_lock:
                self._cache[row.owner, row.id] = key
        return key

    def _add(self, label: str, *, replacing: bool) -> None:
        """Store a new current key, unless another process adds one first."""
        wrapped = _wrapping_cipher(self._master, label).encrypt_to_text(os.urandom(32))
        row = {"owner": label, "id": os.urandom(6).hex(), "wrapped": wrapped, "retired": False}
        with self._database.begin() as connection:
            if replacing:
                connection.execute(
                    update(keys).where(_CURRENT).values(retired=True), {"label": label}
                )
            if not connection.execute(_REUSE_BLANK_ROW, row).rowcount:
                connection.execute(_INSERT_ROW, row)
            self.check_master(connection)
            # another process was first
            if connection.scalar(_COUNT_CURRENT, {"label": label}) != 1:
                connection.rollback()


def key_id(key: bytes) -> str:
    """Return a fingerprint of a master key, which reveals nothing of the key."""
    return hmac.digest(key, b"regulars key id", "sha256").hex()[:12]


def change_master(connection: Connection, old: bytes, new: bytes) -> None:
    """Wrap every key under `new`, and make that the home's master key."""
    set_mark(connection, KEY_MARK, key_id(new))
    _rewrite(
        connection,
        lambda row: _wrapping_cipher(new, row.owner).encrypt_to_text(
            _wrapping_cipher(old, row.owner).decrypt_text(row.wrapped)
        ),
    )


def _rewrite(connection: Connection, wrapped: Callable[[Row], str]) -> None:
    """Rewrite the table without its blank rows, with `wrapped(row)` as each row's key.

    Deleting all rows at once zeroes the table's pages, and so leaves no copy.
    """
    if connection.dialect.name == "sqlite":
        connection.execute(delete(keys).where(keys.c.owner == ""))  # only takes the write lock
    else:
        connection.execute(text("LOCK TABLE keys IN EXCLUSIVE MODE"))
    rows = connection.execute(select(keys).where(keys.c.owner != BLANK_LABEL)).all()
    connection.execute(delete(keys))
    if rows:
        connection.execute(insert(keys), [{**r._mapping, "wrapped": wrapped(r)} for r in rows])


def _wrapping_cipher(master: bytes, label: str) -> Cipher:
    return Cipher(master, f"key of {label}")
