"""Back a home up to one zip file, and restore it.

A backup has neither the vector index nor the master key. It does include memories that are in
Redis, so it always restores as a home that needs no server.
"""

import json
import os
import shutil
import sqlite3
import zipfile
import zlib
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory

from regulars.storage.database.marks import get_mark
from regulars.storage.database.sqlite import FILES, Store, connected
from regulars.storage.errors import InputError, one_line
from regulars.storage.files import RESTORING
from regulars.storage.home import FORMAT, Home, check_format
from regulars.storage.ids import digest
from regulars.storage.keys.keyring import KEY_MARK
from regulars.storage.keys.master_key import check_key, configured_key
from regulars.storage.settings import HomeSettings
from regulars.storage.stores.placement import IN_REDIS, REDIS_PREFIX, copy_memories
from regulars.storage.vectors.choose import PINECONE_NAMESPACE
from regulars.storage.work.locks import Locks, file_locks

MANIFEST = "manifest.json"


def back_up(home: Home, target: Path) -> str | None:
    """Write the home to a zip file.

    Returns the id of the master key that a restore will need, if it will need one.
    """
    if home.on_servers:
        redis_advice = (
            " Its memories are in Redis: save that server's data too." if home.redis else ""
        )
        raise InputError(
            f"This home is in PostgreSQL. Back it up with pg_dump, and keep its key.{redis_advice}"
        )
    if target.exists() or not target.parent.is_dir():
        raise InputError(f"{target} exists already, or its folder does not.")
    with home.database.connect() as connection:
        master_key_id = get_mark(connection, KEY_MARK)
    manifest = {"format": FORMAT, "master_key": master_key_id, "made_at": home.clock().isoformat()}
    with home.locks.hold("backup"), _scratch_folder(home, target.parent) as folder:
        # Copied first, so that the databases copied next have the key of every memory.
        if home.redis:
            _save_memories(home, Path(folder, "redis.db"))
        with home.locks.hold("scrub"):
            _copy_snapshot(home.path, Path(folder))
        if home.redis:
            Path(folder, "redis.db").replace(Path(folder, "memory.db"))
        _remove_vectors_and_server_ids(Path(folder, "regulars.db"))
        draft = Path(folder, "draft.zip")
        draft.touch(0o600)
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr(MANIFEST, json.dumps(manifest))
            for name in FILES:
                archive.write(Path(folder, name), name)
        draft.replace(target)
    return master_key_id


def restore(settings: HomeSettings, source: Path) -> Path:
    """Unpack a backup into a home that has no data, and return the home's folder.

    The backup's master key must already be configured. After an interrupted restore, the home does
    not open until the restore is run again.
    """
    folder = settings.home.expanduser().resolve()
    _check_has_no_data(folder)
    try:
        with zipfile.ZipFile(source) as archive:
            manifest = json.loads(archive.read(MANIFEST))
            version = check_format(str(manifest["format"]), f"The backup {source}")
            check_key(
                configured_key(settings, folder), manifest["master_key"], "The backup", folder
            )
            if damaged := archive.testzip():
                raise zipfile.BadZipFile(f"{damaged} is damaged")
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with Locks(file_locks(folder / "locks")).hold("home"):
                _check_has_no_data(folder)
                _unpack(archive, version, folder)
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, KeyError, TypeError, ValueError, EOFError) as error:
        raise InputError(f"{source} is no whole backup ({one_line(error, 100)}).") from None
    return folder


def _check_has_no_data(folder: Path) -> None:
    if any((folder / name).exists() for name in FILES) and not (folder / RESTORING).exists():
        raise InputError(f"{folder} holds data already. Set REGULARS_HOME to a new folder.")


def _unpack(archive: zipfile.ZipFile, version: int, folder: Path) -> None:
    """Extract the databases into a staging folder, then move them into place.

    The staging folder is removed last, so its presence marks an unfinished restore.
    """
    unpacked = folder / RESTORING
    unpacked.mkdir(exist_ok=True)
    _fsync(folder)
    archive.extractall(unpacked, FILES)
    (unpacked / "FORMAT").write_text(f"{version}\n")
    for name in (*FILES, "FORMAT"):
        # SQLite would replay an earlier home's log into the restored database.
        for log in folder.glob(f"{name}-*"):
            log.unlink()
        _fsync(unpacked / name)
        (unpacked / name).replace(folder / name)
    _fsync(folder)
    unpacked.rmdir()
    _fsync(folder)


def _fsync(path: Path) -> None:
    """Flush a file or a folder's entries to disk, so that a power cut cannot reorder steps."""
    if os.name == "posix":
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _scratch_folder(home: Home, parent: Path) -> TemporaryDirectory[str]:
    """Make a hidden temporary folder, after removing any left by a killed backup of this home."""
    prefix = f".backup-{digest(str(home.path))[:8]}-"
    for leftover in parent.glob(f"{prefix}*"):
        shutil.rmtree(leftover, ignore_errors=True)
    return TemporaryDirectory(dir=parent, prefix=prefix)


def _save_memories(home: Home, file: Path) -> None:
    """Copy the memories from the home's Store into a new SQLite file."""
    with connected(file) as connection:
        connection.execute("PRAGMA synchronous=OFF")
        copy_memories(home.store, Store(connection, connection, home.lifetime))


def _remove_vectors_and_server_ids(copy: Path) -> None:
    """Delete the vectors from a copy of the main database, and its Redis and Pinecone ids.

    A restored home therefore never writes to the original's data on those servers.
    """
    with connected(copy) as connection:
        names = (IN_REDIS, REDIS_PREFIX, PINECONE_NAMESPACE)
        connection.execute("DELETE FROM marks WHERE name IN (?, ?, ?)", names)
        connection.execute("DELETE FROM sent_vectors")
        connection.execute("DELETE FROM vectors")
        connection.execute("DELETE FROM memory_vectors")
        if connection.execute("PRAGMA freelist_count").fetchone()[0]:
            connection.execute("VACUUM")


def _copy_snapshot(source: Path, target: Path) -> None:
    """Copy the three databases as a consistent snapshot.

    Writers are blocked only while a read transaction is started on each file. The copy is what a
    crash at that moment would have left, and every change is written so as to survive a crash.
    """
    with ExitStack() as stack:

        def connections() -> list[sqlite3.Connection]:
            return [stack.enter_context(connected(source / name)) for name in FILES]

        readers, write_blockers = connections(), connections()
        for blocker in write_blockers:
            blocker.execute("BEGIN IMMEDIATE")
        for reader in readers:
            reader.execute("BEGIN")
            reader.execute("SELECT count(*) FROM sqlite_master").fetchone()
        for blocker in write_blockers:
            blocker.execute("ROLLBACK")
        for name, reader in zip(FILES, readers, strict=True):
            with closing(sqlite3.connect(target / name)) as copy:
                reader.backup(copy)
