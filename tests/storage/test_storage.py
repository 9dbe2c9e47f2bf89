import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import numpy as np
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from regulars.memory import MemoryManager
from regulars.storage import StorageError
from regulars.storage.database.checkpoints import CHECKPOINTS_KEPT
from regulars.storage.database.tables import metadata
from regulars.storage.home import Home
from regulars.storage.settings import HomeSettings
from regulars.storage.vectors.chroma import PARTITIONS
from regulars.storage.work.jobs import MAX_FAILURES, Job
from tests.conftest import config, files_holding, say, snapshot


@pytest.fixture
def opened(home, clock):
    with closing(Home(HomeSettings(home=home), clock=clock)) as opened:
        yield opened


def test_the_migrations_build_the_tables_that_the_code_uses(opened):
    def ours(name, kind, _):
        return kind != "table" or not name.startswith(("checkpoint", "store"))

    with opened.database.connect() as connection:
        assert (
            compare_metadata(
                MigrationContext.configure(connection, opts={"include_name": ours}), metadata
            )
            == []
        )


@pytest.mark.files_only
def test_a_home_of_another_format_is_refused(opened):
    (opened.path / "FORMAT").write_text("99")
    with pytest.raises(StorageError, match="format 99"):
        Home(HomeSettings(home=opened.path))


def test_a_job_that_is_queued_again_while_it_runs_runs_again(opened):
    runs = []

    def handler(owner, thread_id):
        runs.append(owner)
        if len(runs) == 1:
            opened.worker.queue(Job("work", owner))

    opened.worker.handle("work", handler)
    opened.worker.queue(Job("work", "bo"), Job("work", "later", delay=60, can_hurry=False))
    opened.worker.flush()
    assert runs == ["bo", "bo"]
    assert [job.owner for job in opened.jobs.waiting()] == ["later"]


def test_a_job_that_keeps_failing_is_set_aside_with_its_error(opened):
    opened.worker.handle("work", lambda owner, thread_id: 1 / 0)
    opened.worker.queue(Job("work", "bo"))
    for _ in range(MAX_FAILURES + 2):
        opened.worker.flush()
    (job,) = opened.jobs.waiting()
    assert (job.failures, job.error) == (MAX_FAILURES, "division by zero")


def test_a_thread_keeps_only_its_recent_checkpoints(llm):
    say(llm, *["hi"] * (CHECKPOINTS_KEPT + 3), thread="t")
    assert len(list(llm.graph.get_state_history(config("t")))) == CHECKPOINTS_KEPT
    assert len(snapshot(llm).transcript("t")) == 2 * (CHECKPOINTS_KEPT + 3)


def test_ids_that_look_alike_share_nothing(home):
    ids = ["u1", "u10", "u_1", "U1", "a@b.com", "小王", "../x", "%", "*"]
    with MemoryManager.open(home, embeddings="none") as memory:
        for number, customer in enumerate(ids):
            memory.update(customer, "t", f"marker m{number}", "ok")
        for number, customer in enumerate(ids):
            assert [m.text for m in memory.search(customer, "marker")] == [f"marker m{number}"]


@pytest.mark.slow
def test_a_turn_survives_a_kill_straight_after_its_reply(home):
    code = (
        "import os; from regulars.graphs import Desk;"
        "Desk.open(embeddings='none').chat('I keep bees', customer_id='c'); os._exit(0)"
    )
    with MemoryManager.open(home) as memory:
        assert memory.search("c", "bees") == []
        subprocess.run([sys.executable, "-c", code], check=True)
        assert "I keep bees" in memory.get_context("c", "honey and beekeeping")


@pytest.mark.files_only
@pytest.mark.parametrize("harm", ["deleted", "damaged"])
def test_the_index_holds_no_text_and_is_rebuilt(home, harm):
    with MemoryManager.open(home) as memory:
        memory.update("c", "t", "I keep bees", "Lovely.")
    (file,) = (home / "index").glob("*/chroma.sqlite3")
    assert b"keep bees" not in file.read_bytes()
    shutil.rmtree(home / "index") if harm == "deleted" else file.write_bytes(b"rubbish" * 999)
    with MemoryManager.open(home) as memory:
        assert memory.search("c", "养蜜蜂")[0].text == "I keep bees"
    with closing(sqlite3.connect(file)) as connection:
        assert connection.execute("SELECT count(*) FROM embeddings").fetchone() == (2,)


@pytest.mark.files_only
def test_a_large_index_keeps_its_vectors_and_no_stray_memory(opened, clock):
    vectors = np.random.default_rng(1).random((1200, 8), np.float32)

    gone, kept = f"{0:032x}", f"{PARTITIONS:032x}"  # two customers of one partition
    for owner, rows in ((gone, range(0, 1200, 2)), (kept, range(1, 1200, 2))):
        opened.index.put(owner, "one", {str(n): vectors[n] for n in rows})
    opened.worker.flush()
    assert not any(next(opened.path.rglob("length.bin")).read_bytes())
    assert opened.index.purge(gone) == 600
    assert files_holding(opened.path / "index", gone)
    opened.upkeep.after_erasure()
    clock.skip(days=1)
    opened.worker.flush()
    assert files_holding(opened.path, gone) == []
    found = opened.index.load(kept, "one")
    assert np.array_equal(list(found.values()), vectors[[int(n) for n in found]])
    assert len(found) == 600
