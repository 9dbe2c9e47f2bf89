"""Choosing an index, and switching from one to another."""

import json
import sys
import zipfile
from contextlib import closing

import pytest

from benchmarks.servers import variables
from regulars.app.evaluation.sandbox import open_sandbox
from regulars.memory import MemoryManager
from regulars.storage import SettingsError, moving
from regulars.storage.backups import back_up, restore
from regulars.storage.home import Home
from regulars.storage.ids import digest
from regulars.storage.settings import HomeSettings
from regulars.storage.vectors.faiss import FaissFiles
from regulars.storage.work.locks import Locks, file_locks
from tests.conftest import files_holding, indexed, say
from tests.contracts.test_vector_index import ADA, MINI, units
from tests.support.back_ends import slow, strict_pinecone
from tests.support.commands import regulars

NOWHERE = "127.0.0.1:1"
PINECONE = {"index": "pinecone", "pinecone_host": f"http://{NOWHERE}"}


def opened(home, given=None, **settings):
    return closing(Home(HomeSettings.load(home=home, **settings), index=given))


def remember(home, *customers, **settings):
    with MemoryManager.open(home, **settings) as memory:
        for customer in customers:
            memory.add(customer, "I keep bees")


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"index": "milvus"}, "'chroma', 'sql', 'faiss' or 'pinecone'"),
        ({"index": "pinecone"}, "needs REGULARS_PINECONE_HOST"),
        (PINECONE, "needs REGULARS_PINECONE_API_KEY"),
        ({"index": "faiss", "database_url": f"postgresql://{NOWHERE}/x"}, "on one machine"),
        ({"database_url": f"postgresql://{NOWHERE}/x"}, "or REGULARS_INDEX=sql"),
        ({"store_url": "http://:hunter2@127.0.0.1"}, "must be like redis://host"),
        ({"given": object()}, "a name or a VectorIndex"),
    ],
)
def test_settings_that_cannot_work_are_refused_with_the_remedy(home, settings, cause):
    with pytest.raises(SettingsError, match=cause) as refusal:
        opened(home, **settings)
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    ("extra", "module", "settings"),
    [
        ("faiss", "vectors.faiss", {"index": "faiss"}),
        ("pinecone", "vectors.pinecone", PINECONE),
        ("redis", "stores.redis", {"store_url": f"redis://{NOWHERE}"}),
    ],
)
def test_a_missing_extra_is_one_line_with_its_command(home, monkeypatch, extra, module, settings):
    monkeypatch.setitem(sys.modules, extra, None)
    monkeypatch.delitem(sys.modules, f"regulars.storage.{module}", raising=False)
    one_line = rf'^\S+ needs the {extra} extra: pip install "{extra}[^" ]+"$'
    with pytest.raises(SettingsError, match=one_line):
        opened(home, **settings)


@pytest.mark.parametrize(("old", "new"), [("chroma", "sql"), ("sql", "faiss"), ("faiss", "sql")])
def test_a_switch_rebuilds_and_owns_up_to_the_old_index(open_desk, home, old, new):
    remember(home, "gone", "kept", index=old)
    desk = open_desk(index=new)
    desk.flush()
    assert len(indexed(desk, "gone")) == len(indexed(desk, "kept")) == 1
    assert f"The old index {old} " in desk._container.startup_notices()[-1]
    assert desk.erase("gone").indexes_not_reached == (old,)
    assert files_holding(home, digest("gone")) or [*home.rglob(f"{digest('gone')}*")]

    desk._container.home.indexes.clear_old()
    assert desk.erase("gone").indexes_not_reached == ()
    assert files_holding(home, digest("gone")) == [*home.rglob(f"{digest('gone')}*")] == []
    assert indexed(desk, "kept")


def test_an_index_is_emptied_on_return_only_if_it_missed_an_erasure(open_desk, home):
    remember(home, "gone", "kept", index="faiss")
    Home(HomeSettings(home=home, index="sql")).close()
    with opened(home, index="faiss") as back:
        assert back.index.describe() == "FAISS with 2 files"
    with open_desk(index="sql") as desk:
        desk.erase("gone")
    desk = open_desk(index="faiss")
    desk.flush()
    assert [len(indexed(desk, customer)) for customer in ("gone", "kept")] == [0, 1]


def test_a_host_s_index_is_used_and_named_once_it_is_left(home, tmp_path):
    theirs = FaissFiles(tmp_path / "theirs", Locks(file_locks(tmp_path / "locks")))
    with opened(home, theirs, index="pinecone") as first:
        assert (first.index, first.indexes.old()) == (theirs, [])
    with opened(home) as second:
        assert [*map(str, second.indexes.old())] == ["custom FaissFiles"]
        with pytest.raises(SettingsError, match="--forget-old-indexes"):
            second.indexes.clear_old()
        second.indexes.forget_old()
        assert second.indexes.old() == []


def test_both_doors_take_a_host_s_index(open_desk, home, tmp_path):
    theirs = FaissFiles(tmp_path / "theirs", Locks(file_locks(tmp_path / "locks")))
    remember(home, "ada", index=theirs)
    assert theirs.describe() == "FAISS with 1 files"
    assert open_desk(index=theirs).erase("ada").vectors == 1
    assert not [*home.glob("index/*/*")]


def test_the_manager_s_erasure_owns_up_to_an_old_index_too(home, caplog):
    remember(home, "gone", index="faiss")
    with MemoryManager.open(home, index="sql") as memory:
        memory.erase("gone")
    assert "did not reach the old index: faiss" in caplog.text
    with opened(home, index="faiss") as back:
        assert back.index.describe() == "FAISS with 0 files"


@pytest.mark.parametrize("harm", [b"", b"rubbish" * 99, None], ids=["empty", "rubbish", "a bit"])
def test_a_damaged_faiss_file_counts_as_empty_and_is_written_anew(home, harm):
    with opened(home, index="faiss") as made:
        made.index.put(ADA, MINI, units("ab"))
        (file,) = home.glob("faiss/*/*")
        altered = file.read_bytes().replace(units("ab")["a"].tobytes(), bytes(32))
        file.write_bytes(altered if harm is None else harm)
        assert made.index.load(ADA, MINI) == {}
        assert made.index.put(ADA, MINI, units("c")) == {"c"}


def test_a_backup_leaves_out_the_vectors_in_the_database(home, tmp_path):
    vector, file = units("a")["a"], tmp_path / "backup.zip"
    with opened(home, index="sql", encrypt=False) as made:
        made.index.put(ADA, MINI, {"a": vector})
        back_up(made, file)
        assert made.index.load(ADA, MINI)
    with zipfile.ZipFile(file) as archive:
        assert vector.tobytes() not in archive.read("regulars.db")
    with opened(restore(HomeSettings(home=tmp_path / "new"), file), index="sql") as restored:
        assert restored.index.load(ADA, MINI) == {}


def test_a_rehearsal_touches_neither_pinecone_nor_redis(monkeypatch):
    for name, value in variables(PINECONE | {"store_url": f"redis://{NOWHERE}"}).items():
        monkeypatch.setenv(name, value)
    with open_sandbox(own_shop=False) as sandbox:
        scratch = sandbox.container.home
        assert (scratch.indexes.current.kind, scratch.redis) == ("chroma", None)


@pytest.mark.slow
def test_the_commands_name_an_old_index_until_it_is_cleared(home):
    remember(home, "c", index="faiss")
    later = {"REGULARS_INDEX": "sql", "REGULARS_EMBEDDINGS": "none"}
    assert "Not reached: the old index faiss" in regulars("erase", "c", **later).stdout
    doctor = regulars("doctor", **later)
    assert doctor.returncode == 0
    assert "warn  index       The old index faiss" in doctor.stdout
    checks = json.loads(regulars("doctor", "--clear-old-indexes", "--json", **later).stdout)
    assert [check for check in checks if check["warns"]] == []
    assert not (home / "faiss").exists()


@pytest.mark.parametrize("old", slow("chroma", "sql", "faiss"))
def test_a_home_moves_with_its_vectors_to_postgresql_alone(open_desk, home, servers, old):
    remember(home, "c", index=old)
    alone = {"database_url": servers.new_home()["database_url"], "index": "sql"}
    assert moving.move(HomeSettings(home=home, **alone))["vectors"] == 1
    one, other = open_desk(**alone), open_desk(**alone)
    assert len(indexed(one, "c")) == 1
    say(one, "I love tea")
    assert "tea" in say(other, "what do I love?").text
    assert other.erase("c").indexes_not_reached == ()
    assert one.memory.facts("c") == []
    with opened(home, index=old) as left:
        assert (left.indexes.old(), left.jobs.ready(["index"], hurry=True)) == ([], [])


@pytest.mark.slow
@pytest.mark.parametrize(("new", "missed"), [("pinecone", ()), ("sql", ("pinecone",))])
def test_a_moved_home_knows_what_it_has_in_pinecone(open_desk, home, servers, new, missed):
    with strict_pinecone() as pinecone:
        remember(home, "c", **pinecone.settings)
        url = servers.new_home()["database_url"]
        settings = pinecone.settings | {"database_url": url, "index": new}
        moving.move(HomeSettings(home=home, **settings))
        with open_desk(**settings) as desk:
            desk.flush()
            erased = desk.erase("c")
        assert (erased.vectors, erased.indexes_not_reached) == (1, missed)
        assert pinecone.owners()[digest("c")] == len(missed)


@pytest.mark.slow
def test_a_chroma_server_that_is_left_is_named_and_can_be_emptied(home, servers):
    settings = servers.new_home()
    with opened(home, **settings) as first, opened(home, **settings, index="sql") as second:
        first.index.put(ADA, MINI, units("a"))
        assert [*map(str, second.indexes.old())] == ["chroma server"]
        second.indexes.clear_old()
        assert (first.index.load(ADA, MINI), second.indexes.old()) == ({}, [])
