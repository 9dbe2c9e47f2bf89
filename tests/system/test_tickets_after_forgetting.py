"""Staff keep their tickets, but a model is not shown what the customer wished to have unused."""

import json

import pytest

from regulars.app.services.faq_training import FaqTraining
from regulars.app.services.staff_ticket_actions import StaffTicketActions
from tests.conftest import say
from tests.support.provider import call
from tests.support.shops import order, stock, tickets_of

NOTE = "The wheelchair ramp came bent"
STREET = "8 Quay Street, Mousehole TR19 6QX"
EARLIER = ("wheelchair", "Quay Street", "straighten")


@pytest.fixture
def desk(llm, provider):
    stock(llm, order())
    llm.memory.add("c", "I use a wheelchair")
    provider.script(call("create_ticket", summary=NOTE), "Passed on.")
    provider.script(call("change_address", order_id="70001", address=STREET))
    say(llm, "It came bent", f"Send 70001 to {STREET}", "yes", thread="old")
    llm._container.turns.reply_as_staff(tickets_of(llm)[0], "We will straighten it.")
    return llm


def forget_everything(desk):
    desk._container.memory.forgetter.forget_everything("c")


def turn_off(desk):
    desk.memory.switch("c", on=False)


def sent(provider):
    return [words for words in EARLIER if words in json.dumps(provider.asked()[-1])]


def test_with_no_wish_they_are_shown(desk, provider):
    say(desk, "Do you sell kites?")
    assert sent(provider) == [*EARLIER]


@pytest.mark.parametrize("wish", [forget_everything, turn_off])
def test_earlier_words_reach_the_model_only_when_the_ticket_is_asked_for(desk, provider, wish):
    wish(desk)
    ticket = tickets_of(desk)[0]
    say(desk, "Do you sell kites?")
    assert (sent(provider), ticket.id in provider.prompt(), ticket.notes) == ([], True, [NOTE])
    provider.script(call("get_ticket", ticket_id=ticket.id))
    say(desk, f"What of {ticket.id}?")
    assert sent(provider) == ["wheelchair", "straighten"]


def test_one_forgotten_fact_does_not_come_back_by_a_ticket(desk, provider):
    assert desk.memory.forget("c", desk.memory.facts("c")[0].id)
    say(desk, "Do you sell kites?")
    assert "wheelchair" not in sent(provider)


def test_a_ticket_opened_afterwards_is_shown(desk, provider):
    forget_everything(desk)
    provider.script(call("create_ticket", summary="Wants a catalogue in Cornish"), "Passed on.")
    say(desk, "A catalogue, please")
    say(desk, "Do you sell kites?")
    assert ("in Cornish" in provider.prompt(), sent(provider)) == (True, [])


@pytest.mark.parametrize(("wish", "calls"), [(bool, 1), (forget_everything, 0), (turn_off, 0)])
def test_no_faq_entry_is_drawn_from_such_a_ticket(desk, provider, wish, calls):
    wish(desk)
    actions = StaffTicketActions(desk._container, FaqTraining(desk._container))
    actions.close(tickets_of(desk)[0], "owner")
    desk.flush()
    assert len(provider.asked("faq")) == calls


@pytest.mark.parametrize("wish", [forget_everything, turn_off])
def test_the_responder_greets_without_it_and_answers_when_asked(open_desk, wish):
    desk = open_desk(embeddings="none")
    desk.end(thread_id=say(desk, "The wheelchair ramp arrived broken").thread_id)
    desk.flush()
    desk._container.turns.reply_as_staff(tickets_of(desk)[0], "We will straighten it.")
    assert "wheelchair" in say(desk, "hello").text
    wish(desk)
    greeting = say(desk, "hello").text
    assert [words for words in EARLIER if words in greeting] == []
    assert "straighten" in say(desk, "Any news on my ticket?").text
