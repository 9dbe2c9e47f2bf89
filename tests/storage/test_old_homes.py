"""What any released version stored must open whole."""

import gzip
import json
import sqlite3
from contextlib import closing

import chromadb
import numpy as np
import psycopg
import pytest
from sqlalchemy import text

from benchmarks.servers import variables
from regulars.storage import StorageError, upgrade
from regulars.storage.backups import restore
from regulars.storage.home import FORMAT, Home
from regulars.storage.ids import digest, owner_of
from regulars.storage.settings import HomeSettings
from regulars.storage.vectors.chroma import VectorLocation
from regulars.storage.vectors.index import KNOWLEDGE
from tests.conftest import files_holding, say
from tests.homes.make import HERE, KEY, contents, open_on
from tests.support import wording


def holds(found, stored):
    """A later version may add fields, and must lose none."""
    if isinstance(stored, dict):
        return all(name in found and holds(found[name], value) for name, value in stored.items())
    if isinstance(stored, list):
        return len(found) == len(stored) and all(map(holds, found, stored))
    return found == stored


def opens_whole_and_goes_on(home, version):
    with open_on(home) as desk:
        found, stored = contents(desk), json.loads((HERE / f"format-{version}.json").read_bytes())
        assert [part for part in stored if not holds(found[part], stored[part])] == []
        assert (
            wording.cancelled("70002")
            in desk.confirm(True, customer_id="ada", thread_id="asked").text
        )
        assert "L" in say(desk, "我穿多大码", customer="小王").text
        assert "P100" in say(desk, "where is my parcel", customer=None, thread="guest").text
        assert say(desk, "hello?", customer="ada", thread="staff").with_staff


@pytest.fixture
def format_1(home):
    settings = HomeSettings(home=home, master_key=KEY)
    restore(settings, HERE / "format-1.zip")
    return settings


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_a_home_of_every_format_opens_whole_and_goes_on(home, version):
    restore(HomeSettings(home=home, master_key=KEY), HERE / f"format-{version}.zip")
    opens_whole_and_goes_on(home, version)
    assert (home / "FORMAT").read_text() == f"{FORMAT}\n"


@pytest.mark.slow
def test_a_postgresql_database_of_format_1_does_too(home, servers, monkeypatch):
    """The dump is of format-1.zip, after that version's own `regulars move`."""
    settings = servers.new_home()
    with psycopg.connect(settings["database_url"]) as database:
        database.execute(gzip.decompress((HERE / "format-1.sql.gz").read_bytes()))
    for name, value in variables(settings).items():
        monkeypatch.setenv(name, value)
    opens_whole_and_goes_on(home, 1)
    assert files_holding(home, "+aesgcm") == []


def test_an_upgrade_that_is_cut_short_is_finished_by_the_next_start(home, format_1, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(upgrade, "_seal_vectors", lambda _: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            Home(format_1)
    assert (home / "FORMAT").read_text() == "1\n"
    opens_whole_and_goes_on(home, 1)


def test_after_an_upgrade_nothing_is_left_under_the_master_key_or_under_none(home, format_1):
    customer, vector = digest("ada"), np.array([0.6, 0.8], np.float32)
    for folder, row in (
        (
            VectorLocation(customer).partition,
            {"ids": [f"{customer}/f1"], "metadatas": [{"owner": customer}]},
        ),
        (KNOWLEDGE, {"ids": ["p1"], "documents": ["Postage is free."]}),
    ):
        with chromadb.PersistentClient(str(home / "index" / folder)) as client:
            client.create_collection("one", embedding_function=None).add(embeddings=[vector], **row)
    with closing(Home(format_1)) as opened:
        assert np.array_equal(opened.index.load(customer, "one")["f1"], vector)
        assert np.array_equal(opened.index.load(KNOWLEDGE, "one")["p1"], vector)
    assert (
        files_holding(home / "index" / VectorLocation(customer).partition, vector.tobytes()) == []
    )
    assert files_holding(home, "+aesgcm") == []


def test_tables_of_a_newer_version_are_refused_by_name(home):
    with closing(Home(HomeSettings(home=home))) as made, made.database.begin() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '0099'"))
    with pytest.raises(StorageError, match="revision 0099"):
        Home(HomeSettings(home=home))


def test_an_upgrade_decrypts_nothing_and_lets_departed_guests_go(home, format_1):
    guest = owner_of(None, "deleted")
    with closing(sqlite3.connect(home / "regulars.db")) as database, database:
        database.execute("INSERT INTO revisions VALUES (?, 'x')", [guest])
        database.execute("INSERT INTO keys VALUES (?, 'x', 'x')", [digest(guest)])
    Home(format_1.model_copy(update={"encrypt": False})).close()
    assert files_holding(home, "kettle", "花生", guest, digest(guest)) == []
    opens_whole_and_goes_on(home, 1)
