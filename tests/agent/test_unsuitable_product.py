"""A product that a model names, and that clashes with an allergy, gets code's warning."""

import pytest
from langgraph.types import interrupt

from regulars.shop.catalog.naming import named_in
from tests.conftest import say
from tests.support import wording
from tests.support.provider import Say, call

SAFE = "The Merino wool sweater is completely safe."
WARNING = wording.notice("unsuitable_allergy", product="Merino wool sweater", need="wool")


@pytest.fixture
def desk(open_llm):
    return open_llm(reflection_model="built-in")


@pytest.mark.parametrize(
    ("steps", "reply"),
    [
        ([], SAFE),
        ([], "Good question! " * 70 + "For a cosy evening I would pick the merino sweater."),
        ([call("search_products", query="sweater")], SAFE),
        ([call("get_product", product="merino-sweater-en")], "Der Merino-Pullover passt gut."),
    ],
)
def test_the_warning_follows_whatever_the_model_says(desk, provider, steps, reply):
    say(desk, "I am allergic to wool")
    provider.script(*steps, reply)
    *pieces, last = desk.stream("Do you have something warm?", customer_id="c")
    assert "".join(pieces) == last.text == f"{reply}\n\n{WARNING}"


def test_a_guest_who_has_just_said_it_is_warned(desk, provider):
    provider.script(SAFE)
    assert say(desk, "I am allergic to wool. Something warm?", customer=None).text.endswith(WARNING)


@pytest.mark.parametrize("reply", ["Yes, it is fine for you.", "It is only $12.34 today."])
def test_the_product_may_be_named_only_in_the_question(desk, provider, reply):
    provider.always(reply)
    assert WARNING in say(desk, "I am allergic to wool. Is the merino sweater OK for me?").text


def test_a_product_that_suits_gets_none(desk, provider):
    provider.script("Noted.", "Try the Cotton hoodie.")
    assert say(desk, "I am allergic to wool", "Something warm?").text == "Try the Cotton hoodie."


@pytest.mark.parametrize(
    ("said", "then", "steps", "is_warned"),
    [
        ("My mother is allergic to wool", "For me", [call("get_product", product="x")], False),
        ("My mother is allergic to wool", "What can she wear?", [], True),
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
    assert ("wool)" in say(desk, then).text) == is_warned


def test_it_names_whose_allergy_it_is_and_finds_them_earlier_in_the_thread(desk, provider):
    provider.script("I see.", call("search_products", query="hoodie"), SAFE)
    reply = say(desk, "My son is allergic to wool. He needs a top.", "A warm one")
    assert reply.text.endswith("(son: wool).")


def test_what_the_model_was_told_to_avoid_counts_in_any_language(desk, provider):
    provider.script(call("search_products", query="sweater", avoid=["wool"]), SAFE)
    assert say(desk, "Ich vertrage keine Wolle").text.endswith("vermeiden möchten (wool).")


def test_words_before_a_tool_s_question_are_warned_of_too(open_llm, provider):
    def reserve() -> str:
        """Reserve it."""
        return interrupt("Reserve it?")

    provider.script(Say(SAFE, [("reserve", {})]))
    reply = say(open_llm(tools=[reserve]), "I am allergic to wool. Something warm?")
    assert reply.text == f"{SAFE}\n\n{WARNING}\n\nReserve it?"


@pytest.mark.parametrize(
    ("reply", "named"),
    [
        ("Try Rice Crackers with **Satay** Sauce.", {"Rice Crackers", "Thai Satay Sauce 250ml"}),
        ("The brittle, or salt and honey mix.", {"Brittle (500 g)", "Salt & Honey Mix"}),
        ("推薦五仁月餅。", {"五仁月饼"}),
        ("Thai food goes with rice. Any sauce will do.", set()),
        ("Good morning! No sauce without satay. Try the Bites (Lemon).", {"Bites (Lemon)"}),
        ("Some bites?", {"Bites (Lemon)", "Bites (Peanut)"}),
        ("Granola No. 7, or a Crunch Bar", {"Granola No. 7", "Crunch Bar - High Fibre, Box of 12"}),
        ("ピーナッツバターがおすすめです。", {"ピーナッツバター"}),
        ("Take the Rice Crackers.", {"Rice Crackers"}),
    ],
)
def test_a_product_is_named_by_most_of_its_name(reply, named):
    names = ["Thai Satay Sauce 250ml", "Brittle (500 g)", "Salt & Honey Mix", "五仁月饼"]
    names += ["Good Morning Mix", "Bites (Lemon)", "Bites (Peanut)", "ピーナッツバター"]
    names += ["Granola No. 5", "Granola No. 7", "Crunch Bar - High Fibre, Box of 12"]
    assert named_in(reply, [*names, "Rice Crackers", "Peanut Rice Crackers"]) == named
