"""The whole job with no key."""

import json
import re
from datetime import datetime
from typing import get_args

import pytest

from regulars.agent.responder.intents import INTENTS
from regulars.agent.responder.reporting import REPORTED_TOOLS
from regulars.graphs import Desk
from regulars.shop.orders.shop import Status
from regulars.text.locales import shipped
from regulars.text.locales.detection import language_of
from tests.conftest import say
from tests.support import wording
from tests.support.shortcuts import closed_at_once


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with closed_at_once(Desk.open(tmp_path_factory.mktemp("home"))) as desk:
        yield desk


@pytest.mark.parametrize(
    ("customer", "told", "asked", "value"),
    [
        ("xiaowang", "我喜欢美式咖啡", "给我推荐一款咖啡", "美式"),
        ("xiaowang", "我喜欢吃火锅", "我饿了", "火锅"),
        ("alice", "I like Americano coffee", "Can you recommend me a coffee?", "Americano"),
        ("alice", "I love eating hotpot", "I'm hungry", "hotpot"),
    ],
)
def test_a_preference_outlives_the_desk_and_shapes_a_new_thread(home, customer, told, asked, value):
    with Desk.open(home) as desk:
        say(desk, told, customer=customer)
    with Desk.open(home) as desk:
        reply = say(desk, asked, customer=customer)
        assert value in reply.text
        assert [use.name for use in reply.tools] == ["search_products"]
        assert [m.text for m in reply.recalled if m.kind == "fact"] == [told]
        assert reply.model == "built-in"


@pytest.mark.parametrize("customer", ["someone", None])
@pytest.mark.parametrize(
    ("told", "asked", "name"),
    [
        ("我叫小明", "我刚刚说我叫什么？", "小明"),
        ("My name is Ada", "What did I say my name was?", "Ada"),
    ],
)
def test_a_name_is_known_later_in_the_thread(shared, customer, told, asked, name):
    assert name in say(shared, told, asked, customer=customer).text


def test_one_customer_sees_nothing_of_another(shared):
    say(shared, "我叫王小虎", customer="xiaowang")
    reply = say(shared, "What's my name?", customer="alice")
    assert "王小虎" not in repr(reply)
    assert wording.built_in("recall", answers=[], disputed=False) in reply.text


def test_a_guests_memory_ends_with_the_thread(shared):
    first = say(shared, "My name is Ada", customer=None)
    assert "Ada" not in say(shared, "What's my name?", customer=None).text
    shared.end(thread_id=first.thread_id)
    assert "Ada" not in say(shared, "What's my name?", customer=None, thread=first.thread_id).text


@pytest.mark.parametrize(
    ("customer", "asked", "order", "event"),
    [
        ("xiaowang", "我的订单到哪了？", "A1004", "西湖区营业点"),
        ("alice", "Where is my order?", "B2004", "Portland, OR delivery depot"),
    ],
)
def test_tracking_gives_the_latest_shipments_events(shared, customer, asked, order, event):
    reply = say(shared, asked, customer=customer)
    assert order in reply.text
    assert event in reply.text


@pytest.mark.parametrize(
    ("customer", "message", "tool", "expected"),
    [
        ("xiaowang", "您好呀", None, "您好"),
        ("xiaowang", "我一共有哪些订单", "list_orders", "A1001"),
        ("xiaowang", "a1003的详情给我看下", "get_order", "269元"),
        ("xiaowang", "东西不喜欢的话几天内能退？", "search_knowledge", "7天"),
        ("xiaowang", "买多少钱才包邮呀", "search_knowledge", "99"),
        ("xiaowang", "电热水壶刚用就坏了，太气人了", "create_ticket", "A1003"),
        ("alice", "Good afternoon!", None, "Hello"),
        ("alice", "Could you list the orders I've made?", "list_orders", "B2001"),
        ("alice", "Can I pay with Apple Pay?", "search_knowledge", "Source: Shopping guide"),
        ("alice", "The kettle turned up cracked, awful", "create_ticket", "B2003"),
        (None, "Where is my parcel?", "track_shipment", "sign in"),
    ],
)
def test_it_answers_in_the_customers_language(shared, customer, message, tool, expected):
    reply = say(shared, message, customer=customer)
    assert {use.name for use in reply.tools} == ({tool} if tool else set())
    assert expected in reply.text
    assert language_of(reply.text) == language_of(message)


@pytest.mark.parametrize(
    ("customer", "first", "filler", "last", "order"),
    [
        ("xiaowang", "查一下订单A1003", "谢谢", "它到哪了？", "A1003"),
        ("alice", "Show me order B2003", "thanks", "Where is that order now?", "B2003"),
    ],
)
def test_that_order_still_resolves_after_a_fold(shared, customer, first, filler, last, order):
    reply = say(shared, first, *[filler] * 16, last, customer=customer)
    assert reply.tools[0].args == {"order_id": order}


@pytest.mark.parametrize("customer", ["xiaowang", "alice"])
def test_a_demo_customer_has_a_recent_order_in_every_status(shared, customer):
    orders = json.loads(say(shared, "show me all my orders", customer=customer).tools[0].result)
    assert {order["status"] for order in orders["orders"]} == set(get_args(Status))
    newest = datetime.fromisoformat(orders["orders"][0]["placed"]).astimezone()
    assert (datetime.now().astimezone() - newest).days == 1


@pytest.mark.parametrize(
    ("message", "admission", "offer"),
    [
        ("火星上有几座山", "确定", "人工"),
        ("How tall is the moon?", "n't know|not sure", "our team"),
    ],
)
def test_when_unsure_it_says_so_and_offers_a_person(shared, message, admission, offer):
    assert re.search(f"({admission}).*{offer}", say(shared, message).text)


def test_it_works_by_wording_alone_with_no_embedder(open_desk):
    desk = open_desk(embeddings="none")
    assert "A1004" in say(desk, "我的快递到哪里了", customer="xiaowang").text
    assert "7 days" in say(desk, "What's the return policy?", customer="alice").text


@pytest.mark.parametrize(
    "text", ["", " ", "🙂", "a\0b", "\ud83d", "<|endoftext|>", "{{ 1 }}", "'; --"]
)
def test_odd_text_is_just_text(shared, text):
    assert say(shared, text).text


def test_every_intent_has_its_reply(shared):
    kinds = shared._container.changes.actions.of_the_shop()
    assert all(shipped().has(f"responder.verb.{kind}") for kind in kinds)
    others = [intent for intent in INTENTS.values() if intent.name not in kinds]
    assert {intent.tool for intent in others} <= {*REPORTED_TOOLS, "hand_off", None}
    names = {intent.name for intent in others if not intent.tool} - {"greeting", "recall"}
    assert all(shipped().has(f"responder.{name}") for name in names)
