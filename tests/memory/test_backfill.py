import json
import os
import subprocess
import sys
from datetime import timedelta
from pathlib import Path

import pytest
from typer.testing import CliRunner

from regulars.app.cli import app
from regulars.memory.store.imported import PastConversation, PastMemory, PastMessage
from regulars.storage import InputError
from regulars.storage.clock import now
from regulars.storage.errors import RegularsError
from tests.conftest import say, snapshot
from tests.support.provider import Fail

BROKEN = "The kettle arrived broken"


@pytest.fixture
def desk(open_desk):
    return open_desk(embeddings="none")


def quiet(*progress):
    return None


def past(name, days_ago, *texts, owner="c"):
    """A conversation in which the customer and the agent take turns."""
    start = now() - timedelta(days=days_ago)
    messages = [
        PastMessage(("user", "assistant")[n % 2], text, start + timedelta(minutes=n))
        for n, text in enumerate(texts)
    ]
    return PastConversation(owner, name, messages)


def learn(desk, *conversations, most_tokens=10**9):
    backfill = desk._container.memory.backfill
    plan = backfill.plan(conversations, quiet)
    backfill.learn(plan, most_tokens, quiet)
    return plan


def add(desk, *texts, days_ago=400):
    at = now().replace(hour=0, minute=0, second=0, microsecond=0) - timedelta(days=days_ago)
    memories = [PastMemory("c", text, at) for text in texts]
    return desk._container.memory.backfill.add(memories, quiet, dry_run=False)


def values(desk):
    return {fact.attribute: fact.value for fact in snapshot(desk).facts}


def command(*arguments):
    result = CliRunner().invoke(app, [*arguments, "--json"], catch_exceptions=False)
    return json.loads(result.stdout)


def test_a_dry_run_writes_nothing_and_states_the_calls_then_made(scripted, provider, monkeypatch):
    for name, value in (scripted | {"embeddings": "none"}).items():
        monkeypatch.setenv(f"REGULARS_{name.upper()}", value)
    rows = ["customer,conversation,time,role,text", "ann,1,2024-03-14 08:00,customer,Thanks"]
    rows += [f"ann,2,2024-03-15 09:{n:02},customer,I need {n} blue mugs" for n in range(30)]
    rows += ["bob,3,2024-03-16 10:00,customer,I wear size 38"]
    importing = ("memory", "import", "chats.csv", "--from", "chats")

    Path("chats.csv").write_text("\n".join([*rows, "bob,3,soon,customer,Bye"]))
    with pytest.raises(InputError, match="row 34"):
        command(*importing)
    Path("chats.csv").write_text("\n".join(rows))
    stated = command(*importing, "--dry-run")
    counts = [stated[name] for name in ("customers", "conversations", "messages", "model_calls")]
    assert counts == [2, 3, 32, 4]
    assert command("memory", "export", "-c", "ann")["memories"] == provider.requests == []

    assert command(*importing) == stated | {"dry_run": False}
    assert len(provider.requests) == 4
    again = command(*importing)
    assert (again["messages"], again["already_there"], len(provider.requests)) == (0, 32, 4)


def test_years_old_history_is_learnt_from_masked_and_not_raised_as_open(desk):
    old = past("1", 900, f"I'm allergic to nuts. {BROKEN}", "I wear size 44. Password: Xk29!abc")
    learn(desk, old, past("2", 2, "The lamp doesn't work", "We will look into it"))
    desk._container.memory.upkeep.tidy("c")
    assert values(desk) == {"allergy": "nuts"}
    assert [(e.event, e.open) for e in snapshot(desk).episodes] == [("The lamp doesn't work", True)]
    assert len(snapshot(desk).turns) == 4
    assert "Xk29" not in json.dumps(desk.memory.export("c"))


def test_an_old_matter_stays_shut_when_it_is_told_again(desk):
    learn(desk, past("1", 100, f"I live in Leeds. {BROKEN}", "Sorry"))
    assert desk.memory.forget("c", "Leeds")
    desk.memory.flush()
    assert [(e.is_written, e.open) for e in snapshot(desk).episodes] == [(True, False)]


def test_old_history_changes_nothing_that_came_later(desk):
    learn(desk, past("1", 300, "I live in Leeds"))
    say(desk, "I wear size 40", "I live in Leeds", BROKEN, thread="t")
    desk._container.memory.conversations.end("c", "t")
    desk.memory.flush()
    learn(desk, past("2", 200, "I wear size 38", "OK", "I live in York", "OK", "It works now"))
    add(desk, "Wears size 36", "Lives in Hull", days_ago=100)
    assert values(desk) == {"size": "40", "city": "Leeds"}
    assert [episode.open for episode in snapshot(desk).episodes] == [True]
    turns = snapshot(desk).turns
    assert [turn.at for turn in turns] == sorted(turn.at for turn in turns)


def test_a_longer_export_adds_only_the_new_messages(desk):
    learn(desk, past("1", 30, "Yes", "Really?"))
    plan = learn(desk, past("1", 30.3, "Yes", "Really?", "Yes"))
    assert (plan.messages, plan.already_there, len(snapshot(desk).turns)) == (1, 2, 3)


@pytest.mark.parametrize("wish", ["off", "off and erased", "forget", "forget everything"])
def test_a_customers_wish_outlasts_an_import(desk, wish):
    desk.memory.add("c", "I wear size 38")
    if wish == "forget":
        desk.memory.forget("c", "size")
    elif wish == "forget everything":
        desk._container.memory.forgetter.forget_everything("c")
    else:
        desk.memory.switch("c", on=False)
    if wish == "off and erased":
        desk.erase("c")
    before = desk.memory.export("c")["memories"]
    assert learn(desk, past("1", 30, "I wear size 38")).left_out.total() == 1
    assert add(desk, "Wears size 38").left_out.total() == 1
    assert desk.memory.export("c")["memories"] == before


def test_a_secret_that_the_model_finds_is_no_request_to_forget(llm, provider):
    provider.script({"facts": [], "secrets": ["Xk29abc"]}, kind="extract")
    learn(llm, past("1", 30, "I typed Xk29abc and got nowhere"), past("2", 20, "I like tea"))
    assert [turn.text for turn in snapshot(llm).turns] == [
        "I typed [masked] and got nowhere",
        "I like tea",
    ]


def test_an_import_stops_at_its_share_of_tokens_and_goes_on_later(llm, provider):
    history = [past(str(n), 30 - n, f"I need {n} blue mugs") for n in range(3)]
    for done in ("1 of 3", "0 of 2"):
        with pytest.raises(RegularsError, match=f"stopped after {done}"):
            learn(llm, *history, most_tokens=1)
    assert learn(llm, *history).model_calls == 2
    assert (len(provider.requests), len(snapshot(llm).turns)) == (3, 3)


def test_a_conversation_that_the_model_fails_on_is_learnt_later(llm, provider):
    history = [past(str(n), 30 - n, f"I need {n} blue mugs") for n in range(2)]
    provider.always(lambda body: Fail(400) if "0 blue" in str(body) else {"facts": []}, "extract")
    with pytest.raises(RegularsError, match="1 of 2 conversations"):
        learn(llm, *history)
    provider.always({"facts": []}, "extract")
    assert learn(llm, *history).messages == 0
    assert (snapshot(llm).unreflected, len(snapshot(llm).turns)) == ([], 2)


def test_third_person_memories_become_facts_that_recall_forgetting_and_erasure_reach(desk):
    texts = ["Wears size 38", "用户对花生过敏", "User's wife wears size M", "Collects old stamps"]
    texts += ["Is entitled to a 90-day return window", "Password is hunter2xyz"]
    assert add(desk, *texts).added == 5
    assert add(desk, *texts).already_there == 5
    assert {(f.subject, f.attribute, f.value) for f in snapshot(desk).facts} == {
        ("self", "size", "38"),
        ("self", "allergy", "花生"),
        ("wife", "size", "M"),
        ("self", "note", "Collects old stamps"),
        ("self", "note", "Password is [masked]"),
    }
    assert "38" in say(desk, "What size do I wear?").text
    assert "stamps" in desk.memory.get_context("c", "any stamps for me?")
    assert desk.memory.forget("c", "my size")
    assert desk.memory.forget("c", "stamps")
    left = " ".join(record.text for record in snapshot(desk).records.values())
    assert "38" not in left
    assert "stamps" not in left
    desk.erase("c")
    assert desk.memory.export("c")["memories"] == []


WRITE_WITH_MEM0 = """
import json, sys
from langchain_core.embeddings import DeterministicFakeEmbedding

def no_network(event, arguments):
    assert event not in ("socket.connect", "socket.getaddrinfo"), arguments

sys.addaudithook(no_network)
from mem0 import Memory

memory = Memory.from_config({
    "embedder": {"provider": "langchain", "config": {"model": DeterministicFakeEmbedding(size=8)}},
    "llm": {"provider": "openai", "config": {"api_key": "unused"}},
    "vector_store": {"provider": "qdrant", "config": {"path": "qdrant", "embedding_model_dims": 8}},
})

def add(user, text, role="user", **more):
    memory.add([{"role": role, "content": text}], user_id=user, infer=False, **more)

add("ann", "Wears size 38", metadata={"created_at": "2025-05-01T08:00:00+00:00"})
add("ann", "Lives in Leeds", expiration_date="2025-01-01")
add("ann", "I like blue", role="assistant")
for number in range(25):
    add("bob", f"Owns stamp number {number}")
with open("mem0.jsonl", "w") as file:
    print(json.dumps(memory.get_all(filters={"user_id": "ann"}, show_expired=True)), file=file)
    print(json.dumps(memory.get_all(filters={"user_id": "bob"})), file=file)
"""


@pytest.mark.slow
def test_what_the_real_mem0_exports_is_imported(tmp_path, monkeypatch):
    apart = {"MEM0_TELEMETRY": "False", "MEM0_DIR": str(tmp_path / "mem0")}
    subprocess.run([sys.executable, "-c", WRITE_WITH_MEM0], env=os.environ | apart, check=True)
    monkeypatch.setenv("REGULARS_EMBEDDINGS", "none")
    importing = ("memory", "import", "mem0.jsonl", "--from", "mem0")
    assert command(*importing, "--dry-run")["added"] == 21
    result = command(*importing)
    assert (result["customers"], result["added"]) == (2, 21)
    assert result["left_out"] == {"that have expired": 1, "that came from the assistant": 1}
    assert "exactly 20 memories of 'bob'" in result["notes"][0]
    [fact] = command("memory", "list", "-c", "ann")
    assert (fact["text"], fact["value"], fact["at"][:10]) == ("Wears size 38", "38", "2025-05-01")
