"""A fact that is corrected by hand keeps its meaning, and the conversations stay."""

import pytest

from regulars.memory.learning.corrections import AllergyAtStakeError
from regulars.storage import InputError
from tests.conftest import say, snapshot
from tests.support.provider import Fail, call


def correct(desk, value, text, by="staff", **how):
    (old,) = (fact for fact in snapshot(desk).facts if fact.value == value)
    desk._container.memory.facts.correct("c", old.id, text, by, **how)
    desk.flush()
    return snapshot(desk).facts


@pytest.mark.parametrize(
    ("told", "complaint", "new"),
    [
        ("My shoe size is 41", "The size 41 sandals rub, refund 41 USD", "My shoe size is 42"),
        ("我的鞋码是41", "41码的凉鞋磨脚，退我41元", "我的鞋码是42"),
    ],
)
def test_a_correction_is_no_forgetting(desk, told, complaint, new):
    say(desk, told)
    say(desk, complaint)
    desk.flush()
    before = [turn.text for turn in snapshot(desk).turns]
    (fact,) = correct(desk, "41", new)
    assert (fact.value, fact.changed_by) == ("42", "staff")
    assert [turn.text for turn in snapshot(desk).turns] == before
    assert "corrected by staff" in desk.memory.get_context("c", told)


def test_saving_a_fact_unchanged_changes_nothing(desk):
    say(desk, "My shoe size is 41")
    before = snapshot(desk).facts
    assert correct(desk, "41", "My shoe size is 41") == before


@pytest.mark.parametrize(
    ("told", "value", "new"),
    [
        ("I don't like linen", "linen", "Linen gives me a rash"),
        ("我不喜欢亚麻", "亚麻", "亚麻穿着扎人"),
    ],
)
def test_a_dislike_in_other_words_is_still_one(desk, told, value, new):
    say(desk, told)
    (fact,) = correct(desk, value, new, "customer")
    assert fact.value.lower() == value
    assert fact.negated != (fact.attribute == "allergy")


@pytest.mark.parametrize(
    ("told", "value", "new"),
    [
        ("I don't like linen", "linen", "Linen is a summer thing"),
        ("I'm allergic to kiwi", "kiwi", "severe"),
        ("I'm allergic to kiwi", "kiwi", "I'm not very allergic to kiwi"),
        ("I'm allergic to kiwi", "kiwi", "I'm not allergic to figs"),
        ("I'm allergic to kiwi", "kiwi", "I'm not allergic to kiwi, just to figs"),
        ("I'm allergic to kiwi", "kiwi", "I'm not allergic to kiwi but figs"),
        ("I'm allergic to kiwi", "kiwi", "I don't have a kiwi allergy, only a fig one"),
        ("My son is allergic to kiwi", "kiwi", "I'm not allergic to kiwi"),
        ("I'm allergic to kiwi", "kiwi", "Not allergic to kiwi seeds"),
        ("I'm allergic to kiwi", "kiwi", "Not allergic to kiwi?"),
        ("我对芒果过敏", "芒果", "很严重"),
        ("我不喜欢亚麻", "亚麻", "亚麻是夏天的东西"),
    ],
)
def test_words_that_leave_the_meaning_open_are_asked_about(desk, told, value, new):
    say(desk, told)
    before = snapshot(desk).facts
    with pytest.raises(InputError, match=value):
        correct(desk, value, new)
    assert snapshot(desk).facts == before


@pytest.mark.parametrize(
    ("told", "value", "new", "after"),
    [
        ("I'm allergic to kiwi and celery", "kiwi", "I'm allergic to figs", {"figs", "celery"}),
        ("我对芒果和虾过敏", "芒果", "我对菠萝过敏", {"菠萝", "虾"}),
    ],
)
def test_one_row_is_one_fact(desk, told, value, new, after):
    say(desk, told)
    assert {fact.value for fact in correct(desk, value, new)} == after


def allergens(facts):
    return {fact.value for fact in facts if fact.is_allergy}


@pytest.mark.parametrize(
    ("told", "value", "new", "left"),
    [
        ("I'm allergic to kiwi and celery", "kiwi", "I'm not allergic to kiwi", {"celery"}),
        ("I'm allergic to kiwi", "kiwi", "Sorry, I’m not allergic to kiwi any more.", set()),
        ("I'm allergic to kiwi", "kiwi", "Actually, I don't have a kiwi allergy", set()),
        ("My son is allergic to kiwi", "kiwi", "My son is no longer allergic to kiwi", set()),
        ("我对芒果和虾过敏", "芒果", "我对芒果不过敏", {"虾"}),
        ("I'm allergic to kiwi and celery", "kiwi", "Not allergic to kiwi.", {"celery"}),
        ("My son is allergic to kiwi", "kiwi", "No kiwi allergy", set()),
        ("我对芒果和虾过敏", "芒果", "对芒果不过敏", {"虾"}),
    ],
)
def test_a_plain_denial_ends_that_allergy_alone(desk, told, value, new, left):
    say(desk, told)
    assert allergens(correct(desk, value, new)) == left


def test_any_other_fact_can_be_denied_too(desk):
    say(desk, "I'm vegan")
    assert [fact.negated for fact in correct(desk, "vegan", "I'm not vegan")] == [True]


@pytest.mark.parametrize(
    ("value", "new"),
    [
        ("kiwi", "I'm not allergic to kiwi"),
        ("kiwi", "I'm allergic to figs"),
        ("kiwi", "No longer allergic to kiwi"),
        ("kiwi", "I love kiwi"),
        ("41", "I'm not allergic to kiwi"),
    ],
)
def test_every_way_of_dropping_an_allergy_can_be_held_back(desk, value, new):
    say(desk, "I'm allergic to kiwi", "My shoe size is 41")
    before = snapshot(desk).facts
    with pytest.raises(AllergyAtStakeError, match="kiwi"):
        correct(desk, value, new, keep_allergies=True)
    assert snapshot(desk).facts == before


def test_an_allergy_in_other_words_is_not_held_back(desk):
    say(desk, "I'm allergic to kiwi")
    (fact,) = correct(desk, "kiwi", "I'm severely allergic to kiwi", keep_allergies=True)
    assert fact.is_allergy
    assert "severely" in fact.text


TOLD, DENIED = "Ich bin allergisch gegen Sellerie", "Ich bin nicht allergisch gegen Sellerie"


def allergy(words, value, **more):
    return {"quote": words, "text": words, "attribute": "allergy", "value": value, **more}


@pytest.fixture
def celery(llm, provider):
    """An allergy in a language that only the model reads."""
    provider.script({"facts": [allergy(TOLD, "Sellerie")]}, kind="extract")
    return llm.memory.add("c", TOLD)[0]


@pytest.mark.parametrize("as_", ["a denial", "an end"])
def test_a_model_reads_a_denial_in_any_language(llm, provider, celery, as_):
    found = {"facts": [allergy(DENIED, "Sellerie", negated=True, replaces=celery.id)]}
    if as_ == "an end":
        found = {"facts": [], "ended": [{"id": celery.id, "quote": DENIED}]}
    provider.always(found, kind="extract")
    with pytest.raises(InputError, match="Sellerie"):
        correct(llm, "Sellerie", DENIED)
    assert [fact.text for fact in snapshot(llm).facts] == [TOLD]

    provider.always("ENDED", kind="allergy_ended")
    with pytest.raises(AllergyAtStakeError):
        correct(llm, "Sellerie", DENIED, keep_allergies=True)
    assert allergens(correct(llm, "Sellerie", DENIED)) == set()


def test_a_plain_denial_needs_no_model_and_outlasts_the_turn_that_told_it(open_llm, provider):
    desk, told = open_llm(retries=0), "Remember that I'm allergic to kiwi"
    provider.script(call("remember", fact="I'm allergic to kiwi"))
    thread = say(desk, told).thread_id
    provider.script(Fail(500), kind="extract")
    correct(desk, "kiwi", "I'm not allergic to kiwi")
    assert allergens(desk._container.memory.reader.facts_in_force("c", thread, "")) == set()
    provider.script({"facts": [allergy(told, "kiwi")]}, kind="extract")
    desk.end(thread_id=thread)
    desk.flush()
    assert allergens(snapshot(desk).facts) == set()


@pytest.mark.parametrize("as_", ["a denial", "an end"])
def test_a_turn_that_awaits_reflection_does_not_undo_a_correction(llm, provider, as_):
    told, denied = "I'm allergic to kiwi", "I'm not allergic to kiwi"
    provider.script(call("remember", fact=told))
    provider.script({"facts": [allergy(told, "kiwi")]}, kind="extract")
    say(llm, f"{told}, please remember that", "I'm allergic to figs", thread="t")
    (old,) = snapshot(llm).facts
    found = {"facts": [allergy(denied, "kiwi", negated=True, replaces=old.id)]}
    if as_ == "an end":
        found = {"facts": [], "ended": [{"id": old.id, "quote": denied}]}
    provider.script(found, kind="extract")
    provider.always("ENDED", kind="allergy_ended")
    memory = llm._container.memory
    memory.facts.correct("c", old.id, denied, "customer")
    assert allergens(memory.reader.facts_in_force("c", "t", "")) == {"figs"}
    assert allergens(memory.reader.facts_in_force("c", "t", told)) == {"figs", "kiwi"}
