"""Run the Alembic migrations on one connection.

Alembic's `context` and `op` are global to the process, so its own runner mixes up databases that
are migrated at once, ours or a host's. Here each migration is given its own `op`.

Regulars 0.1.0 used that runner, and may have left a home with any subset of its migrations applied,
stamped with any revision. So those migrations are all run again, skipping what already exists.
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

LAST_OF_0_1_0 = "0007"
"""The last migration that Regulars 0.1.0 had."""
_KEYS = table("keys", *map(column, ("owner", "id", "wrapped", "retired")))


class _IdempotentOperations(Operations):
    """Alembic operations that skip a table, column or index that already exists."""

    def create_table(self, table_name: str, *columns: Any, **options: Any) -> Any:
        if not inspect(self.get_bind()).has_table(table_name):
            return super().create_table(table_name, *columns, **options)
        for name in (item.name for item in columns if getattr(item, "index", False)):
            self.create_index(f"ix_{table_name}_{name}", table_name, [name])
        return None

    def add_column(self, table_name: str, column: Any, **options: Any) -> None:
        present = {
            existing["name"] for existing in inspect(self.get_bind()).get_columns(table_name)
        }
        if column.name not in present:
            super().add_column(table_name, column, **options)

    def create_index(self, *args: Any, **options: Any) -> None:
        options["if_not_exists"] = True
        super().create_index(*args, **options)


def migrate(connection: Connection, revisions: dict[str, Path], current: str | None) -> None:
    """Migrate the tables from the revision `current` to the last of `revisions`."""
    operations = _IdempotentOperations(MigrationContext.configure(connection))
    if current is None or current <= LAST_OF_0_1_0:
        keys, current = _take_out_keys(connection), LAST_OF_0_1_0
        for revision, file in revisions.items():
            if revision <= LAST_OF_0_1_0:
                _run(file, operations)
        _put_back_keys(connection, keys)
    for revision, file in revisions.items():
        if revision > current:
            _run(file, operations)
    _stamp(connection, max(revisions))


def _run(file: Path, operations: Operations) -> None:
    """Execute a migration file's `upgrade`, with `operations` as its `op`."""
    script: dict[str, Any] = {}
    exec(compile(file.read_bytes(), file, "exec"), script)
    script["op"] = operations
    script["upgrade"]()


def _take_out_keys(connection: Connection) -> list[dict[str, Any]]:
    """Drop the table of keys, and return its rows.

    Migration 0007 rebuilds that table, and cannot be rerun safely while it has rows.
    """
    keys: list[dict[str, Any]] = []
    for name in ("new_keys", "keys"):
        if inspect(connection).has_table(name):
            rows = connection.execute(text(f"SELECT * FROM {name}")).mappings()
            keys = [{"retired": False, **row} for row in rows] or keys
            connection.execute(text(f"DROP TABLE {name}"))
    return keys


def _put_back_keys(connection: Connection, keys: list[dict[str, Any]]) -> None:
    """Restore the keys' rows. Raises if there are none though the home has encrypted data."""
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
    """Record `revision` in Alembic's version table."""
    for statement in (
        "CREATE TABLE IF NOT EXISTS alembic_version (version_num VARCHAR(32) PRIMARY KEY)",
        "DELETE FROM alembic_version",
        f"INSERT INTO alembic_version VALUES ('{revision}')",
    ):
        connection.execute(text(statement))
