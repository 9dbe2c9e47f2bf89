"""The defaults together: the local embedder, Chroma, the memory notice and the real client."""

import asyncio
import re

import pytest

from tests.conftest import indexed, messages_in, say
from tests.support import wording
from tests.support.provider import MODEL, Fail, call, forgets
from tests.support.shops import audit, status_of, tickets_of

pytestmark = pytest.mark.new_customers

NOTICE = wording.notice("remembers")
ALICE = {"customer_id": "alice", "thread_id": "t"}
HOBBY = "Plays the cello"
ABOUT_THE_HOBBY = "Any gift ideas for a string musician?"  # it shares no word with what was told


@pytest.fixture
def desk(open_desk, scripted):
    return open_desk(**scripted)


@pytest.fixture
def cellist(desk, provider):
    """Alice has told of her hobby in the thread "old", and the model has learnt it."""
    fact = {"quote": "I play the cello", "attribute": "hobby", "value": "cello", "text": HOBBY}
    provider.script({"facts": [fact]}, kind="extract")
    say(desk, "I play the cello", customer="alice", thread="old")
    desk.flush()


def whole(desk, message):
    return desk.chat(message, **ALICE).text


def streamed(desk, message):
    *pieces, reply = desk.stream(message, **ALICE)
    assert "".join(pieces) == reply.text
    return reply.text


def streamed_async(desk, message):
    async def read():
        return [piece async for piece in desk.astream(message, **ALICE)]

    *pieces, reply = asyncio.run(read())
    assert "".join(pieces) == reply.text
    return reply.text


def notices_in(desk, thread="t"):
    turns = desk.transcript(customer_id="alice", thread_id=thread)
    return sum(turn.text.count(NOTICE) for turn in turns)


def memory_shown(provider):
    return "".join(re.findall(r"(?s)<memory>(.*)</memory>", provider.prompt()))


every_way = pytest.mark.parametrize("ask", [whole, streamed, streamed_async])


@every_way
def test_the_first_reply_ends_with_the_notice_and_no_later_one_has_it(desk, provider, ask):
    provider.script(call("get_order", order_id="B2004"), "It has shipped.", "You are welcome.")
    first = ask(desk, "Where is B2004?")
    assert first.startswith("It has shipped.\n\n")
    assert first.count(NOTICE) == 1
    assert ask(desk, "Thanks") == "You are welcome."
    assert notices_in(desk) == 1
    assert say(desk, "Hello", customer="alice").text == "All right."


def test_each_customer_is_told_once_across_restarts_and_a_guest_never(desk, open_desk, scripted):
    assert NOTICE in whole(desk, "Hello")
    desk.close()
    reopened = open_desk(**scripted)
    replies = {who: say(reopened, "Hello", customer=who).text for who in ("alice", "bob", None)}
    assert [who for who, text in replies.items() if NOTICE in text] == ["bob"]


@every_way
def test_a_proposal_is_asked_alone_and_its_yes_acts_once(desk, provider, ask):
    provider.script(call("cancel_order", order_id="B2005"))
    question = ask(desk, "Please cancel B2005")
    assert "B2005" in question
    assert NOTICE not in question
    assert status_of(desk, "B2005") == "paid"

    assert "B2005" in ask(desk, "yes")
    ask(desk, "yes")
    assert (status_of(desk, "B2005"), audit(desk)) == ("cancelled", ["done"])
    assert notices_in(desk) == 1


def test_a_learnt_fact_is_recalled_by_meaning_in_a_new_thread(desk, provider, cellist, open_llm):
    desk.memory.add("alice", "I live in Hull")
    desk.flush()
    assert indexed(desk, "alice")
    assert desk.chat(ABOUT_THE_HOBBY, **ALICE).recalled[0].text == HOBBY
    assert HOBBY in memory_shown(provider)

    say(desk, ABOUT_THE_HOBBY, customer="bob")
    assert "cello" not in provider.prompt()

    desk.close()
    by_keywords = say(open_llm(embeddings="none"), ABOUT_THE_HOBBY, customer="alice")
    assert "Hull" in by_keywords.recalled[0].text  # so it was the embedder that put the hobby first


def test_what_is_forgotten_is_in_no_later_prompt(desk, provider, cellist):
    (fact,) = desk.memory.facts("alice")
    provider.script(forgets([fact.id]))
    assert desk.chat("Bitte vergiss mein Hobby", **ALICE).pending
    desk.chat("yes", **ALICE)
    desk.flush()

    assert desk.memory.facts("alice") == []
    assert "cello" not in repr(messages_in(desk, "old"))
    for thread in ("old", "t", "new"):
        say(desk, ABOUT_THE_HOBBY, customer="alice", thread=thread)
        assert "cello" not in provider.prompt()


@every_way
def test_a_hand_off_opens_one_ticket_and_silences_the_model(desk, provider, ask):
    provider.script(call("hand_off", summary="A late jacket"))
    assert "T1001" in ask(desk, "Get me a person")
    assert ask(desk, "Hello?") == ""
    assert (len(provider.asked()), len(tickets_of(desk))) == (1, 1)

    elsewhere = say(desk, "Hello", customer="alice")
    assert notices_in(desk) == 0
    assert elsewhere.text == f"{wording.notice('remembers_at_start')}\n\nAll right."


@every_way
def test_in_an_outage_the_responder_answers_and_gives_the_notice(desk, provider, ask):
    provider.always(Fail(500))
    answer = ask(desk, "Where is my order?")
    assert "B2004" in answer
    assert answer.count(NOTICE) == 1

    provider.always("I am back.")
    reply = desk.chat("Thanks", **ALICE)
    assert (reply.model, reply.text) == (MODEL, "I am back.")
