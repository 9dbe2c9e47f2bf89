"""Long-term memory in a real Redis."""

import json
from contextlib import closing

import pytest

from benchmarks.servers import free_port, running_redis
from regulars.app.cli.checks import run_checks
from regulars.memory import MemoryManager
from regulars.storage import InputError, SettingsError, StorageError, moving
from regulars.storage.backups import back_up, restore
from regulars.storage.home import Home
from regulars.storage.settings import HomeSettings
from regulars.storage.stores import moving as memory_moving
from regulars.storage.stores.moving import give_up_memory, move_memory
from tests.conftest import files_holding, say
from tests.support.commands import regulars

pytestmark = pytest.mark.slow


@pytest.fixture
def redis():
    with running_redis() as server:
        yield server


def remember(home, **settings):
    with MemoryManager.open(home, embeddings="none", **settings) as memory:
        memory.add("c", "I love quixotry")


def facts(home, **settings):
    with MemoryManager.open(home, embeddings="none", **settings) as memory:
        return len(memory.facts("c"))


def items_in(redis):
    return [item for key in redis.client.keys("*:items:*") for item in redis.client.hvals(key)]


def test_memories_are_sealed_in_redis_and_outlive_its_kill(redis, open_desk, home):
    desk = open_desk(store_url=redis.url, embeddings="none")
    say(desk, "I love quixotry")
    desk.flush()
    assert len(items_in(redis)) >= 3
    assert all(b"sealed" in item and b"quixotry" not in item for item in items_in(redis))
    assert files_holding(home, "regulars.") == []
    redis.kill()
    with pytest.raises(StorageError, match="REGULARS_STORE_URL"):
        desk.erase("other")
    redis.start()
    assert "quixotry" in say(desk, "what do I love?").text
    assert facts(home, store_url=redis.url) == 1
    desk.erase("c")
    assert (items_in(redis), desk._container.home.vault.has_key("c")) == ([], False)


def test_homes_share_a_server_and_nothing_else(redis, tmp_path):
    remember(tmp_path / "one", store_url=redis.url)
    with closing(Home(HomeSettings(home=tmp_path / "other", store_url=redis.url))) as other:
        assert other.store.search(()) == []


def test_a_full_redis_refuses_a_write_and_still_erases(redis, open_desk):
    desk = open_desk(store_url=redis.url, embeddings="none")
    desk.memory.add("c", "I love tea")
    redis.client.config_set("maxmemory", 1)
    with pytest.raises(StorageError, match="maxmemory"):
        desk.memory.add("c", "I love cocoa")
    assert (desk.erase("c").memories, items_in(redis)) == (1, [])


def test_memories_are_never_hidden_and_move_there_and_back(redis, home):
    remember(home, encrypt=False)
    with pytest.raises(SettingsError, match="move --memory redis"):
        facts(home, store_url=redis.url)
    moved = regulars("move", "--memory", "redis", "--json", REGULARS_STORE_URL=redis.url)
    assert json.loads(moved.stdout) == {"memories": 1}
    assert (facts(home, store_url=redis.url), files_holding(home, "quixotry")) == (1, [])

    with pytest.raises(SettingsError, match="memories are in Redis"):
        facts(home)
    moved = regulars("move", "--memory", "database", REGULARS_STORE_URL=redis.url)
    assert "Now unset REGULARS_STORE_URL" in moved.stdout
    assert (facts(home), redis.client.keys()) == (1, [])


def test_a_move_that_went_wrong_is_not_served_and_can_be_run_again(redis, home):
    remember(home)
    settings = HomeSettings(home=home, store_url=redis.url)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(memory_moving, "copy_memories", lambda source, target: None)
        with pytest.raises(StorageError, match="differs"):
            move_memory(settings, "redis")
    for url in (redis.url, None):
        with pytest.raises(StorageError, match="has not finished"):
            facts(home, store_url=url)
    assert (move_memory(settings, "redis"), facts(home, store_url=redis.url)) == (1, 1)


def test_a_redis_that_lost_its_data_is_refused_until_that_is_accepted(redis, home):
    remember(home, store_url=redis.url)
    settings = HomeSettings(home=home, store_url=redis.url)
    with pytest.raises(InputError, match="has this home's memories"):
        give_up_memory(settings)
    redis.client.flushall()
    for attempt in (Home, lambda settings: move_memory(settings, "database")):
        with pytest.raises(StorageError, match="move --memory none"):
            attempt(settings)
    assert regulars("move", "--memory", "none", REGULARS_STORE_URL=redis.url).returncode == 0
    assert facts(home, store_url=redis.url) == 0


def test_a_backup_takes_in_the_memories_and_restores_without_redis(redis, home, tmp_path):
    remember(home, store_url=redis.url)
    with closing(Home(HomeSettings(home=home, store_url=redis.url))) as opened:
        back_up(opened, tmp_path / "backup.zip")
    key = (home / "master.key").read_text()
    new = restore(HomeSettings(home=tmp_path / "new", master_key=key), tmp_path / "backup.zip")
    assert facts(new, master_key=key) == 1
    move_memory(HomeSettings(home=new, master_key=key, store_url=redis.url), "redis")
    assert len(items_in(redis)) == 2


def test_a_home_moves_to_postgresql_and_keeps_its_redis(redis, home, servers, tmp_path):
    remember(home, store_url=redis.url)
    settings = servers.new_home() | {"store_url": redis.url}
    moving.move(HomeSettings(home=home, **settings))
    assert facts(home, **settings) == 1
    with (
        closing(Home(HomeSettings(home=home, **settings))) as opened,
        pytest.raises(InputError, match=r"pg_dump.*Redis"),
    ):
        back_up(opened, tmp_path / "backup.zip")
    assert move_memory(HomeSettings(home=home, **settings), "database") == 1
    assert facts(home, **settings | {"store_url": None}) == 1


@pytest.mark.parametrize(
    ("options", "warning"),
    [
        ((), None),
        (("--maxmemory-policy", "volatile-lru"), None),
        (("--maxmemory-policy", "allkeys-lru"), "may evict"),
        (("--appendonly", "no", "--save", ""), "does not persist"),
        (("--appendonly", "no"), "only takes snapshots"),
        (("--appendonly", "no", "--rename-command", "CONFIG", ""), "does not say"),
    ],
)
def test_doctor_warns_of_a_redis_that_may_lose_memories(monkeypatch, options, warning):
    with running_redis(*options) as redis:
        monkeypatch.setenv("REGULARS_STORE_URL", redis.url)
        (check,) = [check for check in run_checks() if check.name == "redis"]
    assert (check.ok, check.warns) == (True, bool(warning))
    assert (warning or "evicts none") in check.detail


def test_a_wrong_address_is_one_line_without_its_password(home):
    with pytest.raises(StorageError, match="REGULARS_STORE_URL") as failure:
        facts(home, store_url=f"redis://:hunter2@127.0.0.1:{free_port()}")
    assert "hunter2" not in str(failure.value)
    assert facts(home) == 0
