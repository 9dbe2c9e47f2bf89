"""Homes are migrated apart from each other, and one that was left half migrated opens whole."""

import json
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psycopg
import pytest
from alembic import op
from alembic.migration import MigrationContext
from alembic.operations import Operations
from sqlalchemy import Column, Text, create_engine, inspect

from regulars.memory import MemoryManager
from regulars.storage import StorageError
from regulars.storage.backups import restore
from regulars.storage.database import engine
from regulars.storage.home import Home
from regulars.storage.settings import HomeSettings
from tests.homes.make import HERE, KEY, contents, open_on
from tests.storage.test_old_homes import holds

pytestmark = pytest.mark.files_only

REAL_MIGRATION = engine._migrate
NEW_KEYS = "CREATE TABLE new_keys (owner, id, wrapped, retired);"
FILLED = f"{NEW_KEYS} INSERT INTO new_keys SELECT owner, id, wrapped, 0 FROM keys;"


@pytest.fixture(autouse=True)
def _really_migrated(monkeypatch):
    monkeypatch.setattr(engine, "_migrate", REAL_MIGRATION)


def old_home(folder, version, harm=""):
    restore(HomeSettings(home=folder, master_key=KEY), HERE / f"format-{version}.zip")
    with closing(sqlite3.connect(folder / "regulars.db")) as database:
        database.executescript(harm)
    return folder


def is_whole(folder, version):
    stored = json.loads((HERE / f"format-{version}.json").read_bytes())
    with open_on(folder) as desk:
        return holds(contents(desk), stored)


def open_at_once(homes):
    together = threading.Barrier(len(homes))

    def use(settings):
        together.wait()
        with MemoryManager.open(embeddings="none", master_key=KEY, **settings) as memory:
            memory.add("noor", "I love rhubarb")
            return [fact.text for fact in memory.facts("noor")]

    with ThreadPoolExecutor(len(homes)) as pool:
        assert list(pool.map(use, homes)) == [["I love rhubarb"]] * len(homes)


def test_new_and_old_homes_open_at_once_in_threads(tmp_path):
    old = [old_home(tmp_path / name, 1) for name in ("c", "d")]
    open_at_once([{"home": folder} for folder in (tmp_path / "a", tmp_path / "b", *old)])
    assert is_whole(old[0], 1)


@pytest.mark.slow
def test_postgresql_databases_do_too(tmp_path, servers):
    open_at_once([{"home": tmp_path / name, **servers.new_home()} for name in "abcd"])


def test_a_home_opens_in_the_middle_of_a_hosts_own_migration(home):
    with create_engine("sqlite://").begin() as theirs:
        with Operations.context(MigrationContext.configure(theirs)):
            open_at_once([{"home": home}])
            op.create_table("baskets", Column("id", Text))
        assert inspect(theirs).get_table_names() == ["baskets"]


@pytest.mark.parametrize(
    ("version", "harm"),
    [
        (1, "UPDATE alembic_version SET version_num = '0007'"),
        (1, f"DELETE FROM alembic_version; {NEW_KEYS}"),
        (1, f"UPDATE alembic_version SET version_num = 'c0ffee123456'; {FILLED} DROP TABLE keys"),
        (2, "UPDATE alembic_version SET version_num = '0002'"),
        (2, f"DROP TABLE links; ALTER TABLE counters DROP COLUMN seconds; {NEW_KEYS}"),
    ],
)
def test_a_home_that_was_left_half_migrated_opens_whole(home, version, harm):
    assert is_whole(old_home(home, version, harm), version)


def test_one_that_lost_its_keys_that_way_is_told_so(home):
    old_home(home, 1, "DROP TABLE keys")
    with pytest.raises(StorageError, match=r"several homes at once.*Restore a backup"):
        open_on(home)


def test_a_table_that_has_gone_since_is_named(home):
    Home(HomeSettings(home=home)).close()
    with closing(sqlite3.connect(home / "regulars.db")) as database:
        database.execute("DROP TABLE orders")
    with pytest.raises(StorageError, match="no table orders"):
        Home(HomeSettings(home=home))


@pytest.mark.slow
def test_postgresql_is_mended_too_but_keeps_a_hosts_revision(home, servers):
    settings = {"home": home, **servers.new_home()}
    open_at_once([settings])
    with psycopg.connect(settings["database_url"], autocommit=True) as database:
        database.execute("DROP TABLE links; UPDATE alembic_version SET version_num = '0003'")
        open_at_once([settings])
        database.execute("INSERT INTO alembic_version VALUES ('c0ffee123456')")
    with pytest.raises(StorageError, match="Another program's Alembic revision"):
        open_at_once([settings])
