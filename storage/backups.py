"""A home as one zip file, and back. The index is left out, and so is the master key.

Memories in Redis are taken in, so a backup always restores as a home that needs no server.
"""

import json
import shutil
import sqlite3
import zipfile
import zlib
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory

from langgraph.store.base import BaseStore

from regulars.storage.database.marks import get_mark
from regulars.storage.database.sqlite import FILES, Store, connect
from regulars.storage.errors import InputError, one_line
from regulars.storage.home import FORMAT, Home, check_format
from regulars.storage.ids import digest
from regulars.storage.keys.keyring import KEY_MARK
from regulars.storage.keys.master_key import check_key, given_key
from regulars.storage.settings import HomeSettings
from regulars.storage.stores.placement import IN_REDIS, REDIS_PREFIX, copy_memories
from regulars.storage.vectors.choose import PINECONE_NAMESPACE

MANIFEST = "manifest.json"


def back_up(home: Home, target: Path) -> str | None:
    """Write the home to a zip file.

    Returns the id of the master key that a restore will need, if it will need one.
    """
    if home.on_servers:
        also = " Its memories are in Redis: save that server's data too." if home.redis else ""
        raise InputError(
            f"This home is in PostgreSQL. Back it up with pg_dump, and keep its key.{also}"
        )
    if target.exists() or not target.parent.is_dir():
        raise InputError(f"{target} exists already, or its folder does not.")
    with home.database.connect() as connection:
        key = get_mark(connection, KEY_MARK)
    manifest = {"format": FORMAT, "master_key": key, "made_at": home.clock().isoformat()}
    with home.locks.hold("backup"), _scratch(home, target.parent) as folder:
        if home.redis:  # first, so that the key of whatever is read is in the copy made next
            _save_memories(home.redis, Path(folder, "redis.db"))
        with home.locks.hold("scrub"):
            _copy_at_one_moment(home.path, Path(folder))
        if home.redis:
            Path(folder, "redis.db").replace(Path(folder, "memory.db"))
        _detach(Path(folder, "regulars.db"))
        draft = Path(folder, "draft.zip")
        draft.touch(0o600)
        with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr(MANIFEST, json.dumps(manifest))
            for name in FILES:
                archive.write(Path(folder, name), name)
        draft.replace(target)
    return key


def restore(settings: HomeSettings, source: Path) -> Path:
    """Unpack a backup into a home that has no data. The key must be at hand first."""
    folder = settings.home.expanduser().resolve()
    if any((folder / name).exists() for name in FILES):
        raise InputError(f"{folder} holds data already. Set REGULARS_HOME to a new folder.")
    try:
        with zipfile.ZipFile(source) as archive:
            manifest = json.loads(archive.read(MANIFEST))
            check_format(str(manifest["format"]), f"The backup {source}")
            check_key(given_key(settings, folder), manifest["master_key"], "The backup", folder)
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with TemporaryDirectory(dir=folder) as unpacked:
                archive.extractall(unpacked, FILES)
                (folder / "FORMAT").write_text(f"{manifest['format']}\n")
                for name in FILES:
                    shutil.move(Path(unpacked, name), folder / name)
    except (zipfile.BadZipFile, zlib.error, KeyError, TypeError, ValueError, EOFError) as error:
        raise InputError(f"{source} is no whole backup ({one_line(error, 100)}).") from None
    return folder


def _scratch(home: Home, parent: Path) -> TemporaryDirectory[str]:
    """A hidden folder to work in. Any that a killed backup of this home left there is removed."""
    prefix = f".backup-{digest(str(home.path))[:8]}-"
    for left in parent.glob(f"{prefix}*"):
        shutil.rmtree(left, ignore_errors=True)
    return TemporaryDirectory(dir=parent, prefix=prefix)


def _save_memories(source: BaseStore, file: Path) -> None:
    with closing(connect(file, isolation_level=None)) as connection:
        connection.execute("PRAGMA synchronous=OFF")
        copy_memories(source, Store(connection))


def _detach(copy: Path) -> None:
    """Take out the vectors, and the names under which the original writes to Redis and Pinecone."""
    with closing(connect(copy, isolation_level=None)) as connection:
        names = (IN_REDIS, REDIS_PREFIX, PINECONE_NAMESPACE)
        connection.execute("DELETE FROM marks WHERE name IN (?, ?, ?)", names)
        connection.execute("DELETE FROM sent_vectors")
        connection.execute("DELETE FROM vectors")
        connection.execute("DELETE FROM memory_vectors")
        if connection.execute("PRAGMA freelist_count").fetchone()[0]:
            connection.execute("VACUUM")


def _copy_at_one_moment(source: Path, target: Path) -> None:
    """Copy the three databases as they are at one moment.

    Writers wait only while a read is begun on each file. The copy is then what a kill at that
    moment would have left, and every change is written so as to survive one.
    """
    with ExitStack() as stack:

        def connections() -> list[sqlite3.Connection]:
            opened = (connect(source / name, isolation_level=None) for name in FILES)
            return [stack.enter_context(closing(connection)) for connection in opened]

        readers, gates = connections(), connections()
        for gate in gates:
            gate.execute("BEGIN IMMEDIATE")
        for reader in readers:
            reader.execute("BEGIN")
            reader.execute("SELECT count(*) FROM sqlite_master").fetchone()
        for gate in gates:
            gate.execute("ROLLBACK")
        for name, reader in zip(FILES, readers, strict=True):
            with closing(sqlite3.connect(target / name)) as copy:
                reader.backup(copy)
