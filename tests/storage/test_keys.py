"""Keys: destroying one for good, cheaply, and changing the master key."""

import base64
import os
import random
import subprocess
import sys
from contextlib import closing

import pytest
from sqlalchemy import select

from regulars.storage import SettingsError
from regulars.storage.database import sqlite, tables
from regulars.storage.home import Home
from regulars.storage.ids import digest
from regulars.storage.keys.keyring import BLANK_LABEL
from regulars.storage.rotation import rotate_master_key
from regulars.storage.settings import HomeSettings
from tests.conftest import files_holding, indexed, messages_in, say
from tests.support.commands import regulars
from tests.support.shops import tickets_of

OLD, NEW = (base64.urlsafe_b64encode(bytes([n]) * 32).decode() for n in (7, 8))


def wrapped_keys(home):
    with home.database.connect() as connection:
        keys = tables.keys
        return set(connection.scalars(select(keys.c.wrapped).where(keys.c.owner != BLANK_LABEL)))


@pytest.fixture
def vacuums(monkeypatch):
    seen, scrub = [], sqlite.scrub
    monkeypatch.setattr(sqlite, "scrub", lambda file: (seen.append(file.name), scrub(file)))
    return seen


@pytest.mark.files_only
def test_no_copy_of_a_destroyed_key_is_left_however_the_table_has_grown(home):
    chance, gone = random.Random(1), set()
    with closing(Home(HomeSettings(home=home))) as opened:
        keyring, labels = opened.vault.keyring, []
        for step in (opened.upkeep.scrub, keyring.pack, lambda: None):
            labels += [keyring.for_writing(os.urandom(16).hex()).label for _ in range(250)]
            step()
            before = wrapped_keys(opened)
            chance.shuffle(labels)
            for _ in range(100):
                keyring.destroy(labels.pop())
            gone |= before - wrapped_keys(opened)
        opened.upkeep.truncate_logs()
        assert (len(gone), files_holding(home, *gone)) == (300, [])
        assert files_holding(home, wrapped_keys(opened).pop()) == ["regulars.db"]


def test_an_erasure_destroys_every_key_of_theirs_and_leaves_the_vacuum_for_the_night(
    open_timed, home, clock, vacuums
):
    desk = open_timed(embeddings="local")
    say(desk, "I keep bees", customer="other")
    desk.erase("first")  # it makes the home's own key, for the digests of the erased
    desk.flush()
    others = wrapped_keys(desk._container.home)
    for thread in "ab":
        say(desk, "I love quixotry", "I want a human", thread=thread)
    desk.flush()
    theirs = wrapped_keys(desk._container.home) - others
    assert len(theirs) >= 3
    for who in ("c", "nobody"):
        desk.erase(who)
    desk.flush()
    assert (files_holding(home, *theirs), wrapped_keys(desk._container.home)) == ([], others)
    assert vacuums == []
    clock.skip(days=1)
    desk.flush()
    assert vacuums == ([] if desk._container.home.on_servers else [*sqlite.FILES])
    assert files_holding(home, digest("c")) == []


def test_forgetting_everything_replaces_every_key_and_keeps_the_ticket(desk, home, vacuums):
    say(desk, "I love quixotry", "My teapot arrived broken", thread="old")
    assert say(desk, "please forget everything about me", thread="t").pending
    desk.flush()
    before = wrapped_keys(desk._container.home)
    say(desk, "yes", thread="t")
    desk.flush()
    assert (files_holding(home, *before), vacuums) == ([], [])
    assert "broken" in tickets_of(desk)[0].notes[0]
    say(desk, "I love tea", thread="old")
    desk.flush()
    assert ("tea" in say(desk, "what do I love?").text, bool(indexed(desk, "c"))) == (True, True)


@pytest.mark.files_only
def test_a_home_that_has_held_plain_words_is_still_scrubbed_at_once(open_desk, home):
    with open_desk(encrypt=False, embeddings="none") as desk:
        say(desk, "I love quixotry")
    open_desk(embeddings="none").erase("c")
    assert files_holding(home, "quixotry") == []


@pytest.mark.files_only
def test_guests_who_have_gone_leave_nothing(open_timed, home, clock):
    def leftovers():
        clock.skip(days=1)
        desk.flush()
        kinds = (tables.keys, tables.revisions, tables.threads, tables.memory_vectors, tables.jobs)
        with desk._container.home.database.connect() as connection:
            rows = [row for table in kinds for row in connection.execute(select(table))]
        return [*rows, *home.glob("locks/*")]

    desk = open_timed(embeddings="local")
    for thread in "abc":
        say(desk, "I love tea", customer=None, thread=thread)
    desk.flush()
    before = wrapped_keys(desk._container.home)
    desk.end(thread_id="a")
    desk.end(thread_id="b")
    desk.flush()
    gone = before - wrapped_keys(desk._container.home)
    assert (len(gone), files_holding(home, *gone)) == (6, [])
    for days in (1, 400, 1):
        clock.skip(days=days)
        desk.flush()
    assert leftovers() == []


def test_a_rotation_keeps_everything_and_shuts_out_the_old_key(open_desk, home):
    running = open_desk(master_key=OLD)
    say(running, "I love tea", "turn memory off", customer="off")
    running.erase("off")
    say(running, "I love tea", thread="t")
    running.flush()
    before = wrapped_keys(running._container.home)
    settings = HomeSettings(home=home, master_key=OLD, new_master_key=NEW)
    assert rotate_master_key(settings) == rotate_master_key(settings)
    assert files_holding(home, *before) == []

    with pytest.raises(SettingsError, match="Restart"):
        say(running, "hello", customer="newcomer")
    with pytest.raises(SettingsError, match="Restart"):
        running._container.home.check_health()
    with pytest.raises(SettingsError, match="the key given is"):
        open_desk(master_key=OLD)
    desk = open_desk(master_key=NEW)
    assert (messages_in(desk, "t")[0].text, bool(indexed(desk, "c"))) == ("I love tea", True)
    assert desk.memory.facts("c")
    assert desk._container.home.opt_outs.has("off")


@pytest.mark.slow
@pytest.mark.parametrize("step", ["change_master", "_finish_rotation"])
def test_a_rotation_that_is_killed_leaves_a_home_that_opens(open_desk, home, step):
    with open_desk(embeddings="none") as desk:
        say(desk, "I love tea")
    first = (home / "master.key").read_text()
    code = f"""
import os
from regulars.storage import rotation, settings
from regulars.storage.keys import master_key as keys
real = keys.{step}
def killed(*given):
    if "{step}" == "change_master" or not os.path.exists("{home}/master.key.next"):
        real(*given)
    if os.path.exists("{home}/master.key.next"):
        os._exit(9)
keys.{step} = killed
rotation.rotate_master_key(settings.HomeSettings.load())
"""
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 9
    with open_desk(embeddings="none") as desk:
        assert desk.memory.facts("c")
    assert ((home / "master.key").read_text() == first) == (step == "change_master")
    assert "The master key is now" in regulars("rotate-key").stdout
    assert open_desk(embeddings="none").memory.facts("c")


def test_a_key_in_the_environment_is_not_rotated_to_one_that_nobody_has(open_desk, home):
    open_desk(master_key=OLD, embeddings="none")
    with pytest.raises(SettingsError, match="REGULARS_NEW_MASTER_KEY"):
        rotate_master_key(HomeSettings(home=home, master_key=OLD))


@pytest.mark.slow
def test_the_doctor_does_not_take_a_stale_file_for_the_key(open_desk, home):
    open_desk(embeddings="none").close()
    old = (home / "master.key").read_text()
    rotate_master_key(HomeSettings(home=home, master_key=old, new_master_key=NEW))
    told = regulars("doctor", "--json", REGULARS_MASTER_KEY=NEW, REGULARS_EMBEDDINGS="none")
    assert "master.key holds another key" in told.stdout
