"""What of memory reaches a prompt."""

from types import SimpleNamespace

import pytest

from regulars.memory import Turn
from regulars.memory.retrieval.relevance import worth_showing
from regulars.memory.store.items import namespace_of
from tests.conftest import say
from tests.support import wording
from tests.support.commands import regulars


def test_a_fact_that_a_reply_used_stays_for_the_conversation(llm, provider):
    llm.memory.add("c", "My shoe size is 41")
    provider.script("Your shoe size is 41.")
    say(llm, "Which shoe size should I take?", "And how long is delivery?", thread="t")
    assert "My shoe size is 41" in provider.prompt()


@pytest.mark.parametrize(
    ("standing", "exception"),
    [
        ("Always send my parcels by DHL", "Just this once, use UPS"),
        ("以后都给我发顺丰", "这次发中通吧"),
    ],
)
def test_an_exception_is_shown_with_the_standing_value(llm, provider, standing, exception):
    llm.memory.add("c", standing)
    say(llm, exception)
    assert standing in provider.prompt()


def test_a_turn_with_a_replaced_value_comes_with_the_new_one(desk):
    say(desk, "我住在苏州，楼下有家面包店")
    say(desk, "我搬到成都了")
    desk.flush()
    context = desk.memory.get_context("c", "楼下的面包店")
    assert "[outdated part removed] 楼下有家面包店" in context
    assert "成都" in context
    assert "苏州" not in context


def test_a_turn_does_not_repeat_the_fact_beside_it(desk):
    say(desk, "Hi there, my shoe size is 41, thanks!")
    desk.flush()
    assert desk.memory.get_context("c", "What is my shoe size?").count("size is 41") == 1


@pytest.mark.parametrize(
    ("told", "message"),
    [
        (
            ["I love oolong", "I keep bees on the roof", "I want to track a parcel"],
            "Can I get an invoice for my order?",
        ),
        (["我喜欢乌龙茶", "我在楼顶养蜜蜂", "帮我查一下快递"], "我这单能开发票吗"),
    ],
)
def test_an_unrelated_message_brings_facts_and_no_turns(desk, told, message):
    desk.memory.ingest("c", "t", [Turn(str(n), "user", text) for n, text in enumerate(told)])
    context = desk.memory.get_context("c", message)
    assert told[0] in context
    assert told[2] not in context
    assert "the customer said" not in context


@pytest.mark.parametrize(
    ("message", "shown"),
    [("我一般怎么付款？", True), ("How do I normally pay?", True), ("How do I pay?", False)],
)
def test_a_question_about_their_own_habit_is_not_only_business(message, shown):
    hit = SimpleNamespace(record="what they said", related=False)
    assert bool(worth_showing(message, [hit])) == shown


@pytest.mark.parametrize("allergy", ["I'm allergic to peanuts", "我对花生过敏"])
def test_with_memory_off_the_same_conversation_is_still_heeded(open_llm, provider, allergy):
    desk = open_llm(window_rounds=1, summarize=False)
    desk.memory.switch("c", on=False)
    say(desk, allergy, "ok", "ok", "Any snacks?", thread="t")
    assert allergy in provider.prompt()
    say(desk, "Any snacks?")
    assert allergy not in provider.prompt()


def test_with_memory_off_the_responder_promises_nothing(desk):
    desk.memory.switch("c", on=False)
    assert (
        wording.built_in_error("memory_off")
        in say(desk, "I'm allergic to peanuts", thread="t").text
    )
    assert "eanut" not in say(desk, "Recommend me a snack", thread="t").text.replace(
        "allergic to peanuts", ""
    )


@pytest.mark.files_only
@pytest.mark.slow
def test_a_foreign_item_stops_nobody_and_doctor_shows_it(desk, home):
    say(desk, "I live in Leeds")
    desk._container.home.store.put(namespace_of("c"), "stray", {"hello": "world"})
    desk.close()
    assert "Leeds" in regulars("chat", "--customer", "c", "-m", "Where do I live?").stdout
    assert "'stray' of 'c'" in regulars("doctor").stdout
