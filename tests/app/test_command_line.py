import json
import os
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from regulars.app.cli import app
from regulars.storage import InputError, NotYourThreadError
from tests.conftest import BIN
from tests.support import wording
from tests.support.commands import regulars
from tests.support.photos import photo
from tests.support.provider import KEY, MODEL, call

pytestmark = pytest.mark.slow


def run(*args, stdin=None):
    """In this process, which is quicker."""
    return CliRunner().invoke(app, args, input=stdin, catch_exceptions=False)


def data(*args):
    return json.loads(run(*args, "--json").stdout)


def test_a_preference_outlives_the_process():
    first = regulars("chat", "-m", "我喜欢美式咖啡")
    assert "demo shop" in first.stderr
    assert "not a language model" in first.stderr
    second = regulars("chat", "-m", "给我推荐一款咖啡")
    assert "美式" in second.stdout
    assert (
        wording.said("terminal.recalled", "zh", kind="fact", text="我喜欢美式咖啡") in second.stderr
    )
    assert wording.said("terminal.ran", "zh", call="search_products") in second.stderr
    assert [m["value"] for m in data("memory", "list", "-c", "xiaowang")] == ["美式咖啡"]


@pytest.mark.parametrize(
    ("variables", "language"),
    [
        ({"LC_ALL": "zh_CN.UTF-8"}, "zh"),
        ({"LC_ALL": "en_GB.UTF-8", "REGULARS_LANGUAGE": "zh"}, "en"),
        ({"LC_ALL": "C.UTF-8", "REGULARS_LANGUAGE": "zh"}, "zh"),
    ],
)
def test_the_terminal_begins_in_the_systems_language_or_else_the_shops(
    variables, language, monkeypatch
):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert run("chat", "-c", "bo", stdin="/help").stdout.strip() == wording.said(
        "terminal.help", language
    )


def test_the_terminal_follows_the_conversations_language():
    result = run("chat", "-c", "alice", stdin="我的订单到哪了？\n/photo")
    assert wording.said("terminal.switch_to", "zh", customer="xiaowang") in result.stderr
    assert wording.said("terminal.no_file", "zh") in result.stderr


@pytest.mark.parametrize(
    ("message", "customer"),
    [("hi", "alice"), ("Wo bleibt mein Paket?", "alice"), ("你好", "xiaowang"), ("1", "xiaowang")],
)
def test_the_demo_customer_suits_the_first_message(message, customer, monkeypatch):
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    run("chat", "-m", message)
    assert [thread["customer_id"] for thread in data("threads", "list")] == [customer]


def test_json_gives_the_replys_fields():
    reply = data("chat", "--customer", "alice", "--thread", "t", "-m", "Where is my order?")
    assert reply.keys() >= {"id", "thread_id", "text", "recalled", "model", "tools", "pending"}
    assert (reply["thread_id"], reply["tools"][0]["name"]) == ("t", "track_shipment")


def test_slash_commands():
    lines = ["/customer alice", "Call me Ada", "/new", "What's my name?", "/memories", "/nope"]
    result = run(
        "chat", stdin="\n".join([*lines, "/customer bo", "What's my name?", "/quit", "hi"])
    )
    assert "where is my order" in result.stderr
    assert "Your name is Ada" in result.stdout
    assert wording.built_in("recall", answers=[], disputed=False) in result.stdout
    assert "There is no command /nope" in result.stderr
    assert len(data("threads", "list")) == 3


def test_threads_are_listed_shown_and_cleared_but_not_by_a_stranger():
    run("chat", "-c", "alice", "-t", "t", "-m", "I love tea [bold]\x1b[2J")
    assert "[bold]\ufffd[2J" in run("threads", "show", "t").stdout
    assert [turn["role"] for turn in data("threads", "show", "t")["turns"]] == ["user", "assistant"]
    for command in (
        ["threads", "show", "t"],
        ["threads", "clear", "t"],
        ["chat", "-t", "t", "-m", "hi"],
    ):
        with pytest.raises(NotYourThreadError):
            run(*command, "-c", "eve")
    run("threads", "clear", "t")
    assert data("threads", "list") == []
    assert [m["kind"] for m in data("memory", "list", "-c", "alice", "--turns")] == ["fact"]


def test_memory_is_added_found_and_forgotten():
    (added,) = data("memory", "add", "我对芒果过敏", "-c", "bo")
    assert data("memory", "search", "allergies", "-c", "bo")[0]["id"] == added["id"]
    with pytest.raises(InputError, match="No memory matches"):
        run("memory", "forget", "f00000000", "-c", "bo")
    run("memory", "forget", added["id"], "-c", "bo")
    assert data("memory", "list", "-c", "bo") == []


def test_history_shows_earlier_values_and_where_each_came_from():
    run("chat", "-c", "bo", "-t", "spring", "-m", "I live in Leeds")
    run("chat", "-c", "bo", "-t", "autumn", "-m", "We moved to York")
    (fact,) = data("memory", "list", "-c", "bo", "--history")
    assert (fact["value"], fact["history"][0]["value"]) == ("York", "Leeds")
    assert fact["said"][0]["thread_id"] == "autumn"
    assert "thread spring" in run("memory", "list", "-c", "bo", "--history").stdout


def test_export_and_import_are_a_faithful_round_trip(tmp_path, monkeypatch):
    lines = [
        "我穿M码",
        "现在穿L码了",
        "这次寄到学校",
        "I bought the kettle in March",
        "Its warranty is a year",
    ]
    run("chat", "-c", "小王", stdin="\n".join([*lines, "杯子碎了"]))
    before = run("memory", "export", "-c", "小王").stdout
    assert {m["kind"] for m in json.loads(before)["memories"]} == {
        "turn",
        "fact",
        "thought",
        "consent",
        "episode",
    }
    (tmp_path / "out.json").write_text(before, encoding="utf-16")
    monkeypatch.setenv("REGULARS_HOME", "elsewhere")
    assert data("memory", "import", "out.json")["already_there"] == 0
    assert data("memory", "import", "out.json")["added"] == 0
    assert run("memory", "export", "-c", "小王").stdout == before

    (tmp_path / "cut.json").write_text(before[:300], encoding="utf-8")
    with pytest.raises(InputError, match="not a memory export"):
        run("memory", "import", "cut.json")


def test_tidy_changes_nothing_in_a_dry_run(monkeypatch):
    run("chat", "-c", "bo", "-m", "I'm allergic to kiwi")
    monkeypatch.setenv("REGULARS_MOST_MEMORIES", "1")
    planned = data("memory", "tidy", "--dry-run")
    assert [row["reason"] for row in planned] == ["over the cap"] * 2
    assert data("memory", "tidy") == planned
    assert [m["value"] for m in data("memory", "list", "-c", "bo", "--turns")] == ["kiwi"]


def test_doctor_tries_the_model_and_gives_a_remedy(provider, tmp_path):
    env = tmp_path / ".env"
    env.write_text(
        f"REGULARS_MODEL={MODEL}\nREGULARS_BASE_URL={provider.url}\nREGULARS_API_KEY={KEY}"
    )
    provider.script(call("ping"), "I have no tools.")
    assert [check["ok"] for check in data("doctor")] == [True] * 6
    assert "did not call a tool" in run("doctor").stdout
    env.write_text(env.read_text() + "-wrong\nREGULARS_HOME=.env")
    result = run("doctor")
    assert result.exit_code == 1
    assert "Check REGULARS_API_KEY" in result.stdout
    assert "Check REGULARS_HOME" in result.stdout


def test_an_error_is_one_line():
    variables = os.environ | {"REGULARS_MODEL": "qwen:qwen3.8-flash"}
    command = [BIN / "regulars", "chat", "-m", "hi"]
    result = subprocess.run(command, env=variables, capture_output=True, text=True, check=False)
    assert result.returncode == 1
    assert result.stderr.count("\n") == 1
    assert "DASHSCOPE_API_KEY" in result.stderr


def _python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)


def test_help_imports_nothing_heavy():
    code = "import sys; from regulars.app.cli import app; app(['--help'], standalone_mode=False)"
    loaded = set(_python(f"{code}; print(*sys.modules)").stdout.split())
    assert "typer" in loaded
    assert not loaded & {
        "langchain_core",
        "langgraph",
        "chromadb",
        "numpy",
        "sqlalchemy",
        "pydantic",
    }


def test_a_conversation_opens_no_connection():
    code = """
import sys
sys.addaudithook(lambda e, a: e in ("socket.connect", "socket.getaddrinfo") and print("NETWORK", a))
from regulars.app.cli import main
sys.argv[1:] = ["chat", "-m", "What is your return policy?"]
main()
"""
    output = _python(code).stdout
    assert "7 days" in output
    assert "NETWORK" not in output


def test_a_photo_is_sent_from_the_terminal(tmp_path):
    (tmp_path / "my mug.jpg").write_bytes(photo())
    said = run("chat", "-c", "alice", stdin='/photo nothing.jpg\n/photo "my mug.jpg" look\n')
    assert ("nothing.jpg cannot be read" in said.stderr, "T1001" in said.stdout) == (True, True)
    assert len(json.loads(run("memory", "export", "-c", "alice").stdout)["photos"]) == 1


def test_staff_are_added_listed_and_removed():
    assert (
        "Added" in run("staff", "add", "Mei", "--role", "owner", stdin="a long password\n").stdout
    )
    assert "Changed" in run("staff", "add", "mei", stdin="another long password\n").stdout
    assert [(one["name"].lower(), one["role"]) for one in data("staff", "list")] == [
        ("mei", "owner")
    ]
    run("staff", "remove", "MEI")
    assert data("staff", "list") == []
