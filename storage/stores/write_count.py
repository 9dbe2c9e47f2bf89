"""How many writes Redis has confirmed. A Redis that counts fewer has gone back in time.

Redis counts each write as it makes it, and the count is saved here afterwards. So a kill between
the two leaves Redis ahead, which is no fault.
"""

from collections.abc import Callable

from regulars.storage.database.engine import Database, insert_for
from regulars.storage.database.marks import get_mark, read_mark, set_mark
from regulars.storage.database.tables import marks

WRITES = "redis writes"


class WriteCount:
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self) -> int:
        return int(read_mark(self._database, WRITES) or 0)

    def advance(self, write: Callable[[int], int]) -> None:
        """Give `write` the count, and save the one that it returns.

        Writers take turns. One with an older count could otherwise bring a Redis that has gone
        back up to the saved count again, and so hide the loss.
        """
        with self._database.begin() as connection:
            row = insert_for(connection.dialect.name, marks).values(name=WRITES, value="0")
            connection.execute(row.on_conflict_do_update(marks.primary_key, set_={"name": WRITES}))
            set_mark(connection, WRITES, str(write(int(get_mark(connection, WRITES) or 0))))
