"""What memory writes and recognises in each language."""

import re

import pytest

from regulars.memory.forgetting.redaction import forgotten_mark
from regulars.memory.wordlists.lexicon import ATTRIBUTES, PEOPLE
from regulars.text.cut_marks import strip_cut_marks
from regulars.text.locales.files import SHIPPED_CODES, shipped
from regulars.text.sentences import clauses
from tests.conftest import say, snapshot
from tests.support import wording
from tests.support.provider import call, forgets

# What is told, its value, and a request to forget it.
TOLD = {
    "en": ("I have been divorced since May", "divorced", "Please erase what I said about that"),
    "zh": ("我五月份离婚了", "离婚", "刚才那件事请别留着"),
    "de": ("Ich bin seit Mai geschieden", "geschieden", "Bitte vergiss, was ich gesagt habe"),
    "fr": ("Je suis divorcée depuis mai", "divorcée", "Oubliez ce que je vous ai dit"),
    "es": ("Estoy divorciada desde mayo", "divorciada", "Olvida lo que te he contado, por favor"),
    "ja": ("五月に離婚しました", "離婚", "さっき話したことは忘れてください"),
}
in_each_language = pytest.mark.parametrize("code", SHIPPED_CODES)


def test_every_attribute_and_person_has_a_name():
    assert shipped().section("attribute").keys() == ATTRIBUTES.keys()
    assert shipped().section("person").keys() == PEOPLE.keys()


@in_each_language
def test_the_mark_of_forgetting_is_one_clause_and_is_known_again(code):
    mark = wording.said("memory.forgotten", code)
    assert re.fullmatch(r"\[[\w ]+\]", mark)
    assert [clause.strip() for clause in clauses(f"{mark} tea")] == [mark, "tea"]
    assert (strip_cut_marks(f"{mark} tea"), forgotten_mark(f"{mark} I love tea")) == ("tea", mark)


def test_the_marks_that_were_released_are_known():
    assert strip_cut_marks("[forgotten] tea [已忘记]") == "tea"


@in_each_language
def test_a_fact_is_forgotten_and_marked_in_its_language(open_llm, provider, code):
    desk, (told, value, request) = open_llm(), TOLD[code]
    desk._container.languages.reword(code, {"memory.forgotten": "(gone)"})
    fact = {"quote": told, "attribute": "private_matter", "value": value}
    provider.script({"facts": [fact]}, kind="extract")
    desk.end(thread_id=say(desk, told).thread_id)
    desk.flush()
    provider.script(forgets([snapshot(desk).facts[0].id]))
    say(desk, request, wording.said("answer.confirm", code))
    assert not snapshot(desk).facts
    assert snapshot(desk).turns[0].text == wording.said("memory.forgotten", code)


@in_each_language
def test_the_phrase_that_customers_are_given_turns_memory_off(open_llm, provider, code):
    desk = open_llm()
    provider.script(call("manage_memory", action="turn_off"))
    say(desk, wording.said("answer.memory_off", code).capitalize() + "!")
    assert snapshot(desk).consent.off
