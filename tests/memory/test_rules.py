"""What the rules store with no model: plain statements, about the right person, and no more."""

import pytest

from regulars.memory import Turn
from regulars.memory.store.imported import PastMemory
from regulars.storage.clock import now
from tests.conftest import say, snapshot
from tests.support.shortcuts import closed_at_once


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    from regulars.graphs import Desk

    with closed_at_once(Desk.open(tmp_path_factory.mktemp("home"), embeddings="none")) as desk:
        yield desk


@pytest.fixture
def who(request):
    return str(abs(hash(request.node.name)))


def held(desk, who):
    facts = [fact for fact in snapshot(desk, who).facts if not fact.negated]
    return {f"{fact.subject} {fact.attribute} {fact.value}" for fact in facts}


@pytest.fixture
def learnt(shared, who):
    def learnt_(*messages):
        turns = [Turn(f"{who}-{at}", "user", text) for at, text in enumerate(messages)]
        shared._container.memory.conversations.save_turns(who, "t", turns)
        return held(shared, who)

    return learnt_


@pytest.mark.parametrize(
    ("message", "allergies"),
    [
        ("My niece Ida is allergic to lupin", {"niece lupin"}),
        ("my niece ida is allergic to lupin", {"niece lupin"}),
        ("Ida, my niece, is allergic to lupin", {"niece lupin"}),
        ("My niece, who is allergic to lupin, is visiting", {"niece lupin"}),
        ("My niece is called Ida and is allergic to lupin", {"niece lupin"}),
        ("Our 6 year old son Ole has a severe egg allergy", {"son egg"}),
        ("Any biscuits for my son who is allergic to egg?", {"son egg"}),
        ("My wife and I are allergic to crab", {"wife crab", "self crab"}),
        ("My son is allergic to egg and soy but not milk", {"son egg", "son soy"}),
        ("Not sure if it matters, but I'm allergic to chrome in leather", {"self chrome"}),
        ("I'm allergic to egg and need a gift", {"self egg"}),
        ("我侄女果果对鸡蛋过敏", {"niece 鸡蛋"}),
        ("我儿子从小对猫毛过敏，对花粉也过敏", {"son 猫毛", "son 花粉"}),
        ("给我妈妈买的，对虾过敏", {"mother 虾"}),
        ("The clinic confirmed my lupin allergy on Friday", {"self lupin"}),
        ("I've been allergic to crab for years", {"self crab"}),
        ("Heads up: celery allergy", {"self celery"}),
        ("I have crab, egg and soy allergies", {"self crab", "self egg", "self soy"}),
        ("Allergies: crab, egg and soy", {"self crab", "self egg", "self soy"}),
        ("I had an allergic reaction to lupin last month", {"self lupin"}),
        ("Is this safe with my celery allergy?", {"self celery"}),
        ("Tell me if it has any as I'm allergic to soy", {"self soy"}),
        ("My husband has become allergic to cats", {"husband cats"}),
        ("A treat for my egg-allergic niece", {"niece egg"}),
        ("My teacher is allergic to soy", {"teacher soy"}),
        ("I don't have a soy allergy but my wife does", {"wife soy"}),
        ("My son is allergic to egg and so am I", {"son egg", "self egg"}),
        ("My aunt was diagnosed with celiac disease", {"aunt celiac"}),
        ("我去年查出来对鸡蛋过敏", {"self 鸡蛋"}),
        ("我對蝦過敏", {"self 蝦"}),
        ("我对虾不过敏，是我女儿过敏", {"daughter 虾"}),
        ("I have never been allergic to egg", set()),
        ("Do I have a soy intolerance?", set()),
        ("Do you remember my soy allergy?", set()),
        ("Is my soy allergy gone from your notes?", set()),
        ("Thanks for deleting my soy allergy", set()),
        ("Suppose my son had an egg allergy", set()),
        ("I outgrew my egg allergy", set()),
        ("A review said someone was allergic to the dye", set()),
        ("I need pollen allergy tablets", set()),
        ("对虾过敏的人不能吃", set()),
        ("昨天过敏了", set()),
        ("My friend's son is allergic to egg", set()),
        ("我朋友的孩子对鸡蛋过敏", set()),
        ("My wife got it for my son, she is allergic to egg", set()),
        ("Nobody is allergic to egg", set()),
        ("I was allergic to egg as a child", set()),
        ("My allergy is getting worse", set()),
        ("脸上过敏", set()),
    ],
)
def test_an_allergy_is_kept_with_its_person(learnt, message, allergies):
    assert {f.replace(" allergy", "") for f in learnt(message) if " allergy " in f} == allergies


@pytest.mark.parametrize(
    "message",
    [
        "We moved from Jira to Linear",
        "We moved to Postgres",
        "This has to go to my Lisbon address",
        "把我的地址都念一遍",
        "电话改成13900001111",
        "I was vegan until last spring",
        "I need a vegan cake",
        "I want snacks, like chocolate",
        "I like to know where things are",
        "I prefer vegan or recycled materials",
        "I prefer refunds without approval",
        "I don't wear size M",
        "I live in hope",
        "I called Royal Mail",
        "The user prefers dark mode",
    ],
)
def test_what_only_looks_like_a_fact_is_left_as_a_turn(shared, who, learnt, message):
    assert learnt(message) == set()
    assert shared.memory.search(who, message)[0].text == message


@pytest.mark.parametrize(
    ("messages", "facts"),
    [
        (["I prefer cider to beer"], {"self preference cider"}),
        (["My husband Jo wears size L"], {"husband name Jo", "husband size L"}),
        (["I'm vegan and allergic to soy"], {"self diet vegan", "self allergy soy"}),
        (["I'm vegan", "I was vegan until May but now eat fish"], set()),
        (["I have celiac disease", "I'm vegan"], {"self allergy celiac", "self diet vegan"}),
        (["I have celiac disease", "I don't have celiac disease"], set()),
        (["I'm allergic to soy", "I'm not allergic to soy, my son is"], {"son allergy soy"}),
        (["I live in Hull", "We moved to Bath"], {"self city Bath"}),
        (["I live in Hull", "We moved from Jira to Linear"], {"self city Hull"}),
        (["My shoe size is 41", "Sorry, I meant 2"], {"self shoe_size 41"}),
        (["I'm allergic to soy", "I'm not allergic to soy, am I?"], {"self allergy soy"}),
        (["I'm allergic to soy", "I'm no longer allergic to soy"], set()),
        (
            ["My wife wears M", "It is for my son", "He is allergic to soy"],
            {"wife size M", "son allergy soy"},
        ),
        (
            ["My son Ole is allergic to soy", "My son Per is not allergic to soy"],
            {"son name Ole", "son name Per", "son allergy soy"},
        ),
    ],
)
def test_only_what_is_said_holds(learnt, messages, facts):
    assert learnt(*messages) == facts


@pytest.mark.parametrize(
    ("note", "facts"),
    [
        ("User is allergic to lupin", {"self allergy lupin"}),
        ("The customer's niece Ida has an egg allergy", {"niece name Ida", "niece allergy egg"}),
        ("用户对虾过敏", {"self allergy 虾"}),
        ("Is vegan", {"self diet vegan"}),
        ("Name is Ada", {"self name Ada"}),
        ("Likes oolong", {"self drink oolong"}),
        ("Lives in Hull and wears size M", {"self city Hull", "self size M"}),
        ("User was vegan until 2020", {"self note User was vegan until 2020"}),
    ],
)
def test_a_note_may_be_in_the_third_person(shared, who, note, facts):
    shared.memory.add(who, note)
    imported = [PastMemory(f"{who}-imported", note, now())]
    shared._container.memory.backfill.add(imported, lambda *progress: None, dry_run=False)
    assert held(shared, who) == held(shared, f"{who}-imported") == facts


def test_a_named_relatives_allergen_is_not_offered_for_them(shared, who):
    say(shared, "我侄女果果对花生过敏", customer=who)
    reply = say(shared, "给我侄女推荐点零食", customer=who)
    assert "米饼" in reply.text
    assert "坚果礼盒" not in reply.text


def test_a_fact_beside_a_question_is_remembered_without_an_error(shared, who):
    reply = say(shared, "我住南京，最爱喝普洱茶，有散装的吗", customer=who)
    assert not any('"error"' in tool.result for tool in reply.tools)
    assert held(shared, who) == {"self city 南京", "self drink 普洱茶"}


@pytest.mark.parametrize(
    ("opening", "address", "ending"),
    [
        ("My address is ", "9 Mill Road, York YO1 7HH", ""),
        ("My address is ", "Flat 2, 9 Mill Road, York", ", thanks"),
        ("My address is ", "4 Elm St., Apt 3, Austin, TX 78701", ". Goodbye Then"),
        ("I live at ", "9 Mill Road, Stoke on Trent", ", where is my order?"),
        ("my address is ", "9 mill road, york", ", please send it soon"),
        ("我的地址是", "成都市锦江区春熙路8号，3栋502", "，谢谢"),
    ],
)
def test_an_address_is_kept_whole(learnt, opening, address, ending):
    assert learnt(opening + address + ending) == {f"self address {address}"}
