"""Memory knows how a matter ended."""

import json

import pytest
from langchain_core.messages import HumanMessage

from tests.conftest import config, say, snapshot
from tests.support.provider import call
from tests.support.shops import tickets_of

MATTERS = [
    ("My lamp arrived cracked", "A new lamp left today, parcel YT778", "Any news for me?"),
    ("台灯收到就是裂的", "新的台灯今天发出了，单号YT778", "上次的事有消息了吗"),
]


def complain(desk, provider, words, thread="first", **episode):
    provider.script(call("create_ticket", summary=words))
    provider.script(
        {"facts": [], "episode": {"event": words, "open": True} | episode}, kind="extract"
    )
    say(desk, words, thread=thread)
    desk.end(thread_id=thread)
    desk.flush()


def settle(desk, answer):
    (ticket,) = tickets_of(desk)
    desk._container.turns.reply_as_staff(ticket, answer)
    desk._container.tickets.close(ticket)
    desk.flush()


@pytest.mark.parametrize(("complaint", "answer", "question"), MATTERS)
def test_what_staff_did_reaches_the_next_prompt(llm, provider, complaint, answer, question):
    complain(llm, provider, complaint)
    settle(llm, answer)
    say(llm, question)
    assert answer in provider.prompt()
    assert "OPEN matter:" not in provider.prompt()
    (episode,) = snapshot(llm).episodes
    assert not episode.open
    assert answer in episode.updates[0]


@pytest.mark.parametrize(("complaint", "answer", "question"), MATTERS)
def test_with_no_model_the_customer_is_told_it(desk, complaint, answer, question):
    say(desk, complaint, thread="first")
    desk.end(thread_id="first")
    desk.flush()
    settle(desk, answer)
    for asked in (question, "Has my complaint been dealt with?", "补发了吗"):
        assert "YT778" in say(desk, asked).text
    assert tickets_of(desk) == []


def test_a_ticket_is_shown_whole_and_only_to_its_customer(llm, provider):
    long = (
        "The lamp flickers. " + "It does so in every socket of the flat. " * 5 + "Ring after six."
    )
    complain(llm, provider, long)
    say(llm, "Hello again")
    assert "Ring after six." in provider.prompt()
    for customer, key in (("c", "tickets"), ("other", "error")):
        provider.script(call("get_ticket", ticket_id="T1001"))
        say(llm, "And my ticket?", customer=customer)
        assert key in json.loads(provider.asked()[-1]["messages"][-1]["content"])
    assert "flickers" not in provider.prompt()


def test_a_confirmed_change_settles_the_matter_of_its_order(llm, provider):
    episode = {"event": "Wants to cancel order B2005", "open": True}
    provider.script({"facts": [], "episode": episode}, kind="extract")
    say(llm, "I may want to cancel B2005", customer="alice", thread="first")
    llm.end(thread_id="first")
    llm.flush()
    provider.script(call("cancel_order", order_id="B2005"))
    say(llm, "Cancel B2005", "yes", customer="alice")
    (matter,) = snapshot(llm, "alice").episodes
    assert not matter.open
    assert "B2005" in matter.updates[0]


def test_a_matter_that_is_carried_on_is_one_and_stays_open(llm, provider):
    complain(llm, provider, "My lamp arrived cracked", cause="thin packing")
    (first,) = snapshot(llm).episodes
    complain(llm, provider, "The shade is torn as well", "second", continues=first.id)
    assert "thin packing" in provider.prompt("extract")
    (matter,) = snapshot(llm).episodes
    assert (matter.open, matter.thread_id) == (True, "second")


def test_an_unanswered_enquiry_is_not_settled(llm, provider):
    episode = {"event": "Asked whether the lamp is dimmable", "unanswered": True}
    provider.script({"facts": [], "episode": episode}, kind="extract")
    say(llm, "I need to know whether my lamp is dimmable", thread="t")
    llm.end(thread_id="t")
    llm.flush()
    assert "went unanswered" in llm.memory.get_context("c", "Is the lamp dimmable?")


def test_ending_again_costs_no_call(llm, provider):
    complain(llm, provider, "My lamp arrived cracked")
    calls = len(provider.asked("extract"))
    llm.end(thread_id="first")
    llm.flush()
    assert len(provider.asked("extract")) == calls


@pytest.mark.parametrize(
    ("first", "edited", "city"),
    [("I live in Leeds", "I live in York", "York"), ("我住在苏州", "我住在成都", "成都")],
)
def test_only_the_kept_branch_of_a_fork_is_true(desk, first, edited, city):
    say(desk, "hello", first, thread="t")
    desk.flush()
    states = desk.graph.get_state_history(config("t"))
    before = next(s for s in states if not s.next and len(s.values["messages"]) == 2)
    desk.graph.invoke(
        {"messages": [HumanMessage(edited)]}, before.config, context={"customer_id": "c"}
    )
    desk.flush()
    (fact,) = snapshot(desk).facts
    assert (fact.value, fact.history) == (city, ())
    assert [t.text for t in snapshot(desk).turns if t.role == "user"] == ["hello", edited]


def test_a_cancellation_does_not_settle_a_complaint(desk):
    say(desk, "I was charged twice for B2005", customer="alice", thread="t")
    desk.end(thread_id="t")
    desk.flush()
    say(desk, "Cancel B2005", "yes", customer="alice")
    (matter,) = snapshot(desk, "alice").episodes
    assert (matter.open, len(matter.updates)) == (True, 1)
