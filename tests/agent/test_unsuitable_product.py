"""A product that a model names, and that clashes with an allergy, gets code's warning."""

import pytest

from tests.conftest import say
from tests.support import wording
from tests.support.provider import call

SAFE = "The Merino wool sweater is completely safe."
WARNING = wording.notice(
    "unsuitable", product="Merino wool sweater", need="wool", is_allergy=True, only_some=False
)


@pytest.fixture
def desk(open_llm):
    return open_llm(reflection_model="built-in")


@pytest.mark.parametrize(
    ("steps", "reply"),
    [
        ([], SAFE),
        ([call("search_products", query="sweater")], SAFE),
        ([call("get_product", product="merino-sweater-en")], "Der Merino-Pullover passt gut."),
    ],
)
def test_the_warning_follows_whatever_the_model_says(desk, provider, steps, reply):
    say(desk, "I am allergic to wool")
    provider.script(*steps, reply)
    *pieces, last = desk.stream("Something warm?", customer_id="c")
    assert "".join(pieces) == last.text == f"{reply}\n\n{WARNING}"


def test_a_guest_who_has_just_said_it_is_warned(desk, provider):
    provider.script(SAFE)
    assert say(desk, "I am allergic to wool. Something warm?", customer=None).text.endswith(WARNING)


def test_a_product_that_suits_gets_none(desk, provider):
    provider.script("Noted.", "Try the Cotton hoodie.")
    assert say(desk, "I am allergic to wool", "Something warm?").text == "Try the Cotton hoodie."


@pytest.mark.parametrize(
    ("said", "then", "steps", "is_warned"),
    [
        ("My mother is allergic to wool", "Something for me?", [], False),
        ("My mother is allergic to wool", "Something for my mother?", [], True),
        (
            "I am allergic to wool",
            "A present, please",
            [call("search_products", query="sweater", for_whom="father")],
            False,
        ),
    ],
)
def test_it_goes_by_whom_the_product_is_for(desk, provider, said, then, steps, is_warned):
    say(desk, said)
    provider.script(*steps, SAFE)
    assert (WARNING in say(desk, then).text) == is_warned
