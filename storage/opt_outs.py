"""A record of the customers who had turned memory off when they were erased."""

import hmac
from secrets import token_hex

from sqlalchemy import Connection, delete

from regulars.storage.database.engine import Database, insert_for
from regulars.storage.database.marks import get_mark, read_mark, set_mark
from regulars.storage.database.tables import marks
from regulars.storage.keys.vault import Vault

KEY_MARK = "opt-out key"


class OptOuts:
    """Opt-outs that outlast erasure, each stored as a mark named by an HMAC of the owner's id.

    The HMAC key is created with the first opt-out, and is stored encrypted.
    """

    def __init__(self, database: Database, vault: Vault) -> None:
        self._database = database
        self._vault = vault

    def has(self, owner: str) -> bool:
        if read_mark(self._database, KEY_MARK) is None:
            return False
        with self._database.connect() as connection:
            return bool(get_mark(connection, self._mark_name(connection, owner)))

    def keep(self, owner: str) -> None:
        """Record that the owner has opted out."""
        key = {"name": KEY_MARK, "value": self._vault.encrypt_note(token_hex(32))}
        with self._database.begin() as connection:
            new = insert_for(connection.dialect.name, marks).values(key)
            connection.execute(new.on_conflict_do_nothing())
            set_mark(connection, self._mark_name(connection, owner), "off")

    def drop(self, owner: str) -> None:
        with self._database.begin() as connection:
            connection.execute(
                delete(marks).where(marks.c.name == self._mark_name(connection, owner))
            )

    def _mark_name(self, connection: Connection, owner: str) -> str:
        """Return the name of the owner's mark, or "" if nobody has ever opted out."""
        key = get_mark(connection, KEY_MARK)
        if key is None:
            return ""
        digest = hmac.new(self._vault.decrypt_note(key).encode(), owner.encode(), "sha256")
        return f"opted out:{digest.hexdigest()}"
