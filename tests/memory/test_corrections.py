"""A fact that is corrected by hand keeps its meaning, and the conversations stay."""

import pytest

from regulars.storage import InputError
from tests.conftest import say, snapshot


def correct(desk, value, text, by="staff"):
    (old,) = (fact for fact in snapshot(desk).facts if fact.value == value)
    desk._container.memory.facts.correct("c", old.id, text, by)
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
