"""Every importer names an encoding that it had to guess, and takes one that it is given."""

import json
from pathlib import Path

import pytest

from regulars.storage import InputError
from regulars.text.decoding import Decoder
from tests.app.test_command_line import data, run

pytestmark = pytest.mark.slow

ORDERS = "Order number,Status,Customer ID\n1001,paid,{}\n"
FAQ = "Question,Answer\nWho packs the parcels?,{}\n"


@pytest.fixture(autouse=True)
def _no_embedder(monkeypatch):
    monkeypatch.setenv("REGULARS_EMBEDDINGS", "none")


def saved(name, text, encoding):
    Path(name).write_bytes(text.encode(encoding))
    return name


@pytest.mark.parametrize(
    ("encoding", "buyer"), [("gb18030", "王伟"), ("cp1252", "Müller"), ("utf-16", "李娜")]
)
def test_an_order_import_names_its_guess_with_a_word_to_judge_it_by(encoding, buyer):
    said = run("orders", "import", saved("o.csv", ORDERS.format(buyer), encoding)).stdout
    assert f"o.csv: read as {encoding.upper()}, which gives '{buyer}'" in said
    assert data("orders", "list")[0]["customer_id"] == buyer


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("utf-8", "Bob"),
        ("utf-8", "王伟"),
        ("utf-8-sig", "Zoë"),
        ("utf-8", "€"),
        ("utf-8", "™"),
        ("utf-8", "★♥😀😀→→ ¯\\_(ツ)_/¯"),
    ],
)
def test_utf_8_is_read_without_a_word(encoding, text):
    told = []
    assert Decoder(tell=told.append).text("f", FAQ.format(text).encode(encoding)) == FAQ.format(
        text
    )
    assert told == []


def test_an_encoding_that_is_given_is_used_and_not_remarked_on():
    file = saved("o.csv", ORDERS.format("陳大文"), "big5")
    assert data("orders", "import", file, "--encoding", "big5")["notes"] == []
    assert data("orders", "list")[0]["customer_id"] == "陳大文"


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ("klingon", "--encoding cannot be 'klingon'"),
        ("base64", "--encoding cannot be 'base64'"),
        ("utf-8", "o.csv, line 2: the text is not utf-8"),
    ],
)
def test_a_wrong_encoding_is_refused_by_name(given, cause):
    with pytest.raises(InputError, match=cause):
        run(
            "orders",
            "import",
            saved("o.csv", ORDERS.format("王伟"), "gb18030"),
            "--encoding",
            given,
        )


@pytest.mark.parametrize("name", ["faq.csv", "faq.txt", "faq.md", "faq.html"])
def test_knowledge_names_its_guess_and_takes_an_encoding(name, open_desk):
    text = FAQ.format("仓库的王师傅负责打包")
    assert (
        f"{name}: read as GB18030" in run("knowledge", "add", saved(name, text, "gb18030")).stderr
    )
    text = FAQ.format("Их пакует Ольга")
    assert not run("knowledge", "add", saved(name, text, "cp1251"), "--encoding", "cp1251").stderr
    (found,) = open_desk()._container.knowledge.pages.find("Who packs the parcels?").answers
    assert "Их пакует Ольга" in found.text


def test_a_memory_import_names_its_guess():
    run("memory", "add", "我对芒果过敏", "-c", "bo")
    file = saved("m.json", run("memory", "export", "-c", "bo").stdout, "gb18030")
    assert "m.json: read as GB18030" in run("memory", "import", file, "-c", "li").stderr
    assert data("memory", "list", "-c", "li")[0]["value"] == "芒果"


def test_scenarios_name_their_guess():
    scenario = {"id": "a", "kind": "k", "conversations": [], "probe": "你好，请问在吗"}
    file = saved("s.jsonl", json.dumps(scenario, ensure_ascii=False), "gb18030")
    assert "s.jsonl: read as GB18030" in run("eval", file).stderr


def test_when_two_encodings_fit_equally_both_readings_are_shown():
    said = run("orders", "import", saved("o.csv", ORDERS.format("João"), "cp1252"), "--dry-run")
    assert "CP1252, which gives 'João'" in said.stdout


def test_a_shop_s_decorations_are_no_damage():
    sheet = "订单号,订单状态,商品名称\n" + "1001,已发货,铁观音★特级\n" * 3
    assert Decoder(tell=str).text("f", sheet.encode("gb18030")) == sheet
