"""A request to forget takes what it names, and nothing else."""

import random
from uuid import uuid4

import pytest

from regulars.memory import MemoryManager, Turn
from tests.conftest import say, snapshot
from tests.support.provider import call, forgets

pytestmark = pytest.mark.slow


def values(desk):
    return {fact.value for fact in snapshot(desk).facts}


def forget(desk, *messages):
    """Ask, and say yes if that is asked for."""
    reply = say(desk, *messages)
    return say(desk, "yes", thread=reply.thread_id) if reply.pending else reply


def said_in(desk, thread):
    return [turn.text for turn in desk.transcript(customer_id="c", thread_id=thread)]


@pytest.mark.parametrize(
    ("told", "request_"),
    [
        ("I'm allergic to sesame", "Forget about the asthma"),
        ("I'm allergic to sesame", "Forget that I'm allergic to mustard"),
        ("I play the oboe", "Forget that I play the clarinet"),
        ("My son is allergic to eggs", "Forget my daughter's allergy"),
        ("我对芝麻过敏", "把哮喘的事忘掉"),
        ("我对芝麻过敏", "忘掉我对芥末过敏"),
        ("我会拉二胡", "忘掉我会弹琵琶"),
    ],
)
def test_what_is_only_near_in_meaning_stays_and_the_reply_says_so(desk, told, request_):
    say(desk, told, thread="told")
    desk.flush()
    before = values(desk)
    reply = say(desk, request_)
    desk.flush()
    assert values(desk) == before
    assert said_in(desk, "told")[0] == told
    assert any(words in reply.text for words in ("nothing", "没有"))


@pytest.mark.parametrize(
    ("told", "request_", "answer", "left"),
    [
        ("I'm allergic to kiwi and celery", "Forget my allergy", ["Yes, forget them"], set()),
        ("I'm allergic to kiwi and celery", "Forget my allergy", ["the celery one"], None),
        ("我对芒果和虾过敏", "忘掉我的过敏", ["不用了", "忘掉我对芒果过敏"], {"虾"}),
        ("我对芒果和虾过敏", "忘掉我的过敏", ["是的，删掉"], set()),
    ],
)
def test_several_are_shown_and_go_only_at_a_yes(rules, told, request_, answer, left):
    say(rules, told)
    asked, before = say(rules, request_, thread="t"), values(rules)
    assert [value in asked.text for value in before] == [True, True]
    say(rules, *answer, thread="t")
    assert values(rules) == (before if left is None else left)


@pytest.mark.parametrize(
    ("told", "request_"),
    [("I'm allergic to sesame", "Forget about the asthma"), ("我对芝麻过敏", "把哮喘的事忘掉")],
)
def test_a_model_cannot_forget_what_the_customer_did_not_name(llm, provider, told, request_):
    (allergy,) = llm.memory.add("c", told)
    provider.script(forgets(allergy.id))
    assert told in say(llm, request_).pending["question"]
    assert llm.memory.facts("c") == [allergy]


@pytest.mark.parametrize(
    ("told", "claim"),
    [
        ("I'm allergic to sesame", "I am not allergic to sesame"),
        ("I'm allergic to sesame", "My son is allergic to sesame"),
        ("我对芝麻过敏", "我对芝麻不过敏"),
    ],
)
def test_a_tool_cannot_remember_what_was_not_said(llm, provider, told, claim):
    before = llm.memory.add("c", told)
    provider.script(call("remember", fact=claim))
    say(llm, told)
    assert llm.memory.facts("c") == before


@pytest.mark.parametrize(
    ("liked", "order", "request_", "mark"),
    [
        (
            "I love rooibos tea",
            "Please cancel the rooibos tea in order B2004",
            "Forget that I love rooibos tea",
            "[forgotten]",
        ),
        ("我喜欢普洱茶", "帮我取消订单B2004里的普洱茶", "忘掉我喜欢普洱茶", "[已忘记]"),
    ],
)
def test_an_order_that_shares_a_word_stays(desk, liked, order, request_, mark):
    say(desk, liked, thread="liked")
    say(desk, order, thread="order")
    before = said_in(desk, "order")
    say(desk, request_)
    desk.flush()
    assert said_in(desk, "order") == before
    assert said_in(desk, "liked") == [mark, mark]


def test_the_choice_to_turn_memory_off_outlives_erasure(desk):
    desk.memory.switch("c", on=False)
    desk.erase("c")
    say(desk, "I live in Leeds")
    desk.flush()
    assert desk.memory.facts("c") == []
    desk.memory.switch("c", on=True)
    desk.erase("c")
    say(desk, "I live in Leeds")
    desk.flush()
    assert values(desk) == {"Leeds"}


def test_memory_alone_takes_any_id_and_leaves_no_job_waiting(home):
    customer = uuid4()
    with MemoryManager.open(home, embeddings="none") as memory:
        memory.update(customer, "t", "I live in Leeds", "Noted.")
        memory.flush()
        assert [fact.text for fact in memory.forget(customer, "Leeds")] == ["I live in Leeds"]
        memory.flush()
        assert [job for job in memory._home.jobs.waiting() if job.kind == "scrub"] == []


SAYINGS = {
    "allergy": [
        ("I'm allergic to {}", "Forget my {} allergy", ["sesame", "pollen", "latex", "shrimp"]),
        ("我对{}过敏", "忘掉我对{}过敏", ["芝麻", "花粉", "乳胶", "海鲜"]),
    ],
    "city": [
        ("I live in {}", "Forget that I live in {}", ["Leeds", "York", "Oslo"]),
        ("我住在{}", "忘掉我住在{}", ["苏州", "杭州", "成都"]),
    ],
    "preference": [
        ("I love {}", "Forget about {}", ["oolong", "jazz", "hiking", "espresso"]),
        ("我喜欢{}", "把{}的事忘了吧", ["乌龙茶", "爵士乐", "爬山", "咖啡"]),
    ],
    "shoe_size": [
        ("My shoe size is {}", "Forget my shoe size, {}", ["37", "41", "44"]),
        ("我的鞋码是{}", "删掉我的鞋码{}", ["37", "41", "44"]),
    ],
}


def test_no_request_removes_a_fact_that_shares_neither_attribute_nor_value(home):
    pick, removed = random.Random(12), 0
    with MemoryManager.open(home) as memory:
        for customer in map(str, range(40)):
            told = {}
            for topic in pick.sample(sorted(SAYINGS), 3):
                statement, _, options = pick.choice(SAYINGS[topic])
                value = pick.choice(options)
                told[statement.format(value)] = (topic, value)
            memory.ingest(customer, "t", [Turn(str(n), "user", t) for n, t in enumerate(told)])
            assert {fact.text for fact in memory.facts(customer)} == set(told)

            topic = pick.choice(sorted(SAYINGS))
            _, request, options = pick.choice(SAYINGS[topic])
            value = pick.choice(options)
            memory.forget(customer, request.format(value))
            gone = set(told) - {fact.text for fact in memory.facts(customer)}
            assert all(told[text][0] == topic or told[text][1] == value for text in gone)
            removed += len(gone)
    assert removed


@pytest.fixture
def rules(open_desk):
    return open_desk(embeddings="none")


def test_a_question_or_a_reproach_is_no_request(rules):
    say(rules, "I'm allergic to kiwi", "我对芒果过敏")
    for message in [
        "Did you forget my allergy to kiwi?",
        "How could you forget that I'm allergic to kiwi!",
        "Why did you delete my kiwi allergy?",
        "Forget my kiwi allergy? No way",
        "你是不是忘了我对芒果过敏",
        "你忘了我对芒果过敏吗",
        "你们又忘记我对芒果过敏了",
    ]:
        say(rules, message)
        assert values(rules) == {"kiwi", "芒果"}, message
    say(rules, "Could you forget my kiwi allergy?", "能忘掉我对芒果过敏吗")
    assert values(rules) == set()


@pytest.mark.parametrize(
    ("messages", "left"),
    [
        (["Forget my size but keep my allergy"], {"kiwi", "Leeds"}),
        (["Forget my size but not my allergy"], {"kiwi", "Leeds"}),
        (["忘掉我的尺码但保留过敏信息"], {"kiwi", "Leeds"}),
        (["Forget my size and my city"], {"kiwi"}),
        (["Forget everything except my allergy"], {"kiwi"}),
        (["除了过敏，其他都忘掉"], {"kiwi"}),
    ],
)
def test_a_request_with_two_parts(rules, messages, left):
    say(rules, "I'm allergic to kiwi", "I wear M", "I live in Leeds")
    forget(rules, *messages)
    assert values(rules) == left


@pytest.mark.parametrize(
    "messages",
    [
        ["Does this have kiwi in it?"],
        ["我对什么过敏"],
        ["Forget my hay fever", "I meant the hay fever"],
        ["Forget my hay fever", "Where is my parcel?"],
    ],
)
def test_a_model_erases_nothing_unasked(llm, provider, messages):
    (allergy,) = llm.memory.add("c", "I'm allergic to kiwi")
    for message in messages:
        provider.script(forgets(allergy.id))
        say(llm, message, thread="t")
    assert llm.memory.facts("c") == [allergy]


@pytest.mark.parametrize(
    ("told", "later", "request_", "gone", "kept"),
    [
        (
            "My phone is 07700 900456",
            "Ring 07700900456 after six",
            "Forget my phone number",
            "900456",
            "[forgotten]",
        ),
        ("My address is 14 Birch Road, Leeds", "hi", "Forget my address", "Leeds", "hi"),
        (
            "I'm allergic to kiwi",
            "Since I'm allergic to kiwi I want a refund",
            "Forget my kiwi allergy",
            "kiwi",
            "[forgotten]",
        ),
        ("我住在成都", "成都有门店吗", "忘掉我住在哪", "住在成都", "成都有门店吗"),
        ("我对芒果过敏", "我对芒果过敏所以要退货", "忘掉我对芒果过敏", "芒果", "要退货"),
    ],
)
def test_echoes_go_and_the_rest_stays(rules, told, later, request_, gone, kept):
    for message in (told, later):
        say(rules, message)
    forget(rules, request_)
    rules.flush()
    said = " ".join(turn.text for turn in snapshot(rules).turns)
    assert gone not in said
    assert kept in said
    assert values(rules) == set()


def test_an_old_value_does_not_take_the_new_one_unasked(rules):
    say(rules, "I live in Leeds", "I moved to York")
    assert "York" in say(rules, "Forget my old city").text
    assert values(rules) == {"York"}
