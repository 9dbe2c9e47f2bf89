import json
import sqlite3
from contextlib import closing

import pytest
from langchain_core.messages import HumanMessage
from langgraph.checkpoint.memory import InMemorySaver

from regulars.memory import Turn
from regulars.text.masking import masked
from tests.conftest import config, indexed, messages_in, say, snapshot
from tests.support.provider import call, forgets


def everything_stored(home):
    rows = []
    for name in ("memory.db", "threads.db", "regulars.db"):
        with closing(sqlite3.connect(home / name)) as connection:
            for (table,) in connection.execute(
                "SELECT name FROM sqlite_master WHERE type='table'"
            ).fetchall():
                rows += connection.execute(f"SELECT * FROM {table}").fetchall()
    cells = (cell for row in rows for cell in row)
    return " ".join(c.decode(errors="ignore") if isinstance(c, bytes) else str(c) for c in cells)


@pytest.mark.parametrize(
    ("told", "asked", "request_", "gone", "kept"),
    [
        (
            "I live in Tromsø, and I love oolong",
            "Where do I live?",
            "Please forget where I live",
            "Tromsø",
            "oolong",
        ),
        ("我住在漠河，我喜欢乌龙茶", "我住在哪", "忘掉我住在漠河这件事", "漠河", "乌龙茶"),
        (
            "I'm allergic to kiwi and celery",
            "What am I allergic to?",
            "Forget my kiwi allergy",
            "kiwi",
            "celery",
        ),
        (
            "My greenhouse faces north. I love oolong",
            "hi",
            "Forget what I said about my greenhouse",
            "north",
            "oolong",
        ),
    ],
)
def test_a_forgotten_fact_is_in_no_row_of_any_database(
    open_desk, home, told, asked, request_, gone, kept
):
    desk = open_desk(window_rounds=1, encrypt=False)
    say(desk, told, *["ok"] * 7, thread="folded")
    say(desk, asked, "What do you remember about me?", thread="echoed")
    desk.flush()
    assert gone in everything_stored(home)
    if say(desk, request_, thread="echoed").pending:
        say(desk, "yes", thread="echoed")
    desk.flush()
    assert gone not in everything_stored(home)
    assert kept in say(desk, "What do you remember about me?", thread="echoed").text
    desk.flush()
    assert len(indexed(desk, "c")) == len(snapshot(desk).searchable)


def test_the_next_prompt_is_clean_before_any_background_work(llm, provider):
    llm._container.home.worker.stop()
    provider.script(call("search_memory", query="Tromsø"), "Tromsø is lovely!")
    say(llm, "I live in Tromsø", thread="one")
    provider.script(forgets("Tromsø"))
    say(llm, "Forget that I live in Tromsø", "yes", thread="two")
    for thread in ("one", "two", "three"):
        say(llm, "Where do I live?", thread=thread)
        assert "Troms" not in json.dumps(provider.asked()[-1])
    llm.flush()
    assert "Troms" not in json.dumps(provider.asked("extract"))


def test_a_reflection_in_flight_brings_nothing_back(llm, provider):
    def meanwhile(body):
        llm.memory.forget("c", "Tromsø")
        return {"facts": [{"quote": "I live in Tromsø", "attribute": "city", "value": "Tromsø"}]}

    provider.script(meanwhile, kind="extract")
    say(llm, "I live in Tromsø")
    llm.flush()
    assert "Troms" not in repr(snapshot(llm))


def test_episodes_thoughts_and_history_go_too(desk):
    say(desk, "I bought the kettle in March", "Its warranty is a year", "No, it was July")
    desk.end(thread_id=say(desk, "It broke, and I bought the kettle in July").thread_id)
    desk.flush()
    assert snapshot(desk).thoughts
    assert "July" in snapshot(desk).episodes[0].text
    desk.memory.forget("c", next(f.id for f in snapshot(desk).facts if f.attribute == "bought"))
    assert "July" not in repr(snapshot(desk).records)
    assert "March" not in repr(snapshot(desk).records)


def test_a_hosts_checkpointer_is_scrubbed_too(open_desk):
    saver = InMemorySaver()
    desk = open_desk(checkpointer=saver, embeddings="none")
    say(desk, "I live in Tromsø", "thanks", thread="t")
    desk.memory.forget("c", "Tromsø")
    desk.flush()
    assert "Troms" not in repr([saved.checkpoint for saved in saver.list(config("t"))])
    assert [m.text for m in messages_in(desk, "t")][2] == "thanks"


@pytest.mark.parametrize(
    "request_", ["Forget my birthday", "忘掉我的鞋码", "Forget that I live in York"]
)
def test_forgetting_what_was_never_said_erases_nothing(desk, request_):
    say(desk, "I live in Leeds", "I wear L")
    assert "not_found" in say(desk, request_).tools[0].result
    assert len(desk.memory.facts("c")) == 2


def test_each_kind_expires_in_its_time_but_allergies_and_open_matters_stay(open_timed, clock):
    desk = open_timed()
    reply = say(
        desk, "I'm allergic to kiwi", "This once, deliver it home", "The lamp is broken", thread="t"
    )
    desk.end(thread_id=reply.thread_id)
    desk.flush()
    clock.skip(days=31)
    assert [fact.text for fact in desk.memory.facts("c")] == ["I'm allergic to kiwi"]
    clock.skip(days=1000)
    desk.flush()
    assert sorted(record.kind for record in snapshot(desk).searchable) == ["episode", "fact"]
    assert messages_in(desk, "t") == []


def test_over_the_cap_the_unused_go_first(open_timed, clock):
    desk = open_timed(most_memories=2)
    for text in ("I'm allergic to kiwi", "I love oolong", "I love jazz"):
        desk.memory.add("c", text)
    clock.skip(days=200)
    desk.end(thread_id=say(desk, "Any oolong?").thread_id)
    desk.flush()
    assert [record.text for record in snapshot(desk).searchable] == [
        "I'm allergic to kiwi",
        "I love oolong",
    ]


@pytest.mark.parametrize(
    ("text", "secret"),
    [
        ("my password is Blue7heron!", "Blue7heron"),
        ("Password: correcthorse", "correcthorse"),
        ("密码是qw12ER34，帮我登一下", "qw12ER34"),
        ("验证码 730146", "730146"),
        ("the code you sent is 730 146", "730 146"),
        ("card 4012 8888 8888 1881 please", "1881"),
        ("用6011111111111117付", "6011"),
        ("11010519491231002X", "1949"),
    ],
)
def test_a_secret_reaches_neither_the_provider_nor_the_disk(llm, provider, home, text, secret):
    say(llm, text)
    llm.flush()
    assert "[masked]" in provider.asked()[0]["messages"][-1]["content"]
    assert secret not in " ".join(
        m["content"] for body in provider.requests for m in body["messages"]
    )
    assert secret not in repr([turn.text for turn in snapshot(llm).turns])


@pytest.mark.parametrize(
    "text",
    [
        "order 4012888888881881 is late",
        "订单号6955500000000001234到哪了",
        "tracking number 9400111899223344556677",
        "我的电话是13800001234",
        "I forgot my password. Where is order B2004?",
        "My password is wrong",
        "I paid by card for order 305550001234",
        "my zip code is 200030",
    ],
)
def test_order_numbers_and_phones_are_no_secrets(text):
    assert masked(text) == text


@pytest.mark.parametrize(
    ("said", "request_", "left"),
    [
        (("I'm allergic to peanuts", "I love peanuts"), "Forget that I love peanuts", "allergy"),
        (
            ("My address is 42 Elm Street", "My shoes are size 42"),
            "Forget 42 Elm Street",
            "shoe_size",
        ),
    ],
)
def test_a_fact_with_the_same_value_stays(desk, said, request_, left):
    say(desk, *said, request_)
    assert [fact.attribute for fact in snapshot(desk).facts] == [left]


def test_forgetting_a_taste_leaves_an_open_matter_that_shares_its_word(desk):
    desk.end(thread_id=say(desk, "I like coffee", "My coffee grinder arrived broken").thread_id)
    desk.flush()
    say(desk, "Forget that I like coffee")
    desk.flush()
    assert "My coffee grinder arrived broken" in say(desk, "Hello").text


def test_what_a_model_wrote_in_other_words_goes_too(open_llm, provider):
    desk = open_llm(window_rounds=0)
    fact = {"quote": "我怀孕了", "attribute": "health", "value": "怀孕"}
    provider.script("恭喜！孕期请多休息。")
    provider.always("顾客处于孕期。", kind="fold")
    provider.always({"facts": [fact], "episode": {"event": "孕期咨询"}}, kind="extract")
    desk.end(thread_id=say(desk, "我怀孕了", *["好的"] * 6, thread="t").thread_id)
    desk.flush()
    desk.memory.forget("c", snapshot(desk).facts[0].id)
    assert "孕" not in repr(snapshot(desk).records)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("my password is sunshine and it fails", "my password is [masked] and it fails"),
        ("My password is correct horse battery staple", "My password is [masked]"),
        ("我的密码是 abcd efgh 1234", "我的密码是 [masked]"),
        ("卡号４０１２８８８８８８８８１８８１", "卡号[masked]"),
        ("4012 8888 8888 1881 12/27", "[masked] 12/27"),
        ("4012888888881881 12/27", "[masked] 12/27"),
        ("card 4012.8888.8888.1881", "card [masked]"),
        ("密码：天天开心2027", "密码：[masked]"),
        ("支付密码是 7 3 0 1 4 6", "支付密码是 [masked]"),
        ("730146 is your verification code", "[masked] is your verification code"),
        ("我买的密码箱A1004到哪了", "我买的密码箱A1004到哪了"),
        ("the enamel pin is 1200 yen", "the enamel pin is 1200 yen"),
        ("my password is not working", "my password is not working"),
    ],
)
def test_the_whole_secret_is_masked_and_no_more(text, expected):
    assert masked(text) == expected


@pytest.mark.parametrize("order", [("oolong", "kiwi"), ("kiwi", "oolong")])
def test_two_facts_of_one_turn_are_forgotten_one_after_the_other(llm, order):
    llm.memory.ingest("c", "t", [Turn("1", "user", "I love oolong. I'm allergic to kiwi. Bye")])
    for at, word in enumerate(order):
        llm.memory.forget("c", word)
        left = snapshot(llm).turns[0].text
        assert [word in left for word in order] == [False, not at]


@pytest.mark.parametrize(
    ("told", "request_", "gone"),
    [
        ("我在邮局上班", "我在哪里上班这件事请忘掉吧", "邮局"),
        ("I sing in the Harbour choir", "can you erase where I sing from your records", "Harbour"),
        ("I coach at Elm Rovers so I need a whistle", "could you wipe where I coach", "Rovers"),
    ],
)
def test_a_request_to_forget_is_no_question_about_the_fact(desk, told, request_, gone):
    say(desk, told)
    say(desk, request_, "yes")
    assert gone not in repr(snapshot(desk).records)


def test_a_forgetting_reaches_tools_results_at_once_and_a_failed_turn_later(open_timed, clock):
    desk = open_timed()
    say(desk, "I love quixotry", thread="said")
    say(desk, "what do you remember about me?", thread="tool")
    say(desk, "hello", thread="failed")
    unsaved = {"messages": [HumanMessage("quixotry again")]}
    desk.graph.update_state(config("failed"), unsaved, as_node="reflect")
    desk.memory.forget("c", desk.memory.facts("c")[0].id)
    desk.flush()
    assert "quixotry" not in repr([messages_in(desk, thread) for thread in ("said", "tool")])
    clock.skip(hours=2)
    desk.flush()
    assert "quixotry" not in repr(messages_in(desk, "failed"))


@pytest.mark.parametrize(
    ("fact", "note", "request_", "word"),
    [
        (
            "I am allergic to pecans",
            "Remember, pecans give me a rash",
            "Forget my pecan allergy",
            "rash",
        ),
        ("我对芒果过敏", "记住，芒果让我起疹子", "忘掉我对芒果过敏", "疹子"),
    ],
)
def test_what_is_cut_from_a_note_goes_from_its_turn_too(desk, fact, note, request_, word):
    for words in (fact, note, request_):
        say(desk, words)
    desk.flush()
    assert (desk.memory.facts("c"), word in repr(desk.memory.export("c"))) == ([], False)


def test_a_request_that_the_rules_can_read_need_not_be_copied(llm, provider):
    llm.memory.add("c", "I live in Hull")
    provider.script(call("forget", what="Hull"))
    say(llm, "Forget that I live in Hull")
    assert snapshot(llm).facts == []
