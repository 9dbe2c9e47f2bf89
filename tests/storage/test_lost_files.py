"""A home that is not all there never opens as if it were."""

import itertools
import os
import signal
import sys

import pytest
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.store.memory import InMemoryStore

from regulars.app.cli.checks import run_checks
from regulars.graphs import Desk
from regulars.memory import MemoryManager
from regulars.storage import InputError, StorageError, moving
from regulars.storage.backups import restore
from regulars.storage.losses import accept_loss
from regulars.storage.settings import HomeSettings
from tests.conftest import say
from tests.homes.make import HERE, KEY, open_on
from tests.storage.test_migrations import is_whole, old_home
from tests.support import wording
from tests.support.commands import FORK

pytestmark = pytest.mark.files_only

BACKUP = HERE / "format-2.zip"


def doctor_fails(home, monkeypatch):
    for name, value in (("HOME", home), ("MASTER_KEY", KEY), ("EMBEDDINGS", "none")):
        monkeypatch.setenv(f"REGULARS_{name}", str(value))
    return [check.detail for check in run_checks() if not check.ok]


def restore_until_killed(home, step):
    """SIGKILL comes just before the `step`th use of a file, counted from the first unpacked."""
    steps, has_begun = itertools.count(), []

    def count(event, details):
        if event in ("open", "os.mkdir", "os.rename", "os.remove", "os.rmdir"):
            if str(details[0]).endswith(".db"):
                has_begun.append(True)
            if has_begun and next(steps) == step:
                os.kill(os.getpid(), signal.SIGKILL)

    settings = HomeSettings(home=home, master_key=KEY)
    sys.addaudithook(count)
    restore(settings, BACKUP)


@pytest.mark.slow
def test_a_restore_that_is_killed_at_any_step_is_refused_or_whole(tmp_path, monkeypatch):
    refused = 0
    for step in itertools.count():
        home = tmp_path / str(step)
        process = FORK.Process(target=restore_until_killed, args=(home, step))
        process.start()
        process.join()
        if process.exitcode == 0:
            break
        assert process.exitcode == -signal.SIGKILL
        if failures := doctor_fails(home, monkeypatch):
            refused += 1
            assert "Run `regulars restore` again" in failures[0]
            restore(HomeSettings(home=home, master_key=KEY), BACKUP)
        assert is_whole(home, 2)
    assert refused >= 10


def test_a_restore_that_fails_between_its_renames_can_be_run_again(home, monkeypatch):
    settings, replace = HomeSettings(home=home, master_key=KEY), os.replace
    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", lambda a, b: 1 / 0 if "memory" in str(a) else replace(a, b))
        with pytest.raises(ZeroDivisionError):
            restore(settings, BACKUP)
    for attempt in (open_on, lambda _: accept_loss(settings)):
        with pytest.raises(StorageError, match="`regulars restore` again"):
            attempt(home)
    assert is_whole(restore(settings, BACKUP), 2)
    with pytest.raises(InputError, match="holds data already"):
        restore(settings, BACKUP)


@pytest.mark.parametrize("name", ["regulars.db", "memory.db", "threads.db"])
def test_a_missing_or_emptied_file_is_refused_until_it_is_back(home, tmp_path, monkeypatch, name):
    kept = (old_home(home, 2) / name).rename(tmp_path / name)
    with pytest.raises(StorageError, match=f"has lost {name}"):
        open_on(home)
    (home / name).touch()
    assert f"has lost {name}" in doctor_fails(home, monkeypatch)[0]
    kept.replace(home / name)
    assert is_whole(home, 2)


def test_the_operator_can_go_on_without_a_file(home):
    (old_home(home, 2) / "memory.db").unlink()
    accept_loss(HomeSettings(home=home, master_key=KEY))
    with open_on(home) as desk:
        assert desk.memory.facts("ada") == []
        assert (
            wording.cancelled("70002")
            in desk.confirm(True, customer_id="ada", thread_id="asked").text
        )


def test_a_hosts_own_store_and_checkpointer_are_no_lost_files(home):
    theirs = {"store": InMemoryStore(), "checkpointer": InMemorySaver()}
    with Desk.open(home, embeddings="none", **theirs) as desk:
        say(desk, "I love rhubarb")
    with MemoryManager.open(home, embeddings="none") as memory:
        assert memory.facts("c") == []


@pytest.mark.slow
def test_a_move_takes_no_incomplete_home_and_serves_none(home, servers, monkeypatch, tmp_path):
    new = servers.new_home()
    settings = HomeSettings(home=home, master_key=KEY, **new)
    kept = (old_home(home, 2) / "threads.db").rename(tmp_path / "kept")
    with pytest.raises(StorageError, match=r"has lost threads\.db"):
        moving.move(settings)
    kept.rename(home / "threads.db")

    monkeypatch.setattr(moving, "_copy_memories", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        moving.move(settings)
    with pytest.raises(StorageError, match="`regulars move` again"):
        MemoryManager.open(home, master_key=KEY, embeddings="none", **new)
    for name, value in new.items():
        monkeypatch.setenv(f"REGULARS_{name.upper()}", value)
    assert "`regulars move` again" in doctor_fails(home, monkeypatch)[0]
