"""Wrong clocks, a full disk, a long vacuum and a long queue."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from datetime import timedelta
from types import SimpleNamespace

import pytest
from langgraph.checkpoint.base import id as checkpoint_ids

from regulars.memory.store import repository
from regulars.storage import SettingsError, backups
from regulars.storage.database import sqlite
from regulars.storage.database.checkpoints import CHECKPOINTS_KEPT
from regulars.storage.home import Home
from regulars.storage.settings import HomeSettings
from regulars.storage.work import worker
from regulars.storage.work.jobs import Job
from regulars.storage.work.lanes import PAGE_SIZE, THREADS
from tests.conftest import config, messages_in, say, snapshot
from tests.support.shops import audit, order, stock


@pytest.fixture
def clock_ahead(monkeypatch):
    """As on another machine, for the ids that LangGraph makes."""

    @contextmanager
    def by(seconds):
        with monkeypatch.context() as patch:
            ahead = SimpleNamespace(time_ns=lambda: time.time_ns() + seconds * 10**9)
            patch.setattr(checkpoint_ids, "time", ahead)
            patch.setattr(checkpoint_ids, "_last_v6_timestamp", None)
            yield

    return by


def test_no_clock_hides_a_turn_or_a_question(open_desk, clock_ahead):
    desk, said = open_desk(embeddings="none"), []
    stock(desk, order())
    for n in range(CHECKPOINTS_KEPT + 2):
        said.append(f"thanks {n}")
        with clock_ahead(30 * (n % 2 == 0)):
            say(desk, said[-1], thread="t")
        assert messages_in(desk, "t")[-2].text == said[-1]
    history = [*desk.graph.get_state_history(config("t"))]
    assert [state.values["messages"][-2].text for state in history] == said[:1:-1]
    (older,) = desk.graph.get_state_history(config("t"), before=history[1].config, limit=1)
    assert older.config == history[2].config

    say(desk, "cancel order 70001", thread="t")
    with clock_ahead(-3600):
        desk.confirm(True, customer_id="c", thread_id="t")
    assert (audit(desk), desk.graph.get_state(config("t")).next) == (["done"], ())


@pytest.mark.parametrize("by_adding", [True, False])
def test_a_clock_set_back_does_not_stretch_a_limit(home, clock, by_adding):
    with closing(Home(HomeSettings(home=home), clock=clock)) as opened:
        counters = opened.counters
        counters.add("key", 60, 5)
        clock.now -= timedelta(hours=1)
        assert (counters.add("key", 60, 0) if by_adding else counters.get("key")) == 5
        clock.skip(seconds=62)
        assert (counters.get("key"), counters.add("key", 60)) == (0, 1)


def test_after_another_process_wrote_only_the_changes_are_read(open_desk, monkeypatch):
    one, other = open_desk(embeddings="none"), open_desk(embeddings="none")
    say(one, "I love tea", "I wear size M")
    say(other, "I love cider", "forget my size")
    other.flush()
    wanted = other.memory.export("c")["memories"]
    monkeypatch.setattr(repository, "read_items", None)
    assert one.memory.export("c")["memories"] == wanted
    assert [hit.text for hit in one.memory.search("c", "cider")][:1] == ["I love cider"]


@pytest.mark.files_only
def test_reads_go_on_while_writers_wait_for_a_vacuum(open_desk, home):
    desk = open_desk(embeddings="none")
    say(desk, "I love tea", thread="t")
    opened = desk._container.home
    with ThreadPoolExecutor() as pool, ExitStack() as vacuum:
        for name in sqlite.FILES:
            gate = vacuum.enter_context(closing(sqlite.connect(home / name)))
            gate.execute("BEGIN IMMEDIATE")
        pool.submit(opened.checkpointer.delete_thread, "another")
        pool.submit(opened.store.put, ("another",), "key", {})
        time.sleep(0.1)
        pool.submit(opened.upkeep.check_writable).result(10)
        assert pool.submit(messages_in, desk, "t").result(10)
        assert pool.submit(opened.store.search, ("regulars",)).result(10)


def test_workers_share_a_queue_and_slow_work_holds_up_no_other(home, monkeypatch):
    monkeypatch.setattr(worker, "POLL_SECONDS", 0.05)
    go_on, all_done, thinking, done = threading.Event(), threading.Event(), [], []

    def think(owner, _):
        thinking.append(owner)
        go_on.wait(60)

    def send(owner, _):
        done.append(owner)
        if len(done) == 2 * PAGE_SIZE:
            all_done.set()

    with ExitStack() as stack:
        homes = [stack.enter_context(closing(Home(HomeSettings(home=home)))) for _ in range(2)]
        stack.callback(go_on.set)
        for one in homes:
            one.worker.handle("think", think, "learning")
            one.worker.handle("send", send)
        homes[0].worker.queue(*(Job("think", f"t{n}") for n in range(PAGE_SIZE + 1)))
        homes[0].worker.queue(*(Job("send", f"s{n}") for n in range(2 * PAGE_SIZE)))
        for one in homes:
            one.worker.start()
        assert all_done.wait(30)
        assert len(set(done)) == len(done)
        assert len(set(thinking)) == len(thinking) == 2 * THREADS["learning"]


@pytest.mark.files_only
def test_a_backup_clears_away_what_a_killed_one_left(home, tmp_path):
    with closing(Home(HomeSettings(home=home))) as opened:
        left = backups._scratch_folder(opened, tmp_path)
        backups.back_up(opened, tmp_path / "backup.zip")
        assert ([*tmp_path.glob(".backup*")], bool(left.name)) == ([], True)


@pytest.mark.parametrize("password", ["a/b", "a@b"])
def test_a_password_that_breaks_the_url_is_named_and_not_shown(home, password):
    url = f"postgresql://shop:{password}@127.0.0.1:1/shop"
    with pytest.raises(SettingsError, match="PGPASSWORD") as refusal:
        Home(HomeSettings(home=home, database_url=url, index="sql"))
    assert password not in str(refusal.value)


@pytest.mark.parametrize(
    ("first", "then", "value"),
    [("I wear size M", "I wear size L now", "L"), ("我住在北京", "我现在搬到上海了", "上海")],
)
def test_a_correction_wins_though_its_clock_is_slow(open_timed, clock, first, then, value):
    desk = open_timed()
    say(desk, first)
    clock.skip(minutes=-5)
    say(desk, then)
    assert [fact.value for fact in snapshot(desk).facts] == [value]


def test_work_does_not_wait_for_a_clock_that_was_set_back(home, clock):
    with closing(Home(HomeSettings(home=home), clock=clock)) as opened:
        opened.worker.queue(Job("work", "soon", delay=60), Job("work", "later", delay=600))
        clock.skip(hours=-8)
        opened.jobs.is_any_due()
        assert not opened.jobs.is_any_due()
        clock.skip(seconds=61)
        assert opened.jobs.is_any_due()
        assert [job.owner for job in opened.jobs.ready(["work"])] == ["soon"]
