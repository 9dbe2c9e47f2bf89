"""A new customer is told once that they are remembered, where that interrupts nothing."""

import pytest

from regulars.graphs.turns import Incoming
from regulars.shop.caller import DraftRequest
from tests.conftest import WHO, say
from tests.support import wording
from tests.support.provider import call
from tests.support.shops import HostShop, order

pytestmark = pytest.mark.new_customers

NOTICE = wording.notice("remembers")


@pytest.fixture
def desk(open_llm):
    return open_llm(shop=HostShop(order(status="shipped")))


@pytest.mark.parametrize(
    "steps",
    [
        ["It has shipped. Is there anything else?"],
        ["Which order do you mean? I will look it up."],
        [call("cancel_order", order_id="70001"), "Sorry, it has already shipped."],
        [call("create_ticket", summary="A dented teapot"), "I am sorry about the dent."],
    ],
)
def test_it_waits_out_a_question_a_refusal_and_a_complaint(desk, provider, steps):
    provider.script(*steps, "You are welcome.", "Goodbye.")
    replies = [desk.chat(words, **WHO).text for words in ("About my order", "Thanks", "Bye")]
    assert replies == [steps[-1], f"You are welcome.\n\n{NOTICE}", "Goodbye."]


def test_if_a_conversation_had_no_place_for_it_the_next_begins_with_it(desk, provider):
    provider.always("What can I do for you?")
    replies = [say(desk, "Hello").text for _ in range(3)]
    assert [wording.notice("remembers_at_start") in text for text in replies] == [0, 1, 0]
    assert replies[1].endswith("\n\nWhat can I do for you?")


def test_a_draft_has_no_notice_and_does_not_use_it_up(desk, provider):
    provider.always("It has shipped.")
    pasted = Incoming("Where is it?", "c", "draft", draft=DraftRequest())
    assert desk._container.turns.take_once(pasted).saved.text == "It has shipped."
    assert "name no file as a source" in provider.prompt()
    assert "turn memory off" in say(desk, "Where is it?").text
