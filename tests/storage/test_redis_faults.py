"""A real Redis that is away, or has gone back to an older state."""

import os
import signal
import sqlite3
from contextlib import closing

import httpx
import pytest

from benchmarks.servers import running_redis
from regulars.memory import MemoryManager
from regulars.storage import StorageError
from regulars.storage.stores import write_count
from tests.conftest import say
from tests.support.commands import FORK, regulars
from tests.support.web import serving

pytestmark = [pytest.mark.slow, pytest.mark.files_only]


@pytest.fixture
def redis(monkeypatch):
    """It keeps only the snapshots that it is told to take."""
    with running_redis("--appendonly", "no", "--save", "") as server:
        monkeypatch.setenv("REGULARS_STORE_URL", server.url)
        monkeypatch.setenv("REGULARS_EMBEDDINGS", "none")
        yield server


def roll_back(redis):
    redis.kill()
    redis.start()


def loves(memory, customer="noor"):
    return sorted(fact.text.removeprefix("I love ") for fact in memory.facts(customer))


def forget_after_a_snapshot(memory, redis):
    for customer, food in (("noor", "figs"), ("noor", "rhubarb"), ("omar", "leeks")):
        memory.add(customer, f"I love {food}")
    redis.client.save()
    assert memory.forget("noor", "rhubarb")
    assert memory.erase("omar")


def test_a_running_desk_refuses_after_a_rollback_and_cannot_write_it_away(redis, open_desk):
    desk = open_desk()
    forget_after_a_snapshot(desk.memory, redis)
    newest = {key: redis.client.dump(key) for key in redis.client.scan_iter()}
    roll_back(redis)
    for attempt in (
        lambda: desk.memory.facts("noor"),
        lambda: say(desk, "what do I love?", customer="noor"),
        lambda: desk.graph.store.search(()),
        *[lambda: desk.graph.store.put(("mine",), "key", {})] * 20,
        open_desk,
    ):
        with pytest.raises(StorageError, match=r"rolled back.*--memory none.*--accept-loss"):
            attempt()
    assert regulars("doctor").returncode == 1

    redis.client.flushall()
    with pytest.raises(StorageError, match="lost its data"):
        desk.memory.facts("noor")
    for key, value in newest.items():
        redis.client.restore(key, 0, value)
    assert loves(desk.memory) == ["figs"]


@pytest.mark.parametrize("encrypt", [True, False])
def test_the_operator_can_accept_the_older_state_but_for_who_was_erased(redis, home, encrypt):
    with MemoryManager.open(home, encrypt=encrypt) as memory:
        forget_after_a_snapshot(memory, redis)
        memory.add("noor", "I love plums")
        memory.flush()
        roll_back(redis)
        assert regulars("doctor", "--accept-loss").returncode == 0
        assert (loves(memory), loves(memory, "omar")) == (["figs", "rhubarb"], [])
    roll_back(redis)
    with pytest.raises(StorageError, match="rolled back"):
        MemoryManager.open(home)


def test_or_give_up_every_memory(redis, home):
    with MemoryManager.open(home) as memory:
        forget_after_a_snapshot(memory, redis)
    roll_back(redis)
    assert regulars("move", "--memory", "none").returncode == 0
    with MemoryManager.open(home) as memory:
        assert loves(memory) == []
    roll_back(redis)
    with pytest.raises(StorageError, match="rolled back"):
        MemoryManager.open(home)


def test_a_stale_replica_that_takes_over_is_refused(redis, home):
    with running_redis() as replica:
        redis.client.config_set("repl-diskless-sync-delay", 0)
        replica.client.replicaof("127.0.0.1", redis.client.config_get("port")["port"])
        with MemoryManager.open(home) as memory:
            memory.add("noor", "I love rhubarb")
            while not replica.client.keys("*:items:*"):
                redis.client.wait(1, 100)
            replica.client.replicaof("NO", "ONE")
            memory.forget("noor", "rhubarb")
        with pytest.raises(StorageError, match="rolled back"):
            MemoryManager.open(home, store_url=replica.url)


def write(home, settings, customer, is_killed):
    with MemoryManager.open(home, embeddings="none", **settings) as memory:
        if is_killed:  # after Redis has the write, and before the database has its count
            write_count.set_mark = lambda *_: os.kill(os.getpid(), signal.SIGKILL)
        for number in range(40):
            memory.update(customer, "t", f"note {number}", "ok")
            memory.facts(customer)


@pytest.mark.parametrize("on_servers", [False, True])
def test_writers_at_once_and_killed_ones_raise_no_alarm(redis, home, request, on_servers):
    settings = {"store_url": redis.url}
    settings |= request.getfixturevalue("servers").new_home() if on_servers else {}
    with MemoryManager.open(home, **settings) as memory:
        writers = [FORK.Process(target=write, args=(home, settings, c, c < "c")) for c in "abcde"]
        for writer in writers:
            writer.start()
        for writer in writers:
            writer.join()
        assert [writer.exitcode for writer in writers] == [-signal.SIGKILL] * 2 + [0] * 3
        assert len(memory.search("e", "note", 100)) == 40


def test_a_home_from_before_writes_were_counted_opens_and_is_then_watched(redis, home):
    with MemoryManager.open(home) as memory:
        memory.add("noor", "I love figs")
    redis.client.set(*redis.client.keys("*:home"), "yes")
    with closing(sqlite3.connect(home / "regulars.db")) as database, database:
        database.execute("DELETE FROM marks WHERE name = ?", [write_count.WRITES])
    redis.client.save()
    with MemoryManager.open(home) as memory:
        assert loves(memory) == ["figs"]
        roll_back(redis)
        with pytest.raises(StorageError, match="rolled back"):
            loves(memory)


def test_health_fails_while_redis_cannot_save_a_turn(redis, open_desk, home):
    desk = open_desk()
    with serving(desk) as url:

        def health():
            return httpx.get(f"{url}/health", timeout=9).status_code

        redis.client.save()
        redis.kill()
        assert health() == 503
        redis.start()
        assert health() == 200

        server = redis.client.info()["process_id"]
        os.kill(server, signal.SIGSTOP)
        assert health() == 503
        os.kill(server, signal.SIGCONT)

        redis.client.config_set("maxmemory", 1)
        assert health() == 503
        redis.client.config_set("maxmemory", 0)
        (home / "threads.db").rename(home / "away")
        assert health() == 503
        (home / "away").rename(home / "threads.db")
        assert health() == 200

        desk.memory.add("noor", "I love figs")
        roll_back(redis)
        assert health() == 503
