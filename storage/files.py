"""Check that an embedded (SQLite) home has all of its files.

SQLite itself would silently create an empty database in place of a missing one.
"""

from pathlib import Path

from sqlalchemy import select

from regulars.storage.database import sqlite, tables
from regulars.storage.database.engine import Database
from regulars.storage.database.marks import get_mark
from regulars.storage.errors import StorageError
from regulars.storage.stores.placement import IN_REDIS, has_customers

RESTORING = "restoring"
"""The folder into which a backup is unpacked. It is there until the restore has finished."""

MAIN, MEMORY, THREADS = sqlite.FILES


def check_main_file(folder: Path) -> None:
    """Raise if a restore is unfinished, or if an existing home has lost its main database."""
    if (folder / RESTORING).exists():
        raise StorageError(
            f"A restore into {folder} has not finished. Run `regulars restore` again, or set"
            " REGULARS_HOME to another folder."
        )
    was_deleted = (folder / "FORMAT").exists() and not (folder / MAIN).exists()
    has_any_file = len(missing_files(folder)) < len(sqlite.FILES)
    if was_deleted or (_is_missing(folder / MAIN) and has_any_file):
        raise StorageError(
            f"The home {folder} has lost {MAIN}. Put it back, or run `regulars restore` with"
            " REGULARS_HOME set to a new folder."
        )


def check_file(file: Path, database: Database) -> None:
    """Raise if the memory or threads file is missing, and the main database shows it had data."""
    if _is_missing(file) and _had_rows(file.name, database):
        raise StorageError(
            f"The home {file.parent} has lost {file.name}. Put it back, but no older copy, which"
            " may hold what has been forgotten since; or run `regulars restore` with REGULARS_HOME"
            " set to a new folder. To go on without it, run"
            " `regulars doctor --accept-loss`."
        )


def missing_files(folder: Path) -> list[str]:
    """Return the names of the home's databases that are absent or empty."""
    return [name for name in sqlite.FILES if _is_missing(folder / name)]


def make_missing_files(folder: Path) -> None:
    """Create an empty memory or threads database where one is missing."""
    check_main_file(folder)
    missing = missing_files(folder)
    if MAIN not in missing:
        for name in missing:
            sqlite.connect(folder / name).close()


def _is_missing(file: Path) -> bool:
    return not (file.exists() and file.stat().st_size)


def _had_rows(name: str, database: Database) -> bool:
    """Whether the main database refers to anything that the named file should hold."""
    with database.connect() as connection:
        if name == THREADS:
            return connection.scalar(select(tables.threads.c.id).limit(1)) is not None
        return not get_mark(connection, IN_REDIS) and has_customers(database)
