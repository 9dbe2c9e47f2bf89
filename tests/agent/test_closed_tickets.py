"""What the customer says after staff have closed their ticket."""

import json

import pytest

from regulars.app.services.faq_training import FaqTraining
from regulars.app.services.staff_ticket_actions import StaffTicketActions, TypedReply
from tests.conftest import say, snapshot
from tests.support import wording
from tests.support.provider import Fail, call
from tests.support.shops import audit, tickets_of

ALICE = {"customer": "alice", "thread": "t"}
REOPENED = wording.notice("reopened", ticket="T1001")


def close(desk, typed=""):
    actions = StaffTicketActions(desk._container, FaqTraining(desk._container))
    (ticket,) = tickets_of(desk)
    if typed:
        actions.reply(ticket, TypedReply(typed), "Mei")
    actions.close(ticket, "Mei")


def heard(desk, message):
    """Whether T1001 is the one open ticket, and awaits staff with this message."""
    waiting = [(t.id, t.spoke_last, message in t.notes[-1]) for t in tickets_of(desk)]
    return waiting == [("T1001", "customer", True)]


@pytest.fixture
def built_in(open_desk):
    desk = open_desk(embeddings="none")
    say(desk, "my kettle leaks", **ALICE)
    return desk


@pytest.fixture
def by_model(llm, provider):
    provider.script(call("create_ticket", summary="The kettle leaks"))
    say(llm, "my kettle leaks", **ALICE)
    return llm


@pytest.mark.parametrize("agent", ["built_in", "by_model"])
@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("Would a new lid do?", "Yes"),
        ("Which lid is it?", "the steel one"),
        ("We can send a new lid instead.", "Yes"),
    ],
)
def test_an_answer_to_what_staff_typed_as_they_closed_reopens(
    request, provider, agent, typed, answer
):
    desk = request.getfixturevalue(agent)
    provider.always("STAFF", kind="after_closing")
    close(desk, typed)
    assert "T1001" in say(desk, answer, **ALICE).text
    assert heard(desk, answer)


@pytest.mark.parametrize(
    "messages",
    [
        ["this is not over"],
        ["thanks", "it drips just as before"],
        ["Thanks, but nobody sent the lid"],
        ["Why was this closed?"],
        ["Could somebody have another look?"],
        ["问题还在啊"],
        ["Das Problem besteht weiterhin"],
    ],
)
def test_with_no_model_what_may_be_for_staff_reopens(built_in, messages):
    close(built_in)
    assert "T1001" in say(built_in, *messages, **ALICE).text
    assert heard(built_in, messages[-1])


@pytest.mark.parametrize(
    "messages",
    [
        ["all sorted now, thank you"],
        ["ok", "no"],
        ["What is your return policy?"],
        ["cancel B2005", "yes"],
        ["turn memory off"],
    ],
)
def test_with_no_model_thanks_and_other_matters_leave_it_closed(built_in, messages):
    close(built_in)
    say(built_in, *messages, **ALICE)
    assert tickets_of(built_in) == []


def test_a_yes_to_our_own_question_is_not_for_staff(built_in):
    say(built_in, "cancel B2005", **ALICE)
    close(built_in)
    say(built_in, "yes", **ALICE)
    assert (audit(built_in), tickets_of(built_in)) == (["done"], [])


def test_naming_it_in_another_conversation_reopens_it_unless_they_only_ask(built_in):
    close(built_in)
    say(built_in, "What happened with ticket T1001?", customer="alice")
    say(built_in, "T1001 was no help at all", customer="bob")
    assert [ticket for ticket in tickets_of(built_in) if ticket.id == "T1001"] == []
    say(built_in, "T1001 was no help at all", customer="alice")
    assert "no help" in built_in._container.tickets.get("T1001").notes[-1]


@pytest.mark.parametrize(
    ("verdict", "reply"),
    [
        ("STAFF", REOPENED),
        ("BOTH", f"All right.\n\n{REOPENED}"),
        ("OTHER", "All right."),
        ("SETTLED", "All right."),
        ("Hard to say.", REOPENED),
        (Fail(400), REOPENED),
    ],
)
def test_a_model_judges_it_and_else_code_does(by_model, provider, verdict, reply):
    close(by_model, "We sent a lid.")
    provider.script(verdict, kind="after_closing")
    assert say(by_model, "this is not over", **ALICE).text == reply
    assert heard(by_model, "this is not over") == (REOPENED in reply)
    assert json.loads(provider.asked("after_closing")[0]["messages"][1]["content"]) == {
        "shop_wrote": ["We sent a lid.", wording.notice("closed", ticket="T1001")],
        "message": "this is not over",
    }
    say(by_model, "Do you sell tea?", **ALICE)
    assert len(provider.asked("after_closing")) == 1


@pytest.mark.parametrize(
    ("aside", "verdict"), [("Thanks!", "SETTLED"), ("Do you sell tea?", "OTHER")]
)
@pytest.mark.parametrize("answer", ["I'll take that lid", "yes"])
def test_staff_s_question_stays_open_past_what_is_no_answer(
    by_model, provider, aside, verdict, answer
):
    close(by_model, "Would a new lid do?")
    provider.script(verdict, "STAFF", kind="after_closing")
    assert say(by_model, aside, **ALICE).text == "All right."
    assert tickets_of(by_model) == []
    assert say(by_model, answer, **ALICE).text == REOPENED
    assert heard(by_model, answer)
    assert "Would a new lid do?" in provider.prompt("after_closing")


def test_staff_s_question_is_dropped_once_the_customer_has_moved_on(by_model, provider):
    close(by_model, "Would a new lid do?")
    say(by_model, *(f"Do you sell {thing}?" for thing in ("tea", "cups", "jam", "hats")), **ALICE)
    assert (len(provider.asked("after_closing")), tickets_of(by_model)) == (3, [])


@pytest.mark.parametrize("step", ["Shall I look?", call("cancel_order", order_id="B2005")])
def test_a_yes_to_our_later_question_is_no_answer_to_staff_s(by_model, provider, step):
    close(by_model, "Would a new lid do?")
    provider.script(step)
    say(by_model, "About my tea order", "yes", **ALICE)
    assert tickets_of(by_model) == []


def test_a_reopened_ticket_s_episode_is_no_longer_settled(built_in):
    close(built_in)
    say(built_in, "it is not settled", **ALICE)
    (episode,) = snapshot(built_in, "alice").episodes
    assert (episode.open, episode.settled_at) == (True, None)
