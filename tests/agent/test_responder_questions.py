"""The responder searches the products and the pages, and keeps to what the conversation is of."""

import pytest

from regulars.shop.knowledge.taught import TaughtAnswers
from regulars.tools import Product, Variant
from tests.conftest import say
from tests.support import wording
from tests.support.shops import outfit, tickets_of

pytestmark = pytest.mark.slow

DOUBT = wording.built_in("page.doubt")
PARKA = (
    "A long coat for city winters. The lining is quilted. The cut is narrow, so it runs small and"
    " we advise a size up. Two deep pockets close with magnets."
)


def product(name, price, description):
    variants = [Variant(id=name, price=price, stock=5)]
    return Product(id=name, name=name, currency="EUR", variants=variants, description=description)


@pytest.fixture
def shop(desk):
    goods = [
        product("Oslo parka", "140.00", PARKA),
        product("Sencha green tea", "9.00", "Grassy loose leaves."),
        product("Bamboo tea scoop", "6.00", "Carved from one piece."),
        product("Lumo 300", "25.00", "A reading light. The battery lasts nine hours."),
        product("恒温奶锅", "30.00", "双层不锈钢。显示F2表示水温过高，请断电冷却。手柄不烫手。"),
    ]
    outfit(desk, products=goods)
    return desk


def teach(desk, question, answer):
    container = desk._container
    TaughtAnswers(container.home, container.knowledge.pages).add([question], answer)


@pytest.mark.parametrize(
    ("messages", "said", "unsaid"),
    [
        (["parka price"], "€140", DOUBT),
        (["Lumo 300"], "€25", DOUBT),
        (["Suggest a tea scoop"], "suggest the Bamboo", "Sencha"),
        (["Does the parka run small?"], "a size up", "magnets"),
        (["How much is the parka?", "Does it fit true to size?"], "a size up", "magnets"),
        (["How much is the parka?", "How much is the Lumo 300?"], "€25", "€140"),
        (["How much is the parka?", "And the scoop?", "What about the sencha?"], "€9", "€6"),
        (["How long does the battery last?", "the Lumo"], "nine hours", DOUBT),
        (["Is the sencha grown in a greenhouse?"], "our team", "suggest"),
        (["F2是啥意思"], "水温过高", "手柄"),
    ],
)
def test_a_question_is_answered_from_the_product_that_is_meant(shop, messages, said, unsaid):
    text = say(shop, *messages).text
    assert (said in text, unsaid in text) == (True, False), text


def test_goods_that_only_share_a_kind_are_called_the_nearest(desk):
    assert "can't find exactly that" in say(desk, "Recommend a matcha sieve").text


def test_a_shop_with_no_products_does_not_ask_which_is_meant(desk):
    outfit(desk, products=[])
    assert wording.built_in("no_page") in say(desk, "How heavy is it?").text


@pytest.mark.parametrize(
    ("taught", "asked"),
    [
        ("Do you deliver to Norway?", "could you send a parcel to norway"),
        ("Do you offer gift wrapping?", "Can you gift wrap my order?"),
        ("Do you sell gift cards?", "Can I buy a gift voucher?"),
        ("可以到店自提吗？", "我能去店里自提不"),
    ],
)
def test_a_taught_answer_is_given_to_a_rewording_with_no_doubt(desk, taught, asked):
    teach(desk, taught, "42")
    reply = say(desk, asked, customer="alice")
    first_line = reply.text.partition("\n")[0]
    assert first_line.lstrip("【").startswith(taught), reply.text
    assert tickets_of(desk) == []


def test_a_taught_answer_about_another_place_is_doubted(desk):
    teach(desk, "Do you deliver to Norway?", "Yes.")
    assert DOUBT in say(desk, "Do you deliver to Peru?").text


def test_a_question_that_no_page_answers_gets_no_quote(desk):
    assert wording.built_in("no_page") in say(desk, "Who founded the company?").text


@pytest.mark.parametrize(
    ("customer", "messages", "said", "unsaid"),
    [
        ("alice", ["Was B2004 sent yet?"], "B2004 has shipped", "Source"),
        ("alice", ["I adore green tea", "When is my tea going out?"], "B2005", "You told us"),
        ("alice", ["Where is my jacket?", "And the tea?"], "B2005", "B2004"),
        (
            "alice",
            ["Swap the kettle for a white one", "yes", "Is my swap done?"],
            "B2003",
            "Source",
        ),
        ("xiaowang", ["水壶帮我换成白色", "确认", "换货进度如何"], "换货已登记", "来源"),
        ("alice", ["Any news on my exchange?"], "on record", "Source"),
    ],
)
def test_their_own_order_is_answered_from_it(desk, customer, messages, said, unsaid):
    text = say(desk, *messages, customer=customer).text
    assert (said in text, unsaid in text) == (True, False), text


def test_a_follow_up_to_a_change_proposes_no_other(desk):
    assert say(desk, "Cancel the tea", "no", "What about B2006?", customer="alice").pending is None


def test_a_product_that_is_turned_down_is_replaced_and_stays_out(desk):
    first = say(desk, "Recommend a coffee", thread="t").text.partition(" ($")[0]
    second = say(desk, "I don't like the one you suggested", thread="t").text
    assert (second.startswith("We'd suggest"), first in second) == (True, False)
    assert first not in say(desk, "Recommend a coffee").text


@pytest.mark.parametrize(
    "wish", ["Cancel my tea order", "Please send me some tea", "Is tea wrapped?"]
)
def test_an_earlier_request_is_no_memory(desk, wish):
    text = say(desk, wish, "no", "Which tea do I like?", customer="alice").text
    assert wording.built_in("recall") in text


@pytest.mark.parametrize(
    ("message", "tool"),
    [
        ("Your service has been a disgrace", "create_ticket"),
        ("I'm so disappointed with the quality of this jacket", "create_ticket"),
        ("你们这样也太不靠谱了", "create_ticket"),
        ("Ich würde gern mit einem Mitarbeiter reden", "hand_off"),
        ("Je voudrais parler à un conseiller", "hand_off"),
        ("担当者と話したいです", "hand_off"),
        ("Quiero poner una queja, el producto llegó roto", "create_ticket"),
    ],
)
def test_a_complaint_or_a_wish_for_a_person_reaches_staff(desk, message, tool):
    assert [use.name for use in say(desk, message).tools] == [tool]
    assert len(tickets_of(desk)) == 1


def test_news_of_an_exchange_is_not_taken_for_news_of_another_ticket(desk):
    say(desk, "I want to make a complaint", customer="alice")
    say(desk, "Swap the kettle for a white one", "yes", customer="alice")
    assert "B2003" in say(desk, "Any news on my exchange?", customer="alice").text


def test_a_grievance_that_may_be_about_a_parcel_is_offered_to_staff(desk):
    say(desk, "I've been waiting for days and nothing happens", "yes", customer="alice")
    assert len(tickets_of(desk)) == 1


def test_asking_for_something_cheaper_gets_nothing_dearer(desk):
    text = say(desk, "Recommend a hoodie", "not that one, something cheaper").text
    assert "suggest" not in text


def test_a_like_of_other_goods_is_no_reason_for_a_recommendation(desk):
    assert "oolong" not in say(desk, "I love oolong tea", "Recommend a coffee").text


def test_a_call_for_somebody_is_no_name(desk):
    say(desk, "别跟我绕圈子，叫个能管事的来")
    assert "管事" not in say(desk, "你记得我什么").text


def test_goods_with_a_hole_are_returned_as_faulty(desk):
    reply = say(desk, "I want to return the kettle, it has a hole", customer="alice")
    assert reply.tools[0].args["faulty"] is True


@pytest.mark.parametrize("state", ["it has no holes or stains", "it isn't stained"])
def test_goods_that_are_said_to_have_none_are_not(desk, state):
    reply = say(desk, f"I want to return the kettle, {state}", customer="alice")
    assert (reply.tools[0].name, reply.tools[0].args.get("faulty")) == ("request_return", None)
