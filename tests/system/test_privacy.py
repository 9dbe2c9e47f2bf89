import base64
import json
import threading

import pytest

from regulars.storage import InputError, SettingsError, StorageError
from regulars.storage.ids import digest
from regulars.storage.vectors.chroma import VectorLocation
from tests.conftest import files_holding, indexed, messages_in, say, snapshot
from tests.support import wording
from tests.support.commands import regulars
from tests.support.provider import Fail, call
from tests.support.shops import order, stock

MARKS = ("quixotry", "斑鸠镇")
KEY, OTHER_KEY = (base64.urlsafe_b64encode(bytes([n]) * 32).decode() for n in (251, 2))


def talk(desk, customer="c"):
    stock(desk, order(customer_id=customer))
    thread = say(
        desk,
        "I love quixotry",
        "我住在斑鸠镇",
        "The quixotry mug arrived broken",
        "change the address of 70001 to 5 Quixotry Road, quixotry",
        *["thanks"] * 2,
        customer=customer,
    ).thread_id
    desk.end(thread_id=thread)
    desk.flush()
    return thread


def test_nothing_that_was_said_is_readable_on_disk(open_desk, home, caplog):
    desk = open_desk()
    talk(desk)
    assert files_holding(home, *MARKS) == []
    assert (home / "master.key").stat().st_mode & 0o777 == 0o600
    assert "Keep a copy" in caplog.text
    desk.close()
    assert "斑鸠镇" in say(open_desk(), "我住在哪").text


def test_a_job_s_error_is_encrypted_too(llm, provider, home):
    provider.always(Fail(400, "cannot read 'quixotry'"), kind="extract")
    llm.end(thread_id=say(llm, "I love quixotry").thread_id)
    llm.flush()
    assert any("quixotry" in (job.error or "") for job in llm._container.home.jobs.waiting())
    assert files_holding(home, *MARKS) == []


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"master_key": OTHER_KEY}, "the key given is"),
        ({}, "no key is given"),
        ({"encrypt": False}, "no key is given"),
        ({"master_key": "hunter2"}, "32 bytes"),
    ],
)
def test_a_wrong_or_missing_key_is_an_error(open_desk, home, given, cause):
    with open_desk(master_key=KEY, embeddings="none") as desk:
        say(desk, "I love tea")
    with pytest.raises(SettingsError, match=cause) as refusal:
        open_desk(**given)
    assert "hunter2" not in str(refusal.value)
    assert not (home / "master.key").exists()
    assert open_desk(master_key=KEY).memory.facts("c")


def test_encryption_can_be_turned_on_and_off(open_desk):
    for encrypt, drink in [(False, "tea"), (True, "cocoa"), (False, "cider")]:
        with open_desk(encrypt=encrypt, embeddings="none") as desk:
            say(desk, f"I love {drink}", thread="t")
            facts, kept = desk.memory.facts("c"), messages_in(desk, "t")
    assert (len(facts), kept[0].text) == (3, "I love tea")


def test_a_lost_customer_key_is_an_error_and_erasure_still_works(open_desk, home):
    with open_desk(embeddings="none") as desk:
        say(desk, "I love tea")
        desk.flush()
        desk._container.home.vault.destroy_key("c")
    desk = open_desk(embeddings="none")
    with pytest.raises(StorageError, match="key is missing"):
        desk.memory.facts("c")
    assert desk.erase("c").memories


@pytest.mark.parametrize("encrypt", [True, False])
def test_erasure_reaches_the_bytes(open_desk, home, encrypt):
    desk, who = open_desk(encrypt=encrypt), "someone@example.com"
    partitions = {f"n{n}": VectorLocation(digest(f"n{n}")).partition for n in range(999)}
    neighbour = next(
        n for n in partitions if partitions[n] == VectorLocation(digest(who)).partition
    )
    desk.memory.add(neighbour, "I keep bees")
    thread = talk(desk, who)
    with desk._container.memory.upkeep._vectors.table(snapshot(desk, who)) as table:
        vectors = [table.vector_of(r).tobytes()[:64] for r in snapshot(desk, who).facts]
    assert indexed(desk, who)
    assert files_holding(home, *vectors) == []
    assert bool(files_holding(home, *MARKS)) != encrypt

    erased = desk.erase(who)
    assert (erased.threads, erased.ticket_texts, erased.orders_kept) == (1, 1, 1)
    assert erased.memories >= erased.vectors > 10
    assert files_holding(home, *MARKS, *vectors, thread) == []
    assert (desk.memory.search(who, "quixotry"), messages_in(desk, thread)) == ([], [])
    assert [job for job in desk._container.home.jobs.waiting() if job.owner == who] == []
    held = [len(indexed(desk, one)) for one in (who, neighbour)]
    assert held == [0, 1]
    assert desk.erase(who).memories == 0


def test_a_reflection_in_flight_brings_nothing_back(open_llm, provider, home):
    desk, thinking, go_on = open_llm(encrypt=False), threading.Event(), threading.Event()

    def slowly(_):
        thinking.set()
        go_on.wait(30)
        fact = {"quote": "I love quixotry", "attribute": "hobby", "value": "quixotry"}
        return {"facts": [fact], "episode": {"event": "quixotry"}}

    provider.script(slowly, kind="extract")
    desk.end(thread_id=say(desk, "I love quixotry").thread_id)
    flushing = threading.Thread(target=desk.flush)
    flushing.start()
    assert thinking.wait(30)
    desk.erase("c")
    go_on.set()
    flushing.join()
    assert (snapshot(desk).records, files_holding(home, *MARKS)) == ({}, [])


def test_another_process_s_cache_brings_nothing_back(open_desk, home):
    desk = open_desk()
    say(desk, "I love quixotry", "what do I love?")
    assert json.loads(regulars("erase", "c", "--json").stdout)["threads"] == 1
    assert "quixotry" not in say(desk, "what do I love?").text
    say(desk, "I love tea")
    desk.close()
    assert [fact.text for fact in open_desk().memory.facts("c")] == ["I love tea"]


@pytest.mark.parametrize(
    ("words", "yes"), [("please forget everything about me", "yes"), ("把我的信息全部忘掉", "确认")]
)
def test_everything_is_forgotten_only_after_a_yes(open_desk, home, words, yes):
    desk = open_desk(encrypt=False)
    say(desk, "I love quixotry", thread="old")
    assert say(desk, "我住在斑鸠镇", words, thread="t").pending
    say(desk, "no", thread="t")
    assert len(desk.memory.facts("c")) == 2
    say(desk, words, yes, thread="t")
    desk.flush()
    assert (desk.memory.facts("c"), messages_in(desk, "old")) == ([], [])
    assert files_holding(home, *MARKS) == []


@pytest.mark.parametrize(
    ("off", "on"), [("turn memory off", "turn memory on"), ("关闭记忆", "开启记忆")]
)
def test_with_memory_off_nothing_is_kept_or_used(open_timed, clock, off, on):
    desk = open_timed()
    say(desk, "I love tea", off)
    assert wording.built_in_error("memory_off") in say(desk, "I love quixotry", thread="t").text
    desk.end(thread_id="t")
    desk.flush()
    assert say(desk, "what do I love?").recalled == ()
    with pytest.raises(InputError, match="turned memory off"):
        desk.memory.add("c", "I love cider")
    assert [m.text for m in say(desk, on, "what do I love?").recalled] == ["I love tea"]
    assert desk.memory.search("c", "quixotry") == []
    clock.skip(days=2)
    desk.flush()
    assert "quixotry" not in repr([desk.memory.export("c"), messages_in(desk, "t")])


def test_with_memory_off_the_model_is_not_asked_to_reflect(llm, provider):
    provider.script("Noted.", call("manage_memory", action="turn_off"))
    llm.end(thread_id=say(llm, "I love tea", "stop remembering", "yes", "I love cider").thread_id)
    llm.flush()
    assert provider.asked("extract") == []
    assert wording.context_note(memory_off=True) in provider.prompt()


def test_with_memory_off_the_responder_never_denies_what_is_still_stored(desk):
    say(desk, "My shoe size is 41", "turn memory off")
    listed = say(desk, "What do you remember about me? Do you remember my shoe size?").text
    asked = say(desk, "What is my shoe size?").text
    assert wording.said("responder.memory.stored") in listed
    assert "41" in listed
    assert "41" not in asked
    assert wording.said("responder.memory.no_record") not in listed + asked


def test_with_memory_off_the_model_is_told_that_listed_facts_are_only_stored(llm, provider):
    llm.memory.add("c", "My shoe size is 41")
    provider.script(call("manage_memory", action="turn_off"), "Done.", call("search_memory"))
    say(llm, "turn memory off")
    listed = json.loads(say(llm, "What do you remember about me?").tools[-1].result)
    assert [fact["value"] for fact in listed["facts"]] == ["41"]
    assert "still stored" in listed["memory_off"]


def test_a_new_customer_is_told_once(desk):
    told = [say(desk, "hi").text, say(desk, "hi").text, say(desk, "hi", customer=None).text]
    assert [wording.notice("remembers") in text for text in told] == [True, False, False]
    assert wording.notice("remembers", "zh") in say(desk, "你好", customer="other").text


def test_secrets_reach_no_file_log_or_provider(open_llm, provider, home, caplog):
    secrets = ("hunter22", "4012888888881881", "11010519491231002X", "739204")
    kept = "order 2865550001122334401, parcel SF5550000000401, phone 13800001001"
    desk = open_llm(encrypt=False)
    said = "my password is {}, card {}, 身份证{}，验证码是{}".format(*secrets)
    desk.end(thread_id=say(desk, said, kept).thread_id)
    desk.flush()
    sent = json.dumps(provider.requests)
    assert [s for s in secrets if s in sent + caplog.text] == files_holding(home, *secrets) == []
    assert kept in sent


def test_the_responder_does_not_turn_memory_off_against_a_wish(desk):
    say(desk, "Don't turn memory off", "不要关闭记忆")
    assert not snapshot(desk).consent.off
    assert say(desk, "清空记忆").pending
