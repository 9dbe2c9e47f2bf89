import asyncio
import random
import shutil
import threading
import zipfile
from pathlib import Path

import pytest
from langchain_core.embeddings import DeterministicFakeEmbedding

from regulars.graphs import Desk
from regulars.llm import http
from regulars.storage import InputError, SettingsError, StorageError
from regulars.storage.backups import back_up, restore
from regulars.storage.settings import HomeSettings
from tests.conftest import indexed, messages_in, say, snapshot
from tests.support import wording
from tests.support.commands import regulars
from tests.support.provider import Fail, Say, Stall

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("fault", [Stall(), Stall(keep_alive=True), Fail(429), Fail(500)], ids=repr)
def test_the_responder_stands_in_and_reflection_catches_up(open_llm, provider, fault):
    desk = open_llm(timeout=0.2, retries=1)
    provider.always(fault)
    provider.always(fault, kind="extract")
    *_, streamed = desk.stream("My parrot is called Kiwi", customer_id="c", thread_id="t")
    for reply in (streamed, asyncio.run(desk.achat("hello"))):
        assert (reply.model, wording.built_in("standing_in") in reply.text) == ("built-in", True)
    desk.end(thread_id="t")
    desk.flush()
    fact = {"quote": "My parrot is called Kiwi", "attribute": "parrot", "value": "Kiwi"}
    provider.always({"facts": [fact]}, kind="extract")
    desk.flush()
    assert "parrot" in [fact.attribute for fact in snapshot(desk).facts]


def test_a_long_retry_after_is_not_waited_for(llm, provider, monkeypatch):
    monkeypatch.setattr(http, "LONGEST_PAUSE", 0.01)
    provider.retry_after = ("Retry-After", "119")
    provider.script(Fail(429), Fail(429))
    assert say(llm, "hi").text == "All right."


def test_a_provider_that_keeps_failing_is_given_a_rest(open_llm, provider):
    desk = open_llm(retries=0)
    provider.always(Say("Half an ans", breaks_off=True))
    assert {[*desk.stream("hi")][-1].model for _ in range(5)} == {"built-in"}
    assert len(provider.asked()) == 3


def test_a_job_that_keeps_failing_is_set_aside_and_shown(open_llm, provider):
    desk = open_llm(retries=0)
    provider.always(Fail(500), kind="extract")
    desk.end(thread_id=say(desk, "I love tea").thread_id)
    for _ in range(12):
        desk.flush()
    asked = len(provider.asked("extract"))
    desk.flush()
    assert len(provider.asked("extract")) == asked
    assert "2 of them set aside" in regulars("doctor", REGULARS_EMBEDDINGS="none").stdout
    provider.always({"facts": []}, kind="extract")
    desk._container.home.jobs.retry()
    desk.flush()
    assert snapshot(desk).unreflected == []


def delete(index):
    shutil.rmtree(index)


def garble(index):
    for file in (file for file in index.rglob("*") if file.is_file()):
        file.write_bytes(random.Random(1).randbytes(file.stat().st_size))


def truncate(index):
    for file in index.rglob("chroma.sqlite3"):
        file.write_bytes(file.read_bytes()[:9000])


@pytest.mark.parametrize("harm", [delete, garble, truncate, "another embedder"])
def test_a_lost_index_is_rebuilt(open_desk, home, harm):
    with open_desk() as desk:
        desk.memory.update("c", "t", "I keep bees", "Noted.")
    other = {} if callable(harm) else {"embeddings": DeterministicFakeEmbedding(size=8)}
    if callable(harm):
        harm(home / "index")
    desk = open_desk(**other)
    assert desk.memory.search("c", "bees")[0].text == "I keep bees"
    desk.flush()
    assert len(indexed(desk, "c")) == len(snapshot(desk).searchable)


@pytest.mark.parametrize("part", ["store", "checkpointer"])
def test_a_full_disk_is_a_clear_error_and_loses_nothing(llm, part):
    say(llm, "first", thread="t")
    connection = getattr(llm._container.home, part).conn
    connection.execute("PRAGMA max_page_count=1")
    with pytest.raises(StorageError, match="disk is full"):
        say(llm, "long " * 9000, thread="t")
    connection.execute("PRAGMA max_page_count=1000000")
    say(llm, "third", thread="t")
    assert {"first", "third"} <= {message.text for message in messages_in(llm, "t")}


def test_a_backup_beside_a_busy_desk_restores_whole(llm, home, tmp_path):
    say(llm, "I love tea", thread="t")
    done = threading.Event()
    busy = threading.Thread(target=lambda: [say(llm, "hi") for _ in iter(done.is_set, True)])
    busy.start()
    saved = regulars("backup", "b.zip")
    done.set()
    busy.join()
    key_id = saved.stdout.split("master key ")[1][:12]
    assert "master.key" not in zipfile.ZipFile("b.zip").namelist()

    with pytest.raises(SettingsError, match=key_id):
        restore(HomeSettings(home=tmp_path / "new"), Path("b.zip"))
    key = (home / "master.key").read_text()
    with pytest.raises(InputError, match="holds data already"):
        restore(HomeSettings(home=home), Path("b.zip"))
    restore(HomeSettings(home=tmp_path / "new", master_key=key), Path("b.zip"))
    with Desk.open(tmp_path / "new", master_key=key, embeddings="none") as restored:
        assert (
            messages_in(restored, "t")[0].text == snapshot(restored).turns[0].text == "I love tea"
        )


@pytest.mark.parametrize("fault", ["cut off", "damaged"])
def test_a_broken_backup_restores_nothing(llm, home, tmp_path, fault):
    back_up(llm._container.home, Path("b.zip"))
    data, key = Path("b.zip").read_bytes(), (home / "master.key").read_text()
    broken = data[:-99] if fault == "cut off" else data[:900] + bytes(20) + data[920:]
    Path("b.zip").write_bytes(broken)
    with pytest.raises(InputError, match="no whole backup"):
        restore(HomeSettings(home=tmp_path / "new", master_key=key), Path("b.zip"))
    assert not (tmp_path / "new").exists()


ODD = [
    "",
    " ",
    "😀👩‍👩‍👧",
    "a\0b",
    "\ud83d",
    "<|endoftext|>",
    "{x} {{y}} {% if %}",
    "'; DROP TABLE jobs; --",
]


def test_odd_messages_are_just_text(llm, desk):
    for one in (llm, desk):
        thread = say(one, *ODD).thread_id
        one.end(thread_id=thread)
        one.flush()
        said = [t.text for t in one.transcript(customer_id="c", thread_id=thread)][::2]
        assert said == [text.replace("\0", "\ufffd").replace("\ud83d", "\ufffd") for text in ODD]


def test_past_a_limit_the_refusal_is_clear(llm, provider):
    with pytest.raises(InputError, match="100,000 characters"):
        say(llm, "x" * 100_001)
    provider.script(Say(calls=[("get_order", "[" * 100_000)]), "Sorry.")
    provider.always('{"facts": ' + "[" * 100_000, kind="extract")
    llm.end(thread_id=say(llm, "I love tea").thread_id)
    llm.flush()
    assert [fact.value for fact in snapshot(llm).facts] == ["tea"]
