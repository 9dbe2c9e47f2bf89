"""Running the migrations on one connection.

Alembic's `context` and `op` are global to the process, so its own runner mixes up databases that
are migrated at once, ours or a host program's. Here each migration is given an `op` of its own.

Regulars 0.1.0 used that runner, and may have left a home with any part of its migrations applied,
under any revision. So those are all run again, and they skip what is there already.
"""

from pathlib import Path
from typing import Any

from alembic.migration import MigrationContext
from alembic.operations import Operations
from sqlalchemy import Connection, column, insert, inspect, select, table, text

from regulars.storage.database import tables
from regulars.storage.database.marks import get_mark
from regulars.storage.errors import StorageError
from regulars.storage.keys.keyring import KEY_MARK
from regulars.storage.keys.vault import UNENCRYPTED

LAST_UNSAFE = "0007"
_KEYS = table("keys", *map(column, ("owner", "id", "wrapped", "retired")))


class _SkippingWhatExists(Operations):
    def create_table(self, table_name: str, *columns: Any, **options: Any) -> Any:
        if not inspect(self.get_bind()).has_table(table_name):
            return super().create_table(table_name, *columns, **options)
        for name in (one.name for one in columns if getattr(one, "index", False)):
            self.create_index(f"ix_{table_name}_{name}", table_name, [name])
        return None

    def add_column(self, table_name: str, column: Any, **options: Any) -> None:
        present = {one["name"] for one in inspect(self.get_bind()).get_columns(table_name)}
        if column.name not in present:
            super().add_column(table_name, column, **options)

    def create_index(self, *given: Any, **options: Any) -> None:
        options["if_not_exists"] = True
        super().create_index(*given, **options)


def migrate(connection: Connection, revisions: dict[str, Path], found: str | None) -> None:
    """Bring the tables from the revision `found` to the last of `revisions`."""
    operations = _SkippingWhatExists(MigrationContext.configure(connection))
    if found is None or found <= LAST_UNSAFE:
        keys, found = _take_out_keys(connection), LAST_UNSAFE
        for revision, file in revisions.items():
            if revision <= LAST_UNSAFE:
                _run(file, operations)
        _put_back_keys(connection, keys)
    for revision, file in revisions.items():
        if revision > found:
            _run(file, operations)
    _stamp(connection, max(revisions))


def _run(file: Path, operations: Operations) -> None:
    script: dict[str, Any] = {}
    exec(compile(file.read_bytes(), file, "exec"), script)
    script["op"] = operations
    script["upgrade"]()


def _take_out_keys(connection: Connection) -> list[dict[str, Any]]:
    """Drop the table of keys, and give its rows. 0007 moves them, and cannot skip a step."""
    keys: list[dict[str, Any]] = []
    for name in ("new_keys", "keys"):
        if inspect(connection).has_table(name):
            rows = connection.execute(text(f"SELECT * FROM {name}")).mappings()
            keys = [{"retired": False, **row} for row in rows] or keys
            connection.execute(text(f"DROP TABLE {name}"))
    return keys


def _put_back_keys(connection: Connection, keys: list[dict[str, Any]]) -> None:
    if keys:
        connection.execute(insert(_KEYS), keys)
        return
    is_encrypted = get_mark(connection, KEY_MARK) and not get_mark(connection, UNENCRYPTED)
    if is_encrypted and connection.scalar(select(tables.revisions.c.owner).limit(1)):
        raise StorageError(
            "The home has customers but none of their keys. Regulars 0.1.0 could lose those when"
            " it upgraded several homes at once in one process. Restore a backup."
        )


def _stamp(connection: Connection, revision: str) -> None:
    for statement in (
        "CREATE TABLE IF NOT EXISTS alembic_version (version_num VARCHAR(32) PRIMARY KEY)",
        "DELETE FROM alembic_version",
        f"INSERT INTO alembic_version VALUES ('{revision}')",
    ):
        connection.execute(text(statement))
