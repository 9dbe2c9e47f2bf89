"""No import brings back what was forgotten, deleted or erased after its file was made."""

import json
from datetime import datetime, timedelta

import pytest
from typer.testing import CliRunner

from benchmarks.servers import variables
from regulars.app.cli import app
from regulars.memory import MemoryManager, Turn
from regulars.storage.clock import now
from tests.conftest import files_holding, say, snapshot

WHO = "wren@example.org"
LONG_AGO = "2025-02-03T09:00:00Z"


@pytest.fixture(autouse=True)
def _no_embedder(monkeypatch):
    monkeypatch.setenv("REGULARS_EMBEDDINGS", "none")


def command(*arguments):
    result = CliRunner().invoke(app, [*map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def imported(file, *options):
    source = ["--from", file.stem] if file.stem in ("mem0", "chats") else []
    return json.loads(command("memory", "import", file, *source, *options, "--json"))


def written(file, *values):
    file.write_text("\n".join(map(json.dumps, values)))
    return file


def chat(time, role, text):
    return {"customer": WHO, "conversation": "7", "time": time, "role": role, "text": text}


def kept(desk, who=WHO):
    return json.dumps(desk.memory.export(who)["memories"])


@pytest.fixture
def files(desk, tmp_path):
    """Three old files that tell where the customer lives. Only ours has the ids of this home."""
    say(desk, "I live in Penzance", customer=WHO, thread="t")
    memory = {"memory": "Has a home in Cornwall", "user_id": WHO, "created_at": LONG_AGO}
    return [
        written(tmp_path / "ours.json", desk.memory.export(WHO)),
        written(tmp_path / "mem0.json", [memory]),
        written(tmp_path / "chats.jsonl", chat(LONG_AGO, "customer", "We are Cornwall people")),
    ]


WISHES = {
    "forget": lambda desk: desk.memory.forget(WHO, "Penzance"),
    "forget everything": lambda desk: say(desk, "forget everything about me", "yes", customer=WHO),
    "erase": lambda desk: desk.erase(WHO),
}


@pytest.mark.parametrize("wish", WISHES)
def test_an_old_file_adds_nothing_unless_the_customer_is_named(desk, files, wish):
    WISHES[wish](desk)
    desk.flush()
    before = kept(desk)
    for file in files:
        report = imported(file, "--restore", "somebody-else")
        assert (report["held_back"], len(report["left_out"]), kept(desk)) == ([WHO], 1, before)
    for file in files:
        assert imported(file, "--restore", WHO)["left_out"] == {}
    assert all(words in kept(desk) for words in ("Penzance", "in Cornwall", "Cornwall people"))


def test_memory_off_is_never_overridden(desk, files):
    desk.memory.switch(WHO, on=False)
    desk.erase(WHO)
    for file in files:
        report = imported(file, "--restore", WHO)
        assert [*report["left_out"]] == ["of customers who turned memory off"]
    assert desk.memory.ingest(WHO, "u", [Turn("1", "user", "I keep bees", now())], restore=True)
    assert snapshot(desk, WHO).searchable == []


def test_the_report_says_whom_to_name_and_another_id_is_no_way_round(desk, files):
    desk.erase(WHO)
    words = command("memory", "import", files[0], "--customer", "new-id")
    assert all(part in words for part in ("before the customer was erased", WHO, "--restore"))
    assert kept(desk, "new-id") == "[]"


def test_a_record_with_no_date_counts_as_old(desk, files, tmp_path):
    export = json.loads(files[0].read_text())
    for record in export["memories"]:
        del record["at"]
    desk.erase(WHO)
    assert imported(written(tmp_path / "undated.json", export))["added"] == 0


def test_a_memory_that_mem0_has_updated_since_is_as_old_as_its_creation(desk, tmp_path):
    desk.erase(WHO)
    dates = {"created_at": LONG_AGO, "updated_at": (now() + timedelta(seconds=1)).isoformat()}
    file = written(tmp_path / "mem0.json", [{"memory": "Keeps geese", "user_id": WHO} | dates])
    assert imported(file)["added"] == 0


def test_what_they_say_after_coming_back_is_imported(desk, tmp_path):
    desk.erase(WHO)
    later = (now() + timedelta(minutes=1)).isoformat()
    rows = [
        chat(LONG_AGO, "customer", "I live in Penzance"),
        chat(later, "agent", "How is life in Penzance?"),
        chat(later, "customer", "I wear size 41"),
    ]
    report = imported(written(tmp_path / "chats.jsonl", *rows))
    assert (report["messages"], sum(report["left_out"].values())) == (1, 2)
    assert [fact.text for fact in desk.memory.facts(WHO)] == ["I wear size 41"]


@pytest.mark.parametrize("wish", WISHES)
def test_the_library_ingests_only_what_is_dated_after_the_deletion(desk, files, wish, caplog):
    WISHES[wish](desk)
    turns = [
        Turn("old", "user", "I keep geese", datetime.fromisoformat("2025-02-03T09:00:00")),
        Turn("undated", "user", "I keep goats"),
        Turn("new", "user", "I keep bees", now()),
    ]
    left_out = desk.memory.ingest(WHO, "elsewhere", turns)
    assert ([*left_out.values()], "left out 2 turns" in caplog.text) == ([2], True)
    assert [word for word in ("geese", "goats", "bees") if word in kept(desk)] == ["bees"]
    assert desk.memory.ingest(WHO, "elsewhere", turns, restore=True) == {}
    assert len(snapshot(desk, WHO).transcript("elsewhere")) == 3


def test_a_deleted_thread_stays_deleted_and_the_others_can_come_back(desk, files, tmp_path):
    say(desk, "Do you sell kites?", customer=WHO, thread="kites")
    export = desk.memory.export(WHO)
    turn = next(one for one in export["memories"] if one["text"] == "I live in Penzance")
    elsewhere = {"id": "t0", "kind": "turn", "thread_id": "u", "text": "Any lanterns?"}
    export["memories"].append(
        {"position": 0, "role": "user", "sources": ["u1"], "at": turn["at"]} | elsewhere
    )
    command("threads", "clear", "kites")
    report = imported(written(tmp_path / "ours.json", export))
    assert report["left_out"] == {"of conversations that were deleted": 2}
    assert ("kites" in kept(desk), "lanterns" in kept(desk)) == (False, True)


def test_an_export_made_after_the_request_is_imported_whole(desk, files, tmp_path):
    say(desk, "I wear size 41", customer=WHO)
    desk.memory.forget(WHO, "Penzance")
    report = imported(written(tmp_path / "ours.json", desk.memory.export(WHO)), "-c", "new-id")
    assert report["left_out"] == {}
    assert [fact.text for fact in desk.memory.facts("new-id")] == ["I wear size 41"]


@pytest.mark.files_only
@pytest.mark.parametrize("encrypt", ["true", "false"])
def test_the_erasure_is_known_after_a_rotation_and_a_restore_and_names_nobody(
    home, tmp_path, monkeypatch, encrypt
):
    monkeypatch.setenv("REGULARS_ENCRYPT", encrypt)
    with MemoryManager.open(home) as memory:
        memory.add(WHO, "I live in Penzance")
        file = written(tmp_path / "ours.json", memory.export(WHO))
        memory.erase(WHO)
    if encrypt == "true":
        command("rotate-key")
        monkeypatch.setenv("REGULARS_MASTER_KEY", (home / "master.key").read_text().strip())
    command("backup", tmp_path / "shop.zip")
    monkeypatch.setenv("REGULARS_HOME", str(tmp_path / "restored"))
    command("restore", tmp_path / "shop.zip")
    assert imported(file)["left_out"] == {"from before the customer was erased": 1}
    assert files_holding(tmp_path / "restored", WHO, "Penzance") == []


@pytest.mark.slow
@pytest.mark.files_only
def test_the_erasure_is_known_after_a_move_to_servers(desk, files, servers, monkeypatch):
    desk.erase(WHO)
    desk.close()
    for name, value in variables(servers.new_home()).items():
        monkeypatch.setenv(name, value)
    command("move")
    assert imported(files[1])["left_out"] == {"from before the customer was erased": 1}


def test_an_erased_mail_address_stays_out_whatever_its_case(desk, tmp_path):
    as_typed = WHO.title()
    say(desk, "I live in Penzance", customer=as_typed)
    desk.erase(as_typed)
    old = chat(LONG_AGO, "customer", "I live in Penzance") | {"customer": as_typed}
    assert imported(written(tmp_path / "chats.jsonl", old))["held_back"] == [WHO]
