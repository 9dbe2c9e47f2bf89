"""The number of writes that Redis has confirmed. A Redis that counts fewer has rolled back.

Redis counts each write as it makes it, and the count is saved in the database afterwards. A kill
between the two leaves Redis ahead, which is harmless.
"""

from collections.abc import Callable

from regulars.storage.database.engine import Database, insert_for
from regulars.storage.database.marks import get_mark, read_mark, set_mark
from regulars.storage.database.tables import marks

WRITES = "redis writes"


class WriteCount:
    """The database's copy of Redis's write count."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self) -> int:
        return int(read_mark(self._database, WRITES) or 0)

    def advance(self, write: Callable[[int], int]) -> None:
        """Call `write` with the saved count, and save the count that it returns.

        Writers are serialised. Otherwise one with an older count could bring a rolled-back Redis up
        to the saved count again, and so hide the loss.
        """
        with self._database.begin() as connection:
            # This upsert changes nothing, but locks the mark's row until the transaction ends.
            row = insert_for(connection.dialect.name, marks).values(name=WRITES, value="0")
            connection.execute(row.on_conflict_do_update(marks.primary_key, set_={"name": WRITES}))
            confirmed = int(get_mark(connection, WRITES) or 0)
            set_mark(connection, WRITES, str(write(confirmed)))
